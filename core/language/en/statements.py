"""A clause with the values that were taken from it, and whether its other words fit the shape of an answer."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import or_

from core.facts.choices import Choice, Several, YesNo
from core.facts.dates import Date
from core.facts.numbers import Age, Amount, Number, Year
from core.facts.places import State, Zip
from core.facts.records import Records
from core.language.en.candidates import Candidate, Candidates
from core.language.en.coercion import is_amount_choice, is_year
from core.language.en.context import ReadContext
from core.language.en.harmless import OPINIONS, SOURCES
from core.language.en.lexicon import AUXILIARIES, COPULAS, DEFINITE, HAVING, NEGATIVE, PRODUCT_WORDS, WordRole
from core.language.en.shapes import WISHES, Kind, words_around
from core.language.en.spans import Fields, Key, Quantity, Span, Use
from core.language.en.syntax.clauses import Clause
from core.language.en.tokens import spaced, stem

_CHANGING = (WordRole.CHANGE, WordRole.ADD, WordRole.REMOVE, WordRole.REQUEST)
_ASKS_FOR_A_QUOTE = PRODUCT_WORDS | {*spaced("insure insuring insured cover homeowners auto ho")}
_SOURCES, _OPINIONS = (frozenset(words.split()) for words in (SOURCES, OPINIONS))
_OF_THE_HOUSEHOLD = spaced("home house property residence apartment condo unit kids record")
_DESCRIBED = Kind.CHOICE | Kind.DETAIL | Kind.ITEM | Kind.RECORD


@dataclass
class Statement:
    clause: Clause
    found: list[Candidate]
    context: ReadContext
    candidates: Candidates

    @cached_property
    def kinds(self) -> Kind:
        return self._about | self._marks

    @cached_property
    def _marks(self) -> Kind:
        """What the clause's own words make of it."""
        clause, about = self.clause, self._about
        words = {word for span in clause.spans for word in span.head.split()}
        labels = clause.keys(Use.NAMES, Use.UNIT)
        is_labelled = any(found.key in labels and not found.span.keys(Use.NAMES) for found in self.found)
        # "The listing says 400k" is not the cost to rebuild.
        may_be_cited = not about & (Kind.EVENT | Kind.START) and (is_labelled or not about & (Kind.LIMIT | Kind.PERSON))
        changing = [*_CHANGING] if self.found else [*_CHANGING, WordRole.OOPS]
        if not self.found or about & (Kind.RECORD | Kind.COVER):
            changing.append(WordRole.REPLACE)  # What is said to be replaced is otherwise a part of the home.
        marks = {
            Kind.CHANGE: clause.has(*changing) and not (about & Kind.POLICY and clause.has(WordRole.ADD)),
            Kind.QUOTE: words & _ASKS_FOR_A_QUOTE and not about & (Kind.AGE | Kind.POLICY | Kind.EVENT),
            Kind.LABELLED: is_labelled and not about & Kind.COVER,
            Kind.CITED: words & _SOURCES and may_be_cited,
            Kind.PAST: about & (Kind.AGE | Kind.POLICY) and all(map(self._may_be_past, self.found)),
        }
        return _all(kind for kind, applies in marks.items() if applies)

    def _may_be_past(self, found: Candidate) -> bool:
        """ "It was 2015" and "I had a lapse" are answers. "I was 16" and "I had Geico" are not."""
        figure = found.span.value
        if isinstance(figure, Quantity) and not (found.named or figure.tense or is_year(figure, self.context.today)):
            return bool(figure.span and found.key.field)
        is_a_yes = found.value is True and found.span.informative
        return not is_a_yes or self.context.is_about_the_past(found.key)

    @cached_property
    def _about(self) -> Kind:
        """The kinds of its values, or else of the facts that it names."""
        clause, context = self.clause, self.context
        if not self.found:
            named = _all(kind_of_fact(sense.key, context) for span in clause.spans for sense in span.senses)
            return named or self._remark()
        kinds = _all(kind_of(found, context) for found in self.found)
        return kinds & ~Kind.ABSENCE if Kind.ITEM in kinds else kinds  # Naming one item sets the others to no.

    def _remark(self) -> Kind:
        clause = self.clause
        marks = {
            Kind.ABSENCE: clause.has(*NEGATIVE),
            Kind.UNKNOWN: clause.has(WordRole.UNSURE) and clause.says("year", "old", "when"),
            Kind.CHATTER: any(self.context.vocabulary.chatter_of(span.head) for span in clause.spans),
        }
        return Kind.REMARK | _all(kind for kind, applies in marks.items() if applies)

    def of(self, kinds: Kind) -> list[Candidate]:
        return [found for found in self.found if kind_of(found, self.context) in kinds]

    def in_message(self, kinds: Kind) -> list[Candidate]:
        return [found for found in self.candidates.found if kind_of(found, self.context) in kinds]

    @cached_property
    def misfits(self) -> list[Span]:
        """The known words that its shape has no place for."""
        spans = self.clause.spans
        loose = [
            span for span in spans if span.roles and not (span.informative or span.used or span.has(WordRole.HEDGE))
        ]
        return [span for span in loose if not self._fits(span)] or spans[-1:] * self._is_cut_short()

    def _is_cut_short(self) -> bool:
        """ "But I am" and the "that" of "that and towing" give no value, and stand for one."""
        clause, last = self.clause, self.clause.spans[-1].head
        if self.found or clause.informative:
            return False
        is_listed = any(other.before is clause and other.opener in ("and", "plus") for other in clause.sentence)
        return (last in AUXILIARIES and not clause.has(WordRole.YES)) or (
            last in ("that", "this", "it", "one") and is_listed
        )

    def _fits(self, span: Span) -> bool:
        allowed, after = self._allowed(span), self.clause.beside(span, 1)
        if any(role.name in allowed for role in span.roles):
            return True
        if after.head in COPULAS | HAVING and self.found and self._is_someone_else(span):
            return False
        is_listed = all(stem(word) in allowed for word in span.head.split())
        owners = self.context.vocabulary.chatter_of(span.head)
        return is_listed or self._is_in_passing(span, after) or any(self._suits(span, owner) for owner in owners)

    def _allowed(self, span: Span) -> frozenset[str]:
        """The word before a figure has to suit that figure, whatever else the clause is about."""
        clause, context = self.clause, self.context
        if not any(other.informative or other.used for other in clause.right_of(span)):
            leading, trailing = words_around(self.kinds)
            return trailing if clause.informative else leading | trailing if self.found else leading
        after = clause.beside(span, 1)
        own = _all(kind_of(found, context) for found in self.found if found.span is after and after.value)
        return words_around(own | self._marks if own & (Kind.FIGURE | Kind.AGE) else self.kinds)[0]

    def _is_someone_else(self, subject: Span) -> bool:
        """ "The seller is in Nevada"."""
        is_a_noun = subject.head in _SOURCES or bool(self.context.vocabulary.chatter_of(subject.head))
        return is_a_noun and subject.follows in DEFINITE and subject.head not in _OF_THE_HOUSEHOLD

    def _is_in_passing(self, span: Span, after: Span) -> bool:
        """ "Great, ...", "a cute little bungalow", "yes to both", "some 2,600 square feet"."""
        if span.head in ("to", "right"):
            return span.follows in ("yes", "no", "is", "looks")
        if span.head == "some":
            return isinstance(after.value, Quantity)
        describes = bool(self.kinds & _DESCRIBED) and (bool(after.senses) or after.head == "little")
        is_an_opinion = span.head in _OPINIONS or (span.head == "little" and span.follows in _OPINIONS)
        opens = after.word != "for" and all(other.has(WordRole.HEDGE) for other in self.clause.left_of(span))
        return is_an_opinion and (describes or opens)

    def _suits(self, chatter: Span, owner: Key) -> bool:
        """Whether a fact's chatter belongs here. "Upstairs" adds nothing to the stories, and makes an area a part."""
        context = self.context
        if any(found.key == owner or Key(found.key.name) == owner for found in self.found):
            return True
        if chatter.head in WISHES.split() or (isinstance(context.facts[owner], Number) and Kind.SIZE in self.kinds):
            return False
        is_asked_along = any(key == owner or context.asked_with(key, owner) for key in self.candidates.latest)
        is_general = not context.is_event(owner) and (Kind.REMARK in self.kinds or " " in chatter.head)
        return is_asked_along or is_general or bool(self.kinds & (Kind.QUOTE | Kind.ITEM | Kind.EVENT))


