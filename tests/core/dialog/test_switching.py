"""Words that are typed before a product is chosen, or beside a turn to another one."""

from tests.customer import AUTO_TO_QUOTE, after


async def test_a_change_beside_a_new_quote_is_made_on_neither():
    customer = await after(AUTO_TO_QUOTE)
    text = await customer.says("change the deductible to 1000 and start a home quote")
    assert "I haven't made it" in text and customer.status["product"] == "home"
    assert "deductible" not in customer.facts | customer.proposed


async def test_a_question_before_the_product_is_answered_once():
    customer = await after(["hi"])
    assert "Flood is not covered" in await customer.says("is flood covered?")
    assert "Flood" not in await customer.says("home")


async def test_a_product_that_is_only_mentioned_first_is_not_started():
    customer = await after(["my neighbor just got her car insured with you and I thought I'd ask about my house"])
    assert customer.status["product"] != "auto"
