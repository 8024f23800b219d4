"""Dropping what may no longer be kept: by age, or on request."""

import logging
import time
from contextlib import suppress

from bot.turns import load, next_review
from core.ports import Unavailable
from core.records import NewerRecord
from core.store import DAY_SECONDS, Change, Erase, LeaseLost, Retention, Store

log = logging.getLogger(__name__)

LEAST_REVIEW_GAP_SECONDS = 60


async def sweep(store: Store, retention: Retention, now: float) -> None:
    while due := await store.tidy(retention, now):
        for conversation in due:
            # Whatever is passed over here comes round again.
            with suppress(LeaseLost, NewerRecord):
                if step := await store.hold(conversation):
                    await store.finish(step, _reviewed(step.state, retention, now))


def _reviewed(state: str | None, retention: Retention, now: float) -> Change:
    days = {"draft_days": retention.draft_days, "quote_days": retention.quote_days}
    try:
        conversation = load(state)
    except (NewerRecord, ValueError) as fault:
        log.warning("Retention passed over a conversation that it cannot read: %s", fault)
        return Change(review_at=now + DAY_SECONDS)
    if state is None or conversation.keep_until(**days) <= now:
        return Change(state="")
    return Change(
        state=conversation.dump() if conversation.expire(now, **days) else None,
        review_at=max(next_review(conversation, retention), now + LEAST_REVIEW_GAP_SECONDS),
    )


async def forget(store: Store, conversation: str, application: int | None = None) -> bool:
    """Erase a person, or one of their applications. False if nothing of the kind was stored."""
    _, found = _without(await store.snapshot(conversation), application)
    found = found or await _has_records(store, conversation, application)
    # A person with nothing saved may still have a first message in the queue.
    if found or application is None:
        # Seizing the lease is what stops a turn that is under way from writing anything back.
        step = await store.hold(conversation, seize=True)
        assert step is not None
        state, _ = _without(step.state, application)
        await store.finish(step, Change(state=state, erase=Erase(time.time(), application)))
    return found


def _without(state: str | None, application: int | None) -> tuple[str, bool]:
    """What is left of the state, and whether anything went."""
    if state is None:
        return "", False
    try:
        conversation = load(state)
    except ValueError:
        if application is None:
            return "", True
        raise Unavailable("This person's conversation is damaged, so it can only be erased whole.") from None
    if application is None:
        return "", True
    found = conversation.forget(application)
    return conversation.dump(), found


async def _has_records(store: Store, conversation: str, application: int | None) -> bool:
    """Leads and failures can outlive the conversation that they came from."""
    async for kept in store.leads(conversation):
        if application in (None, kept.lead.application):
            return True
    return application is None and await anext(store.failures(conversation), None) is not None
