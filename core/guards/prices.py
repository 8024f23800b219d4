"""Tells a figure worded as a price from the same figure as a deductible, a limit or a mileage."""

import re
from collections.abc import Collection
from decimal import Decimal

from core.guards.figures import MONEY, PERCENT, Figure

CONTEXT_CHARS = 160
ROUNDING = Decimal("0.05")
"""A figure within this share of a premium may be that premium, rounded."""

_COVER = (
    r"(?:deductibles?|limits?|liability|coverage|cover|dwelling|extension|collision|comprehensive|claims?|loss|damage"
    r"|rebuild\w*|out[ -]of[ -]pocket|value|worth|mileage|drives?|driven|built|zip|year built)\b"
)
_PRICE = (
    r"(?:premiums?|pric(?:e[sd]?|ing)|costs?|costing|rates?|pay(?:s|ing|ments?)?|sav(?:es?|ings?)|discounts?|credit"
    r"|cheaper|fees?|(?:sur)?charge[sd]?|bill(?:ed)?|totals?|owe|spend|installments?|monthly|annual(?:ly)?|yearly"
    r"|(?:per|a|each|every) (?:month|year)|(?:comes?|works?) (?:out )?(?:to|at|in at)|runs?|quoted|difference"
    r"|(?:quote|estimate|policy)(?= (?:is|of|at|would|will)\b|:))\b"
)
# These hold a word for price, and are about something else.
_NO_PRICE = re.compile(
    r"\b(?:costs? (?:to|of) (?:rebuild|replac|repair)\w*|(?:rebuild\w*|replacement|repair) costs?|(?:price|cost) new"
    r"|premium(?= liability| limits?| level| \(?\$?\d+/)|pays? (?:for )?(?:the first|up to|out)"
    r"|(?:annual|yearly) mile\w*|(?:i|we)(?:'ll| will| can| to)? save|let me save)\b"
)
_PER_PERIOD = re.compile(
    r"(?: (?:or so|more|less|extra|total|billed|paid|due|in total))*"
    r"(?: ?/ ?(?:mo|month|yr|year|wk|week|day)|,? (?:a|per|each|every|for (?:the|a|one)(?: full| whole| first)?)[ -]"
    r"(?:mo|month|yr|year|annum|week|day|quarter|term|\w+ months)|,? \(?(?:monthly|annual(?:ly)?|yearly|p\.?a|p/?m))\b"
    r"(?! mile)"
)
_THEN_PRICE = re.compile(
    r" (?:(?:is|would be|will be|as) (?:your|the|what you)\S* (?:\w+ )?|in |of )?"
    r"(?:premiums?|price|savings?|discount|credit|fee|surcharge|pay(?:ment)?|off|cheaper|less|more|extra|lower|higher)\b"
)
_THEN_COVER = re.compile(
    rf" (?:(?:more|extra|in|of|for|on|to|the|a|your|each|any|per|personal|water|fire|theft|wind) ){{0,3}}"
    rf"(?:{_COVER}|(?:when )?new\b|person\b|accident\b|home\b|house\b|yourself\b|before\b|toward)"
)
_FOR_SOMETHING = re.compile(r" (?:for|on) (?!(?:a|each|any|every) )")
_CLAUSE_BREAK = re.compile(r"[.!?;](?:\s|$)|\n|, (?!\$|\d|or |and )|\b(?:if|when|because|since|but|while|so)\b")
_COVER_WORD = re.compile(rf"\b{_COVER}")
_PRICE_WORD = re.compile(rf"\b{_PRICE}")
_HEDGES = r"(?:(?:about|around|roughly|approximately|nearly|almost|only|just|under|over|close to|from|~) ?)*"
_COVER_THEN = re.compile(rf"\b{_COVER} (?:(?:up |down )?to|of|from(?: \S+ to)?|at) {_HEDGES}$")
_EQUATED = re.compile(rf"(?:\b(?:is|are|be|was|at|for|by|adds?|{_PRICE}(?: you| of| to)?)|'s|[:=-]) {_HEDGES}$")
_CHANGED_BY = re.compile(rf"\bby {_HEDGES}$")
_ALTERNATIVE_BEFORE = re.compile(r"\d,? or $|\d, $")
_ALTERNATIVE_AFTER = re.compile(r"(?:,|,? or) \$?\d")
_DRIVING = re.compile(r"\b(?:driv(?:e|es|en|ing)|miles?|mileage)\b")

PROPORTION = re.compile(
    r"\b(?:half|double|twice|triple|a (?:third|quarter|fifth|tenth))"
    r" (?:(?:of |off )?(?:the|your) (?:price|premium|cost|rate)\b(?! to)|off\b|price\b|cheaper\b|as expensive\b)"
    r"|\b(?:halves?|doubles|triples) (?:the|your) (?:price|premium|cost|rate)\b"
    r"|\b(?:price|premium|cost|rate)s? (?:\w+ ){0,2}(?:in half|by (?:half|a (?:third|quarter|fifth|tenth))|doubles?)\b"
)


def is_price(figure: Figure, text: str, premiums: Collection[Decimal]) -> bool:
    if figure.unit not in (MONEY, PERCENT, None) or figure.limit:
        return False
    before = _CLAUSE_BREAK.split(text[max(0, figure.start - CONTEXT_CHARS) : figure.start])[-1]
    after = text[figure.end : figure.end + CONTEXT_CHARS]
    before, after = (_NO_PRICE.sub("coverage", words) for words in (before, after))
    priced = bool(_PRICE_WORD.search(before))

    if _PER_PERIOD.match(after):
        mileage = figure.unit is None and not priced and _DRIVING.search(before)
        return not mileage and not (figure.unit is None and figure.value == 1)
    # "$2,500 for the coverage" is a price as readily as it is a limit.
    if _THEN_COVER.match(after) and not (priced and _FOR_SOMETHING.match(after)):
        return False
    if figure.unit is None and figure.value is not None and figure.value <= 10:
        return False
    if _THEN_PRICE.match(after):
        return True
    if _COVER_THEN.search(before):
        return False
    equated = bool(_EQUATED.search(before))
    if (priced and (figure.unit or equated)) or (figure.unit and _CHANGED_BY.search(before) and premiums):
        return True
    if figure.unit == PERCENT or figure.value is None or not premiums:
        return False
    if figure.value % 1 and figure.value in premiums:
        return True
    if _COVER_WORD.search(before):
        return False
    # Nothing says what the figure is, and a quote is on the table.
    if figure.unit == MONEY and equated and figure.value <= 10 * max(premiums):
        return True
    one_of_several = _ALTERNATIVE_BEFORE.search(before) or _ALTERNATIVE_AFTER.match(after)
    slack = ROUNDING if equated or (figure.unit == MONEY and not one_of_several) else 0
    return any(abs(figure.value - premium) < max(1, premium * slack) for premium in premiums)
