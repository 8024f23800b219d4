"""Marks grouped into clauses, with questions and remarks about other things set aside."""

from dataclasses import dataclass, field
from itertools import groupby

from core.reading.grammar import AUXILIARIES, CONJUNCTIONS, DEFINITE, QUESTION_WORDS, SUBJECTS, Role
from core.reading.marks import Key, Mark, Quantity, Use
from core.reading.tokens import Message

LONGEST_CLAUSE_MARKS = 60
LONGEST_SENTENCE_CLAUSES = 40
"""Longer ones are cut, so that looking around within one takes bounded time."""

_STOPS = frozenset(".!?;\n")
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
    topics: set[str] = field(default_factory=set)
    """The lists whose records it may be describing."""

    def has(self, *roles: Role) -> bool:
        return any(role in mark.roles for mark in self.marks for role in roles)

    def keys(self, *uses: Use) -> list[Key]:
        return [key for mark in self.marks for key in mark.keys(*uses)]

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
        for _ in range(3):
            if clause is None or clause.telling:
                break
            roles.update(role for mark in clause.marks for role in mark.roles)
            clause = clause.before
        return roles

    @property
    def corrects(self) -> bool:
        return bool(self.cues & _CORRECTING) or any(mark.word == "instead" for mark in self.marks)

    def left_of(self, mark: Mark) -> list[Mark]:
        """The marks before it, nearest first."""
        return self.marks[: self.marks.index(mark)][::-1]

    def right_of(self, mark: Mark) -> list[Mark]:
        return self.marks[self.marks.index(mark) + 1 :]


def split(marks: list[Mark], message: Message) -> list[Clause]:
    clauses = [Clause("")]
    marks = _without_numbering(marks, message)
    for at, mark in enumerate(marks):
        clause, word = clauses[-1], mark.word if mark.end - mark.start == 1 else ""
        if word in _STOPS or word in _PAUSES:
            if _links_label(clause, mark, marks[at + 1 : at + 3]) or _links_range(
                mark, marks[max(at - 1, 0) : at + 2], message
            ):
                mark.word = ":" if clause.marks[-1].value is None else "to"
                mark.roles = frozenset({Role.FILLER})
                clause.marks.append(mark)
            elif clause.marks:
                clause.closer = word
                clauses.append(Clause("" if word in _STOPS else word))
            elif word in _STOPS or (clause.opener and word.isalpha()):
                clause.opener = "" if word in _STOPS else word
        elif clause.marks and (len(clause.marks) >= LONGEST_CLAUSE_MARKS or _turns(mark, clause)):
            clauses.append(Clause("but" if mark.word == "except" else ",", [mark]))
        else:
            clause.marks.append(mark)
    clauses = [clause for clause in clauses if clause.marks]
    _link(clauses)
    for _, sentence in groupby(clauses, lambda clause: id(clause.sentence)):
        _set_aside(list(sentence), message)
    return clauses


def _without_numbering(marks: list[Mark], message: Message) -> list[Mark]:
    """The "1." and "2)" that open the lines of a list are not answers."""
    numbers = [
        mark
        for mark in marks
        if mark.word.isdigit()
        and len(mark.word) <= 2
        and message.word(mark.start - 1) in ("", "\n")
        and message.word(mark.end) in (".", ")")
        and message.word(mark.end + 1) not in ("", "\n")
    ]
    dropped = set(numbers) if len(numbers) > 1 else set()
    return [mark for mark in marks if mark not in dropped]


def _turns(mark: Mark, clause: Clause) -> bool:
    """A clause may begin with no punctuation: "2100 no wait 2200", "all original except the wiring"."""
    turning = mark.word == "except" or Role.OOPS in mark.roles or mark.word in ("actually", "sorry")
    return turning and any(other.value or other.keys(Use.ANSWERS) for other in clause.marks)


