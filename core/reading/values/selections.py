"""Facts that hold any of several answers. Whatever is said, the edit carries the whole new list."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from core.facts.choices import Several
from core.facts.fact import Json
from core.reading.findings import Notes
from core.reading.grammar import AUXILIARIES, COPULAS, Role
from core.reading.marks import Key, Mark, Use
from core.reading.scene import Scene
from core.reading.syntax.clauses import Clause

_POINTERS = frozenset({"that", "this", "it", "those", "these", "them", "one", "other", "same", "what", "whatever"})


class _Pick(NamedTuple):
    value: Json
    wanted: bool
    mark: Mark
    clause: Clause


def read_selections(clauses: list[Clause], scene: Scene, notes: Notes) -> None:
    for key in scene.of_kind(Several):
        offered = [answer.value for answer in scene.facts[key].offered]
        picks, whole = list(_picks(key, clauses, scene)), _whole(key, clauses, scene)
        chosen = set(offered if whole.wanted else ()) if whole else _starting_point(key, picks, offered, scene)
        if chosen is None:
            continue
        for pick in picks:
            pick.mark.used = True
            (chosen.add if pick.wanted else chosen.discard)(pick.value)
        said = whole or picks[0]
        found = notes.find(key, [value for value in offered if value in chosen], said.mark, said.clause, named=True)
        is_clouded = any(pick.wanted and pick.mark.clouded for pick in picks)
        found.unsure = (
            is_clouded or _points_at_more(picks) or (len(picks) > 1 and any(map(_is_only_talked_about, picks)))
        )


def _points_at_more(picks: list[_Pick]) -> bool:
    """ "That one and water backup": the list has an item that only the conversation could name."""
    picked = {pick.clause for pick in picks}
    for clause in picked:
        if any(_points(mark, clause) and clause.beside(mark, -1).word in ("with", "as") for mark in clause.marks):
            return True
        near = clause.sentence if clause.opener or not clause.before else [clause.before, *clause.sentence]
        for first, second in pairwise(near):
            other = second if first in picked else first
            is_an_item = second.opener in ("and", "plus") or second.has(Role.ALSO) or other.has(Role.ADD)
            is_unnamed = (first in picked) != (second in picked) and not any(mark.senses for mark in other.marks)
            if is_an_item and is_unnamed and any(_points(mark, other) for mark in other.marks):
                return True
    return False


def _points(mark: Mark, clause: Clause) -> bool:
    is_one_word = mark.end - mark.start == 1 or mark.word in ("other", "same")
    after = clause.beside(mark, 1)
    is_a_subject = after.word in AUXILIARIES or bool(after.senses)
    return mark.word in _POINTERS and is_one_word and not (mark.used or is_a_subject)


def _is_only_talked_about(pick: _Pick) -> bool:
    """ "Water backup is pointless", "identity theft I get from my bank"."""
    after, rest = pick.clause.beside(pick.mark, 1), pick.clause.right_of(pick.mark)
    is_judged = after.word in COPULAS and any(mark.unknown for mark in rest)
    return pick.wanted and (is_judged or any(mark.word == "from" for mark in rest))


def _picks(key: Key, clauses: list[Clause], scene: Scene) -> Iterator[_Pick]:
    for clause in clauses:
        is_called_for = key in scene.asked or clause.has(Role.ADD, Role.REMOVE) or key in clause.keys(Use.NAMES)
        if clause.has(Role.UNSURE) or clause.says("already") or (clause.puzzling and not is_called_for):
            continue
        for mark in clause.marks:
            for sense in mark.senses:
                if sense.key == key and sense.use is Use.ANSWERS:
                    yield _Pick(sense.value, not mark.negated and not _is_swapped_out(mark, key, clause), mark, clause)


def _is_swapped_out(mark: Mark, key: Key, clause: Clause) -> bool:
    """ "Swap rental for roadside"."""
    is_exchanged = clause.has(Role.REPLACE, Role.CHANGE) and clause.beside(mark, 1).word in ("for", "with", "to")
    return is_exchanged and any(key in other.keys(Use.ANSWERS) for other in clause.right_of(mark))


def _whole(key: Key, clauses: list[Clause], scene: Scene) -> _Pick | None:
    """ "All of them", "everything but towing", "no extras"."""
    for clause in clauses:
        label = next((mark for mark in clause.marks if key in mark.keys(Use.NAMES)), None)
        if label and label.negated and not clause.beside(label, -1).keys(Use.ANSWERS) and not clause.says("other"):
            return _Pick(None, False, label, clause)
        is_of_others = any(all(sense.key != key for sense in mark.senses) for mark in clause.telling)
        if is_of_others or clause.puzzling or not (label or key in scene.asked):
            continue
        for mark in clause.marks:
            if mark.has(Role.NOT) and mark.word in ("all", "everything"):
                return _Pick(None, True, mark, clause)
            if not mark.has(Role.ALL) or key in clause.keys(Use.ANSWERS):
                continue
            if clause.has(Role.NOT, Role.NO, Role.REMOVE, Role.NONE):
                return _Pick(None, False, mark, clause)
            if mark.word != "either" and (mark.word != "both" or len(scene.facts[key].offered) == 2):
                return _Pick(None, True, mark, clause)
    return None


def _starting_point(key: Key, picks: list[_Pick], offered: list[Json], scene: Scene) -> set[Json] | None:
    """What the picks are added to or taken from. None when they settle nothing."""
    held = set(scene.sheet[key]) if key.field is None and key in scene.sheet else None
    wanted = [pick.clause for pick in picks if pick.wanted]
    if not wanted:
        rules_out_all = {pick.value for pick in picks} == set(offered)
        return set() if rules_out_all else held if picks else None
    adds = any(clause.has(Role.ADD, Role.ALSO) for clause in wanted) or len(wanted) < len(picks)
    restates = any(
        clause.has(Role.ONLY, Role.CHANGE) or Role.OOPS in clause.cues or clause.says(":") for clause in wanted
    )
    return set() if (key in scene.asked or restates) and not adds else held or set()
