"""Values that name no fact. They correct something, or go to the open question or the record being described."""

from core.facts.choices import Choice
from core.facts.numbers import Age, Amount, Year
from core.facts.records import Position
from core.reading.findings import Notes
from core.reading.grammar import Role
from core.reading.marks import Key, Literal, Mark, Quantity, Use, When, key_of
from core.reading.scene import Scene
from core.reading.syntax.clauses import Clause
from core.reading.values.corrections import by_old_value, just_said, recent_slots, settle_on
from core.reading.values.fitting import fit, is_year
from core.reading.values.noting import is_loose, note
from core.reading.values.relevance import SMALLEST_TELLING_NUMBER, is_foreign, is_of_something_else
from core.reading.values.twins import share_among_twins
from core.reading.values.unasked import place_unasked

RECENT_YEARS = 12
"""In an event, a four-digit number from these years is its year, and any other may be its amount."""


def read_bare(clauses: list[Clause], scene: Scene, notes: Notes) -> None:
    loose = [
        (mark, clause)
        for clause in clauses
        for mark in clause.marks
        if is_loose(mark) and not mark.name and not is_of_something_else(mark, clause, scene)
    ]
    for mark, clause in loose:
        # In "the 2024 claim was 8500, not 7000", the year only says which.
        if mark.value is not None and not clause.beside(mark, 1).keys(Use.NOUN):
            by_old_value(mark, clause, scene, notes)
    fresh = [(mark, clause) for mark, clause in loose if not mark.used and not _takes_back(mark, clause, scene)]
    share_among_twins(fresh, clauses, scene, notes)
    for mark, clause in loose:
        if not mark.used and not just_said(mark, clause, scene, notes):
            _place(mark, clause, scene, notes)


def _takes_back(mark: Mark, clause: Clause, scene: Scene) -> bool:
    if mark.value is None or Role.OOPS not in clause.cues:
        return False
    return bool(clause.before and (clause.before.telling or clause.before.before)) or bool(
        recent_slots(mark, clause, scene)
    )


def _place(mark: Mark, clause: Clause, scene: Scene, notes: Notes) -> None:
    candidates = _candidates(mark, clause, scene)
    unfilled = [key for key in candidates if not _is_filled(key, mark, clause, scene, notes)]
    snug = [key for key in unfilled if (found := fit(mark, key, scene)) and found.snug]
    best = min(snug, key=lambda key: not _is_natural(mark, key, clause, scene), default=None)
    cues = clause.cues
    corrects = mark.value is not None and (clause.corrects or Role.NO in cues) and not clause.keys(Use.DECOY)
    recent = (
        [slot for slot in recent_slots(mark, clause, scene) if key_of(slot) not in notes.latest] if corrects else []
    )
    if recent and (best is None or Role.OOPS in cues):
        settle_on(recent, mark, clause, scene, notes)
    elif recent and Role.ACTUALLY in cues and best in scene.asked and key_of(recent[0]) != best and not notes.findings:
        # "Actually 3" could mend the last answer or give the next.
        asked = next(slot for slot in scene.asking if key_of(slot) == best)
        settle_on([*recent, asked], mark, clause, scene, notes)
    elif best:
        note(best, mark, clause, scene, notes)
    elif mark.value is not None:
        place_unasked(mark, clause, unfilled, scene, notes)
        _contest(mark, clause, candidates, scene, notes)


def _contest(mark: Mark, clause: Clause, candidates: list[Key], scene: Scene, notes: Notes) -> None:
    """A second answer to the same question, with nowhere else to go, puts the first in doubt."""
    for key in candidates:
        first, found = notes.latest.get(key), fit(mark, key, scene)
        # "June 14, I start my job on the 21st": a name among unknown words settles nothing.
        is_open = first and (not first.named or first.clause.puzzling)
        is_rival = is_open and found and found.snug and found.direct and not clause.puzzling
        if is_rival and not mark.used and key in scene.asked:
            note(key, mark, clause, scene, notes)


