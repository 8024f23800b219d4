"""The guide's tables: the cost to rebuild, and the answers that are assumed."""

import csv
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Literal

from core.facts.answer_sheet import AnswerSheet
from core.facts.dates import Date
from core.facts.edits import Slot
from core.facts.fact import Json
from core.guide.files import BUILT_IN, GuideError, text_of

TABLES = REBUILD_COSTS, ASSUMPTIONS = "rebuild_costs.csv", "assumptions.csv"
COST = "dollars_per_square_foot"
LEAST_COST, MOST_COST = 20, 5_000

Level = Literal["low", "usual", "high"]


class RebuildCosts:
    """Every other column is a fact's name, and a blank cell matches any answer."""

    def __init__(self, own: Path | None) -> None:
        self.is_demo = not (own and (own / REBUILD_COSTS).is_file())
        file = own / REBUILD_COSTS if own and not self.is_demo else BUILT_IN / REBUILD_COSTS
        self._rows = [(_cost(row.pop(COST), place), row) for place, row in _rows(file, COST)]

    def per_square_foot(self, sheet: AnswerSheet) -> Decimal | None:
        """From the matching row that names the most answers."""
        matching = [(cost, row) for cost, row in self._rows if all(_holds(sheet, *cell) for cell in row.items())]
        return max(matching, key=lambda at: sum(map(bool, at[1].values())))[0] if matching else None


class Assumptions:
    """For each fact, the usual answer and those that make a low and a high price. The operator's rows come last."""

    def __init__(self, own: Path | None) -> None:
        files = [folder / ASSUMPTIONS for folder in (BUILT_IN, own) if folder and (folder / ASSUMPTIONS).is_file()]
        rows = (row for file in files for _, row in _rows(file, "product", "fact", "usual"))
        self._rows = {(row["product"], row["fact"]): row for row in rows}

    def written(self, product: str, slot: Slot, level: Level) -> str:
        """The cell, which is empty if nothing is assumed at that level."""
        path = f"{slot.name}.{slot.field}" if slot.field else slot.name
        return (self._rows.get((product, path)) or self._rows.get(("", path), {})).get(level, "")


def value_of(written: str, sheet: AnswerSheet, slot: Slot) -> Json:
    """A cell as a fact's value. A number that is not on offer becomes the nearest that is."""
    fact, today = sheet.fact(slot), sheet.facts.today
    if written == "today":
        return today.isoformat()
    if ago := re.fullmatch(r"(\d{1,3}) years ago", written):
        year = today.year - int(ago[1])
        return today.replace(year=year, day=1).isoformat() if isinstance(fact, Date) else year
    value: Json = written
    with suppress(ValueError):
        value = json.loads(written)
    numbers = [answer.value for answer in fact.offered if type(answer.value) is int]
    return min(numbers, key=lambda number: (abs(number - value), -number)) if numbers and type(value) is int else value


def _holds(sheet: AnswerSheet, name: str, wanted: str) -> bool:
    if not wanted or Slot(name) not in sheet or not sheet.declared(Slot(name)):
        return not wanted
    return wanted.casefold() in (str(sheet[Slot(name)]).casefold(), sheet.show(Slot(name)).casefold())


def _cost(written: str, place: str) -> Decimal:
    figure = re.fullmatch(r"\$? ?(\d{1,4}(?:\.\d\d?)?)", written)
    if not (figure and LEAST_COST <= Decimal(figure[1]) <= MOST_COST):
        raise GuideError(f"{place}: “{written}” is not a cost from {LEAST_COST} to {MOST_COST} dollars a square foot.")
    return Decimal(figure[1])


def _rows(file: Traversable, *needed: str) -> Iterator[tuple[str, dict[str, str]]]:
    reader = csv.reader(line for line in text_of(file).splitlines())
    columns = ["_".join(heading.casefold().split()) for heading in next(reader, [])]
    if missing := [column for column in needed if column not in columns]:
        raise GuideError(f"{file} has no column named {missing[0]}. Separate its columns with commas.")
    for cells in reader:
        place, cells = f"{file}, line {reader.line_num}", [cell.strip() for cell in cells]
        if any(cells[len(columns) :]):
            raise GuideError(f"{place} has more cells than there are columns.")
        if any(cells):
            yield (
                place,
                {column: cell for column, cell in zip(columns, cells + [""] * len(columns), strict=False) if column},
            )
