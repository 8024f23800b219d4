"""Decides whether a message is for the guide, and what is left of it then, so that a question changes no answer."""

from dataclasses import replace

from core.dialog.answers.lookup import (
    CLAUSE_BREAK,
    MAX_COMMUTE_MILES,
    MAX_QUESTION_CHARS,
    asks_about_something,
    entries_for,
    guide_index,
    questions_and_statements,
    questions_with_a_subject,
    terms_of,
)
from core.dialog.answers.values import gives_a_value, only_asks, with_nothing_saved
from core.dialog.turn import Turn
from core.facts.numbers import Amount
from core.facts.texts import Name
from core.guide.entries import Entry
from core.guide.figures import figures_in
from core.guide.words import sentences, words_of
from core.language.port import Meaning, Requests
from core.messages.intents import Intent
from core.messages.subjects import Subject
from core.text.translation import current_language

MAX_ANSWER_WORDS = 3

_QUESTIONS = frozenset({"cheaper", "elsewhere", "explain", "compare", "show", "binding", "unsure"})
"""With no arguments, these are guesses at what a question wants, which the guide's answer replaces."""
_NOT_ASKED = frozenset({"offer_redirect", "elsewhere"})
"""Guesses that a statement gives too, such as "I need to report a claim"."""
_STEERING = frozenset({"restart", "new", "back", "previous", "redo", "change", "add", "select", "cancel"})
_SAID_OUTRIGHT = frozenset({"ballpark", "current_price", "factors", "mileage", "rebuild", "pass_on"})
"""The handlers that people also ask for with a statement, such as "I pay $120 now"."""
_ASKING_FOR_A_TABLE = frozenset({"PRICE", "HOW_MUCH", "CHEAPEST", "COMPARE", "DIFFERENCE"})
_OF_ANOTHER_PRICE = frozenset({"PAYING_NOW", "COMPETITOR"})
_OF_A_PRICE = _OF_ANOTHER_PRICE | {"JUST_A_NUMBER"}
_OF_A_COMMUTE = frozenset({"COMMUTE", "ONE_WAY", "ROUND_TRIP"})


def look_up(turn: Turn, meaning: Meaning) -> Meaning:
    """Set `turn.typed.entries`, and return what is left of the meaning once those have answered."""
    if _is_the_name_asked_for(turn, meaning) or _adjusts_an_answer(turn, meaning) or _revisits_one(turn, meaning):
        return meaning
    is_a_question = only_asks(turn.typed.text)
    entries = _for_a_question(turn, meaning) if _is_asking(turn, meaning) else _for_a_statement(turn, meaning)
    meaning = replace(meaning, asks=meaning.asks or bool(meaning.unread and is_a_question))
    if not _may_change_an_answer(turn, entries):
        meaning = replace(meaning, touched=())
    if entries and not gives_a_value(turn, meaning, entries[0]):
        turn.typed.entries = entries
        return _left_after(turn, meaning, entries)
    return with_nothing_saved(turn, meaning) if is_a_question else meaning


def without_steering(requests: Requests) -> Requests:
    """A question about a command, such as "do I have to start over?", does not run it."""
    intents = tuple(intent for intent in requests.intents if intent.verb not in _STEERING)
    if intents == requests.intents or not only_asks(requests.message):
        return requests
    return replace(requests, intents=intents, rest=requests.text)


def is_for_the_guide(turn: Turn, text: str, command: Intent) -> bool:
    """Whether words that pass for a request to see a table, such as "which company is this?", have an entry."""
    if command.verb not in ("show", "grid", "compare", "explain") or not asks_about_something(turn, text):
        return False
    terms = terms_of(turn, text)
    if command.verb == "explain":
        return "EXPENSIVE" in terms and not Subject.of(command).options and bool(entries_for(turn, text))
    if {"COLLISION", "COMPREHENSIVE", "DIFFERENCE"} == terms:
        return True
    wants_the_table = (command.verb == "compare" or terms & _ASKING_FOR_A_TABLE) and not terms & _OF_ANOTHER_PRICE
    return not wants_the_table and bool(entries_for(turn, text))


def _is_the_name_asked_for(turn: Turn, meaning: Meaning) -> bool:
    """A name such as "Will Turner" opens as a question does."""
    guessed = (edit for doubt in meaning.doubts for way in doubt.alternatives for edit in way.edits)
    slots = (edit.slot for edit in (*meaning.edits, *meaning.proposed, *guessed) if edit.slot in turn.typed.asking)
    is_a_name = any(isinstance(turn.sheet.declared(slot), Name) for slot in slots)
    return is_a_name and turn.typed.text.istitle() and "?" not in turn.typed.text


def _adjusts_an_answer(turn: Turn, meaning: Meaning) -> bool:
    """ "What if I raise it by 50k?" does, and "will a claim raise my rate?" does not."""
    text = turn.typed.text[:MAX_QUESTION_CHARS]
    return meaning.adjusts and (bool(figures_in(text)) or not only_asks(text))


def _revisits_one(turn: Turn, meaning: Meaning) -> bool:
    """Several statements about a saved answer can have a question's words among them: "is that there is a pool"."""
    text = turn.typed.text
    questions, statements = questions_and_statements(text)
    # With no question mark, a question is plain only at the end.
    marked = (each for each in questions if "?" in text or text.rstrip(" .!").endswith(each.strip(" .!")))
    asks_plainly = any(map(words_of(current_language()).looks_like_a_question, marked))
    return bool(meaning.touched) and not asks_plainly and len(statements) > 1


