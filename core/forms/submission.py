"""A submitted form as edits, and its errors by field."""

from collections.abc import Mapping

from core.events import Entry
from core.facts.edits import Edit, Slot
from core.facts.questionnaire import Section
from core.facts.sheet import Sheet
from core.facts.validation import trial
from core.forms.building import ADD, Field, can_be_left_out, fields_of, must_be_given
from core.presenter import inputs


def read_form(sheet: Sheet, section: Section, entries: Mapping[str, Entry]) -> tuple[list[Edit], dict[str, str]]:
    """With any error, nothing is to be saved."""
    fields = list(fields_of(sheet, section))
    blank_records = _blank_records(sheet, fields, entries)
    edits = [Edit(slot=record, remove=True) for record in blank_records if record in sheet]
    errors: dict[str, str] = {}
    for field in fields:
        entry, slot = entries.get(field.input.name), field.slots[0]
        if field.role == "checklist":
            edits += inputs.checklist_edits(field.slots, entry)
        elif field.role == "another":
            if ADD in inputs.listed(entry):
                edits.append(Edit(slot=slot, value={}))
        elif entry or field.input.kind == "many":
            edits.append(inputs.entry_edit(sheet, slot, entry))
        elif slot.record in blank_records:
            continue
        elif must_be_given(sheet, slot):
            errors[field.input.name] = "This one is needed."
        elif (fact := sheet.fact(slot)).none and not fact.needed:
            edits.append(Edit(slot=slot, value=None))
    unanswered = {record.name for record in blank_records} - sheet.values.keys() - {edit.slot.name for edit in edits}
    edits += [Edit(slot=Slot(name), value=[]) for name in sorted(unanswered)]

    # What was prefilled and left alone is no new answer, so it can still follow from another.
    edits = [edit for edit in edits if not sheet.holds(edit.slot, edit.value)]
    _, changes = trial(sheet, edits)
    conflicts = {doubt.alternatives[0].edits[-1].slot: doubt.question for doubt in changes.doubts}
    for slot, reason in (changes.refused | conflicts).items():
        errors.setdefault(next((at for at in fields if slot in at.slots), fields[0]).input.name, reason)
    return edits, errors


def _blank_records(sheet: Sheet, fields: list[Field], entries: Mapping[str, Entry]) -> list[Slot]:
    """Records that need not exist, and of which nothing was filled in."""
    parts = [at for at in fields if at.role == "value" and at.slots[0].field]
    filled = {at.slots[0].record for at in parts if entries.get(at.input.name)}
    records = dict.fromkeys(at.slots[0].record for at in parts)
    return [record for record in records if record not in filled and can_be_left_out(sheet, record)]
