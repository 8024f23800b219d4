"""Which facts to ask for next."""

from core.dialog.documents.remaining_questions import gathered
from core.dialog.turn import Turn
from core.facts.layout import QuestionStep


def open_step(turn: Turn) -> tuple[str, QuestionStep] | None:
    """The next facts to ask for before a price, and the name of their section."""
    application, sheet = turn.application, turn.sheet
    if revisit := [slot for slot in application.revisit if sheet.applies(slot)]:
        section, row = sheet.row_of(revisit[0])
        alongside = [slot for slot in revisit if sheet.row_of(slot)[1] is row]
        slots = tuple(slot for slot in alongside if row.together or slot.position == revisit[0].position)
        return section.name, QuestionStep(row, slots)
    if application.rated or application.done:
        return None
    steps = ((section, sheet.next_step(section)) for section in sheet.questionnaire.sections)
    first = next(((section.name, step) for section, step in steps if step), None)
    if first and application.current_policy and not application.has_postponed(first[1].slots[0]):
        return first[0], gathered(sheet, first[1])
    return (_first_not_postponed(turn) or first) if first and application.has_postponed(first[1].slots[0]) else first


def contact_step(turn: Turn) -> QuestionStep | None:
    """The contact details still to ask for, including any that the reader was unsure of."""
    sheet = turn.sheet
    doubted = {edit.slot for edit in turn.conversation.doubted}
    in_doubt = (step for step in sheet.steps(sheet.questionnaire.contact) if not doubted.isdisjoint(step.slots))
    return sheet.next_step(sheet.questionnaire.contact) or next(in_doubt, None)


def _first_not_postponed(turn: Turn) -> tuple[str, QuestionStep] | None:
    sheet, has_postponed = turn.sheet, turn.application.has_postponed
    for section in sheet.questionnaire.sections:
        for step in sheet.steps(section):
            missing = sheet.missing(step)
            # Part of a checklist is asked in its usual turn, as separate questions.
            if missing and not has_postponed(missing[0]) and not (step.row.checklist and missing != step.slots):
                return section.name, QuestionStep(step.row, missing)
    return None


def note_passing_over(turn: Turn) -> None:
    """Count a turn that saved other answers, and none to the open question."""
    asked, asking = turn.conversation.asked, turn.typed.asking
    was_open = asked and asked.slots == asking
    if was_open and turn.saved and not turn.refused and not any(slot in turn.sheet for slot in asking):
        turn.application.pass_over(asking)
