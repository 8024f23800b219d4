"""Finds requests for a coverage that the product has and the rate book does not offer."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from core.facts.fact import Fact
from core.facts.questionnaire import Questionnaire
from core.facts.records import Records
from core.facts.vocabulary_hints import HintedFact
from core.language.en.intents.phrases import clauses_of
from core.text.caches import text_cache

_CAPITALS = re.compile(r"\b[A-Z]{2,}\b")
_SHORT_NAME = re.compile(r"\b[A-Z][a-z]{2}\b(?! ?(?:cover|insur|pay))")
"""A person's name may be spelled as an abbreviation is: Pip."""


class NotOffered(NamedTuple):
    coverages: tuple[str, ...]
    rest: str
    """The message without the clauses that name them."""


def find_not_offered(text: str, questionnaire: Questionnaire) -> NotOffered:
    without_names = _SHORT_NAME.sub("", text)
    named = [fact for fact in questionnaire.not_offered if _names(fact, without_names)]
    if named:
        # The book may offer the coverage in its own way, such as a question of its own or one of the extras.
        asked = [one for fact in questionnaire.facts.values() for one in (fact, *_fields(fact))]
        own = " | ".join(word for fact in asked for word in _called(fact))
        named = [fact for fact in named if not _names(fact, own)]
    if not named:
        return NotOffered((), text)
    clauses = clauses_of(text, "and", "with", "plus", "but")
    rest = "".join(clause for clause in clauses if not any(_names(fact, clause) for fact in named))
    return NotOffered(tuple(dict.fromkeys(fact.lacking for fact in named)), rest.strip(" ,.;!?\n"))


def _fields(fact: Fact[Any]) -> tuple[Fact[Any], ...]:
    return fact.fields if isinstance(fact, Records) else ()


def _called(fact: Fact[Any]) -> list[str]:
    return [fact.name.replace("_", " "), fact.label, *fact.words, *(answer.label for answer in fact.answers)]


def _names(fact: Fact[Any], text: str) -> bool:
    (words, decoys), said = _phrases_of(fact), _plain(text)
    # An abbreviation in the label counts if it is typed in capitals: "UM", and not "um".
    is_named = any(word in said for word in words) or {*_CAPITALS.findall(fact.label)} & {*_CAPITALS.findall(text)}
    return bool(is_named) and not any(decoy in said for decoy in decoys)


@lru_cache(maxsize=256)
def _phrases_of(fact: Fact[Any]) -> tuple[list[str], list[str]]:
    """Those that name the fact, and those that only look as if they did."""
    vague, decoys = (fact.vague, fact.decoys) if isinstance(fact, HintedFact) else ((), ())
    words = {word.casefold() for word in (fact.label, *fact.words)} - set(vague)
    return [*map(_plain, words)], [*map(_plain, decoys)]


@text_cache(maxsize=16)
def _plain(text: str) -> str:
    """Lowercase words in the singular, with a space on each side."""
    return f" {' '.join(word.removesuffix('s') for word in re.findall(r'[a-z0-9]+', text.casefold()))} "
