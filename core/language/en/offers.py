"""Which values of a partly read message are still offered for a yes.

People say yes without reading. So a value is offered only if it was called for, it holds in its own clause, and no
other clause takes it back or changes it.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from core.facts.choices import Choice
from core.facts.edits import Doubt, Edit
from core.facts.places import State
from core.facts.texts import Name
from core.language.en.candidates import Candidate, Candidates
from core.language.en.checks import LEFT_OFF, NO_SHAPE, STORIES
from core.language.en.context import ReadContext
from core.language.en.lexicon import WordRole
from core.language.en.qualifiers import Qualifiers
from core.language.en.scanners.dates import CALENDAR_WORDS
from core.language.en.spans import Fields, Literal, Quantity, Span, Use, When, is_zip, key_of
from core.language.en.statements import kind_of
from core.language.en.strays import SAYING, holds
from core.language.en.syntax.clauses import Clause
from core.language.en.to_edits import IN_PASSING
from core.language.en.tokens import stem

MOST_COMPARISONS = 2_000
"""Each value is compared with each unread clause, which blocks the event loop. A longer task offers nothing."""


@dataclass(frozen=True)
class Offers:
    unread: dict[Clause, list[Span]]
    """Each unread clause, with its words that gave no value and have no place in a plain answer."""
    context: ReadContext
    candidates: Candidates

    def sound(self) -> tuple[list[Edit], list[Doubt]]:
        """A doubted value is withheld from every record, and a doubted record withholds its whole list."""
        context, all_found = self.context, self.candidates.found
        if len(all_found) * len(self.unread) > MOST_COMPARISONS:
            return [], []
        sound = [(found.key, found.value) for found in all_found if self._is_sound(found)]
        doubted = {found.key for found in all_found if (found.key, found.value) not in sound}
        lists = {k.name for k in doubted if k.field and (context.is_event(k) or k in context.identity(k.name))}

        def stand(edits: Iterable[Edit]) -> bool:
            return not any(key_of(edit.slot) in doubted or edit.slot.name in lists for edit in edits)

        def is_asked(doubt: Doubt) -> bool:
            first, *others = doubt.alternatives
            return stand(first.edits) or (bool(others) and all(edit.slot.name not in misplaced for edit in first.edits))

        misplaced = {found.key.name for found in all_found if found.clause.aside}
        return [edit for edit in self.candidates.edits if stand([edit])], [*filter(is_asked, self.candidates.doubts)]

    def _is_sound(self, found: Candidate) -> bool:
        if found.clause.aside or not self._is_called_for(found) or self._may_be_shifted(found):
            return False
        if found.span.name and any(LEFT_OFF in each.failed for each in self.unread if each.before is found.clause):
            return False
        is_too_old = any(self.context.leaves_out(told.key, told.value) for told in self.candidates.of(found.clause))
        if is_too_old or self._is_unmistakable(found):  # "None since 2010" tells of a record that is left off.
            return True
        qualifiers = Qualifiers(found, kind_of(found, self.context), self.context, self.candidates)
        unread = (each for each, strays in self.unread.items() if (strays or each.aside) and not each.is_taken_back)
        is_qualified = any(qualifiers.are_in(each) for each in unread if each is not found.clause)
        return not (is_qualified or qualifiers.are_among(self.unread.get(found.clause, ()))) and self._holds(found)

    def _is_called_for(self, found: Candidate) -> bool:
        """It answers the open question, or shows which fact it is for."""
        context, clause = self.context, found.clause
        if IN_PASSING in clause.failed:
            return set(clause.failed) == {IN_PASSING}
        if context.is_event(found.key):
            # A cause with no date or amount may be only a word in passing.
            is_detailed = any(other.span.value for other in self.candidates.found if other.key.name == found.key.name)
            return context.asks_about(found.key.name) or is_detailed
        if found.key in context.asked or found.named or isinstance(found.span.value, Literal):
            return True
        is_named_nearby = any(found.key in other.keys(Use.NAMES) for other in clause.sentence)
        is_evident = found.key.name in clause.topics or is_zip(found.span) or clause.has(WordRole.CHANGE)
        return (is_named_nearby or is_evident) and not self.unread.get(clause)

    def _may_be_shifted(self, found: Candidate) -> bool:
        """Unread words of time may say which day is meant: "the 5th. Of September", "Monday, Labor Day"."""
        day = found.span.value
        if not (day.nearby if isinstance(day, When) else isinstance(day, Quantity) and day.ordinal):
            return False
        unread = (span for clause in self.unread for span in clause.spans if span is not found.span)
        return any(not getattr(span.value, "day", None) and _is_of_time(span) for span in unread)

    def _is_unmistakable(self, found: Candidate) -> bool:
        """A name or a contact detail, whatever words stand beside it."""
        if not isinstance(value := found.span.value, Literal) or value.kind is State:
            return False
        if value.kind is Name and found.clause.beside(found.span, -1).keys(Use.KIN):
            return found.clause.is_plain  # A relative may only be part of a story.
        return value.kind is not Name or " " in value.text or found.key in self.context.asked

    def _holds(self, found: Candidate) -> bool:
        """A value whose clause failed a check is offered only if it is all there is."""
        clause, context = found.clause, self.context
        is_alone = len(self.unread) == 1 and all(other.span is found.span for other in self.candidates.found)
        if set(clause.failed) - {NO_SHAPE, IN_PASSING, STORIES} and not is_alone:
            return False
        if any(s.informative and not _is_beside_the_point(s, found, context) for s in self.unread.get(clause, ())):
            return False
        return clause.is_plain or (context.is_open(found.key) and holds(found, context))


def _is_beside_the_point(stray: Span, found: Candidate, context: ReadContext) -> bool:
    """Anything beside a vehicle's name, a past time beside a choice ("paid off last year"), or "my son says to"."""
    if isinstance(time := stray.value, When) and not isinstance(found.span.value, Fields):
        is_past = (time.year or context.today.year) < context.today.year
        return found.clause.spans[0].head == "what if" or (is_past and isinstance(context.facts[found.key], Choice))
    if stray.keys(Use.KIN):
        return found.clause.beside(stray, 1).word in SAYING and found.clause.beside(stray, 2).word == "to"
    return isinstance(found.span.value, Fields)


def _is_of_time(span: Span) -> bool:
    return any(stem(word) in CALENDAR_WORDS or word == "day" for word in span.head.split()) and not span.used
