"""Finds what a message asks the bot to do. A request counts only if it is a whole clause."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import cast

from core.language.plain.lexicon import Lexicon
from core.language.plain.tokens import tokenize
from core.language.plain.words import Words
from core.language.port import Context
from core.language.word_files import phrases_in, product_words
from core.messages.intents import Intent, Verb
from core.messages.subjects import Subject
from core.quotes.quote import Quote
from core.text.folding import fold, words_in
from core.text.wording import product_name

_QUOTE_ID = re.compile(r"\b([a-z]) (\d[a-z\d]{5})\b")


def clauses_in(text: str) -> list[str]:
    return re.findall(r"(?:[^.,;!?\n]|[.,](?=\S))+[.,;!?\n]*", text)


def options_in(text: str, quote: Quote, words: Words) -> tuple[list[str], str]:
    """The IDs of the options that are named, in either language, and the folded words that remain."""
    names: dict[str, list[str]] = {}
    for option in quote.options:
        carriers = {option.carrier, option.carrier.partition(" ")[0]} if quote.has_several_carriers else set()
        own = {option.title, option.name}
        for name in {*own, *carriers, *(f"{carrier} {title}" for carrier in carriers for title in own)}:
            for form in words.in_each_gender(" ".join(words_in(name))):
                names.setdefault(form, []).append(option.id)
    return _named_in(text, names)


def _named_in(text: str, names: dict[str, list[str]]) -> tuple[list[str], str]:
    pattern = re.compile(rf"\b(?:{'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})\b")
    said = " ".join(words_in(text))
    return list(dict.fromkeys(at for name in pattern.findall(said) for at in names[name])), pattern.sub(" ", said)


@dataclass(frozen=True)
class RequestFinder:
    words: Words
    context: Context

    def in_clause(self, clause: str) -> Intent | None:
        said = self.words.without("courtesy", clause) or " ".join(words_in(clause))
        for name in self.words["requests"]:
            if found := self.words.pattern(f"requests.{name}").fullmatch(said):
                verb, _, argument = name.partition(" ")
                if intent := self._request(cast(Verb, verb), argument, found.groupdict().get("what") or ""):
                    return intent
        return None if "?" in clause else self._choice(said)

    def products_in(self, text: str) -> tuple[list[str], str]:
        """The IDs of the products that are named, in order, and the folded words that remain."""
        own = {at.id: product_words(at, self.words.code).get("words", "") for at in self.context.installed}
        names = {" ".join(name): [at] for at in own for name in phrases_in(f"{own[at]},{at},{product_name(at)}")}
        return _named_in(text, names)

    def _request(self, verb: Verb, argument: str, what: str) -> Intent | None:
        if verb == "keep" and not any(slot in self.context.sheet for slot in self.context.asking):
            return None
        if verb == "offer" and not self.context.application.quote:
            return None
        if not (what := what and self.words.without("option_filler", what)):
            return Intent.of(verb, *filter(None, [argument]))
        if verb in ("open", "forget", "list") and what.isdecimal() and len(what) < 10:
            return Intent.of(verb, int(what))
        if verb == "open" and (quote_id := _QUOTE_ID.fullmatch(what)):
            return Subject(quotes=("-".join(quote_id.groups()).upper(),)).intent(verb)
        if verb == "redo":
            sections = self.context.sheet.questionnaire.sections
            return next((Intent.of(verb, at.name) for at in sections if fold(at.title) == what.rstrip("s")), None)
        if verb in ("show", "compare", "explain", "pdf", "history"):
            return self._view(verb, what)
        products, rest = self.products_in(what)
        is_a_product = len(products) == 1 and not rest.strip() and verb in ("new", "also", "open", "product")
        return Intent.of(verb, products[0]) if is_a_product else None

    def _view(self, verb: Verb, what: str) -> Intent | None:
        context = self.context
        ids = ["-".join(parts).upper() for parts in _QUOTE_ID.findall(what)]
        products, rest = self.products_in(_QUOTE_ID.sub(" ", what))
        quoted = {at.product: quote for at in context.quoted if (quote := at.latest_quote)}
        ids += [quoted[product].id for product in products if product in quoted]
        quote = context.conversation.quote_by_id(ids[0]) if ids else next(iter(quoted.values()), None)
        options, rest = options_in(rest, quote, self.words) if quote else ([], rest)
        subject = Subject(tuple(options), tuple(ids), products=tuple(at for at in products if at not in quoted))
        if not rest.strip():
            return subject.intent(verb)
        choices = tuple(self._facts_named(rest)) if verb == "compare" else ()
        return subject._replace(choices=choices).intent("grid") if choices else None

    def _facts_named(self, text: str) -> Iterator[str]:
        tokens = tokenize(text, self.words)
        length, senses, _ = Lexicon.of(self.context.sheet, (), self.context.product, self.words).longest(tokens)
        return (at.path.rpartition(".")[2] for at in senses if at.use == "name" and length == len(tokens))

    def _choice(self, said: str) -> Intent | None:
        application = self.context.application
        quote = application.quote if application.consent or not self.context.asking else None
        if not quote:
            return None
        options, beside = options_in(said, quote, self.words)
        rest = self.words.without("option_filler", self.words.without("choosing", beside))
        if not options:
            return self._by_place(rest, quote)
        if rest:
            return None
        view: Verb = "show" if sum(option.id in options for option in quote.closest_options) == 1 else "compare"
        of_several: Verb = "offer" if self.words.says("choosing", beside) else view
        return Intent.of("select" if len(options) == 1 else of_several, *options)

    def _by_place(self, said: str, quote: Quote) -> Intent | None:
        """An option that is described and not named is asked about."""
        if self.words.says_only("cheapest", said):
            return Intent.of("offer", min(quote.options, key=lambda option: option.annual).id)
        position = place_named(said, len(quote.options), self.words)
        return None if position is None else Intent.of("offer", quote.options[position].id)


def place_named(said: str, count: int, words: Words) -> int | None:
    """The position from 0, among `count` things, of "the second", "2", "the middle one" or "the last"."""
    if words.says_only("last", said):
        return count - 1
    if words.says_only("middle", said):
        return 1 if count == 3 else None
    ordinals = enumerate(words["numbers"]["ordinals"][:count])
    return next((at for at, names in ordinals if said in (str(at + 1), *words_in(names))), None)
