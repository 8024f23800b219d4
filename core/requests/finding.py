"""Finds the requests in a message, and leaves the rest of it for the reader."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from core.asked import Gate
from core.facts.questionnaire import Section
from core.product import Product
from core.quotes import Quote
from core.requests import phrases
from core.requests.naming import options_in, products_in
from core.requests.request import Request, request

_CLAUSE_BREAK = re.compile(r"([.!?;,]+(?:\s+|$)|\n+)")
_WHAT_IF = re.compile(r"\d|\bif\b", re.IGNORECASE)
_INSURANCE = r"(?:insurance|quotes?|policy|coverage)"


@dataclass(frozen=True, kw_only=True)
class Situation:
    """What a message is to be understood against."""

    gate: Gate
    products: Sequence[Product]
    product: Product | None
    sections: Sequence[Section]
    quote: Quote | None
    closed: bool
    revisiting: bool
    can_explain: Callable[[str], bool]


def find_requests(text: str, situation: Situation) -> tuple[list[Request], str]:
    text = text.replace("’", "'")
    found, text = _yes_or_no(text, situation)
    found += _product(text, situation)
    pieces = _CLAUSE_BREAK.split(text)
    rest = []
    for clause, ending in zip(pieces[::2], [*pieces[1::2], ""], strict=True):
        made, left = _in_clause(clause.strip(), "?" in ending, situation)
        found += [made] if made else []
        rest.append(clause + ending if not made else left + ending.replace("?", ".") if left.strip() else "")
    if any(made.verb in ("select", "back", "previous", "compare") for made in found):
        found = [made for made in found if made.verb not in ("yes", "no")]
    # An aside is answered before the request that may end the turn.
    return sorted(dict.fromkeys(found), key=lambda made: made.verb not in ("define", "why")), "".join(rest).strip()


def _yes_or_no(text: str, situation: Situation) -> tuple[list[Request], str]:
    if not situation.gate:
        return [], text
    if said := phrases.YES.match(text):
        rest = text[said.end() :]
        doubtful = phrases.HEDGE.search(rest) or phrases.NEGATION.search(rest) or "?" in rest
        # A correction can ride on a confirmation. Consent and decisions take only a plain yes.
        return [request("yes")] * (situation.gate == "confirm" or not doubtful), rest
    if said := phrases.NO.match(text):
        rest = text[said.end() :]
        # At the review, "no pool" is a correction, and its "no" belongs to the reader.
        runs_on = rest and said[0].rstrip()[-1].isalpha()
        return [request("no")], text if runs_on and situation.gate == "confirm" else rest
    return [], text


def _product(text: str, situation: Situation) -> list[Request]:
    if situation.product is None or (situation.closed and len(text.split()) < 3):
        named = products_in(re.sub(r"\bnot? (?:for )?(?:an? |my |the )?\w+", "", text, flags=re.I), situation.products)
        briefly = len(text.split()) <= 6
        asked_for = [product for product in named if briefly or _is_asked_for(product, text)]
        return [request("product", *(product.id for product in asked_for or named[:1]))] if named else []
    for product in products_in(text, situation.products):
        if (product is not situation.product or situation.closed) and _is_asked_for(product, text, wanted=True):
            return [request("product", product.id)]
    return []


def _is_asked_for(product: Product, text: str, *, wanted: bool = False) -> bool:
    """Mid-quote it also has to be wanted, since "my car insurance lapsed" asks for nothing."""
    word = f"(?:{'|'.join(map(re.escape, (product.id, *product.words)))})"
    named = (
        rf"\b{word}(?: (?:and|&|or) \w+)? {_INSURANCE}|\b(?:insure|quote|{_INSURANCE} (?:for|on)|switch to|back to)"
        rf"(?: an?| my| our| the)?(?: new)? {word}\b"
    )
    want = r"^.{0,12}$|\b(?:need|want|like|get|also|too|quote|insure|switch|back to|now|about|please|instead|do)\b"
    short = len(text.split()) <= 3
    return bool(re.search(named, text, re.IGNORECASE)) and (not wanted or short or bool(re.search(want, text, re.I)))


def _in_clause(clause: str, asks: bool, situation: Situation) -> tuple[Request | None, str]:
    """The request that a clause makes, and what is left of the clause."""
    if situation.revisiting and (found := phrases.KEEP.search(clause)):
        return request("keep", *["all"] * bool(found["all"])), ""
    for section in situation.sections:
        part = rf"(?:the |my |our )?(?:{re.escape(section.name)}|{re.escape(section.title)})s?"
        tail = r"(?: (?:part|section|questions|details|info|choices|options))?"
        if found := re.search(rf"\b{phrases.REDO} {part}{tail}\b|\b{phrases.CHANGE} {part}{tail}$", clause, re.I):
            return request("redo", section.name), clause[found.end() :]
    for verb, pattern in phrases.ANYWHERE.items():
        if (found := pattern.search(clause)) and not phrases.NEGATION.search(clause[: found.start()]):
            return request(verb, *[found[0]] * (verb == "why")), ""
    if situation.quote and (about_quote := _about_quote(clause, asks, situation.quote)):
        return about_quote
    if phrases.PUZZLED.search(clause):
        return request("define"), ""
    found = phrases.DEFINE.search(clause)
    if found and not _WHAT_IF.search(clause) and situation.can_explain(found["topic"]):
        return request("define", found["topic"]), ""
    return None, clause


def _about_quote(clause: str, asks: bool, quote: Quote) -> tuple[Request, str] | None:
    options, rest = options_in(clause, quote)
    for verb, pattern in phrases.UNDER_A_QUOTE.items():
        if pattern.search(clause) and not _WHAT_IF.search(rest):
            left = _substance(pattern.sub(" ", rest))
            if options or not left or (verb == "explain" and "explain" not in clause.casefold()):
                return request(verb, *options), ""
    if asks or phrases.NEGATION.search(rest) or phrases.QUESTION.search(clause):
        return None
    choosing = phrases.CHOOSING.search(rest)
    left = _substance(phrases.CHOOSING.sub(" ", rest))
    if len(options) == 1 and not left:
        return request("select", *options), ""
    if len(options) == 1 and choosing and re.match(r"\s*(?:but )?(?:with|and)\b", tail := rest.split("  ")[-1]):
        return request("select", *options), tail
    if not options and (wrong := re.fullmatch(r"(?:select|choose|pick)(?: option)? ?([^\W\d]\w*)?", clause, re.I)):
        return request("select", wrong[1] or ""), ""
    return None


def _substance(text: str) -> str:
    return re.sub(r"\W+", "", phrases.OPTION_FILLER.sub(" ", text))
