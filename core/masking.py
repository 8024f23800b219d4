"""Social Security and card numbers are hidden before anything stores, logs or forwards a message."""

import re

HIDDEN = "[hidden]"

_NUMBERS = re.compile(r"(?<!\d)(?:\d{3}-\d{2}-\d{4}|\d(?:[ -]?\d){12,18})(?!\d)")


def mask(text: str) -> str:
    return _NUMBERS.sub(HIDDEN, text)
