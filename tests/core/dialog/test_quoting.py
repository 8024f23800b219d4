from datetime import date

import pytest

from core.state.conversation import Conversation, NewerFormat
from tests.customer import (
    AUTO,
    AUTO_TO_QUOTE,
    HOME,
    HOME_TO_QUOTE,
    HOME_TO_REVIEW,
    after,
    at_question,
    engine,
    with_a_quote,
)

DAY = 86_400


async def test_every_options_table_carries_its_small_print():
    text = (await with_a_quote()).text
    for expected in (
        "Preliminary home insurance quote H-",
        "August 14, 2027",
        "Rules version",
        "Demo rates",
        "not proof of",
    ):
        assert expected in text


async def test_a_comparison_has_the_chosen_options_their_differences_and_no_dwelling():
    customer = await with_a_quote()
    text = await customer.commands("compare  Essential, ENHANCED essential")
    assert text.count("| Essential") == 1 and "| Premier" not in text and "Dwelling" not in text
    assert "+$232.06" in text and "+$19.34" in text
    assert "Extension (differs)" in text and "Deductible (differs)" not in text


async def test_selecting_a_wrong_option_gets_one_short_question():
    assert "Which do you mean: Essential, Enhanced or Premier?" in (await after([*HOME_TO_QUOTE, "select gold"])).text


@pytest.mark.parametrize(
    ("line", "selected"),
    [
        ("enhanced", "ENHANCED"),
        ("Let's go with premeir please", "PREMIER"),
        ("the cheapest one", "ESSENTIAL"),
        ("ok, option 2 sounds good", "ENHANCED"),
        ("I don't want Premier", None),
        ("is Premier worth it?", None),
        ("Premier is too expensive", None),
        ("maybe Enhanced", None),
        ("I think we'll just do the essential", "ESSENTIAL"),
        ("I believe Enhanced will suit us.", "ENHANCED"),
        ("she's going to take Enhanced", "ENHANCED"),
        ("hold on, switch us to Premier", "PREMIER"),
        ("I don't want Essential, Enhanced, or Premier", None),
        ("Essential, Enhanced or Premier, which is best?", None),
        ("Premier, no way", None),
        ("Premier. That's way too expensive", None),
        ("Premier is too much for us. I'll take Essential", "ESSENTIAL"),
        ("what does Enhanced cover", None),
    ],
)
async def test_only_a_choice_selects(line, selected):
    assert (await after([*HOME_TO_QUOTE, line])).status["selected"] == selected


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Premier seems worth it, I'll take that", "Shall I select the “Premier” option?"),
        ("not Premier, Enhanced", "Shall I select the “Enhanced” option?"),
        ("3", "Shall I select the “Premier” option?"),
        ("tell me more about enhanced", "| Enhanced | $1,788.18"),
        ("whats the difference between the first two", "Comparing Essential and Enhanced,"),
        ("how can I make it cheaper", "Changing the deductible"),
        ("is that my final price?", "This price is an estimate from your answers"),
    ],
)
async def test_questions_about_the_quote_are_answered_without_a_model(line, expected):
    customer = await with_a_quote()
    before = customer.quote_id
    assert expected in await customer.says(line)
    assert (customer.quote_id, customer.status["selected"]) == (before, None)


@pytest.mark.parametrize(
    "line",
    [
        "no, make that Premier",
        "hm no, make it premier",
        "hm no make it premier",
        "wait no, make that Premier",
        "no wait, premier",
        "sorry, I meant Premier",
        "yes but switch to premier",
    ],
)
async def test_a_choice_can_be_changed_at_the_consent_question(line):
    customer = await after([*HOME_TO_QUOTE, "Essential", line])
    assert (customer.status["selected"], customer.asking) == ("PREMIER", ["consent"])
    assert "You chose the “Premier” option" in customer.text


async def test_consent_does_not_pass_to_another_choice():
    customer = await after([*HOME_TO_QUOTE, "Essential", "yes", "hm no, make it premier", "Dana Lee, dana@example.com"])
    assert (customer.status["selected"], customer.asking, customer.leads) == ("PREMIER", ["consent"], [])


@pytest.mark.parametrize(
    "line",
    [
        "no, don't make it premier",
        "do not select premier",
        "hm no, not premier",
        "hm no, maybe premier",
        "hm no, make it premier?",
        "make it premier. no wait",
    ],
)
async def test_a_change_of_choice_that_is_denied_or_in_doubt_is_not_made(line):
    customer = await after([*HOME_TO_QUOTE, "Essential", line])
    assert (customer.status["selected"], customer.leads) == ("ESSENTIAL", [])


