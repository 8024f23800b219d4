"""Values that name no fact. They correct something, or go to the open question or the record being described.

Similar facts that are asked together take one value for all, or one each: "500 for both", "2018, 2019, never".
"""

from core.facts.choices import Choice
from core.facts.edits import Slot
from core.facts.numbers import Age, Amount, Year
from core.facts.records import Position
from core.language.en.candidates import Candidates
from core.language.en.coercion import fit, is_year
from core.language.en.context import ReadContext
from core.language.en.lexicon import WordRole
from core.language.en.spans import Fields, Key, Literal, Quantity, Span, Use, When, key_of
from core.language.en.syntax.clauses import Clause
from core.language.en.values.corrections import by_old_value, recent_slots, settle_on
from core.language.en.values.noting import (
    MIN_DISTINCTIVE_NUMBER,
    is_about_another_fact,
    is_in_thousands,
    is_of_something_else,
    is_unassigned,
    note,
)
from core.language.en.values.unasked import place_unasked

RECENT_YEARS = 12
Loose = tuple[Span, Clause]


def read_bare(clauses: list[Clause], context: ReadContext, candidates: Candidates) -> None:
    loose = [
        (span, clause)
        for clause in clauses
        for span in clause.spans
        if is_unassigned(span) and not span.name and not is_of_something_else(span, clause)
    ]
    for span, clause in loose:
        # In "the 2024 claim was 8500, not 7000", the year only says which.
        if span.value is not None and not clause.beside(span, 1).keys(Use.NOUN):
            by_old_value(span, clause, context, candidates)
    fresh = [
        (span, clause) for span, clause in loose if not (span.used or (span.value and WordRole.OOPS in clause.cues))
    ]
    share_among_twins(fresh, clauses, context, candidates)
    for span, clause in loose:
        if not span.used:
            _place(span, clause, context, candidates)


def _place(span: Span, clause: Clause, context: ReadContext, candidates: Candidates) -> None:
    keys = _possible_keys(span, clause, context)
    unfilled = [key for key in keys if not _is_filled(key, span, clause, context, candidates)]
    valid = [key for key in unfilled if (found := fit(span, key, context)) and found.valid]
    best = min(valid, key=lambda key: not _is_natural(span, key, clause, context), default=None)
    if slots := _corrected_slots(span, best, clause, context, candidates):
        settle_on(slots, span, clause, context, candidates)
    elif best:
        note(best, span, clause, context, candidates)
    elif span.value is not None:
        rivalled = [key for key in keys if _rivals_an_answer(span, key, context, candidates)]
        if not (rivalled and span.follows in ("it", "is", "was")):
            place_unasked(span, clause, unfilled, context, candidates)
        # A second answer to the same question, with nowhere else to go, puts the first in doubt.
        for key in () if span.used else rivalled[:1]:
            note(key, span, clause, context, candidates)


def _corrected_slots(
    span: Span, best: Key | None, clause: Clause, context: ReadContext, candidates: Candidates
) -> list[Slot]:
    """The answers just given that the value may correct. `best` is the fact that it would otherwise go to."""
    cues = clause.cues
    if span.value is None or not (clause.corrects or WordRole.NO in cues) or clause.keys(Use.DECOY):
        return []
    if isinstance(span.value, When) and span.value.vague:
        return []  # "Actually I work from home now" corrects no date.
    recent = [slot for slot in recent_slots(span, clause, context) if key_of(slot) not in candidates.latest]
    if not recent or best is None or WordRole.OOPS in cues:
        return recent
    if WordRole.ACTUALLY in cues and best in context.asked and key_of(recent[0]) != best and not candidates.found:
        # "Actually 3" could correct the last answer or give the next.
        return [*recent, next(slot for slot in context.asking if key_of(slot) == best)]
    return []


def _rivals_an_answer(span: Span, key: Key, context: ReadContext, candidates: Candidates) -> bool:
    first, found = candidates.latest.get(key), fit(span, key, context)
    is_open = first and not first.named and key in context.asked
    return bool(is_open and found and found.direct and (found.valid or is_in_thousands(found, key, context)))


def _is_natural(span: Span, key: Key, clause: Clause, context: ReadContext) -> bool:
    """Of the facts that could take a value, whether it looks like this one's."""
    fact, found = context.facts[key], fit(span, key, context)
    if is_year(span.value, context.today) and isinstance(fact, Year | Amount):
        return isinstance(fact, Amount) == _is_a_sum(span, clause, context)
    return bool(found and found.direct)


def _is_a_sum(figure: Span, clause: Clause, context: ReadContext) -> bool:
    """2000 is no year in "they paid 2000", nor where an amount alone was asked for."""
    is_paid = figure.follows in ("paid", "cost") or any(other.word == "for" for other in clause.left_of(figure)[:2])
    return is_paid or (context.asks(Amount) and not (context.asks(Year) or clause.topics or figure.follows == "in"))


def _possible_keys(span: Span, clause: Clause, context: ReadContext) -> list[Key]:
    """What the value may be answering: the event being told, the open question, or the record being described."""
    value = span.value
    asked = [key for key in context.asked if key not in context.asked_twins]
    if value is None or (isinstance(value, Quantity) and value.ordinal):
        keys = _for_a_pick(span, asked, context) if len(clause.informative) <= 1 else []
    elif isinstance(value, When) and value.vague and len(clause.informative) > 1:
        keys = []
    else:
        fields = _record_fields(span, asked, clause, context)
        told = [key for key in fields if context.is_event(key) and key.name in clause.topics]
        keys = list(dict.fromkeys((*told, *asked, *fields)))
    return [
        key
        for key in keys
        if not isinstance(context.facts[key], Position) and not is_about_another_fact(span, key, clause, context)
    ]


