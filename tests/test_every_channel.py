"""Both sample conversations through the installed command, in every channel, with no model and a scripted one."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from tests.scripts import AUTO, HOME
from tests.standins.model import ModelServer
from tests.standins.slack import SlackStandIn
from tests.standins.teams import TeamsStandin

SAMPLES = {
    "home": ("2027-07-15", "1,556.12 129.68 1,788.18 149.02 2,008.24 167.35", "1,405.31 117.11 1,617.76 1,818.21"),
    "auto": ("2027-06-01", "99.96 140.43 182.17", "99.96 130.49 182.17"),
}
MODEL_WORDS = "Thank you kindly."


def dollars(amounts):
    return [f"${amount}" for amount in amounts.split()]


@asynccontextmanager
async def in_slack(quotebot, settings):
    async with SlackStandIn() as slack:
        slack.bot_url = (await asyncio.to_thread(quotebot.serve, **slack.settings(), **settings)).url
        person = slack.user()

        async def say(line):
            await (person.command(line.removeprefix("/quote ")) if line.startswith("/") else person.type(line))
            return (await person.read()).text

        yield lambda lines: each(say, lines)
        assert slack.refusals == []


@asynccontextmanager
async def in_teams(quotebot, settings):
    async with TeamsStandin() as teams:
        person = teams.customer((await asyncio.to_thread(quotebot.serve, **teams.settings, **settings)).url)

        async def say(line):
            await person.type(line)
            return (await person.reply()).text

        yield lambda lines: each(say, lines)
        assert teams.refusals == []


@asynccontextmanager
async def in_the_terminal(quotebot, settings):
    async def talk(lines):
        return [turn["reply"] for turn in await asyncio.to_thread(quotebot.chat, lines, **settings)]

    yield talk


async def each(say, lines):
    return [await say(line) for line in lines]


@pytest.mark.parametrize(
    ("channel", "product", "voice"),
    [
        (in_the_terminal, "auto", None),
        (in_the_terminal, "home", "exact"),
        (in_slack, "auto", None),
        (in_slack, "home", "model"),
        (in_teams, "auto", None),
        (in_teams, "auto", "model"),
    ],
)
async def test_the_sample_gives_the_reference_prices_and_finishes(quotebot, channel, product, voice):
    """Each channel's own tests take the home sample across a restart, with no model."""
    today, first, final = SAMPLES[product]
    script, point = {"home": (HOME, "start_date"), "auto": (AUTO, "years_licensed")}[product]
    # Words that the reader cannot place, so that the model is reached in either voice.
    lines = [*script.until(point), "My goldfish ponders", *script.since(point)]
    async with ModelServer(lambda request: f"{MODEL_WORDS} And the next thing?") as model:
        settings = {"QUOTEBOT_TODAY": today}
        if voice:
            settings |= {"OPENAI_BASE_URL": model.url, "QUOTEBOT_MODEL": "stand-in", "QUOTEBOT_VOICE": voice}
        async with channel(quotebot, settings) as talk:
            replies = await talk(lines)
            calls = len(model.requests)
            afterward = await talk(["/quote show", "/quote compare"])

    assert any(all(price in reply for price in dollars(first)) for reply in replies)
    assert "No coverage is bound" in replies[-1]
    assert all(price in reply for reply in afterward for price in dollars(final))
    assert (len(model.requests), model.refusals) == (calls, [])
    assert sum(MODEL_WORDS in reply for reply in replies) == calls
    assert calls >= 10 if voice == "model" else calls == (voice == "exact")
