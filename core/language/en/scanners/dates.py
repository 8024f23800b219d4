"""Dates that are relative or have a weekday: next Friday, Friday the 13th, 20 days from June 3, last year.

A date that cannot be worked out with certainty is returned as one span with no value, so that no part of it is saved.
"""

import re
from dataclasses import replace
from datetime import date, timedelta

from core.language.en.number_words import CARDINALS, MONTH_NUMBERS
from core.language.en.scanners.calendar_dates import (
    NUMERIC,
    STEPS,
    DateRead,
    day_number,
    nearby,
    on_calendar,
    shifted,
    skip,
)
from core.language.en.scanners.numerals import NUMERAL_WORDS, cardinal, ordinal
from core.language.en.spans import Span, When, is_whole
from core.language.en.tokens import TokenizedText
from core.text.dates import months_after

FURTHEST_STEPS = 1_000

_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_WEEKDAYS = {name: number for number, day in enumerate(_DAYS) for name in (day, day[:3])}
_WEEKDAYS |= {"tues": 1, "weds": 2, "thur": 3, "thurs": 3}
_DAYS_AWAY = {
    ("day", "after", "tomorrow"): 2, ("as", "soon", "as", "possible"): 0, ("right", "away"): 0, ("right", "now"): 0,
    ("today",): 0, ("tonight",): 0, ("now",): 0, ("asap",): 0, ("immediately",): 0, ("tomorrow",): 1, ("tmrw",): 1,
    ("tmr",): 1, ("tommorow",): 1, ("yesterday",): -1,
}  # fmt: skip
_FIRST_WORDS = frozenset(words[0] for words in _DAYS_AWAY)
_DAY_FIRST = re.compile(r"(?<![\d/.-])(?:1[3-9]|2\d|3[01])([-/.])(?:0?[1-9]|1[0-2])\1(?:19|20)?\d\d(?!\d)")
_DIRECTIONS = {"from": 1, "after": 1, "before": -1}

CALENDAR_WORDS = frozenset({*MONTH_NUMBERS, *_WEEKDAYS, *_FIRST_WORDS, "month", "year", "week", "next", "beginning"})
_OPEN_A_DATE = CALENDAR_WORDS | NUMERAL_WORDS | {*STEPS, "a", "dozen", "in", "start", "end", "coming"}

_Read = tuple[When | None, int]
"""A date, or None if it is not certain, and the position after its words."""


def scan_date(message: TokenizedText, at: int, today: date) -> Span | None:
    if (word := message.word(at)).isalpha() and word not in _OPEN_A_DATE:
        return None
    if message.words[at : at + 2] == ["this", "weekend"]:
        *saturday, sunday = (nearby(day) for day in _weekend(today))
        return Span(at, at + 2, sunday, rivals=[*saturday])
    if not (found := _with_weekday(message, at, today) or _relative(message, at, today)):
        return None
    when, end = found
    if message.word(end - 1) in NUMERAL_WORDS and message.word(end) in CARDINALS:
        return Span(at, end + 1)  # "May twenty nineteen ninety" is not in 2019.
    if message.words[end : end + 3] == ["and", "a", "half"]:
        return Span(at, end + 3)
    if when and message.match(_DAY_FIRST, at):
        # 23/08/1991 can only be day first, and may still be a slip.
        return Span(at, end, replace(when, month=when.day, day=when.month), ambiguous=True)
    is_in_doubt = when and _may_be_day_first(message, at, when)
    return Span(at, end, when, rivals=[replace(when, month=when.day, day=when.month)] if when and is_in_doubt else [])


def _with_weekday(message: TokenizedText, at: int, today: date) -> _Read | None:
    """A date with any weekday beside it: "Friday the 13th", "October 1, a Friday". The two parts have to agree."""
    when: When | None
    name = skip(message, at, "this", "next", "coming")
    if (weekday := _WEEKDAYS.get(message.word(name))) is not None:
        start = skip(message, name + 1, ",", "(", "-", "the")
        if not (found := on_calendar(message, start, today) or _day_alone(message, start, today)):
            return None
        when, end = found[0], found[1]
    else:
        whole = on_calendar(message, at, today) or _counted(message, at, today)
        if not (part := whole or _day_alone(message, at, today)):
            return None
        when, end = part[0], skip(message, part[1], ",", "(", "-", "on", "a") + 1
        if message.word(end - 1) in ("sat", "sun") or (weekday := _WEEKDAYS.get(message.word(end - 1))) is None:
            return whole
    end += message.word(end) == ")" and "(" in message.words[at:end]
    return when and _if_on_weekday(when, weekday, today), end


def _if_on_weekday(when: When, weekday: int, today: date) -> When | None:
    last, upcoming = _occurrences(when, today)
    if upcoming and upcoming.weekday() == weekday:
        return when
    # A day that has passed can still give the month of an event. Without its day it cannot become a start date.
    return replace(nearby(last), day=None) if last and last.weekday() == weekday else None


def _occurrences(when: When, today: date) -> tuple[date | None, date | None]:
    """For a day with no year, the last and the next such day. For one with a year, None and the day itself."""
    if when.year is not None:
        century = (2000 if 2000 + when.year <= today.year + 1 else 1900) if when.short_year else 0
        return None, _valid(century + when.year, when)
    year = today.year + ((when.month or 0, when.day or 0) < (today.month, today.day))
    return _valid(year - 1, when), _valid(year, when)


