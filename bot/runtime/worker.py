"""The worker: leases whatever is due, and runs each conversation and lead as a task of its own."""

import asyncio
import logging
import time
from collections.abc import Mapping
from contextlib import suppress

from bot import metrics
from bot.logs import current_conversation
from bot.runtime.cpu_share import CpuShare
from bot.runtime.lead_sender import LeadSender
from bot.runtime.leases import OUTAGE_PAUSE_SECONDS, RENEWALS_PER_LEASE, backoff, renewing, retry_during_outage
from bot.runtime.reply_sender import ReplySender
from bot.runtime.retention import sweep
from bot.runtime.turn_runner import TurnRunner
from bot.runtime.uploads import UploadReader
from core.engine import Engine
from core.messages.events import Event
from core.ports.channel import Channel, LeadDestination, Unavailable
from core.state.store import ConversationLease, LeadLease, LeaseLost, Retention, Store
from core.state.stored_records import NewerRecord
from core.text.caches import clear_text_caches

log = logging.getLogger(__name__)

MAX_TASKS = 1_000
MAX_LEAD_TASKS = 100
"""Limited, so that leads waiting on an unresponsive webhook leave room for conversations."""
TAKE_AT_ONCE = 4
"""Per shard. Small, so that a backlog cannot block the event loop for long at a time."""
FULL_PAUSE_SECONDS = 0.05
NEWER_PAUSE_SECONDS = 60
SWEEP_EVERY_SECONDS = 600
SWEEP_RETRY_SECONDS = 5
REQUEUE_SECONDS = 2
LEADS_FULL_PAUSE_SECONDS = 0.25
MAX_CLOCK_ERROR_SECONDS = 5


