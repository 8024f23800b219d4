"""What a home quote asks."""

from datetime import date
from decimal import Decimal

from core.facts.choices import Choice, Several, YesNo, amounts
from core.facts.dates import Date
from core.facts.fact import Answer, Facts, Refusal
from core.facts.numbers import Age, Amount, Number, Year
from core.facts.places import STATES, State, Zip, states_by_zip
from core.facts.records import Records
from core.facts.rules import not_offered, starts_by
from core.facts.spoken import said

CLAIM_YEARS = 5
"""Claims count for this year and so many before it."""


def _state_of_zip(home: Facts) -> str | None:
    return states_by_zip().get(home[ZIP]) if ZIP in home else None


def _zip_is_in_state(home: Facts) -> Refusal | None:
    state, actual = home.get(STATE), _state_of_zip(home)
    if state and actual and state != actual:
        conflict = f"ZIP code {home[ZIP]} is in {STATES[actual]}, not {STATES[state]}. Which state is the home in?"
        return Refusal(conflict, unless={STATE.name: actual})
    return None


def _a_year_on(today: date) -> date:
    return today.replace(year=today.year + 1, day=28 if (today.month, today.day) == (2, 29) else today.day)


def _roof_is_no_older_than_home(home: Facts) -> str | None:
    if YEAR_BUILT in home and home[ROOF_AGE] > max(0, home.today.year - home[YEAR_BUILT]):
        return f"The roof can't be older than the home, which was built in {home[YEAR_BUILT]}."
    return None


def _updated(name: str, system: str, words: tuple[str, ...]) -> Year:
    def not_before_built(home: Facts) -> str | None:
        if (year := home.get(fact)) and YEAR_BUILT in home and year < home[YEAR_BUILT]:
            return f"The {system} can't have been updated before the home was built in {home[YEAR_BUILT]}."
        return None

    fact = Year(
        name,
        f"{system[0].upper()}{system[1:]} updated",
        f"In what year was the {system} last updated? “Never” or “not sure” is fine.",
        help="Newer plumbing, wiring and heating make leaks and fires less likely. A rough year will do.",
        example="2015",
        words=words,
        none=Answer(
            None, "Never or unknown", said("never, original, unknown, not updated, not been updated, untouched")
        ),
        vague=said("never, original, unknown, not updated, not been updated, untouched, never or unknown"),
        decoys=said("water heater, solar panel"),
        chatter=said("touched, update, knowledge"),
        rules=(not_before_built,),
    )
    return fact


def _too_old_to_count(claim: Facts) -> str | None:
    first = claim.today.year - CLAIM_YEARS
    if CLAIM_YEAR in claim and claim[CLAIM_YEAR] < first:
        return f"Only claims from {first} on count, so I've left out the one from {claim[CLAIM_YEAR]}."
    return None


def _claim_title(claim: Facts) -> str | None:
    known = [str(claim.values[fact.name]) for fact in (CLAIM_YEAR, CLAIM_TYPE) if fact in claim]
    return f"{' '.join(known)} claim" if known else None


