"""Values that say which fact they are for: by being one of its answers, by a unit, or by its name close by."""

from itertools import pairwise

from core.facts.choices import Choice, Several
from core.facts.numbers import Number
from core.facts.places import State
from core.facts.texts import Name
from core.reading.clauses import Clause
from core.reading.findings import Finding, Notes
from core.reading.fitting import Fit, fit, is_year, says_nothing_is_there
from core.reading.grammar import Role
from core.reading.marks import Fields, Key, Literal, Mark, Quantity, Use, key_of
from core.reading.scene import Scene

LONGEST_SERIES_CLAUSES = 6

_STANDS_FOR_A_VALUE = frozenset({Role.ORIGINAL, Role.LOWEST, Role.MIDDLE, Role.HIGHEST})
_IN_PART = frozenset({"half", "part", "partly", "partially", "partial"})
_EXCEPTING = frozenset({"except", "all", "everything", "but", "other"})


def read_named(clauses: list[Clause], scene: Scene, notes: Notes) -> None:
    for clause in clauses:
        for mark in clause.marks:
            if isinstance(mark.value, Fields) and not (mark.negated or mark.used):
                for key, value in mark.value.values.items():
                    notes.find(key, value, mark, clause, named=True).unsure = bool(mark.value.unsure)
        _read_units(clause, scene, notes)
    for at, clause in enumerate(clauses):
        # Figures first, so that "never touched until 2018" keeps its year.
        for mark in sorted(
            filter(is_loose, clause.marks), key=lambda mark: mark.value is None and len(clause.telling) < 4
        ):
            _read_labelled(mark, clauses, at, scene, notes)
    for clause in clauses:
        _read_answers(clause, scene, notes)
        _read_same(clause, scene, notes)


def read_denied(clauses: list[Clause], scene: Scene, notes: Notes) -> None:
    """A fact that may be null, denied by name: "no collision", "never updated the wiring"."""
    for clause in clauses:
        for mark in clause.marks:
            keys = [key for key in mark.keys(Use.NAMES) if scene.facts[key].none]
            if keys and mark.negated and not mark.used and not is_excepted(mark, clause):
                for key in keys if len(keys) == 1 or not scene.facts[keys[0]].answers else ():
                    notes.find(key, None, mark, clause, named=True)


def read_only(clauses: list[Clause], scene: Scene, notes: Notes) -> None:
    """ "Just comprehensive" says that the facts asked along with it are null."""
    for finding in list(notes.latest.values()):
        near = [finding.clause, *filter(None, [finding.clause.before])]
        leading = [
            one
            for clause in near
            for one, other in pairwise(m for m in clause.marks if not m.filler)
            if finding.key in other.keys(Use.NAMES)
        ]
        if finding.value is not None and any(Role.ONLY in mark.roles and mark.word != "instead" for mark in leading):
            for key in scene.asked:
                if key not in notes.latest and scene.twins(key, finding.key) and scene.facts[key].none:
                    notes.find(key, None, finding.mark, finding.clause)


def is_excepted(mark: Mark, clause: Clause) -> bool:
    return any(Role.NOT in other.roles and other.word in _EXCEPTING for other in clause.left_of(mark))


def is_loose(mark: Mark) -> bool:
    """A value that has yet to find its fact."""
    if mark.used or mark.negated:
        return False
    if mark.value is not None:
        return True
    has_own_fact = any(sense.use is Use.ANSWERS and sense.value is not None for sense in mark.senses)
    return not has_own_fact and (says_nothing_is_there(mark) or bool(mark.roles & _STANDS_FOR_A_VALUE))


