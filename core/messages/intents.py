"""What a person asks the bot to do, whether typed, pressed or called by a model as a tool."""

from typing import Literal, NamedTuple

Verb = Literal[
    # The chat commands.
    "show", "compare", "explain", "new", "review", "list", "open", "pdf", "agent", "cancel", "forget", "help",
    "history", "bundle", "requote", "suggest", "status",
    # Navigation and choosing.
    "product", "also", "restart", "back", "previous", "redo", "change", "keep", "add", "select", "offer",
    "redirect", "offer_redirect", "postpone",
    # Changes of mind about the consent or a lead.
    "reconsider", "withdraw", "ask_to_withdraw", "withdraw_leads", "send_answers",
    "suspend", "remove_details", "drop_agent_request",
    # Answers to a question that takes no fact.
    "yes", "no", "pick", "which", "close", "offer_previous", "cancel_now", "forget_now", "keep_policy",
    # These price other answers, and save nothing.
    "what_if", "grid",
    # An agent's client book.
    "find", "client", "client_named", "note", "notes", "assign", "mark", "remind", "reminder_done", "snooze",
    "today", "proposal", "forget_client",
    # Only buttons make these.
    "answer", "form", "submit",
    # Someone else's words, which came with the message.
    "forwarded",
    # Asides.
    "define", "why", "unsure", "hello", "thanks", "who", "binding", "cheaper", "elsewhere",
    "withhold", "bye",
]  # fmt: skip

ASIDES: tuple[Verb, ...] = (
    "define",
    "why",
    "unsure",
    "hello",
    "thanks",
    "who",
    "binding",
    "cheaper",
    "what_if",
    "status",
    "elsewhere",
    "withhold",
)

VIEWS: tuple[Verb, ...] = ("show", "compare", "explain", "pdf", "history", "bundle", "grid", "review", "list", "help")
"""These show something, and change nothing."""

SWITCHES: tuple[Verb, ...] = ("product", "also", "new", "restart", "redirect")
"""These decide which application the rest of their message is about."""


class Intent(NamedTuple):
    verb: Verb
    args: tuple[str, ...] = ()

    @property
    def arg(self) -> str:
        return self.args[0] if self.args else ""

    @classmethod
    def of(cls, verb: Verb, *args: object) -> "Intent":
        return cls(verb, tuple(map(str, args)))
