"""Decimal commas. `1,250` is a thousand and more in one file and a little over one in another."""

import re
from collections.abc import Iterable

_DIGITS = re.compile(r"(?<![\w.,])(?:\d{1,3}(?:[ '’]\d{3})+(?!\d)(?:[.,]\d+)?|\d+(?:[.,]\d+)+)(?![.,]?\d)", re.ASCII)
_WORDS = (
    "up|to|through|from|over|under|above|below|at|least|most|or|and|more|less|than|each|additional|if|chosen|else|e"
)
_FIGURES = re.compile(rf"(?:[\d\s.,;'’$%()+\-–−<>=≤≥]|{_WORDS})+", re.IGNORECASE)
_CONDITION = re.compile(r"[\w.]+ ?(?:[<>=≤≥!]| (?:is|over|under|above|below|at|up to) ).*[\de]", re.IGNORECASE)
_ALONE = re.compile(r"[-+−(]?[\d.,]+ ?[%)]?")
_EITHER = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_WITH_COMMA = re.compile(r"(?:\d+|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d+)?")
_WITH_POINT = re.compile(r"(?:\d+|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d+)?")
_GROUPING = re.compile(r"[ '’]")


class Ambiguous(ValueError):
    """A number that the file gives no way to read."""


def marks_in(cells: Iterable[str]) -> set[str]:
    """The decimal marks that these cells leave no doubt about."""
    marks = set()
    for cell in filter(_holds_figures, set(cells)):
        for digits in (_GROUPING.sub("", found) for found in _DIGITS.findall(cell)):
            comma, point = bool(_WITH_COMMA.fullmatch(digits)), bool(_WITH_POINT.fullmatch(digits))
            if comma != point:
                marks.add("," if comma else ".")
    return marks


def decimal_mark(delimiter: str, seen: set[str]) -> str | None:
    """None if it cannot be told."""
    if len(seen) == 1:
        return next(iter(seen))
    return "." if delimiter == "," else None


def the_us_way(cell: str, mark: str | None, *, whole: bool = False) -> str:
    """The cell with decimal points. `whole` says that it can only be a whole number. Raises `Ambiguous`."""

    def rewritten(found: re.Match[str]) -> str:
        digits = _GROUPING.sub("", found[0])
        if mark == ".":
            return digits
        if _EITHER.fullmatch(digits):
            if whole or ("$" in cell and "," in digits):
                return re.sub("[.,]", "", digits)
            # A spreadsheet rewrites numbers for its locale, but leaves ranges and conditions as they were typed.
            if mark is None or ("," in digits and not _ALONE.fullmatch(cell)):
                large, small = re.sub("[.,]", "", digits), f"{digits}0"
                raise Ambiguous(f'"{digits}" could be thousands or a decimal. Write {large} or {small}.')
        return digits.replace(".", "").replace(",", ".") if _WITH_COMMA.fullmatch(digits) else digits

    return _DIGITS.sub(rewritten, cell) if _holds_figures(cell) else cell


def _holds_figures(cell: str) -> bool:
    """As against prose, which is left as it was written."""
    return not cell.isalnum() and bool(_FIGURES.fullmatch(cell) or _CONDITION.fullmatch(cell))
