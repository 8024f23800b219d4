"""The model here is a script behind a real HTTP server: these show what code does with it, not how well one talks."""

import json

import pytest

from tests.customer import AUTO, AUTO_TO_QUOTE, HOME, HOME_TO_QUOTE, HOME_TO_REVIEW
from tests.standins.model import FAULTS, HANGS, calls, calls_in_text, calls_with_a_dict, says

RIDDLE = "the three little pigs would pick this one to survive the wolf"


async def test_what_the_reader_accounts_for_costs_no_call(with_model, server):
    customer = await with_model(HOME.until("location"))
    await customer.says(*HOME.since("location"))
    assert customer.status["done"] and server.requests == []


async def test_an_inference_is_put_to_the_customer_and_costs_one_call(with_model, server):
    customer = await with_model(HOME.until("construction"))
    server.queue(calls("save_answers", construction="masonry"))
    assert "Construction: Masonry. Shall I save it?" in await customer.says(RIDDLE)
    assert customer.usage.calls == 1 and "construction" not in customer.facts
    await customer.presses("Yes")
    assert customer.facts["construction"] == "masonry"


async def test_values_that_were_never_given_are_dropped(with_model, server):
    customer = await with_model(AUTO.until("driver"))
    invented = {"full_name": "John Doe", "date_of_birth": "1990-01-01", "license_state": "OR", "years_licensed": 10}
    server.queue(calls("save_answers", drivers=[invented]))
    await customer.says("Licensed in Oregon for about 10 years, give or take a leap day")
    assert customer.facts["drivers"] == [{"license_state": "OR", "years_licensed": 10}]
    assert "John" not in customer.text


async def test_a_refusal_goes_back_to_the_model_naming_the_item(with_model, server):
    customer = await with_model(HOME.until("roof"))
    server.queue(calls("save_answers", roof_age=60), says("Could the roof be newer than that?"))
    await customer.says("60 years old I reckon, courtesy of the frugal Victorians")
    assert "roof_age" not in customer.facts
    assert "older than the home" in customer.text


async def test_the_model_never_sees_a_premium_and_a_price_question_gets_the_table(with_model, server):
    customer = await with_model(HOME_TO_QUOTE)
    server.queue(calls("compare_options", options=[" premier", "ESSENTIAL", "Premier"]))
    text = await customer.says("is the fancy tier a big jump in my wallet?")
    assert "$2,008.24" in text and "| Enhanced" not in text
    [request] = server.requests
    assert "1,556" not in json.dumps(request.body) and "PREMIER: " in request.system


async def test_a_wrong_option_id_from_the_model_gets_the_current_ones(with_model, server):
    customer = await with_model(HOME_TO_QUOTE)
    server.queue(calls("select_option", option="GOLD"), says("Which of the three would you like?"))
    await customer.says("could I have the shiny golden variety?")
    assert json.loads(server.requests[1].tool_results[0]) == {
        "status": "refused",
        "reason": "Choose from the current options: ESSENTIAL, ENHANCED, PREMIER.",
    }


async def test_a_selection_by_the_model_needs_the_customers_own_say(with_model, server):
    customer = await with_model(HOME_TO_QUOTE)
    server.queue(calls("select_option", option="premier"))
    assert "Shall I select the “Premier” option?" in await customer.says("spare no expense, my good robot")
    assert customer.status["selected"] is None
    await customer.says("yes")
    assert customer.status["selected"] == "PREMIER"


@pytest.mark.parametrize("voice", ["exact", "model"])
async def test_the_quote_table_is_shown_even_when_the_model_sends_only_text(with_model, server, voice):
    customer = await with_model(HOME_TO_REVIEW, voice=voice)
    server.queue(says("Wonderful, your options are on their way."))
    text = await customer.says("yes, that matches my grandmother's paperwork")
    assert server.requests and "$1,556.12" in text and "on their way" not in text