def _all(kinds: Iterable[Kind]) -> Kind:
    return reduce(or_, kinds, Kind(0))


def kind_of(found: Candidate, context: ReadContext) -> Kind:
    found.kind = _kind_of_value(found, context) if found.kind is None else found.kind
    return found.kind


def _kind_of_value(found: Candidate, context: ReadContext) -> Kind:
    if isinstance(found.span.value, Fields):
        return Kind.RECORD
    kind = kind_of_fact(found.key, context)
    is_denied = not found.value and (kind is Kind.ITEM or (kind is Kind.LEVEL and not found.span.informative))
    return Kind.ABSENCE if is_denied or found.key in map(Key, context.lists) else kind


def kind_of_fact(key: Key, context: ReadContext) -> Kind:
    fact = context.facts[key]
    if isinstance(fact, Records):
        return Kind.RECORD if fact.required else Kind.EVENT
    if context.is_event(key):
        return Kind.EVENT
    if is_amount_choice(fact) or getattr(fact, "ranked", False):
        return Kind.LEVEL
    kinds = (
        (YesNo, Kind.ITEM if key in context.rows and context.rows[key].checklist else Kind.POLICY),
        (Several, Kind.ADD_ON),
        (Choice, Kind.DETAIL if key.field else Kind.CHOICE),
        (Amount, Kind.PRICE if key.field else Kind.LIMIT),
        (Age, Kind.AGE),
        (Year, Kind.AGE if fact.none else Kind.YEAR),
        (Number, Kind.RATE if getattr(fact, "yearly", False) else Kind.SIZE),
        (Date, Kind.START if getattr(fact, "ahead", False) else Kind.PERSON),
        (State, Kind.PLACE),
        (Zip, Kind.PLACE),
    )
    return next((kind for base, kind in kinds if isinstance(fact, base)), Kind.PERSON)
