"""A range of prices on stated assumptions. It is only text: no quote is made, so nothing can be selected or sent."""

import asyncio
import math
from collections.abc import Iterator

from core.dialog.pricing import price
from core.dialog.turn import Turn
from core.facts.answer_sheet import AnswerSheet
from core.facts.choices import Several, YesNo
from core.facts.edits import Edit, Slot
from core.facts.fact import Json
from core.facts.records import Records
from core.facts.texts import FreeText, Name
from core.facts.validation import trial
from core.guide.entries import Entry
from core.guide.tables import Level, value_of
from core.messages.intents import Intent
from core.presenter import answers
from core.quotes.quote import Priced
from core.text.money import money
from core.text.translation import _

ROUNDED_TO = 50
ZIP = Slot("zip")


async def ballpark(turn: Turn, entry: Entry) -> None:
    if turn.application.quote:
        turn.intents.append(Intent.of("show"))
        return
    if not turn.product:
        turn.say(_("Tell me which insurance it is for, then say “ballpark”, and I'll give a rough range."))
        return
    low, high = _completed(turn, "low"), _completed(turn, "high")
    is_complete = all(slot == ZIP for sheet in (low, high) for slot in _open_slots(sheet))
    results = await asyncio.gather(price(turn, low), price(turn, high)) if is_complete else ()
    if not (results and all(isinstance(result, Priced) for result in results)):
        turn.say(_("I can't give an honest range from what I have so far. Ask me again after a few more answers."))
        return
    prices = [option.annual for result in results if isinstance(result, Priced) for option in result.options]
    least, most = math.floor(min(prices) / ROUNDED_TO) * ROUNDED_TO, math.ceil(max(prices) / ROUNDED_TO) * ROUNDED_TO
    line = _(
        "As a ballpark, {least} to {most} a year. That is a rough estimate and not a quote, so it can't be "
        "chosen, and your own price may fall outside it."
    )
    turn.say(line.format(least=money(least, cents=False), most=money(most, cents=False)))
    _state_assumptions(turn, low, high)
    if turn.deps.raters.is_demo(low.facts):
        turn.note(_("Demo rates: this is not a real price."))


def _state_assumptions(turn: Turn, low: AnswerSheet, high: AnswerSheet) -> None:
    assumed = [slot for slot in answers.saved_slots(low) if slot not in turn.sheet and slot in high]
    assumed = [
        slot
        for slot in assumed
        if not (isinstance(low.fact(slot), FreeText) or low.fact(slot).personal) or low[slot] != high[slot]
    ]
    varied = [slot for slot in assumed if low[slot] != high[slot]]
    for line, sheet, slots in (
        (_("The low end assumes this. {answers}."), low, varied),
        (_("The high end assumes this. {answers}."), high, varied),
        (_("Both assume this, and none of it is saved. {answers}."), low, [at for at in assumed if at not in varied]),
    ):
        if slots:
            turn.note(line.format(answers=answers.echo(sheet, slots)))


def _completed(turn: Turn, level: Level) -> AnswerSheet:
    """A copy of the answers, with an assumed one for each open question that can take it."""
    sheet, tried = turn.sheet, set[Slot]()
    while slot := next((slot for slot in _open_slots(sheet) if slot not in tried), None):
        tried.add(slot)
        for value in _candidates(turn, sheet, slot, level):
            if slot in (other := trial(sheet, [Edit(slot=slot, value=value)])[0]):
                # The state can bring in another rate book's questions.
                sheet = turn.sheet_of(other.values)
                break
    return sheet


def _open_slots(sheet: AnswerSheet) -> Iterator[Slot]:
    return (
        slot
        for section in sheet.questionnaire.sections
        for step in sheet.steps(section)
        for slot in sheet.missing(step)
    )


def _candidates(turn: Turn, sheet: AnswerSheet, slot: Slot, level: Level) -> Iterator[Json]:
    """The assumptions' answer, and then none, no, or each answer on offer."""
    fact, assumptions, product = sheet.fact(slot), turn.deps.guide.assumptions, turn.application.product or ""
    cells = (assumptions.written(product, slot, at) for at in (level, "usual"))
    yield from (value_of(cell, sheet, slot) for cell in cells if cell)
    if isinstance(fact, Records | Several):
        yield []
    elif isinstance(fact, Name):
        yield _("Sam Example")
    elif isinstance(fact, YesNo):
        yield False
    elif slot.name == "state":
        yield from sorted(sheet.facts.book.product_states)
    yield from (answer.value for answer in fact.offered)
    if fact.none:
        yield None
