"""The HTTP application: probes, metrics, and the limits that stand in front of every channel's route."""

import asyncio
import re
from itertools import accumulate
from urllib.parse import unquote_to_bytes

from aiohttp import web
from aiohttp.typedefs import Handler
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

from bot import metrics
from core.ports import Unavailable
from core.store import Store

MAX_BODY_BYTES = 512 * 1024
MAX_JSON_DEPTH = 64
BODY_SECONDS = 10
RETRY_AFTER_SECONDS = 5

# The closing quote is optional so that an unclosed string is passed once, not once for each quote inside it.
JSON_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
FORM_PAYLOAD = re.compile(rb"(?:^|&)payload=([^&]*)")
NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))


def build_app(store: Store) -> web.Application:
    async def healthz(_: web.Request) -> web.Response:
        return web.Response(text="ok\n")

    async def readyz(_: web.Request) -> web.Response:
        await store.ping()
        return web.Response(text="ok\n")

    async def scrape(_: web.Request) -> web.Response:
        try:
            metrics.show_backlog(await store.backlog())
        except Unavailable:
            metrics.show_backlog(None)
        return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_PLAIN_0_0_4})

    app = web.Application(middlewares=[_guard], client_max_size=MAX_BODY_BYTES, handler_args={"auto_decompress": False})
    app.add_routes([web.get("/healthz", healthz), web.get("/readyz", readyz), web.get("/metrics", scrape)])
    return app


@web.middleware
async def _guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    if request.body_exists:
        try:
            async with asyncio.timeout(BODY_SECONDS):
                body = await request.read()
        except TimeoutError:
            return web.Response(status=408, text="The body did not arrive in time.\n")
        except (web.RequestPayloadError, ConnectionError):
            return web.Response(status=400, text="The body was cut short.\n")
        # Slack's interactions carry their JSON in a form's field.
        if _too_deep(body) or any(_too_deep(unquote_to_bytes(field)) for field in FORM_PAYLOAD.findall(body)):
            return web.Response(status=400, text=f"JSON may nest at most {MAX_JSON_DEPTH} deep.\n")
    try:
        return await handler(request)
    except Unavailable:
        headers = {"Retry-After": str(RETRY_AFTER_SECONDS)}
        return web.Response(status=503, text="The store is unavailable.\n", headers=headers)


def _too_deep(body: bytes) -> bool:
    if body.count(b"{") + body.count(b"[") <= MAX_JSON_DEPTH:
        return False
    brackets = JSON_STRING.sub(b"", body).translate(None, NOT_BRACKETS)
    return any(depth > MAX_JSON_DEPTH for depth in accumulate(1 if bracket in b"[{" else -1 for bracket in brackets))
