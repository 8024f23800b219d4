"""A language's file of words. `core/language/es/words.toml` explains each table."""

import re
from functools import cache, cached_property
from importlib.resources.abc import Traversable
from typing import Any

from core.facts.places import STATES
from core.language.word_files import phrases_in, read_toml
from core.text.catalog import translations
from core.text.folding import fold, words_in
from core.text.translation import catalog_of


class Words:
    def __init__(self, code: str, folder: Traversable) -> None:
        self.code = code
        self._file = folder / "words.toml"
        self.pattern = cache(self._pattern)
        self.grammar = {phrase: role for role, listed in self["grammar"].items() for phrase in phrases_in(listed)}
        self.months = {name: at for at, names in enumerate(self["dates"]["months"], 1) for name in words_in(names)}
        self.given_names = frozenset(words_in(self["given_names"]))

    def __getitem__(self, table: str) -> Any:
        return read_toml(self._file)[table]

    @cached_property
    def states(self) -> dict[str, str]:
        """Each state's code, by its folded name in English and in this language."""
        translate = catalog_of(self.code).gettext
        names = {fold(name): code for code, english in STATES.items() for name in (english, translate(english))}
        return names | dict(self["states"])

    def in_each_gender(self, name: str) -> set[str]:
        """People make an option's name agree with whichever noun they have in mind."""
        endings = self["gender_endings"]
        return {name} | {name.removesuffix(own) + other for own in endings if name.endswith(own) for other in endings}

    def is_ordinary(self, word: str) -> bool:
        """Whether it is a word of this file or of Quotebot's translated sentences, and so unlikely to be a name."""
        return fold(word) in self._ordinary

    @cached_property
    def _ordinary(self) -> frozenset[str]:
        lists = (*self["grammar"].values(), self["ordinary"], *translations(self.code))
        return frozenset(fold(word) for text in lists for word in re.findall(r"\b[^\W\dA-Z_]+\b", text))

    def _pattern(self, name: str) -> re.Pattern[str]:
        """The regular expression at a dotted path. It matches whole words of folded text, and <x> is `phrases.x`."""
        table, key = name.split(".")
        source = re.sub(r"(?<!\?P)<(\w+)>", lambda part: f"(?:{self['phrases'][part[1]]})", self[table][key])
        return re.compile(rf"(?<!\w)(?:{source})(?!\w)")

    def says(self, phrase: str, text: str) -> bool:
        return bool(self.pattern(f"phrases.{phrase}").search(fold(text)))

    def says_only(self, phrase: str, text: str, besides: str = "courtesy") -> bool:
        rest, count = self.pattern(f"phrases.{phrase}").subn(" ", " ".join(words_in(text)))
        return bool(count) and not self.without(besides, rest)

    def without(self, phrase: str, text: str) -> str:
        """The folded words that remain."""
        return " ".join(self.pattern(f"phrases.{phrase}").sub(" ", " ".join(words_in(text))).split())