def note(
    key: Key, found: Fit, mark: Mark, clause: Clause, scene: Scene, notes: Notes, *, named: bool = False
) -> Finding:
    finding = notes.find(key, found.raw, mark, clause, named=named)
    finding.rivals = [other.raw for rival in mark.rivals if (other := fit(mark, key, scene, rival))]
    fact = scene.facts[key]
    # "450" for a figure in the hundreds of thousands.
    if not found.snug and isinstance(fact, Number) and type(found.raw) is int and 10 <= found.raw < 1_000:
        if fact.at_least >= 1_000 and not fact.unit and scene.cleaned(key, found.raw * 1_000):
            finding.value, finding.unsure = found.raw * 1_000, True
    return finding


def is_bound(mark: Mark, clause: Clause) -> bool:
    """ "Before 2000" is not a year."""
    return any(Role.ROUGH in other.roles for other in clause.left_of(mark)[:1])


def _read_units(clause: Clause, scene: Scene, notes: Notes) -> None:
    decoyed = clause.keys(Use.DECOY)
    for mark in clause.marks:
        if not isinstance(mark.value, Quantity) or mark.used or is_bound(mark, clause):
            continue
        right = clause.right_of(mark)
        unit = next(
            (other for other in right[:4] if not other.filler or other.word in (":", "with", "in", "for")), None
        )
        for key in (
            unit.keys(Use.UNIT) if unit and not unit.used and not _is_label(unit, mark, clause, key_scene=scene) else ()
        ):
            if unit and (found := fit(mark, key, scene)) and (key not in decoyed or mark.value.per_year):
                unit.used = True
                if not mark.negated:
                    note(key, found, mark, clause, scene, notes, named=True)
                break


def _is_label(unit: Mark, number: Mark, clause: Clause, key_scene: Scene) -> bool:
    """In "built 1998 sq ft 2100" the unit names the number after it."""
    after = clause.right_of(unit)[:2]
    if after and after[0].word == ":":
        return True
    claimed = any(mark.keys(Use.NAMES, Use.UNIT) and not mark.used for mark in clause.left_of(number)[:1])
    is_followed = bool(after) and isinstance(after[0].value, Quantity)
    return is_followed and claimed and not any(mark.keys(Use.UNIT) and not clause.right_of(mark) for mark in after[1:])


def _keys_for(label: Mark, value: Mark, scene: Scene) -> list[Key]:
    """The facts that a phrase names and that could take the value."""
    if isinstance(value.value, Literal) and value.value.kind is Name:
        return []
    fits = {key: found for key in label.keys(Use.NAMES, Use.UNIT) if (found := fit(value, key, scene))}
    if any(found.snug for found in fits.values()):
        return [key for key, found in fits.items() if found.snug]
    return list(fits)


def _nearest(marks: list[Mark], value: Mark, scene: Scene) -> Mark | None:
    for mark in marks:
        keys = _keys_for(mark, value, scene)
        if keys and (not mark.used or (mark.gave and not set(keys).intersection(mark.gave))):
            return mark
        if is_loose(mark) and mark.value is not None and type(mark.value) is type(value.value):
            break
    return None


def _label_of(value: Mark, clause: Clause, scene: Scene) -> Mark | None:
    left, right = _nearest(clause.left_of(value), value, scene), _nearest(clause.right_of(value), value, scene)
    if right and any(mark.word == ":" for mark in clause.right_of(right)[:1]):
        right = None
    if left and right:
        left_keys, right_keys = set(_keys_for(left, value, scene)), set(_keys_for(right, value, scene))
        if left_keys & right_keys:
            narrower, wider = (right, left) if right_keys < left_keys else (left, right)
            wider.used = wider.used or left_keys != right_keys
            return narrower
        has_its_own = any(is_loose(mark) and _keys_for(right, mark, scene) for mark in clause.right_of(right))
        touches_left = left.end == value.start and not left.negated and not left.keys(Use.ANSWERS)
        return (
            left if has_its_own or (touches_left and right.start != value.end) or right.start > value.end + 2 else right
        )
    label = left or right
    if label and len(keys := set(_keys_for(label, value, scene))) > 1:
        # "A 500 deductible for collision".
        for other in (*clause.right_of(label), *clause.left_of(label)):
            if not other.used and set() < set(_keys_for(other, value, scene)) < keys:
                label.used = True
                return other
    return label


