"""The reader and a scripted model both read a message that has unread words."""

import json

import pytest

from core.messages.events import Press
from core.state.conversation import Conversation
from tests.customer import AUTO, AUTO_TO_QUOTE, HOME, HOME_TO_QUOTE
from tests.standins.model import calls, says

RAMBLE = "single family, built in 1998, 2,100 sq ft, and my goldfish adores it"


async def test_what_both_give_is_saved_what_the_model_gives_is_proposed_and_the_rest_is_dropped(with_model, server):
    customer = await with_model(HOME.until("year_built"))
    evidence = {"year_built": "built in 1998"}
    server.queue(calls("save_answers", dwelling_type="single_family", year_built=1999, evidence=evidence))
    await customer.says(RAMBLE)
    assert (customer.facts["dwelling_type"], customer.proposed) == ("single_family", {"year_built": 1999})
    assert customer.facts.keys().isdisjoint(["year_built", "square_feet"]) and customer.usage.calls == 1
    assert "2100" not in server.requests[0].system and "2,100" not in server.requests[0].system


@pytest.mark.parametrize(("evidence", "proposed"), [("The year after the quake", 1990), ("in 1990", None), ("", None)])
async def test_a_derived_value_needs_the_customers_own_words(with_model, server, evidence, proposed):
    customer = await with_model([*HOME.until("year_built"), "single family"])
    server.queue(calls("save_answers", year_built=1990, evidence={"year_built": evidence}))
    await customer.says("it went up the year after the quake")
    assert customer.proposed.get("year_built") == proposed and "year_built" not in customer.facts


async def test_a_name_or_an_email_is_never_derived(with_model, server):
    customer = await with_model(HOME.until("contact"))
    evidence = dict.fromkeys(["name", "email"], "my goldfish")
    server.queue(calls("save_answers", name="Goldie Fish", email="goldie@example.com", evidence=evidence))
    await customer.says("same as my goldfish")
    assert (customer.proposed, customer.leads) == ({}, [])


async def test_tool_results_say_what_was_saved_proposed_and_refused(with_model, server):
    customer = await with_model(HOME.until("year_built"))
    values = {"year_built": 1998, "stories": 2, "roof_age": 99, "zip": "10001"}
    server.queue(calls("save_answers", **values, evidence={"stories": "goldfish", "roof_age": "goldfish"}))
    await customer.says(RAMBLE)
    result = json.loads(server.requests[1].tool_results[0])
    assert (result["saved"], result["proposed"], set(result["refused"])) == (
        ["year_built"],
        ["stories"],
        {"roof_age", "zip"},
    )
    assert (customer.facts["year_built"], customer.proposed) == (1998, {"stories": 2})


@pytest.mark.parametrize(("words", "saved"), [("tickety boo, friend", True), ("not on your life, friend", False)])
async def test_the_model_can_take_a_plain_answer_for_a_yes(with_model, server, words, saved):
    customer = await with_model([*HOME.until("year_built"), RAMBLE])
    server.queue(calls("answer_question", answer="yes"))
    await customer.says(words)
    assert ("year_built" in customer.facts) == saved
    assert not saved or "Shall I save it?" in server.requests[0].system


@pytest.mark.parametrize("lines", [HOME.until("consent"), [*HOME, "forget"]])
async def test_the_model_can_give_no_consent_and_erase_nothing(with_model, server, lines):
    customer = await with_model(lines)
    asking = customer.asking
    server.queue(calls("answer_question", answer="yes"))
    await customer.says("tickety boo, friend")
    assert (customer.asking, customer.result.erasure) == (asking, None)


async def test_the_opening_message_reaches_the_model_once_it_has_chosen_the_product(with_model, server):
    customer = await with_model(["hi"])
    evidence = {"state": "Denver"}
    server.queue(calls("choose_product", product="home"), calls("save_answers", state="CO", evidence=evidence))
    await customer.says("we just got a place in Denver and the bank is nagging")
    assert "nagging" in server.requests[1].last_user and customer.proposed == {"state": "CO"}


