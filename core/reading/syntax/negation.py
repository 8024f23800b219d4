"""Which marks a "no", a "not" or a "remove" bears on."""

from itertools import pairwise

from core.facts.choices import Several, YesNo
from core.reading.grammar import ARTICLES, COPULAS, HAVING, SUBJECTS, Role
from core.reading.marks import Key, Mark, Sense, Use, When
from core.reading.scene import Scene
from core.reading.syntax.clauses import Clause

LONGEST_SERIES_CLAUSES = 7

_NEGATORS = (Role.NO, Role.NOT, Role.REMOVE)
_OPENS_A_DENIAL = frozenset({"no", "not", "never", "without"})
_ALMOST_NEVER = frozenset({"hardly", "rarely", "seldom", "barely", "scarcely"})
_DOUBTING = frozenset({"doubt", "doubtful", "unlikely", "deny", "rule", "lying"})
_WITHIN_ONE_DENIAL = ARTICLES | HAVING | {"got", "been", "went", "gone", "ever", "filed", "made", "need", "want"}
_AFTER_INTERJECTION = SUBJECTS | COPULAS | {"im", "the", "my", "our", "just", "only", "a", "an", "make", "not", "never"}
_WITHIN_SERIES = frozenset(
    {"or", "any", "either", "anything", "like", "that", "coverage", "in", "at", "past", "last", "/"}
)


def negate(clauses: list[Clause], scene: Scene) -> None:
    for at, clause in enumerate(clauses):
        _find_removing_verbs(clause)
        if _answers_follow_labels(clause):
            continue
        clause.aside = clause.aside or _is_tangled(clause, scene) or _doubts_a_denial(clause)
        for mark in clause.marks:
            if mark.word in _OPENS_A_DENIAL and mark.senses and mark.end - mark.start > 1:
                _spread(mark, clause, clause.sentence[clause.sentence.index(clause) + 1 :])
            if mark.has(*_NEGATORS) and not _stands_alone(mark, clause):
                last = _reach(mark, clause, scene)
                if last and last is clause.telling[-1]:
                    _carry_on(last, mark, clause, clauses[at + 1 : at + 1 + LONGEST_SERIES_CLAUSES], scene)


def _is_tangled(clause: Clause, scene: Scene) -> bool:
    """ "Never been without insurance" and "never let my insurance lapse" do not deny the insurance."""
    is_denied = False
    for mark in clause.marks:
        before = {other.word for other in clause.left_of(mark)} if mark.word == "without" or mark.senses else set()
        if mark.word == "without" and before & {"not", "never", *_ALMOST_NEVER}:
            return True
        if mark.keys(Use.DENIES) and before & _ALMOST_NEVER:
            return True
        if mark.telling:
            after = clause.beside(mark, 1)
            switches = [key for key in after.keys(Use.NAMES) if isinstance(scene.facts[key], YesNo)]
            is_weak = any(
                sense.vague and sense.key != key and scene.row_mates(sense.key, key)
                for sense in mark.senses
                for key in switches
            )
            if is_denied and is_weak and not _go_together(mark, after, scene):
                return True
            is_denied = False
        elif mark.has(*_NEGATORS) and not _stands_alone(mark, clause):
            # "Don't have no pool" denies it once.
            if is_denied and not mark.has(Role.NO) and any(other.telling for other in clause.right_of(mark)):
                return True
            is_denied = mark.word in _OPENS_A_DENIAL
    return False


def _doubts_a_denial(clause: Clause) -> bool:
    """ "Can't say no claims", "I doubt it never lapsed" and "not exactly spotless" say neither yes nor no."""
    doubt: Mark | None = None
    between: set[str] = set()
    for mark in clause.marks:
        if doubt and _is_doubted(mark, doubt, between, clause):
            return True
        if mark.telling and not (mark.word == "claim" and clause.beside(mark, -1) is doubt):
            doubt = None
        elif mark.word in _DOUBTING or (mark.word in ("not", "never") and mark.has(Role.NOT, Role.UNSURE)):
            doubt, between = mark, set()
        else:
            between.add(mark.word)
    return False


