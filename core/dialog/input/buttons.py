"""What a button press means."""

from core.dialog.input.answers import answer_edits
from core.dialog.input.forms import FORM_VERBS
from core.dialog.input.text import meaning_of
from core.dialog.turn import Turn
from core.facts.validation import trial
from core.language.port import Meaning
from core.messages.button_payloads import ANY_TIME, ButtonPayload, digest, read_payload
from core.messages.events import Press
from core.messages.intents import VIEWS, Intent
from core.messages.replies import ANSWER, Note, Reply
from core.messages.subjects import Subject
from core.text.translation import _

DOUBLE_PRESS_SECONDS = 10

_REUSABLE = (*VIEWS, "form", "open", "new")
"""A press of these buttons leaves their message as it is."""
_OF_ANY_QUOTE = ("show", "compare", "explain", "pdf", "history", "bundle", "grid", "open", "select")
"""These buttons under a quote still work once it is no longer the open one, and are then about that quote."""


def is_double(turn: Turn, press: Press) -> bool:
    """Whether this repeats the last event, which was the same press. An outage can delay either one's arrival."""
    last, now = turn.conversation.last_press, turn.event.sent_at
    this = digest(press.action, sorted(press.entries.items()))
    if last and last[0] == this and abs(now - last[1]) < DOUBLE_PRESS_SECONDS:
        return True
    turn.conversation.last_press = (this, now)
    return False


def interpret_press(turn: Turn, press: Press) -> Meaning:
    turn.progressed = True
    if (action := read_payload(press.action, turn.event.person)) is None:
        turn.say(_("I can't use that button, so nothing has changed."))
        return Meaning()
    request = action.request
    if request.verb in _OF_ANY_QUOTE and (owner := turn.conversation.owner_of(action.scope)):
        if request.verb == "select" and owner.quote and owner.quote.id == action.scope:
            _show_choice(turn, press, action, "")
        return meaning_of(turn, Subject.of(request)._replace(quotes=(action.scope,)).intent(request.verb))
    if not _is_current(turn, action):
        turn.say(_("That button is out of date, so nothing has changed. Here is where things stand."))
        if turn.application.quote and not turn.typed.asking:
            turn.intents.append(Intent.of("show"))
        return Meaning()
    if request.verb in FORM_VERBS:
        return Meaning(intents=(request,) if turn.product else (Intent.of("product", request.arg), request))
    if request.verb == "answer":
        return _take_answer(turn, press, action)
    if request.verb not in _REUSABLE:
        _show_choice(turn, press, action, "")
    return meaning_of(turn, request)


def _is_current(turn: Turn, action: ButtonPayload) -> bool:
    application, asked = turn.application, turn.conversation.asked
    if action.request.verb in FORM_VERBS:
        offered = action.request.arg in turn.deps.products
        return offered and action.scope == application.key and application.product in (None, action.request.arg)
    return action.scope in (ANY_TIME, asked and asked.ticket, application.quote and application.quote.id)


def _take_answer(turn: Turn, press: Press, action: ButtonPayload) -> Meaning:
    if not (edits := answer_edits(turn, action.request, press.entries.get(ANSWER))):
        turn.say(_("No answer that I can read reached me, so nothing has changed. Please pick again, or type it."))
        return Meaning()
    sheet, changes = trial(turn.sheet, edits)
    if not changes.refused:
        ticked = ", ".join(sheet.fact(edit.slot).label for edit in edits if edit.value is True)
        is_one_value = len(edits) == 1 and edits[0].slot in sheet
        _show_choice(turn, press, action, sheet.show(edits[0].slot) if is_one_value else ticked or _("None"))
    return Meaning(edits=tuple(edits))


def _show_choice(turn: Turn, press: Press, action: ButtonPayload, chosen: str) -> None:
    """Redraw the message with what was chosen in place of its buttons."""
    if stored := turn.conversation.offers.pop(action.serial, None):
        offer = Reply.model_validate_json(stored)
        label = next((button.label for button in offer.buttons if button.action == press.action), chosen)
        turn.redraw(press, Reply(parts=(*offer.parts, Note(text=f"✓ {label}"))))
