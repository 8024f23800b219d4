"""A form's label for a person says who they are, whatever its words mean elsewhere: "Named insured: Pat Lee"."""

from itertools import takewhile

from core.facts.choices import YesNo
from core.reading.grammar import COPULAS
from core.reading.marks import Mark, Use
from core.reading.scene import Scene
from core.reading.syntax.clauses import Clause


def blank_labels(clause: Clause, scene: Scene) -> None:
    for name in (mark for mark in clause.marks if mark.name):
        is_after_a_dash = clause.opener == "-" and name is clause.marks[0]
        before = clause.before.marks[::-1] if clause.before and is_after_a_dash else clause.left_of(name)
        for mark in takewhile(_may_be_in_a_label, before):
            if any(isinstance(scene.facts[key], YesNo) for key in mark.keys(Use.NAMES)):
                mark.become_filler()


def _may_be_in_a_label(mark: Mark) -> bool:
    return mark.word == ":" or mark.word in COPULAS or bool(mark.keys(Use.NAMES, Use.NOUN))
