"""Finds the guide's entries for a message, before any of it is applied, so that a question changes no answer."""

import re
from collections.abc import Sequence
from dataclasses import replace

from core.dialog.proposals import all_proposed
from core.dialog.turn import Turn
from core.facts.choices import Several
from core.facts.edits import Edit, Slot
from core.facts.numbers import Amount
from core.facts.texts import Name
from core.facts.validation import trial
from core.guide.entries import Entry
from core.guide.figures import figures_in
from core.guide.search import Index
from core.guide.words import Terms, folded, sentences, words_of
from core.language.port import Meaning, Requests
from core.messages.intents import Intent
from core.messages.subjects import Subject
from core.text.translation import current_language

MAX_QUESTION_CHARS = 600
MAX_ENTRIES = 2
MAX_ANSWER_WORDS = 3
MAX_COMMUTE_MILES = 300
STATE = Slot("state")

_QUESTIONS = frozenset({"cheaper", "elsewhere", "explain", "compare", "show", "binding", "unsure"})
"""With no arguments, these are guesses at what a question wants, which the guide's answer replaces."""
_NOT_ASKED = frozenset({"offer_redirect", "elsewhere"})
"""Guesses that a statement gives too, such as "I need to report a claim"."""
_STEERING = frozenset({"restart", "new", "back", "previous", "redo", "change", "add", "select", "cancel"})
_SAID_OUTRIGHT = frozenset({"ballpark", "current_price", "factors", "mileage", "rebuild", "pass_on"})
"""The handlers that people also ask for with a statement, such as "I pay $120 now"."""
_TAKE_FIGURES = frozenset({"percentage", "mileage", "current_price", "pass_on"})
"""The handlers whose figures and words are never an answer to save."""
_ASKING_FOR_ADVICE = frozenset({"NEED", "HAVE_TO", "CHOOSE", "ENOUGH", "GOOD", "COUNT", "WHY", "DIFFERENCE"})
_ASKING_FOR_A_PRICE = frozenset({"PRICE", "WITHOUT", "EXTRA", "HOW_MUCH", "AMOUNT", "LOWER", "RAISE"})
_ASKING_FOR_A_TABLE = frozenset({"PRICE", "HOW_MUCH", "CHEAPEST", "COMPARE", "DIFFERENCE"})
_OF_ANOTHER_PRICE = frozenset({"PAYING_NOW", "COMPETITOR"})
_OF_A_PRICE = _OF_ANOTHER_PRICE | {"JUST_A_NUMBER"}
_OF_A_COMMUTE = frozenset({"COMMUTE", "ONE_WAY", "ROUND_TRIP"})
_CLAUSE_BREAK = re.compile(r",\s|;|\s[-–—]\s")


def guide_index(turn: Turn) -> Index:
    guide, language = turn.deps.guide, current_language()
    if turn.product:
        return guide.index(language, turn.product, turn.sheet.questionnaire)
    return guide.index_for_all(language, list(turn.deps.products.values()))


def terms_of(turn: Turn, text: str) -> Terms:
    """The customer's own names for things are no subject: a driver, a vehicle, their state, an option."""
    sheet, index, quote = turn.sheet, guide_index(turn), turn.application.quote
    lists = [records for records in sheet.questionnaire.lists.values() if records.required]
    names = [records.title(record) or "" for records in lists for record in sheet.facts.each(records)]
    names += [option.title for option in quote.options] if quote else []
    names += [sheet.show(STATE)] if STATE in sheet and sheet.declared(STATE) else []
    return index.terms(text[:MAX_QUESTION_CHARS]) - (
        index.words.terms(" ".join(names)) - index.topics - index.words.light
    )


def entries_for(turn: Turn, text: str) -> list[Entry]:
    """For each sentence that asks about something, or else for the whole text."""
    every = sentences(text[:MAX_QUESTION_CHARS])
    questions = _with_a_subject(turn, every)
    found = [entry for question in questions for entry in _for_a_sentence(turn, question)]
    if not (found or len(questions) > 1):
        untried = [last for last in every[-1:] if last not in questions]
        found = _search(turn, text) if len(every) > 1 and turn.product else []
        found = found or [entry for last in untried for entry in _for_a_sentence(turn, last)]
    return list(dict.fromkeys(found))[:MAX_ENTRIES]


