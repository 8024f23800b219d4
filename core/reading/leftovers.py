"""What is left of a message once its facts are taken: free text, facts only named, and words not understood."""

from core.facts.edits import Slot
from core.facts.texts import Name, StreetAddress, Words
from core.reading.clauses import Clause
from core.reading.findings import Notes
from core.reading.grammar import Role
from core.reading.marks import Key, Literal, Mark, Use, When
from core.reading.scene import Scene
from core.reading.spelling import is_common
from core.reading.tokens import Message

LONGEST_FREE_TEXT_MARKS = 8

_SAYS_NOTHING = frozenset({Use.DECOY, Use.UNIT, Use.SIGN})


def read_free_text(clauses: list[Clause], message: Message, scene: Scene, notes: Notes) -> None:
    """A fact answered in the customer's own words takes what follows its name, or the whole of a short answer."""
    keys = [
        key
        for key in scene.of_kind(Words)
        if not isinstance(scene.facts[key], Name) and not hasattr(scene.facts[key], "scan") and key not in notes.latest
    ]
    for key in keys:
        for clause in clauses:
            label = next((mark for mark in clause.marks if key in mark.keys(Use.NAMES) and not mark.negated), None)
            right = clause.right_of(label) if label else []
            if (
                label
                and any(mark.word in (":", "is", "to") for mark in right[:1])
                and not isinstance(scene.facts[key], StreetAddress)
            ):
                marks = right
            elif (
                key in scene.asked
                and clause is clauses[0]
                and not clause.has(Role.UNSURE, Role.NO, Role.NOT, Role.YES, Role.CHANGE)
            ):
                marks = clause.marks
            else:
                continue
            marks = [mark for mark in marks if mark is not label]
            while (
                marks
                and marks[0].roles
                and not marks[0].telling
                and len(marks) > 1
                and (marks[0].word in _LEADING or marks[0].end - marks[0].start > 1)
            ):
                marks = marks[1:]
            while marks and marks[-1].roles and not marks[-1].telling and marks[-1].word in _TRAILING:
                marks = marks[:-1]
            if (
                not marks
                or len(marks) > LONGEST_FREE_TEXT_MARKS
                or any(mark.used for mark in marks)
                or all(m.roles or m.value for m in marks)
            ):
                continue
            # Where there are suggestions, ordinary words that match none of them are more likely chatter.
            if (
                scene.facts[key].answers
                and not label
                and (
                    len(marks) > 3
                    or len(marks) > 1
                    and all(is_common(mark.word) for mark in marks)
                    and not message.capitalized(marks[-1].start)
                )
            ):
                continue
            for mark in marks:
                mark.used = True
            text = message.span(marks[0].start, marks[-1].end)
            notes.find(key, text.upper() if scene.facts[key].answers and len(text) <= 3 else text, marks[0], clause)
            break


_LEADING = frozenset(
    {
        ":",
        "is",
        "to",
        "it",
        "a",
        "an",
        "the",
        "he",
        "she",
        "i",
        "im",
        "my",
        "its",
        "was",
        "um",
        "uh",
        "oh",
        "ok",
        "actually",
    }
)
_TRAILING = frozenset({"please", "thanks", "thank", "i", "one", "model", "trim"})


def mentioned(clauses: list[Clause], scene: Scene, notes: Notes) -> list[Slot]:
    """The facts that are named and given no value."""
    keys: dict[Key, None] = {}
    for clause in clauses:
        for mark in clause.marks:
            named = mark.keys(Use.NAMES) or (mark.keys(Use.UNIT) if clause.has(Role.CHANGE) else [])
            if named and not mark.used and not _is_accounted_for(named, scene, notes) and not mark.negated:
                keys.update(dict.fromkeys(named))
    spoken_of = {edit.slot.record for edit in notes.edits}
    slots = [slot for key in keys for slot in scene.slots(key) or [key._replace(position=0)]]
    return [
        *notes.mentioned,
        *(
            slot
            for slot in slots
            if slot.field is None
            or slot.record in spoken_of
            or not any(record.name == slot.name for record in spoken_of)
        ),
    ]


def _is_accounted_for(keys: list[Key], scene: Scene, notes: Notes) -> bool:
    return any(key in notes.latest for key in keys)


def unread(clauses: list[Clause], message: Message, scene: Scene, notes: Notes) -> str:
    pieces = []
    for clause in clauses:
        marks = (
            clause.marks if clause.aside else [mark for mark in clause.marks if _is_unread(mark, clause, scene, notes)]
        )
        if marks:
            whole = clause.marks
            pieces.append(message.span(whole[0].start, whole[-1].end) + "?" * (clause.closer == "?"))
    return ", ".join(pieces)


def _is_unread(mark: Mark, clause: Clause, scene: Scene, notes: Notes) -> bool:
    if mark.used:
        return False
    if mark.value is not None:
        if any(found.mark.value == mark.value for found in notes.latest.values()) and isinstance(mark.value, Literal):
            return False
        return not (isinstance(mark.value, When) and mark.value.vague) and Role.FILLER not in mark.roles
    if mark.unknown:
        return mark.word.isalnum() or not mark.word.isascii()
    if Role.UNSURE in mark.roles:
        return not notes.findings or bool(clause.telling)
    if mark.roles & {Role.REMOVE, Role.ADD, Role.REPLACE} and not (notes.findings or notes.edits or notes.doubts):
        return True
    senses = [sense for sense in mark.senses if sense.use not in _SAYS_NOTHING]
    if not senses or mark.roles or any(sense.key in notes.latest for sense in senses):
        return False
    if mark.negated and all(sense.key in scene.asked for sense in senses) and notes.findings:
        return False
    if mark.keys(Use.NOUN):
        return mark.negated or not scene.sheet.records(mark.keys(Use.NOUN)[0].name).required
    return mark.negated or not mark.keys(Use.NAMES)
