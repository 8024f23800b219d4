"""Narrows each phrase to the senses that it can have here, and ties numbers to the words that they go with."""

from dataclasses import replace
from decimal import Decimal
from itertools import pairwise

from core.facts.choices import Choice
from core.facts.numbers import Age, Year
from core.facts.texts import Name
from core.reading.clauses import Clause
from core.reading.fitting import is_amount_choice
from core.reading.grammar import DEFINITE, Role
from core.reading.marks import Fields, Key, Literal, Mark, Quantity, Sense, Use, When
from core.reading.mentions import identity
from core.reading.scene import Scene

MOST_COUNTED_RECORDS = 20

_OF_A_LIST = (Use.NOUN, Use.KIN, Use.SIGN)


def settle(clauses: list[Clause], scene: Scene) -> None:
    for clause in clauses:
        for number, after in pairwise(clause.marks):
            if _small(number) and after.keys(Use.DECOY):
                number.become_filler()
        _fold_rates(clause)
        _count_nouns(clause)
        _count_unnamed(clause, scene)
        clause.topics = _topics(clause, scene)
        if clause.before and clause.opener and clause.keys(Use.NOUN) and _is_only_a_time(clause.before):
            clause.before.topics |= clause.topics
    for clause in clauses:
        named = {sense.key for mark in clause.marks for sense in mark.senses if _names(sense)}
        if (
            clause.before
            and clause.opener
            and not any(mark.value or mark.keys(Use.ANSWERS) for mark in clause.before.marks)
        ):
            named.update(clause.before.keys(Use.NAMES))
        for mark in clause.marks:
            if mark.senses:
                possible = [sense for sense in mark.senses if _is_possible(sense, mark, clause, named, scene)]
                mark.senses = _likeliest(possible, clause, named, scene)
        _fold_ranges(clause)
        _mute_scenery(clause, scene)


def _names(sense: Sense) -> bool:
    return sense.use is Use.NAMES and not sense.vague


def _is_only_a_time(clause: Clause) -> bool:
    return all(isinstance(mark.value, When | Quantity) for mark in clause.telling) and bool(
        clause.before is None or not clause.opener
    )


def _fold_rates(clause: Clause) -> None:
    """ "A month" belongs to the figure beside it. With no figure, it is a length of time."""
    for rate in clause.marks:
        if not (isinstance(period := rate.value, Quantity) and period.per_year and (period.span or not period.number)):
            continue
        for mark in (*clause.left_of(rate), *(() if period.span else clause.right_of(rate))):
            if isinstance(figure := mark.value, Quantity) and not (figure.span or figure.per_year or figure.ordinal):
                mark.value = replace(figure, per_year=period.per_year, digits="")
                rate.become_filler()
                break
        else:
            rate.value = replace(period, per_year=0)
            if not period.span:
                rate.become_filler()


def _small(mark: Mark) -> Quantity | None:
    value = mark.value
    plain = isinstance(value, Quantity) and not (value.money or value.span or value.tense or value.per_year)
    return value if plain and isinstance(value, Quantity) and value.number in range(MOST_COUNTED_RECORDS + 1) else None


def _count_nouns(clause: Clause) -> None:
    """ "Two water claims", "the second car", "driver 2", "claims: 0"."""
    for noun in clause.marks:
        if not (lists := {key.name for key in noun.keys(Use.NOUN, Use.KIN)}):
            continue
        left = [mark for mark in clause.left_of(noun)[:3] if not any(s.key.name in lists for s in mark.senses)]
        right = clause.right_of(noun)[:3]
        labelled = bool(right) and right[0].word == ":"
        after = right[labelled : labelled + 2]
        left = left[1:] if left and (left[0].unknown or left[0].word in ("more", "small", "minor")) else left
        if left and (number := _small(left[0])):
            figure, is_nth = left[0], number.ordinal
        elif after and (number := _small(after[0])) and not any(mark.keys(Use.UNIT) for mark in after):
            figure, is_nth = after[0], not labelled
        else:
            continue
        figure.become_filler()
        if is_nth:
            noun.nth = int(number.number)
        else:
            noun.count, noun.negated = int(number.number), not number.number


def _count_unnamed(clause: Clause, scene: Scene) -> None:
    """To "any claims?", "just one" counts them."""
    lists = [
        Key(key.name)
        for key in scene.asked
        if key.name in scene.lists
        and (key.field is None or key in identity(scene.lists[key.name]) and scene.lists[key.name].required)
    ]
    telling = [mark for mark in clause.telling if mark.value or not mark.roles]
    if lists and len(telling) == 1 and not clause.puzzling and not clause.corrects:
        mark, earlier = telling[0], clause.before and clause.before.telling
        if (
            (number := _small(mark))
            and not number.ordinal
            and not earlier
            and not (scene.lists[lists[0].name].required and (number.digits or number.number < 2))
        ):
            mark.value, mark.senses = None, (Sense(lists[0], Use.NOUN),)
            mark.count, mark.negated = int(number.number), not number.number


def _mute_scenery(clause: Clause, scene: Scene) -> None:
    """In "hail damaged the roof in 2025", the roof is only where it happened."""
    tells_event = any(map(scene.is_event, clause.keys(Use.ANSWERS))) or any(
        key.name in clause.topics and not scene.lists[key.name].required for key in clause.keys(Use.NOUN)
    )
    for mark in clause.marks if tells_event else ():
        facts = [scene.facts[key] for key in mark.keys(Use.NAMES, Use.ANSWERS) if not scene.is_event(key)]
        if any(
            isinstance(fact, Year | Age) or (isinstance(fact, Choice) and not is_amount_choice(fact)) for fact in facts
        ):
            mark.become_filler()


