"""Finds a vehicle in a message as people name it: "'19 camry", "chevy silverado 2021", "f150", "Hyundia Elantra"."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from core.facts.fact import Json
from core.language.en.lexicon import DEFINITE
from core.language.en.scanners.numerals import spoken_year
from core.language.en.spans import Fields, Key, Span
from core.language.en.spelling import is_common, is_proper
from core.language.en.tokens import TokenizedText, spaced
from core.products.auto import catalog
from core.products.auto.lookups import priced_trims
from core.products.auto.vehicle_spelling import (
    LONGEST_NAME_TOKENS,
    Part,
    make_at,
    may_start_a_name,
    model_at,
    spellings_at,
)
from core.rating.book import rate_book

if TYPE_CHECKING:
    from core.language.en.context import ReadContext

LONGEST_UNLISTED_TOKENS = 3

_TRIM_WORDS = frozenset(
    spaced(
        "limited sport touring platinum hybrid base premier lariat denali laredo rubicon sahara unlimited "
        "performance long range plus turbo sedan coupe hatchback hatch wagon convertible pickup truck suv van "
        "minivan awd fwd rwd wd crew cab edition trim diesel electric ex le se lx si xl lt ls sv sl sr sel gt trd l "
        "s"
    )
)
_BODY_WORDS = frozenset(
    spaced("sedan coupe hatchback hatch wagon convertible pickup truck suv van minivan trim edition")
)
_BODIES = {
    "truck": "pickup",
    "pickup": "pickup",
    "suv": "suv",
    "van": "minivan",
    "minivan": "minivan",
    "sedan": "sedan",
}


@dataclass
class _Vehicle:
    """The parts of a vehicle's name, as they are found."""

    year: Part | None
    make: Part | None
    rest: int
    """The position after the year and the make."""
    model: Part | None = None
    maker: str | None = None
    """The make that the model implies."""
    unlisted: bool = False


def spot(message: TokenizedText, at: int, vehicles: str, context: ReadContext) -> Span | None:
    if message.glued(at) and message.word(at - 1).isalnum():
        return None
    if by_body := _on_file_by_body(message, at, vehicles, context):
        return by_body
    asked = [key.field for key in context.asked if key.name == vehicles and key.field in ("make", "model")]
    if not (asked or may_start_a_name(message, at) or _year(message, at, context)):
        return None
    car = _vehicle_at(message, at, bool(asked), vehicles, context)
    is_introduced = asked or car.year or message.word(at - 1) in (*DEFINITE, "a", "an", ":")
    is_named = car.model or (car.make and (is_introduced or _has_make(car.make.text, vehicles, context)))
    return _as_span(car, message, at, vehicles, context) if is_named else None


def _vehicle_at(message: TokenizedText, at: int, asked: bool, vehicles: str, context: ReadContext) -> _Vehicle:
    known_make = _make_on_file(vehicles, context)
    car = _year_and_make(message, at, context)
    car.model, car.maker = model_at(message, car.rest, car.make.text if car.make else known_make, context)
    if car.model and not car.make and not _stands_alone(message, car, asked, vehicles, context):
        car.model = None
    if not car.model:
        _read_unlisted(car, message, at, asked, bool(known_make), context)
    return car


def _year_and_make(message: TokenizedText, at: int, context: ReadContext) -> _Vehicle:
    year = _year(message, at, context)
    start = _past_pause(message, year.end) if year else at
    make = make_at(message, start)
    rest = _past_pause(message, make.end) if make else start
    if make and not year and (year := _year(message, rest, context, whole=True)):
        rest = _past_pause(message, year.end)
    return _Vehicle(year, make, rest)


def _read_unlisted(
    car: _Vehicle, message: TokenizedText, at: int, asked: bool, has_make: bool, context: ReadContext
) -> None:
    """Fill in a make or a model that the catalog lacks, where one is expected."""
    is_dated = car.year and len(message.word(at)) == 4
    expects_a_make = asked or (message.word(at - 1) in ("a", "an") and not is_common(message.word(car.rest)))
    if (
        is_dated
        and expects_a_make
        and not (car.make or has_make)
        and (make := _unlisted(message, car.rest, context, 1))
    ):
        car.make, car.rest, car.unlisted = make, make.end, True
    if (car.make or has_make) and (asked or car.year) and message.word(car.rest - 1) != ",":
        car.model = _unlisted(message, car.rest, context, LONGEST_UNLISTED_TOKENS)
        car.unlisted |= bool(car.model)


