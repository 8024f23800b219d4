"""Items picked from the open question by their place in it: "the first two", "the last one", "first and third"."""

from core.facts.choices import Several
from core.reading.grammar import AUXILIARIES, POSSESSIVES, Role
from core.reading.marks import Mark, Quantity, Sense, Use
from core.reading.scene import Scene
from core.reading.syntax.clauses import Clause
from core.reading.tokens import spaced

_AFTER_A_PICK = AUXILIARIES | {
    "",
    *spaced("one ones option choice please pls thanks thank sounds works looks i for or of"),
}


def name_places(clauses: list[Clause], scene: Scene) -> None:
    """Give such words the senses of the items that they pick."""
    items = _items(scene)
    for clause in clauses if items else ():
        if clause.puzzling or any(mark.senses for mark in clause.marks):
            continue
        for mark in clause.marks:
            place = _place(mark, len(items))
            if place is None or not is_a_pick(mark, clause):
                continue
            how_many = 1
            for after in clause.right_of(mark)[:1]:
                if isinstance(after.value, Quantity) and not after.value.ordinal and after.value.number <= len(items):
                    how_many = int(after.value.number)
                    after.become_filler()
            picked = items[place : place + how_many] if mark.word != "last" else items[-how_many:]
            mark.value, mark.senses = None, tuple(picked)


def is_a_pick(place: Mark, clause: Clause) -> bool:
    """ "The first one" picks from a list. "My first" and "the first time" do not."""
    after = clause.beside(place, 1)
    stands_alone = after.word in _AFTER_A_PICK or after.value is not None or bool(after.roles - {Role.FILLER})
    return stands_alone and place.follows not in (*POSSESSIVES, "at")


def _items(scene: Scene) -> list[Sense]:
    if len(scene.asked) == 1 and isinstance(fact := scene.facts[key := scene.asked[0]], Several):
        return [Sense(key, Use.ANSWERS, answer.value) for answer in fact.offered]
    return [Sense(key, Use.NAMES) for key in scene.checklist] if len(scene.checklist) > 1 else []


def _place(mark: Mark, count: int) -> int | None:
    if isinstance(mark.value, Quantity) and mark.value.ordinal and 0 < mark.value.number <= count:
        return int(mark.value.number) - 1
    return count - 1 if mark.word == "last" and mark.filler and mark.end - mark.start == 1 else None
