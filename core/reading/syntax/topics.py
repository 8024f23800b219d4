"""Which lists a clause may be describing. A list is talked about from its noun on, until another fact comes up."""

from core.facts.texts import Name
from core.reading.grammar import Role
from core.reading.marks import Fields, Mark, Quantity, Use, When
from core.reading.scene import Scene
from core.reading.syntax.clauses import Clause

OF_A_LIST = (Use.NOUN, Use.KIN, Use.SIGN)
NEGATION_REACH_MARKS = 5


def find_topics(clause: Clause, scene: Scene) -> None:
    _weigh_signs(clause)
    raised, denied = _raised(clause, scene)
    earlier = set(clause.before.topics if clause.before else ())
    if clause.corrects:
        earlier.update(slot.name for slot in scene.recent if scene.is_event(slot))
    if clause.has(Role.QUOTE):
        # "I said water" is about the claim on file.
        told = [name for name, records in scene.lists.items() if not records.required and scene.sheet.count(name)]
        earlier.update(name for name in told if _gives_a_cause(clause, name))
    clause.topics = raised | {name for name in earlier - denied if not _moves_on(name, raised, clause, scene)}
    # "In 2024, a water claim".
    lead = clause.before
    if lead and clause.opener and not lead.opener and clause.keys(Use.NOUN):
        only_dates = all(isinstance(mark.value, When | Quantity) for mark in lead.telling)
        lead.topics |= clause.topics if only_dates else set()


def _raised(clause: Clause, scene: Scene) -> tuple[set[str], set[str]]:
    """The lists that it brings up, and those that it says are empty."""
    raised, denied = set[str](), set[str]()
    for mark in clause.marks:
        for key in mark.keys(*OF_A_LIST):
            # "My car" comes up in passing, as "a second car" and "Vehicle:" do not.
            is_singled_out = mark.keys(Use.KIN) or mark.nth or clause.has(Role.ADD, Role.ANOTHER)
            if is_singled_out or clause.marks[0] is mark or not scene.lists[key.name].required:
                (denied if _is_denied(mark, clause) else raised).add(key.name)
        if isinstance(mark.value, Fields):
            raised.update(key.name for key in mark.value.values if key.field)
        elif mark.name:
            raised.update(key.name for key in scene.of_kind(Name) if key.field)
    return raised, denied


def _weigh_signs(clause: Clause) -> None:
    """A weak sign needs a figure after it and a cause before it: "the hurricane, 2022, they paid 30k"."""
    for mark in clause.marks:
        for name in [sense.key.name for sense in mark.senses if sense.use is Use.SIGN and sense.vague]:
            so_far = clause.sentence[: clause.sentence.index(clause) + 1]
            causes = [at for at, other in enumerate(so_far) if _gives_a_cause(other, name)]
            if causes and any(isinstance(other.value, Quantity) for other in clause.right_of(mark)[:2]):
                for told in so_far[causes[-1] :]:
                    told.topics.add(name)
            else:
                mark.become_filler()


def _gives_a_cause(clause: Clause, name: str) -> bool:
    plain = ([sense for sense in mark.senses if not sense.vague] for mark in clause.marks)
    return any({(sense.key.name, sense.use) for sense in senses} == {(name, Use.ANSWERS)} for senses in plain)


def _is_denied(noun: Mark, clause: Clause) -> bool:
    near = (*clause.left_of(noun)[:NEGATION_REACH_MARKS], *clause.right_of(noun)[:2])
    return (noun.negated or any(mark.has(Role.NO, Role.NOT, Role.NONE) for mark in near)) and not clause.has(
        Role.REMOVE
    )


def _moves_on(name: str, raised: set[str], clause: Clause, scene: Scene) -> bool:
    is_about_it = False
    for mark in clause.marks:
        plain = [sense for sense in mark.senses if not sense.vague]
        is_about_it = is_about_it or any(sense.key.name == name for sense in plain)
        if any(sense.use is Use.NAMES and sense.key.field is None for sense in plain):
            return True
        is_foreign = all(s.key.name != name and not s.vague and s.use not in (Use.KIN, Use.DECOY) for s in mark.senses)
        if mark.senses and is_foreign:
            return True
    return bool(raised - {name}) and not is_about_it and scene.lists[name].required
