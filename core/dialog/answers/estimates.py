"""Help for someone who does not know an answer. Each figure is called an estimate, and is proposed and not saved."""

import re
from decimal import Decimal

from core.dialog.answers.lookup import MAX_COMMUTE_MILES, guide_index, slots_about, terms_of
from core.dialog.handlers import small_talk
from core.dialog.handlers.what_if import coverage_sections
from core.dialog.proposals import proposal_for
from core.dialog.turn import Turn
from core.facts.dates import Date
from core.facts.edits import Edit, Slot
from core.facts.validation import trial
from core.guide.entries import Entry
from core.guide.tables import value_of
from core.language.port import Meaning
from core.messages.intents import Intent
from core.presenter import answers
from core.text.money import money
from core.text.translation import _

DWELLING, AREA = Slot("dwelling_coverage"), Slot("square_feet")
MILEAGE = "annual_mileage"
REBUILD_ROUNDED_TO, MILEAGE_ROUNDED_TO = 5_000, 500
COMMUTING_DAYS, COMMUTING_WEEKS, OTHER_MILES = 5, 50, 4_000

_FIGURE_AND_UNIT = re.compile(r"(?<![\d,.])(\d{1,3}(?:\.\d)?)(?![\d,]) ?-?([^\W\d]*)")


async def usual(turn: Turn, entry: Entry) -> None:
    """The usual answer for the entry's facts, or else for the open question's."""
    slots = slots_about(turn, entry) if entry.about else list(turn.typed.asking) or _choices_made(turn)
    if await estimate(turn, slots, entry) or entry.text:
        return
    if turn.typed.asking:
        turn.say("\n".join([_("I have no usual answer for that one."), *small_talk.help_on(turn, tuple(slots))]))
    else:
        turn.say(_("I can't advise on what to choose, but an agent can. “compare” shows how a quote's options differ."))


async def unsure(turn: Turn, intent: Intent) -> None:
    small_talk.unsure(turn, intent)
    await estimate(turn, list(turn.typed.asking), Entry(name="unsure"))


async def estimate(turn: Turn, slots: list[Slot], entry: Entry) -> bool:
    """False if there is no estimate for those slots."""
    if DWELLING in slots and turn.sheet.declared(AREA):
        await rebuild(turn, entry)
    elif any(slot.field == MILEAGE for slot in slots):
        await mileage(turn, entry)
    elif edits := _usual_answers(turn, [slot for slot in slots if _is_chosen(turn, slot)]):
        shown = answers.echo(trial(turn.sheet, edits)[0], [edit.slot for edit in edits])
        line = _("As an estimate, and not as advice, this is a usual choice. {answers}.")
        _propose(turn, edits, line.format(answers=shown))
    else:
        return False
    return True


async def rebuild(turn: Turn, entry: Entry) -> None:
    sheet, costs = turn.sheet, turn.deps.guide.rebuild_costs
    # The built-in costs are made up, so they go only with rates that are.
    has_a_table = not costs.is_demo or turn.deps.raters.is_demo(sheet.facts)
    if has_a_table and not sheet.get(AREA):
        turn.say(_("Once I have the living area, I can estimate it."))
    elif not (has_a_table and (cost := costs.per_square_foot(sheet))):
        turn.say(_("I have no building costs to estimate it from. An appraisal or an agent can give the figure."))
    else:
        amount = round(cost * Decimal(sheet[AREA]) / REBUILD_ROUNDED_TO) * REBUILD_ROUNDED_TO
        line = _("My estimate of the cost to rebuild is {amount}: {area} at {cost} a square foot.")
        line = line.format(amount=money(amount, cents=False), area=sheet.show(AREA), cost=money(cost, cents=False))
        demo = [_("That cost is a demo figure, and not a real one.")] if costs.is_demo else []
        _propose(turn, [Edit(slot=DWELLING, value=amount)], " ".join([line, *demo]))


