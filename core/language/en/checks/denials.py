"""Checks on what a "no" or a "not" applies to."""

from core.language.en.checks.check import LEFT_OFF, check
from core.language.en.lexicon import LIMITING, NEGATIVE, WordRole
from core.language.en.shapes import Kind
from core.language.en.spans import Key, Quantity, Use
from core.language.en.statements import Statement
from core.language.en.syntax.figures import MOST_COUNTED_RECORDS

_UNDOING = (*NEGATIVE, WordRole.REMOVE, WordRole.CHANGE)


@check("denied in passing", "home effective_date: August 1 is wrong", "home effective_date: August 1 no")
def _ends_on_a_denial(said: Statement) -> bool:
    """After the clause's last value comes a word that denies or changes something, and that nothing has consumed."""
    last = max((found.span for found in said.found), key=lambda span: span.start, default=None)
    after = said.clause.right_of(last) if last and last.informative and not said.clause.has(WordRole.REQUEST) else []
    return any(span.has(*_UNDOING) and not (span.used or span.informative) for span in after)


@check(
    "afterthought",
    "home pool: a trampoline, not really",
    "home dwelling_coverage: 400k, make it higher",
    "auto vehicles.0.year: 2019 Camry, sold",
    about=Kind.REMARK,
)
def _is_an_afterthought(said: Statement) -> bool:
    """After an answer comes a clause that only denies or changes, and does not say what."""
    clause = said.clause
    is_spent = clause.informative or Kind.CHATTER in said.kinds or any(span.used for span in clause.spans)
    is_of_the_rest = clause.has(WordRole.REST, WordRole.ONLY) or clause.says("since", "me", "for", "other", "others")
    is_of_the_rest |= clause.has(WordRole.SELF) and clause.says("clean")
    if is_spent or is_of_the_rest or not clause.has(*_UNDOING):
        return False
    earlier = [found for found in said.candidates.found if found.span.start < clause.spans[0].start]
    return bool(earlier and max(earlier, key=lambda found: found.span.start).value)


@check("by elimination", "auto vehicles.0.trim: not the LE and not the SE, the other one")
def _answers_by_elimination(said: Statement) -> bool:
    """After some answers are ruled out, "the other" is the one that is left, and not the answer "Other"."""
    lead = said.clause.before
    return bool(lead and lead.has(WordRole.NOT)) and any(found.span.word.endswith("other") for found in said.found)


@check("damage with no claim", "home claims: no but there was a storm in 2024", about=Kind.EVENT)
def _follows_a_no(said: Statement) -> bool:
    clause, first = said.clause, said.clause.sentence[0]
    is_after_a_no = clause.opener == "but" and clause.before is first and first.has(*NEGATIVE) and not first.informative
    return is_after_a_no and bool(said.of(Kind.EVENT)) and not (clause.keys(Use.NOUN) or clause.has(WordRole.ONLY))


@check("two negations", "auto currently_insured: never been without insurance")
def _is_negated_twice(said: Statement) -> bool:
    first = None
    for span in said.clause.spans:
        is_dialect = span.word in ("no", "none", "nothing") and span.follows in ("have", "got", "had")
        denies = span.has(*NEGATIVE, WordRole.UNSURE, WordRole.REMOVE) or span.keys(Use.DENIES)
        if first and denies and not is_dialect:
            return True
        if span.has(WordRole.UNSURE, WordRole.NOT) and not (span.has(WordRole.ALL_BUT) or span.senses):
            first = span
        elif span.informative and said.clause.beside(span, 1).word not in ("no", "without"):
            first = None
    return False


@check(
    "partial denial",
    "auto incidents: none at fault",
    "family incidents: none for me",
    "auto currently_insured: no insurance lapse",
    "home done: no need to change the deductible to 5000",
)
def _denies_a_part(said: Statement) -> bool:
    """A clause opens with a denial, and goes on to say of what only."""
    clause, context = said.clause, said.context
    first = next((span for span in clause.spans if not span.filler), clause.spans[0])
    if first.word not in ("no", "none", "nothing") or first.senses or clause.has(WordRole.ONLY, WordRole.YES):
        return False
    if not (first.has(WordRole.NONE) or any(span.negated for span in clause.spans) or clause.says("need")):
        return False
    affirmed = (found for found in said.of(Kind.EVENT | Kind.POLICY | Kind.LEVEL) if found.span.informative)
    return (
        (context.has_several_people and bool(said.found) and clause.spans[-1].head == "for me")
        or (Kind.POLICY in said.kinds and first.head == "no longer")
        or any(found.value and not context.leaves_out(found.key, found.value) for found in affirmed)
    )


@check(
    "limited denial",
    "home claims: not in this house",
    "home claims: no, only my wife",
    "auto incidents: mostly clean",
    about=Kind.ABSENCE,
    keeps_values=True,
)
def _limits_a_denial(said: Statement) -> bool:
    """A history is asked of everyone, at any address, for the whole period. This denial may be of less."""
    if not any(found.key in map(Key, said.context.lists) for found in said.found):
        return False
    remarks = (clause for clause in said.clause.sentence if clause is said.clause or not said.candidates.of(clause))
    return any(
        span.head in LIMITING or span.has(WordRole.THEY) or span.keys(Use.KIN)
        for clause in remarks
        for span in clause.spans
    )


@check("all but", "home plumbing_updated: everything but the wiring in 2015", "home pool: no to all but the pool")
def _excepts_from_no_list(said: Statement) -> bool:
    """ "All but" is plain only before items of the list that is being asked."""
    if not said.clause.has(WordRole.ALL_BUT):
        return False
    items = {found.key for found in said.of(Kind.ITEM | Kind.ABSENCE | Kind.ADD_ON)}
    is_plain = not (said.clause.has(WordRole.NO, WordRole.NONE) or any(span.value for span in said.clause.spans))
    return not (is_plain and items and items.issubset(said.context.asked))


@check(
    "counted item", "home pool: 0 pools", "auto currently_insured: insured, 0 days lapse", about=Kind.ITEM | Kind.POLICY
)
def _counts_an_item(said: Statement) -> bool:
    """A figure beside a yes-or-no fact may be a count of none."""
    items = [found.span for found in said.of(Kind.ITEM | Kind.POLICY) if found.span.senses]
    near = (said.clause.beside(item, step) for item in items for step in (-1, 1, 2))
    figures = (span.value for span in near if isinstance(span.value, Quantity) and not span.roles)
    is_about_items = all(found.span in items or not found.named for found in said.found)
    return is_about_items and any(
        not figure.number or (figure.number < MOST_COUNTED_RECORDS and not figure.span) for figure in figures
    )


@check(LEFT_OFF, "auto drivers.0.full_name: my wife Ann 5/5/82 won't be driving")
def _names_who_is_left_off(said: Statement) -> bool:
    """Someone who is said not to do what a list is about does not belong on it."""
    clause = said.clause
    is_denied = any(span.negated and (span.keys(Use.SIGN) or span.gave) for span in clause.spans)
    return is_denied and any(span.name or span.has(WordRole.THEY) or span.keys(Use.KIN) for span in clause.spans)
