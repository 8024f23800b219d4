"""Runs the handlers of a turn's intents."""

from collections.abc import Awaitable, Callable

from core.dialog.answers.estimates import unsure
from core.dialog.answers.respond import define
from core.dialog.clients.commands import BOOK_HANDLERS, run_book_command
from core.dialog.documents.accepting import keep_policy
from core.dialog.handlers import (
    applications,
    bundles,
    choosing,
    closing,
    consent,
    earlier_quotes,
    follow_up,
    grids,
    lead_corrections,
    lead_status,
    listing,
    navigation,
    proposal,
    redirects,
    savings,
    small_talk,
    viewing,
    what_if,
    withdrawal,
)
from core.dialog.input.indirect_text import offer_forwarded
from core.dialog.turn import Turn
from core.graph.outcomes import Direct, Ending, Finish, Stay
from core.messages.intents import Intent, Verb
from core.text.translation import _

Handler = Callable[[Turn, Intent], Ending | None]
"""A handler returns None to let the next one run."""


async def run_intents(turn: Turn) -> Direct | Finish | None:
    """Run the queued intents until one gives an exact reply or is refused."""
    ending: Ending | None = None
    while turn.intents and ending is None:
        ending = await run_handler(turn, turn.intents.pop(0))
    turn.intents.clear()
    if isinstance(ending, Stay):
        turn.say(ending.error)
        turn.refused = True
        return None
    return ending


async def run_handler(turn: Turn, intent: Intent) -> Ending | None:
    turn.progressed |= intent.verb not in ("unsure", "thanks", "which")
    if turn.book:
        await turn.book.attach_for(intent)
    awaited = AWAITED_HANDLERS.get(intent.verb)
    return await awaited(turn, intent) if awaited else HANDLERS[intent.verb](turn, intent)


def _yes_or_no(turn: Turn, intent: Intent) -> Ending | None:
    asked, agreed = turn.conversation.asked, intent.verb == "yes"
    match asked.gate if asked else "":
        case "consent":
            return consent.give(turn) if agreed else consent.decline(turn)
        case "" if turn.application.consent and not agreed:
            return consent.decline(turn)
        case "decision":
            return _make_no_choice(turn, intent)
        case "confirm" if agreed:
            is_unsettled = turn.refused or turn.conversation.decisions or turn.application.revisit
            turn.application.confirm_review(confirmed=not is_unsettled)
        case "confirm" if not (turn.saved or turn.conversation.decisions or turn.changed or turn.application.revisit):
            turn.say(_("No problem. Tell me what to change, and its new value."))
    return None


def _make_no_choice(turn: Turn, intent: Intent) -> Ending | None:
    """A no to a decision, or an answer that came too early. `apply` has taken any choice that counts."""
    asked, decision = turn.conversation.asked, turn.shown_decision
    if not decision or decision not in turn.conversation.decisions:
        return None
    if intent.verb != "no" and not (asked and turn.follows(asked.moment)):
        return Stay(_(consent.TOO_EARLY))
    turn.close_decision()
    if not (turn.saved or turn.conversation.decisions):
        turn.say(_("OK, I haven't saved that.") if decision.is_proposal else _("OK."))
    return None


AWAITED_HANDLERS: dict[Verb, Callable[[Turn, Intent], Awaitable[Ending | None]]] = {
    "define": define,
    "why": define,
    "unsure": unsure,
    "grid": grids.grid,
    "what_if": what_if.what_if,
    "cheaper": savings.cheaper,
    "status": lead_status.lead_status,
    **dict.fromkeys(BOOK_HANDLERS, run_book_command),
}
"""These wait for the carriers or the store."""

HANDLERS: dict[Verb, Handler] = {
    "show": viewing.show,
    "compare": viewing.compare,
    "explain": viewing.explain,
    "pdf": proposal.pdf,
    "history": earlier_quotes.history,
    "requote": earlier_quotes.requote,
    "bundle": bundles.bundle,
    "select": choosing.select,
    "offer": choosing.offer,
    "suggest": small_talk.suggest,
    "review": viewing.review,
    "new": applications.new,
    "product": applications.choose,
    "redirect": applications.redirect,
    "offer_redirect": redirects.offer,
    "also": applications.also,
    "restart": applications.restart,
    "list": listing.list_all,
    "open": applications.open_one,
    "cancel": closing.cancel,
    "cancel_now": closing.cancel_now,
    "forget": closing.forget,
    "forget_now": closing.forget_now,
    "agent": follow_up.request_agent,
    "reconsider": consent.reconsider,
    "withdraw": consent.withdraw,
    "ask_to_withdraw": withdrawal.ask_to_withdraw,
    "withdraw_leads": withdrawal.withdraw_leads,
    "send_answers": lead_corrections.send_answers,
    "suspend": consent.suspend,
    "remove_details": consent.remove_details,
    "drop_agent_request": lambda turn, _: turn.application.drop_agent_request(),
    "which": navigation.ask_which,
    "offer_previous": navigation.offer_previous,
    "close": closing.close,
    "back": navigation.back,
    "previous": navigation.previous,
    "redo": navigation.redo,
    "change": navigation.change,
    "keep": navigation.keep,
    "postpone": navigation.postpone,
    "yes": _yes_or_no,
    "no": _yes_or_no,
    "pick": _make_no_choice,
    "forwarded": offer_forwarded,
    "keep_policy": keep_policy,
    "help": small_talk.commands,
    "hello": small_talk.small_talk,
    "thanks": small_talk.small_talk,
    "who": small_talk.small_talk,
    "binding": small_talk.binding,
    "elsewhere": small_talk.elsewhere,
    "withhold": small_talk.withhold,
    "bye": small_talk.goodbye,
}
