"""What Teams refuses or draws badly, and what a person sees in a message that it took."""

import html
import json

ADAPTIVE_CARD = "application/vnd.microsoft.card.adaptive"
CONSENT_CARD = "application/vnd.microsoft.teams.card.file.consent"
FILE_CARD = "application/vnd.microsoft.teams.card.file.info"
MAX_UTF16_BYTES = 80_000
MAX_ACTIONS = 6

REQUIRED = {
    "AdaptiveCard": ("version",),
    "TextBlock": ("text",),
    "RichTextBlock": ("inlines",),
    "TextRun": ("text",),
    "Container": (),
    "Table": ("columns", "rows"),
    "TableRow": ("cells",),
    "TableCell": (),
    "ActionSet": ("actions",),
    "Input.Text": ("id",),
    "Input.Date": ("id",),
    "Input.ChoiceSet": ("id", "choices"),
    "Action.Submit": ("title",),
    "Action.Execute": ("title",),
    "Action.OpenUrl": ("title", "url"),
}


class Refusal(Exception):
    def __init__(self, status, code, reason=""):
        self.status, self.code, self.reason = status, code, reason


def check_activity(activity, *, private, updating):
    if len(json.dumps(activity, ensure_ascii=False, separators=(",", ":")).encode("utf-16-le")) > MAX_UTF16_BYTES:
        raise Refusal(413, "MessageSizeTooBig", "the message is over 80 KB")
    if reason := next(_faults(activity or {}, private, updating), None):
        raise Refusal(400, "BadSyntax", reason)


def _faults(activity, private, updating):
    attachments = activity.get("attachments", [])
    if activity.get("type") not in ("message", "typing"):
        yield "unknown activity type"
    if activity.get("type") == "message" and not (activity.get("text") or attachments):
        yield "a message needs text or an attachment"
    if updating and activity.get("text") and attachments:
        yield "an update cannot become two messages"
    for attachment in attachments:
        kind = attachment.get("contentType")
        if kind == ADAPTIVE_CARD:
            yield from _card_faults(attachment["content"])
        elif kind not in (CONSENT_CARD, FILE_CARD):
            yield f"unknown attachment {kind}"
        elif not (private and attachment.get("name")):
            yield "a file needs a name and a private chat"


def _card_faults(card):
    if card.get("type") != "AdaptiveCard" or card.get("version", "") > "1.5":
        yield "not an Adaptive Card of version 1.5 or older"
    for element in walk(card, fallbacks=True):
        kind = element.get("type")
        if kind not in REQUIRED:
            yield f"unknown element {kind}"
        yield from (f"{kind} needs {name}" for name in REQUIRED[kind] if not element.get(name))
        if len(element.get("actions", ())) > MAX_ACTIONS:
            yield "more than six actions"
        if kind == "Table" and any(len(row["cells"]) != len(element["columns"]) for row in element["rows"]):
            yield "a row does not match the columns"
        if kind == "Table" and len({column["width"] for column in element["columns"]}) > 1:
            yield "phones draw no table of unequal widths"
        if not all(choice.get("title") and choice.get("value") for choice in element.get("choices", ())):
            yield "a choice needs a title and a value"
    ids = [element["id"] for element in walk(card) if "id" in element]
    if len(ids) != len(set(ids)):
        yield "two elements share an ID"


def walk(element, *, fallbacks=False):
    yield element
    for name in ("body", "items", "inlines", "rows", "cells", "actions"):
        for child in element.get(name, ()):
            yield from walk(child, fallbacks=fallbacks)
    if fallbacks and isinstance(element.get("fallback"), dict):
        yield from walk(element["fallback"], fallbacks=True)


class Posted:
    """One message from the bot, as it now stands."""

    def __init__(self, activity_id, activity):
        self.id = activity_id
        self.versions = [activity]
        self.deleted = False

    def __repr__(self):
        return f"<{self.text!r} {list(self.buttons)}>"

    @property
    def activity(self):
        return self.versions[-1]

    @property
    def original(self):
        """The message as it was first posted."""
        return Posted(self.id, self.versions[0])

    def attachment(self, content_type):
        return next((a for a in self.activity.get("attachments", ()) if a["contentType"] == content_type), None)

    @property
    def card(self):
        return (self.attachment(ADAPTIVE_CARD) or {}).get("content")

    @property
    def text(self):
        """All that can be read but the buttons. A table's row is one line, with " | " between its cells."""
        if self.card:
            return "\n".join(_lines(self.card))
        if files := self.activity.get("attachments"):
            return files[0]["name"]
        return html.unescape(self.activity["text"].replace("<br>", "\n"))

    @property
    def tables(self):
        return [[_cells(row) for row in table["rows"]] for table in self._elements("Table") if "rows" in table]

    @property
    def buttons(self):
        return {action["title"]: action for action in self._elements("Action.")}

    @property
    def inputs(self):
        return {field["id"]: field for field in self._elements("Input.")}

    def _elements(self, prefix):
        return [element for element in walk(self.card) if element["type"].startswith(prefix)] if self.card else []


def _lines(element):
    if element["type"] == "RichTextBlock":
        yield "".join(run["text"] for run in element["inlines"])
    elif element["type"] == "TableRow":
        yield " | ".join(_cells(element))
    elif words := element.get("label") or element.get("text"):
        yield words
    for child in element.get("body") or element.get("items") or element.get("rows") or ():
        yield from _lines(child)


def _cells(row):
    return [" ".join(_lines(cell)) for cell in row["cells"]]
