"""Block Kit as Slack checks it and shows it. The limits are from Slack's reference, not from the adapter."""

from datetime import date


class Invalid(Exception):
    pass


def need(condition, fault):
    if not condition:
        raise Invalid(fault)


def keys(thing, required, optional=""):
    need(isinstance(thing, dict), f"not an object: {thing!r}")
    required, optional = set(required.split()), set(optional.split())
    need(required <= thing.keys(), f"missing {required - thing.keys()} in {thing.get('type')}")
    need(thing.keys() <= required | optional, f"unknown {thing.keys() - required - optional} in {thing.get('type')}")


def sized(value, kind, limit, what):
    need(isinstance(value, kind) and 0 < len(value) <= limit, f"{what} must be 1 to {limit} long")
    return value


def unique(values, what):
    given = [value for value in values if value is not None]
    need(len(given) == len(set(given)), f"repeated {what}")
    for value in given:
        sized(value, str, 255, what)


def check_text(text, limit, *, mrkdwn=False):
    keys(text, "type text", "emoji" if text.get("type") == "plain_text" else "verbatim")
    need(text["type"] == "plain_text" or (mrkdwn and text["type"] == "mrkdwn"), f"{text['type']} not allowed here")
    sized(text["text"], str, limit, "text")


def check_blocks(blocks, surface="message"):
    need(isinstance(blocks, list) and len(blocks) <= (50 if surface == "message" else 100), "too many blocks")
    unique([block.get("block_id") for block in blocks], "block_id")
    need(sum(block.get("type") == "table" for block in blocks) <= (surface == "message"), "too many tables")
    for block in blocks:
        _check_block(block)


def check_view(view):
    shared = "callback_id private_metadata external_id"
    if view.get("type") == "home":
        keys(view, "type blocks", shared)
    else:
        keys(view, "type title blocks", f"{shared} submit close clear_on_close notify_on_close")
        need(view["type"] == "modal", "unknown view")
        need("submit" in view or all(block["type"] != "input" for block in view["blocks"]), "inputs need a submit")
        for name in view.keys() & {"title", "submit", "close"}:
            check_text(view[name], 24)
    need(len(view.get("private_metadata", "")) <= 3000, "private_metadata too long")
    check_blocks(view["blocks"], view["type"])


def _check_block(block):
    match block.get("type"):
        case "header":
            keys(block, "type text", "block_id")
            check_text(block["text"], 150)
        case "section":
            keys(block, "type text", "block_id expand")
            check_text(block["text"], 3000, mrkdwn=True)
        case "divider":
            keys(block, "type", "block_id")
        case "context":
            keys(block, "type elements", "block_id")
            for text in sized(block["elements"], list, 10, "context"):
                check_text(text, 3000, mrkdwn=True)
        case "rich_text":
            _check_rich_text(block)
        case "table":
            _check_table(block)
        case "actions":
            keys(block, "type elements", "block_id")
            for element in sized(block["elements"], list, 25, "actions"):
                need(element.get("type") != "plain_text_input", "a text input needs an input block")
                _check_element(element)
            unique([element.get("action_id") for element in block["elements"]], "action_id")
        case "input":
            keys(block, "type label element", "block_id hint optional dispatch_action")
            for name in block.keys() & {"label", "hint"}:
                check_text(block[name], 2000)
            need(block["element"].get("type") != "button", "a button is no input")
            _check_element(block["element"])
        case other:
            raise Invalid(f"unknown block {other}")


def _check_rich_text(block):
    keys(block, "type elements", "block_id")
    for section in sized(block["elements"], list, 1000, "rich_text"):
        keys(section, "type elements")
        need(section["type"] in ("rich_text_section", "rich_text_preformatted"), "unknown rich text")
        for run in sized(section["elements"], list, 1000, "rich_text_section"):
            content = {"text": "text", "user": "user_id"}.get(run.get("type"))
            need(content, f"unknown run {run.get('type')}")
            keys(run, f"type {content}", "style")
            sized(run[content], str, 12_000, content)


