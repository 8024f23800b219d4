"""Marks grouped into clauses and sentences."""

from bisect import bisect_left
from dataclasses import dataclass, field
from operator import attrgetter

from core.reading.grammar import CONJUNCTIONS, COPULAS, Role
from core.reading.marks import Fields, Key, Mark, Quantity, Use, filler
from core.reading.tokens import STOPS, Message

LONGEST_CLAUSE_MARKS = 60
LONGEST_SENTENCE_CLAUSES = 24
"""Longer ones are cut, so that looking around within one takes bounded time."""
LEAD_IN_CLAUSES = 3

_PAUSES = CONJUNCTIONS | {",", "(", ")", "-"}
_CORRECTING = frozenset({Role.OOPS, Role.ACTUALLY, Role.CHANGE, Role.REQUEST, Role.REPLACE})


@dataclass(eq=False)
class Clause:
    opener: str
    """What joins it to the clause before: a comma, "and", "but". Empty at the start of a sentence."""
    marks: list[Mark] = field(default_factory=list)
    closer: str = ""
    sentence: list["Clause"] = field(default_factory=list, repr=False)
    before: "Clause | None" = field(default=None, repr=False)
    aside: bool = False
    """A question, or a remark about something else. Nothing in it is saved."""
    queried: bool = False
    """A question goes on to ask about what it tells of: "does she need to be on it?"."""
    topics: set[str] = field(default_factory=set)
    """The lists whose records it may be describing."""

    def has(self, *roles: Role) -> bool:
        return any(not mark.roles.isdisjoint(roles) for mark in self.marks)

    def says(self, *words: str) -> bool:
        return any(mark.word in words for mark in self.marks)

    def keys(self, *uses: Use) -> list[Key]:
        return [sense.key for mark in self.marks for sense in mark.senses if sense.use in uses]

    @property
    def telling(self) -> list[Mark]:
        return [mark for mark in self.marks if mark.telling]

    @property
    def puzzling(self) -> bool:
        return any(mark.unknown for mark in self.marks)

    @property
    def cues(self) -> set[Role]:
        """Its roles, with those of the empty-handed clauses that lead up to it: "oops, sorry, it's 4"."""
        roles = {role for mark in self.marks for role in mark.roles}
        clause = self.before
        for _ in range(LEAD_IN_CLAUSES):
            if clause is None or clause.telling:
                break
            roles.update(role for mark in clause.marks for role in mark.roles)
            clause = clause.before
        # An afterthought counts too: "2019, sorry".
        if len(self.sentence) == 2 and not (last := self.sentence[1]).telling:
            roles.update(role for role in (Role.ACTUALLY, Role.OOPS) if last.has(role))
        return roles

    @property
    def corrects(self) -> bool:
        return not self.cues.isdisjoint(_CORRECTING) or self.says("instead")

    def left_of(self, mark: Mark) -> list[Mark]:
        """The marks before it, nearest first."""
        return self.marks[: self._place(mark)][::-1]

    def right_of(self, mark: Mark) -> list[Mark]:
        return self.marks[self._place(mark) + 1 :]

    def beside(self, mark: Mark, steps: int) -> Mark:
        """The mark so many to the right, or left. Beyond either end it is one that says nothing."""
        at = self._place(mark) + steps
        return self.marks[at] if 0 <= at < len(self.marks) else filler(-1, -1)

    def _place(self, mark: Mark) -> int:
        return bisect_left(self.marks, mark.start, key=attrgetter("start"))


def split(marks: list[Mark], message: Message) -> list[Clause]:
    clauses = [Clause("")]
    marks = _without_numbering(marks, message)
    for at, mark in enumerate(marks):
        clause, word = clauses[-1], mark.word if mark.end - mark.start == 1 else ""
        if word == "/" and _parts_answers(clause, marks[at + 1 : at + 3]):
            word = ","
        elif word == "n" and _joins(clause, message, mark):
            word = "and"
        if word not in STOPS and word not in _PAUSES:
            if (
                len(clause.marks) >= LONGEST_CLAUSE_MARKS
                or _turns(mark, clause)
                or _heads_a_record(mark, clause, message)
            ):
                clauses.append(Clause("but" if mark.has(Role.EXCEPT) else ","))
            clauses[-1].marks.append(mark)
        elif link := _as_link(mark, clause, marks[at + 1 : at + 3], message):
            mark.become_filler()
            mark.word = link
            clause.marks.append(mark)
        elif clause.marks:
            clause.closer = word
            clauses.append(Clause("" if word in STOPS else word))
        elif word in STOPS or (clause.opener and word.isalpha()):
            clause.opener = "" if word in STOPS else word
    return _linked([clause for clause in clauses if clause.marks])


