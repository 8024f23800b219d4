"""Going back to earlier questions."""

from collections.abc import Iterable

from core.dialog.handlers.bundles import chosen_with
from core.dialog.handlers.earlier_quotes import undo
from core.dialog.next_question import open_step
from core.dialog.turn import Turn
from core.facts.answer_sheet import AnswerSheet
from core.facts.edits import Slot
from core.facts.records import Records
from core.graph.outcomes import Ending
from core.messages.intents import Intent
from core.presenter import answers
from core.state.pending import Decision
from core.text.translation import _


def back(turn: Turn, intent: Intent) -> Ending | None:
    application, sheet = turn.application, turn.sheet
    if turn.changed:
        return None
    if turn.place.stage == "contact":
        for chosen in (*chosen_with(turn), application):
            chosen.leave_follow_up()
        return None
    if turn.place.stage == "present" and application.previous_quote:
        return previous(turn, intent)
    current = found[1].slots[0] if (found := open_step(turn)) else None
    steps = [step.slots for section in sheet.questionnaire.sections for step in sheet.steps(section)]
    # Go back to the answered part of the current step, unless that step is already being asked again.
    end = next((at + (current not in sheet) for at, slots in enumerate(steps) if current and current in slots), None)
    given = [[at for at in _askable(sheet, slots) if at in sheet and str(at) not in sheet.followed] for slots in steps]
    application.ask_again(next(filter(None, reversed(given[:end])), []))
    if not application.revisit:
        turn.say(_("This is the first question."))
    return None


def ask_which(turn: Turn, intent: Intent) -> None:
    """A bare yes or no was given to several yes-or-no questions."""
    if turn.sheet.row_of(turn.typed.asking[0])[1].checklist:
        turn.say(_("Which ones?"))
    else:
        turn.say(_("Let's take those one at a time."))
        ask_again(turn, turn.typed.asking[:1])


def offer_previous(turn: Turn, intent: Intent) -> None:
    turn.ask_first(Decision.whether(_("Shall I go back to the previous choices?"), Intent.of("previous")))


def blank_record(turn: Turn) -> Slot | None:
    """The record being asked about, if it was added and nothing has been said of it."""
    sheet = turn.sheet
    for slot in turn.typed.asking[:1]:
        spare = slot.field and (slot.position or not sheet.records(slot.name).required)
        if spare and slot.record in sheet and sheet.is_blank(slot.record):
            return slot.record
    return None


def record_left_blank(turn: Turn, intent: Intent) -> Slot | None:
    """The record that goes away, if the intent is to go back from one that was only just added."""
    is_an_early_undo = intent == Intent.of("previous") and not turn.application.quotes
    return blank_record(turn) if intent.verb == "back" or is_an_early_undo else None


def previous(turn: Turn, intent: Intent) -> Ending | None:
    """Before the first quote, an undo goes back a question. It never takes back a change in its own message."""
    if turn.changed:
        return None
    return undo(turn, intent) if turn.application.quotes or intent.arg else back(turn, intent)


def redo(turn: Turn, intent: Intent) -> None:
    """Ask a whole section again, unless the message has already said what to change in it."""
    sheet = turn.sheet
    if (section := sheet.questionnaire.section(intent.arg)) and not (
        turn.changed or turn.refused or turn.conversation.decisions
    ):
        slots = [slot for step in sheet.steps(section) for slot in step.slots]
        ask_again(turn, turn.typed.meaning.mentioned or slots)


def change(turn: Turn, intent: Intent) -> None:
    ask_again(turn, [slot for slot in turn.sheet.slots() if (slot.field or slot.name) in intent.args])


def ask_what_was_mentioned(turn: Turn) -> None:
    if mentioned := [slot for slot in turn.typed.meaning.mentioned if slot not in turn.typed.asking]:
        ask_again(turn, [*turn.application.revisit, *mentioned])


def remind(turn: Turn, slots: Iterable[Slot]) -> None:
    """Repeat saved answers, without reopening a finished quote."""
    sheet = turn.sheet
    if saved := [slot for slot in slots if answers.is_saved(sheet, slot)]:
        turn.say(
            _("{reminder} If that should change, tell me the new answer.").format(
                reminder=answers.reminder(sheet, saved)
            )
        )


def ask_again(turn: Turn, slots: Iterable[Slot]) -> None:
    sheet = turn.sheet
    wanted = set(slots)
    # A list that may be empty is asked as a whole: keep it, add to it, or say that there are none.
    whole = {at.name for at in wanted if isinstance(fact := sheet.declared(at), Records) and not fact.required}
    whole &= {at.name for at in wanted if at.position is None}
    wanted |= {slot for slot in sheet.slots() if slot.field and wanted & {slot.record, Slot(slot.name)}}
    wanted = {slot for slot in wanted if not (slot.field and slot.name in whole)}
    in_order = [
        slot for section in sheet.questionnaire.sections for step in sheet.steps(section) for slot in step.slots
    ]
    turn.application.ask_again(slot for slot in in_order if slot in wanted and sheet.applies(slot))
    turn.progressed |= bool(turn.application.revisit)


def keep(turn: Turn, intent: Intent) -> None:
    asked, application = turn.conversation.asked, turn.application
    kept = application.revisit if intent.arg == "all" or not asked else asked.slots
    application.stop_asking(kept)


def postpone(turn: Turn, intent: Intent) -> None:
    """When no other question is left, they get the help for someone who is unsure."""
    asking = turn.typed.asking
    turn.application.postpone(asking)
    turn.application.stop_asking(asking)
    if (found := open_step(turn)) and found[1].slots[0] in asking:
        turn.intents.append(Intent.of("unsure"))
    elif not all(slot in turn.sheet for slot in asking):
        turn.say(_("OK, I'll come back to that."))


def _askable(sheet: AnswerSheet, slots: Iterable[Slot]) -> list[Slot]:
    """A list that has records is asked through their fields."""
    return [
        slot
        for slot in slots
        if sheet.applies(slot) and not (isinstance(sheet.declared(slot), Records) and sheet.count(slot.name))
    ]
