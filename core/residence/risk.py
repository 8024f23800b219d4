"""Claims and protection."""

from decimal import Decimal

from core.facts.choices import Choice, YesNo
from core.facts.fact import Answer, Facts
from core.facts.numbers import Amount, Year
from core.facts.questionnaire import ask, checklist
from core.facts.records import Records
from core.facts.vocabulary_hints import phrases
from core.text.translation import _
from core.text.wording import mid_sentence

CLAIM_YEARS = 5
"""Claims count if they are from this year or from this many years before it."""


def _too_old_to_count(claim: Facts) -> str | None:
    first = claim.today.year - CLAIM_YEARS
    if CLAIM_YEAR in claim and claim[CLAIM_YEAR] < first:
        return _("Only claims from {first} on count, so I've left out the one from {claim_year}.").format(
            first=first, claim_year=claim[CLAIM_YEAR]
        )
    return None


def _claim_title(claim: Facts) -> str | None:
    year, cause = claim.values.get(CLAIM_YEAR.name), claim.get(CLAIM_TYPE)
    if not cause:
        return _("{year} claim").format(year=year) if year else None
    # English has a word for each cause in its value, and other languages only in its label.
    label = CLAIM_TYPE.show(cause)
    cause = cause if _(label) == label else mid_sentence(_(label))
    return _("{year} {cause} claim").format(year=year, cause=cause) if year else _("{cause} claim").format(cause=cause)


CLAIM_YEAR = Year("year", "Year", "What year was {it}?", example="2025", at_least=1900, vague=phrases("year"))
CLAIM_TYPE: Choice[str] = Choice(
    "type",
    "Cause",
    "Was {it} for water, fire, wind, theft, liability or something else?",
    answers=(
        Answer(
            "water",
            "Water",
            phrases(
                "leak, leaking, leaky, leaked, burst pipe, pipe burst, pipe, broken pipe, frozen pipe, plumbing "
                "leak, roof leak, water heater, flood, flooded, flooding"
            ),
        ),
        Answer("fire", "Fire", phrases("smoke damage, lightning, wildfire")),
        Answer(
            "wind",
            "Wind or hail",
            phrases("hail, hailstorm, storm, windstorm, hurricane, tornado"),
            terms=phrases("windstorm, wind hail"),
        ),
        Answer(
            "theft",
            "Theft",
            phrases(
                "burglary, burglarized, break in, broke in, broke into, broken into, stolen, stole, robbery, robbed"
            ),
        ),
        Answer("liability", "Liability", phrases("dog bite, dog bit, slip and fall, slipped, lawsuit, sued")),
        Answer("other", "Other", phrases("something else, vandalism")),
    ),
    vague=phrases("other, something else, cause, type"),
    chatter=phrases(
        "kitchen, bathroom, burst, broke, dishwasher, washer, washing, machine, laundry, toilet, sink, shower, tub, "
        "bathtub, fridge, refrigerator, ice, maker, hose, valve, faucet, ceiling, floor, wall, window, door, fence, "
        "gutter, siding, shed, garage, chimney, tree, branch, limb, fell, blew, knocked, tore, ripped, hit, damaged, "
        "ruined, overflowed, froze, frozen, cracked, grease, dryer, oven, candle, bike, bicycle, tool, laptop, "
        "jewelry, tv, electronic, package, delivery, guy, guest, visitor, mailman, someone, somebody, dog, bit, step, "
        "stair, sidewalk, driveway, repair, fixed, settled, settlement, covered, reimbursed, bad, huge, nasty"
    ),
    yields="other",
)
CLAIM_AMOUNT = Amount(
    "amount",
    "Amount",
    "About how much was paid on {it}?",
    example="$4,000",
    at_most=10_000_000,
    step=Decimal("0.01"),
    words=phrases("paid out, payout"),
    vague=phrases("amount"),
)
CLAIMS = Records(
    "claims",
    "Claims",
    "Any home insurance claims in the past five years? For each, I need the year, the cause and the amount.",
    help="Past claims predict future ones. Those from this year and the five before it count.",
    example="a wind claim last year for $4,000",
    words=phrases("loss, prior claim, prior loss, previous claim, past claim"),
    chatter=phrases(
        "filing, never owned before, never even owned before, never owned a home, never owned a house, had to use it"
    ),
    decoys=phrases("car accident, auto accident, car claim, auto claim, ourselves, out of pocket"),
    identity=(CLAIM_TYPE,),
    denials=phrases("claim free, loss free, clean history"),
    noun="claim",
    fields=(CLAIM_YEAR, CLAIM_TYPE, CLAIM_AMOUNT),
    at_most=10,
    title=_claim_title,
    leave_out=_too_old_to_count,
)

_PROTECTION = "Alarms and sprinklers can earn a discount. A monitored alarm is one that alerts a company."
SMOKE_ALARMS = YesNo(
    "smoke_alarms",
    "Smoke alarms",
    "Are there smoke alarms?",
    help=_PROTECTION,
    words=phrases(
        "smoke alarm, smoke detector, smoke, fire alarm, detector, alarm for smoke, alarm for fire, alarm of smoke, "
        "alarm of fire"
    ),
    vague=phrases("smoke, detector"),
    chatter=phrases("hallway, extinguisher, fire extinguisher, equipped"),
    decoys=phrases("co detector, carbon monoxide detector, carbon monoxide alarm, co alarm"),
)
BURGLAR_ALARM = YesNo(
    "burglar_alarm",
    "Burglar alarm",
    "Is there a burglar alarm?",
    help=_PROTECTION,
    words=phrases(
        "burglar alarm, burglar, burglary alarm, security system, security alarm, security, alarm system, "
        "alarm, intruder alarm, adt, simplisafe, vivint"
    ),
    chatter=phrases("camera, ring, doorbell"),
    decoys=phrases("security camera, good security, social security, car alarm, alarm clock, for security"),
)
MONITORED_ALARM = YesNo(
    "monitored_alarm",
    "Monitored alarm",
    "Is an alarm monitored by a company?",
    help=_PROTECTION,
    words=phrases("monitored, monitoring, alarm monitoring, central station, adt, calls the police"),
    chatter=phrases("company, professionally, 24/7, monitors"),
    denials=phrases("unmonitored, nobody monitors, no one monitors, self monitored, local only"),
    said_of=(SMOKE_ALARMS, BURGLAR_ALARM),
)
SPRINKLERS = YesNo(
    "sprinklers",
    "Fire sprinklers",
    "Are there fire sprinklers?",
    help=_PROTECTION,
    words=phrases("sprinkler, sprinklered, fire sprinkler, sprinkler system"),
    chatter=phrases("interior, indoor, ceiling"),
    decoys=phrases(
        "lawn sprinkler, sprinkler in the lawn, sprinkler for the lawn, yard sprinkler, garden sprinkler, irrigation, "
        "sprinkler in the yard, sprinkler for the yard, sprinkler out back, sprinkler out front, "
        "sprinkler outside, outdoor sprinkler, outside sprinkler"
    ),
)

CLAIM_ROWS = (
    ask(CLAIMS),
    ask(*CLAIMS.fields, of=CLAIMS, question="What year was {it}, what caused it and what was paid?"),
)
PROTECTION_ROW = checklist(
    "Protection",
    SMOKE_ALARMS,
    BURGLAR_ALARM,
    MONITORED_ALARM,
    SPRINKLERS,
    question="Which of these does it have: smoke alarms, a burglar alarm, alarm monitoring, fire sprinklers?",
)
