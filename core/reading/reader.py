"""Reads a typed message, by kind of fact and the words declared on each fact.

The message is cut into tokens, the scanners mark what they recognize, and the marks are grouped into clauses. Values
then find their facts, surest first, and a list's fields find their records. Whatever is left over is reported.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from core.events import MAX_MESSAGE_CHARS
from core.facts.edits import Slot
from core.facts.sheet import Sheet
from core.reading import corrections, leftovers
from core.reading.bare import read_bare
from core.reading.clauses import Clause, split
from core.reading.findings import Finding, Notes
from core.reading.marks import Use
from core.reading.mentions import Mention, gather
from core.reading.named import read_denied, read_named, read_only
from core.reading.negation import negate
from core.reading.ordinals import name_places
from core.reading.people import read_names, read_pointers
from core.reading.reading import Reading
from core.reading.records import Placer
from core.reading.removals import read_empty_lists, read_removals
from core.reading.scanning import scan
from core.reading.scene import Scene
from core.reading.selections import read_selections
from core.reading.senses import settle
from core.reading.switches import read_switches
from core.reading.tokens import Message
from core.reading.writing import write

MOST_DOUBTS = 3


class Analysis(NamedTuple):
    message: Message
    clauses: list[Clause]
    notes: Notes


def read(text: str, sheet: Sheet, *, asking: Sequence[Slot] = (), recent: Sequence[Slot] = ()) -> Reading:
    """`asking` is what the open question wants, and `recent` what the last turn saved."""
    scene = Scene(sheet, asking, recent)
    message, clauses, notes = analyze(text, scene)
    stated = [clause for clause in clauses if not clause.aside]
    return Reading(
        edits=tuple(notes.edits),
        doubts=tuple(notes.doubts[:MOST_DOUBTS]),
        mentioned=tuple(dict.fromkeys(leftovers.mentioned(stated, scene, notes))),
        unread=leftovers.unread(clauses, message, scene, notes),
    )


def topic(text: str, sheet: Sheet) -> list[Slot]:
    """The facts that a side question is about: those it names, or else those whose answers it uses."""
    scene = Scene(sheet)
    senses = [sense for mark in scan(Message(text[:MAX_MESSAGE_CHARS]), scene) for sense in mark.senses]
    for uses, vague in (
        ({Use.NAMES, Use.UNIT, Use.ANSWERS}, False),
        ({Use.NOUN}, False),
        ({Use.NAMES, Use.ANSWERS}, True),
    ):
        keys = [sense.key for sense in senses if sense.use in uses and sense.vague == vague]
        if keys := [key for key in keys if not scene.is_event(key)] or keys:
            return [key._replace(position=0) if key.field else key for key in dict.fromkeys(keys)]
    return []


def analyze(text: str, scene: Scene) -> Analysis:
    message = Message(text[:MAX_MESSAGE_CHARS])
    clauses = split(scan(message, scene), message)
    settle(clauses, scene)
    name_places(clauses, scene)
    negate(clauses, scene)
    corrections.mark_quoted_values(clauses)
    stated, notes = [clause for clause in clauses if not clause.aside], Notes()
    for step in (
        read_removals,
        read_pointers,
        read_names,
        read_named,
        read_bare,
        read_denied,
        read_only,
        read_selections,
        read_empty_lists,
    ):
        step(stated, scene, notes)
    leftovers.read_free_text(stated, message, scene, notes)
    read_switches(stated, scene, notes)
    corrections.pin_records(scene, notes)
    _write(stated, scene, notes)
    return Analysis(message, clauses, notes)


def _write(clauses: list[Clause], scene: Scene, notes: Notes) -> None:
    plain, by_clause = Mention(), defaultdict[Clause, list[Finding]](list)
    for finding in sorted(notes.findings, key=lambda finding: finding.mark.start):
        by_clause[finding.clause].append(finding)
        if finding.key.field is None:
            plain.take(finding, scene)
    write(list(plain.findings.values()), None, scene, notes)
    for records in scene.lists.values():
        if mentions := gather(records, clauses, by_clause, scene):
            Placer(records, scene, notes).place(mentions)
