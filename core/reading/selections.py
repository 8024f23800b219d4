"""Facts that hold any of several answers. Whatever is said, the edit carries the whole new list."""

from core.facts.choices import Several
from core.facts.fact import Json
from core.reading.clauses import Clause
from core.reading.findings import Notes
from core.reading.grammar import Role
from core.reading.marks import Key, Mark, Use
from core.reading.scene import Scene


def read_selections(clauses: list[Clause], scene: Scene, notes: Notes) -> None:
    for key in scene.of_kind(Several):
        picks = [
            (sense.value, mark, clause)
            for clause in clauses
            for mark in clause.marks
            for sense in mark.senses
            if sense.key == key and sense.use is Use.ANSWERS and _is_meant(key, mark, clause, scene)
        ]
        whole = _whole(key, clauses, scene)
        if not picks and whole is None:
            continue
        offered = [answer.value for answer in scene.facts[key].offered]
        if whole is not None:
            chosen = set(offered if whole[0] else ())
        elif (chosen := _starting_point(key, picks, scene)) is None:
            if {value for value, _, _ in picks} != set(offered):
                continue
            chosen = set()
        for value, mark, clause in picks:
            mark.used = True
            is_exception = (
                mark.negated
                and whole is not None
                and not whole[0]
                and clause.opener == "but"
                and clause.marks[0].word == "except"
            )
            chosen = (
                chosen - {value}
                if mark.negated and not is_exception or _is_swapped_out(mark, clause)
                else chosen | {value}
            )
        _, mark, clause = whole or picks[0]
        notes.find(key, [value for value in offered if value in chosen], mark, clause, named=True)


def _is_meant(key: Key, mark: Mark, clause: Clause, scene: Scene) -> bool:
    if clause.has(Role.UNSURE):
        return False
    return (
        key in scene.asked or not clause.puzzling or clause.has(Role.ADD, Role.REMOVE) or key in clause.keys(Use.NAMES)
    )


def _is_swapped_out(mark: Mark, clause: Clause) -> bool:
    """ "Swap rental for roadside"."""
    right = clause.right_of(mark)
    return (
        clause.has(Role.REPLACE, Role.CHANGE)
        and len(right) > 1
        and right[0].word in ("for", "with", "to")
        and any(other.keys(Use.ANSWERS) == mark.keys(Use.ANSWERS) for other in right)
    )


def _whole(key: Key, clauses: list[Clause], scene: Scene) -> tuple[bool, Mark, Clause] | None:
    """ "All of them", "everything but towing", "no extras"."""
    for clause in clauses:
        label = next((mark for mark in clause.marks if key in mark.keys(Use.NAMES)), None)
        if label and label.negated and not any(mark.keys(Use.ANSWERS) for mark in clause.left_of(label)[:1]):
            return False, label, clause
        others = [mark for mark in clause.telling if all(sense.key != key for sense in mark.senses)]
        if others or clause.puzzling or not (label or key in scene.asked):
            continue
        for mark in clause.marks:
            if Role.NOT in mark.roles and mark.word in ("all", "everything"):
                return True, mark, clause
            if Role.ALL in mark.roles and key not in clause.keys(Use.ANSWERS):
                if clause.has(Role.NOT, Role.NO, Role.REMOVE, Role.NONE):
                    return False, mark, clause
                if mark.word != "either" and (mark.word != "both" or len(scene.facts[key].offered) == 2):
                    return True, mark, clause
    return None


def _starting_point(key: Key, picks: list[tuple[Json, Mark, Clause]], scene: Scene) -> set[Json] | None:
    """What the picks are added to or taken from. None when they only rule some out, and nothing was chosen yet."""
    held = set(scene.sheet[key]) if key.field is None and key in scene.sheet else None
    wanted = [clause for _, mark, clause in picks if not mark.negated]
    if not wanted:
        return held
    if any(clause.has(Role.ADD, Role.ALSO) for clause in wanted) or any(_is_swapped_out(m, c) for _, m, c in picks):
        return held or set()
    afresh = key in scene.asked or any(
        clause.has(Role.ONLY, Role.CHANGE) or Role.OOPS in clause.cues or any(mark.word == ":" for mark in clause.marks)
        for clause in wanted
    )
    return set() if afresh else held or set()