def _for_a_sentence(turn: Turn, sentence: str) -> list[Entry]:
    """For all of it, or else for a clause that asks something without the remarks around it."""
    clauses = _CLAUSE_BREAK.split(sentence[:MAX_QUESTION_CHARS])
    parts = [sentence, *reversed(_with_a_subject(turn, clauses))]
    # In "someone backed into me, does that count?", "that" is the open question's subject.
    if turn.typed.asking and terms_of(turn, clauses[-1]) in ({"COUNT"}, {"AFFECT"}):
        parts.append(clauses[-1])
    return next(filter(None, (_search(turn, part) for part in dict.fromkeys(parts))), [])


def entries_for_a_remark(turn: Turn, text: str) -> list[Entry]:
    """ "A pothole bent my rim" asks what would happen. Words on the open question's subject were meant to answer it."""
    asked = {slot.field or slot.name for slot in turn.typed.asking}
    names_a_topic = any(map(str.isupper, terms_of(turn, text) & guide_index(turn).topics))
    entries = _search(turn, text, *(() if asked else ("IF",))) if names_a_topic else []
    return [entry for entry in entries if entry.text and asked.isdisjoint(entry.about)]


def _search(turn: Turn, text: str, *implied: str) -> list[Entry]:
    index, sheet = guide_index(turn), turn.sheet
    slots = filter(sheet.declared, turn.typed.asking)
    asking = {slot.field or slot.name: index.words.terms(sheet.fact(slot).label) for slot in slots}
    terms, quote = terms_of(turn, text), turn.application.quote
    asks_what_it_adds = terms <= index.words.light and ("EXTRA" in terms or terms == {"PRICE"})
    if quote and asks_what_it_adds and turn.deps.language.options_named(text, quote):
        return []  # The comparison of the options answers it.
    return index.answers(terms.union(implied), asking)


def without_steering(requests: Requests) -> Requests:
    """A question about a command, such as "do I have to start over?", does not run it."""
    intents = tuple(intent for intent in requests.intents if intent.verb not in _STEERING)
    if intents == requests.intents or not _only_asks(requests.message):
        return requests
    return replace(requests, intents=intents, rest=requests.text)


def look_up(turn: Turn, meaning: Meaning) -> Meaning:
    """Set `turn.typed.entries`, and return what is left of the meaning once those have answered."""
    if _is_the_name_asked_for(turn, meaning):
        return meaning
    text, words = turn.typed.text, words_of(current_language())
    asks = [words.is_a_question(sentence) for sentence in sentences(text[:MAX_QUESTION_CHARS])]
    intents = tuple(intent for intent in meaning.intents if not _is_a_guess(intent))
    is_asking = any(asks) or any(_is_a_guess(at) and at.verb not in _NOT_ASKED for at in meaning.intents)
    is_asking = is_asking or bool(meaning.unread and asks_about_something(turn, text))
    meaning = replace(meaning, asks=meaning.asks or bool(meaning.unread and _only_asks(text)))
    entries = _for_a_question(turn, meaning) if is_asking else _for_a_statement(turn, meaning)
    # A statement can have a question's words in its middle, and may still change an answer.
    if _only_asks(text) and (entries or words.looks_like_a_question(text)):
        meaning = replace(meaning, touched=())
    if not entries or _is_for_the_reader(turn, meaning, entries):
        return _with_nothing_saved(turn, meaning) if _only_asks(text) else meaning
    turn.typed.entries = entries
    is_said_outright = len(asks) == 1 and entries[0].handler in _SAID_OUTRIGHT
    if (
        is_said_outright
        or _only_sets_the_scene(turn, meaning, entries)
        or (all(asks) and not _opens_with_an_answer(turn))
    ):
        return Meaning(intents=intents, unread=meaning.unread, asks=bool(meaning.unread), wishes=meaning.wishes)
    return replace(meaning, intents=intents, asks=bool(meaning.unread), supposes=False, mentioned=(), remark="")


def _is_the_name_asked_for(turn: Turn, meaning: Meaning) -> bool:
    """A name such as "Will Turner" opens as a question does."""
    guessed = (edit for doubt in meaning.doubts for way in doubt.alternatives for edit in way.edits)
    slots = (edit.slot for edit in (*meaning.edits, *meaning.proposed, *guessed) if edit.slot in turn.typed.asking)
    is_a_name = any(isinstance(turn.sheet.declared(slot), Name) for slot in slots)
    return is_a_name and turn.typed.text.istitle() and "?" not in turn.typed.text


