import pytest

from tests.customer import (
    AUTO,
    AUTO_TO_QUOTE,
    HOME,
    HOME_TO_QUOTE,
    HOME_TO_REVIEW,
    Customer,
    after,
    at_question,
    engine,
    with_a_quote,
)


async def test_the_first_reply_discloses_and_asks_for_the_product_only_when_it_was_not_named():
    vague, clear = await after(["hi"]), await after(["quote for my house please"])
    assert "automated assistant" in vague.text and "non-binding" in vague.text
    assert vague.asking == ["product"]
    assert "automated assistant" in clear.text
    assert clear.asking == ["state", "zip"]


@pytest.mark.parametrize(
    ("line", "product"),
    [
        ("how much to insure a 2021 Honda Civic", "auto"),
        ("closing July 20 on a place in 78704, built 1962, 1,650 sq ft", "home"),
        ("I already have car insurance, I need it for the house", "home"),
        ("I'm in Oregon", None),
        ("I need renters insurance", None),
    ],
)
async def test_the_product_is_asked_for_only_when_the_message_does_not_tell(line, product):
    assert (await after([line])).status["product"] == product


@pytest.mark.parametrize("line", ["Now it's right", "looks rite", "everything checks out", "ya"])
async def test_the_review_is_confirmed_in_everyday_words(line):
    assert (await after([*HOME_TO_REVIEW, line])).stage == "present"


@pytest.mark.parametrize("line", ["Can I get homeowners?", "Can I get a price on homeowners?"])
async def test_the_products_name_says_nothing_of_who_owns_the_home(line):
    assert (await after([line])).facts == {}


async def test_what_was_typed_before_the_product_is_not_asked_again():
    customer = await after(["it's in 43215", "home"])
    assert customer.facts == {"state": "OH", "zip": "43215"}


async def test_a_refused_answer_alone_is_asked_again_and_the_rest_is_kept():
    customer = await after([*HOME.until("size"), "120 sq ft and 2 stories"])
    assert "between 400 sq ft and 15,000 sq ft" in customer.text
    assert customer.asking == ["square_feet"]
    assert customer.facts["stories"] == 2


async def test_an_invalid_correction_keeps_the_old_value_and_the_quote():
    customer = await with_a_quote()
    quote = customer.quote_id
    assert "$1,000, $2,500 or $5,000" in await customer.says("change the deductible to 750")
    assert (customer.facts["deductible"], customer.quote_id) == (2500, quote)


async def test_a_correction_checks_the_facts_that_depend_on_it():
    customer = await after([*HOME_TO_REVIEW, "it was built in 2020"])
    assert customer.asking == ["plumbing_updated", "electrical_updated"]
    assert customer.facts["hvac_updated"] == 2022
    assert "no longer fits" in customer.text


@pytest.mark.parametrize(
    ("answer", "saved"),
    [
        ("Washington", {"state": "WA", "zip": "98101"}),
        ("WA", {"state": "WA", "zip": "98101"}),
        ("Oregon", {"state": "OR"}),
        ("it's in Oregon", {"state": "OR"}),
        ("sorry, 97205", {"state": "OR", "zip": "97205"}),
        ("yes", {}),
        ("we own it", {"purchase_status": "own"}),
    ],
)
async def test_a_zip_in_another_state_is_asked_about(answer, saved):
    customer = await after([HOME.opening, "Oregon, 98101"])
    assert "is in Washington, not Oregon" in customer.text
    assert "Got it" not in customer.text and customer.facts == {}
    await customer.says(answer)
    assert customer.facts == saved


@pytest.mark.parametrize(
    ("correction", "answer", "saved"),
    [
        ("actually Kansas 98101", "Kansas", {"state": "KS"}),
        ("actually Kansas 98101", "Washington", {"state": "WA", "zip": "98101"}),
        ("the zip is 98101", "Oregon", {"state": "OR", "zip": "97205"}),
    ],
)
async def test_a_correction_that_conflicts_changes_nothing_until_it_is_settled(correction, answer, saved):
    customer = await after([*HOME.until("occupancy"), correction])
    assert customer.facts == {"state": "OR", "zip": "97205"}
    await customer.says(answer)
    assert customer.facts == saved
    assert saved.get("zip", "no longer fits") in customer.text


