"""Taking records off, and saying that a list is empty."""

from core.facts.edits import Alternative, Edit, Slot
from core.facts.records import Records
from core.reading.clauses import Clause
from core.reading.corrections import holders
from core.reading.findings import Notes
from core.reading.grammar import Role
from core.reading.marks import Fields, Mark, Use
from core.reading.people import kin_of, name_in
from core.reading.records import referents
from core.reading.scene import Scene


def read_removals(clauses: list[Clause], scene: Scene, notes: Notes) -> None:
    removing = False
    for clause in clauses:
        # "Remove Sam and the Civic".
        carried = (
            removing
            and clause.opener == "and"
            and len(clause.telling) == 1
            and all(m.telling or m.word in ("the", "my", "too") for m in clause.marks)
        )
        removing = (clause.has(Role.REMOVE) or carried) and any(
            _remove(clause, carried, records, scene, notes) for records in scene.lists.values()
        )


def _remove(clause: Clause, carried: bool, records: Records, scene: Scene, notes: Notes) -> bool:
    everyone = list(range(scene.sheet.count(records.name)))
    first = next((mark for mark in clause.marks if mark.telling and (mark.negated or carried)), None)
    nouns = [mark for mark in clause.marks if any(key.name == records.name for key in mark.keys(Use.NOUN, Use.KIN))]
    recent = scene.positions(scene.asking, records.name) or scene.positions(scene.recent, records.name)
    recent = [at for at in recent if at in everyone]
    if not everyone or (first is None and (clause.telling or clause.puzzling)):
        return False
    if first is None:
        earlier = clause.before.marks if clause.before else []
        nouns = [mark for mark in earlier if any(key.name == records.name for key in mark.keys(Use.NOUN))]
        if clause.before and nouns:
            recent = _described(clause.before, nouns, records, recent, scene)
        elif clause.before and clause.before.telling:
            return False
        # "Remove that", straight after it was saved.
        positions = (
            recent
            if any(m.word in ("that", "it", "him", "her") for m in clause.marks)
            and clause.marks[0].word in ("remove", "delete", "take")
            and len(recent) == 1
            else []
        )
    elif name_in(first) or isinstance(first.value, Fields):
        positions = referents(first, records, scene)
        if not records.required and nouns:
            positions = everyone
        elif any(key.name != records.name for key in clause.keys(Use.NOUN)):
            return False
    elif nouns and (first in nouns or not first.keys(Use.NAMES)):
        positions = _described(clause, nouns, records, recent, scene)
    else:
        return False
    if not positions:
        return False
    for mark in clause.marks:
        mark.used = (
            mark.used or mark.negated or mark in nouns or mark is first or (mark.telling and not records.required)
        )
    for noun in nouns:
        noun.used, noun.senses = True, ()
    count = len(positions)
    if count == 1 or clause.has(Role.ALL):
        notes.edits += [Edit(slot=Slot(records.name, at), remove=True) for at in positions]
    else:
        titles = scene.titles(records.name)
        options = (
            Alternative(label=titles[at], edits=(Edit(slot=Slot(records.name, at), remove=True),)) for at in positions
        )
        notes.doubts.append(scene.which(f"Which {records.noun} should I remove", tuple(options)))
    return True


def _described(clause: Clause, nouns: list[Mark], records: Records, recent: list[int], scene: Scene) -> list[int]:
    everyone = list(range(scene.sheet.count(records.name)))
    if nth := max(noun.nth for noun in nouns):
        return [at for at in everyone if at == nth - 1]
    if named := [at for mark in clause.marks for at in referents(mark, records, scene)]:
        return named
    if any(noun.keys(Use.KIN) for noun in nouns):
        return kin_of(records.name, scene)
    keys = [key for key in scene.facts if key.name == records.name and key.field]
    details = [mark for mark in clause.telling if mark.value is not None or mark.keys(Use.ANSWERS)]
    if details:
        for mark in details:
            holding = {slot.position for key in keys for slot in holders(mark, key, scene)}
            everyone = [at for at in everyone if at in holding]
        return everyone
    words = {mark.word for mark in clause.marks}
    if "last" in words:
        return everyone[-1:]
    return recent if len(recent) == 1 and words & {"that", "this"} else everyone


def read_empty_lists(clauses: list[Clause], scene: Scene, notes: Notes) -> None:
    """ "No claims", "never had an accident"."""
    for name, records in scene.lists.items():
        key = Slot(name)
        nouns = [
            (mark, clause)
            for clause in clauses
            for mark in clause.marks
            if key in mark.keys(Use.NOUN) and not mark.used
        ]
        denied = [(mark, clause) for mark, clause in nouns if mark.negated]
        if not denied and not records.required:
            # "A clean record", wherever it is said.
            denied = [
                (mark, clause)
                for clause in clauses
                for mark in clause.marks
                if key in mark.keys(Use.DENIES) and not mark.negated
            ]
        if records.required or not denied:
            continue
        has_some = any(not mark.negated and not (m := denied[0][1]) is clause for mark, clause in nouns) or any(
            found.name == name and found.field for found in notes.latest
        )
        mark, clause = denied[0]
        if (
            clause.opener == "but"
            and len(nouns) == 1
            and not any(m.word in ("other", "since", "more", "else") for m in clause.marks)
            and mark.word.removesuffix("s") == records.noun
        ):
            # "We had a leak but didn't file a claim."
            notes.findings = [found for found in notes.findings if found.key.name != name]
            has_some = False
        # "No accidents" does not take back a ticket, nor "no water claims" a fire.
        is_partial = (
            mark.word.removesuffix("s") != records.noun
            and len(denied) == 1
            and scene.sheet.count(name)
            and not mark.keys(Use.DENIES)
        )
        is_partial = (
            is_partial
            or any(other.negated and other.keys(Use.ANSWERS) and not other.keys(Use.NOUN) for other in clause.marks)
            and len(denied) == 1
        )
        if not has_some and (
            is_partial
            or any(
                other.aside or other.puzzling and other.opener == "but"
                for other in clause.sentence
                if other.opener == "but"
            )
        ):
            continue
        for mark, other in denied:
            for negated in other.marks:
                negated.used = negated.used or negated.negated
        if not has_some:
            notes.find(key, [], mark, clause, named=True)
