"""A `Language` made from a folder that holds `words.toml`."""

from collections.abc import Collection
from dataclasses import replace
from decimal import Decimal
from importlib.resources.abc import Traversable
from typing import Any

from core.facts.answer_sheet import AnswerSheet
from core.facts.choices import Choice, Several, YesNo
from core.facts.contact import EMAIL, NAME
from core.facts.edits import Edit, Slot
from core.facts.fact import Fact, Json
from core.facts.records import Position, Records
from core.facts.texts import Email, FreeText, Name, Phone
from core.language.plain import consent, guards
from core.language.plain.fitting import values_for
from core.language.plain.lexicon import MAX_READ_CHARS, Lexicon, path_of
from core.language.plain.placing import read
from core.language.plain.requests import RequestFinder, clauses_in, options_in, place_named
from core.language.plain.scanner import Scanner
from core.language.plain.words import Words
from core.language.port import ChatWords, Context, Language, Meaning, Requests
from core.language.relative_dates import read_on_customers_day
from core.messages.intents import ASIDES, Intent
from core.product import Product
from core.quotes.quote import Quote
from core.text.folding import words_in

MAX_YES_WORDS = 8
MIN_REMARK_WORDS = 5


class PlainLanguage:
    def __init__(self, code: str, folder: Traversable, commands: Language) -> None:
        """`commands` is the language whose commands are documented, and so work in this one too."""
        self.code = code
        self._words, self._commands = Words(code, folder), commands

    def warm(self, product: Product, sheet: AnswerSheet) -> None:
        read("1", sheet, (), (), Lexicon.of(sheet, (), product, self._words))

    def find_command(self, text: str, context: Context, *, slashed: bool) -> Intent | None:
        bare = text.removeprefix("/quote").lstrip("/ ")
        own = RequestFinder(self._words, context).in_clause(bare) if len(clauses_in(bare)) == 1 else None
        documented = self._as_documented(text, context)
        if own or not (command := self._commands.find_command(documented, context, slashed=slashed)):
            return own if slashed or bare != text else None
        if (slashed or bare != text) and command.verb in ("help", "suggest") and self._product(bare, context):
            return Intent.of("new", self._product(bare, context)[0].arg, bare)
        return None if command.verb == "suggest" and not slashed else command

    def find_requests(self, text: str, context: Context) -> Requests:
        if choice := self._choice_named(text, context):
            return Requests(message=text, intents=(choice,))
        finder, intents, left = RequestFinder(self._words, context), [], []
        answer, rest = consent.yes_or_no(text, context, self._words)
        for clause in clauses_in(rest) if len(rest) <= MAX_READ_CHARS else [rest]:
            intent = finder.in_clause(clause) if len(clause) <= MAX_READ_CHARS else None
            intents += [intent] if intent else []
            left += [] if intent else [clause]
        rest = "".join(left).strip()
        besides_courtesies = [intent for intent in intents if intent.verb not in ("hello", "thanks")]
        intents = besides_courtesies if any((rest, answer, besides_courtesies)) else intents
        if rest or sum(intent.verb == "select" for intent in intents) > 1:
            intents = [at._replace(verb="offer") if at.verb == "select" else at for at in intents][:2]
        intents += [] if any(at.verb not in ASIDES for at in intents) else self._product(rest, context)
        return Requests(message=text, text=text, rest=rest, intents=tuple(intents), answer=answer)

    def interpret(self, requests: Requests, context: Context) -> Meaning:
        corrects = bool(context.conversation.proposal) or requests.answer == Intent.of("no")
        facts = self._read(requests.rest, context, corrects=corrects)
        if any(intent.verb == "product" for intent in requests.intents) and self._only_shops(requests.rest, context):
            facts = Meaning()
        if context.decision and not facts.unread and (choice := context.decision.choice_given(facts.edits)):
            return Meaning(intents=(choice,))
        # A yes counts only if all that comes with it is facts.
        is_plain = not (facts.unread or facts.proposed or facts.doubts or requests.intents)
        is_plain &= bool(facts.edits) or not requests.rest
        answer = [requests.answer] if requests.answer and (is_plain or requests.answer.verb == "no") else []
        meaning = replace(facts, intents=(*answer, *facts.intents, *requests.intents))
        if change := consent.change_of_mind(requests.text, meaning, context, self._words):
            return Meaning(intents=(change,))
        return replace(meaning, remark=self._remark(requests, meaning, context))

    def read_facts(self, text: str, context: Context) -> Meaning:
        return Meaning() if self._only_shops(text, context) else self._read(text, context, corrects=False)

    def read_entry(self, text: str, sheet: AnswerSheet, slot: Slot) -> Json:
        if isinstance(sheet.fact(slot), FreeText):
            return text
        meaning = read(text, sheet, [slot], (), Lexicon.of(sheet, [slot], None, self._words))
        if meaning.proposed or meaning.doubts:
            return ""  # It can be read in two ways, so the form refuses it.
        return next((edit.value for edit in meaning.edits if edit.slot == slot and not meaning.unread), text)

    def product_meant(self, text: str, context: Context) -> str | None:
        products = RequestFinder(self._words, context).products_in(text)[0]
        return products[0] if len(products) == 1 else None

    def options_named(self, text: str, quote: Quote, *, by_name: bool = False) -> list[str]:
        return options_in(text, quote, self._words)[0]

    def option_favored(self, text: str, quote: Quote) -> str | None:
        named = options_in(text, quote, self._words)[0]
        return named[0] if len(named) == 1 and not self._words.says("doubt", text) else None

    def asks_for_a_change(self, text: str) -> bool:
        return self._words.says("changing", text)

    def may_withdraw(self, text: str, *, answers_consent: bool = False) -> bool:
        return self._words.says("withdrawing", text) or (answers_consent and self._words.says("no", text))

    def could_be_a_yes(self, text: str) -> bool:
        is_other = any(map(str.isdigit, text)) or "?" in text or self._words.says("doubt", text)
        return len(text.split()) <= MAX_YES_WORDS and not (is_other or self.asks_for_a_change(text))

    def is_grounded(self, edit: Edit, evidence: str, text: str, context: Context) -> bool:
        fact = context.sheet.declared(edit.slot)
        if isinstance(fact, Phone):
            return "".join(filter(str.isdigit, str(edit.value)))[-10:] in "".join(filter(str.isdigit, text))
        if fact is None or isinstance(fact, Name | Email):
            return any(_quotes(str(edit.value), at) for at in (text, self._words.without("spoken_marks", text)))
        is_quoted = _quotes(evidence, text) or (isinstance(fact, FreeText) and _quotes(str(edit.value), text))
        return is_quoted or self._states(text, edit, fact, context)

    def _states(self, text: str, edit: Edit, fact: Fact[Any], context: Context) -> bool:
        sheet = context.sheet
        lexicon = Lexicon.of(sheet, context.asking, context.product, self._words)
        pieces = [piece for clause in Scanner(text, sheet, context.asking, lexicon).clauses() for piece in clause]
        senses = [sense for piece in pieces for sense in piece.senses if sense.path.split(".")[0] == edit.slot.name]
        stated = [value for piece in pieces for value in values_for(fact, piece, sheet.facts.today)]
        stated += [sense.value for sense in senses if sense.use == "answer" and sense.path == path_of(edit.slot)]
        is_its_subject = bool(senses) or any(slot.name == edit.slot.name for slot in context.asking)
        # A yes or a kind of roof can be put in too many ways to look for, unlike a figure.
        is_a_figure = type(edit.value) is int and not isinstance(fact, Position)
        is_in_words = edit.value is None or (isinstance(fact, YesNo | Several | Records | Choice) and not is_a_figure)
        return str(edit.value).removesuffix(".0") in map(str, stated) or (is_in_words and is_its_subject)

    def reason_to_withhold(
        self, prose: str, *, supplied: str, typed: str, premiums: Collection[Decimal], changed: bool
    ) -> str | None:
        return guards.reason_to_withhold(
            self._words, prose, supplied=supplied, typed=typed, premiums=premiums, changed=changed
        )

    def is_ordinary(self, word: str) -> bool:
        return self._words.is_ordinary(word)

    def chat_words(self, sheet: AnswerSheet) -> ChatWords:
        return ChatWords(
            grammar=frozenset(words_in(self._words["redaction"]["grammar"])),
            numbers=frozenset(),
            months=frozenset(self._words.months),
            before_a_name=self._words.pattern("redaction.before_a_name"),
            is_harmless=self.is_ordinary,
            is_proper=lambda word: not self.is_ordinary(word),
        )

    def _as_documented(self, text: str, context: Context) -> str:
        for own, command in self._words["commands"].items() if context.for_clients else ():
            if words_in(text[: len(own) + 1]) == own.split():
                return f"{command}{text[len(own) :]}"
        return text

    def _read(self, text: str, context: Context, *, corrects: bool) -> Meaning:
        words, application = self._words, context.application
        if not text.strip(" .,!¡") or words.says_only("courtesy", text):
            return Meaning()
        supposes = words.says("supposing", text)
        asks = not supposes and self._is_a_question(text)
        if not (application.product or application.wants_agent):
            return Meaning(unread=text, asks=asks)
        asking = context.asking
        if Slot(EMAIL.name) in asking and Slot(NAME.name) not in asking and "@" in text:
            asking = (Slot(NAME.name), *asking)
        lexicon = Lexicon.of(context.sheet, asking, context.product, words)
        told = "".join(lexicon.offered_in(at) for at in clauses_in(text) if not (asks and self._is_a_question(at)))
        roles = ["correction"] * corrects + ["supposing"] * supposes + ["every"] * words.says("every", text)
        meaning = read_on_customers_day(
            context, lambda sheet: read(told, sheet, asking, context.recent, lexicon, *roles)
        )
        meaning = meaning if told.strip(" .,") else Meaning()
        if asks or (supposes and (asking or not meaning.edits)):
            edits = (*meaning.edits, *meaning.proposed)
            meaning = Meaning(edits=edits, mentioned=meaning.mentioned, unread=text, asks=True)
        lacking = lexicon.not_offered_in(text)
        return replace(meaning, supposes=supposes, unread=meaning.unread and text, not_offered=lacking)

    def _is_a_question(self, text: str) -> bool:
        return "?" in text or "¿" in text or self._words.says("asking", text)

    def _product(self, text: str, context: Context) -> list[Intent]:
        """Under another product's quote, a product is started only by a whole request for it."""
        if context.application.product or context.application.wants_agent or self._words.says("not_wanting", text):
            return []
        products = RequestFinder(self._words, context).products_in(text)[0]
        return [Intent.of("product", *products)] if products else []

    def _only_shops(self, text: str, context: Context) -> bool:
        products, rest = RequestFinder(self._words, context).products_in(text)
        return bool(products) and not self._words.without("shopping", rest) and not context.application.facts

    def _choice_named(self, text: str, context: Context) -> Intent | None:
        ways = context.decision.ways if context.decision else ()
        said = self._words.without("option_filler", self._words.without("courtesy", text))
        if len(ways) < 2 or not said or "?" in text:
            return None
        labels = [self._words.without("option_filler", choice.label) for choice in ways]
        place = place_named(said, len(ways), self._words)
        named = [at for at, label in enumerate(labels) if label == said]
        named = named or [at for at, label in enumerate(labels) if at == place or {*said.split()} <= {*label.split()}]
        return Intent.of("pick", named[0]) if len(named) == 1 else None

    def _remark(self, requests: Requests, meaning: Meaning, context: Context) -> str:
        """What they want an agent for, or a statement made while contact details are being taken."""
        if Intent.of("agent") in meaning.intents:
            return requests.message if requests.rest else context.conversation.unanswered
        is_a_statement = meaning.unread and not (meaning.asks or meaning.edits or meaning.intents)
        is_long = len(requests.rest.split()) >= MIN_REMARK_WORDS
        return requests.rest if context.application.consent and is_a_statement and is_long else ""


def _quotes(quotation: str, text: str) -> bool:
    return bool(words_in(quotation)) and f" {' '.join(words_in(quotation))} " in f" {' '.join(words_in(text))} "
