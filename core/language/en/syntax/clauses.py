"""Spans grouped into clauses and sentences."""

from bisect import bisect_left
from dataclasses import dataclass, field, replace
from operator import attrgetter

from core.language.en.lexicon import ARTICLES, CONJUNCTIONS, COPULAS, WordRole
from core.language.en.spans import Fields, Key, Quantity, Span, Use, When, filler
from core.language.en.tokens import STOPS, TokenizedText

LONGEST_CLAUSE_MARKS = 60
LONGEST_SENTENCE_CLAUSES = 24
"""Longer ones are cut, so that looking around within one takes bounded time."""
LEAD_IN_CLAUSES = 3

_PAUSES = CONJUNCTIONS | {",", "(", ")", "-"}
_CORRECTING = frozenset({WordRole.OOPS, WordRole.ACTUALLY, WordRole.CHANGE, WordRole.REQUEST, WordRole.REPLACE})


@dataclass(eq=False)
class Clause:
    opener: str
    """What joins it to the clause before: a comma, "and", a space before a remark. Empty at a sentence's start."""
    spans: list[Span] = field(default_factory=list)
    closer: str = ""
    sentence: list["Clause"] = field(default_factory=list, repr=False)
    message: list["Clause"] = field(default_factory=list, repr=False)
    before: "Clause | None" = field(default=None, repr=False)
    aside: bool = False
    """A question, or a remark about something else. Nothing in it is saved."""
    asks: bool = False
    revises: bool = False
    """It is a second thought about an earlier clause."""
    is_taken_back: bool = False
    failed: list[str] = field(default_factory=list)
    """The names of the checks that it fails."""
    misfits: list[Span] = field(default_factory=list)
    """The known words that its shape has no place for."""
    topics: set[str] = field(default_factory=set)
    """The lists whose records it may be describing."""

    def has(self, *roles: WordRole) -> bool:
        return any(not span.roles.isdisjoint(roles) for span in self.spans)

    def says(self, *words: str) -> bool:
        return any(span.word in words for span in self.spans)

    def keys(self, *uses: Use) -> list[Key]:
        return [sense.key for span in self.spans for sense in span.senses if sense.use in uses]

    @property
    def informative(self) -> list[Span]:
        return [span for span in self.spans if span.informative]

    @property
    def unhedged(self) -> list[Span]:
        return [span for span in self.spans if not span.has(WordRole.HEDGE)] or self.spans

    @property
    def has_unknown_words(self) -> bool:
        return any(span.is_strange for span in self.spans)

    @property
    def is_plain(self) -> bool:
        """Each of its words is known, and has a place in the shape of an answer."""
        return not (self.misfits or self.has_unknown_words)

    @property
    def cues(self) -> set[WordRole]:
        """The clause's roles, plus those of the clauses without content just before it: "oops, sorry, it's 4"."""
        roles = {role for span in self.spans for role in span.roles}
        clause = self.before
        for _ in range(LEAD_IN_CLAUSES):
            if clause is None or clause.informative:
                break
            roles.update(role for span in clause.spans for role in span.roles)
            clause = clause.before
        # An afterthought counts too: "2019, sorry".
        if len(self.sentence) == 2 and not (last := self.sentence[1]).informative:
            roles.update(role for role in (WordRole.ACTUALLY, WordRole.OOPS) if last.has(role))
        return roles

    @property
    def corrects(self) -> bool:
        return not self.cues.isdisjoint(_CORRECTING) or self.says("instead")

    def left_of(self, span: Span) -> list[Span]:
        """The spans before it, nearest first."""
        return self.spans[: self._place(span)][::-1]

    def right_of(self, span: Span) -> list[Span]:
        return self.spans[self._place(span) + 1 :]

    def beside(self, span: Span, steps: int) -> Span:
        """The span at an offset to the right or left. Past either end of the clause, an empty span."""
        at = self._place(span) + steps
        return self.spans[at] if 0 <= at < len(self.spans) else filler(-1, -1)

    def cut(self, start: Span, opener: str) -> list["Clause"]:
        """Split it in two, before that span."""
        rest = replace(self, opener=opener, spans=[start, *self.right_of(start)], failed=[], topics=set(self.topics))
        self.spans, self.closer = self.left_of(start)[::-1], ""
        return [self, rest]

    def _place(self, span: Span) -> int:
        return bisect_left(self.spans, span.start, key=attrgetter("start"))


