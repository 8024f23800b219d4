"""Gathers what is said about each record of a list, before anyone knows which record it is."""

from dataclasses import dataclass, field

from core.facts.choices import Choice
from core.facts.records import Records
from core.reading.clauses import Clause
from core.reading.findings import Finding
from core.reading.grammar import Role
from core.reading.marks import Key, Mark, Use
from core.reading.scene import Scene


@dataclass
class Mention:
    findings: dict[Key, Finding] = field(default_factory=dict)
    nouns: list[tuple[Mark, Clause]] = field(default_factory=list)
    clauses: list[Clause] = field(default_factory=list)
    identified: Mark | None = None
    """The words that say which one it is: a name, a make and model."""

    def has(self, *roles: Role) -> bool:
        return any(role in clause.cues for clause in self.clauses for role in roles)

    @property
    def corrects(self) -> bool:
        return any(clause.corrects for clause in self.clauses[:1])

    def take(self, finding: Finding, scene: Scene) -> None:
        """Add a finding. A second value for a fact corrects the first, blends with it, or puts both in doubt."""
        held = self.findings.setdefault(finding.key, finding)
        if held is finding or held.value == finding.value:
            return
        fact = scene.facts[finding.key]
        if takes_back(finding, held) or (isinstance(fact, Choice) and held.value == fact.yields is not None):
            self.findings[finding.key] = finding
        elif (
            isinstance(fact, Choice)
            and fact.blend is not None
            and not finding.clause.sentence[0].has(Role.UNSURE)
            and not _is_either(finding)
        ):
            held.value = fact.blend
        elif (
            not (isinstance(fact, Choice) and finding.value == fact.yields is not None)
            and finding.value not in held.rivals
        ):
            held.rivals = [*held.rivals, finding.value][:3]


def _is_either(finding: Finding) -> bool:
    return any(mark.word == "or" for mark in finding.clause.left_of(finding.mark)[:2])


def takes_back(later: Finding, earlier: Finding) -> bool:
    return later.clause is not earlier.clause and bool(later.clause.cues & {Role.OOPS, Role.ACTUALLY, Role.CHANGE})


def identity(records: Records) -> list[Key]:
    return [Key(records.name, None, fact.name) for fact in records.identity or records.fields[:1]]


def gather(
    records: Records, clauses: list[Clause], findings: dict[Clause, list[Finding]], scene: Scene
) -> list[Mention]:
    mentions: list[Mention] = []
    for clause in clauses:
        own = [found for found in findings.get(clause, ()) if found.key.name == records.name and found.key.field]
        nouns = [
            mark
            for mark in clause.marks
            if not mark.negated
            and not (mark.used and not mark.keys(Use.ANSWERS))
            and any(k.name == records.name for k in mark.keys(Use.NOUN, Use.KIN))
        ]
        if not own and not nouns:
            continue
        if not mentions or _opens_another(mentions[-1], own, nouns, clause, records, scene):
            mentions.append(Mention())
        for item in sorted([*nouns, *own], key=lambda item: item.start if isinstance(item, Mark) else item.mark.start):
            if isinstance(item, Finding) and _repeats(mentions[-1], item, records, scene):
                mentions.append(Mention())
            mention = mentions[-1]
            if clause not in mention.clauses[-1:]:
                mention.clauses.append(clause)
            if isinstance(item, Mark):
                mention.nouns.append((item, clause))
                continue
            mention.take(item, scene)
            if records.required and item.key in identity(records):
                mention.identified = item.mark
    return mentions


def _repeats(mention: Mention, finding: Finding, records: Records, scene: Scene) -> bool:
    """The field is already given, so this must be another record's."""
    held = mention.findings.get(finding.key)
    if held is None or held.mark is finding.mark or takes_back(finding, held):
        return False
    if finding.position is not None and held.position is not None:
        return finding.position != held.position
    fact = scene.facts[finding.key]
    if isinstance(fact, Choice) and not records.required:
        gives_way = fact.yields is not None and fact.yields in (held.value, finding.value)
        return held.value != finding.value and not gives_way and finding.mark.start > held.mark.end + 1
    return held.value != finding.value and (not records.required or finding.key in identity(records))


def _opens_another(
    mention: Mention, own: list[Finding], nouns: list[Mark], clause: Clause, records: Records, scene: Scene
) -> bool:
    if clause.cues & {Role.OOPS} and not clause.has(Role.ADD, Role.ANOTHER):
        return False
    if any(_repeats(mention, finding, records, scene) for finding in own) or clause.has(Role.ANOTHER):
        return True
    if not records.required:
        if (
            any(
                finding.key in mention.findings and finding.key not in identity(records) and finding.mark.value
                for finding in own
            )
            and not clause.corrects
        ):
            return True
        refers_back = any(mark.word in ("the", "that", "it") for mark in clause.marks[:2]) and not any(
            noun.nth for noun in nouns
        )
        is_heading = (
            len(mention.nouns) == 1
            and not mention.findings
            and (mention.nouns[0][0].count > 1 or clause.opener != "and")
        )
        return bool(nouns and mention.nouns) and not refers_back and not is_heading
    points = [
        noun
        for noun in nouns
        if noun.nth or noun.keys(Use.KIN) or any(m.word == "other" for m in clause.left_of(noun)[:1])
    ]
    names = [finding for finding in own if finding.key in identity(records)]
    if points or (nouns and clause.has(Role.ADD)):
        apposed = (
            mention.identified
            and not mention.nouns
            and not own
            and len(mention.findings) == 1
            and clause.opener in (",", "(")
        )
        return not apposed
    if any(Role.SELF in mark.roles for mark in clause.marks) and any(noun.keys(Use.KIN) for noun, _ in mention.nouns):
        return any(finding.named for finding in own)
    is_of_all = any(mark.word in ("both", "each") for mark in clause.marks[:2]) and not names
    if is_of_all and (nouns or not any(scene.rows[finding.key].together for finding in own)):
        return True
    return bool(names) and all(finding.key in mention.findings for finding in names) and not clause.corrects