STATE = State(
    "state",
    "State",
    "Which state is the home in?",
    help="Rates and rules differ from state to state.",
    example="Ohio",
    words=("state",),
    chatter=said(
        "home, house, homeowner, homeowners insurance, property, residence, building, dwelling is, family, "
        "wife, husband, spouse, partner, kids, usa, live, living"
    ),
    follows=_state_of_zip,
    rules=(lambda home: not_offered(home[STATE], home),),
)
ZIP = Zip(
    "zip",
    "ZIP code",
    "What's the home's ZIP code?",
    help="The ZIP code tells me where the home is, without needing the street address.",
    example="43215",
    words=("zip", "zip code", "zipcode", "postal code"),
    rules=(_zip_is_in_state, lambda home: not_offered(_state_of_zip(home), home)),
)
PURCHASE_STATUS: Choice[str] = Choice(
    "purchase_status",
    "Ownership",
    "[Do you|Does the client] own the home already, or [are you|are they] buying or refinancing it?",
    help="A purchase or a refinance usually means that a lender needs proof of insurance by closing.",
    words=("ownership", "purchase status"),
    yields="own",
    decoys=said("buy insurance, purchase insurance, buy a policy, buying insurance, purchase price"),
    chatter=said("first time, process, mortgage, lender, bank, middle of, outright"),
    vague=said("mine, ours"),
    answers=(
        Answer(
            "own",
            "Own it",
            said(
                "own, owner, already own, paid off, bought, purchased, ours, mine, inherited, have a mortgage, "
                "paying a mortgage, owned"
            ),
        ),
        Answer(
            "buying",
            "Buying",
            said(
                "buy, buyer, purchasing, purchase, new purchase, closing on, close on, under contract, in escrow, "
                "made an offer, offer accepted, put in an offer, homebuyer"
            ),
        ),
        Answer("refinancing", "Refinancing", said("refinance, refi, refiing, re fi")),
    ),
)
OCCUPANCY: Choice[str] = Choice(
    "occupancy",
    "Use",
    "Is it a primary home, a second home or a rental?",
    help="A home that stands empty or is rented out has more claims than one that its owner lives in.",
    words=("occupancy", "use"),
    chatter=said("ourselves, long term, short term, plan, planning"),
    vague=said("use, main, weekend, full time, part time, second"),
    answers=(
        Answer(
            "primary",
            "Primary home",
            said(
                "primary, primary residence, main, main home, main house, main residence, principal residence, live "
                "there, live in it, live here, living there, living in it, living here, live in the house, live in "
                "the home, full time, year round, owner occupied, moving in, move in, where we live, where i live, "
                "only home"
            ),
        ),
        Answer(
            "secondary",
            "Second home",
            said(
                "secondary, second house, 2nd home, 2nd house, second residence, vacation, seasonal, weekend, "
                "weekend place, weekend home, weekend house, holiday home, summer home, summer house, summer place, "
                "winter home, getaway, part time, second, lake house, beach house"
            ),
        ),
        Answer(
            "rental",
            "Rental",
            said(
                "rent it out, rent out, renting it out, renting out, rented, rented out, rent it, renting it, "
                "renters, tenants, investment, income property, landlord, lease it out, airbnb"
            ),
        ),
    ),
)
EFFECTIVE_DATE = Date(
    "effective_date",
    "Start date",
    "When should coverage start?",
    help="Any day from today to a year ahead. For a purchase, that is usually the closing date.",
    example="the first of next month",
    words=said(
        "start, starting, start date, effective, effective date, begin, beginning, closing, closing on, close, "
        "close on, closing date, kick in, as of"
    ),
    vague=said("close"),
    ahead=True,
    rules=(starts_by("effective_date", _a_year_on, "a year"),),
)

