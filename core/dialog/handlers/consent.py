"""Giving, refusing and taking back the consent to be contacted."""

from datetime import UTC, datetime

from core.dialog.handlers.bundles import chosen_with
from core.dialog.handlers.expiry import has_expired
from core.dialog.handlers.follow_up import NOTHING_BOUND, ON_FILE, is_on_file, request_agent
from core.dialog.save_answers import report
from core.dialog.turn import Turn
from core.facts.contact import CONTACT, NAME, contact_details
from core.facts.edits import Changes, Edit, Slot
from core.graph.outcomes import Ending, Finish, Stay
from core.messages.intents import Intent
from core.messages.replies import say
from core.quotes.lead import Consent
from core.state.pending import Decision, DecisionChoice
from core.text.translation import N_, _
from core.text.wording import join_with_and, mid_sentence, sentences

TOO_EARLY = N_("That was sent before I asked this, so I need the answer again.")
ASKING_AGAIN = N_("Nothing is passed on without a yes to this question, so here it is again.")


def give(turn: Turn) -> Ending | None:
    application, asked = turn.application, turn.conversation.asked
    # A yes in a message that also changes an answer was given for a price that no longer holds.
    if turn.changed or has_expired(turn):
        return None
    if not (asked and turn.follows(asked.moment)):
        return Stay(_(TOO_EARLY))
    consent = Consent(
        wording=asked.consent_wording,
        given_at=datetime.fromtimestamp(turn.event.received_at, UTC),
        given_by=turn.event.person.key,
        attested=turn.deps.config.audience == "agents",
    )
    application.give_consent(consent, filter(None, (at.choice for at in chosen_with(turn))))
    facts, insured = turn.sheet.facts, turn.product and turn.product.insured
    # A name that was copied from the answers is copied again, since that driver may have been removed.
    is_own = NAME in facts and f"copied {facts[NAME]}" not in application.told
    if insured and not is_own and (name := insured(facts)) and name != facts.get(NAME):
        application.mark_told(f"copied {name}")
        application.set_contact_details({NAME.name: name})
        report(turn, Changes(saved=[Slot(NAME.name)]))
    if turn.sheet.next_step(CONTACT):
        _offer_earlier_details(turn)
    return None


def _offer_earlier_details(turn: Turn) -> None:
    application = turn.application
    if turn.deps.config.audience == "agents" or "same person" in application.told:
        return
    earlier = [other for other in turn.conversation.recent if other is not application and other.leads]
    details = contact_details(earlier[-1].facts) if earlier else {}
    if "email" in details:
        application.mark_told("same person")
        edits = tuple(Edit(slot=Slot(name), value=value) for name, value in details.items())
        name, email = details.get("name"), details["email"]
        question = _("Is this for the same person as before: {name}, {email}?").format(name=name, email=email)
        turn.ask_first(Decision(question=question, ways=(DecisionChoice(label=_("Yes"), edits=edits),)))


def decline(turn: Turn) -> Ending | None:
    application = turn.application
    opening = _("No problem, the consent is withdrawn.") if application.consent else _("No problem.")
    if turn.changed or turn.refused or application.revisit:
        application.withdraw_consent()
        application.drop_agent_request()
        return None
    for other in chosen_with(turn):
        other.turn_down()
        other.close()
    application.turn_down()
    reassurance = _("Nothing has been passed on.")
    if application.leads:
        reassurance = _("Nothing new has been passed on, and the earlier request still stands.")
    if application.wants_agent:
        application.drop_agent_request()
        turn.say(sentences(opening, reassurance, _("If you change your mind, say “agent”.")))
        return None
    if application.leads:
        application.deselect()
    again = _("Say “show” to see the quote again.") if application.quote else ""
    return Finish(
        say(sentences(opening, reassurance, _("If you change your mind, say “go ahead”."), again), _(NOTHING_BOUND))
    )


def withdraw(turn: Turn, intent: Intent) -> Ending | None:
    """Withdraw the consent, whichever question is open."""
    turn.conversation.decisions = []
    return decline(turn)


def suspend(turn: Turn, intent: Intent) -> None:
    """The customer may have withdrawn the consent, so clear it and ask again."""
    turn.application.turn_down()
    turn.say(_("Nothing has been passed on.") if turn.intents else _("Nothing has been passed on, so let me check."))


def reconsider(turn: Turn, intent: Intent) -> None:
    """Put the consent question again. Only the answer to that counts."""
    application, turned_down = turn.application, turn.application.turned_down
    turn.conversation.decisions = [decision for decision in turn.conversation.decisions if decision.edits]
    if turn.changed:
        return
    if turned_down and turned_down.option:
        turn.say(_(ASKING_AGAIN))
        for other in turn.quoted[1:]:
            if other.turned_down and other.option and not other.leads:
                other.select(other.option)
        turn.intents.insert(0, Intent.of("select", turned_down.option))
    elif application.unpriced and not (application.unpriced.declined or application.leads):
        turn.say(_(ASKING_AGAIN))
        application.resume()
        application.forget_turning_down()
    elif not turned_down and is_on_file(turn):
        turn.say(_(ON_FILE))
    else:
        request_agent(turn, intent)


def details_just_typed(turn: Turn) -> list[Slot]:
    """The contact details that were the customer's last answer since the consent."""
    application, sheet = turn.application, turn.sheet
    details = [slot for slot in application.recent if slot in sheet and slot.name in contact_details(application.facts)]
    return [slot for slot in details if f"copied {sheet[slot]}" not in application.told]


def remove_details(turn: Turn, intent: Intent) -> None:
    """Remove the contact details that were just typed. Those that a lead needs are then asked for again."""
    details = details_just_typed(turn)
    labels = join_with_and(mid_sentence(turn.sheet.fact(slot).label) for slot in details)
    turn.application.remove_answers(slot.name for slot in details)
    turn.say(_("OK, I've taken off the {labels}.").format(labels=labels))
