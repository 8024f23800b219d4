"""Where the home is, whose it is, and when cover starts."""

from datetime import date

from core.facts.choices import Choice
from core.facts.dates import Date
from core.facts.fact import Answer, Facts, Refusal
from core.facts.places import STATES, State, Zip, state_of_zip
from core.facts.questionnaire import ask
from core.facts.rules import not_offered, starts_by
from core.facts.vocabulary_hints import phrases
from core.text.translation import N_, _

_NOT_THE_HOME = phrases(
    "insurance, some insurance, home insurance, house insurance, homeowners, coverage, a policy, a new policy, a car"
)


def _state_of_zip(home: Facts) -> str | None:
    return state_of_zip(home[ZIP]) if ZIP in home else None


def _zip_is_in_state(home: Facts) -> Refusal | None:
    state, actual = home.get(STATE), _state_of_zip(home)
    if state and actual and state != actual:
        conflict = _("ZIP code {zip} is in {state}, not {other_state}. Which state is the home in?").format(
            zip=home[ZIP], state=_(STATES[actual]), other_state=_(STATES[state])
        )
        return Refusal(conflict, unless={STATE.name: actual})
    return None


def _a_year_on(today: date) -> date:
    return today.replace(year=today.year + 1, day=28 if (today.month, today.day) == (2, 29) else today.day)


STATE: State = State(
    "state",
    "State",
    "Which state is the home in?",
    help="Rates and rules differ from state to state.",
    example="Ohio",
    words=("state",),
    chatter=phrases(
        "home, house, homeowner, homeowners insurance, property, residence, dwelling is, family, ho3, ho 3, "
        "ho5, ho 5, wife, husband, spouse, partner, kids, usa, live, living, first house, first home, home owners, "
        "unit"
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
    words=("zip", "zip code", "zipcode", "postal code", "code postal"),
    rules=(_zip_is_in_state, lambda home: not_offered(_state_of_zip(home), home)),
)
PURCHASE_STATUS: Choice[str] = Choice(
    "purchase_status",
    "Ownership",
    "[Do you|Does the client] own the home already, or [are you|are they] buying or refinancing it?",
    help="A purchase or a refinance usually means that a lender needs proof of insurance by closing.",
    words=("ownership", "purchase status"),
    yields="own",
    decoys=(
        *(f"{verb} {thing}" for verb in ("buy", "buying", "purchase", "purchasing") for thing in _NOT_THE_HOME),
        *phrases("refinanced, purchase price, own a car, own a truck, own a business, own a dog"),
    ),
    chatter=(
        *phrases(
            "about to, looking, will, going, trying, getting, need, free and clear, first time, process, mortgage, "
            "lender, bank, middle of, outright, the unit"
        ),
        *(f"{word} homeowners" for word in phrases("get, need, want, on, for, about")),
    ),
    vague=phrases("mine, ours, my own, our own, homeowner"),
    answers=(
        Answer(
            "own",
            "Own it",
            phrases(
                "own, owner, owner occ, owner occupied, own and live in, already own, paid off, bought, purchased, "
                "ours, mine, inherited, have a mortgage, paying a mortgage, owned, my own, our own, homeowner, "
                "mortgage paid off"
            ),
        ),
        Answer(
            "buying",
            "Buying",
            phrases(
                "buy, buyer, purchasing, purchase, new purchase, closing on, close on, under contract, in escrow, "
                "made an offer, offer accepted, put in an offer, homebuyer, before closing, before we close, "
                "before i close, until closing, we close in, we close next, closing is, closing date, not closed"
            ),
        ),
        Answer("refinancing", "Refinancing", phrases("refinance, refi, refiing, re fi")),
    ),
)
OCCUPANCY: Choice[str] = Choice(
    "occupancy",
    "Use",
    "Is it a primary home, a second home or a rental?",
    help="A home that stands empty or is rented out has more claims than one that its owner lives in.",
    words=("occupancy", "use"),
    chatter=phrases("ourselves, long term, short term, plan, planning, will, gonna, going, would, want, looking"),
    decoys=phrases("my landlord, our landlord, on vacation, good investment, second mortgage, second time, main thing"),
    vague=phrases("use, main, weekend, full time, part time, second, lake house, beach house"),
    answers=(
        Answer(
            "primary",
            "Primary home",
            phrases(
                "primary, primary residence, main, main home, main house, main residence, principal residence, live "
                "there, live in it, live here, living there, living in it, living here, live in the house, live in "
                "the home, full time, year round, owner occ, owner occupied, own and live in, moving in, move in, "
                "where we live, where i live, only home, house we live in, home we live in, house i live in, home i "
                "live in, permanent residence, permanent home, permanent address, only residence, reside there, "
                "reside here"
            ),
            terms=phrases("owner occupied, primary residence"),
        ),
        Answer(
            "secondary",
            "Second home",
            phrases(
                "secondary, second house, 2nd home, 2nd house, second residence, vacation, seasonal, weekend, "
                "weekend place, weekend home, weekend house, holiday home, summer home, summer house, summer place, "
                "winter home, winter house, winter place, getaway, part time, second, lake house, beach house"
            ),
            terms=phrases("seasonal, secondary residence"),
        ),
        Answer(
            "rental",
            "Rental property",
            phrases(
                "rent it out, rent out, renting it out, renting out, rented out, rent it to, renting it to, rented to, "
                "rental, have renters, tenants, investment, income property, landlord, lease it out, airbnb, "
                "tenants live there, tenants will live there, tenants living there, renters live there"
            ),
            terms=phrases("tenant occupied, rented to others, non owner occupied"),
        ),
        Answer(
            "not_the_owner",
            "Renting as a tenant",
            phrases(
                "renters insurance, renters policy, renters quote, rent it from, rent from, renting from, im a "
                "tenant, im a renter, we are tenants, we are renters"
            ),
            refusal="A tenant needs renters insurance, not an owner's policy.",
        ),
    ),
)
EFFECTIVE_DATE = Date(
    "effective_date",
    "Start date",
    "When should coverage start?",
    help="Coverage can start any day from today to a year ahead. For a purchase, that is usually the closing date.",
    example="the first of next month",
    words=phrases(
        "start, starting, start date, effective, effective date, begin, beginning, closing, closing on, close, "
        "close on, closing is, closing date, kick in, as of, eff, take possession, get the keys"
    ),
    vague=phrases("close"),
    ahead=True,
    rules=(starts_by("effective_date", _a_year_on, N_("a year")),),
)

OWNER_FACTS = (PURCHASE_STATUS, OCCUPANCY)
LIVED_IN, TENANT = (OCCUPANCY, "primary"), (OCCUPANCY, "not_the_owner")
LOCATION_ROW = ask(STATE, ZIP, question="Where is the home? I need the state and ZIP code.")


def place(home: Facts) -> str | None:
    return f"{_(STATES[home[STATE]])} {home.get(ZIP) or ''}".strip() if STATE in home else None
