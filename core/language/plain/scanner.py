"""Cuts a message into clauses of pieces: known phrases, values, and words that are not known."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal

from core.facts.answer_sheet import AnswerSheet
from core.facts.edits import Slot
from core.facts.fact import Json
from core.facts.places import STATES
from core.facts.records import Records
from core.facts.texts import FreeText, Name
from core.facts.zip_codes import state_of
from core.language.plain.dates import date_at
from core.language.plain.lexicon import MAX_PHRASE_WORDS, Lexicon, Sense, path_of
from core.language.plain.tokens import Token, tokenize

MAX_NAME_WORDS = 7
MAX_PLACE_WORDS = 4

_NO_STATEMENT = ("filler", "subject", "wanting", "roughly", "now", "past", "was", "and", "for")
_BEFORE_A_NAME = ("introduction", "being")
_MARKS = {"$": "dollars", "%": "percent", ":": "filler", "=": "filler", "&": "and"} | dict.fromkeys(",.;!?\n", "break")


@dataclass(frozen=True)
class Piece:
    kind: str
    """A role in grammar, "phrase", "unknown", or a kind of value: "number", "date", "figures", "state" and so on."""
    text: str
    values: tuple[Json, ...] = ()
    """More than one if it can be read in more than one way."""
    senses: Sequence[Sense] = ()
    is_sure: bool = True
    unit: str = ""
    """Of a number: "dollars" or "percent"."""


@dataclass
class Scanner:
    text: str
    sheet: AnswerSheet
    asking: Sequence[Slot]
    lexicon: Lexicon
    _found: dict[str, Json] = field(default_factory=dict)
    """What `FreeText.look_up` has given for the record that is being described."""
    _is_adding: bool = False

    def clauses(self) -> list[list[Piece]]:
        """A clause that a joining word opens keeps that word."""
        clauses: list[list[Piece]] = [[]]
        for piece in _joined(list(self._pieces())):
            if piece.kind in ("break", "and", "but"):
                clauses.append([])
            if piece.kind != "break":
                clauses[-1].append(piece)
        return [clause for clause in clauses if any(piece.kind not in _NO_STATEMENT for piece in clause)]

    def _pieces(self) -> Iterator[Piece]:
        tokens, at = tokenize(self.text, self.lexicon.words), 0
        name_fits = any(isinstance(self.sheet.declared(slot), Name) for slot in self.asking)
        has_details = any(token.kind in ("email", "figures", "number") for token in tokens)
        name_is_next, lead = name_fits, ""
        while at < len(tokens):
            ahead = tokens[at : at + MAX_PHRASE_WORDS]
            readings = [self._phrase(ahead), *self._values(ahead), self._state(ahead)]
            # The first of the longest is taken. After a make, 1500 and Colorado are models.
            readings.insert(1 if len(self._found) == 1 else len(readings), self._looked_up(ahead))
            if name_is_next and not (readings[0][0] and readings[0][1][0].kind in _BEFORE_A_NAME):
                readings.insert(0, self._name(ahead, lead, has_details=has_details))
            length, pieces = max(readings, key=lambda reading: reading[0])
            yield from pieces or [Piece(_MARKS.get(tokens[at].text, "unknown"), tokens[at].text)]
            at += length or 1
            kind = pieces[0].kind if pieces else _MARKS.get(ahead[0].text)
            self._found |= {sense.path: sense.value for piece in pieces if kind == "known" for sense in piece.senses}
            self._is_adding |= kind == "add"
            lead = self._lead(pieces, kind, lead)
            name_fits &= kind != "name"
            name_is_next = bool(lead) or (name_fits and kind in ("break", "email", "and", "yes"))

    def _lead(self, pieces: Sequence[Piece], kind: str | None, earlier: str) -> str:
        """The role of the words that announce a name next, if any do."""
        facts = [self.lexicon.facts[at.path] for piece in pieces for at in piece.senses if at.use == "name"]
        facts += [fact.fields[0] for fact in facts if isinstance(fact, Records) and self._is_adding]
        if any(isinstance(fact, Name) for fact in facts):
            return "introduction"  # As "name" is, and "driver" in "add a driver".
        return kind if kind in _BEFORE_A_NAME else earlier if kind == "filler" else ""

    def _span(self, tokens: Sequence[Token]) -> str:
        return self.text[tokens[0].start : tokens[-1].end]

    def _phrase(self, tokens: Sequence[Token]) -> tuple[int, list[Piece]]:
        length, senses, role = self.lexicon.longest(tokens)
        # "Un" is an article, unless a unit follows it.
        if length == 1 and role == "filler" and tokens[0].kind == "number":
            length -= any(sense.use == "unit" for sense in self.lexicon.longest(tokens[1:])[1])
        if role == "filler" and any(sense.path in map(path_of, self.asking) for sense in senses):
            role = ""
        return length, [Piece(role or "phrase", self._span(tokens[:length]), senses=senses)] if length else []

    def _values(self, tokens: Sequence[Token]) -> Iterator[tuple[int, list[Piece]]]:
        token, (length, readings) = tokens[0], date_at(tokens, self.sheet.facts.today, self.lexicon.words)
        if readings:
            yield length, [Piece("date", self._span(tokens[:length]), readings)]
        asks_for_a_list = any(isinstance(self.sheet.declared(slot), Records) for slot in self.asking)
        if token.kind == "number" and asks_for_a_list and token.start == token.number == 0:
            yield 1, [Piece("none", token.text)]
        elif token.kind == "number":
            yield 1, [Piece("number", token.text, (token.number,), is_sure=token.is_sure)]
        elif token.kind in ("email", "phone", "figures"):
            yield 1, [Piece(token.kind, token.text, (token.text,))]

    def _state(self, tokens: Sequence[Token]) -> tuple[int, list[Piece]]:
        """A town before the state is passed over, if a ZIP code in that state follows."""
        names = self.lexicon.words.states
        for start in range(min(len(tokens), MAX_PLACE_WORDS + 1)):
            for end in range(min(len(tokens), start + MAX_PLACE_WORDS), start, -1):
                short = tokens[start].text.upper() if end == start + 1 else ""
                code = short if short in STATES else names.get(" ".join(token.word for token in tokens[start:end]))
                zip_code = next((token.text for token in tokens[end : end + 2] if token.kind == "number"), "")
                is_address = code and re.fullmatch("[0-9]{5}", zip_code) and state_of(zip_code) == code
                is_also_a_word = code == short and self.lexicon.longest(tokens[start:end])[0]
                if code and (is_address or not (start or is_also_a_word)):
                    return end, [Piece("state", self._span(tokens[:end]), (code,))]
            if not (self._may_be_a_town(tokens[start]) or (start and tokens[start].text == ",")):
                break
        return 0, []

    def _may_be_a_town(self, token: Token) -> bool:
        is_proper = token.text.istitle() or (token.text.isalpha() and not self.lexicon.words.is_ordinary(token.text))
        return is_proper and self.lexicon.longest([token])[2] in ("", "filler", "subject")

    def _looked_up(self, tokens: Sequence[Token]) -> tuple[int, list[Piece]]:
        """Text that a fact knows by itself, such as a make of car. Looking it up may give other fields too."""
        for path, fact in self.lexicon.facts.items():
            if not isinstance(fact, FreeText) or type(fact).look_up is FreeText.look_up:
                continue
            prefix = path.removesuffix(fact.name)
            record = next((self.sheet.around(at).values for at in self.asking if path_of(at) == path), {})
            record = {**record, **{known.removeprefix(prefix): value for known, value in self._found.items()}}
            for length in range(min(len(tokens), MAX_PLACE_WORDS), 0, -1):
                if tokens[length - 1].kind != "mark" and (found := fact.look_up(self._span(tokens[:length]), record)):
                    senses = (Sense("answer", prefix + name, value) for name, value in found.items())
                    return length, [Piece("known", self._span(tokens[:length]), senses=[sense]) for sense in senses]
        return 0, []

    def _name(self, tokens: Sequence[Token], lead: str, *, has_details: bool) -> tuple[int, list[Piece]]:
        """A name is certain if it has capitals and opens with a known given name.

        So is one with no ordinary word, after "my name is" or beside another detail. "I am" may lead to a job as well.
        """
        is_sure = bool(lead) or has_details
        if not (run := self._words_of_a_name(tokens)):
            return 0, []
        name, is_ordinary = self._span(run), self.lexicon.words.is_ordinary
        own = [token.text for token in run if not self._is_a_particle(token)]
        has_capitals = len(own) > 1 and all(word[0].isupper() and not word.isupper() for word in own if len(word) > 1)
        if not (has_capitals or is_sure) and is_ordinary(run[0].text):
            return 0, []
        if name.islower():
            name = re.sub(r"\w+", lambda word: word[0].capitalize() if word[0] in own else word[0], name)
        is_announced = is_sure and lead != "being" and len(own) > 1 and not any(map(is_ordinary, own))
        is_sure = is_announced or (has_capitals and run[0].word in self.lexicon.words.given_names)
        # "Mercedes Benz" has capitals too, and "Ana and Luis" are two people.
        is_sure &= not (self._looked_up(tokens)[0] or self.lexicon.words.says("joining", name))
        return tokens.index(run[-1]) + 1, [Piece("name", self._span(run), (name,), is_sure=is_sure)]

    def _words_of_a_name(self, tokens: Sequence[Token]) -> list[Token]:
        run: list[Token] = []
        for at, token in enumerate(tokens[:MAX_NAME_WORDS]):
            if token.text == "." and run and len(run[-1].text) == 1:
                continue
            if not self._may_be_in_a_name(tokens[at:], is_first=not run):
                break
            run.append(token)
        while run and self._is_a_particle(run[-1]):
            run.pop()
        return run

    def _may_be_in_a_name(self, tokens: Sequence[Token], *, is_first: bool) -> bool:
        """A known word is, if it is a surname's particle, or has a capital and is not grammar."""
        token, (length, senses, role) = tokens[0], self.lexicon.longest(tokens)
        is_known = role or any(sense.use != "record" for sense in senses)
        is_a_surname = token.text.istitle() and not role and all(sense.use != "name" for sense in senses)
        is_a_surname &= not (is_first and len(tokens) == 1)
        is_a_surname |= token.word in self.lexicon.words.given_names and token.text.istitle()
        is_excepted = length == 1 and (is_a_surname or (not is_first and self._is_a_particle(token)))
        return token.text.replace("'", "").isalpha() and (not is_known or is_excepted)

    def _is_a_particle(self, token: Token) -> bool:
        return self.lexicon.words.says_only("particle", token.text)


def _units(piece: Piece) -> list[Sense]:
    return [sense for sense in piece.senses if sense.use == "unit" and piece.kind != "number"]


def _joined(pieces: list[Piece]) -> Iterator[Piece]:
    """Puts a number together with its currency, its percent sign, its unit and its "and a half"."""
    at = 0
    while at < len(pieces):
        piece, at = pieces[at], at + 1
        if piece.kind == "dollars" and at < len(pieces) and pieces[at].kind == "number":
            piece, at = replace(pieces[at], unit="dollars"), at + 1
        if _units(piece) and at < len(pieces) and pieces[at].kind == "half":
            piece = Piece("number", piece.text, (Decimal(1),), _units(piece))
        while piece.kind == "number" and at < len(pieces):
            after = pieces[at]
            if after.kind in ("dollars", "percent"):
                piece = replace(piece, unit=after.kind)
            elif after.kind == "half" and piece.values[0] < 100:
                piece = replace(piece, values=(piece.values[0] + Decimal("0.5"),))
            elif units := _units(after):
                piece = replace(piece, senses=units)
            else:
                break
            at += 1
        yield piece
