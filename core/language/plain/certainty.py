"""A word counts as read only beside a value that it is known to leave unchanged."""

from collections import defaultdict
from collections.abc import Mapping

from core.facts.answer_sheet import AnswerSheet
from core.facts.choices import Choice, Several, YesNo
from core.facts.contact import NAME
from core.facts.dates import Date
from core.facts.edits import Slot
from core.facts.numbers import Age, Amount, Number, Year
from core.facts.texts import FreeText, Name
from core.language.plain.reader import VALUES, Reader, Statement

_FIT_ANYWHERE = {*VALUES, "phrase", "known", "filler", "subject", "shopping", "introduction", "correction"}
_FIT_ANYWHERE |= {"yes", "no", "without", "none", "nor", "and", "but", "only"}


def stray_roles(sheet: AnswerSheet, stated: Mapping[Slot, Statement], reader: Reader) -> set[str]:
    """The roles of the words that fit no value in their clause, or none in the message if their clause has no value."""
    fitting: dict[int, set[str]] = defaultdict(_FIT_ANYWHERE.copy)
    for slot, statement in stated.items():
        fitting[statement.clause] |= {role for role, fits in _fits(sheet, slot, statement, reader).items() if fits}
        is_shared = sum(other.values == statement.values for other in stated.values()) > 1
        fitting[statement.clause] |= {"all"} if is_shared or not isinstance(sheet.fact(slot), Number) else set()
    elsewhere = _FIT_ANYWHERE.union(*fitting.values())
    return {role for at, kinds in enumerate(reader.kinds) for role in kinds - fitting.get(at, elsewhere)}


def _fits(sheet: AnswerSheet, slot: Slot, statement: Statement, reader: Reader) -> dict[str, bool]:
    """Whether each role leaves the value as it is. A role that is not listed never does."""
    fact, kinds = sheet.declared(slot), reader.kinds[statement.clause]
    is_event = bool(slot.field) and not sheet.records(slot.name).required
    is_ticked, is_chosen = isinstance(fact, YesNo | Several), _is_a_choice_of_cover(sheet, slot)
    is_nothing, is_money = not (statement.values[0] or isinstance(fact, Age)), isinstance(fact, Amount)
    # "I have a claim for water" tells of an event, and "I have water" does not.
    is_had = slot.name in reader.called if is_event else _can_be_had(fact, slot, statement, reader)
    is_of_a_new_record = any((is_event, slot.name in reader.called, reader.roles & {"known", "name"}))
    is_requested = not reader.roles.isdisjoint({"correction", "shift", "add", "supposing"})
    return {
        "has": (is_had and not is_chosen) or "supposing" in reader.roles,
        "now": any((is_nothing, is_requested, kinds & {"wanting", "with"}, not (is_chosen or is_money))),
        "would": "supposing" in reader.roles,
        "with": is_had or is_chosen,
        "cover": is_chosen or "shopping" in reader.roles,
        "wanting": is_chosen or "shopping" in reader.roles,
        "for": is_chosen or is_event or "shopping" in kinds,
        "roughly": isinstance(fact, Number),
        "past": is_event or is_nothing,
        "was": is_event or (isinstance(fact, Age | Year) and not slot.field),
        "being": isinstance(fact, Name | YesNo | Choice),
        "being_at": slot.name in ("state", "zip"),
        "relative": bool(slot.field) or (isinstance(fact, Name) and slot.name != NAME.name),
        "to": is_requested,
        "shift": "to" in kinds,
        "add": is_of_a_new_record if slot.field else is_ticked,
        "remove": isinstance(fact, Several),
        "except": is_ticked,
    }


def _can_be_had(fact: object, slot: Slot, statement: Statement, reader: Reader) -> bool:
    """ "I have 30 years" may be the driver's age, and "it has no heating" does not say that it was never renewed."""
    if not (statement.values[0] or isinstance(fact, Age)):
        return not isinstance(fact, Year)
    is_named = statement.is_named or "subject" in reader.kinds[statement.clause] or slot.name in ("state", "zip")
    return (statement.path in reader.called if slot.field else is_named) or isinstance(fact, YesNo | FreeText)


def _is_a_choice_of_cover(sheet: AnswerSheet, slot: Slot) -> bool:
    """A deductible is as the customer wants it, and not as they have it now. A roof is the other way round."""
    fact = sheet.fact(slot)
    rows = (row for section in sheet.questionnaire.sections if section.name == "coverage" for row in section.rows)
    return any(fact.name == at.name for row in rows for at in row.facts) or (isinstance(fact, Date) and fact.ahead)