def _is_bare_label(clause: Clause, *, negated: bool = False) -> bool:
    telling = clause.telling
    return (
        bool(telling)
        and not clause.puzzling
        and all(
            mark.keys(Use.NAMES) and not mark.used and (negated or not mark.negated or is_excepted(mark, clause))
            for mark in telling
        )
        and not any(map(is_loose, clause.marks))
    )


def _read_labelled(value: Mark, clauses: list[Clause], at: int, scene: Scene, notes: Notes) -> None:
    clause = clauses[at]
    if not is_loose(value) or is_bound(value, clause) or getattr(value.value, "ordinal", False) and not scene.asking:
        return
    label, home = _label_of(value, clause, scene), at
    if (
        label is None
        and at
        and (clause.opener or clause.corrects or clauses[at - 1].closer == "?")
        and _is_bare_label(clauses[at - 1])
    ):
        # "The roof? About six years."
        label, home = _nearest(clauses[at - 1].marks[::-1], value, scene), at - 1
    if label is None or (value.value is None and home == at and is_excepted(label, clause)):
        return
    keys = _keys_for(label, value, scene)
    found = fit(value, keys[0], scene)
    if not found or not _is_credible(found, value, keys[0], label, clause, scene):
        return
    if len({type(scene.facts[key]) for key in keys}) > 1:
        keys = [next((key for key in keys if key in scene.asked), keys[0])]
    label.used, label.gave = True, (*label.gave, *keys)
    for other, key in [*((label, key) for key in keys), *_series(label, value, clauses, home, keys[0], scene)]:
        if found := fit(value, key, scene):
            other.used = True
            note(key, found, value, clause, scene, notes, named=True)


def _is_credible(found: Fit, value: Mark, key: Key, label: Mark, clause: Clause, scene: Scene) -> bool:
    """A name some way off does not make every number its own."""
    low, high = sorted((clause.marks.index(value), clause.marks.index(label) if label in clause.marks else 0))
    between = clause.marks[low + 1 : high]
    if any(key in mark.keys(Use.DECOY) for mark in between) or sum(mark.unknown for mark in between) > 2:
        return False
    if label.keys(Use.UNIT) and not label.keys(Use.NAMES) and key in clause.keys(Use.DECOY):
        return False
    if isinstance(value.value, Quantity) and any(mark.unknown for mark in clause.right_of(value)[:1]):
        # "3 bedrooms" has a unit of its own.
        return is_year(value.value, scene.today) or bool(value.value.span) or (found.snug and value.value.number >= 100)
    return found.snug or not any(mark.unknown or mark.telling for mark in between)


def _series(label: Mark, value: Mark, clauses: list[Clause], at: int, key: Key, scene: Scene) -> list[tuple[Mark, Key]]:
    """The other names in "plumbing and electrical 2018", which share the value."""

    def twins(marks: list[Mark]) -> list[tuple[Mark, Key]]:
        return [(m, k) for m in marks if not m.used for k in m.keys(Use.NAMES) if k != key and scene.twins(key, k)]

    clause, leftward = clauses[at], label.start < value.start
    shared: list[tuple[Mark, Key]] = []
    side = clause.left_of(label) if leftward else clause.right_of(label)
    if any(mark.value is not None or says_nothing_is_there(mark) and mark is not value for mark in side):
        return shared
    shared += [(mark, twin) for mark, twin in twins(side) if mark.negated == label.negated]
    for step in range(1, LONGEST_SERIES_CLAUSES):
        near = at - step if leftward else at + step
        if not 0 <= near < len(clauses) or clauses[near + leftward].opener not in ("and", ","):
            break
        other = clauses[near]
        if not _is_bare_label(other, negated=label.negated) or other.has(Role.SAME) or not (more := twins(other.marks)):
            break
        shared += more
    return shared


