"""The vehicles, each with its own deductibles."""

from core.facts.choices import Choice, amounts
from core.facts.fact import Answer, Facts
from core.facts.numbers import Amount, Number, Year
from core.facts.records import Records
from core.facts.texts import FreeText
from core.facts.vocabulary_hints import phrases
from core.products.auto.fact_types import Declinable, MainDriver, Make, VehicleModel, Vin
from core.products.auto.facts.drivers import DRIVERS
from core.products.auto.lookups import priced_trims
from core.rating.book import rate_book
from core.text.translation import _
from core.text.vins import is_of_model_year


def _trims(vehicle: Facts) -> tuple[str, ...]:
    if all(fact in vehicle for fact in (YEAR, MAKE, MODEL)):
        return priced_trims(rate_book(vehicle), int(vehicle[YEAR]), vehicle[MAKE], vehicle[MODEL])
    return ()


def _only_trim(vehicle: Facts) -> str | None:
    return trims[0] if len(trims := _trims(vehicle)) == 1 and PRICE_NEW not in vehicle else None


def _is_unpriced(vehicle: Facts) -> bool:
    trims = [trim.casefold() for trim in _trims(vehicle)]
    return not trims or (TRIM in vehicle and (vehicle.get(TRIM) or "").casefold() not in trims)


def _vehicle_title(vehicle: Facts) -> str | None:
    known = {fact.name: vehicle.values.get(fact.name, "") for fact in (YEAR, MAKE, MODEL)}
    title = " ".join(_("{year} {make} {model}").format(**known).split())
    return title if MAKE in vehicle or MODEL in vehicle else None


def _vin_fits(vehicle: Facts) -> str | None:
    if YEAR in vehicle and not is_of_model_year(vehicle[VIN], int(vehicle[YEAR])):
        return _("That VIN is not from the {year} model year.").format(year=vehicle[YEAR])
    if sum(other.get(VIN) == vehicle[VIN] for other in vehicle.application.each(VEHICLES)) > 1:
        return _("Two vehicles can't have the same VIN.")
    return None


def has_lender(vehicle: Facts) -> bool:
    return vehicle.get(OWNERSHIP) in ("finance", "lease")


def _deductible(name: str, label: str, meaning: str, *words: str) -> Choice[int | None]:
    def lender_requires(vehicle: Facts) -> str | None:
        if vehicle[fact] is None and has_lender(vehicle):
            car = _vehicle_title(vehicle) or _("vehicle")
            if vehicle[OWNERSHIP] == "lease":
                return _(
                    "The {car} is leased, so the lender requires both collision and comprehensive coverage."
                ).format(car=car)
            return _("The {car} is financed, so the lender requires both collision and comprehensive coverage.").format(
                car=car
            )
        return None

    def collision_has_comprehensive(vehicle: Facts) -> str | None:
        if vehicle.get(COLLISION) and COMPREHENSIVE in vehicle and vehicle[COMPREHENSIVE] is None:
            return _("Collision coverage needs comprehensive coverage with it.")
        return None

    fact: Choice[int | None] = Declinable(
        name,
        f"{label} deductible",
        f"Which {label.lower()} deductible for {{it}}: {{answers}}?",
        help=f"{meaning} The deductible is the part of a claim that [you pay|the client pays]: higher costs less.",
        words=(*words, "deductible", "ded"),
        answers=amounts(250, 500, 1_000),
        none=Answer(None, "No coverage", phrases("liability only, only liability, just liability, decline, skip")),
        vague=phrases("no coverage, decline, skip"),
        chatter=phrases("full coverage"),
        cover=lambda vehicle, deductible: None if deductible is None else (-deductible,),
        rules=(lender_requires, collision_has_comprehensive),
        tailor=lambda vehicle: {"declinable": not has_lender(vehicle)},
    )
    return fact


