"""Groups the candidates that describe one record into a mention. A later step decides which record that is."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from core.facts.choices import Choice
from core.facts.fact import Json
from core.facts.records import Records
from core.language.en.candidates import Candidate
from core.language.en.context import ReadContext
from core.language.en.lexicon import COPULAS, DEFINITE, WordRole
from core.language.en.spans import Fields, Key, Span, Use
from core.language.en.syntax.clauses import Clause
from core.language.en.values.people import referents

MOST_RIVALS = 3
_IN_PARTS = ("half", "part", "partly", "/", "front", "everywhere")


class Subject(Enum):
    """Whom or what a clause is about, as its pronouns say."""

    SELF = auto()
    OTHER = auto()
    ALL = auto()
    REST = auto()


@dataclass
class Mention:
    found_values: dict[Key, Candidate] = field(default_factory=dict)
    nouns: dict[Span, Clause] = field(default_factory=dict)
    clauses: list[Clause] = field(default_factory=list)
    identified: Candidate | None = None
    """The words that say which one it is: a name, a make and model."""
    subject: Subject | None = None

    def has(self, *roles: WordRole) -> bool:
        return any(not clause.cues.isdisjoint(roles) for clause in self.clauses)

    def keys(self, *uses: Use) -> list[Key]:
        return [key for clause in self.clauses for key in clause.keys(*uses)]

    @property
    def corrects(self) -> bool:
        return any(clause.corrects for clause in self.clauses[:1])

    @property
    def nth(self) -> int:
        return max((noun.nth for noun in self.nouns), default=0)

    @property
    def count(self) -> int:
        return max((noun.count for noun in self.nouns), default=1)

    @property
    def is_kin(self) -> bool:
        return any(noun.keys(Use.KIN) for noun in self.nouns)

    @property
    def is_a_guess(self) -> bool:
        return bool(self.found_values) and all(found.unsure for found in self.found_values.values())

    @property
    def pinned(self) -> list[int]:
        """The record's position, if an old value or the order of the answers identifies it."""
        positions = {found.position for found in self.found_values.values() if found.position is not None}
        return list(positions) if len(positions) == 1 else []

    @property
    def leading(self) -> list[Span]:
        """The words that lead straight up to its noun or its name, nearest first."""
        anchors = self.nouns | ({self.identified.span: self.identified.clause} if self.identified else {})
        return [other for span, clause in anchors.items() for other in _leading_to(span, clause)]

    def include(self, item: Span | Candidate, clause: Clause, context: ReadContext) -> None:
        if clause not in self.clauses[-1:]:
            self.clauses.append(clause)
        if isinstance(item, Span):
            self.nouns[item] = clause
            return
        self.take(item, context)
        if not context.is_event(item.key) and item.key in context.identity(item.key.name):
            self.identified = item

    def take(self, candidate: Candidate, context: ReadContext) -> None:
        """Add a candidate. A second value for a fact corrects the first, combines with it, or makes both doubtful."""
        held, fact = self.found_values.setdefault(candidate.key, candidate), context.facts[candidate.key]
        yields, blend = (fact.yields, fact.blend) if isinstance(fact, Choice) else (None, None)
        if held.value == candidate.value:
            # "900 and 900" may be two parts of one figure.
            held.span.ambiguous |= held is not candidate and bool(held.span.value) and candidate.clause.opener == "and"
            return
        if _is_said_of_the_other(held, candidate, yields):
            self.found_values[candidate.key] = held if held.value == yields else candidate
        elif _takes_back(candidate, held) or (yields and held.value == yields):
            self.found_values[candidate.key] = candidate
        elif blend and not candidate.clause.says("or"):
            held.value, held.unsure = blend, candidate.clause.opener != "and" and not candidate.clause.says(*_IN_PARTS)
        elif not (yields and candidate.value == yields and candidate.clause.opener != "but"):
            held.rivals = [*held.rivals, candidate.value][:MOST_RIVALS]


def _leading_to(span: Span, clause: Clause) -> Iterator[Span]:
    lists = {sense.key.name for sense in span.senses}
    for other in clause.left_of(span):
        is_elsewhere = other.senses and lists.isdisjoint(sense.key.name for sense in other.senses)
        if (is_elsewhere and not other.keys(Use.KIN, Use.NOUN)) or (other.used and other.keys(Use.NAMES)):
            return
        yield other


def _takes_back(later: Candidate, earlier: Candidate) -> bool:
    return later.clause is not earlier.clause and (later.clause.revises or later.clause.says("call"))


def gather(records: Records, found_values: dict[Clause, list[Candidate]], context: ReadContext) -> list[Mention]:
    """`found_values` has every clause that states something, in order."""
    mentions: list[Mention] = []
    for clause, found in found_values.items():
        own = [candidate for candidate in found if candidate.key.name == records.name and candidate.key.field]
        nouns = [span for span in clause.spans if _is_noun(span, records)]
        if not own and not nouns:
            continue
        subject = _subject(clause, own, records, context) if records.required else None
        if not mentions or _opens_another(mentions[-1], own, nouns, clause, subject, records, context):
            mentions.append(Mention())
        mentions[-1].subject = mentions[-1].subject or subject
        items: list[Span | Candidate] = [*nouns, *own]
        for item in sorted(items, key=lambda item: item.start if isinstance(item, Span) else item.span.start):
            if isinstance(item, Candidate) and (
                _repeats(mentions[-1], item, records, context) or _runs_on(mentions[-1], item, own, context)
            ):
                mentions.append(Mention())
            mentions[-1].include(item, clause, context)
    return mentions[: records.at_most + 2]


