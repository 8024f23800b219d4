"""Side questions and small talk, answered without a model. The open question follows each."""

import re

from core.application import Application
from core.contact import CONTACT, EMAIL, NAME
from core.facts.edits import Slot
from core.facts.sheet import Sheet
from core.graph.outcomes import Direct, Outcome
from core.handlers.following_up import NEEDED, is_under_way, office, standing
from core.presenter import answers
from core.reading.reader import topic
from core.replies import Column, Heading, Note, Reply, Table, say
from core.requests.commands import COMMANDS
from core.requests.request import Request
from core.turn import Turn
from core.wording import both

_WHY_CONSENT = "An agent has to finish the application, and I pass nothing on without consent."
_GLOSSARY = {
    "consent": _WHY_CONSENT,
    "permission": _WHY_CONSENT,
    "premium": "The premium is the price of the insurance.",
    "binding": "Non-binding means that this is only an estimate. Nothing is bought until an agent issues a policy.",
    "bind": "To bind coverage is to put it in force. Only an agent can do that.",
}
_BY_GATE = {
    "consent": _WHY_CONSENT,
    "confirm": "The price rests on these answers, so it's worth a quick check.",
    "product": "Each kind of insurance has its own questions.",
}


def commands(turn: Turn, made: Request) -> Outcome:
    table = Table(columns=(Column(title="Command"), Column(title="What it does")), rows=tuple(COMMANDS.items()))
    note = Note(text="Otherwise just answer in your own words. Correct anything at any time, or say “go back”.")
    heading = "That isn't a command. These are" if made.arg else "Commands"
    return Direct(Reply(parts=(Heading(text=heading), table, note)))


def define(turn: Turn, made: Request) -> None:
    asked = turn.conversation.asked
    lines = explanations(turn, made.arg) or help_on(turn, asked.slots if asked else ())
    if not lines and asked and asked.gate in _BY_GATE:
        lines = [_BY_GATE[asked.gate]]
    turn.say("\n".join(lines) or "Each answer goes into the price, or helps an agent to finish the application.")


def explanations(turn: Turn, text: str) -> list[str]:
    """The help for whatever the text names."""
    if not text:
        return []
    products = [turn.product] if turn.product else list(turn.office.products.values())
    glossary = {term: meaning for product in products for term, meaning in product.glossary.items()} | _GLOSSARY
    lines = [meaning for term, meaning in glossary.items() if re.search(rf"\b{term}", text, re.IGNORECASE)]
    for product in products:
        application = turn.application if turn.product else Application(number=0, product=product.id)
        sheet = turn.office.sheet(application, turn.today)
        slots = slots_named(turn, text, sheet)
        lines += [turn.worded(fact.help) for fact in map(sheet.fact, slots[:2]) if fact.help]
        if lines:
            saved = [slot for slot in slots[:2] if answers.is_saved(sheet, slot)]
            return [*dict.fromkeys(lines), *([answers.reminder(sheet, saved)] if saved else [])]
    return lines


def slots_named(turn: Turn, text: str, sheet: Sheet) -> list[Slot]:
    """ "Name" is the contact's while contact details are being taken, and a driver's otherwise."""
    slots, in_contact = topic(text, sheet), turn.place.stage == CONTACT.name
    return [slot for slot in slots if (sheet.row_of(slot)[0].name == CONTACT.name) == in_contact] or slots


def help_on(turn: Turn, slots: tuple[Slot, ...]) -> list[str]:
    sheet = turn.sheet
    helps = (sheet.fact(slot).help or sheet.fact(Slot(slot.name)).help for slot in slots if sheet.declared(slot))
    return [turn.worded(text) for text in dict.fromkeys(helps) if text]


def unsure(turn: Turn, made: Request) -> None:
    asked = turn.conversation.asked
    if asked and asked.slots:
        reassurance = "That's OK. A best guess will do for an estimate, and it can be changed later."
        turn.say("\n".join([reassurance, *help_on(turn, asked.slots)]))
    else:
        turn.say("That's OK, there's no hurry. Say “agent” if you'd like to talk it over with a person.")


def small_talk(turn: Turn, made: Request) -> None:
    if not turn.said:
        who = f"I'm the automated assistant of {turn.office.house.company}, not a person. Say “agent” to reach one."
        turn.say({"hello": "Hello!", "thanks": "You're welcome!"}.get(made.verb, who))


def binding(turn: Turn, made: Request) -> None:
    turn.say(f"No. {turn.office.wording('wording/disclosure')} An agent confirms the price and puts coverage in force.")


def elsewhere(turn: Turn, made: Request) -> None:
    company = turn.office.house.company
    turn.say(f"I only give quotes. For a claim, a bill or a policy, contact {company}; for legal advice, a lawyer.")
    turn.say(office(turn))


def withhold(turn: Turn, made: Request) -> None:
    asking = turn.hearing.asking
    if not turn.application.consent:
        regret = "I understand, but I can't finish without that one. “cancel” closes this quote."
        turn.say("\n".join([regret, *help_on(turn, asking)]))
        return
    needed = both(NEEDED.get(slot.name, NEEDED[NAME.name]) for slot in asking)
    borrowed = " The address of someone who can take a message will do." if Slot(EMAIL.name) in asking else ""
    turn.say(f"I understand, but I can't pass this to an agent without {needed}.{borrowed}")
    turn.say(f"Or say “never mind”, and get in touch with the office yourself. {office(turn)}")


def goodbye(turn: Turn, made: Request) -> Outcome | None:
    if turn.changed:
        return None
    if made.arg == "waiting":
        turn.say(standing(turn))
        if is_under_way(turn):
            # Nobody will call until the open question is answered.
            return None
    turn.parting = True
    days = turn.office.house.draft_days
    parting = (
        "Of course, take your time. “pdf” gets a copy to share." if made.arg == "conferring" else "Goodbye for now."
    )
    return Direct(say(f"{parting} Write any time in the next {days} days, and we'll pick up where we left off."))
