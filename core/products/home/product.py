"""The home application, in the order asked."""

from importlib.resources import files

from core import residence
from core.facts.questionnaire import Section, ask, checklist
from core.product import Product, Redirect, Statement
from core.products.home import facts as home
from core.products.home.pricing import PRICING

QUALIFICATION = Section(
    "qualification",
    "Basics",
    (
        residence.LOCATION_ROW,
        ask(residence.STREET),
        ask(residence.PURCHASE_STATUS, residence.OCCUPANCY),
        ask(residence.EFFECTIVE_DATE),
    ),
)
PROPERTY = Section(
    "property",
    "Property",
    (
        ask(home.DWELLING_TYPE, residence.YEAR_BUILT),
        ask(home.SQUARE_FEET, home.STORIES, question="About how many square feet is it, and how many stories?"),
        ask(residence.CONSTRUCTION),
        ask(home.ROOF_MATERIAL, home.ROOF_AGE),
        ask(
            home.PLUMBING_UPDATED,
            home.ELECTRICAL_UPDATED,
            home.HVAC_UPDATED,
            question="When were the plumbing, electrical and HVAC last updated? Give a year for each, or say “never”.",
        ),
    ),
)
RISK = Section(
    "risk",
    "Risk",
    (
        *residence.CLAIM_ROWS,
        checklist(
            "Hazards",
            home.POOL,
            home.TRAMPOLINE,
            home.WOOD_STOVE,
            question="Does the home have a pool, a trampoline or a wood stove?",
        ),
        residence.PROTECTION_ROW,
    ),
)
LIMITS = (residence.PERSONAL_PROPERTY, home.OTHER_STRUCTURES, residence.LOSS_OF_USE)
COVERAGE = Section(
    "coverage",
    "Coverage",
    (
        ask(home.DWELLING_COVERAGE),
        *map(ask, LIMITS),
        ask(residence.DEDUCTIBLE),
        ask(home.WIND_DEDUCTIBLE),
        ask(residence.LIABILITY_LIMIT),
        ask(residence.MEDICAL_PAYMENTS),
        ask(residence.ENDORSEMENTS),
        ask(residence.SECOND_INSURED),
        ask(residence.MORTGAGEE),
    ),
)

HOME = Product(
    id="home",
    name="Home",
    words=(
        "home",
        "house",
        "homeowners",
        "homeowner",
        "townhome",
        "townhouse",
        "duplex",
        "bungalow",
        "rowhouse",
        "cabin",
        "cottage",
        "farmhouse",
        "property",
        "ho",
        "ho3",
    ),
    implied_by=Statement(
        r"clos(?:e|ed|ing) on|mortgage|bed ?rooms?|(?:bought|buying|own) (?:a|our|my) (?:\w+ )?place",
        unless=r"rent\w*|apartment|leas\w+|landlord|tenant|condo\w*|\w+\?",
    ),
    sections=(QUALIFICATION, PROPERTY, RISK, COVERAGE),
    pricing=PRICING,
    starts=residence.EFFECTIVE_DATE,
    review=True,
    levers={"Change deductible": (residence.DEDUCTIBLE, home.WIND_DEDUCTIBLE), "Change limits": LIMITS},
    subject=residence.place,
    people=residence.PEOPLE,
    policy_mapping=residence.policy_mapping(),
    lived_in=residence.LIVED_IN,
    redirects=(
        Redirect("renters", residence.RENTS, replaces=residence.OWNER_FACTS, answer=residence.TENANT),
        Redirect("condo", residence.IS_A_CONDO, replaces=(home.DWELLING_TYPE,), answer=(home.DWELLING_TYPE, "condo")),
    ),
    folder=files(__package__),
)