async def test_a_state_that_only_followed_from_the_zip_follows_its_correction():
    customer = await after([HOME.opening, "97205", "sorry, the zip is 98101"])
    assert customer.facts == {"state": "WA", "zip": "98101"}


@pytest.mark.parametrize("place", ["Puerto Rico", "00901"])
async def test_an_unsupported_state_is_told_at_once(place):
    customer = await after([HOME.opening, place])
    assert "Puerto Rico is unsupported" in customer.text
    assert customer.facts == {}


async def test_a_yes_that_carries_a_change_does_both():
    customer = await after([*HOME_TO_REVIEW, "Yes, but make the deductible 5000"])
    assert customer.prices() == ["1405.31", "1617.76", "1818.21"]


@pytest.mark.parametrize(
    "line", ["yes, but make the deductible 750", "yes but the roof age is wrong", "yes, but hmm gadzooks"]
)
async def test_a_yes_whose_change_did_not_go_through_confirms_nothing(line):
    customer = await after([*HOME_TO_REVIEW, line])
    assert customer.status["quote"] is None


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("What's a deductible?", "part of a claim"),
        ("why do you ask?", "stands up to fire"),
        ("I don't know", "best guess"),
        ("how are you?", "Hello"),
        ("are you a real person?", "not a person"),
        ("who won the game last night?", "don't know the answer"),
        ("", "only read typed messages"),
        ("I want to file a claim", "I only give quotes"),
        ("I'd rather not say", "can't finish without"),
        ("help", "compare"),
        ("review", "2,100 sq ft"),
    ],
)
async def test_the_open_question_returns_after_an_aside(line, expected):
    customer = await at_question("construction")
    facts = customer.facts
    assert expected in await customer.says(line)
    assert "Are the walls" in customer.text
    assert (customer.facts, customer.asking) == (facts, ["construction"])


async def test_two_failed_tries_bring_the_choices_and_a_person():
    customer = await after([*HOME.until("construction"), "flibber"])
    assert "agent" not in customer.text
    await customer.says("gibber")
    assert "Construction: wood frame, masonry or mixed" in customer.text
    assert "Ask for a person" in customer.labels


async def test_an_agent_is_not_told_to_ask_for_one():
    agent = await after([*HOME.until("construction"), "flibber"])
    agent.engine = engine(agents=(agent.person.key,), today=agent.result.conversation.seen_on)
    assert "Construction: wood frame, masonry or mixed" in await agent.says("gibber")
    assert "agent" not in agent.text and "Ask for a person" not in agent.labels


async def test_going_back_asks_the_last_question_again_and_loses_nothing():
    customer = await after([*HOME.until("roof"), "go back"])
    assert (customer.asking, customer.facts["construction"]) == (["construction"], "wood_frame")
    await customer.says("go back")
    assert customer.asking == ["square_feet", "stories"]
    await customer.says("1900 sq ft", "keep")
    assert (customer.facts["square_feet"], customer.facts["stories"]) == (1900, 2)
    assert customer.asking == ["roof_material", "roof_age"]


async def test_a_bare_word_is_a_command_only_when_the_question_cannot_take_it():
    customer = await after([*HOME.until("roof"), "metal", "new"])
    assert customer.facts["roof_age"] == 0
    await customer.says("new")
    assert customer.asking == ["product"]


async def test_secret_numbers_are_never_stored():
    customer = await after(["my SSN is 123-45-6789 and my card is 4111 1111 1111 1111"])
    assert "I never need those" in customer.text
    assert "6789" not in customer.stored_words and "4111 1111" not in customer.stored_words


@pytest.mark.parametrize(
    ("question", "line", "reason", "kept"),
    [
        ("driver", "Robin Sample, 3/3/2012", "aged 16 to 100", {"full_name": "Robin Sample"}),
        ("driver", "Robin Sample, February 30, 1990", "no February 30", {"full_name": "Robin Sample"}),
        ("license", "Ohio, suspended", "suspended", {"license_state": "OH"}),
        ("years_licensed", "30", "at most 19", {"license_status": "valid"}),
    ],
)
async def test_a_driver_rule_refuses_with_its_reason_and_keeps_the_rest(question, line, reason, kept):
    customer = await after([*AUTO.until(question), line])
    assert reason in customer.text
    assert kept.items() <= customer.facts["drivers"][0].items()
    assert len(customer.asking) == 1