def _is_asking(turn: Turn, meaning: Meaning) -> bool:
    guesses = {intent.verb for intent in meaning.intents if _is_a_guess(intent)} - _NOT_ASKED
    return (
        bool(guesses)
        or any(_sentences_ask(turn))
        or bool(meaning.unread and asks_about_something(turn, turn.typed.text))
    )


def _sentences_ask(turn: Turn) -> list[bool]:
    """For each sentence, whether it is worded as a question."""
    return list(map(words_of(current_language()).is_a_question, sentences(turn.typed.text[:MAX_QUESTION_CHARS])))


def _is_a_guess(intent: Intent) -> bool:
    return intent.verb in ("define", "why", "offer_redirect") or (intent.verb in _QUESTIONS and not intent.args)


def _for_a_question(turn: Turn, meaning: Meaning) -> list[Entry]:
    """An answer to the open question is no background to a question that has a subject of its own."""
    gives_an_answer = any(edit.slot in turn.typed.asking for edit in meaning.edits)
    if gives_an_answer and (questions := questions_with_a_subject(turn, turn.typed.text)):
        return entries_for(turn, "? ".join(questions))
    is_beside_a_request = meaning.intents and not any(map(_is_a_guess, meaning.intents))
    return entries_for(turn, meaning.unread if is_beside_a_request else turn.typed.text)


def _for_a_statement(turn: Turn, meaning: Meaning) -> list[Entry]:
    handlers = _handlers_asked_for(turn, meaning)
    entries = entries_for(turn, turn.typed.text) if handlers else []
    return entries if all(entry.handler in handlers for entry in entries) else []


def _handlers_asked_for(turn: Turn, meaning: Meaning) -> frozenset[str]:
    """Those that a statement may be asking for. A plain answer asks for none, and is never searched for."""
    text = turn.typed.text[:MAX_QUESTION_CHARS]
    terms = words_of(current_language()).terms(text)
    if "PASS_ON" in terms or (terms & _OF_A_COMMUTE and len(meaning.edits) < 2 and _has_only_short_distances(text)):
        return frozenset({"mileage", "pass_on"})
    if _may_answer_with_a_figure(turn, text):
        return frozenset()
    # An opening such as "I need a quote for my house" is left unread too, and a search would build the index.
    may_ask = "BALLPARK" in terms or (meaning.unread and (turn.application.facts or terms & _OF_A_PRICE))
    if may_ask and not (meaning.edits or meaning.doubts or meaning.intents):
        return _SAID_OUTRIGHT - {"mileage", "pass_on"}
    tells_a_price = terms & _OF_ANOTHER_PRICE and "AMOUNT" in terms and "DEDUCTIBLE" not in terms
    return frozenset({"current_price"} if tells_a_price and turn.application.quote else ())


def _may_answer_with_a_figure(turn: Turn, text: str) -> bool:
    """ "The old policy has it at $300,000" is about the amount that was asked for, and is not a premium."""
    return any(isinstance(turn.sheet.declared(slot), Amount) for slot in turn.typed.asking) and bool(figures_in(text))


def _has_only_short_distances(text: str) -> bool:
    return 0 < max(figures_in(text), default=0) <= MAX_COMMUTE_MILES


def _may_change_an_answer(turn: Turn, entries: list[Entry]) -> bool:
    """A request may. So may a statement, unless it is the background of a question, or tells of another quote."""
    text, words = turn.typed.text, words_of(current_language())
    if only_asks(text) and (entries or words.looks_like_a_question(text)):
        return False
    questions, statements = questions_and_statements(text)
    if not (questions and entries) or words.is_a_request(text):
        return True
    told = " ".join(at for at in statements if not terms_of(turn, at) >= {"COMPETITOR", "QUOTE"})
    return bool(told) and not any(guide_index(turn).has_in_common(told, at) for at in entries)


def _left_after(turn: Turn, meaning: Meaning, entries: list[Entry]) -> Meaning:
    """Values are kept only from a message that also states something."""
    asks = _sentences_ask(turn)
    intents = tuple(intent for intent in meaning.intents if not _is_a_guess(intent))
    is_said_outright = len(asks) == 1 and entries[0].handler in _SAID_OUTRIGHT
    left = Meaning(intents=intents, unread=meaning.unread, asks=bool(meaning.unread), wishes=meaning.wishes)
    if (
        is_said_outright
        or _only_sets_the_scene(turn, meaning, entries)
        or (all(asks) and not _opens_with_an_answer(turn))
    ):
        return left
    return replace(meaning, intents=intents, asks=left.asks, supposes=False, mentioned=(), not_offered=(), remark="")


def _only_sets_the_scene(turn: Turn, meaning: Meaning, entries: list[Entry]) -> bool:
    """In "we drive to Baja. Covered there?" the statement is the question's subject, and answers nothing."""
    terms = terms_of(turn, "".join(sentences(turn.typed.text[:MAX_QUESTION_CHARS])[-1:]))
    lacks_a_subject = "COVER" in terms and terms <= guide_index(turn).words.light
    return lacks_a_subject and not (meaning.edits or any(entry.about for entry in entries))


def _opens_with_an_answer(turn: Turn) -> bool:
    """True for "2,500, is that a good deductible?" and for "no, does a hot tub count?"."""
    first, *rest = CLAUSE_BREAK.split(turn.typed.text)
    if terms_of(turn, " ".join(rest)) == {"MEANING"}:
        return False  # In "water backup, explain that", the opening is what is asked about.
    return bool(rest) and len(first.split()) <= MAX_ANSWER_WORDS and not guide_index(turn).words.is_a_question(first)
