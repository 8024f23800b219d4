"""Turns tokens into spans. At each token, the longest match of any scanner is used."""

from itertools import takewhile
from typing import Protocol, cast

from core.facts.places import State, Zip
from core.language.en.context import ReadContext
from core.language.en.harmless import OPINIONS, is_a_hedge
from core.language.en.lexicon import CONJUNCTIONS, COPULAS, WordRole
from core.language.en.scanners.contacts import scan_contact
from core.language.en.scanners.dates import scan_date
from core.language.en.scanners.names import scan_name
from core.language.en.scanners.numbers import scan_number
from core.language.en.scanners.places import scan_place
from core.language.en.shapes import WORDS
from core.language.en.spans import Fields, Key, Literal, Quantity, Span, Use, When, is_zip
from core.language.en.spelling import is_common, is_proper
from core.language.en.tokens import STOPS, TokenizedText, spaced, stem

LONGEST_TOWN_WORDS = 3
_WISHES = spaced("want need like looking trying interested would")
MAX_EFFORT_WORDS = 2_200
"""Enough for the largest application in one wordy message. Reading blocks the event loop.

Nothing is taken from a longer message, since its end may correct its beginning.
"""

_STARTS_NO_VALUE = (
    COPULAS | set(",.!?;:)\n") | set(spaced("i it we the my our and but of to for with what if have has"))
)


class Scanning(Protocol):
    """A kind of fact that finds its own values, as a product's vehicles do."""

    def scan(self, message: TokenizedText, at: int, key: Key, context: ReadContext) -> Span | None: ...


def scan(message: TokenizedText, context: ReadContext) -> list[Span]:
    context.vocabulary.correct_typos(message)
    own = [(key, cast(Scanning, fact)) for key, fact in context.facts.items() if hasattr(fact, "scan")]
    spans: list[Span] = []
    at = effort = 0
    while at < len(message):
        if effort > MAX_EFFORT_WORDS:
            message.is_too_long = True
            return []
        phrase = context.vocabulary.longest(message, at)
        found = (
            [phrase, *(fact.scan(message, at, key, context) for key, fact in own if message.words[at] in ("i", "my"))]
            if message.words[at] in _STARTS_NO_VALUE and message.gap(at + 1)[:1].isspace()
            else _scanned(message, at, phrase, spans, own, context)
        )
        span = max(filter(None, found), key=lambda span: span.end, default=None) or Span(at, at + 1)
        if phrase and phrase.end == span.end and isinstance(span.value, When | Quantity):
            span.roles = phrase.roles
        span.word, span.follows = message.words[at], message.word(at - 1)
        span.head = _head(span, message)
        span.roles = _roles(span, message)
        _ignore_unasked_place(span, spans, message, context)
        spans.append(span)
        at, effort = span.end, effort + _effort(span, spans[-3:-1])
    if context.asks(Zip):
        _ignore_town_after_zip(spans, message, context)
    return spans


def _roles(span: Span, message: TokenizedText) -> frozenset[WordRole]:
    if span.head == "should be" and message.word(span.end) in OPINIONS.split():
        return frozenset({WordRole.FILLER})  # It approves, and asks for no change.
    if not span.unknown or span.end > span.start + 1:
        return span.roles
    if is_a_hedge(span.word):
        return frozenset({WordRole.FILLER, WordRole.HEDGE})
    return frozenset({WordRole.FILLER} if stem(span.word) in WORDS else ())


def _ignore_town_after_zip(spans: list[Span], message: TokenizedText, context: ReadContext) -> None:
    for at in (at for at, span in enumerate(spans) if is_zip(span)):
        after = (span for span in spans[at + 1 : at + 1 + LONGEST_TOWN_WORDS] if span.word not in (",", "in", "("))
        for town in takewhile(lambda span: _is_a_proper_noun(span, message, context), after):
            town.become_filler()


def _head(span: Span, message: TokenizedText) -> str:
    typed, words = message.tokens[span.start].text.casefold(), message.words[span.start : span.end]
    if len(words) > 1:
        return "want" if words[0] in ("i", "im") and words[1] in _WISHES and "say" not in words else " ".join(words)
    if words == ["had"] and message.tokens[span.start - 1].text.endswith(("ve", "has")):
        return "have"
    return "will" if typed.endswith("'ll") else "would" if typed.endswith("'d") else words[0]


def _effort(span: Span, before: list[Span]) -> int:
    """The cost of reading a span, in filler words. A possible value is tried against many facts and rules."""
    if isinstance(span.value, Fields) or span.name:
        return 30
    if span.value and before and isinstance(before[-1].value, Quantity):
        return 150 if len(before) > 1 and isinstance(before[0].value, Quantity) else 30
    if isinstance(span.value, When) and not span.value.vague:
        return 20
    if span.word in STOPS or span.word in CONJUNCTIONS or span.word == ",":
        return 6
    return 7 if span.value else 5 if span.senses else 2 if span.unknown else 1


def _scanned(
    message: TokenizedText,
    at: int,
    phrase: Span | None,
    before: list[Span],
    own: list[tuple[Key, Scanning]],
    context: ReadContext,
) -> list[Span | None]:
    """Each scanner's match. A tie goes to the earlier scanner, so "Toyota Camry" and "New York" are not people."""
    is_only_a_noun = phrase and all(sense.use is Use.NOUN for sense in phrase.senses)
    return [
        *(fact.scan(message, at, key, context) for key, fact in own if key in context.asked),
        phrase if phrase and not is_only_a_noun else None,
        scan_contact(message, at, context),
        scan_place(message, at, context),
        scan_date(message, at, context.today),
        scan_number(message, at),
        *(fact.scan(message, at, key, context) for key, fact in own if key not in context.asked),
        phrase if phrase and phrase.senses else None,
        scan_name(message, at, context, before),
        phrase,
    ]


def _ignore_unasked_place(place: Span, before: list[Span], message: TokenizedText, context: ReadContext) -> None:
    """Treat as filler the town before a state or a ZIP code, and a ZIP code after a state if no fact takes one."""
    if not (is_zip(place) or _is_state(place)):
        return
    last = len(before) - (bool(before) and before[-1].word == ",")
    for span in reversed(before[max(last - LONGEST_TOWN_WORDS, 0) : last]):
        if not (_is_a_proper_noun(span, message, context) or _names_a_town(span, place, message, context)):
            break
        span.become_filler()
    if before and _is_state(before[-1]) and is_zip(place) and not context.of_kind(Zip):
        place.become_filler()


def _is_a_proper_noun(span: Span, message: TokenizedText, context: ReadContext) -> bool:
    is_name = (is_proper(span.word) and span.unknown) or not is_common(span.word) or message.capitalized(span.start)
    return not (span.informative or context.vocabulary.longest(message, span.start)) and span.word.isalpha() and is_name


def _names_a_town(span: Span, state: Span, message: TokenizedText, context: ReadContext) -> bool:
    """Vocabulary words can also be part of a town's name: Stone Mountain GA, Fort Washington MD."""
    if not (_is_state(state) and message.capitalized(span.start) and context.of_kind(Zip)):
        return False
    if _is_state(span):
        return message.word(state.end).isdigit()
    return any(key not in context.asked for key in span.keys(Use.ANSWERS))


def _is_state(span: Span) -> bool:
    return isinstance(span.value, Literal) and span.value.kind is State
