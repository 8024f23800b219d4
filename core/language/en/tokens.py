"""Splits a message into words, numbers and punctuation, and normalizes their spelling."""

import re
import unicodedata
from bisect import bisect_left
from typing import NamedTuple

from core.language.en.number_words import SHORT_MONTHS
from core.language.en.symbols import with_plain_symbols
from core.text.caches import text_cache
from core.text.masking import HIDDEN

STOPS = frozenset(".!?;\n")

_ACCENTS = r"\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0970-\u0dff\u0e31-\u0e4e\u200c\u200d"
_LETTER = rf"(?:[^\W\d_]|[{_ACCENTS}])"
_TOKEN = re.compile(
    rf"""[0-9]{{1,3}}(?:,[0-9]{{3}})+(?![0-9])(?:\.[0-9]+)? | [0-9]+(?:\.[0-9]+)?
    | {_LETTER}+(?:'{_LETTER}+)* | \.+ | [\n,;:!?$/&+=()%@|-]""",
    re.VERBOSE,
)
_PLAIN = str.maketrans(
    {"’": "'", "‘": "'", "`": "'", "–": "-", "‑": "-", "—": " - ", "½": " 1/2", "\r": "\n", "\t": ", ", "…": "..."}
    | dict.fromkeys("•●▪◦", "\n")
)
_NEGATIVE = re.compile(r"(?:do|does|did|is|are|was|were|has|have|had|ca|wo|could|would|should|ai)n'?t|cannot")
_CLITIC = re.compile(r"'(?:s|d|ll|ve|re)$")
_SHORTHAND = {
    "&": "and", "+": "and", "=": ":", "|": ";", "i'm": "im", "ive": "i", "its": "it", "thats": "that", "w": "with",
    "theres": "there", "whats": "what", "hes": "he", "shes": "she", "theyre": "they", "weve": "we", "u": "you",
    "yr": "year", "yrs": "year", "mos": "month", "wk": "week", "wks": "week", "nor": "or",
    "lic": "license", "rn": "now", "em": "them", "abt": "about", "thru": "through", "til": "until", "till": "until",
    "payed": "paid", "ther": "there",
}  # fmt: skip
_ABBREVIATIONS = frozenset(
    {"sq", "ft", "mr", "mrs", "ms", "dr", "jr", "sr", "st", "approx", "apt", "yr", "yrs", "mi", "vs", "est", "ave"}
    | SHORT_MONTHS.keys()
)
_NOT_PLURAL = frozenset({"this", "does", "plus", "status", "previous", "always", "perhaps", "theirs", "hers", "ours"})


def spaced(words: str) -> tuple[str, ...]:
    """Split a space-separated list of words."""
    return tuple(words.split())


class Token(NamedTuple):
    word: str
    """Lower case, without accents or a trailing 's. Every negative contraction is "not"."""
    text: str
    start: int
    end: int


@text_cache(maxsize=8_192)
def folded(text: str) -> str:
    word = text.casefold()
    if not word.isascii():
        word = "".join(part for part in unicodedata.normalize("NFKD", word) if not unicodedata.combining(part))
    if _NEGATIVE.fullmatch(word):
        return "not"
    word = _SHORTHAND.get(word) or _CLITIC.sub("", word).replace("'", "")
    return "." if word.startswith(".") else word


@text_cache(maxsize=8_192)
def stem(word: str) -> str:
    """An approximate singular. Phrases and messages are stemmed the same way, so it need not be a real word."""
    if len(word) <= 3 or not word.endswith("s") or word.endswith("ss") or word in _NOT_PLURAL:
        return word
    if word.endswith("ies"):
        return f"{word[:-3]}y"
    return word[:-2] if word.endswith(("sses", "shes")) else word[:-1]


class TokenizedText:
    def __init__(self, text: str) -> None:
        self.text = unicodedata.normalize("NFKC", with_plain_symbols(text.replace(HIDDEN, " ").translate(_PLAIN)))
        self.tokens: list[Token] = []
        self.is_too_long = False
        """The reader gave up on it."""
        for found in _TOKEN.finditer(self.text):
            if not self._is_spelling(found):
                self.tokens.append(Token(folded(found[0]), found[0], *found.span()))
        self.words = [token.word for token in self.tokens]
        self.stems = [stem(word) for word in self.words]
        self.shouted = self.text.isupper()
        self._starts = [token.start for token in self.tokens]

    def _is_spelling(self, found: re.Match[str]) -> bool:
        """A hyphen inside a word, or the period of an abbreviation."""
        if found[0] not in ("-", ".") or not self.tokens or self.tokens[-1].end != found.start():
            return False
        before, after = self.tokens[-1], self.text[found.end() : found.end() + 1]
        if found[0] == ".":
            return before.word in _ABBREVIATIONS or (len(before.text) == 1 and self._is_initial(before, after))
        return after.isalnum() and not (after.isdigit() and before.text[-1].isdigit())

    def _is_initial(self, letter: Token, after: str) -> bool:
        follows_number = self.text[max(0, letter.start - 1) : letter.start].isdigit()
        return letter.text.isalpha() and not follows_number and after != "\n"

    def __len__(self) -> int:
        return len(self.tokens)

    def word(self, at: int) -> str:
        """The word at a position, or an empty string past either end, so that callers need no bounds check."""
        return self.words[at] if 0 <= at < len(self.words) else ""

    def stem(self, at: int) -> str:
        return self.stems[at] if 0 <= at < len(self.stems) else ""

    def gap(self, at: int) -> str:
        """What stands between a token and the one before it."""
        if at >= len(self.tokens):
            return f"{self.text[self.tokens[-1].end if self.tokens else 0 :]} "
        return self.text[self.tokens[at - 1].end if at else 0 : self.tokens[at].start]

    def glued(self, at: int) -> bool:
        return at > 0 and self.gap(at) in ("", "-")

    def after(self, at: int, *phrases: str) -> bool:
        """Whether one of the phrases ends just before a token."""
        return any(self.words[max(0, at - len(words)) : at] == words for words in map(str.split, phrases))

    def capitalized(self, at: int) -> bool:
        return not self.shouted and at < len(self.tokens) and self.tokens[at].text[0].isupper()

    def span(self, start: int, end: int) -> str:
        return self.text[self.tokens[start].start : self.tokens[end - 1].end]

    def match(self, pattern: re.Pattern[str], at: int) -> tuple[re.Match[str], int] | None:
        """A match of the raw text from a token on, with the position of the token after it."""
        found = pattern.match(self.text, self.tokens[at].start)
        return (found, bisect_left(self._starts, found.end())) if found else None
