"""What every way of finding a value's fact has in common."""

from itertools import pairwise, takewhile

from core.facts.numbers import Amount
from core.reading.findings import Notes
from core.reading.grammar import Role
from core.reading.marks import Key, Mark, Quantity, Use, key_of
from core.reading.scene import Scene
from core.reading.syntax.clauses import Clause
from core.reading.values.fitting import fit, says_nothing_is_there

_REMAINING = frozenset({"left", "remaining", "remain", "life", "lifespan"})
_FORESEEING = frozenset({"will", "lasts", "within", "remaining", "lifespan", "life"})

_STANDS_FOR_A_VALUE = (Role.ORIGINAL, Role.LOWEST, Role.MIDDLE, Role.HIGHEST)


def is_loose(mark: Mark) -> bool:
    """A value that has yet to find its fact."""
    if mark.used or mark.negated:
        return False
    if mark.value is not None:
        return True
    has_own_fact = any(sense.use is Use.ANSWERS and sense.value is not None for sense in mark.senses)
    return not has_own_fact and (says_nothing_is_there(mark) or mark.has(*_STANDS_FOR_A_VALUE))


def is_bound(mark: Mark, clause: Clause) -> bool:
    """ "Before 2000" is not a year, nor "five years of life left" an age."""
    if isinstance(mark.value, Quantity) and not mark.value.tense and _is_to_come(mark, mark.value, clause):
        return True
    return clause.beside(mark, -1 - (clause.beside(mark, -1).word == "the")).has(Role.ROUGH)


def _is_to_come(span: Mark, figure: Quantity, clause: Clause) -> bool:
    after = [mark.word for mark in takewhile(lambda mark: mark.value is None, clause.right_of(span))]
    if not figure.span:
        return after[:2] in (["more", "years"], ["more", "year"], ["good", "years"])
    before = list(takewhile(lambda mark: mark.value is None, clause.left_of(span)))
    is_good_for = any(link.word == "for" and word.word in ("good", "rated") for link, word in pairwise(before))
    is_foreseen = any(mark.has(Role.ANOTHER) or mark.word in _FORESEEING for mark in before)
    return is_good_for or is_foreseen or not _REMAINING.isdisjoint(after) or after[:2] == ["to", "go"]


def is_excepted(mark: Mark, clause: Clause) -> bool:
    return any(other.has(Role.EXCEPT) for other in clause.left_of(mark))


def note(key: Key, mark: Mark, clause: Clause, scene: Scene, notes: Notes, *, named: bool = False) -> None:
    """Take a mark as a fact's value. A key with a position says which record's."""
    position, key = key.position, key_of(key)
    if not (found := fit(mark, key, scene)):
        return
    finding = notes.find(key, found.raw, mark, clause, named=named)
    finding.position = position
    finding.rivals = [other.raw for rival in mark.rivals if (other := fit(mark, key, scene, rival))]
    # "450", for an amount in the hundreds of thousands.
    is_short = isinstance(scene.facts[key], Amount) and type(found.raw) is int and 10 <= found.raw < 1_000
    if is_short and not found.snug and scene.cleaned(key, found.raw * 1_000):
        finding.value, finding.unsure = found.raw * 1_000, True
