"""Assigns mentions to records in lists that cannot be empty and whose records have names: drivers, vehicles."""

from core.facts.edits import Edit, Slot
from core.facts.fact import Json
from core.language.en.candidates import Candidate
from core.language.en.checks import NO_SHAPE
from core.language.en.lexicon import DEFINITE, WordRole
from core.language.en.records.mentions import Mention, Subject
from core.language.en.records.placing import Placer
from core.language.en.spans import Fields, Key, Use, key_of
from core.language.en.syntax.clauses import Clause
from core.language.en.values.people import kin_of, on_file, referents


class Members(Placer):
    def place(self, mentions: list[Mention]) -> None:
        outgoing: list[int] = []
        mentions = self._without_repeats(mentions)
        for mention, following in zip(mentions, [*mentions[1:], Mention()], strict=True):
            known = self._known(mention)
            if known and self._known(following):
                _share(mention, following)
            if outgoing:
                self._exchange(mention, outgoing.pop())
            elif _is_traded(mention, following) and not self._known(following):
                outgoing = known[:1]
            else:
                self._place(mention, known)
                _doubt_a_trade(mention, following)
            if known and mention.identified and len(mentions) > 1 and not outgoing:
                # In "Dana and Sam both have ...", the details of the one may be meant for the other too.
                mention.identified.span.ambiguous |= len({found.span for found in mention.found_values.values()}) == 1

    def _without_repeats(self, mentions: list[Mention]) -> list[Mention]:
        """A record that is new in this message may be named again in short: "a 2013 Prius. The Prius is leased"."""
        kept: list[Mention] = []
        for mention in mentions:
            earlier = [] if self._known(mention) else [each for each in kept if self._is_short_for(mention, each)]
            if not (earlier and mention.identified):
                kept.append(mention)
            elif len(earlier) > 1:
                mention.identified.span.ambiguous = True
            else:
                self._use_nouns(mention)
                for key, found in mention.found_values.items():
                    if key not in self.context.identity(self.name):
                        earlier[0].take(found, self.context)
        return kept

    def _is_short_for(self, short: Mention, full: Mention) -> bool:
        if not (short.identified and full.identified) or self.is_added(short) or short.clauses[0].keys(Use.KIN):
            return False
        if name := short.identified.span.name:
            return name.casefold() == full.identified.span.name.partition(" ")[0].casefold()
        said, whole, lead = _name(short).items(), _name(full).items(), short.identified.span.follows
        is_later = short.clauses[0].sentence is not full.clauses[0].sentence and lead not in ("a", "an", "his", "her")
        return said <= whole if lead == "the" else is_later and said < whole

    def _known(self, mention: Mention) -> list[int]:
        return referents(mention.identified.span, self.records, self.context) if mention.identified else []

    @property
    def _unnamed(self) -> list[int]:
        """The records that are still waiting for a name, the one asked about first."""
        identity = self.context.identity(self.name)
        free = [at for at in (*self.asked, *range(max(self.count, 1))) if at not in self.taken]
        return [at for at in free if any(key._replace(position=at) not in self.context.sheet for key in identity)]

    def _place(self, mention: Mention, known: list[int]) -> None:
        if known and not self._is_another_like_it(mention, known):
            self.amend(mention, known)
        elif mention.pinned:
            self.put(mention, mention.pinned)
        elif self.is_added(mention):
            if mention.identified and self._unnamed and not mention.nth:
                self.put(mention, self._unnamed[:1])
            else:
                self._add_beside_first(mention)
        elif mention.nth:
            (self.amend if mention.nth <= self.count else self.put)(mention, [mention.nth - 1])
        elif mention.identified:
            self._place_newly_named(mention, mention.identified)
        elif mention.is_kin or (mention.subject is Subject.OTHER and 0 in self.taken):
            self._place_kin(mention)
        elif mention.found_values:
            positions = self._subjects(mention)
            (self.put if positions else self.amend)(mention, positions or self.everyone or [max(self.next - 1, 0)])
        else:
            # "We have two cars" adds blank records up to that count. "My car" adds nothing.
            self.add(Mention(), mention.count - self.next if mention.count > 1 else 0)
            self.name_only(mention, self.everyone)

    def _is_another_like_it(self, mention: Mention, known: list[int]) -> bool:
        """A household may have two Camrys."""
        if mention.has(WordRole.ANOTHER):
            return True
        is_definite = any(span.word in DEFINITE for span in mention.leading[:1])
        if is_definite or mention.corrects or (mention.identified and mention.identified.span.name):
            return False
        return self.is_added(mention) or any(at in self.asked and at not in known for at in self._unnamed)

    def _add_beside_first(self, mention: Mention) -> None:
        """The first record is reserved for the customer, even while it is still blank."""
        if not self.next:
            self.add(Mention())
        self.add(mention, 1 if mention.found_values else mention.count)

    def _exchange(self, mention: Mention, old: int) -> None:
        """A correction keeps the record's other answers. After a replacement they are asked again."""
        if mention.has(WordRole.REPLACE):
            self.candidates.edits.append(Edit(slot=Slot(self.name, old), remove=True))
            self.add(mention)
        else:
            self.put(mention, [old])

    def _place_newly_named(self, mention: Mention, name: Candidate) -> None:
        unnamed = self._unnamed[:1]
        corrects_last = WordRole.OOPS in mention.clauses[0].cues and self.recent not in ([], unnamed)
        has_removed = any(edit.remove and edit.slot.name == self.name for edit in self.candidates.edits)
        namesakes = on_file(name.span.name.split()[0], self.name, self.context) if name.span.name else []
        if unnamed and not corrects_last:
            self.put(mention, unnamed)
        elif self.taken or has_removed or mention.has(WordRole.ALSO) or (mention.is_kin and not mention.corrects):
            self.add(mention)
        elif self._is_own(mention) or len(namesakes) == 1:
            self.put(mention, [0] if self._is_own(mention) else namesakes)
        else:
            self._correct_or_ask(mention)

    def _correct_or_ask(self, mention: Mention) -> None:
        if mention.has(WordRole.REPLACE) or not (mention.corrects or mention.has(WordRole.NO)):
            self.ask_add_or_replace(mention, self.everyone)
        elif len(likely := self._alike(mention) or self.recent or self.asked) == 1:
            self.put(mention, likely)
        else:
            self.amend(mention, self.everyone)

    def _alike(self, mention: Mention) -> list[int]:
        """The record that a corrected name is for, if there is only one, or only one of that make."""
        said = [(key, value) for key, value in _name(mention).items() if key in self.context.identity(self.name)]
        alike = [at for at in self.everyone if any(self.context.holds(k._replace(position=at), v) for k, v in said)]
        return self.everyone if self.count == 1 else alike if len(self.recent) != 1 else []

    def _is_own(self, mention: Mention) -> bool:
        """Whether the customer is speaking of themselves, in a list of people."""
        labelled = [found for found in mention.found_values.values() if found.named or found.span.name]
        before = (span for found in labelled for span in found.clause.left_of(found.span))
        is_own = mention.subject is Subject.SELF or any(span.has(WordRole.SELF) or span.word == "my" for span in before)
        return is_own and bool(self.records.kin) and not mention.is_kin

    def _place_kin(self, mention: Mention) -> None:
        others = [at for at in self.asked if at] or kin_of(self.name, self.context)
        is_also, drives = mention.has(WordRole.ALSO), Key(self.name) in mention.keys(Use.SIGN)
        if mention.found_values and others and not is_also:
            (self.amend if len(others) > 1 else self.put)(mention, others)
        elif not (mention.found_values or others) and (told := self._telling_of_an_event(mention)):
            # The driver is proposed with the incident. Whose it was is asked once that driver has a name.
            told[0].failed.append(NO_SHAPE)
            self._add_beside_first(mention)
        elif mention.found_values or ((is_also or (drives and not others)) and not mention.has(WordRole.NOT)):
            # "My daughter has her permit" is not a request to add her.
            self._add_kin(mention, guesses=[] if is_also or drives else list(mention.found_values.values()))

    def _add_kin(self, mention: Mention, guesses: list[Candidate]) -> None:
        """After the customer's own answer, a guess at a relative is only a remark."""
        for found in guesses:
            found.unsure, found.clause.aside = True, found.clause.aside or bool(self.taken)
        if guesses and self.taken:
            self.candidates.withdraw(guesses)
        else:
            self._add_beside_first(mention)

    def _telling_of_an_event(self, mention: Mention) -> list[Clause]:
        """The clauses in which the person is the subject of an event that was asked about: "my son got a ticket".

        The rest of the sentence has to be plain, since the person may not be in the household.
        """
        context = self.context
        events = [found for found in self.candidates.found if context.is_event(found.key)]
        return [
            clause
            for noun, clause in mention.nouns.items()
            if any(e.clause is clause and e.span.start > noun.start and context.asks_about(e.key.name) for e in events)
            and all(self.candidates.of(each) and not each.failed for each in clause.sentence)
        ]

    def _subjects(self, mention: Mention) -> list[int]:
        """The records that some details are about, when none is named. Empty if that has to be asked."""
        everyone, spoken_of = list(range(self.next)), self.taken or set(self.asked or self.recent)
        together = self._are_asked_together(mention)
        if (self.next <= 1 and not self.asked) or self._is_own(mention):
            return [0]
        if mention.has(WordRole.ALL) and (not together or mention.nouns):
            return everyone or [0]
        is_the_other = "other" in (noun.follows for noun in mention.nouns) and self.count == len(spoken_of) + 1
        if is_the_other or (self.taken and mention.subject is Subject.REST):
            return [at for at in everyone if at not in spoken_of]
        subjects = self._by_question(mention, together)
        # The first person listed is usually the one typing, so "she" may be any of them.
        return [] if mention.subject is Subject.OTHER and self.count > 1 and subjects == [0] else subjects

    def _are_asked_together(self, mention: Mention) -> bool:
        return all(self.context.rows[key].together for key in mention.found_values)

    def _by_question(self, mention: Mention, together: bool) -> list[int]:
        """The records that the open question, or the last answer, makes the subject."""
        asked, recent = (self._given_by(mention, slots) for slots in (self.context.asking, self.context.recent))
        if recent and mention.corrects and (not asked or mention.has(WordRole.OOPS)):
            return recent
        if asked:
            return asked
        if together:
            return self._covered(mention) or list(range(self.next))
        if len(self.recent) == 1 and not mention.corrects and self._lacks(self.recent[0], mention):
            # A birth date after "Driver 2: Lisa" is hers, though the open question is about driver 1.
            return self.recent
        if len(self.asked) == 1:
            return self.asked
        continues = mention.has(WordRole.OOPS, WordRole.ACTUALLY, WordRole.THEY) or mention.clauses[0].says("it")
        return self.recent if continues and len(self.recent) == 1 else [0] * (self.next <= 1)

    def _given_by(self, mention: Mention, slots: list[Slot]) -> list[int]:
        return self.context.positions([slot for slot in slots if key_of(slot) in mention.found_values], self.name)

    def _covered(self, mention: Mention) -> list[int]:
        """Changing a deductible does not add that coverage to a vehicle that has none."""
        slots = [key._replace(position=at) for at in range(self.next) for key in mention.found_values]
        return self.context.positions(
            [slot for slot in slots if self.context.sheet.get(slot, 0) is not None], self.name
        )

    def _lacks(self, position: int, mention: Mention) -> bool:
        """That record has yet to give these details, and the one that is asked about has given them."""
        given = ((at, key._replace(position=at)) for at in (position, *self.asked) for key in mention.found_values)
        return all((slot in self.context.sheet) != (at == position) for at, slot in given)


