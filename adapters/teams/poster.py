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


class Poster:
    def __init__(self, connector: Connector, tables: Tables) -> None:
        self._connector = connector
        self.tables = tables

    async def send(self, address: Address, reply: Reply, *extra_actions: Json, simpler: Reply | None = None) -> None:
        """One piece, or the `simpler` one if Teams refuses it. If it replaces a message that is gone, it is posted."""
        replies = (reply, simpler) if simpler else (reply,)
        drawings = [message(each, self.tables, *extra_actions) for each in replies]
        if (plain := plain_message(replies[-1])) != drawings[-1]:
            drawings.append(plain)
        if reply.replaces:
            try:
                return await _first_taken(partial(self._connector.update, address, reply.replaces), drawings)
            except SendFailed as failure:
                if not failure.final:
                    raise
        return await _first_taken(partial(self._connector.post, address), drawings)


async def _first_taken(write: Callable[[Json], Awaitable[None]], drawings: list[Json]) -> None:
    for drawing in drawings[:-1]:
        try:
            return await write(drawing)
        except Refused as refusal:
            log.warning("Sending a message in a simpler form: %s", refusal)
    return await write(drawings[-1])
