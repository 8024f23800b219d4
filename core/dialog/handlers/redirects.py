"""Offers the product that an application turns out to need, such as renters for a tenant who asked for home."""

from collections.abc import Sequence

from core.dialog.turn import Turn
from core.facts.edits import Edit
from core.messages.intents import Intent
from core.state.pending import Decision
from core.text.translation import _
from core.text.wording import product_name


def offer(turn: Turn, intent: Intent) -> None:
    """A second argument is the message that suggested it, to be read once the customer agrees."""
    if turn.product:
        needed, current = product_name(intent.arg), product_name(turn.product.id)
        question = _("It sounds as though this needs {needed} insurance, not {current}. Is that right?").format(
            needed=needed, current=current
        )
        turn.ask_first(Decision.whether(question, Intent("redirect", intent.args)))


def offer_for_answers(turn: Turn, edits: Sequence[Edit]) -> None:
    for redirect in turn.product.redirects if turn.product else ():
        if any(map(redirect.is_meant_by, edits)) and redirect.applies(turn.sheet):
            offer(turn, Intent.of("offer_redirect", redirect.to))
