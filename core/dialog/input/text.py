"""What a typed message means, to the reader and, if words are left unread, to the model."""

from core.dialog.answers.lookup import questions_and_statements
from core.dialog.answers.questions import is_for_the_guide, look_up, without_steering
from core.dialog.documents.corrections import take_policy_corrections
from core.dialog.documents.vins import with_typed_vins
from core.dialog.input import ordering
from core.dialog.input.answers import answer_edits
from core.dialog.input.context import context_of
from core.dialog.llm.model_reading import read_with_model
from core.dialog.llm.session import ModelSession
from core.dialog.proposals import all_proposed
from core.dialog.turn import Turn
from core.language.port import Context, Meaning, Requests
from core.messages.intents import SWITCHES, Intent
from core.text.translation import _
from core.text.wording import join_with_or


async def interpret_text(turn: Turn, text: str, model: ModelSession | None, *, slashed: bool) -> Meaning:
    language, text = turn.deps.language, text.strip()
    if not (text or slashed):
        turn.say(_("I can only read typed messages and declarations pages."))
        return Meaning()
    if text and not (text := take_policy_corrections(turn, text)):
        return Meaning()
    context = context_of(turn)
    intent = _numbered_answer(turn, text) or language.find_command(text, context, slashed=slashed)
    if intent and (slashed or not is_for_the_guide(turn, text, intent)):
        return meaning_of(turn, intent)

    turn.typed.text = text
    requests = ordering.without_outdated(turn, without_steering(language.find_requests(text, context)))
    if any(intent.verb in SWITCHES for intent in requests.intents):
        return Meaning(intents=requests.intents, held=requests)
    return await read_words(turn, requests, context, model)


def meaning_of(turn: Turn, intent: Intent) -> Meaning:
    """For a command, a numbered answer or a button."""
    if intent.verb == "answer":
        return Meaning(edits=tuple(answer_edits(turn, intent)))
    return Meaning(intents=(intent,), remark=turn.conversation.unanswered if intent.verb == "agent" else "")


async def read_words(turn: Turn, requests: Requests, context: Context, model: ModelSession | None) -> Meaning:
    """Until the product is known there are no facts to find, so the words are also kept for then."""
    meaning = ordering.without_withdrawing(turn, turn.deps.language.interpret(requests, context))
    meaning = look_up(turn, meaning)
    if not (turn.application.product or turn.application.wants_agent):
        is_answered = turn.typed.entries and not any(entry.handler for entry in turn.typed.entries)
        statements = ", ".join(questions_and_statements(requests.rest)[1])
        turn.application.add_to_opening(statements if is_answered else requests.rest)
    if meaning.not_offered:
        sentence = turn.worded(_("These rates don't offer {not_offered}.[ Say “agent” to ask a person about it.|]"))
        turn.say(sentence.format(not_offered=join_with_or(meaning.not_offered)))
        turn.progressed = True
    meaning = await with_typed_vins(turn, meaning)
    if not meaning.unread:
        return meaning
    return (await read_with_model(turn, meaning, model) if model else None) or all_proposed(meaning)


def _numbered_answer(turn: Turn, text: str) -> Intent | None:
    numbered = turn.conversation.asked.numbered if turn.conversation.asked else ()
    return {str(number): intent for number, intent in enumerate(numbered, 1)}.get(text.strip("#.) "))
