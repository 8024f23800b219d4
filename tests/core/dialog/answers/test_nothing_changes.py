"""A question changes nothing, with or without a question mark, and a polite request still does."""

import pytest

from tests.customer import at_question, with_a_quote
from tests.scripts import AUTO, HOME


@pytest.mark.parametrize(
    ("script", "point", "questions"),
    [
        (HOME, "claims", ["do I have to start over", "should I start over", "is the roof 12 years old"]),
        (HOME, "deductible", ["is 5000 allowed", "would 1000 be possible"]),
        (AUTO, "license", ["does a permit work", "is a permit from Oregon enough"]),
    ],
)
async def test_a_question_changes_no_answer(script, point, questions):
    start = await at_question(point, script)
    for question in (f"{words}{mark}" for words in questions for mark in ("", "?")):
        customer = start.copy()
        await customer.says(question)
        assert customer.facts == start.facts, question


@pytest.mark.parametrize("question", ["am i talking to a real person", "does the 12000 count my husbands driving too"])
async def test_a_question_starts_nothing(question):
    customer = await at_question("ownership", AUTO)
    assert "Is the 2019 Toyota Camry owned" in await customer.says(question)


async def test_a_question_beside_an_answer_is_not_ignored():
    customer = await at_question("deductible")
    assert "I don't know the answer" in await customer.says("2500. Does the mayor keep goldfish?")
    assert customer.proposed == {"deductible": 2500}


async def test_a_ticket_beside_a_question_is_offered():
    customer = await at_question("incidents", AUTO)
    await customer.says_and_confirms("a speeding ticket in March 2026. Would traffic school have wiped it?")
    assert customer.facts["incidents"][0]["month"] == "2026-03"


async def test_an_answer_that_is_taken_back_is_not_offered():
    customer = await at_question("ownership", AUTO)
    await customer.says("Financed. Oh wait, that all changed in March")
    assert customer.proposed == {} and "ownership" not in customer.facts["vehicles"][0]


async def test_a_request_in_the_form_of_a_question_is_carried_out():
    customer = await at_question("deductible")
    await customer.says("can you make the deductible 5000?")
    assert customer.facts["deductible"] == 5000


async def test_a_near_entry_can_be_picked():
    customer = await at_question("roof")
    assert "I don't know" in await customer.says("how do I get rid of mold")
    assert "Mold is usually not covered" in await customer.presses("Is mold covered?")


async def test_a_figure_said_where_an_amount_is_asked_is_not_taken_for_a_premium():
    customer = await at_question("dwelling_coverage")
    assert "Once there is a quote" not in await customer.says("The old policy has it at $300,000.")
    assert customer.asking == ["dwelling_coverage"] and customer.status["current_policy"] is None


async def test_a_question_about_talking_to_someone_later_asks_for_nobody():
    customer = await with_a_quote()
    await customer.says("is that the final price or will it go up when I talk to someone")
    assert customer.stage == "present"


async def test_a_statement_beside_a_question_on_another_subject_is_still_checked():
    customer = await with_a_quote()
    assert "Flood is not covered" in await customer.says("the roof went on later than I thought. is flood covered?")
    assert "roof_age" in customer.asking


async def test_a_closer_estimate_replaces_the_one_that_was_proposed():
    customer = await at_question("ownership", AUTO)
    await customer.says("financed", "no idea", "15 miles each way", "yes")
    assert customer.facts["vehicles"][0]["annual_mileage"] == 11_500


async def test_a_few_unread_words_at_a_question_are_not_searched_for():
    assert "didn't catch that" in await (await at_question("parking", AUTO)).says("divorced")
