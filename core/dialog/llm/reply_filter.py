"""Which of a model's own words reach the customer: a courtesy, and its wording of the open question.

Code cannot tell a true statement from a false one, so it shows only those that have a listed form.
"""

from dataclasses import replace

from core.dialog.answers.lookup import guide_index
from core.dialog.llm.session import ModelSession
from core.dialog.turn import Prose, Turn
from core.guide.figures import figures_in
from core.guide.words import Terms, sentences, tokens
from core.language.detection import is_written_in
from core.presenter import answers
from core.text.strip_markdown import strip_markdown

MAX_WORDS_REPEATED = 3

_EVERYDAY = frozenset(
    {"AND", "IF", "WHO", "WHEN", "WHERE", "WHY", "HOW_MUCH", "AMOUNT", "ASK", "CHOOSE", "MEANING", "OUTSIDE"}
    | {"DAY", "WEEK", "MONTH", "YEAR", "TIME", "LATER", "NEW", "OLD", "GOOD", "HOME", "CAR", "WORK", "MOVE"}
    | {"PERSON", "CHILD", "PARTNER", "RELATIVE", "NEIGHBOR", "DRIVE", "EXTRA", "QUOTE"}
)
"""The guide's groups of synonyms that claim nothing about insurance."""


def filter_reply(turn: Turn, words: Prose, session: ModelSession) -> None:
    """Set the turn's prose to the sentences that may be shown. Quoting the prompt is no fault, and shows nothing."""
    text = strip_markdown(words.text)
    own = [sentence for sentence in sentences(text) if sentence.endswith("?") or sentence not in session.supplied]
    fault = _fault(turn, text, session.supplied) if own else None
    kept = [] if fault else [sentence for sentence in own if _may_be_shown(turn, sentence, session.question)]
    if fault or not all(sentence in kept or sentence.endswith("?") for sentence in own):
        turn.usage.guard_hits.append(fault or "coverage")
    turn.prose = replace(words, text=" ".join(kept))


def is_met_with_small_talk(turn: Turn) -> bool:
    statements = [at for at in sentences(turn.prose.text) if not at.endswith("?")] if turn.prose else []
    return bool(statements) and _is_small_talk(turn)


def _is_small_talk(turn: Turn) -> bool:
    """After a question or words about insurance, even "that sounds lovely" would be taken for an answer."""
    return not (turn.typed.meaning.asks or _insurance_terms(turn, turn.typed.meaning.unread))


def _may_be_shown(turn: Turn, sentence: str, question: str) -> bool:
    if sentence.endswith("?"):
        return _only_asks(turn, sentence, question)
    forms = ("courtesy", "praise") if _is_small_talk(turn) else ("courtesy",)
    return any(_has_the_form(turn, form, sentence) for form in forms)


def _only_asks(turn: Turn, sentence: str, question: str) -> bool:
    """It brings no statement, insurance term or figure that code's own question lacks."""
    return (
        not guide_index(turn).words.says("presuming", " ".join(tokens(sentence)))
        and _insurance_terms(turn, sentence) <= _insurance_terms(turn, question)
        and figures_in(sentence) <= figures_in(question)
    )


def _has_the_form(turn: Turn, pattern: str, sentence: str) -> bool:
    """A few of the customer's words may follow the pattern, as in "congratulations on the wedding"."""
    said = " ".join(tokens(sentence))
    if not (form := guide_index(turn).words.patterns[pattern].match(said)):
        return False
    rest, typed = said[form.end() :].split(), turn.typed.text
    is_theirs = set(rest) <= set(tokens(typed)) and figures_in(sentence) <= figures_in(typed)
    return is_theirs and len(rest) <= MAX_WORDS_REPEATED and not _insurance_terms(turn, " ".join(rest))


def _insurance_terms(turn: Turn, text: str) -> Terms:
    words, quote = guide_index(turn).words, turn.application.quote
    options = {word for option in quote.options for word in tokens(option.title)} if quote else set()
    return frozenset(filter(str.isupper, words.terms(text) - _EVERYDAY)) | options.intersection(tokens(text))


def _fault(turn: Turn, text: str, supplied: str) -> str | None:
    options = [option for stored in turn.application.quotes for option in stored.quote.options]
    premiums = [price for at in options for price in (at.annual, at.monthly, *(share.monthly for share in at.shares))]
    # The guard knows an amount by its dollar sign, so it gets the saved facts as the customer sees them.
    supplied = "\n".join([supplied, answers.echo(turn.sheet, answers.saved_slots(turn.sheet))])
    changed = bool(turn.saved) and not turn.conversation.proposal
    language = turn.deps.language
    if not is_written_in(language.code, text, language.is_ordinary):
        return "language"
    return language.reason_to_withhold(
        text, supplied=supplied, typed=turn.typed.text, premiums=premiums, changed=changed
    )
