"""With no model, a message that was not read whole saves nothing. Its values wait for one yes."""

import pytest

from tests.customer import AUTO, AUTO_TO_QUOTE, HOME, HOME_TO_QUOTE, after, after_confirming

RAMBLE = "single family, built in 1998, 2,100 sq ft, and my goldfish adores it"
VALUES = {"dwelling_type": "single_family", "year_built": 1998, "square_feet": 2100}


async def with_a_proposal():
    customer = await after([*HOME.until("year_built"), RAMBLE])
    assert customer.proposed == VALUES and customer.facts.keys().isdisjoint(VALUES)
    return customer


@pytest.mark.parametrize("answer", ["yes", "spot on", "that's right"])
async def test_one_yes_saves_them_all(answer):
    customer = await with_a_proposal()
    assert customer.labels == ["Yes", "No"]
    await customer.says(answer)
    assert customer.facts.items() >= VALUES.items() and customer.proposed == {}


async def test_a_value_beside_a_yes_overrides_the_one_that_was_asked_about():
    customer = await after([*HOME.until("dwelling_coverage"), "400", "yes, 450,000"])
    assert customer.facts["dwelling_coverage"] == 450_000


async def test_a_no_saves_none_and_the_question_comes_back():
    customer = await with_a_proposal()
    await customer.presses("No")
    assert customer.facts.keys().isdisjoint(VALUES) and customer.asking == ["dwelling_type", "year_built"]


@pytest.mark.parametrize("correction", ["no, built in 1989", "actually 1989", "yes but it was built in 1989"])
async def test_a_correction_mends_one_and_keeps_the_rest(correction):
    customer = await with_a_proposal()
    await customer.says_and_confirms(correction)
    assert customer.facts.items() >= (VALUES | {"year_built": 1989}).items()


async def test_repeating_one_value_confirms_no_other():
    customer = await with_a_proposal()
    await customer.says("built in 1998")
    assert customer.facts["year_built"] == 1998 and "square_feet" not in customer.facts


async def test_a_proposed_record_can_be_corrected():
    customer = await after([*HOME.until("claims"), "a water claim in 2024, $7,000, my goldfish was thrilled"])
    assert customer.proposed == {"claims": [{"year": 2024, "type": "water", "amount": 7000}]}
    await customer.says_and_confirms("no, it was $8,000")
    assert customer.facts["claims"] == [{"year": 2024, "type": "water", "amount": 8000}]


async def test_a_yes_that_was_typed_ahead_confirms_nothing():
    customer = await with_a_proposal()
    await customer.says("yes", wait=5, delivered_at=customer.clock + 30)
    assert customer.proposed == VALUES


async def test_a_proposal_names_what_it_would_replace_and_changes_no_price_or_lead():
    customer = await after(HOME_TO_QUOTE)
    quote_id = customer.quote_id
    assert "in place of Roof age: 4 years" in await customer.says("the roof is 12 years old, my goldfish insists")
    assert "before you choose" in await customer.says("I'll take Enhanced")
    await customer.says("no", "I'll take Enhanced", "yes", HOME.answer("contact"))
    assert (customer.quote_id, customer.leads[0].facts["roof_age"]) == (quote_id, 4)


async def test_a_no_to_a_proposed_detail_keeps_the_consent():
    customer = await after([*HOME.until("contact"), "my goldfish uses fish@example.com sometimes when bored"])
    await customer.says("no" if customer.proposed else "one moment", HOME.answer("contact"))
    assert [lead.contact["email"] for lead in customer.leads] == ["dana.whitfield@example.com"]


async def test_what_was_typed_before_the_product_is_read_by_the_same_rules():
    customer = await after(["the ZIP is 97205, and my goldfish adores it"])
    await customer.presses("Home")
    assert customer.facts == {} and customer.proposed["zip"] == "97205"


@pytest.mark.parametrize(
    ("question", "difference"),
    [
        ("what if I had a pool?", "+$120.65"),
        ("How much would I save with sprinklers?", "$127.00"),
        ("How much would Essential be if we had a pool?", "+$120.65"),
        ("and with a pool?", "+$120.65"),
    ],
)
async def test_a_what_if_about_the_risk_shows_the_difference_and_saves_nothing(question, difference):
    customer = await after(HOME_TO_QUOTE)
    before = customer.status
    assert difference in await customer.says(question) and "Demo rates" in customer.text
    assert customer.status == before


async def test_a_what_if_that_names_an_option_prices_the_change():
    customer = await after([*HOME_TO_QUOTE, "What's Enhanced cost if I make the deductible 5000?"])
    assert "Changed since" in customer.text and customer.facts["deductible"] == 5000