def _only_sets_the_scene(turn: Turn, meaning: Meaning, entries: list[Entry]) -> bool:
    """In "we drive to Baja. Covered there?" the statement is the question's subject, and answers nothing."""
    terms = terms_of(turn, "".join(sentences(turn.typed.text[:MAX_QUESTION_CHARS])[-1:]))
    lacks_a_subject = "COVER" in terms and terms <= guide_index(turn).words.light
    return lacks_a_subject and not (meaning.edits or any(entry.about for entry in entries))


def _only_asks(text: str) -> bool:
    """Whether each sentence is worded as a question, and none is a request such as "can you add rental?"."""
    words, text = words_of(current_language()), text[:MAX_QUESTION_CHARS]
    worded = [words.is_a_question(sentence.replace("?", "")) for sentence in sentences(text)]
    return bool(worded) and all(worded) and not words.is_a_request(text)


def _with_nothing_saved(turn: Turn, meaning: Meaning) -> Meaning:
    """A value in a question is priced under a quote, and is otherwise only proposed.

    A plain what-if about a coverage choice makes a new quote, which can be chosen or undone.
    """
    values = all_proposed(meaning).proposed
    if not values or (meaning.supposes and meaning.edits and not meaning.unread):
        return meaning
    if turn.application.quote and (meaning.supposes or terms_of(turn, turn.typed.text) & _ASKING_FOR_A_PRICE):
        turn.supposed = values
        return Meaning(intents=(Intent.of("what_if"), *meaning.intents))
    return meaning if meaning.unread else replace(meaning, edits=(), proposed=(*meaning.proposed, *meaning.edits))


def is_for_the_guide(turn: Turn, text: str, command: Intent) -> bool:
    """Whether words that pass for a request to see a table, such as "which company is this?", have an entry."""
    if command.verb not in ("show", "grid", "compare", "explain") or not _with_a_subject(turn, [text]):
        return False
    terms = terms_of(turn, text)
    if command.verb == "explain":
        return "EXPENSIVE" in terms and not Subject.of(command).options and bool(entries_for(turn, text))
    if {"COLLISION", "COMPREHENSIVE", "DIFFERENCE"} == terms:
        return True
    wants_the_table = (command.verb == "compare" or terms & _ASKING_FOR_A_TABLE) and not terms & _OF_ANOTHER_PRICE
    return not wants_the_table and bool(entries_for(turn, text))


def slots_about(turn: Turn, entry: Entry) -> list[Slot]:
    """Those that are being asked for come first."""
    slots = dict.fromkeys([*turn.typed.asking, *turn.sheet.slots()])
    return [slot for slot in slots if (slot.field or slot.name) in entry.about]


def asks_about_something(turn: Turn, text: str) -> bool:
    """Whether a clause is worded as a question and has a subject. A mere question mark asks nothing."""
    parts = (part for sentence in sentences(text[:MAX_QUESTION_CHARS]) for part in _CLAUSE_BREAK.split(sentence))
    return bool(_with_a_subject(turn, [part.replace("?", "") for part in parts]))


def _with_a_subject(turn: Turn, parts: list[str]) -> list[str]:
    words = guide_index(turn).words
    return [part for part in parts if words.is_a_question(part) and terms_of(turn, part) - words.light]


def _is_a_guess(intent: Intent) -> bool:
    return intent.verb in ("define", "why", "offer_redirect") or (intent.verb in _QUESTIONS and not intent.args)


def _for_a_question(turn: Turn, meaning: Meaning) -> list[Entry]:
    is_beside_a_request = meaning.intents and not any(map(_is_a_guess, meaning.intents))
    return entries_for(turn, meaning.unread if is_beside_a_request else turn.typed.text)


