"""Taking records off, and saying that a list is empty."""

from core.facts.edits import Alternative, Edit, Slot
from core.facts.records import Position, Records
from core.reading.findings import Notes
from core.reading.grammar import Role
from core.reading.lists.placing import referents
from core.reading.marks import Fields, Key, Mark, Use
from core.reading.scene import Scene
from core.reading.syntax.clauses import Clause
from core.reading.tokens import stem
from core.reading.values.corrections import holders
from core.reading.values.fitting import is_year
from core.reading.values.people import pointed_at


def read_removals(clauses: list[Clause], scene: Scene, notes: Notes) -> None:
    removing = False
    for clause in clauses:
        # "Remove Sam and the Civic".
        is_an_object = len(clause.telling) == 1 and all(
            m.telling or m.word in ("the", "my", "too") for m in clause.marks
        )
        if removing and clause.opener == "and" and is_an_object:
            target: Mark | None = clause.telling[0]
        elif clause.has(Role.REMOVE):
            target = next((mark for mark in clause.telling if mark.negated), None)
        elif _counts_one_fewer(clause, scene):
            target = clause.telling[0]
        else:
            removing = False
            continue
        removing = any(_remove(target, clause, records, scene, notes) for records in scene.lists.values())


def _counts_one_fewer(clause: Clause, scene: Scene) -> bool:
    """ "There was only one claim", with two on file."""
    if len(clause.telling) != 1 or clause.puzzling or clause.has(Role.NOT, Role.ALL) or not clause.says("only", "just"):
        return False
    noun = clause.telling[0]
    is_counted = noun.count > 1 or noun.follows in ("one", "1")
    is_bare = noun is clause.marks[-1] and not noun.keys(Use.ANSWERS)
    return is_counted and is_bare and any(scene.sheet.count(key.name) == noun.count + 1 for key in noun.keys(Use.NOUN))


def _remove(target: Mark | None, clause: Clause, records: Records, scene: Scene, notes: Notes) -> bool:
    positions = _meant(target, clause, records, scene) if target else _just_spoken_of(clause, records, scene)
    if not positions:
        # What was to be removed is not on file. It must not be read as something to add.
        clause.aside = clause.aside or bool(
            target and not records.required and Key(records.name) in clause.keys(Use.NOUN)
        )
        return False
    for mark in (*clause.marks, *(clause.before.marks if clause.before and not target else ())):
        # Its "never" or "no" answers nothing else.
        mark.used = mark.used or mark.has(Role.NO, Role.NOT)
        is_about_it = mark.negated or mark is target or target is None or _is_noun(mark, records)
        if mark.telling and (is_about_it or not records.required):
            mark.become_filler()
    edits = [Edit(slot=Slot(records.name, at), remove=True) for at in positions]
    if len(edits) == 1 or clause.has(Role.ALL):
        notes.edits += edits
    else:
        titles = scene.titles(records.name)
        options = [Alternative(label=titles[at], edits=(edit,)) for at, edit in zip(positions, edits, strict=True)]
        notes.ask_which(f"Which {records.noun} should I remove", options)
    return True


def _is_noun(mark: Mark, records: Records) -> bool:
    return Key(records.name) in mark.keys(Use.NOUN, Use.KIN)


def _meant(target: Mark, clause: Clause, records: Records, scene: Scene) -> list[int]:
    # "Drop collision on the Civic" is about a fact, and "remove Sam's ticket" about another list.
    if target.keys(Use.NAMES) or (
        records.required and any(not scene.lists[key.name].required for key in clause.keys(Use.NOUN))
    ):
        return []
    if records.required and (target.name or isinstance(target.value, Fields)):
        return referents(target, records, scene)
    has_noun = any(_is_noun(mark, records) for mark in clause.marks)
    is_by_year = records.required and is_year(target.value, scene.today) and len(clause.telling) == 1
    return _described(clause, records, scene) if has_noun or is_by_year else []


