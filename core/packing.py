"""Quotes as an application stores them: deflated JSON, in Base64.

With their worksheets they are nine tenths of an application, and an agent's chat holds hundreds of applications. All
of them are loaded and saved on every turn, though a turn reads the quotes of only one.
"""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Sequence

from pydantic import ConfigDict, TypeAdapter

from core.quotes import Quote

_QUOTES = TypeAdapter(tuple[Quote, ...], config=ConfigDict(defer_build=True))


def pack(quotes: Sequence[Quote]) -> str:
    return b64encode(zlib.compress(_QUOTES.dump_json(tuple(quotes)))).decode()


def unpack(packed: str) -> tuple[Quote, ...]:
    return _QUOTES.validate_json(zlib.decompress(b64decode(packed))) if packed else ()
