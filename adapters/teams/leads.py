"""Lead cards in the agents' conversation, and claiming them."""

from dataclasses import dataclass, replace
from typing import Any

from adapters.teams.address import Address
from adapters.teams.config import DEFAULT_LOGIN_URL, TeamsConfig
from adapters.teams.connector import Connector
from adapters.teams.messages import plain_text
from adapters.teams.poster import Poster
from adapters.teams.sdk import Admitted
from core.events import Person
from core.leads import Lead
from core.ports import Desk, SendFailed
from core.replies import Heading, Part, Reply, Table, Text
from core.short_card import short_card

GLOBAL_SERVICE_URL = "https://smba.trafficmanager.net/teams/"
CLAIM = "quotebot_claim"
MAX_REFERENCE_CHARS = 250

NO_SUCH_LEAD = "That lead is no longer available."


@dataclass(frozen=True)
class Claim:
    verdict: str
    """What to tell the agent who pressed."""
    lead: Lead | None = None
    winner: Person | None = None


def claimed_reference(value: Any) -> str | None:
    """The lead that a button's data asks for, if it is a claim."""
    reference = value.get(CLAIM) if isinstance(value, dict) else None
    return reference if isinstance(reference, str) and 0 < len(reference) <= MAX_REFERENCE_CHARS else None


class LeadBoard:
    def __init__(self, config: TeamsConfig, connector: Connector, poster: Poster) -> None:
        self._connector = connector
        self._poster = poster
        self._configured = Address.parse(config.lead_conversation or "")
        self.known_service_url = GLOBAL_SERVICE_URL if config.login_url == DEFAULT_LOGIN_URL else ""
        """For a bare conversation ID: the last authenticated service URL, or until then Microsoft's global one."""

    @property
    def address(self) -> Address:
        return replace(self._configured, service_url=self._configured.service_url or self.known_service_url)

    async def post(self, lead: Lead, reference: str) -> None:
        if not self.address.conversation:
            raise SendFailed("TEAMS_LEAD_CONVERSATION is not set", final=True)
        if not self.address.service_url:
            raise SendFailed("TEAMS_LEAD_CONVERSATION has no service URL, and Teams has not yet given one")
        button = {"title": "Claim", "style": "positive", "data": {CLAIM: reference}}
        # Action.Execute can answer the agent privately.
        claim = {"type": "Action.Execute", "verb": "claim", **button, "fallback": {"type": "Action.Submit", **button}}
        await self._poster.send(
            self.address, Reply(parts=self._card(lead)), claim, simpler=Reply(parts=short_card(lead))
        )

    async def claim(self, desk: Desk, incoming: Admitted, reference: str) -> Claim:
        # Being in the agents' conversation is what makes someone an agent.
        if incoming.address.room != self.address.room:
            return Claim(NO_SUCH_LEAD)
        if (claimed := await desk.claim(reference, incoming.person)) is None:
            return Claim(NO_SUCH_LEAD)
        lead, winner = claimed
        won = winner == incoming.person
        return Claim("This lead is yours." if won else "Another agent claimed this lead first.", lead, winner)

    async def redraw(self, incoming: Admitted, claim: Claim) -> None:
        """Put the winner's name in the button's place. A loser does so too, in case the winner's attempt failed."""
        if not (claim.lead and claim.winner and incoming.reply_to):
            return
        if claim.winner == incoming.person:
            name = incoming.sender_name or "an agent"
        elif claim.winner.channel != incoming.person.channel:
            name = f"an agent in {claim.winner.channel.title()}"
        elif not (name := await self._connector.member_name(incoming.address, claim.winner.user) or ""):
            return
        verdict = Heading(text=f"Claimed by {name}")
        redrawn = Reply(parts=(*self._card(claim.lead), verdict), replaces=incoming.reply_to)
        await self._poster.send(incoming.address, redrawn, simpler=Reply(parts=(*short_card(claim.lead), verdict)))

    def _card(self, lead: Lead) -> tuple[Part, ...]:
        """Always one message: other leads could come between pieces, and leave a button under the wrong name."""
        if self._poster.tables != "markdown":
            return lead.card
        # A card cannot hold a Markdown table, nor Markdown a button.
        return tuple(Text(text=plain_text(part)) if isinstance(part, Table) else part for part in lead.card)
