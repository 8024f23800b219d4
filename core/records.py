"""What a store keeps beside conversations. Each record names its format, and a newer one is never read."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeVar

from pydantic import field_validator

from core.events import STORED, Event, Frozen, Person, Route
from core.leads import LEAD_FORMAT, Lead
from core.ports import Unavailable
from core.replies import Reply

FORMAT = 1

DELIVERED = "delivered"
SET_ASIDE = "set aside"

Standing = str
"""How a lead stands with one destination: `DELIVERED`, `SET_ASIDE`, or the Unix time of the next attempt."""


class NewerRecord(Unavailable):
    def __init__(self) -> None:
        super().__init__("The store holds a record from a newer release of Quotebot. Upgrade this one to read it.")


class Record(Frozen):
    format: int = FORMAT


class Incoming(Record):
    """An entry in a conversation's inbox."""

    event: Event


class Outgoing(Record):
    """An entry in a conversation's outbox: exactly one message."""

    key: str
    channel: str
    route: Route
    reply: Reply
    made_at: float
    apology: bool = False
    application: int | None = None
    """The application that was open, if one was."""


class FiledLead(Record):
    reference: str
    lead: Lead
    route: Route
    """Where to tell the customer, should no agent receive it."""
    made_at: float

    @field_validator("lead", mode="before")
    @classmethod
    def _refuse_newer_lead(cls, lead: object) -> object:
        if _is_newer(lead, than=LEAD_FORMAT):
            raise NewerRecord
        return lead


class Failure(Record):
    """Something set aside for the operator."""

    id: str
    kind: Literal["event", "reply", "lead"]
    at: float
    cause: str
    payload: str
    """The inbox or outbox entry as it was stored, or the lead's reference."""
    destination: str = ""
    application: int | None = None
    """The application that was open for an event or a reply, if that is known."""


R = TypeVar("R", bound=Record)
T = TypeVar("T")


def read(kind: type[R], stored: str) -> R:
    """Raises `NewerRecord`, or `ValueError` for a damaged one."""
    if not stored.startswith(f'{{"format":{FORMAT},') and _is_newer(json.loads(stored), than=FORMAT):
        raise NewerRecord
    return kind.model_validate_json(stored, context=STORED)


def _is_newer(fields: object, *, than: int) -> bool:
    return isinstance(fields, dict) and isinstance(found := fields.get("format"), int) and found > than


@dataclass(frozen=True)
class Damaged:
    """Stands in a listing for a record that cannot be read."""

    reference: str


@dataclass(frozen=True)
class KeptLead:
    """A lead, with what has become of it."""

    lead: Lead
    reference: str
    made_at: float
    claimed_by: Person | None
    deliveries: dict[str, str]
    """By destination: "delivered", "set aside" or "retrying"."""

    @classmethod
    def of(cls, stored: str, claimed_by: str | None, marks: dict[str, Standing]) -> "KeptLead":
        filed = read(FiledLead, stored)
        deliveries = {name: mark if mark in (DELIVERED, SET_ASIDE) else "retrying" for name, mark in marks.items()}
        agent = Person.model_validate_json(claimed_by) if claimed_by else None
        return cls(filed.lead, filed.reference, filed.made_at, agent, deliveries)


def or_damaged(reference: str, reader: Callable[..., T], *stored: object) -> T | Damaged:
    """The reader's error goes no further, since it quotes the record."""
    try:
        return reader(*stored)
    except ValueError:
        return Damaged(reference)