async def test_a_form_that_starts_the_quote_still_fits_after_the_opening_is_read(with_model, server):
    customer = await with_model(["we are in Oregon, 97205, and my goldfish adores it"])
    server.queue(calls("save_answers", state="OR", zip="97205"))
    press = Press(action=customer.button("Home, by form").action)
    form = await customer.engine.preview(Conversation.load(customer.stored), customer.event(press))
    await customer.send(press)
    entries = {"zip": "97205", "purchase_status": "buying", "occupancy": "primary", "effective_date": "2027-10-01"}
    await customer.submits(entries, form)
    assert (customer.form.title, server.requests) == ("Property", [])


async def test_a_request_to_redo_a_part_is_acted_on(with_model, server):
    customer = await with_model(AUTO_TO_QUOTE)
    server.queue(calls("save_answers", liability="state_minimum", evidence={"liability": "keeps me legal"}))
    await customer.says_and_confirms("redo the coverage, I want whatever keeps me legal")
    assert "Collect the coverage" in server.requests[0].system and customer.facts["liability"] == "state_minimum"


async def test_a_record_is_removed_only_after_a_yes(with_model, server):
    customer = await with_model(HOME_TO_QUOTE)
    server.queue(calls("save_answers", claims=[{"position": 0, "remove": True}]))
    assert "Remove" in await customer.says("the soggy business was my goldfish's doing, and no insurer heard of it")
    await customer.says("yes")
    assert customer.facts["claims"] == []


async def test_an_answer_on_the_turn_that_makes_the_table_is_shown_once(with_model, server):
    customer = await with_model(AUTO.until("start_date"))
    answer = "Sorry, I don't know the answer"
    server.queue(calls("save_answers", start_date="2027-06-15"), says("not known"))
    text = await customer.says("June 15. Would my goldfish be covered?")
    assert text.count(answer) == 1 and "$140.43" in text


async def test_new_records_keep_their_order_whichever_the_readers_agree_on(with_model, server):
    customer = await with_model(AUTO.until("driver"))
    people = [("Renata Sample", "1982-02-27"), ("Curtis Sample", "1980-10-05")]
    drivers = [{"position": at, "full_name": name, "date_of_birth": born} for at, (name, born) in enumerate(people)]
    server.queue(calls("save_answers", drivers=drivers[::-1]))
    await customer.says("Renata Sample 2/27/1982, and Curtis Sample 10/5/1980, my goldfish says")
    await customer.says(*["yes"] * bool(customer.proposed))
    assert [(driver["full_name"], driver["date_of_birth"]) for driver in customer.facts["drivers"]] == people


async def test_a_model_cannot_confirm_its_own_reading(with_model, server):
    customer = await with_model(HOME_TO_QUOTE)
    server.queue(
        calls("save_answers", roof_age=15, evidence={"roof_age": "my"}), calls("answer_question", answer="yes")
    )
    await customer.says("my goldfish ponders", "you made that up")
    assert customer.facts["roof_age"] == 4


async def test_a_model_makes_one_move_and_cannot_answer_a_question_that_was_never_shown(with_model, server):
    customer = await with_model([*HOME_TO_QUOTE, "the roof is 12 years old, my goldfish insists"])
    no, yes = (calls("answer_question", answer=answer) for answer in ("no", "yes"))
    server.queue(no + calls("select_option", option="premier") + yes)
    await customer.says("ask my goldfish")
    assert (customer.status["selected"], customer.facts["roof_age"]) == (None, 4)


async def test_a_correction_that_only_the_reader_found_is_not_dropped_in_silence(with_model, server):
    customer = await with_model(HOME_TO_QUOTE)
    server.queue(says("Sure thing."))
    assert "I have the deductible as “$2,500”" in await customer.says("deductible 5000, my goldfish insists")


async def test_a_model_cannot_say_that_a_proposed_value_is_saved(with_model, server):
    customer = await with_model(HOME.until("construction"))
    server.queue(says("I've saved that for you.") + calls("save_answers", construction="masonry"))
    assert "I've saved" not in await customer.says("whatever the third little pig would pick")
