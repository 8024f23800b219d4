"""Wording that is easy to misread, where what is saved rests on the turns before it."""

from tests.conversation.customer import after


async def test_a_closing_to_come_puts_owning_in_doubt():
    customer = await after(["home in Idaho 83702, I own it, primary home", "We close on January 22nd"])
    assert customer.facts["purchase_status"] == "own"
    await customer.says("yes")
    assert customer.facts["purchase_status"] == "buying"


async def test_a_refinance_closes_too():
    customer = await after(["home in Idaho 83702, refinancing, primary home", "We close on January 22nd"])
    assert "Is that right?" not in customer.text
