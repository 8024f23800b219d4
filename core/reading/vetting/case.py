"""A finding among the words around it, as the rules see it."""

from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import Any

from core.facts.choices import Choice
from core.facts.fact import Fact
from core.facts.spoken import Spoken
from core.reading.findings import Finding, Notes
from core.reading.grammar import ARTICLES, AUXILIARIES, DEFINITE, SUBJECTS, Role
from core.reading.marks import Fields, Mark, Use
from core.reading.scene import Scene
from core.reading.syntax.clauses import Clause
from core.reading.tokens import spaced
from core.reading.values.fitting import is_amount_choice

MOST_FACTS_IN_A_REMARK = 4
"""A message that volunteers more is an application in prose, and all of it is meant."""

LEAD_INS = SUBJECTS | frozenset(
    spaced("im say says said show shows lists thinks figured estimated maybe probably like call")
)
"""What comes before one of these is only a lead-in: "oh shoot we", "the county says"."""

_PLAIN = LEAD_INS | AUXILIARIES | DEFINITE | ARTICLES | frozenset(
    spaced(
        ": or be been in on to of with as at for now ok okay oh well btw fyi please thanks about around all really "
        "want wants need drive had go take use put let lets do prefer id give got just finally already still house home"
    )
)  # fmt: skip
"""The words of a bare statement or wish. Other words may be known and still be about something else."""


@dataclass(frozen=True)
class Case:
    found: Finding
    mark: Mark
    clause: Clause
    clauses: list[Clause]
    """All that the message states."""
    scene: Scene
    notes: Notes

    @property
    def fact(self) -> Fact[Any]:
        return self.scene.facts[self.found.key]

    @property
    def is_event(self) -> bool:
        return self.scene.is_event(self.found.key)

    @property
    def is_asked(self) -> bool:
        key = self.found.key
        return key in self.scene.asked or (self.is_event and self.scene.asks_about(key.name))

    @property
    def overwrites(self) -> bool:
        """It was not asked for, and would take the place of an answer. A name or a vehicle has rules of its own."""
        if self.is_asked or self.is_event or self.mark.name or isinstance(self.mark.value, Fields):
            return False
        slots = self.scene.slots(self.found.key)
        is_answered = bool(slots) and all(slot in self.scene.sheet for slot in slots)
        return is_answered and not all(self.scene.holds(slot, self.found.value) for slot in slots)

    @cached_property
    def label(self) -> Mark | None:
        """The fact's name or unit, where the clause has it."""
        return next((mark for mark in self.clause.marks if self.found.key in mark.keys(Use.NAMES, Use.UNIT)), None)

    @property
    def leading(self) -> list[Mark]:
        """The words of its own statement that come before it, nearest first."""
        return list(takewhile(lambda mark: mark.word not in LEAD_INS, self.clause.left_of(self.mark)))

    @property
    def is_weak(self) -> bool:
        return any(sense.key == self.found.key and sense.vague for sense in self.mark.senses)

    @cached_property
    def affirms(self) -> bool:
        """Its words say that something is there. The rest of a checklist rests on those words too."""
        return bool(self.mark.senses) and any(
            other.value is True and other.mark is self.mark for other in (self.found, *self.neighbors)
        )

    @cached_property
    def neighbors(self) -> list[Finding]:
        """The other findings of its sentence."""
        sentence = self.clause.sentence
        return [other for other in self.notes.findings if other.clause.sentence is sentence and other is not self.found]

    @property
    def leftovers(self) -> list[Mark]:
        return [mark for mark in self.clause.marks if mark.value and not (mark.used or mark.negated or mark.roles)]

    @cached_property
    def details(self) -> list[Finding]:
        """What else its sentence says of the same list."""
        return [other for other in self.neighbors if other.key.name == self.found.key.name]

    @property
    def told_in(self) -> list[Clause]:
        """Its clause, and those of its sentence that lead up to it."""
        return self.clause.sentence[: self.clause.sentence.index(self.clause) + 1]

    @property
    def is_volunteered(self) -> bool:
        """Neither the question nor a name for the fact says what it is."""
        key, scene = self.found.key, self.scene
        is_called_for = (
            self.is_asked or scene.asks_about(key.name) or any(scene.row_mates(key, at) for at in scene.asked)
        )
        return not (is_called_for or self.is_event or self.label or self.mark.name or self.found.position is not None)

    @cached_property
    def starts_an_event(self) -> bool:
        is_open = self.scene.positions(self.scene.asking, self.found.key.name)
        return self.is_event and not is_open and not self.clause.corrects

    @property
    def is_left_out(self) -> bool:
        """Its record will not count anyway."""
        return any(self.scene.leaves_out(found.key, found.value) for found in (self.found, *self.details))

    @property
    def is_stated(self) -> bool:
        """The fact's name leads straight to its value: "the roof is 9", "closing slipped to Friday"."""
        if (label := self.label) is None or label.start >= self.mark.start:
            return False
        between = [mark for mark in self.clause.right_of(label) if mark.start < self.mark.start]
        return not any(mark.unknown for mark in between) or between[-1].word == "to"

    @property
    def is_wordy(self) -> bool:
        """Its clause is more than a bare statement or wish."""
        fillers = (mark for mark in self.clause.marks if mark.roles == {Role.FILLER} and not mark.telling)
        own = self.fact.chatter if isinstance(self.fact, Spoken) and not self.overwrites else ()
        return any(
            mark.word and mark.word not in _PLAIN and mark.word not in own and mark.end - mark.start == 1
            for mark in fillers
        )

    @property
    def is_prose(self) -> bool:
        return sum(key not in self.scene.asked for key in self.notes.latest) > MOST_FACTS_IN_A_REMARK

    @property
    def is_a_level(self) -> bool:
        """Its fact's answers run from low to high."""
        return is_amount_choice(self.fact) or (isinstance(self.fact, Choice) and self.fact.ranked)
