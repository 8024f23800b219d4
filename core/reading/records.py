"""Which record each mention is about: one on file, the one being asked for, or a new one."""

from dataclasses import dataclass, field

from core.facts.edits import Alternative, Doubt, Edit, Slot
from core.facts.records import Position, Records
from core.facts.texts import Name
from core.reading.clauses import Clause
from core.reading.findings import Finding, Notes
from core.reading.grammar import DEFINITE, Role
from core.reading.marks import Fields, Mark, Use, key_of
from core.reading.mentions import Mention, identity
from core.reading.people import kin_of, name_in, on_file
from core.reading.scene import Scene
from core.reading.writing import write

_ADDING = frozenset({Role.ADD, Role.ANOTHER})


def referents(mark: Mark, records: Records, scene: Scene) -> list[int]:
    """The records on file that a name, or a make and model, could mean."""
    if name := name_in(mark):
        return [at for key in scene.of_kind(Name) if key.name == records.name for at in on_file(name, key, scene)]
    if not isinstance(mark.value, Fields) or not (
        given := {k: v for k, v in mark.value.values.items() if k.name == records.name}
    ):
        return []

    def agree(at: int, keys: list[Slot]) -> bool:
        return all(scene.holds(key._replace(position=at), given[key]) for key in keys)

    telling = [key for key in identity(records) if key in given]
    same = [at for at in range(scene.sheet.count(records.name)) if telling and agree(at, telling)]
    return [at for at in same if agree(at, list(given))] or same


def leads_to(mark: Mark, clause: Clause) -> list[Mark]:
    """The words that lead straight up to a mark, nearest first."""
    leading: list[Mark] = []
    lists = {sense.key.name for sense in mark.senses}
    for other in clause.left_of(mark):
        is_another_fact = (
            other.senses
            and not lists.intersection(s.key.name for s in other.senses)
            and not other.keys(Use.KIN, Use.NOUN)
        )
        if is_another_fact or (other.keys(Use.NAMES) and other.used):
            break
        leading.append(other)
    return leading


