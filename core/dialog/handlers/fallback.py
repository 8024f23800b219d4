"""What code says to a message that it did not understand, when neither the guide nor a model has answered it."""

from core.dialog.answers.conversation import admit_not_knowing
from core.dialog.answers.lookup import (
    entries_for_a_remark,
    has_a_question,
    questions_and_statements,
    questions_with_a_subject,
)
from core.dialog.handlers import navigation
from core.dialog.turn import Turn
from core.messages.intents import Intent
from core.quotes.quote import Quote
from core.text.translation import _


def answer_unread(turn: Turn) -> None:
    meaning, quote = turn.typed.meaning, turn.application.quote
    text = meaning.unread
    named = turn.deps.language.options_named(text, quote) if quote and not (_gave_answers(turn) or turn.intents) else []
    if quote and named:
        _answer_about_options(turn, quote, named)
    elif _has_an_open_question(turn, text):
        admit_not_knowing(turn)
    elif not (turn.progressed or turn.refused or turn.intents):
        _answer_statement(turn, text)


def _answer_about_options(turn: Turn, quote: Quote, named: list[str]) -> None:
    """A question about an option gets a comparison. A statement may have been a choice, so it is not left unclear."""
    is_choosing = not (turn.typed.meaning.asks or turn.application.option)
    if is_choosing and (favored := turn.deps.language.option_favored(turn.typed.text, quote)):
        turn.intents.append(Intent.of("offer", favored))
        return
    if is_choosing:
        turn.say(_("No option is selected yet. To choose one, say its name."))
    turn.intents.append(Intent.of("compare", *named))


def _answer_statement(turn: Turn, text: str) -> None:
    if turn.application.rated and not turn.deps.language.asks_for_a_change(text):
        navigation.remind(turn, turn.typed.meaning.mentioned)
    else:
        navigation.ask_what_was_mentioned(turn)
    at_consent = turn.conversation.asked and turn.conversation.asked.gate == "consent"
    # Before the product is known, words are kept to be read later.
    if turn.progressed or turn.said or turn.application.opening or at_consent:
        return
    if not turn.deps.language.asks_for_a_change(text) and (entries := entries_for_a_remark(turn, text)):
        turn.intents += [Intent.of("define", entry.title) for entry in entries]
        return
    turn.say(_("Sorry, I didn't catch that."))
    if turn.application.quote and not turn.typed.asking:
        turn.say(_("Nothing has changed. To change an answer, name it and give its new value."))


def _gave_answers(turn: Turn) -> bool:
    return turn.changed or bool(turn.typed.meaning.proposed)


def _has_an_open_question(turn: Turn, text: str) -> bool:
    """Starting a quote answers "can I get a price?", and the help for someone unsure answers "how would I know?"."""
    if _gave_answers(turn):
        is_beside_them = all(questions_and_statements(turn.typed.text))
        return is_beside_them and bool(questions_with_a_subject(turn, text))
    is_met = turn.progressed or not turn.product or Intent.of("unsure") in turn.intents
    asks = turn.typed.meaning.asks or has_a_question(text)
    return bool(questions_with_a_subject(turn, text)) or (asks and not is_met)