def _name(mention: Mention) -> dict[Key, Json]:
    """The parts of a vehicle's name that were said."""
    named = mention.identified.span.value if mention.identified else None
    return named.values if isinstance(named, Fields) else {}


def _is_traded(old: Mention, new: Mention) -> bool:
    """ "We traded the Camry for a Civic" insures one car, whether or not the Camry is on file."""
    is_outgoing = any(span.has(WordRole.REPLACE, WordRole.CHANGE) and span.word != "in" for span in old.leading)
    return bool(old.identified and new.identified) and is_outgoing and old.clauses[-1] is new.clauses[0]


def _share(first: Mention, second: Mention) -> None:
    """The deductibles of "500 deductibles on the van and the truck" are for both."""
    if first.identified and (name := second.identified) and name.clause.opener == "and":
        is_only_named = all(span is name.span or span.word in DEFINITE for span in second.clauses[-1].spans)
        for key, found in first.found_values.items() if is_only_named else ():
            if found.clause is name.clause.before and found.span.start < first.identified.span.start:
                second.found_values.setdefault(key, found)


def _doubt_a_trade(first: Mention, second: Mention) -> None:
    """ "A Camry, replacing a Civic" and "Civic to a Camry" are not two cars."""
    if first.identified and (name := second.identified):
        is_linked = name.clause is first.identified.clause and name.clause.says("to", "for")
        name.clause.aside |= is_linked or name.clause.has(WordRole.REPLACE)
