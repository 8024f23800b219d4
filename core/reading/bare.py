"""Values that name no fact. They go to the open question, the record being described, or the only fact they fit."""

from collections import defaultdict

from core.facts.choices import Choice
from core.facts.dates import Date
from core.facts.numbers import Age, Amount, Number, Year
from core.facts.places import Zip
from core.facts.records import Position
from core.facts.texts import Name
from core.reading import corrections
from core.reading.clauses import Clause
from core.reading.findings import Notes
from core.reading.fitting import fit, is_year
from core.reading.grammar import Role
from core.reading.marks import Fields, Key, Literal, Mark, Quantity, Use, When, key_of
from core.reading.named import is_bound, is_excepted, is_loose, note
from core.reading.scene import Scene

RECENT_YEARS = 12
"""In an event, a four-digit number from these years is its year, and any other may be its amount."""
SMALLEST_TELLING_NUMBER = 100


def read_bare(clauses: list[Clause], scene: Scene, notes: Notes) -> None:
    loose = [
        (mark, clause)
        for clause in clauses
        for mark in clause.marks
        if is_loose(mark) and not _is_name(mark) and not _is_of_something_else(mark, clause, scene)
    ]
    for mark, clause in loose:
        if mark.value is not None:
            corrections.by_old_value(mark, clause, scene, notes)
    _share_among_twins([(m, c) for m, c in loose if not m.used and not _takes_back(m, c, scene)], clauses, scene, notes)
    for mark, clause in loose:
        if not mark.used and not corrections.just_said(mark, clause, scene, notes):
            _place(mark, clause, scene, notes)


def _is_name(mark: Mark) -> bool:
    return isinstance(mark.value, Literal) and mark.value.kind is Name


def _is_of_something_else(mark: Mark, clause: Clause, scene: Scene) -> bool:
    """ "3 bedrooms", "my dog is 6", "bought it in 2015"."""
    value, left = mark.value, clause.left_of(mark)
    if value is None:
        return (
            clause.puzzling
            or any(
                other.telling
                and not other.used
                and other is not mark
                and not other.keys(Use.NOUN)
                and not isinstance(other.value, Fields)
                for other in clause.marks
            )
            or any(
                other.negated or other.keys(Use.NOUN) and not scene.sheet.records(other.keys(Use.NOUN)[0].name).required
                for other in clause.marks
            )
        )
    if not isinstance(value, Quantity | When):
        return False
    if is_bound(mark, clause):
        return True
    if isinstance(value, Quantity):
        has_unit = any(other.unknown for other in clause.right_of(mark)[:1]) and not value.span
        small = value.number < SMALLEST_TELLING_NUMBER and not value.money
        if (has_unit and not (is_year(value, scene.today) and clause.topics) and not value.money) or (
            small and clause.puzzling and not value.span
        ):
            return True
        if small and any(other.word == "im" for other in left[:1]) and not value.span:
            return True
        subject = len(left) > 1 and left[0].word in ("is", "was", "are") and left[1].unknown
        if subject and not clause.topics:
            return True
    return False


def _is_foreign(mark: Mark, key: Key, clause: Clause, scene: Scene) -> bool:
    """Its clause is about some other fact, so the value is too."""
    if key in clause.keys(Use.DECOY):
        return True
    if not isinstance(mark.value, Quantity | When):
        return False
    left = clause.left_of(mark)
    dated = (
        bool(left)
        and left[0].word in ("in", "on", "since", "for", "until")
        or getattr(mark.value, "tense", "") == "ago"
        or (isinstance(mark.value, When) and mark.value.day is None)
    )
    for other in left if not isinstance(scene.facts[key], Zip) else ():
        keys = other.keys(Use.NAMES, Use.ANSWERS, Use.NOUN)
        if keys and not any(
            k == key or scene.row_mates(k, key) or (k.name == key.name and (scene.is_event(key) or k.field is None))
            for k in keys
        ):
            if scene.is_event(key) and other.keys(Use.KIN):
                continue
            return dated or (bool(other.keys(Use.NAMES)) and not other.used)
        if other.telling:
            break
    return False


