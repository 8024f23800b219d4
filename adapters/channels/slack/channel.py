"""Slack as a `Channel` and a `LeadDestination`."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial

from aiohttp import web

from adapters.background_sends import BackgroundSends
from adapters.channels.downloads import NOT_DOWNLOADED
from adapters.channels.lead_cards import sync
from adapters.channels.slack import checks, downloads, oauth, splitting, webhook
from adapters.channels.slack.api import Connection, Identity
from adapters.channels.slack.config import CHANNEL_NAME, EVENTS_PATH, SlackConfig
from adapters.channels.slack.direct import DirectMessages
from adapters.channels.slack.socket_mode import Socket
from adapters.channels.slack.workspaces import Workspaces
from core.messages.events import Person, Route, Upload
from core.messages.replies import Reply
from core.ports.channel import EarlierLead, EventIntake, Profile, RenderPdf, SendFailed, Unavailable
from core.ports.named_records import NamedRecords
from core.ports.uploads import DownloadFailed
from core.quotes.lead import Lead, Withdrawal

log = logging.getLogger(__name__)

FIRST_RETRY_SECONDS = 0.5
LONGEST_RETRY_SECONDS = 30


class Slack:
    name = CHANNEL_NAME

    def __init__(self, config: SlackConfig, render_pdf: RenderPdf, records: Callable[[], NamedRecords]) -> None:
        """`records` opens the store, which `doctor` may not have."""
        self._config = config
        self._render_pdf = render_pdf
        self._records = records
        self._background = BackgroundSends()
        self._connection: Connection | None = None
        self._socket: Socket | None = None

    @property
    def ready(self) -> bool:
        has_workspace = bool(self._config.oauth or self._workspaces.home_identity)
        return has_workspace and (self._socket is None or self._socket.is_open)

    async def start(self) -> None:
        """Neither this nor `listen` uses the network."""
        if not self._connection:
            self._connection = Connection(self._config.api_url)
            self._workspaces = Workspaces(self._config, self._connection, self._records, self._render_pdf)

    async def listen(self, intake: EventIntake, app: web.Application) -> None:
        assert self._connection, "start() comes first"
        config, flow = self._config, None
        if config.oauth:
            flow = oauth.oauth_flow(config.oauth, self._connection, self._workspaces, agents=config.has_agents)
            app.add_routes(oauth.oauth_routes(flow, config.oauth))
        bolt = webhook.bolt_app(
            self._connection,
            self._workspaces,
            intake,
            self._background,
            signing_secret=config.signing_secret,
            oauth_flow=flow,
        )
        if config.signing_secret:
            app.router.add_post(EVENTS_PATH, webhook.webhook(bolt))
        if config.app_token:
            self._socket = Socket(bolt, self._connection, config.app_token)

    async def connect(self) -> None:
        """Reach Slack, and keep a socket open until cancelled. Raises `SendFailed` if Slack refuses a token."""
        try:
            async with asyncio.TaskGroup() as jobs:
                for job in (self._identify, self._keep_socket_open, self._encrypt_with_first_key):
                    jobs.create_task(job())
        except ExceptionGroup as failures:  # Before Python 3.11.4, `except*` would put it back in a group.
            raise failures.exceptions[0] from None

    async def _identify(self) -> None:
        try:
            await _until_reached(partial(self._workspaces.identify_home, retry=True), checks.COPY_BOT_TOKEN)
        except SendFailed as refusal:
            if not self._config.oauth:
                raise
            log.error("Only the workspaces that installed the app by OAuth are served. %s", refusal)

    async def _keep_socket_open(self) -> None:
        while self._socket:
            await _until_reached(self._socket.open, checks.COPY_APP_TOKEN)
            await self._socket.until_lost()

    async def _encrypt_with_first_key(self) -> None:
        """Waits out an outage of the store, since the operator's next step is to drop the other keys."""
        while self._config.oauth and len(self._config.oauth.encryption_keys) > 1:
            try:
                await self._workspaces.installations.encrypt_with_first_key()
            except Unavailable:
                await asyncio.sleep(FIRST_RETRY_SECONDS)
            else:
                log.info("Slack's tokens are now encrypted with the first key in SLACK_ENCRYPTION_KEY")
                return

    async def stop_listening(self) -> None:
        socket, self._socket = self._socket, None
        if socket:
            await socket.close()
        await self._background.drain()

    async def close(self) -> None:
        await self.stop_listening()
        connection, self._connection = self._connection, None
        if connection:
            await self._workspaces.close()
            await connection.session.close()

    async def check(self) -> list[str]:
        await self.start()
        assert self._connection
        return await checks.faults(self._config, self._connection, self._workspaces)

    async def installed(self) -> list[Identity]:
        """The installations that OAuth has made, without any that the encryption key does not open."""
        await self.start()
        return await self._workspaces.installations.identities() if self._config.oauth else []

    def split(self, reply: Reply) -> Sequence[Reply]:
        return splitting.split(reply)

    async def send(self, route: Route, reply: Reply, *, key: str, maybe_sent: bool) -> None:
        await (await self._direct(route)).send(route, reply, key=key, maybe_sent=maybe_sent)

    async def download(self, route: Route, upload: Upload) -> bytes:
        try:
            workspace = await self._workspaces.of(route["tenant"])
        except SendFailed:
            raise DownloadFailed(NOT_DOWNLOADED) from None
        return await downloads.fetch(workspace.api, upload)

    async def show_working(self, route: Route) -> None:
        with suppress(SendFailed):
            await (await self._direct(route)).show_working(route)

    async def done_working(self, route: Route) -> None:
        with suppress(SendFailed):
            await (await self._direct(route)).done_working(route)

    async def profile(self, route: Route) -> Profile:
        try:
            return await (await self._direct(route)).profile(route["user"])
        except SendFailed:
            return Profile()

    def route_to(self, person: Person, last_route: Route) -> Route:
        return {"tenant": person.tenant, "user": person.user, "since": f"{time.time():.6f}"}

    async def _direct(self, route: Route) -> DirectMessages:
        try:
            return (await self._workspaces.of(route["tenant"])).direct
        except Unavailable as fault:
            raise SendFailed(str(fault)) from None

    async def deliver(
        self, lead: Lead | Withdrawal, *, reference: str, maybe_sent: bool, earlier: EarlierLead | None = None
    ) -> str:
        if isinstance(lead, Lead):
            origin: tuple[str, str] | None = (lead.person.channel, lead.person.tenant)
        elif earlier:
            origin = earlier.origin
        else:
            return sync.Receipt().model_dump_json()
        try:
            leads = (await self._workspaces.for_lead(origin)).leads
        except Unavailable as fault:
            raise SendFailed(str(fault)) from None
        return await leads.deliver(lead, reference=reference, maybe_sent=maybe_sent, earlier=earlier)


async def _until_reached(step: Callable[[], Awaitable[object]], if_refused: str) -> None:
    pause = FIRST_RETRY_SECONDS
    while True:
        try:
            await step()
            return
        except SendFailed as failure:
            if failure.final:
                raise SendFailed(checks.advice(failure, if_refused), final=True) from None
            log.error("Slack is not connected, and will be tried again: %s", checks.advice(failure, if_refused))
            await asyncio.sleep(max(pause, failure.retry_after))
        pause = min(2 * pause, LONGEST_RETRY_SECONDS)