def _is_denied(noun: Mark, clause: Clause) -> bool:
    sides = (*clause.left_of(noun)[:5], *clause.right_of(noun)[:2])
    return noun.negated or any(mark.roles & {Role.NO, Role.NOT, Role.NONE} for mark in sides)


def _topics(clause: Clause, scene: Scene) -> set[str]:
    """A list is being talked about from its noun on, until some other fact comes up."""
    topics: set[str] = set()
    denied: set[str] = set()
    for mark in clause.marks:
        for sense in mark.senses:
            if sense.use in _OF_A_LIST and (not sense.vague or scene.asks_about(sense.key.name)):
                required = scene.sheet.records(sense.key.name).required
                if (
                    not required
                    or sense.use is Use.KIN
                    or mark.nth
                    or clause.has(Role.ADD, Role.ANOTHER)
                    or clause.marks[0] is mark
                ):
                    (denied if _is_denied(mark, clause) and not clause.has(Role.REMOVE) else topics).add(sense.key.name)
        if isinstance(mark.value, Fields):
            topics.update(key.name for key in mark.value.values if key.field)
        elif isinstance(mark.value, Literal) and mark.value.kind is Name:
            topics.update(key.name for key in scene.of_kind(Name) if key.field)
    about = {
        sense.key.name
        for mark in clause.marks
        for sense in mark.senses
        if not sense.vague and sense.use is not Use.DECOY
    }
    earlier = clause.before.topics if clause.before else set()
    if clause.corrects:
        earlier = earlier | {slot.name for slot in scene.recent if scene.is_event(slot)}
    for name in earlier - denied:
        foreign = any(
            mark.senses
            and not any(s.key.name == name or s.vague or s.use is Use.KIN for s in mark.senses)
            or any(_names(s) and s.key.field is None for s in mark.senses)
            for mark in clause.marks
        )
        if not foreign and not (topics - {name} and name not in about and scene.sheet.records(name).required):
            topics.add(name)
    return topics


def _is_possible(sense: Sense, mark: Mark, clause: Clause, named: set[object], scene: Scene) -> bool:
    key = sense.key
    if scene.is_event(key):
        if not (
            key.name in clause.topics or scene.asks_about(key.name) or key._replace(field=None) in clause.keys(Use.NOUN)
        ):
            return False
        return not sense.vague or key in scene.asked or sense.use is Use.ANSWERS and not clause.puzzling
    if not sense.vague or key in scene.asked:
        return True
    if sense.use is not Use.ANSWERS:
        right = clause.right_of(mark)[:2]
        if sense.use in _OF_A_LIST:
            return scene.asks_about(key.name)
        beside = [*right, *clause.left_of(mark)[:1]]
        return (
            any(other.word == ":" for other in right[:1])
            or (key.name in clause.topics or clause.corrects)
            and any(isinstance(other.value, Quantity) for other in beside)
            or (clause.has(Role.CHANGE) and any(other.word == "the" for other in clause.left_of(mark)[:1]))
        )
    if key in named:
        return True
    if sense.value is None or clause.puzzling or any(other.word in DEFINITE for other in clause.left_of(mark)[:1]):
        return False
    if not isinstance(sense.value, str) or len(clause.telling) > 1:
        return False
    alone = len(clause.marks) == 1 and not mark.roles and not scene.has(key)
    return alone or (
        clause.corrects
        and (scene.just_saved(key) or clause.has(Role.CHANGE, Role.REQUEST) and not mark.roles - {Role.LOWEST} or False)
    )


def _likeliest(senses: list[Sense], clause: Clause, named: set[object], scene: Scene) -> tuple[Sense, ...]:
    if len({sense.key for sense in senses}) < 2:
        return tuple(senses)
    answers = [sense for sense in senses if sense.use is Use.ANSWERS and sense.value is not None]
    of_events = [s for s in senses if scene.is_event(s.key) or (s.use in _OF_A_LIST and scene.asks_about(s.key.name))]
    if of_events and not any(
        sense.key in named or sense.key in scene.asked for sense in answers if sense not in of_events
    ):
        lists = {sense.key.name for sense in of_events}
        return tuple(sense for sense in senses if sense.key.name in lists)
    if len(answers) > 1:
        best = [s for s in answers if s.key in named] or [s for s in answers if s.key in scene.asked]
        return tuple(sense for sense in senses if sense not in answers or [sense] == best)
    return tuple(senses)


def _fold_ranges(clause: Clause) -> None:
    """ "10 or 12" and "10 to 12" offer two values for one fact. "From 6 to 4" gives the old one and the new."""
    marks = clause.marks
    for at, (first, link, second) in enumerate(zip(marks, marks[1:], marks[2:], strict=False)):
        if link.word not in ("or", "to") or not first.value or type(first.value) is not type(second.value):
            continue
        if link.word == "to" and (
            clause.has(Role.CHANGE, Role.REPLACE)
            or (at and marks[at - 1].word == "from")
            or not isinstance(first.value, Quantity)
        ):
            first.negated = not isinstance(first.value, Fields) or clause.has(Role.CHANGE)
            continue
        if isinstance(first.value, Quantity) and isinstance(second.value, Quantity):
            # "400 to 450k" and "10 or 12 years" say the unit once.
            scale = Decimal(1_000 if first.value.number * 100 < second.value.number else 1)
            first.value = replace(second.value, number=first.value.number * scale, digits=first.value.digits)
        second.rivals = [*first.rivals, first.value][-3:]
        first.become_filler()
