"""Validates and saves edits. Typed answers, buttons, forms, model tools and batch files all go through here."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from functools import partial
from operator import attrgetter
from typing import Any

from core.facts.answer_sheet import AnswerSheet
from core.facts.edits import Alternative, Changes, Doubt, Edit, Slot
from core.facts.fact import Json, Refusal, Uninsurable
from core.facts.records import Position, Records
from core.text.translation import _, ngettext, translate_stored
from core.text.wording import join_with_and, mid_sentence

_ABSENT: Any = object()
_HAS_A_DEFAULT, _HAS_RULES = attrgetter("follows"), attrgetter("rules")


def apply(sheet: AnswerSheet, edits: Iterable[Edit]) -> Changes:
    """Save what is valid, keep the old value of what is not, and check the facts that depend on either."""
    return _EditBatch(sheet).run(list(edits))


def recheck(sheet: AnswerSheet) -> Changes:
    """Drop the values that are no longer valid after the date or the rate book has changed."""
    return _EditBatch(sheet).run([], everything=True)


def trial(sheet: AnswerSheet, edits: Iterable[Edit]) -> tuple[AnswerSheet, Changes]:
    """What `apply` would do, on a copy."""
    copy = AnswerSheet(sheet.questionnaire, replace(sheet.facts, values=copied(sheet.values)), set(sheet.followed))
    return copy, apply(copy, edits)


def copied(values: Mapping[str, Json]) -> dict[str, Json]:
    return {
        name: [dict(item) if isinstance(item, dict) else item for item in value] if isinstance(value, list) else value
        for name, value in values.items()
    }


class _EditBatch:
    def __init__(self, sheet: AnswerSheet) -> None:
        self.sheet = sheet
        self.changes = Changes()
        self.before: dict[Slot, Json] = {}
        """Each slot written so far, with what it held."""
        self.added: dict[Slot, Slot] = {}
        """New records: the position that the edit named, and the one that it got."""
        self.blank: set[Slot] = set()

    def run(self, edits: list[Edit], *, everything: bool = False) -> Changes:
        for edit in sorted(edits, key=self._order):
            if not edit.remove:
                self._write(edit)
        self._fill_defaults()
        self._check_written()
        self._forget_stale()
        self._fill_defaults()
        # No other answer depends on a contact detail, so giving one never rechecks a quote's answers.
        if everything or any(edit.slot.name in self.sheet.questionnaire.rated for edit in edits):
            self._check_the_rest(everything)
        self.changes.saved = [slot for slot in self.sheet.slots() if slot in self.before and slot in self.sheet]
        self._remove_records([edit.slot.record for edit in edits if edit.remove])
        return self.changes

    def _order(self, edit: Edit) -> tuple[bool, bool, int]:
        """A list is emptied, then gets its records by position, and then the facts that point into it are written."""
        return isinstance(self.sheet.declared(edit.slot), Position), edit.value != [], edit.slot.position or 0

    def _write(self, edit: Edit) -> None:
        slot = edit.slot
        if self.sheet.declared(slot) is None or (slot.position or 0) < 0:
            self.changes.refused[slot] = _("That is not something this quote asks for.")
            return
        try:
            if slot.position is not None:
                slot = self._record_for(slot)._replace(field=slot.field)
                if slot.field is None:
                    self.blank.add(slot)
                    return
            self._put(slot, self.sheet.fact(slot).clean(edit.value, self.sheet.facts.today))
            self.sheet.followed.discard(str(slot))
        except Refusal as refusal:
            self._refuse(slot, refusal)

    def _refuse(self, slot: Slot, refusal: Refusal) -> None:
        self.changes.refused[slot] = translate_stored(str(refusal))
        if isinstance(refusal, Uninsurable):
            self.changes.uninsurable[slot] = str(refusal)

    def _record_for(self, slot: Slot) -> Slot:
        if slot.record in self.added:
            return self.added[slot.record]
        if slot.record in self.sheet and slot.record not in self.added.values():
            return slot.record
        records = self.sheet.records(slot.name)
        if (count := self.sheet.count(slot.name)) >= records.at_most:
            things = mid_sentence(records.label)
            raise Refusal(
                _("One quote can hold up to {at_most} {things}. An agent can help with more.").format(
                    at_most=records.at_most, things=things
                )
            )
        self.sheet.values.setdefault(slot.name, []).append({})
        return self.added.setdefault(slot.record, Slot(slot.name, count))

    def _put(self, slot: Slot, value: Json) -> None:
        self.before.setdefault(slot, self.sheet.get(slot, _ABSENT))
        self._set(slot, value)

    def _set(self, slot: Slot, value: Json) -> None:
        holder, key = self.sheet.around(slot).values, slot.field or slot.name
        if value is _ABSENT:
            holder.pop(key, None)
            self.sheet.followed.discard(str(slot))
        else:
            holder[key] = value

    def _broken_rule(self, slot: Slot) -> Refusal | None:
        if (fact := self.sheet.declared(slot)) is None or not fact.rules:
            return None
        neighbors = self.sheet.around(slot)
        reason = next(filter(None, (rule(neighbors) for rule in fact.rules)), None)
        return Refusal(reason) if isinstance(reason, str) else reason

    def _check_written(self) -> None:
        """Check the written values against their rules. Of two that conflict, the one asked later is refused."""
        written = [slot for slot in self.sheet.slots() if slot in self.before and str(slot) not in self.sheet.followed]
        for slot in reversed(written):
            if slot in self.before and (refusal := self._broken_rule(slot)):
                value = self.sheet[slot]
                self._set(slot, self.before.pop(slot))
                if refusal.unless:
                    self.changes.doubts.append(self._conflict(slot, value, refusal))
                else:
                    self._refuse(slot, refusal)
        for slot in [slot for slot in self.before if str(slot) in self.sheet.followed]:
            # Undo each default, since it may come from a value that was just refused. `run` fills them in again.
            self._set(slot, self.before.pop(slot))

    def _conflict(self, slot: Slot, value: Json, refusal: Refusal) -> Doubt:
        """Either value may be the mistake, so conflicting values from this batch also wait for the answer."""
        taken = [Edit(slot=Slot(name), value=other) for name, other in refusal.unless.items()]
        others = [edit.slot for edit in taken]
        fresh = [other for other in others if other in self.before]
        # The alternative that keeps the earlier values repeats them, so that the customer sees them.
        standing = others if fresh else [*others, slot]
        kept = [Edit(slot=other, value=self.sheet[other]) for other in standing if other in self.sheet]
        for other in fresh:
            self._set(other, self.before.pop(other))
        alternatives = (
            Alternative(label=self.sheet.fact(edits[0].slot).show(edits[0].value), edits=tuple(edits))
            for edits in ([*taken, Edit(slot=slot, value=value)], kept)
        )
        return Doubt(question=str(refusal), alternatives=tuple(alternatives))

    def _fill_defaults(self) -> None:
        for slot, fact in self.sheet.declarations(_HAS_A_DEFAULT):
            if not fact.follows or (slot in self.sheet and str(slot) not in self.sheet.followed):
                continue
            old = self.sheet.get(slot, _ABSENT)
            if (value := fact.follows(self.sheet.around(slot))) is None or value == old:
                continue
            self._set(slot, value)
            if self._broken_rule(slot):
                self._set(slot, old)
            else:
                self.before.setdefault(slot, old)
                self.sheet.followed.add(str(slot))

    def _forget_stale(self) -> None:
        corrected = {slot for slot, old in self.before.items() if old is not _ABSENT and old != self.sheet[slot]}
        for slot in self.sheet.slots() if corrected else ():
            fact = self.sheet.declared(slot)
            if fact and slot not in self.before:
                described = [slot._replace(field=f.name) if slot.field else Slot(f.name) for f in fact.describes]
                if corrected.intersection(described):
                    self._set(slot, _ABSENT)

    def _check_the_rest(self, everything: bool) -> None:
        unfit: dict[str, list[str]] = {}
        for slot, _fact in self.sheet.declarations(None if everything else _HAS_RULES):
            if slot in self.before or slot not in self.sheet:
                continue
            refusal = (self._parse_refusal(slot) if everything else None) or self._broken_rule(slot)
            if refusal:
                was = f"{mid_sentence(self.sheet.fact(slot).label)} ({self.sheet.show(slot)})"
                reason = "" if refusal.unless else f" {translate_stored(str(refusal))}"
                unfit.setdefault(reason, []).append(was)
                self._set(slot, _ABSENT)
        for reason, facts in unfit.items():
            notice = ngettext(
                "The {answers} no longer fits, so I need it again.",
                "The {answers} no longer fit, so I need them again.",
                len(facts),
            )
            self.changes.notices.append(notice.format(answers=join_with_and(facts)) + reason)

    def _parse_refusal(self, slot: Slot) -> Refusal | None:
        fact = self.sheet.fact(slot)
        try:
            if not isinstance(fact, Records):
                fact.clean(self.sheet[slot], self.sheet.facts.today)
        except Refusal as refusal:
            return refusal
        return None

    def _remove_records(self, removed: list[Slot]) -> None:
        """Take out the records that were removed, that do not count, or that nothing valid was put in."""
        sheet, to_remove = self.sheet, dict[Slot, str]()
        for record in filter(sheet.__contains__, removed):
            if record.position is None:
                self.changes.refused[record] = _("That can be changed, but not removed.")
            elif sheet.records(record.name).required and self._is_last_record(record, to_remove):
                noun = sheet.records(record.name).noun
                self.changes.refused[record] = _(
                    "A quote needs at least one {noun}. Add another first, or correct it."
                ).format(noun=noun)
            else:
                to_remove[record] = _("Removed {record}.").format(record=sheet.mention(record))
        for name in sheet.questionnaire.lists:
            for record in map(partial(Slot, name), range(sheet.count(name))):
                if record not in to_remove and (notice := self._why_it_goes(record, to_remove)):
                    to_remove[record] = notice
        empty = [record for record in self.added.values() if record not in self.blank and sheet.is_blank(record)]
        self.changes.notices += to_remove.values()
        for record in sorted({*to_remove, *empty}, reverse=True):
            self._remove(record)
            if record not in to_remove and not sheet.count(record.name):
                del sheet.values[record.name]

    def _why_it_goes(self, record: Slot, removed: Collection[Slot]) -> str | None:
        """The notice for a record that does not count, or that belongs to one of those removed."""
        records, given = self.sheet.records(record.name), self.sheet.around(record)
        if given.values and (reason := records.leave_out(given)):
            return translate_stored(str(reason))
        owners = (fact for fact in records.fields if isinstance(fact, Position) and fact.belongs and fact in given)
        if removed and any(Slot(fact.of.name, given.values[fact.name]) in removed for fact in owners):
            return _("Removed {record} too.").format(record=self.sheet.mention(record))
        return None

    def _is_last_record(self, record: Slot, to_remove: dict[Slot, str]) -> bool:
        return self.sheet.count(record.name) - sum(other.name == record.name for other in to_remove) == 1

    def _remove(self, record: Slot) -> None:
        assert record.position is not None
        gone = record.position
        del self.sheet.values[record.name][gone]
        for slot in self.sheet.slots():
            fact = self.sheet.declared(slot)
            if isinstance(fact, Position) and fact.of.name == record.name and slot in self.sheet:
                self._set(slot, _ABSENT if self.sheet[slot] == gone else self.sheet[slot] - (self.sheet[slot] > gone))
        self.changes.removed.append(record)
        self.changes.saved = [moved for slot in self.changes.saved if (moved := slot.after([record]))]
        # Positions have changed, so the defaults filled in so far are kept as if the customer had given them.
        self.sheet.followed.clear()
