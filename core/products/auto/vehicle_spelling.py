"""Matches typed words to the catalog's makes and models, however they are spaced or misspelled."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from core.language.en.number_words import CARDINALS
from core.language.en.spelling import Speller, is_common
from core.language.en.tokens import TokenizedText, folded
from core.products.auto import catalog
from core.products.auto.lookups import priced_trims
from core.rating.book import rate_book

if TYPE_CHECKING:
    from core.language.en.context import ReadContext

LONGEST_NAME_TOKENS = 5


class Part(NamedTuple):
    text: str
    end: int


@cache
def _speller() -> Speller:
    return Speller({*catalog.makes(), *catalog.by_model_name()})


@cache
def _beginnings() -> frozenset[str]:
    """Every way in which a make or a model starts."""
    names = (*catalog.makes(), *catalog.by_model_name())
    return frozenset(name[:end] for name in names for end in range(1, len(name) + 1))


def warm() -> None:
    _speller()
    _beginnings()


def may_start_a_name(message: TokenizedText, at: int) -> bool:
    """An ordinary word that starts no name can only be a typo for a make, and then its model follows."""
    word = folded(message.tokens[at].text)
    is_ordinary = word.isalpha() and is_common(word) and not message.glued(at + 1)
    return not is_ordinary or word in _beginnings() or message.word(at + 1) in catalog.by_model_name()


def spellings_at(message: TokenizedText, at: int) -> list[Part]:
    """The tokens from this position joined without spaces, longest first, each ending at the end of a word."""
    parts, text = [], ""
    for end in range(at, min(len(message), at + LONGEST_NAME_TOKENS)):
        word = folded(message.tokens[end].text)
        if not word.replace(".", "").isalnum() and not (word in ".-" and message.glued(end) and message.glued(end + 1)):
            break
        text += catalog.normalized(word)
        if not (message.gap(end + 1) == "" and message.word(end + 1).isalnum()):
            parts.append(Part(text, end + 1))
    # "F one fifty".
    hundreds, tens = (CARDINALS.get(message.word(at + step), 0) for step in (1, 2))
    if 0 < hundreds < 10 <= tens:
        parts.append(Part(f"{message.word(at)}{hundreds}{tens}", at + 3))
    return parts[::-1]


def make_at(message: TokenizedText, at: int) -> Part | None:
    spellings = spellings_at(message, at)
    for text, end in spellings:
        if make := catalog.makes().get(text):
            return Part(make, end)
    for text, end in spellings[-1:]:
        # "Nisan" is a real word, but before "Altima" it is a typo.
        for meant in _speller().candidates(text, expected=message.word(end) in catalog.by_model_name()):
            if (make := catalog.makes().get(meant)) and (not is_common(text) or catalog.find(make, message.word(end))):
                return Part(make, end)
    return None


def model_at(message: TokenizedText, at: int, make: str | None, context: ReadContext) -> tuple[Part | None, str | None]:
    """The model that starts here, and its make if only one has such a model."""

    def listed(text: str) -> list[catalog.CatalogVehicle]:
        found = catalog.by_model_name().get(text, [])
        return [vehicle for vehicle in found if vehicle.make == make] if make else found

    spellings = spellings_at(message, at)
    corrected = [
        Part(meant, end)
        for text, end in spellings[-1:]
        for meant in _speller().candidates(text, expected=bool(make))
        if not context.vocabulary.knows(text)
    ]
    # A Mercedes C300 is listed as a C-Class, and a Lexus RX350 as an RX.
    series = (
        [Part(message.word(at), at + 2)]
        if make and message.word(at + 1).isdigit() and len(message.word(at + 1)) == 3
        else []
    )
    for text, end in (*(part for part in spellings if part.end > at + 1), *series, *spellings[-1:], *corrected):
        if found := listed(text):
            found = [vehicle for vehicle in found if catalog.normalized(vehicle.model) == text] or found
            if end > at + 1 and _is_model_and_trim(found[0], context):
                continue
            return Part(found[0].model, end), found[0].make if len(found) == 1 else _make_with(found, context)
    return None, None


def _is_model_and_trim(vehicle: catalog.CatalogVehicle, context: ReadContext) -> bool:
    """The catalog lists the Civic Si as a model, where a rate book prices it as a trim."""
    model, _, trim = vehicle.model.rpartition(" ")
    years = (
        range(context.today.year + 2, context.today.year - 30, -1)
        if model and catalog.find(vehicle.make, model)
        else ()
    )
    return any(trim in priced_trims(rate_book(context.sheet.facts), year, vehicle.make, model) for year in years)


def _make_with(by_model_name: list[catalog.CatalogVehicle], context: ReadContext) -> str | None:
    held = str(context.sheet.values)
    return next(
        (vehicle.make for vehicle in by_model_name if repr(vehicle.make) in held and repr(vehicle.model) in held), None
    )
