"""Posting and redrawing replies, falling back to plain text when Teams refuses a card."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial

from adapters.teams.address import Address
from adapters.teams.config import Tables
from adapters.teams.connector import Connector, Json, Refused
from adapters.teams.messages import message, plain_message
from core.ports import SendFailed
from core.replies import Reply

log = logging.getLogger(__name__)


class Sender:
    def __init__(self, connector: Connector, tables: Tables) -> None:
        self._connector = connector
        self.tables = tables

    async def send(self, address: Address, reply: Reply, *extra_actions: Json) -> None:
        """One piece. If the message that it replaces can no longer be changed, it is posted anew."""
        if reply.replaces:
            try:
                return await self._write(partial(self._connector.update, address, reply.replaces), reply)
            except SendFailed as failure:
                if not failure.final:
                    raise
        return await self._write(partial(self._connector.post, address), reply, *extra_actions)

    async def _write(self, write: Callable[[Json], Awaitable[None]], reply: Reply, *extra_actions: Json) -> None:
        drawn = message(reply, self.tables, *extra_actions)
        try:
            await write(drawn)
        except Refused as refusal:
            if (plain := plain_message(reply)) == drawn:
                raise
            log.warning("Sending a reply as plain text: %s", refusal)
            await write(plain)
