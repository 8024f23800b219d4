"""From tokens to marks: at each token, the scanner that accounts for the most wins."""

from typing import Protocol, cast

from core.facts.places import State, Zip
from core.reading.grammar import COPULAS
from core.reading.marks import Fields, Key, Literal, Mark, Quantity, Use, When, filler
from core.reading.scanners.contacts import scan_contact
from core.reading.scanners.dates import scan_date
from core.reading.scanners.names import scan_name
from core.reading.scanners.numbers import scan_number
from core.reading.scanners.places import scan_place
from core.reading.scene import Scene
from core.reading.spelling import is_common, is_proper
from core.reading.tokens import Message, spaced

LONGEST_TOWN_WORDS = 3
MOST_EFFORT_WORDS = 2_400
"""Room for the largest application in one chatty message. Reading blocks the event loop, so any more is left unread."""

_STARTS_NO_VALUE = (
    COPULAS | set(",.!?;:)\n") | set(spaced("i it we the my our and but of to for with what if have has"))
)


class Scanning(Protocol):
    """A kind of fact that finds its own values, as a product's vehicles do."""

    def scan(self, message: Message, at: int, key: Key, scene: Scene) -> Mark | None: ...


def scan(message: Message, scene: Scene) -> list[Mark]:
    scene.vocabulary.mend(message)
    own = [(key, cast(Scanning, fact)) for key, fact in scene.facts.items() if hasattr(fact, "scan")]
    marks: list[Mark] = []
    at = effort = 0
    while at < len(message):
        if effort > MOST_EFFORT_WORDS:
            message.cut_short(at)
            return [mark for mark in marks if mark.end <= len(message)]
        phrase = scene.vocabulary.longest(message, at)
        found = (
            [phrase]
            if message.words[at] in _STARTS_NO_VALUE and message.gap(at + 1)[:1].isspace()
            else _scanned(message, at, phrase, marks, own, scene)
        )
        mark = max(filter(None, found), key=lambda mark: mark.end, default=None) or Mark(at, at + 1)
        if phrase and phrase.end == mark.end and isinstance(mark.value, When | Quantity):
            mark.roles = phrase.roles
        mark.word, mark.follows = message.words[at], message.word(at - 1)
        _excuse_town(mark, marks, message, scene)
        marks.append(mark)
        at, effort = mark.end, effort + _effort(mark)
    return marks


def _effort(mark: Mark) -> int:
    """How many idle words take as long to read. Whatever may be a value is tried against many facts and rules."""
    if isinstance(mark.value, Fields):
        return 30
    return 7 if mark.value else 5 if mark.senses else 2 if mark.unknown else 1


def _scanned(
    message: Message, at: int, phrase: Mark | None, before: list[Mark], own: list[tuple[Key, Scanning]], scene: Scene
) -> list[Mark | None]:
    """What each scanner finds. In a tie the earlier wins: "Toyota Camry" and "New York" are not people."""
    is_only_a_noun = phrase and all(sense.use is Use.NOUN for sense in phrase.senses)
    return [
        *(fact.scan(message, at, key, scene) for key, fact in own if key in scene.asked),
        phrase if phrase and not is_only_a_noun else None,
        scan_contact(message, at, scene),
        scan_place(message, at, scene),
        scan_date(message, at, scene.today),
        scan_number(message, at),
        *(fact.scan(message, at, key, scene) for key, fact in own if key not in scene.asked),
        phrase if phrase and phrase.senses else None,
        scan_name(message, at, scene, before),
        phrase,
    ]


def _excuse_town(place: Mark, before: list[Mark], message: Message, scene: Scene) -> None:
    """The town before a state or a ZIP code is not asked for, and says nothing more."""
    value = place.value
    is_zip = isinstance(value, Quantity) and len(value.digits) == 5
    if not is_zip and not (isinstance(value, Literal) and value.kind in (State, Zip)):
        return
    last = len(before) - 1 - (bool(before) and before[-1].word == ",")
    for at in range(last, max(last - LONGEST_TOWN_WORDS, -1), -1):
        mark = before[at]
        is_name = is_proper(mark.word) or not is_common(mark.word) or message.capitalized(mark.start)
        if not (mark.unknown and mark.word.isalpha() and is_name) and not _names_a_town(mark, place, message, scene):
            break
        before[at] = filler(mark.start, mark.end)
        before[at].word = mark.word


def _names_a_town(mark: Mark, state: Mark, message: Message, scene: Scene) -> bool:
    """Known words may too: Stone Mountain GA, Fort Washington MD."""
    if not (_is_state(state) and message.capitalized(mark.start) and scene.of_kind(Zip)):
        return False
    if _is_state(mark):
        return message.word(state.end).isdigit()
    return any(key not in scene.asked for key in mark.keys(Use.ANSWERS))


def _is_state(mark: Mark) -> bool:
    return isinstance(mark.value, Literal) and mark.value.kind is State
