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


def _updated(name: str, system: str, *words: str) -> Year:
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
        none=Answer(None, "Never or unknown", ("never", "original", "unknown", "not updated")),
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
    answers=(
        Answer("own", "Own it", ("own", "owned", "owner", "already own", "paid off")),
        Answer("buying", "Buying", ("buy", "purchasing", "purchase", "closing on", "under contract", "in escrow")),
        Answer("refinancing", "Refinancing", ("refinance", "refi")),
    ),
)
OCCUPANCY: Choice[str] = Choice(
    "occupancy",
    "Use",
    "Is it a primary home, a second home or a rental?",
    help="A home that stands empty or is rented out has more claims than one that its owner lives in.",
    words=("occupancy", "use"),
    answers=(
        Answer("primary", "Primary home", ("primary", "primary residence", "main home", "live there", "full time")),
        Answer("secondary", "Second home", ("secondary", "vacation", "seasonal", "weekend", "holiday home")),
        Answer("rental", "Rental", ("rent it out", "rented out", "tenants", "investment", "landlord")),
    ),
)
EFFECTIVE_DATE = Date(
    "effective_date",
    "Start date",
    "When should coverage start?",
    help="Any day from today to a year ahead. For a purchase, that is usually the closing date.",
    example="the first of next month",
    words=("start", "start date", "effective", "effective date", "begin", "closing"),
    ahead=True,
    rules=(starts_by("effective_date", _a_year_on, "a year"),),
)

DWELLING_TYPE: Choice[str] = Choice(
    "dwelling_type",
    "Home type",
    "Is it a single-family home, a townhome, a duplex or something else?",
    help="Shared walls and unusual buildings are insured differently. An agent quotes condos and mobile homes.",
    words=("home type", "dwelling type", "property type", "type of home"),
    answers=(
        Answer("single_family", "Single-family", ("single family", "detached", "standalone", "sfh")),
        Answer("townhome", "Townhome", ("townhouse", "town home", "town house", "row house", "rowhouse")),
        Answer("duplex", "Duplex", ("two family", "two unit")),
        Answer("other", "Other", ("something else", "condo", "mobile home", "manufactured", "triplex", "houseboat")),
    ),
)
YEAR_BUILT = Year(
    "year_built",
    "Year built",
    "What year was it built?",
    help="Older homes cost more to repair. The year is on the deed, the listing or the county's tax record.",
    example="1985",
    words=("built", "year built", "constructed"),
    years_ahead=1,
)
SQUARE_FEET = Number(
    "square_feet",
    "Living area",
    "About how many square feet is it?",
    help="Finished living space, without the garage. It bears on the cost to rebuild.",
    example="1,800",
    words=("square feet", "square footage", "sq ft", "sqft", "sf", "size"),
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
    words=("stories", "story", "storey", "floors", "levels"),
    at_least=1,
    at_most=4,
    step=Decimal("0.5"),
)
CONSTRUCTION: Choice[str] = Choice(
    "construction",
    "Construction",
    "Are the walls wood frame, masonry or a mix?",
    help="Masonry (brick, stone or block) stands up to fire and wind better than a wood frame does.",
    words=("construction", "walls", "exterior"),
    answers=(
        Answer("wood_frame", "Wood frame", ("wood", "frame", "stick built", "timber")),
        Answer("masonry", "Masonry", ("brick", "stone", "block", "concrete block", "cinder block")),
        Answer("mixed", "Mixed", ("mix", "combination")),
    ),
)
ROOF_MATERIAL: Choice[str] = Choice(
    "roof_material",
    "Roof",
    "Is the roof composition shingle, metal, tile or something else?",
    help="The roof takes the wind and hail. Composition means ordinary asphalt shingles.",
    words=("roof", "roof material", "roofing"),
    answers=(
        Answer("composition", "Composition shingle", ("composition", "asphalt", "shingles", "comp", "architectural")),
        Answer("metal", "Metal", ("steel", "tin", "aluminum", "standing seam")),
        Answer("tile", "Tile", ("clay", "terracotta", "concrete tile")),
        Answer("other", "Other", ("something else", "slate", "wood shake", "cedar shake", "thatch", "tar and gravel")),
    ),
)
ROOF_AGE = Age(
    "roof_age",
    "Roof age",
    "How many years old is the roof?",
    help="Years since it was last fully replaced. An inspection report or the seller can tell, and a guess will do.",
    example="10",
    words=("roof", "roof age", "reroofed"),
    at_most=75,
    rules=(_roof_is_no_older_than_home,),
)
PLUMBING_UPDATED = _updated("plumbing_updated", "plumbing", "plumbing", "pipes", "repiped")
ELECTRICAL_UPDATED = _updated("electrical_updated", "electrical", "electrical", "electric", "wiring", "rewired")
HVAC_UPDATED = _updated("hvac_updated", "HVAC", "hvac", "heating", "cooling", "furnace", "ac", "heat pump")

