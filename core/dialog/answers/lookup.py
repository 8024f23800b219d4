"""Finds the guide's entries for a customer's words."""

import re

from core.dialog.turn import Turn
from core.facts.edits import Slot
from core.guide.entries import Entry
from core.guide.search import Index, Question
from core.guide.words import Terms, sentences, words_of
from core.text.translation import current_language

MAX_QUESTION_CHARS = 600
MAX_ENTRIES = 2
MIN_REMARK_WORDS = 5
MAX_COMMUTE_MILES = 300
STATE = Slot("state")
CLAUSE_BREAK = re.compile(r",\s|;|\s[-–—]\s")


def guide_index(turn: Turn) -> Index:
    guide, language = turn.deps.guide, current_language()
    if turn.product:
        return guide.index(language, turn.product, turn.sheet.questionnaire)
    return guide.index_for_all(language, list(turn.deps.products.values()))


def terms_of(turn: Turn, text: str) -> Terms:
    return guide_index(turn).terms(text[:MAX_QUESTION_CHARS]) - _own_names(turn)


def slots_about(turn: Turn, entry: Entry) -> list[Slot]:
    """Those that are being asked for come first."""
    slots = dict.fromkeys([*turn.typed.asking, *turn.sheet.slots()])
    return [slot for slot in slots if (slot.field or slot.name) in entry.about]


def entries_for(turn: Turn, text: str) -> list[Entry]:
    """For each sentence that asks about something, or else for the whole text."""
    every = sentences(text[:MAX_QUESTION_CHARS])
    questions = _with_a_subject(turn, every)
    found = [entry for at in questions for entry in _search(turn, at)] if len(questions) > 1 else []
    return list(dict.fromkeys(found))[:MAX_ENTRIES] or _search(turn, text)


def entries_for_a_remark(turn: Turn, text: str) -> list[Entry]:
    """ "A pothole bent my rim" asks what would happen.

    A few words at an open question were meant to answer it, and so were any on its subject.
    """
    is_an_answer = turn.typed.asking and len(text.split()) < MIN_REMARK_WORDS
    names_a_topic = not is_an_answer and any(map(str.isupper, terms_of(turn, text) & guide_index(turn).topics))
    entries = _search(turn, text) if names_a_topic else []
    return [entry for entry in entries if entry.text and _open_facts(turn).isdisjoint(entry.about)]


def entries_near(turn: Turn, text: str) -> list[Entry]:
    return guide_index(turn).near(_question_in(turn, text))


def asks_about_something(turn: Turn, text: str) -> bool:
    """Whether a clause is worded as a question and has a subject. A mere question mark asks nothing."""
    parts = (part for sentence in sentences(text[:MAX_QUESTION_CHARS]) for part in CLAUSE_BREAK.split(sentence))
    return bool(_with_a_subject(turn, [part.replace("?", "") for part in parts]))


def questions_and_statements(text: str) -> tuple[list[str], list[str]]:
    """The clauses that are worded as questions, and the others."""
    words = words_of(current_language())
    clauses = [at for sentence in sentences(text[:MAX_QUESTION_CHARS]) for at in CLAUSE_BREAK.split(sentence)]
    asked = [clause for clause in clauses if words.is_a_question(clause)]
    return asked, [clause for clause in clauses if clause not in asked]


def _with_a_subject(turn: Turn, parts: list[str]) -> list[str]:
    words = guide_index(turn).words
    return [part for part in parts if words.is_a_question(part) and terms_of(turn, part) - words.light]


def _search(turn: Turn, text: str) -> list[Entry]:
    index, terms, quote = guide_index(turn), terms_of(turn, text), turn.application.quote
    asks_what_it_adds = terms <= index.words.light and ("EXTRA" in terms or terms == {"PRICE"})
    if quote and asks_what_it_adds and turn.deps.language.options_named(text, quote):
        return []  # The comparison of the options answers it.
    question = _question_in(turn, text)
    stands_alone = question.background and any(map(str.isupper, terms_of(turn, question.text) & index.topics))
    return index.answers(question) or (index.answers(question._replace(background="")) if stands_alone else [])


def _question_in(turn: Turn, text: str) -> Question:
    asked, told = questions_and_statements(text)
    return Question(", ".join(asked or told), ", ".join(told if asked else ()), _own_names(turn), _open_facts(turn))


def _open_facts(turn: Turn) -> frozenset[str]:
    return frozenset(slot.field or slot.name for slot in turn.typed.asking)


def _own_names(turn: Turn) -> Terms:
    """The customer's own names for things are no subject: a driver, a vehicle, their state, an option."""
    sheet, index, quote = turn.sheet, guide_index(turn), turn.application.quote
    lists = [records for records in sheet.questionnaire.lists.values() if records.required]
    names = [records.title(record) or "" for records in lists for record in sheet.facts.each(records)]
    names += [option.title for option in quote.options] if quote else []
    names += [sheet.show(STATE)] if STATE in sheet and sheet.declared(STATE) else []
    return index.words.terms(" ".join(names)) - index.topics - index.words.light
