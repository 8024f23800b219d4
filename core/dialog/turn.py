"""One turn in progress: the conversation, the event, and what has come of it so far."""

from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import Any

from core.dialog.dependencies import Dependencies
from core.dialog.open_book import OpenBook
from core.dialog.results import Erasure, Milestone, Usage
from core.facts.answer_sheet import AnswerSheet
from core.facts.edits import Edit, Slot
from core.facts.validation import copied
from core.graph.history import GraphPosition
from core.guide.entries import Entry
from core.language.port import Meaning
from core.messages.button_payloads import ANY_TIME, ButtonPayload
from core.messages.events import Event, Press
from core.messages.intents import Intent
from core.messages.replies import Button, Note, Part, Reply, Text
from core.ports.uploads import ReadUpload
from core.product import Product
from core.quotes.lead import Lead
from core.quotes.quote import Quote
from core.state.application import Application
from core.state.conversation import DAY_SECONDS, Conversation
from core.state.handled_events import HandledEvent
from core.state.pending import Decision, ShownAt
from core.state.stored_records import Damaged, StoredLead
from core.text.translation import current_catalog

MAX_DECISIONS = 6

StoredLeads = Callable[[], AsyncIterator[StoredLead | Damaged]]


@dataclass
class TypedInput:
    text: str = ""
    asking: tuple[Slot, ...] = ()
    """The slots that were open when it was typed."""
    meaning: Meaning = field(default_factory=Meaning)
    entries: list[Entry] = field(default_factory=list)
    """The guide's entries that answer it."""
    near: list[Entry] = field(default_factory=list)
    """The entries to pick from, when none is sure to answer it."""
    is_unanswered: bool = False
    """It asked something that the guide has no answer to."""


@dataclass
class Prose:
    """A model's words for the reply, after the guards."""

    text: str
    """Empty if they were withheld."""
    is_current: bool = False
    """They were written with everything saved, so a question in them is the open question."""


