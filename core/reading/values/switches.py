"""Yes-or-no facts that are named, and the checklists that they make up."""

from core.facts.choices import YesNo
from core.reading.findings import Finding, Notes
from core.reading.grammar import DEFINITE, SUBJECTS, Role
from core.reading.marks import Key, Mark, Use, When
from core.reading.scene import Scene
from core.reading.syntax.clauses import Clause
from core.reading.values.particles import read_particles

MOST_UNKNOWN_WORDS = 2


def read_switches(clauses: list[Clause], scene: Scene, notes: Notes) -> None:
    unsettled: set[Key] = set()
    for clause in clauses:
        for mark in clause.marks:
            for key, use, _, _ in mark.senses:
                if not isinstance(scene.facts[key], YesNo) or use not in (Use.NAMES, Use.DENIES):
                    continue
                if _is_asserted(mark, clause, key, scene):
                    notes.find(key, (use is Use.NAMES) != mark.negated, mark, clause, named=True)
                else:
                    unsettled.add(key)
    read_particles(clauses, scene, notes)
    if scene.checklist and (closing := _closing(clauses, scene, notes)):
        for key in scene.checklist:
            if key not in notes.latest and key not in unsettled:
                notes.find(key, *closing)
    _leave_open_what_is_implied(scene, notes)


def _leave_open_what_is_implied(scene: Scene, notes: Notes) -> None:
    """ "A monitored alarm" does not say which alarm, so neither is a no for having gone unnamed."""
    for key, found in list(notes.latest.items()):
        fact = scene.facts[key]
        if not (isinstance(fact, YesNo) and fact.said_of and found.named) or found.mark.negated:
            continue
        bearers = [other for other in notes.findings if other.key in [Key(of.name) for of in fact.said_of]]
        if not any(other.value and other.clause is found.clause for other in bearers):
            notes.withdraw([other for other in bearers if not (other.value or other.named)])


def _is_asserted(mark: Mark, clause: Clause, key: Key, scene: Scene) -> bool:
    """As against merely named: "change the pool", "what about sprinklers?", "a pool next year"."""
    if clause.has(Role.UNSURE) or key in clause.keys(Use.DECOY):
        return False
    if mark.negated:
        return True
    if any(_is_far_from_now(other, scene) for other in clause.marks):
        return False
    if clause.has(Role.YES, Role.ADD):
        return True
    supposes = clause.says("had", "have", "has", "with", "how")
    if clause.has(Role.CHANGE) or (clause.closer == "?" and not supposes):
        return False
    is_clear = not clause.beside(mark, 1).unknown and sum(other.unknown for other in clause.marks) <= MOST_UNKNOWN_WORDS
    return is_clear or key in scene.asked


def _is_far_from_now(mark: Mark, scene: Scene) -> bool:
    return not mark.used and isinstance(mark.value, When) and (mark.value.year or 0) > scene.today.year


def _closing(clauses: list[Clause], scene: Scene, notes: Notes) -> tuple[bool, Mark, Clause] | None:
    """What the rest of the open checklist is. Naming what is there says that the rest is not."""
    for clause in clauses:
        all_but = any(mark.has(Role.NOT) and mark.word in ("all", "everything") for mark in clause.marks)
        is_bare = not (clause.puzzling or clause.telling or clause.has(Role.NO, Role.NOT, Role.UNSURE))
        if all_but or (is_bare and clause.has(Role.ALL, Role.REST)):
            return None if clause.says("both") and len(scene.checklist) > 2 else (True, clause.marks[0], clause)
    for key, found in notes.latest.items():
        answers = key in scene.checklist or (scene.row_mates(key, scene.checklist[0]) and not found.clause.corrects)
        said = (*clauses, *found.clause.sentence)
        if answers and found.value and not any(_may_name_another(clause, found, scene) for clause in said):
            return False, found.mark, found.clause
    return None


def _may_name_another(clause: Clause, answer: Finding, scene: Scene) -> bool:
    """An unknown item in a list may be another name for one of the checklist's."""
    is_near = clause.sentence is answer.clause.sentence
    if clause.aside:
        return is_near and bool(clause.keys(Use.NAMES))
    unknown = [mark for mark in clause.marks if mark.unknown and mark.word.isalpha()]
    if any(key in scene.checklist for key in clause.keys(Use.NAMES, Use.DENIES)):
        # "Smoke alarms with Brinks".
        return is_near and any(mark.follows in ("with", "from", "through") for mark in unknown)
    is_a_remark = clause.marks[0].word in SUBJECTS | DEFINITE or not is_near
    is_an_item = not is_a_remark or clause.has(Role.ALSO) or clause.says("have", "has", "got", "there", "with", "use")
    return (is_near and clause.has(Role.UNSURE)) or (
        is_an_item and bool(unknown) and not clause.has(Role.NONE, Role.NO)
    )
