"""The figures that a text holds."""

import re
from decimal import Decimal

_NUMBER = re.compile(r"(\d[\d,]*(?:\.\d+)?)( ?k\b)?")
_SPLIT_LIMITS = re.compile(r"\b\d{2,3}(?:/\d{1,3}){1,2}\b")


def figures_in(text: str) -> frozenset[Decimal]:
    """Split limits such as 100/300 count both as written and as dollars."""
    limits = (int(part) * 1000 for limits in _SPLIT_LIMITS.findall(text) for part in limits.split("/"))
    written = (Decimal(digits.replace(",", "")) * (1000 if k else 1) for digits, k in _NUMBER.findall(text))
    return frozenset([*written, *map(Decimal, limits)])
