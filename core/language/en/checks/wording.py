"""Checks on whether a clause states an answer, and says whose it is."""

from core.facts.choices import Choice
from core.language.en.checks.check import NO_SHAPE, NOT_SO_NOW, STORIES, check
from core.language.en.lexicon import NEGATIVE, WordRole
from core.language.en.shapes import PAST, WISHES, Kind
from core.language.en.spans import Fields, Quantity, Use
from core.language.en.statements import Statement
from core.language.en.strays import holds
from core.language.en.syntax.asides import REMARK
from core.language.en.tokens import stem

_NOT_SO_NOW = frozenset(f"{WISHES} {PAST}".split())


@check(NO_SHAPE, "home construction: brick is nice", keeps_values=True)
def _has_no_shape(said: Statement) -> bool:
    return bool(said.misfits)


@check(NOT_SO_NOW, "home pool: we want a pool", "auto vehicles.0.ownership: it was leased")
def _is_not_so_now(said: Statement) -> bool:
    """Cover that someone wants, or has always had, is a fair answer to which they would like."""
    clause = said.clause
    is_a_choice = all(found in said.of(Kind.COVER) and found.key in said.context.asked for found in said.found)
    words = _NOT_SO_NOW if not is_a_choice else () if clause.says("always", "hoping") else PAST.split()
    return bool(said.found) and any(span.head in words for span in said.misfits)


@check(REMARK, "home roof_material: metal, the barn got shingles", "home done: I adore the brick churches")
def _is_a_remark(said: Statement) -> bool:
    """A clause that is not plain counts only for what is still open, and no plain clause has answered."""
    clause, context = said.clause, said.context
    if clause.is_plain or (said.of(Kind.PERSON) and not any(isinstance(span.value, Quantity) for span in clause.spans)):
        return False
    plain = {found.key for found in said.candidates.found if found.clause.is_plain and found.span.informative}
    details = [found for found in said.of(Kind.EVENT) if found.span.value]
    fresh = [found for found in said.found if found.key not in plain or found in details]
    if not clause.has_unknown_words:
        return bool(said.found) and not (fresh or clause.corrects or clause.says("half"))
    return not any(context.is_open(found.key) and holds(found, context) for found in fresh)


@check(
    "planned change",
    "home pool: we want to add a pool",
    "home done: we will get rid of the trampoline",
    "home done: I need to add a pool",
    about=Kind.CHANGE,
)
def _may_be_a_plan(said: Statement) -> bool:
    """A wish to add, remove or upgrade may be about the home itself, and not about the answer."""
    clause = said.clause
    alters = clause.has(WordRole.ADD, WordRole.REMOVE) or clause.says("switch", "upgrade", "going", "will")
    is_of_the_home = any(not found.key.field for found in said.of(Kind.ITEM | Kind.ABSENCE | Kind.CHOICE | Kind.AGE))
    is_wished = any(span.head in WISHES.split() for span in clause.spans) and not clause.has(WordRole.REQUEST)
    return alters and is_of_the_home and is_wished


@check("named only", "home smoke_alarms: sprinklers:", "home smoke_alarms: I smoke", about=Kind.ITEM)
def _is_only_named(said: Statement) -> bool:
    clause = said.clause
    items = [found.span for found in said.of(Kind.ITEM) if found.span.senses]
    is_left_blank = clause.spans[-1].word in (":", "/") or (clause.closer == "-" and clause is clause.sentence[-1])
    return any(
        span.follows in ("i", "we", "clean") or (is_left_blank and span is clause.informative[-1]) for span in items
    )


@check("someone else's name", "home name: My realtor Gus Pretendo sent me", about=Kind.PERSON)
def _may_name_another(said: Statement) -> bool:
    """A name among words that are not plain is offered only after "I'm" or a label."""
    clause = said.clause
    if any(span.follows in ("as", "like", "than") and clause.beside(span, 2).name for span in clause.spans):
        return bool(clause.keys(Use.KIN))  # "The same as my sister Joan".
    is_introduced = clause.spans[0].word in ("im", "i", "this") or bool(clause.keys(Use.NAMES, Use.NOUN, Use.KIN))
    names = [found for found in said.found if found.span.name and len(said.found) == 1]
    return bool(names) and not is_introduced and (clause.has_unknown_words or bool(said.misfits))


@check("either of two", "home pool: a pool or a trampoline", "auto extras: maybe rental", keeps_values=True)
def _offers_a_choice(said: Statement) -> bool:
    items = [found for found in said.of(Kind.ITEM | Kind.ADD_ON | Kind.POLICY | Kind.RECORD) if found.value]
    is_unsure = said.clause.says("or") or (said.clause.says("maybe") and bool(said.of(Kind.ITEM | Kind.ADD_ON)))
    return bool(items) and is_unsure and not said.clause.has(*NEGATIVE)


@check(
    STORIES,
    "home claims: wind took some siding in 2024, 4k, then a fire in 2025, 9k",
    keeps_values=True,
    about=Kind.EVENT,
)
def _is_one_of_several_stories(said: Statement) -> bool:
    """Where there are several claims, a word that was passed over may say which one a detail belongs to."""
    details = [found.key for found in said.in_message(Kind.EVENT) if found.span.value]
    skipped = (stem(span.word) for span in said.clause.spans if span.filler)
    return len(details) > len(set(details)) and not said.context.vocabulary.event_words.keys().isdisjoint(skipped)


@check(
    "someone else's incident", "auto incidents: I got rear-ended in June 2026 and he got the ticket", about=Kind.EVENT
)
def _happened_to_another(said: Statement) -> bool:
    """ "He" is not on the policy if the customer is the only person who is."""
    if not (said.of(Kind.EVENT) and said.clause.spans[0].word in ("he", "she", "his", "her")):
        return False
    lists_people = any(records.kin for records in said.context.lists.values())
    words = {word for clause in said.clause.sentence for span in clause.spans for word in span.head.split()}
    return bool(words & {"i", "im", "me"}) and lists_people and not said.context.has_several_people


@check("which record", "family vehicles.0.ownership: her car is leased", keeps_values=True)
def _points_at_a_record(said: Statement) -> bool:
    clause, context = said.clause, said.context
    names = {found.key.name for found in said.found if found.key.field and not context.is_event(found.key)}
    has_several = any(not context.lists[name].kin and context.sheet.count(name) > 1 for name in names)
    is_named = any(isinstance(span.value, Fields) or span.nth for other in clause.sentence for span in other.spans)
    is_pointed = any(
        span.word in ("new", "old") and clause.beside(span, 1).word in ("one", "car") for span in clause.spans
    )
    return has_several and not is_named and (is_pointed or clause.has(WordRole.THEY) or clause.spans[0].word == "one")


@check("part of a blend", "home construction: brick and siding", keeps_values=True, about=Kind.CHOICE)
def _may_be_a_blend(said: Statement) -> bool:
    for found in said.found:
        fact = said.context.facts[found.key]
        if isinstance(fact, Choice) and fact.blend and found.value != fact.blend:
            hints = [word for hint in fact.hints if hint.value != found.value for word in hint.words]
            is_alone = all(other.value == found.value for other in said.candidates.found if other.key == found.key)
            parts = (*hints, "front", "half", "part", "partly", "veneer")
            stated = (clause for clause in said.clause.sentence if not clause.has(*NEGATIVE))
            words = {word for clause in stated for span in clause.spans for word in span.head.split()}
            return is_alone and not found.unsure and not words.isdisjoint(parts)
    return False
