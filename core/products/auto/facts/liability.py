"""Liability limits, and the coverages that states may require with them."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import lru_cache
from typing import Any

from core.facts.choices import Choice, amounts
from core.facts.fact import Answer, Fact, FactRule, Facts, Json
from core.facts.places import STATES
from core.facts.vocabulary_hints import phrases
from core.products.auto.fact_types import Liability, StateCoverage, UninsuredMotorist
from core.products.auto.limits import Limits
from core.products.auto.lookups import LIABILITY_LIMITS
from core.products.auto.state_rules import minimum_limits, required_cover
from core.rating.book import RateBook, rate_book
from core.text.catalog import Catalog
from core.text.translation import N_, _, current_catalog
from core.text.wording import join_with_or, mid_sentence, sentences

STATE_MINIMUM = "state_minimum"

Tailor = Callable[[Facts], dict[str, Any]]
_TAILORED_BY = ("state", "start_date", "liability")

_IN_WORDS = {
    "uninsured_motorist": re.compile(r"un(?:der)?insured|\bui?m\b", re.IGNORECASE),
    "pip": re.compile(r"personal injury protection|\bpip\b", re.IGNORECASE),
    "medical_payments": re.compile(r"med(?:ical)? ?pay", re.IGNORECASE),
}


def limits_of(policy: Facts, level: str) -> Limits | None:
    """The limits that a level is named for, or else its row's, each raised to the state's minimum."""
    written, own = Limits.parse(level), LIABILITY_LIMITS.find(rate_book(policy), level)
    if written and (written.is_single or not own):
        return written
    if not (minimum := minimum_limits(policy)) or not own:
        return minimum if level == STATE_MINIMUM else None
    per_person, per_accident, damage = (int(max(pair)) for pair in zip(minimum.cover[:3], own, strict=True))
    return Limits(per_person, per_accident, damage)


def is_called(fact: Fact[Any], words: str) -> bool:
    """Whether a state's required coverage, in words, is this one."""
    return bool(_IN_WORDS[fact.name].search(words))


def is_required(fact: Fact[Any], policy: Facts) -> bool:
    return any(is_called(fact, words) for words in required_cover(policy))


def _state(policy: Facts) -> str:
    return STATES[policy.values["state"]]


def _required(fact: Fact[Any], policy: Facts) -> str:
    return _("{state} requires {coverage}.").format(state=_(_state(policy)), coverage=_(fact.lacking))


def _spellings(limits: Limits | None) -> tuple[str, ...]:
    """People also call "100/300/100" by its first two figures."""
    return (
        tuple(dict.fromkeys(map(str, (limits,) if limits.is_single else (limits, limits.injuries)))) if limits else ()
    )


def _below_minimum(policy: Facts, limits: Limits | None, minimum: Limits | None) -> str | None:
    if limits and minimum and not limits.covers(minimum):
        return N_("{state} requires liability limits of at least {minimum}.").format(
            state=_state(policy), minimum=minimum
        )
    return None


def _cached(tailor: Tailor) -> Tailor:
    """The tailor is given only the values in `_TAILORED_BY`, and runs once for each combination of them."""

    @lru_cache(maxsize=1_024)
    def changes(book: RateBook, today: date, language: Catalog, *values: tuple[str, Json]) -> dict[str, Any]:
        return tailor(Facts(dict(values), today, book))

    def cached(policy: Facts) -> dict[str, Any]:
        values = [(name, policy.values[name]) for name in _TAILORED_BY if name in policy.values]
        return changes(rate_book(policy), policy.today, current_catalog(), *values)

    return cached


@_cached
def _with_real_limits(policy: Facts) -> dict[str, Any]:
    words = {level.value: level.words for level in LIABILITY.answers}
    answers, shown, minimum = [], [], minimum_limits(policy)
    for level in policy.book.choices.get(LIABILITY.name, LIABILITY.answers):
        limits = limits_of(policy, level.value)
        refusal = _below_minimum(policy, limits, minimum) or ""
        said = (*level.words, *words.get(level.value, ()), *_spellings(limits))
        answers.append(replace(level, words=said, refusal=refusal))
        if not refusal:
            is_named = limits and Limits.parse(level.label) != limits
            shown.append(f"{mid_sentence(_(level.label))} ({limits})" if is_named else _(level.label))
    return {
        "question": _("Which liability coverage: {shown}?").format(shown=join_with_or(shown)),
        "answers": tuple(answers),
    }


def _unfit_motorist_limits(policy: Facts, written: str | None) -> str | None:
    if not (limits := Limits.parse(written or "")):
        return None
    liability = limits_of(policy, level) if (level := policy.get(LIABILITY)) else None
    if liability and not liability.injuries.covers(limits.injuries):
        return _("Uninsured motorist limits can't be higher than the liability limits of {liability}.").format(
            liability=liability
        )
    minimum = minimum_limits(policy)
    if minimum and is_required(UNINSURED_MOTORIST, policy) and not limits.injuries.covers(minimum.injuries):
        return _("{state} requires uninsured motorist limits of at least {injuries}.").format(
            state=_(_state(policy)), injuries=minimum.injuries
        )
    return None


