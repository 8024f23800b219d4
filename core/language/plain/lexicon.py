"""What each phrase can mean for one answer sheet: its translated labels, and the words in its product's file."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from core.facts.answer_sheet import AnswerSheet
from core.facts.choices import YesNo
from core.facts.edits import Slot
from core.facts.fact import Fact, Json
from core.facts.numbers import Number
from core.facts.records import Position, Records
from core.language.plain.tokens import Token, tokenize
from core.language.plain.words import Words
from core.language.word_files import Phrase, product_words
from core.product import Product
from core.text.folding import fold

MAX_PHRASE_WORDS = 9
MAX_READ_CHARS = 1_000


class Sense(NamedTuple):
    use: Literal["name", "unit", "answer", "record"]
    path: str
    """A fact's name, or `list.field`."""
    value: Json = None
    """The answer, or the record's position."""
    is_vague: bool = False
    """An answer counts only if its fact is asked for or named. A name is of only one kind of the list's records."""


def path_of(slot: Slot) -> str:
    return f"{slot.name}.{slot.field}" if slot.field else slot.name


@dataclass
class Lexicon:
    words: Words
    facts: dict[str, Fact[Any]] = field(default_factory=dict)
    """By path. A list's fields are as its record that is being asked about has them, or else its first."""
    subjects: set[Phrase] = field(default_factory=set)
    """What the product is called. A figure beside one may be about that, and not about the open question."""
    senses: dict[Phrase, list[Sense]] = field(default_factory=lambda: defaultdict(list))
    lacking: dict[Phrase, str] = field(default_factory=dict)
    """The coverages that the rate books do not offer, by the phrases that name nothing else."""

    @classmethod
    def of(cls, sheet: AnswerSheet, asking: Sequence[Slot], product: Product | None, words: Words) -> "Lexicon":
        lexicon, own = cls(words), product_words(product, words.code)
        entries = words["facts"] | own["facts"]
        for slot in _one_slot_for_each_fact(sheet, asking):
            lexicon.facts[path_of(slot)] = fact = sheet.fact(slot)
            for listed, sense in _senses(path_of(slot), fact, entries.get(path_of(slot), {}), words):
                lexicon._add(listed, sense)
        for name, records in sheet.questionnaire.facts.items():
            for position, record in enumerate(sheet.facts.each(records) if isinstance(records, Records) else ()):
                title = sheet.records(name).required and sheet.records(name).title(record)
                parts = [part for part in (title or "").split() if len(part) > 2 and not part.isdigit()]
                lexicon._add([title or "", *parts], Sense("record", name, position))
        for fact in (fact for fact in sheet.questionnaire.not_offered if fact.lacking):
            entry = entries.get(fact.name, {})
            names = _phrases(f"{fact.label},{entry.get('words', '')}", words) - _phrases(entry.get("vague", ""), words)
            lexicon.lacking |= dict.fromkeys(names - lexicon.senses.keys(), fact.lacking)
        lexicon.subjects = _phrases(f"{own.get('words', '')},{own.get('subjects', '')}", words)
        for stems in _phrases(f"{own.get('fillers', '')},{own.get('subjects', '')}", words):
            lexicon.senses[stems] = [sense for sense in lexicon.senses[stems] if sense.use == "unit"]
        fillers = _phrases(",".join(entries.get(path_of(slot), {}).get("fillers", "") for slot in asking), words)
        for stems in lexicon.subjects | fillers:
            lexicon.senses.setdefault(stems, [])
        lexicon.subjects -= fillers
        return lexicon

    def longest(self, tokens: Sequence[Token]) -> tuple[int, list[Sense], str]:
        """The length of the longest known phrase that the tokens open with, its senses and its role in grammar."""
        for length in range(min(len(tokens), MAX_PHRASE_WORDS), 0, -1):
            stems, phrase = _stems(tokens[:length]), tuple(token.word for token in tokens[:length])
            if (role := self.words.grammar.get(phrase, "")) or stems in self.senses:
                senses = self.senses.get(stems, [])
                return length, senses, role or ("" if senses else "subject" if stems in self.subjects else "filler")
        return 0, [], ""

    def not_offered_in(self, text: str) -> tuple[str, ...]:
        said = f" {' '.join(_stems(tokenize(text[:MAX_READ_CHARS], self.words)))} "
        return tuple(dict.fromkeys(name for stems, name in self.lacking.items() if f" {' '.join(stems)} " in said))

    def offered_in(self, clause: str) -> str:
        """The clause without the parts that name a coverage that is not offered."""
        parts = self.words.pattern("phrases.joining").split(clause) if self.not_offered_in(clause) else [clause]
        return "".join(part for part in parts if not self.not_offered_in(part))

    def _add(self, listed: Sequence[str], sense: Sense) -> None:
        for phrase in {_phrase(text, self.words) for text in listed} - {()}:
            if sense not in self.senses[phrase]:
                self.senses[phrase].append(sense)


