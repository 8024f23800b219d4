"""Yes-or-no facts: those that are named, the checklists that they make up, and a plain yes or no."""

from typing import NamedTuple

from core.facts.choices import Several, YesNo
from core.facts.edits import Edit, Slot
from core.facts.numbers import Year
from core.facts.records import Records
from core.language.en.candidates import Candidates
from core.language.en.context import ReadContext
from core.language.en.lexicon import AUXILIARIES, SUBJECTS, WordRole
from core.language.en.spans import Key, Span, Use, key_of
from core.language.en.syntax.clauses import Clause
from core.language.en.tokens import spaced

MOST_PARTICLES = 12
_NOTHING = ("neither", "none", "nothing")
_DEEDS = spaced("want wanna need like prefer get see give show tell help choose pick check look looking going gonna")
_VAGUE = ("usual", "normal", "standard", "basic")


class _Particle(NamedTuple):
    yes: bool
    span: Span
    clause: Clause


def _read_particles(clauses: list[Clause], unsettled: set[Key], context: ReadContext, candidates: Candidates) -> None:
    particles = [found for found in _particles(clauses)[:MOST_PARTICLES] if _is_an_answer(found, context, candidates)]
    if not particles:
        return
    if switches := [key for key in context.asked if isinstance(context.facts[key], YesNo)]:
        for key, particle in _assigned_in_order(particles, switches, context, candidates):
            if key not in candidates.latest and key not in unsettled:
                candidates.find(key, *particle)
    elif len({particle.yes for particle in particles}) == 1:
        answered = {key.name for key in candidates.latest}
        for key in context.asked:
            if key.name not in answered:
                _answer(key, particles[0], clauses, context, candidates)


def _particles(clauses: list[Clause]) -> list[_Particle]:
    found: list[_Particle] = []
    for clause in clauses:
        own = [_Particle(span.has(WordRole.YES), span, clause) for span in clause.spans if _is_particle(span, clause)]
        is_a_short_yes = len(clause.spans) == 2 and clause.spans[0].word in SUBJECTS and clause.says(*AUXILIARIES)
        if is_a_short_yes and not own and clause.opener != "but":
            own = [_Particle(True, clause.spans[1], clause)]
        for particle in own:
            # "No, I don't" counts as a single no.
            is_an_echo = found and found[-1].yes == particle.yes and clause.opener != "and"
            if not is_an_echo or particle.span.has(WordRole.YES, WordRole.NO) or particle.span.word in _NOTHING:
                found.append(particle)
    return found


def _is_particle(span: Span, clause: Clause) -> bool:
    if span.used or span.negated:
        return False
    if span.word in ("sure", "not", "never", "zero") and span.has(WordRole.YES, WordRole.NOT):
        return not clause.informative
    return span.has(WordRole.YES, WordRole.NO, WordRole.NONE)


def _is_an_answer(particle: _Particle, context: ReadContext, candidates: Candidates) -> bool:
    """ "I don't get it" says nothing of the question, and nor does the "no" of "no, the roof is 4 years old"."""
    _, span, clause = particle
    denies_a_verb = span.head == "not" and any(other.word in _DEEDS for other in clause.right_of(span)[:2])
    if denies_a_verb and (context.asks(YesNo) or context.asks(Records)):
        return False
    if span.has(WordRole.NOT) and any(edit.remove for edit in candidates.edits):
        return False
    return not any(
        found.key not in context.asked
        and context.has(found.key)
        and found.clause.sentence is clause.sentence
        and found.clause.opener not in ("but", "and")
        and not found.clause.has(WordRole.ALSO)
        for found in candidates.latest.values()
    )


def _assigned_in_order(
    particles: list[_Particle], switches: list[Key], context: ReadContext, candidates: Candidates
) -> list[tuple[Key, _Particle]]:
    first, named = particles[0], not candidates.latest.keys().isdisjoint(switches)
    if rest := [particle for particle in particles if particle.clause.has(WordRole.REST)]:
        return [(key, rest[-1]) for key in switches]
    if len(particles) == len(switches) and not (named and context.checklist):
        return list(zip(switches, particles, strict=True))
    if any(particle.yes != first.yes for particle in particles):
        return []
    is_for_all = len(switches) == 1 or any(
        clause.has(WordRole.ALL) or span.word == "neither" or (span.has(WordRole.NONE) and context.checklist)
        for _, span, clause in particles
    )
    return [(key, first) for key in switches if is_for_all or _answers_the_rest(first, switches, context, candidates)]


def _answers_the_rest(particle: _Particle, switches: list[Key], context: ReadContext, candidates: Candidates) -> bool:
    """ "Yes, no lapse" answers both questions. The first "no" of "no, no lapse" may only repeat the second."""
    given = [candidates.latest[key] for key in switches if key in candidates.latest]
    if len(switches) != 2 or len(given) != 1:
        return bool(context.checklist) and not (particle.yes or given)
    named = given[0]
    comes_first = particle.span.start < named.span.start
    if comes_first != (named.key == switches[1]):
        return False
    return not comes_first or named.value != particle.yes or named.clause.opener in ("but", "and")