class Worker:
    def __init__(
        self,
        store: Store,
        engine: Engine,
        channels: Mapping[str, Channel],
        destinations: Mapping[str, LeadDestination],
        retention: Retention,
        *,
        turn_seconds: float,
        uploads: UploadReader | None = None,
    ) -> None:
        self._store = store
        self._retention = retention
        self._turn_runner = TurnRunner(store, engine, channels, retention, turn_seconds, uploads or UploadReader())
        self._cpu_share = CpuShare()
        self._next_turn = asyncio.Lock()
        self._sender = ReplySender(store, channels)
        # With no destination, leads stay due, and go out once one is set.
        self._lead_sender = LeadSender(store, destinations, channels) if destinations else None
        self._tasks: set[asyncio.Task[None]] = set()
        self._lead_tasks: set[asyncio.Task[None]] = set()
        self._loops: list[asyncio.Task[None]] = []
        self._idle: set[asyncio.Task[None]] = set()
        self._draining = False
        self._shards_down: set[int] = set()

    def start(self) -> None:
        sweeper = asyncio.create_task(self._sweep())
        self._idle.add(sweeper)
        self._loops = [sweeper, *(asyncio.create_task(self._poll_shard(shard)) for shard in range(self._store.shards))]

    async def accept(self, event: Event) -> None:
        """Queue an event. If there is room, the same write leases its conversation to this worker."""
        asked_at = time.monotonic()
        if lease := await self._store.accept(event, take=len(self._tasks) < MAX_TASKS and not self._draining):
            self._start_task(lease, asked_at)

    async def drain(self, seconds: float) -> None:
        """Finish the turns under way and send their replies. What cannot finish in time goes back to the queue."""
        self._draining = True
        # Only an idle loop is cancelled: one that is taking work would leave those leases with no worker.
        for loop in self._idle:
            loop.cancel()
        await asyncio.gather(*self._loops, return_exceptions=True)
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=seconds)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._turn_runner.clear_indicators()

    async def _poll_shard(self, shard: int) -> None:
        # Another worker's lease sends no notification, so poll more often than a lease can expire.
        longest_wait = self._store.limits.lease_seconds / RENEWALS_PER_LEASE
        while not self._draining:
            if len(self._tasks) >= MAX_TASKS:
                await asyncio.sleep(FULL_PAUSE_SECONDS)
                continue
            try:
                asked_at = time.monotonic()
                leads = self._lead_sender is not None and len(self._lead_tasks) < MAX_LEAD_TASKS
                taken, pause = await self._store.take(shard, TAKE_AT_ONCE, leads=leads)
                self._log_outage(shard, None)
                for work in taken:
                    self._start_task(work, asked_at)
                if self._lead_sender and not leads:
                    pause = min(pause, LEADS_FULL_PAUSE_SECONDS)
                if pause and not self._draining:
                    await self._wait(shard, min(pause, longest_wait))
            except Exception as fault:
                self._log_outage(shard, fault)
                await asyncio.sleep(OUTAGE_PAUSE_SECONDS)

    async def _wait(self, shard: int, seconds: float) -> None:
        loop = asyncio.current_task()
        assert loop is not None
        self._idle.add(loop)
        try:
            await self._store.wait(shard, seconds)
        finally:
            self._idle.discard(loop)

    def _log_outage(self, shard: int, fault: Exception | None) -> None:
        """Log one line when an outage starts and one when it ends, however many shards it reaches."""
        if fault:
            if not self._shards_down:
                log.error("Cannot take work: %s", fault, exc_info=not isinstance(fault, Unavailable))
            self._shards_down.add(shard)
        elif shard in self._shards_down:
            self._shards_down.remove(shard)
            if not self._shards_down:
                log.info("The store is back")

    def _start_task(self, work: ConversationLease | LeadLease, asked_at: float) -> None:
        task = asyncio.create_task(self._run(work, asked_at))
        for tasks in (self._tasks, self._lead_tasks) if isinstance(work, LeadLease) else (self._tasks,):
            tasks.add(task)
            task.add_done_callback(tasks.discard)

    async def _run(self, work: ConversationLease | LeadLease, asked_at: float) -> None:
        current_conversation.set(work.conversation)
        try:
            with renewing(self._store, work):
                if isinstance(work, ConversationLease):
                    await self._run_conversation(work, asked_at)
                elif self._lead_sender:
                    await self._confirm_if_stale(work, asked_at)
                    await self._lead_sender.deliver(work)
        except LeaseLost:
            metrics.LEASES_LOST.inc()
            log.warning("Lease lost; the work was dropped unsaved")
        except NewerRecord:
            log.warning("Lead left for a newer release, which wrote it")
        except Exception:
            log.exception("Work abandoned until its lease runs out")

    async def _run_conversation(self, lease: ConversationLease, asked_at: float) -> None:
        try:
            while lease.kind == "send" or not self._draining:
                await self._confirm_if_stale(lease, asked_at)
                asked_at = time.monotonic()
                if lease.kind == "send":
                    following = await self._sender.send(lease)
                elif pause := self._cpu_share.pause(lease.conversation):
                    log.warning("Turn put off for %.1f s: this person has used more than their share of the CPU", pause)
                    await self._requeue(lease, pause, in_doubt=False)
                    return
                else:
                    await self._wait_for_the_cpu()
                    following = await self._cpu_share.charge(lease.conversation, self._turn_runner.take_turn(lease))
                if following is None:
                    return
                lease = following
        except NewerRecord:
            log.warning("Left for a newer release, which wrote it")
            await self._requeue(lease, NEWER_PAUSE_SECONDS, in_doubt=lease.in_doubt)
        except asyncio.CancelledError:
            await self._requeue(lease, 0, in_doubt=lease.kind == "send")
            raise
        else:
            await self._requeue(lease, 0, in_doubt=False)

    async def _wait_for_the_cpu(self) -> None:
        """Start one turn at most in each pass of the event loop, so that under overload requests are answered first."""
        async with self._next_turn:
            await asyncio.sleep(0)

    async def _confirm_if_stale(self, lease: ConversationLease | LeadLease, asked_at: float) -> None:
        """After a long pause, such as a suspended process, check that the lease is still held before acting on it."""
        if time.monotonic() - asked_at > self._store.limits.lease_seconds / 2:
            await retry_during_outage(lambda: self._store.renew(lease))

    async def _requeue(self, lease: ConversationLease, seconds: float, *, in_doubt: bool) -> None:
        # If this fails, the work returns to the queue when the lease expires.
        with suppress(Unavailable, LeaseLost, TimeoutError):
            async with asyncio.timeout(REQUEUE_SECONDS):
                await self._store.postpone(lease, seconds, tried=False, in_doubt=in_doubt)

    async def _sweep(self) -> None:
        failed_tries = 0
        while True:
            failed_tries += 1
            clear_text_caches()
            try:
                now = await self._store.now()
                if abs(ahead := time.time() - now) > MAX_CLOCK_ERROR_SECONDS:
                    log.warning("This machine's clock is %+.0f s from the store's, which is the one that counts", ahead)
                if await sweep(self._store, self._retention, now):
                    failed_tries = 0
                else:
                    log.warning("Deleted details are still in the store's log on disk, which could not be rewritten")
            except Exception as fault:
                log.warning("Retention sweep put off: %s", fault, exc_info=not isinstance(fault, Unavailable))
            retry = SWEEP_RETRY_SECONDS + backoff(failed_tries, at_most=SWEEP_EVERY_SECONDS)
            await asyncio.sleep(retry if failed_tries else SWEEP_EVERY_SECONDS)
