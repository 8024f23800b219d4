"""From findings to edits, or to a question where a finding is in doubt."""

from core.facts.edits import Alternative, Doubt, Edit, Slot
from core.facts.fact import Json
from core.reading.findings import Finding, Notes
from core.reading.marks import Fields
from core.reading.scene import Scene
from core.wording import mid_sentence


def write(findings: list[Finding], position: int | None, scene: Scene, notes: Notes) -> None:
    def edit(finding: Finding, value: Json) -> Edit:
        return Edit(slot=finding.key._replace(position=position), value=value)

    unlisted = next((f.mark.value for f in findings if f.unsure and isinstance(f.mark.value, Fields)), None)
    if unlisted:
        question = f"I don't have “{unlisted.unsure}” on my list. Is that spelled right?"
        whole = Alternative(label=unlisted.unsure, edits=tuple(edit(found, found.value) for found in findings))
        notes.doubts.append(Doubt(question=question, alternatives=(whole,)))
        return
    for finding in findings:
        if not finding.rivals and not finding.unsure:
            notes.edits.append(edit(finding, finding.value))
            continue
        values = [*finding.rivals, finding.value] if finding.mark.rivals else [finding.value, *finding.rivals]
        options = tuple(
            Alternative(label=_shown(finding.key, value, scene), edits=(edit(finding, value),)) for value in values
        )
        label = mid_sentence(scene.facts[finding.key].label)
        if len(options) == 1:
            notes.doubts.append(
                Doubt(
                    question=f"{scene.facts[finding.key].label}: {options[0].label}. Is that right?",
                    alternatives=options,
                )
            )
        else:
            notes.ask_which(f"Which should I put for {label}", list(options))


def _shown(key: Slot, raw: Json, scene: Scene) -> str:
    cleaned = scene.cleaned(key, raw)
    return scene.facts[key].show(cleaned[0]) if cleaned else str(raw)
