"""With several drivers or vehicles, each value goes to its own record, and no record is lost or added twice."""

import pytest

from tests.customer import AUTO, AUTO_TO_QUOTE, after, at_question

TWO_CARS = "2020 Honda Odyssey and 2015 Ford F-150"


async def told(point, *lines):
    customer = await at_question(point, AUTO)
    for line in lines:
        await customer.says(line)
    return customer


def each(customer, name, field):
    return [record.get(field) for record in customer.facts[name]]


@pytest.mark.parametrize("line", ["Actually I paid the car off last month", "sorry, the repo man never took it"])
async def test_an_unread_correction_that_may_be_about_a_vehicle_shows_its_answers(line):
    customer = await after(AUTO_TO_QUOTE)
    reply = await customer.says(line)
    assert "ownership:" in reply and "If that should change" in reply


async def test_a_driver_who_is_listed_by_first_name_gains_a_surname():
    lines = ("add my daughter Mira", "add my son Arun", "Mira Sampleford is 10/3/2009, Arun Sampleford is 8/22/2006")
    customer = await told("vehicle", *lines)
    assert each(customer, "drivers", "full_name")[1:] == ["Mira Sampleford", "Arun Sampleford"]
    assert each(customer, "drivers", "date_of_birth")[1:] == ["2009-10-03", "2006-08-22"]


async def test_an_answer_that_runs_on_into_another_car_stays_with_the_car_asked_about():
    customer = await told("vehicle", TWO_CARS, "30k", "owned, 9000 miles", "driveway the F-150 goes in the garage")
    assert each(customer, "vehicles", "parking") == ["driveway", "garage"]


async def test_a_choice_between_two_values_names_the_record():
    assert "Ford F-150's parking" in (await told("vehicle", TWO_CARS, "the F-150 is in the garage or driveway")).text


@pytest.mark.parametrize(
    ("lines", "models"),
    [
        (["no its a ford F-250", "yes"], ["Odyssey", "F-250"]),
        (["no its a Toyota Tundra", "the F-150"], ["Odyssey", "Tundra"]),
    ],
)
async def test_a_correction_of_one_proposed_car_keeps_the_other(lines, models):
    assert each(await told("vehicle", f"{TWO_CARS}, honk honk", *lines), "vehicles", "model") == models


@pytest.mark.parametrize("line", ["Remove the last two.", "remove the last 2 cars", "Remove vehicles 2 and 3."])
async def test_several_records_are_removed_by_their_places(line):
    assert each(await told("vehicle", f"2019 Camry, {TWO_CARS}", line, "yes"), "vehicles", "model") == ["Camry"]


async def test_the_incident_of_a_relative_who_is_not_listed_is_not_given_to_the_customer():
    customer = await told("incidents", "my husband had an at fault accident in march 2026")
    assert "Add a driver" in customer.text
    await customer.says("yes")
    assert customer.facts["incidents"] == [{"type": "at_fault_accident", "month": "2026-03"}]
    assert len(customer.facts["drivers"]) == 2


@pytest.mark.parametrize("point", ["liability", "quote"])
@pytest.mark.parametrize("line", ["Dana's ticket was actually in May 2026, not March", "No, she only has one ticket"])
async def test_words_about_a_saved_ticket_never_add_another(point, line):
    customer = await told(point, line)
    assert len(customer.facts["incidents"]) == 1


async def test_txt_is_a_way_to_be_reached():
    customer = await after([*AUTO_TO_QUOTE, "saver", "yes"])
    assert "“txt only”" in await customer.says("jake.n@example.com, 602-555-0105, txt only")
