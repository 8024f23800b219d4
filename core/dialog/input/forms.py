"""Opens a form, or applies its submission, and says which form to show next."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from core.dialog.apply import apply
from core.dialog.decisions import drop_decisions
from core.dialog.forms.building import BLANK, blank_button, fields_of, fingerprint, form
from core.dialog.forms.submission import read_form
from core.dialog.turn import Turn
from core.facts.questionnaire import Section
from core.language.port import Meaning
from core.messages.events import Entry, Press
from core.messages.replies import Button, Reply, say
from core.text.translation import _

FORM_VERBS = ("form", "submit")


@dataclass(frozen=True)
class FormToShow:
    section: Section
    entries: Mapping[str, Entry] = field(default_factory=dict)
    errors: Mapping[str, str] = field(default_factory=dict)
    buttons: tuple[Button, ...] = ()

    def reply(self, turn: Turn) -> Reply:
        return Reply(form=form(turn, self.section, self.entries, self.errors), buttons=self.buttons)


def take_form(turn: Turn) -> FormToShow | None:
    """A form is drawn from the saved answers, so it is read after anything that was typed before it is applied."""
    if not (intent := next((intent for intent in turn.intents if intent.verb in FORM_VERBS), None)):
        return None
    turn.intents.remove(intent)
    press = turn.event.body
    assert isinstance(press, Press)
    drop_decisions(turn)
    sections = turn.sheet.questionnaire.sections
    if not (section := next((at for at in sections if intent.args[1:2] == (at.name,)), None)):
        return None
    if intent.verb == "form":
        return FormToShow(section)
    if intent.args[2:3] != (fingerprint(turn, section),):
        turn.say(_("That form is out of date, because its answers have changed since. Here is where things stand."))
        return None
    return _submit(turn, section, press, leave_blank=intent.args[3:] == (BLANK,))


def _submit(turn: Turn, section: Section, press: Press, *, leave_blank: bool) -> FormToShow | None:
    assert turn.product
    blank = {field.input.name: "" for field in fields_of(turn.sheet, section)}
    entries = blank if leave_blank else press.entries
    if blank and blank.keys().isdisjoint(entries):
        turn.say(
            _("That form reached me with nothing filled in, so nothing has changed. You can also type your answers.")
        )
        turn.redraw(press, say(_("{title}: nothing arrived.").format(title=section.title)))
        buttons = (
            ()
            if read_form(turn.sheet, section, blank, turn.deps.language).errors
            else (blank_button(turn, turn.product, section),)
        )
        errors = {next(iter(blank)): _("Your answers didn't reach me. Please check them and submit again.")}
        return FormToShow(section, {}, errors, buttons)

    edits, errors, doubt = read_form(turn.sheet, section, entries, turn.deps.language)
    if errors:
        turn.say(_("Some answers need another look. Nothing has been saved from this form yet."))
        turn.redraw(press, say(_("{title}: sent back with notes.").format(title=section.title)))
        return FormToShow(section, entries, errors)
    apply(turn, Meaning(edits=tuple(edits), doubts=(doubt,) if doubt else ()))
    turn.application.ask_again([])
    turn.redraw(press, say(_("✓ {title} form sent.").format(title=section.title)))
    if doubt and turn.conversation.decisions:
        return None
    sheet = turn.sheet
    sections = sheet.questionnaire.sections
    later = sections[[at.name for at in sections].index(section.name) :]
    return next((FormToShow(at) for at in later if sheet.next_step(at)), None)
