"""A fact answered in the customer's own words takes what follows its name, or the whole of a short answer."""

from core.facts.texts import Name, StreetAddress, Words
from core.reading.findings import Notes
from core.reading.grammar import ARTICLES, COPULAS, SUBJECTS, Role
from core.reading.marks import Key, Mark, Use
from core.reading.scene import Scene
from core.reading.spelling import is_common
from core.reading.syntax.clauses import Clause
from core.reading.tokens import Message

LONGEST_FREE_TEXT_MARKS = 8
LONGEST_ABBREVIATION_CHARS = 3

_LEADING = ARTICLES | COPULAS | SUBJECTS | {":", "to", "im", "my", "um", "uh", "oh", "ok", "actually"}
_TRAILING = frozenset({"please", "thanks", "thank", "i", "one", "model"})


def read_free_text(clauses: list[Clause], scene: Scene, notes: Notes, *, message: Message) -> None:
    for key, fact in scene.facts.items():
        if not isinstance(fact, Words) or isinstance(fact, Name | StreetAddress) or hasattr(fact, "scan"):
            continue
        for clause in clauses:
            if key not in notes.latest and (marks := _answer(key, clause, message, scene)):
                for mark in marks:
                    mark.used = True
                text = message.span(marks[0].start, marks[-1].end)
                is_abbreviation = fact.answers and len(text) <= LONGEST_ABBREVIATION_CHARS
                notes.find(key, text.upper() if is_abbreviation else text, marks[0], clause)


def _answer(key: Key, clause: Clause, message: Message, scene: Scene) -> list[Mark]:
    label = next((mark for mark in clause.marks if key in mark.keys(Use.NAMES) and not mark.negated), None)
    is_reply = clause.before is None and not clause.has(Role.UNSURE, Role.NO, Role.NOT, Role.YES, Role.CHANGE)
    if label and clause.beside(label, 1).word in (":", "is", "to"):
        marks = _trimmed(clause.right_of(label))
    elif key in scene.asked and is_reply:
        marks = _trimmed([mark for mark in clause.marks if mark is not label])
    else:
        return []
    if len(marks) > LONGEST_FREE_TEXT_MARKS or any(mark.used for mark in marks):
        return []
    if scene.facts[key].answers and not label:
        # Where there are suggestions, several ordinary words that match none of them are more likely chatter.
        is_ordinary = all(is_common(mark.word) and not message.capitalized(mark.start) for mark in marks[1:])
        if len(marks) > 3 or (len(marks) > 1 and is_ordinary):
            return []
    return [] if all(mark.roles for mark in marks) else marks


def _trimmed(marks: list[Mark]) -> list[Mark]:
    while marks and marks[0].roles and (marks[0].word in _LEADING or marks[0].end - marks[0].start > 1):
        marks = marks[1:]
    while marks and marks[-1].roles and marks[-1].word in _TRAILING:
        marks = marks[:-1]
    return marks