CLAIM_YEAR = Year("year", "Year", "What year was {it}?", example="2025", at_least=1900)
CLAIM_TYPE: Choice[str] = Choice(
    "type",
    "Cause",
    "Was {it} for water, fire, wind, theft, liability or something else?",
    answers=(
        Answer("water", "Water", ("leak", "burst pipe", "flood")),
        Answer("fire", "Fire", ("smoke damage", "lightning")),
        Answer("wind", "Wind", ("hail", "storm", "hurricane", "tornado")),
        Answer("theft", "Theft", ("burglary", "break-in", "stolen", "robbery")),
        Answer("liability", "Liability", ("dog bite", "slip and fall", "lawsuit")),
        Answer("other", "Other", ("something else", "vandalism")),
    ),
)
CLAIM_AMOUNT = Amount(
    "amount", "Amount", "About how much was paid on {it}?", example="$4,000", at_most=10_000_000, step=Decimal("0.01")
)
CLAIMS = Records(
    "claims",
    "Claims",
    "Any home insurance claims in the past five years? For each, I need the year, the cause and the amount.",
    help="Past claims predict future ones. Those from this year and the five before it count.",
    example="a wind claim last year for $4,000",
    words=("claim", "claims", "loss", "losses"),
    noun="claim",
    fields=(CLAIM_YEAR, CLAIM_TYPE, CLAIM_AMOUNT),
    at_most=10,
    title=_claim_title,
    leave_out=_too_old_to_count,
)

_HAZARD = "Pools, trampolines and wood stoves lead to injuries or fires, so they bear on the price."
POOL = YesNo("pool", "Pool", "Is there a pool?", help=_HAZARD, words=("pool", "swimming pool"))
TRAMPOLINE = YesNo("trampoline", "Trampoline", "Is there a trampoline?", help=_HAZARD, words=("trampoline",))
WOOD_STOVE = YesNo(
    "wood_stove",
    "Wood stove",
    "Is there a wood stove?",
    help=_HAZARD,
    words=("wood stove", "woodstove", "wood burning stove", "stove"),
)

_PROTECTION = "Alarms and sprinklers can earn a discount. A monitored alarm is one that alerts a company."
SMOKE_ALARMS = YesNo(
    "smoke_alarms",
    "Smoke alarms",
    "Are there smoke alarms?",
    help=_PROTECTION,
    words=("smoke alarms", "smoke detectors", "smoke", "fire alarms"),
)
BURGLAR_ALARM = YesNo(
    "burglar_alarm",
    "Burglar alarm",
    "Is there a burglar alarm?",
    help=_PROTECTION,
    words=("burglar alarm", "burglar", "security system", "alarm system"),
)
MONITORED_ALARM = YesNo(
    "monitored_alarm",
    "Monitored alarm",
    "Is an alarm monitored by a company?",
    help=_PROTECTION,
    words=("monitored", "monitoring", "central station"),
)
SPRINKLERS = YesNo(
    "sprinklers",
    "Fire sprinklers",
    "Are there fire sprinklers?",
    help=_PROTECTION,
    words=("sprinklers", "fire sprinklers"),
)

DWELLING_COVERAGE = Amount(
    "dwelling_coverage",
    "Dwelling coverage",
    "About how much would it cost to rebuild the home?",
    help="Dwelling coverage is the cost to rebuild, not the market price: it leaves out the land.",
    example="$350,000",
    words=("dwelling", "dwelling coverage", "rebuild", "replacement cost"),
    at_least=100_000,
    at_most=2_000_000,
)
DEDUCTIBLE: Choice[int] = Choice(
    "deductible",
    "Deductible",
    "Which deductible would [you|the client] like: {answers}?",
    help="A deductible is the part of a claim that [you pay|the client pays]. A higher one lowers the premium.",
    words=("deductible",),
    answers=amounts(1_000, 2_500, 5_000),
)
LIABILITY_LIMIT: Choice[int] = Choice(
    "liability_limit",
    "Liability",
    "How much liability coverage: {answers}?",
    help="Liability coverage pays when [you are|the client is] responsible for someone's injury or damage.",
    words=("liability", "liability limit", "liability coverage"),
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
    words=("endorsements", "add-ons", "addons", "extras"),
    answers=(
        Answer("water_backup", "Water backup", ("water back up", "sewer backup", "sump pump")),
        Answer("identity_theft", "Identity theft", ("id theft", "identity")),
        Answer("equipment_breakdown", "Equipment breakdown", ("equipment", "breakdown")),
    ),
)
