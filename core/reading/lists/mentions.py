"""Gathers what is said about each record of a list, before anyone knows which record it is."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from core.facts.choices import Choice
from core.facts.records import Records
from core.reading.findings import Finding
from core.reading.grammar import Role
from core.reading.marks import Fields, Key, Mark, Use, When
from core.reading.scene import Scene
from core.reading.syntax.clauses import Clause
from core.reading.values.people import on_file

MOST_RIVALS = 3
_NEW_SUBJECTS = ("someone", "somebody", "some", "a", "an", "i", "we", "my", "our")
_SEASONS = ("spring", "summer", "fall", "autumn", "winter")
_GUESSING = ("or", "maybe", "perhaps", "possibly", "probably", "might", "could", "definitely")


@dataclass
class Mention:
    findings: dict[Key, Finding] = field(default_factory=dict)
    nouns: dict[Mark, Clause] = field(default_factory=dict)
    clauses: list[Clause] = field(default_factory=list)
    identified: Finding | None = None
    """The words that say which one it is: a name, a make and model."""

    def has(self, *roles: Role) -> bool:
        return any(not clause.cues.isdisjoint(roles) for clause in self.clauses)

    def keys(self, *uses: Use) -> list[Key]:
        return [key for clause in self.clauses for key in clause.keys(*uses)]

    @property
    def corrects(self) -> bool:
        return any(clause.corrects for clause in self.clauses[:1])

    @property
    def nth(self) -> int:
        return max((noun.nth for noun in self.nouns), default=0)

    @property
    def count(self) -> int:
        return max((noun.count for noun in self.nouns), default=1)

    @property
    def is_kin(self) -> bool:
        return any(noun.keys(Use.KIN) for noun in self.nouns)

    @property
    def is_a_guess(self) -> bool:
        return bool(self.findings) and all(found.unsure for found in self.findings.values())

    @property
    def pinned(self) -> list[int]:
        """Its record, where an old value or the order of the answers has shown that."""
        positions = {found.position for found in self.findings.values() if found.position is not None}
        return list(positions) if len(positions) == 1 else []

    @property
    def leading(self) -> list[Mark]:
        """The words that lead straight up to its noun or its name, nearest first."""
        anchors = self.nouns | ({self.identified.mark: self.identified.clause} if self.identified else {})
        return [other for mark, clause in anchors.items() for other in _leading_to(mark, clause)]

    def take(self, finding: Finding, scene: Scene) -> None:
        """Add a finding. A second value for a fact corrects the first, blends with it, or puts both in doubt."""
        held, fact = self.findings.setdefault(finding.key, finding), scene.facts[finding.key]
        yields, blend = (fact.yields, fact.blend) if isinstance(fact, Choice) else (None, None)
        gives_way = yields and finding.value == yields and finding.clause.opener != "but"
        if held.value == finding.value and _takes_back(finding, held):
            held.rivals = []
        if held.value == finding.value or (gives_way and not _takes_back(finding, held)):
            return
        is_either = any(mark.word == "or" for mark in finding.clause.left_of(finding.mark)[:2]) if blend else False
        if (
            _takes_back(finding, held)
            or (yields and held.value == yields)
            or (
                not scene.cleaned(held.key, held.value)
                and scene.cleaned(finding.key, finding.value)
                and held.mark.value
            )
        ):
            self.findings[finding.key] = finding
        elif blend and not is_either:
            held.value = blend
        elif finding.value not in held.rivals:
            held.rivals = [*held.rivals, finding.value][:MOST_RIVALS]


def _leading_to(mark: Mark, clause: Clause) -> Iterator[Mark]:
    lists = {sense.key.name for sense in mark.senses}
    for other in clause.left_of(mark):
        is_elsewhere = other.senses and lists.isdisjoint(sense.key.name for sense in other.senses)
        if (is_elsewhere and not other.keys(Use.KIN, Use.NOUN)) or (other.used and other.keys(Use.NAMES)):
            return
        yield other


def _takes_back(later: Finding, earlier: Finding) -> bool:
    settles = later.clause.says("call") or not later.clause.cues.isdisjoint({Role.OOPS, Role.ACTUALLY, Role.CHANGE})
    lead = later.clause.before
    # "2023. No, 2024".
    is_bare = later.mark.value is not None and later.clause.telling == [later.mark]
    settles = settles or (is_bare and lead is not None and lead.has(Role.NO) and len(lead.marks) == 1)
    # "I have 1,000 today, and want 5,000".
    is_wished = earlier.clause.says("have", "has") and later.clause.says("want", "use", "go")
    return later.clause is not earlier.clause and (settles or (is_wished and later.key.field is None))


def gather(records: Records, findings: dict[Clause, list[Finding]], scene: Scene) -> list[Mention]:
    """`findings` has every clause that states something, in order."""
    mentions: list[Mention] = []
    for clause, found in findings.items():
        own = [finding for finding in found if finding.key.name == records.name and finding.key.field]
        nouns = [mark for mark in clause.marks if _is_noun(mark, records)]
        if not own and not nouns:
            continue
        if not mentions or _opens_another(mentions[-1], own, nouns, clause, records, scene):
            mentions.append(Mention())
        elif not records.required and _may_tell_another(mentions[-1], own, clause):
            mentions.append(Mention())
            for finding in own:
                finding.unsure = True
        items: list[Mark | Finding] = [*nouns, *own]
        for item in sorted(items, key=lambda item: item.start if isinstance(item, Mark) else item.mark.start):
            if isinstance(item, Finding) and _repeats(mentions[-1], item, records, scene):
                mentions.append(Mention())
            _include(mentions[-1], item, clause, records, scene)
    return mentions[: records.at_most + 2]


def _is_noun(mark: Mark, records: Records) -> bool:
    is_spent = mark.negated or (mark.used and not mark.keys(Use.ANSWERS))
    return not is_spent and Key(records.name) in mark.keys(Use.NOUN, Use.KIN)


def _include(mention: Mention, item: Mark | Finding, clause: Clause, records: Records, scene: Scene) -> None:
    if clause not in mention.clauses[-1:]:
        mention.clauses.append(clause)
    if isinstance(item, Mark):
        mention.nouns[item] = clause
        return
    mention.take(item, scene)
    if records.required and item.key in scene.identity(records.name):
        mention.identified = item


def _repeats(mention: Mention, finding: Finding, records: Records, scene: Scene) -> bool:
    """The field is already given, so this must be another record's."""
    held, fact = mention.findings.get(finding.key), scene.facts[finding.key]
    if held is None or held.mark is finding.mark or _takes_back(finding, held):
        return False
    if finding.position is not None and held.position is not None:
        return finding.position != held.position
    if isinstance(one := held.mark.value, Fields) and isinstance(other := finding.mark.value, Fields):
        # A Camry and a Prius share a make.
        shared = [key for key in scene.identity(records.name) if key in one.values and key in other.values]
        if any(one.values[key] != other.values[key] for key in shared):
            return True
    if held.value == finding.value or (not records.required and _goes_on(finding)):
        return False
    if isinstance(fact, Choice) and not records.required:
        return fact.yields not in (held.value, finding.value) and finding.mark.start > held.mark.end + 1
    return not records.required or finding.key in scene.identity(records.name)


