"""Which saved fact a bare correction is about: "4, not 6", "no wait, 2019", "make it 5000"."""

from core.facts.edits import Alternative, Edit, Slot
from core.facts.numbers import Age, Number
from core.reading.clauses import Clause
from core.reading.findings import Notes
from core.reading.fitting import Fit, fit, is_amount_choice, is_year
from core.reading.grammar import Role
from core.reading.marks import Key, Mark, Quantity, Use, key_of
from core.reading.named import note
from core.reading.scene import Scene

MOST_ALTERNATIVES = 4
MOST_OLD_VALUES = 3


def old_marks(clause: Clause) -> list[Mark]:
    """The values that its sentence takes back."""
    olds = (mark for other in clause.sentence for mark in other.marks if mark.negated and not other.aside)
    return [mark for mark in olds if mark.value is not None or mark.keys(Use.ANSWERS)][:MOST_OLD_VALUES]


def holders(old: Mark, key: Key, scene: Scene) -> list[Slot]:
    found = fit(old, key, scene)
    return [slot for slot in scene.slots(key) if found and scene.holds(slot, found.raw)]


def mark_quoted_values(clauses: list[Clause]) -> None:
    """In "I said 6 but it's 4", the 6 is the old value."""
    for clause, following in zip(clauses, clauses[1:], strict=False):
        quoting = any(
            mark.word in ("said", "typed", "wrote", "put", "says") or mark.word == "i" and mark.end - mark.start == 2
            for mark in clause.marks
        )
        if quoting and (following.opener == "but" or following.corrects):
            kinds = {type(mark.value) for mark in following.marks if mark.value}
            for mark in clause.marks:
                if (
                    type(mark.value) in kinds
                    and not following.keys(Use.NAMES, Use.UNIT)
                    and following.sentence is clause.sentence
                ):
                    mark.negated = True


def by_old_value(mark: Mark, clause: Clause, scene: Scene, notes: Notes) -> bool:
    for old in old_marks(clause):
        if type(old.value) is not type(mark.value):
            continue
        slots = [slot for key in scene.facts if fit(mark, key, scene) for slot in holders(old, key, scene)]
        named = [key for other in clause.sentence for key in other.keys(Use.NAMES, Use.UNIT)]
        slots = [s for s in slots if key_of(s) in named] or [s for s in slots if s in scene.recent] or slots
        slots = [s for s in slots if str(s) not in scene.sheet.followed] or slots
        slots = [s for s in slots if (found := fit(old, key_of(s), scene)) and found.direct] or slots
        if slots:
            old.used = True
            return settle_on(slots, mark, clause, scene, notes)
    return False


def just_said(mark: Mark, clause: Clause, scene: Scene, notes: Notes) -> bool:
    """A correction within the message: "2100, no wait, 2200"."""
    if not clause.cues & {Role.OOPS, Role.ACTUALLY}:
        return False
    earlier = [found for found in notes.latest.values() if found.mark.start < mark.start and found.clause is not clause]
    last = max(earlier, key=lambda found: found.mark.start, default=None)
    if last is None or type(last.mark.value) is not type(mark.value) or not (new := fit(mark, last.key, scene)):
        return False
    for key in [found.key for found in earlier if found.mark is last.mark] if new.snug else ():
        note(key, new, mark, clause, scene, notes)
    return mark.used


def recent_slots(mark: Mark, scene: Scene, *, snug: bool = True) -> list[Slot]:
    fits = {
        slot: found for slot in scene.recent if (found := fit(mark, key_of(slot), scene)) and (found.snug or not snug)
    }
    slots = [slot for slot, found in fits.items() if found.direct] or list(fits)
    if is_year(mark.value, scene.today):
        slots = [
            slot for slot in slots if is_year(Quantity(scene.sheet[slot] or 0, str(scene.sheet[slot])), scene.today)
        ] or slots
    return [slot for slot in slots if str(slot) not in scene.sheet.followed] or slots


def only_fit(mark: Mark, scene: Scene, notes: Notes, *, unset: bool) -> list[Key]:
    """The facts that a value could be for, going by the value alone."""
    fits: dict[Key, Fit] = {}
    for key, fact in scene.facts.items():
        if (
            scene.is_event(key)
            or key in notes.latest
            or (unset and scene.has(key))
            or (not unset and not scene.has(key) and key.field)
        ):
            continue
        if not (found := fit(mark, key, scene)) or not (found.snug and found.direct):
            continue
        quantity = mark.value if isinstance(mark.value, Quantity) else None
        # Whoever means square feet says so.
        if isinstance(fact, Number) and fact.unit and not (quantity and quantity.per_year):
            if not (isinstance(fact, Age) and quantity and quantity.span and not unset):
                continue
        if key.field and not any(scene.sheet.applies(slot) for slot in scene.slots(key)) and fact.needed:
            continue
        fits[key] = found
    exact = [key for key in fits if is_amount_choice(scene.facts[key])]
    # A figure that is one of a fact's few choices is meant for it, unless a figure of that size is on file elsewhere.
    rivals = [key for key in fits if key not in exact and not key.field]
    return exact + rivals if exact else list(fits)


def settle_on(slots: list[Slot], mark: Mark, clause: Clause, scene: Scene, notes: Notes) -> bool:
    """Note the value if there is one place for it, and ask if there are a few."""
    keys = list(dict.fromkeys(map(key_of, slots)))
    fits = {key: found for key in keys if (found := fit(mark, key, scene))}
    if not fits or len(keys) > MOST_ALTERNATIVES:
        return False
    together = all(scene.twins(keys[0], key) for key in keys) and (scene.rows[keys[0]].together or clause.has(Role.ALL))
    if len(keys) == 1 or together:
        for key in keys:
            positions = [slot.position for slot in slots if key_of(slot) == key]
            note(key, fits[key], mark, clause, scene, notes).position = positions[0] if len(positions) == 1 else None
        return True
    if any(slot.field and slot.position is None for slot in slots):
        return False
    alternatives = tuple(
        Alternative(label=_label(slot, scene), edits=(Edit(slot=slot, value=fits[key_of(slot)].raw),)) for slot in slots
    )
    notes.doubts.append(scene.which("Which is that for", alternatives))
    mark.used = True
    return True


def _label(slot: Slot, scene: Scene) -> str:
    label = scene.facts[key_of(slot)].label
    return f"{label} ({scene.sheet.title(slot)})" if slot.field and scene.sheet.count(slot.name) > 1 else label


def pin_records(scene: Scene, notes: Notes) -> None:
    """An old value is accounted for by the new one, and may say which record is meant."""
    for finding in notes.findings:
        for old in old_marks(finding.clause):
            if fit(old, finding.key, scene):
                old.used = True
                if (
                    finding.key.field
                    and finding.position is None
                    and len(slots := holders(old, finding.key, scene)) == 1
                ):
                    finding.position = slots[0].position
