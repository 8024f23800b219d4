"""Narrows each phrase to the senses that it can have where it stands."""

from itertools import pairwise

from core.facts.choices import Choice, YesNo
from core.facts.numbers import Age, Year
from core.reading.grammar import COPULAS, DEFINITE, POSSESSIVES, PRODUCT_WORDS, Role
from core.reading.marks import Key, Mark, Quantity, Sense, Use
from core.reading.scene import Scene
from core.reading.syntax.clauses import Clause
from core.reading.syntax.topics import OF_A_LIST
from core.reading.values.fitting import is_amount_choice


def narrow(clause: Clause, scene: Scene) -> None:
    named = {sense.key for mark in clause.marks for sense in mark.senses if sense.use is Use.NAMES and not sense.vague}
    lead = clause.before
    if lead and clause.opener and not any(mark.value or mark.keys(Use.ANSWERS) for mark in lead.marks):
        named.update(lead.keys(Use.NAMES))
    for mark in clause.marks:
        if mark.senses:
            possible = [sense for sense in mark.senses if _is_possible(sense, mark, clause, named, scene)]
            mark.senses = _likeliest(possible, named, scene)
    _mute_heading(clause, scene)
    _mute_scenery(clause, scene)
    _mark_old_answers(clause)


def _is_possible(sense: Sense, mark: Mark, clause: Clause, named: set[Key], scene: Scene) -> bool:
    key = sense.key
    if scene.is_event(key):
        is_live = key.name in clause.topics or scene.asks_about(key.name) or Key(key.name) in clause.keys(Use.NOUN)
        return is_live and (not sense.vague or key in scene.asked or (sense.use is Use.ANSWERS and not clause.puzzling))
    if not sense.vague or key in scene.asked:
        return True
    if sense.use is Use.UNIT and isinstance(clause.beside(mark, -1).value, Quantity) and not scene.has(key):
        return True
    if sense.use is not Use.ANSWERS:
        return _is_used_as_label(key, mark, clause)
    return key in named or _is_used_as_answer(sense, mark, clause, scene)


def _is_used_as_label(key: Key, mark: Mark, clause: Clause) -> bool:
    """ "Year: 2018", "change the year", "it cost 27,000"."""
    before = clause.beside(mark, -1)
    if ":" in (clause.beside(mark, 1).word, before.word) or (clause.has(Role.CHANGE) and before.word == "the"):
        return True
    has_figure = any(isinstance(other.value, Quantity) for other in (before, *clause.right_of(mark)[:2]))
    return has_figure and (key.name in clause.topics or clause.corrects)


def _is_used_as_answer(sense: Sense, mark: Mark, clause: Clause, scene: Scene) -> bool:
    """ "Switch to premium" picks an answer. "Lower my premium" does not."""
    if not (mark.roles or scene.has(sense.key)) and clause.beside(mark, -1).keys(Use.ANSWERS):
        return isinstance(sense.value, str)  # "A brick ranch".
    if _is_requoted(sense, clause, scene):
        return True
    is_a_thing = clause.beside(mark, -1).word in DEFINITE
    if not isinstance(sense.value, str) or clause.puzzling or is_a_thing or len(clause.telling) > 1:
        return False
    if len(clause.marks) == 1 and not scene.has(sense.key):
        return not mark.roles
    wants_a_quote = clause.says("quote") or (clause.says(*PRODUCT_WORDS) and not scene.has(sense.key))
    is_requested = clause.has(Role.CHANGE) or (clause.has(Role.REQUEST) and not wants_a_quote) or clause.says("instead")
    return is_requested or (clause.corrects and scene.just_saved(sense.key))


