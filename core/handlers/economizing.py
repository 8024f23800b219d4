"""What would lower the price, found by pricing each other choice of coverage."""

from collections.abc import Iterator

from core.facts.choices import Choice, Several
from core.facts.edits import Edit, Slot
from core.facts.sheet import Sheet
from core.facts.validation import trial
from core.presenter.quote import called
from core.product import Product
from core.quotes import Priced
from core.requests.request import Request
from core.turn import Turn
from core.wording import capitalized, either, mid_sentence


def cheaper(turn: Turn, made: Request) -> None:
    quote, product, sheet = turn.application.quote, turn.product, turn.sheet
    if turn.changed or not (quote and product):
        return
    lowest = min(quote.options, key=lambda option: option.annual)
    if len(quote.options) > 1:
        turn.say(f"{capitalized(called(lowest))} is the cheapest here.")
    if labels := dict.fromkeys(mid_sentence(sheet.fact(slot).label) for slot in _savings(product, sheet)):
        turn.say(f"Changing the {either(labels)} can lower the prices. Name a change and I'll price it.")
    else:
        turn.say("No other choice of coverage costs less. An agent can say whether anything else would help.")


def _savings(product: Product, sheet: Sheet) -> Iterator[Slot]:
    """Only the section that holds the product's levers is tried: the other answers are not a matter of choice."""
    levers = {fact.name for facts in product.levers.values() for fact in facts}
    saved = [slot for slot in sheet.slots() if slot in sheet]
    sections = [sheet.row_of(slot)[0] for slot in saved if (slot.field or slot.name) in levers]
    now = product.pricing.price(sheet.facts)
    for slot in saved:
        if sheet.row_of(slot)[0] in (sections or sheet.questionnaire.sections[-1:]):
            others = (product.pricing.price(other.facts) for other in _alternatives(sheet, slot))
            if any(
                isinstance(now, Priced) and isinstance(other, Priced) and _undercuts(other, now) for other in others
            ):
                yield slot


def _alternatives(sheet: Sheet, slot: Slot) -> Iterator[Sheet]:
    fact = sheet.fact(slot)
    if not isinstance(fact, Choice | Several):
        return
    for value in [[]] if isinstance(fact, Several) else [answer.value for answer in fact.offered]:
        other, changes = trial(sheet, [Edit(slot=slot, value=value)])
        if not changes.refused:
            yield other


def _undercuts(other: Priced, now: Priced) -> bool:
    return any(new.annual < old.annual for new, old in zip(other.options, now.options, strict=False))
