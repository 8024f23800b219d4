"""What an auto quote asks."""

from dataclasses import replace
from datetime import timedelta
from typing import Any

from core.facts.choices import Choice, Several, YesNo, amounts
from core.facts.dates import Date, Month, months_between, years_between
from core.facts.fact import Answer, Facts
from core.facts.numbers import Age, Amount, Number, Year
from core.facts.places import State
from core.facts.records import Position, Records
from core.facts.rules import not_offered, starts_by
from core.facts.texts import Name, Words
from core.products.auto.kinds import Make, VehicleModel
from core.products.auto.lookups import liability_limits, priced_trims
from core.wording import either, mid_sentence

YOUNGEST_YEARS, OLDEST_YEARS = 16, 100
FIRST_LICENSED_AT_YEARS = 15
INCIDENT_MONTHS = 60
START_WITHIN_DAYS = 60


def _age(driver: Facts) -> int:
    return years_between(driver[DATE_OF_BIRTH], driver.today)


def _of_driving_age(driver: Facts) -> str | None:
    if YOUNGEST_YEARS <= (age := _age(driver)) <= OLDEST_YEARS:
        return None
    return f"I can quote drivers aged {YOUNGEST_YEARS} to {OLDEST_YEARS}, and that date of birth makes the age {age}."


def _licensed_within_lifetime(driver: Facts) -> str | None:
    if DATE_OF_BIRTH in driver and _age(driver) >= YOUNGEST_YEARS:
        most = _age(driver) - FIRST_LICENSED_AT_YEARS
        if driver[YEARS_LICENSED] > most:
            return f"At age {_age(driver)}, years licensed can be at most {most}."
    return None


def _first_drivers_state(policy: Facts) -> str | None:
    return next((driver.get(LICENSE_STATE) for driver in policy.each(DRIVERS)), None)


def _trims(vehicle: Facts) -> tuple[str, ...]:
    if all(fact in vehicle for fact in (YEAR, MAKE, MODEL)):
        return priced_trims(vehicle.book, int(vehicle[YEAR]), vehicle[MAKE], vehicle[MODEL])
    return ()


def _only_trim(vehicle: Facts) -> str | None:
    return trims[0] if len(trims := _trims(vehicle)) == 1 and PRICE_NEW not in vehicle else None


def _is_unpriced(vehicle: Facts) -> bool:
    trims = [trim.casefold() for trim in _trims(vehicle)]
    return not trims or (TRIM in vehicle and (vehicle.get(TRIM) or "").casefold() not in trims)


def _vehicle_title(vehicle: Facts) -> str | None:
    known = [str(vehicle[fact]) for fact in (YEAR, MAKE, MODEL) if fact in vehicle]
    return " ".join(known) if MAKE in vehicle or MODEL in vehicle else None


def has_lender(vehicle: Facts) -> bool:
    return vehicle.get(OWNERSHIP) in ("finance", "lease")


def _deductible(name: str, label: str, meaning: str, *words: str) -> Choice[int | None]:
    def lender_requires(vehicle: Facts) -> str | None:
        if vehicle[fact] is None and has_lender(vehicle):
            how = "leased" if vehicle[OWNERSHIP] == "lease" else "financed"
            car = _vehicle_title(vehicle) or "vehicle"
            return f"The {car} is {how}, so the lender requires both collision and comprehensive coverage."
        return None

    def collision_has_comprehensive(vehicle: Facts) -> str | None:
        if vehicle.get(COLLISION) and COMPREHENSIVE in vehicle and vehicle[COMPREHENSIVE] is None:
            return "Collision coverage needs comprehensive coverage with it."
        return None

    fact: Choice[int | None] = Choice(
        name,
        f"{label} deductible",
        f"Which {label.lower()} deductible for {{it}}: {{answers}}?",
        help=f"{meaning} The deductible is the part of a claim that [you pay|the client pays]: higher costs less.",
        words=(*words, "deductible"),
        answers=amounts(250, 500, 1_000),
        none=Answer(None, "No coverage", ("liability only", "decline", "skip")),
        rules=(lender_requires, collision_has_comprehensive),
    )
    return fact


def _too_old_to_count(incident: Facts) -> str | None:
    if MONTH in incident and months_between(incident[MONTH], incident.today) > INCIDENT_MONTHS:
        when = MONTH.show(incident.values[MONTH.name])
        return f"Only the past {INCIDENT_MONTHS} months count, so I've left out the incident in {when}."
    return None


def _incident_title(incident: Facts) -> str | None:
    return mid_sentence(INCIDENT_TYPE.show(incident[INCIDENT_TYPE])) if INCIDENT_TYPE in incident else None


def _with_real_limits(policy: Facts) -> dict[str, Any]:
    levels = policy.book.choices.get(LIABILITY.name, LIABILITY.answers)
    limits = {level.value: liability_limits(policy, level.value) for level in levels}
    shown = [f"{mid_sentence(at.label)} ({limits[at.value]})" if limits[at.value] else at.label for at in levels]
    words = {level.value: level.words for level in LIABILITY.answers}
    return {
        "question": f"Which liability coverage: {either(shown)}?",
        "answers": tuple(
            replace(at, words=tuple(filter(None, (*at.words, *words.get(at.value, ()), limits[at.value]))))
            for at in levels
        ),
    }


