"""Consent, then contact details, then the lead."""

from collections.abc import Sequence

from core.asked import Decision, Way
from core.contact import CONTACT, NAME
from core.facts.edits import Edit, Slot
from core.graph.outcomes import Finish, Outcome, Stay
from core.graph.stage import Tool
from core.handlers import following_up
from core.modeling.tools import quote_tools, save_answers
from core.presenter import questions
from core.presenter.quote import DEMO_WARNING, price
from core.question import YES_OR_NO, Question
from core.replies import Note, Part, Text, say
from core.route import onward
from core.saving import save
from core.stages.chat import ChatStage
from core.turn import Turn


def consent_question(turn: Turn) -> Question:
    application = turn.application
    quote, option = application.quote, application.option
    before: list[Part] = []
    if quote and option:
        before.append(Text(text=f"You chose {option.name} on quote {quote.id}: {price(option)}."))
        before += [Note(text=DEMO_WARNING)] * quote.demo
    return Question(
        about=following_up.subject(turn),
        before=tuple(before),
        text=turn.office.wording("wording/consent"),
        gate="consent",
        offers=YES_OR_NO,
        hint="I need a plain “yes” or “no”. Nothing is passed on without a yes.",
    )


class Contact(ChatStage):
    name = "contact"

    def space(self, turn: Turn) -> str:
        return CONTACT.space

    def enter(self, turn: Turn) -> Outcome:
        application = turn.application
        if not application.consent:
            return Stay()
        if turn.product and turn.product.insured and NAME not in (facts := turn.sheet.facts):
            save(turn, [Edit(slot=Slot(NAME.name), value=name) for name in [turn.product.insured(facts)] if name])
        if turn.sheet.next_step(CONTACT):
            _offer_earlier_details(turn)
            return Stay()

        closes = application.option or application.unpriced or not turn.product or application.done
        closing = following_up.make_lead(turn)
        if closes:
            return Finish(say(closing, following_up.NOTHING_BOUND))
        turn.say(f"{closing} Meanwhile, we can carry on.")
        return onward(turn)

    def tools(self, turn: Turn) -> Sequence[Tool[Turn]]:
        return [save_answers(turn, self.name), *super().tools(turn)]

    def own_tools(self, turn: Turn) -> Sequence[Tool[Turn]]:
        return quote_tools(turn)

    def own_question(self, turn: Turn) -> Question:
        sheet = turn.sheet
        if not turn.application.consent or not (step := sheet.next_step(CONTACT)):
            return consent_question(turn)
        return Question(
            about=step.slots,
            text=questions.question(sheet, step, turn.worded),
            after=(Note(text="A phone number is welcome too, but optional."),),
            slots=step.slots,
            hint=questions.hint(sheet, step.slots),
        )


def _offer_earlier_details(turn: Turn) -> None:
    application = turn.application
    if turn.office.house.audience == "agents" or "same person" in application.told:
        return
    earlier = [other for other in turn.conversation.applications if other is not application and other.leads]
    details = following_up.contact_details(earlier[-1].facts) if earlier else {}
    if "email" in details:
        application.told.add("same person")
        edits = tuple(Edit(slot=Slot(name), value=value) for name, value in details.items())
        question = f"Is this for the same person as before: {details.get('name')}, {details['email']}?"
        turn.ask_first(Decision(question=question, ways=(Way(label="Yes", edits=edits),)))
