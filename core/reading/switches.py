"""Yes-or-no facts, checklists, and the plain yes or no that answers whatever is open."""

from core.facts.choices import Several, YesNo
from core.facts.edits import Edit, Slot
from core.facts.records import Records
from core.reading.clauses import Clause
from core.reading.findings import Notes
from core.reading.grammar import AUXILIARIES, SUBJECTS, Role
from core.reading.marks import Key, Mark, Use, When
from core.reading.scene import Scene

_Particle = tuple[bool, Mark, Clause]


def read_switches(clauses: list[Clause], scene: Scene, notes: Notes) -> None:
    unsure: set[Key] = set()
    for clause in clauses:
        for mark in clause.marks:
            for key, use, _, _ in mark.senses:
                if not isinstance(scene.facts[key], YesNo) or use not in (Use.NAMES, Use.DENIES):
                    continue
                if clause.has(Role.UNSURE) or not _is_asserted(mark, clause, key, scene):
                    unsure.add(key)
                else:
                    notes.find(key, (use is Use.NAMES) != mark.negated, mark, clause, named=True)
    _read_particles(clauses, scene, notes)
    _close_checklist(clauses, unsure, scene, notes)


def _is_asserted(mark: Mark, clause: Clause, key: Key, scene: Scene) -> bool:
    """As against merely named: "change the pool", "what about sprinklers?"."""
    if any(
        isinstance(other.value, When) and not other.used and (other.value.year or 0) > scene.today.year
        for other in clause.marks
    ):
        return False
    if mark.negated or clause.has(Role.YES, Role.ADD):
        return True
    if clause.has(Role.CHANGE) or (
        clause.closer == "?"
        and not any(m.word in ("if", "with") or m.end - m.start > 1 and m.word != "what" for m in clause.marks)
        and not any(m.word in ("had", "have", "has") for m in clause.marks)
    ):
        return False
    return (
        key in scene.asked
        or not any(other.unknown for other in clause.right_of(mark)[:1])
        and sum(m.unknown for m in clause.marks) < 3
    )


def _particles(clauses: list[Clause]) -> list[_Particle]:
    found: list[_Particle] = []
    for clause in clauses:
        own: list[_Particle] = []
        for mark in clause.marks:
            alone = not clause.telling and not clause.puzzling
            if mark.used or mark.negated:
                continue
            if Role.YES in mark.roles and (mark.word != "sure" or alone):
                own.append((True, mark, clause))
            elif Role.NO in mark.roles or (Role.NONE in mark.roles and not clause.puzzling):
                own.append((False, mark, clause))
            elif Role.NOT in mark.roles and alone and not own and mark.word in ("not", "never", "zero"):
                own.append((False, mark, clause))
        words = [mark.word for mark in clause.marks]
        if not own and len(words) == 2 and words[0] in SUBJECTS and words[1] in AUXILIARIES:
            own.append((True, clause.marks[1], clause))
        # "No, I don't" says it once.
        is_echo = (
            own
            and found
            and own[0][0] == found[-1][0]
            and not own[0][1].roles & {Role.YES, Role.NO}
            and clause.opener != "and"
        )
        found += own[1:] if is_echo else own
    return found


def _corrects_instead(clause: Clause, scene: Scene, notes: Notes) -> bool:
    """The "no" of "no, the roof is 4 years old" answers nothing."""
    return any(
        found.key not in scene.asked
        and scene.has(found.key)
        and found.clause.sentence is clause.sentence
        and found.clause.opener not in ("but", "and")
        and not found.clause.has(Role.ALSO)
        for found in notes.latest.values()
    )


def _read_particles(clauses: list[Clause], scene: Scene, notes: Notes) -> None:
    particles = [found for found in _particles(clauses)[:12] if not _corrects_instead(found[2], scene, notes)]
    if not particles:
        return
    switches = [key for key in scene.asked if isinstance(scene.facts[key], YesNo)]
    still_open = [key for key in switches if key not in notes.latest]
    said, mark, clause = particles[0]
    agreed = all(other[0] == said for other in particles)
    if rest := [found for found in particles if found[2].has(Role.REST)]:
        answers = [(key, rest[-1]) for key in still_open]
    elif len(particles) == len(still_open) == len(switches) > 1:
        answers = list(zip(still_open, particles, strict=True))
    elif len(particles) == len(switches) > 1 and not scene.checklist:
        answers = [pair for pair in zip(switches, particles, strict=True) if pair[0] in still_open]
    elif not agreed:
        return
    elif switches and _answers_all(particles, switches, still_open, scene, notes):
        answers = [(key, particles[0]) for key in still_open]
    elif (
        still_open
        and len(switches) == 2
        and len(still_open) == 1
        and _answers_the_other(particles[0], switches, still_open[0], notes)
    ):
        answers = [(still_open[0], particles[0])]
    else:
        answers = []
        if not switches:
            _answer_other_kind(particles[0], clauses, scene, notes)
    for key, (value, mark, clause) in answers:
        notes.find(key, value, mark, clause)


