"""The steps before this one ask what a word could mean. The rules ask whether the rest of its clause bears that out."""

from core.reading.findings import Notes
from core.reading.scene import Scene
from core.reading.syntax.clauses import Clause
from core.reading.vetting import answers, figures, happenings, presence, remarks, volunteered
from core.reading.vetting.case import Case

_RULE_SETS = (answers, figures, happenings, presence, remarks, volunteered)
_LEFT_UNREAD = [rule for rules in _RULE_SETS for rule in rules.LEFT_UNREAD]
_CONFIRMED_FIRST = [rule for rules in _RULE_SETS for rule in rules.CONFIRMED_FIRST]


def vet(clauses: list[Clause], scene: Scene, notes: Notes) -> None:
    cases = [Case(found, found.mark, found.clause, clauses, scene, notes) for found in notes.findings]
    unread = [case.found for case in cases if any(rule(case) for rule in _LEFT_UNREAD)]
    for case in cases:
        case.found.unsure = case.found.unsure or any(rule(case) for rule in _CONFIRMED_FIRST)
    # The rest of a checklist is no surer than the word that closed it.
    doubted = {
        case.mark for case in cases if case.found.unsure and case.found.value is True and case.found not in unread
    }
    for case in cases:
        case.found.unsure = case.found.unsure or (case.found.value is False and case.mark in doubted)
    notes.withdraw(unread)
    # With its finding gone, a clause's nouns must not start a record either.
    standing = {found.clause for found in notes.findings}
    for found in unread:
        found.mark.used, found.clause.aside = False, found.clause not in standing
