"""Delivers a lead to each destination that has yet to receive it."""

import asyncio
import logging
import time
from collections.abc import Collection, Mapping

from bot import metrics
from bot.apologies import apology
from bot.attempts import attempt, pause_after
from bot.leases import insist
from core.ports import LeadDestination
from core.records import DELIVERED, SET_ASIDE, Failure, FiledLead, Standing, read
from core.store import Errand, Store, new_reference

log = logging.getLogger(__name__)

LONGEST_PAUSE_SECONDS = 600
MOST_TRIES = 150
"""About a day of them."""

SORRY = "Sorry, I haven't been able to pass your request to an agent. It is saved, but please also contact us directly."


class Courier:
    def __init__(self, store: Store, destinations: Mapping[str, LeadDestination], channels: Collection[str]) -> None:
        self._store = store
        self._destinations = destinations
        self._channels = channels

    async def deliver(self, errand: Errand) -> None:
        try:
            filed = read(FiledLead, errand.record)
        except ValueError:
            for name in self._destinations:
                await self._set_aside(errand, name, "The stored lead is damaged")
            await insist(lambda: self._store.release(errand))
            return

        names = [*self._destinations, *(name for name in errand.marks if name not in self._destinations)]
        waiting = [float(mark) for name in names if (mark := errand.marks.get(name, "0")) not in (DELIVERED, SET_ASIDE)]
        # The store has found the earliest of these due, even if this machine's clock is behind its own.
        now = max(time.time(), min(waiting, default=0))
        marks = await asyncio.gather(*(self._try(errand, filed, name, now) for name in names))
        channel = filed.lead.person.channel
        nobody_has_it = set(marks) == {SET_ASIDE} and channel in self._channels
        sorry = apology(channel, filed.route, SORRY) if nobody_has_it else None
        await insist(lambda: self._store.release(errand, sorry))

    async def _try(self, errand: Errand, filed: FiledLead, name: str, now: float) -> Standing:
        mark = errand.marks.get(name, "0")
        if mark in (DELIVERED, SET_ASIDE) or float(mark) > now:
            return mark
        if (destination := self._destinations.get(name)) is None:
            return await self._set_aside(errand, name, "This destination is no longer set")

        delivery = destination.deliver(filed.lead, reference=errand.reference, maybe_sent=errand.tries > 1)
        failed = await attempt(delivery, errand.tries)
        metrics.LEAD_DELIVERIES.labels(name, "failed" if failed else "delivered").inc()
        if failed is None:
            log.info("Lead delivered to %s", name)
            mark = DELIVERED
        else:
            log.warning("Lead delivery to %s failed on try %d: %s", name, errand.tries, failed)
            if failed.final or errand.tries >= MOST_TRIES:
                return await self._set_aside(errand, name, str(failed))
            mark = str(time.time() + pause_after(failed, errand.tries, at_most=LONGEST_PAUSE_SECONDS))
        await insist(lambda: self._store.mark(errand, name, mark))
        return mark

    async def _set_aside(self, errand: Errand, name: str, cause: str) -> Standing:
        failure = Failure(
            id=new_reference(errand.conversation),
            kind="lead",
            at=time.time(),
            cause=cause,
            payload=errand.reference,
            destination=name,
        )
        log.error("Lead for %s set aside as %s: %s", name, failure.id, cause)
        await insist(lambda: self._store.mark(errand, name, SET_ASIDE, failure))
        return SET_ASIDE
