"""The sample conversations of tests/scripts.py in Spanish, with the same facts at the same points."""

import re

from tests.customer import AUTO_DAY, HOME_DAY, after
from tests.installed import conversation
from tests.scripts import AUTO, HOME, Script

CASA = Script(conversation("casa"), HOME.points)
CARRO = Script(conversation("carro"), AUTO.points)

_ENGLISH = re.compile(
    r"(?<![\w-])(?:the|and|of|for|with|your|you|is|are|not|none|yes|quote|years?|months?|price|rate|coverage|deductible|"
    r"liability|home|roof|claims?|driver|vehicle|option|say|january|june|july|october)\b",
    re.IGNORECASE,
)


def english_in(text):
    return _ENGLISH.findall(text)


async def at(point):
    """A point of the home conversation, or of the auto one after "auto "."""
    script, name = (CARRO, point[5:]) if point.startswith("auto ") else (CASA, point)
    return await after(script.until(name), today=AUTO_DAY if script is CARRO else HOME_DAY)


def flat(facts):
    values = {}
    for name, value in facts.items():
        if value and isinstance(value, list) and isinstance(value[0], dict):
            values |= {f"{name}.{at}.{key}": each for at, record in enumerate(value) for key, each in record.items()}
        else:
            values[name] = value
    return values


async def changes(customer, *lines):
    before = flat(customer.facts)
    await customer.says(*lines)
    return {path: value for path, value in flat(customer.facts).items() if before.get(path, ...) != value}
