"""Whether a value holds in a clause that is not plain. If it does, it may be offered for a yes, but is never saved.

A stray word is unknown, or has no place in the shape of an answer. It changes nothing where it describes the answer
("red brick"), says who gave it ("I am told 350k") or is in a remark after it. Anywhere else, the value has to be the
only one that the message has for its fact, and to be said of nothing else.
"""

from itertools import pairwise, takewhile

from core.language.en.candidates import Candidate, Candidates
from core.language.en.coercion import fit
from core.language.en.context import ReadContext
from core.language.en.harmless import OPINIONS
from core.language.en.lexicon import ARTICLES, COMPARATIVES, COPULAS, DEFINITE, HAVING, NEGATIVE, WordRole
from core.language.en.shapes import Kind
from core.language.en.spans import Fields, Span, Use, is_zip
from core.language.en.statements import kind_of
from core.language.en.syntax.asides import remark_start
from core.language.en.syntax.clauses import Clause
from core.language.en.tokens import stem

_REVERSING = (*NEGATIVE, WordRole.UNSURE, WordRole.REMOVE, WordRole.REPLACE, WordRole.ROUGH, WordRole.PRESENT)
_UNREAL = """if unless fake faux imitation former future broken dead missing disconnected shared sans nearly almost
    rarely hardly partly partial some looks looked thinking checked talked thought considered love idea dream beg
    begging asked may"""
_RELATIVE = """above below beyond between north south each per plus extra another % last previous following next week
    weekend turned"""
_ENDED = "end ending expire expiring until til till thru through left leave leaving totaled crashed died"
_UNWANTED = """steep pricey expensive silly useless waste risky overkill nightmare hate scare terrifies ruin avoid
    regretted lot much low"""
_NO_EVENT = "saw witnessed beat dismissed fought avoided passenger denied called town school else car"
_OTHER_SUMS = """offer offered asking land equity tax taxed listed approved borrowed sell went into paid price
    savings mortgage umbrella"""
_MISLEADING = frozenset(map(stem, f"{_UNREAL} {_RELATIVE} {_ENDED} {_UNWANTED} {_NO_EVENT} {_OTHER_SUMS}".split()))
_SAYING = "told tells say says said quoted suggests suggested recommends recommended thinks measured puts certain"
_ASKING_FOR = "needs requires prefers asks wants"
_REPORTING = frozenset(f"{_SAYING} {_ASKING_FOR}".split())
_APPROVING = frozenset(f"{OPINIONS} must".split())


def holds(found: Candidate, context: ReadContext, candidates: Candidates) -> bool:
    clause = found.clause
    strays = [span for span in clause.spans if span.is_strange or span in clause.misfits]
    if strays and (start := remark_start(clause, strays[0])) and start.start > found.span.start:
        return True
    if clause.says("if") or any(map(is_misleading, strays)) or _has_a_rival(found, context, candidates):
        return False
    strays = [span for span in strays if not (_describes(span, clause) or _reports(span, clause))]
    return not strays or (not has_another_subject(clause) and _is_evident(found, strays, context, candidates))


def is_misleading(span: Span) -> bool:
    """It may deny a value, scale it, or put it in another time."""
    words = () if span.informative else span.head.split()
    return span.has(*_REVERSING) or any(stem(word) in _MISLEADING or word in COMPARATIVES for word in words)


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


def _describes(stray: Span, clause: Clause) -> bool:
    """It is among the adjectives of an answer that is a noun: "a cast iron stove", "maroon 2015 Forester"."""
    noun = next((span for span in clause.right_of(stray) if not span.is_strange), stray)
    if not (noun.used and (noun.senses or isinstance(noun.value, Fields))) or stray.word.endswith(("ing", "ts", "rs")):
        return False
    lead = (span for span in clause.left_of(stray) if not (span.is_strange or span.head in _APPROVING))
    is_an_adjective = stray.is_strange or stray.head in _APPROVING or stray.head in ("old", "your")
    return is_an_adjective and next((span.head for span in lead), "a") in (*ARTICLES, "our", "my", "it")


def _reports(stray: Span, clause: Clause) -> bool:
    """It is among the words before the clause's first value, up to a verb of saying."""
    lead = takewhile(lambda span: not span.used, clause.spans)
    return any(span.word in _REPORTING and stray.start <= span.start for span in lead)


def _is_evident(found: Candidate, strays: list[Span], context: ReadContext, candidates: Candidates) -> bool:
    """Whether the value shows which fact it is for, wherever the stray words stand."""
    kind, span, is_asked = kind_of(found, context), found.span, found.key in context.asked
    alike = [other.span for other in candidates.found if kind_of(other, context) is kind]
    match kind:
        case Kind.LEVEL | Kind.LIMIT | Kind.PRICE | Kind.START:
            is_exact = span.informative and not getattr(span.value, "nearby", False)
            return bool(found.named and span.value) or (is_asked and is_exact)
        case Kind.ADD_ON:
            return is_asked and any(other.word in _APPROVING for other in found.clause.right_of(span))
        case Kind.PLACE:
            return any(is_zip(code) and 0 <= code.start - state.end <= 1 for state, code in pairwise(alike))
        case Kind.EVENT:  # It needs a cause, and a date or an amount.
            return context.asks_about(found.key.name) and len({bool(other.value) for other in alike}) > 1
        case Kind.RECORD:  # It needs its year.
            return isinstance(span.value, Fields) and int in map(type, span.value.values.values())
    return _ends_its_clause(found, strays, context)


def _ends_its_clause(found: Candidate, strays: list[Span], context: ReadContext) -> bool:
    """Words after any other value may narrow it: "garage in winter". Only a denial may go on: "no pool or dogs"."""
    kind, span = kind_of(found, context), found.span
    if strays[-1].start > span.start:
        return span.negated and strays[0].follows == "or"
    if span.value is None:
        return kind in Kind.CHOICE | Kind.DETAIL and found.key in context.asked
    has_a_unit = (found.named and kind is not Kind.AGE) or bool(getattr(span.value, "per_year", 0))
    return has_a_unit or context.asked == [found.key]


def _has_a_rival(found: Candidate, context: ReadContext, candidates: Candidates) -> bool:
    """The message has other words that could be this fact's value, and that were not taken for another fact."""
    taken = {each.span for each in candidates.found if each.key != found.key or (each.key.field and each.span.value)}
    others = (span for clause in found.clause.message for span in clause.informative if span is not found.span)
    rivals = (fit(span, found.key, context) for span in others if span not in taken and not span.negated)
    return any(rival and rival.valid and rival.raw != found.value for rival in rivals)
