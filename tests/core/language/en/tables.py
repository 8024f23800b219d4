"""Tables of messages and what each should come to. The labels are model-labelled.

A line is `message => path=value ...`, under a `## application stop` heading that `situation` understands. A value
of `!` is refused, `+` is a blank record and `-` a removal.

A row in `plain/` must give exactly its values, with nothing unread. There, a lone `?` expects a doubt, and `@path` a
fact named without a value. A row in `messy/` lists the values that are right: with nothing unread, it gives no other.
A row in `offered/` must leave words unread, and offer exactly its values for a yes.
"""

import json
import re
from pathlib import Path
from typing import NamedTuple

from tests.core.language.en.situations import situation

_PART = re.compile(r'([\w.]+)=("[^"]*"|\S+)|(\S+)')


class Wording(NamedTuple):
    where: str
    text: str
    values: dict
    signs: frozenset

    def __str__(self):
        return f"{self.where}: {self.text[:70]}"

    def came_to(self):
        values, reading = situation(self.where).outcome(self.text)
        signs = {"?"} if reading.doubts else set()
        signs |= {"~"} if reading.unread else set()
        if any(sign.startswith("@") for sign in self.signs):
            signs |= {f"@{slot}" for slot in reading.mentioned}
        return {path: _text(value) for path, value in values.items()}, signs


def _text(value):
    return value if isinstance(value, str) else json.dumps(value, separators=(",", ":"))


def wordings(path):
    where = ""
    for line in Path(path).read_text("utf-8").splitlines():
        if line.startswith("## "):
            where = line[3:]
        elif line:
            text, _, expected = line.rpartition(" =>")
            parts = _PART.findall(expected)
            values = {path: value.strip('"') for path, value, _ in parts if path}
            yield Wording(where, text.replace("\\n", "\n"), values, frozenset(sign for _, _, sign in parts if sign))


PLAIN, OFFERED, MESSY = (
    [
        wording
        for table in sorted((Path(__file__).parent / "wordings" / kind).glob("*.txt"))
        for wording in wordings(table)
    ]
    for kind in ("plain", "offered", "messy")
)
