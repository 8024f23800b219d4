"""The home application, in the order asked."""

from core.facts.fact import Facts
from core.facts.places import STATES, states_by_zip
from core.facts.questionnaire import Section, ask, checklist
from core.product import Product
from core.products.home import facts as home
from core.products.home.pricing import PRICING

QUALIFICATION = Section(
    "qualification",
    "Basics",
    (
        ask(home.STATE, home.ZIP, question="Where is the home? I need the state and ZIP code."),
        ask(home.PURCHASE_STATUS, home.OCCUPANCY),
        ask(home.EFFECTIVE_DATE),
    ),
)
PROPERTY = Section(
    "property",
    "Property",
    (
        ask(home.DWELLING_TYPE, home.YEAR_BUILT),
        ask(home.SQUARE_FEET, home.STORIES, question="About how many square feet is it, and how many stories?"),
        ask(home.CONSTRUCTION),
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
        ask(home.CLAIMS),
        ask(*home.CLAIMS.fields, of=home.CLAIMS, question="What year was {it}, what caused it and what was paid?"),
        checklist(
            "Hazards",
            home.POOL,
            home.TRAMPOLINE,
            home.WOOD_STOVE,
            question="Does the home have a pool, a trampoline or a wood stove?",
        ),
        checklist(
            "Protection",
            home.SMOKE_ALARMS,
            home.BURGLAR_ALARM,
            home.MONITORED_ALARM,
            home.SPRINKLERS,
            question="Which of these does it have: smoke alarms, a burglar alarm, alarm monitoring, fire sprinklers?",
        ),
    ),
)
COVERAGE = Section(
    "coverage",
    "Coverage",
    (ask(home.DWELLING_COVERAGE), ask(home.DEDUCTIBLE), ask(home.LIABILITY_LIMIT), ask(home.ENDORSEMENTS)),
)


def _place(facts: Facts) -> str | None:
    return f"{STATES[facts[home.STATE]]} {facts.get(home.ZIP) or ''}".strip() if home.STATE in facts else None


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
        "condo",
        "bungalow",
        "rowhouse",
        "cabin",
        "cottage",
        "farmhouse",
        "property",
        "ho",
        "ho3",
    ),
    sections=(QUALIFICATION, PROPERTY, RISK, COVERAGE),
    pricing=PRICING,
    starts=home.EFFECTIVE_DATE,
    review=True,
    levers={"Change deductible": (home.DEDUCTIBLE,)},
    subject=_place,
    glossary={
        "extension": "The extension is extra dwelling coverage, as a share of the limit, in case rebuilding costs more."
    },
    warm=states_by_zip,
)
