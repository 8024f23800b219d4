"""Which marks a "no", a "not" or a "remove" bears on."""

from core.facts.choices import Several, YesNo
from core.reading.clauses import Clause
from core.reading.grammar import COPULAS, SUBJECTS, Role
from core.reading.marks import Mark, Use, When
from core.reading.scene import Scene

_NEGATORS = frozenset({Role.NO, Role.NOT, Role.REMOVE})
_PARTICLES = frozenset({Role.YES, Role.NO, Role.NONE})
_AFTER_INTERJECTION = SUBJECTS | COPULAS | {"im", "the", "my", "our", "just", "only", "a", "an", "make", "not", "never"}


def negate(clauses: list[Clause], scene: Scene) -> None:
    for at, clause in enumerate(clauses):
        _join_split_verb(clause)
        if _answers_follow_labels(clause):
            continue
        for mark in clause.marks:
            if mark.roles & _NEGATORS or (mark.word == "neither" and clause.right_of(mark)):
                reached = _reach(mark, clause, scene)
                if reached and reached is clause.telling[-1]:
                    _carry_on(reached, mark, clause, clauses[at + 1 : at + 8], scene)


def _join_split_verb(clause: Clause) -> None:
    """ "Take Sam off"."""
    for mark in clause.marks:
        if mark.word in ("take", "took", "leave", "knock") and any(
            m.word in ("off", "out", "down") for m in clause.right_of(mark)
        ):
            mark.roles |= {Role.REMOVE}
        elif mark.word in ("scratch", "strike") and any(other.keys(Use.NOUN) for other in clause.right_of(mark)[:2]):
            mark.roles = frozenset({Role.REMOVE})


def _answers_follow_labels(clause: Clause) -> bool:
    """ "Pool: no", or "pool no trampoline yes". Each particle then belongs to the label before it."""
    marks = [mark for mark in clause.marks if not mark.filler or mark.word == ":"]
    pairs = [
        (label, particle)
        for at, label in enumerate(marks)
        if label.keys(Use.NAMES, Use.NOUN, Use.ANSWERS)
        for particle in marks[at + 1 : at + 3][-1 if at + 2 < len(marks) and marks[at + 1].word == ":" else 0 :][:1]
        if particle.roles & _PARTICLES
    ]
    if (
        not pairs
        or pairs[0][0] is not clause.telling[0]
        or clause.left_of(pairs[0][0])
        and any(mark.roles & _NEGATORS for mark in clause.left_of(pairs[0][0]))
    ):
        return False
    if any(mark.telling for mark in clause.right_of(pairs[-1][1])):
        return False
    for label, particle in pairs:
        label.negated, particle.used = Role.YES not in particle.roles, True
    return True


def _reach(negator: Mark, clause: Clause, scene: Scene) -> Mark | None:
    """Negate what follows it, and give the last mark reached."""
    right = clause.right_of(negator)
    if Role.NO in negator.roles and (
        not right
        or right[0].value
        or right[0].word in _AFTER_INTERJECTION
        or right[0].roles - {Role.FILLER}
        and not right[0].senses
    ):
        return None
    # "Electrical never, hvac 2022", with no comma.
    if negator.senses and any(mark.keys(Use.NAMES) for mark in clause.left_of(negator)[:1]):
        return None
    last, linked = None, False
    for mark in right:
        if mark.telling and not (
            last is None and mark.keys(Use.DECOY) and len(mark.senses) == len(mark.keys(Use.DECOY)) and mark.roles
        ):
            if last and not (linked or _go_together(last, mark, scene)):
                break
            if isinstance(mark.value, When) and mark.value.vague and len(clause.telling) > 1:
                continue
            mark.negated, negator.used, last, linked = True, True, mark, False
        elif mark.word in ("or", "/"):
            linked = True
        elif mark.unknown and last is None and Role.NO in negator.roles:
            negator.used = True
        elif (
            mark.roles & {Role.ONLY, Role.ADD, Role.YES}
            and last
            or last
            and mark.word in ("with", "has", "have", "keep")
        ):
            break
    if last is None and not negator.used and not negator.senses and Role.NO not in negator.roles:
        # Nothing follows, so it is about what came before: "a pool we don't have", "the Civic was sold".
        earlier = next((mark for mark in clause.left_of(negator) if mark.telling), None)
        if earlier and not any(mark.unknown for mark in right):
            earlier.negated = negator.used = True
    return last


def _go_together(one: Mark, other: Mark, scene: Scene) -> bool:
    """Neighbors under one negation: "no water claims", "no pool trampoline or stove", "not the 2019 Camry"."""
    if one.end != other.start and not one.value:
        return False
    for first in one.senses:
        for second in other.senses:
            if first.key.name == second.key.name and (
                scene.is_event(first.key)
                or first.key == second.key
                and second.use is Use.NAMES
                or isinstance(scene.facts[first.key], Several)
            ):
                return True
            if _is_listed(first.key, scene) and scene.row_mates(first.key, second.key):
                return True
    return False


def _is_listed(key: object, scene: Scene) -> bool:
    row = scene.rows.get(key)  # type: ignore[call-overload]
    return bool(row and (row.checklist or row.together or isinstance(row.facts[0], Several)))


def _carry_on(last: Mark, negator: Mark, clause: Clause, following: list[Clause], scene: Scene) -> None:
    """Through a series: "no pool, trampoline or wood stove". Without the "or", the later items are in doubt."""
    series: list[Clause] = []
    for other in following:
        if other.opener not in (",", "and") or not other.telling or not _is_next_item(last, other, negator, scene):
            break
        series.append(other)
        if other.opener == "and" or any(mark.word == "or" for mark in other.marks):
            break
    if not series:
        return
    closed = series[-1].opener == "and" or any(mark.word == "or" for mark in series[-1].marks)
    certain = any(mark.word == "or" for mark in series[-1].marks) or Role.REMOVE in negator.roles
    for other in series:
        for mark in other.telling:
            if certain or (closed and not isinstance(scene.facts[mark.senses[0].key], YesNo)) or mark.keys(Use.NOUN):
                mark.negated = True
                other.marks[0].roles |= negator.roles & {Role.REMOVE}
            else:
                other.aside = True


def _is_next_item(last: Mark, clause: Clause, negator: Mark, scene: Scene) -> bool:
    bare = {"or", "any", "either", "anything", "like", "that", "coverage", "in", "the", "at", "past", "last", "/"}
    if Role.REMOVE in negator.roles or any(mark.word == "or" for mark in clause.marks):
        bare |= {"a", "an", "too", "please"}
    elif clause.marks[0].word == "the":
        return False
    if any(mark.value or not (mark.senses or mark.word in bare) for mark in clause.marks):
        return False
    if (
        any(mark.keys(Use.NOUN) for mark in clause.telling)
        and len(clause.telling) > 1
        and not any(m.word == "or" for m in clause.marks)
    ):
        return False
    return all(
        any(
            (
                scene.row_mates(one.key, other.key)
                and (_is_listed(one.key, scene) or one.use is Use.NAMES and scene.facts[one.key].none is not None)
            )
            or (one.use is Use.NOUN and one.key == other.key)
            for one in last.senses
            for other in mark.senses
        )
        for mark in clause.telling
    )
