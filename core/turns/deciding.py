"""Which way a typed message settles a decision."""

import re

from core.asked import Decision
from core.reading.reading import Reading
from core.requests.request import Request, request

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")


def way_named(decision: Decision, text: str) -> Request | None:
    """The one way that the whole message names, by its label, a part of that, or its place."""
    words, labels = _words(text), [_words(way.label) for way in decision.ways]
    if len(labels) < 2 or not words:
        return None
    named = [at for at, label in enumerate(labels) if words == label] or [
        at for at, label in enumerate(labels) if words <= label or words == set(_ORDINALS[at : at + 1])
    ]
    return request("pick", named[0]) if len(named) == 1 else None


def way_given(decision: Decision, reading: Reading) -> Request | None:
    """The way whose values the message gives outright."""
    for position, way in enumerate(decision.ways):
        if reading.edits and all(edit in way.edits for edit in reading.edits):
            return request("pick", position)
    return None


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold().replace(",", ""))) - {"the", "one", "it", "s", "is", "in", "a"}
