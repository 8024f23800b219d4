"""Turns text into search terms, with a language's `words.toml` and its Snowball stemmer."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property

from core.guide.files import BUILT_IN, ENGLISH, LANGUAGES, text_of
from core.text.caches import text_cache
from core.text.folding import fold

AMOUNT, PERCENT, SPLIT_LIMIT = "AMOUNT", "PERCENT", "SPLIT_LIMIT"

Terms = frozenset[str]
Phrase = tuple[str, ...]

_TOKEN = re.compile(r"\d+/\d+/\d+|\d{2,3}/[135]00\b|\d[\d,.]*(?: ?%|k\b)?|[^\W\d_]+")
_SENTENCE = re.compile(r"(?:[^.?!\n]|\.(?=\d))+[.?!]*")


class Words:
    """A term is a word's stem or, in capitals, the name of a group of synonyms, which is the same in every language."""

    def __init__(self, language: str) -> None:
        self._listed = listed = tomllib.loads(text_of(BUILT_IN / language / "words.toml"))
        self.patterns = {name: re.compile(rf"\b(?:{text})\b", re.VERBOSE) for name, text in listed["patterns"].items()}
        self.light = frozenset(listed["light"].upper().split()) | {AMOUNT}
        """Terms that say what kind of question it is, and not what it is about."""
        self._filler = frozenset(listed["filler"].split())
        self.terms = text_cache(maxsize=4096)(self._terms)

    @cached_property
    def spellings(self) -> frozenset[str]:
        return self._filler.union(*self._groups)

    @cached_property
    def _groups(self) -> dict[Phrase, str]:
        synonyms = self._listed["synonyms"].items()
        return {tuple(phrase.split()): name.upper() for name, phrases in synonyms for phrase in phrases.split(",")}

    @cached_property
    def _groups_by_stems(self) -> dict[Phrase, str]:
        return {self._stems(phrase): group for phrase, group in reversed(self._groups.items())}

    @cached_property
    def _longest(self) -> dict[str, int]:
        """By stem: the length of the longest phrase that starts with it."""
        return {phrase[0]: len(phrase) for phrase in sorted(self._groups_by_stems, key=len)}

    def _stems(self, words: Sequence[str]) -> Phrase:
        return tuple(word if word.isupper() else _stem(word, self._listed["stemmer"]) for word in words)

    def _terms(self, text: str) -> Terms:
        return frozenset(self.terms_of(tokens(text)))

    def terms_of(self, words: Sequence[str]) -> Iterator[str]:
        """The longest listed phrase wins, so "loss of use" is one term. A word as it is listed wins over its stem."""
        stems, at = self._stems(words), 0
        while at < len(stems):
            ends = range(min(at + self._longest.get(stems[at], 0), len(stems)), at + 1, -1)
            end = next((end for end in ends if stems[at:end] in self._groups_by_stems), at + 1)
            term = self._groups.get(tuple(words[at:end])) or self._groups_by_stems.get(stems[at:end], stems[at])
            if term != "IGNORED" and (end > at + 1 or words[at] not in self._filler):
                yield term
            at = end

    def says(self, pattern: str, text: str) -> bool:
        return bool(self.patterns[pattern].search(text))

    def is_a_question(self, sentence: str) -> bool:
        return self.looks_like_a_question(sentence) or self.says("asking", " ".join(tokens(sentence)))

    def looks_like_a_question(self, sentence: str) -> bool:
        """By its first words or its question mark."""
        return "?" in sentence or bool(self.patterns["question"].match(" ".join(tokens(sentence))))

    def is_a_request(self, text: str) -> bool:
        return self.says("request", " ".join(tokens(text)))


@cache
def words_of(language: str) -> Words:
    """A language with no guide has no entries to find, so English stands in."""
    return Words(language if language in LANGUAGES else ENGLISH)


def union(sets: Iterable[Terms]) -> Terms:
    return frozenset[str]().union(*sets)


def folded(text: str) -> str:
    """Lower case, with no accents or apostrophes, which people often leave out."""
    return fold(text).replace("'", "").replace("’", "")


def tokens(text: str) -> list[str]:
    return [_kind_of_figure(token) if token[0].isdigit() else token for token in _TOKEN.findall(folded(text))]


def sentences(text: str) -> list[str]:
    return [sentence.strip() for sentence in _SENTENCE.findall(text) if sentence.strip()]


def _kind_of_figure(token: str) -> str:
    return PERCENT if token.endswith("%") else SPLIT_LIMIT if "/" in token else AMOUNT


@text_cache(maxsize=16_384)
def _stem(word: str, algorithm: str) -> str:
    """A stemmer keeps state while it works, so none is shared."""
    from snowballstemmer import stemmer

    return str(stemmer(algorithm).stemWord(word))
