"""What only a home quote asks. The rest is in `core.residence`."""

from decimal import Decimal

from core.facts.choices import Choice, YesNo
from core.facts.fact import Answer, Facts
from core.facts.numbers import Age, Amount, Number, Year
from core.facts.vocabulary_hints import phrases
from core.products.home.percentage import PercentageDeductible
from core.residence import YEAR_BUILT, limit
from core.text.translation import N_, _


def _roof_is_no_older_than_home(home: Facts) -> str | None:
    if YEAR_BUILT in home and home[ROOF_AGE] > max(0, home.today.year - int(home[YEAR_BUILT])):
        return _("The roof can't be older than the home, which was built in {year}.").format(year=home[YEAR_BUILT])
    return None


def _updated(name: str, system: str, words: tuple[str, ...]) -> Year:
    def not_before_built(home: Facts) -> str | None:
        if (year := home.get(fact)) and YEAR_BUILT in home and year < home[YEAR_BUILT]:
            return _("The {system} can't have been updated before the home was built in {year}.").format(
                system=_(system), year=home[YEAR_BUILT]
            )
        return None

    never = phrases("never, original, unknown, not updated, not been updated, untouched, not touched, never or unknown")
    fact = Year(
        name,
        f"{system[0].upper()}{system[1:]} updated",
        f"In what year was the {system} last updated? “Never” or “not sure” is fine.",
        help="Newer plumbing, wiring and heating make leaks and fires less likely. A rough year will do.",
        example="2015",
        words=words,
        none=Answer(None, "Original or unknown", never),
        vague=(*never, "original or unknown"),
        decoys=phrases("water heater, solar panel, serviced, inspected"),
        chatter=phrases(
            "touched, update, knowledge, gut rehab, gut reno, gut renovation, gutted, overhauled, modernized"
        ),
        rules=(not_before_built,),
    )
    return fact


