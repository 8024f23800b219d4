"""Words that are themselves answers: "brick", "paid off", "no collision", "same as mine", "original roof"."""

from itertools import pairwise, product

from core.facts.choices import Choice, Several
from core.facts.numbers import Age, Number
from core.facts.places import State
from core.language.en.candidates import Candidate, Candidates
from core.language.en.coercion import fit
from core.language.en.context import ReadContext
from core.language.en.lexicon import WordRole
from core.language.en.spans import Key, Span, Use, key_of
from core.language.en.syntax.clauses import Clause
from core.language.en.values.noting import is_unassigned, note

_IN_PART = frozenset({"half", "part", "partly", "partially", "partial"})


def read_answers(clauses: list[Clause], context: ReadContext, candidates: Candidates) -> None:
    for clause in clauses:
        for span in clause.spans:
            if not span.negated:
                _read_answer(span, clause, context, candidates)
        has_a_value = any(span.value or is_unassigned(span) for span in clause.spans)
        if clause.has(WordRole.SAME) and not (has_a_value or clause.has(WordRole.ADD)):
            _copy_first_record(clause, context, candidates)


def read_hints(clauses: list[Clause], context: ReadContext, candidates: Candidates) -> None:
    """Words that only suggest an answer. A single word counts only if the message has given nothing else."""
    if any(each.corrects for each in clauses):
        return
    is_all_it_says = not (
        candidates.found or any(each.has(WordRole.NO, WordRole.NOT, WordRole.UNSURE) for each in clauses)
    )
    in_a_list_of_facts = [key for key in context.of_kind(Choice) if len(candidates.found) > 2 and not context.has(key)]
    for key in dict.fromkeys((*context.asked, *in_a_list_of_facts)):
        for hint, clause in product(getattr(context.facts[key], "hints", ()), clauses):
            is_the_reply = is_all_it_says and clause is clauses[0] and key in context.asked
            spans = (span for span in clause.spans if span.head in hint.words and (is_the_reply or " " in span.head))
            if (
                (span := next(spans, None))
                and key not in candidates.latest
                and not clause.has(WordRole.NOT, WordRole.NO)
            ):
                candidates.find(key, hint.value, span, clause).unsure = True


def read_nulls(clauses: list[Clause], context: ReadContext, candidates: Candidates) -> None:
    """A fact that may be null is denied by name ("no collision") or left out ("just comprehensive")."""
    for clause in clauses:
        for span in clause.spans:
            keys = [key for key in span.keys(Use.NAMES) if context.facts[key].none]
            # "No deductible" is not "no coverage".
            is_plain = len(keys) == 1 or not any(context.facts[key].answers for key in keys)
            if is_plain and span.negated and not span.used:
                for key in keys:
                    candidates.find(key, None, span, clause, named=True)
    for only in [found for found in candidates.latest.values() if found.value is not None and _is_the_only_one(found)]:
        for key in context.asked:
            if key not in candidates.latest and context.twins(key, only.key) and context.facts[key].none:
                candidates.find(key, None, only.span, only.clause)


def _is_the_only_one(found: Candidate) -> bool:
    """ "Just comprehensive", "comp only"."""
    clauses = (found.clause, found.clause.before or found.clause)
    return any(
        (first.has(WordRole.ONLY) and first.word != "instead" and found.key in second.keys(Use.NAMES))
        or (found.key in first.keys(Use.NAMES) and second.word == "only")
        for clause in clauses
        for first, second in pairwise(span for span in clause.spans if not span.filler)
    )


def _read_answer(span: Span, clause: Clause, context: ReadContext, candidates: Candidates) -> None:
    if span.word == "both" and not clause.informative:
        for key in context.asked:
            note(key, span, clause, context, candidates)
    was_used = span.used
    for key, use, value, vague in span.senses:
        fact = context.facts[key]
        if use is not Use.ANSWERS or isinstance(fact, Several) or (value is None and vague):
            continue
        # "Garaged in Ohio" used the word as a name. "Closing on Friday" still says that they are buying.
        is_spent = was_used and (value is None or span.end - span.start == 1 or _is_settled(key, context, candidates))
        if not (is_spent or _describes_another(span, key, clause, context, candidates)):
            blend = fact.blend if isinstance(fact, Choice) and clause.beside(span, -1).word in _IN_PART else None
            found = candidates.find(key, blend or value, span, clause, named=True)
            found.unsure = was_used and context.has(key)


def _is_settled(key: Key, context: ReadContext, candidates: Candidates) -> bool:
    yields = fact.yields if isinstance(fact := context.facts[key], Choice) else None
    if key in candidates.latest and candidates.latest[key].value != yields:
        return True
    return context.has(key) and not (yields and context.holds(key, yields))


def _describes_another(span: Span, key: Key, clause: Clause, context: ReadContext, candidates: Candidates) -> bool:
    """A word that stands for a number gives way to a figure, and may be said of something else: "a new furnace"."""
    if not isinstance(context.facts[key], Number):
        return False
    has_figure = any(other.value and is_unassigned(other) and fit(other, key, context) for other in clause.spans)
    named = clause.beside(span, 1).keys(Use.NAMES, Use.UNIT)
    return key in candidates.latest or has_figure or (bool(named) and key not in named)


def _copy_first_record(clause: Clause, context: ReadContext, candidates: Candidates) -> None:
    """ "Same as mine", said of a second driver's state or a second car's parking."""
    same = next(span for span in clause.spans if span.has(WordRole.SAME))
    kind = State if clause.says("state") else Choice | State
    for slot in context.asking:
        key, first = key_of(slot), slot._replace(position=0)
        is_open = slot.position and first in context.sheet and key not in candidates.latest
        if is_open and isinstance(context.facts[key], kind):
            candidates.find(key, context.sheet[first], same, clause).position = slot.position


def read_derived(clauses: list[Clause], context: ReadContext, candidates: Candidates) -> None:
    for clause in clauses:
        for span in clause.spans:
            if span.has(WordRole.ORIGINAL) and not span.negated:
                _read_original(span, clause, context, candidates)
            elif any(sense.use is Use.UNIT and sense.value for sense in span.senses):
                _convert(span, clause, candidates)


def _read_original(span: Span, clause: Clause, context: ReadContext, candidates: Candidates) -> None:
    for key in clause.keys(Use.NAMES):
        fact = context.facts[key]
        start = candidates.latest.get(Key(fact.dates_from.name)) if isinstance(fact, Age) and fact.dates_from else None
        held = candidates.latest.get(key)
        is_its_own = held.span is span if held else not span.used
        if start and is_its_own and not (start.unsure or start.rivals):
            candidates.withdraw([held] if held else [])
            candidates.find(key, max(0, context.today.year - int(start.value)), span, clause, named=True)


def _convert(unit: Span, clause: Clause, candidates: Candidates) -> None:
    """ "180 square meters" is offered in square feet."""
    for key, _, factor, _ in unit.senses:
        found = [
            found for found in candidates.found if found.key == key and found.clause is clause and found.span.value
        ]
        if factor and (nearest := min(found, key=lambda one: abs(one.span.end - unit.start), default=None)):
            nearest.value, *nearest.rivals = (round(raw * factor) for raw in (nearest.value, *nearest.rivals))
            nearest.unsure = True
