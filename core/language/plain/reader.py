"""Gives each piece of a message to a fact. A piece that fits no fact, or several, leaves the message unread."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import chain, pairwise
from typing import NamedTuple

from core.facts.choices import Choice, Several, YesNo
from core.facts.edits import Slot
from core.facts.fact import Json
from core.facts.numbers import Age, Number, Year
from core.facts.places import Zip
from core.facts.records import Records
from core.language.plain.fitting import may_mean_something_else, valid_values_for, values_for
from core.language.plain.lexicon import Lexicon, Sense
from core.language.plain.scanner import Piece

DENIALS = frozenset({"no", "no_longer", "without", "nor", "none", "except"})
VALUES = ("number", "date", "figures", "state", "email", "phone", "name")


class Statement(NamedTuple):
    path: str
    values: tuple[Json, ...]
    clause: int
    is_named: bool = False
    is_sure: bool = True
    is_a_bare_yes: bool = False


def _of(senses: Sequence[Sense], paths: Collection[str]) -> list[Sense]:
    return [sense for sense in senses if sense.path in paths]


def _values_in(clause: Sequence[Piece]) -> list[Piece]:
    """The 3 of "3 baths" is none, since no fact has that unit."""
    counts = [at for at, after in pairwise(clause) if (at.kind, after.kind) == ("number", "unknown")]
    return [piece for piece in clause if piece.kind in VALUES and piece not in counts]


@dataclass
class Reader:
    lexicon: Lexicon
    asked: Sequence[str]
    """Paths, in the order asked. A list that is asked about is followed by its fields."""
    recent: Sequence[str]
    """The paths that a correction can refer to without naming them."""
    today: date
    clauses: Sequence[Sequence[Piece]]
    roles: set[str]
    """The kinds of piece in the whole message, with any that its setting gives it."""

    statements: list[Statement] = field(default_factory=list)
    named: list[str] = field(default_factory=list)
    """Facts that are named and have no value yet. They share the next one: "plumbing and wiring, 2015"."""
    bare: list[bool] = field(default_factory=list)
    """Each yes or no that stands alone."""
    kinds: list[set[str]] = field(default_factory=list)
    """The kinds of piece in each clause."""
    unread: list[str] = field(default_factory=list)
    _in_a_denial: bool = False
    _clause: int = 0
    called: set[str] = field(default_factory=set)
    """The facts that are called by a name, and not only by their unit."""

    def read(self) -> None:
        self.kinds = [{piece.kind for piece in clause} for clause in self.clauses]
        self.roles = self.roles.union(*self.kinds)
        self._invite()
        later = [(at, piece) for at in range(len(self.clauses)) for piece in self._read_clause(at)]
        # Values that name no fact go last, to the questions that the named ones have left open.
        for at, (self._clause, piece) in enumerate(later):
            self._take_unnamed(piece, [other for _, other in later[at + 1 :]])
        self.statements.sort(key=lambda statement: statement.clause)
        self._check_names()
        self.unread += (at.path for at in self.statements if at.values == ([],) and self._may_have_records(at.path))
        self._drop_answers_out_of_turn()
        self.unread += (at.path for at in self.statements if self._may_describe_its_neighbor(at))

    def records_in(self, clause: int) -> set[Slot]:
        """The saved records that a clause speaks of."""
        return {Slot(at.path, at.value) for piece in self.clauses[clause] for at in piece.senses if at.use == "record"}

    def unused_pieces(self) -> list[Piece]:
        """Those of the clauses that do not answer the open question. "A tree hit the roof" tries to tell of a claim."""
        if "correction" not in self.roles and any(isinstance(self.lexicon.facts[at], Records) for at in self.asked):
            return []
        answering = {statement.clause for statement in self.statements if statement.path in self.asked}
        return [piece for at, clause in enumerate(self.clauses) if at not in answering for piece in clause]

    def _drop_answers_out_of_turn(self) -> None:
        """In "yes, I have insurance", the yes is about the insurance, whatever was asked."""
        paths = (*self.called, *(statement.path for statement in self.statements if statement.is_named))
        if {path.partition(".")[0] for path in paths} - {path.partition(".")[0] for path in self.asked}:
            self.bare, self.statements = [], [statement for statement in self.statements if not statement.is_a_bare_yes]

    def _check_names(self) -> None:
        """A fact that is named to no purpose may change what a value means, as in "walls of metal"."""
        paths = {path for statement in self.statements for path in (statement.path, statement.path.partition(".")[0])}
        for piece in chain(*self.clauses) if paths else ():
            if piece.kind == "phrase" and all(self._is_a_name(at) and at.path not in paths for at in piece.senses):
                self.unread.append(piece.text)

    def _may_have_records(self, path: str) -> bool:
        """Despite a denial. "The ticket, no" denies one record, and "no tickets" says nothing of crashes."""
        pieces = [Piece("break", ""), *chain(*self.clauses)]
        names = [(before, at) for before, piece in pairwise(pieces) for at in piece.senses if at[:2] == ("name", path)]
        is_about_one = any(self.lexicon.words.says_only("definite", before.text) for before, _name in names)
        is_partial = [name.is_vague for _before, name in names] == [True] and False not in self.bare
        tells_of_one = path in self.named or any(at.path.startswith(f"{path}.") for at in self.statements)
        return is_about_one or is_partial or tells_of_one

    def _may_describe_its_neighbor(self, statement: Statement) -> bool:
        """In "the pool is from 2005", an answer that nobody asked for is what the other value is about."""
        facts, path = self.lexicon.facts, statement.path
        is_volunteered = isinstance(facts[path], YesNo | Choice) and path not in (*self.asked, *self.called)
        others = (at.path for at in self.statements if at.clause == statement.clause and at.path != path)
        return is_volunteered and any(at in self.asked or type(facts[at]) is not type(facts[path]) for at in others)

    def _invite(self) -> None:
        """A make of car makes a bare year that car's, and "add a claim" opens the questions about one."""
        for piece in chain(*self.clauses):
            for sense in piece.senses:
                fact = self.lexicon.facts[name := sense.path.partition(".")[0]]
                is_added = "add" in self.roles and sense == Sense("name", name)
                if isinstance(fact, Records) and (piece.kind == "known" or is_added):
                    fields = fact.fields[:3] if fact.required else fact.fields
                    self.asked = [*self.asked, *(at for f in fields if (at := f"{name}.{f.name}") not in self.asked)]

    def _read_clause(self, at: int) -> list[Piece]:
        """Returns the values that name no fact."""
        self._clause, clause = at, self.clauses[at]
        kinds, senses = self.kinds[at], [sense for piece in clause for sense in piece.senses]
        names = [sense.path for sense in senses if self._is_a_name(sense)]
        self.called |= {sense.path for sense in senses if sense.use == "name"}
        self.unread += (piece.text for piece in clause if self._is_unknown(piece, names))
        answers, values = self._answers_in(clause, names), kinds.intersection(VALUES)
        is_denied = self._is_denied(kinds, has_answers=bool(answers))
        if self._is_beyond_plain(clause) or (is_denied and values):
            self.unread += (piece.text for piece in clause)
            return []
        taken = len(self.statements)
        self.named += names
        self._take_answers(clause, answers, is_denied)
        unnamed = [piece for piece in _values_in(clause) if not self._take_named(piece)]
        if not (answers or values):
            self._take_yes_or_no(kinds, names)
        if len(self.statements) > taken:
            self.named = []
        return unnamed

    def _is_beyond_plain(self, clause: Sequence[Piece]) -> bool:
        """The clause may be about another person, time or thing, so its values are not even proposed."""
        kinds, is_known = self.kinds[self._clause], self.roles & {"add", "name"} or self.records_in(self._clause)
        is_elsewhere = ("elsewhere" in kinds and "correction" not in self.roles) or (
            "relative" in kinds and not is_known
        )
        senses = (at for piece in clause for at in piece.senses)
        says_what = any(at.use != "unit" or not isinstance(self.lexicon.facts[at.path], Age) for at in senses)
        measures_the_subject = kinds >= {"subject", "number"} and not (says_what or "state" in self.roles)
        return any((is_elsewhere, measures_the_subject, kinds & DENIALS and self._is_denial_unclear(clause)))

    def _is_denial_unclear(self, clause: Sequence[Piece]) -> bool:
        """Of what, in "pool no stove yes", "no only a pool" and "pool and stove no"."""
        shape = [piece.kind for piece in clause if piece.kind not in ("filler", "and", "but")]
        after = set(shape[min(at for at, kind in enumerate(shape) if kind in DENIALS) + 1 :])
        is_reversed = "yes" in shape[1:] or ("phrase" in after and bool(after & {"with", "only", "except"}))
        ends_a_list = clause[0].kind == "and" and self.kinds[self._clause - 1] <= {"phrase", "filler"}
        return is_reversed or shape[:3] == ["phrase", "no", "phrase"] or (ends_a_list and shape == ["phrase", "no"])

    def _answers_in(self, clause: Sequence[Piece], names: Sequence[str]) -> dict[int, list[Sense]]:
        """By position in the clause. In "no tickets", the word names the list and is no kind of record."""
        lists = [at for at in self.asked if isinstance(self.lexicon.facts[at], Records)]
        denied = {("name", at) for at in lists if self.kinds[self._clause] & DENIALS}
        others = ((at, piece) for at, piece in enumerate(clause) if denied.isdisjoint(s[:2] for s in piece.senses))
        return {at: senses for at, piece in others if (senses := self._answers(piece, names))}

    def _take_answers(self, clause: Sequence[Piece], answers: dict[int, list[Sense]], is_denied: bool) -> None:
        """In "an alarm without monitoring", the denial is only of what follows it."""
        denial = next((at for at, piece in enumerate(clause) if piece.kind in DENIALS - {"nor"}), 0)
        for at, senses in answers.items():
            self._take_answer(senses, clause[at], is_denied and not at < denial < max(answers))

    def _is_a_name(self, sense: Sense) -> bool:
        """A unit names its fact, but years may be anything's age."""
        is_any_age = isinstance(self.lexicon.facts[sense.path], Age) and sense.path not in self.asked
        return sense.use == "name" or (sense.use == "unit" and not is_any_age)

    def _is_unknown(self, piece: Piece, names: Sequence[str]) -> bool:
        has_a_use = any(sense.use != "answer" for sense in piece.senses) or self._answers(piece, names)
        return piece.kind == "unknown" or (piece.kind == "phrase" and not has_a_use)

    def _is_denied(self, kinds: set[str], *, has_answers: bool) -> bool:
        """A denial runs on through a list that ends in "nor". After any other, a bare item may be meant either way."""
        if kinds & DENIALS:
            self._in_a_denial = True
        elif kinds & {"yes", "has", "with", "only", "but"}:
            self._in_a_denial = False
        elif self._in_a_denial and not any("nor" in later for later in self.kinds[self._clause + 1 :]):
            self._in_a_denial = False
            if has_answers and self.statements and self.statements[-1].values == (False,):
                self.unread.append("and")
        return self._in_a_denial and (has_answers or bool(kinds & DENIALS))

    def _answers(self, piece: Piece, names: Sequence[str]) -> list[Sense]:
        """The answers that a phrase gives: to the facts that are named, or else asked for, or else to any."""
        senses = [sense for sense in piece.senses if sense.use == "answer"]
        asked = _of(senses, self.asked)
        unprompted = [sense for sense in senses if not sense.is_vague and piece.kind in ("phrase", "known")]
        if any(sense.use != "answer" for sense in piece.senses) and not asked:
            return [sense for sense in unprompted if sense.path.rpartition(".")[0] in names]
        still_open = _of(asked, set(self.asked) - {statement.path for statement in self.statements})
        return _of(senses, {*names, *self.named}) or still_open or asked or unprompted

    def _take_answer(self, senses: Sequence[Sense], piece: Piece, is_denied: bool) -> None:
        paths = {sense.path for sense in senses}
        is_prompted = paths <= {*self.asked, *self.named}
        has_two_values = len(paths) < len({(sense.path, str(sense.value)) for sense in senses})
        if has_two_values or (len(paths) > 1 and not is_prompted):
            self.unread += paths
            return
        for sense in senses:
            fact, value = self.lexicon.facts[sense.path], sense.value
            if is_denied and (value is True or isinstance(fact, Several)):
                value = False if value is True else {"without": value}
            elif is_denied and piece.kind not in DENIALS:
                self.unread.append(sense.path)
                continue
            while self.bare and self.bare[-1] is value and not self.statements:
                self.bare.pop()  # "No, I have no insurance" is one answer, and leaves the next question open.
            is_named = sense.path in self.named or isinstance(fact, YesNo | Several)
            self.statements.append(Statement(sense.path, (value,), self._clause, is_named, True, piece.kind == "yes"))

    def _take_named(self, piece: Piece) -> bool:
        units = [sense.path for sense in piece.senses]
        named = [path for path in self.named if path in units or not units]
        if not (paths := self._fitting(named, piece)):
            return False
        if len(paths) > 1:
            # A word that names several facts means those that are asked for, or those that can take the value.
            paths = [path for path in paths if path in self.asked] or self._valid(paths, piece) or paths
        if (len(paths) > 1 and units) or not self._are_alike(paths):
            return False
        self.named = [path for path in self.named if path not in paths]
        self.statements += (self._statement(path, piece, is_named=True) for path in paths)
        return True

    def _open_to(self, piece: Piece) -> list[str]:
        """The open questions that can take a value. A list's field can be given again, for its next record."""
        units, given = [sense.path for sense in piece.senses], {statement.path for statement in self.statements}
        asked = self._fitting([path for path in self.asked if path in units or not units], piece)
        return [at for at in asked if at not in given] or [at for at in asked if at.rpartition(".")[0] in self.asked]

    def _take_unnamed(self, piece: Piece, later: Sequence[Piece]) -> None:
        """Several values go to the open questions in order, and one value goes to all that are alike."""
        asked, corrected = self._open_to(piece), self._valid(self.recent if "correction" in self.roles else (), piece)
        paths = list(dict.fromkeys(self._valid(asked, piece) + corrected)) or asked or self._self_evident(piece)
        rivals = [other for other in later if self._valid(paths, other)]
        paths = [path for path in paths if not self._may_qualify_its_neighbor(piece, path)]
        if len(paths) == 1 or (paths and not corrected and len(rivals) + 1 >= len(paths)):
            self.statements.append(self._statement(paths[0], piece))
        elif paths and not rivals and self._are_alike(paths) and set(paths) <= set(asked):
            is_sure = piece.is_sure and "all" in self.roles
            self.statements += (self._statement(path, piece)._replace(is_sure=is_sure) for path in paths)
        else:
            self.unread.append(piece.text)

    def _self_evident(self, piece: Piece) -> list[str]:
        """The one fact that can take a state, a ZIP code beside one, an email address or a phone number."""
        if piece.text.isdigit() and len(piece.text) == 5 and "state" in self.roles:
            return [path for path, fact in self.lexicon.facts.items() if isinstance(fact, Zip)]
        paths = self._fitting(list(self.lexicon.facts), piece) if piece.kind in ("state", "email", "phone") else []
        return paths if len(paths) == 1 else []

    def _take_yes_or_no(self, kinds: set[str], names: Sequence[str]) -> None:
        """For a clause with no value: "no", "yes", or "no claims"."""
        if (is_denied := bool(kinds & DENIALS)) and names:
            empty: dict[str, Json] = {at: [] for at in names if isinstance(self.lexicon.facts[at], Records | Several)}
            empty |= {at: None for at in names if self.lexicon.facts[at].none and self._is_plainly_declined(at)}
            self.statements += (Statement(path, (value,), self._clause, True) for path, value in empty.items())
            self.unread += [] if empty else names
        elif kinds & {"except", "unknown", "subject"}:  # "No dog" is no answer about a pool.
            self.unread += kinds & {"yes", *DENIALS}
        elif is_denied or "yes" in kinds:
            repeats = self.statements and self.statements[-1].values[0] is (not is_denied)
            is_emphasis = repeats and not kinds & {"and", "nor", "all"}  # "I have insurance, yes."
            self.bare += [] if is_emphasis else [not is_denied]
            self._in_a_denial = False

    def _is_plainly_declined(self, path: str) -> bool:
        """ "No deductible" and "I don't understand collision" decline no coverage."""
        is_singled_out = any({sense.path for sense in piece.senses} == {path} for piece in self.clauses[self._clause])
        return is_singled_out and "unknown" not in self.kinds[self._clause]

    def _statement(self, path: str, piece: Piece, *, is_named: bool = False) -> Statement:
        fact = self.lexicon.facts[path]
        if piece.kind == "number" and not self._valid([path], piece):
            in_thousands = replace(piece, values=(piece.values[0] * 1000,), is_sure=False)
            piece = in_thousands if self._valid([path], in_thousands) else piece
        values = valid_values_for(fact, piece, self.today) or values_for(fact, piece, self.today)[:1]
        # One reading of 3/4 may be the only valid one, and still not be what was meant.
        is_sure = piece.is_sure and (len(piece.values) == 1 or piece.text == values[0])
        is_sure &= is_named or not may_mean_something_else(fact, piece, self.today)
        if isinstance(fact, Number) and fact.unusual_from:
            is_sure &= fact.unusual_below <= float(values[0]) < fact.unusual_from
        return Statement(path, values, self._clause, is_named, is_sure)

    def _may_qualify_its_neighbor(self, piece: Piece, path: str) -> bool:
        """As in "a loan of 15,000" and "2 stories of 900". A year and a ZIP code show what they are."""
        is_bare = piece.kind == "number" and not piece.senses and not isinstance(self.lexicon.facts[path], Year | Zip)
        is_of_a_new_record = path.rpartition(".")[0] in self.asked
        neighbors = sum(at.kind in ("phrase", "number") for at in self.clauses[self._clause]) - 1
        return is_bare and neighbors > 0 and not is_of_a_new_record

    def _fitting(self, paths: Sequence[str], piece: Piece) -> list[str]:
        return [path for path in dict.fromkeys(paths) if values_for(self.lexicon.facts[path], piece, self.today)]

    def _valid(self, paths: Sequence[str], piece: Piece) -> list[str]:
        valid = [path for path in paths if valid_values_for(self.lexicon.facts[path], piece, self.today)]
        return [at for at in valid if not may_mean_something_else(self.lexicon.facts[at], piece, self.today)] or valid

    def _are_alike(self, paths: Sequence[str]) -> bool:
        return len({(type(fact := self.lexicon.facts[path]), fact.none, len(fact.answers)) for path in paths}) == 1
