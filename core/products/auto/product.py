"""The auto application, in the order asked."""

from importlib.resources import files

from core.facts.edits import Slot
from core.facts.fact import Facts
from core.facts.questionnaire import Section, ask
from core.product import Product, Statement
from core.products.auto import facts as auto
from core.products.auto.current_policy import POLICY_MAPPING
from core.products.auto.pricing import PRICING
from core.products.auto.vehicle_spelling import warm
from core.text.translation import _
from core.text.wording import join_with_and


def _vehicles(policy: Facts) -> str | None:
    return join_with_and(filter(None, map(auto.VEHICLES.title, policy.each(auto.VEHICLES)))) or None


def _lenders_rule(vehicle: Facts) -> str | None:
    car = auto.VEHICLES.title(vehicle)
    if auto.has_lender(vehicle):
        return _("The lender requires both collision and comprehensive on the {car}.").format(car=car)
    if any(map(auto.has_lender, vehicle.application.each(auto.VEHICLES))):
        return _("The {car} can go without collision and comprehensive: say “no coverage”.").format(car=car)
    return None


DRIVER = Section(
    "driver",
    "Driver",
    (
        ask(auto.FULL_NAME, auto.DATE_OF_BIRTH, of=auto.DRIVERS, question="What's {it}'s full name and date of birth?"),
        ask(auto.LICENSE_STATE, auto.LICENSE_STATUS, of=auto.DRIVERS),
        ask(auto.YEARS_LICENSED, of=auto.DRIVERS),
        ask(auto.STATE),
        ask(auto.ZIP),
    ),
    tip="More drivers can be added at any time: just say “add a driver”.",
)
VEHICLE = Section(
    "vehicle",
    "Vehicle",
    (
        ask(auto.YEAR, auto.MAKE, auto.MODEL, of=auto.VEHICLES, question="What's the year, make and model of {it}?"),
        ask(auto.TRIM, auto.PRICE_NEW, of=auto.VEHICLES),
        ask(auto.OWNERSHIP, auto.ANNUAL_MILEAGE, of=auto.VEHICLES),
        ask(auto.PARKING, of=auto.VEHICLES),
        ask(auto.VIN, of=auto.VEHICLES),
        ask(auto.MAIN_DRIVER, of=auto.VEHICLES),
    ),
    cue=True,
    tip="More vehicles can be added at any time: just say “add a vehicle”.",
)
HISTORY = Section(
    "history",
    "History",
    (
        ask(auto.CURRENTLY_INSURED, auto.COVERAGE_LAPSE),
        ask(auto.INCIDENTS),
        ask(auto.INCIDENT_TYPE, auto.MONTH, of=auto.INCIDENTS),
        ask(auto.DRIVER, of=auto.INCIDENTS),
    ),
    space="incidents",
)
COVERAGE = Section(
    "coverage",
    "Coverage",
    (
        ask(auto.LIABILITY),
        *map(ask, auto.STATE_COVERAGES),
        ask(
            auto.COLLISION,
            auto.COMPREHENSIVE,
            of=auto.VEHICLES,
            together=True,
            question="Which collision and comprehensive deductibles for {it}? Each can be {answers}.",
            preface=_lenders_rule,
        ),
        ask(auto.EXTRAS),
        ask(auto.TERM),
        ask(auto.START_DATE),
    ),
)

AUTO = Product(
    id="auto",
    name="Auto",
    words=(
        "hatchback",
        "sedan",
        "minivan",
        "pickup",
        "coupe",
        "auto",
        "car",
        "cars",
        "vehicle",
        "vehicles",
        "truck",
        "automobile",
        "suv",
        "sr-22",
        "sr22",
    ),
    implied_by=Statement(r"(?:driver'?s|got (?:my|his|her)) licen[cs]e|dealership|dmv|(?:new|teen) driver", r"\w+\?"),
    sections=(DRIVER, VEHICLE, HISTORY, COVERAGE),
    pricing=PRICING,
    starts=auto.START_DATE,
    levers={"Change deductibles": (auto.COLLISION, auto.COMPREHENSIVE)},
    insured=lambda policy: next((driver.get(auto.FULL_NAME) for driver in policy.each(auto.DRIVERS)), None),
    people=tuple(Slot(auto.DRIVERS.name, at, auto.FULL_NAME.name) for at in range(auto.DRIVERS.at_most)),
    subject=_vehicles,
    policy_mapping=POLICY_MAPPING,
    folder=files(__package__),
    warm=warm,
)
