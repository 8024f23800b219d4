"""Ticks, crosses and other emoji, however they were typed, each as one character."""

import re

TICK, CROSS = "✓", "✗"
_SMILE, _UNKNOWN = "🙂", "❓"

UNCLEAR = re.compile(rf"(?![{TICK}{CROSS}😀-😏🙂🙏🎉🏠🏡🚗❤\U0001f3fb-\U0001f3ff])[~☀-➿⬀-⯿\U0001f100-\U0001faff]")
"""A strike-through, or an emoji that is neither a sign nor plainly friendly."""

_SPELLINGS = {
    TICK: r"[✅✔☑👍🟢]|\[[xX✓]\]|:(?:white_check_mark|heavy_check_mark|ballot_box_with_check|\+1|thumbsup):",
    CROSS: r"[❌❎✖✘🚫⛔👎🙅🔴☐]|\[ ?\]|:(?:x|heavy_multiplication_x|no_entry|no_entry_sign|no_good|-1|thumbsdown):",
    _SMILE: r":(?:\w{0,20}(?:smil|grin)\w{0,20}|blush|joy|wink|wave|pray|tada|heart|house\w{0,20}|car|skin-tone-\d):",
    _UNKNOWN: r"(?<![^\W_]):[a-z][\w+-]{0,40}:",
}
_SYMBOL = re.compile("|".join(f"({spelling})" for spelling in _SPELLINGS.values()))
_DASH_BEFORE_SIGN = re.compile(rf"(?<=\w) {{0,3}}[-?(] {{0,3}}(?=[{TICK}{CROSS}])")


def with_plain_symbols(text: str) -> str:
    if text.isascii() and ":" not in text and "[" not in text:
        return text
    symbols = list(_SPELLINGS)
    return _DASH_BEFORE_SIGN.sub(" ", _SYMBOL.sub(lambda found: f" {symbols[(found.lastindex or 1) - 1]} ", text))


def has_symbols(text: str) -> bool:
    return TICK in text or CROSS in text or bool(UNCLEAR.search(text))
