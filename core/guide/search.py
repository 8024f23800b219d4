"""Finds the entry that answers a question.

The entry that ranks first answers only if it is clearly ahead of the others, suits the kind of question, and has most
of what the question is about. No answer is better than an unrelated one.
"""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import takewhile
from typing import NamedTuple

from rapidfuzz import fuzz

from core.guide.entries import Entry
from core.guide.ranking import Ranking, keys_of, shared_asks
from core.guide.spelling import corrected
from core.guide.words import Terms, Words, folded, tokens, union
from core.text.caches import text_cache

ON_TOPIC = frozenset(
    {"COVER", "COUNT", "IF", "AFFECT", "ASK", "HAVE_TO", "DISCOUNT", "INSURANCE", "MEANING", "LIABILITY", "COLLISION"}
    | {"COMPREHENSIVE", "FULL_COVERAGE", "PIP", "MEDICAL", "UNINSURED", "GAP", "RENTAL", "ROADSIDE", "DWELLING"}
    | {"LOSS_OF_USE", "REPLACEMENT_COST", "CASH_VALUE", "ENDORSEMENT", "UMBRELLA", "PROOF", "DEDUCTIBLE", "QUOTE"}
)
"""A question with one of these is about insurance, so its other words may be a story around it."""
STRICT = frozenset({"HOW_TO", "CHOOSE", "WHERE", "WHEN", "TIME", "HOW_MUCH", "COMPETITOR", "OUTSIDE"})
"""A question with one of these needs an entry that is asked with it: the entry on leaks cannot say how to fix one."""
NO_SUBJECT = frozenset({"AND", "INSURANCE", "MEANING"})

MIN_LEAD, MIN_LEAD_OVER_ANOTHER_SUBJECT = 1.18, 1.35
MIN_SHARE, MIN_SHARE_ON_TOPIC = 0.7, 0.45
MIN_LIKENESS_WITH_NO_SUBJECT = 0.6
MIN_LIKENESS_OF_WORDING = 60
OPEN_QUESTION_BOOST = 1.3
MAX_COMPARED, MAX_NEAR = 40, 3


class Question(NamedTuple):
    text: str
    background: str = ""
    """The rest of the message."""
    names: Terms = frozenset()
    """The customer's own names for things, which are no subject."""
    open_facts: frozenset[str] = frozenset()
    """The names of the facts that are being asked for."""

    @property
    def whole(self) -> str:
        return f"{self.background} {self.text}"

    def is_open(self, entry: Entry) -> bool:
        """Whether the entry is about a fact that is being asked for, so that its subject goes without saying."""
        return not self.open_facts.isdisjoint(entry.about)


class _Indexed(NamedTuple):
    entry: Entry
    asks: list[Terms]
    asked: Terms
    """The terms of all its asks, and of its other words."""
    known: Terms
    """Those, and the terms of its text."""

    def likeness(self, terms: Terms) -> float:
        """From 0 to 1, for its closest ask."""
        return max(len(ask & terms) / len(ask | terms) for ask in self.asks)


class _Match(NamedTuple):
    is_exact: bool
    """The question is one of the entry's asks, in much the same words. It then needs no lead."""
    score: float
    indexed: _Indexed

    def leads(self, others: Sequence["_Match"], factor: float) -> bool:
        return self.is_exact or not others or self.score >= factor * others[0].score


