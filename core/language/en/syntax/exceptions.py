"""Reads "none except the pool" as "the pool, and none of the rest". Such a reading is proposed, and never saved."""

from core.language.en.context import ReadContext
from core.language.en.lexicon import NEGATIVE, WordRole
from core.language.en.spans import Use
from core.language.en.syntax.clauses import Clause, linked


def with_exceptions_apart(clauses: list[Clause], context: ReadContext) -> list[Clause]:
    """An exception that is not understood keeps its role, which sets its whole sentence aside."""
    if not any(clause.has(WordRole.EXCEPT) for clause in clauses):
        return clauses
    parts = linked([part for clause in clauses for part in _parts(clause)])
    for part in parts:
        if part.spans[0].has(WordRole.EXCEPT) and part.opener and part.before and _is_clear(part.before, part, context):
            part.spans[0].become_filler()
            part.before.spans[0].roles |= {WordRole.REST}
            part.revises = True
    return parts


def _parts(clause: Clause) -> list[Clause]:
    start = next((span for span in clause.spans[1:] if span.has(WordRole.EXCEPT)), None)
    return clause.cut(start, ",") if start else [clause]


def _is_clear(rule: Clause, exception: Clause, context: ReadContext) -> bool:
    """Facts that are answered alike need a value for the exception. Any other needs a plain no for its rule."""
    after = [span for clause in exception.sentence for span in clause.spans if span.start > exception.spans[0].start]
    if context.asked_twins:
        has_a_value = any(span.value or span.keys(Use.ANSWERS) for span in after)
        return (
            has_a_value
            and bool(exception.keys(Use.NAMES))
            and (len(rule.informative) == 1 or rule.has(WordRole.NONE))
            and not rule.keys(Use.NAMES)
        )
    is_a_no = rule.has(*NEGATIVE) and not rule.informative and bool(context.asked)
    return is_a_no and bool(exception.informative) and not exception.has(*NEGATIVE)