def _record_fields(span: Span, asked: list[Key], clause: Clause, context: ReadContext) -> list[Key]:
    """The fields that could take the value, of the records that are being described."""
    lists = clause.topics | {key.name for key in asked}
    if isinstance(span.value, Literal):
        # "We're in Colorado" is not said of the driver who was named last.
        after = clause.beside(span, 1).value
        if (isinstance(after, Quantity) and len(after.digits) == 5) or (
            span.follows == "in" and clause.says("we", "im", "i")
        ):
            return []
        lists = lists if clause.before and not clause.topics else clause.topics
    return [key for key in context.facts if key.field and key.name in lists and _is_plainly(span, key, context)]


def _for_a_pick(span: Span, asked: list[Key], context: ReadContext) -> list[Key]:
    """ "The first one" picks from a list only when one list was offered."""
    choices = [key for key in asked if isinstance(context.facts[key], Choice)]
    is_unclear = span.value is not None and (span.word.isdigit() or len(choices) > 1)
    return [key for key in asked if not (is_unclear and key in choices)]


def _is_plainly(span: Span, key: Key, context: ReadContext) -> bool:
    """A field that was not asked takes only a value that could be nothing else."""
    fact, value = context.facts[key], span.value
    if isinstance(fact, Choice) or not (found := fit(span, key, context)):
        return False
    if not isinstance(value, Quantity):
        return context.is_event(key) or isinstance(value, Literal) or (found.direct and found.valid)
    if isinstance(fact, Amount):
        return value.money or (context.is_event(key) and value.number >= MIN_DISTINCTIVE_NUMBER)
    if context.is_event(key):
        return found.direct or bool(value.tense) or is_year(value, context.today)
    if isinstance(fact, Age):
        return bool(value.span) and not value.tense
    return is_year(value, context.today) if isinstance(fact, Year) else bool(value.per_year)


def _is_filled(key: Key, span: Span, clause: Clause, context: ReadContext, candidates: Candidates) -> bool:
    """The message already gave this fact, and has not gone on to another record."""
    if (last := candidates.latest.get(key)) is None:
        return False
    if not context.is_event(key):
        return key.field is None or not clause.topics or (last.clause is clause and len(clause.informative) < 4)
    # After an event's year, a four-digit number that is no recent year is its amount.
    figure = span.value
    is_a_figure = isinstance(context.facts[key], Year) and isinstance(figure, Quantity) and not figure.tense
    return is_a_figure and not ((found := fit(span, key, context)) and context.today.year - RECENT_YEARS <= found.raw)


def share_among_twins(loose: list[Loose], clauses: list[Clause], context: ReadContext, candidates: Candidates) -> None:
    if not (twins := context.asked_twins):
        return
    for stretch in _by_record(clauses):
        named = _spoken_for(stretch, candidates)
        values = [
            (span, clause) for span, clause in loose if clause in stretch and _suits(span, twins[0], clause, context)
        ]
        keys = [key for key in twins if key not in named]
        for (span, clause), key in _assigned_in_order(values, keys, context) if values else ():
            note(key, span, clause, context, candidates)


def _spoken_for(clauses: list[Clause], candidates: Candidates) -> set[Key]:
    """The facts that have a value of their own, or are denied by name."""
    denied = (span for clause in clauses for span in clause.spans if span.negated and len(span.senses) == 1)
    return {
        *(found.key for found in candidates.found if found.clause in clauses),
        *(key for span in denied for key in span.keys(Use.NAMES)),
    }


def _by_record(clauses: list[Clause]) -> list[list[Clause]]:
    stretches: list[list[Clause]] = [[]]
    for clause in clauses:
        if any(isinstance(span.value, Fields) or span.nth for span in clause.spans):
            stretches.append([])
        stretches[-1].append(clause)
    return stretches


def _suits(span: Span, key: Key, clause: Clause, context: ReadContext) -> bool:
    told = (year for year in context.of_kind(Year) if year.name in clause.topics and context.is_event(year))
    if any(fit(span, year, context) for year in told) or not (found := fit(span, key, context)):
        return False
    return (found.valid or not clause.corrects) and not is_about_another_fact(span, key, clause, context)


def _assigned_in_order(values: list[Loose], keys: list[Key], context: ReadContext) -> list[tuple[Loose, Slot]]:
    span, clause = values[0]
    is_sweeping = span.value is None or clause.has(WordRole.ALL, WordRole.REST)
    is_aimed = len(values) > 1 and any(each.beside(value, 1).head == "for" for value, each in values)
    if not is_sweeping and (is_aimed or any(other.has_unknown_words for other in clause.sentence)):
        return []  # Other words may say which is which: "sewer 2003", "250 for that one".
    if len(values) == len(keys):
        return list(zip(values, keys, strict=True))
    if len(values) == 1 and (is_sweeping or len(keys) == len(context.asked_twins)):
        return [(values[0], key) for key in keys]
    slots = [slot for slot in context.asking if key_of(slot) in keys]
    return list(zip(values, slots, strict=True)) if len(values) == len(slots) else []