def _as_span(car: _Vehicle, message: TokenizedText, at: int, vehicles: str, context: ReadContext) -> Span:
    end = max(part.end for part in (car.year, car.make, car.model) if part)
    if car.model and not car.year and (later := _year(message, _past_pause(message, end), context, whole=True)):
        car.year, end = later, later.end
    make, model, year = (part and part.text for part in (car.make, car.model, car.year))
    parts = {"make": make or car.maker, "model": model, "year": year and int(year)}
    values: dict[str, Json] = {name: part for name, part in parts.items() if part}
    title = " ".join(filter(None, (year, make, model))) if car.unlisted else ""
    if car.model and not car.unlisted:
        end = _with_trim(message, end, values, vehicles, context)
    return Span(at, end, Fields({Key(vehicles, None, part): value for part, value in values.items()}, title))


def _has_make(make: str, vehicles: str, context: ReadContext) -> bool:
    return any(context.holds(slot, make) for slot in context.slots(Key(vehicles, None, "make")))


def _on_file_by_body(message: TokenizedText, at: int, vehicles: str, context: ReadContext) -> Span | None:
    """The saved vehicle that "the truck" means, if exactly one of several has that body type."""
    word, before, records = message.word(at), message.word(at - 1), context.sheet.values.get(vehicles, ())
    if word not in _BODIES or len(records) < 2 or (before.isalnum() and before not in (*DEFINITE, "and", "on", "for")):
        return None
    bodies = [catalog.body_of(car.get("make", ""), car.get("model", "")) for car in records]
    # "The van" means a minivan if there is one, and otherwise a full-size van.
    meant = _BODIES[word] if _BODIES[word] in bodies else word
    fitting = [car for car, body in zip(records, bodies, strict=True) if body == meant]
    if len(fitting) != 1 or message.word(at - 2) == "add":
        return None
    return Span(at, at + 1, Fields({Key(vehicles, None, part): fitting[0][part] for part in ("make", "model")}))


def _past_pause(message: TokenizedText, at: int) -> int:
    return at + (message.word(at) in (",", "/", "-", "("))


def _year(message: TokenizedText, at: int, context: ReadContext, *, whole: bool = False) -> Part | None:
    word = message.word(at)
    if spoken := spoken_year(message, at):
        return Part(str(spoken[0]), spoken[1])
    if not (word.isascii() and word.isdigit()) or message.word(at - 1) == "$":
        return None
    if message.word(at + 1) in ("miles", "mi", "k", "deductible", "years", "year", "a", "per", "/", "dollars"):
        return None
    if len(word) == 4 and 1900 <= int(word) <= context.today.year + 10:
        return Part(word, at + 1)
    if len(word) == 2 and (not whole or "'" in message.gap(at)) and message.word(at + 1) != ",":
        return Part(str(int(word) + (2000 if 2000 + int(word) <= context.today.year + 2 else 1900)), at + 1)
    return None


def _make_on_file(vehicles: str, context: ReadContext) -> str | None:
    """The make of the vehicle whose model is asked for, unless the make is in question too."""
    asked = [slot for slot in context.asking if slot.name == vehicles and slot.field in ("make", "model")]
    is_of_the_model = {slot.field for slot in asked} == {"model"}
    return context.sheet.get(asked[0]._replace(field="make")) if is_of_the_model else None


