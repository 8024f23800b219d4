"""Whose name a name is, and whom "my wife" or "Sam" points at."""

from core.facts.records import Position
from core.facts.texts import Email, Name, Phone
from core.reading.clauses import Clause
from core.reading.findings import Notes
from core.reading.grammar import Role
from core.reading.marks import Key, Literal, Mark, Quantity, Use
from core.reading.scene import Scene
from core.reading.tokens import Message


def name_in(mark: Mark) -> str | None:
    return mark.value.text if isinstance(mark.value, Literal) and mark.value.kind is Name else None


def on_file(name: str, key: Key, scene: Scene) -> list[int]:
    """The records that go by this name, or by this first name."""
    words = Message(name).words
    held = {slot.position: Message(scene.sheet[slot]).words for slot in scene.slots(key) if slot in scene.sheet}
    return [
        at for at, whole in held.items() if at is not None and words in (whole, whole[:1], [*whole[:1], *whole[-1:]])
    ]


def kin_of(name: str, scene: Scene) -> list[int]:
    """The records that "my wife" could be: any but the customer's own."""
    return list(range(1, scene.sheet.count(name)))


def read_pointers(clauses: list[Clause], scene: Scene, notes: Notes) -> None:
    """Whose an event was."""
    for key in scene.of_kind(Position):
        fact = scene.facts[key]
        assert isinstance(fact, Position)
        for clause in clauses:
            about = (
                key in scene.asked
                or key.name in clause.topics
                or (scene.asks_about(key.name) and not clause.has(Role.ADD))
            )
            if not about or any(mark.negated and mark.keys(Use.NOUN) for mark in clause.marks):
                continue
            marks = [mark for mark in clause.marks if not mark.negated and not mark.used]
            others = [
                mark
                for mark in marks
                if name_in(mark)
                or any(k.name == fact.of.name for k in mark.keys(Use.KIN))
                or (mark.nth and fact.of.name in [k.name for k in mark.keys(Use.NOUN)])
            ]
            for mark in sorted(others, key=lambda mark: not name_in(mark)):
                if len(positions := _pointed_at(mark, fact.of.name, scene)) == 1:
                    notes.find(key, positions[0], mark, clause)
                    for other in others:
                        other.used = True
                    break
            if others or scene.sheet.count(fact.of.name) < 2:
                continue
            for mark in marks:
                if (
                    Role.SELF in mark.roles
                    and (mark.word != "me" or key in scene.asked)
                    and (key in scene.asked or clause.telling and not clause.corrects)
                ):
                    notes.find(key, 0, mark, clause)
                    break
                if key in scene.asked and isinstance(mark.value, Quantity) and mark.value.ordinal:
                    notes.find(key, int(mark.value.number) - 1, mark, clause)


def _pointed_at(mark: Mark, name: str, scene: Scene) -> list[int]:
    if person := name_in(mark):
        return [at for key in scene.of_kind(Name) if key.name == name for at in on_file(person, key, scene)]
    return [mark.nth - 1] if mark.nth else kin_of(name, scene)


def read_names(clauses: list[Clause], scene: Scene, notes: Notes) -> None:
    keys = scene.of_kind(Name)
    has_contact = any(isinstance(m.value, Literal) and m.value.kind in (Email, Phone) for c in clauses for m in c.marks)
    for clause in clauses:
        for mark in clause.marks:
            if (
                (name := name_in(mark))
                and not (mark.used or mark.negated)
                and (key := _whose(name, mark, clause, keys, has_contact, scene, notes))
            ):
                notes.find(key, name, mark, clause)


def _whose(
    name: str, mark: Mark, clause: Clause, keys: list[Key], has_contact: bool, scene: Scene, notes: Notes
) -> Key | None:
    named = next(
        (found for other in clause.left_of(mark)[:3] if (found := [k for k in other.keys(Use.NAMES) if k in keys])), []
    )
    if (
        len(named) == 1
        and named[0] not in notes.latest
        and (named[0].field is None or not scene.asks(Name))
        and not any(k.field and (k in scene.asked or not scene.has(k)) for k in keys)
    ):
        keys = (
            named
            if len(keys) == 1 or scene.has(named[0]) or named[0] in scene.asked or named[0].field or has_contact
            else keys
        )
    listed = [key for key in keys if key.field]
    near = [clause, *([clause.before] if clause.before and clause.opener else [])]
    if listed and any(key.name == listed[0].name for other in near for key in other.keys(Use.KIN, Use.NOUN)):
        return listed[0]
    if asked := [key for key in keys if key in scene.asked and (key.field or key not in notes.latest)]:
        return asked[0]
    plain = [key for key in keys if key.field is None and (key not in notes.latest or clause.corrects)]
    if not listed:
        return plain[0] if plain else None
    is_contact = (
        has_contact or scene.asks(Email) or any(map(scene.just_saved, plain)) and not scene.just_saved(listed[0])
    )
    if (
        plain
        and is_contact
        and scene.has(listed[0])
        and not clause.has(Role.ADD)
        and (" " in name or not on_file(name, listed[0], scene))
    ):
        return plain[0]
    return listed[0]
