"""The saved answers that a partly read statement may have been meant to change."""

import re
from collections.abc import Iterable, Iterator, Sequence

from core.facts.edits import Edit, Slot
from core.facts.numbers import Age, Number, Year
from core.facts.places import State
from core.facts.texts import Name
from core.language.en.candidates import Candidates
from core.language.en.coercion import fit
from core.language.en.context import ReadContext
from core.language.en.lexicon import COMPARATIVES, WordRole
from core.language.en.spans import Fields, Key, Literal, Quantity, Sense, Span, Use, When
from core.language.en.syntax.clauses import Clause
from core.language.en.tokens import TokenizedText
from core.language.en.values.corrections import holders, recent_slots
from core.language.en.values.people import referents

_AFFIXED = re.compile(r"(?:re|un)?([a-z]{4,}?)(?:ers?|ed|ing|age)?")


def touched(
    unread: Iterable[Clause],
    offered: Sequence[Edit],
    message: TokenizedText,
    context: ReadContext,
    candidates: Candidates,
) -> list[Slot]:
    """Those that an unread statement speaks of, and those that were given a new value which is not offered.

    A record's own slot stands for any of its answers, when a statement is about the record and does not say which.
    """
    has_answered = any(edit.slot in context.asking for edit in offered)
    statements = [clause for clause in unread if not _is_about_something_else(clause, context, has_answered)]
    spoken_of = [key for clause in statements for key in _keys_in(clause, message, context)]
    slots = [slot for key in spoken_of for slot in context.slots(key)]
    slots += [slot for each in statements for slot in (*_with_an_old_value(each, context), *_stepped(each, context))]
    slots += [_as_asked(edit, context) for edit in candidates.edits if not context.holds(edit.slot, edit.value)]
    vague = [clause for clause in statements if not any(key.field for key in _keys_in(clause, message, context))]
    records = [slot for clause in vague if clause.corrects or not context.asking for slot in _records(clause, context)]
    return _still_standing(slots + records, offered, context)


def _records(clause: Clause, context: ReadContext) -> Iterator[Slot]:
    """The drivers and vehicles that a clause names, or that the "it" or "she" of a correction may be."""
    for name, records in context.lists.items():
        has_a_pronoun = clause.has(WordRole.THEY) if records.kin else clause.says("it")
        named = [at for span in clause.informative for at in referents(span, records, context)]
        may_be_any = Key(name) in clause.keys(Use.NOUN, Use.KIN) or (has_a_pronoun and clause.corrects)
        if records.required:
            yield from (Slot(name, at) for at in named or range(context.sheet.count(name) if may_be_any else 0))


def _still_standing(slots: list[Slot], offered: Sequence[Edit], context: ReadContext) -> list[Slot]:
    """Those that are saved, and are neither being asked nor offered another value."""
    changes = (edit for edit in offered if not context.holds(edit.slot, edit.value))
    settled = {*context.asking, *(slot for edit in changes for slot in (edit.slot, Slot(edit.slot.name)))}
    return [
        slot
        for slot in dict.fromkeys(slots)
        if slot in context.sheet and slot not in settled and (slot.field or not context.asks_about(slot.name))
    ]


def _with_an_old_value(clause: Clause, context: ReadContext) -> list[Slot]:
    """The answers that hold the 1994 of "1949, not 1994", or that "sorry, 1949" may be for."""
    olds = [span for span in clause.spans if span.negated and isinstance(span.value, Quantity | When)]
    news = [span for span in clause.spans if span.value and clause.aside and clause.corrects and not olds]
    held = [slot for old in olds for key in context.facts for slot in holders(old, key, context)]
    return held + [slot for new in news for slot in recent_slots(new, clause, context)]


def _stepped(clause: Clause, context: ReadContext) -> Iterator[Slot]:
    """The figures that "2,000 more than I said" may be a step from, when it names no fact."""
    is_a_step = clause.has(WordRole.QUOTE) and clause.says(*COMPARATIVES) and not clause.keys(Use.NAMES, Use.UNIT)
    for step in (span.value for span in clause.spans if is_a_step and isinstance(span.value, Quantity)):
        for key in context.of_kind(Number):
            if bool(step.span) == isinstance(context.facts[key], Year | Age):
                yield from (slot for slot in context.slots(key) if (context.sheet.get(slot) or 0) > step.number)


def _as_asked(edit: Edit, context: ReadContext) -> Slot:
    """Claims and incidents are asked about as a whole."""
    name = edit.slot.name
    return Slot(name) if name in context.lists and not context.lists[name].required else edit.slot


def _is_about_something_else(clause: Clause, context: ReadContext, has_answered: bool) -> bool:
    """It asks, tries to answer the open question, is a remark on that answer, or adds a record."""
    if clause.asks or (has_answered and clause.opener == " "):
        return True
    if clause.corrects and not clause.has(WordRole.ADD, WordRole.ALSO, WordRole.ANOTHER):
        return False
    return any(
        any(fit(span, key, context) for key in context.asked)
        or any(context.is_event(key) and context.asks_about(key.name) for key in span.keys(Use.ANSWERS))
        or _is_a_new_record(span, context)
        for span in clause.informative
    )


def _is_a_new_record(span: Span, context: ReadContext) -> bool:
    lists = {key.name for key in span.value.values if key.field} if isinstance(span.value, Fields) else set()
    return any(not referents(span, context.lists[name], context) for name in lists)


def _keys_in(clause: Clause, message: TokenizedText, context: ReadContext) -> Iterator[Key]:
    """A state or a vehicle is an answer to its fact wherever it stands. A figure could be anything."""
    for span in clause.spans:
        if isinstance(span.value, Literal) and span.value.kind is State:
            yield from (key for key in context.of_kind(State) if not key.field)
        elif isinstance(span.value, Fields):
            is_another = _is_a_new_record(span, context)
            yield from (key for key in span.value.values if is_another or not key.field)
        elif span.name and span.follows == "not":
            yield from context.of_kind(Name)
        elif span.value is None:
            keys = [
                sense.key for sense in _senses(span, message, context) if _points_at_its_fact(sense, clause, context)
            ]
            yield from keys if set(keys).isdisjoint(context.asked) else ()


def _senses(span: Span, message: TokenizedText, context: ReadContext) -> Sequence[Sense]:
    """Its own, or those that its context ruled out, or those of the word that it is built on: "roofer"."""
    if span.senses:
        return span.senses
    phrase = context.vocabulary.longest(message, span.start)
    if not (phrase and phrase.senses) and (built := _AFFIXED.fullmatch(span.word)):
        phrase = context.vocabulary.longest(TokenizedText(built[1]), 0)
    senses = phrase.senses if phrase else ()
    return [sense for sense in senses if not sense.vague]


def _points_at_its_fact(sense: Sense, clause: Clause, context: ReadContext) -> bool:
    if sense.use is Use.NAMES and isinstance(context.facts[sense.key], Name):
        return clause.corrects or clause.says("name")  # Anything may be "called" or "named".
    if sense.use is Use.NOUN:
        return not context.lists[sense.key.name].required
    return sense.use not in (Use.DECOY, Use.KIN, Use.SIGN) and not context.is_event(sense.key)
