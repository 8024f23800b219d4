"""The choice that a message makes in a decision, and the decisions that it leaves unanswered."""

from collections.abc import Sequence

from core.dialog.turn import Turn
from core.facts.answer_sheet import AnswerSheet
from core.facts.edits import Edit, Slot
from core.messages.intents import Intent
from core.state.pending import Decision, DecisionChoice
from core.text.translation import _
from core.text.wording import mid_sentence


def choice_made(turn: Turn, intent: Intent) -> DecisionChoice | None:
    """In the decision that was shown before the message was sent, and never in one that has been raised since."""
    asked, decision = turn.conversation.asked, turn.shown_decision
    if not (asked and decision and decision in turn.conversation.decisions and turn.follows(asked.moment)):
        return None
    if intent.verb == "yes" and asked.gate == "decision":
        return decision.ways[0]
    return next((way for at, way in enumerate(decision.ways) if intent == Intent.of("pick", at)), None)


def drop_decisions(turn: Turn, edits: Sequence[Edit] = (), *, may_wait: bool = False) -> None:
    """The message does not answer the pending decisions. With `may_wait`, keep a proposal or a question with several
    choices for one more turn. Tell the customer about a dropped one."""
    conversation = turn.conversation
    waiting, conversation.decisions = conversation.decisions, []
    if (review := next((decision for decision in waiting if decision.review), None)) and may_wait:
        conversation.decisions.append(review)
    elif review:
        turn.note(_("I haven't saved the declarations page. Send it again to use it."))
    may_wait = may_wait and not (conversation.asked and conversation.asked.repeated)
    for decision in (decision for decision in waiting if decision is not review):
        if decision.if_dropped:
            turn.note(decision.if_dropped)
        else:
            _drop_edits(turn, decision, edits, may_wait=may_wait)


def _drop_edits(turn: Turn, decision: Decision, edits: Sequence[Edit], *, may_wait: bool) -> None:
    sheet = turn.sheet
    proposed = [edit for edit in decision.edits if sheet.declared(edit.slot)]
    slots = [edit.slot for edit in proposed if decision.is_proposal or not _will_be_asked(sheet, edit)]
    if not slots or any(_replaces(edit, other) for edit in edits for other in proposed):
        return
    # The choices name records by position, which any other change to that list may shift.
    untouched = {slot.name for slot in slots}.isdisjoint(edit.slot.name for edit in edits)
    if may_wait and untouched and (len(decision.ways) > 1 or decision.is_proposal):
        turn.conversation.decisions.append(decision)
    elif decision.is_proposal:
        turn.note(_("I haven't saved what I showed you for a yes. I'll ask for anything that is still needed."))
    else:
        about = mid_sentence(sheet.fact(Slot(slots[0].name)).label)
        turn.note(
            _("My question about the {about} went unanswered, so I haven't made that change.").format(about=about)
        )


def _will_be_asked(sheet: AnswerSheet, edit: Edit) -> bool:
    """Whether the questionnaire has still to ask for it."""
    slot = edit.slot
    return slot not in sheet and (Slot(slot.name) not in sheet or slot.record in sheet)


def _replaces(edit: Edit, proposed: Edit) -> bool:
    return edit.slot in (proposed.slot, proposed.slot.record, Slot(proposed.slot.name))
