"""From marks to clauses whose every mark is ready to be read."""

from itertools import zip_longest

from core.reading.marks import Mark
from core.reading.scene import Scene
from core.reading.syntax.asides import set_aside
from core.reading.syntax.clauses import Clause, split
from core.reading.syntax.exceptions import settle_exception
from core.reading.syntax.figures import fold_ranges, tie_figures
from core.reading.syntax.labels import blank_labels
from core.reading.syntax.negation import negate
from core.reading.syntax.ordinals import name_places
from core.reading.syntax.quotes import take_back_quotes
from core.reading.syntax.senses import narrow
from core.reading.syntax.tallies import read_tallies
from core.reading.syntax.topics import find_topics
from core.reading.tokens import Message


def parse(marks: list[Mark], message: Message, scene: Scene) -> list[Clause]:
    clauses = split(marks, message)
    for clause, following in zip_longest(clauses, clauses[1:]):
        settle_exception(clause, following, scene)
    for clause in clauses:
        blank_labels(clause, scene)
        tie_figures(clause, scene)
        find_topics(clause, scene)
    for clause in clauses:
        narrow(clause, scene)
        fold_ranges(clause)
    set_aside(clauses, message, scene)
    name_places(clauses, scene)
    negate(clauses, scene)
    read_tallies(clauses, message, scene)
    take_back_quotes(clauses, scene)
    return clauses