def _goes_on(detail: Finding) -> bool:
    """ "Paid it in March", "they paid 9k" and "or maybe 2023" say more of the same event."""
    clause = detail.clause
    is_singled_out = (
        clause.says("one", "other", "again", "second", "third") or clause.has(Role.ANOTHER) or len(clause.telling) > 2
    )
    is_told = any(key.name == detail.key.name for key in clause.keys(Use.NOUN, Use.ANSWERS))
    is_a_second_guess = clause.says(*_GUESSING) and clause.opener != "and" and len(clause.telling) == 1
    return (is_a_second_guess or clause.says("it", "they", "was")) and not (is_singled_out or is_told)


def _opens_another(
    mention: Mention, own: list[Finding], nouns: list[Mark], clause: Clause, records: Records, scene: Scene
) -> bool:
    if Role.OOPS in clause.cues and not clause.has(Role.ADD, Role.ANOTHER):
        return False
    if clause.has(Role.ANOTHER) or any(_repeats(mention, finding, records, scene) for finding in own):
        return True
    names = [finding for finding in own if finding.key in scene.identity(records.name)]
    if not records.required:
        return _tells_another_event(mention, [found for found in own if found not in names], nouns, clause)
    if any(
        noun.nth or noun.keys(Use.KIN) or clause.beside(noun, -1).word == "other" or clause.has(Role.ADD)
        for noun in nouns
    ):
        # "Sam Lee, my wife" is one person.
        is_only_named = mention.identified and not mention.nouns and len(mention.findings) == 1
        return not (is_only_named and not own and clause.opener in (",", "("))
    if clause.has(Role.SELF) and mention.is_kin:
        return any(finding.named for finding in own)
    if _turns_to_someone(mention, names, clause, records, scene) or (mention.identified and is_of_the_rest(clause)):
        return True
    if not names and _is_of_several(clause, records):
        return bool(nouns) or not any(scene.rows[finding.key].together for finding in own)
    is_of_one = names or clause.puzzling or clause.has(Role.THEY)
    if is_of_one and not mention.identified and any(_is_of_several(other, records) for other in mention.clauses):
        return bool(mention.findings)
    says_it_again = any(finding.key in mention.findings for finding in own if finding not in names)
    is_named_again = all(finding.key in mention.findings for finding in names)
    return bool(names) and (is_named_again or says_it_again) and not clause.corrects


