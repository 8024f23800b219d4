"""Checks on whether a figure is the whole amount, and is for the fact that took it."""

from core.facts.numbers import Number
from core.language.en.candidates import Candidate
from core.language.en.checks.check import check
from core.language.en.lexicon import COPULAS, DEFINITE, HAVING
from core.language.en.number_words import CARDINALS
from core.language.en.shapes import Kind
from core.language.en.spans import Key, Quantity, Span, Use
from core.language.en.statements import Statement
from core.language.en.syntax.clauses import Clause
from core.language.en.values.people import referents

DAYS_A_YEAR, MONTHS_A_YEAR = 365, 12
LARGEST_LIKELY_PAYMENT = 999
_COMPARING = ("more", "less", "fewer", "higher", "lower", "older", "newer", "bigger", "smaller", "off", "down")


@check(
    "price paid",
    "unpriced vehicles.0.price_new: got it for 16k",
    "home dwelling_coverage: it cost 300k",
    about=Kind.LIMIT | Kind.PRICE,
)
def _is_the_price_paid(said: Statement) -> bool:
    clause = said.clause
    if Kind.LIMIT in said.kinds:
        return bool(said.found) and any(span.head == "cost" and span.follows == "it" for span in clause.spans)
    return clause.says("for") and not clause.says("new") and any(not found.named for found in said.of(Kind.PRICE))


@check("date of no event", "home claims: 2012", about=Kind.EVENT)
def _tells_of_no_event(said: Statement) -> bool:
    """A long-past year by itself is not a claim that can be left off the quote."""
    context, told = said.context, said.of(Kind.EVENT)
    if not len(told) == len(said.clause.spans) == 1 or len(said.in_message(Kind.EVENT)) > 1 or said.clause.corrects:
        return False
    return not context.positions(context.asking, told[0].key.name) and context.leaves_out(told[0].key, told[0].value)


@check(
    "beside another fact",
    "home dwelling_coverage: we're buying it at 400k",
    "auto drivers.0.years_licensed: 5 years with Geico",
    "home claims: hail in 2024, 12000 with a 1000 deductible",
    keeps_values=True,
)
def _is_beside_another_fact(said: Statement) -> bool:
    """A value with no label is plain only beside the facts that are asked along with it."""
    context, clause = said.context, said.clause
    told = (found.clause.sentence for found in said.in_message(Kind.EVENT) if context.asks_about(found.key.name))
    is_of_a_claim = said.of(Kind.LEVEL) and (said.of(Kind.EVENT) or any(each is clause.sentence for each in told))
    bare = [found.key for found in said.of(Kind.LIMIT | Kind.AGE) if found.span.value and not found.named]
    others = [found.key for found in said.found if not found.span.name]
    is_apart = any(not context.asked_with(key, other) for key in bare for other in others)
    is_a_list = not any(span.filler for span in clause.spans)
    return bool(is_of_a_claim or (said.of(Kind.START) and said.of(Kind.RATE))) or (is_apart and not is_a_list)


@check("left-over figure", "home square_feet: 1500 and 400", "home square_feet: 900 a floor")
def _is_left_over(said: Statement) -> bool:
    """A figure that its fact would refuse is passed on for the reason only where it is plainly that fact's."""
    for found in said.of(Kind.FIGURE | Kind.START | Kind.AGE | Kind.LEVEL):
        if not found.span.value or said.context.cleaned(found.key, found.value):
            continue
        others = (other for other in said.candidates.found if other.span.value and other.span is not found.span)
        if said.clause.beside(found.span, 1).head in ("a", "per") or (not found.named and any(others)):
            return True
    return False


@check(
    "not the whole amount",
    "home done: raise the dwelling coverage by 100k",
    "home done: deductible up 1000",
    "home dwelling_coverage: 200k more",
    "home square_feet: 2 floors of 900",
    about=Kind.FIGURE | Kind.AGE | Kind.LEVEL,
)
def _is_a_part(said: Statement) -> bool:
    figures = said.of(Kind.FIGURE | Kind.AGE | Kind.LEVEL)
    return any(isinstance(found.span.value, Quantity) and _is_a_step(found, said) for found in figures)


def _is_a_step(found: Candidate, said: Statement) -> bool:
    span, clause = found.span, said.clause
    is_added = span.follows in ("add", "added", "adding", "another") and found not in said.of(Kind.LEVEL | Kind.RATE)
    is_added |= clause.opener == "plus" and any(other.key == found.key for other in said.candidates.found[:1])
    after = next((other.head for other in clause.right_of(span) if not other.used), "")
    is_a_step = clause.beside(span, -1).head in ("by", "than", "more than", "up", "down") or after in _COMPARING
    is_a_share = span.follows == "of" and not found.named and bool(said.of(Kind.SIZE | Kind.RATE))
    return is_added or is_a_share or is_a_step or clause.says("minus")


@check("present cover", "home deductible: 1000 now", about=Kind.LEVEL | Kind.LIMIT, keeps_values=True)
def _may_be_the_present_cover(said: Statement) -> bool:
    """What they have now is not always what they want."""
    is_present = any(span.head in ("now", "right now", "currently", "at the moment") for span in said.clause.spans)
    return is_present and bool(said.of(Kind.LEVEL | Kind.LIMIT)) and Kind.CHANGE not in said.kinds


