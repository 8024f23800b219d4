"""Says the entries that were found, and runs their handlers."""

from collections.abc import Awaitable, Callable

from core.dialog.answers import ballpark, conversation, estimates, factors, this_quote
from core.dialog.answers.lookup import entries_for, guide_index, slots_about, terms_of
from core.dialog.handlers.follow_up import office_contact
from core.dialog.turn import Turn
from core.guide.entries import Entry
from core.guide.guide import PLACEHOLDER
from core.guide.words import tokens
from core.messages.intents import Intent
from core.presenter import answers
from core.rating.panel import editions_of

MAX_ANSWERS_RECALLED = 4

HANDLERS: dict[str, Callable[[Turn, Entry], Awaitable[None]]] = {
    "unknown": conversation.unknown,
    "open_question": conversation.open_question,
    "required": conversation.required,
    "choices": conversation.choices,
    "next": conversation.what_comes_next,
    "calls": conversation.calls,
    "pass_on": conversation.pass_on,
    "factors": factors.costliest,
    "discounts": factors.discounts,
    "without_events": factors.without_events,
    "add_ons": factors.add_ons,
    "suppose": this_quote.suppose,
    "cheaper": this_quote.cheaper,
    "deductibles": this_quote.deductibles,
    "percentage": this_quote.percentage,
    "current_price": this_quote.current_price,
    "carrier": this_quote.carrier,
    "prices": this_quote.prices,
    "validity": this_quote.validity,
    "usual": estimates.usual,
    "rebuild": estimates.rebuild,
    "mileage": estimates.mileage,
    "ballpark": ballpark.ballpark,
}


async def answer_from_the_guide(turn: Turn, entries: list[Entry]) -> None:
    for entry in entries:
        turn.progressed = True
        if text := _reply_from(turn, entry):
            turn.say(text)
        if entry.handler:
            await HANDLERS[entry.handler](turn, entry)


async def define(turn: Turn, intent: Intent) -> None:
    """For an entry's title, a command such as "explain gap", and a "why?" that no entry has answered."""
    index = guide_index(turn)
    titled = [entry for entry in index.entries if entry.asks and entry.title == intent.arg][:1]
    if not (titled or terms_of(turn, intent.arg) - index.words.light):
        conversation.explain_the_question(turn)
    elif entries := titled or entries_for(turn, intent.arg):
        await answer_from_the_guide(turn, entries)
    else:
        conversation.admit_not_knowing(turn)


def text_of(turn: Turn, entry: Entry) -> str:
    """With the own text of each carrier that may quote. If every one has such a text, the general one is left out."""
    own = {carrier.casefold(): text for carrier, text in entry.by_carrier}
    carriers = (
        list(dict.fromkeys(book.carrier for book in editions_of(turn.sheet.facts))) if own and turn.product else []
    )
    lines = [f"{carrier}: {own[carrier.casefold()]}" for carrier in carriers if carrier.casefold() in own]
    general = [] if lines and len(lines) == len(carriers) else [entry.text]
    values = {"COMPANY": turn.deps.config.company, "OFFICE": office_contact(turn)}
    return PLACEHOLDER.sub(lambda found: values[found[1]], turn.worded("\n".join([*general, *lines]))).strip()


def _reply_from(turn: Turn, entry: Entry) -> str:
    """ "Is the deductible 5000?" gets the saved answer alone."""
    saved = _as_saved(turn, entry)
    if saved and guide_index(turn).words.says("checking", " ".join(tokens(turn.typed.text))):
        return saved
    return "\n".join(filter(None, [text_of(turn, entry), saved]))


def _as_saved(turn: Turn, entry: Entry) -> str:
    """The customer's own answers on the subject, other than contact details."""
    sheet = turn.sheet
    saved = [slot for slot in slots_about(turn, entry) if answers.is_saved(sheet, slot) and slot.name in sheet.rated()]
    return answers.reminder(sheet, saved) if 0 < len(saved) <= MAX_ANSWERS_RECALLED and not entry.handler else ""
