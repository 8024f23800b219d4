"""Edited and forwarded text. What it says is offered for a yes, and never saved or acted on at once."""

from collections.abc import Sequence
from dataclasses import replace

from core.dialog.agent_message import keep_for_the_agent
from core.dialog.decisions import drop_decisions
from core.dialog.handlers import navigation
from core.dialog.input.context import context_of
from core.dialog.proposals import proposal_for
from core.dialog.turn import Turn
from core.facts.answer_sheet import AnswerSheet
from core.facts.edits import Edit, Slot
from core.facts.validation import copied
from core.language.port import Meaning
from core.messages.intents import SWITCHES, Intent
from core.state.handled_events import HandledEvent
from core.state.pending import Decision
from core.text.translation import N_, _


def is_second_try(turn: Turn, edit_of: str) -> bool:
    """Whether the edited message saved nothing and its question is still open. The edit is then a new answer."""
    original, asked = turn.conversation.handled_message(edit_of), turn.conversation.asked
    if not turn.application.product and original:
        turn.application.take_opening()
        return True
    return bool(original and asked and not original.saved and original.ticket == asked.ticket)


def offer_edit(turn: Turn, text: str, edit_of: str) -> None:
    conversation, application = turn.conversation, turn.application
    original = conversation.handled_message(edit_of)
    turn.progressed = True
    if original and original.application != application.key:
        turn.say(
            _("You edited a message about another quote, so nothing has changed. Open that one, and tell me there.")
        )
        return
    requests = turn.deps.language.find_requests(text, context_of(turn))
    keep_for_the_agent(turn, requests.wishes, for_every_lead=True)
    text = requests.text or ("" if requests.wishes else text)
    if turn.deps.language.may_withdraw(text, answers_consent=bool(original and original.gate == "consent")):
        turn.intents.append(Intent.of("withdraw" if application.consent else "ask_to_withdraw"))
        return
    drop_decisions(turn)
    sheet = _before(turn.sheet, original) if original else turn.sheet
    asking = tuple(filter(sheet.declared, original.asking)) if original else turn.typed.asking
    reading = turn.deps.language.read_facts(text, replace(context_of(turn), sheet=sheet, asking=asking, recent=()))
    offered = _offer(turn, reading, N_("You edited an earlier message."))
    left_out = _left_out(turn.sheet, reading, original.saved) if original else []
    named = turn.deps.language.options_named(text, application.quote, by_name=True) if application.quote else []
    if left_out:
        turn.say(_("Your edit leaves me unsure of an earlier answer, so I'll ask again."))
        navigation.ask_again(turn, [*application.revisit, *left_out])
    elif not offered and len(named) == 1 and named != [application.selected]:
        turn.intents.append(Intent.of("offer", *named))
    elif not offered and not requests.wishes:
        turn.say(_("I saw your edit, and it changes none of the answers. To change one, name it with its new value."))


def with_forwarded(turn: Turn, meaning: Meaning, text: str) -> Meaning:
    """Forwarded words may choose the product. They are offered once the sender's own words have been applied."""
    turn.progressed = True
    turn.intents.append(Intent.of("forwarded", text))
    if turn.application.product or turn.application.wants_agent or any(at.verb in SWITCHES for at in meaning.intents):
        return meaning
    product = turn.deps.language.product_meant(text, context_of(turn))
    return replace(meaning, intents=(Intent.of("product", product), *meaning.intents)) if product else meaning


def offer_forwarded(turn: Turn, intent: Intent) -> None:
    if not (turn.application.product or turn.application.wants_agent):
        turn.say(_("I took nothing from the forwarded message yet. Please forward it again once we've started."))
        return
    context = replace(context_of(turn), sheet=turn.sheet, asking=(), recent=())
    reading = turn.deps.language.read_facts(intent.arg, context)
    if not _offer(turn, reading, N_("The forwarded message is someone else's words.")):
        turn.say(_("I found no new answers in the forwarded message. Please type whatever I should take from it."))


def _offer(turn: Turn, reading: Meaning, source: str) -> bool:
    """Ask whether to save what the reading would change. False if it would change nothing."""
    decisions = [*proposal_for(turn, Meaning(proposed=reading.edits, source=source)), *map(Decision.on, reading.doubts)]
    for decision in decisions:
        turn.ask_first(decision)
    return bool(decisions) or turn.refused


def _before(sheet: AnswerSheet, original: HandledEvent) -> AnswerSheet:
    """The sheet without what that message saved, so that its records are read into the places that they had."""
    before = replace(sheet, facts=replace(sheet.facts, values=copied(sheet.values)), followed=set())
    for slot in filter(before.__contains__, original.saved):
        if slot.field or slot.position is None:
            del before.around(slot).values[slot.field or slot.name]
    for name, length in original.lengths.items():
        if kept := before.values.pop(name, [])[:length]:
            before.values[name] = kept
    return before


def _left_out(sheet: AnswerSheet, reading: Meaning, saved: Sequence[Slot]) -> list[Slot]:
    """What the message gave before the edit, and no longer gives."""
    doubted: list[Edit] = [edit for doubt in reading.doubts for choice in doubt.alternatives for edit in choice.edits]
    given = {edit.slot for edit in (*reading.edits, *doubted)}
    named = {Slot(slot.name) for slot in given}
    return [
        slot
        for slot in saved
        if slot in sheet and str(slot) not in sheet.followed and slot not in named
        if given.isdisjoint((slot, Slot(slot.name)))
    ]