@check(
    "unusual figure",
    "auto vehicles.0.ownership: own it, 60k miles",
    "auto vehicles.0.ownership: leased, 350 a month",
    "auto vehicles.0.ownership: 40 miles a day",
    keeps_values=True,
    about=Kind.FIGURE,
)
def _is_unusual(said: Statement) -> bool:
    """It may be an odometer reading, a monthly payment, or the miles of a working day."""
    for found in said.of(Kind.FIGURE):
        fact, figure = said.context.facts[found.key], found.span.value
        if not (isinstance(fact, Number) and isinstance(figure, Quantity)) or figure.number > fact.at_most:
            continue
        if figure.per_year:
            may_be_paid = figure.per_year == MONTHS_A_YEAR and figure.number <= LARGEST_LIKELY_PAYMENT
            if figure.per_year == DAYS_A_YEAR or (may_be_paid and not (found.named or said.clause.says("drive"))):
                return True
        elif figure.number >= fact.at_least and found.key not in said.clause.keys(Use.NAMES):
            is_usual = fact.unusual_below <= figure.number < (fact.unusual_from or figure.number + 1)
            if not is_usual or (fact.yearly and said.clause.says("now")):
                return True
    return False


@check("another record's figure", "two_unpriced vehicles.0.price_new: Tesla is leased, 10k", about=Kind.PRICE)
def _may_be_another_records(said: Statement) -> bool:
    context = said.context
    prices = [found for found in said.of(Kind.PRICE) if not (found.named or said.of(Kind.RECORD))]
    return any(
        named.span.start < prices[0].span.start
        and set(referents(named.span, context.lists[named.key.name], context))
        - set(context.positions(context.asking, named.key.name))
        for named in (said.in_message(Kind.RECORD) if prices else ())
    )


@check(
    "decoy",
    "home dwelling_coverage: the loan is 300k",
    "home dwelling_coverage: 400k, market value",
    "home square_feet: the lot is 6000 square feet",
    "auto incidents: pulled over in May 2026, just a warning",
)
def _is_beside_a_decoy(said: Statement) -> bool:
    clause = said.clause
    live = (span for span in clause.spans if not span.negated and (not span.used or span.keys(Use.ANSWERS)))
    if not (decoys := {key for span in live for key in span.keys(Use.DECOY)}):
        return False
    told = said.in_message(Kind.EVENT if clause.opener == "and" else Kind.EVENT | Kind.ITEM)
    is_a_tag = len(clause.informative) == 1 and clause.opener in (",", "(", "-")
    tagged = (found for found in said.in_message(Kind.LIMIT | Kind.SIZE) if is_a_tag and found.clause is clause.before)
    return any(Key(found.key.name) in decoys for found in (*told, *tagged)) or any(
        _may_be_a_decoys(found, decoys, said) for found in said.found
    )


def _may_be_a_decoys(found: Candidate, decoys: set[Key], said: Statement) -> bool:
    if not found.span.value:
        return found.key in decoys
    is_an_address = found.key in said.context.asked or len(said.of(Kind.PLACE)) > 1
    is_unmistakable = found in said.of(Kind.PERSON | Kind.PLACE if is_an_address else Kind.PERSON)
    own = (span for span in said.clause.spans if found.key in span.keys(Use.DECOY) and not span.negated)
    return not (found.named or is_unmistakable) or not all(_stands_apart(span, found, said.clause) for span in own)


def _stands_apart(decoy: Span, found: Candidate, clause: Clause) -> bool:
    """It has a figure of its own, or only comes along: "3 bed 2 stories", "1,800 sq ft on a big lot"."""
    is_counted = (decoy.follows.isdigit() or decoy.follows in CARDINALS) and clause.beside(decoy, -1).filler
    comes_along = any(span.word == "a" and span.follows in ("on", "with") for span in clause.left_of(decoy)[:3])
    return is_counted or comes_along or bool((own := clause.beside(decoy, 1)).value and own is not found.span)


@check("the home's age", "home roof_age: 25 years for the house", about=Kind.AGE)
def _is_said_of_the_home(said: Statement) -> bool:
    clause = said.clause
    return clause.says("for") and clause.says("house", "home") and not all(at.named for at in said.of(Kind.AGE))


@check("another subject", "home square_feet: the pool is 500 square feet", about=Kind.FIGURE | Kind.YEAR | Kind.AGE)
def _measures_something_else(said: Statement) -> bool:
    """What the figure is said of belongs to some other fact."""
    clause = said.clause
    subject = next((span for span in clause.unhedged if span.word not in DEFINITE), clause.spans[0])
    has_a_verb = subject.head.endswith(" is") or clause.beside(subject, 1).head in COPULAS | HAVING
    owners = [key for key in subject.keys(Use.NAMES, Use.DECOY) if not key.field]
    if subject.gave or subject.word in ("house", "home") or clause.says("it") or not (has_a_verb and owners):
        return False
    figures = {found.key.name for found in said.of(Kind.FIGURE | Kind.YEAR | Kind.AGE) if found.span.value}
    return bool(figures - {sense.key.name for sense in subject.senses})
