"""Judges a value that a model proposes against what the customer really typed."""

from collections.abc import Iterator, Sequence

from core.facts.choices import Choice, Several, YesNo
from core.facts.edits import Edit, Slot
from core.facts.fact import Json
from core.facts.places import State
from core.facts.records import Records
from core.facts.sheet import Sheet
from core.facts.texts import Email, Name, Phone, Words
from core.reading.marks import Key, Mark, Use, key_of
from core.reading.reader import Analysis, analyze
from core.reading.reading import Trace
from core.reading.scene import Scene
from core.reading.syntax.clauses import Clause
from core.reading.tokens import Message
from core.reading.values.fitting import fit, is_amount_choice


def trace(edit: Edit, sheet: Sheet, text: str, asking: Sequence[Slot] = ()) -> Trace:
    """`text` is the customer's own message, and `asking` the question that it answers."""
    if sheet.declared(edit.slot) is None:
        return Trace.INVENTED
    scene = Scene(sheet, asking)
    analysis = analyze(text, scene)
    if verdict := _judge(edit, analysis, scene):
        return verdict
    return Trace.INFERRED if analysis.message.overflow or _may_be_inferred(edit, scene) else Trace.INVENTED


def _may_be_inferred(edit: Edit, scene: Scene) -> bool:
    fact = scene.facts[key_of(edit.slot)]
    if edit.remove or edit.value is None or isinstance(fact, Records):
        return True
    return isinstance(fact, Choice | Several | YesNo | State) and not is_amount_choice(fact)


def _same(key: Key, one: Json, other: Json, scene: Scene) -> bool:
    def plain(raw: Json) -> str:
        cleaned = scene.cleaned(key, raw)
        return str(cleaned[0] if cleaned else raw).casefold()

    return plain(one) == plain(other)


def _judge(edit: Edit, analysis: Analysis, scene: Scene) -> Trace | None:
    key, read = key_of(edit.slot), analysis.notes.edits
    doubted = [option for doubt in analysis.notes.doubts for choice in doubt.alternatives for option in choice.edits]
    if edit.slot.field is None and edit.slot.position is not None:
        return _judge_record(edit, read, scene)
    if edit.remove:
        return None
    here = [other for other in read if other.slot == edit.slot and not other.remove]
    if here:
        if _same(key, here[-1].value, edit.value, scene):
            return Trace.STATED
        return Trace.INFERRED if _may_differ(edit, analysis, scene) else Trace.INVENTED
    if isinstance(scene.facts[key], Records):
        return Trace.INVENTED if any(other.slot.name == key.name and not other.remove for other in read) else None
    if any(key_of(other.slot) == key and _same(key, other.value, edit.value, scene) for other in doubted):
        return Trace.INFERRED
    if any(key_of(other.slot) == key and _same(key, other.value, edit.value, scene) for other in read):
        # It was said, but of another record.
        return (
            Trace.INFERRED if _may_be_inferred(edit, scene) or edit.slot.record not in scene.sheet else Trace.INVENTED
        )
    verdicts = set(_sightings(edit, analysis, scene))
    return next((verdict for verdict in Trace if verdict in verdicts), None) or _judge_text(edit, analysis, scene)


def _may_differ(edit: Edit, analysis: Analysis, scene: Scene) -> bool:
    """The reader has another value, but words that it could not read may have changed matters."""
    key = key_of(edit.slot)
    puzzled = any(clause.puzzling for clause in analysis.clauses)
    finding = analysis.notes.latest.get(key)
    if not puzzled or finding is None:
        return False
    if isinstance(scene.facts[key], Several) or (isinstance(scene.facts[key], YesNo) and not finding.named):
        return True
    return Trace.INFERRED in _sightings(edit, analysis, scene) or _judge_text(edit, analysis, scene) is not None


def _judge_record(edit: Edit, read: list[Edit], scene: Scene) -> Trace | None:
    same_list = [other for other in read if other.slot.name == edit.slot.name]
    if edit.remove:
        removed = [other.slot for other in same_list if other.remove]
        return (Trace.STATED if edit.slot in removed else Trace.INVENTED) if removed else None
    if any(other.slot.record == edit.slot and not other.remove for other in same_list):
        return Trace.STATED
    return Trace.INVENTED if any(other.value == [] for other in same_list) else None


def _sightings(edit: Edit, analysis: Analysis, scene: Scene) -> Iterator[Trace]:
    """A verdict for each place where the value is typed."""
    key = key_of(edit.slot)
    for clause in analysis.clauses:
        for mark in clause.marks:
            values = (None, *mark.rivals)
            if any(
                (found := fit(mark, key, scene, value)) and _same(key, found.raw, edit.value, scene) for value in values
            ):
                yield _standing(mark, clause, key, scene)


def _standing(mark: Mark, clause: Clause, key: Key, scene: Scene) -> Trace:
    if mark.negated or mark.used or key in clause.keys(Use.DECOY):
        return Trace.INVENTED
    if clause.aside:
        return Trace.INVENTED if clause.sentence[-1].closer != "?" or mark.value is None else Trace.INFERRED
    others = [named for named in clause.keys(Use.NAMES, Use.UNIT) if fit(mark, named, scene)]
    if others and key not in others:
        return Trace.INVENTED
    is_unmistakable = isinstance(scene.facts[key], Email | Phone) and not clause.puzzling
    return Trace.STATED if is_unmistakable else Trace.INFERRED


def _judge_text(edit: Edit, analysis: Analysis, scene: Scene) -> Trace | None:
    """Free text that no scanner took is still the customer's, if they typed those very words."""
    key = key_of(edit.slot)
    if not isinstance(scene.facts[key], Words) or not isinstance(edit.value, str):
        return None
    message, wanted = analysis.message, [word for word in Message(edit.value[:300]).words if word.isalnum()]
    words = [(at, word) for at, word in enumerate(Message(message.text).words) if word.isalnum()]
    for start in range(len(words) - len(wanted) + 1) if wanted else ():
        if all(word == words[start + step][1] for step, word in enumerate(wanted)):
            first, last = words[start][0], words[start + len(wanted) - 1][0]
            marks = [(m, c) for c in analysis.clauses for m in c.marks if m.start <= last and m.end > first]
            is_fragment = message.glued(first) or (message.glued(last + 1) and message.word(last + 1).isalnum())
            is_chatter = isinstance(scene.facts[key], Name) and all(mark.roles for mark, _ in marks)
            if is_fragment or is_chatter or any(mark.negated or (mark.used and mark.value) for mark, _ in marks):
                return None
            return Trace.INFERRED
    return None
