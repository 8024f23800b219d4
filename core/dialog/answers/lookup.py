"""Finds the guide's entries for a customer's words."""

import re

from core.dialog.turn import Turn
from core.facts.edits import Slot
from core.guide.entries import Entry
from core.guide.figures import figures_in
from core.guide.search import Index, Question
from core.guide.words import Terms, sentences, words_of
from core.text.translation import current_language

MAX_QUESTION_CHARS = 600
MAX_ENTRIES = 2
MIN_REMARK_WORDS = 5
MAX_COMMUTE_MILES = 300
COMPARING = frozenset({"COMPARE", "PAYING_NOW", "LOWER", "RAISE", "CHOOSE", "CHEAPEST", "EXPENSIVE", "GOOD"})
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
    words, every = guide_index(turn).words, sentences(text[:MAX_QUESTION_CHARS])
    questions = [at for at in every if words.is_a_question(at) and terms_of(turn, at) - words.light]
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


def entries_on_finding_out(turn: Turn) -> list[Entry]:
    """Those that say where to find the answer to the open question."""
    index, facts = guide_index(turn), _open_facts(turn)
    about = (entry for entry in index.entries if entry.text and not facts.isdisjoint(entry.about))
    return [entry for entry in about if any("FIND" in index.words.terms(ask) for ask in entry.asks)][:MAX_ENTRIES]


def entries_near(turn: Turn, text: str) -> list[Entry]:
    return guide_index(turn).near(_question_in(turn, text))


def asks_about_something(turn: Turn, text: str) -> bool:
    """The subject may be in another clause than the question, as in "the wall has a crack, would you fix that"."""
    return bool(_worded_as_questions(text) and terms_of(turn, text) - guide_index(turn).words.light)


def has_a_question(text: str) -> bool:
    return bool(_worded_as_questions(text)) and not words_of(current_language()).is_a_request(text)


def questions_with_a_subject(turn: Turn, text: str) -> list[str]:
    return [clause for clause in _worded_as_questions(text) if asks_about_something(turn, clause)]


def _worded_as_questions(text: str) -> list[str]:
    """A mere question mark asks nothing."""
    return questions_and_statements(text.replace("?", "."))[0]


def questions_and_statements(text: str) -> tuple[list[str], list[str]]:
    """The clauses that are worded as questions, and the others."""
    words = words_of(current_language())
    clauses = [at for sentence in sentences(text[:MAX_QUESTION_CHARS]) for at in CLAUSE_BREAK.split(sentence)]
    asked = [clause for clause in clauses if words.is_a_question(clause)]
    return asked, [clause for clause in clauses if clause not in asked]


def _search(turn: Turn, text: str) -> list[Entry]:
    index, terms, quote = guide_index(turn), terms_of(turn, text), turn.application.quote
    asks_what_it_adds = terms <= index.words.light and ("EXTRA" in terms or terms == {"PRICE"})
    if quote and asks_what_it_adds and turn.deps.language.options_named(text, quote):
        return []  # The comparison of the options answers it.
    question = _question_in(turn, text)
    found = index.answers(question)
    is_misread = any(entry.handler == "current_price" for entry in found) and not _compares_prices(turn, question)
    if found and not is_misread:
        return found
    stands_alone = is_misread or any(map(str.isupper, terms_of(turn, question.text) & index.topics))
    return index.answers(question._replace(background="")) if question.background and stands_alone else []


def _compares_prices(turn: Turn, question: Question) -> bool:
    """Naming another insurer does not, and a figure up to 12 is a number of months."""
    return max(figures_in(question.whole), default=0) > 12 or bool(terms_of(turn, question.text) & COMPARING)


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