YEAR = Year(
    "year",
    "Year",
    "What model year is {it}?",
    example="2018",
    words=phrases("year, model year"),
    decoys=phrases("got in, got it in, bought in, bought it in, had it since"),
    vague=phrases("year"),
    at_least=1900,
    years_ahead=2,
)
MAKE: Make = Make(
    "make",
    "Make",
    "What make is {it}?",
    example="Subaru",
    words=("make",),
    chatter=phrases(
        "auto, automobile, car insurance, auto insurance, car quote, drive, driven, used, bought, black, "
        "white, silver, gray, grey, blue, red, green"
    ),
    vague=phrases("make"),
)
MODEL = VehicleModel(
    "model",
    "Model",
    "Which model is {it}?",
    example="Outback",
    words=("model",),
    vague=phrases("model"),
    describes=(MAKE,),
)
TRIM = FreeText(
    "trim",
    "Trim",
    "Which trim is {it}: {answers}?",
    help="The trim is the version of the model, and sets its value. It is on the badge at the back, or the title.",
    words=phrases("trim, trim level, version"),
    vague=phrases("other, another, something else, different, unknown"),
    none=Answer(None, "Another trim", phrases("other, another, something else, different, unknown")),
    needed=lambda vehicle: bool(_trims(vehicle)) and PRICE_NEW not in vehicle,
    follows=_only_trim,
    because="I'll price it as the {value}. If it's another trim, tell me which.",
    describes=(MAKE, MODEL),
    tailor=lambda vehicle: {"answers": tuple(Answer(trim, trim) for trim in _trims(vehicle))},
    max_chars=40,
)
PRICE_NEW: Amount = Amount(
    "price_new",
    "Price new",
    "Roughly what did {it} cost new?",
    help="The sticker price when new stands in for the cost to repair or replace it. A rough figure will do.",
    example="$30,000",
    words=phrases("price, price new, cost, cost new, msrp, sticker, sticker price, new"),
    decoys=phrases("worth, bought it used, used, secondhand, second hand, pre owned, bought it in, got it in"),
    vague=phrases("price, cost, new"),
    needed=_is_unpriced,
    describes=(MAKE, MODEL),
    at_least=1_000,
    unusual_below=5_000,
    at_most=5_000_000,
)
OWNERSHIP: Choice[str] = Choice(
    "ownership",
    "Ownership",
    "Is {it} owned, financed or leased?",
    help="A lender or a leasing company requires collision and comprehensive coverage.",
    words=phrases("ownership, own/lease, owned/leased, own/finance/lease, owned/financed/leased"),
    yields="own",
    chatter=phrases("bank, credit union, dealer, dealership, making, financial, getting, going, gonna"),
    decoys=phrases(
        "apartment lease, lease on the apartment, student loan, home loan, home owner, own property, "
        "bought out the lease, lease buyout"
    ),
    vague=phrases("mine, cash, my own, our own, payments"),
    answers=(
        Answer(
            "own",
            "Owned",
            phrases(
                "own, paid off, paid it off, paid for, paid in full, outright, paid cash, paying cash, cash, free and "
                "clear, no loan, no payments, mine, my own, our own, loan is paid off, paid off the loan, paid the "
                "loan off, bought it out, i have the title, i hold the title"
            ),
        ),
        Answer(
            "finance",
            "Financed",
            phrases(
                "finance, fin, financing, have payments, loan, lien, payments, making payments, paying it off, still "
                "paying, paying on it, still owe, owe, bank owns it, car note, bank owns, bank still owns, lienholder, "
                "lien holder, pay the bank, pay to the bank, paying the bank, with the bank"
            ),
        ),
        Answer("lease", "Leased", phrases("lease, leasing")),
    ),
)
ANNUAL_MILEAGE = Number(
    "annual_mileage",
    "Yearly mileage",
    "About how many miles a year is {it} driven?",
    help="More time on the road means more chance of an accident. A monthly or weekly figure works too.",
    example="10,000",
    words=phrases("mileage, milage, annual mileage, annual miles, yearly mileage"),
    yearly=True,
    chatter=phrases(
        "low mileage, low miles, barely drive, hardly drive, rarely drive, not drive much, not drive a lot, "
        "commuting, errands"
    ),
    unusual_from=30_000,
    unusual_below=500,
    decoys=phrases(
        "odometer, i paid, we paid, on the clock, it has, owe, payment, commute, each way, round trip, to work, "
        "still owe"
    ),
    units=phrases("mi"),
    other_units=(Answer(0.621371, "kilometers", phrases("kilometres, km, kms")),),
    at_most=100_000,
    unit="miles",
)
PARKING: Choice[str] = Choice(
    "parking",
    "Parking",
    "Is {it} parked overnight in a garage, in a driveway or on the street?",
    help="A car in a garage is less likely to be hit, stolen or damaged by weather.",
    words=phrases("parking, parked, park"),
    chatter=phrases(
        "house, home, apartment, condo, attached, detached, private, underground, out front, out back, will, gonna, "
        "going, sits, sleeps, locked, apt"
    ),
    decoys=phrases(
        "in front of the garage, outside the garage, next to the garage, out of the garage, garage is full, "
        "garage for the other, off street"
    ),
    vague=phrases("st, on the road"),
    hints=(
        Answer("street", "In the open", phrases("lot, parking lot, front, in front, out front, outdoor, outdoors")),
        Answer("driveway", "Carport", phrases("carport, car port")),
    ),
    answers=(
        Answer("garage", "Garage", phrases("garaged, parking garage, parking structure, indoors")),
        Answer("driveway", "Driveway", phrases("drive way")),
        Answer("street", "Street", phrases("curb, curbside, on the road, street parking, st"), terms=("on street",)),
    ),
)
VIN: Vin = Vin(
    "vin",
    "VIN",
    "What's the VIN of {it}?",
    help="The VIN has 17 characters. It is on the registration, and on the dashboard below the windshield.",
    words=phrases("vin, vin number, vehicle identification number"),
    opt_in=True,
    optional=True,
    personal=True,
    rules=(_vin_fits,),
    describes=(MAKE, MODEL),
)
MAIN_DRIVER = MainDriver(
    "main_driver",
    "Main driver",
    "Who drives {it} most: {answers}?",
    help="A vehicle is priced on the person who drives it most. Everyone listed is covered to drive it.",
    of=DRIVERS,
    opt_in=True,
    needed=lambda vehicle: len(vehicle.application.each(DRIVERS)) > 1,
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
VEHICLES: Records = Records(
    "vehicles",
    "Vehicles",
    "Which vehicles are to be insured?",
    words=phrases("car, truck, suv, van, minivan, pickup, sedan, hatchback, coupe, wagon"),
    identity=(MAKE, MODEL),
    noun="vehicle",
    fields=(
        *(YEAR, MAKE, MODEL, TRIM, PRICE_NEW, VIN),
        *(OWNERSHIP, ANNUAL_MILEAGE, PARKING, MAIN_DRIVER, COLLISION, COMPREHENSIVE),
    ),
    at_most=6,
    required=True,
    title=_vehicle_title,
)
