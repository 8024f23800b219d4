"""One language's translations: those of Quotebot's own sentences, and those that products and rate books bring."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache, cached_property
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

LOCALES = Path(__file__).with_name("locales")
STORED = "stored"
"""The flag of a message that is filled in English and translated later."""

PLACEHOLDER = re.compile(r"\{(\w+)(?::[^{}]*)?\}")
_FIGURES = ("count", "number", "figure", "days", "months", "year")
"""The placeholders that hold only a figure."""
_NAMES = ("carrier", "agent", "cars")
"""The placeholders that hold a name, which stays as it is even if it is also a word."""
_LIST_SEPARATOR = re.compile(r"(; |: |, | · |(?<=\.) (?=[A-Z]))")


class _Template(NamedTuple):
    pattern: re.Pattern[str]
    translation: str


@dataclass(frozen=True, eq=False)
class Catalog:
    language: str
    additions: Mapping[str, str] = field(default_factory=dict)
    """Translations by their English, for text that has no built-in one."""

    @property
    def compiled(self) -> NullTranslations:
        return _compile(self.language).messages

    def gettext(self, message: str) -> str:
        # gettext keeps a catalog's header under the empty message.
        translation = message and self.compiled.gettext(message)
        return self.additions.get(message, message) if translation == message else translation

    def translate_filled(self, text: str) -> str:
        """The translation of a message whose placeholders are filled already, or of each message in a list of them."""
        if whole := self._whole(text):
            return whole
        # In "Carrier: reason.", the reason's commas separate no list.
        names, separator, sentence = text.partition(": ")
        if sentence.endswith(".") and not _is_prose(names) and (whole := self._whole(sentence)):
            return self.translate_filled(names) + separator + whole
        pieces = _LIST_SEPARATOR.split(text)
        translated = [self._whole(piece) or self._pair(piece) for piece in pieces]
        # Half of a sentence in each language is harder to read than all of it in English.
        is_partial = any(_is_prose(piece) and piece == new for piece, new in zip(pieces, translated, strict=True))
        return text if is_partial else "".join(translated)

    def _whole(self, text: str) -> str | None:
        if (translation := self.gettext(text)) != text:
            return translation
        if (label := text[:1].upper() + text[1:]) != (translation := self.gettext(label)):
            return translation[:1].lower() + translation[1:]
        for pattern, translation in self._templates:
            if values := pattern.fullmatch(text):
                return self._filled(translation, values.groupdict())
        return None

    def _filled(self, translation: str, values: Mapping[str, str]) -> str:
        return PLACEHOLDER.sub(lambda blank: self._value(blank[1], values.get(blank[1], blank[0])), translation)

    def _value(self, name: str, text: str) -> str:
        if name == "date":
            from babel.dates import format_date

            with suppress(ValueError):
                return format_date(datetime.strptime(text, "%B %d, %Y"), "long", self.language)
        return text if name in _NAMES else self.translate_filled(text)

    def _pair(self, text: str) -> str:
        """The end of a list of names or labels. Any other text that has no translation stays in English."""
        first, _, last = text.partition(" and ")
        if not last or any(_is_prose(part) and not self._whole(part) for part in (first, last)):
            return text
        if not (last[:1].isupper() or self._whole(last)):
            return text
        return self._filled(self.gettext("{others} and {last}"), {"others": first, "last": last})

    @cached_property
    def _templates(self) -> list[_Template]:
        """Those with the most words of their own are tried first."""
        messages = {**self.additions, **_compile(self.language).stored}
        own_words = {message: PLACEHOLDER.sub("", message) for message in messages}
        templates = [message for message, words in own_words.items() if words and words != message]
        templates.sort(key=lambda message: len(own_words[message]), reverse=True)
        return [_Template(_pattern(message), messages[message]) for message in templates]


def _is_prose(text: str) -> bool:
    """Several words in lower case, which a name or a figure does not have."""
    words = text.split()
    return sum(word[0].islower() for word in words) > max(len(words) / 2, 1)


def _blank(name: str) -> str:
    return rf"(?P<{name}>[\d$,.]+)" if name in _FIGURES else f"(?P<{name}>.+?)"


def _pattern(message: str) -> re.Pattern[str]:
    pieces = PLACEHOLDER.split(message)
    names = pieces[1::2]
    blanks = [f"(?P={name})" if name in names[:at] else _blank(name) for at, name in enumerate(names)]
    return re.compile(
        "".join(re.escape(words) + blank for words, blank in zip(pieces[::2], [*blanks, ""], strict=True))
    )


class _Compiled(NamedTuple):
    messages: NullTranslations
    stored: dict[str, str]
    translations: list[str]


def translations(language: str) -> list[str]:
    return _compile(language).translations


@cache
def _compile(language: str) -> _Compiled:
    """It runs in memory on first use, so that no compiled file can be out of date."""
    if not (source := LOCALES / f"{language}.po").exists():
        return _Compiled(NullTranslations(), {}, [])
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    with source.open("rb") as file:
        catalog = read_po(file)
    write_mo(compiled := BytesIO(), catalog, use_fuzzy=False)
    messages = [message for message in catalog if message.id and message.string]
    stored = {str(message.id): str(message.string) for message in messages if STORED in message.flags}
    return _Compiled(GNUTranslations(BytesIO(compiled.getvalue())), stored, [str(at.string) for at in messages])