async def mileage(turn: Turn, entry: Entry) -> None:
    sheet = turn.sheet
    slots = [slot for slot in dict.fromkeys([*turn.typed.asking, *sheet.slots()]) if slot.field == MILEAGE][:1]
    if commute := _commute(turn):
        miles_a_day, days = commute
        miles = round((miles_a_day * days * COMMUTING_WEEKS + OTHER_MILES) / MILEAGE_ROUNDED_TO) * MILEAGE_ROUNDED_TO
        line = _(
            "My estimate is {miles:,} miles a year: {daily:g} miles there and back, {days} days a week for {weeks} "
            "weeks, and {other:,} for other driving."
        ).format(miles=miles, daily=miles_a_day, days=days, weeks=COMMUTING_WEEKS, other=OTHER_MILES)
        _propose(turn, [Edit(slot=slot, value=miles) for slot in slots], line)
        return
    edits = _usual_answers(turn, slots)
    usually = [
        _("As an estimate, a typical car is driven {miles:,} miles a year.").format(miles=at.value) for at in edits
    ]
    _propose(
        turn, edits, " ".join([*usually, _("For a closer one, tell me your commute, such as “15 miles each way”.")])
    )


def _commute(turn: Turn) -> tuple[float, int] | None:
    """The miles on a working day, and such days in a week. A distance is one way unless the message says otherwise."""
    words, terms = guide_index(turn).words, terms_of(turn, turn.typed.text)
    figures = [(float(figure), words.terms(unit)) for figure, unit in _FIGURE_AND_UNIT.findall(turn.typed.text)]
    days = [int(figure) for figure, unit in figures if unit & {"DAY", "TIMES"} and 1 <= figure <= 7]
    distances = [
        figure for figure, unit in figures if unit <= {"MILEAGE", "ROUND_TRIP"} or unit <= words.terms("each one round")
    ]
    if len(distances) != 1 or not 0 < distances[0] <= MAX_COMMUTE_MILES or ("WEEK" in terms and not days):
        return None
    is_whole = "ROUND_TRIP" in terms or ("DAY" in terms and not days and "ONE_WAY" not in terms)
    return distances[0] * (1 if is_whole else 2), days[0] if days else COMMUTING_DAYS


def _choices_made(turn: Turn) -> list[Slot]:
    sheet = turn.sheet
    return [slot for slot in answers.saved_slots(sheet) if sheet.fact(slot).offered and _is_chosen(turn, slot)]


def _is_chosen(turn: Turn, slot: Slot) -> bool:
    """Only coverage is a matter of choice. Any other answer is true or it is not."""
    return turn.sheet.row_of(slot)[0] in coverage_sections(turn) and not isinstance(turn.sheet.fact(slot), Date)


def _usual_answers(turn: Turn, slots: list[Slot]) -> list[Edit]:
    sheet, assumptions = turn.sheet, turn.deps.guide.assumptions
    written = {slot: assumptions.written(turn.application.product or "", slot, "usual") for slot in slots}
    edits = [Edit(slot=slot, value=value_of(text, sheet, slot)) for slot, text in written.items() if text]
    refused = trial(sheet, edits)[1].refused
    return [edit for edit in edits if edit.slot not in refused]


def _propose(turn: Turn, edits: list[Edit], line: str) -> None:
    """Only an answer to the open question is proposed, so that a question never unsettles another answer."""
    turn.say(line)
    wanted = tuple(edit for edit in edits if edit.slot in turn.typed.asking and edit.slot not in turn.sheet)
    slots = [edit.slot for edit in wanted]
    # A closer estimate takes the place of one that is waiting for a yes.
    if wanted and all([edit.slot for edit in at.edits] == slots for at in turn.conversation.decisions):
        turn.conversation.decisions = []
        source = _("You can use this estimate, or give your own answer.")
        for decision in proposal_for(turn, Meaning(proposed=wanted, source=source)):
            turn.ask_first(decision)
