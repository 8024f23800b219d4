"""What can be wrong with a book whose every cell can be read."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from core.facts.choices import Choice, Several
from core.facts.fact import Fact
from core.product import Product
from core.rating.book import RateBook
from core.rating.grids import FOR_PEOPLE, Grid, Page
from core.rating.keys import INFINITY, key_of
from core.rating.literals import name_of, suggestion
from core.rating.loading.gaps import GapFinder, shown
from core.rating.loading.names import Names
from core.rating.loading.overlaps import check_overlaps
from core.rating.loading.tables import Loaded
from core.rating.tables import Additional, Branch


def check_option_columns(options: Page, product: Product, names: Names, faulty_steps: Grid | None) -> None:
    """A misspelled fact would otherwise pass for a column of the book's own, and change nothing."""
    known = {"option", "name", *(fact.name for fact in product.pricing.option_columns), *names.used}
    known |= {path.rpartition(".")[2] for path in names.used}
    # A row with a fault of its own may be the one that uses the column.
    known |= {name_of(cell) for row in faulty_steps.rows for cell in row} if faulty_steps else set()
    for name, at in options.columns.items():
        if name not in known:
            hint = suggestion(name, (path.rpartition(".")[2] for path in names.facts))
            options.fault(f"This is not a fact, and no step uses it.{hint or FOR_PEOPLE}", options.heading_row, at)


def check_table(loaded: Loaded, book: RateBook, declared: Iterable[Fact[Any]]) -> None:
    _check_keys(loaded, declared)
    if loaded.sound:
        _check_additional(loaded, loaded.table.root)
    if check_overlaps(loaded) and loaded.sound and loaded.complete:
        GapFinder(loaded, book).check()


def _check_keys(loaded: Loaded, declared: Iterable[Fact[Any]]) -> None:
    """A misspelled choice must not fall through to an `any` row. One that the book no longer offers may stay."""
    others = list(declared)
    for depth, fact in enumerate(loaded.facts):
        if not isinstance(fact, Choice | Several) and not (loaded.looks_up(depth) and fact.answers):
            continue
        answers = [answer for one in (fact, *others) if one.name == fact.name for answer in one.answers]
        known = {None, *(key_of(fact, answer.value) for answer in answers)}
        for entry in loaded.table.entries:
            if isinstance(key := entry.matches[depth], str | Decimal | int) and key not in known:
                hint = suggestion(str(key), (str(answer.value) for answer in fact.answers))
                warning = not isinstance(key, str) or not isinstance(fact, Choice | Several)
                problem = f'{fact.name} is never "{shown(fact, key)}".{hint}'
                loaded.page.fault(problem, entry.row, loaded.columns[depth], warning=warning)


def _check_additional(loaded: Loaded, branch: Branch) -> None:
    for match, after in branch.next.items():
        if isinstance(after, Branch):
            _check_additional(loaded, after)
        elif isinstance(match, Additional) and (branch.last is None or branch.last.high[0] == INFINITY):
            problem = '"Each additional" needs a last row to go on from: one that ends, and has the same other keys.'
            loaded.page.fault(problem, after.row, loaded.columns[-1])
