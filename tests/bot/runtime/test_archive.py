"""A long chat's older applications are archived. Nothing that a person or an operator can do shows it."""

import asyncio

import pytest

from adapters.stores import open_store
from bot.runtime.book_turns import move_in
from bot.runtime.retention import forget, sweep
from bot.runtime.terminal_turn import take_turn
from core.quotes.compression import StoredQuote
from core.state.archive import Archive
from core.state.conversation import DAY_SECONDS, Conversation
from core.state.store import Retention, conversation_id
from tests.agents import Agency
from tests.customer import Customer, after
from tests.samples import DANA, listed, message, save
from tests.scripts import AUTO, HOME

COUNT = 12
ID = conversation_id(DANA)


@pytest.fixture(scope="module")
def finished():
    return asyncio.run(after(list(HOME))).stored


@pytest.fixture
def long_chat(finished):
    """Finished home applications, a day apart. Number 3 has the quote H-200003 and the lead L3."""
    conversation = Conversation.load(finished)
    [first] = conversation.applications
    conversation.recent, conversation.last_number, conversation.active = [], COUNT, COUNT
    for number in range(1, COUNT + 1):
        quote = first.quote.model_copy(update={"id": f"H-{200_000 + number}"})
        own = {"number": number, "key": f"k{number}", "quotes": [StoredQuote.of(quote)], "undo_stack": [quote.id]}
        conversation.recent.append(application := first.model_copy(update=own, deep=True))
        application.touch(first.touched_at - (COUNT - number) * DAY_SECONDS)
        application.remember_lead(
            first.lead.model_copy(update={"id": f"L{number}", "person": DANA, "application": number})
        )
    return conversation


@pytest.fixture
def customer(long_chat):
    (customer := Customer()).stored = long_chat.dump()
    customer.clock = long_chat.seen_at
    return customer


@pytest.fixture
async def store(tmp_path, long_chat):
    store = open_store(None, tmp_path, create=True)
    await save(store, state=long_chat.dump(), review_at=long_chat.seen_at)
    yield store
    await store.close()


async def numbers_in(store):
    return [application.number for application in Conversation.load(await store.snapshot(ID)).applications]


async def withdrawn_in(store):
    return {kept.lead.replaces for kept in await listed(store.leads())}


def test_the_archive_is_small_and_gives_everything_back(long_chat):
    whole, loaded = long_chat.model_dump_json(), Conversation.load(stored := long_chat.dump())
    assert [application.number for application in loaded.recent] == [COUNT - 1, COUNT]
    assert len(stored) < len(whole) / 2
    loaded.restore()
    assert loaded.model_dump_json() == whole


async def test_a_new_quote_reads_none_of_the_archive(customer, monkeypatch):
    monkeypatch.delattr(Archive, "unpack")
    await customer.says("new", *HOME.until("quote"), "make the dwelling 520000")
    assert customer.facts["dwelling_coverage"] == 520_000
    await customer.says(AUTO.opening)
    assert customer.status["product"] == "auto"


@pytest.mark.parametrize("line", ["open 3", "show H-200003", "open H-200003"])
async def test_an_archived_quote_is_found(customer, line):
    assert "H-200003" in await customer.says(line)
    assert len(Conversation.load(customer.stored).applications) == COUNT


async def test_the_list_has_the_archived_applications(customer):
    await customer.says("list")
    assert customer.rows == [str(number) for number in range(COUNT, 0, -1)]


async def test_an_archived_application_keeps_its_changes(customer):
    await customer.says("open 3", "change the deductible to 1000", "open 4", "open 5", "open 6", "open 3")
    assert customer.facts["deductible"] == 1_000


@pytest.mark.parametrize(("line", "erased"), [("forget 3", [3]), ("forget", range(1, COUNT + 1))])
async def test_erasing_in_the_chat_withdraws_archived_leads(store, customer, line, erased):
    for text, wait in ((line, 1), ("yes", 60)):
        at = max(customer.clock, await store.now()) + wait  # The yes has to follow the question's delivery.
        await take_turn(store, customer.engine, Retention(), message(text, sent_at=at, received_at=at))
    assert await withdrawn_in(store) == {f"L{number}" for number in erased}
    assert await numbers_in(store) == [number for number in range(1, COUNT + 1) if number not in erased]


async def test_an_operator_erases_an_archived_application(store):
    assert await forget(store, ID, 3)
    assert await withdrawn_in(store) == {"L3"} and 3 not in await numbers_in(store)


async def test_an_archived_application_expires(store, long_chat):
    await sweep(store, Retention(quote_days=COUNT - 2), long_chat.seen_at + 1)
    assert await numbers_in(store) == list(range(3, COUNT + 1))


async def test_a_damaged_archive_stops_neither_retention_nor_erasure(store, long_chat):
    damaged = Conversation.load(long_chat.dump())
    damaged.archive = damaged.archive.model_copy(update={"packed": damaged.archive.packed[:400]})
    await save(store, state=damaged.dump())
    await sweep(store, Retention(quote_days=COUNT - 2), long_chat.seen_at + 1)
    assert await store.snapshot(ID) == damaged.dump()
    assert await forget(store, ID) and await store.snapshot(ID) is None


async def test_someone_who_becomes_an_agent_has_archived_applications_filed(store):
    agency = Agency(store, agents=(DANA.key,))
    await move_in(store, agency.engine, DANA)
    assert len(await agency.clients()) == COUNT
