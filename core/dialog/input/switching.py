"""Chooses the application that an event is about. Facts can only be read against that one's questionnaire."""

from dataclasses import replace

from core.dialog.decisions import choice_made
from core.dialog.handlers.dispatch import run_handler
from core.dialog.input.context import context_of
from core.dialog.input.forms import FORM_VERBS
from core.dialog.input.text import read_words
from core.dialog.llm.session import ModelSession
from core.dialog.next_question import open_step
from core.dialog.turn import Turn
from core.facts.texts import FreeText
from core.graph.outcomes import Stay
from core.language.port import Meaning, Requests
from core.messages.intents import SWITCHES, Intent
from core.text.translation import _


async def choose_application(turn: Turn, meaning: Meaning, model: ModelSession | None) -> Meaning:
    """Run the intents that choose it, and read the words that were waiting for that. Returns what is left to apply."""
    meaning = replace(meaning, intents=tuple(_switch_agreed_to(turn, intent) or intent for intent in meaning.intents))
    # Words that wait for a product are read in the application that "open" turns to.
    choosing = (*SWITCHES, "open") if turn.application.opening else SWITCHES
    left, switches = turn.application, [intent for intent in meaning.intents if intent.verb in choosing]
    for intent in switches:
        await _switch(turn, intent)
    if not (requests := _waiting_words(turn, meaning)):
        return _without(meaning, choosing)
    # A form's preview is built with no model, and has to match the answers that this turn saves.
    has_a_form = any(intent.verb in FORM_VERBS for intent in meaning.intents)
    meaning = await read_words(turn, requests, context_of(turn), None if has_a_form else model)
    if left.quote and not turn.application.quotes and meaning.amends and (meaning.edits or meaning.proposed):
        turn.say(_("I can't tell which quote that change is for, so I haven't made it."))
        meaning = Meaning(intents=meaning.intents)
    # Those words were typed before any question that they could be unsure of.
    return _without(meaning, (*choosing, "unsure"))


def _without(meaning: Meaning, verbs: tuple[str, ...]) -> Meaning:
    return replace(meaning, intents=tuple(intent for intent in meaning.intents if intent.verb not in verbs))


def _switch_agreed_to(turn: Turn, intent: Intent) -> Intent | None:
    asked, products = turn.conversation.asked, tuple(turn.deps.products)
    if intent.verb == "yes" and asked and asked.gate == "product" and len(products) == 1:
        return Intent("product", products)
    if (choice := choice_made(turn, intent)) and choice.request and choice.request.verb in SWITCHES:
        turn.close_decision()
        return choice.request
    return None


async def _switch(turn: Turn, intent: Intent) -> None:
    was = turn.application.number, turn.application.product
    outcome = await run_handler(turn, intent)
    if isinstance(outcome, Stay):
        turn.say(outcome.error)
    elif outcome:
        turn.intents.append(Intent.of("show"))  # The rest of the message may change that quote first.
    if was != (turn.application.number, turn.application.product):
        # Nothing has been asked here yet, so a bare word is not taken for a name.
        slots = found[1].slots if (found := open_step(turn)) else ()
        turn.typed.asking = tuple(slot for slot in slots if not isinstance(turn.sheet.fact(slot), FreeText))


def _waiting_words(turn: Turn, meaning: Meaning) -> Requests | None:
    """The message that was held, after anything that was typed before the product was known."""
    if not (turn.product and turn.application.opening):
        return meaning.held
    # Facts beside a yes to another product were read for the one that is now closed.
    beside = turn.typed.text if meaning.edits else ""
    requests = meaning.held or Requests(message="", rest=beside, intents=meaning.intents, wishes=meaning.wishes)
    turn.application.add_to_opening(requests.rest)
    turn.typed.text, turn.typed.asking = turn.application.take_opening(), ()
    return replace(requests, rest=turn.typed.text)
