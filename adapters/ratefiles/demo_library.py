"""The products' demo books, read when one is first needed. A greeting needs only to know which products have one."""

from collections.abc import Sequence
from functools import cached_property

from core.product import Product
from core.rating.book import RateBook
from core.rating.library import RateLibrary


class DemoLibrary(RateLibrary):
    def __init__(self, products: Sequence[Product], company: str) -> None:
        self._installed, self._company = products, company

    @property
    def products(self) -> tuple[str, ...]:
        return tuple(product.id for product in self._installed if product.pricing.demo_book)

    @property
    def has_real_rates(self) -> bool:
        return False

    @cached_property
    def books(self) -> tuple[RateBook, ...]:  # type: ignore[override]
        """May raise `BookFaults`."""
        from adapters.ratefiles.books import load_library

        return load_library(self._installed, None, company=self._company).books
