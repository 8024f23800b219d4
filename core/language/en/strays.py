"""Whether a value holds in a clause that is not plain. If it does, it may be offered for a yes, but is never saved.

A stray word is unknown, or has no place in the shape of an answer. Any such word may deny the value ("I refuse 2500")
or give it to something else. So it is harmless only if it is known to be neutral, says who gave the answer ("my
surveyor says 350k"), or is in a remark after it.
"""

from itertools import takewhile

from core.language.en.candidates import Candidate
from core.language.en.context import ReadContext
from core.language.en.lexicon import COPULAS, DEFINITE, HAVING, NEGATIVE, WordRole
from core.language.en.shapes import Kind, is_neutral
from core.language.en.spans import Span, Use
from core.language.en.statements import kind_of
from core.language.en.syntax.asides import remark_start
from core.language.en.syntax.clauses import Clause
from core.language.en.tokens import spaced

SAYING = spaced("told tells say says said quoted suggests suggested recommends recommended thinks puts figured")
_ASKING_FOR = spaced("needs requires prefers asks wants insists")
_PARTIES = spaced("landlord lender bank management hoa board association complex state wife husband spouse partner")


def holds(found: Candidate, context: ReadContext) -> bool:
    clause, kind = found.clause, kind_of(found, context)
    strays = [span for span in clause.spans if span.is_strange or span in clause.misfits]
    if strays and (start := remark_start(clause, strays[0])) and start.start > found.span.start:
        return True
    is_inexact = kind in Kind.COVER and not found.span.informative and clause.has_unknown_words
    if is_inexact or clause.says("if"):
        return False
    strays = [span for span in strays if span not in _source(clause, kind)]
    if not strays or (found.span.negated and strays[0].follows == "or"):  # "No pool or dogs".
        return True
    may_narrow = strays[-1].start > found.span.start and kind not in Kind.COVER | Kind.EVENT  # "Garage at work".
    return not (may_narrow or has_another_subject(clause)) and all(is_neutral(span.head, kind) for span in strays)


def has_another_subject(clause: Clause) -> bool:
    """It opens with someone or something that the application is not about: "the sunroom was built in 2009"."""
    first, *rest = [span for span in clause.unhedged if not span.has(WordRole.ONLY)] or clause.spans
    if first.word == "they" or first.has(WordRole.THEY):
        return True
    noun = rest[0] if rest and first.word in DEFINITE else first
    is_foreign = noun.is_strange or noun in clause.misfits or bool(noun.keys(Use.KIN, Use.DECOY))
    after = clause.beside(noun, 1)
    return is_foreign and (
        after.word in COPULAS | HAVING or (noun is not first and (not after.used or not noun.is_strange))
    )


def _source(clause: Clause, kind: Kind) -> list[Span]:
    """The words up to a verb of saying, before the first value. Only a party to the policy has a say in its cover."""
    verbs = (*SAYING, *_ASKING_FOR) if kind in Kind.COVER and clause.says(*_PARTIES) else SAYING
    lead = list(takewhile(lambda span: not (span.used or span.has(*NEGATIVE) or span.word == "nobody"), clause.spans))
    return next((lead[: at + 1] for at, span in enumerate(lead) if span.word in verbs), [])