def _check_table(table):
    keys(table, "type rows", "block_id column_settings")
    for row in sized(table["rows"], list, 100, "rows"):
        need(len(sized(row, list, 20, "a row")) == len(table["rows"][0]), "ragged rows")
        for cell in row:
            if cell.get("type") == "rich_text":
                _check_rich_text(cell)
            else:
                keys(cell, "type text")
                need(cell["type"] == "raw_text" and cell["text"].strip(), "empty or unknown cell")
    need(sum(len(cell) for row in cells(table) for cell in row) <= 10_000, "table too long")
    need(len(table.get("column_settings", ())) <= 20, "too many column settings")
    for setting in table.get("column_settings", ()):
        keys(setting, "", "align is_wrapped")
        need(setting.get("align", "left") in ("left", "center", "right"), "unknown alignment")


def _check_element(element):
    if "placeholder" in element:
        check_text(element["placeholder"], 150)
    match element.get("type"):
        case "button":
            keys(element, "type text", "action_id value style")
            check_text(element["text"], 75)
            sized(element.get("value", "-"), str, 2000, "value")
            need(element.get("style", "primary") in ("primary", "danger"), "unknown style")
        case "plain_text_input":
            keys(element, "type", "action_id initial_value placeholder multiline max_length")
            sized(element.get("initial_value", "-"), str, 3000, "initial_value")
        case "datepicker":
            keys(element, "type", "action_id initial_date placeholder")
            need(is_date(element.get("initial_date", "2000-01-01")), "initial_date is no date")
        case "radio_buttons":
            keys(element, "type options", "action_id initial_option")
            _check_options(element, 10)
        case "checkboxes":
            keys(element, "type options", "action_id initial_options")
            _check_options(element, 10)
        case "static_select":
            keys(element, "type", "action_id placeholder options option_groups initial_option")
            _check_options(element, 100)
        case "multi_static_select":
            keys(element, "type", "action_id placeholder options option_groups initial_options")
            _check_options(element, 100)
        case other:
            raise Invalid(f"unknown element {other}")


def _check_options(element, limit):
    for group in sized(element.get("option_groups", [element]), list, 100, "option_groups"):
        if group is not element:
            check_text(group["label"], 75)
        for option in sized(group.get("options"), list, limit, "options"):
            keys(option, "text value", "description")
            check_text(option["text"], 75)
            sized(option["value"], str, 150, "an option's value")
    offered = options(element)
    unique([option["value"] for option in offered], "option")
    initial = [element["initial_option"]] if "initial_option" in element else element.get("initial_options", offered)
    need(initial and all(option in offered for option in initial), "an initial option is not on offer")


def is_date(text):
    try:
        return date.fromisoformat(text).isoformat() == text
    except ValueError:
        return False


def options(element):
    return [option for group in element.get("option_groups", [element]) for option in group.get("options", ())]


def cells(table):
    return [[cell.get("text") or shown([cell]) for cell in row] for row in table["rows"]]


def shown(blocks):
    """The words that a person reads, without the controls. A table's cells are parted by ` | `."""
    lines = []
    for block in blocks:
        match block["type"]:
            case "header" | "section":
                lines.append(block["text"]["text"])
            case "context":
                lines += [text["text"] for text in block["elements"]]
            case "rich_text":
                lines += [
                    "".join(run.get("text") or f"@{run['user_id']}" for run in section["elements"])
                    for section in block["elements"]
                ]
            case "table":
                lines += [" | ".join(row) for row in cells(block)]
            case "input":
                lines.append(block["label"]["text"])
    return "\n".join(lines)


def controls(blocks):
    """Each button and input element, with its block."""
    return [
        (block, element)
        for block in blocks
        if block["type"] in ("actions", "input")
        for element in block.get("elements") or [block["element"]]
    ]