FULL_NAME = Name(
    "full_name",
    "Name",
    "What's {it}'s full name?",
    help="Each driver is listed on the quote by name.",
    example="Alex Example",
    words=("name", "full name", "named"),
)
DATE_OF_BIRTH = Date(
    "date_of_birth",
    "Date of birth",
    "What's {it}'s date of birth?",
    help="It confirms that the driver is old enough, and in most states age bears on the price.",
    example="March 5, 1988",
    words=("date of birth", "dob", "born", "birthday", "birth date", "birthdate"),
    rules=(_of_driving_age,),
)
LICENSE_STATE = State(
    "license_state",
    "License state",
    "Which state issued {it}'s license?",
    help="I need only the state, never the license number.",
    example="Ohio",
    words=("license", "license state", "licensed in"),
)
LICENSE_STATUS: Choice[str] = Choice(
    "license_status",
    "License",
    "Is it a valid license or a learner's permit?",
    help="A driver needs a valid license or a permit to be quoted.",
    words=("license", "license status", "status"),
    answers=(
        Answer("valid", "Valid", ("full license", "active", "good standing", "current", "regular")),
        Answer("permit", "Permit", ("learner", "learners permit", "learner's permit")),
        Answer(
            "suspended",
            "Suspended",
            ("revoked",),
            refusal="I can't quote a driver whose license is suspended. Type “agent” to reach a person about it.",
        ),
    ),
)
YEARS_LICENSED = Age(
    "years_licensed",
    "Years licensed",
    "How many years has {it} been licensed?",
    help="Whole years since the first license, in any state. For less than a year, say 0.",
    example="12",
    words=("licensed", "years licensed", "driving", "experience"),
    at_most=OLDEST_YEARS - FIRST_LICENSED_AT_YEARS,
    rules=(_licensed_within_lifetime,),
)
DRIVERS = Records(
    "drivers",
    "Drivers",
    "Who will be driving?",
    help="Everyone in the household who drives belongs on the quote.",
    words=("driver", "wife", "husband", "spouse", "partner", "son", "daughter", "teen", "kid", "mom", "dad"),
    noun="driver",
    fields=(FULL_NAME, DATE_OF_BIRTH, LICENSE_STATE, LICENSE_STATUS, YEARS_LICENSED),
    at_most=6,
    required=True,
    title=lambda driver: driver.get(FULL_NAME),
    article="",
)
STATE = State(
    "state",
    "Policy state",
    "In which state is the car kept?",
    help="The policy follows the rules and rates of the state where the car is kept.",
    example="Ohio",
    words=("policy state", "kept", "garaged", "live", "moved"),
    follows=_first_drivers_state,
    because="I'll quote for {value}. If the car is kept in another state, tell me which.",
    rules=(lambda policy: not_offered(policy[STATE], policy),),
)

YEAR = Year("year", "Year", "What model year is {it}?", example="2018", words=("year",), at_least=1900, years_ahead=2)
MAKE = Make("make", "Make", "What make is {it}?", example="Subaru", words=("make",))
MODEL = VehicleModel("model", "Model", "Which model is {it}?", example="Outback", words=("model",), describes=(MAKE,))
TRIM = Words(
    "trim",
    "Trim",
    "Which trim is {it}: {answers}?",
    help="The trim is the version of the model, and sets its value. It is on the badge at the back, or the title.",
    words=("trim",),
    none=Answer(None, "Another trim", ("other", "another", "something else")),
    needed=lambda vehicle: bool(_trims(vehicle)) and PRICE_NEW not in vehicle,
    follows=_only_trim,
    because="I'll price it as the {value}. If it's another trim, tell me which.",
    describes=(MAKE, MODEL),
    tailor=lambda vehicle: {"answers": tuple(Answer(trim, trim) for trim in _trims(vehicle))},
    max_chars=40,
)
PRICE_NEW = Amount(
    "price_new",
    "Price new",
    "Roughly what did {it} cost new?",
    help="The sticker price when new stands in for the cost to repair or replace it. A rough figure will do.",
    example="$30,000",
    words=("price", "cost", "msrp", "sticker", "new"),
    needed=_is_unpriced,
    describes=(MAKE, MODEL),
    at_least=1_000,
    at_most=5_000_000,
)
OWNERSHIP: Choice[str] = Choice(
    "ownership",
    "Ownership",
    "Is {it} owned, financed or leased?",
    help="A lender or a leasing company requires collision and comprehensive coverage.",
    words=("ownership",),
    answers=(
        Answer("own", "Owned", ("own", "paid off", "outright", "paid cash")),
        Answer("finance", "Financed", ("finance", "financing", "loan", "making payments")),
        Answer("lease", "Leased", ("lease", "leasing")),
    ),
)
ANNUAL_MILEAGE = Number(
    "annual_mileage",
    "Miles a year",
    "About how many miles a year is it driven?",
    help="More time on the road means more chance of an accident. A monthly or weekly figure works too.",
    example="10,000",
    words=("miles", "mileage", "annual mileage", "mi"),
    at_most=100_000,
    unit="miles",
)
PARKING: Choice[str] = Choice(
    "parking",
    "Parking",
    "Is {it} parked overnight in a garage, in a driveway or on the street?",
    help="A car in a garage is less likely to be hit, stolen or damaged by weather.",
    words=("parking", "parked", "park"),
    answers=(
        Answer("garage", "Garage", ("garaged",)),
        Answer("driveway", "Driveway", ("carport",)),
        Answer("street", "Street", ("curb", "on the road")),
    ),
)
COLLISION = _deductible("collision_deductible", "Collision", "Collision repairs the car after a crash.", "collision")
COMPREHENSIVE = _deductible(
    "comprehensive_deductible",
    "Comprehensive",
    "Comprehensive covers theft, weather, glass and animals.",
    "comprehensive",
    "comp",
)
VEHICLES = Records(
    "vehicles",
    "Vehicles",
    "Which vehicles are to be insured?",
    words=("vehicle", "car", "truck", "suv", "van"),
    noun="vehicle",
    fields=(YEAR, MAKE, MODEL, TRIM, PRICE_NEW, OWNERSHIP, ANNUAL_MILEAGE, PARKING, COLLISION, COMPREHENSIVE),
    at_most=6,
    required=True,
    title=_vehicle_title,
)

