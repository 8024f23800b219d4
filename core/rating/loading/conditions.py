"""The `when` cells of steps and rules, such as `roof_age over 25 and occupancy is rental`."""

import re

from core.facts.choices import Several, YesNo
from core.facts.records import Records
from core.rating import literals
from core.rating.faults import BadCell
from core.rating.inputs import Input
from core.rating.keys import Span, key_of, read_matches
from core.rating.literals import quoted
from core.rating.loading.names import Names
from core.rating.steps import Condition

_AND = re.compile(r" and (?!(?:over|up|above|later|older|under|below|earlier|more|less|fewer)(?: and |$))", re.I)
_OR = re.compile(r" or (?!(?:more|over|up|above|later|older|less|under|fewer|below|earlier)\b)", re.IGNORECASE)
_VERB = re.compile(r"(?:(is not |has no |lacks |not |!= ?|<> ?)|is |has |includes |==? ?)?(.*)", re.IGNORECASE)


def read_conditions(names: Names, of: Records | None, text: str) -> tuple[Condition, ...]:
    return tuple(_read_condition(names, of, part) for part in _AND.split(text))


def several_behind(source: Input) -> Input | None:
    """The fact with several answers that a table is keyed on, however indirectly."""
    behind = (key if isinstance(key.fact, Several) else several_behind(key) for key in source.keys)
    return next(filter(None, behind), None)


def _read_condition(names: Names, of: Records | None, text: str) -> Condition:
    denied = re.match(r"not? ", text, re.IGNORECASE)
    name, rest = _split(names, text[denied.end() :] if denied else text)
    source = names.within(of, name)
    if several := several_behind(source):
        raise BadCell(f'"{name}" has a value for each of the {several.fact.name}, so it cannot be tested.')
    if not rest:
        if not isinstance(source.fact, YesNo):
            raise BadCell(f'Say what "{name}" has to be, as in "{name} is ..." or "{name} over ...".')
        return Condition(source, ("yes",), bool(denied))
    verb = _VERB.fullmatch(rest)
    assert verb
    wanted = read_matches(source.fact, _OR.sub("; ", verb[2]))
    known = [key_of(source.fact, answer.value) for answer in source.fact.answers]
    if known and any(match is not None and not isinstance(match, Span) and match not in known for match in wanted):
        hint = literals.suggestion(verb[2], (str(answer.value) for answer in source.fact.answers))
        raise BadCell(f'"{name}" is never {quoted(verb[2])}.{hint}')
    return Condition(source, wanted, bool(denied) != bool(verb[1]))


def _split(names: Names, text: str) -> tuple[str, str]:
    """The longest name that the text opens with, and the rest."""
    ends = [word.end() for word in re.finditer(r"[\w.]+", text[: literals.QUOTED_CHARS * 2])]
    end = next((end for end in reversed(ends) if text[:end] in names), ends[0] if ends else len(text))
    return text[:end], text[end:].strip()