def _takes_back(mark: Mark, clause: Clause, scene: Scene) -> bool:
    return (
        Role.OOPS in clause.cues
        and mark.value is not None
        and (
            clause.before is not None
            and bool(clause.before.telling or clause.before.before)
            or bool(corrections.recent_slots(mark, scene))
        )
    )


def _share_among_twins(loose: list[tuple[Mark, Clause]], clauses: list[Clause], scene: Scene, notes: Notes) -> None:
    """Like facts asked together take one value for all, or one each in order: "500 for both", "2018, 2019, never"."""
    twins = [key for key in scene.asked if any(key != other and scene.twins(key, other) for other in scene.asked)]
    if not twins:
        return
    scopes: dict[int, list[tuple[Mark, Clause]]] = defaultdict(list)
    scope_of: dict[Clause, int] = {}
    scope = 0
    for clause in clauses:
        scope += any(isinstance(mark.value, Fields) or mark.nth for mark in clause.marks)
        scope_of[clause] = scope
    for mark, clause in loose:
        found = fit(mark, twins[0], scene)
        if found and not _is_foreign(mark, twins[0], clause, scene) and (found.snug or not clause.corrects):
            scopes[scope_of[clause]].append((mark, clause))
    named: dict[int, set[Key]] = defaultdict(set)
    for finding in notes.findings:
        named[scope_of.get(finding.clause, 0)].add(finding.key)
    for clause in clauses:
        named[scope_of[clause]].update(
            key
            for mark in clause.marks
            if mark.negated
            for key in mark.keys(Use.NAMES)
            if len(mark.senses) == 1 or is_excepted(mark, clause)
        )
    for scope, values in scopes.items():
        keys = [key for key in twins if key not in named[scope]]
        slots = [slot for slot in scene.asking if key_of(slot) in keys]
        if all(mark.value is None for mark, _ in values) and len(values) != len(keys):
            values = values[:1]
        if len(values) == 1 and (
            len(keys) in (1, len(twins))
            or values[0][1].has(Role.ALL, Role.REST)
            or values[0][0].value is None
            and values[0][1] is clauses[0]
            and len(clauses) > 1
            and clauses[1].opener == "but"
        ):
            pairs = [(values[0], key) for key in keys]
        elif len(values) == len(keys):
            pairs = list(zip(values, keys, strict=True))
        elif len(values) == len(slots):
            pairs = list(zip(values, slots, strict=True))
        else:
            continue
        for (mark, clause), slot in pairs:
            if found := fit(mark, key_of(slot), scene):
                note(key_of(slot), found, mark, clause, scene, notes).position = slot.position


def _place(mark: Mark, clause: Clause, scene: Scene, notes: Notes) -> None:
    asked = _open_keys(mark, clause, scene, notes)
    snug = [key for key in asked if (found := fit(mark, key, scene)) and found.snug]
    snug.sort(key=lambda key: not _is_natural(mark, key, clause, scene))
    cues = clause.cues
    recent = (
        corrections.recent_slots(mark, scene) if mark.value is not None and (clause.corrects or Role.NO in cues) else []
    )
    recent = [
        slot
        for slot in recent
        if key_of(slot) not in notes.latest and not _is_foreign(mark, key_of(slot), clause, scene)
    ]
    if recent and (not snug or Role.OOPS in cues):
        corrections.settle_on(recent, mark, clause, scene, notes)
    elif (
        recent
        and Role.ACTUALLY in cues
        and snug[0] in scene.asked
        and key_of(recent[0]) != snug[0]
        and len(notes.findings) == 0
    ):
        slot = next(slot for slot in scene.asking if key_of(slot) == snug[0])
        corrections.settle_on([*recent, slot], mark, clause, scene, notes)
    elif snug:
        _note(snug[0], mark, clause, scene, notes)
    elif mark.value is not None:
        _place_unasked(mark, clause, asked, scene, notes)