def _without_numbering(marks: list[Mark], message: Message) -> list[Mark]:
    """The "1." and "2)" that open the lines of a list are not answers."""
    numbers = {
        mark
        for mark in marks
        if mark.word.isdigit()
        and len(mark.word) <= 2
        and message.word(mark.start - 1) in ("", "\n")
        and message.word(mark.end) in (".", ")")
        and message.word(mark.end + 1) not in ("", "\n")
    }
    return [mark for mark in marks if mark not in numbers] if len(numbers) > 1 else marks


def _parts_answers(clause: Clause, following: list[Mark]) -> bool:
    """The slashes of "plumbing 2003 / heat 2018" stand for commas."""
    ends_in_value = len(clause.marks) > 1 and clause.marks[-1].value is not None
    return ends_in_value and [mark.value is not None for mark in following] == [False, True]


def _joins(clause: Clause, message: Message, letter: Mark) -> bool:
    """The "n" of "block n stucco" is "and". After a name, as in "pool n", it is a no."""
    is_between_words = message.word(letter.start - 1).isalpha() and len(message.word(letter.end)) > 1
    return is_between_words and bool(clause.keys(Use.ANSWERS)) and not clause.keys(Use.NAMES, Use.NOUN)


def _turns(mark: Mark, clause: Clause) -> bool:
    """A clause may begin with no punctuation: "2100 no wait 2200", "all original except the wiring"."""
    if mark.has(Role.EXCEPT) and clause.has(Role.NO, Role.NOT, Role.NONE):
        return True
    turning = mark.word in ("except", "actually", "sorry") or mark.has(Role.OOPS)
    turning = turning or (mark.word in ("it", "should") and clause.has(Role.QUOTE))
    has_answer = any(other.value or other.keys(Use.ANSWERS) for other in clause.marks) if turning else False
    return has_answer and clause.marks[-1].word not in COPULAS


def _heads_a_record(mark: Mark, clause: Clause, message: Message) -> bool:
    """The Corolla of "Kia: 500/500 Corolla: liability only"."""
    return isinstance(mark.value, Fields) and message.word(mark.end) == ":" and clause.says(":")


def _as_link(mark: Mark, clause: Clause, following: list[Mark], message: Message) -> str:
    """Punctuation that joins rather than parts, as the word that it stands for: "10-12", "Pool? No"."""
    if not clause.marks or not following:
        return ""
    last, answer = clause.marks[-1], following[0]
    if isinstance(last.value, Quantity) and isinstance(answer.value, Quantity):
        is_range = message.glued(mark.start) if mark.word == "-" else message.word(last.start - 1) == "between"
        return "to" if is_range else ""
    if mark.word == "\n":
        return ":" if last.word == ":" and not answer.keys(Use.NAMES, Use.NOUN) else ""
    if not last.keys(Use.NAMES, Use.NOUN) or len(clause.telling) > 1 or clause.has(Role.NO, Role.NOT, Role.YES):
        return ""
    is_particle = answer.has(Role.YES, Role.NO, Role.NONE) and not any(other.telling for other in following[1:])
    return ":" if (mark.word in "-?(" and is_particle) or (mark.word in "-(" and answer.value) else ""


def _linked(clauses: list[Clause]) -> list[Clause]:
    sentence: list[Clause] = []
    for at, clause in enumerate(clauses):
        if not clause.opener or len(sentence) >= LONGEST_SENTENCE_CLAUSES:
            sentence = []
        sentence.append(clause)
        clause.sentence, clause.before = sentence, clauses[at - 1] if at else None
    return clauses