@_cached
def _fitting_motorist_limits(policy: Facts) -> dict[str, Any]:
    """The limits that do not fit the saved liability are not offered, but a message may be changing both."""
    listed = policy.book.choices.get(UNINSURED_MOTORIST.name, ())
    answers = tuple(replace(one, words=(*one.words, *_spellings(Limits.parse(one.value)))) for one in listed)
    unfit = frozenset(one.value for one in listed if _unfit_motorist_limits(policy, one.value))
    limits = limits_of(policy, level) if (level := policy.get(LIABILITY)) else None
    same = "" if limits is None else str(limits if limits.is_single else limits.injuries)
    return {
        "answers": answers,
        "unfit": unfit,
        "same_as_liability": same,
        **_as_the_state_requires(UNINSURED_MOTORIST.name)(policy),
    }


def _as_the_state_requires(name: str) -> Tailor:
    def tailor(policy: Facts) -> dict[str, Any]:
        fact = _STATE_COVERAGES[name]
        if not is_required(fact, policy):
            return {}
        return {"declinable": False, "question": sentences(_required(fact, policy), _("Which limit: {answers}?"))}

    return tailor


def _not_declined_where_required(name: str) -> FactRule:
    def rule(policy: Facts) -> str | None:
        fact = _STATE_COVERAGES[name]
        return _required(fact, policy) if policy[fact] is None and is_required(fact, policy) else None

    return rule


def _motorist_cover(policy: Facts, written: Json) -> tuple[int, ...] | None:
    return limits.cover if (limits := Limits.parse(written or "")) else None


_DECLINED = Answer(None, "No coverage", phrases("decline, declined, reject, rejected, waive, skip"))
_DECLINING = phrases("no coverage, decline, declined, reject, rejected, waive, skip")


def _medical_coverage(name: str, label: str, called: str, meaning: str, words: str, *limits: int) -> Choice[int | None]:
    return StateCoverage(
        name,
        label,
        f"Which limit for {called}: {{answers}}?",
        help=meaning,
        words=phrases(words),
        vague=(*_DECLINING, "medical", "personal injury"),
        answers=amounts(*limits),
        none=_DECLINED,
        opt_in=True,
        lacking=called,
        rules=(_not_declined_where_required(name),),
        tailor=_cached(_as_the_state_requires(name)),
    )


LIABILITY: Choice[str] = Liability(
    "liability",
    "Liability",
    "Which liability coverage: {answers}?",
    help=(
        "Liability pays for injuries and damage that a driver causes to others. The three limits are thousands of "
        "dollars: injury per person, injury per accident, and property damage."
    ),
    words=phrases("liability, liab, limits, bi/pd, bodily injury"),
    decoys=phrases(
        "lowest premium, lower premium, cheapest premium, my premium, monthly premium, annual premium, "
        "low premium, good premium, premium down, premium low"
    ),
    chatter=phrases("legal"),
    ranked=True,
    vague=phrases("standard, premium, minimum, min, cheapest, basic"),
    answers=(
        Answer(
            "state_minimum",
            "State minimum",
            phrases("minimum, min, state min, legal minimum, bare minimum, cheapest, basic")
            + phrases("state requires, law requires, required by law, keeps me legal"),
        ),
        Answer("standard", "Standard", phrases("std")),
        Answer("premium", "Premium"),
    ),
    tailor=_with_real_limits,
    rules=(lambda policy: _below_minimum(policy, limits_of(policy, policy[LIABILITY]), minimum_limits(policy)),),
    cover=lambda policy, level: limits.cover if level and (limits := limits_of(policy, level)) else None,
)
UNINSURED_MOTORIST: UninsuredMotorist = UninsuredMotorist(
    "uninsured_motorist",
    "UM/UIM",
    "Which uninsured and underinsured motorist limits: {answers}?",
    help=(
        "Uninsured and underinsured motorist coverage pays for injuries when the driver at fault has no insurance, or "
        "too little. The limits are thousands of dollars, per person and per accident."
    ),
    words=phrases(
        "uim, umbi, um coverage, um limits, uninsured motorist, underinsured motorist, underinsured, "
        "uninsured motorist coverage, uninsured and underinsured motorist, uninsured/underinsured motorist, "
        "uninsured coverage"
    ),
    vague=_DECLINING,
    ranked=True,
    none=_DECLINED,
    opt_in=True,
    lacking="uninsured motorist coverage",
    rules=(
        _not_declined_where_required("uninsured_motorist"),
        lambda policy: _unfit_motorist_limits(policy, policy[UNINSURED_MOTORIST]),
    ),
    tailor=_fitting_motorist_limits,
    cover=_motorist_cover,
)
PIP = _medical_coverage(
    "pip",
    "PIP",
    "personal injury protection",
    "Personal injury protection pays medical bills and lost wages after a crash, whoever caused it.",
    "pip, personal injury protection, personal injury, no fault coverage",
    *(15_000, 25_000, 50_000),
)
MEDICAL_PAYMENTS = _medical_coverage(
    "medical_payments",
    "Medical payments",
    "medical payments coverage",
    "Medical payments coverage pays the medical bills of anyone in the car after a crash, whoever caused it.",
    "medical payments, medical payments coverage, med pay, medpay, medical coverage, medical",
    *(1_000, 5_000, 10_000),
)
STATE_COVERAGES: tuple[Choice[Any], ...] = (UNINSURED_MOTORIST, PIP, MEDICAL_PAYMENTS)
"""The coverages that some states require."""
_STATE_COVERAGES = {fact.name: fact for fact in STATE_COVERAGES}
