"""From findings to edits, or to a question where a finding is in doubt."""

from dataclasses import replace

from core.facts.edits import Alternative, Doubt, Edit, Slot
from core.facts.fact import Json
from core.reading.findings import Finding, Notes
from core.reading.marks import Fields, key_of
from core.reading.scene import Scene
from core.reading.values.months import lacks_a_month, meaning, meanings
from core.wording import mid_sentence


def write(findings: list[Finding], position: int | None, scene: Scene, notes: Notes) -> None:
    def edit(finding: Finding, value: Json) -> Edit:
        return Edit(slot=finding.key._replace(position=position), value=value)

    def alternatives(finding: Finding, values: list[Json]) -> list[Alternative]:
        return [Alternative(label=_shown(finding.key, raw, scene), edits=(edit(finding, raw),)) for raw in values]

    def ask_which(finding: Finding, values: list[Json]) -> None:
        label = mid_sentence(scene.facts[finding.key].label)
        notes.ask_which(f"Which should I put for {label}", alternatives(finding, values))

    unlisted = next((f.mark.value for f in findings if isinstance(f.mark.value, Fields) and f.mark.value.unsure), None)
    if unlisted:
        question = f"I don't have “{unlisted.unsure}” on my list. Is that spelled right?"
        whole = Alternative(label=unlisted.unsure, edits=tuple(edit(found, found.value) for found in findings))
        notes.doubts.append(Doubt(question=question, alternatives=(whole,)))
        return
    guesses: list[Edit] = []
    for finding in findings:
        slot = finding.key._replace(position=position)
        if finding.rivals:
            said = [*finding.rivals, finding.value] if finding.mark.rivals else [finding.value, *finding.rivals]
            ask_which(finding, [meaning(replace(finding, value=raw), slot, scene) for raw in said])
        elif finding.unsure:
            guesses.append(edit(finding, meaning(finding, slot, scene)))
        elif len(values := meanings(finding, slot, scene)) == 1:
            notes.edits.append(edit(finding, values[0]))
        elif lacks_a_month(finding, scene):
            question = f"Which month of {finding.value} was {_called(findings, finding, scene)}?"
            notes.doubts.append(Doubt(question=question, alternatives=tuple(alternatives(finding, values))))
        else:
            ask_which(finding, values)
    if guesses:
        notes.doubts.append(_to_confirm(tuple(guesses), scene))


def _called(findings: list[Finding], dated: Finding, scene: Scene) -> str:
    kinds = (found for found in findings if found.key in scene.identity(dated.key.name) and not found.unsure)
    return next((f"the {mid_sentence(_shown(kind.key, kind.value, scene))}" for kind in kinds), "it")


def _to_confirm(edits: tuple[Edit, ...], scene: Scene) -> Doubt:
    shown = {scene.facts[key_of(edit.slot)].label: _shown(key_of(edit.slot), edit.value, scene) for edit in edits}
    details, slot = [f"{label}: {value}" for label, value in shown.items()], edits[0].slot
    question = f"{' · '.join(details)}. Is that right?"
    if slot.position is not None:
        records, count = scene.lists[slot.name], scene.sheet.count(slot.name)
        if slot.position >= max(count, records.required):
            question = f"Should I add {records.one} ({', '.join(map(mid_sentence, details))})?"
        elif count > 1:
            question = f"{scene.sheet.title(slot)}. {question}"
    return Doubt(question=question, alternatives=(Alternative(label=", ".join(shown.values()), edits=edits),))


def _shown(key: Slot, raw: Json, scene: Scene) -> str:
    cleaned = scene.cleaned(key, raw)
    return scene.facts[key].show(cleaned[0]) if cleaned else str(raw)
