"""A statement that is not read whole never leaves a saved answer that it touches standing quietly."""

import pytest

from tests.customer import AUTO_TO_QUOTE, HOME_TO_QUOTE, after


@pytest.mark.parametrize(
    ("lines", "line", "fact"),
    [
        (HOME_TO_QUOTE, "bump the rebuild amount up by 50k", "dwelling_coverage"),
        (HOME_TO_QUOTE, "found the roofer's bill, it went on later than I thought", "roof_age"),
        (HOME_TO_QUOTE, "looks right except the trampoline", "trampoline"),
        (HOME_TO_QUOTE, "all that my nosy aunt spotted is that there is a wood stove upstairs", "wood_stove"),
        (HOME_TO_QUOTE, "We checked, it took ages, but all he caught is that there is a wood stove", "wood_stove"),
        (AUTO_TO_QUOTE, "a landlord quirk means it sleeps on the street these days", "parking"),
    ],
)
async def test_a_touched_answer_is_asked_again_and_can_be_kept(lines, line, fact):
    customer = await after(lines)
    facts = customer.facts
    assert "“keep”" in await customer.says(line) and fact in customer.asking
    await customer.says("keep")
    assert (customer.stage, customer.facts) == ("present", facts)


@pytest.mark.parametrize("answer", ["yes", "no"])
async def test_a_touched_answer_is_asked_after_the_proposal_from_the_same_message(answer):
    line = "My uncle swears the contraption downstairs counts as a wood stove. Also make the deductible 1000"
    customer = await after([*HOME_TO_QUOTE, line])
    assert customer.proposed == {"deductible": 1000}
    await customer.says(answer)
    assert customer.asking == ["wood_stove"]


async def test_a_question_about_a_saved_answer_reopens_nothing():
    assert (await after([*HOME_TO_QUOTE, "why does the roof matter so much to underwriters?"])).stage == "present"


async def test_a_vehicle_among_unread_words_starts_an_auto_quote():
    assert (await after(["Need insurance on the replacement, a 2021 Honda Civic"])).stage == "driver"
