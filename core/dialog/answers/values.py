"""What becomes of a value in a question: it is saved for a request, priced for a what-if, and otherwise left alone."""

from dataclasses import replace

from core.dialog.answers.lookup import MAX_QUESTION_CHARS, questions_and_statements, terms_of
from core.dialog.proposals import all_proposed
from core.dialog.turn import Turn
from core.facts.choices import Several
from core.facts.validation import trial
from core.guide.entries import Entry
from core.guide.words import folded, sentences, words_of
from core.language.port import Meaning
from core.messages.intents import Intent
from core.text.translation import current_language

_TAKE_FIGURES = frozenset({"percentage", "mileage", "current_price", "pass_on"})
"""The handlers whose figures and words are never an answer to save."""
_ASKING_FOR_ADVICE = frozenset({"NEED", "HAVE_TO", "CHOOSE", "ENOUGH", "GOOD", "COUNT", "WHY", "DIFFERENCE"})
_ASKING_FOR_A_PRICE = frozenset({"PRICE", "WITHOUT", "EXTRA", "HOW_MUCH", "AMOUNT", "LOWER", "RAISE"})


def only_asks(text: str) -> bool:
    """Whether each sentence is worded as a question, and none is a request such as "can you add rental?"."""
    words, text = words_of(current_language()), text[:MAX_QUESTION_CHARS]
    worded = [words.is_a_question(sentence.replace("?", "")) for sentence in sentences(text)]
    return bool(worded) and all(worded) and not words.is_a_request(text)


def with_nothing_saved(turn: Turn, meaning: Meaning) -> Meaning:
    """A value in a question is priced under a quote, and is otherwise only proposed.

    A plain what-if about a coverage choice makes a new quote, which can be chosen or undone.
    """
    values = all_proposed(meaning).proposed
    if meaning.unread and values and all(edit.value == {} for edit in values):
        return replace(meaning, edits=(), proposed=(), doubts=())  # It only mentions someone who could be added.
    if not values or (meaning.supposes and meaning.edits and not meaning.unread):
        return meaning
    if turn.application.quote and (meaning.supposes or terms_of(turn, turn.typed.text) & _ASKING_FOR_A_PRICE):
        turn.supposed = values
        return Meaning(intents=(Intent.of("what_if"), *meaning.intents), not_offered=meaning.not_offered)
    return meaning if meaning.unread else replace(meaning, edits=(), proposed=(*meaning.proposed, *meaning.edits))


def gives_a_value(turn: Turn, meaning: Meaning, entry: Entry) -> bool:
    """One to save or to price in place of the answer, as in "can you add rental?" and "what if I had a pool?"."""
    text, quote = turn.typed.text, turn.application.quote
    terms, takes_figures = terms_of(turn, text), entry.handler in _TAKE_FIGURES
    if all_proposed(meaning).proposed and not (takes_figures or words_of(current_language()).is_a_question(text)):
        return True  # A statement that gives a value is an answer, whatever else it remarks on.
    if _is_refused_or_supposed(turn, meaning):
        return True
    if (
        terms & _ASKING_FOR_ADVICE
        or (takes_figures and not (quote and "IF" in terms))
        or not _is_a_change(turn, meaning)
    ):
        return False
    asked = terms_of(turn, ", ".join(questions_and_statements(text)[0]) or text)
    return bool(quote and asked & _ASKING_FOR_A_PRICE) or ("COVER" not in terms and _is_meant(turn, meaning, entry))


def _is_refused_or_supposed(turn: Turn, meaning: Meaning) -> bool:
    """ "Can I do 500?" is told the choices, and "what about with state minimum liability?" is priced."""
    if meaning.unread or not meaning.edits:
        return False
    refused = trial(turn.sheet, meaning.edits)[1].refused
    return any(slot in refused for slot in turn.typed.asking) or bool(
        meaning.supposes and turn.application.quote and "IF" not in terms_of(turn, turn.typed.text) and not refused
    )


def _is_a_change(turn: Turn, meaning: Meaning) -> bool:
    """To a new value that can be priced. "If I use roadside" does not ask what adding it costs."""
    sheet, text, values = turn.sheet, turn.typed.text, all_proposed(meaning).proposed
    are_add_ons = all(isinstance(sheet.declared(edit.slot), Several) for edit in values)
    if all(sheet.holds(edit.slot, edit.value) for edit in values):
        return False
    if are_add_ons and words_of(current_language()).says("using", folded(text)):
        return False
    return "IF" not in terms_of(turn, text) or trial(sheet, meaning.edits)[0].can_be_rated


def _is_meant(turn: Turn, meaning: Meaning, entry: Entry) -> bool:
    """In a question the value has to be the entry's subject: the month of "what if I miss a month?" is no answer."""
    if not only_asks(turn.typed.text):
        return not meaning.unread
    is_about_it = any((edit.slot.field or edit.slot.name) in entry.about for edit in meaning.edits)
    return "IF" in terms_of(turn, turn.typed.text) and (is_about_it or bool(entry.handler))
