"""Telling a person that something of theirs was set aside."""

import secrets
import time

from core.events import Route
from core.records import Outgoing
from core.replies import say


def apology(channel: str, route: Route, text: str) -> Outgoing:
    key = secrets.token_hex(12)
    return Outgoing(key=key, channel=channel, route=route, reply=say(text), made_at=time.time(), apology=True)
