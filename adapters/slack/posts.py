"""Messages in any channel: posting, redrawing, and finding out whether an earlier attempt arrived."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass

from adapters.slack.api import Refused, WebApi
from adapters.slack.elements import Json, clip
from adapters.slack.markup import escape
from adapters.slack.pacing import Pace
from core.ports import SendFailed

log = logging.getLogger(__name__)

METADATA_TYPE = "quotebot_message"
HISTORY_MESSAGES = 100
CLOCK_SKEW_SECONDS = 60
MAX_SUMMARY_CHARS = 3_000
"""For the text beside blocks. `chat.update` takes no more than 4,000."""
_BAD_BLOCKS = frozenset(
    {"invalid_blocks", "invalid_blocks_format", "invalid_arguments", "invalid_attachments", "msg_blocks_too_long"}
    | {"msg_too_long", "only_one_table_allowed"}
)


@dataclass(frozen=True)
class Place:
    channel: str
    since: float
    """When the turn or lead that is being delivered began, in Unix seconds."""
    thread: str | None = None


class Posts:
    def __init__(self, api: WebApi) -> None:
        self._api = api
        self._pace = Pace()

    async def post(self, place: Place, blocks: list[Json], text: str, *, key: str, choices: str = "") -> None:
        """Post the blocks. If Slack refuses them, post the text, with the `choices` that the controls offered."""
        if not await self.offer(place, blocks, text or choices, key=key):
            await self._post(place, key, text=escape(f"{text}\n\n{choices}".strip()))

    async def offer(self, place: Place, blocks: list[Json], text: str, *, key: str) -> bool:
        """Post the blocks. False if Slack finds fault with them."""
        try:
            await self._post(place, key, blocks=blocks, text=_summary(text))
        except Refused as refusal:
            if refusal.error not in _BAD_BLOCKS:
                raise
            log.warning("Slack refused a message's blocks (%s), so it goes in a simpler form", refusal.error)
            return False
        return True

    async def redraw(self, channel: str, ts: str, drawings: Sequence[list[Json]], text: str) -> bool:
        """Replace a message with the first of the drawings that Slack takes. False if it takes none."""
        for blocks in drawings:
            try:
                await self._api.call("chat.update", channel=channel, ts=ts, blocks=blocks, text=_summary(text))
            except Refused as refusal:
                log.warning("%s", refusal)
                if refusal.error not in _BAD_BLOCKS:
                    break
            else:
                return True
        return False

    async def arrived(self, place: Place, key: str) -> bool:
        mark = _metadata(key)
        return any(message.get("metadata") == mark for message in await self._history(place))

    async def file_arrived(self, place: Place, filename: str) -> bool:
        """A file takes no metadata, so it is known by its name and by coming after the request for it."""
        return any(
            file.get("name") == filename
            for message in await self._history(place)
            if float(message["ts"]) > place.since
            for file in message.get("files", ())
        )

    async def _post(self, place: Place, key: str, **content: object) -> None:
        await self._pace.wait(place.channel, place.since)
        try:
            await self._api.call(
                "chat.postMessage",
                channel=place.channel,
                thread_ts=place.thread,
                metadata=_metadata(key),
                mrkdwn=False,
                parse="none",
                unfurl_links=False,
                unfurl_media=False,
                **content,
            )
        except SendFailed as failure:
            if failure.retry_after:
                self._pace.hold(place.channel, failure.retry_after)
            raise

    async def _history(self, place: Place) -> list[Json]:
        query = {"channel": place.channel, "limit": HISTORY_MESSAGES, "include_all_metadata": True}
        try:
            if place.thread:
                oldest = f"{place.since - CLOCK_SKEW_SECONDS:.6f}"
                answer = await self._api.read("conversations.replies", ts=place.thread, oldest=oldest, **query)
            else:
                answer = await self._api.read("conversations.history", **query)
        except Refused as refusal:
            log.warning("%s, so a message may repeat", refusal)
            return []
        except SendFailed as failure:
            # The doubt about the earlier attempt still stands.
            raise SendFailed(str(failure), retry_after=failure.retry_after, unclear=True) from None
        return list(answer.get("messages") or ())


def _metadata(key: str) -> Json:
    return {"event_type": METADATA_TYPE, "event_payload": {"key": key}}


def _summary(text: str) -> str:
    escaped = escape(text)
    if len(escaped) <= MAX_SUMMARY_CHARS:
        return escaped or "–"
    # Cut after escaping, the end could be half an entity.
    return clip(escaped, MAX_SUMMARY_CHARS).rstrip("&ampltg…") + "…"
