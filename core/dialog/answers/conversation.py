"""Answers about the open question, and about what follows the quote."""

from core.dialog.agent_message import keep_for_the_agent
from core.dialog.answers.estimates import estimate
from core.dialog.answers.lookup import entries_near, entries_on_finding_out, slots_about, terms_of
from core.dialog.handlers.follow_up import follow_up_status, is_under_way
from core.dialog.handlers.small_talk import help_on
from core.dialog.turn import Turn
from core.guide.entries import Entry
from core.messages.intents import Intent
from core.text.translation import N_, _
from core.text.wording import join_with_or

_WHY_BY_GATE = {
    "consent": N_("An agent has to finish the application, and I pass nothing on without consent."),
    "confirm": N_("The price rests on these answers, so it's worth a quick check."),
    "product": N_("Each kind of insurance has its own questions."),
}


def admit_not_knowing(turn: Turn) -> None:
    turn.typed.is_unanswered = True
    sentence = _(
        "Sorry, I don't know the answer to that one.[ Say “pass it on” and I'll put your question on the request "
        "for an agent, or “agent” to ask for a person now.|]"
    )
    turn.say(turn.worded(sentence))
    turn.typed.near = entries_near(turn, turn.typed.text)
    if titles := [f"• {entry.title}" for entry in turn.typed.near]:
        turn.say("\n".join([_("I'm not sure that it's what you mean, but you can ask me:"), *titles]))


async def unknown(turn: Turn, entry: Entry) -> None:
    admit_not_knowing(turn)


def explain_the_question(turn: Turn) -> None:
    gate = turn.conversation.asked.gate if turn.conversation.asked else ""
    lines = help_on(turn, turn.typed.asking) or ([_(_WHY_BY_GATE[gate])] if gate in _WHY_BY_GATE else [])
    turn.say("\n".join(lines) or _("Each answer goes into the price, or helps an agent to finish the application."))


async def open_question(turn: Turn, entry: Entry) -> None:
    if turn.application.quote and not (turn.typed.asking or is_under_way(turn)):
        turn.intents.append(Intent.of("compare" if "DIFFERENCE" in terms_of(turn, turn.typed.text) else "explain"))
    elif "FIND" not in terms_of(turn, turn.typed.text):
        explain_the_question(turn)
    elif not await estimate(turn, list(turn.typed.asking), entry):
        turn.intents += [Intent.of("define", at.title) for at in entries_on_finding_out(turn)] or [Intent.of("unsure")]


async def required(turn: Turn, entry: Entry) -> None:
    if asking := turn.typed.asking:
        turn.say("\n".join([_("I need an answer to that one to finish."), *help_on(turn, asking[:1])]))
    else:
        turn.say(_("Nothing here commits you to anything, and you can stop at any time."))


async def choices(turn: Turn, entry: Entry) -> None:
    for slot in slots_about(turn, entry)[:1]:
        if "state" in turn.sheet.values and (offered := turn.sheet.fact(slot).offered):
            turn.say(_("The choices here are {choices}.").format(choices=join_with_or(at.label for at in offered)))


async def what_comes_next(turn: Turn, entry: Entry) -> None:
    application = turn.application
    if application.leads or application.done or is_under_way(turn):
        turn.say(follow_up_status(turn))
    elif application.quote:
        turn.say(
            _(
                "Choose an option, and I'll ask whether an agent may follow up. Choosing buys nothing: the agent "
                "confirms the price, takes payment and puts coverage in force."
            )
        )
    else:
        turn.say(
            _("I ask the remaining questions, then give an estimate if the rates allow one. Nothing is bought here.")
        )


async def calls(turn: Turn, entry: Entry) -> None:
    if turn.application.leads:
        turn.say(follow_up_status(turn))
    else:
        turn.say(
            _(
                "Nobody follows up on this without consent, and a phone number is optional. I can't say when or how "
                "often an agent would get in touch, so tell them what suits you."
            )
        )


async def pass_on(turn: Turn, entry: Entry) -> None:
    if not (question := turn.conversation.unanswered):
        turn.say(_("There is no question waiting to be passed on."))
        return
    keep_for_the_agent(turn, question, for_every_lead=False)
    if not (turn.application.leads or turn.application.consent):
        turn.say(_("An agent will see it only if you agree to a follow-up."))