@pytest.mark.parametrize("word", ["yes", "no"])
async def test_one_word_for_two_questions_gets_them_one_at_a_time(word):
    customer = await after([*AUTO.until("prior_insurance"), word])
    assert customer.asking == ["currently_insured"]
    await customer.says("yes", "no")
    assert (customer.facts["currently_insured"], customer.facts["coverage_lapse"]) == (True, False)


async def test_a_future_ticket_keeps_its_kind_and_asks_for_the_month():
    customer = await after([*AUTO.until("incidents"), "a speeding ticket in December 2027"])
    assert "in the future" in customer.text
    assert (customer.facts["incidents"], customer.asking) == ([{"type": "violation", "driver": 0}], ["month"])


async def test_an_old_incident_is_left_out_and_the_customer_told():
    customer = await after([*AUTO.until("incidents"), "a ticket in March 2019"])
    assert "left out" in customer.text
    assert (customer.facts["incidents"], customer.asking) == ([], ["liability"])


async def test_the_lenders_rule_is_said_up_front_and_enforced_later_too():
    assert "lender requires" in (await at_question("deductibles", AUTO)).text
    customer = await after(
        [
            *AUTO.until("ownership"),
            "I own it, 12,000 miles a year",
            *AUTO.between("parking", "deductibles_again"),
            *AUTO.between("extras", "quote"),
        ]
    )
    assert customer.facts["vehicles"][0]["collision_deductible"] is None
    await customer.says("actually it's leased")
    assert customer.status["quote"] is None
    assert customer.asking == ["collision_deductible", "comprehensive_deductible"]


async def test_a_household_grows_and_shrinks_after_the_quote():
    customer = await with_a_quote(AUTO)
    alone = customer.prices("monthly")
    await customer.says("add my son", "Robin Sample, 5/5/2009", "Oregon, valid", "2")
    await customer.says("Robin had an at-fault accident in January 2027")
    assert [incident["driver"] for incident in customer.facts["incidents"]] == [0, 1]
    await customer.says(
        "we have a second car", "2021 honda civic LX, owned, 6000 miles a year, garage", "1000 for both"
    )
    assert "2019 Toyota Camry, monthly" in customer.text and "2021 Honda Civic, monthly" in customer.text
    await customer.says("remove the Civic", "remove Robin")
    assert len(customer.facts["incidents"]) == 1
    assert customer.prices("monthly") == alone


async def test_removing_the_first_driver_moves_the_others_incidents_with_them():
    customer = await after([*AUTO_TO_QUOTE, "add my wife", "Robin Sample, 5/5/1990", "Washington, valid", "12"])
    await customer.says("Robin got a speeding ticket in January 2027", "remove Dana")
    assert customer.facts["incidents"] == [{"type": "violation", "month": "2027-01", "driver": 0}]
    assert customer.facts["state"] == "OR"
    assert "at least one driver" in await customer.says("remove Robin")


async def test_two_cars_of_one_kind_are_told_apart():
    customer = await after([*AUTO_TO_QUOTE, "add a vehicle", "2019 Toyota Camry"])
    assert "Which trim is the 2019 Toyota Camry #2" in customer.text
    await customer.says("LE", "owned, 5000 miles a year", "street", "1000 for both")
    assert "| 2019 Toyota Camry #1, monthly | 2019 Toyota Camry #2, monthly |" in customer.text


@pytest.mark.parametrize("line", ["never mind", "go back", "cancel that", "no"])
async def test_a_driver_added_by_mistake_is_easy_to_drop(line):
    customer = await after([*AUTO_TO_QUOTE, "add a driver", line])
    assert customer.prices("monthly") == ["99.96", "140.43", "182.17"]


async def test_a_seventh_driver_is_refused():
    customer = await with_a_quote(AUTO)
    for name in ("Ann", "Bob", "Cal", "Dee", "Eve"):
        await customer.says("add a driver", f"{name} Sample, 1/2/1980", "Oregon, valid", "20")
    assert "up to 6 drivers" in await customer.says("add a driver")
    assert len(customer.facts["drivers"]) == 6


