"""The one step that saves answers. It saves what is certain, proposes the rest, and queues the intents."""

from dataclasses import replace

from core.dialog.agent_message import keep_for_the_agent
from core.dialog.decisions import choice_made, drop_decisions
from core.dialog.handlers import navigation, redirects
from core.dialog.handlers.what_if import is_about_the_risk
from core.dialog.proposals import proposal_for, with_pending_proposal
from core.dialog.save_answers import save
from core.dialog.turn import Turn
from core.facts.contact import NAME
from core.facts.edits import Edit, Slot
from core.facts.validation import trial
from core.language.port import Meaning
from core.messages.intents import ASIDES, VIEWS, Intent
from core.state.pending import Decision, DecisionChoice
from core.text.translation import _
from core.text.wording import mid_sentence

_ANSWERS = ("yes", "no", "pick")


def apply(turn: Turn, meaning: Meaning) -> None:
    turn.typed.meaning = meaning
    if not any(intent.verb in ("no", "withdraw") for intent in meaning.intents) or meaning.edits:
        keep_for_the_agent(turn, meaning.wishes, for_every_lead=True)
    keep_for_the_agent(turn, meaning.remark, for_every_lead=False)
    if is_about_the_risk(turn, meaning):
        turn.supposed = (*meaning.edits, *meaning.proposed)
        turn.typed.meaning = meaning = Meaning(intents=(Intent.of("what_if"), *meaning.intents))
    meaning = _without_choosing(turn, with_pending_proposal(turn, meaning))
    _drop_unanswered_decisions(turn, meaning)
    meant, intents = _split_intents(turn, meaning)
    turn.intents += intents
    if decision := _whether_another_client(turn, meaning):
        save(turn, meant)
        turn.ask_first(decision)
        turn.typed.meaning = replace(meaning, unread="")
        return

    # The typed values come last, so that "yes, 450,000" overrides the amount that was asked about.
    save(turn, [*meant, *meaning.edits], [*proposal_for(turn, meaning), *map(Decision.on, meaning.doubts)])
    redirects.offer_for_answers(turn, (*meaning.edits, *meaning.proposed))
    if meaning.supposes and turn.changed and turn.application.quotes:
        turn.say(_("Say “undo” to go back to the previous quote."))
    if meaning.amends and not meaning.unread:
        navigation.ask_what_was_mentioned(turn)
    _check_what_was_touched(turn, meaning)


def _split_intents(turn: Turn, meaning: Meaning) -> tuple[list[Edit], list[Intent]]:
    """The edits that some intents stand for, and the intents that are left for their handlers."""
    edits: list[Edit] = []
    intents: list[Intent] = []
    for intent in meaning.intents:
        if choice := choice_made(turn, intent):
            turn.close_decision()
            edits += choice.edits
            intents += filter(None, [choice.request])
        elif intent.verb == "add":
            turn.application.stop_asking([Slot(intent.arg)])
            edits.append(Edit(slot=Slot(intent.arg, turn.sheet.count(intent.arg)), value={}))
        elif not meaning.edits and (blank := navigation.record_left_blank(turn, intent)):
            edits.append(Edit(slot=blank, remove=True))
        else:
            intents.append(intent)
    return edits, intents


def _check_what_was_touched(turn: Turn, meaning: Meaning) -> None:
    """A saved answer that unread words may have changed is asked again, or repeated if a model has read them."""
    given = {slot for edit in (*meaning.edits, *meaning.proposed) for slot in (edit.slot, Slot(edit.slot.name))}
    touched = [slot for slot in meaning.touched if slot not in given and not meaning.supposes]
    touched = _repeat_records(turn, touched)
    moves_on = any(intent.verb not in (*ASIDES, *_ANSWERS, "select", "offer") for intent in meaning.intents)
    if meaning.is_from_a_model or moves_on or turn.application.wants_agent:
        navigation.remind(turn, dict.fromkeys((*meaning.left_alone, *touched)))
    elif touched:
        navigation.ask_again(turn, [*turn.application.revisit, *touched])
        if asked := [slot for slot in touched if slot in turn.application.revisit]:
            labels = dict.fromkeys(mid_sentence(turn.sheet.fact(slot).label) for slot in asked)
            turn.say(
                _("That may change what I have, so I'll ask again about: {labels}.").format(labels=", ".join(labels))
            )


def _repeat_records(turn: Turn, touched: list[Slot]) -> list[Slot]:
    """A record is repeated whole when it is not clear which of its answers is meant. Returns the other slots."""
    records = [slot for slot in touched if slot.position is not None and not slot.field]
    navigation.remind(turn, (slot for slot in turn.sheet.slots() if slot.field and slot.record in records))
    return [slot for slot in touched if slot not in records]


def _without_choosing(turn: Turn, meaning: Meaning) -> Meaning:
    """A choice waits, once, for a proposal that would change the prices."""
    asked, others = turn.conversation.asked, tuple(intent for intent in meaning.intents if intent.verb != "select")
    would_change = meaning.proposed and trial(turn.sheet, meaning.proposed)[0].values != turn.sheet.values
    is_waiting = would_change or (turn.conversation.proposal and asked and not asked.repeated)
    if not is_waiting or others == meaning.intents:
        return meaning
    turn.say(_("Please answer this before you choose, since it may change the prices."))
    turn.progressed = True
    return replace(meaning, intents=others)


def _drop_unanswered_decisions(turn: Turn, meaning: Meaning) -> None:
    verbs = {intent.verb for intent in meaning.intents}
    moves_on = bool(verbs - {*ASIDES, *VIEWS})
    if verbs.isdisjoint(_ANSWERS) and (meaning.edits or meaning.proposed or meaning.doubts or verbs - set(ASIDES)):
        drop_decisions(turn, [*meaning.edits, *meaning.proposed], may_wait=not (meaning.doubts or moves_on))


def _whether_another_client(turn: Turn, meaning: Meaning) -> Decision | None:
    """An agent who names someone else may have moved on to their next client."""
    client = turn.application.facts.get(NAME.name)
    edits = (*meaning.edits, *(edit for edit in meaning.proposed if edit.slot == Slot(NAME.name)))
    if turn.deps.config.audience != "agents" or not client or not turn.typed.text:
        return None
    names = (str(edit.value) for edit in edits if edit.slot == Slot(NAME.name))
    if not (other := next((name for name in names if name.casefold() != client.casefold()), None)):
        return None
    new_client = DecisionChoice(
        label=_("New client"), request=Intent.of("new", turn.application.product, turn.typed.text)
    )
    question = _("Is {other} a new client, or a correction of this one's name?").format(other=other)
    return Decision(question=question, ways=(new_client, DecisionChoice(label=_("Correction"), edits=edits)))
