"""Whose name a name is, and whom "my wife" or "Sam" points at."""

from core.facts.records import Position
from core.facts.texts import Email, Name, Phone
from core.reading.findings import Notes
from core.reading.grammar import Role
from core.reading.marks import Key, Literal, Mark, Quantity, Use, When, filler, key_of
from core.reading.scene import Scene
from core.reading.syntax.clauses import Clause
from core.reading.tokens import Message, folded
from core.reading.values.corrections import old_marks
from core.reading.values.noting import is_loose

_PARTS = {"first": "first", "last": "last", "family": "last", "married": "last", "surname": "last"}


def on_file(name: str, of: str, scene: Scene) -> list[int]:
    """The records of a list that go by this name, or by this first name."""
    words = Message(name).words
    held = {slot.position or 0: Message(whole).words for slot, whole in scene.names.items() if slot.name == of}
    return [at for at, whole in held.items() if words in (whole, whole[:1], [*whole[:1], *whole[-1:]])]


def kin_of(name: str, scene: Scene) -> list[int]:
    """The records that "my wife" could be: any but the customer's own."""
    return list(range(1, scene.sheet.count(name)))


def read_pointers(clauses: list[Clause], scene: Scene, notes: Notes) -> None:
    """Whose an event was."""
    for key, fact in scene.facts.items():
        for clause in clauses if isinstance(fact, Position) else ():
            is_about_it = key.name in clause.topics or (scene.asks_about(key.name) and not clause.has(Role.ADD))
            denies = any(mark.negated and mark.keys(Use.NOUN) for mark in clause.marks)
            if isinstance(fact, Position) and is_about_it and not denies:
                _read_pointer(key, fact.of.name, clause, scene, notes)


def pointed_at(mark: Mark, of: str, scene: Scene) -> list[int] | None:
    """The records of a list that a mark may point at. None if it is no way of pointing."""
    if mark.name:
        return on_file(mark.name, of, scene)
    if Key(of) in mark.keys(Use.KIN):
        return kin_of(of, scene)
    return [mark.nth - 1] if mark.nth and Key(of) in mark.keys(Use.NOUN) else None


def _read_pointer(key: Key, of: str, clause: Clause, scene: Scene, notes: Notes) -> None:
    marks = [mark for mark in clause.marks if not mark.negated and not mark.used]
    others = {mark: positions for mark in marks if (positions := pointed_at(mark, of, scene)) is not None}
    if certain := [mark for mark, positions in others.items() if len(positions) == 1]:
        best = min(certain, key=lambda mark: not mark.name)
        notes.find(key, others[best][0], best, clause)
        for mark in others:
            mark.used = True
    if others or scene.sheet.count(of) < 2:
        return
    asked = key in scene.asked
    for mark in marks:
        # "I" may also open an answer's phrase: "I hit a deer".
        is_self = mark.has(Role.SELF) or (mark.word == "i" and bool(mark.senses))
        is_self = is_self and not clause.beside(mark, -1).has(Role.NOT)
        if is_self and (asked or (mark.word != "me" and clause.telling and not clause.corrects)):
            notes.find(key, 0, filler(mark.start, mark.end), clause)
            return
        if asked and isinstance(mark.value, Quantity) and mark.value.ordinal:
            notes.find(key, int(mark.value.number) - 1, mark, clause)


def read_names(clauses: list[Clause], scene: Scene, notes: Notes) -> None:
    values = (mark.value for clause in clauses for mark in clause.marks)
    with_contact = any(isinstance(value, Literal) and value.kind in (Email, Phone) for value in values)
    for clause in clauses:
        for mark in clause.marks:
            if not (mark.name and is_loose(mark)) or _mends_a_name(mark, clause, scene, notes):
                continue
            key = _whose(mark, clause, with_contact, scene, notes)
            if key and not _mends_a_part(key, mark, clause, scene, notes):
                for each in (key, *_first_listed(key, mark, clause, scene)):
                    found = notes.find(each, mark.name, mark, clause)
                    found.unsure = isinstance(mark.value, Literal) and not mark.value.sure