async def test_a_command_with_no_quote_says_how_to_start_one():
    assert "To start one, say “home” or “auto”" in await Customer().commands("compare")


TO_WHICH_CLAIM = [*HOME_TO_REVIEW, "another water claim in 2024, $7,000", "remove a claim"]


@pytest.mark.parametrize("line", ["the walls are brick", "review"])
async def test_a_which_one_question_waits_behind_something_else(line):
    customer = await after([*TO_WHICH_CLAIM, line])
    assert "Which claim should I remove" in customer.text
    await customer.says("the second")
    assert len(customer.facts["claims"]) == 1


@pytest.mark.parametrize(
    "lines", [["the walls are brick", "3 stories"], ["also a fire claim in 2025, $900"], ["agent"], ["go back"]]
)
async def test_a_question_that_is_dropped_is_said_to_be(lines):
    customer = await after([*TO_WHICH_CLAIM, *lines])
    assert "question about the claims went unanswered" in customer.text and "Which claim" not in customer.text


async def test_a_question_that_was_settled_another_way_is_not_remarked_on():
    customer = await after([*TO_WHICH_CLAIM, "remove both claims"])
    assert customer.facts["claims"] == [] and "unanswered" not in customer.text


@pytest.mark.parametrize(
    ("lines", "apologizes"),
    [
        (["um hi, I think I need homeowners insurance?"], False),
        (["how much is car insurance?"], False),
        ([*HOME.until("start_date"), "I don't know, soon I guess? whenever"], False),
        ([*HOME.until("start_date"), "no clue, how would I find that out?"], False),
        (["I need home insurance. who won the game?"], True),
        ([*HOME.until("start_date"), "not sure, who won the game?"], True),
    ],
)
async def test_an_apology_comes_only_when_a_question_goes_unanswered(lines, apologizes):
    assert ("don't know the answer" in (await after(lines)).text) == apologizes


@pytest.mark.parametrize(
    ("lines", "line", "expected"),
    [
        (HOME.until("consent"), "who gets my information?", "go to Sequoia Insurance"),
        (HOME.until("consent"), "Will they call me a lot?", "can't say when or how often"),
        ([*HOME.until("consent"), "no"], "why do you need consent?", "pass nothing on without consent"),
        (
            HOME.until("dwelling_coverage"),
            "The purchase price is 385,000, is that what you mean?",
            "not the market price",
        ),
        (HOME_TO_QUOTE, "is flood covered?", "Flood is not covered"),
        (HOME_TO_QUOTE, "can I pay monthly", "ways to pay"),
        (HOME_TO_QUOTE, "what happens now?", "Choose an option"),
        (HOME, "what happens now?", "can't say when an agent will see it"),
        (HOME.until("start_date"), "what's your phone number?", "the office's number"),
        (AUTO.until("driver"), "do I have to give my real name?", "listed on the quote by name"),
        (AUTO.until("license"), "do I have to give my license number?", "I never ask"),
        (AUTO.until("driver"), "do I have to give my shoe size?", "don't know the answer"),
        (HOME.until("contact"), "do I have to give my phone number?", "optional"),
        (AUTO_TO_QUOTE, "what's liability?", "I have the liability as “Standard”."),
    ],
)
async def test_a_common_question_gets_a_true_answer_and_changes_nothing(lines, line, expected):
    customer = await after(lines)
    before = customer.status
    assert expected in await customer.says(line)
    assert customer.status == before


async def test_only_savings_that_exist_are_suggested():
    customer = await after([*AUTO_TO_QUOTE, "is there anything cheaper"])
    assert "liability or extras can lower" in customer.text
    await customer.says("it's paid off", "state minimum, no collision or comprehensive, no extras", "anything cheaper?")
    assert "no choice of coverage that costs less" in customer.text


async def test_the_opening_is_read_as_soon_as_open_starts_a_product():
    await (customer := Customer()).says("we are in Oregon, 97205", "open home")
    assert customer.facts == {"state": "OR", "zip": "97205"}