@dataclass
class Placer:
    records: Records
    scene: Scene
    notes: Notes
    taken: set[int] = field(default_factory=set)
    """The positions that earlier mentions in the message went to."""
    outgoing: int | None = None
    """A record that the next one described takes the place of."""

    def __post_init__(self) -> None:
        self.name = self.records.name
        self.count = self.next = self.scene.sheet.count(self.name)
        self.asked = list(
            dict.fromkeys(s.position for s in self.scene.asking if s.name == self.name and s.position is not None)
        )
        self.recent = list(
            dict.fromkeys(s.position for s in self.scene.recent if s.name == self.name and s.position is not None)
        )

    def place(self, mentions: list[Mention]) -> None:
        mentions = mentions[: self.records.at_most + 2]
        if not self.records.required:
            _inherit(mentions, self.records)
        for at, mention in enumerate(mentions):
            if self._is_outgoing(mention, mentions[at + 1 :]):
                continue
            if self.records.required:
                self._place_required(mention)
            else:
                self._place_event(mention, len(mentions) - at - 1)

    def _slot(self, position: int) -> Slot:
        return Slot(self.name, position)

    def _put(self, mention: Mention, positions: list[int], *, pointing: bool = False) -> None:
        for noun, _ in mention.nouns:
            noun.used = True
        for position in positions:
            self.taken.add(position)
            self.next = max(self.next, position + 1)
            findings = list(mention.findings.values())
            if pointing:
                findings = [found for found in findings if not self._only_points(found, position)]
                if (
                    not findings
                    and mention.has(Role.CHANGE)
                    and not any(clause.keys(Use.NAMES) for clause in mention.clauses)
                ):
                    self.notes.mentioned.append(self._slot(position))
            elif not findings and position >= self.count:
                self.notes.edits.append(Edit(slot=self._slot(position), value={}))
            write(findings, position, self.scene, self.notes)

    def _only_points(self, finding: Finding, position: int) -> bool:
        if name := name_in(finding.mark):
            return not isinstance(self.scene.facts[finding.key], Position) and position in on_file(
                name, finding.key, self.scene
            )
        held = self.scene.holds(finding.key._replace(position=position), finding.value)
        return held and (isinstance(finding.mark.value, Fields) or not self.records.required)

    def _add(self, mention: Mention, times: int = 1) -> None:
        for _ in range(min(times, self.records.at_most + 1)):
            self._put(mention, [self.next])

    def _edits(self, mention: Mention, position: int) -> tuple[Edit, ...]:
        findings = [found for found in mention.findings.values() if not self._only_points(found, position)]
        return tuple(Edit(slot=found.key._replace(position=position), value=found.value) for found in findings)

    def _ask_which(self, mention: Mention, positions: list[int], *, or_new: bool = False) -> None:
        titles = self.scene.titles(self.name)
        options = [Alternative(label=titles[at], edits=self._edits(mention, at)) for at in positions]
        if or_new:
            options = [
                option.model_copy(update={"label": f"Replace {option.label}" if len(positions) > 1 else "Replace"})
                for option in options
            ]
            options.insert(0, Alternative(label="Add", edits=self._edits(mention, self.next)))
            theirs = self.scene.sheet.mention(self._slot(positions[0])) if len(positions) == 1 else "one"
            question = f"Should I add that as another {self.records.noun}, or replace {theirs}?"
            self.notes.doubts.append(Doubt(question=question, alternatives=tuple(options)))
        else:
            self.notes.doubts.append(self.scene.which(f"Which {self.records.noun} is that for", tuple(options)))
        for noun, _ in mention.nouns:
            noun.used = True

    def _leading(self, mention: Mention) -> list[Mark]:
        anchors = [
            *mention.nouns,
            *((found.mark, found.clause) for found in mention.findings.values() if found.mark is mention.identified),
        ]
        return [other for mark, clause in anchors for other in leads_to(mark, clause)]

    def _is_added(self, mention: Mention) -> bool:
        leading = self._leading(mention)
        if any(mark.roles & _ADDING for mark in leading) or (not self.records.required and mention.has(Role.ANOTHER)):
            return True
        nth = max((noun.nth for noun, _ in mention.nouns), default=0)
        return nth > max(self.count, 1) or (nth > 1 and any(mark.word == "a" for mark in leading[:2]))

    def _is_outgoing(self, mention: Mention, later: list[Mention]) -> bool:
        """ "We traded the Camry for a Civic"."""
        if (
            mention.identified
            and mention.has(Role.REPLACE, Role.CHANGE)
            and any(other.identified for other in later[:1])
        ):
            known = referents(mention.identified, self.records, self.scene)
            if len(known) == 1 and later[0].identified and not referents(later[0].identified, self.records, self.scene):
                self.outgoing = known[0]
                return True
        return False

    def _lacks_identity(self, position: int) -> bool:
        return any(key._replace(position=position) not in self.scene.sheet for key in identity(self.records))

    def _place_required(self, mention: Mention) -> None:
        pinned = {found.position for found in mention.findings.values() if found.position is not None}
        known = referents(mention.identified, self.records, self.scene) if mention.identified else []
        nth = max((noun.nth for noun, _ in mention.nouns), default=0)
        is_kin = any(noun.keys(Use.KIN) for noun, _ in mention.nouns)
        waiting = [
            at for at in (*self.asked, *range(max(self.count, 1))) if at not in self.taken and self._lacks_identity(at)
        ]
        is_definite = any(mark.word in DEFINITE for mark in self._leading(mention)[:1])
        if len(pinned) == 1 and not known:
            self._put(mention, list(pinned))
        elif (
            known
            and not mention.has(Role.ANOTHER)
            and not self._is_second_of_a_kind(mention, known, waiting, is_definite)
        ):
            if len(known) == 1 or not self._edits(mention, known[0]):
                self._put(mention, known[:1], pointing=True)
            else:
                self._ask_which(mention, known)
        elif self._is_added(mention):
            if mention.identified and waiting and not nth:
                self._put(mention, waiting[:1])
            else:
                if not self.next:
                    self._put(Mention(), [0])
                self._add(mention, 1 if mention.findings else max((noun.count for noun, _ in mention.nouns), default=1))
        elif nth:
            self._put(mention, [nth - 1], pointing=nth <= self.count)
        elif mention.identified:
            self._place_identified(mention, waiting, is_kin)
        elif is_kin:
            self._place_kin(mention)
        elif mention.findings:
            self._place_details(mention)
        else:
            self._place_nouns(mention)

    def _is_second_of_a_kind(self, mention: Mention, known: list[int], waiting: list[int], is_definite: bool) -> bool:
        if is_definite or not mention.identified or name_in(mention.identified) or mention.corrects:
            return False
        return self._is_added(mention) or any(at in self.asked and at not in known for at in waiting)

    def _place_identified(self, mention: Mention, waiting: list[int], is_kin: bool) -> None:
        described = self.recent or self.asked
        if self.outgoing is not None or (mention.has(Role.REPLACE) and self.count == 1 and not waiting):
            old, self.outgoing = self.outgoing or 0, None
            if mention.has(Role.REPLACE):
                self.notes.edits.append(Edit(slot=self._slot(old), remove=True))
                self._add(mention)
            else:
                self._put(mention, [old])
        elif waiting and not (Role.OOPS in mention.clauses[0].cues and self.recent and self.recent != waiting[:1]):
            self._put(mention, waiting[:1])
        elif (
            self.taken
            or is_kin
            and self.count == 1
            or mention.has(Role.ALSO)
            or any(edit.remove and edit.slot.name == self.name for edit in self.notes.edits)
        ):
            self._add(mention)
        elif self._is_own(mention):
            self._put(mention, [0])
        elif len(namesakes := self._namesakes(mention)) == 1:
            self._put(mention, namesakes)
        elif is_kin and not mention.corrects:
            self._add(mention)
        elif (
            mention.corrects
            or mention.has(Role.NO)
            or any(key_of(slot) in mention.findings for slot in self.scene.asking)
        ):
            positions = [0] if self.count == 1 else described if len(described) == 1 else list(range(self.count))
            self._put(mention, positions) if len(positions) == 1 else self._ask_which(mention, positions)
        else:
            self._ask_which(mention, list(range(self.count)), or_new=True)

    def _namesakes(self, mention: Mention) -> list[int]:
        """Those with the same first name, whose surname is being put right."""
        name = name_in(mention.identified) if mention.identified else None
        return on_file(name.split()[0], identity(self.records)[0], self.scene) if name else []

    def _is_own(self, mention: Mention) -> bool:
        """The customer speaks of themselves, in a list of people."""
        if not self.records.kin or any(noun.keys(Use.KIN) for noun, _ in mention.nouns):
            return False
        return any(
            (Role.SELF in mark.roles or mark.word == "my") and (found.named or name_in(found.mark))
            for found in mention.findings.values()
            for mark in found.clause.left_of(found.mark)
        )

    def _place_kin(self, mention: Mention) -> None:
        others = kin_of(self.name, self.scene)
        drives = (mention.has(Role.ALSO) and not mention.clauses[0].puzzling) or any(
            key.name == self.name for clause in mention.clauses for key in clause.keys(Use.SIGN)
        )
        if mention.findings and (asked := [at for at in self.asked if at] or others):
            self._put(mention, asked) if len(asked) == 1 else self._ask_which(mention, asked)
        elif mention.findings or (drives and (not others or mention.has(Role.ALSO))):
            if not self.next:
                self._put(Mention(), [0])
            self._add(mention)

    def _place_details(self, mention: Mention) -> None:
        everyone = list(range(self.next))
        keys = list(mention.findings)
        asked = [s.position for s in self.scene.asking if key_of(s) in keys and s.position is not None]
        recent = [s.position for s in self.scene.recent if key_of(s) in keys and s.position is not None]
        together = all(self.scene.rows[key].together for key in keys)
        plural = mention.has(Role.ALL) and (not together or bool(mention.nouns))
        if self.next <= 1 and not self.asked or plural and not self.next:
            positions = [0]
        elif plural:
            positions = everyone
        elif self._is_own(mention):
            positions = [0]
        elif (
            any(mark.word == "other" for mark in self._leading(mention)[:1])
            and self.count == 2
            and len(spoken_of := self.taken or set(self.asked or self.recent)) == 1
        ):
            positions = [at for at in everyone if at not in spoken_of]
        elif recent and mention.corrects and (not asked or mention.has(Role.OOPS)):
            positions = recent
        elif asked:
            positions = asked
        elif together:
            # A new deductible is no request for cover that a vehicle does without.
            positions = [
                at
                for at in everyone
                if any(
                    self.scene.sheet.around(self._slot(at)).values.get(key.field or "", 0) is not None for key in keys
                )
            ] or everyone
        elif len(self.asked) == 1:
            positions = self.asked
        elif len(self.recent) == 1 and (
            mention.corrects or mention.has(Role.THEY) or any(m.word == "it" for m in mention.clauses[0].marks)
        ):
            positions = self.recent
        else:
            self._ask_which(mention, everyone) if self.count > 1 else self._put(mention, [0])
            return
        self._put(mention, list(dict.fromkeys(positions)))

    def _place_nouns(self, mention: Mention) -> None:
        """ "We have two cars" makes room for them. "My car" adds nothing."""
        wanted = min(max(noun.count for noun, _ in mention.nouns), self.records.at_most + 1)
        if wanted > 1:
            self._add(Mention(), wanted - self.next)
        elif mention.has(Role.CHANGE) and not any(clause.keys(Use.NAMES, Use.ANSWERS) for clause in mention.clauses):
            self.notes.mentioned.append(self._slot(0) if self.count == 1 else Slot(self.name))
        self._put(mention, [])

    def _agreeing(self, mention: Mention) -> list[int]:
        """The records on file that hold the most of what is said."""
        scores = {
            at: sum(
                self.scene.holds(found.key._replace(position=at), found.value)
                for found in mention.findings.values()
                if not isinstance(self.scene.facts[found.key], Position)
            )
            for at in range(self.count)
        }
        return [at for at, score in scores.items() if score and score == max(scores.values())]

    def _clashes(self, mention: Mention, position: int) -> bool:
        slots = {found.key._replace(position=position): found.value for found in mention.findings.values()}
        return any(
            slot in self.scene.sheet
            and str(slot) not in self.scene.sheet.followed
            and slot not in self.scene.asking
            and not self.scene.holds(slot, value)
            for slot, value in slots.items()
        )

    def _place_event(self, mention: Mention, still_to_come: int) -> None:
        pinned = {found.position for found in mention.findings.values() if found.position is not None}
        nth = max((noun.nth for noun, _ in mention.nouns), default=0)
        leading = [mark.word for mark in self._leading(mention)]
        is_definite = bool(DEFINITE.intersection(leading[:3])) and "a" not in leading[:3] and "an" not in leading[:3]
        is_indefinite = bool(mention.nouns) and not is_definite
        unfinished = [
            at
            for at in (*self.asked, *range(self.count))
            if at not in self.taken
            and (
                at in self.asked
                or not any(
                    self.scene.sheet.around(self._slot(at)).values.keys()
                    - {f.name for f in self.records.fields if f.follows}
                )
            )
        ]
        fitting = [at for at in unfinished if not self._clashes(mention, at)]
        times = max((noun.count for noun, _ in mention.nouns), default=1)
        if len(pinned) == 1:
            self._put(mention, list(pinned))
        elif 0 < nth <= self.count and not self._is_added(mention):
            self._put(mention, [nth - 1], pointing=True)
        elif fitting and not self._is_added(mention) and (mention.findings or is_indefinite) and times == 1:
            self._put(mention, fitting[:1])
        elif (
            not mention.findings
            and not self._is_added(mention)
            and (is_definite or mention.has(Role.CHANGE) or not self._is_reported(mention))
        ):
            if mention.has(Role.CHANGE):
                self.notes.mentioned.append(self._slot(0) if self.count == 1 else Slot(self.name))
                self._put(mention, [])
        elif (
            self.count
            and not self._is_added(mention)
            and (
                is_definite
                or (not is_indefinite and not self.taken and Slot(self.name) not in self.scene.asking)
                or mention.has(Role.OOPS)
                and self.recent
            )
        ):
            positions = self._agreeing(mention) or self.recent or self.asked or list(range(self.count))
            self._put(mention, positions, pointing=True) if len(positions) == 1 else self._ask_which(mention, positions)
        elif (
            len(mention.findings) > 1
            and not self._is_added(mention)
            and (same := [at for at in self._agreeing(mention) if not self._clashes(mention, at)])
        ):
            self._put(mention, same[:1], pointing=True)
        elif (
            self.recent
            and mention.has(Role.ACTUALLY)
            and not self._is_added(mention)
            and not mention.has(Role.ALSO)
            and not self.taken
        ):
            if any(word == "it" for word in leading):
                self._put(mention, self.recent[-1:])
            else:
                self._ask_which(mention, self.recent, or_new=True)
        else:
            self._add(
                mention,
                max(1, times - still_to_come)
                if mention.findings or not still_to_come
                else max(0, times - still_to_come) + (times == 1),
            )

    def _is_reported(self, mention: Mention) -> bool:
        """A bare noun is a record only if one is said to have happened."""
        if self.scene.asks_about(self.name) or any(noun.count > 1 for noun, _ in mention.nouns):
            return True
        leading = {mark.word for mark in self._leading(mention)}
        return not any(clause.puzzling for clause in mention.clauses) and bool(
            leading & {"a", "an", "one", "1", "had"}
            or any(m.used and Role.YES in m.roles for m in mention.clauses[0].marks)
        )


def _inherit(mentions: list[Mention], records: Records) -> None:
    """In "two tickets, March and June", the second is a ticket too."""
    for earlier, later in zip(mentions, mentions[1:], strict=False):
        for key in identity(records):
            if key in earlier.findings and key not in later.findings and not later.nouns and later.findings:
                later.findings[key] = earlier.findings[key]
