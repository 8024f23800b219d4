"""A bare value that answers nothing open. It is refused, or goes to the only fact that it could be for."""

from itertools import product

from core.facts.edits import Slot
from core.facts.numbers import Age, Amount, Number, Year
from core.facts.places import State
from core.language.en.candidates import Candidates
from core.language.en.coercion import fit, is_amount_choice
from core.language.en.context import ReadContext
from core.language.en.lexicon import WordRole
from core.language.en.spans import Key, Literal, Quantity, Span, When, key_of
from core.language.en.syntax.clauses import Clause
from core.language.en.values.corrections import settle_on
from core.language.en.values.noting import MIN_DISTINCTIVE_NUMBER, is_about_another_fact, note

MOST_WORDS_AROUND_A_BARE_CHANGE = 3


def place_unasked(
    span: Span, clause: Clause, unfilled: list[Key], context: ReadContext, candidates: Candidates
) -> None:
    value = span.value
    if (isinstance(value, When) and value.vague) or (isinstance(value, Quantity) and value.ordinal):
        return
    if key := _asked_with_a_neighbor(span, clause, context, candidates):
        note(key, span, clause, context, candidates)
        return
    # The value has the right type but is out of range. Pass it on, so that validation gives the reason.
    refusing = [key for key in unfilled if fit(span, key, context) and (key in context.asked or context.is_event(key))]
    if clause.corrects:
        keys = _fitting(span, clause, context, candidates)
        slots = list(filter(context.has, keys)) or [key for key in keys if key.field is None] or refusing[:1]
    elif refusing or any(key not in candidates.latest and fit(span, key, context) for key in context.asked_twins):
        slots = refusing[:1]
    else:
        slots = _only_fit(span, clause, context, candidates)
    settle_on(_offered_for_change(span, context) or slots, span, clause, context, candidates)


def _asked_with_a_neighbor(span: Span, clause: Clause, context: ReadContext, candidates: Candidates) -> Key | None:
    """A number next to the answer that it is asked along with: "metal roof, 6 years old", "a 1998 townhome"."""
    near = (clause, clause.before) if len(clause.informative) == 1 else (clause,)
    mates = [found for found in candidates.latest.values() if found.clause in near]
    unset = [key for key in context.of_kind(Number) if key not in candidates.latest and not context.is_event(key)]
    for mate, key in product(sorted(mates, key=lambda mate: abs(mate.span.start - span.start)), unset):
        found = context.asked_with(key, mate.key) and not context.twins(key, mate.key) and fit(span, key, context)
        is_sound = found and found.valid and (found.direct or isinstance(context.facts[key], Age))
        if is_sound and not is_about_another_fact(span, key, clause, context):
            return key
    return None


def _offered_for_change(span: Span, context: ReadContext) -> list[Slot]:
    """After "I'll quote for Oregon. If it's kept in another state, tell me which"."""
    followed = [slot for slot in context.recent if str(slot) in context.sheet.followed]
    return [slot for slot in followed if context.facts[key_of(slot)].because and fit(span, key_of(slot), context)]


def _fitting(span: Span, clause: Clause, context: ReadContext, candidates: Candidates) -> list[Key]:
    """The facts that a value could be for, going by the value alone."""
    value = span.value
    if isinstance(value, Quantity) and value.number < MIN_DISTINCTIVE_NUMBER and not (value.per_year or value.span):
        return []
    keys = [key for key in context.facts if key not in candidates.latest and _could_take(key, span, clause, context)]
    # One of a fact's few choices is meant for it, rather than for some field that takes any figure.
    if any(is_amount_choice(context.facts[key]) for key in keys):
        return [key for key in keys if is_amount_choice(context.facts[key]) or key.field is None]
    return keys


def _only_fit(span: Span, clause: Clause, context: ReadContext, candidates: Candidates) -> list[Key]:
    value = span.value
    keys = [key for key in _fitting(span, clause, context, candidates) if key not in context.of_kind(Year)]
    held = list(filter(context.has, keys))
    # After a mileage, a figure with no dollar sign is more likely another mileage than a price.
    is_a_sum = isinstance(value, Quantity) and (value.money or not any(key.field for key in candidates.latest))
    amounts = [key for key in context.of_kind(Amount) if not (is_a_sum and context.asks_alongside(key))]
    unset = [key for key in keys if key not in held and key not in amounts]
    if isinstance(value, Literal):
        return sorted(unset, key=lambda key: bool(key.field))[:1] or held
    is_all_it_says = len(clause.spans) <= MOST_WORDS_AROUND_A_BARE_CHANGE + 1 and not context.asking
    return unset or held * is_all_it_says


def _could_take(key: Key, span: Span, clause: Clause, context: ReadContext) -> bool:
    fact, found = context.facts[key], None if context.is_event(key) else fit(span, key, context)
    if not (found and found.valid and found.direct) or is_about_another_fact(span, key, clause, context):
        return False
    if isinstance(fact, State) and clause.has(WordRole.THEY, WordRole.ALL) and not clause.says("in"):
        return False  # "Mine is Ohio, his is Texas" does not say where they live.
    if fact.needed and not any(map(context.sheet.applies, context.slots(key))):
        return False
    if isinstance(fact, Amount) and key.field and context.has(key):
        return bool(getattr(span.value, "money", False))  # "Put it back to 22000" may be a price or a mileage.
    if isinstance(fact, Number) and fact.unit and isinstance(quantity := span.value, Quantity):
        # An area counts only when it is given with its unit.
        return bool(quantity.per_year or (quantity.span and context.has(key) and clause.corrects))
    return True