def _stands_alone(message: TokenizedText, car: _Vehicle, asked: bool, vehicles: str, context: ReadContext) -> bool:
    """Without its make, a model may be an ordinary word, a town or a number: Focus, Tacoma, 500."""
    at, (model, end) = car.rest, car.model or Part("", car.rest)
    word, name = message.word(at), "".join(message.words[at:end])
    completes_a_make = bool(_make_on_file(vehicles, context))
    if len(name) < 2 or name.isdigit():
        return completes_a_make or (len(name) > 1 and asked and bool(car.year))
    if name in _TRIM_WORDS and not car.year:
        return completes_a_make  # The LX of "Civic: LX" is no Lexus.
    is_vocabulary = end == at + 1 and context.vocabulary.knows(word)
    if any(context.holds(slot, model) for slot in context.slots(Key(vehicles, None, "model"))):
        return not is_vocabulary or message.word(at - 1) in DEFINITE
    if is_vocabulary and word not in ("colorado", "dakota", "montana"):
        return completes_a_make and len(message) == 1
    return bool(car.year) or (asked and message.word(at - 1) not in ("in", "to")) or _is_distinct(message, at, name)


def _is_distinct(message: TokenizedText, at: int, name: str) -> bool:
    word, before = message.word(at), message.word(at - 1)
    if not name.isalpha():
        return message.glued(at + 1) or (word.isalpha() and (len(word) > 2 or before in ("a", "an", "the")))
    is_ordinary = is_common(word) or is_proper(word) or len(name) <= 3
    introduced = before in ("a", "an") and (
        message.capitalized(at)
        or message.word(at - 2) in ("add", "it", "is", "for", "have", "drive", "bought", "to", "actually")
    )
    return (
        not is_ordinary
        or introduced
        or (before in DEFINITE and message.capitalized(at) and len(name) > 2)
        or before == ":"
    )


def _unlisted(message: TokenizedText, at: int, context: ReadContext, most: int) -> Part | None:
    end = at
    while end < at + most and (word := message.word(end)).isalnum():
        is_figure = word.isdigit() and not message.glued(end) and (len(word) > 3 or end > at)
        is_named = end == at and message.capitalized(end) and message.capitalized(end - 1)
        is_a_part = any((is_named, message.glued(end), message.glued(end + 1), word.isdigit()))
        if is_figure or (context.vocabulary.longest(message, end) and not is_a_part):
            break
        end += 1
    while end > at and message.glued(end) and message.word(end).isalnum() and end < at + LONGEST_NAME_TOKENS:
        end += 1
    if end == at:
        return None
    text = message.span(at, end)
    return Part((text.upper() if len(text) <= 3 else text.title()) if text.islower() else text, end)


def _with_trim(message: TokenizedText, at: int, values: dict[str, Json], vehicles: str, context: ReadContext) -> int:
    """Extend the match over the trim. The trim is saved only if the rate book prices trims for this model."""
    priced: tuple[str, ...] = ()
    if {"year", "make", "model"} <= values.keys():
        priced = priced_trims(rate_book(context.sheet.facts), values["year"], values["make"], values["model"])
    elif "year" not in values:
        priced = (
            tuple(str(answer.value) for answer in context.facts[Key(vehicles, None, "trim")].answers)
            if Key(vehicles, None, "trim") in context.facts
            else ()
        )
    start = at + 1 if message.word(at) == ":" else _past_pause(message, at)
    for text, end in spellings_at(message, start + (message.word(start) == "the")):
        if trim := next((trim for trim in priced if catalog.normalized(trim) == text), None):
            values["trim"] = trim
            return end
    end = at
    while end < at + LONGEST_NAME_TOKENS and _is_trim(message, end, context):
        end += 1
    words = [message.tokens[part].text for part in range(at, end) if message.word(part) not in _BODY_WORDS]
    if words and priced and "year" in values:
        values["trim"] = " ".join(word.upper() if len(word) <= 3 else word.capitalize() for word in words)
    return end


def _is_trim(message: TokenizedText, at: int, context: ReadContext) -> bool:
    word = message.word(at)
    if word in _TRIM_WORDS or (word.isalnum() and message.glued(at)):
        return True
    if word.isdigit():
        return (message.glued(at + 1) and message.word(at + 1) in ("x", "wd", "i", "t", "h")) or (
            word in ("1500", "2500", "3500") and message.word(at - 1) == "ram"
        )
    return (
        word.isalpha()
        and len(word) <= 4
        and not is_common(word)
        and not is_proper(word)
        and not context.vocabulary.knows(word)
    )
