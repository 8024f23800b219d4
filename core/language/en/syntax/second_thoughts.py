"""A message that corrects itself: "2100, no wait, 2200".

The new value is moved into the place of the old one, so that no later step has to know of the correction. Only one
figure or date in place of another is certain enough to be saved. Any other second thought is marked `revises`.
"""

from dataclasses import replace
from itertools import zip_longest

from core.facts.choices import YesNo
from core.facts.fact import Json
from core.language.en.coercion import is_year
from core.language.en.context import ReadContext
from core.language.en.lexicon import WordRole
from core.language.en.spans import Fields, Key, Literal, Quantity, Span, Use, Value, When
from core.language.en.syntax.clauses import Clause

LEAD_IN_CLAUSES = 3
RIVAL_RATIO, YEAR_LIKE_RATIO = 10, 2
"""How many times larger than a figure its correction may be, and how many if only one of the two could be a year."""

_TURNS = (WordRole.OOPS, WordRole.ACTUALLY)
_PARTICLES = (WordRole.YES, WordRole.NO, WordRole.NONE)
_PICKS = (WordRole.ALL, WordRole.LOWEST, WordRole.MIDDLE, WordRole.HIGHEST)
_HESITATIONS = ("hmm", "hm", "um", "uh", "oh")
_APOLOGIES = ("my", "typo", "oops", "whoops", "correction", "fat", "sorry", "actually", "extra", "dropped", "missed")


def apply_second_thoughts(clauses: list[Clause], context: ReadContext) -> None:
    answered: list[Clause] = []
    turn = None
    for clause, following in zip_longest(clauses, clauses[1:]):
        if clause.aside:
            continue
        if own := _turn_in(clause, following, answered, context):
            turn = own if turn is None or not _retracts(turn) else turn
        gives = clause.informative or any(span.has(*_PICKS, *_PARTICLES) and span is not own for span in clause.spans)
        if turn and (gives or following is None):
            _revise(turn, clause, answered, context)
            turn = None
        if _answers(clause, context) or clause.has(WordRole.REMOVE) or (gives and not clause.informative):
            answered.append(clause)


def _answers(clause: Clause, context: ReadContext) -> list[Span]:
    """Its values, and the words that are answers in themselves."""
    return [span for span in clause.informative if span.value or _facts_answered(span, context)]


def _facts_answered(span: Span, context: ReadContext) -> set[object]:
    """The items of a checklist all count as answers to one question."""
    items = (key for key in span.keys(Use.NAMES) if isinstance(context.facts[key], YesNo))
    return {*span.keys(Use.ANSWERS), *(id(context.rows.get(key)) for key in items)}


def _turn_in(clause: Clause, following: Clause | None, answered: list[Clause], context: ReadContext) -> Span | None:
    """The words with which a clause turns back on an earlier answer."""
    if not answered or answered[-1].has(WordRole.QUOTE):
        return None
    first, *others = [span for span in clause.spans if span.head not in _HESITATIONS] or clause.spans
    if first.head == "no" and answered[-1] is clause.before and _leads_to_another_answer(others, clause, following):
        first.roles = frozenset({WordRole.OOPS})
    is_reworded = first.word == "well" or (first.word == "make" and first.has(WordRole.CHANGE))
    if is_reworded and len(clause.informative) == 1 and _rivals_of(clause.informative[0], answered, context):
        return first
    return next((span for span in clause.spans if span.has(*_TURNS)), None)


def _leads_to_another_answer(after: list[Span], clause: Clause, following: Clause | None) -> bool:
    """The "no" of "brick, no, wood" and "1985 no 1986" takes the first answer back. That of "yes, no, yes" does not."""
    if not (clause.before and clause.before.informative):
        return False
    if after:
        return bool(after[0].value) or after[0].has(WordRole.ONLY, WordRole.CHANGE)
    return bool(following and following.opener and following.informative)


def _retracts(turn: Span) -> bool:
    return turn.has(WordRole.OOPS) and turn.word not in _APOLOGIES