def _links_label(clause: Clause, mark: Mark, following: list[Mark]) -> bool:
    """ "Pool? No" and "deductible - 2500" are a label and its value, as with a colon."""
    if not clause.marks or not following:
        return False
    last, answer = clause.marks[-1], following[0]
    if mark.word == "\n":
        return last.word == ":" and not answer.keys(Use.NAMES, Use.NOUN)
    if not last.keys(Use.NAMES, Use.NOUN) or len(clause.telling) > 1 or clause.has(Role.NO, Role.NOT, Role.YES):
        return False
    is_particle = bool(answer.roles & {Role.YES, Role.NO, Role.NONE}) and not any(m.telling for m in following[1:])
    return (mark.word in "-?" and is_particle) or (mark.word in "-(" and answer.value is not None)


def _links_range(mark: Mark, around: list[Mark], message: Message) -> bool:
    """ "10-12" and "between 10 and 12"."""
    if len(around) < 3 or not all(isinstance(side.value, Quantity) for side in around[::2]):
        return False
    return message.glued(mark.start) if mark.word == "-" else message.word(around[0].start - 1) == "between"


def _link(clauses: list[Clause]) -> None:
    sentence: list[Clause] = []
    for at, clause in enumerate(clauses):
        if not clause.opener or len(sentence) >= LONGEST_SENTENCE_CLAUSES:
            sentence = []
        sentence.append(clause)
        clause.sentence, clause.before = sentence, clauses[at - 1] if at else None


def _set_aside(sentence: list[Clause], message: Message) -> None:
    queried = sentence[-1].closer == "?"
    asking = elsewhere = False
    for clause in sentence:
        asking = asking or _is_question(clause, message, queried)
        continues = clause.opener in ("and", ",") and clause.marks[0].word in ("a", "an")
        elsewhere = _is_elsewhere(clause) or (elsewhere and continues and clause.opener == "and")
        clause.aside = asking or elsewhere


def _is_question(clause: Clause, message: Message, queried: bool) -> bool:
    marks = clause.marks
    while len(marks) > 1 and marks[0].word in (
        "ok",
        "okay",
        "also",
        "hey",
        "hi",
        "wait",
        "actually",
        "oh",
        "well",
        "just",
    ):
        marks = marks[1:]
    if clause.has(Role.REQUEST):
        return (
            clause.puzzling
            and not any(mark.value for mark in marks)
            and Role.REQUEST in marks[0].roles
            or marks[0].word in AUXILIARIES
            and Role.REQUEST not in marks[0].roles
        )
    first, second = marks[0].word, message.word(marks[0].start + 1)
    if any(mark.word in ("wondering", "wonder", "curious", "whether", "explain") for mark in marks):
        return True
    if first in QUESTION_WORDS and not marks[0].roles - {Role.FILLER}:
        return queried or (
            marks[0].value is None
            and (first in ("why", "how", "what") or (not clause.opener and second in AUXILIARIES))
        )
    if first in AUXILIARIES or (first == "not" and "n" in message.tokens[marks[0].start].text[1:]):
        inverted = second in SUBJECTS and first not in ("have", "has", "do", "not") or second in ("i", "you", "we")
        inverted = inverted or (
            first in ("does", "will", "would", "should") and (second in DEFINITE or second in ("a", "an", "having"))
        )
        return inverted or (queried and Role.CHANGE not in marks[0].roles)
    return clause.closer == "?" and clause.puzzling


def _is_elsewhere(clause: Clause) -> bool:
    if clause.has(Role.ASIDE):
        return not (clause.has(Role.ADD) and clause.keys(Use.KIN))
    # "My brother has a pool": the subject is nobody that the facts know of.
    marks = clause.marks
    return any(
        owner.word in ("my", "our", "his", "her", "their")
        and subject.unknown
        and verb.word in ("has", "have", "had", "is")
        for owner, subject, verb in zip(marks, marks[1:], marks[2:], strict=False)
    )
