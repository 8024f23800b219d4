"""Claims, hazards and protection."""

from decimal import Decimal

from core.facts.choices import Choice, YesNo
from core.facts.fact import Answer, Facts
from core.facts.numbers import Amount, Year
from core.facts.records import Records
from core.facts.spoken import said

CLAIM_YEARS = 5
"""Claims count for this year and so many before it."""


def _too_old_to_count(claim: Facts) -> str | None:
    first = claim.today.year - CLAIM_YEARS
    if CLAIM_YEAR in claim and claim[CLAIM_YEAR] < first:
        return f"Only claims from {first} on count, so I've left out the one from {claim[CLAIM_YEAR]}."
    return None


def _claim_title(claim: Facts) -> str | None:
    known = [str(claim.values[fact.name]) for fact in (CLAIM_YEAR, CLAIM_TYPE) if fact in claim]
    return f"{' '.join(known)} claim" if known else None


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
            said("burglary, burglarized, break in, broke in, broke into, broken into, stolen, stole, robbery, robbed"),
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
_PAID_OUT = said("they paid, insurance paid, insurer paid, insurance company paid, paid out, payout")
CLAIMS = Records(
    "claims",
    "Claims",
    "Any home insurance claims in the past five years? For each, I need the year, the cause and the amount.",
    help="Past claims predict future ones. Those from this year and the five before it count.",
    example="a wind claim last year for $4,000",
    words=said("loss"),
    decoys=said("car accident, auto accident, car claim, auto claim"),
    signs=_PAID_OUT,
    vague=_PAID_OUT,
    identity=(CLAIM_TYPE,),
    denials=said("claim free, loss free, clean history"),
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
    chatter=said(
        "in ground, inground, above ground, fenced, fence, hot tub, heated, saltwater, "
        "salt water, screened, screened in, enclosed, gated, netted, hardwired, wired, battery, hazards, features"
    ),
    decoys=said("pool table, community pool, neighborhood pool, shared pool, kiddie pool, hoa pool, hoa"),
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
    words=said("smoke alarm, smoke detector, smoke, fire alarm, detector, alarm for smoke, alarm for fire"),
    vague=said("smoke, detector"),
    chatter=said("hallway, extinguisher, fire extinguisher"),
    decoys=said("co detector, carbon monoxide detector, carbon monoxide alarm, co alarm"),
)
BURGLAR_ALARM = YesNo(
    "burglar_alarm",
    "Burglar alarm",
    "Is there a burglar alarm?",
    help=_PROTECTION,
    words=said(
        "burglar alarm, burglar, burglary alarm, security system, security alarm, security, alarm system, "
        "alarm, intruder alarm, adt, simplisafe, vivint"
    ),
    chatter=said("camera, ring, doorbell"),
    decoys=said("security camera, social security, car alarm, alarm clock, for security"),
)
MONITORED_ALARM = YesNo(
    "monitored_alarm",
    "Monitored alarm",
    "Is an alarm monitored by a company?",
    help=_PROTECTION,
    words=said("monitored, monitoring, alarm monitoring, central station, adt, calls the police"),
    chatter=said("company, professionally, 24/7, monitors"),
    denials=said("unmonitored, nobody monitors, no one monitors, self monitored, local only"),
    said_of=(SMOKE_ALARMS, BURGLAR_ALARM),
)
SPRINKLERS = YesNo(
    "sprinklers",
    "Fire sprinklers",
    "Are there fire sprinklers?",
    help=_PROTECTION,
    words=said("sprinkler, fire sprinkler, sprinkler system"),
    chatter=said("interior, indoor, ceiling"),
    decoys=said(
        "lawn sprinkler, sprinkler in the lawn, sprinkler for the lawn, yard sprinkler, garden sprinkler, irrigation, "
        "sprinkler outside, outdoor sprinkler, outside sprinkler"
    ),
)
