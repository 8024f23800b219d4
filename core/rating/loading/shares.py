"""A credit, a discount or a surcharge is a share of the total, so 25 where 25% was meant must not get through."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import NamedTuple

from core.facts.numbers import Amount, Number
from core.rating.grids import Line, Page
from core.rating.inputs import Input
from core.rating.literals import as_number
from core.rating.loading.tables import Loaded
from core.rating.steps import Do, Step

_SHARES = (Do.CREDIT, Do.DISCOUNT, Do.SURCHARGE)


class _Cell(NamedTuple):
    line: Line
    column: str


def check_shares(steps: Iterable[tuple[Step, Line]], tables: Iterable[Loaded], options: Page | None) -> None:
    """Of a step's `value` and `times`, one has to be a share. The other may be a count."""
    by_name = {table.name: table for table in tables}
    for step, line in steps:
        if step.do not in _SHARES:
            continue
        misfits = []
        for column, operand in (("value", step.value), ("times", step.times)):
            if operand is None:
                continue
            cells = list(_written(operand, by_name, options)) if isinstance(operand, Input) else [_Cell(line, column)]
            wrong = [cell for cell in cells if not _is_share(step, cell.line[cell.column])]
            if not wrong and (cells or _may_be_a_share(operand)):
                break
            misfits += [wrong] if wrong else []
        else:
            example = "35% or 0.35" if step.do is Do.SURCHARGE else "5% or 0.05"
            for cell in misfits[0] if misfits else ():
                cell.line.fault(cell.column, f"A {step.do} is a share of the total. Write it like {example}.")


def _written(source: Input, tables: dict[str, Loaded], options: Page | None) -> Iterator[_Cell]:
    """The cells that a table's or an option column's figures come from."""
    name = source.fact.name
    if source.keys and (table := tables.get(name)):
        results = [column for column, at in table.page.columns.items() if at not in table.columns]
        yield from (_Cell(line, column) for line in table.page.lines() for column in results)
    elif source.by_option and options and name in options.columns:
        yield from (_Cell(line, name) for line in options.lines())


def _is_share(step: Step, text: str) -> bool:
    share = (as_number(text) or Decimal(0)) / (step.per or 1)
    if step.do is Do.SURCHARGE:
        return share > -1 and (share < 1 or "%" in text)
    return 0 <= share < 1


def _may_be_a_share(operand: Input | Decimal) -> bool:
    """A total or a fraction that the customer gives, whose size is not known until an application is priced."""
    if not isinstance(operand, Input) or isinstance(operand.fact, Amount):
        return False
    return operand.by_option or (isinstance(operand.fact, Number) and operand.fact.step < 1)