def split(spans: list[Span], message: TokenizedText) -> list[Clause]:
    clauses = [Clause("")]
    spans = _without_numbering(spans, message)
    for at, span in enumerate(spans):
        clause, following = clauses[-1], spans[at + 1 : at + 3]
        word = "and" if _stands_for_and(span, message) else span.word if span.end - span.start == 1 else ""
        if word not in STOPS and word not in _PAUSES:
            starts = _starts_clause(span, clause, following) or _runs_on(span, clause, following)
            if starts or len(clause.spans) >= LONGEST_CLAUSE_MARKS:
                clauses.append(Clause(","))
            clauses[-1].spans.append(span)
        elif link := _as_link(span, clause, following, message):
            span.become_filler()
            span.word = link
            clause.spans.append(span)
        elif clause.spans:
            clause.closer = word
            clauses.append(Clause("" if word in STOPS else word))
        elif word in STOPS or (clause.opener and word.isalpha()):
            clause.opener = "" if word in STOPS else word
    return linked([clause for clause in clauses if clause.spans])


def _stands_for_and(span: Span, message: TokenizedText) -> bool:
    """The "n" of "pool n trampoline", and not that of "pool n, trampoline y"."""
    is_between_words = span.word == "n" and span.follows.isalpha() and len(message.word(span.end)) > 1
    return is_between_words and "y" not in message.words and message.words.count("n") == 1


def _without_numbering(spans: list[Span], message: TokenizedText) -> list[Span]:
    """The "1." and "2)" that open the lines of a list are not answers."""
    numbers = {
        span
        for span in spans
        if span.word.isdigit()
        and len(span.word) <= 2
        and message.word(span.start - 1) in ("", "\n")
        and message.word(span.end) in (".", ")")
        and message.word(span.end + 1) not in ("", "\n")
    }
    return [span for span in spans if span not in numbers] if len(numbers) > 1 else spans


def _starts_clause(span: Span, clause: Clause, following: list[Span]) -> bool:
    """A second thought may begin with no punctuation: "2100 no wait 2200", "1985 no 1986"."""
    if not (span.roles and clause.spans) or clause.spans[-1].head in (*COPULAS, "never") or span.word == "spelled":
        return False
    if span.head == "no":
        return bool(following and clause.spans[-1].value) and isinstance(following[0].value, Quantity | When | Fields)
    goes_on = bool(following) and following[0].word not in STOPS
    turns = (span.word in ("actually", "sorry") and goes_on) or span.has(WordRole.OOPS)
    turns = turns or (span.word in ("it", "should") and clause.has(WordRole.QUOTE))
    return turns and any(other.informative or other.has(WordRole.YES, WordRole.NO) for other in clause.spans)


def _runs_on(span: Span, clause: Clause, following: list[Span]) -> bool:
    """Dictation has no commas: "no pool | we have a stove", "i got Geico | never had a gap"."""
    if not (clause.spans and following):
        return False
    last, after = clause.spans[-1], following[0]
    if span.head == "the":
        is_complete = last.value and clause.keys(Use.NAMES) and clause.says(*COPULAS)
        return bool(is_complete and after.keys(Use.NAMES))
    if (span.head, after.head) in (("that", "when"), ("that", "why")):
        return bool(clause.informative)
    if (span.head, after.head) == ("never", "had"):
        return following[-1].head in ARTICLES and last.informative
    goes_on = span.head in ("we", "i") and after.head == "have" and following[-1].head in ARTICLES
    return goes_on and last.follows == "no" and last.informative


def _as_link(span: Span, clause: Clause, following: list[Span], message: TokenizedText) -> str:
    """The word that joining punctuation stands for, as in "10-12" and "Pool? No"."""
    if not clause.spans or not following:
        return ""
    last, answer = clause.spans[-1], following[0]
    if isinstance(last.value, Quantity) and isinstance(answer.value, Quantity):
        is_range = message.glued(span.start) if span.word == "-" else message.word(last.start - 1) == "between"
        return "to" if is_range else ""
    if span.word == "\n":
        return ":" if last.word == ":" and not answer.keys(Use.NAMES, Use.NOUN) else ""
    if (
        not last.keys(Use.NAMES, Use.NOUN)
        or len(clause.informative) > 1
        or clause.has(WordRole.NO, WordRole.NOT, WordRole.YES)
    ):
        return ""
    is_particle = answer.has(WordRole.YES, WordRole.NO, WordRole.NONE) and not any(
        other.informative for other in following[1:]
    )
    return ":" if (span.word in "-?(" and is_particle) or (span.word in "-(" and answer.value) else ""


def linked(clauses: list[Clause]) -> list[Clause]:
    sentence: list[Clause] = []
    for at, clause in enumerate(clauses):
        if not clause.opener or len(sentence) >= LONGEST_SENTENCE_CLAUSES:
            sentence = []
        sentence.append(clause)
        clause.message, clause.sentence, clause.before = clauses, sentence, clauses[at - 1] if at else None
    return clauses
