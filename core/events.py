"""What comes in: one channel-neutral event for each thing that a person does."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, field_validator

from core.masking import mask

MAX_MESSAGE_CHARS = 8_000

Route = dict[str, str]
"""Where replies go. Only the adapter that wrote it reads it."""

Entry = str | list[str]
"""What a form field or checklist holds."""


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Person(Frozen):
    """One user in one workspace or tenant. Each has exactly one conversation."""

    channel: str
    tenant: str
    user: str

    @property
    def key(self) -> str:
        return f"{self.channel}:{self.tenant}:{self.user}"


class _Typed(Frozen):
    text: str

    @field_validator("text")
    @classmethod
    def _mask(cls, text: str) -> str:
        return mask(text)


class Message(_Typed):
    """Plain text, with the platform's markup already undone. Empty for a file or a sticker."""

    kind: Literal["message"] = "message"


class Command(_Typed):
    """The words after `/quote`."""

    kind: Literal["command"] = "command"


class Press(Frozen):
    """A button, with whatever was picked or filled in beside it."""

    kind: Literal["press"] = "press"
    action: str
    entries: dict[str, Entry] = {}
    message: str | None = None
    """The adapter's reference to the message that held the button."""

    @field_validator("entries")
    @classmethod
    def _mask(cls, entries: dict[str, Entry]) -> dict[str, Entry]:
        return {
            name: mask(entry) if isinstance(entry, str) else [mask(item) for item in entry]
            for name, entry in entries.items()
        }


class Arrival(Frozen):
    """The person installed the bot or opened the chat, and has typed nothing."""

    kind: Literal["arrival"] = "arrival"
    glance: bool = False
    """They only looked in, which calls for a welcome the first time and for nothing after that."""


class Event(Frozen):
    id: str
    """The same for every delivery of one action, and unique within the person's conversation."""
    person: Person
    route: Route
    sent_at: float
    """When the person sent it, in Unix seconds by the platform's clock."""
    received_at: float
    """When it reached us, by our own clock."""
    body: Annotated[Message | Command | Press | Arrival, Field(discriminator="kind")]
    sender_name: str = ""