def _first_listed(key: Key, mark: Mark, clause: Clause, scene: Scene) -> list[Key]:
    """A client who is named with a birth date is the first driver too."""
    later = (other for each in clause.sentence for other in each.marks if other.start > mark.start)
    born = next((other.value for other in later if other.value or other.keys(Use.KIN)), None)
    if key.field or not (isinstance(born, When) and born.day and born.year and born.year < scene.today.year):
        return []
    return [listed for listed in scene.of_kind(Name) if listed.field and not scene.has(listed)]


def _mends_a_part(key: Key, mark: Mark, clause: Clause, scene: Scene, notes: Notes) -> bool:
    """ "My last name is Shah now" keeps the first name. Where it is unclear whose, nothing is read."""
    names = set(scene.of_kind(Name))
    label = next((other for other in clause.left_of(mark) if names.intersection(other.keys(Use.NAMES))), None)
    if not label or not (part := _PARTS.get(label.word) or _PARTS.get(label.follows)):
        return False
    if earlier := notes.latest.get(key):
        # "First name Tom, last name Reyes".
        if is_the_rest := " " not in earlier.value:
            parts = (mark.name, earlier.value) if part == "first" else (earlier.value, mark.name)
            earlier.value, mark.used = " ".join(parts), True
        return is_the_rest
    slots = [slot for slot in scene.slots(key) if slot in scene.sheet]
    if not slots or clause.has(Role.ADD) or key in scene.asked:
        return False
    pointers = (pointed_at(other, key.name, scene) for other in clause.left_of(label))
    whose = next((some for some in pointers if some is not None), [0] if clause.says("my") else None)
    if key.field and whose is not None:
        slots = [slot for slot in slots if slot.position in whose]
    if len(slots) == 1:
        found = notes.find(key, _with_part(saved := scene.sheet[slots[0]], part, mark.name), mark, clause)
        found.position, found.unsure = slots[0].position, " " in saved
    return bool(slots)


def _with_part(name: str, part: str, new: str) -> str:
    first, *rest = name.split()
    if " " in new and folded(new.split()[0]) == folded(first):
        return new
    if part == "first":
        return " ".join([new, *rest])
    return f"{first} {new}"


def _mends_a_name(mark: Mark, clause: Clause, scene: Scene, notes: Notes) -> bool:
    """ "Danna, not Dana" keeps the surname. Where it is unclear whose name or which part, nothing is read."""
    old = next((old for old in old_marks(clause) if old.name), None)
    if old is None or " " in mark.name or clause.has(Role.ADD):
        return False
    if " " in old.name:
        return old.name in scene.names.values()
    mended = {
        slot: " ".join(mark.name if folded(part) == folded(old.name) else part for part in name.split())
        for slot, name in scene.names.items()
        if folded(old.name) in map(folded, name.split())
    }
    is_someone_else = any(on_file(mark.name, slot.name, scene) for slot in mended)
    if len(set(mended.values())) == 1 and not is_someone_else:
        for slot, name in mended.items():
            notes.find(key_of(slot), name, mark, clause).position = slot.position
    return bool(mended) and not is_someone_else


def _whose(mark: Mark, clause: Clause, with_contact: bool, scene: Scene, notes: Notes) -> Key | None:
    keys = scene.of_kind(Name)
    listed = next((key for key in keys if key.field), None)
    near = [clause, *([clause.before] if clause.before and clause.opener else [])]
    if listed and any(Key(listed.name) in other.keys(Use.KIN, Use.NOUN) for other in near):
        return listed
    plain = [key for key in keys if key.field is None and (key not in notes.latest or clause.corrects)]
    labelled = [key for other in clause.left_of(mark)[:3] for key in other.keys(Use.NAMES) if key in keys]
    if len(labelled) == 1 and labelled[0] in plain and not (listed and not scene.has(labelled[0])):
        return labelled[0]
    if asked := [key for key in scene.asked if key == listed or key in plain]:
        return asked[0]
    if listed is None:
        return plain[-1] if plain else None
    was_saved = any(map(scene.just_saved, plain)) and not scene.just_saved(listed)
    is_contact = (with_contact or scene.asks(Email) or was_saved) and scene.has(listed) and not clause.has(Role.ADD)
    is_reference = " " not in mark.name and on_file(mark.name, listed.name, scene)
    return plain[-1] if plain and is_contact and not is_reference else listed
