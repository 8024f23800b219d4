"""Undoing Teams' markup, so that the core reads only what the person wrote."""

import html
import re
from collections.abc import Collection

# In `text`, other angle brackets are the person's own, as in "Dana <dana@example.com>".
_TEAMS_TAGS = "a|at|attachment|b|blockquote|br|code|del|div|em|emoji|i|img|li|ol|p|pre|quoted|s|span|strike|strong|u|ul"
_TAG_IN_TEXT = re.compile(rf"<(/?)({_TEAMS_TAGS})(\s[^<>]*+|/)?>", re.IGNORECASE)
_TAG_IN_HTML = re.compile(r"<(/?)([a-z][a-z0-9]*+)(\s[^<>]*+|/)?>", re.IGNORECASE)
_BREAKS = frozenset({"br", "div", "p", "li", "tr", "pre", "h1", "h2", "h3", "blockquote"})
_UNMEANT = frozenset({"blockquote", "del", "s", "strike"})
_UNMEANT_TAG = re.compile(rf"<(?:{'|'.join(sorted(_UNMEANT))})[\s>]", re.IGNORECASE)
_STRUCK = re.compile(r"~~[^~\n]++~~")
_ALT = re.compile(r'\salt="([^"]*+)"')
_LINK = re.compile(r"\[([^\[\]]++)\]\((?:mailto:|tel:|https?://)[^()\[\s]*+\)")
_BOLD = re.compile(r"\*\*([^*\n]++)\*\*")
_ENTITY = re.compile(r"&#?\w{1,10};")
_SPACES = str.maketrans({"\xa0": " ", "\u202f": " ", "\u200b": None, "\ufeff": None})


def typed_text(text: str, page: str, bot_names: Collection[str]) -> str:
    """The words of a message, from its `text` or from `page`, the HTML copy that comes with it."""
    # `text` may run quoted or struck words into the person's own.
    typed = "" if _UNMEANT_TAG.search(page) else _without_tags(text, _TAG_IN_TEXT, bot_names)
    if not typed.strip():
        typed = _without_tags(page, _TAG_IN_HTML, bot_names)
    typed = _unescaped(_BOLD.sub(r"\1", _LINK.sub(r"\1", _STRUCK.sub("", typed))))
    return "\n".join(filter(None, (line.strip() for line in typed.splitlines())))


def _without_tags(source: str, tags: re.Pattern[str], bot_names: Collection[str]) -> str:
    kept: list[str] = []
    position = unmeant_depth = 0
    in_mention = False
    for tag in tags.finditer(source):
        closing, name, attributes = tag[1], tag[2].lower(), tag[3] or ""
        words, position = source[position : tag.start()], tag.end()
        if not unmeant_depth and not (in_mention and _unescaped(words).strip() in bot_names):
            kept.append(words)
        in_mention = not closing and (name == "at" or "schema.skype.com/Mention" in attributes)
        if name in _UNMEANT:
            unmeant_depth = max(0, unmeant_depth + (-1 if closing else 1))
        if name in _BREAKS:
            kept.append("\n")
        elif closing and name in ("td", "th"):
            kept.append(" ")
        elif not unmeant_depth and (name == "emoji" or "/Emoji" in attributes) and (alt := _ALT.search(attributes)):
            kept.append(alt[1])
    return "".join(kept) + ("" if unmeant_depth else source[position:])


def _unescaped(words: str) -> str:
    # Only whole entities: `html.unescape` alone would turn "A&notes" into "A¬es".
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), words).translate(_SPACES)