def _phrases(listed: str, words: Words) -> set[Phrase]:
    return {_phrase(text, words) for text in listed.split(",")} - {()}


@lru_cache(maxsize=8_192)
def _phrase(text: str, words: Words) -> Phrase:
    return _stems(tokenize(text, words))


def _stems(tokens: Sequence[Token]) -> Phrase:
    """Singular and plural are the same."""
    words = (str(token.number) if token.kind == "number" else token.word for token in tokens)
    return tuple(word.removesuffix("s").removesuffix("e") if len(word) > 3 else word for word in words)


def _one_slot_for_each_fact(sheet: AnswerSheet, asking: Sequence[Slot]) -> Iterator[Slot]:
    for name, fact in sheet.questionnaire.facts.items():
        yield Slot(name)
        position = next((slot.position for slot in asking if slot.name == name and slot.field), 0)
        yield from (Slot(name, position, part.name) for part in (fact.fields if isinstance(fact, Records) else ()))


def _senses(path: str, fact: Fact[Any], entry: Mapping[str, Any], words: Words) -> Iterator[tuple[list[str], Sense]]:
    listed = defaultdict(list, {key: text.split(",") for key, text in entry.items() if key != "answers"})
    names = [fact.label, *listed["words"], *([fact.noun] if isinstance(fact, Records) else [])]
    yield names, Sense("answer", path, True) if isinstance(fact, YesNo) else Sense("name", path)
    yield listed["parts"], Sense("name", path, is_vague=True)
    yield listed["denials"], Sense("answer", path, [] if isinstance(fact, Records) else False)
    if isinstance(fact, Number):
        yield [fact.unit, *listed["units"]], Sense("unit", path)
        for number, phrases in entry.get("answers", {}).items():
            yield phrases.split(","), Sense("answer", path, number, is_vague=True)
    if fact.none:
        yield [fact.none.label, *listed["none"]], Sense("answer", path, None, is_vague=True)
    yield from () if isinstance(fact, YesNo) else _answers(path, fact, entry, words)


def _answers(path: str, fact: Fact[Any], entry: Mapping[str, Any], words: Words) -> Iterator[tuple[list[str], Sense]]:
    amounts = sorted(at.value for at in fact.offered if type(at.value) is int and at.label.startswith("$"))
    for place in (0, -1, 1)[: len(amounts) if len(amounts) < 4 else 2]:
        yield words["numbers"]["by_size"][place].split(","), Sense("answer", path, amounts[place], is_vague=True)
    vague = {
        form for phrase in entry.get("vague", "").split(",") for form in words.in_each_gender(fold(phrase).strip())
    }
    for answer in fact.answers:
        said = [answer.label, *entry.get("answers", {}).get(str(answer.value), "").split(",")]
        said += answer.label.split() if isinstance(fact, Position) else words.in_each_gender(answer.label)
        for phrase in (phrase for phrase in said if any(map(str.isalpha, phrase))):
            is_vague = fold(phrase).strip() in vague or isinstance(fact, Position) or answer.label == answer.value
            yield [phrase], Sense("answer", path, answer.value, is_vague)
