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


FAMILY = (
    "We need car insurance for our family. There's me, Mark Ellison, born March 3 1975, my wife Karen, born 7/19/1977, "
    "and our son Tyler who is 17. We have a 2021 Honda CR-V and a 2014 Ford F-150. We're in Colorado 80525"
)


def of_each_driver(customer, name):
    return [driver.get(name) for driver in customer.facts["drivers"]]


async def test_where_a_family_lives_is_not_the_last_drivers_license():
    customer = await after([FAMILY])
    assert customer.facts["state"] == "CO"
    assert of_each_driver(customer, "license_state") == [None] * 3


async def test_what_is_said_of_all_is_kept_apart_from_what_is_said_of_one():
    customer = await after([FAMILY, "All three of us have Colorado licenses, Tyler just has his permit"])
    assert of_each_driver(customer, "license_state") == ["CO"] * 3
    assert of_each_driver(customer, "license_status") == [None, None, "permit"]


async def test_the_car_without_a_lender_is_offered_no_coverage():
    customer = await after(
        [
            "auto. Jo Park, born 2/2/90, valid CA license for 15 years",
            "2021 Honda CR-V and a 2014 Ford F-150",
            "CR-V was 33k and the F-150 was 38k",
            "The Honda is financed, the Ford's paid off. About 12,000 each",
            "both in the garage",
            "insured, no lapse, no accidents, standard liability",
        ]
    )
    assert "The 2014 Ford F-150 can go without them" in customer.text
    await customer.says("500 for the CR-V, no coverage on the F-150")
    assert [vehicle["collision_deductible"] for vehicle in customer.facts["vehicles"]] == [500, None]
