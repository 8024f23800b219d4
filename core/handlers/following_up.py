"""Asking for an agent, consenting to one, and the lead that comes of it."""

import secrets
from datetime import UTC, date, datetime

from core.actions import digest
from core.application import TurnedDown
from core.asked import Decision, Way
from core.contact import CONTACT, EMAIL, NAME, contact_details
from core.facts.edits import Edit, Slot
from core.facts.validation import copied
from core.graph.outcomes import Finish, Outcome, Stay
from core.leads import Consent, Lead, LeadKind
from core.presenter import lead as presenter
from core.replies import say
from core.requests.request import Request, request
from core.saving import save
from core.turn import Turn
from core.wording import both

NOTHING_BOUND = "No coverage is bound, and no payment has been taken."
TOO_EARLY = "That was sent before I asked this, so I need the answer again."
ASKING_AGAIN = "Nothing is passed on without a yes to this question, so here it is again."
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


def consent(turn: Turn) -> Outcome | None:
    application, asked = turn.application, turn.conversation.asked
    # A yes that comes with a change was said of a price that no longer stands.
    if turn.changed or has_expired(turn):
        return None
    if not (asked and turn.follows(asked.moment)):
        return Stay(TOO_EARLY)
    application.turned_down, application.recent = None, []
    application.consent = Consent(
        wording=asked.consent_wording,
        given_at=datetime.fromtimestamp(turn.event.received_at, UTC),
        given_by=turn.event.person.key,
        attested=turn.office.house.audience == "agents",
    )
    facts, insured = turn.sheet.facts, turn.product and turn.product.insured
    # A name that was only copied from the answers follows them, in case that person has since been taken off.
    is_own = NAME in facts and f"copied {facts[NAME]}" not in application.told
    if insured and not is_own and (name := insured(facts)) and name != facts.get(NAME):
        application.told.add(f"copied {name}")
        save(turn, [Edit(slot=Slot(NAME.name), value=name)])
    if turn.sheet.next_step(CONTACT):
        _offer_earlier_details(turn)
    return None


def _offer_earlier_details(turn: Turn) -> None:
    application = turn.application
    if turn.office.house.audience == "agents" or "same person" in application.told:
        return
    earlier = [other for other in turn.conversation.applications if other is not application and other.leads]
    details = contact_details(earlier[-1].facts) if earlier else {}
    if "email" in details:
        application.told.add("same person")
        edits = tuple(Edit(slot=Slot(name), value=value) for name, value in details.items())
        question = f"Is this for the same person as before: {details.get('name')}, {details['email']}?"
        turn.ask_first(Decision(question=question, ways=(Way(label="Yes", edits=edits),)))


def decline(turn: Turn) -> Outcome | None:
    application = turn.application
    opening = "No problem, the consent is withdrawn." if application.consent else "No problem."
    application.consent = None
    if turn.changed or turn.refused or application.revisit:
        application.wants_agent = False
        return None
    application.turned_down = _turning_down(turn)
    reassurance = f"{opening} Nothing has been passed on."
    if application.leads:
        reassurance = f"{opening} Nothing new has been passed on, and the earlier request still stands."
    if application.wants_agent:
        application.wants_agent = False
        turn.say(f"{reassurance} If you change your mind, say “agent”.")
        return None
    if application.leads:
        application.selected = None
    again = " Say “show” to see the quote again." if application.quote else ""
    return Finish(say(f"{reassurance} If you change your mind, say “go ahead”.{again}", NOTHING_BOUND))


def withdraw(turn: Turn, made: Request) -> Outcome | None:
    """Unlike a no, this is about the consent whatever question is open."""
    turn.conversation.decisions = []
    return decline(turn)


def suspend(turn: Turn) -> None:
    """The consent may have been taken back, so it has to be given again."""
    turn.application.consent, turn.application.turned_down = None, _turning_down(turn)
    turn.say("Nothing has been passed on." if turn.requests else "Nothing has been passed on, so let me check.")


def _turning_down(turn: Turn) -> TurnedDown:
    return TurnedDown(option=None if turn.application.wants_agent else turn.application.selected)


def reconsider(turn: Turn, made: Request) -> None:
    """Put the consent question again. Only the answer to that counts."""
    application, turned_down = turn.application, turn.application.turned_down
    if turn.changed:
        return
    if turned_down and turned_down.option:
        turn.say(ASKING_AGAIN)
        turn.requests.insert(0, request("select", turned_down.option))
    elif application.unpriced and not (application.unpriced.declined or application.leads):
        turn.say(ASKING_AGAIN)
        application.done, application.turned_down = False, None
    elif not turned_down and subject(turn) in application.leads:
        turn.say(ON_FILE)
    else:
        agent(turn, made)


def details_just_typed(turn: Turn) -> list[Slot]:
    """The contact details that were the customer's last answer since the consent."""
    application, sheet = turn.application, turn.sheet
    details = [slot for slot in application.recent if slot in sheet and slot.name in contact_details(application.facts)]
    return [slot for slot in details if f"copied {sheet[slot]}" not in application.told]


def has_expired(turn: Turn, *, choosing: bool = False) -> bool:
    """Nobody can be held to an expired price, so a choice from such a quote sends it back to be priced again."""
    quote = turn.application.quote
    if quote is None or not (choosing or turn.application.selected):
        return False
    if turn.today > quote.valid_through:
        turn.say(f"Quote {quote.id} has expired, so it has to be priced again before you choose.")
    elif quote.demo and turn.product and not turn.sheet.facts.book.demo:
        turn.say(f"Quote {quote.id} was made on demo rates, so it has to be priced again before you choose.")
    elif turn.product and turn.product.starts and (turn.sheet.facts.get(turn.product.starts) or date.max) < turn.today:
        turn.say(f"The start date on quote {quote.id} has passed, so it has to be priced again before you choose.")
    else:
        return False
    turn.application.reopen()
    return True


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