def _is_requoted(sense: Sense, clause: Clause, scene: Scene) -> bool:
    """Either answer of "I said standard, but I really want premium"."""
    quoted = clause if clause.has(Role.QUOTE) else clause.before
    if not (quoted and quoted.has(Role.QUOTE)) or clause.puzzling or sense.key.field or len(clause.telling) > 1:
        return False
    senses = (old for mark in quoted.marks for old in mark.senses if old.key == sense.key and old.use is Use.ANSWERS)
    is_a_thing = clause.beside(clause.telling[0], -1).word in POSSESSIVES if clause.telling else True
    return not is_a_thing and any(scene.holds(old.key, old.value) for old in senses)


def _likeliest(senses: list[Sense], named: set[Key], scene: Scene) -> tuple[Sense, ...]:
    if len({sense.key for sense in senses}) < 2:
        return tuple(senses)
    answers = [sense for sense in senses if sense.use is Use.ANSWERS and isinstance(sense.value, str)]
    called_for = [sense for sense in answers if sense.key in named] or [s for s in answers if s.key in scene.asked]
    lists = {
        s.key.name for s in senses if scene.is_event(s.key) or (s.use in OF_A_LIST and scene.asks_about(s.key.name))
    }
    if lists and all(sense.key.name in lists for sense in called_for):
        return tuple(sense for sense in senses if sense.key.name in lists)
    # "Owner-occupied" answers both halves of one question.
    if len(answers) > 1 and not all(scene.row_mates(answers[0].key, sense.key) for sense in answers):
        return tuple(sense for sense in senses if sense not in answers or [sense] == called_for)
    return tuple(senses)


def _mute_heading(clause: Clause, scene: Scene) -> None:
    """In "Alarms: smoke only" or "Status: own", the label only heads what follows."""
    for label in clause.marks[:2]:
        if clause.beside(label, 1).word != ":" or not any(
            mark.keys(Use.NAMES, Use.ANSWERS) for mark in clause.right_of(label)
        ):
            continue
        if any(mark.word == ":" for mark in clause.right_of(label)[1:]):
            continue  # "Pool: 0 trampoline: 1" is two labels.
        if label.unknown or any(isinstance(scene.facts[key], YesNo) for key in label.keys(Use.NAMES)):
            label.become_filler()


def _mute_scenery(clause: Clause, scene: Scene) -> None:
    """In "hail damaged the roof in 2025" or "hit in my driveway", the roof and the driveway are only scenery."""
    nouns = [key for key in clause.keys(Use.NOUN) if key.name in clause.topics and not scene.lists[key.name].required]
    if not nouns and not any(map(scene.is_event, clause.keys(Use.ANSWERS))):
        return
    marks = list(clause.marks)
    if any(map(scene.is_event, clause.keys(Use.ANSWERS))) and any(map(scene.asks_about, _lists_of(clause))):
        # "The roof, a hurricane in 2022".
        leads = clause.sentence[: clause.sentence.index(clause)]
        marks += [mark for lead in leads if _only_names(lead) for mark in lead.marks]
    for mark in marks:
        facts = [scene.facts[key] for key in mark.keys(Use.NAMES, Use.ANSWERS) if not scene.is_event(key)]
        if any(isinstance(fact, Year | Age | Choice) and not is_amount_choice(fact) for fact in facts):
            mark.become_filler()


def _lists_of(clause: Clause) -> set[str]:
    return {key.name for key in clause.keys(Use.ANSWERS) if key.field}


def _only_names(clause: Clause) -> bool:
    return not clause.corrects and not any(mark.value or mark.keys(Use.ANSWERS) for mark in clause.marks)


def _mark_old_answers(clause: Clause) -> None:
    """In "the ticket was really an accident", the ticket is what is on file."""
    answers = [mark for mark in clause.marks if mark.keys(Use.ANSWERS)]
    for old, new in pairwise(answers):
        is_restated = old.keys(Use.ANSWERS) == new.keys(Use.ANSWERS) and old.senses != new.senses
        is_subject = clause.beside(old, -1).word in DEFINITE and clause.beside(old, 1).word in COPULAS
        if is_restated and is_subject and old.keys(Use.NOUN) and new.keys(Use.NOUN):
            old.negated = True
