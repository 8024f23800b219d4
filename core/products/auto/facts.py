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
from core.facts.spoken import said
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
        words=(*words, "deductible", "ded"),
        answers=amounts(250, 500, 1_000),
        none=Answer(None, "No coverage", said("liability only, only liability, just liability, decline, skip")),
        vague=said("no coverage, decline, skip"),
        chatter=said("full coverage"),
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
    words=said("name, full name, named, name is, called"),
)
DATE_OF_BIRTH = Date(
    "date_of_birth",
    "Date of birth",
    "What's {it}'s date of birth?",
    help="It confirms that the driver is old enough, and in most states age bears on the price.",
    example="March 5, 1988",
    words=said("date of birth, dob, d o b, born, birthday, bday, birth date, birthdate"),
    rules=(_of_driving_age,),
)
LICENSE_STATE = State(
    "license_state",
    "License state",
    "Which state issued {it}'s license?",
    help="I need only the state, never the license number.",
    example="Ohio",
    words=said("license, licence, licensed, license state, dl, drivers license"),
)
LICENSE_STATUS: Choice[str] = Choice(
    "license_status",
    "License",
    "Is it a valid license or a learner's permit?",
    help="A driver needs a valid license or a permit to be quoted.",
    words=said("license, licence, license status, status, dl, drivers license"),
    yields="valid",
    vague=said("full, current, regular, normal, standard, good, active, status"),
    answers=(
        Answer(
            "valid",
            "Valid",
            said(
                "full, full license, fully licensed, active, good standing, current, regular, normal, standard, "
                "good, license is good, unrestricted"
            ),
        ),
        Answer("permit", "Permit", said("learner, learners permit, learning permit, instruction permit")),
        Answer(
            "suspended",
            "Suspended",
            said("revoked"),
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
    words=said("licensed, license, licence, years licensed, driving, years driving, experience, behind the wheel"),
    idioms=(
        Answer(
            0,
            "Just got it",
            said(
                "just got my license, just got his license, just got her license, newly licensed, brand new driver, few months"
            ),
        ),
    ),
    chatter=said("started"),
    vague=said("just got it, few months"),
    at_most=OLDEST_YEARS - FIRST_LICENSED_AT_YEARS,
    rules=(_licensed_within_lifetime,),
)
DRIVERS = Records(
    "drivers",
    "Drivers",
    "Who will be driving?",
    help="Everyone in the household who drives belongs on the quote.",
    words=said("driver, person"),
    signs=said("drives, will drive, will be driving, is driving"),
    kin=said(
        "wife, husband, spouse, partner, son, daughter, teen, teenager, kid, child, mom, mother, dad, father, "
        "brother, sister, girlfriend, boyfriend, fiance, fiancee, roommate, stepson, stepdaughter, grandson, "
        "granddaughter"
    ),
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
    words=said(
        "policy state, kept, keep it, keep the car, garaged, garaging, live, living, moved, moving, "
        "registered, stays, state"
    ),
    vague=said("state"),
    follows=_first_drivers_state,
    because="I'll quote for {value}. If the car is kept in another state, tell me which.",
    rules=(lambda policy: not_offered(policy[STATE], policy),),
)

YEAR = Year(
    "year",
    "Year",
    "What model year is {it}?",
    example="2018",
    words=said("year, model year"),
    vague=said("year"),
    at_least=1900,
    years_ahead=2,
)
MAKE = Make(
    "make",
    "Make",
    "What make is {it}?",
    example="Subaru",
    words=("make",),
    chatter=said(
        "auto, automobile, car insurance, auto insurance, car quote, drive, driven, used, bought, black, "
        "white, silver, gray, grey, blue, red, green"
    ),
    vague=said("make"),
)
MODEL = VehicleModel(
    "model",
    "Model",
    "Which model is {it}?",
    example="Outback",
    words=("model",),
    vague=said("model"),
    describes=(MAKE,),
)
TRIM = Words(
    "trim",
    "Trim",
    "Which trim is {it}: {answers}?",
    help="The trim is the version of the model, and sets its value. It is on the badge at the back, or the title.",
    words=said("trim, trim level, version"),
    vague=said("other, another, something else, different, unknown"),
    none=Answer(None, "Another trim", said("other, another, something else, different, unknown")),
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
    words=said("price, price new, cost, cost new, msrp, sticker, sticker price, new"),
    decoys=said("worth, bought it used"),
    vague=said("price, cost, new"),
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
    yields="own",
    chatter=said("bank, credit union, dealer, making"),
    vague=said("mine, cash"),
    answers=(
        Answer(
            "own",
            "Owned",
            said(
                "own, paid off, paid it off, paid for, paid in full, outright, paid cash, cash, free and clear, no "
                "loan, no payments, mine"
            ),
        ),
        Answer(
            "finance",
            "Financed",
            said(
                "finance, financing, loan, lien, payments, making payments, paying it off, still paying, paying on "
                "it, still owe, owe, bank owns it, car note"
            ),
        ),
        Answer("lease", "Leased", said("lease, leasing")),
    ),
)
ANNUAL_MILEAGE = Number(
    "annual_mileage",
    "Miles a year",
    "About how many miles a year is it driven?",
    help="More time on the road means more chance of an accident. A monthly or weekly figure works too.",
    example="10,000",
    words=said("mileage, milage, annual mileage, annual miles, yearly mileage"),
    yearly=True,
    decoys=said("odometer, on the clock, has, commute, each way, round trip, to work"),
    units=said("mi"),
    at_most=100_000,
    unit="miles",
)
PARKING: Choice[str] = Choice(
    "parking",
    "Parking",
    "Is {it} parked overnight in a garage, in a driveway or on the street?",
    help="A car in a garage is less likely to be hit, stolen or damaged by weather.",
    words=said("parking, parked, park"),
    chatter=said("house, home, apartment, attached, sits, locked"),
    answers=(
        Answer("garage", "Garage", said("garaged, parking garage, parking structure, indoors")),
        Answer("driveway", "Driveway", said("drive way, carport, car port")),
        Answer("street", "Street", said("curb, curbside, on the road, street parking")),
    ),
)
COLLISION = _deductible(
    "collision_deductible", "Collision", "Collision repairs the car after a crash.", "collision", "coll"
)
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
    words=said("car, truck, suv, van, minivan, pickup"),
    identity=(MAKE, MODEL),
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
    words=said(
        "insured, currently insured, current insurance, have insurance, has insurance, have coverage, have car "
        "insurance, have auto insurance, have a policy, covered, insurance, coverage now, geico, progressive, "
        "state farm, allstate, usaa, liberty mutual, farmers, nationwide, travelers"
    ),
    chatter=said("switching"),
    vague=said("insurance, covered"),
    denials=said("uninsured"),
)
COVERAGE_LAPSE = YesNo(
    "coverage_lapse",
    "Lapse in coverage",
    "Has coverage lapsed at any time in the past 12 months?",
    help="A lapse is a stretch without auto insurance. In most states, one in the past 12 months raises the price.",
    words=said(
        "lapse, lapsed, gap, gap in coverage, break in coverage, break, lapse in insurance, gap in insurance, "
        "interruption, expired"
    ),
    decoys=said("gap insurance, gap coverage"),
    vague=said("break, expired, whole time, always had it"),
    denials=said("continuous, continuously, continuous coverage, uninterrupted, whole time, always had it"),
)
INCIDENT_TYPE: Choice[str] = Choice(
    "type",
    "Kind",
    "Was {it} an at-fault accident, a not-at-fault accident, a violation or a comprehensive claim?",
    answers=(
        Answer(
            "at_fault_accident",
            "At-fault accident",
            said(
                "at fault, my fault, her fault, his fault, i caused, i rear ended, i hit, i backed into, i ran "
                "into, backed into a"
            ),
        ),
        Answer(
            "not_at_fault_accident",
            "Not-at-fault accident",
            said(
                "not at fault, not my fault, not her fault, not his fault, no fault, their fault, other driver's "
                "fault, other driver at fault, other guy's fault, other person's fault, other guy at fault, someone "
                "else's fault, got rear ended, was rear ended, rear ended me, rear ended by, hit me, hit my car, "
                "hit us, hit her, hit him, got hit, was hit, backed into me, ran into me, t boned me, got t boned, "
                "sideswiped me"
            ),
        ),
        Answer(
            "violation",
            "Violation",
            said(
                "ticket, ticketed, speeding, citation, cited, dui, dwi, red light, stop sign, moving violation, "
                "reckless driving, pulled over"
            ),
        ),
        Answer(
            "comprehensive_claim",
            "Comprehensive claim",
            said(
                "comprehensive, comp claim, comp, hail, windshield, glass, deer, hit a deer, i hit a deer, stolen, "
                "theft, broken into, break in, vandalism, vandalized, flood, tree fell"
            ),
        ),
    ),
    vague=said("kind, type"),
    chatter=said("someone, somebody, guy, cracked, ran, running, light"),
)
MONTH = Month("month", "Month", "In which month and year was {it}?", example="May 2025", vague=said("month"))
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
    words=said(
        "accident, ticket, violation, claim, crash, wreck, fender bender, citation, dui, dwi, at fault "
        "accident, not at fault accident, comprehensive claim, comp claim, moving violation"
    ),
    chatter=said("record, driving record, history"),
    decoys=said("parking ticket"),
    denials=said(
        "clean record, clean driving record, record is clean, clean history, clean driving history, spotless "
        "record, perfect record, perfect driving record, accident free"
    ),
    signs=said(
        "got rear ended, was rear ended, rear ended me, i rear ended, hit a deer, i hit a deer, pulled over, "
        "speeding, at fault, not at fault"
    ),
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
    words=said("liability, liab, limits"),
    ranked=True,
    vague=said("standard, premium, minimum, min, cheapest, basic"),
    answers=(
        Answer(
            "state_minimum",
            "State minimum",
            said("minimum, min, state min, legal minimum, bare minimum, cheapest, basic"),
        ),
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
    words=said("extras, add ons, addons"),
    answers=(
        Answer("rental", "Rental", said("rental car, car rental, rental reimbursement, loaner")),
        Answer("roadside", "Roadside", said("road side, roadside assistance, towing, tow")),
    ),
)
START_DATE = Date(
    "start_date",
    "Start date",
    "When should coverage start?",
    help=f"Any day from today to {START_WITHIN_DAYS} days ahead.",
    example="next Monday",
    words=said("start, starting, start date, effective, effective date, begin, beginning, kick in, as of"),
    ahead=True,
    rules=(starts_by("start_date", lambda today: today + timedelta(START_WITHIN_DAYS), f"{START_WITHIN_DAYS} days"),),
)
