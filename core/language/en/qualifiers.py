"""Whether the unread words of a message may take a value back, scale it, or give it to someone else."""

from collections.abc import Iterable
from dataclasses import dataclass

from core.language.en.candidates import Candidate, Candidates
from core.language.en.checks import NOT_SO_NOW
from core.language.en.coercion import fit
from core.language.en.context import ReadContext
from core.language.en.lexicon import ARTICLES, COMPARATIVES, COPULAS, NEGATIVE, WordRole
from core.language.en.shapes import Kind, is_neutral
from core.language.en.spans import Fields, Key, Quantity, Span, Use, When, is_zip
from core.language.en.strays import has_another_subject
from core.language.en.syntax.clauses import Clause
from core.language.en.syntax.second_thoughts import is_alike
from core.language.en.values.noting import is_in_thousands

_OWN_SUBJECTS = ("i", "im", "we", "my", "our", "ours", "mine")
_UNDOING = (*NEGATIVE, WordRole.CHANGE, WordRole.REMOVE, WordRole.REPLACE)
_TAKING_BACK = {WordRole.ACTUALLY, WordRole.EXCEPT}
_POINTING = ("that", "this", "those", "one", "it", "what", "or")
_SCALING = COMPARATIVES | {"each", "per", "add"}
_REASONING = ("because", "since", "after", "courtesy", "why", "where", "when")
_OPENS_A_TOPIC = {"and", "because", "to", "as", "at", "by", "near", "all", "with", "thank", "thanks", "what"}
_TURNING = ("but", "although", "though", "however", "plus")


