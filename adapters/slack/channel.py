"""Slack as a `Channel` and a `LeadDestination`."""

from collections.abc import Sequence
from contextlib import aclosing

from aiohttp import web
from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler

from adapters.slack import checks, gateway, pieces
from adapters.slack.api import WebApi
from adapters.slack.config import EVENTS_PATH, SlackConfig
from adapters.slack.leads import LeadCards
from adapters.slack.posts import Posts
from adapters.slack.receiver import CHANNEL, Receiver
from adapters.slack.sender import Sender
from core.events import Route
from core.leads import Lead
from core.ports import Desk, RenderPdf, SendFailed
from core.replies import Reply


class Slack:
    name = CHANNEL

    def __init__(self, config: SlackConfig, render_pdf: RenderPdf) -> None:
        self._config = config
        self._render_pdf = render_pdf
        self._api: WebApi | None = None
        self._receiver: Receiver | None = None
        self._socket: AsyncSocketModeHandler | None = None

    async def start(self) -> None:
        """Open the session and learn whose token it is, or raise `SendFailed` with how to mend it."""
        self._api = api = WebApi(self._config)
        posts = Posts(api)
        self._sender = Sender(api, posts, self._render_pdf)
        self._cards = LeadCards(api, posts, self._config.lead_channel) if self._config.lead_channel else None
        try:
            self._installation = await api.installation()
        except SendFailed as failure:
            await self.close()
            raise SendFailed(checks.advice(failure, checks.COPY_BOT_TOKEN), final=failure.final) from None

    async def listen(self, desk: Desk, app: web.Application) -> None:
        assert self._api, "start() comes first"
        self._receiver = Receiver(desk, self._api, self._sender, self._cards)
        bolt = gateway.bolt_app(self._api, self._installation, self._receiver)
        if self._config.signing_secret:
            app.router.add_post(EVENTS_PATH, gateway.webhook(bolt, self._config.signing_secret))
        if self._config.app_token:
            try:
                self._socket = await gateway.open_socket(bolt, self._api, self._config.app_token)
            except SendFailed as failure:
                raise SendFailed(checks.advice(failure, checks.COPY_APP_TOKEN), final=failure.final) from None

    async def stop_listening(self) -> None:
        socket, self._socket = self._socket, None
        if socket:
            await socket.close_async()  # type: ignore[no-untyped-call]
        if self._receiver:
            await self._receiver.finish()

    async def close(self) -> None:
        await self.stop_listening()
        if self._api:
            await self._api.aclose()

    async def check(self) -> list[str]:
        """Needs no `start`."""
        async with aclosing(WebApi(self._config)) as api:
            return await checks.faults(self._config, api)

    def split(self, reply: Reply) -> Sequence[Reply]:
        return pieces.split(reply)

    async def send(self, route: Route, reply: Reply, *, key: str, maybe_sent: bool) -> None:
        await self._sender.send(route, reply, key=key, maybe_sent=maybe_sent)

    async def show_working(self, route: Route) -> None:
        await self._sender.show_working(route)

    async def done_working(self, route: Route) -> None:
        await self._sender.done_working(route)

    async def deliver(self, lead: Lead, *, reference: str, maybe_sent: bool) -> None:
        if not self._cards:
            raise SendFailed("SLACK_LEAD_CHANNEL is not set", final=True)
        await self._cards.deliver(lead, reference=reference, maybe_sent=maybe_sent)
