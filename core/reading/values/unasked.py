"""A bare value that answers nothing open. It is refused, or goes to the only fact that it could be for."""

from core.facts.edits import Slot
from core.facts.numbers import Age, Amount, Number, Year
from core.reading.findings import Notes
from core.reading.grammar import Role
from core.reading.marks import Key, Literal, Mark, Quantity, When, key_of
from core.reading.scene import Scene
from core.reading.syntax.clauses import Clause
from core.reading.values.corrections import recent_slots, settle_on
from core.reading.values.fitting import fit, is_amount_choice
from core.reading.values.noting import note
from core.reading.values.relevance import SMALLEST_TELLING_NUMBER, is_foreign

MOST_WORDS_AROUND_A_BARE_CHANGE = 3
FAR_OUT_TIMES = 50


def place_unasked(mark: Mark, clause: Clause, unfilled: list[Key], scene: Scene, notes: Notes) -> None:
    value = mark.value
    if (isinstance(value, When) and value.vague) or (isinstance(value, Quantity) and value.ordinal):
        return
    # The right kind of thing, and out of range: validation gives the reason.
    refusing = [key for key in unfilled if fit(mark, key, scene) and (key in scene.asked or scene.is_event(key))]
    if notes.findings:
        if refusing and _beside_its_mate(mark, clause, scene, notes):
            return
        refusing = [key for key in refusing if not _is_far_out(mark, key, scene)]
    if not clause.corrects:
        if refusing and not (clause.puzzling and isinstance(value, Quantity)):
            note(refusing[0], mark, clause, scene, notes)
        if refusing or any(key not in notes.latest and fit(mark, key, scene) for key in scene.asked_twins):
            return
    if _beside_its_mate(mark, clause, scene, notes) or _is_doubtful(mark, clause):
        return
    if slots := _offered_for_change(mark, scene) or _only_fit(mark, clause, scene, notes):
        settle_on(slots, mark, clause, scene, notes)
    elif clause.corrects:
        recent = recent_slots(mark, clause, scene, snug=False)
        settle_on(
            refusing[:1] if refusing and not (recent and Role.OOPS in clause.cues) else recent,
            mark,
            clause,
            scene,
            notes,
        )


def _is_far_out(mark: Mark, key: Key, scene: Scene) -> bool:
    """Nobody means 900 stories."""
    fact, value = scene.facts[key], mark.value
    return isinstance(fact, Number) and isinstance(value, Quantity) and value.number > fact.at_most * FAR_OUT_TIMES


def _is_doubtful(mark: Mark, clause: Clause) -> bool:
    """A figure among unknown words, other than a ZIP code in its usual place."""
    before = clause.beside(mark, -1)
    is_zip = isinstance(mark.value, Quantity) and len(mark.value.digits) == 5
    is_in_place = is_zip and (before.word == "in" or isinstance(before.value, Literal))
    return clause.puzzling and isinstance(mark.value, Quantity | When) and not is_in_place


def _beside_its_mate(mark: Mark, clause: Clause, scene: Scene, notes: Notes) -> bool:
    """A number next to the answer that it is asked along with: "metal roof, 6 years old", "a 1998 townhome"."""
    near = (clause, clause.before) if len(clause.telling) == 1 else (clause,)
    mates = sorted((f for f in notes.latest.values() if f.clause in near), key=lambda f: abs(f.mark.start - mark.start))
    for mate in () if clause.puzzling else mates:
        for key in scene.of_kind(Number):
            if (
                key in notes.latest
                or scene.is_event(key)
                or not scene.row_mates(key, mate.key)
                or scene.twins(key, mate.key)
            ):
                continue
            found = fit(mark, key, scene)
            is_sound = found and found.snug and (found.direct or isinstance(scene.facts[key], Age))
            if is_sound and not is_foreign(mark, key, clause, scene):
                note(key, mark, clause, scene, notes)
                return True
    return False


def _offered_for_change(mark: Mark, scene: Scene) -> list[Slot]:
    """After "I'll quote for Oregon. If it's kept in another state, tell me which"."""
    followed = [slot for slot in scene.recent if str(slot) in scene.sheet.followed]
    return [slot for slot in followed if scene.facts[key_of(slot)].because and fit(mark, key_of(slot), scene)]


def _only_fit(mark: Mark, clause: Clause, scene: Scene, notes: Notes) -> list[Key]:
    """The facts that a value could be for, going by the value alone."""
    keys = [key for key in scene.facts if key not in notes.latest and _could_take(key, mark, clause, scene)]
    # One of a fact's few choices is meant for it, rather than for some field that takes any figure.
    if any(is_amount_choice(scene.facts[key]) for key in keys):
        keys = [key for key in keys if is_amount_choice(scene.facts[key]) or key.field is None]
    held, unset = list(filter(scene.has, keys)), [key for key in keys if not scene.has(key)]
    if clause.corrects:
        return held or [key for key in unset if key.field is None]
    if isinstance(mark.value, Quantity) and mark.value.number < SMALLEST_TELLING_NUMBER and not mark.value.per_year:
        return []
    unset = [key for key in unset if not isinstance(scene.facts[key], Year)]
    unset = [key for key in unset if not isinstance(scene.facts[key], Amount) or scene.asks_alongside(key)]
    if isinstance(mark.value, Literal):
        return [key for key in unset if key.field is None] or unset or ([] if clause.puzzling else held)
    is_all_it_says = len(clause.marks) <= MOST_WORDS_AROUND_A_BARE_CHANGE + 1 and not scene.asking
    return unset or [key for key in held if is_all_it_says and not isinstance(scene.facts[key], Year)]


def _could_take(key: Key, mark: Mark, clause: Clause, scene: Scene) -> bool:
    fact, found = scene.facts[key], None if scene.is_event(key) else fit(mark, key, scene)
    if not (found and found.snug and found.direct) or is_foreign(mark, key, clause, scene):
        return False
    if fact.needed and not any(map(scene.sheet.applies, scene.slots(key))):
        return False
    if isinstance(fact, Number) and fact.unit and isinstance(quantity := mark.value, Quantity):
        # Whoever means square feet says so.
        return bool(quantity.per_year or (quantity.span and scene.has(key) and clause.corrects))
    return True
