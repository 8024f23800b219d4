"""Prior insurance and incidents."""

from core.facts.choices import Choice, YesNo
from core.facts.dates import Month, months_between
from core.facts.fact import Answer, Facts
from core.facts.records import Position, Records
from core.facts.vocabulary_hints import phrases
from core.products.auto.facts.drivers import DRIVERS
from core.text.translation import _, pgettext
from core.text.wording import mid_sentence

INCIDENT_MONTHS = 60


def _too_old_to_count(incident: Facts) -> str | None:
    if MONTH in incident and months_between(incident[MONTH], incident.today) > INCIDENT_MONTHS:
        # The month matters only in the cut-off year, and only then is the customer sure to have given it.
        is_close = months_between(incident[MONTH].replace(month=12), incident.today) <= INCIDENT_MONTHS
        when = MONTH.show(incident.values[MONTH.name]) if is_close else incident[MONTH].year
        return _("Only the past {incident_months} months count, so I've left out the incident in {when}.").format(
            incident_months=INCIDENT_MONTHS, when=when
        )
    return None


def _incident_title(incident: Facts) -> str | None:
    if INCIDENT_TYPE not in incident:
        return None
    return pgettext("an incident's title", "{kind}").format(
        kind=mid_sentence(_(INCIDENT_TYPE.show(incident[INCIDENT_TYPE])))
    )


CURRENTLY_INSURED = YesNo(
    "currently_insured",
    "Currently insured",
    "[Do you|Does the client] have auto insurance now?",
    help="In most states, being insured already earns a discount.",
    words=phrases(
        "insured, currently insured, current insurance, have insurance, has insurance, have coverage, have car "
        "insurance, have auto insurance, have a policy, covered, insurance, coverage now, geico, progressive, "
        "state farm, allstate, usaa, liberty mutual, farmers, nationwide, travelers, chubb, erie, amica, safeco, "
        "esurance, hartford, american family, farm bureau, auto owners, currently with, been with, im with, "
        "with mercury, have mercury, got mercury, "
        "on my parents policy, on my parents plan, on my parents insurance, have ins, have it now"
    ),
    decoys=phrases(
        "was with, was insured, were insured, had insurance, uninsured motorist, underinsured motorist, "
        "uninsured driver, uninsured coverage, home insurance, renters insurance, life insurance"
    ),
    chatter=phrases("switching"),
    vague=phrases(
        "insurance, covered, not now, not right now, have it now, currently with, been with, im with, erie, hartford"
    ),
    denials=phrases("uninsured, not now, not right now, never had insurance, never been insured"),
)
COVERAGE_LAPSE = YesNo(
    "coverage_lapse",
    "Lapse in coverage",
    "Has coverage lapsed at any time in the past 12 months?",
    help="A lapse is a stretch without auto insurance. In most states, one in the past 12 months raises the price.",
    words=phrases(
        "lapse, lapsed, gap, gap in coverage, break in coverage, break, lapse in insurance, gap in insurance, "
        "interruption, interrupted, laps, expired, ran out"
    ),
    decoys=phrases("gap insurance, gap coverage, years ago"),
    vague=phrases(
        "break, expired, ran out, whole time, entire time, always had it, never missed a payment, "
        "never missed a day, never stop"
    ),
    denials=phrases(
        "continuous, continuously, continuous coverage, uninterrupted, whole time, always had it, lapse free, "
        "entire time, never missed a payment, never missed a day, never stop"
    ),
)
INCIDENT_TYPE: Choice[str] = Choice(
    "type",
    "Kind",
    "Was {it} an at-fault accident, a not-at-fault accident, a violation or a comprehensive claim?",
    answers=(
        Answer(
            "at_fault_accident",
            "At-fault accident",
            phrases(
                "at fault, my fault, her fault, his fault, i caused, i rear ended, i hit, i backed into, i ran "
                "into, backed into a, rear ended someone, rear ended somebody, af accident, aaf, "
                "i hit her, i hit him, i hit them"
            ),
        ),
        Answer(
            "not_at_fault_accident",
            "Not-at-fault accident",
            phrases(
                "not at fault, not my fault, not her fault, not his fault, no fault, their fault, other driver's "
                "fault, other driver at fault, other guy's fault, other person's fault, other guy at fault, someone "
                "else's fault, got rear ended, was rear ended, rear ended me, rear ended by, hit me, hit my car, "
                "hit us, hit her, hit him, got hit, was hit, backed into me, ran into me, t boned me, got t boned, "
                "sideswiped me, hit from behind, were rear ended, got sideswiped, was sideswiped, was backed into, "
                "naf, hit my parked car, hit our parked car, hit our car, hit my truck, hit my parked truck, "
                "hit while parked, backed into my car, they were at fault, they at fault, other party at fault, "
                "other car at fault"
            ),
        ),
        Answer(
            "violation",
            "Violation",
            phrases(
                "ticket, ticketed, tix, viol, speeding, citation, cited, dui, dwi, red light, stop sign, moving "
                "violation, reckless driving, pulled over"
            ),
            terms=("moving violation",),
        ),
        Answer(
            "comprehensive_claim",
            "Comprehensive claim",
            phrases(
                "comprehensive, comp claim, comp, hail, windshield, glass, deer, deer hit me, hit a deer, i hit a "
                "deer, stolen, theft, broke into, broken into, break in, vandalism, vandalized, flood, tree fell"
            ),
        ),
    ),
    vague=phrases("kind, type, red light, stop sign"),
    chatter=phrases(
        "someone, somebody, guy, lady, woman, cracked, chipped, ran, running, rolling, rolled, light, at a red light, "
        "at a stop sign, pole, post, mailbox, fence, tree, wall, guardrail, curb, ditch, bumper, mirror, rock, "
        "highway, freeway, interstate, intersection, traffic, stoplight, lot, parking lot, ice, icy, snow, rain, "
        "storm, slid, stopped, mph, zone, limit, dented, scraped, damaged, dumb, stupid, bad"
    ),
)
MONTH = Month("month", "Month", "In which month and year was {it}?", example="May 2025", vague=phrases("month"))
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
    words=phrases(
        "acc, viol, tix, accident, ticket, violation, claim, crash, wreck, fender bender, citation, cited, ticketed, "
        "dui, dwi, at fault accident, not at fault accident, comprehensive claim, comp claim, moving violation, af "
        "accident"
    ),
    chatter=phrases("record, driving record, history, careful driver, safe driver, good driver"),
    decoys=phrases(
        "parking ticket, ticket for parking, home claim, homeowners claim, warning, warned, let me off, near miss, "
        "close call"
    ),
    denials=phrases(
        "clean record, clean driving record, record is clean, clean history, clean driving history, spotless "
        "record, perfect record, perfect driving record, accident free"
    ),
    signs=phrases(
        "got rear ended, was rear ended, rear ended me, i rear ended, hit a deer, i hit a deer, pulled over, "
        "speeding, at fault, not at fault, rear ended someone, rear ended somebody"
    ),
    noun="incident",
    fields=(INCIDENT_TYPE, MONTH, DRIVER),
    at_most=20,
    title=_incident_title,
    leave_out=_too_old_to_count,
)
