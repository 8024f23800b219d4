"""Bolt as it comes, but for one HTTP session kept open, which spares both rivals a connection for every post."""

import os

import aiohttp
from aiohttp import web
from slack_bolt.async_app import AsyncApp
from slack_sdk.web.async_client import AsyncWebClient


def serve(on_message):
    async def ready(_):
        return web.Response()

    async def application():
        client = AsyncWebClient(
            os.environ["SLACK_BOT_TOKEN"], os.environ["SLACK_API_URL"], session=aiohttp.ClientSession()
        )
        bolt = AsyncApp(client=client)
        bolt.event("message")(on_message)
        app = bolt.web_app()
        app.router.add_get("/readyz", ready)
        return app

    web.run_app(application(), host="127.0.0.1", port=int(os.environ["QUOTEBOT_PORT"]), access_log=None)