def _is_natural(mark: Mark, key: Key, clause: Clause, scene: Scene) -> bool:
    """Of the facts that could take a value, whether it looks like this one's."""
    fact, found = scene.facts[key], fit(mark, key, scene)
    if is_year(mark.value, scene.today) and isinstance(fact, Year | Amount):
        return isinstance(fact, Amount) == _is_a_sum(mark, clause, scene)
    return bool(found and found.direct)


def _is_a_sum(figure: Mark, clause: Clause, scene: Scene) -> bool:
    """2000 is no year in "they paid 2000", nor where an amount alone was asked for."""
    is_paid = figure.follows in ("paid", "cost") or any(other.word == "for" for other in clause.left_of(figure)[:2])
    return is_paid or (scene.asks(Amount) and not (scene.asks(Year) or clause.topics or figure.follows == "in"))


def _candidates(mark: Mark, clause: Clause, scene: Scene) -> list[Key]:
    """What the value may be answering: the event being told, the open question, or the record being described."""
    value = mark.value
    asked = [key for key in scene.asked if key not in scene.asked_twins]
    if value is None or (isinstance(value, Quantity) and value.ordinal):
        keys = _for_a_pick(mark, asked, scene) if len(clause.telling) <= 1 else []
    elif isinstance(value, When) and value.vague and len(clause.telling) > 1:
        keys = []
    else:
        goes_on = not isinstance(value, Literal) or (clause.before and not clause.topics)
        lists = clause.topics | {key.name for key in asked if goes_on}
        fields = [key for key in scene.facts if key.field and key.name in lists and _is_plainly(mark, key, scene)]
        if isinstance(value, Literal) and _places_the_household(mark, clause):
            fields = []
        told = [key for key in fields if scene.is_event(key) and key.name in clause.topics]
        keys = list(dict.fromkeys((*told, *asked, *fields)))
    return [
        key for key in keys if not isinstance(scene.facts[key], Position) and not is_foreign(mark, key, clause, scene)
    ]


def _places_the_household(mark: Mark, clause: Clause) -> bool:
    """ "We're in Colorado" is not said of the driver who was named last."""
    after = clause.beside(mark, 1).value
    has_a_zip = isinstance(after, Quantity) and len(after.digits) == 5
    return has_a_zip or (mark.follows == "in" and clause.says("we", "im", "i"))


def _for_a_pick(mark: Mark, asked: list[Key], scene: Scene) -> list[Key]:
    """ "The first one" picks from a list only when one list was offered."""
    choices = [key for key in asked if isinstance(scene.facts[key], Choice)]
    is_unclear = mark.value is not None and (mark.word.isdigit() or len(choices) > 1)
    return [key for key in asked if not (is_unclear and key in choices)]


def _is_plainly(mark: Mark, key: Key, scene: Scene) -> bool:
    """A field that was not asked takes only a value that could be nothing else."""
    fact, value = scene.facts[key], mark.value
    if isinstance(fact, Choice) or not (found := fit(mark, key, scene)):
        return False
    if not isinstance(value, Quantity):
        return scene.is_event(key) or isinstance(value, Literal) or (found.direct and found.snug)
    if isinstance(fact, Amount):
        return value.money or (scene.is_event(key) and value.number >= SMALLEST_TELLING_NUMBER)
    if scene.is_event(key):
        return found.direct or bool(value.tense) or is_year(value, scene.today)
    if isinstance(fact, Age):
        return bool(value.span) and not value.tense
    return is_year(value, scene.today) if isinstance(fact, Year) else bool(value.per_year)


def _is_filled(key: Key, mark: Mark, clause: Clause, scene: Scene, notes: Notes) -> bool:
    """The message already gave this fact, and has not gone on to another record."""
    if (last := notes.latest.get(key)) is None:
        return False
    if not scene.is_event(key):
        return key.field is None or not clause.topics or (last.clause is clause and len(clause.telling) < 4)
    is_a_figure = isinstance(scene.facts[key], Year) and isinstance(mark.value, Quantity) and not mark.value.tense
    return is_a_figure and not any(
        scene.today.year - RECENT_YEARS <= found.raw for found in filter(None, [fit(mark, key, scene)])
    )
