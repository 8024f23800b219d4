"""The live values that fill a prompt."""

import json
import re

from core.dialog.answers.factors import option_in_view
from core.dialog.answers.lookup import guide_index, slots_about, terms_of
from core.dialog.answers.respond import text_of
from core.dialog.handlers.small_talk import help_on
from core.dialog.question import Question
from core.dialog.stages.base import ChatStage
from core.dialog.turn import Turn
from core.guide.entries import Entry
from core.quotes.quote import Option
from core.text.wording import long_date

MAX_CHOICES = 12
PLACEHOLDERS = frozenset(
    {"COMPANY", "PRODUCT", "SUBJECT", "VOICE", "TODAY", "SAVED_FACTS", "HELP", "NEXT_QUESTION", "OPTIONS", "CUE"}
)


def prompt(turn: Turn, stage: ChatStage, question: Question, *, is_reading: bool) -> tuple[str, str]:
    """The prompt, and its live values but for the saved facts. Those come last, so that providers cache the rest."""
    deps, product, sheet, typed = turn.deps, turn.product, turn.sheet, turn.typed
    background = [*_on_their_question(turn), *help_on(turn, (*typed.asking, *question.slots))]
    shown = [part.text for part in turn.said if part.kind == "text"]
    already = f"Already shown for their latest message: {' '.join(shown)}" if shown else ""
    live = {
        "COMPANY": deps.config.company,
        "PRODUCT": f"{product.name.lower()} insurance" if product else "insurance",
        "SUBJECT": (product and product.subject(sheet.facts)) or "none yet",
        "TODAY": f"{turn.today:%A}, {long_date(turn.today)}",
        "SAVED_FACTS": json.dumps(sheet.rated(), separators=(",", ":"), ensure_ascii=False),
        "HELP": " ".join(dict.fromkeys(background)) or "none",
        "NEXT_QUESTION": question.text if is_reading or not question.exact else "the app will ask it",
        "OPTIONS": _options(turn),
        "CUE": "\n".join(filter(None, (already, turn.cue))),
    }
    supplied = "\n".join(text for key, text in live.items() if key != "SAVED_FACTS")
    values = live | {"VOICE": deps.wording(f"voice/{deps.config.voice}")}
    return deps.prompts.fill(["role", stage.prompt_name(turn), "closing"], values, deps.worded), supplied


def related_entries(turn: Turn) -> list[Entry]:
    """The entries that answer the message, or else the nearest one, which the model may judge to be of no use."""
    typed = turn.typed
    is_unmatched = typed.meaning.asks and not typed.entries
    entries = guide_index(turn).ranked(terms_of(turn, typed.text))[:1] if is_unmatched else typed.entries
    return [entry for entry in entries if entry.text]


def _on_their_question(turn: Turn) -> list[str]:
    """The guide's entries, and the choices on offer for their facts and for the open question."""
    if not turn.typed.meaning.asks:
        return []
    entries = related_entries(turn)
    slots = [*turn.typed.asking, *(slot for entry in entries[:1] for slot in slots_about(turn, entry))]
    facts = [
        fact
        for fact in map(turn.sheet.fact, filter(turn.sheet.declared, slots))
        if 2 < len(fact.offered) <= MAX_CHOICES
    ]
    choices = (f"{fact.label} choices: {'; '.join(answer.label for answer in fact.offered)}." for fact in facts)
    return [*(text_of(turn, entry) for entry in entries), *choices]


def _rating_factors(option: Option) -> list[str]:
    """The answers that the worksheet raises or lowers the price for. A factor's size would give the price away."""
    raising, lowering = dict[str, None](), dict[str, None]()
    for step, used, operation, _total in option.worksheet:
        factor = re.fullmatch(r"× (\d\.\d+)", operation)
        if used and (operation.endswith("surcharge") or (factor and float(factor[1]) > 1)):
            raising[step.rpartition(": ")[2]] = None
        elif used and (operation.endswith("credit") or (factor and float(factor[1]) < 1)):
            lowering[step.rpartition(": ")[2]] = None
    return [
        f"{effect} the price: {', '.join(steps)}."
        for effect, steps in (("Raising", raising), ("Lowering", lowering))
        if steps
    ]


def _options(turn: Turn) -> str:
    """The options without their premiums, which a model never needs and so never gets."""
    application = turn.application
    if application.unpriced:
        return f"Reasons: {' '.join(application.unpriced.reasons)}"
    if not (quote := application.quote):
        return ""
    lines = [
        f"{option.id}: {'; '.join(f'{term.label} {term.text}' for term in option.terms)}"
        for option in sorted(quote.options, key=lambda option: option.annual)
    ]
    lines += _rating_factors(option_in_view(turn, quote)) if turn.typed.meaning.asks else []
    return "\n".join([f"Quote {quote.id}, valid through {long_date(quote.valid_through)}. Cheapest first:", *lines])
