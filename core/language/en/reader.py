"""Reads a typed message, by kind of fact and the words declared on each fact.

The message is split into tokens, the scanners turn what they recognize into spans, and the spans are grouped into
clauses. Values are then assigned to facts, strongest evidence first, and a list's fields are assigned to records. A
clause is unread if it fails a check, or has a word that nothing consumed. The message's values are then only offered.
"""

from collections.abc import Sequence
from typing import NamedTuple

from core.facts.answer_sheet import AnswerSheet
from core.facts.edits import Edit, Slot
from core.language.en import unread
from core.language.en.candidates import Candidate, Candidates
from core.language.en.checks import run_checks
from core.language.en.context import ReadContext
from core.language.en.offers import Offers
from core.language.en.records.incidents import Events
from core.language.en.records.members import Members
from core.language.en.records.mentions import Mention, gather
from core.language.en.records.removals import positions_meant, read_empty_lists, read_removals
from core.language.en.scanning import scan
from core.language.en.spans import Fields, Span, Use
from core.language.en.syntax.asides import REMARK, set_aside, with_remarks_apart
from core.language.en.syntax.clauses import Clause, split
from core.language.en.syntax.exceptions import with_exceptions_apart
from core.language.en.syntax.figures import attach_figures, fold_ranges, read_ordinal_picks
from core.language.en.syntax.negation import negate, take_back_quotes
from core.language.en.syntax.second_thoughts import apply_second_thoughts
from core.language.en.syntax.senses import find_topics, narrow
from core.language.en.tables import with_tables_as_lines
from core.language.en.to_edits import write
from core.language.en.tokens import TokenizedText
from core.language.en.touched import touched
from core.language.en.values.answers import read_answers, read_derived, read_hints, read_nulls
from core.language.en.values.bare import read_bare
from core.language.en.values.contacts import deny_former_contacts, unread_contacts
from core.language.en.values.corrections import pin_records, withdraw_asides
from core.language.en.values.named import read_named
from core.language.en.values.people import read_names, read_pointers
from core.language.en.values.selections import read_selections
from core.language.en.values.texts import read_free_text
from core.language.en.values.yes_no import read_checklists
from core.language.results import Reading

MOST_DOUBTS = 3
MAX_READ_CHARS = 4_000
"""A longer message cannot be a plain answer."""


class Analysis(NamedTuple):
    message: TokenizedText
    clauses: list[Clause]
    candidates: Candidates


def read(
    text: str,
    sheet: AnswerSheet,
    *,
    asking: Sequence[Slot] = (),
    recent: Sequence[Slot] = (),
    doubted: Sequence[Edit] = (),
) -> Reading:
    """`asking` is the open question's slots, `recent` those last saved, and `doubted` those that await a choice."""
    context = ReadContext(sheet, asking, recent, doubted)
    message, clauses, candidates = analyze(text, context)
    if message.is_too_long:
        return Reading(unread=text)
    left = unread.unread_clauses(clauses, context, candidates)
    edits, doubts = Offers(left, context, candidates).sound() if left else (candidates.edits, candidates.doubts)
    offered = [*edits, *(edit for doubt in doubts for choice in doubt.alternatives for edit in choice.edits)]
    return Reading(
        edits=(*edits, *unread_contacts(left, offered, context)),
        doubts=tuple(doubts[:MOST_DOUBTS]),
        mentioned=tuple(dict.fromkeys(unread.mentioned(clauses, context, candidates))),
        touched=tuple(touched(left, offered, message, context, candidates) if left else ()),
        unread=unread.as_typed(left, message),
    )


