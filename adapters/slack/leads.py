"""Lead cards in the agents' channel, each of which one agent can claim."""

from adapters.slack.api import WebApi
from adapters.slack.blocks import Role, draw, paragraph, run
from adapters.slack.elements import Json, button_element
from adapters.slack.pieces import paginate
from adapters.slack.posts import Place, Posts
from adapters.slack.text import reply_text
from core.events import Person
from core.leads import Lead
from core.replies import Button, Reply
from core.short_card import short_card


class LeadCards:
    def __init__(self, api: WebApi, posts: Posts, channel: str) -> None:
        self._api = api
        self._posts = posts
        self._channel = channel

    async def deliver(self, lead: Lead, *, reference: str, maybe_sent: bool) -> None:
        place = Place(self._channel, lead.consent.given_at.timestamp())
        key = f"lead:{lead.id}"
        if maybe_sent and await self._posts.arrived(place, key):
            return
        claim = button_element(Button(label="Claim this lead", action=reference, primary=True), f"{Role.CLAIM}:0")
        controls = {"type": "actions", "elements": [claim]}
        full, short = _cards(lead)
        if not await self._posts.offer(place, [*draw(full, tables=False), controls], reply_text(full), key=key):
            await self._posts.post(place, [*draw(short), controls], reply_text(short), key=key)

    def are_in(self, channel_id: str, name: str) -> bool:
        """Slack posts to a channel's name as well as its ID, so the setting may hold either."""
        return self._channel.removeprefix("#") in (channel_id, name)

    async def settle(self, channel: str, ts: str, agent: Person, claimed: tuple[Lead, Person] | None) -> None:
        """Show how `agent`'s claim on the card at `ts` came out."""
        if claimed is None:
            await self._tell(channel, agent, "This lead is no longer on record, so it cannot be claimed.")
            return
        lead, winner = claimed
        cards = _cards(lead)
        in_slack = winner.channel == agent.channel
        who = f"<@{winner.user}>" if in_slack else f"an agent in {winner.channel.title()}"
        name: Json = {"type": "user", "user_id": winner.user} if in_slack else run(who)
        try:
            if winner != agent:
                await self._tell(channel, agent, f"This lead was already claimed by {who}.")
        finally:
            verdict = paragraph(run("Claimed by ", bold=True), name)
            drawings = [[*draw(card, tables=False), verdict] for card in cards]
            await self._posts.redraw(channel, ts, drawings, f"Claimed.\n\n{reply_text(cards[0])}")

    async def _tell(self, channel: str, agent: Person, text: str) -> None:
        await self._api.call("chat.postEphemeral", channel=channel, user=agent.user, text=text)


def _cards(lead: Lead) -> tuple[Reply, Reply]:
    """The full card and the short one. Each is one message, so that no other lead can come before its button."""
    # A message takes one native table, and a card has several.
    parts = tuple(part for page in paginate(lead.card, tables=False) for part in page)
    return Reply(parts=parts), Reply(parts=short_card(lead))
