"""A named rule with its examples, and the run of all such rules over a message."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from core.language.en.candidates import Candidates
from core.language.en.context import ReadContext
from core.language.en.shapes import ANY_KIND, Kind
from core.language.en.spans import Use
from core.language.en.statements import Statement
from core.language.en.syntax.clauses import Clause

NO_SHAPE, NOT_SO_NOW = "no shape of an answer", "wish, plan or past"
STORIES, LEFT_OFF = "several stories", "person left off"

_Test = Callable[[Statement], bool]


@dataclass(frozen=True)
class Check:
    name: str
    applies: _Test
    examples: tuple[str, ...]
    """Messages that it catches, each after its product and open question: "home pool: we had a pool"."""
    about: Kind
    """It applies only to a clause of one of these kinds."""
    keeps_values: bool
    """The clause's values are still likely enough to be offered for a yes."""


CHECKS: list[Check] = []


def check(name: str, *examples: str, about: Kind = ANY_KIND, keeps_values: bool = False) -> Callable[[_Test], None]:
    return lambda applies: CHECKS.append(Check(name, applies, examples, about, keeps_values))


@cache
def _checks_for(kinds: Kind) -> list[Check]:
    return [check for check in CHECKS if check.about & kinds]


def run_checks(clauses: list[Clause], context: ReadContext, candidates: Candidates) -> None:
    is_about_something = any(clause.keys(Use.NOUN, Use.KIN) or clause.has_unknown_words for clause in clauses)
    if not (candidates.found or candidates.edits or is_about_something):
        return
    statements = [Statement(clause, candidates.of(clause), context, candidates) for clause in clauses]
    for said in statements:
        said.clause.misfits = said.misfits
    for said in statements:
        clause, failed = said.clause, [check for check in _checks_for(said.kinds) if check.applies(said)]
        clause.failed = [check.name for check in failed]
        clause.aside |= not all(check.keeps_values for check in failed)
