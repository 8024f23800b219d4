"""What the dialog asks of a language. Nothing here changes any state."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from typing import Any, Protocol

from core.facts.answer_sheet import AnswerSheet
from core.facts.edits import Doubt, Edit, Slot
from core.facts.fact import Json
from core.messages.intents import Intent
from core.product import Product
from core.quotes.quote import Quote
from core.state.application import Application
from core.state.conversation import Conversation
from core.state.pending import Decision
from core.text.translation import N_


@dataclass(frozen=True, kw_only=True)
class Context:
    """The state of the conversation that decides what a message can mean."""

    conversation: Conversation
    application: Application
    sheet: AnswerSheet
    """The saved answers, together with those that are proposed."""
    asking: tuple[Slot, ...]
    recent: Sequence[Slot]
    """The slots that a correction refers to when it names no fact."""
    interrupted: tuple[Slot, ...]
    """The question that was open before the customer asked for an agent."""
    installed: Sequence[Product]
    blank_sheets: Callable[[], Mapping[str, AnswerSheet]]
    """An empty sheet for each product on offer, by its ID."""
    product: Product | None
    quoted: Sequence[Application]
    """The household's application with a quote for each product, the open one first."""
    sheet_of: Callable[[Quote], AnswerSheet]
    for_clients: bool
    has_leads: bool
    is_following_up: bool
    """The consent or the contact details are being asked for."""
    asks_about_a_blank_record: bool
    just_gave_details: bool
    can_explain: Callable[[str], bool]
    possible_days: Callable[[Mapping[str, Any]], Sequence[date]]
    """The days that it can be for a customer with these answers."""
    agent_time: datetime | None = None
    """The time in the agent's own zone. None for someone who has no client book."""
    shares_a_book: bool = False

    @property
    def decision(self) -> Decision | None:
        return next(iter(self.conversation.decisions), None)

    @property
    def is_under_a_quote(self) -> bool:
        """There is a current quote, and no question is open whose answer might sound like a request about it."""
        application = self.application
        return application.rated and not application.unpriced and bool(application.consent or not self.asking)

    @property
    def gate(self) -> str:
        return self.conversation.asked.gate if self.conversation.asked else ""


@dataclass(frozen=True, kw_only=True)
class Requests:
    """What a message asks for. These are found first, since one of them may start another application."""

    message: str
    text: str = ""
    """The message without its words for the agent."""
    rest: str = ""
    """The part of `text` that may hold facts."""
    intents: tuple[Intent, ...] = ()
    answer: Intent | None = None
    """The yes or no that it opens with."""
    is_provisional: bool = False
    """The yes counts only if the rest of the message is facts and nothing else."""
    wishes: str = ""


@dataclass(frozen=True, kw_only=True)
class Meaning:
    intents: tuple[Intent, ...] = ()
    held: Requests | None = None
    """A message that turns to another application. Its facts are to be read once that one is open."""
    edits: tuple[Edit, ...] = ()
    proposed: tuple[Edit, ...] = ()
    """Edits that need the customer's yes."""
    is_from_a_model: bool = False
    """The proposed edits are a model's."""
    source: str = N_("Here is how I read that.")
    """The sentence that introduces the proposed edits."""
    doubts: tuple[Doubt, ...] = ()
    mentioned: tuple[Slot, ...] = ()
    """Facts that are named without a value."""
    touched: tuple[Slot, ...] = ()
    """Saved answers that its unread statements may have been meant to change."""
    not_offered: tuple[str, ...] = ()
    """Coverages that it names and the rate books do not offer."""
    adjusts: bool = False
    """It asks to change one of those by a difference, so it is no question for the guide."""
    left_alone: tuple[Slot, ...] = ()
    """Facts that the reader found a new value for, and the model did not."""
    unread: str = ""
    """The message without its intents, if any word of it that could matter was not understood."""
    asks: bool = False
    """The unread words are a question."""
    supposes: bool = False
    """It asks what the price would be if its edits were true."""
    amends: bool = False
    """It says that something has to change, so a fact that it only names is to be asked again."""
    wishes: str = ""
    """The customer's words on how to get in touch, which are for all of their leads."""
    remark: str = ""
    """Their other words for the agent, which are for this application's lead."""


@dataclass(frozen=True, kw_only=True)
class ChatWords:
    """What it takes to hide personal details in earlier chat. Words are in lower case, with no accents."""

    grammar: frozenset[str]
    """Never hidden, and the end of a name or an address."""
    numbers: Collection[str]
    months: frozenset[str]
    before_a_name: re.Pattern[str]
    is_harmless: Callable[[str], bool]
    is_proper: Callable[[str], bool]


class Language(Protocol):
    code: str

    def find_command(self, text: str, context: Context, *, slashed: bool) -> Intent | None: ...

    def find_requests(self, text: str, context: Context) -> Requests: ...

    def interpret(self, requests: Requests, context: Context) -> Meaning:
        """`context` is that of the application that the requests have led to."""

    def read_facts(self, text: str, context: Context) -> Meaning:
        """For text whose requests are not to be acted on, or have been already."""

    def read_entry(self, text: str, sheet: AnswerSheet, slot: Slot) -> Json:
        """The raw value of what was typed in a form's field."""

    def product_meant(self, text: str, context: Context) -> str | None:
        """The ID of the one product that forwarded text is about."""

    def options_named(self, text: str, quote: Quote, *, by_name: bool = False) -> list[str]:
        """Their IDs. "The cheapest" may count, unless `by_name`."""

    def option_favored(self, text: str, quote: Quote) -> str | None:
        """The one option that a statement speaks of without turning it down."""

    def asks_for_a_change(self, text: str) -> bool: ...

    def may_withdraw(self, text: str, *, answers_consent: bool = False) -> bool:
        """Whether the text may take back a consent. If it `answers_consent`, a no does."""

    def is_ordinary(self, word: str) -> bool:
        """Whether a word in lower case is one of this language's."""

    def chat_words(self, sheet: AnswerSheet) -> ChatWords: ...

    def warm(self, product: Product, sheet: AnswerSheet) -> None:
        """Load all that is slow on first use."""

    def is_grounded(self, edit: Edit, evidence: str, text: str, context: Context) -> bool:
        """Whether the message supports a value that a model gives, with the words that it quotes as `evidence`."""

    def could_be_a_yes(self, text: str) -> bool:
        """Whether a model may take the message for a yes."""

    def reason_to_withhold(
        self, prose: str, *, supplied: str, typed: str, premiums: Collection[Decimal], changed: bool
    ) -> str | None:
        """The kind of fault in a model's words, if any. `supplied` is what code told it, and `typed` is the message."""
