"""Every edition of every carrier's rates."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from datetime import date
from functools import cached_property, lru_cache
from itertools import combinations
from typing import NamedTuple

from core.rating.book import RateBook
from core.rating.faults import BookFaults, Fault
from core.rating.shared_questions import clashes
from core.text.wording import join_with_and

NAMED_STATES = 6
"""The most states that a message lists by name. With more, it gives their number."""

DEMO_COMPANY = "Sequoia Insurance"
UNNAMED_COMPANY = "this agency"
"""Replaces the fictional name when the rates are real."""


class Editions(NamedTuple):
    """One edition for each carrier of a product."""

    books: tuple[RateBook, ...]
    asking: tuple[RateBook, ...]
    """Those whose questions are asked: the ones that cover the state and the day, if any do."""


class RateLibrary:
    """Books by product, carrier, state and effective date. One that names no carrier is the `company`'s."""

    def __init__(self, books: Iterable[RateBook], company: str = DEMO_COMPANY) -> None:
        given = _with_carriers(list(books), company)
        self.books = tuple(replace(book, product_states=_states_of(book.product, given)) for book in given)
        if faults := list(self._faults()):
            raise BookFaults(faults)

    @cached_property
    def _editions(self) -> dict[str, dict[str, list[RateBook]]]:
        """By product and carrier, oldest first."""
        editions: dict[str, dict[str, list[RateBook]]] = {book.product: {} for book in self.books}
        for book in sorted(self.books, key=lambda book: (book.carrier.casefold(), book.effective)):
            editions[book.product].setdefault(book.carrier, []).append(book)
        return editions

    @cached_property
    def _in_state(self) -> dict[tuple[str, str, str | None], list[RateBook]]:
        editions: dict[tuple[str, str, str | None], list[RateBook]] = {}
        for book in sorted(self.books, key=lambda book: book.effective):
            for state in book.states:
                editions.setdefault((book.product, book.carrier, state), []).append(book)
        return editions

    @cached_property
    def _select(self) -> Callable[[str, date, str | None], Editions]:
        return lru_cache(maxsize=1024)(self._selected)

    @property
    def products(self) -> tuple[str, ...]:
        return tuple(self._editions)

    @property
    def carriers(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(carrier for editions in self._editions.values() for carrier in editions))

    @property
    def demo(self) -> bool:
        return any(book.demo for book in self.books)

    @property
    def has_real_rates(self) -> bool:
        return not all(book.demo for book in self.books)

    def replace_editions(self, carrier: str, books: Iterable[RateBook]) -> None:
        """For a remote carrier, whose editions change while the bot runs. On `BookFaults` nothing has changed."""
        kept = [book for book in self.books if book.carrier != carrier]
        self.__dict__ = vars(RateLibrary([*kept, *books]))

    def warnings(self, today: date) -> Iterator[Fault]:
        for book in self.books:
            if book.expires and book.expires < today and (lapsed := self._in_force(book, today)):
                problem = f"This expired on {book.expires}, so quotes in {_named(lapsed)} are referred to an agent."
                yield Fault(book.source, problem, warning=True)

    def edition(self, product_id: str, on: date, state: str | None = None, carrier: str | None = None) -> RateBook:
        """The carrier's latest edition in effect in that state on that day. The default is the first carrier by name.

        For a day before the first edition, this returns the first, and pricing refers the quote. With no state, or
        a state that has no edition, it chooses among the editions of all states.
        """
        carrier = carrier or next(iter(self._editions[product_id]))
        editions = self._in_state.get((product_id, carrier, state)) or self._editions[product_id][carrier]
        return next((book for book in reversed(editions) if book.effective <= on), editions[0])

    def editions(self, product_id: str, on: date, state: str | None = None) -> Editions:
        """Each carrier's `edition`, in order of their names."""
        return self._select(product_id, on, state)

    def _selected(self, product_id: str, on: date, state: str | None) -> Editions:
        books = tuple(self.edition(product_id, on, state, carrier) for carrier in self._editions[product_id])
        in_state = tuple(book for book in books if state in book.states) or books
        return Editions(books, tuple(book for book in in_state if in_effect(book, on)) or in_state)

    def _faults(self) -> Iterator[Fault]:
        for old, new in self._overlapping():
            if old.carrier != new.carrier:
                if (found := list(clashes(old, new))) and self._asked_together(old, new):
                    yield from found
            elif fault := _duplicate_edition(old, new) or self._left_out(old, new):
                yield fault

    def _asked_together(self, old: RateBook, new: RateBook) -> bool:
        return in_effect(old, new.effective) and not new.states.isdisjoint(self._in_force(old, new.effective))

    def _left_out(self, old: RateBook, new: RateBook) -> Fault | None:
        """A state missing from a new edition may be a withdrawal or an oversight, and would keep its old prices."""
        kept = set(self._in_force(old, new.effective)) - new.unchanged
        if not kept or new.effective > (old.expires or date.max):
            return None
        return Fault(
            new.source,
            f"This leaves out {_named(kept)}, where {old.source} stays in force. If that is meant, add the setting "
            '"unchanged" to this book, with those states or "all". To stop quoting there, set "expires" in that book.',
        )

    def _in_force(self, book: RateBook, on: date) -> list[str]:
        return [state for state in book.states if self.edition(book.product, on, state, book.carrier) is book]

    def _overlapping(self) -> Iterator[tuple[RateBook, RateBook]]:
        """Each pair of a product's books that have a state in common, the earlier first."""
        pairs = combinations(sorted(self.books, key=lambda book: book.effective), 2)
        return ((old, new) for old, new in pairs if old.product == new.product and old.states & new.states)


def in_effect(book: RateBook, on: date) -> bool:
    return book.effective <= on <= (book.expires or on)


def _with_carriers(books: list[RateBook], company: str) -> list[RateBook]:
    """Names that differ only in letter case are one carrier, spelled as in its first book."""
    if company.casefold() == DEMO_COMPANY.casefold() and not all(book.carrier or book.demo for book in books):
        company = UNNAMED_COMPANY
    spellings: dict[str, str] = {}
    names = [book.carrier or company for book in books]
    return [
        replace(book, carrier=spellings.setdefault(name.casefold(), name))
        for book, name in zip(books, names, strict=True)
    ]


def _states_of(product_id: str, books: Iterable[RateBook]) -> frozenset[str]:
    return frozenset(state for book in books if book.product == product_id for state in book.states)


def _duplicate_edition(first: RateBook, second: RateBook) -> Fault | None:
    if first.effective == second.effective:
        same = f"takes effect on {first.effective}"
    elif first.version == second.version:
        same = f'is version "{first.version}"'
    else:
        return None
    problem = f"{first.source} also {same} in {_named(first.states & second.states)}."
    rule = f"Each of a state's editions of {first.product} needs its own."
    return Fault(second.source, f'{problem} {rule} If these are two carriers, give each book the setting "carrier".')


def _named(states: Iterable[str]) -> str:
    codes = sorted(states)
    return join_with_and(codes) if len(codes) <= NAMED_STATES else f"{len(codes)} states"
