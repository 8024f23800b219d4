"""Finds days, months and years, by the patterns in a language's file of words."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, timedelta

from core.language.plain.tokens import Token
from core.language.plain.words import Words
from core.text.folding import words_in


def date_at(tokens: Sequence[Token], today: date, words: Words) -> tuple[int, tuple[str, ...]]:
    """A length in tokens, and readings as YYYY-MM-DD, YYYY-MM, YYYY or --MM-DD. Validation checks the calendar."""
    if tokens[0].kind == "figures":
        return 1, tuple(dict.fromkeys(_in_figures(tokens[0].text, today)))
    for pattern, meaning in words["dates"]["patterns"].items():
        found = _match(parts := pattern.split(), tokens, words)
        # A short year may be the day that opens another date.
        if found is not None and not ("yy" in found and date_at(tokens[len(parts) - 1 :], today, words)[1]):
            return len(parts), (_reading(meaning, found, today),)
    return 0, ()


def _in_figures(text: str, today: date) -> Iterator[str]:
    """3/4/2027 has two readings, since some people put the day first and others the month."""
    parts = re.findall(r"\d+", text)
    match [int(part) for part in parts]:
        case [year, month, day] if len(parts[0]) == 4:
            yield f"{year}-{month:02}-{day:02}"
        case [month, year] if month <= 12 and len(parts[1]) == 4:
            yield f"{year}-{month:02}"
        case [first, second, *rest] if 0 < min(first, second) <= 12 and max(first, second) <= 31 and len(rest) < 2:
            year_text = str(_full_year(rest[0], today)) if rest else "-"
            orders = ((second, first), (first, second))
            yield from (f"{year_text}-{month:02}-{day:02}" for month, day in orders if month <= 12)


def _full_year(year: int, today: date) -> int:
    return year if year > 99 else 2000 + year if 2000 + year <= today.year + 1 else 1900 + year


def _match(parts: Sequence[str], tokens: Sequence[Token], words: Words) -> dict[str, int] | None:
    """A part is a word, several words with bars between them, or a blank in braces."""
    found = {}
    for part, token in zip(parts, tokens, strict=False):
        if part.startswith("{") and (value := _blank(part[1:-1], token, words)) is not None:
            found[part[1:-1]] = value
        elif token.word not in part.split("|"):
            return None
    return found if len(tokens) >= len(parts) else None


def _blank(name: str, token: Token, words: Words) -> int | None:
    if name == "month":
        return words.months.get(token.word)
    if name == "weekday":
        return {day: at for at, day in enumerate(words_in(words["dates"]["weekdays"]))}.get(token.word)
    if name == "day" and token.word in words_in(words["dates"]["first"]):
        return 1
    allowed = {"day": range(1, 32), "year": range(1800, 2200), "yy": range(100), "count": range(1, 400)}[name]
    is_whole = token.kind == "number" and token.is_sure and token.number % 1 == 0
    is_long_enough = name != "yy" or re.fullmatch(r"\d\d", token.text)
    return int(token.number) if is_whole and is_long_enough and int(token.number) in allowed else None


def _reading(meaning: dict[str, int], found: dict[str, int], today: date) -> str:
    """`meaning` moves today by days, months or years, times the count. The blanks then replace its parts."""
    count = found.get("count", 1)
    if "weekday" in found:
        return (today + timedelta((found["weekday"] - today.weekday() - 1) % 7 + 1)).isoformat()
    if "days" in meaning:
        return (today + timedelta(meaning["days"] * count)).isoformat()
    months = today.year * 12 + today.month - 1 + count * (meaning.get("months", 0) + 12 * meaning.get("years", 0))
    year: int | str = found.get("year", months // 12 if meaning else "-")
    if "yy" in found:
        year = _full_year(found["yy"], today)
    elif "latest" in meaning:
        year = today.year - (found["month"] >= today.month)
    month = found.get("month", months % 12 + 1 if "months" in meaning else None)
    return "-".join([str(year), *(f"{part:02}" for part in (month, found.get("day")) if part)])
