"""`quotebot forget`: erase a person, or one of their quotes."""

import argparse
import asyncio
import sys

from bot.retention import forget
from bot.settings import Settings
from bot.wiring import Wiring
from core.events import Person
from core.store import conversation_id

STILL_HELD = """\
Quotebot cannot erase these, so see to them yourself:
- the chat history in Slack or Teams, and whatever your model provider keeps
- leads that were already delivered or exported
- backups, and Redis's append-only file until it is next rewritten (BGREWRITEAOF)"""


def run(args: argparse.Namespace) -> int:
    names = args.person.strip().split(":", 2)
    if len(names) != 3:
        return _refuse(f"{args.person!r} is not CHANNEL:WORKSPACE:USER, such as slack:T123:U456.")
    person = Person(channel=names[0], tenant=names[1], user=names[2])
    what = f"quote {args.quote} of {person.key}" if args.quote else person.key
    settings = Settings.load()
    if not args.yes and not _confirmed(what):
        return _refuse("nothing was erased. To erase without being asked, add --yes.")
    if not asyncio.run(_erase(settings, person, args.quote)):
        return _refuse(f"nothing is stored for {what}. `quotebot leads export` shows how people are named.")
    print(f"Erased {what}.\n{STILL_HELD}")
    return 0


def _confirmed(what: str) -> bool:
    try:
        return input(f"Erase {what}, with its leads, for good? [y/N] ").strip().lower() in ("y", "yes")
    except EOFError:
        return False


async def _erase(settings: Settings, person: Person, application: int | None) -> bool:
    async with Wiring(settings) as wiring:
        return await forget(wiring.store, conversation_id(person), application)


def _refuse(reason: str) -> int:
    print(f"quotebot forget: {reason}", file=sys.stderr)
    return 1
