"""What the reader knows before it reads: the facts, their values, and what was just asked and saved."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from core.facts.answer_sheet import AnswerSheet
from core.facts.choices import YesNo
from core.facts.edits import Edit, Slot
from core.facts.fact import Answer, Fact, Json, Refusal
from core.facts.questionnaire import Questionnaire, Row
from core.facts.records import Records
from core.facts.texts import Name
from core.language.en.spans import Key, key_of
from core.language.en.vocabulary import Vocabulary
from core.text.wording import capitalized

CACHED_VOCABULARIES = 64

_Tailored = tuple[tuple[Key, tuple[Answer, ...]], ...]


@dataclass
class _Index:
    """The lookup tables that depend only on the questionnaire."""

    questionnaire: Questionnaire
    facts: dict[Key, Fact[Any]] = field(default_factory=dict)
    rows: dict[Key, Row] = field(default_factory=dict)
    kinds: dict[type, list[Key]] = field(default_factory=dict)
    tailorings: dict[_Tailored, tuple[dict[Key, Fact[Any]], Vocabulary]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for name, fact in self.questionnaire.facts.items():
            self.facts[Slot(name)] = fact
            if isinstance(fact, Records):
                self.facts |= {Slot(name, None, part.name): part for part in fact.fields}
        for section in (*self.questionnaire.sections, self.questionnaire.contact):
            for row in section.rows:
                for fact in row.facts:
                    self.rows.setdefault(Slot(row.of.name, None, fact.name) if row.of else Slot(fact.name), row)

    def offering(self, tailored: _Tailored) -> tuple[dict[Key, Fact[Any]], Vocabulary]:
        """The facts with those answers on offer, and the words for them."""
        if (found := self.tailorings.get(tailored)) is None:
            if len(self.tailorings) >= CACHED_VOCABULARIES:
                self.tailorings.clear()
            facts = self.facts | {key: replace(self.facts[key], answers=answers) for key, answers in tailored}
            found = self.tailorings[tailored] = facts, Vocabulary(facts)
        return found


# Keyed by id, since hashing a questionnaire is slower than reading a message. Each entry keeps its questionnaire alive.
_indexes: dict[int, _Index] = {}


def _index(questionnaire: Questionnaire) -> _Index:
    if (index := _indexes.get(id(questionnaire))) is None:
        if len(_indexes) >= CACHED_VOCABULARIES:
            _indexes.clear()
        index = _indexes[id(questionnaire)] = _Index(questionnaire)
    return index


class ReadContext:
    def __init__(
        self, sheet: AnswerSheet, asking: Sequence[Slot] = (), recent: Sequence[Slot] = (), doubted: Sequence[Edit] = ()
    ) -> None:
        index = _index(sheet.questionnaire)
        self.sheet, self.today, self.rows = sheet, sheet.facts.today, index.rows
        self._kinds, self.doubted = index.kinds, doubted
        self.asking = [slot for slot in asking if key_of(slot) in index.facts]
        self.recent = [slot for slot in recent if key_of(slot) in index.facts and slot in sheet]
        self.lists = {name: fact for name, fact in sheet.questionnaire.facts.items() if isinstance(fact, Records)}
        self.asked = list(dict.fromkeys(map(key_of, self.asking)))
        self.checklist = [key for key in self.asked if key in self.rows and self.rows[key].checklist]
        tailored = tuple((key, self._answers(key)) for key, fact in index.facts.items() if fact.tailor)
        self.facts, self.vocabulary = index.offering(tailored)
        self.asked_twins = [key for key in self.asked if sum(self.twins(key, other) for other in self.asked) > 1]

    def _answers(self, key: Key) -> tuple[Answer, ...]:
        """The answers on offer now: to the record asked about, or else to any."""
        slots = [slot for slot in self.asking if key_of(slot) == key] or self.slots(key)
        facts = [self.sheet.fact(slot) for slot in slots or [key._replace(position=0)]]
        return tuple(dict.fromkeys(answer for fact in facts for answer in fact.answers))

    def slots(self, key: Key) -> list[Slot]:
        if key.field is None:
            return [key]
        return [key._replace(position=position) for position in range(self.sheet.count(key.name))]

    @staticmethod
    def positions(slots: Sequence[Slot], name: str) -> list[int]:
        """The records of a list that some slots belong to."""
        return list(dict.fromkeys(slot.position for slot in slots if slot.name == name and slot.position is not None))

    def has(self, key: Key) -> bool:
        return any(slot in self.sheet for slot in self.slots(key))

    def is_open(self, key: Key) -> bool:
        """Whether the fact is being asked, or has no answer yet."""
        return (
            self.asks_about(key.name) if self.is_event(key) and self.asking else key in self.asked or not self.has(key)
        )

    def of_kind(self, kind: type) -> list[Key]:
        if kind not in self._kinds:
            self._kinds[kind] = [key for key, fact in self.facts.items() if isinstance(fact, kind)]
        return self._kinds[kind]

    @property
    def names(self) -> dict[Slot, str]:
        """The people's names on file."""
        return {slot: self.sheet[slot] for key in self.of_kind(Name) for slot in self.slots(key) if slot in self.sheet}

    @property
    def has_several_people(self) -> bool:
        return any(records.kin and self.sheet.count(name) > 1 for name, records in self.lists.items())

    def asks(self, kind: type) -> bool:
        return not set(self.of_kind(kind)).isdisjoint(self.asked)

    def asks_about(self, name: str) -> bool:
        return any(key.name == name for key in self.asked)

    def just_saved(self, key: Key) -> bool:
        return any(key_of(slot) == key for slot in self.recent)

    def is_event(self, key: Key) -> bool:
        """Whether the key is a field of a list that may be empty. Its words count only while that list is the topic."""
        return key.field is not None and not self.sheet.records(key.name).required

    def is_about_the_past(self, key: Key) -> bool:
        """Whether the fact's question asks about a period that has gone by: "in the past 12 months"."""
        return " past " in self.facts[key].question

    def asked_with(self, one: Key, other: Key) -> bool:
        return one in self.rows and self.rows[one] is self.rows.get(other)

    def cleaned(self, key: Key, raw: Json) -> tuple[Json] | None:
        """The value as it would be stored, wrapped because it may be null. None if the fact refuses it."""
        try:
            return (self.facts[key].clean(raw, self.today),)
        except Refusal:
            return None

    def leaves_out(self, key: Key, raw: Json) -> bool:
        """Whether a record with this value would be left off the quote."""
        if key.field is None or not (cleaned := self.cleaned(key, raw)):
            return False
        record = replace(self.sheet.facts, values={key.field: cleaned[0]}, parent=self.sheet.facts)
        return bool(self.lists[key.name].leave_out(record))

    def holds(self, slot: Slot, raw: Json) -> bool:
        if slot not in self.sheet or not (cleaned := self.cleaned(key_of(slot), raw)):
            return False
        return str(cleaned[0]).casefold() == str(self.sheet[slot]).casefold()

    def replaces(self, slot: Slot, raw: Json) -> bool:
        """Whether the value would replace another that the customer gave, and that is not being asked for again."""
        is_given = slot in self.sheet and str(slot) not in self.sheet.followed and slot not in self.asking
        return is_given and not self.holds(slot, raw)

    def twins(self, one: Key, other: Key) -> bool:
        """Facts that are asked together and answered alike, so that one value can serve for both."""
        first, second = self.facts[one], self.facts[other]
        alike = (
            not isinstance(first, YesNo)
            and type(first) is type(second)
            and first.answers == second.answers
            and first.none == second.none
        )
        return alike and self.asked_with(one, other) and getattr(first, "unit", "") == getattr(second, "unit", "")

    def asks_alongside(self, key: Key) -> bool:
        """Whether the fact is in the section that is being asked."""
        return any(self.sheet.row_of(slot)[0] is self.sheet.row_of(key)[0] for slot in self.asking[:1])

    def titles(self, name: str) -> list[str]:
        """What to call each record of a list, no two alike."""
        titles = [capitalized(self.sheet.title(Slot(name, at))) for at in range(self.sheet.count(name))]
        return [f"{title} {at + 1}" if titles.count(title) > 1 else title for at, title in enumerate(titles)]

    def identity(self, name: str) -> list[Key]:
        """The fields that tell one record of a list from another."""
        records = self.lists[name]
        return [Key(name, None, fact.name) for fact in records.identity or records.fields[:1]]
