"""Whether the model's words reach the customer."""

from core.guards.deeds import claims_a_deed
from core.guards.prose import fault_in, plain
from core.ports import Completion
from core.presenter import answers
from core.requests.request import ASIDES, Request, request
from core.turn import Turn


def weigh(turn: Turn, completion: Completion) -> Request | None:
    """Keep the prose or withhold it. Returns the request for the table that has to stand in for it, if one does."""
    hearing, application = turn.hearing, turn.application
    if hearing.errand == "read" or not completion.calls:
        hearing.errand = ""
    text = plain(completion.text)
    # Words that came with a tool call were written before its result, so they serve only to answer a question.
    if completion.calls and not (text and hearing.asks and not hearing.errand):
        return None

    if fault := text and _fault(turn, text):
        turn.usage.guard_hits.append(fault)
        hearing.prose = ""
        return request("show") if application.quote and fault in ("premium", "amount", "quote_id") else None
    hearing.prose = text
    if text and not turn.changed:
        turn.requests[:] = [made for made in turn.requests if made.verb not in ASIDES]
    return None


def _fault(turn: Turn, text: str) -> str | None:
    options = [option for quote in turn.application.quotes for option in quote.options]
    premiums = [price for at in options for price in (at.annual, at.monthly, *(share.monthly for share in at.shares))]
    supplied = turn.hearing.supplied
    # Most prose holds no figure, so the saved facts are written out only for prose that fails without them.
    if fault_in(text, supplied=supplied, premiums=premiums):
        # The guard knows an amount by its dollar sign, so it gets them as the customer sees them.
        saved = answers.echo(turn.sheet, answers.saved_slots(turn.sheet))
        if fault := fault_in(text, supplied=f"{supplied}\n{saved}", premiums=premiums):
            return fault
    return "deed" if claims_a_deed(text, changed=turn.changed) else None
