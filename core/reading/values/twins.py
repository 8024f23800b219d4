"""Like facts asked together take one value for all, or one each in order: "500 for both", "2018, 2019, never"."""

from dataclasses import dataclass, field

from core.facts.edits import Slot
from core.facts.numbers import Year
from core.reading.findings import Notes
from core.reading.grammar import Role
from core.reading.marks import Fields, Key, Mark, Use, key_of
from core.reading.scene import Scene
from core.reading.syntax.clauses import Clause
from core.reading.values.fitting import fit
from core.reading.values.noting import note
from core.reading.values.relevance import is_foreign

Loose = tuple[Mark, Clause]


@dataclass
class _Scope:
    """The stretch of a message that is about one record."""

    values: list[Loose] = field(default_factory=list)
    named: set[Key] = field(default_factory=set)


def share_among_twins(loose: list[Loose], clauses: list[Clause], scene: Scene, notes: Notes) -> None:
    if not (twins := scene.asked_twins):
        return
    scope, scopes = _Scope(), dict[Clause, _Scope]()
    for clause in clauses:
        if any(isinstance(mark.value, Fields) or mark.nth for mark in clause.marks):
            scope = _Scope()
        scopes[clause] = scope
        scope.named.update(
            key for mark in clause.marks if mark.negated and len(mark.senses) == 1 for key in mark.keys(Use.NAMES)
        )
    for finding in notes.findings:
        scopes[finding.clause].named.add(finding.key)
    for mark, clause in loose:
        if any(
            key.name in clause.topics and scene.is_event(key) and fit(mark, key, scene) for key in scene.of_kind(Year)
        ):
            continue  # It belongs to the event that is being told.
        found = fit(mark, twins[0], scene)
        if found and (found.snug or not clause.corrects) and not is_foreign(mark, twins[0], clause, scene):
            scopes[clause].values.append((mark, clause))
    for scope in {id(scope): scope for scope in scopes.values() if scope.values}.values():
        for (mark, clause), key in _dealt(scope.values, [key for key in twins if key not in scope.named], scene):
            note(key, mark, clause, scene, notes)


def _dealt(values: list[Loose], keys: list[Key], scene: Scene) -> list[tuple[Loose, Slot]]:
    if len(scene.asking) == len(scene.asked) and _is_for_all(*values[0]):
        values = values[:1]
    if any(_is_said_of_something(*value, among_others=len(values) > 1) for value in values):
        return []
    if len(values) == len(keys):
        return list(zip(values, keys, strict=True))
    mark, clause = values[0]
    says_it_once = len(values) == 1 or all(other.value is None for other, _ in values)
    has_exception = mark.value is None and any(
        other.opener == "but" or other.says("apart", "aside") for other in clause.sentence
    )
    if says_it_once and (len(keys) in (1, len(scene.asked_twins)) or clause.has(Role.ALL, Role.REST) or has_exception):
        return [(values[0], key) for key in keys]
    slots = [slot for slot in scene.asking if key_of(slot) in keys]
    return list(zip(values, slots, strict=True)) if len(values) == len(slots) else []


def _is_said_of_something(mark: Mark, clause: Clause, *, among_others: bool) -> bool:
    """Order counts only where nothing else says which is which, as "drains 2003" and "500 on the old one" do."""
    if mark.value is None or clause.has(Role.ALL, Role.REST):
        return False
    if clause.opener and clause.before and clause.before.puzzling and not clause.before.telling:
        return True  # "The water softener, 2022".
    link, *rest = clause.right_of(mark) or [mark]
    is_placed = any(isinstance(other.value, Fields) or other.nth for other in clause.marks)
    if among_others and link.word in ("on", "for") and rest and not is_placed:
        return True
    return any(other.unknown for other in (clause.marks if among_others else clause.left_of(mark)))


def _is_for_all(mark: Mark, clause: Clause) -> bool:
    """After "500 for both", another figure is not the second of two."""
    return clause.has(Role.ALL) and clause.telling == [mark]