def _read_answers(clause: Clause, scene: Scene, notes: Notes) -> None:
    for mark in clause.marks:
        for key in scene.asked if mark.word == "both" and not clause.telling and not clause.puzzling else ():
            if found := fit(mark, key, scene):
                notes.find(key, found.raw, mark, clause)
        was_used = mark.used
        for key, use, value, vague in mark.senses:
            fact = scene.facts[key]
            if use is not Use.ANSWERS or mark.negated or isinstance(fact, Several):
                continue
            # "Garaged in Ohio" used the word as a name. "Closing on Friday" still says that they are buying.
            is_spent = was_used and (value is None or scene.has(key) or mark.end - mark.start == 1)
            is_outdone = isinstance(fact, Number) and key in notes.latest
            if not (is_spent or is_outdone or (value is None and vague) or _is_in_passing(mark, key, clause, scene)):
                is_partial = any(other.word in _IN_PART for other in clause.left_of(mark)[:1])
                blend = fact.blend if isinstance(fact, Choice) and is_partial else None
                notes.find(key, blend or value, mark, clause, named=True)


def _is_named(key: Key, clause: Clause) -> bool:
    return key in clause.keys(Use.NAMES)


def _is_in_passing(mark: Mark, key: Key, clause: Clause, scene: Scene) -> bool:
    """An answer's word, used of something else: "tile floors", "a brick fireplace"."""
    if scene.is_event(key):
        return False
    after = clause.right_of(mark)[:1]
    describes_another = any(
        other.unknown
        and other.start == mark.end
        or (
            other.keys(Use.NAMES, Use.UNIT)
            and isinstance(scene.facts[key], Number)
            and key not in other.keys(Use.NAMES)
        )
        for other in after
    )
    if key in scene.asked:
        return describes_another and (
            key in {k for k in clause.keys(Use.ANSWERS) if clause.keys(Use.ANSWERS).count(k) > 1}
            or isinstance(scene.facts[key], Number)
        )
    if _is_named(key, clause):
        return describes_another and not any(key in other.keys(Use.NAMES) for other in clause.left_of(mark))
    return describes_another or (clause.puzzling and scene.has(key) and not clause.corrects)


def _copy_first_record(same: Mark, clause: Clause, scene: Scene, notes: Notes) -> None:
    """ "Same as mine", said of a second driver's state or a second car's parking."""
    pickable = [
        slot for slot in scene.asking if slot.position and isinstance(scene.facts[key_of(slot)], Choice | State)
    ]
    if clause.puzzling or any(mark.value for mark in clause.marks):
        return
    is_about_place = any(mark.word == "state" for mark in clause.marks)
    for slot in pickable[:1] if is_about_place else pickable:
        if (first := slot._replace(position=0)) in scene.sheet and key_of(slot) not in notes.latest:
            notes.find(key_of(slot), scene.sheet[first], same, clause)
            for mark in clause.marks:
                mark.used = mark.used or mark.word == "state"


def _read_same(clause: Clause, scene: Scene, notes: Notes) -> None:
    """ "Plumbing 2018, electrical too"."""
    if not clause.has(Role.SAME, Role.ALSO) or clause.has(Role.ADD) or any(map(is_loose, clause.marks)):
        return
    if same := next((mark for mark in clause.marks if Role.SAME in mark.roles), None):
        _copy_first_record(same, clause, scene, notes)
    for mark in clause.marks:
        for key in mark.keys(Use.NAMES) if not (mark.used or mark.negated) else ():
            earlier = [found for twin, found in notes.latest.items() if twin != key and scene.twins(key, twin)]
            if earlier := [found for found in earlier if found.mark.start < mark.start]:
                notes.find(key, max(earlier, key=lambda found: found.mark.start).value, mark, clause, named=True)
