"""A section as a form, built from the same declarations as its questions, and a submitted form as edits."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from core.actions import digest
from core.events import Entry
from core.facts.edits import Edit, Slot
from core.facts.numbers import Number
from core.facts.questionnaire import Section
from core.facts.records import Position, Records
from core.facts.sheet import Sheet
from core.facts.validation import trial
from core.presenter import inputs
from core.product import Product
from core.replies import Button, Form, Input, Pick
from core.requests.request import request
from core.turn import Turn
from core.wording import capitalized, mid_sentence

_ADD = "add"


@dataclass(frozen=True)
class _Field:
    input: Input
    slots: tuple[Slot, ...]
    role: Literal["value", "checklist", "another"] = "value"


def form_button(turn: Turn, product: Product, section: str, label: str) -> Button:
    return turn.button(label, request("form", product.id, section), turn.application.key)


def fingerprint(turn: Turn, section: Section) -> str:
    """Changes when the section's answers do, which makes a form that was filled from them out of date."""
    sheet = turn.sheet
    given = [slot for step in sheet.steps(section) for slot in step.slots if slot in sheet]
    return digest([(slot, sheet[slot]) for slot in given if str(slot) not in sheet.followed])


def form(turn: Turn, section: Section, entries: Mapping[str, Entry], errors: Mapping[str, str]) -> Form:
    """Prefilled with what is saved, or with `entries` when a submission comes back with `errors`."""
    product, sections = turn.product, turn.sheet.questionnaire.sections
    assert product
    fields = [field.input for field in _fields(turn.sheet, section)]
    if errors:
        fields = [
            at.model_copy(update={"value": _kept(at, entries), "error": errors.get(at.name, "")}) for at in fields
        ]
    submit = request("submit", product.id, section.name, fingerprint(turn, section))
    return Form(
        title=section.title,
        intro=f"{section.title}, {sections.index(section) + 1} of {len(sections)}",
        inputs=tuple(fields),
        submit=turn.button("Submit", submit, turn.application.key, primary=True),
        opener=form_button(turn, product, section.name, "Open the form"),
    )


def read_form(sheet: Sheet, section: Section, entries: Mapping[str, Entry]) -> tuple[list[Edit], dict[str, str]]:
    """The edits that a submission makes, and the errors by field. With any error, nothing is to be saved."""
    fields = list(_fields(sheet, section))
    filled = {field.slots[0].record for field in fields if field.role == "value" and entries.get(field.input.name)}
    edits: list[Edit] = []
    errors: dict[str, str] = {}
    for field in fields:
        entry, slot = entries.get(field.input.name), field.slots[0]
        fact = sheet.fact(slot)
        if field.role == "checklist":
            edits += inputs.checklist_edits(field.slots, entry)
        elif field.role == "another":
            edits += [Edit(slot=slot, value={})] if _ADD in inputs.listed(entry) else []
        elif entry or field.input.kind == "many":
            edits.append(inputs.entry_edit(sheet, slot, entry))
        elif slot.field and not sheet.records(slot.name).required and slot.record not in filled:
            edits += [Edit(slot=slot.record, remove=True)] if slot.record in sheet else []
        elif not field.input.optional or (slot.field and _must_be_given(sheet, slot)):
            errors[field.input.name] = "This one is needed."
        elif fact.none and not fact.needed:
            edits.append(Edit(slot=slot, value=None))
    for name in {field.slots[0].name for field in fields if field.slots[0].field}:
        if name not in sheet.values and not any(edit.slot.name == name for edit in edits):
            edits += [] if sheet.records(name).required else [Edit(slot=Slot(name), value=[])]

    # What was prefilled and left alone is no new answer, so it can still follow from another.
    edits = [edit for edit in edits if edit.remove or not _unchanged(sheet, edit)]
    _, changes = trial(sheet, edits)
    faults = changes.refused | {doubt.alternatives[0].edits[-1].slot: doubt.question for doubt in changes.doubts}
    for slot, reason in faults.items():
        errors.setdefault(next((at for at in fields if slot in at.slots), fields[0]).input.name, reason)
    return edits, errors


def _unchanged(sheet: Sheet, edit: Edit) -> bool:
    return edit.slot in sheet and edit.value != {} and str(sheet[edit.slot]) == str(edit.value)


def _kept(field: Input, entries: Mapping[str, Entry]) -> Entry | None:
    entry = entries.get(field.name)
    return inputs.listed(entry) if field.kind == "many" else entry if isinstance(entry, str) and entry else None


def _must_be_given(sheet: Sheet, slot: Slot) -> bool:
    fact = sheet.fact(slot)
    if fact.optional or fact.follows or (fact.none and not fact.answers):
        return False
    # Whether it is needed can be told only once its neighbors are known.
    return not fact.needed or (slot.record in sheet and slot not in sheet and sheet.applies(slot))


def _fields(sheet: Sheet, section: Section) -> Iterator[_Field]:
    done: set[str] = set()
    for row in section.rows:
        if row.checklist:
            slots = tuple(Slot(fact.name) for fact in row.facts)
            yield _Field(inputs.checklist_for(sheet, slots, slots[0].name, row.title), slots, "checklist")
        elif row.of is None:
            yield from (_value(sheet, Slot(fact.name)) for fact in row.facts if not isinstance(fact, Records))
        elif row.of.name not in done:
            done.add(row.of.name)
            yield from _record_fields(sheet, section, row.of)


def _record_fields(sheet: Sheet, section: Section, records: Records) -> Iterator[_Field]:
    names = [fact.name for row in section.rows if row.of and row.of.name == records.name for fact in row.facts]
    count = max(sheet.count(records.name), 1)
    for position in range(count):
        for slot in (Slot(records.name, position, name) for name in names):
            fact = sheet.fact(slot)
            settled = isinstance(fact, Position) and len(fact.answers) < 2
            if not settled and (slot.record not in sheet or slot in sheet or sheet.applies(slot)):
                yield _value(sheet, slot)
    if records.fields[0].name in names and count < records.at_most:
        pick = Pick(value=_ADD, label=f"There is another {records.noun}")
        more = Input(name=f"{records.name}.{_ADD}", label="More?", kind="many", picks=(pick,), value=[], optional=True)
        yield _Field(more, (Slot(records.name, count),), "another")


def _value(sheet: Sheet, slot: Slot) -> _Field:
    fact = sheet.fact(slot)
    label = f"{capitalized(sheet.title(slot))}: {mid_sentence(fact.label)}" if slot.field else fact.label
    if isinstance(fact, Number) and fact.unit and fact.unit not in label.lower():
        label += f" ({fact.unit})"
    field = inputs.input_for(sheet, slot, str(slot), label)
    update: dict[str, object] = {"optional": field.optional or not _must_be_given(sheet, slot)}
    if slot.field and not (records := sheet.records(slot.name)).required:
        update["optional"] = True
        if slot.field == records.fields[0].name:
            update["hint"] = f"Leave this {records.noun} blank if there is none."
    elif fact.none and not fact.answers and not fact.needed:
        update["hint"] = f"Leave blank for {mid_sentence(fact.none.label)}."
    return _Field(field.model_copy(update=update), (slot,))