DWELLING_TYPE: Choice[str] = Choice(
    "dwelling_type",
    "Home type",
    "Is it a single-family home, a townhome, a duplex or something else?",
    help="Shared walls and unusual buildings are insured differently. An agent quotes condos and mobile homes.",
    words=("home type", "dwelling type", "property type", "type of home"),
    yields="single_family",
    chatter=said("end unit"),
    decoys=said("detached garage"),
    vague=said("other, something else, single, ranch, bungalow, colonial, craftsman, farmhouse, a house"),
    answers=(
        Answer(
            "single_family",
            "Single-family",
            said(
                "single family, single fam, single, one family, detached, standalone, stand alone, freestanding, "
                "free standing, sfh, sfr, regular house, normal house, just a house, bungalow, ranch, colonial, "
                "craftsman, farmhouse, a house"
            ),
        ),
        Answer(
            "townhome", "Townhome", said("townhouse, town home, town house, row house, rowhouse, row home, rowhome")
        ),
        Answer("duplex", "Duplex", said("two family, 2 family, two unit, 2 unit")),
        Answer(
            "other",
            "Other",
            said(
                "something else, condo, condominium, mobile home, manufactured, double wide, trailer, triplex, "
                "fourplex, houseboat, apartment, yurt"
            ),
        ),
    ),
)
YEAR_BUILT = Year(
    "year_built",
    "Year built",
    "What year was it built?",
    help="Older homes cost more to repair. The year is on the deed, the listing or the county's tax record.",
    example="1985",
    words=said("built, build, year built, constructed, dates from, dates to, went up, circa, construction year"),
    chatter=said("originally"),
    years_ahead=1,
)
SQUARE_FEET = Number(
    "square_feet",
    "Living area",
    "About how many square feet is it?",
    help="Finished living space, without the garage. It bears on the cost to rebuild.",
    example="1,800",
    words=said("square footage, sq footage, footage, size"),
    decoys=said("lot is, lot size, garage is, basement is, acre"),
    vague=said("size"),
    units=said("square feet, square foot, square ft, sq feet, sq foot, sqft, sf, sq, ft, feet"),
    at_least=400,
    at_most=15_000,
    unit="sq ft",
)
STORIES = Number(
    "stories",
    "Stories",
    "How many stories does it have?",
    help="Floors above ground. A finished attic counts as a half, and a basement doesn't count.",
    example="1.5",
    words=said("number of stories, number of floors"),
    decoys=said("bedroom, bed, bath, bathroom, br, ba, car garage"),
    idioms=(
        Answer(
            1, "Single story", said("single storey, single level, single floor, ranch, rambler, single, all one level")
        ),
        Answer(1.5, "Story and a half", said("storey and a half, one story and a half")),
    ),
    chatter=said("basement, tall, high, upstairs, downstairs, first floor, second floor, not counting"),
    vague=said("single, ranch, rambler, level"),
    units=said("story, storey, floor, level"),
    at_least=1,
    at_most=4,
    step=Decimal("0.5"),
)
CONSTRUCTION: Choice[str] = Choice(
    "construction",
    "Construction",
    "Are the walls wood frame, masonry or a mix?",
    help="Masonry (brick, stone or block) stands up to fire and wind better than a wood frame does.",
    words=said("construction, construction type, walls, exterior"),
    decoys=said(
        "brick fireplace, stone fireplace, brick chimney, wood floor, wood deck, wood fence, wood trim, "
        "concrete slab, concrete foundation, block foundation"
    ),
    blend="mixed",
    chatter=said("solid, part, partly, half, siding, vinyl siding, wood siding, veneer, stucco"),
    vague=said("concrete, stick"),
    answers=(
        Answer(
            "wood_frame",
            "Wood frame",
            said(
                "wood, wooden, frame, framed, framing, wood framed, wood framing, stick built, stick frame, stick, "
                "timber, lumber"
            ),
        ),
        Answer(
            "masonry",
            "Masonry",
            said("brick, stone, block, concrete, concrete block, cinder block, cinderblock, cmu, cbs"),
        ),
        Answer(
            "mixed",
            "Mixed",
            said("mix, mixture, combination, combo, half and half, bit of both, little of both, some of each"),
        ),
    ),
)
ROOF_MATERIAL: Choice[str] = Choice(
    "roof_material",
    "Roof",
    "Is the roof composition shingle, metal, tile or something else?",
    help="The roof takes the wind and hail. Composition means ordinary asphalt shingles.",
    words=said("roof, roof material, roof type, roofing"),
    decoys=said("tile floor, metal fence, metal siding"),
    vague=said("other, something else, cedar, rubber, copper, steel, aluminum"),
    answers=(
        Answer(
            "composition",
            "Composition shingle",
            said("composition, composite, asphalt, shingle, comp, architectural, 3 tab, three tab, fiberglass"),
        ),
        Answer("metal", "Metal", said("steel, tin, aluminum, copper, standing seam, metal shingle")),
        Answer("tile", "Tile", said("clay, terracotta, terra cotta, concrete tile, spanish tile, barrel tile")),
        Answer(
            "other",
            "Other",
            said(
                "something else, slate, shake, wood shake, cedar, cedar shake, cedar shingle, wood shingle, wood "
                "roof, slate tile, thatch, tar and gravel, rubber, membrane, tpo"
            ),
        ),
    ),
)
ROOF_AGE = Age(
    "roof_age",
    "Roof age",
    "How many years old is the roof?",
    help="Years since it was last fully replaced. An inspection report or the seller can tell, and a guess will do.",
    example="10",
    words=said("roof, roof age, age of roof, reroofed, re roofed"),
    dates_from=YEAR_BUILT,
    idioms=(Answer(0, "Brand new", said("new, just replaced")),),
    decoys=said(
        "house is, home is, pretty new, fairly new, kind of new, relatively new, like new, new house, new home"
    ),
    vague=said("brand new, new, just replaced"),
    at_most=75,
    rules=(_roof_is_no_older_than_home,),
)
PLUMBING_UPDATED = _updated(
    "plumbing_updated", "plumbing", said("plumbing, pipes, piping, repiped, re piped, replumbed")
)
ELECTRICAL_UPDATED = _updated(
    "electrical_updated",
    "electrical",
    said("electrical, electric, elec, electricity, wiring, wires, rewired, re wired, panel, electrical panel"),
)
HVAC_UPDATED = _updated(
    "hvac_updated",
    "HVAC",
    said(
        "hvac, heating, heat, cooling, heating and cooling, furnace, boiler, ac, a/c, air conditioning, air "
        "conditioner, central air, heat pump"
    ),
)