def _just_spoken_of(clause: Clause, records: Records, scene: Scene) -> list[int]:
    """ "Remove it", of the record in the clause before or the one just saved."""
    is_an_order = clause.says("remove", "delete", "take", "exclude") or (clause.says("leave") and clause.says("off"))
    if clause.telling or clause.puzzling or not is_an_order or not clause.says("that", "it", "him", "her"):
        return []
    if clause.before and clause.before.telling:
        # "Collision on the Civic is steep, take it off" keeps the car.
        if records.required and not clause.has(Role.THEY) and clause.before.keys(Use.NAMES, Use.ANSWERS):
            return []
        for mark in clause.before.marks:
            if len(positions := referents(mark, records, scene)) == 1:
                return positions
        is_named = any(_is_noun(mark, records) for mark in clause.before.marks)
        positions = _described(clause.before, records, scene) if is_named else []
    else:
        positions = _current(records, scene)
    return positions if len(positions) == 1 else []


def _current(records: Records, scene: Scene) -> list[int]:
    positions = scene.positions(scene.asking, records.name) or scene.positions(scene.recent, records.name)
    return [at for at in positions if at < scene.sheet.count(records.name)]


def _described(clause: Clause, records: Records, scene: Scene) -> list[int]:
    """The records that fit everything that the clause says of them."""
    everyone = list(range(scene.sheet.count(records.name)))
    tests = [found for mark in clause.telling if (found := _picked_out(mark, records, scene)) is not None]
    if tests:
        return [at for at in everyone if all(at in found for found in tests)]
    if clause.says("last"):
        return everyone[-1:]
    current = _current(records, scene)
    return current if len(current) == 1 and clause.says("that", "this") else everyone


def _picked_out(mark: Mark, records: Records, scene: Scene) -> list[int] | None:
    keys = [Key(records.name, None, fact.name) for fact in records.fields]
    for key, fact in zip(keys, records.fields, strict=True):
        if isinstance(fact, Position) and (owners := pointed_at(mark, fact.of.name, scene)) is not None:
            return scene.positions([slot for slot in scene.slots(key) if scene.sheet.get(slot) in owners], records.name)
    if isinstance(mark.value, Fields):
        return referents(mark, records, scene)
    if (mark.value is not None and not mark.name) or mark.keys(Use.ANSWERS):
        return scene.positions([slot for key in keys for slot in holders(mark, key, scene)], records.name)
    return pointed_at(mark, records.name, scene)


def read_empty_lists(clauses: list[Clause], scene: Scene, notes: Notes) -> None:
    """ "No claims", "never had an accident", "a clean record"."""
    for name, records in scene.lists.items():
        key = Key(name)
        said = {
            m: c for c in clauses for m in c.marks if key in m.keys(Use.NOUN, Use.DENIES) and not (m.used and m.negated)
        }
        denied = {mark: clause for mark, clause in said.items() if mark.negated != (key in mark.keys(Use.DENIES))}
        if records.required or not denied:
            continue
        mark, clause = next(iter(denied.items()))
        if len(said) == 1 and _outweighs_the_story(mark, clause, records):
            notes.withdraw([found for found in notes.findings if found.key.name == name])
        is_empty = all(where is clause for other, where in said.items() if other not in denied)
        is_empty = is_empty and not any(found.name == name for found in notes.latest)
        if is_empty and ((len(denied) == 1 and _is_partial(mark, clause, records, scene)) or _is_qualified(clause)):
            continue
        for other in {each for clause in denied.values() for each in clause.marks if each.negated}:
            other.used = True
        if is_empty:
            notes.find(key, [], mark, clause, named=True)


def _outweighs_the_story(noun: Mark, clause: Clause, records: Records) -> bool:
    """ "We had a leak but filed no claim"."""
    is_contrast = any(other.opener == "but" for other in clause.sentence)
    has_exception = any(other.says("other", "since", "more", "else", "except", "one") for other in clause.sentence)
    return stem(noun.word) == records.noun and is_contrast and not has_exception


def _is_partial(noun: Mark, clause: Clause, records: Records, scene: Scene) -> bool:
    """ "No accidents" does not take back a ticket, nor "no water claims" a fire."""
    if noun.keys(Use.DENIES):
        return False
    is_of_one_kind = any(mark.negated and mark.keys(Use.ANSWERS) and not mark.keys(Use.NOUN) for mark in clause.marks)
    has_records = bool(scene.sheet.count(records.name))
    return is_of_one_kind or (has_records and (stem(noun.word) != records.noun or clause.says("other", "more")))


def _is_qualified(clause: Clause) -> bool:
    return any(other.opener == "but" and (other.aside or other.puzzling) for other in clause.sentence)
