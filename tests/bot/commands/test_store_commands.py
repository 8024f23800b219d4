"""`serve`, `failed` and `forget`, through the installed command."""

import asyncio
import json
import resource
import socket

import pytest

from tests.installed import conversation
from tests.samples import DANA, OMAR, damaged, due, failure, filed, kinds, listed, outgoing, save, text_of, until
from tests.standins.model import ModelServer, says
from tests.standins.redis import free_port
from tests.standins.slack import Fault, SlackStandIn


@pytest.fixture
def either_store():
    """The commands only speak to the port, which the contract holds alike on both."""
    return


async def test_failed_lists_without_anyones_words_and_replays_what_is_named(quotebot, store):
    for aside in (first := failure("reply", outgoing("Hello, Dana").model_dump_json()), failure("event", "Dana")):
        await save(store, failure=aside)
    listing = quotebot("failed", "list").stdout
    assert (len(listing.splitlines()), first.id in listing, "Dana" in listing) == (2, True, False)

    refused = quotebot("failed", "replay", first.id, "mistyped")
    assert (refused.returncode, "mistyped" in refused.stderr, await due(store)) == (1, True, [])
    assert quotebot("failed", "replay").returncode == 2
    assert quotebot("failed", "replay", first.id).returncode == 0
    assert [text_of(step) for step in await due(store)] == ["Hello, Dana"]
    assert json.loads(quotebot("failed", "list", "--json").stdout)["kind"] == "event"


async def test_forget_asks_first_erases_one_person_and_says_what_it_cannot_reach(quotebot, store):
    for person in (DANA, OMAR):
        await save(store, person, leads=[filed(person)])
    for words, reason in ([DANA.key], "--yes"), (["Dana", "--yes"], "slack:T123"), (["a:b:c", "--yes"], "nothing is"):
        refused = quotebot("forget", *words)
        assert (refused.returncode, reason in refused.stderr) == (1, True)
    assert len(await listed(store.leads())) == 2
    assert "append-only" in quotebot("forget", DANA.key, input="y\n").stdout
    omars, danas = await listed(store.leads())
    assert (omars.lead.person, danas.lead.kind) == (OMAR, "withdrawal")


async def test_forget_takes_one_quote_out_of_a_real_conversation(quotebot, store):
    quotebot.chat([*conversation("home"), "new auto", "Omar Haddad, 4/12/1993"], QUOTEBOT_TODAY="2027-07-15")
    [kept] = await listed(store.leads())
    assert quotebot("forget", kept.lead.person.key, "--quote", 1, "--yes").returncode == 0
    on_disk = b"".join(file.read_bytes() for file in (quotebot.folder / "data").iterdir())
    assert [word in on_disk for word in (b"Whitfield", b"97205", b"Haddad")] == [False, False, True]


async def test_sigterm_finishes_the_turn_and_the_logs_and_metrics_hold_nothing_personal(serve):
    asked, may_answer = asyncio.Event(), asyncio.Event()

    async def slowly(_request):
        asked.set()
        await may_answer.wait()
        return says("not known")

    async with SlackStandIn() as slack, ModelServer(slowly) as model:
        settings = {"OPENAI_BASE_URL": model.url, "QUOTEBOT_LOG_LEVEL": "DEBUG", **slack.settings()}
        server = await asyncio.to_thread(serve, **settings)
        slack.bot_url, dana = server.url, slack.user()
        await slack.post(b'{"text": "Whitfield"}', {"X-Slack-Signature": "v0=0", "X-Slack-Request-Timestamp": "1"})
        await dana.type("new home")
        await dana.read()
        await dana.type("Whitfield here: what is the weather like where you are?")
        await asked.wait()
        scraped = await (await slack.session.get(f"{server.url}/metrics")).text()
        stopping = asyncio.create_task(asyncio.to_thread(server.stop))
        while "Draining" not in server.log:  # noqa: ASYNC110 (another process writes it)
            await asyncio.sleep(0.02)
        may_answer.set()
        await dana.expect("I don't know the answer")
        assert await stopping == 0

    assert 'quotebot_funnel_total{product="home",step="started"} 1.0' in scraped
    assert "demo rates" in server.log
    lines = [json.loads(line) for line in server.log.splitlines()]
    assert len({line["conversation"] for line in lines if line["message"].startswith("Turn taken")}) == 1
    assert not [word for word in ("Whitfield", dana.id, "xoxb") if word in server.log + scraped]


