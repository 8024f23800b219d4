"""A lead, as the agent who claims it reads it."""

from core.application import Application
from core.facts.sheet import Sheet
from core.leads import Consent, LeadKind
from core.presenter import answers
from core.presenter import quote as presenter
from core.replies import Heading, Note, Part, Text

_HEADINGS: dict[LeadKind, str] = {"selection": "New lead", "referral": "Referral", "agent_request": "Agent requested"}


def card(
    kind: LeadKind,
    application: Application,
    sheet: Sheet,
    contact: dict[str, str],
    consent: Consent,
    reasons: tuple[str, ...],
) -> list[Part]:
    product = f", {application.product} insurance" if application.product else ""
    quote, option = application.quote, application.option
    lines = [" · ".join(text for name, text in contact.items() if name != "name")]
    if quote and option:
        lines.append(f"Chose {option.name} on quote {quote.id}: {presenter.price(option)}.")
    elif quote:
        lines.append(f"Saw quote {quote.id}, and has not chosen an option.")
    lines += reasons
    parts: list[Part] = [Heading(text=f"{_HEADINGS[kind]}: {contact['name']}{product}"), Text(text="\n".join(lines))]
    parts.append(answers.table(answers.rows_of(sheet)))
    given = "attested by an agent" if consent.attested else "given by the customer"
    parts.append(Note(text=f"Consent {given} at {consent.given_at:%Y-%m-%d %H:%M} UTC, to: “{consent.wording}”"))
    if quote and quote.demo:
        parts.append(Note(text=presenter.DEMO_WARNING))
    return parts