def _revise(turn: Span, clause: Clause, answered: list[Clause], context: ReadContext) -> None:
    last, said = answered[-1], clause.informative
    if said and clause.has(WordRole.ALSO, WordRole.ANOTHER) and not _retracts(turn):
        return
    rivals = [old for new in said for old in _rivals_of(new, answered, context)]
    if rivals and _is_one_bare_answer(clause):
        is_certain = len(rivals) == 1 and rivals[0] in last.spans and isinstance(said[0].value, Quantity | When)
        clause.revises = not is_certain or getattr(said[0].value, "ordinal", False)
        _move(said[0], rivals[-1], spent=(turn, *filter(_may_lead, clause.spans)))
    elif not said:
        clause.revises = turn.word not in _APOLOGIES or clause.has(*_PICKS, *_PARTICLES)
        last.aside = last.is_taken_back = clause.revises
    elif last.has(*_PICKS) or (last.informative and (rivals or not _says_which_fact(clause, context))):
        clause.revises = True
        last.aside = last.is_taken_back = turn.has(WordRole.OOPS) and not (rivals and clause.keys(Use.NAMES, Use.UNIT))


def _is_one_bare_answer(clause: Clause) -> bool:
    said = clause.informative
    return len(said) == 1 and all(span is said[0] or span.filler or _may_lead(span) for span in clause.spans)


def _move(new: Span, old: Span, spent: tuple[Span, ...]) -> None:
    old.value, old.senses = _amended(old.value, new.value), new.senses
    for span in (new, *spent):
        span.become_filler()


def _says_which_fact(clause: Clause, context: ReadContext) -> bool:
    """ "Brick. Sorry, it was built in 1938" corrects an earlier message."""
    is_labelled = bool(clause.keys(Use.NAMES, Use.UNIT, Use.NOUN))
    return any(is_labelled or span.senses or span.follows in ("a", "an") for span in _answers(clause, context))


def _may_lead(span: Span) -> bool:
    return span.has(*_TURNS) or (span.word == "make" and span.has(WordRole.CHANGE))


def _rivals_of(new: Span, answered: list[Clause], context: ReadContext) -> list[Span]:
    olds = (old for clause in answered[-LEAD_IN_CLAUSES:] for old in clause.informative if old.follows != "not")
    return [old for old in olds if is_alike(old, new, context)]


def is_alike(old: Span, new: Span, context: ReadContext) -> bool:
    """Whether the one could be said in place of the other."""
    match old.value, new.value:
        case None, None:
            return not _facts_answered(old, context).isdisjoint(_facts_answered(new, context))
        case Quantity() as first, Quantity() as second:
            small, large = min(first.number, second.number), max(first.number, second.number)
            years = is_year(first, context.today), is_year(second, context.today)
            ratio = RIVAL_RATIO if years[0] == years[1] else YEAR_LIKE_RATIO
            is_a_model_year = new.follows in ("a", "an") and old.follows not in ("a", "an")
            return first.ordinal == second.ordinal and large <= (small or 1) * ratio and not is_a_model_year
        case Fields() as vehicle, Quantity():
            return is_year(new.value, context.today) and bool(_years(vehicle))
        case When(month=int(), day=int(), nearby=False), Quantity(ordinal=True):
            return True
        case When(year=int(), day=int(), nearby=False), Quantity():
            return is_year(new.value, context.today)
        case Literal() as one, Literal() as other:
            return one.kind is other.kind and (" " in new.name or " " not in old.name)
    return type(old.value) is type(new.value)


def _years(vehicle: Fields) -> dict[Key, Json]:
    return {key: value for key, value in vehicle.values.items() if isinstance(value, int)}


def _amended(old: Value | None, new: Value | None) -> Value | None:
    """The new value keeps the unit or the year that was said only with the old one."""
    match old, new:
        case Quantity() as first, Quantity(span="", tense="", per_year=0) as second:
            return replace(first, number=second.number, digits=second.digits)
        case When(nearby=False) as dated, When(year=None) as day:
            return replace(day, year=dated.year, short_year=dated.short_year)
        case When() as dated, Quantity(number=day_of_month, ordinal=True):
            return replace(dated, day=int(day_of_month))
        case When() as dated, Quantity(number=year):
            return replace(dated, year=int(year), short_year=False)
        case Fields(values=values) as vehicle, Quantity(number=year):
            return replace(vehicle, values=values | dict.fromkeys(_years(vehicle), int(year)))
        case Fields() as vehicle, Fields() as other:
            return replace(other, values=_years(vehicle) | other.values)
    return new
