"""Sets aside the words that state no fact: questions, exceptions, and remarks.

A remark is split from the answer beside it: "500k | because of the pool". No value is taken from an aside.
"""

from itertools import takewhile

from core.language.en.context import ReadContext
from core.language.en.lexicon import AUXILIARIES, COPULAS, HAVING, POSSESSIVES, QUESTION_WORDS, SUBJECTS, WordRole
from core.language.en.spans import Fields, Span, Use
from core.language.en.symbols import CROSS, UNCLEAR
from core.language.en.syntax.clauses import Clause, linked
from core.language.en.tokens import TokenizedText, spaced

_OPENERS = frozenset({"ok", "okay", "also", "hey", "hi", "wait", "actually", "oh", "well", "just"})
_APPROVING = ("enough", "good", "ok", "okay", "better")
_PRICING = ("cost", "price", "run", "be")
_FINDING_OUT = frozenset(spaced("yet check checking look ask find hold hang minute moment sec where"))
REMARK = "remark"
MOST_LOOSE_CLAUSES = 12
"""If more clauses have unknown words, none of them gives a value. Each such value is compared with every other."""

_REASONS = ("because of", "due to", "after")
_OPEN_A_REMARK = frozenset(spaced("all near which where"))
_INCIDENTAL = {
    **dict.fromkeys(("at", "by", "near"), ("my", "our")),
    "when": ("we", "i"),
    "to": ("keep", "save", "match", "be"),
}
_OPEN_A_STATEMENT = frozenset(spaced("the my our it that they"))


def set_aside(clauses: list[Clause], message: TokenizedText) -> None:
    asking = False
    will_find_out = not _FINDING_OUT.isdisjoint(message.words)
    has_an_unclear_symbol = bool(UNCLEAR.search(message.text))
    for clause in clauses:
        _pass_over_price_question(clause)
        asking = (asking and clause is not clause.sentence[0]) or _is_question(clause, message)
        is_put_off = will_find_out and clause.has(WordRole.UNSURE) and not any(span.value for span in clause.spans)
        clause.asks, clause.revises = asking, clause.revises or CROSS in message.text
        clause.is_taken_back = clause.has(WordRole.REPLACE) and [s.word for s in clause.spans[-2:]] == ["for", "it"]
        clause.aside = asking or is_put_off or clause.is_taken_back or has_an_unclear_symbol or _is_elsewhere(clause)


def _pass_over_price_question(clause: Clause) -> None:
    """ "What does Enhanced cost if I drop it?" is read as "if I drop it?", whichever option it names."""
    lead = list(takewhile(lambda span: span.head not in ("if i", "if we"), clause.spans))
    if not 0 < len(lead) < len(clause.spans) or lead[0].word not in ("what", "how"):
        return
    if lead[-1].head in _PRICING and not any(span.informative for span in lead):
        clause.spans = clause.spans[len(lead) :]


def _is_question(clause: Clause, message: TokenizedText) -> bool:
    lead = next((span for span in clause.spans if span.word not in _OPENERS), clause.spans[-1])
    if clause.has(WordRole.ADVICE) or clause.says("wondering", "wonder", "curious", "whether", "explain"):
        return True
    if lead.has(WordRole.REQUEST):
        return clause.has_unknown_words and not any(span.value for span in clause.spans)
    first, second, queried = lead.word, message.word(lead.start + 1), clause.sentence[-1].closer == "?"
    if first in QUESTION_WORDS and not lead.is_grammar:
        return queried or (
            not lead.informative and (first in ("why", "how", "what") or (second in AUXILIARIES and not clause.opener))
        )
    return first in AUXILIARIES and (_is_inverted(first, second, clause) or (queried and not lead.has(WordRole.CHANGE)))


def _is_inverted(verb: str, subject: str, clause: Clause) -> bool:
    """ "Is it" opens a question with no question mark. "Have it" and "is financed" do not."""
    if verb == "is" and (clause.spans[-1].word in _APPROVING or (subject == "the" and clause.keys(Use.NAMES))):
        return True
    return subject in ("i", "you", "we") or (subject in SUBJECTS and verb not in ("have", "has", "do"))


def _is_elsewhere(clause: Clause) -> bool:
    if clause.has(WordRole.REPLACE, WordRole.REMOVE, WordRole.ADD) and clause.says(
        "might", "maybe", "thinking", "plan"
    ):
        return True
    if any(other.has(WordRole.EXCEPT) or _is_left_out(other) for other in clause.sentence):
        return True
    if clause.has(WordRole.ASIDE):
        return not (clause.has(WordRole.ADD) and clause.keys(Use.KIN))
    # "My brother has a pool": the subject is not a person on the application.
    subjects = (span for span in clause.spans if span.unknown and span.follows in POSSESSIVES)
    return any(clause.beside(subject, 1).word in (*HAVING, "is") for subject in subjects)


def _is_left_out(clause: Clause) -> bool:
    """The "but" of "everything on your list but the sprinklers" means "except"."""
    is_a_noun = all(span.senses or span.word in ("a", "the", "for") for span in clause.unhedged)
    return clause.opener == "but" and is_a_noun and bool(clause.before and clause.before.has(WordRole.ALL))


def with_remarks_apart(clauses: list[Clause], context: ReadContext) -> list[Clause]:
    parts = linked([part for clause in clauses for part in ([clause] if clause.aside else _parts(clause, context))])
    loose = [part for part in parts if part.has_unknown_words and part.informative and not part.aside]
    for part in loose if len(loose) > MOST_LOOSE_CLAUSES else ():
        part.aside, part.failed = True, [REMARK]
    return parts


def _parts(clause: Clause, context: ReadContext) -> list[Clause]:
    is_a_story = any(not context.lists[name].required for name in clause.topics)
    stray = next((s for s in clause.spans if s.is_strange or (s.head in _REASONS and not is_a_story)), None)
    if not (start := stray and remark_start(clause, stray)):
        return [clause]
    answer, remark = clause.cut(start, " ")
    remark.aside, remark.failed = True, [REMARK]
    return [answer, remark]


def remark_start(clause: Clause, stray: Span) -> Span | None:
    """The word between a clause's answer and a stray word that opens a remark.

    Most prepositions open none, since they narrow the answer: "garage in winter", "2400 with the basement".
    """
    answer = next(filter(_is_part_of_an_answer, clause.left_of(stray)), None)
    if answer is None:
        return None
    between = [span for span in clause.right_of(answer) if span.start <= stray.start]
    first = between[0]
    has_a_verb = any(word in COPULAS | HAVING for span in clause.right_of(first) for word in span.head.split())
    is_a_statement = first.word in _OPEN_A_STATEMENT and (has_a_verb or clause.beside(first, 1).word in ("a", "an"))
    if is_a_statement or first.word in _OPEN_A_REMARK or isinstance(answer.value, Fields):
        return first
    return next((span for span in between if span.head in _REASONS or _is_incidental(span, clause)), None)


def _is_incidental(span: Span, clause: Clause) -> bool:
    """ "At my age", "when we moved in", "to save money". Not "12 years old when we moved in"."""
    after = clause.beside(span, 1).word
    return after in _INCIDENTAL.get(span.word, ()) and span.follows not in ("old", "new")


def _is_part_of_an_answer(span: Span) -> bool:
    is_a_particle = span.has(WordRole.YES, WordRole.NO, WordRole.NONE) and not span.used
    return bool(span.value or is_a_particle or any(sense.use is not Use.DECOY for sense in span.senses))
