"""The `when` cells of steps and rules, such as `roof_age over 25 and occupancy is rental`."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from core.facts.choices import Several, YesNo
from core.facts.places import Zip
from core.facts.records import Records
from core.rating import literals
from core.rating.faults import BadCell
from core.rating.grids import Line
from core.rating.inputs import Input
from core.rating.keys import FINEST_STEP, Key, Span, key_of, read_matches, refuse_short_zips
from core.rating.literals import quoted
from core.rating.loading.names import Names
from core.rating.steps import Condition

_AND = re.compile(r" and (?!(?:over|up|above|later|older|under|below|earlier|more|less|fewer)(?: and |$))", re.I)
_OR = re.compile(r" or (?!(?:more|over|up|above|later|older|less|under|fewer|below|earlier)\b)", re.IGNORECASE)
_VERB = re.compile(r"(?:(is not |has no |lacks |not |!= ?|<> ?)|is |has |includes |==? ?)?(.*)", re.IGNORECASE)


def read_conditions(names: Names, of: Records | None, text: str) -> tuple[Condition, ...]:
    return tuple(_read_condition(names, of, part) for part in _AND.split(text))


def warn_if_never(line: Line, when: Sequence[Condition]) -> None:
    for source in dict.fromkeys(condition.source for condition in when):
        tests = [condition for condition in when if condition.source is source]
        met = (all(test.holds_for([key]) for test in tests) for key in _telling_keys(tests))
        if not isinstance(source.fact, Several) and not any(met):
            problem = f"This never holds: no {source.fact.name} meets every part of it."
            line.page.fault(problem, line.row, line.page.columns["when"], warning=True)


def _telling_keys(tests: Sequence[Condition]) -> Iterator[Key]:
    """If any value meets all the tests, one of these does."""
    yield from (None, "")
    for match in (match for test in tests for match in test.wanted):
        if isinstance(match, Span):
            yield from (end + nudge * FINEST_STEP for end, _ in match for nudge in (-1, 0, 1))
        elif isinstance(match, Decimal | int):
            yield from (match + nudge * FINEST_STEP for nudge in (-1, 0, 1))
        elif isinstance(match, str):
            yield match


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
    if isinstance(source.fact, Zip):
        refuse_short_zips(verb[2])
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
