"""What is left of a message once its facts are taken: facts only named, and words not understood."""

from core.facts.edits import Slot
from core.reading.findings import Notes
from core.reading.grammar import Role
from core.reading.marks import Key, Literal, Mark, Quantity, Use, When
from core.reading.scene import Scene
from core.reading.syntax.clauses import Clause
from core.reading.tokens import Message

_SAYS_NOTHING = frozenset({Use.DECOY, Use.UNIT, Use.SIGN})


def mentioned(clauses: list[Clause], scene: Scene, notes: Notes) -> list[Slot]:
    """The facts that are named and given no value."""
    keys: dict[Key, None] = {}
    for clause in clauses:
        uses = (Use.NAMES, Use.UNIT) if clause.has(Role.CHANGE) else (Use.NAMES,)
        for mark in () if clause.aside else clause.marks:
            named = mark.keys(*uses)
            if not (mark.used or mark.negated) and notes.latest.keys().isdisjoint(named):
                keys.update(dict.fromkeys(named))
    return [*notes.mentioned, *(slot for key in keys for slot in scene.slots(key) or [key._replace(position=0)])]


def unread(clauses: list[Clause], message: Message, scene: Scene, notes: Notes) -> str:
    """Every clause that holds something not understood, as it was typed."""
    spans = [
        message.span(clause.marks[0].start, clause.marks[-1].end) + "?" * (clause.closer == "?")
        for clause in clauses
        if clause.aside
        or _goes_unanswered(clause, notes)
        or any(_is_unread(mark, clause, scene, notes) for mark in clause.marks if not mark.used)
    ]
    return ", ".join(filter(None, (*spans, message.overflow)))


def _goes_unanswered(clause: Clause, notes: Notes) -> bool:
    """A question is not accounted for just because its every word is known."""
    is_a_request = clause.has(Role.CHANGE) or (
        clause.has(Role.REQUEST) and clause.says("quote", "insurance", "estimate", "rate")
    )
    return clause.closer == "?" and not (notes.findings or notes.edits or notes.doubts or is_a_request)


def _is_unread(mark: Mark, clause: Clause, scene: Scene, notes: Notes) -> bool:
    if isinstance(mark.value, Literal):
        return all(found.mark.value != mark.value for found in notes.latest.values())
    if isinstance(mark.value, Quantity) and mark.value.span and not clause.puzzling:
        # How long something has been so adds nothing to its being so: "insured for ten years".
        return not any(found.clause is clause and isinstance(found.value, bool) for found in notes.latest.values())
    if mark.value is not None:
        return not (isinstance(mark.value, When) and mark.value.vague) and not mark.has(Role.FILLER)
    if mark.unknown:
        return mark.word.isalnum() or not mark.word.isascii()
    if mark.has(Role.UNSURE):
        return not notes.findings or bool(clause.telling)
    if mark.has(Role.REMOVE, Role.ADD, Role.REPLACE) or mark.keys(Use.DECOY):
        return not (notes.findings or notes.edits or notes.doubts)
    keys = [sense.key for sense in mark.senses if sense.use not in _SAYS_NOTHING]
    if not keys or mark.roles or any(key in notes.latest for key in keys):
        return False
    if mark.negated:
        return not notes.findings or any(key not in scene.asked for key in keys)
    if nouns := mark.keys(Use.NOUN, Use.KIN):
        return bool(mark.keys(Use.KIN)) or not scene.lists[nouns[0].name].required
    return not mark.keys(Use.NAMES)
