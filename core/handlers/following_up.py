"""Asking for an agent, and the lead that comes of it."""

import secrets

from core.actions import digest
from core.contact import EMAIL, NAME, contact_details
from core.facts.validation import copied
from core.leads import Lead, LeadKind
from core.presenter import lead as presenter
from core.requests.request import Request
from core.turn import Turn
from core.wording import both

NOTHING_BOUND = "No coverage is bound, and no payment has been taken."
ON_FILE = "This request is already on file for an agent."
NEEDED = {NAME.name: "a name", EMAIL.name: "an email address"}


def office(turn: Turn) -> str:
    """How to reach the office, to follow any words that send someone there."""
    return turn.office.wording("wording/office")


def is_under_way(turn: Turn) -> bool:
    """Whether the consent or the contact details are being asked for."""
    return turn.place.stage in ("contact", "referral")


def standing(turn: Turn) -> str:
    """What can truthfully be said of a follow-up."""
    house = turn.office.house
    if is_under_way(turn):
        missing = [] if turn.application.consent else ["a yes to the consent question"]
        missing += [called for name, called in NEEDED.items() if name not in turn.application.facts]
        return (
            f"Once I have {both(missing or ['that'])}, this is left for an agent of {house.company}. "
            "Only an agent can confirm a price and put coverage in force."
        )
    if not turn.application.leads:
        return "Nothing has been passed on for this one, so nobody will be in touch yet. Say “agent” to ask for that."
    if house.leads_delivered:
        return f"An agent of {house.company} will follow up on the request, though I can't say when. {NOTHING_BOUND}"
    return f"The request is saved for {house.company}, but I can't say when an agent will see it. {office(turn)}"


def agent(turn: Turn, made: Request) -> None:
    application = turn.application
    if is_under_way(turn) and not turn.changed:
        turn.say("That's just where we are: this will go to an agent.")
        return
    if application.turned_down:
        # The no was to that choice too, so the agent is not told of it.
        application.selected = application.turned_down = None
    application.wants_agent = True
    if subject(turn) in application.leads:
        application.wants_agent = False
        turn.say(ON_FILE)
    else:
        turn.say("Of course. I'll take down the details for an agent.")


def subject(turn: Turn) -> str:
    """What a lead made now would be about."""
    application = turn.application
    if application.quote and application.selected and not application.wants_agent:
        return digest(application.quote.id, application.selected)
    return digest(application.wants_agent, sorted(application.facts.items()))


def _reasons(turn: Turn) -> tuple[str, ...]:
    """What an agent has to know that the facts do not show. A draft is judged by the book in force now."""
    application, unpriced = turn.application, turn.application.unpriced
    if turn.product and not application.rated:
        unpriced = turn.product.pricing.foreseen(turn.sheet.facts)
    return (*(unpriced.reasons if unpriced else ()), *application.cautions.values())


def make_lead(turn: Turn) -> str:
    """Returns what the customer can truthfully be told."""
    application, sheet, house = turn.application, turn.sheet, turn.office.house
    given, contact, reasons = application.consent, contact_details(application.facts), _reasons(turn)
    assert given
    kind: LeadKind = "agent_request" if application.wants_agent else "selection" if application.option else "referral"
    turn.leads.append(
        Lead(
            id=secrets.token_hex(8),
            person=turn.event.person,
            application=application.number,
            kind=kind,
            product=application.product,
            contact=contact,
            facts=copied(sheet.rated()),
            quote=application.quote,
            selected=application.selected,
            reasons=reasons,
            consent=given,
            card=tuple(presenter.card(kind, application, sheet, contact, given, reasons)),
        )
    )
    turn.reach("lead")
    application.leads.add(subject(turn))
    application.consent, application.wants_agent = None, False

    what = f"quote {application.quote.id}" if application.quote else "the request"
    if house.leads_delivered:
        return (
            f"Thank you. I'm passing {what} to an agent of {house.company}, who will follow up at {contact['email']}."
        )
    return (
        f"Thank you. I've saved {what} and the contact details for {house.company}. "
        f"I can't say when an agent will see them, so please get in touch if it's urgent. {office(turn)}"
    )