def _answers_all(
    particles: list[_Particle], switches: list[Key], still_open: list[Key], scene: Scene, notes: Notes
) -> bool:
    said, _, clause = particles[0]
    if len(switches) == 1:
        return True
    if any(
        other.has(Role.ALL, Role.REST)
        or Role.NONE in mark.roles
        and (mark.word == "neither" or scene.rows[switches[0]].checklist)
        for _, mark, other in particles
    ):
        return True
    return not said and scene.rows[switches[0]].checklist and len(still_open) == len(switches)


def _answers_the_other(particle: _Particle, switches: list[Key], key: Key, notes: Notes) -> bool:
    """ "Yes, no lapse" answers both questions. The "no" of "no, no lapse" may only be an echo."""
    said, mark, clause = particle
    other = notes.latest[next(named for named in switches if named != key)]
    if (mark.start < other.mark.start) != (key == switches[0]):
        return False
    return (
        other.value != said
        or (other.clause if key == switches[0] else clause).opener in ("but", "and")
        or key != switches[0]
    )


def _answer_other_kind(particle: _Particle, clauses: list[Clause], scene: Scene, notes: Notes) -> None:
    said, mark, clause = particle
    for key in scene.asked:
        fact = scene.facts[key]
        if any(found.name == key.name for found in notes.latest):
            continue
        if isinstance(fact, Records) and not fact.required:
            if any(other.keys(Use.NOUN, Use.SIGN) and not other.negated for each in clauses for other in each.marks):
                continue
            if said and not scene.sheet.count(key.name):
                notes.edits.append(Edit(slot=Slot(key.name, 0), value={}))
                mark.used = True
            elif not said and not any(other.puzzling and other.opener == "but" for other in clauses):
                notes.find(key, [], mark, clause)
        elif isinstance(fact, Several) and not any(key in other.keys(Use.ANSWERS) for other in clauses):
            if not said or len(fact.offered) == 1:
                notes.find(key, [answer.value for answer in fact.offered if said], mark, clause)
        elif (
            fact.none
            and not said
            and not any(other.telling or other.puzzling for other in clauses)
            and not fact.because
        ):
            notes.edits += [
                Edit(slot=slot, value=None) for slot in scene.asking if (slot.name, slot.field) == (key.name, key.field)
            ]
            mark.used = True


def _close_checklist(clauses: list[Clause], unsure: set[Key], scene: Scene, notes: Notes) -> None:
    """Naming what is there says that the rest is not."""
    items = [key for key in scene.asked if key in scene.rows and scene.rows[key].checklist]
    if not items or not clauses:
        return
    everything = next(
        (
            clause
            for clause in clauses
            if clause.has(Role.ALL, Role.REST)
            and not clause.puzzling
            and not clause.telling
            and not clause.has(Role.NO, Role.NOT, Role.UNSURE)
        ),
        None,
    )
    excepting = next(
        (
            clause
            for clause in clauses
            if any(Role.NOT in m.roles and m.word in ("all", "everything") for m in clause.marks)
        ),
        None,
    )
    present = next(
        (
            found
            for key, found in notes.latest.items()
            if scene.row_mates(key, items[0]) and found.value and not found.clause.corrects
        ),
        None,
    ) or next((found for key, found in notes.latest.items() if key in items and found.value), None)
    if clause := everything or excepting:
        if len(items) > 2 and any(mark.word == "both" for mark in clause.marks):
            return
        value, mark = True, clause.marks[0]
    elif present and not _may_name_another(clauses, present.clause):
        value, mark, clause = False, present.mark, present.clause
    else:
        return
    for key in items:
        if key not in notes.latest and key not in unsure:
            notes.find(key, value, mark, clause)


def _may_name_another(clauses: list[Clause], answer: Clause) -> bool:
    """An unknown word may be another name for one of the items."""
    for clause in answer.sentence:
        if clause.aside and clause.keys(Use.NAMES) or clause.has(Role.UNSURE) and not clause.telling:
            return True
        if (
            clause.puzzling
            and not clause.telling
            and not clause.aside
            and len(clause.marks) <= 4
            and clause.marks[-1].unknown
            and clause.marks[0].word not in SUBJECTS
        ):
            return True
    return False
