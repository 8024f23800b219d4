"""A model answers a question by pointing to entries of the guide, which code then shows whole."""

from dataclasses import replace

from rapidfuzz.utils import default_process

from core.dialog.answers.lookup import MAX_QUESTION_CHARS, guide_index
from core.dialog.handlers.small_talk import help_on
from core.dialog.llm.prompt_values import related_entries
from core.dialog.llm.reply_filter import filter_reply, is_met_with_small_talk
from core.dialog.llm.session import ModelSession
from core.dialog.turn import Turn
from core.guide.entries import Entry
from core.messages.intents import ASIDES

NOT_KNOWN = "not known"
"""What the prompts tell a model to write when it has no answer. It is also the name of the entry that says so."""
MIN_SHARE, MIN_TERMS = 0.6, 2
"""An entry with this much of a reply's terms is taken to be its source."""

_EXACT_ASIDES = ("what_if", "cheaper", "status")
"""They give figures or facts that the guide does not have."""


async def take_models_answer(turn: Turn, session: ModelSession) -> None:
    """The entries that it points to replace those that the search found."""
    words = session.words
    if words and not _says_not_known(session):
        is_current = words.is_current and not (turn.saved or turn.conversation.decisions or turn.intents)
        filter_reply(turn, replace(words, is_current=is_current), session)
    chosen = await _chosen(turn, session) if _wants_an_answer(turn, session) else []
    turn.typed.entries = chosen or turn.typed.entries
    if (chosen or is_met_with_small_talk(turn)) and not turn.changed:
        turn.intents[:] = [at for at in turn.intents if at.verb not in ASIDES or at.verb in _EXACT_ASIDES]


def answers_with_a_table(turn: Turn, session: ModelSession) -> bool:
    return bool(session.exchange) and any(intent.verb not in ASIDES for intent in turn.intents)


def _wants_an_answer(turn: Turn, session: ModelSession) -> bool:
    """A message that gave no value and asked for nothing may be a question that is worded as a statement."""
    is_passing_on = any(entry.handler == "pass_on" for entry in turn.typed.entries)
    if not (session.words or session.exchange) or is_passing_on or answers_with_a_table(turn, session):
        return False
    return turn.typed.meaning.asks or bool(turn.product and not (session.exchange or turn.intents))


def _says_not_known(session: ModelSession) -> bool:
    return bool(session.words and default_process(session.words.text) == NOT_KNOWN)


async def _chosen(turn: Turn, session: ModelSession) -> list[Entry]:
    """By its words, which never replace code's figures, or else by one more call."""
    if _says_not_known(session):
        return await _chosen_by_heading(turn, session)
    with_figures = [entry for entry in turn.typed.entries if entry.handler]
    if sources := _sources(turn, session.words.text if session.words else ""):
        return list(dict.fromkeys([*sources, *with_figures]))
    return await _chosen_by_heading(turn, session) if turn.typed.meaning.asks and not with_figures else []


def _sources(turn: Turn, reply: str) -> list[Entry]:
    """The entries or the help that the model was given, or else the entry that says most of the same."""
    index = guide_index(turn)
    said = index.terms(reply[:MAX_QUESTION_CHARS]) - index.words.light

    def shared(entries: list[Entry]) -> int:
        return len(said & index.words.terms(" . ".join(text for at in entries for text in (at.text, *at.asks))))

    nearest = index.ranked(said | index.terms(turn.typed.text[:MAX_QUESTION_CHARS]))[:1]
    helps = ([Entry(name="help", text=text)] for text in help_on(turn, turn.typed.asking))
    best = max(related_entries(turn), *helps, [entry for entry in nearest if entry.text], key=shared)
    return best if shared(best) >= max(MIN_TERMS, MIN_SHARE * len(said)) else []


async def _chosen_by_heading(turn: Turn, session: ModelSession) -> list[Entry]:
    """Only the customer can have a question passed on, and "I don't know" is said only to a question."""
    left_out = ("pass_on",) if turn.typed.meaning.asks else ("pass_on", "unknown")
    entries = {default_process(at.name): at for at in guide_index(turn).entries if at.handler not in left_out}
    request = turn.deps.prompts.fill(["headings"], {"HEADINGS": "; ".join(entries)})
    completion = await session.ask(request=request)
    entry = entries.get(default_process(completion.text)) if completion else None
    return [entry] if entry else []