CURRENTLY_INSURED = YesNo(
    "currently_insured",
    "Currently insured",
    "[Do you|Does the client] have auto insurance now?",
    help="In most states, being insured already earns a discount.",
    words=("insured", "currently insured", "have insurance", "covered"),
)
COVERAGE_LAPSE = YesNo(
    "coverage_lapse",
    "Lapse in coverage",
    "Has coverage lapsed at any time in the past 12 months?",
    help="A lapse is a stretch without auto insurance. In most states, one in the past 12 months raises the price.",
    words=("lapse", "lapsed", "gap"),
)
INCIDENT_TYPE: Choice[str] = Choice(
    "type",
    "Kind",
    "Was {it} an at-fault accident, a not-at-fault accident, a violation or a comprehensive claim?",
    answers=(
        Answer("at_fault_accident", "At-fault accident", ("at fault", "my fault")),
        Answer("not_at_fault_accident", "Not-at-fault accident", ("not at fault", "not my fault", "their fault")),
        Answer("violation", "Violation", ("ticket", "speeding", "citation", "dui", "red light", "stop sign")),
        Answer("comprehensive_claim", "Comprehensive claim", ("hail", "windshield", "deer", "stolen", "vandalism")),
    ),
)
MONTH = Month("month", "Month", "In which month and year was {it}?", example="May 2025")
DRIVER = Position(
    "driver",
    "Driver",
    "Whose was {it}: {answers}?",
    of=DRIVERS,
    follows=lambda incident: 0 if len(incident.application.each(DRIVERS)) == 1 else None,
)
INCIDENTS = Records(
    "incidents",
    "Incidents",
    "Any accidents, tickets or claims in the past five years? For each, I need what happened and the month.",
    help="Accidents, moving violations and claims from the past 60 months bear on the price. Parking tickets don't.",
    example="a ticket last May",
    words=("incident", "accident", "ticket", "violation", "claim", "record"),
    noun="incident",
    fields=(INCIDENT_TYPE, MONTH, DRIVER),
    at_most=20,
    title=_incident_title,
    leave_out=_too_old_to_count,
)

LIABILITY: Choice[str] = Choice(
    "liability",
    "Liability",
    "Which liability coverage: {answers}?",
    help=(
        "Liability pays for injuries and damage that a driver causes to others. The three limits are thousands of "
        "dollars: injury per person, injury per accident, and property damage."
    ),
    words=("liability", "limits"),
    answers=(
        Answer("state_minimum", "State minimum", ("minimum", "min", "legal minimum")),
        Answer("standard", "Standard"),
        Answer("premium", "Premium"),
    ),
    tailor=_with_real_limits,
)
EXTRAS = Several(
    "extras",
    "Extras",
    "Any extras: {answers}? “None” is fine.",
    help="Rental pays for a car during repairs after a claim. Roadside covers towing, lockouts and flat tires.",
    words=("extras", "add-ons", "addons"),
    answers=(
        Answer("rental", "Rental", ("rental car", "rental reimbursement", "loaner")),
        Answer("roadside", "Roadside", ("roadside assistance", "towing")),
    ),
)
START_DATE = Date(
    "start_date",
    "Start date",
    "When should coverage start?",
    help=f"Any day from today to {START_WITHIN_DAYS} days ahead.",
    example="next Monday",
    words=("start", "start date", "effective", "begin"),
    ahead=True,
    rules=(starts_by("start_date", lambda today: today + timedelta(START_WITHIN_DAYS), f"{START_WITHIN_DAYS} days"),),
)
