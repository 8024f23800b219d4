"""What "except" and "other than" do. They deny a thing only when they take it out of a whole that was affirmed."""

from itertools import takewhile

from core.facts.choices import YesNo
from core.reading.grammar import COPULAS, DEFINITE, HAVING, SUBJECTS, Role
from core.reading.marks import Mark, Use
from core.reading.scene import Scene
from core.reading.syntax.clauses import Clause

_DENYING = (Role.NO, Role.NOT, Role.NONE)
_OPENS_A_STATEMENT = (SUBJECTS - {"that", "this"}) | HAVING | {"im"}


def settle_exception(clause: Clause, following: Clause | None, scene: Scene) -> None:
    if not (link := next((mark for mark in clause.marks if mark.has(Role.EXCEPT)), None)):
        return
    rest, items = clause.right_of(link), [mark for mark in clause.right_of(link) if mark.telling]
    whole = _whole(link, clause, following)
    is_affirmed = any(mark.has(Role.ALL, Role.REST, Role.YES) or mark is link for mark in whole)
    is_denied = any((mark.has(*_DENYING) or mark.keys(Use.DENIES)) and mark is not link for mark in whole)
    is_asked = any(sense.key in scene.asked for item in items for sense in item.senses)
    is_only_named = bool(items) and all(item.keys(Use.NAMES, Use.NOUN) for item in items)
    if _is_a_statement(rest):
        # "Looks right, except we have a pool".
        link.become_filler()
    elif is_denied and (is_asked or not is_only_named or rest[0].word not in DEFINITE):
        # "None except a pool".
        link.roles = frozenset({Role.ONLY})
    elif is_only_named and not is_asked and all(scene.has(item.senses[0].key) for item in items):
        # "Looks right, except the pool" says what is wrong and not what is right.
        link.roles = frozenset({Role.CHANGE})
    elif not is_affirmed:
        # "Other than the pool, there's a trampoline".
        for item in items:
            if any(isinstance(scene.facts[key], YesNo) for key in item.keys(Use.NAMES)):
                item.clouded = True
                link.become_filler()


def _whole(link: Mark, clause: Clause, following: Clause | None) -> list[Mark]:
    """What the exception is made from: the words before it, or after it if it comes first."""
    if link.word in ("all", "everything"):
        return [link]
    near = clause.before or (following if following and following.opener else None)
    return clause.left_of(link) or (near.marks if near else [])


def _is_a_statement(marks: list[Mark]) -> bool:
    item = len(list(takewhile(lambda mark: not mark.telling, marks)))
    verbs = (Role.ADD, Role.REMOVE, Role.CHANGE, *_DENYING)
    if any(mark.word in _OPENS_A_STATEMENT or mark.has(*verbs) for mark in marks[: item + 1]):
        return True
    return any(mark.word in COPULAS or mark.has(Role.CHANGE) for mark in marks[item + 1 : item + 2])
