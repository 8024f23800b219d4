"""A figure that says by how much a saved one should change: "raise it by 100k", "50k less"."""

from core.facts.numbers import Year
from core.reading.findings import Finding, Notes
from core.reading.marks import Quantity
from core.reading.scene import Scene
from core.reading.syntax.clauses import Clause

_UP = ("raise", "raised", "increase", "increased", "bump", "up", "add", "more", "higher", "another", "older", "bigger")
_DOWN = ("lower", "lowered", "decrease", "reduce", "drop", "cut", "down", "less", "fewer", "off", "newer", "smaller")
_COMPARATIVES = frozenset({"more", "less", "fewer", "higher", "lower", "older", "newer", "bigger", "smaller", "off"})


def read_differences(clauses: list[Clause], scene: Scene, notes: Notes) -> None:
    for found in [found for found in notes.findings if _is_a_difference(found, scene)]:
        held = {scene.sheet.get(slot) for slot in scene.slots(found.key)}
        sign = found.clause.says(*_UP) - found.clause.says(*_DOWN)
        if sign and len(held) == 1 and isinstance(old := held.pop(), int | float):
            found.value = old + sign * found.value
            # "By" leaves no doubt. "Add 300k liability" may be the new figure itself.
            found.unsure = found.clause.beside(found.mark, -1).word != "by"
        else:
            notes.withdraw([found])
            found.mark.used = False


def _is_a_difference(found: Finding, scene: Scene) -> bool:
    if not isinstance(found.mark.value, Quantity) or type(found.value) not in (int, float):
        return False
    if scene.is_event(found.key) or isinstance(scene.facts[found.key], Year) or not scene.has(found.key):
        return False
    before = found.clause.beside(found.mark, -1).word
    after = next((mark for mark in found.clause.right_of(found.mark) if not mark.used), found.mark)
    is_comparative = after.word in _COMPARATIVES and after.end - after.start == 1
    is_added = before in ("add", "another") and not (found.clause.topics or scene.facts[found.key].answers)
    return before == "by" or is_comparative or is_added
