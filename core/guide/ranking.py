"""Scores entries against a question's words, by BM25 in SQLite's full-text search."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from core.guide.entries import Entry
from core.guide.files import ENGLISH
from core.guide.words import Terms, Words, tokens, words_of

_TABLES = """
    CREATE VIRTUAL TABLE entries USING fts5(title, asked, text, tokenize = "ascii tokenchars '_'");
    CREATE VIRTUAL TABLE asks USING fts5(ask, entry UNINDEXED, tokenize = "ascii tokenchars '_'");
"""
_SCORES = """
    SELECT entry, -min(rank) FROM asks(:query) GROUP BY entry
    UNION ALL SELECT rowid, -bm25(entries, 2, 1, 0.5) FROM entries(:query)
"""
"""An entry scores for its closest ask, and for all of its words together, where the title weighs most."""


class Ranking:
    """Its database is in memory, and is only read once it is filled."""

    def __init__(self, entries: Iterable[Entry], words: Words) -> None:
        self._database = database = sqlite3.connect(":memory:", check_same_thread=False)
        database.executescript(_TABLES)
        for at, entry in enumerate(entries):
            asks, columns = _rows(entry, words)
            database.execute("INSERT INTO entries (rowid, title, asked, text) VALUES (?, ?, ?, ?)", (at, *columns))
            database.executemany("INSERT INTO asks VALUES (?, ?)", ((ask, at) for ask in asks))
        database.commit()

    def scores(self, keys: Iterable[str]) -> Counter[int]:
        """By the entry's position. A key that is given twice counts twice."""
        scores = Counter[int]()
        query = " OR ".join(f'"{key}"' for key in _row(keys).split()) or '""'
        for at, score in self._database.execute(_SCORES, {"query": query}):
            scores[at] += score
        return scores


def keys_of(words: Words, text: Sequence[str]) -> Terms:
    """The terms, and the words themselves, so that the very same wording ranks above a synonym."""
    return frozenset((*words.terms_of(text), *text))


def shared_asks(entry: Entry) -> list[Terms]:
    """An English ask that is made only of groups of synonyms holds in every language."""
    return [ask for ask in map(words_of(ENGLISH).terms, entry.english_asks) if all(map(str.isupper, ask))]


@lru_cache(maxsize=2048)
def _rows(entry: Entry, words: Words) -> tuple[list[str], tuple[str, str, str]]:
    """Its rows in the table of asks, and its columns in the table of entries."""
    *asks, others, text = (_row(keys_of(words, tokens(at))) for at in (*entry.asks, entry.words, entry.text))
    asks += map(_row, shared_asks(entry))
    return asks, (asks[0], " ".join([*asks, others]), text)


def _row(keys: Iterable[str]) -> str:
    """The search ignores case, so a group of synonyms is marked to keep it apart from the word that names it."""
    return " ".join(f"_{key}" if key.isupper() else key for key in sorted(keys))
