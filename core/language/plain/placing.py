"""Turns what a message states into edits, and decides which of them need the customer's yes."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any

from core.facts.answer_sheet import AnswerSheet
from core.facts.choices import Several, YesNo
from core.facts.edits import Edit, Slot
from core.facts.fact import Fact, Json
from core.facts.records import Position, Records
from core.facts.texts import FreeText, Name
from core.language.plain.certainty import stray_roles
from core.language.plain.lexicon import MAX_READ_CHARS, Lexicon, path_of
from core.language.plain.reader import Reader, Statement
from core.language.plain.scanner import Piece, Scanner
from core.language.port import Meaning
from core.language.relative_dates import either
from core.messages.intents import Intent
from core.text.translation import _

MAX_FREE_WORDS = 10


def read(
    text: str, sheet: AnswerSheet, asking: Sequence[Slot], recent: Sequence[Slot], lexicon: Lexicon, *roles: str
) -> Meaning:
    """`roles` are those that the setting implies. In a "correction", a bare value may be for a `recent` slot."""
    if len(text) > MAX_READ_CHARS:
        return Meaning(unread=text)
    paths = (path for slot in asking for path in lexicon.facts if path_of(slot) in (path, path.partition(".")[0]))
    asked = list(dict.fromkeys(paths))
    recent = [slot for slot in recent if sheet.declared(slot)]
    clauses = Scanner(text, sheet, asking, lexicon).clauses()
    reader = Reader(lexicon, asked, [path_of(slot) for slot in recent], sheet.facts.today, clauses, set(roles))
    reader.read()
    if reader.unread and (whole := _as_free_text(text, sheet, asking, reader)):
        return whole
    meaning = _Placing(sheet, asking, recent, reader).meaning()
    touched = (slot for slot in _spoken_of(sheet, reader.unused_pieces()) if slot not in asking)
    return replace(meaning, unread=text, mentioned=(), touched=tuple(touched)) if reader.unread else meaning


def _spoken_of(sheet: AnswerSheet, pieces: Sequence[Piece]) -> list[Slot]:
    """The saved answers that are named or repeated. A state or an email address names its own fact."""
    paths = {at.path for piece in pieces for at in piece.senses if at.use == "name" or not at.is_vague}
    paths |= {piece.kind for piece in pieces}
    values = {str(value) for piece in pieces for value in piece.values}
    # Drivers and cars are asked about field by field, and claims as a whole.
    lists = {name: fact.required for name, fact in sheet.questionnaire.facts.items() if isinstance(fact, Records)}
    saved = (at for at, fact in sheet.declarations() if at in sheet and not isinstance(fact, Position))
    slots = (at for at in saved if lists.get(at.name, False) == bool(at.field))
    return [slot for slot in slots if path_of(slot) in paths or str(sheet[slot]) in values]


def _as_free_text(text: str, sheet: AnswerSheet, asking: Sequence[Slot], reader: Reader) -> Meaning | None:
    """Any words can be a street or a lender, so the whole message is proposed as one."""
    fact = sheet.fact(asking[0]) if asking else None
    is_free = isinstance(fact, FreeText) and not isinstance(fact, Name) and len(text.split()) <= MAX_FREE_WORDS
    if not is_free or reader.roles & {"no", "without", "none", "correction", "known"} or reader.statements:
        return None
    return Meaning(proposed=(Edit(slot=asking[0], value=text.strip(" .")),))


def _one_of_which_is_so(ticked: Sequence[Fact[Any]]) -> set[str]:
    """Monitoring alone says that there is an alarm, and not which."""
    implied = {fact.name for item in ticked if isinstance(item, YesNo) for fact in item.said_of}
    return set() if implied & {fact.name for fact in ticked} else implied


@dataclass
class _Placing:
    sheet: AnswerSheet
    asking: Sequence[Slot]
    recent: Sequence[Slot]
    reader: Reader
    stated: dict[Slot, Statement] = field(default_factory=dict)
    intents: list[Intent] = field(default_factory=list)
    contradicted: set[str] = field(default_factory=set)
    """The facts and lists for which the message has two values."""

    def meaning(self) -> Meaning:
        removals = self._removals()
        for _clause, statements in groupby(self.reader.statements, lambda statement: statement.clause):
            self._place(list(statements))
        self._add_blank_record()
        if self.reader.bare:
            self._take_bare_answers()
        self._finish_checklist()
        self._take_all()
        self._check_roles()
        if self.intents or removals:
            return self._as_meaning(removals)
        mentioned = tuple(at for at in self.sheet.slots() if path_of(at) in self.reader.named and at in self.sheet)
        self.reader.unread += [] if self.stated or mentioned else [""]
        return replace(self._as_meaning([]), mentioned=mentioned)

    def _check_roles(self) -> None:
        """A stray word leaves the message unread. In "near a pool" and "500 for both", nothing is even proposed."""
        strays = stray_roles(self.sheet, self.stated, self.reader) if self.stated else set()
        self.reader.unread += strays
        unnamed = (at.values[0] for at in self.stated.values() if not at.is_named or at.values[0] is True)
        if strays - {"unknown"} and any(isinstance(value, int) for value in unnamed):
            self.stated.clear()

    def _as_meaning(self, removals: list[Edit]) -> Meaning:
        edits, doubts, is_certain = [*removals], [], True
        for slot, statement in (pair for pair in self.stated.items() if self._counts(*pair)):
            first, *others = (Edit(slot=slot, value=value) for value in statement.values)
            if others:
                doubts.append(either(self.sheet, _("Is the {label} {first} or {second}?"), first, *others))
            else:
                edits.append(first)
                is_certain &= self._is_certain(slot, statement)
        is_saved = is_certain or self.reader.unread  # With words unread, the dialog decides what to believe.
        return Meaning(
            intents=tuple(self.intents),
            edits=tuple(edits if is_saved else ()),
            proposed=tuple(() if is_saved else edits),
            doubts=tuple(doubts),
            amends=not self.stated or "correction" in self.reader.roles,
        )

    def _counts(self, slot: Slot, statement: Statement) -> bool:
        """Beside unread words, only a new value that is asked for or named does."""
        is_wanted = statement.is_named or slot in self.asking or Slot(slot.name) in self.asking
        is_credible = not self.reader.unread or (is_wanted and not self.sheet.holds(slot, statement.values[0]))
        return is_credible and slot.name not in self.contradicted

    def _is_certain(self, slot: Slot, statement: Statement) -> bool:
        """A saved answer is replaced only if it is asked for again or named, or the message is a correction."""
        replaces = slot in self.sheet and str(slot) not in self.sheet.followed and slot not in self.asking
        is_explicit = statement.is_named or any(kinds & {"correction", "add"} for kinds in self.reader.kinds)
        is_explicit |= "correction" in self.reader.roles and slot in self.recent
        if replaces and statement.values[0] == [] and isinstance(self.sheet.declared(slot), Records):
            return not self.sheet.count(slot.name)
        is_off_the_question = bool(self.asking) and slot not in self.asking and len(self.stated) == 1
        needs_a_name = (replaces or is_off_the_question) and not self.sheet.holds(slot, statement.values[0])
        return statement.is_sure and (is_explicit or not needs_a_name or Slot(slot.name) in self.asking)

    def _place(self, clause: Sequence[Statement]) -> None:
        lists = {statement.path.partition(".")[0] for statement in clause if "." in statement.path}
        positions = {name: self._positions(name, clause) for name in lists}
        for statement in clause:
            name, _dot, field_name = statement.path.partition(".")
            slots = [Slot(name, position, field_name) for position in positions[name]] if field_name else [Slot(name)]
            self.reader.unread += [] if slots else [statement.path]
            for slot in slots:
                self._state(slot, statement)

    def _state(self, slot: Slot, statement: Statement) -> None:
        earlier, value = self.stated.get(slot), statement.values[0]
        if isinstance(self.sheet.declared(slot), Several) and value != []:
            everything = [answer.value for answer in self.sheet.fact(slot).offered if "all" in self.reader.roles]
            start = everything if slot in self.asking else self.sheet.get(slot, [])
            chosen = earlier.values[0] if earlier else start
            dropped = value["without"] if isinstance(value, dict) else value if "remove" in self.reader.roles else None
            kept = [item for item in chosen if item != dropped]
            # Turning one down does not say that the others are unwanted.
            self.stated[slot] = statement._replace(values=(kept if dropped else [*kept, value],))
            self.reader.unread += [slot.name] if dropped and not chosen else []
        elif earlier and earlier.values != statement.values:
            self.reader.unread.append(statement.path)
            self.contradicted.add(slot.name)
        else:
            self.stated[slot] = statement

    def _positions(self, name: str, clause: Sequence[Statement]) -> list[int]:
        """The records that a clause is about. Empty if that is not plain."""
        count, roles = self.sheet.count(name), self.reader.roles
        if "add" in roles or Slot(name) in self.asking:
            return [self._new_position(name, clause)]
        earlier = map(self.reader.records_in, range(clause[0].clause, -1, -1))
        spoken = ([record.position or 0 for record in records if record.name == name] for records in earlier)
        if mentioned := next(filter(None, spoken), []):
            return mentioned if len(mentioned) == 1 else []
        for slots in (self.asking, self.recent if "correction" in roles else ()):
            if positions := sorted({slot.position or 0 for slot in slots if slot.name == name and slot.field}):
                return positions
        if not self.sheet.records(name).required:
            return [] if count else [0]
        return list(range(max(count, 1))) if count <= 1 or "all" in roles else []

    def _new_position(self, name: str, clause: Sequence[Statement]) -> int:
        """A clause that gives a field again is about the next record."""
        last = max((slot.position or 0 for slot in self.stated if slot.name == name), default=self.sheet.count(name))
        return last + any(Slot(name, last, at.path.partition(".")[2]) in self.stated for at in clause)

    def _removals(self) -> list[Edit]:
        if "remove" not in self.reader.roles or self.reader.statements:
            return []
        records = {record for at in range(len(self.reader.clauses)) for record in self.reader.records_in(at)}
        return [Edit(slot=records.pop(), remove=True)] if len(records) == 1 and not self.reader.bare else []

    def _add_blank_record(self) -> None:
        lists = [path for path in self.reader.named if isinstance(self.reader.lexicon.facts[path], Records)]
        is_added = "add" in self.reader.roles or (lists and Slot(lists[0]) in self.asking)
        if is_added and len(set(lists)) == 1 and not (self.stated or self.reader.unread):
            self.intents.append(Intent.of("add", lists[0]))
            self.reader.bare.clear()

    def _take_bare_answers(self) -> None:
        """A yes or no with no subject answers the open questions that can take it, in order."""
        bare, given = self.reader.bare, {*self.stated, *(Slot(slot.name) for slot in self.stated)}
        answers = [(slot, values) for slot in self.asking if slot not in given and (values := self._yes_and_no(slot))]
        if self.stated and (not answers or self._is_a_checklist()):
            self.reader.unread += ["no"] if self._may_be_contradicted() else []
            return
        if len(set(bare)) == 1 and not (len(bare) == len(answers) and "and" in self.reader.roles):
            del bare[1:]  # "Yes, of course" is one answer, and "yes and yes" is two.
        takes_one_no = self._is_a_checklist() or all(True not in values for _slot, values in answers)
        if len(answers) > 1 and bare in ([[True]] if takes_one_no else [[True], [False]]):
            self.intents += [] if self.stated else [Intent.of("which")]
        elif answers and len(bare) in (1, len(answers)):
            self._answer_in_order(answers, bare * len(answers))
        else:
            self.reader.unread.append("")

    def _may_be_contradicted(self) -> bool:
        """By a yes or no that answers nothing: "no, a pool" may be "no pool", and "Texas, no" takes Texas back."""
        reader, given = self.reader, [self.sheet.fact(slot) for slot, at in self.stated.items() if at.values[0]]
        comes_after = reader.statements[-1].clause < len(reader.kinds) - 1 or {"no"} in reader.kinds[1:]
        if comes_after and "all" not in reader.roles:
            return reader.bare[-1] is not bool(given)
        is_ticked = any(isinstance(fact, YesNo | Several) for fact in given)
        return is_ticked and False in reader.bare and reader.roles.isdisjoint({"has", "only", "all", "correction"})

    def _answer_in_order(self, answers: Sequence[tuple[Slot, dict[bool, Json]]], bare: Sequence[bool]) -> None:
        for (slot, values), said in zip(answers, bare, strict=False):
            if said in values:
                self.stated[slot] = Statement(path_of(slot), (values[said],), 0)
            elif isinstance(self.sheet.declared(slot), Records):
                self.intents.append(Intent.of("add", slot.name))

    def _yes_and_no(self, slot: Slot) -> dict[bool, Json]:
        fact = self.sheet.fact(slot)
        if isinstance(fact, YesNo):
            return {True: True, False: False}
        return {False: []} if isinstance(fact, Records | Several) else {False: None} if fact.none else {}

    def _is_a_checklist(self) -> bool:
        return bool(self.asking) and self.sheet.row_of(self.asking[0])[1].checklist

    def _finish_checklist(self) -> None:
        """Naming the items that apply says that the others do not. "Both" of three is not plainly all."""
        if not self._is_a_checklist() or self.reader.unread:
            return
        is_sure = bool(self.stated) or "every" in self.reader.roles
        ticked = [self.sheet.fact(at) for at in self.asking if at in self.stated and self.stated[at].values[0]]
        has_all = self.reader.roles & {"all", "wanting"} == {"all"} and False not in self.reader.bare
        if has_all or ticked or (self.stated and False in self.reader.bare):
            self.intents.clear()
            for slot in (slot for slot in self.asking if slot.name not in _one_of_which_is_so(ticked)):
                self.stated.setdefault(slot, Statement(slot.name, (has_all,), 0, is_sure=is_sure))

    def _take_all(self) -> None:
        for slot in self.asking if "all" in self.reader.roles and not (self.stated or self.reader.unread) else ():
            if isinstance(fact := self.sheet.fact(slot), Several):
                is_sure = "every" in self.reader.roles or len(fact.offered) == 2
                self.stated[slot] = Statement(slot.name, ([at.value for at in fact.offered],), 0, is_sure=is_sure)
