"""Decimal commas. `1,250` is a thousand and more in one file and a little over one in another."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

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

FEWEST_CELLS = 2
"""That have to agree on a decimal mark, so that one slip never settles it."""


class Ambiguous(ValueError):
    """A number that the file gives no way to read."""


def marks_in(cells: Iterable[str]) -> Counter[str]:
    """For each decimal mark, how many different cells can be read only with it."""
    marks = Counter[str]()
    for cell in filter(_holds_figures, set(cells)):
        numbers = (_GROUPING.sub("", found) for found in _DIGITS.findall(cell))
        fits = ((bool(_WITH_COMMA.fullmatch(digits)), bool(_WITH_POINT.fullmatch(digits))) for digits in numbers)
        marks.update({"," if comma else "." for comma, point in fits if comma != point})
    return marks


@dataclass(frozen=True)
class Notation:
    """How one file writes its numbers."""

    delimiter: str = ","
    mark: str | None = "."
    """The decimal mark, or None if it cannot be told."""

    @classmethod
    def shown_by(cls, delimiter: str, *evidence: Counter[str]) -> "Notation":
        """Goes by the first count of marks that leaves no doubt."""
        for seen in evidence:
            for mark, cells in seen.items():
                if len(seen) == 1 and cells >= FEWEST_CELLS:
                    return cls(delimiter, mark)
        return cls(delimiter, "." if delimiter == "," else None)

    def the_us_way(self, cell: str, *, whole: bool = False) -> str:
        """The cell with decimal points. `whole` says that it can only be a whole number. Raises `Ambiguous`."""

        def rewritten(found: re.Match[str]) -> str:
            digits = _GROUPING.sub("", found[0])
            if _EITHER.fullmatch(digits):
                return self._one_way(digits, cell, whole)
            if self.mark == "." or not _WITH_COMMA.fullmatch(digits):
                return digits
            return digits.replace(".", "").replace(",", ".")

        return _DIGITS.sub(rewritten, cell) if _holds_figures(cell) else cell

    def _one_way(self, digits: str, cell: str, whole: bool) -> str:
        """For `1,250` or `1.250`, where a wrong guess is out by a thousand times."""
        comma, large = "," in digits, re.sub("[.,]", "", digits)
        if self.mark == "." and not (comma and self.delimiter == ";"):
            return digits
        if whole or (comma and "$" in cell):
            return large
        # A spreadsheet rewrites numbers for its locale, but leaves ranges and conditions as they were typed.
        if comma and self.mark == "," and self.delimiter != "," and _ALONE.fullmatch(cell):
            return digits.replace(",", ".")
        small = f"{digits}0".replace(",", self.mark or ",")
        raise Ambiguous(f'"{digits}" could be thousands or a decimal. Write {large} or {small}.')


def _holds_figures(cell: str) -> bool:
    """As against prose, which is left as it was written."""
    return not cell.isalnum() and bool(_FIGURES.fullmatch(cell) or _CONDITION.fullmatch(cell))