def _is_doubted(mark: Mark, doubt: Mark, between: set[str], clause: Clause) -> bool:
    is_direct = doubt.has(Role.NOT) and between <= _WITHIN_ONE_DENIAL
    if mark.keys(Use.DENIES):
        return not is_direct  # "I'm not uninsured" is plain enough.
    if mark.has(Role.NO, Role.NONE):
        # "Don't have no pool" denies it once.
        return not (is_direct and between and mark.word in ("no", "none", "nothing"))
    if mark.word in ("not", "never"):
        is_stressed = mark.word == doubt.word and doubt.has(Role.NOT) and not between
        return not (is_stressed or mark.has(Role.UNSURE))
    # "Can't say I've had any claims" tells of none.
    is_untold = bool(mark.keys(Use.NOUN)) and not any(other.value for other in clause.marks)
    return (is_untold and not doubt.has(Role.NOT)) or mark.word in _DOUBTING


def _spread(phrase: Mark, clause: Clause, following: list[Clause]) -> None:
    """The "no" of a phrase that is itself an answer reaches past it: "no loan or lease"."""
    series = [other for other in following if other.opener == "," and other.marks[0].word not in SUBJECTS]
    if not any(other.says("or") for other in series):
        series = []
    own = {sense.key for sense in phrase.senses}
    is_linked = False
    for mark in clause.right_of(phrase):
        if mark.telling:
            if not is_linked or mark.value or mark.word in _OPENS_A_DENIAL:
                return
            mark.negated, is_linked = True, False
        elif mark.word == "or" or (mark.word == "/" and own.intersection(clause.beside(mark, 1).keys(Use.ANSWERS))):
            is_linked = True
    for mark in (mark for other in series for mark in other.telling):
        mark.negated = mark.word not in _OPENS_A_DENIAL and bool(own.intersection(mark.keys(Use.ANSWERS)))


def _find_removing_verbs(clause: Clause) -> None:
    """ "Take Sam off", "scratch that claim"."""
    for mark in clause.marks:
        if mark.word in ("take", "took", "leave", "knock"):
            if any(other.word in ("off", "out", "down") for other in clause.right_of(mark)):
                mark.roles |= {Role.REMOVE}
        elif mark.word in ("scratch", "strike") and any(other.keys(Use.NOUN) for other in clause.right_of(mark)[:2]):
            mark.roles = frozenset({Role.REMOVE})


def _answers_follow_labels(clause: Clause) -> bool:
    """ "Pool: no", or "pool no trampoline yes". Each particle then belongs to the label before it."""
    marks = [mark for mark in clause.marks if not mark.filler]
    pairs = [
        (label, particle)
        for label, particle in pairwise(marks)
        if label.keys(Use.NAMES, Use.NOUN, Use.ANSWERS) and particle.has(Role.YES, Role.NO, Role.NONE)
    ]
    if not pairs:
        return False
    before, after = clause.left_of(pairs[0][0]), clause.right_of(pairs[-1][1])
    if clause.beside(pairs[0][1], -1).word == ":" and clause.beside(pairs[0][0], -1).word in ("/", "or"):
        # "Accidents/tickets: none".
        pairs += [(mark, pairs[0][1]) for mark in before if mark.telling]
        before = []
    if any(mark.telling for mark in (*before, *after)) or any(mark.has(*_NEGATORS) for mark in before):
        return False
    for label, particle in pairs:
        label.negated, particle.used = not particle.has(Role.YES), True
    return True


def _stands_alone(negator: Mark, clause: Clause) -> bool:
    """It is an answer of its own: "no, it's 4", "electrical never hvac 2022"."""
    if negator.senses and clause.beside(negator, -1).keys(Use.NAMES):
        return True
    after = clause.beside(negator, 1)
    is_grammar = bool(after.roles - {Role.FILLER}) and not after.senses
    return negator.has(Role.NO) and (
        not after.word or bool(after.value) or after.word in _AFTER_INTERJECTION or is_grammar
    )