@pytest.mark.parametrize(
    ("opening", "product"),
    [
        ("I need a quote for my car, sorry no, the house. Car is next month.", "home"),
        ("I need car insurance, I mean my house is fine", "auto"),
    ],
)
async def test_a_second_thought_about_the_product_starts_the_later_one(opening, product):
    customer = await after([opening])
    assert (customer.status["product"], customer.facts) == (product, {})


async def test_auto_shows_what_was_priced_with_the_first_table_only():
    customer = await after(AUTO_TO_QUOTE)
    assert customer.text.index("Priced on these answers") < customer.text.index("Preliminary auto")
    assert "2019 Toyota Camry" in customer.text
    assert "Priced on" not in await customer.says(AUTO.answer("quote"))


async def test_a_question_that_is_passed_over_twice_waits_until_the_end():
    customer = await after([*HOME.until("construction"), *HOME.between("roof", "claims")])
    assert customer.asking == ["claims"]
    await customer.says(*HOME.between("claims", "review"))
    assert customer.asking == ["construction"]


@pytest.mark.parametrize(
    ("lines", "product", "construction"), [(["hi"], "auto", None), (HOME.until("construction"), "home", "masonry")]
)
async def test_a_question_that_fails_twice_can_be_answered_by_number(lines, product, construction):
    customer = await after([*lines, "flibber", "gibber"])
    assert "2 for" in customer.text
    await customer.says("2")
    assert (customer.status["product"], customer.facts.get("construction")) == (product, construction)


async def test_a_proposal_with_a_removal_shows_every_value_that_it_would_save():
    second_car = ["we have a second car", "2021 Honda Civic LX", "own it, 8,000 miles a year", "garage"]
    customer = await after([*AUTO_TO_QUOTE, *second_car])
    proposal = await customer.says("remove the Camry and the Civic will do 12,000 miles a year, goldfish agrees")
    assert "Remove the 2019 Toyota Camry" in proposal and "12,000" in proposal


async def test_a_ticket_of_a_proposed_driver_never_lands_on_another():
    customer = await after([*AUTO_TO_QUOTE, "add my husband Tom Whitfield born 3/3/1990, goldfish fan"])
    await customer.says_and_confirms("Tom had a speeding ticket in January 2027")
    assert [incident["driver"] for incident in customer.facts["incidents"]] == [0, 1]


async def test_a_lead_waits_for_a_proposed_correction():
    lines = ["Dana Whitfield", "the roof is 14 years old, my goldfish adores it", "dana@example.com"]
    customer = await after([*HOME.until("contact"), *lines])
    assert (customer.leads, customer.proposed) == ([], {"roof_age": 14})
    await customer.says("no")
    assert customer.leads[0].facts["roof_age"] == 4


async def test_a_question_counts_as_passed_over_when_the_other_answers_needed_a_yes():
    customer = await after_confirming(["home", RAMBLE, "wood frame walls, which my goldfish also adores"])
    assert customer.asking == ["purchase_status", "occupancy"]


@pytest.mark.parametrize("line", ["can a person help me with renters?", "is there a real person I can ask?"])
async def test_any_plain_request_for_a_person_is_one(line):
    assert (await after([*HOME.until("roof"), line])).asking == ["consent"]


async def test_consent_and_details_in_one_message_stand_beside_a_detail_that_is_withheld():
    line = "Yes. Dana Whitfield, dana@example.com. I'd rather not give my phone number"
    assert len((await after([*HOME.until("consent"), line])).leads) == 1


async def test_a_proposal_that_is_dropped_is_said_to_be():
    customer = await after(HOME.until("size"))
    await customer.says("2,100 sq ft and 2 stories, says my goldfish")
    assert customer.proposed
    replies = [await customer.says(line) for line in ("we have a pool", "we have a trampoline")]
    assert not customer.proposed and "I haven't saved what I showed you" in replies[-1]


async def test_no_to_the_others_leaves_out_an_item_that_is_named_among_unread_words():
    customer = await after([*HOME.until("hazards"), "There is a wood stove in the snug, but neither of the others."])
    assert customer.proposed == {"pool": False, "trampoline": False}


async def test_the_product_is_the_one_that_they_want_insured():
    customer = await after(["My daughter sells cars and says I pay too much, anyway I need the house insured"])
    assert customer.status["product"] == "home"


async def test_a_hail_claim_is_not_shown_as_wind_alone():
    customer = await after([*HOME.until("claims"), "A hail claim in 2025 for $6,000"])
    assert "cause: Wind or hail" in customer.text and customer.facts["claims"][0]["type"] == "wind"