@dataclass
class Turn:
    deps: Dependencies
    conversation: Conversation
    event: Event
    usage: Usage = field(default_factory=Usage)
    stored_leads: StoredLeads | None = None
    """Reads this conversation's leads from the store."""
    book: OpenBook | None = None
    """An agent's client book."""
    uploads: Sequence[ReadUpload] = ()
    """The message's files, which were read before the turn."""
    is_preview: bool = False
    """The turn will be thrown away, so nothing is rated."""

    typed: TypedInput = field(default_factory=TypedInput)
    shown_decision: Decision | None = None
    """The decision that was open when the turn began."""
    prose: Prose | None = None
    intents: list[Intent] = field(default_factory=list)
    """The intents whose handlers have yet to run."""
    cue: str = ""
    progressed: bool = False
    """The turn made progress, so it does not count as a failure to answer."""
    refused: bool = False
    greeted: bool = False
    is_read: bool = False
    """The message was only about the language, or is in one that is not spoken."""
    omit_question: bool = False
    """The open question is not to follow the reply."""
    changed: bool = False
    """An answer that the price rests on was changed."""

    rated: bool = False
    """The application was rated on this turn."""
    wants_new_price: bool = False
    """An earlier quote for the same answers is not to be used again."""
    restored: bool = False
    """An earlier quote was made current."""
    supposed: tuple[Edit, ...] = ()
    """The edits of a what-if, to be priced and not saved."""
    viewed: str = ""
    """The ID of the quote that the reply shows."""
    left_a_message: bool = False
    """The customer added words for the agent."""
    saved: list[Slot] = field(default_factory=list)
    """The slots that were written. A list that lost a record is named as a whole."""
    later: list[HandledEvent] = field(default_factory=list)
    """The events that were sent after this one and handled before it."""

    said: list[Part] = field(default_factory=list)
    """What goes at the top of the reply."""
    sent: list[Reply] = field(default_factory=list)
    """Whole messages that go out before the reply."""
    leads: list[Lead] = field(default_factory=list)
    milestones: list[tuple[Milestone, str]] = field(default_factory=list)
    withdrawn: list[int] = field(default_factory=list)
    erasure: Erasure | None = None
    _other: Application | None = None
    _sheet: tuple[tuple[object, ...], AnswerSheet] | None = None

    @property
    def application(self) -> Application:
        return self._other or self.conversation.application(self.conversation.active) or self.conversation.begin()

    @property
    def household(self) -> list[Application]:
        """This application, and then the recent others of the same customer or client, last used first."""
        this, is_one_customer = self.application, self.deps.config.audience == "customers"
        others = (at for at in self.conversation.recent if at is not this)
        related = (at for at in others if is_one_customer or (this.client and at.client == this.client))
        return [this, *sorted(related, key=lambda application: application.touched_at, reverse=True)]

    @property
    def quoted(self) -> list[Application]:
        """The first application in the household that has a quote, for each product."""
        first: dict[str | None, Application] = {}
        for application in self.household:
            if application.quotes and not application.unpriced:
                first.setdefault(application.product, application)
        return list(first.values())

    def on(self, application: Application) -> "Turn":
        """This turn as another application sees it. What it says and the leads that it makes are this turn's."""
        return self if application is self.application else replace(self, _other=application, _sheet=None)

    def on_owner_of(self, quote: Quote) -> "Turn":
        return self.on(self.conversation.owner_of(quote.id) or self.application)

    def sheet_of(self, facts: Mapping[str, Any]) -> AnswerSheet:
        """A sheet for a copy of other answers to this application's questions, such as an earlier quote's."""
        return self.deps.sheet_of(self.application.product, copied(facts), self.today)

    @property
    def place(self) -> GraphPosition:
        return self.application.place

    @property
    def product(self) -> Product | None:
        return self._products.get(self.application.product or "")

    @cached_property
    def _products(self) -> Mapping[str, Product]:
        return self.deps.products

    @cached_property
    def sent_at(self) -> float:
        """When the event was sent, kept within a day of its arrival in case the platform's stamp is wrong."""
        return min(max(self.event.sent_at, self.event.received_at - DAY_SECONDS), self.event.received_at)

    @property
    def today(self) -> date:
        """The customer's day. If it can be either of two, the earlier, so that neither is refused as past."""
        return self.deps.config.customer_days(self.sent_at, self.application.facts)[0]

    @property
    def sheet(self) -> AnswerSheet:
        """Built again only for other answers or another language, or when the day or the rate book has changed."""
        application, product = self.application, self.product
        facts, starts = application.facts, product.starts.name if product and product.starts else ""
        where_and_when = facts.get("state"), facts.get("zip"), facts.get(starts)
        key = id(facts), id(application.followed), product, where_and_when, current_catalog()
        if not self._sheet or self._sheet[0] != key:
            self._sheet = key, self.deps.sheet(application, self.today)
        return self._sheet[1]

    def say(self, text: str) -> None:
        self.said.append(Text(text=text))

    def note(self, text: str) -> None:
        self.said.append(Note(text=text))

    def send_now(self, reply: Reply) -> None:
        self.sent.append(reply.model_copy(update={"parts": (*self.said, *reply.parts)}))
        self.said = []

    def redraw(self, press: Press, reply: Reply) -> None:
        """Replace the message that held the button."""
        if press.message:
            self.sent.append(reply.model_copy(update={"replaces": press.message}))

    def worded(self, template: str) -> str:
        return self.deps.worded(template)

    def ask_first(self, decision: Decision) -> None:
        waiting = self.conversation.decisions
        if decision not in waiting and len(waiting) < MAX_DECISIONS:
            waiting.append(decision)
        self.progressed = True

    def close_decision(self) -> None:
        """The decision that was shown has its answer."""
        self.conversation.decisions = [at for at in self.conversation.decisions if at != self.shown_decision]

    def reach(self, milestone: Milestone) -> None:
        self.milestones.append((milestone, self.application.product or "none"))

    def follows(self, moment: ShownAt | None) -> bool:
        """Whether the event was sent after that question or quote was shown. A current button's press always was."""
        return isinstance(self.event.body, Press) or (moment is not None and moment.precedes(self.event))

    def button(self, label: str, request: Intent, scope: str = ANY_TIME, *, primary: bool = False) -> Button:
        action = ButtonPayload(request, scope, self.conversation.serial).with_checksum(self.event.person)
        return Button(label=label, action=action, primary=primary, opens_form=request.verb == "form")