async def test_a_no_that_repeats_the_question_is_a_no():
    assert (await after([*HOME_TO_QUOTE, "3", "no premier"])).status["selected"] is None
    assert (await after([*HOME.until("hazards"), "pool (drained)", "no pool"])).facts["pool"] is False


async def test_explain_shows_the_worksheet():
    text = (await after([*HOME_TO_QUOTE, "why is Premier so expensive?"])).text
    assert "| Step | Fact used | Factor | Running total |" in text and "$2,008.24" in text


async def test_a_new_price_has_a_new_id_and_clears_the_selection():
    customer = await after([*HOME_TO_QUOTE, "I'll take Enhanced"])
    first = customer.quote_id
    await customer.says("yes, but make the deductible 5000")
    assert customer.quote_id != first
    assert (customer.status["selected"], customer.stage) == (None, "present")
    await customer.says("Enhanced")
    assert customer.asking == ["consent"]


async def test_an_option_is_not_selected_at_a_price_that_nobody_has_seen():
    customer = await after([*HOME_TO_QUOTE, "I'll take Enhanced with a 5000 deductible"])
    assert (customer.facts["deductible"], customer.status["selected"]) == (5000, None)


async def test_redoing_the_coverage_acts_on_the_request_that_came_with_it():
    customer = await after([*AUTO_TO_QUOTE, "Let me redo the coverage, with premium liability"])
    assert (customer.facts["liability"], customer.stage) == ("premium", "present")
    await customer.says("redo the coverage")
    assert customer.asking == ["liability"]
    await customer.says("standard", "keep the rest")
    assert customer.prices("monthly") == ["99.96", "140.43", "182.17"]


async def test_an_expired_quote_is_priced_again_before_it_is_selected():
    customer = await with_a_quote()
    first = customer.quote_id
    customer.engine = engine(today=date(2027, 8, 15))
    assert "Expired" in await customer.commands("show")
    await customer.says("Enhanced")
    assert customer.quote_id != first and customer.status["selected"] is None


async def test_a_start_date_that_has_passed_is_asked_again_before_pricing():
    customer = await after(HOME_TO_REVIEW)
    customer.engine = engine(today=date(2027, 10, 2))
    assert "Welcome back" in await customer.says("yes")
    assert customer.asking == ["effective_date"]


async def test_a_finished_quote_can_be_shown_and_a_change_reopens_it():
    customer = await after(HOME)
    first = customer.quote_id
    assert "$1,617.76" in await customer.commands("") and "$1,617.76" in await customer.commands("compare")
    assert customer.status["done"]
    await customer.says("make the deductible 2500")
    assert not customer.status["done"] and customer.quote_id != first


async def test_one_person_holds_a_home_and_an_auto_quote():
    customer = await after([*AUTO_TO_QUOTE, *HOME_TO_QUOTE])
    home = customer.quote_id
    assert "Auto, 2019 Toyota Camry" in await customer.says("list") and "Home, Oregon 97205" in customer.text
    assert "$140.43" in await customer.says("open 1")
    await customer.says("back to the home quote")
    assert customer.quote_id == home


async def test_earlier_quotes_take_little_room_and_come_back_whole():
    customer = await after([*HOME_TO_QUOTE, "make the deductible 5000"])
    worksheet = await customer.says("explain enhanced")
    await customer.says("new")
    size = len(customer.stored)
    await customer.says(*HOME_TO_QUOTE, "make the deductible 5000", "new")
    assert len(customer.stored) - size < 7_000
    assert await customer.says("open 1", "explain enhanced") == worksheet


async def test_starting_over_loses_nothing():
    customer = await after([*HOME.until("size"), "start over"])
    assert customer.facts == {}
    await customer.says("open 1")
    assert customer.facts["year_built"] == 1998


async def test_cancel_and_forget_ask_first():
    customer = await after([*HOME.until("size"), "cancel", "no", "forget", "2,100 sq ft", "yes"])
    assert not customer.status["done"] and customer.facts["square_feet"] == 2100
    await customer.says("cancel", "yes")
    assert customer.status["done"]
    await customer.says("forget", "yes")
    assert customer.result.erasure.application is None
    assert "97205" not in customer.stored_words


async def test_forgetting_one_quote_leaves_no_trace_of_it_and_keeps_the_other():
    customer = await after([*AUTO, *HOME.until("start_date"), "list", "forget 1", "yes"])
    assert customer.result.erasure.application == 1
    assert "Whitfield" not in customer.stored and "Camry" not in customer.stored
    assert customer.facts["zip"] == "97205"


