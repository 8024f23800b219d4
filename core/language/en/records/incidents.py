"""Assigns mentions to records in lists of events, such as claims and incidents, which differ only by their details."""

from core.facts.edits import Slot
from core.facts.fact import Json
from core.facts.records import Position
from core.language.en.lexicon import DEFINITE, WordRole
from core.language.en.records.mentions import Mention
from core.language.en.records.placing import Placer
from core.language.en.spans import Key, Span

DETERMINER_REACH_MARKS = 3


class Events(Placer):
    def place(self, mentions: list[Mention]) -> None:
        counted = max(mention.count for mention in mentions)
        for at, mention in enumerate(mentions):
            if 0 < at < mentions[0].count and not mention.nouns:
                self._share_kind(mentions[0], mention)
            if self.is_added(mention) or mention.has(WordRole.ANOTHER) or not self._place_on_file(mention):
                is_announced = at < counted or self._is_announced(mention)
                mention.clauses[0].aside |= not is_announced or self._is_mixed(mention)
                is_heading = not mention.found_values and mention.count > 1
                self.add(mention, max(0 if is_heading else 1, mention.count - (len(mentions) - at - 1)))

    def _share_kind(self, first: Mention, later: Mention) -> None:
        """ "Two tickets, March and June" says that both are tickets. No other detail passes between records."""
        kind = first.found_values.get(self.kind)
        if kind and any(0 <= noun.end - kind.span.end <= 1 for noun in first.nouns):
            later.found_values.setdefault(self.kind, kind)

    def _is_announced(self, mention: Mention) -> bool:
        """A second date or amount with no kind or noun of its own may say more of the same event."""
        return bool(self.kind in mention.found_values or mention.nouns) or mention.clauses[0].says("one", "again")

    def _is_mixed(self, mention: Mention) -> bool:
        """ "An accident with a ticket" is two events."""
        kind = mention.found_values.get(self.kind)
        return kind is not None and any(
            kind.value not in kinds for noun in mention.nouns if (kinds := self._kinds(noun))
        )

    def _kinds(self, noun: Span) -> list[Json]:
        """The kinds that a noun may stand for, if their labels have it."""
        answers = self.context.facts[self.kind].answers
        return [answer.value for answer in answers if noun.word in answer.label.casefold().split()]

    @property
    def kind(self) -> Key:
        return self.context.identity(self.name)[0]

    def amend(self, mention: Mention, positions: list[int]) -> None:
        for key, found in () if mention.nouns else mention.found_values.items():
            # "Sorry, 2018" may be about something else, and would remove the record.
            is_saved = any(key._replace(position=at) in self.context.sheet for at in positions)
            found.unsure |= is_saved and self.context.leaves_out(key, found.value)
        super().amend(mention, positions)

    def _place_on_file(self, mention: Mention) -> bool:
        """Apply the mention to a saved record. Returns False if it describes a new record."""
        words = {span.word for span in mention.leading[:DETERMINER_REACH_MARKS]}
        is_definite = not DEFINITE.isdisjoint(words) and words.isdisjoint({"a", "an"})
        is_indefinite = bool(mention.nouns) and not (is_definite or self._renames(mention))
        placed = [mention.nth - 1] if 0 < mention.nth <= self.count else []
        if named := mention.pinned or placed or (self._of_its_kind(mention) if is_definite and self.count > 1 else []):
            self.amend(mention, named)
        elif mention.count == 1 and (mention.found_values or is_indefinite) and (waiting := self._awaiting(mention)):
            self.put(mention, waiting[:1])
        elif not mention.found_values and (is_definite or not self._is_reported(mention)):
            self.name_only(mention, self.everyone)
        else:
            return bool(self.count) and self._correct(mention, is_definite, is_indefinite)
        return True

    def _correct(self, mention: Mention, is_definite: bool, is_indefinite: bool) -> bool:
        agreeing = self._agreeing(mention)
        # Details that were not asked for and have no noun refer to a saved record.
        if is_definite or not (is_indefinite or self.taken or Key(self.name) in self.context.asked):
            self.amend(mention, agreeing or (self.recent or self.asked) * (not is_definite) or self.everyone)
        elif len(mention.found_values) > 1 and (same := [at for at in agreeing if not self._clashes(mention, at)]):
            self.amend(mention, same[:1])
        elif mention.has(WordRole.ALSO) or self.taken or not (saved := self._may_be_again(mention)):
            return False
        elif any(self._new_details(mention, at) for at in saved):
            self.ask_add_or_replace(mention, saved)
        else:
            self._use_nouns(mention)
            self.candidates.mentioned.append(Slot(self.name))
        return True

    def _may_be_again(self, mention: Mention) -> list[int]:
        """The saved records that it may be putting right: once the list is answered, those of its kind and person."""
        if self.recent and mention.corrects:
            return self.recent
        if self.context.asks_about(self.name):
            return []
        sheet, is_told_as_new = self.context.sheet, any(span.word in ("a", "an") for span in mention.leading)

        def differs(slot: Slot, value: Json) -> bool:
            if isinstance(sheet.fact(slot), Position):
                return is_told_as_new and sheet.get(slot, value) != value
            return slot.field == self.kind.field and self.context.replaces(slot, value)

        return [at for at in self.everyone if not any(differs(*said) for said in self._said(mention, at).items())]

    def _awaiting(self, mention: Mention) -> list[int]:
        """The records that are being asked about, or are still blank, and that the mention does not contradict."""
        keys = [Key(self.name, None, fact.name) for fact in self.records.fields if not fact.follows]
        sheet = self.context.sheet
        blank = [at for at in self.everyone if not any(key._replace(position=at) in sheet for key in keys)]
        # In "March and June", the second month is for the next record that has none.
        lacking = [
            at for at in self.everyone if any(slot not in self.context.sheet for slot in self._said(mention, at))
        ]
        waiting = (*self.asked, *blank, *(lacking if self.taken and not mention.nouns else ()))
        return [at for at in waiting if at not in self.taken and not self._clashes(mention, at)]

    def _renames(self, mention: Mention) -> bool:
        """ "It was really a fire claim" changes the type of a saved record."""
        lead = [span.word for span in mention.clauses[0].spans if span.word not in ("really", "actually", "no")]
        is_all_it_says = list(mention.found_values) == [self.kind]
        return is_all_it_says and lead[:1] in (["it"], ["that"]) and not mention.has(WordRole.ALSO, WordRole.ADD)

    def _of_its_kind(self, mention: Mention) -> list[int]:
        """ "The accident" is not the violation, though it does not say which kind of accident."""
        kinds = [kind for noun in mention.nouns for kind in self._kinds(noun)]
        saved = map(self.context.sheet.get, self.context.slots(self.kind))
        alike = [at for at, kind in enumerate(saved) if kind in (*kinds, None)]
        return alike if kinds and len(alike) == 1 else []

    def _said(self, mention: Mention, position: int) -> dict[Slot, Json]:
        return {key._replace(position=position): found.value for key, found in mention.found_values.items()}

    def _agreeing(self, mention: Mention) -> list[int]:
        """The saved records that match the most details of the mention."""
        scores = [sum(self.context.holds(*pair) for pair in self._said(mention, at).items()) for at in self.everyone]
        return [at for at, score in enumerate(scores) if score and score == max(scores)]

    def _clashes(self, mention: Mention, position: int) -> bool:
        return any(self.context.replaces(slot, value) for slot, value in self._said(mention, position).items())

    def _is_reported(self, mention: Mention) -> bool:
        """A bare noun is a new record only if one is said to have happened. "Only one claim" counts those on file."""
        if mention.has(WordRole.CHANGE) or (self.count and (mention.count > 1 or mention.has(WordRole.ONLY))):
            return self.context.asks_about(self.name)
        is_one = any(span.word in ("a", "an", "one", "1", "had") for span in mention.leading)
        return is_one or self.context.asks_about(self.name) or mention.count > 1 or mention.has(WordRole.YES)
