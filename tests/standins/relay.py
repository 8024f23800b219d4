"""An address that leads to a server elsewhere on loopback, as a host name or a load balancer does."""

import asyncio
from contextlib import closing, suppress

from tests.standins.redis import HOST


class Relay:
    """Set `target` to move it. With `once`, the address is dead after its first connection."""

    def __init__(self, target, *, once=False):
        self.target, self._once = target, once
        self._joins = []

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._admit, HOST, 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for join in self._joins:
            join.cancel()
        await asyncio.gather(*self._joins, return_exceptions=True)

    def _admit(self, from_client, to_client):
        if self._once:
            self._server.close()
        self._joins.append(asyncio.create_task(self._join(from_client, to_client)))

    async def _join(self, from_client, to_client):
        with closing(to_client), suppress(OSError):
            from_server, to_server = await asyncio.open_connection(HOST, self.target)
            await asyncio.gather(_pour(from_client, to_server), _pour(from_server, to_client))


async def _pour(reader, writer):
    with closing(writer), suppress(OSError):
        while data := await reader.read(65536):
            writer.write(data)