DWELLING_TYPE: Choice[str] = Choice(
    "dwelling_type",
    "Home type",
    "Is it a single-family home, a townhome, a duplex or something else?",
    help="Shared walls and unusual buildings are insured differently. A condo has a policy of its own.",
    words=("home type", "dwelling type", "property type", "type of home"),
    yields="single_family",
    hints=(Answer("single_family", "House", phrases("house")),),
    chatter=phrases(
        "end unit, middle unit, cul de sac, new construction, new build, patio home, split level, tri level"
    ),
    decoys=phrases("detached garage"),
    vague=phrases("other, something else, single, ranch, rancher, bungalow, colonial, craftsman, farmhouse, a house"),
    answers=(
        Answer(
            "single_family",
            "Single-family",
            phrases(
                "single family, single fam, single, one family, detached, standalone, stand alone, freestanding, "
                "free standing, sfh, sfr, sfd, regular house, normal house, just a house, bungalow, ranch, colonial, "
                "rancher, craftsman, farmhouse, a house, single family residence, single family dwelling"
            ),
            terms=phrases("one family, 1 family"),
        ),
        Answer(
            "townhome",
            "Townhome",
            phrases("townhouse, town home, town house, row house, rowhouse, row home, rowhome"),
            terms=phrases("townhouse, row house"),
        ),
        Answer(
            "duplex", "Duplex", phrases("two family, 2 family, two unit, 2 unit"), terms=phrases("two family, 2 family")
        ),
        Answer(
            "other",
            "Other",
            phrases(
                "something else, mobile home, manufactured, double wide, trailer, triplex, fourplex, houseboat, "
                "apartment, yurt"
            ),
        ),
        Answer(
            "condo", "Condo", phrases("condominium, co op"), refusal="A condo needs condo insurance, not this policy."
        ),
    ),
)
SQUARE_FEET = Number(
    "square_feet",
    "Living area",
    "About how many square feet is it?",
    help="The living area is the finished space, without the garage. It bears on the cost to rebuild.",
    example="1,800",
    words=phrases("square footage, sq footage, footage, size"),
    decoys=phrases(
        "lot, lot size, garage is, basement is, acre, sq ft garage, sq ft lot, sq ft basement, square foot "
        "garage, square foot lot, square foot basement, basement count, garage count, attic count"
    ),
    vague=phrases("size"),
    chatter=phrases("under air, heated, spread, not counting the garage"),
    units=phrases("square feet, feet square, square foot, square ft, sq feet, sq foot, sqft, ft2, sf, sq, ft, feet"),
    other_units=(Answer(10.7639, "square meters", phrases("square metres, sq meters, sq metres, sq m, sqm, m2")),),
    at_least=400,
    at_most=15_000,
    unit="sq ft",
)
STORIES = Number(
    "stories",
    "Stories",
    "How many stories does it have?",
    help="Stories are the floors above ground. A finished attic counts as a half, and a basement doesn't count.",
    example="1.5",
    words=phrases("number of stories, number of floors"),
    decoys=phrases("bedroom, bed, bath, bathroom, br, ba, car garage, basement count, attic count"),
    idioms=(
        Answer(
            1,
            "Single story",
            phrases("single storey, single level, single floor, ranch, rancher, rambler, single, all one level"),
        ),
        Answer(1.5, "Story and a half", phrases("storey and a half, one story and a half")),
    ),
    chatter=phrases(
        "basement, cellar, unfinished, walkout, tall, upstairs, downstairs, first floor, second floor, not counting"
    ),
    vague=phrases("single, ranch, rancher, rambler, level"),
    units=phrases("story, storey, sty, floor, level, stories high"),
    at_least=1,
    at_most=4,
    step=Decimal("0.5"),
)
ROOF_MATERIAL: Choice[str] = Choice(
    "roof_material",
    "Roof",
    "Is the roof composition shingle, metal, tile or something else?",
    help="The roof takes the wind and hail. Composition means ordinary asphalt shingles.",
    words=phrases("roof, roof material, roof type, roofing, roof covering, roof surface"),
    decoys=phrases("tile floor, metal fence, metal siding"),
    vague=phrases("other, something else, cedar, rubber, copper, steel, aluminum"),
    answers=(
        Answer(
            "composition",
            "Composition shingle",
            phrases(
                "composition, composite, asphalt, shingle, comp, arch shingle, architectural, 3 tab, three tab, "
                "fiberglass"
            ),
            terms=phrases("asphalt, asphalt shingle, shingle, comp shingle"),
        ),
        Answer(
            "metal",
            "Metal",
            phrases("steel, tin, aluminum, copper, standing seam, metal shingle"),
            terms=phrases("steel"),
        ),
        Answer(
            "tile",
            "Tile",
            phrases("clay, terracotta, terra cotta, concrete tile, spanish tile, barrel tile"),
            terms=phrases("clay tile, concrete tile"),
        ),
        Answer(
            "other",
            "Other",
            phrases(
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
    help=(
        "A roof's age is the years since it was last fully replaced. An inspection report or the seller can tell, and "
        "a guess will do."
    ),
    example="10",
    words=phrases("roof, roof age, age of roof, reroofed, re roofed, reshingled"),
    dates_from=YEAR_BUILT,
    chatter=phrases("not leak, no leaks, good shape, great shape, good condition, great condition"),
    idioms=(Answer(0, "Brand new", phrases("new, just replaced")),),
    decoys=phrases(
        "house is, home is, pretty new, fairly new, kind of new, relatively new, like new, looks new, good as new, "
        "new house, new home, lived, been here, warranty, patched, repaired, inspected"
    ),
    vague=phrases("brand new, new, just replaced"),
    at_most=75,
    rules=(_roof_is_no_older_than_home,),
)
PLUMBING_UPDATED = _updated(
    "plumbing_updated",
    N_("plumbing"),
    phrases("plumbing, plumb, pex, drains, water lines, pipes, piping, repiped, re piped, replumbed"),
)
ELECTRICAL_UPDATED = _updated(
    "electrical_updated",
    N_("electrical"),
    phrases(
        "electrical, electric, elec, electricity, wiring, wires, rewired, re wired, panel, electrical panel, breaker, "
        "breaker box, fuse box"
    ),
)
HVAC_UPDATED = _updated(
    "hvac_updated",
    N_("HVAC"),
    phrases(
        "hvac, heating, heat, cooling, heating and cooling, furnace, boiler, ac, a/c, air conditioning, air "
        "conditioner, central air, heat pump, mini split, minisplit, aircon, heat and air, heat n air, "
        "heating and air, air condition"
    ),
)

_HAZARD = "Pools, trampolines and wood stoves lead to injuries or fires, so they bear on the price."
POOL = YesNo(
    "pool",
    "Pool",
    "Is there a pool?",
    help=_HAZARD,
    words=phrases("pool, swimming pool"),
    chatter=phrases(
        "in ground, inground, above ground, fenced, fence, hot tub, heated, saltwater, "
        "salt water, screened, screened in, enclosed, gated, netted, hardwired, wired, battery, hazards, features, "
        "for the kids, for the grandkids"
    ),
    decoys=phrases("pool table, community pool, neighborhood pool, shared pool, kiddie pool, hoa pool, hoa"),
)
TRAMPOLINE = YesNo("trampoline", "Trampoline", "Is there a trampoline?", help=_HAZARD, words=("trampoline", "tramp"))
WOOD_STOVE = YesNo(
    "wood_stove",
    "Wood stove",
    "Is there a wood stove?",
    help=_HAZARD,
    words=phrases("wood stove, woodstove, wood burning stove, woodburning stove, wood burner, stove"),
    chatter=phrases("fireplace, heat with"),
    decoys=phrases(
        "regular stove, normal stove, gas stove, stove is gas, electric stove, stove is electric, kitchen stove, "
        "stove in the kitchen,  wood burning fireplace"
    ),
)

DWELLING_COVERAGE = Amount(
    "dwelling_coverage",
    "Dwelling coverage",
    "About how much would it cost to rebuild the home?",
    help="Dwelling coverage is the cost to rebuild, not the market price: it leaves out the land.",
    example="$350,000",
    words=phrases(
        "dwelling, dwelling coverage, dwelling limit, coverage a, rebuild, rebuilding, replacement cost, "
        "replacement, reconstruction, insure it for, insured for, cover it for, cov a, amount of insurance, aoi"
    ),
    decoys=phrases(
        "market value, worth, purchase price, we paid, i paid, bought it for, appraised, zillow, asking "
        "price, sold for, listed at, paying, buying it for, market price, sale price, sell for, owe, loan, "
        "list price, offered at, mortgage amount, assessed, assessment, redfin, personal property, contents"
    ),
    at_least=100_000,
    at_most=2_000_000,
)
OTHER_STRUCTURES = limit(
    "other_structures",
    "Other structures",
    help="Other structures coverage (B) is for what stands apart from the house, such as a garage, a shed or a fence.",
    words=phrases("other structures coverage, detached structures, separate structures, coverage b, cov b"),
)
WIND_DEDUCTIBLE = PercentageDeductible(
    "wind_deductible",
    "Wind or hail deductible",
    "Which deductible for wind or hail, as a share of the dwelling coverage: {answers}?",
    help=(
        "A percentage deductible applies to wind and hail claims in place of the usual one. It is a share of the "
        "dwelling coverage, not of the claim: 2% of $400,000 is $8,000."
    ),
    words=tuple(
        f"{peril} {noun}"
        for peril in phrases("wind, hail, windstorm, wind hail, wind and hail, wind or hail")
        for noun in ("deductible", "ded")
    )
    + phrases(
        "wind hail, wind and hail, wind or hail, for wind, for hail, deductible for wind, deductible for hail, "
        "deductible for wind and hail, deductible for wind or hail, deductible for wind hail, percentage deductible"
    ),
    answers=tuple(Answer(percent, f"{percent}%") for percent in (1, 2, 3, 5, 10)),
    none=Answer(None, "Same as the deductible", phrases("same, flat, no percentage")),
    vague=phrases("same, flat, for wind, for hail, wind hail, wind and hail, wind or hail"),
    cover=lambda home, percent: (-(percent or 0),),
    opt_in=True,
    lacking="a percentage wind or hail deductible",
)