def topic(text: str, sheet: AnswerSheet) -> list[Slot]:
    """The facts that a side question is about: those it names, or else those whose answers it uses."""
    context, message = ReadContext(sheet), TokenizedText(text[:MAX_READ_CHARS])
    senses = [sense for phrase in context.vocabulary.phrases(message) for sense in phrase.senses]
    for uses, vague in (
        ({Use.NAMES, Use.UNIT, Use.ANSWERS}, False),
        ({Use.NOUN}, False),
        ({Use.NAMES, Use.ANSWERS}, True),
    ):
        keys = [sense.key for sense in senses if sense.use in uses and sense.vague == vague]
        if keys := [key for key in keys if not context.is_event(key)] or keys:
            break
    else:
        # "Does a parking ticket count?" is about the fact that lists "parking ticket" as a decoy.
        keys = [sense.key for sense in senses if sense.use is Use.DECOY and "count" in message.stems]
    return [key._replace(position=0) if key.field else key for key in dict.fromkeys(keys)]


def count_values(text: str, sheet: AnswerSheet) -> int:
    """How many answers the text seems to give, however sure they are."""
    _, clauses, candidates = analyze(text, ReadContext(sheet))
    remarks = (span for clause in clauses if REMARK in clause.failed for span in clause.spans)
    return len(candidates.edits) + sum(map(_values_in, remarks))


def _values_in(span: Span) -> int:
    return len(span.value.values) if isinstance(span.value, Fields) else bool(span.keys(Use.ANSWERS, Use.UNIT))


def record_named(text: str, sheet: AnswerSheet) -> Slot | None:
    """The one saved record that the text names, if it does nothing else: "Tyler", "the 2024 claim"."""
    context, message = ReadContext(sheet), TokenizedText(text)
    clauses = _parse(message, context)
    if len(clauses) != 1 or clauses[0].has_unknown_words or not (named := clauses[0].informative):
        return None
    lists = context.lists.values()
    slots = [Slot(each.name, at) for each in lists for at in positions_meant(named[0], clauses[0], each, context)]
    return slots[0] if len(slots) == 1 else None


def analyze(text: str, context: ReadContext) -> Analysis:
    message = TokenizedText(with_tables_as_lines(text, context) if len(text) <= MAX_READ_CHARS else "")
    message.is_too_long = len(text) > MAX_READ_CHARS
    clauses = _parse(message, context)
    candidates = Candidates()
    read_free_text(_stated(clauses), context, candidates, message)
    clauses = with_remarks_apart(clauses, context)
    for step in (
        read_removals,
        read_pointers,
        read_names,
        read_named,
        read_answers,
        read_bare,
        read_derived,
        read_nulls,
        read_selections,
        read_empty_lists,
    ):
        step(_stated(clauses), context, candidates)
    read_checklists(clauses, context, candidates)
    for step in (read_hints, run_checks, withdraw_asides):
        step(_stated(clauses), context, candidates)
    pin_records(context, candidates)
    _write(_stated(clauses), context, candidates)
    return Analysis(message, clauses, candidates)


def _parse(message: TokenizedText, context: ReadContext) -> list[Clause]:
    clauses = with_exceptions_apart(split(scan(message, context), message), context)
    for clause in clauses:
        attach_figures(clause, context)
        find_topics(clause, context)
    for clause in clauses:
        narrow(clause, context)
        fold_ranges(clause)
    set_aside(clauses, message)
    read_ordinal_picks(clauses, context)
    apply_second_thoughts(clauses, context)
    negate(clauses, context)
    take_back_quotes(clauses, context)
    deny_former_contacts(clauses)
    return clauses


def _stated(clauses: list[Clause]) -> list[Clause]:
    """The clauses that are not asides. Call it before each step, since any step may flag more asides."""
    return [clause for clause in clauses if not clause.aside]


def _write(clauses: list[Clause], context: ReadContext, candidates: Candidates) -> None:
    plain, by_clause = Mention(), {clause: list[Candidate]() for clause in clauses}
    for candidate in sorted(candidates.found, key=lambda candidate: candidate.span.start):
        by_clause[candidate.clause].append(candidate)
        if candidate.key.field is None:
            plain.take(candidate, context)
    write(list(plain.found_values.values()), None, context, candidates)
    for records in context.lists.values():
        if mentions := gather(records, by_clause, context):
            placer = Members(records, context, candidates) if records.required else Events(records, context, candidates)
            # An unconfirmed record gets the last position, which stays free until the customer confirms it.
            placer.place(sorted(mentions, key=lambda mention: mention.is_a_guess))