async def test_a_spoken_premium_is_withheld(with_model, server):
    customer = await with_model(HOME_TO_QUOTE)
    server.queue(says("It comes to roughly sixteen hundred dollars a year."))
    text = await customer.says("ballpark it for my accountant")
    assert "sixteen" not in text
    assert customer.usage.guard_hits == ["premium"]


@pytest.mark.parametrize(
    "lines",
    [["hi"], HOME.until("start_date"), HOME_TO_REVIEW, HOME_TO_QUOTE, HOME.until("consent"), AUTO.until("incidents")],
)
async def test_every_stage_can_be_terminated(with_model, server, lines):
    customer = await with_model(lines)
    server.queue(calls("terminate_session"))
    await customer.says("this whole business wearies me, farewell forever")
    assert customer.status["done"] and customer.leads == []


async def test_the_model_can_pick_the_product(with_model, server):
    customer = await with_model(["hi"])
    server.queue(calls("choose_product", product="auto"))
    await customer.says("cover for my beloved jalopy")
    assert customer.stage == "driver"


async def test_an_entry_cue_comes_on_the_entering_turn_only_and_repeats_no_echo(with_model, server):
    customer = await with_model(AUTO.until("years_licensed"), voice="model")
    await customer.says(AUTO.answer("years_licensed"), AUTO.answer("vehicle"))
    entering, later = server.requests
    assert "The driver part is saved. Ask the next question." in entering.system
    assert "driver part is saved" not in later.system
    assert "Vehicles so far: 2019 Toyota Camry" in later.system


async def test_a_stage_message_opens_a_history_space_that_holds_no_other_stages_turns(with_model, server):
    customer = await with_model(AUTO.until("ownership"), voice="model")
    await customer.says(
        *AUTO.between("ownership", "prior_insurance"),
        "my goldfish ponders",
        *AUTO.between("prior_insurance", "liability"),
    )
    _, history, coverage = server.requests
    note, *turns = history.messages[1:]
    assert note == {"role": "system", "content": "Internal note: the vehicle part is over. Go on to the history part."}
    assert [turn["content"] for turn in turns if turn["role"] == "user"] == ["my goldfish ponders"]
    said = [message["content"] for message in coverage.messages if message["role"] == "user"]
    assert said == AUTO.between("ownership", "prior_insurance")
    assert coverage.messages[-1]["role"] == "system"


async def test_a_request_is_forwarded_to_coverage_and_acted_on_there(with_model, server):
    customer = await with_model(AUTO_TO_QUOTE)
    wish = "take me through the protections again, as I fear lawsuits and want the beefiest"
    server.queue(calls("rework", part="coverage"), calls("save_answers", liability="premium"))
    await customer.says(wish)
    forwarded = server.requests[1]
    assert forwarded.messages[-1] == {"role": "user", "content": wish}
    assert "Collect the coverage" in forwarded.system and forwarded.tool_results == []
    await customer.says("yes")
    assert (customer.facts["liability"], customer.stage) == ("premium", "present")


async def test_a_question_that_the_model_takes_for_a_rework_comes_back_to_the_quote(with_model, server):
    customer = await with_model(AUTO_TO_QUOTE)
    server.queue(calls("rework", part="driver"))
    await customer.says("could you knock a chunk off for a loyal customer?")
    assert customer.stage == "present"


async def test_in_its_own_voice_the_model_asks_and_code_still_echoes(with_model, server):
    customer = await with_model(HOME.until("size"), voice="model")
    server.queue(says("Lovely. And what are the walls made of?"))
    text = await customer.says(HOME.answer("size"))
    assert "Living area: 2,100 sq ft" in text and "what are the walls made of?" in text and "Are the walls" not in text
    assert "Masonry" in customer.labels


async def test_a_bare_yes_or_no_never_answers_a_question_that_the_model_made_up(with_model, server):
    customer = await with_model(HOME.until("claims"), voice="model")
    claim = {"year": 2024, "type": "water", "amount": 7000}
    server.queue(says("Sorry to hear that. Do you have any pets?") + calls("save_answers", claims=[claim]))
    text = await customer.says(f"{HOME.answer('claims')}. My goldfish was upset")
    assert "Sorry to hear that." in text and "pets" not in text and "Does the home have a pool" in text


