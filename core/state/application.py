"""One application: its answers, its quotes and how far it has come.

Only its own methods assign its fields. Validation writes into `facts` and `followed`, through an answer sheet.
"""

import secrets
from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, PlainSerializer

from core.facts.contact import contact_details
from core.facts.edits import Slot
from core.facts.validation import copied
from core.graph.history import GraphPosition
from core.messages.base import Frozen
from core.quotes.compression import Packed, StoredQuote, digest_of, pack, unpack_lead
from core.quotes.current_policy import CurrentPolicy
from core.quotes.lead import Consent, Lead
from core.quotes.quote import Option, Quote, Unpriced
from core.state.pending import ShownAt

MAX_QUOTES = 50
MAX_OPENING_CHARS = 8_000
PASSES_BEFORE_POSTPONING = 2

StoredSet = Annotated[set[str], PlainSerializer(lambda names: sorted(names), return_type=list[str], when_used="json")]
"""Written in order, so that equal states are stored as equal text. Pydantic is slow to inspect `sorted` itself."""


class TurnedDown(Frozen):
    """A follow-up that the customer declined, or whose consent they withdrew."""

    option: str | None = None
    """The choice that it was for. None for a referral, or a request for an agent."""


class Application(BaseModel):
    model_config = ConfigDict(defer_build=True)

    number: int
    key: str = Field(default_factory=lambda: secrets.token_hex(4))
    """Ties buttons to this application, even after its number has been forgotten and used again."""
    client: str = ""
    """The ID of its client in an agent's book. Until it is filed, a name that the household's applications share."""
    product: str | None = None
    place: GraphPosition = Field(default_factory=lambda: GraphPosition(stage="start"))
    touched_at: float = 0
    done: bool = False

    opening: str = ""
    """What was typed before the product was known, kept to be read once it is."""
    facts: dict[str, Any] = {}
    rules_version: str = ""
    """The version of the rate book that the answers were last validated against."""
    followed: StoredSet = set()
    """The slots that were filled from other answers, and not by the customer."""
    recent: list[Slot] = []
    """The slots of the last change. A correction that names no fact refers to these."""
    revisit: list[Slot] = []
    """The slots to ask before any others, even if they have answers."""
    passes: dict[str, int] = {}
    """By slot: how many times the customer has answered other questions in its place."""
    told: StoredSet = set()
    """Names for the things that are said or asked only once, and have been."""
    cautions: dict[str, str] = {}
    """Remarks for the agent, by subject, such as an answer that was refused as uninsurable and may be true."""
    foreseen: tuple[str, ...] = ()
    """The reasons, already told to the customer, why the answers so far will get no price."""
    reviewed: bool = False
    current_policy: CurrentPolicy | None = None
    """What the declarations page says, once the person has confirmed it."""

    rated: bool = False
    """The answers have not changed since they were last rated."""
    quotes: list[StoredQuote] = []
    """Oldest first."""
    undo_stack: list[str] = []
    """The IDs of the quotes in the order in which they became current, less those that were undone."""
    shown: ShownAt | None = None
    unpriced: Unpriced | None = None
    selected: str | None = None

    wants_agent: bool = False
    consent: Consent | None = None
    """The consent for the lead that is being made. It is cleared once that lead is."""
    consent_covers: list[tuple[str, str]] = []
    """The quote and option IDs of the other applications' choices that the consent question named."""
    turned_down: TurnedDown | None = None
    """Kept until the customer chooses, asks for an agent or consents, so that a change of mind can refer to it."""
    leads: StoredSet = set()
    """A name for each lead that has been passed on and not withdrawn."""
    packed_lead: Packed = ""
    message: str = ""
    """What the customer wants the agent to know, in their own words."""

    @property
    def quote(self) -> Quote | None:
        """The quote for the current answers."""
        return self.latest_quote if self.rated and not self.unpriced else None

    @property
    def latest_quote(self) -> Quote | None:
        """The quote that was current last, whatever has changed since."""
        return self.quote_by_id(self.undo_stack[-1]) if self.undo_stack else None

    @property
    def previous_quote(self) -> Quote | None:
        """The quote that an undo goes back to."""
        earlier = self.undo_stack[:-1] if self.quote else self.undo_stack
        return self.quote_by_id(earlier[-1]) if earlier else None

    def quote_by_id(self, quote_id: str) -> Quote | None:
        return next((stored.quote for stored in self.quotes if stored.id == quote_id), None)

    def newest_quote_for(self, facts: Mapping[str, Any]) -> Quote | None:
        wanted = digest_of(facts)
        alike = (stored.quote for stored in reversed(self.quotes) if stored.facts_digest == wanted)
        return next((quote for quote in alike if quote.facts == facts), None)

    @property
    def option(self) -> Option | None:
        return self.quote.option(self.selected) if self.quote and self.selected else None

    @property
    def choice(self) -> tuple[str, str] | None:
        """The IDs of the current quote and its selected option."""
        return (self.quote.id, self.selected) if self.quote and self.selected else None

    @property
    def lead(self) -> Lead | None:
        """The lead that the agent has now, without its card."""
        return unpack_lead(self.packed_lead) if self.packed_lead else None

    @property
    def lacks_its_lead(self) -> bool:
        """The first release kept no copy of a lead in its application."""
        return bool(self.leads) and not self.packed_lead

    # Starting and closing

    def add_to_opening(self, text: str) -> None:
        self.opening = f"{self.opening}\n{text}".strip()[-MAX_OPENING_CHARS:]

    def take_opening(self) -> str:
        opening, self.opening = self.opening, ""
        return opening

    def start(self, product: str) -> None:
        self.product = product

    def join_household(self, other: "Application") -> None:
        self.client = other.client = other.client or other.key

    def belong_to(self, client: str) -> None:
        self.client = client

    def touch(self, now: float) -> None:
        self.touched_at = now

    def close(self) -> None:
        self.done, self.wants_agent, self.consent, self.revisit = True, False, None, []
        self.place.move_to("done")

    def resume(self) -> None:
        self.done = False

    # Answers

    def note_changed(self, slots: Iterable[Slot]) -> None:
        self.recent = list(slots) or self.recent

    def ask_again(self, slots: Iterable[Slot]) -> None:
        """Ask these next, in place of any that were waiting to be asked again."""
        self.revisit = list(dict.fromkeys(slots))

    def stop_asking(self, slots: Iterable[Slot]) -> None:
        answered = set(slots)
        self.revisit = [slot for slot in self.revisit if slot not in answered]

    def pass_over(self, slots: Iterable[Slot]) -> None:
        self.passes |= {str(slot): self.passes.get(str(slot), 0) + 1 for slot in slots}

    def postpone(self, slots: Iterable[Slot]) -> None:
        self.passes |= dict.fromkeys(map(str, slots), PASSES_BEFORE_POSTPONING)

    def has_postponed(self, slot: Slot) -> bool:
        """Whether the slot is to be asked only after all the others."""
        return self.passes.get(str(slot), 0) >= PASSES_BEFORE_POSTPONING

    def remove_answers(self, names: Iterable[str]) -> None:
        for name in names:
            del self.facts[name]
        self.recent = []

    def replace_answers(self, facts: Mapping[str, Any]) -> None:
        self.facts, self.revisit = copied(facts), []

    def set_current_policy(self, policy: CurrentPolicy) -> None:
        self.current_policy = policy

    def use_rules(self, version: str) -> None:
        self.rules_version = version

    def confirm_review(self, *, confirmed: bool) -> None:
        self.reviewed = confirmed

    def note_no_price(self, reasons: tuple[str, ...]) -> None:
        self.foreseen = reasons

    def add_caution(self, subject: str, remark: str) -> None:
        self.cautions[subject] = remark

    def drop_caution(self, subject: str) -> None:
        self.cautions.pop(subject, None)

    def mark_told(self, name: str) -> None:
        self.told.add(name)

    # Quotes

    def add_rating(self, result: Quote | Unpriced, shown: ShownAt) -> None:
        """Make a new or an earlier quote current, or record why there is none."""
        self.reopen()
        self.rated, self.shown, self.foreseen = True, shown, ()
        if isinstance(result, Unpriced):
            self.unpriced = result
            return
        if all(stored.id != result.id for stored in self.quotes):
            self.quotes.append(StoredQuote.of(result))
        if len(self.quotes) > MAX_QUOTES:
            # The first quote is kept, since people ask for it by that name.
            dropped = self.quotes.pop(1)
            self.undo_stack = [quote_id for quote_id in self.undo_stack if quote_id != dropped.id]
        self._push(result)

    def return_to(self, quote: Quote) -> None:
        """Take an earlier quote's answers, which all count as the customer's own. The contact details stay."""
        self.replace_answers(quote.facts | contact_details(self.facts))
        self.followed = set()
        self.reopen()
        self._push(quote)

    def drop_last_step(self) -> None:
        """For an undo, so that the next one goes further back."""
        if self.quote:
            self.undo_stack.pop()

    def _push(self, quote: Quote) -> None:
        """A new price for the same answers is not a step of its own."""
        if (latest := self.latest_quote) and latest.facts == quote.facts:
            self.undo_stack.pop()
        self.undo_stack = [*self.undo_stack, quote.id][-MAX_QUOTES:]

    def reopen(self) -> None:
        """The price no longer holds, so drop it, with the selection and the consent that were given for it."""
        self.rated = self.done = False
        self.unpriced = self.selected = self.turned_down = None
        if not self.wants_agent:
            self.consent = None

    def select(self, option: Option) -> None:
        if self.selected != option.id:
            self.selected, self.consent = option.id, None
        self.done, self.revisit, self.turned_down = False, [], None

    def deselect(self) -> None:
        self.selected = None

    # The follow-up

    def request_agent(self) -> None:
        if self.turned_down:
            # They declined a follow-up on that choice, so the agent is not told of it.
            self.selected = self.turned_down = None
        self.wants_agent = True

    def drop_agent_request(self) -> None:
        self.wants_agent = False

    def give_consent(self, consent: Consent, covers: Iterable[tuple[str, str]] = ()) -> None:
        self.consent, self.consent_covers, self.turned_down, self.recent = consent, list(covers), None, []

    def withdraw_consent(self) -> None:
        self.consent = None

    def turn_down(self) -> None:
        """Record a no to the follow-up, and the choice that it was for."""
        self.consent = None
        self.turned_down = TurnedDown(option=None if self.wants_agent else self.selected)

    def forget_turning_down(self) -> None:
        self.turned_down = None

    def leave_follow_up(self) -> None:
        """Go back from the consent question or the contact details to the quote, or close a referral."""
        self.selected, self.consent, self.wants_agent = None, None, False
        self.done = bool(self.unpriced)

    def set_contact_details(self, details: Mapping[str, str]) -> None:
        self.facts |= details

    def set_message(self, message: str) -> None:
        self.message = message

    def remember_lead(self, lead: Lead) -> None:
        self.leads.add(lead.id)
        self.packed_lead = pack(lead.model_copy(update={"card": ()}))

    def finish_follow_up(self) -> None:
        """The lead is made, and has used the consent."""
        self.consent, self.wants_agent = None, False

    def forget_leads(self) -> None:
        self.leads, self.packed_lead, self.message = set(), "", ""
