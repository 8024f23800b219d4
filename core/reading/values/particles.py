"""The plain yes or no, which answers whatever is open."""

from typing import NamedTuple

from core.facts.choices import Several, YesNo
from core.facts.edits import Edit, Slot
from core.facts.records import Records
from core.reading.findings import Finding, Notes
from core.reading.grammar import AUXILIARIES, SUBJECTS, Role
from core.reading.marks import Key, Mark, Use, key_of
from core.reading.scene import Scene
from core.reading.syntax.clauses import Clause
from core.reading.tokens import spaced

MOST_PARTICLES = 12
_DEEDS = spaced("want wanna need like prefer get see give show tell help choose pick check look looking going gonna")


class _Particle(NamedTuple):
    yes: bool
    mark: Mark
    clause: Clause


def read_particles(clauses: list[Clause], scene: Scene, notes: Notes) -> None:
    particles = [found for found in _particles(clauses)[:MOST_PARTICLES] if not _opens_correction(found, scene, notes)]
    if any(isinstance(scene.facts[key], YesNo | Records) for key in scene.asked):
        particles = [found for found in particles if not _denies_a_deed(found)]
    # Beside a removal, "we never filed it" gives the reason and answers nothing.
    if any(edit.remove for edit in notes.edits):
        particles = [found for found in particles if found.mark.has(Role.YES, Role.NO, Role.NONE)]
    if not particles:
        return
    if switches := [key for key in scene.asked if isinstance(scene.facts[key], YesNo)]:
        for key, particle in _dealt(particles, switches, scene, notes):
            if key not in notes.latest:
                notes.find(key, *particle)
    elif len({particle.yes for particle in particles}) == 1:
        for key in scene.asked:
            if not any(found.name == key.name for found in notes.latest):
                _answer(key, particles[0], clauses, scene, notes)


def _particles(clauses: list[Clause]) -> list[_Particle]:
    found: list[_Particle] = []
    for clause in clauses:
        own = [_Particle(mark.has(Role.YES), mark, clause) for mark in clause.marks if _is_particle(mark, clause)]
        if not own and len(clause.marks) == 2 and clause.marks[0].word in SUBJECTS and clause.says(*AUXILIARIES):
            own = [_Particle(True, clause.marks[1], clause)]
        for particle in own:
            # "No, I don't" says it once.
            repeats = found and found[-1].yes == particle.yes and clause.opener != "and"
            if (
                not repeats
                or particle.mark.has(Role.YES, Role.NO)
                or particle.mark.word in ("neither", "none", "nothing")
            ):
                found.append(particle)
    return found


def _is_particle(mark: Mark, clause: Clause) -> bool:
    if mark.used or mark.negated:
        return False
    if mark.word in ("sure", "not", "never", "zero") and mark.has(Role.YES, Role.NOT):
        return not clause.telling and not clause.puzzling
    return mark.has(Role.YES, Role.NO) or (mark.has(Role.NONE) and not clause.puzzling)


def _denies_a_deed(particle: _Particle) -> bool:
    """ "I don't want to" and "I don't get it" do not say whether something is so."""
    mark, clause = particle.mark, particle.clause
    is_bare_not = mark.word == "not" and mark.end - mark.start == 1
    return is_bare_not and any(other.word in _DEEDS for other in clause.right_of(mark)[:2])


def _opens_correction(particle: _Particle, scene: Scene, notes: Notes) -> bool:
    """The "no" of "no, the roof is 4 years old" answers nothing."""
    return any(
        found.key not in scene.asked
        and scene.has(found.key)
        and found.clause.sentence is particle.clause.sentence
        and found.clause.opener not in ("but", "and")
        and not found.clause.has(Role.ALSO)
        for found in notes.latest.values()
    )


def _dealt(particles: list[_Particle], switches: list[Key], scene: Scene, notes: Notes) -> list[tuple[Key, _Particle]]:
    first, named = particles[0], [key for key in switches if key in notes.latest]
    if rest := [particle for particle in particles if particle.clause.has(Role.REST)]:
        return [(key, rest[-1]) for key in switches]
    if len(particles) == len(switches) and not (named and scene.checklist):
        return list(zip(switches, particles, strict=True))
    if any(particle.yes != first.yes for particle in particles):
        return []
    if len(switches) == 1 or any(_is_sweeping(particle, scene) for particle in particles):
        return [(key, first) for key in switches]
    if scene.checklist and not first.yes and not named:
        return [(key, first) for key in switches]
    if len(switches) == 2 and len(named) == 1 and _answers_the_other(first, notes.latest[named[0]], switches):
        return [(key, first) for key in switches]
    return []


def _is_sweeping(particle: _Particle, scene: Scene) -> bool:
    mark = particle.mark
    return particle.clause.has(Role.ALL) or mark.word == "neither" or (mark.has(Role.NONE) and bool(scene.checklist))


def _answers_the_other(particle: _Particle, named: Finding, switches: list[Key]) -> bool:
    """ "Yes, no lapse" answers both questions. The "no" of "no, no lapse" may only be an echo."""
    comes_first = particle.mark.start < named.mark.start
    if comes_first != (named.key == switches[1]):
        return False
    return not comes_first or named.value != particle.yes or named.clause.opener in ("but", "and")


def _answer(key: Key, particle: _Particle, clauses: list[Clause], scene: Scene, notes: Notes) -> None:
    """A yes or a no to a question that is not itself yes-or-no: "any claims?", "any extras?"."""
    fact, (yes, mark, clause) = scene.facts[key], particle
    if isinstance(fact, Records):
        described = any(
            key in other.keys(Use.NOUN, Use.SIGN) and not other.negated for each in clauses for other in each.marks
        )
        if fact.required or described:
            return
        if yes and not scene.sheet.count(key.name):
            notes.edits.append(Edit(slot=Slot(key.name, 0), value={}))
        elif not yes and not any(other.puzzling and other.opener == "but" for other in clauses):
            notes.find(key, [], mark, clause)
    elif isinstance(fact, Several):
        if (not yes or len(fact.offered) == 1) and not any(key in other.keys(Use.ANSWERS) for other in clauses):
            notes.find(key, [answer.value for answer in fact.offered if yes], mark, clause)
    elif fact.none and not yes and not any(other.telling or other.puzzling for other in clauses):
        notes.edits += [Edit(slot=slot, value=None) for slot in scene.asking if key_of(slot) == key]
