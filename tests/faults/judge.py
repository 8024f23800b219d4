"""Holds what a person heard against what an undisturbed run says they should have."""

import math
import time
from dataclasses import dataclass, field

IN_FLIGHT_SECONDS = 1.0
"""How long after a crash a message that had already left may still be read by a busy stand-in."""


class Broken(AssertionError):
    """The promise was not kept."""


@dataclass(frozen=True)
class Heard:
    at: float
    text: str
    message: object = None


@dataclass(eq=False)
class Excuse:
    """A crash, freeze or unclear failure. It explains one repeat in a conversation, of a message then in flight."""

    began: float = field(default_factory=time.monotonic)
    ended: float = math.inf

    def end(self):
        self.ended = time.monotonic()
        return self

    def covers(self, first, again):
        return first.at - IN_FLIGHT_SECONDS <= self.ended and self.began <= again.at


class Judge:
    """`expected` has, for each reply in order, the set of texts that it may be."""

    def __init__(self, expected):
        self.expected = expected
        self.in_order = []
        self.repeats = []

    def hear(self, heard):
        wanted = self.expected[len(self.in_order)] if len(self.in_order) < len(self.expected) else set()
        if heard.text in wanted:
            self.in_order.append(heard)
        elif first := next((earlier for earlier in reversed(self.in_order) if earlier.text == heard.text), None):
            self.repeats.append((first, heard))
        else:
            raise Broken(f"Reply {len(self.in_order) + 1} was {heard.text!r}, not one of {sorted(wanted)}")

    def conclude(self, excuses):
        if missing := self.expected[len(self.in_order) :]:
            raise Broken(f"Reply {len(self.in_order) + 1} never came: {sorted(missing[0])}")
        unused = sorted(excuses, key=lambda excuse: excuse.ended)
        for first, again in self.repeats:
            if not (excuse := next((excuse for excuse in unused if excuse.covers(first, again)), None)):
                raise Broken(f"No fault explains the repeat of {again.text!r}")
            unused.remove(excuse)