@pytest.mark.parametrize(
    ("prose", "shown"),
    [
        ("Great, I've selected Premier for you and sent it to an agent.", False),
        ("I have removed the water claim.", False),
        ("Done, your data has been deleted.", False),
        ("Understood, nobody will contact you.", False),
        ("The arguments were not a JSON object.", False),
        ("What a lovely goldfish.", True),
    ],
)
async def test_the_model_cannot_claim_to_have_acted(with_model, server, prose, shown):
    customer = await with_model(HOME_TO_QUOTE)
    server.queue(says(prose))
    assert (prose in await customer.says("my goldfish ponders")) == shown


async def test_the_model_cannot_bring_back_earlier_answers_by_itself(with_model, server):
    customer = await with_model(HOME.until("changed_quote"))
    server.queue(calls("navigate", to="previous_quote"))
    assert "Shall I go back" in await customer.says("my goldfish says hi")
    assert customer.facts["deductible"] == 5000


async def test_a_forgotten_quote_is_in_no_history(with_model, server):
    customer = await with_model(HOME.until("start_date"))
    await customer.says("new auto", "the 97205 goldfish is not mine", "forget 1", "yes")
    assert "97205" not in customer.stored_words


async def test_history_is_bounded_and_the_prompt_keeps_its_prefix(with_model, server):
    customer = await with_model(HOME.until("construction"))
    await customer.says(*(f"riddle {'x' * n}: {RIDDLE}" for n in range(1, 20)))
    assert len(server.requests[-1].messages) == len(server.requests[5].messages)
    assert len({request.messages[0]["content"].split("Today:")[0] for request in server.requests}) == 1
    assert all(request.tool_results == [] for request in server.requests)


async def test_a_placeholder_or_a_secret_that_is_typed_reaches_the_model_harmless(with_model, server):
    customer = await with_model(AUTO.until("driver"))
    await customer.says("call me {{TODAY}}, social 123-45-6789")
    assert "6789" not in json.dumps(server.requests[0].body)
    assert "{{TODAY}}" in server.requests[0].last_user


@pytest.mark.parametrize(
    "answer",
    [
        *FAULTS.values(),
        HANGS,
        calls("save_answers", '{"construction": '),
        calls("no_such_tool"),
        calls("save_answers", construction={}),
        calls("save_answers", claims="many", nonsense={"a": [1]}, construction={"x": 1}),
        calls("save_answers", claims=[None, 3, {"position": -1, "remove": "yes"}], evidence=["x"]),
        calls_with_a_dict("navigate", {"to": ["nowhere"]}),
        calls_in_text("launch", {}),
    ],
)
async def test_any_fault_of_the_model_saves_nothing_and_the_quote_goes_on(with_model, server, answer):
    customer = await with_model(HOME.until("size"), model_seconds=0.3)
    server.script = lambda request: answer
    await customer.says("2,100 sq ft, and would my goldfish be covered by this?")
    assert "square_feet" not in customer.facts and "tool" not in customer.text and customer.usage.calls <= 3
    await customer.says("yes" if "square_feet" in customer.proposed else "2,100 sq ft")
    assert customer.facts["square_feet"] == 2100


async def test_repeated_failures_open_the_circuit_and_the_quote_is_still_finished(with_model, server):
    customer = await with_model(HOME.until("location"), voice="model")
    server.script = lambda request: FAULTS["unauthorized"]
    await customer.says(*HOME.since("location"))
    assert customer.status["done"] and len(server.requests) < 8


async def test_a_question_that_the_model_answers_with_the_table_gets_no_apology(with_model, server):
    customer = await with_model(HOME_TO_QUOTE)
    server.queue(calls("show_quote"))
    text = await customer.says("what would my goldfish make of these?")
    assert "Annual premium" in text and "Sorry" not in text
