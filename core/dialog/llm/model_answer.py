"""A model answers a question by pointing to entries of the guide, which code then shows whole."""

from dataclasses import replace

from rapidfuzz.utils import default_process

from core.dialog.answers.lookup import MAX_QUESTION_CHARS, guide_index
from core.dialog.llm.prompt_values import related_entries
from core.dialog.llm.reply_filter import filter_reply, is_met_with_small_talk
from core.dialog.llm.session import ModelSession
from core.dialog.turn import Turn
from core.guide.entries import Entry
from core.messages.intents import ASIDES

NOT_KNOWN = "not known"
"""What the prompts tell a model to write when it has no answer. It is also the name of the entry that says so."""
MIN_SHARE = 0.6
"""An entry with this much of a reply's terms is taken to be its source."""

_EXACT_ASIDES = ("what_if", "cheaper", "status")
"""They give figures or facts that the guide does not have."""


async def take_models_answer(turn: Turn, session: ModelSession) -> None:
    """Its choice replaces what the search found. If its words have no source, it gets one try with the headings."""
    typed, words, chosen = turn.typed, session.words, []
    wants_an_answer = _wants_an_answer(turn, session)
    has_no_answer = bool(words and default_process(words.text) == NOT_KNOWN)
    if words and not has_no_answer:
        is_current = words.is_current and not (turn.saved or turn.conversation.decisions or turn.intents)
        chosen = _sources(turn, words.text) if wants_an_answer else []
        filter_reply(turn, replace(words, is_current=is_current), session, is_replaced=bool(chosen))
    has_figures = any(entry.handler for entry in typed.entries)
    if wants_an_answer and (typed.meaning.asks or has_no_answer) and not (chosen or has_figures):
        chosen = await _chosen_by_heading(turn, session)
    if chosen:
        typed.entries = list(dict.fromkeys([*chosen, *(entry for entry in typed.entries if entry.handler)]))
    if (chosen or is_met_with_small_talk(turn)) and not turn.changed:
        turn.intents[:] = [at for at in turn.intents if at.verb not in ASIDES or at.verb in _EXACT_ASIDES]


def answers_with_a_table(turn: Turn, session: ModelSession) -> bool:
    return bool(session.exchange) and any(intent.verb not in ASIDES for intent in turn.intents)


def _wants_an_answer(turn: Turn, session: ModelSession) -> bool:
    """A message of which nothing came may be a question that is worded as a statement."""
    if not (session.words or session.exchange) or answers_with_a_table(turn, session):
        return False
    came_to_nothing = not (turn.progressed or turn.refused or turn.intents or turn.said or session.exchange)
    return turn.typed.meaning.asks or bool(came_to_nothing and turn.product)


def _sources(turn: Turn, reply: str) -> list[Entry]:
    """The entries that the model was given, if it kept to them, or else the one that says most of the same."""
    index = guide_index(turn)
    said = index.terms(reply[:MAX_QUESTION_CHARS]) - index.words.light
    others = ([entry] for entry in index.ranked(said | index.terms(turn.typed.text[:MAX_QUESTION_CHARS]))[:1])
    for entries in (related_entries(turn), *others):
        held = index.words.terms(" . ".join(text for entry in entries for text in (entry.text, *entry.asks)))
        if said and len(said & held) >= MIN_SHARE * len(said) and all(entry.text for entry in entries):
            return entries
    return []


async def _chosen_by_heading(turn: Turn, session: ModelSession) -> list[Entry]:
    """Only the customer can have a question passed on, and "I don't know" is said only to a question."""
    left_out = ("pass_on",) if turn.typed.meaning.asks else ("pass_on", "unknown")
    entries = {default_process(at.name): at for at in guide_index(turn).entries if at.handler not in left_out}
    request = turn.deps.prompts.fill(["headings"], {"HEADINGS": "; ".join(entries)})
    completion = await session.ask(request=request)
    entry = entries.get(default_process(completion.text)) if completion else None
    return [entry] if entry else []