class Index:
    """It reads its entries at the first search."""

    def __init__(self, entries: Sequence[Entry], words: Words) -> None:
        self.entries, self.words = entries, words
        self._corrected = text_cache(maxsize=4096)(self._correction)

    def warm(self) -> None:
        """Read them now, so that a server's first search does not block its event loop."""
        self.ranked(self.terms("warming up") | self.topics)

    def terms(self, text: str) -> Terms:
        """With typos corrected."""
        return frozenset(self.words.terms_of(self._tokens(text)))

    def answers(self, question: Question) -> list[Entry]:
        """One entry, two for a question with two subjects, or none."""
        terms = self._terms_in(question)
        if terms <= {"AMOUNT", "IF"} or not (matches := self._matches(question)):
            return []
        best, *others = matches
        subjects = terms - self.words.light
        rivals = [other for other in others if other.indexed.asked & subjects - best.indexed.known]
        if rivals and self._joins_two_subjects(question, best.indexed, rivals[0].indexed):
            found = [best.indexed, rivals[0].indexed]
        elif best.leads(others, MIN_LEAD) and best.leads(rivals, MIN_LEAD_OVER_ANOTHER_SUBJECT):
            found = [best.indexed]
        else:
            return []
        is_sure = self._is_of_its_kind(question, best.indexed) and self._accounts_for(question, found)
        return [indexed.entry for indexed in found] if is_sure else []

    def near(self, question: Question) -> list[Entry]:
        """The entries that may be what was meant, best first. Each one's title shares a subject with the question."""
        terms = self._terms_in(question)
        if "OUTSIDE" in terms or self._says("records", question.text):
            return []
        subjects = frozenset(filter(str.isupper, terms - self.words.light))
        likely = takewhile(lambda match: match.indexed.entry.handler != "unknown", self._matches(question)[:MAX_NEAR])
        return [match.indexed.entry for match in likely if match.indexed.asks[0] & subjects]

    def ranked(self, terms: Terms) -> list[Entry]:
        """The entries that have most of the terms, whatever is asked about them."""
        scores = self._ranking.scores(terms - self.words.light or terms)
        return [self._indexed[at].entry for at, _score in scores.most_common(MAX_NEAR)]

    def has_in_common(self, text: str, entry: Entry) -> bool:
        """Whether the text has one of the entry's subjects."""
        return bool(self.terms(text) - self.words.light & _indexed(entry, self.words).asked)

    def _joins_two_subjects(self, question: Question, first: _Indexed, second: _Indexed) -> bool:
        """ "Are floods and earthquakes covered?" does. A story about one loss has more subjects, or an "if"."""
        terms = self.terms(question.text) - question.names
        subjects = terms - self.words.light
        is_a_pair = bool(terms & {"AND", "DIFFERENCE"}) and "IF" not in terms and len(subjects) == 2
        return is_a_pair and subjects <= self.topics and bool(subjects & second.asks[0] - first.known)

    def _is_of_its_kind(self, question: Question, indexed: _Indexed) -> bool:
        asked = self.terms(question.text) - question.names
        if self._says("records", question.text):
            return asked - NO_SUBJECT in indexed.asks and any(self._says("records", at) for at in indexed.entry.asks)
        # An entry on the open question tells which answer to choose.
        implied = {"CHOOSE"} if question.is_open(indexed.entry) else set()
        return asked & STRICT <= indexed.asked | implied

    def _accounts_for(self, question: Question, found: list[_Indexed]) -> bool:
        """A word that no entry has counts for half, as it may be only a detail."""
        terms, known = self._terms_in(question), union(indexed.known for indexed in found)
        if not (subjects := terms - self.words.light):
            return found[0].likeness(terms) >= MIN_LIKENESS_WITH_NO_SUBJECT or question.is_open(found[0].entry)
        if subjects.isdisjoint(known):
            return False
        is_yes_or_no = self.words.is_a_question(question.text) and not self._says("wh_question", question.text)
        if is_yes_or_no or question.background or self.terms(question.text) & ON_TOPIC:
            return len(terms & known) >= MIN_SHARE_ON_TOPIC * (len(terms) - len(terms - self._known) / 2)
        has_an_ask = any(ask - self.words.light <= terms and ask & terms for ask in found[0].asks)
        return (has_an_ask or question.is_open(found[0].entry)) and len(terms & known) >= MIN_SHARE * len(terms)

    def _says(self, pattern: str, text: str) -> bool:
        return self.words.says(pattern, " ".join(tokens(text)))

    def _terms_in(self, question: Question) -> Terms:
        return self.terms(question.whole) - question.names - NO_SUBJECT

    def _matches(self, question: Question) -> list[_Match]:
        """Best first. A subject counts twice, so that it outweighs the words around it."""
        terms = self._terms_in(question)
        keys = keys_of(self.words, self._tokens(question.whole)) - question.names
        scores = self._ranking.scores([*keys, *terms - self.words.light]).most_common(MAX_COMPARED)
        matches = [self._match(question, terms, self._indexed[at], score) for at, score in scores]
        related = (match for match in matches if match.indexed.asked & terms)
        return sorted(related, key=lambda match: (match.is_exact, match.score), reverse=True)

    def _match(self, question: Question, terms: Terms, indexed: _Indexed, score: float) -> _Match:
        likeness = indexed.likeness(terms)
        boost = OPEN_QUESTION_BOOST if question.is_open(indexed.entry) else 1
        is_exact = likeness == 1 and self._is_worded_like(question, indexed.entry)
        return _Match(is_exact, score * (1 + likeness) * boost, indexed)

    def _is_worded_like(self, question: Question, entry: Entry) -> bool:
        """Terms alone can mislead: "so I'm covered?" has the same ones as "what is covered?".

        They are enough for a title's subject, and for a question with no subject that code answers from the open one.
        """
        terms, text = self._terms_in(question), folded(question.whole)
        same = [ask for ask in entry.asks if self.words.terms(ask) - NO_SUBJECT == terms]
        are_enough = entry.asks[0] in same if terms - self.words.light else not entry.text
        return are_enough or any(fuzz.token_sort_ratio(folded(ask), text) >= MIN_LIKENESS_OF_WORDING for ask in same)

    @cached_property
    def _ranking(self) -> Ranking:
        return Ranking((indexed.entry for indexed in self._indexed), self.words)

    @cached_property
    def topics(self) -> Terms:
        """The terms that name a subject on their own, such as flood."""
        subjects = (ask - self.words.light for indexed in self._indexed for ask in indexed.asks)
        return union(subject for subject in subjects if len(subject) == 1)

    @cached_property
    def _indexed(self) -> list[_Indexed]:
        return [indexed for entry in self.entries if (indexed := _indexed(entry, self.words)).asks]

    @cached_property
    def _known(self) -> Terms:
        return union(indexed.known for indexed in self._indexed)

    @cached_property
    def _spellings(self) -> list[str]:
        return sorted(self.words.spellings.union(*(tokens(" ".join(entry.asks)) for entry in self.entries)))

    def _tokens(self, text: str) -> list[str]:
        return [self._corrected(word) for word in tokens(text)]

    def _correction(self, word: str) -> str:
        is_known = word in self.words.spellings or self.words.terms(word) <= self._known
        return word if is_known else corrected(word, self._spellings)


@lru_cache(maxsize=2048)
def _indexed(entry: Entry, words: Words) -> _Indexed:
    every = (*map(words.terms, entry.asks), *shared_asks(entry))
    asks = [ask for ask in dict.fromkeys(ask - NO_SUBJECT for ask in every) if ask]
    asked = union(asks) | words.terms(entry.words)
    return _Indexed(entry, asks, asked, asked | words.terms(entry.text))
