"""The guide as a whole: read once at the start, and indexed for a language and a product when first searched."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from core.facts.questionnaire import Questionnaire
from core.facts.records import Records
from core.guide.entries import Entry, Section, merged, sections_in
from core.guide.files import ENGLISH, LANGUAGES, GuideError, markdown_files
from core.guide.search import Index
from core.guide.tables import TABLES, Assumptions, RebuildCosts
from core.guide.words import words_of
from core.product import Product
from core.text.translation import _
from core.text.wording import join_with_and

PLACEHOLDER = re.compile(r"\{\{\s*(.*?)\s*\}\}")
PLACEHOLDERS = ("COMPANY", "OFFICE")


class Guide:
    def __init__(self, own: Path | None = None) -> None:
        """`own` is the operator's folder."""
        self._own = own
        self._sections = {
            language: [section for file in markdown_files(language, own) for section in sections_in(file)]
            for language in LANGUAGES
        }
        self.rebuild_costs, self.assumptions = RebuildCosts(own), Assumptions(own)

    def entries(self, language: str, product: str) -> dict[str, Entry]:
        english = merged(self._sections[ENGLISH], product, {})
        return english if language == ENGLISH else merged(self._sections.get(language, ()), product, english)

    def index(self, language: str, product: Product, questionnaire: Questionnaire) -> Index:
        """A fact that no entry explains, such as a rate book's own question, gets an entry from its help."""
        return _index_for_a_product(self, language, product, questionnaire)

    def index_for_all(self, language: str, products: Sequence[Product]) -> Index:
        """For when no product is chosen. An entry that differs between products says which text is for which."""
        return _index_for_all(self, language, tuple(products))

    def check(self, products: Collection[Product], handlers: Collection[str]) -> None:
        """Raise for every file that nothing would read, and every entry that could not be found or shown."""
        ids = [product.id for product in products]
        faults = list(self._unread_files())
        for sections in self._sections.values():
            faults += (
                f"{at.place}: {fault}" for at in self._owned(sections) for fault in _faults(at, sections, ids, handlers)
            )
        if faults:
            raise GuideError("\n".join(faults))

    def _owned(self, sections: Sequence[Section]) -> list[Section]:
        return [section for section in sections if self._own and section.place.startswith(str(self._own))]

    def _unread_files(self) -> Iterator[str]:
        if not self._own:
            return
        for file in sorted(self._own.rglob("*")):
            parts = file.relative_to(self._own).parts
            is_an_entry_file = len(parts) == 2 and parts[0] in LANGUAGES and file.suffix == ".md"
            is_read = is_an_entry_file or "/".join(parts) in TABLES
            if file.is_file() and not is_read and not any(part.startswith((".", "_")) for part in parts):
                yield (
                    f"{file} is not read. Entries go in .md files in a language's folder ({', '.join(LANGUAGES)}), "
                    f"and the tables are {join_with_and(TABLES)}."
                )


def _faults(
    section: Section, every: Sequence[Section], products: Sequence[str], handlers: Collection[str]
) -> Iterator[str]:
    same = [other for other in every if other.name == section.name]
    if unknown := [product for product in section.listed("product") if product not in products]:
        yield f"There is no product named {unknown[0]}. The products are: {', '.join(products)}."
    if (handler := section.settings.get("handler")) and handler not in handlers:
        yield f"There is no handler named {handler}. The handlers are: {', '.join(sorted(handlers))}."
    if unknown := [name for name in PLACEHOLDER.findall(section.text) if name not in PLACEHOLDERS]:
        yield f"Nothing fills {{{{{unknown[0]}}}}}. An entry can use: {', '.join(PLACEHOLDERS)}."
    if not (section.name.endswith("?") or any(other.asks for other in same)):
        yield f"No entry is named “{section.name}”. A new one needs a list of the ways that people ask for it."
    elif len(same) == 1 and not (section.text or handler):
        yield f"The entry “{section.name}” has no answer."


@lru_cache(maxsize=64)
def _index_for_a_product(guide: Guide, language: str, product: Product, questionnaire: Questionnaire) -> Index:
    entries = list(guide.entries(language, product.id).values())
    explained = {name for entry in entries for name in entry.about}
    facts = [
        part
        for fact in questionnaire.facts.values()
        for part in (fact, *(fact.fields if isinstance(fact, Records) else ()))
    ]
    entries += (
        Entry(name=fact.name, asks=(fact.label, *fact.words), text=fact.help, about=(fact.name,))
        for fact in facts
        if fact.help and fact.name not in explained
    )
    entries += (Entry(name=term, asks=(term,), text=_(meaning)) for term, meaning in product.glossary.items())
    return _index(tuple(entries), language)


@lru_cache(maxsize=8)
def _index_for_all(guide: Guide, language: str, products: tuple[Product, ...]) -> Index:
    by_name: dict[str, dict[Product, Entry]] = {}
    for product in products:
        for name, entry in guide.entries(language, product.id).items():
            by_name.setdefault(name, {})[product] = entry
    return _index(tuple(_for_several(versions) for versions in by_name.values()), language)


def _for_several(versions: dict[Product, Entry]) -> Entry:
    texts: dict[str, list[str]] = {}
    for product, entry in versions.items():
        texts.setdefault(entry.text, []).append(_(product.name))
    first = next(iter(versions.values()))
    labeled = "\n".join(f"{join_with_and(names)}: {text}" for text, names in texts.items() if text)
    asks = tuple(dict.fromkeys(ask for entry in versions.values() for ask in entry.asks))
    words = " ".join(dict.fromkeys(entry.words for entry in versions.values()))
    return replace(first, asks=asks, words=words, text=labeled if len(texts) > 1 else first.text)


@lru_cache(maxsize=32)
def _index(entries: tuple[Entry, ...], language: str) -> Index:
    """Questionnaires that differ only in their choices share one index."""
    return Index(entries, words_of(language))