def _note(key: Key, mark: Mark, clause: Clause, scene: Scene, notes: Notes) -> None:
    if found := fit(mark, key, scene):
        note(key, found, mark, clause, scene, notes)


def _is_natural(mark: Mark, key: Key, clause: Clause, scene: Scene) -> bool:
    """Of the facts that could take a value, whether it looks like this one's."""
    fact, found = scene.facts[key], fit(mark, key, scene)
    if is_year(mark.value, scene.today) and isinstance(fact, Year | Amount):
        return isinstance(fact, Year) != any(other.word == "for" for other in clause.left_of(mark)[:2])
    return bool(found and found.direct)


def _open_keys(mark: Mark, clause: Clause, scene: Scene, notes: Notes) -> list[Key]:
    """What the value may be answering: a field of the record being described, or the open question."""
    lists = clause.topics | {key.name for key in scene.asked if key.field is None and key.name in scene.lists}
    lists |= {key.name for key in scene.asked if key.field and (clause.before or not isinstance(mark.value, Literal))}
    described = [
        key for key in scene.facts if key.field and key.name in lists and _is_plainly(mark, key, clause, scene)
    ]
    events = [key for key in described if scene.is_event(key)]
    asked = [key for key in scene.asked if not any(key != other and scene.twins(key, other) for other in scene.asked)]
    keys = [
        key
        for key in dict.fromkeys((*(key for key in events if key.name in clause.topics), *asked, *described))
        if not isinstance(scene.facts[key], Position) and not _is_foreign(mark, key, clause, scene)
    ]
    if isinstance(mark.value, Quantity) and mark.value.ordinal or mark.value is None:
        keys = [
            key
            for key in keys
            if key in scene.asked
            and (len(clause.telling) <= 1)
            and not (
                isinstance(scene.facts[key], Choice)
                and mark.value is not None
                and (
                    mark.word.isdigit()
                    or notes.findings
                    or sum(isinstance(scene.facts[k], Choice) for k in scene.asked) > 1
                )
            )
        ]
    if isinstance(mark.value, When) and mark.value.vague and len(clause.telling) > 1:
        return []
    return [key for key in keys if not _is_filled(key, mark, clause, scene, notes)]


def _is_plainly(mark: Mark, key: Key, clause: Clause, scene: Scene) -> bool:
    """A field that was not asked takes only a value that could be nothing else."""
    fact, found, value = scene.facts[key], fit(mark, key, scene), mark.value
    if not found or value is None or isinstance(fact, Choice):
        return False
    if scene.is_event(key):
        if isinstance(fact, Amount) and isinstance(value, Quantity):
            return value.money or value.number >= SMALLEST_TELLING_NUMBER
        return found.direct or not isinstance(value, Quantity) or bool(value.tense) or is_year(value, scene.today)
    if not isinstance(value, Quantity):
        return found.direct and not (isinstance(fact, Date) and not found.snug) or isinstance(value, Literal)
    if isinstance(fact, Age):
        return bool(value.span) and not value.tense
    if isinstance(fact, Year):
        return is_year(value, scene.today)
    return value.money if isinstance(fact, Amount) else bool(value.per_year)


def _is_filled(key: Key, mark: Mark, clause: Clause, scene: Scene, notes: Notes) -> bool:
    """The message already gave this fact, and has not gone on to another record."""
    if (last := notes.latest.get(key)) is None:
        return False
    if key.field is None:
        return True
    if not scene.is_event(key):
        return not clause.topics or last.clause is clause and len(clause.telling) < 4
    if isinstance(scene.facts[key], Year) and isinstance(mark.value, Quantity) and not mark.value.tense:
        return mark.value.number < scene.today.year - RECENT_YEARS
    return False


