"""Tells a bare value that may be an answer from one that is about something else."""

from core.facts.choices import Choice
from core.facts.dates import Date
from core.facts.numbers import Age, Number, Year
from core.facts.places import Zip
from core.reading.grammar import COPULAS, Role
from core.reading.marks import Fields, Key, Mark, Quantity, Use, When
from core.reading.scene import Scene
from core.reading.spelling import is_common
from core.reading.syntax.clauses import Clause
from core.reading.syntax.ordinals import is_a_pick
from core.reading.values.fitting import is_year
from core.reading.values.noting import is_bound

SMALLEST_TELLING_NUMBER = 100
"""A smaller number could be almost anything."""
_DATING = frozenset({"in", "on", "since", "for", "until"})
_BEFORE_A_TIME = frozenset({"in", "since", "from", "until", "during", "early", "mid", "late"})
_LOOKING_AHEAD = _DATING | {"by", "from"}


def is_of_something_else(mark: Mark, clause: Clause, scene: Scene) -> bool:
    """ "3 dogs", "my dog is 6", or the "never" of "never had a claim"."""
    value = mark.value
    if value is None:
        return clause.puzzling or any(_claims_the_null(other, scene) for other in clause.marks if other is not mark)
    if isinstance(value, Quantity | When) and is_bound(mark, clause):
        return True
    if not isinstance(value, Quantity):
        return False
    if value.ordinal:
        return clause.puzzling
    before, after = clause.beside(mark, -1), clause.beside(mark, 1)
    if before.word in COPULAS and clause.beside(mark, -2).unknown and not clause.topics:
        return True
    if value.span:
        # "30-year shingles" are rated for that long.
        return not value.tense and bool(after.keys(Use.ANSWERS)) and len(clause.sentence) > 1 and value.number >= 20
    if value.money:
        return after.word in ("per", "/")
    is_before_its_town = len(value.digits) == 5 and scene.asks(Zip) and not is_common(after.word)
    if after.unknown and not is_before_its_town and not (is_year(value, scene.today) and clause.topics):
        return True
    return value.number < SMALLEST_TELLING_NUMBER and (clause.puzzling or before.word == "im")


def _claims_the_null(mark: Mark, scene: Scene) -> bool:
    if nouns := mark.keys(Use.NOUN):
        return mark.negated or not scene.lists[nouns[0].name].required
    return mark.negated or (mark.telling and not mark.used and not isinstance(mark.value, Fields))


def is_foreign(mark: Mark, key: Key, clause: Clause, scene: Scene) -> bool:
    """Its clause is about some other fact, so the value is too: "we bought it in 2015"."""
    if not {key, Key(key.name)}.isdisjoint(clause.keys(Use.DECOY)) or is_said_as_a_year(mark, key, clause, scene):
        return True
    if isinstance(fact := scene.facts[key], Zip):
        return is_year(mark.value, scene.today) and _says_when(mark, clause)
    if not isinstance(mark.value, Quantity | When):
        return False
    if isinstance(fact, Choice) and isinstance(mark.value, Quantity) and mark.value.ordinal:
        return not is_a_pick(mark, clause)
    if any(rule(mark, key, clause, scene) for rule in (_only_dates_a_deed, _counts_another, dates_a_thing)):
        return True
    if isinstance(mark.value, When) and mark.value.nearby and mark.rivals:
        return not (isinstance(fact, Date) and key in scene.asked)  # "I'll look this weekend".
    is_due = clause.beside(mark, -1).word in _LOOKING_AHEAD and not _is_long_past(mark, scene)
    if is_due and isinstance(fact, Date) and not fact.ahead:
        return True  # "I need insurance by June 15" gives no birth date.
    if isinstance(fact, Date) and fact.ahead and clause.has(Role.PRESENT):
        return False  # "My Geico policy ends July 31".
    subject = next((other for other in clause.left_of(mark) if other.telling), None)
    keys = subject.keys(Use.NAMES, Use.ANSWERS, Use.NOUN) if subject else []
    if not subject or not keys or any(_is_kindred(other, key, scene) for other in keys):
        return False
    is_a_time = mark.value.tense == "ago" if isinstance(mark.value, Quantity) else mark.value.day is None
    return is_a_time or clause.beside(mark, -1).word in _DATING or (bool(subject.keys(Use.NAMES)) and not subject.used)


def _counts_another(mark: Mark, key: Key, clause: Clause, scene: Scene) -> bool:
    """ "Two wood stoves", "2 furnaces"."""
    figure, thing = mark.value, clause.beside(mark, 1)
    if not isinstance(figure, Quantity) or figure.span or figure.money or figure.number >= SMALLEST_TELLING_NUMBER:
        return False
    names = [] if thing.used else thing.keys(Use.NAMES)
    return bool(names) and not any(_is_kindred(other, key, scene) for other in names)


def dates_a_thing(mark: Mark, key: Key, clause: Clause, scene: Scene) -> bool:
    """ "It's a 2018" and "the car is 2018" do not say when anything happened."""
    if not (scene.is_event(key) and is_year(mark.value, scene.today)):
        return False
    subjects = {noun.name for noun in clause.keys(Use.NOUN)}
    if key.name in subjects or any(other.telling or other.unknown for other in clause.right_of(mark)):
        return False
    return mark.follows == "a" or (mark.follows in COPULAS and bool(subjects))


def _is_long_past(mark: Mark, scene: Scene) -> bool:
    return isinstance(when := mark.value, When) and when.year is not None and when.year < scene.today.year


def _is_kindred(other: Key, key: Key, scene: Scene) -> bool:
    if scene.is_event(key):
        return other.name in scene.lists and (other.name == key.name or other.field is None)
    return other == key or scene.row_mates(other, key) or other == Key(key.name)


def takes_an_amount(key: Key, scene: Scene) -> bool:
    return isinstance(scene.facts[key], Number) and not isinstance(scene.facts[key], Year | Age)


def is_said_as_a_year(mark: Mark, key: Key, clause: Clause, scene: Scene) -> bool:
    """ "It's a 2018" and "in 1995" are no amounts, though "a 2000 sq ft house" has one."""
    if not (is_year(mark.value, scene.today) and takes_an_amount(key, scene)):
        return False
    if any(key in other.keys(Use.UNIT) for other in clause.right_of(mark)[:2]):
        return False
    is_named = key in clause.beside(mark, 1).keys(Use.NAMES) or scene.is_event(key)
    return _says_when(mark, clause) or (not is_named and mark.follows in ("a", "an", "year"))


def _says_when(year: Mark, clause: Clause) -> bool:
    return year.follows in _BEFORE_A_TIME and clause.beside(year, 1).word != "to"


def _only_dates_a_deed(mark: Mark, key: Key, clause: Clause, scene: Scene) -> bool:
    """A car that was bought or paid off "in 2020" is not a 2020."""
    is_its_own_year = isinstance(scene.facts[key], Year) and key.field is not None and not scene.is_event(key)
    is_its_age = mark.follows == "from" and not clause.says("had")
    return is_its_own_year and key not in scene.asked and _says_when(mark, clause) and not is_its_age