def _for_a_statement(turn: Turn, meaning: Meaning) -> list[Entry]:
    """A plain answer is never searched for."""
    terms = words_of(current_language()).terms(turn.typed.text[:MAX_QUESTION_CHARS])
    is_a_commute = terms & _OF_A_COMMUTE and len(meaning.edits) < 2 and _has_only_short_distances(turn.typed.text)
    # An opening such as "I need a quote for my house" is left unread too, and a search would build the index.
    may_ask = "BALLPARK" in terms or (meaning.unread and (turn.application.facts or terms & _OF_A_PRICE))
    if is_a_commute or "PASS_ON" in terms:
        handlers = frozenset({"mileage", "pass_on"})
    elif _may_answer_with_a_figure(turn):
        return []
    elif may_ask and not (meaning.edits or meaning.doubts or meaning.intents):
        handlers = _SAID_OUTRIGHT - {"mileage", "pass_on"}
    elif terms & _OF_ANOTHER_PRICE and "AMOUNT" in terms and turn.application.quote and "DEDUCTIBLE" not in terms:
        handlers = frozenset({"current_price"})
    else:
        return []
    entries = entries_for(turn, turn.typed.text)
    return entries if all(entry.handler in handlers for entry in entries) else []


def _may_answer_with_a_figure(turn: Turn) -> bool:
    """ "The old policy has it at $300,000" is about the amount that was asked for, and is not a premium."""
    asks_for_one = any(isinstance(turn.sheet.declared(slot), Amount) for slot in turn.typed.asking)
    return asks_for_one and bool(figures_in(turn.typed.text[:MAX_QUESTION_CHARS]))


def _has_only_short_distances(text: str) -> bool:
    return 0 < max(figures_in(text[:MAX_QUESTION_CHARS]), default=0) <= MAX_COMMUTE_MILES


def _opens_with_an_answer(turn: Turn) -> bool:
    """True for "2,500, is that a good deductible?" and for "no, does a hot tub count?"."""
    first, *rest = _CLAUSE_BREAK.split(turn.typed.text)
    if terms_of(turn, " ".join(rest)) == {"MEANING"}:
        return False  # In "water backup, explain that", the opening is what is asked about.
    return bool(rest) and len(first.split()) <= MAX_ANSWER_WORDS and not guide_index(turn).words.is_a_question(first)


def _is_for_the_reader(turn: Turn, meaning: Meaning, entries: list[Entry]) -> bool:
    """Whether it gives a value to save or to price, as "can you add rental?" and "what if I had a pool?" do."""
    terms, values = terms_of(turn, turn.typed.text), all_proposed(meaning).proposed
    if (
        values
        and entries[0].handler not in _TAKE_FIGURES
        and not guide_index(turn).words.is_a_question(turn.typed.text)
    ):
        return True  # A statement that gives a value is an answer, whatever else it remarks on.
    if _is_refused_or_supposed(turn, meaning):
        return True
    changes_nothing = all(turn.sheet.holds(edit.slot, edit.value) for edit in values)
    takes_figures = entries[0].handler in _TAKE_FIGURES and not (turn.application.quote and "IF" in terms)
    if changes_nothing or _is_about_using_an_add_on(turn, values) or terms & _ASKING_FOR_ADVICE or takes_figures:
        return False
    if "IF" in terms and not trial(turn.sheet, meaning.edits)[0].can_be_rated:
        return False  # It cannot be priced.
    if turn.application.quote and terms & _ASKING_FOR_A_PRICE:
        return True
    return "COVER" not in terms and _is_a_value(turn, meaning, entries[0], is_supposed="IF" in terms)


def _is_refused_or_supposed(turn: Turn, meaning: Meaning) -> bool:
    """ "Can I do 500?" is told the choices, and "what about with state minimum liability?" is priced."""
    if meaning.unread or not meaning.edits:
        return False
    refused = trial(turn.sheet, meaning.edits)[1].refused
    return any(slot in refused for slot in turn.typed.asking) or bool(
        meaning.supposes and turn.application.quote and "IF" not in terms_of(turn, turn.typed.text) and not refused
    )


def _is_about_using_an_add_on(turn: Turn, values: Sequence[Edit]) -> bool:
    """ "If I use roadside" does not ask what adding it costs."""
    are_add_ons = all(isinstance(turn.sheet.declared(edit.slot), Several) for edit in values)
    return are_add_ons and bool(guide_index(turn).words.patterns["using"].search(folded(turn.typed.text)))


def _is_a_value(turn: Turn, meaning: Meaning, entry: Entry, *, is_supposed: bool) -> bool:
    """In a question it has to be the entry's subject: the month of "what if I miss a month?" is no answer."""
    if not _only_asks(turn.typed.text):
        return not meaning.unread
    is_about_it = any((edit.slot.field or edit.slot.name) in entry.about for edit in meaning.edits)
    return is_supposed and (is_about_it or bool(entry.handler))