@dataclass(frozen=True)
class Qualifiers:
    found: Candidate
    kind: Kind
    context: ReadContext
    candidates: Candidates

    def are_in(self, other: Clause) -> bool:
        """`other` is an unread clause, and not the value's own."""
        found, own = self.found, self.found.clause
        if own.has(WordRole.QUOTE) or (own.has(WordRole.THEY) and not found.key.field) or self._doubt_a_story(other):
            return True
        if isinstance(found.value, list) and found.value and other.sentence is own.sentence and other.says(*_POINTING):
            return not other.says("only")  # "That and towing" has another item.
        if other is own.before and own.opener == "," and other.says(*COPULAS) and found.key in other.keys(Use.DECOY):
            return len(other.informative) == 1  # "The lot is big, 6,000 square feet".
        return self._precede(other) if other.spans[0].start < found.span.start else self._follow(other)

    def are_among(self, spans: Iterable[Span]) -> bool:
        return any(span.ambiguous or self._alters(span) or self._is_a_rival(span) for span in spans)

    def _doubt_a_story(self, other: Clause) -> bool:
        """A claim is told over several clauses, and any of them may say that it was not one, or not theirs."""
        own = self.found.clause
        if self.kind is not Kind.EVENT or not (_closely_follows(other, own) or _closely_follows(own, other)):
            return False
        is_undone = any(span.has(*_UNDOING, WordRole.UNSURE) and not span.used for span in other.spans)
        # A sentence that asks, or that brings in something new ("A hose burst"), does not take the claim back.
        opening = other.sentence[0].spans[0].word
        stands_alone = other.sentence is not own.sentence and (other.asks or opening in ("a", "an"))
        is_apart = stands_alone or any(span.is_strange and span.follows == "my" for span in other.spans[:2])
        is_undone |= self._is_unclear(other) and not is_apart
        return is_undone or other.has(WordRole.ASIDE) or self.are_among(other.spans)

    def _precede(self, earlier: Clause) -> bool:
        """An aside goes on up to a clause with its own subject: "my neighbor has a pool, a trampoline"."""
        span, own = self.found.span, self.found.clause
        run = (each for each in own.sentence if earlier.spans[0].start < each.spans[0].start <= span.start)
        goes_on = all(each.opener in (",", "and", "(") and each.spans[0].word not in _OWN_SUBJECTS for each in run)
        if not span.informative and own.opener == "and":
            return own.before is earlier  # The "nothing" of "it was cancelled and I've had nothing since".
        is_in_a_denial = earlier.has(*NEGATIVE) and own.spans == [span] and not span.value  # "No dogs, pool".
        is_listed = self.kind is Kind.ITEM and own.spans[0].word in ARTICLES
        is_anothers = earlier.has(WordRole.ASIDE) or has_another_subject(earlier) or is_listed
        is_covered = is_in_a_denial or (is_anothers and bool(earlier.informative))
        return earlier.aside and earlier.sentence is own.sentence and goes_on and is_covered

    def _follow(self, later: Clause) -> bool:
        own = self.found.clause
        if later.asks and later.sentence is not own.sentence:
            return False
        is_next, before = _said_before(later) is own, later.before
        # "Oh wait," is a clause of its own, and the unread one after it takes the value back.
        follows_a_turn = before and not before.informative and before.corrects and _said_before(before) is own
        if WordRole.OOPS in later.cues or follows_a_turn or (is_next and later.cues & _TAKING_BACK):
            return not (self.found.span.name or own.revises)
        return (is_next and self._is_a_tag(later)) or any(map(self._is_a_rival, _second_thoughts(later, self.found)))

    def _is_a_tag(self, following: Clause) -> bool:
        """It goes on about the value: "400k, plus the garage", "a pool, I wish", "own it but not for long"."""
        span, words = self.found.span, following.unhedged
        if span.value and words[-1].has(WordRole.UNSURE):
            return False  # "But I'm not sure" leaves the figure as the best guess.
        if words[-1].head in ("wish", "almost") or (following.opener in _TURNING and not self.candidates.of(following)):
            return True
        has_a_subject = words[0].word in _OWN_SUBJECTS or isinstance(words[0].value, Fields)
        points_back = following.says("which", "that", "it") or (self.kind in Kind.COVER and len(words) == 2)
        if points_back and self._is_unclear(following):
            return True  # "5000? I refuse".
        if has_a_subject or has_another_subject(following) or following.has(WordRole.ASIDE):
            return False
        return self._undoes(following) or any(map(self._alters, words))

    def _undoes(self, tag: Clause) -> bool:
        """After a value that says what it is, "no dogs" is only another item of a list."""
        span, words = self.found.span, tag.unhedged
        unused = [word for word in words if not word.used]
        is_another_item = self.found.named and (span.value or span.negated) and tag.has_unknown_words
        is_unsure = len(words) == 1 and tag.has(WordRole.UNSURE)
        denies = is_unsure or words[0].word == "only" or any(word.has(*_UNDOING) for word in unused)
        return (denies and not is_another_item) or self._is_unclear(tag)

    def _is_unclear(self, other: Clause) -> bool:
        """It has no topic of its own, and its unknown words may say anything of the value: "a pool, demolished"."""
        is_apart = other.says(*_REASONING) or not _OPENS_A_TOPIC.isdisjoint((other.opener, other.spans[0].word))
        has_a_topic = self.candidates.of(other) or other.spans[0].value or other.keys(Use.NAMES, Use.ANSWERS, Use.UNIT)
        if is_apart or has_a_topic or not self.found.value or self.kind in Kind.PLACE | Kind.PERSON | Kind.POLICY:
            return False
        unknown = [span.word for span in other.spans if span.is_strange and not is_neutral(span.head, self.kind)]
        # Anything may turn down cover or deny a thing. A description is changed by one word, or by a participle.
        is_open = self.kind in Kind.COVER | Kind.ITEM | Kind.EVENT or len(other.unhedged) == 1
        return any(is_open or word.endswith(("ed", "ing")) for word in unknown)

    def _alters(self, span: Span) -> bool:
        """It compares or scales the value, or casts doubt on which fact it is."""
        key, value = self.found.key, self.found.span.value
        scales = span.word in _SCALING or (span.keys(Use.UNIT) and not span.used)
        shifts = (span.has(WordRole.ROUGH) and span.follows != "right") or getattr(span.value, "span", "") == "day"
        is_changed = (isinstance(value, Quantity | When) and scales) or (isinstance(value, When) and shifts)
        return bool(is_changed) or not {key, Key(key.name)}.isdisjoint(span.keys(Use.DECOY))

    def _is_a_rival(self, span: Span) -> bool:
        """It could be another value for the same fact."""
        found, context = self.found, self.context
        is_taken = span.used and any(other.span is span for other in self.candidates.found)
        if span.negated or is_taken or not span.informative:
            return False
        if isinstance(found.span.value, Fields):
            return is_alike(found.span, span, context)
        if isinstance(span.value, Quantity) and is_alike(found.span, span, context) and not is_zip(span):
            return span.value != found.span.value
        if not (rival := fit(span, found.key, context)) or rival.raw == found.value:
            return False
        return (rival.valid and (rival.direct or not found.named)) or is_in_thousands(rival, found.key, context)


def _second_thoughts(clause: Clause, answer: Candidate) -> list[Span]:
    """The spans that may correct an earlier answer. The year of "the garage was added in 1985" may not."""
    if clause.corrects or clause.says("say", "says", "said", "thinks"):
        return clause.spans
    leads = (clause, clause if clause.sentence is answer.clause.sentence else clause.sentence[0])
    has_a_subject = any(each.spans[0].word in _OWN_SUBJECTS or has_another_subject(each) for each in leads)
    names_another_fact = (labels := clause.keys(Use.NAMES)) and answer.key not in labels
    if has_a_subject or names_another_fact or clause.has(WordRole.ASIDE) or NOT_SO_NOW in clause.failed:
        return []
    return [span for span in clause.spans if clause.is_plain or span.follows not in ("from", "of", "in", "paid", "a")]


def _said_before(clause: Clause) -> Clause | None:
    """The clause before it, passing over a "hmm" or an "oh"."""
    earlier = clause.before
    while earlier and all(span.has(WordRole.HEDGE) for span in earlier.spans):
        earlier = earlier.before
    return earlier


def _closely_follows(clause: Clause, other: Clause) -> bool:
    """It is in the other's sentence, or in the next one."""
    lead = clause.sentence[0].before
    return other.sentence is clause.sentence or (lead is not None and other.sentence is lead.sentence)
