"""Values with their fact's unit or name close by: "2,100 sq ft", "plumbing and electrical 2018"."""

from collections.abc import Iterator

from core.facts.dates import Date
from core.reading.findings import Notes
from core.reading.grammar import Role
from core.reading.marks import Fields, Key, Mark, Quantity, Use
from core.reading.scene import Scene
from core.reading.syntax.clauses import Clause
from core.reading.values.fitting import fit, says_nothing_is_there
from core.reading.values.noting import is_bound, is_excepted, is_loose, note
from core.reading.values.relevance import SMALLEST_TELLING_NUMBER, is_said_as_a_year

LONGEST_SERIES_CLAUSES = 6
MOST_UNKNOWN_WORDS_BETWEEN = 2


def read_named(clauses: list[Clause], scene: Scene, notes: Notes) -> None:
    for clause in clauses:
        for mark in clause.marks:
            if isinstance(mark.value, Fields) and is_loose(mark):
                for key, value in mark.value.values.items():
                    notes.find(key, value, mark, clause, named=True).unsure = bool(mark.value.unsure)
            elif isinstance(mark.value, Quantity) and not mark.used and not is_bound(mark, clause):
                _read_unit(mark, mark.value, clause, scene, notes)
    for at, clause in enumerate(clauses):
        # In a short clause figures go first, so that "never touched until 2018" keeps its year.
        is_short = len(clause.telling) < 4
        for mark in sorted(filter(is_loose, clause.marks), key=lambda mark: is_short and mark.value is None):
            if is_loose(mark) and not is_bound(mark, clause) and not mark.name:
                _read_labelled(mark, clauses, at, scene, notes)


def _read_unit(mark: Mark, quantity: Quantity, clause: Clause, scene: Scene, notes: Notes) -> None:
    after = (
        other for other in clause.right_of(mark)[:4] if not other.filler or other.word in (":", "with", "in", "for")
    )
    if not (unit := next(after, None)) or unit.used or _names_the_next(unit, mark, clause):
        return
    for key in unit.keys(Use.UNIT):
        if fit(mark, key, scene) and (quantity.per_year or key not in clause.keys(Use.DECOY)):
            unit.used = True
            if not mark.negated:
                note(key, mark, clause, scene, notes, named=True)
            return


def _names_the_next(unit: Mark, number: Mark, clause: Clause) -> bool:
    """In "built 1998 sq ft 2100" the unit names the number after it."""
    after, label = clause.beside(unit, 1), clause.beside(number, -1)
    if after.word == ":":
        return True
    is_claimed = bool(label.keys(Use.NAMES, Use.UNIT)) and not label.used
    ends_with_unit = clause.beside(unit, 2) is clause.marks[-1] and bool(clause.marks[-1].keys(Use.UNIT))
    return is_claimed and isinstance(after.value, Quantity) and not ends_with_unit


def _read_labelled(value: Mark, clauses: list[Clause], at: int, scene: Scene, notes: Notes) -> None:
    clause, home = clauses[at], at
    label = _label_of(value, clause, scene)
    runs_on = at > 0 and (
        bool(clause.opener) or clause.corrects or clauses[at - 1].closer == "?" or clauses[at - 1].has(Role.CHANGE)
    )
    if label is None and runs_on and _is_only_labels(clauses[at - 1]):
        # "The roof? About six years."
        label, home = _nearest(clauses[at - 1].marks[::-1], value, scene), at - 1
    if label is None or (value.value is None and home == at and is_excepted(label, clause)):
        return
    label, home = _narrowed(label, value, clauses, home, scene)
    keys = _keys_for(label, value, scene)
    if not _is_credible(value, keys[0], label, clause, scene):
        return
    if len({type(scene.facts[key]) for key in keys}) > 1:
        keys = [next((key for key in keys if key in scene.asked), keys[0])]
    label.used, label.gave = True, (*label.gave, *keys)
    series = [*_series(label, value, clauses, home, keys[0], scene)][::-1] + [(label, key) for key in keys]
    values = _respectively(value, clauses[at : at + len(series)], keys[0], scene)
    for (name, key), (mark, where) in zip(series, values or [(value, clause)] * len(series), strict=False):
        name.used = True
        note(key, mark, where, scene, notes, named=True)


def _respectively(value: Mark, clauses: list[Clause], key: Key, scene: Scene) -> list[tuple[Mark, Clause]]:
    """A value for each name in a series: "plumbing and wiring in 2014 and 2016"."""
    more = [(clause.telling[0], clause) for clause in clauses[1:] if len(clause.telling) == 1]
    fitting = [(mark, clause) for mark, clause in more if mark.value and is_loose(mark) and fit(mark, key, scene)]
    is_whole = len(fitting) == len(clauses) - 1 > 0 and clauses[-1].opener == "and" and not clauses[-1].has(Role.REST)
    return [(value, clauses[0]), *fitting] if is_whole else []


def _keys_for(label: Mark, value: Mark, scene: Scene) -> list[Key]:
    """The facts that a phrase names and that could take the value."""
    fits = {key: found for key in label.keys(Use.NAMES, Use.UNIT) if (found := fit(value, key, scene))}
    return [key for key, found in fits.items() if found.snug] or list(fits)