def _valid(year: int, when: When) -> date | None:
    try:
        return date(year, when.month or 0, when.day or 0)
    except ValueError:
        return None


def _day_alone(message: TokenizedText, at: int, today: date) -> DateRead | None:
    """ "The 13th" is the next such day. A number counts only where it is plainly a day, unlike "Friday, 2 cars"."""
    if not (found := day_number(message, at)):
        return None
    day, end = found
    is_last = message.word(end) in ("", ".", "!", ",", ")") and message.word(at - 1) in _WEEKDAYS
    if not (is_last or message.word(at - 1) == "the" or (message.word(at).isdigit() and ordinal(message, at))):
        return None
    return replace(nearby(months_after(today, day < today.day)), day=day), end


def _may_be_day_first(message: TokenizedText, at: int, when: When) -> bool:
    """Numeric dates are month first, but "04/05/1990" is in doubt in a message that also has "23/08/1991"."""
    written = message.match(NUMERIC, at)
    if not written or len(written[0][1]) > 2 or when.day == when.month or max(when.day or 0, when.month or 0) > 12:
        return False
    return bool(_DAY_FIRST.search(message.text))


def _weekend(today: date) -> list[date]:
    """The days of this weekend that have not passed."""
    return [today + timedelta(weekday - today.weekday()) for weekday in (5, 6) if weekday >= today.weekday()]


def _counted(message: TokenizedText, at: int, today: date) -> _Read | None:
    """ "In two weeks", "ten days from now", "20 days after June 3"."""
    start = skip(message, at, "in")
    start += start > at and message.word(start) == "about"
    if not (count := cardinal(message, start)) or not is_whole(count[0], range(FURTHEST_STEPS)):
        return None
    if (span := message.stem(count[1])) not in ("day", "week", "month"):
        return None
    steps, end = int(count[0]), count[1] + 1
    if not (direction := _DIRECTIONS.get(message.word(end))):
        return (nearby(shifted(today, steps, span)), end) if start > at or message.word(end) == "out" else None
    origin = skip(message, end + 1, "the")
    if not (found := _origin(message, origin, today)):
        return (None, end + 1) if start > at else None
    # "Six months from August 1" may be a policy's term, and so may "for 30 days from August 1".
    is_a_term = message.word(at - 1) == "for" or (span == "month" and not _nearby_day(message, origin, today))
    if is_a_term or not found[0]:
        return None, found[1]
    return _shifted_from(found[0], steps * direction, span, today), found[1]


def _origin(message: TokenizedText, at: int, today: date) -> _Read | None:
    """The day that is counted from. Its own words hold no further count."""
    has_a_weekday = not _WEEKDAYS.keys().isdisjoint(message.words[at : at + 2])
    if found := (_with_weekday if has_a_weekday else on_calendar)(message, at, today) or _day_alone(message, at, today):
        return found
    return (nearby(day[0]), day[1]) if (day := _nearby_day(message, at, today)) else None


def _shifted_from(origin: When, count: int, span: str, today: date) -> When | None:
    last, upcoming = _occurrences(origin, today)
    # On June 10, "20 days from June 3" may count from this year's or from next year's.
    if not upcoming or not 1900 <= upcoming.year < 2100 or (last and shifted(last, count, span) >= today):
        return None
    return nearby(shifted(upcoming, count, span))


def _nearby_day(message: TokenizedText, at: int, today: date) -> tuple[date, int] | None:
    for words, days in _DAYS_AWAY.items() if message.word(at) in _FIRST_WORDS else ():
        if tuple(message.words[at : at + len(words)]) == words:
            return today + timedelta(days), at + len(words)
    next_week = message.words[at : at + 2] == ["next", "week"]
    start = skip(message, at + 2, "on") if next_week else skip(message, at, "this", "next", "last", "coming")
    is_no_day = start == at and (message.word(at) in ("sat", "sun") or message.word(at - 1) == "a")  # "A Sunday".
    if (weekday := _WEEKDAYS.get(message.word(start))) is None or is_no_day:
        return None
    after = skip(message, start + 1, "of")
    if next_week or message.words[after : after + 2] == ["next", "week"]:
        return today + timedelta(7 - today.weekday() + weekday), start + 1 if next_week else after + 2
    if message.word(at) == "last":
        return today - timedelta((today.weekday() - weekday) % 7 or 7), start + 1
    days = (weekday - today.weekday()) % 7 or (0 if message.word(at) == "this" else 7)
    if message.words[start + 1 : start + 3] == ["after", "next"]:
        return today + timedelta(days + 7), start + 3
    return today + timedelta(days), start + 1


def _relative(message: TokenizedText, at: int, today: date) -> DateRead | None:
    if found := _nearby_day(message, at, today):
        return replace(nearby(found[0]), vague=found[0] == today), found[1]
    word, span = message.word(at), message.word(at + 1)
    if word in ("last", "this", "next") and message.word(at - 1) != "the":
        if span == "year":
            return When(today.year + STEPS[word], nearby=True), at + 2
        if span == "month":
            return replace(nearby(months_after(today, STEPS[word])), day=None), at + 2
        if word == "last" and span == "week":
            return replace(nearby(today - timedelta(7)), day=None), at + 2
    if len(word) == 2 and word.isascii() and word.isdigit() and message.gap(at).endswith("'"):
        return When(int(word), short_year=True), at + 1
    return None