def _runs_on(mention: Mention, item: Candidate, own: list[Candidate], context: ReadContext) -> bool:
    """In "driveway the Civic goes in the garage", the Civic has its own answer, so the first is another record's."""
    if mention.identified or context.is_event(item.key) or item.key not in context.identity(item.key.name):
        return False
    is_an_object = any(span.word in ("for", "on", "in", "a", "an") for span in item.clause.left_of(item.span)[:2])
    later = (found for found in own if found.span.start > item.span.start and found.key in mention.found_values)
    return not is_an_object and any(not _takes_back(found, mention.found_values[found.key]) for found in later)


def _is_noun(span: Span, records: Records) -> bool:
    is_spent = span.negated or (span.used and not span.keys(Use.ANSWERS))
    return not is_spent and Key(records.name) in span.keys(Use.NOUN, Use.KIN)


def _subject(clause: Clause, own: list[Candidate], records: Records, context: ReadContext) -> Subject | None:
    if any(span.has(WordRole.REST) and span.word in ("other", "others", "rest") for span in clause.spans):
        return Subject.REST
    if names := [found.span for found in own if found.key in context.identity(records.name)]:
        listed = referents(names[0], records, context) if records.kin else []
        return None if not listed else Subject.OTHER if listed[0] else Subject.SELF
    # In "Camry, 500 for both", it is both deductibles.
    is_of_twins = not clause.keys(Use.NOUN) and any(context.rows[found.key].together for found in own)
    if not is_of_twins and any(span.head in ("both", "each", "apiece") for span in clause.spans):
        return Subject.ALL
    return _person(clause) if records.kin else None


def _person(clause: Clause) -> Subject | None:
    if clause.spans[0].word == "we" or (clause.has(WordRole.ALL) and clause.says("us")):
        return Subject.ALL
    is_anothers = clause.has(WordRole.THEY) or clause.keys(Use.KIN)
    return Subject.OTHER if is_anothers else Subject.SELF if clause.has(WordRole.SELF) else None


def _opens_another(
    mention: Mention,
    own: list[Candidate],
    nouns: list[Span],
    clause: Clause,
    subject: Subject | None,
    records: Records,
    context: ReadContext,
) -> bool:
    if clause.revises and not clause.has(WordRole.ADD, WordRole.ANOTHER):
        return False
    if clause.has(WordRole.ANOTHER) or any(_repeats(mention, candidate, records, context) for candidate in own):
        return True
    if not records.required:
        return bool(nouns and mention.nouns) and _names_another_event(mention, nouns, clause)
    if any(noun.nth or noun.keys(Use.KIN) or noun.follows == "other" or clause.has(WordRole.ADD) for noun in nouns):
        # "Sam Lee, my wife" is one person.
        is_only_named = mention.identified and not mention.nouns and len(mention.found_values) == 1
        return not (is_only_named and not own and clause.opener in (",", "("))
    return _changes_subject(mention, own, subject, records, context)


def _names_another_event(mention: Mention, nouns: list[Span], clause: Clause) -> bool:
    """ "Two claims: ..." is a heading for what follows, and "the claim was for 5000" says more of the same one."""
    is_a_heading = not mention.found_values and (mention.count > 1 or clause.opener != "and")
    refers_back = clause.spans[0].word in ("the", "that", "it") and not any(noun.nth for noun in nouns)
    return not (is_a_heading or refers_back)


def _changes_subject(
    mention: Mention, own: list[Candidate], subject: Subject | None, records: Records, context: ReadContext
) -> bool:
    if subject in (Subject.ALL, Subject.REST):
        return subject is not mention.subject
    if subject and mention.subject:
        return subject is not mention.subject and bool(mention.found_values)
    names = [found for found in own if found.key in context.identity(records.name)]
    if not names or not mention.found_values:
        return False
    if mention.identified or mention.subject is Subject.ALL:
        return mention.subject is Subject.ALL or all(found.key in mention.found_values for found in names)
    # What came before "Karen 28" or "the Civic is leased" was not about it.
    listed = set(referents(names[0].span, records, context))
    implied = {0} if records.kin else set(context.positions(context.asking, records.name) or listed)
    return len(names[0].clause.informative) > 1 and not listed <= implied


def _is_said_of_the_other(first: Candidate, second: Candidate, value: Json) -> bool:
    """ "I own it, with a loan" means the loan. "The loan's been paid off" and "paid off my loan" do not."""
    is_predicate = second.value == value and second.span.follows in (*COPULAS, "been")
    is_verb = first.value == value and second.span.follows in DEFINITE and first.span.end + 1 == second.span.start
    return first.clause is second.clause and (is_predicate or is_verb)


def _repeats(mention: Mention, candidate: Candidate, records: Records, context: ReadContext) -> bool:
    """The field is already given, so this must be another record's."""
    held, fact = mention.found_values.get(candidate.key), context.facts[candidate.key]
    if held is None or held.span is candidate.span or _takes_back(candidate, held):
        return False
    if candidate.position is not None and held.position is not None:
        return candidate.position != held.position
    if isinstance(one := held.span.value, Fields) and isinstance(other := candidate.span.value, Fields):
        # A Camry and a Prius share a make.
        shared = [key for key in context.identity(records.name) if key in one.values and key in other.values]
        if any(one.values[key] != other.values[key] for key in shared):
            return True
    if held.value == candidate.value:
        return not records.required and bool(candidate.span.value) and candidate.clause.opener == "and"
    if isinstance(fact, Choice) and not records.required:
        return fact.yields not in (held.value, candidate.value) and candidate.span.start > held.span.end + 1
    return not records.required or candidate.key in context.identity(records.name)
