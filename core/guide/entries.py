"""The guide's Markdown format. Sections with the same heading make one entry, and a later one edits an earlier one."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from importlib.resources.abc import Traversable

from core.guide.files import GuideError, text_of

_SETTING = re.compile(r"(products?|words|carrier|about|handler|suppose|hidden) *: *(.*)", re.IGNORECASE)
_BULLET = re.compile(r"[-*+] +(.*)")
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)


@dataclass(frozen=True, kw_only=True)
class Entry:
    name: str
    asks: tuple[str, ...] = ()
    """The ways that people ask for it."""
    english_asks: tuple[str, ...] = ()
    """For a translation, those of the original."""
    words: str = ""
    """Other words that a question about it may have."""
    text: str = ""
    by_carrier: tuple[tuple[str, str], ...] = ()
    """Each carrier that has a text of its own, with that text."""
    about: tuple[str, ...] = ()
    """The names of the facts that it explains."""
    handler: str = ""
    """The code that completes the answer, such as by pricing something."""
    suppose: str = ""
    """For the `suppose` handler: `fact = value`."""

    @property
    def title(self) -> str:
        """The first way of asking, which is in the entry's language."""
        return self.asks[0][:1].upper() + self.asks[0][1:]


@dataclass(kw_only=True)
class Section:
    name: str
    place: str
    settings: dict[str, str]
    asks: list[str] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        """A paragraph's lines are joined, as Markdown joins them. A bullet keeps its own line."""
        return re.sub(r"(?<!\n)\n(?![\n•])", " ", "\n".join(self.lines).strip())

    def listed(self, setting: str) -> tuple[str, ...]:
        return tuple(re.findall(r"[^,\s]+", self.settings.get(setting, "").casefold()))

    def take(self, line: str) -> None:
        """Settings and bullets come first. The first line that is neither starts the text."""
        setting, bullet = _SETTING.fullmatch(line), _BULLET.fullmatch(line)
        if self.lines:
            self.lines.append(f"• {bullet[1]}" if bullet else line)
        elif setting and setting[1].casefold() == "words":
            self.words.append(setting[2])
        elif setting:
            self.settings[setting[1].casefold().removesuffix("s")] = setting[2]
        elif bullet:
            self.asks += filter(None, map(str.strip, bullet[1].split(";")))
        elif line:
            self.lines.append(line)


def sections_in(file: Traversable) -> Iterator[Section]:
    """Settings above the first `##` heading hold for the whole file."""
    section = top = Section(name="", place=str(file), settings={})
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text_of(file))
    sections = []
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if line.startswith("## "):
            name = " ".join(line.strip("# ").casefold().split())
            sections.append(section := Section(name=name, place=f"{file}, line {number}", settings={**top.settings}))
        elif not line.startswith("#"):
            section.take(line)
    if (top.asks or top.lines) and not sections:
        raise GuideError(f"{file} has no entry. Start each one with a heading such as “## Flood”.")
    return iter(sections)


def merged(sections: Iterable[Section], product: str, originals: Mapping[str, Entry]) -> dict[str, Entry]:
    """A product's entries by name. A translation gets its settings from the English entry in `originals`."""
    entries: dict[str, Entry] = {}
    for section in sections:
        if product not in (section.listed("product") or (product,)):
            continue
        if section.listed("hidden") == ("yes",):
            entries.pop(section.name, None)
            continue
        original = originals.get(section.name, Entry(name=section.name))
        blank = replace(original, asks=(), english_asks=original.asks, words="", text="", by_carrier=())
        entries[section.name] = _edited(entries.get(section.name, blank), section)
    return entries


def _edited(entry: Entry, section: Section) -> Entry:
    carrier = section.settings.get("carrier")
    # A heading that is a question is a way to ask, too.
    heading = [section.name] if section.name.endswith("?") else []
    return replace(
        entry,
        asks=(*entry.asks, *heading, *section.asks),
        words=" ".join([entry.words, *section.words]).strip(),
        text=entry.text if carrier else section.text or entry.text,
        by_carrier=(*entry.by_carrier, (carrier, section.text)) if carrier else entry.by_carrier,
        about=section.listed("about") or entry.about,
        handler=section.settings.get("handler", entry.handler),
        suppose=section.settings.get("suppose", entry.suppose),
    )