CLAIM_YEAR = Year("year", "Year", "What year was {it}?", example="2025", at_least=1900, vague=said("year"))
CLAIM_TYPE: Choice[str] = Choice(
    "type",
    "Cause",
    "Was {it} for water, fire, wind, theft, liability or something else?",
    answers=(
        Answer(
            "water",
            "Water",
            said(
                "leak, leaking, leaky, leaked, burst pipe, pipe burst, pipe, broken pipe, frozen pipe, plumbing "
                "leak, roof leak, water heater, flood, flooded, flooding"
            ),
        ),
        Answer("fire", "Fire", said("smoke damage, lightning, wildfire")),
        Answer("wind", "Wind", said("hail, hailstorm, storm, windstorm, hurricane, tornado")),
        Answer(
            "theft",
            "Theft",
            said("burglary, burglarized, break in, broke in, broken into, stolen, stole, robbery, robbed"),
        ),
        Answer("liability", "Liability", said("dog bite, dog bit, slip and fall, slipped, lawsuit, sued")),
        Answer("other", "Other", said("something else, vandalism")),
    ),
    vague=said("other, something else, cause, type"),
    chatter=said("kitchen, bathroom, burst, broke"),
    yields="other",
)
CLAIM_AMOUNT = Amount(
    "amount",
    "Amount",
    "About how much was paid on {it}?",
    example="$4,000",
    at_most=10_000_000,
    step=Decimal("0.01"),
    vague=said("amount"),
)
CLAIMS = Records(
    "claims",
    "Claims",
    "Any home insurance claims in the past five years? For each, I need the year, the cause and the amount.",
    help="Past claims predict future ones. Those from this year and the five before it count.",
    example="a wind claim last year for $4,000",
    words=said("loss"),
    identity=(CLAIM_TYPE,),
    denials=said("claim free, clean history"),
    noun="claim",
    fields=(CLAIM_YEAR, CLAIM_TYPE, CLAIM_AMOUNT),
    at_most=10,
    title=_claim_title,
    leave_out=_too_old_to_count,
)

_HAZARD = "Pools, trampolines and wood stoves lead to injuries or fires, so they bear on the price."
POOL = YesNo(
    "pool",
    "Pool",
    "Is there a pool?",
    help=_HAZARD,
    words=said("pool, swimming pool"),
    chatter=said("in ground, inground, above ground, fenced, fence, hot tub, heated, hazards, features"),
    decoys=said("pool table, community pool, neighborhood pool, shared pool, kiddie pool, hoa pool"),
)
TRAMPOLINE = YesNo("trampoline", "Trampoline", "Is there a trampoline?", help=_HAZARD, words=("trampoline",))
WOOD_STOVE = YesNo(
    "wood_stove",
    "Wood stove",
    "Is there a wood stove?",
    help=_HAZARD,
    words=said("wood stove, woodstove, wood burning stove, woodburning stove, wood burner, stove"),
    chatter=said("fireplace"),
    decoys=said("gas stove, electric stove, kitchen stove, wood burning fireplace"),
)

