"""A month that came without its year, or a year without its month."""

from core.facts.dates import Month
from core.facts.edits import Slot
from core.facts.fact import Json
from core.reading.findings import Finding
from core.reading.grammar import Role
from core.reading.marks import When
from core.reading.scene import Scene
from core.reading.values.fitting import months_of

YEARS_OFFERED = 5


def meanings(found: Finding, slot: Slot, scene: Scene) -> list[Json]:
    """What a finding may stand for in that slot. The missing half is the one saved there, or given a moment ago."""
    said = found.mark.value
    if lacks_a_month(found, scene):
        return _with_a_month(found, slot, scene)
    if _is_for_a_month(found, scene) and isinstance(said, When) and said.year is None and found.mark.word != "this":
        return _with_a_year(found, said, slot, scene)
    return [found.value]


def meaning(found: Finding, slot: Slot, scene: Scene) -> Json:
    """Its one meaning there, or else its value as it was read."""
    return values[0] if len(values := meanings(found, slot, scene)) == 1 else found.value


def lacks_a_month(found: Finding, scene: Scene) -> bool:
    if not _is_for_a_month(found, scene):
        return False
    said = found.mark.value
    is_a_year = said.month is None if isinstance(said, When) else found.value[:4] == found.mark.word
    return bool(is_a_year or found.value.isdigit())


def _is_for_a_month(found: Finding, scene: Scene) -> bool:
    return isinstance(scene.facts[found.key], Month) and isinstance(found.value, str)


def _likely(slot: Slot, scene: Scene) -> list[str]:
    """The value that is saved, or else those that a waiting question offers."""
    saved = scene.sheet.get(slot)
    return [saved] if saved else [str(edit.value) for edit in scene.doubted if edit.slot == slot]


def _with_a_month(found: Finding, slot: Slot, scene: Scene) -> list[Json]:
    if len(months := {whole[5:] for whole in _likely(slot, scene)} - {""}) == 1:
        return [f"{found.value[:4]}-{months.pop()}"]
    return months_of(found.key, found.value, scene) or [found.value]


def _with_a_year(found: Finding, said: When, slot: Slot, scene: Scene) -> list[Json]:
    year, _, month = found.value.partition("-")
    years, latest = {whole[:4] for whole in _likely(slot, scene)}, scene.today.year - (int(month) > scene.today.month)
    is_just_given = len(years) == 1 and slot not in scene.sheet
    if said.day_or_year and int(year[2:]) == said.day and not is_just_given:
        # "March 20" is taken for 2020, but not so surely as to leave its record out.
        return [f"{latest}-{month}", found.value] if scene.leaves_out(found.key, found.value) else [found.value]
    if len(years) == 1:
        return [f"{years.pop()}-{month}"]
    speaks_of_a_year = any(clause.says("year") or clause.has(Role.SAME) for clause in found.clause.sentence)
    if found.key in scene.asked or speaks_of_a_year:
        return [f"{latest - back}-{month}" for back in range(YEARS_OFFERED)]
    return [found.value]