def _place_unasked(mark: Mark, clause: Clause, asked: list[Key], scene: Scene, notes: Notes) -> None:
    value = mark.value
    ill_fitting = [key for key in asked if fit(mark, key, scene) and (key in scene.asked or scene.is_event(key))]
    twins = [key for key in scene.asked if key not in asked and key not in notes.latest and fit(mark, key, scene)]
    if isinstance(value, When) and value.vague or isinstance(value, Quantity) and value.ordinal:
        return
    if ill_fitting and not clause.corrects:
        if not clause.puzzling or not isinstance(value, Quantity):
            _note(ill_fitting[0], mark, clause, scene, notes)
        return
    if (twins and not clause.corrects) or _beside_its_mate(mark, clause, scene, notes):
        return
    if clause.puzzling and isinstance(value, Quantity | When) and not _is_zip_in_place(mark, clause):
        return
    # A bare answer to "I'll quote for Oregon. If it's kept elsewhere, tell me which".
    offered = [
        slot
        for slot in scene.recent
        if str(slot) in scene.sheet.followed and scene.facts[key_of(slot)].because and fit(mark, key_of(slot), scene)
    ]
    if offered and corrections.settle_on(offered, mark, clause, scene, notes):
        return
    keys = corrections.only_fit(mark, scene, notes, unset=not clause.corrects)
    if not keys and not clause.puzzling and (isinstance(value, Literal) or not scene.asking):
        keys = corrections.only_fit(mark, scene, notes, unset=False)
    keys = [key for key in keys if not _is_foreign(mark, key, clause, scene)]
    if not clause.corrects:
        keys = [
            key
            for key in keys
            if not isinstance(scene.facts[key], Year)
            and (not isinstance(scene.facts[key], Amount) or scene.asks_alongside(key))
        ]
        # Of several that are still to be asked, the first is what a person gives first.
        if isinstance(value, Literal) and not any(map(scene.has, keys)):
            keys = [key for key in keys if key.field is None] or keys
    elif sum(map(scene.has, keys)) >= 1:
        keys = list(filter(scene.has, keys))
    if keys and corrections.settle_on(keys, mark, clause, scene, notes):
        return
    if clause.corrects and not keys:
        recent = [
            slot
            for slot in corrections.recent_slots(mark, scene, snug=False)
            if not _is_foreign(mark, key_of(slot), clause, scene)
        ]
        if ill_fitting and not (recent and Role.OOPS in clause.cues):
            _note(ill_fitting[0], mark, clause, scene, notes)
        else:
            corrections.settle_on(recent, mark, clause, scene, notes)


def _is_zip_in_place(mark: Mark, clause: Clause) -> bool:
    is_five_digits = isinstance(mark.value, Quantity) and len(mark.value.digits) == 5
    return is_five_digits and any(
        other.word == "in" or isinstance(other.value, Literal) for other in clause.left_of(mark)[:1]
    )


def _beside_its_mate(mark: Mark, clause: Clause, scene: Scene, notes: Notes) -> bool:
    """A value next to the answer that it is usually asked with: "metal roof, 6 years old", "a 1998 townhome"."""
    near = [
        found.key
        for found in notes.latest.values()
        if found.clause is clause or (found.clause is clause.before and len(clause.telling) == 1)
    ]
    for key, fact in scene.facts.items():
        if (
            isinstance(fact, Number)
            and key not in notes.latest
            and any(scene.row_mates(key, mate) and not scene.twins(key, mate) for mate in near)
        ):
            found = fit(mark, key, scene)
            sound = (
                found
                and found.snug
                and (found.direct or isinstance(fact, Age))
                and not _is_foreign(mark, key, clause, scene)
            )
            if (
                found
                and sound
                and not (key.field and isinstance(fact, Year))
                and not scene.is_event(key)
                and not clause.puzzling
            ):
                note(key, found, mark, clause, scene, notes)
                return True
    return False