_PROTECTION = "Alarms and sprinklers can earn a discount. A monitored alarm is one that alerts a company."
SMOKE_ALARMS = YesNo(
    "smoke_alarms",
    "Smoke alarms",
    "Are there smoke alarms?",
    help=_PROTECTION,
    words=said("smoke alarm, smoke detector, smoke, fire alarm, detector"),
    vague=said("smoke, detector"),
    decoys=said("co detector, carbon monoxide detector, carbon monoxide alarm, co alarm"),
)
BURGLAR_ALARM = YesNo(
    "burglar_alarm",
    "Burglar alarm",
    "Is there a burglar alarm?",
    help=_PROTECTION,
    words=said(
        "burglar alarm, burglar, burglary alarm, security system, security alarm, security, alarm system, "
        "alarm, intruder alarm, adt"
    ),
    chatter=said("camera, ring, simplisafe, vivint"),
    decoys=said("security camera, social security"),
)
MONITORED_ALARM = YesNo(
    "monitored_alarm",
    "Monitored alarm",
    "Is an alarm monitored by a company?",
    help=_PROTECTION,
    words=said("monitored, monitoring, alarm monitoring, central station, adt"),
    chatter=said("company, professionally, 24/7"),
    denials=said("unmonitored, self monitored, local only"),
)
SPRINKLERS = YesNo(
    "sprinklers",
    "Fire sprinklers",
    "Are there fire sprinklers?",
    help=_PROTECTION,
    words=said("sprinkler, fire sprinkler, sprinkler system"),
    decoys=said("lawn sprinkler, yard sprinkler, garden sprinkler, irrigation"),
)

DWELLING_COVERAGE = Amount(
    "dwelling_coverage",
    "Dwelling coverage",
    "About how much would it cost to rebuild the home?",
    help="Dwelling coverage is the cost to rebuild, not the market price: it leaves out the land.",
    example="$350,000",
    words=said(
        "dwelling, dwelling coverage, dwelling limit, coverage a, rebuild, rebuilding, replacement cost, "
        "replacement, reconstruction, insure it for, insured for, cover it for"
    ),
    decoys=said(
        "market value, worth, purchase price, we paid, i paid, bought it for, appraised, zillow, asking "
        "price, sold for, listed at"
    ),
    at_least=100_000,
    at_most=2_000_000,
)
DEDUCTIBLE: Choice[int] = Choice(
    "deductible",
    "Deductible",
    "Which deductible would [you|the client] like: {answers}?",
    help="A deductible is the part of a claim that [you pay|the client pays]. A higher one lowers the premium.",
    words=said("deductible, ded, deduct"),
    answers=amounts(1_000, 2_500, 5_000),
)
LIABILITY_LIMIT: Choice[int] = Choice(
    "liability_limit",
    "Liability",
    "How much liability coverage: {answers}?",
    help="Liability coverage pays when [you are|the client is] responsible for someone's injury or damage.",
    words=said("liability, liab, liability limit, liability coverage"),
    answers=amounts(100_000, 300_000, 500_000, 1_000_000),
)
ENDORSEMENTS = Several(
    "endorsements",
    "Endorsements",
    "Any add-ons: {answers}? “None” is fine.",
    help=(
        "Endorsements are optional add-ons. Water backup covers drains and sump pumps that back up, identity theft "
        "covers the cost of recovering from it, and equipment breakdown covers failed appliances and systems."
    ),
    words=said("endorsements, add ons, addons, extras, riders"),
    vague=said("water, theft, back up, sewer"),
    answers=(
        Answer(
            "water_backup",
            "Water backup",
            said("water back up, water, backup, back up, sewer, sewer backup, sump pump"),
        ),
        Answer("identity_theft", "Identity theft", said("id theft, identity, theft, identity fraud")),
        Answer("equipment_breakdown", "Equipment breakdown", said("equipment, equip, breakdown, break down")),
    ),
)