def _answer(key: Key, particle: _Particle, clauses: list[Clause], context: ReadContext, candidates: Candidates) -> None:
    """A yes or a no to a question that is not itself yes-or-no: "any claims?", "any extras?"."""
    fact, (yes, span, clause) = context.facts[key], particle
    said = [other for each in clauses for other in each.spans]
    if isinstance(fact, Records):
        if not (fact.required or any(key in other.keys(Use.NOUN, Use.SIGN) and not other.negated for other in said)):
            _answer_a_list(key, particle, context, candidates)
    elif isinstance(fact, Several):
        if (not yes or len(fact.offered) == 1) and all(key not in each.keys(Use.ANSWERS) for each in clauses):
            candidates.find(key, [answer.value for answer in fact.offered] * yes, span, clause)
    elif fact.none and not yes and _says_nothing_else(said, key, context):
        for slot in (slot for slot in context.asking if key_of(slot) == key):
            candidates.find(key, None, span, clause).position = slot.position


def _answer_a_list(key: Key, particle: _Particle, context: ReadContext, candidates: Candidates) -> None:
    if not particle.yes:
        candidates.find(key, [], particle.span, particle.clause)
    elif not context.sheet.count(key.name):
        candidates.edits.append(Edit(slot=Slot(key.name, 0), value={}))


def _says_nothing_else(said: list[Span], key: Key, context: ReadContext) -> bool:
    """ "No updates" answers a question about years, and no other."""
    is_of_a_change = any(span.has(WordRole.CHANGE) for span in said) and key not in context.of_kind(Year)
    return not is_of_a_change and all(span.roles and not span.informative for span in said)


def read_checklists(clauses: list[Clause], context: ReadContext, candidates: Candidates) -> None:
    """`clauses` includes the asides, since an item that one of them names is left open."""
    asides = (clause for clause in clauses if clause.aside and not clause.is_taken_back)
    unsettled = {key for clause in asides for key in clause.keys(Use.NAMES)}
    clauses = [clause for clause in clauses if not clause.aside]
    unsettled |= _read_items(clauses, context, candidates)
    _read_particles(clauses, unsettled.intersection(context.checklist), context, candidates)
    if context.checklist and (closing := _closing(clauses, context, candidates)):
        for key in context.checklist:
            if key not in candidates.latest and key not in unsettled:
                candidates.find(key, *closing)
    _leave_open_what_is_implied(context, candidates)


def _read_items(clauses: list[Clause], context: ReadContext, candidates: Candidates) -> set[Key]:
    """Read the facts that are said to hold or not, and return those that are only named."""
    only_named = set()
    for span, clause in ((span, each) for each in clauses for span in each.spans):
        for key, use, _, _ in span.senses:
            if not isinstance(context.facts[key], YesNo) or use not in (Use.NAMES, Use.DENIES):
                continue
            if _is_asserted(span, clause, key):
                candidates.find(key, (use is Use.NAMES) != span.negated, span, clause, named=True)
            else:
                only_named.add(key)
    return only_named


def _leave_open_what_is_implied(context: ReadContext, candidates: Candidates) -> None:
    """ "A monitored alarm" does not say which alarm, so leave both open instead of setting them to no."""
    for key, found in list(candidates.latest.items()):
        fact = context.facts[key]
        if not (isinstance(fact, YesNo) and fact.said_of and found.named) or found.span.negated:
            continue
        bearers = [other for other in candidates.found if other.key in [Key(of.name) for of in fact.said_of]]
        if not any(other.value and other.clause is found.clause for other in bearers):
            candidates.withdraw([other for other in bearers if not (other.value or other.named)])


def _is_asserted(span: Span, clause: Clause, key: Key) -> bool:
    """Whether the item is said to be present or absent, not just named: "change the pool", "pool?"."""
    if clause.has(WordRole.UNSURE) or key in clause.keys(Use.DECOY):
        return False
    if span.negated or clause.has(WordRole.YES, WordRole.ADD):
        return True
    supposes = clause.says("had", "have", "has", "with", "how")
    return not (clause.has(WordRole.CHANGE) or (clause.closer == "?" and not supposes))


def _closing(clauses: list[Clause], context: ReadContext, candidates: Candidates) -> tuple[bool, Span, Clause] | None:
    """The value for the open checklist's unnamed items. Naming the items that are present means no for the rest."""
    for clause in clauses:
        is_bare = not (clause.informative or clause.has(WordRole.NO, WordRole.NOT, WordRole.UNSURE))
        is_for_all = is_bare and clause.has(WordRole.ALL, WordRole.REST) and not clause.says(*_VAGUE)
        if is_for_all or clause.has(WordRole.ALL_BUT):
            return (
                None if clause.says("both", "two") and len(context.checklist) > 2 else (True, clause.spans[0], clause)
            )
    for key, found in candidates.latest.items():
        is_listed = context.asked_with(key, context.checklist[0]) and (
            key in context.asked or not found.clause.corrects
        )
        # An unknown word may be another name for one of the items.
        is_open = any(other.has_unknown_words or other.has(WordRole.UNSURE) for other in found.clause.sentence)
        if is_listed and found.value and not is_open:
            return False, found.span, found.clause
    return None