async def test_a_draft_lasts_thirty_days():
    customer = await at_question("start_date")
    assert "Welcome back" in await customer.says("hello", wait=29 * DAY)
    await customer.says("hello", wait=31 * DAY)
    assert customer.facts == {}


async def test_a_look_at_the_chat_is_welcomed_once():
    customer = await after([])
    assert "automated assistant" in await customer.arrives(glance=True)
    assert await customer.arrives(glance=True) == ""


@pytest.mark.parametrize("stored", ['{"format": 3}', '{"format": 3, "applications": "of another shape"}'])
def test_a_newer_format_is_refused(stored):
    with pytest.raises(NewerFormat):
        Conversation.load(stored)


async def test_going_back_to_a_quote_names_every_answer_that_it_changes():
    assert "Roof age: 4 years" in (await after([*HOME_TO_QUOTE, "the roof is 20 years old", "go back"])).text
    lines = [*AUTO_TO_QUOTE, "add my wife", "Robin Sample, 3/3/1990", "Oregon, valid", "12", "previous quote"]
    assert "Driver taken off: Robin Sample" in (await after(lines)).text


async def test_a_list_is_redone_as_a_whole():
    customer = await after([*HOME_TO_QUOTE, "redo the risk"])
    assert customer.asking == ["claims"] and "2024 water claim" in customer.text
    await customer.says("none", "keep the rest")
    assert (customer.facts["claims"], customer.stage) == ([], "present")


async def test_an_option_can_be_chosen_by_name_while_a_question_is_open():
    assert (await after([*HOME_TO_QUOTE, "redo the coverage", "select premier"])).status["selected"] == "PREMIER"
    customer = await after([*HOME_TO_QUOTE, "redo the coverage", "600k", "select premier"])
    assert "no current quote" in customer.text
    assert "before the latest changes" in await customer.says("pdf")


@pytest.mark.parametrize("line", ["that's a good price! I'll take it", "the one I picked", "ok, sign me up"])
async def test_a_choice_that_names_no_option_is_offered_the_one_that_was_asked_for(line):
    customer = await after([*AUTO_TO_QUOTE, line])
    assert "Shall I select the “Selected” option?" in customer.text and customer.status["selected"] is None
    assert "Which one?" in (await after([*HOME_TO_QUOTE, line])).text


@pytest.mark.parametrize("line", ["I won't take it", "I'll take it if the price drops", "should I take it?"])
async def test_a_doubt_is_no_such_choice(line):
    assert (await after([*AUTO_TO_QUOTE, line])).asking == []


@pytest.mark.parametrize(
    ("line", "drivers"),
    [
        ("wow. what would it be without Tyler?", 1),
        ("how much would we pay without Tyler", 1),
        ("what would it be without Bob?", 2),
        ("what happens if I drive without Tyler?", 2),
        ("I can't get a quote without Tyler", 2),
    ],
)
async def test_the_price_without_a_driver_can_be_asked_for(line, drivers):
    customer = await after([*AUTO_TO_QUOTE, "add my son Tyler Whitfield, 5/9/2009", "Oregon, permit", "0", line])
    assert (len(customer.facts["drivers"]), customer.stage) == (drivers, "present")


async def test_an_earlier_price_can_be_named_by_its_figure():
    customer = await after([*HOME_TO_QUOTE, "what if the deductible were 5000?", "go back to the 2500 one"])
    assert (customer.prices()[0], customer.facts["stories"]) == ("1556.12", 2)


@pytest.mark.parametrize("lines", [HOME_TO_REVIEW, HOME_TO_QUOTE])
@pytest.mark.parametrize(
    ("line", "product"),
    [("ok now the car", "auto"), ("great, what about my truck?", "auto"), ("the car is in the garage", "home")],
)
async def test_turning_to_the_other_product(lines, line, product):
    assert (await after([*lines, line])).status["product"] == product


@pytest.mark.parametrize("line", ["open the auto one", "can I see my car quote again?", "go back to the auto quote"])
async def test_a_quote_can_be_opened_by_its_product(line):
    assert "$130.49" in (await after([*AUTO, *HOME_TO_QUOTE, line])).text


async def test_waiting_for_the_agent_answers_no_question_and_promises_nothing():
    customer = await after(
        [*HOME.until("claims"), "agent", "yes", "Dana Lee, dana@example.com", "no thanks I'll wait for the call"]
    )
    assert "can't say when" in customer.text and "?" not in customer.text and "claims" not in customer.facts
    assert "nobody will be in touch" in (await after([*HOME_TO_QUOTE, "I'll wait for the call"])).text