def _turns_to_someone(mention: Mention, names: list[Finding], clause: Clause, records: Records, scene: Scene) -> bool:
    """What came before "Karen 28" was said of someone else."""
    if mention.identified or mention.is_kin or not mention.findings:
        return False
    listed = [at for found in names if found.mark.name for at in on_file(found.mark.name, records.name, scene)]
    is_own = any(earlier.marks[0].has(Role.SELF) for earlier in mention.clauses)
    return any(listed) and (is_own or len(clause.telling) > 1)


def is_of_the_rest(clause: Clause) -> bool:
    """ "The others are paid off"."""
    return any(mark.has(Role.REST) and mark.word in ("other", "others", "rest") for mark in clause.marks)


def _is_of_several(clause: Clause, records: Records) -> bool:
    """ "Both are financed", "about 12,000 each", "we all have Ohio licenses"."""
    ends = (*clause.marks[:2], *(clause.marks[-1:] if len(clause.telling) <= 2 else ()))
    is_of_people = bool(records.kin) and (clause.marks[0].word == "we" or (clause.has(Role.ALL) and clause.says("us")))
    return is_of_people or any(mark.has(Role.ALL) and mark.word in ("both", "each", "apiece") for mark in ends)


def _may_tell_another(mention: Mention, own: list[Finding], clause: Clause) -> bool:
    """The date in "a ticket, and someone keyed the door in March" need not be the ticket's."""
    dates = [found for found in own if isinstance(found.mark.value, When)]
    if not (dates and mention.findings and clause.opener in ("and", "plus", "then")) or any(map(_goes_on, dates)):
        return False
    is_dated = any(earlier.says(*_SEASONS) for earlier in mention.clauses)
    has_own_subject = clause.opener == "then" or clause.marks[0].word in _NEW_SUBJECTS
    return is_dated or (clause.puzzling and has_own_subject and not any(found.key in mention.findings for found in own))


def _tells_another_event(mention: Mention, details: list[Finding], nouns: list[Mark], clause: Clause) -> bool:
    repeated = [found for found in details if found.key in mention.findings and found.mark.value]
    is_said_again = len(clause.telling) == 1 and clause.opener != "and" and mention.count == 1
    is_said_again = is_said_again and not (clause.has(Role.ALSO, Role.SAME) or clause.says("again", "one", "other"))
    for found in () if clause.corrects else repeated:
        held = mention.findings[found.key]
        if not (_goes_on(found) or _takes_back(found, held) or (is_said_again and found.value == held.value)):
            return True
    refers_back = any(mark.word in ("the", "that", "it") for mark in clause.marks[:2]) and not any(
        noun.nth for noun in nouns
    )
    # "Two claims: ..." heads what follows.
    is_heading = len(mention.nouns) == 1 and not mention.findings and (mention.count > 1 or clause.opener != "and")
    return bool(nouns and mention.nouns) and not refers_back and not is_heading
