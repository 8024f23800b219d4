"""Which saved fact a bare correction is about: "4, not 6", "no wait, 2019", "make it 5000"."""

from core.facts.edits import Alternative, Edit, Slot
from core.facts.numbers import Year
from core.reading.findings import Finding, Notes
from core.reading.grammar import Role
from core.reading.marks import Key, Mark, Quantity, Use, key_of
from core.reading.scene import Scene
from core.reading.syntax.clauses import Clause
from core.reading.values.fitting import fit, is_year
from core.reading.values.noting import note
from core.reading.values.relevance import dates_a_thing, is_foreign, is_said_as_a_year, takes_an_amount

MOST_ALTERNATIVES = 4
MOST_OLD_VALUES = 3
FAR_OFF_TIMES = 3


def old_marks(clause: Clause) -> list[Mark]:
    """The values that its sentence takes back, or that were quoted just before it."""
    quoted = [lead] if (lead := clause.before) and not clause.opener and lead.has(Role.QUOTE) else []
    olds = (mark for other in (*quoted, *clause.sentence) if not other.aside for mark in other.marks if mark.negated)
    return [mark for mark in olds if mark.value is not None or mark.keys(Use.ANSWERS)][:MOST_OLD_VALUES]


def holders(old: Mark, key: Key, scene: Scene) -> list[Slot]:
    found = fit(old, key, scene) if scene.has(key) else None
    return [slot for slot in scene.slots(key) if scene.holds(slot, found.raw)] if found else []


def by_old_value(mark: Mark, clause: Clause, scene: Scene, notes: Notes) -> None:
    for old in old_marks(clause):
        if type(old.value) is not type(mark.value) or mark.used:
            continue
        slots = [slot for key in scene.facts for slot in holders(old, key, scene) if fit(mark, key, scene)]
        named = [key for other in clause.sentence for key in other.keys(Use.NAMES, Use.UNIT)]
        slots = [slot for slot in slots if key_of(slot) in named] or [s for s in slots if s in scene.recent] or slots
        if slots:
            old.used = True
            settle_on(_likeliest(slots, old, scene), mark, clause, scene, notes)


def just_said(mark: Mark, clause: Clause, scene: Scene, notes: Notes) -> bool:
    """A correction within the message: "2100, no wait, 2200"."""
    if clause.cues.isdisjoint({Role.OOPS, Role.ACTUALLY}):
        return False
    earlier = [found for found in notes.latest.values() if found.mark.start < mark.start and found.clause is not clause]
    last = max(earlier, key=lambda found: found.mark.start, default=None)
    if last and _mends_a_year_instead(mark, last, clause, scene):
        slots = [slot for key in scene.of_kind(Year) if not scene.is_event(key) for slot in scene.slots(key)]
        open_records = {slot.record for slot in scene.asking}
        settle_on([slot for slot in slots if slot.record in open_records] or slots, mark, clause, scene, notes)
        if notes.findings[-1].mark is mark:
            notes.findings[-1].unsure = not is_said_as_a_year(mark, last.key, clause, scene)
        return True
    if not last or type(last.mark.value) is not type(mark.value) or dates_a_thing(mark, last.key, clause, scene):
        return mark.used
    if (new := fit(mark, last.key, scene)) and new.snug:
        for key in [found.key for found in earlier if found.mark is last.mark]:
            note(key, mark, clause, scene, notes)
    return mark.used


def _mends_a_year_instead(mark: Mark, last: Finding, clause: Clause, scene: Scene) -> bool:
    """ "29k. Sorry, 2018": a year that is nowhere near the figure before it does not take its place."""
    old, new = last.mark.value, mark.value
    if not (isinstance(old, Quantity) and isinstance(new, Quantity) and is_year(new, scene.today)):
        return False
    if scene.is_event(last.key) or not takes_an_amount(last.key, scene):
        return False
    return old.number > new.number * FAR_OFF_TIMES or is_said_as_a_year(mark, last.key, clause, scene)


def recent_slots(mark: Mark, clause: Clause, scene: Scene, *, snug: bool = True) -> list[Slot]:
    """What the last turn saved that the value could take the place of."""
    slots = [slot for slot in scene.recent if (found := fit(mark, key_of(slot), scene)) and (found.snug or not snug)]
    slots = [slot for slot in slots if not is_foreign(mark, key_of(slot), clause, scene)]
    if is_year(mark.value, scene.today):
        slots = [slot for slot in slots if isinstance(scene.facts[key_of(slot)], Year)] or slots
    return _likeliest(slots, mark, scene)


def _likeliest(slots: list[Slot], mark: Mark, scene: Scene) -> list[Slot]:
    """Those that take the value as it stands, and that the customer gave rather than those that followed."""
    slots = [slot for slot in slots if (found := fit(mark, key_of(slot), scene)) and found.direct] or slots
    return [slot for slot in slots if str(slot) not in scene.sheet.followed] or slots


def settle_on(slots: list[Slot], mark: Mark, clause: Clause, scene: Scene, notes: Notes) -> None:
    """Note the value if there is one place for it, and ask if there are a few."""
    fits = {key: found for key in map(key_of, slots) if (found := fit(mark, key, scene))}
    keys = list(fits)
    if not 0 < len(keys) <= MOST_ALTERNATIVES:
        return
    are_twins = all(scene.twins(keys[0], key) for key in keys)
    if len(keys) == 1 or (are_twins and (scene.rows[keys[0]].together or clause.has(Role.ALL))):
        for key in keys:
            own = [slot for slot in slots if key_of(slot) == key]
            note(own[0] if len(own) == 1 else key, mark, clause, scene, notes)
    elif all(slot.position is not None or not slot.field for slot in slots):
        edits = [Edit(slot=slot, value=fits[key_of(slot)].raw) for slot in slots]
        notes.ask_which("Which is that for", [Alternative(label=_label(e.slot, scene), edits=(e,)) for e in edits])
        mark.used = True


def _label(slot: Slot, scene: Scene) -> str:
    label = scene.facts[key_of(slot)].label
    return f"{label} ({scene.sheet.title(slot)})" if slot.field and scene.sheet.count(slot.name) > 1 else label


def pin_records(scene: Scene, notes: Notes) -> None:
    """An old value is accounted for by the new one, and may say which record is meant."""
    removed = {edit.slot for edit in notes.edits if edit.remove}
    for finding in notes.findings:
        for old in old_marks(finding.clause):
            if not fit(old, finding.key, scene):
                continue
            old.used = True
            slots = [slot for slot in holders(old, finding.key, scene) if slot.record not in removed]
            if finding.position is None and len(slots) == 1:
                finding.position = slots[0].position
