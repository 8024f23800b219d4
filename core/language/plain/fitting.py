"""Which kinds of fact a value can be for, and what it comes to for each."""

import re
from contextlib import suppress
from datetime import date
from typing import Any

from core.facts.choices import Choice
from core.facts.dates import Date, Month
from core.facts.fact import Fact, Json
from core.facts.numbers import Age, Amount, Number, Year
from core.facts.places import State, Zip
from core.facts.records import Position
from core.facts.texts import Email, Name, Phone
from core.language.plain.scanner import Piece

LEAST_BARE_AMOUNT = 50
"""A smaller number with no currency is more likely a count."""

_KINDS: dict[str, type[Fact[Any]]] = {"state": State, "email": Email, "phone": Phone, "name": Name}


def values_for(fact: Fact[Any], piece: Piece, today: date) -> tuple[Json, ...]:
    """Empty if the piece is not the kind of value that the fact takes. They may still be invalid."""
    if piece.kind in _KINDS:
        return piece.values if isinstance(fact, _KINDS[piece.kind]) else ()
    if piece.kind == "number":
        return tuple(value for value in [_number(fact, piece, today)] if value is not None)
    if isinstance(fact, Choice) and re.fullmatch(r"\d+(?: ?/ ?\d+)+", piece.text):
        return (piece.text,) if any("/" in text for at in fact.answers for text in (at.label, *at.words)) else ()
    return tuple(filter(None, (_date(fact, text, today) for text in piece.values))) if piece.kind == "date" else ()


def valid_values_for(fact: Fact[Any], piece: Piece, today: date) -> tuple[Json, ...]:
    valid = []
    for value in values_for(fact, piece, today):
        with suppress(ValueError):
            fact.clean(value, today)
            valid.append(value)
    return tuple(valid)


def may_mean_something_else(fact: Fact[Any], piece: Piece, today: date) -> bool:
    """For a figure with no name or unit: 2019 is more likely a year than a mileage or an area."""
    is_year_like = piece.text.isdecimal() and 1900 < int(piece.text) <= today.year + 2 and int(piece.text) % 50 > 0
    return is_year_like and not piece.senses and isinstance(fact, Number) and not isinstance(fact, Year | Age)


def _number(fact: Fact[Any], piece: Piece, today: date) -> Json:
    number = piece.values[0]
    value = int(number) if number % 1 == 0 else float(number)
    is_ungrouped = not set(",.") & set(piece.text)
    is_a_year = is_ungrouped and not any((piece.unit, piece.senses)) and 1800 <= number <= today.year + 2
    if isinstance(fact, Zip):
        return piece.text if re.fullmatch(r"\d{4,6}", piece.text) and not any((piece.unit, is_a_year)) else None
    if isinstance(fact, Choice):
        return value if _takes_a_number(fact, piece.unit) else None
    if isinstance(fact, Amount):
        return value if piece.unit == "dollars" or (not piece.unit and number >= LEAST_BARE_AMOUNT) else None
    if not isinstance(fact, Number) or piece.unit:
        return None
    if isinstance(fact, Year):
        return value if 1000 <= number <= 2999 and is_ungrouped else None
    return today.year - value if isinstance(fact, Age) and is_a_year else value


def _takes_a_number(fact: Choice[Any], unit: str) -> bool:
    if isinstance(fact, Position) or not any(type(answer.value) is int for answer in fact.answers):
        return False
    return not unit or any({"dollars": "$", "percent": "%"}[unit] in answer.label for answer in fact.answers)


def _date(fact: Fact[Any], text: str, today: date) -> str | None:
    """`text` is one of the readings of `date_at`."""
    if text.startswith("--"):
        if not (isinstance(fact, Date) and fact.ahead and len(text) == len("--MM-DD")):
            return None
        return f"{today.year + (text[2:] < f'{today:%m-%d}')}{text[1:]}"
    year, *rest = text.split("-")
    if isinstance(fact, Date):
        return text if len(rest) == 2 else None
    if isinstance(fact, Month):
        return f"{year}-{rest[0]}" if rest else None
    if isinstance(fact, Age):
        return None if rest else str(today.year - int(year))
    return year if isinstance(fact, Year) else None
