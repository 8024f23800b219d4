"""Slack's markup: undone on the way in, and made harmless on the way out."""

import re

# Each pattern stops at the next mark of its kind, so time is linear in the text's length.
_STYLED = r"(?<![^\s(*_~]){mark}(?!\s)([^{mark}\n]+)(?<!\s){mark}(?![^\s.,;:!?)*_~])"
_STYLES = [re.compile(_STYLED.format(mark=mark)) for mark in (r"\*", "_", "`")]
_STRUCK = re.compile(_STYLED.format(mark="~") + " ?")
_STYLE_MARK = re.compile(r"[*_~`]")
_QUOTE_MARK = re.compile(r"(?:&gt;)+(?: |$)")
_REFERENCE = re.compile(r"<([^<>|]*)(?:\|([^<>]*))?>")
_EMOJI = re.compile(r":([a-z][a-z0-9_+-]{0,60}|[+-]1|100(?=:(?!\d))):(?![A-Za-z0-9])")
_MEANT_EMOJI = {"+1": "👍", "thumbsup": "👍", "-1": "👎", "thumbsdown": "👎"}
_TYPOGRAPHY = str.maketrans({"\u00a0": " ", "\u202f": " ", "‘": "'", "’": "'", "“": '"', "”": '"'})


def as_typed(text: str) -> str:
    """What the person typed, before Slack linked, styled and escaped it, less what they struck out or quoted."""
    text = text.translate(_TYPOGRAPHY)
    if _STYLE_MARK.search(text):
        text = text.replace("```", "")
        for style in _STYLES:
            text = style.sub(r"\1", text)
        text = _STRUCK.sub("", text)
    text = _REFERENCE.sub(_reference, _without_quotations(text))
    text = _EMOJI.sub(lambda emoji: _MEANT_EMOJI.get(emoji[1], ""), text)
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&").strip()


def _without_quotations(text: str) -> str:
    """A quoted line with an answer after it is someone else's words. With none, its ">" may mean "more than"."""
    lines = text.split("\n")
    last_own = max((at for at, line in enumerate(lines) if line.strip() and not _QUOTE_MARK.match(line)), default=0)
    return "\n".join(line for at, line in enumerate(lines) if at >= last_own or not _QUOTE_MARK.match(line))


def _reference(match: re.Match[str]) -> str:
    target, label = match.groups()
    if target.startswith(("@", "#")):
        # A bare ID means nothing to a reader, and its digits could pass for an answer.
        return target[0] + label if label else ""
    if target.startswith("!"):
        return label or "@" + target[1:]
    return label or target.removeprefix("mailto:").removeprefix("tel:")


def escape(text: str) -> str:
    """For a message's `text`, where `<!channel>` would ping everyone."""
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