def _nearest(marks: list[Mark], value: Mark, scene: Scene) -> Mark | None:
    for mark in marks:
        keys = _keys_for(mark, value, scene)
        if keys and (not mark.used or (mark.gave and set(keys).isdisjoint(mark.gave))):
            return mark
        if mark.value is not None and is_loose(mark) and type(mark.value) is type(value.value):
            break
    return None


def _label_of(value: Mark, clause: Clause, scene: Scene) -> Mark | None:
    left, right = _nearest(clause.left_of(value), value, scene), _nearest(clause.right_of(value), value, scene)
    if right and clause.beside(right, 1).word == ":":
        right = None
    return _one_of(left, right, value, clause, scene) if left and right else left or right


def _narrowed(label: Mark, value: Mark, clauses: list[Clause], at: int, scene: Scene) -> tuple[Mark, int]:
    """A general name gives way to a specific one beside it: "a 500 deductible for collision"."""
    clause = clauses[at]
    if len(keys := set(_keys_for(label, value, scene))) == 1:
        return label, at
    near = [(mark, at) for mark in (*clause.right_of(label), *clause.left_of(label))]
    for step in () if clause.has(Role.ALL) else (-1, 1):
        is_joined = 0 <= at + step < len(clauses) and clauses[max(at, at + step)].opener in (",", "(", "-", "but")
        if is_joined and _is_only_labels(other := clauses[at + step]) and not other.has(Role.ALSO, Role.SAME):
            near += [(mark, at + step) for mark in other.marks[::step] if not mark.negated]
    for mark, home in near:
        if not mark.used and set() < set(_keys_for(mark, value, scene)) < keys:
            label.used = True
            return mark, home
    return label, at


def _one_of(left: Mark, right: Mark, value: Mark, clause: Clause, scene: Scene) -> Mark:
    """Between two names, a value goes to the left one unless that would leave the right one with nothing."""
    left_keys, right_keys = set(_keys_for(left, value, scene)), set(_keys_for(right, value, scene))
    if left_keys & right_keys:
        narrower, wider = (right, left) if right_keys < left_keys else (left, right)
        wider.used = wider.used or left_keys != right_keys
        return narrower
    has_its_own = any(is_loose(mark) and _keys_for(right, mark, scene) for mark in clause.right_of(right))
    touches_left = left.end == value.start and not left.negated and not left.keys(Use.ANSWERS)
    is_further = right.start > value.end + (0 if touches_left else 2)
    return left if has_its_own or is_further else right


def _is_only_labels(clause: Clause, *, negated: bool = False) -> bool:
    def is_label(mark: Mark) -> bool:
        return (
            bool(mark.keys(Use.NAMES)) and not mark.used and (negated or not mark.negated or is_excepted(mark, clause))
        )

    telling = clause.telling
    return (
        bool(telling) and all(map(is_label, telling)) and not clause.puzzling and not any(map(is_loose, clause.marks))
    )


def _is_credible(value: Mark, key: Key, label: Mark, clause: Clause, scene: Scene) -> bool:
    """A name some way off does not make every number its own."""
    between = [
        mark for mark in clause.marks if min(label.start, value.start) < mark.start < max(label.start, value.start)
    ]
    found = fit(value, key, scene)
    if is_said_as_a_year(value, key, clause, scene):
        return False
    if not found or sum(mark.unknown for mark in between) > MOST_UNKNOWN_WORDS_BETWEEN:
        return False
    if key in clause.keys(Use.DECOY) and (not label.keys(Use.NAMES) or any(mark.keys(Use.DECOY) for mark in between)):
        return False
    if value.has(Role.LOWEST, Role.MIDDLE, Role.HIGHEST) and clause.puzzling:
        return False
    if not found.direct and any(mark.value or mark.keys(Use.UNIT) for mark in between) and label.start > value.start:
        return False
    if isinstance(quantity := value.value, Quantity):
        if quantity.ordinal:
            return isinstance(scene.facts[key], Date) or (key in scene.asked and not clause.puzzling)
        # A small number with an unknown word after it counts that.
        if clause.beside(value, 1).unknown and not quantity.span:
            return found.snug and quantity.number >= SMALLEST_TELLING_NUMBER
    return found.snug or not any(mark.unknown or mark.telling for mark in between)


def _series(
    label: Mark, value: Mark, clauses: list[Clause], at: int, key: Key, scene: Scene
) -> Iterator[tuple[Mark, Key]]:
    """The other names in "plumbing and electrical 2018", nearest first."""

    def twins(marks: list[Mark]) -> list[tuple[Mark, Key]]:
        # The first name in "the deductible on collision" is the same fact's, and no item of a series.
        others = (mark for mark in marks if not mark.used and key not in mark.keys(Use.NAMES))
        return [(mark, other) for mark in others for other in mark.keys(Use.NAMES) if scene.twins(key, other)]

    leftward = label.start < value.start
    side = clauses[at].left_of(label) if leftward else clauses[at].right_of(label)
    if any(mark.value is not None or says_nothing_is_there(mark) for mark in side):
        return
    yield from ((mark, twin) for mark, twin in twins(side) if mark.negated == label.negated)
    for step in range(1, LONGEST_SERIES_CLAUSES):
        near = at - step if leftward else at + step
        if not 0 <= near < len(clauses) or clauses[near + leftward].opener not in ("and", ","):
            return
        other = clauses[near]
        if (
            other.has(Role.SAME)
            or not _is_only_labels(other, negated=label.negated)
            or not (more := twins(other.marks))
        ):
            return
        yield from more
