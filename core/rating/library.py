"""Every edition of every product's rates."""

from collections.abc import Iterable
from datetime import date
from itertools import combinations

from core.rating.book import RateBook
from core.rating.faults import BookFaults, Fault


class Library:
    def __init__(self, books: Iterable[RateBook]) -> None:
        self.books = tuple(books)
        self._editions: dict[str, list[RateBook]] = {book.product: [] for book in self.books}
        for book in sorted(self.books, key=lambda book: book.effective):
            self._editions[book.product].append(book)
        pairs = (pair for editions in self._editions.values() for pair in combinations(editions, 2))
        if clashes := [clash for pair in pairs if (clash := _clash(*pair))]:
            raise BookFaults(clashes)

    @property
    def products(self) -> tuple[str, ...]:
        return tuple(self._editions)

    @property
    def demo(self) -> bool:
        return any(book.demo for book in self.books)

    def edition(self, product_id: str, on: date) -> RateBook:
        """The latest edition in effect on that day. Before the first, the first: pricing refers such a start date."""
        editions = self._editions[product_id]
        return next((book for book in reversed(editions) if book.effective <= on), editions[0])


def _clash(first: RateBook, second: RateBook) -> Fault | None:
    if first.effective == second.effective:
        same = f"takes effect on {first.effective}"
    elif first.version == second.version:
        same = f'is version "{first.version}"'
    else:
        return None
    return Fault(second.source, f"{first.source} also {same}. Each edition of {first.product} needs its own.")
