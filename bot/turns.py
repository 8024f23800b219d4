"""What every turn has in common, whether a worker or the terminal takes it."""

import time

from core.conversation import Conversation, NewerFormat
from core.events import MAX_MESSAGE_CHARS, Event
from core.ports import OverLimit
from core.records import FiledLead, NewerRecord
from core.results import TurnResult, Usage
from core.store import NEVER, Change, Erase, Retention, Step, conversation_id, new_reference

TOO_LONG = f"That's longer than the {MAX_MESSAGE_CHARS:,} characters I can take at once. Please send it in parts."

UNREPORTED_CALL_TOKENS = 1_500
"""Charged for a call to a server that reports no usage, so that the daily limit still binds."""


def refuse_if_too_long(event: Event) -> None:
    if event.too_long:
        raise OverLimit(TOO_LONG)


def load(state: str | None) -> Conversation:
    try:
        return Conversation.load(state)
    except NewerFormat:
        raise NewerRecord from None
    except (ValueError, AttributeError):  # The second is for JSON that is not an object.
        raise ValueError("The stored conversation is damaged") from None


def last_delivery(step: Step) -> float | None:
    """Nobody can consent to a question that never reached them, so it counts as put only after this step's event."""
    return time.time() if step.delivered_at == NEVER else step.delivered_at


def tokens_spent(usage: Usage) -> int:
    return usage.prompt_tokens + usage.completion_tokens or usage.calls * UNREPORTED_CALL_TOKENS


def next_review(conversation: Conversation, retention: Retention) -> float:
    days = {"draft_days": retention.draft_days, "quote_days": retention.quote_days}
    return min(conversation.next_expiry(**days), conversation.keep_until(**days))


def change_for(event: Event, result: TurnResult, usage: Usage, retention: Retention) -> Change:
    """All that the turn saves, but for its replies."""
    return Change(
        state=result.conversation.dump(),
        review_at=next_review(result.conversation, retention),
        tokens=tokens_spent(usage),
        leads=[
            FiledLead(
                reference=new_reference(conversation_id(event.person)),
                lead=lead,
                route=event.route,
                made_at=time.time(),
            )
            for lead in result.leads
        ],
        # A platform's clock that runs ahead must not silence what the person sends next.
        erase=Erase(min(event.sent_at, event.received_at), result.erasure.application) if result.erasure else None,
    )
