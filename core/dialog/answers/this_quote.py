"""Answers that are read from the quote, or priced from its answers."""

import re
from collections.abc import Sequence
from decimal import Decimal

from core.dialog.answers.factors import option_in_view
from core.dialog.answers.lookup import guide_index, terms_of
from core.dialog.documents.comparing import beside_current_policy
from core.dialog.turn import Turn
from core.facts.edits import Edit, Slot
from core.guide.entries import Entry
from core.guide.figures import figures_in
from core.guide.tables import value_of
from core.guide.words import folded
from core.messages.intents import Intent
from core.messages.subjects import Subject
from core.presenter import answers
from core.presenter.quote import called, price
from core.quotes.quote import Option, Quote
from core.rating.panel import editions_of
from core.text.money import money
from core.text.translation import _, ngettext
from core.text.wording import capitalized, join_with_and, long_date

MAX_OPTIONS_COMPARED = 4
MAX_PERCENT = 25
DWELLING, WIND_DEDUCTIBLE = Slot("dwelling_coverage"), Slot("wind_deductible")

_PERCENT = re.compile(r"(?<![\d.,])\d{1,2}(?:\.\d+)?(?= ?(?:%|p))", re.IGNORECASE)


async def suppose(turn: Turn, entry: Entry) -> None:
    name, _equals, written = map(str.strip, entry.suppose.partition("="))
    sheet = turn.sheet
    slots = [slot for slot in sheet.slots() if (slot.field or slot.name) == name]
    turn.supposed = tuple(Edit(slot=slot, value=value_of(written, sheet, slot)) for slot in slots)
    if not slots and turn.application.quote:
        turn.say(_("These rates don't ask about that, so it wouldn't change this estimate."))
    elif slots and all(sheet.holds(edit.slot, edit.value) for edit in turn.supposed):
        turn.say(answers.reminder(sheet, slots))
    else:
        turn.intents.append(Intent.of("what_if"))


async def cheaper(turn: Turn, entry: Entry) -> None:
    if turn.application.quote:
        turn.intents.append(Intent.of("cheaper"))
    else:
        turn.say(_("Higher deductibles and fewer add-ons cost less. Once there is a quote, I can price each change."))


async def deductibles(turn: Turn, entry: Entry) -> None:
    if turn.product and turn.application.quote:
        names = [fact.name for facts in turn.product.levers.values() for fact in facts if "deductible" in fact.name]
        turn.intents += [Subject(choices=tuple(names)).intent("grid")] if names else []


async def percentage(turn: Turn, entry: Entry) -> None:
    sheet = turn.sheet
    offered = (
        [answer.value for answer in sheet.fact(WIND_DEDUCTIBLE).offered] if sheet.declared(WIND_DEDUCTIBLE) else []
    )
    typed = [percent for percent in map(Decimal, _PERCENT.findall(turn.typed.text)) if 0 < percent <= MAX_PERCENT]
    saved = [sheet[WIND_DEDUCTIBLE]] if sheet.get(WIND_DEDUCTIBLE) else []
    percents = [percent for percent in typed or saved or offered or [1, 2] if percent]
    dwelling = sheet.get(DWELLING)
    line = (
        _("{percent}% of {dwelling} is {amount}.")
        if dwelling
        else _("For example, {percent}% of {dwelling} is {amount}.")
    )
    dwelling = Decimal(dwelling or 400_000)
    figures = ((percent, money(dwelling * Decimal(percent) / 100, cents=False)) for percent in percents)
    turn.say(
        " ".join(
            line.format(percent=at, dwelling=money(dwelling, cents=False), amount=amount) for at, amount in figures
        )
    )
    if turn.product and not offered:
        turn.say(_("These rates have only deductibles in dollars."))


async def current_price(turn: Turn, entry: Entry) -> None:
    if not (quote := turn.application.quote):
        turn.say(_("Once there is a quote, tell me that price again and I'll compare the two."))
    elif not figures_in(turn.typed.text) and (parts := beside_current_policy(turn, quote)):
        turn.said += parts
    elif not (paid := _paid_now(turn, option_in_view(turn, quote))):
        turn.say(_("Tell me the other price, such as “I pay $120 a month”, and I'll compare the two."))
    else:
        amount, months = paid
        annual = amount * 12 / months
        heading = ngettext(
            "Taking {amount} as the price for {months} month, that is {annual} a year.",
            "Taking {amount} as the price for {months} months, that is {annual} a year.",
            months,
        ).format(amount=money(amount, cents=False), months=months, annual=money(annual))
        lines = [_against(quote, option, annual) for option in _main_options(quote)]
        turn.say("\n".join([heading, *lines, _("The limits and deductibles may differ, so compare those too.")]))


def _paid_now(turn: Turn, option: Option) -> tuple[Decimal, int] | None:
    """An amount and the months that it pays for. With no period given, the one that puts it nearer to the quote."""
    text = guide_index(turn).words.patterns["in_a_year"].sub("", folded(turn.typed.text))
    figures, terms = figures_in(text), terms_of(turn, turn.typed.text)
    if len(amounts := [figure for figure in figures if figure > 12]) == 1:
        periods = {"HALF_YEAR": 6, "MONTH": 6 if 6 in figures else 12 if 12 in figures else 1, "YEAR": 12}
        named = [months for term, months in periods.items() if term in terms]
        return amounts[0], named[0] if named else 1 if amounts[0] * 3 < option.annual else 12
    return None


def _against(quote: Quote, option: Option, annual: Decimal) -> str:
    line = (
        _("• {option}: {price} a year, {difference} less")
        if option.annual <= annual
        else _("• {option}: {price} a year, {difference} more")
    )
    difference = money(abs(option.annual - annual))
    return line.format(option=capitalized(called(quote, option)), price=money(option.annual), difference=difference)


async def carrier(turn: Turn, entry: Entry) -> None:
    if quote := turn.application.quote:
        carriers, line = (
            [option.carrier for option in quote.options],
            _("These prices are from the rates of {carriers}."),
        )
    else:
        books = editions_of(turn.sheet.facts) if turn.product else turn.deps.library.books
        carriers, line = [book.carrier for book in books], _("I quote from the rates of {carriers}.")
    names = join_with_and(dict.fromkeys(name or turn.deps.config.company for name in carriers))
    turn.say(" ".join([line.format(carriers=names), _("An agent confirms which company issues the policy.")]))


async def prices(turn: Turn, entry: Entry) -> None:
    if quote := turn.application.quote:
        turn.say("\n".join(f"• {quote.name_of(option)}: {price(option)}" for option in _main_options(quote)))


def _main_options(quote: Quote) -> Sequence[Option]:
    return (quote.closest_options if quote.has_several_carriers else quote.options)[:MAX_OPTIONS_COMPARED]


async def validity(turn: Turn, entry: Entry) -> None:
    if not (quote := turn.application.quote):
        turn.say(_("Each quote shows the last day on which it is valid. After that, I can price it again."))
    else:
        line = _("The last day of quote {quote_id} is {date}. After that, say “requote” and I'll price it again.")
        turn.say(line.format(quote_id=quote.id, date=long_date(quote.valid_through)))