def _reach(negator: Mark, clause: Clause, scene: Scene) -> Mark | None:
    """Negate what follows it, and give the last mark reached."""
    last, linked = None, False
    for mark in clause.right_of(negator):
        if mark.telling:
            if isinstance(mark.value, When) and mark.value.vague and len(clause.telling) > 1:
                continue
            has_own_answer = clause.beside(mark, 1).has(Role.YES)
            if last and (has_own_answer or not (linked or _go_together(last, mark, scene))):
                break
            mark.negated, negator.used, last, linked = True, True, mark, False
        elif mark.word in ("or", "/"):
            linked = True
        elif last and (mark.has(Role.ONLY, Role.ADD, Role.YES) or mark.word in ("with", "has", "have", "keep")):
            break
        elif mark.unknown and negator.has(Role.NO):
            negator.used = True
    if not (negator.used or negator.senses or negator.has(Role.NO) or negator.word == "zero"):
        # Nothing follows, so it is about what came before: "a pool we don't have", "the Civic was sold".
        earlier = next((mark for mark in clause.left_of(negator) if mark.telling), None)
        if earlier and not any(mark.unknown for mark in clause.right_of(negator)):
            earlier.negated = negator.used = True
    return last


def _go_together(one: Mark, other: Mark, scene: Scene) -> bool:
    """Neighbors under one negation: "no water claims", "no pool trampoline or stove"."""

    def related(first: Sense, second: Sense) -> bool:
        if first.key.name == second.key.name and scene.is_event(first.key):
            return True
        return (first.key == second.key and second.use is Use.NAMES) or _are_listed_together(
            first.key, second.key, scene
        )

    return one.end == other.start and any(related(first, second) for first in one.senses for second in other.senses)


def _are_listed_together(one: Key, other: Key, scene: Scene) -> bool:
    if not scene.row_mates(one, other):
        return False
    return scene.rows[one].checklist or scene.rows[one].together or isinstance(scene.facts[one], Several)


def _carry_on(last: Mark, negator: Mark, first: Clause, following: list[Clause], scene: Scene) -> None:
    """Through a series: "no pool, trampoline or wood stove". Without the "or", the later items are in doubt."""
    series: list[Clause] = []
    takes_a_list = negator.has(Role.REMOVE) or first.beside(negator, 1).word in ("to", "on")
    for clause in following:
        if clause.opener not in (",", "and") or not _is_next_item(last, clause, negator, scene):
            break
        series.append(clause)
        if clause.opener == "and" or clause.says("or"):
            break
    for clause in series:
        for mark in clause.telling:
            is_closed = series[-1].opener == "and" and not isinstance(scene.facts[mark.senses[0].key], YesNo)
            if series[-1].says("or") or takes_a_list or is_closed or mark.keys(Use.NOUN):
                mark.negated = True
                clause.marks[0].roles |= negator.roles & {Role.REMOVE}
            else:
                clause.aside = True


def _is_next_item(last: Mark, clause: Clause, negator: Mark, scene: Scene) -> bool:
    def follows(one: Sense, other: Sense) -> bool:
        if one.use is Use.NOUN:
            return one.key == other.key
        may_be_null = one.use is Use.NAMES and scene.facts[one.key].none is not None
        return _are_listed_together(one.key, other.key, scene) or (may_be_null and scene.row_mates(one.key, other.key))

    # "No pool and a trampoline" has a trampoline.
    is_plainly_one = negator.has(Role.REMOVE) or clause.says("or")
    allowed = _WITHIN_SERIES | ({"a", "an", "the", "too", "please"} if is_plainly_one else set())
    if any(mark.value or not (mark.senses or mark.word in allowed) for mark in clause.marks):
        return False
    if clause.keys(Use.NOUN) and len(clause.telling) > 1 and not is_plainly_one:
        return False
    items = clause.telling
    return bool(items) and all(
        any(follows(one, other) for one in last.senses for other in mark.senses) for mark in items
    )