async def test_serve_starts_without_its_store_and_is_not_ready(serve):
    async with SlackStandIn() as slack:
        server = serve(wait=False, REDIS_URL=f"redis://127.0.0.1:{free_port()}", **slack.settings())
        while await asyncio.to_thread(server.status, "/healthz") != 200:
            assert server.process.poll() is None, server.log
            await asyncio.sleep(0.05)
        slack.bot_url = server.url
        assert ((await slack.user().type("hello")).status, server.status("/readyz")) == (503, 503)
        assert await asyncio.to_thread(server.stop) == 0


async def test_serve_says_why_it_cannot_start(quotebot):
    async with SlackStandIn() as slack:
        with socket.create_server(("127.0.0.1", 0)) as taken:
            for wrong, named in (
                ({"QUOTEBOT_PORT": taken.getsockname()[1]}, "QUOTEBOT_PORT"),
                ({"SLACK_BOT_TOKEN": "xoxb-revoked"}, "SLACK_BOT_TOKEN"),
            ):
                done = await asyncio.to_thread(quotebot, "serve", **slack.settings() | wrong)
                assert (done.returncode, named in done.stderr, "Traceback" in done.stderr) == (1, True, False)


async def test_a_damaged_record_is_named_and_skipped_but_never_quoted(quotebot, store):
    lead, aside, sound = damaged(filed()), damaged(failure("event", "Dana")), failure("event", "{}")
    await save(store, leads=[lead, filed()], failure=aside)
    await save(store, failure=sound)
    for words, reference, shown in (
        (["leads", "export"], lead.reference, "dana@example.com"),
        (["failed", "list"], aside.id, sound.id),
        (["failed", "replay", "--all"], aside.id, "Put 1 back"),
    ):
        done = quotebot(*words)
        assert (done.returncode, done.stdout.count(shown)) == (1, 1)
        assert done.stderr == f"quotebot {words[0]}: skipped {reference}, which is damaged.\n"
    assert quotebot("forget", DANA.key, "--yes").returncode == 0
    assert await kinds(store) == ["withdrawal"]


@pytest.mark.parametrize("token_is_good", [True, False])
async def test_serve_waits_out_an_outage_at_slack_but_not_a_bad_token(serve, token_is_good):
    async with SlackStandIn() as slack:
        slack.fail("auth.test", Fault.SERVER_ERROR, times=3)
        if not token_is_good:
            slack.fail("auth.test", "invalid_auth")
        server = serve(wait=False, **slack.settings())

        async def answers(path):
            return await asyncio.to_thread(server.status, path) == 200

        await until(lambda: answers("/healthz"))
        slack.bot_url = server.url
        assert (await answers("/readyz"), (await slack.user().type("hello")).status) == (False, 503)
        if token_is_good:
            await until(lambda: answers("/readyz"))
            assert (await slack.user().type("hello")).status == 200
            assert await asyncio.to_thread(server.stop) == 0
        else:
            await until(server.process.poll)
            assert (server.process.returncode, "SLACK_BOT_TOKEN" in server.log) == (1, True)


async def test_serve_loads_the_models_sdk_before_it_is_ready(serve):
    async with SlackStandIn() as slack, ModelServer() as model:
        settings = {"OPENAI_BASE_URL": model.url, "PYTHONPROFILEIMPORTTIME": 1, **slack.settings()}
        server = await asyncio.to_thread(serve, **settings)
        assert (" openai\n" in server.log, model.requests) == (True, [])


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Only Linux can limit another process's files")
async def test_when_sqlite_cannot_write_serve_is_not_ready_and_logs_why(serve, store, tmp_path):
    wal, filling = tmp_path / "data" / "quotebot.db-wal", 500_000
    await save(store, OMAR, state="x" * filling)
    async with SlackStandIn() as slack:
        server = await asyncio.to_thread(serve, **slack.settings())
        slack.bot_url = server.url
        while wal.stat().st_size > filling:  # noqa: ASYNC110 (the first sweep empties it, which would make room)
            await asyncio.sleep(0.02)
        room = wal.stat().st_size + 9_000  # Too little for a message.
        _, most = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (room, most))
        assert ((await slack.user().type("hello")).status, server.status("/readyz")) == (503, 503)
        assert server.log.count("quotebot.db: disk I/O error") == 1
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (most, most))
        assert (server.status("/readyz"), (await slack.user().type("hello")).status) == (200, 200)
