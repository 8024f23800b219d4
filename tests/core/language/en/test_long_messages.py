import pytest

from tests.core.language.en.situations import HOUSE, flat, situation
from tests.customer import at_question

NAMES = ("Alex", "Jordan", "Casey", "Morgan", "Riley", "Taylor")
CARS = ("Toyota Camry", "Honda Civic", "Ford Escape", "Subaru Outback", "Toyota Corolla", "Kia Sorento")
SMALL_TALK = (
    "I hope that your week is going well and that the weather has been kinder to you than it has been to us lately. "
    "Forgive the long note, but I would rather explain everything properly than go back and forth for days. "
) * 4


def test_the_largest_auto_application_is_read_whole():
    lines, expected = [], {}
    for at, name in enumerate(NAMES):
        lines += [f"Driver {at + 1}", f"Name: {name} Example", f"Date of birth: 4/12/198{at}", "License state: Ohio"]
        lines += ["License status: valid", f"Years licensed: 1{at}", ""]
        driver = {
            "full_name": f"{name} Example", "date_of_birth": f"198{at}-04-12", "license_state": "OH",
            "license_status": "valid", "years_licensed": 10 + at,
        }  # fmt: skip
        expected |= {f"drivers.{at}.{field}": value for field, value in driver.items()}
    for at, car in enumerate(CARS):
        lines += [f"Vehicle {at + 1}: 202{at} {car}", f"Price new: $3{at},000", "Ownership: financed"]
        lines += [f"Annual mileage: 1{at},000", "Parking: garage", "Collision: $500", "Comprehensive: $250", ""]
        make, model = car.split()
        vehicle = {
            "year": 2020 + at, "make": make, "model": model, "price_new": 30_000 + at * 1_000, "ownership": "finance",
            "annual_mileage": 10_000 + at * 1_000, "parking": "garage", "collision_deductible": 500,
            "comprehensive_deductible": 250,
        }  # fmt: skip
        expected |= {f"vehicles.{at}.{field}": value for field, value in vehicle.items()}
    lines += ["Currently insured: yes", "Lapse: no", "Incidents: none", "Start date: August 1"]
    expected |= {"currently_insured": True, "coverage_lapse": False, "incidents": [], "start_date": "2027-08-01"}

    values, reading = situation("auto drivers.0.full_name").outcome("\n".join(lines))

    assert (values, reading.doubts, reading.unread) == (expected, (), "")


def test_a_home_application_is_read_whole_from_a_chatty_email():
    email = (
        f"Hello there,\n\n{SMALL_TALK}\nWe are buying a single-family home in Portland, Oregon 97205, and it will be "
        "our primary residence. It was built in 1978, has 2 stories and is about 2,100 square feet. The walls are wood "
        f"frame. The roof is asphalt shingle and is 6 years old. {SMALL_TALK}The plumbing was updated in 2001, the "
        "electrical in 2002 and the furnace in 2003. We had a water claim in 2024 for $7,000. There is a trampoline, "
        "but no pool and no wood stove. We have smoke alarms and a monitored burglar alarm, but no sprinklers. "
        f"{SMALL_TALK}It would cost about $450,000 to rebuild. We would like a $2,500 deductible and $500,000 of "
        "liability. Please add water backup. Coverage should start on October 1.\n\nThanks so much"
    )
    assert len(email.split()) > 500

    values, reading = situation("home state").outcome(email)

    assert (values, reading.doubts) == (flat(HOUSE), ())


@pytest.mark.parametrize("clause", ["fire in 2024 blorp 5000, ", "fire in 2024 of big 5000 for, "])
def test_nothing_is_offered_from_scores_of_clauses_that_are_not_plain(clause):
    reading = situation("home claims").read(clause * 50)
    assert reading.unread and not reading.edits


@pytest.mark.parametrize(
    ("request_", "reply"),
    [("Can I talk to a person?", "consent"), ("Please delete my data.", "erase"), ("No wait, wood.", "didn't catch")],
)
async def test_a_message_too_long_to_read_saves_nothing_and_its_request_counts(request_, reply):
    customer = await at_question("construction")
    assert reply in (await customer.says(f"Brick. {SMALL_TALK * 8}{request_}")).casefold()
    assert "construction" not in customer.facts and not customer.proposed
