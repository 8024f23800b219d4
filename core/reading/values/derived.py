"""Values that are worked out from another: "built 2016, original roof", "I'm 19, my birthday is October 3"."""

from datetime import date, timedelta

from core.facts.dates import Date, years_between
from core.facts.numbers import Age
from core.reading.findings import Finding, Notes
from core.reading.grammar import Role
from core.reading.marks import Key, Mark, Quantity, Use, When, is_whole
from core.reading.scene import Scene
from core.reading.syntax.clauses import Clause
from core.reading.tokens import stem
from core.reading.values.corrections import old_marks
from core.reading.values.fitting import is_year

AGES_YEARS = range(10, 100)
_DIRECTIONS = {"before": -1, "after": 1, "next": 1, "following": 1}


def read_derived(clauses: list[Clause], scene: Scene, notes: Notes) -> None:
    for clause in clauses:
        for mark in clause.marks:
            if mark.has(Role.ORIGINAL) and not mark.negated:
                _read_original(mark, clause, scene, notes)
            elif mark.word in _DIRECTIONS and not any(other.telling for other in clause.right_of(mark)[:2]):
                _count_from_the_day(mark, clause, scene, notes)
            elif any(sense.use is Use.UNIT and sense.value for sense in mark.senses):
                _convert(mark, clause, notes)
            elif isinstance(figure := mark.value, Quantity) and not mark.negated:
                if figure.tense == "aged":
                    _count_from_birth(mark, int(figure.number), clauses, clause, scene, notes)
                elif is_year(figure, scene.today) and not mark.used:
                    _mend_birth_year(mark, figure.digits, clause, scene, notes)
                elif _is_an_age(mark, figure) and not mark.used:
                    _complete_birthday(mark, int(figure.number), clause, scene, notes)


def _read_original(mark: Mark, clause: Clause, scene: Scene, notes: Notes) -> None:
    for key in clause.keys(Use.NAMES):
        fact = scene.facts[key]
        start = notes.latest.get(Key(fact.dates_from.name)) if isinstance(fact, Age) and fact.dates_from else None
        held = notes.latest.get(key)
        is_its_own = held.mark is mark if held else not mark.used
        if start and is_its_own and not (start.unsure or start.rivals or clause.puzzling):
            notes.withdraw([held] if held else [])
            notes.find(key, max(0, scene.today.year - int(start.value)), mark, clause, named=True)


def _count_from_the_day(mark: Mark, clause: Clause, scene: Scene, notes: Notes) -> None:
    """ "It ends January 31, so the day after". Any other step from that day is left unread."""
    is_relative = mark.word in ("after", "before")
    span = mark.follows if is_relative else clause.beside(mark, 1).word
    if stem(span) not in ("day", "week", "month"):
        return
    for found in [found for found in notes.findings if found.mark.start < mark.start]:
        if not (isinstance(fact := scene.facts[found.key], Date) and fact.ahead):
            continue
        is_linked = clause is found.clause or clause.opener == "so" or found.key in clause.keys(Use.NAMES)
        if clause.says("i", "we") and not (is_linked or clause.says("need", "want")):
            continue  # "January 15, we move in the next day".
        if span == "day" and (day := scene.cleaned(found.key, found.value)) and not found.rivals:
            found.value, found.unsure = str(date.fromisoformat(day[0]) + timedelta(_DIRECTIONS[mark.word])), True
        else:
            notes.withdraw([found])
            found.mark.used = False


def _convert(unit: Mark, clause: Clause, notes: Notes) -> None:
    """ "180 square meters" is offered in square feet."""
    for key, _, factor, _ in unit.senses:
        found = [found for found in notes.findings if found.key == key and found.clause is clause and found.mark.value]
        if factor and (nearest := min(found, key=lambda one: abs(one.mark.end - unit.start), default=None)):
            nearest.value, *nearest.rivals = (round(raw * factor) for raw in (nearest.value, *nearest.rivals))
            nearest.unsure = True


def _births(scene: Scene) -> list[Key]:
    return [key for key, fact in scene.facts.items() if isinstance(fact, Date) and key.field and not fact.ahead]


def _births_given(scene: Scene, notes: Notes) -> list[Finding]:
    births = _births(scene)
    return [found for found in notes.findings if found.key in births]


def _count_from_birth(mark: Mark, age: int, clauses: list[Clause], clause: Clause, scene: Scene, notes: Notes) -> None:
    """ "Born 9/22/88, licensed since I was 16". Among several people it is not plain whose birth counts."""
    if not (births := _births_given(scene, notes)):
        return
    notes.withdraw([found for found in notes.findings if found.mark is mark])
    mark.used = False
    people = [other for each in clauses for other in each.marks if other.name or other.keys(Use.KIN)]
    is_of_another = any(person.keys(Use.KIN) for person in people) and clause.sentence is not births[0].clause.sentence
    is_of_one = len(births) == 1 and sum(bool(person.name) for person in people) <= 1 and not is_of_another
    if is_of_one and (born := scene.cleaned(births[0].key, births[0].value)):
        for key in scene.of_kind(Age):
            if key.name == births[0].key.name and (key in clause.keys(Use.NAMES) or key in scene.asked):
                years = years_between(date.fromisoformat(born[0]), scene.today) - age
                notes.find(key, years, mark, clause, named=True)


def _is_an_age(mark: Mark, figure: Quantity) -> bool:
    return is_whole(figure.number, AGES_YEARS) and (figure.tense == "old" or mark.follows in ("im", "am", "he", "she"))


def _complete_birthday(mark: Mark, age: int, clause: Clause, scene: Scene, notes: Notes) -> None:
    births, today = _births_given(scene, notes), scene.today
    if len(births) != 1 or clause.puzzling or clause.telling != [mark]:
        return
    if isinstance(day := births[0].mark.value, When) and day.year is None and day.month and day.day:
        year = today.year - age - ((day.month, day.day) > (today.month, today.day))
        births[0].value, births[0].unsure, mark.used = f"{year}-{day.month:02}-{day.day:02}", True, True


def _mend_birth_year(mark: Mark, year: str, clause: Clause, scene: Scene, notes: Notes) -> None:
    """ "I said 1993, but it's really 1994" keeps the day."""
    olds = {old.value.digits: old for old in old_marks(clause) if isinstance(old.value, Quantity)}
    for key in _births(scene):
        slots = [slot for slot in scene.slots(key) if slot in scene.sheet and scene.sheet[slot][:4] in olds]
        if len(slots) == 1:
            saved = scene.sheet[slots[0]]
            notes.find(key, year + saved[4:], mark, clause).position = slots[0].position
            olds[saved[:4]].used = True
