"""The parts of Slack's payloads that the bot reads. A payload that does not fit is malformed."""

from typing import Annotated, Any

from pydantic import Field, StringConstraints

from core.events import Entry, Frozen

Id = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]{1,64}$")]
Timestamp = Annotated[str, StringConstraints(pattern=r"^[0-9]{1,12}(\.[0-9]{1,9})?$")]
Trigger = Annotated[str, StringConstraints(min_length=1, max_length=200)]

_TYPED_SUBTYPES = (None, "file_share", "thread_broadcast")


def is_typed_in_dm(event: dict[str, Any]) -> bool:
    """False for edits, link previews, deletions, every bot, and anything said where others could read the answer."""
    return (
        event.get("subtype") in _TYPED_SUBTYPES
        and not event.get("bot_id")
        and event.get("user") != "USLACKBOT"
        and event.get("channel_type") in ("im", "app_home")
    )


class Typed(Frozen):
    user: Id
    channel: Id
    ts: Timestamp
    text: str | None = None
    thread_ts: Timestamp | None = None


class HomeOpened(Frozen):
    user: Id
    channel: Id | None = None
    tab: str = "home"


class SlashCommand(Frozen):
    user_id: Id
    user_name: str = ""
    channel_id: Id
    text: str = ""
    trigger_id: Trigger


class Named(Frozen):
    id: Id
    name: str = ""


class _Option(Frozen):
    value: str


class _Control(Frozen):
    type: str
    value: str | None = None
    selected_date: str | None = None
    selected_option: _Option | None = None
    selected_options: list[_Option] | None = None

    @property
    def entry(self) -> Entry:
        if self.type in ("checkboxes", "multi_static_select"):
            return [option.value for option in self.selected_options or ()]
        return self.selected_option.value if self.selected_option else self.selected_date or self.value or ""


class State(Frozen):
    values: dict[str, dict[str, _Control]] = Field(default_factory=dict)

    @property
    def entries(self) -> dict[str, Entry]:
        return {name: control.entry for block in self.values.values() for name, control in block.items()}

    @property
    def block_ids(self) -> dict[str, str]:
        """The block that each input is in."""
        return {name: block_id for block_id, block in self.values.items() for name in block}


class _Action(Frozen):
    action_id: str
    value: Annotated[str, StringConstraints(max_length=2_000)] = ""
    action_ts: Timestamp | None = None


class _Message(Frozen):
    ts: Timestamp | None = None
    thread_ts: Timestamp | None = None


class _Container(Frozen):
    channel_id: Id | None = None
    message_ts: Timestamp | None = None


class _View(Frozen):
    private_metadata: str = ""
    state: State = State()


class BlockActions(Frozen):
    user: Named
    trigger_id: Trigger
    actions: Annotated[list[_Action], Field(min_length=1)]
    container: _Container = _Container()
    channel: Named | None = None
    message: _Message = _Message()
    state: State | None = None
    view: _View | None = None

    @property
    def channel_id(self) -> str | None:
        return self.channel.id if self.channel else self.container.channel_id

    @property
    def message_ts(self) -> str | None:
        return self.container.message_ts or self.message.ts

    @property
    def entries(self) -> dict[str, Entry]:
        state = self.view.state if self.view else self.state
        return state.entries if state else {}


class Submission(Frozen):
    user: Named
    trigger_id: Trigger
    view: _View
