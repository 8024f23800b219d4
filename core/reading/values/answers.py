"""Words that are themselves answers: "brick", "paid off", "no collision", "same as mine"."""

from itertools import pairwise, product
from typing import Any

from core.facts.choices import Choice, Several
from core.facts.numbers import Number
from core.facts.places import State
from core.reading.findings import Finding, Notes
from core.reading.grammar import Role
from core.reading.marks import Key, Mark, Use, key_of
from core.reading.scene import Scene
from core.reading.syntax.clauses import Clause
from core.reading.tokens import spaced
from core.reading.values.fitting import fit
from core.reading.values.noting import is_excepted, is_loose, note

_IN_PART = frozenset({"half", "part", "partly", "partially", "partial"})
_PLACES = spaced("bottom top lower upper downstairs upstairs front rear facade accent accents halfway")


def read_answers(clauses: list[Clause], scene: Scene, notes: Notes) -> None:
    for clause in clauses:
        for mark in clause.marks:
            if not mark.negated:
                _read_answer(mark, clause, scene, notes)
        if clause.has(Role.SAME, Role.ALSO) and not clause.has(Role.ADD) and not any(map(is_loose, clause.marks)):
            _copy_twin(clause, scene, notes)
            _copy_first_record(clause, scene, notes)


def read_hints(clauses: list[Clause], scene: Scene, notes: Notes) -> None:
    """Words that only suggest an answer count when the message has given nothing else."""
    if notes.findings or any(clause.corrects or clause.has(Role.NO, Role.NOT, Role.UNSURE) for clause in clauses):
        return
    for key in scene.asked:
        hints = fact.hints if isinstance(fact := scene.facts[key], Choice) else ()
        for hint, clause in product(hints, clauses[:1]):
            if mark := next((mark for mark in clause.marks if mark.word in hint.words), None):
                notes.find(key, hint.value, mark, clause).unsure = True


def read_nulls(clauses: list[Clause], scene: Scene, notes: Notes) -> None:
    """A fact that may be null is denied by name ("no collision") or left out ("just comprehensive")."""
    for clause in clauses:
        for mark in clause.marks:
            keys = [key for key in mark.keys(Use.NAMES) if scene.facts[key].none]
            # "No deductible" is not "no coverage".
            is_plain = len(keys) == 1 or not any(scene.facts[key].answers for key in keys)
            if is_plain and mark.negated and not mark.used and not is_excepted(mark, clause):
                for key in keys:
                    notes.find(key, None, mark, clause, named=True)
    for only in [found for found in notes.latest.values() if found.value is not None and _is_the_only_one(found)]:
        for key in scene.asked:
            if key not in notes.latest and scene.twins(key, only.key) and scene.facts[key].none:
                notes.find(key, None, only.mark, only.clause)


def _is_the_only_one(finding: Finding) -> bool:
    """ "Just comprehensive", "comp only"."""

    def singles_out(first: Mark, second: Mark) -> bool:
        if second.word == "only" and finding.key in first.keys(Use.NAMES):
            return True
        return first.has(Role.ONLY) and first.word != "instead" and finding.key in second.keys(Use.NAMES)

    return any(
        singles_out(*pair)
        for clause in filter(None, (finding.clause, finding.clause.before))
        for pair in pairwise(mark for mark in clause.marks if not mark.filler)
    )


def _read_answer(mark: Mark, clause: Clause, scene: Scene, notes: Notes) -> None:
    if mark.word == "both" and not clause.telling and not clause.puzzling:
        for key in scene.asked:
            note(key, mark, clause, scene, notes)
    was_used = mark.used
    for key, use, value, vague in mark.senses:
        fact = scene.facts[key]
        if use is not Use.ANSWERS or isinstance(fact, Several) or (value is None and vague):
            continue
        # "Garaged in Ohio" used the word as a name. "Closing on Friday" still says that they are buying.
        yields = fact.yields if isinstance(fact, Choice) else None
        gives_way = yields is not None and key.field is None and scene.holds(key, yields)
        is_settled = (scene.has(key) and not gives_way) or (key in notes.latest and notes.latest[key].value != yields)
        is_spent = was_used and (value is None or is_settled or mark.end - mark.start == 1)
        has_figure = any(other.value and is_loose(other) and fit(other, key, scene) for other in clause.marks)
        is_outdone = isinstance(fact, Number) and (key in notes.latest or has_figure)
        if not (is_spent or is_outdone or _is_in_passing(mark, key, clause, scene)):
            blend = fact.blend if isinstance(fact, Choice) and clause.beside(mark, -1).word in _IN_PART else None
            found = notes.find(key, blend or value, mark, clause, named=True)
            found.unsure = was_used and gives_way
            if isinstance(fact, Choice) and fact.blend not in (None, found.value) and _may_be_a_part(found, fact):
                found.rivals = [fact.blend]


def _may_be_a_part(found: Finding, fact: Choice[Any]) -> bool:
    """ "Brick on the bottom" and "brick and siding" may both be a mix."""
    sentence = found.clause.sentence
    if sum(found.key in mark.keys(Use.ANSWERS) and not mark.negated for other in sentence for mark in other.marks) > 1:
        return False  # The other part is named too.
    hints = [word for hint in fact.hints if hint.value != found.value for word in hint.words]
    is_hinted = any(clause.says(*hints) and not clause.has(Role.NO, Role.NOT) for clause in sentence)
    return is_hinted or found.clause.says(*_PLACES)


def _is_in_passing(mark: Mark, key: Key, clause: Clause, scene: Scene) -> bool:
    """An answer's word, used of something else: "tile countertops", "a new furnace"."""
    if scene.is_event(key):
        return False
    after, is_idiom = clause.beside(mark, 1), isinstance(scene.facts[key], Number)
    names_another = bool(after.keys(Use.NAMES, Use.UNIT)) and key not in after.keys(Use.NAMES)
    describes_another = after.unknown or (is_idiom and names_another)
    if key in scene.asked:
        return describes_another and (is_idiom or clause.keys(Use.ANSWERS).count(key) > 1)
    if key in clause.keys(Use.NAMES):
        return describes_another and not any(key in other.keys(Use.NAMES) for other in clause.left_of(mark))
    return describes_another or (clause.puzzling and scene.has(key) and not clause.corrects)


def _copy_twin(clause: Clause, scene: Scene, notes: Notes) -> None:
    """ "Plumbing 2018, electrical too"."""
    for mark in clause.marks:
        for key in () if mark.used or mark.negated else mark.keys(Use.NAMES):
            twins = [found for twin, found in notes.latest.items() if twin != key and scene.twins(key, twin)]
            if earlier := [found for found in twins if found.mark.start < mark.start]:
                notes.find(key, max(earlier, key=lambda found: found.mark.start).value, mark, clause, named=True)


def _copy_first_record(clause: Clause, scene: Scene, notes: Notes) -> None:
    """ "Same as mine", said of a second driver's state or a second car's parking."""
    same = next((mark for mark in clause.marks if mark.has(Role.SAME)), None)
    if same is None or clause.puzzling or any(mark.value for mark in clause.marks):
        return
    kind = State if clause.says("state") else Choice | State
    for slot in scene.asking:
        key, first = key_of(slot), slot._replace(position=0)
        if slot.position and isinstance(scene.facts[key], kind) and first in scene.sheet and key not in notes.latest:
            notes.find(key, scene.sheet[first], same, clause).position = slot.position
