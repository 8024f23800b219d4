"""Finds rate books and reads them."""

import csv
from collections.abc import Sequence
from importlib.resources.abc import Traversable
from pathlib import Path

from core.product import Product
from core.rating import Grid, Library, RateBook, name_of
from core.rating.loading.book import read_book


def load_library(products: Sequence[Product], folder: Path | None) -> Library:
    if folder is None:
        return Library(_folder(demo, products) for product in products if (demo := product.pricing.demo_book))
    books = [folder] if (folder / "book.csv").exists() else sorted(path for path in folder.iterdir() if path.is_dir())
    return Library(_folder(book, products) for book in books)


def _folder(folder: Traversable, products: Sequence[Product]) -> RateBook:
    grids = {}
    for file in folder.iterdir():
        if file.name.endswith(".csv"):
            name = name_of(file.name.removesuffix(".csv"))
            grids[name] = Grid(name, str(file), list(csv.reader(file.read_text("utf-8").splitlines())))
    return read_book(str(folder), grids, products)
