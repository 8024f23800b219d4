"""Email addresses and phone numbers."""

import re

from core.facts.texts import INVISIBLE, Email, Phone
from core.language.en.context import ReadContext
from core.language.en.scanners.numerals import DIGITS, dictated_digits
from core.language.en.spans import Literal, Span
from core.language.en.tokens import TokenizedText, spaced

PHONE_DIGITS = 10
LONGEST_DICTATED_NAME_WORDS = 6

_EMAIL = re.compile(
    rf"(?![\w-]{{0,20}}(?:mail|address|contact)=)[\w.+'%=&${INVISIBLE}-][\w.+'%=&$#*^{{}}~{INVISIBLE}-]{{0,127}}"
    rf"@[\w{INVISIBLE}-]{{1,127}}(?:\.[{INVISIBLE}]?[\w-][\w{INVISIBLE}-]{{0,126}}){{1,6}}",
    re.IGNORECASE,
)
_MAY_BE_WITHIN_AN_EMAIL = ("/", "!", "?", "|")
_SPOKEN_SIGNS = {"dot": ".", "period": ".", "underscore": "_", "dash": "-", "hyphen": "-"}
_SIGN = f" (?:{'|'.join(_SPOKEN_SIGNS)}) "
_DICTATED_EMAIL = re.compile(
    rf"[\w.+'-]{{1,64}}(?:{_SIGN}\w{{1,30}}){{0,3}} (?:at|@) [\w-]{{1,63}}(?:{_SIGN}\w{{1,30}}){{0,3}}"
    rf"(?:(?: dot |\.)[a-z]{{2,30}}){{1,3}}\b(?![\w.+-]{{0,64}}@|\.\w|(?: \w{{1,30}}){{0,2}} dot )",
    re.IGNORECASE,
)
_LEAD_INS = (
    *spaced("is it that be email mail address at me use yes yeah sure ok okay um uh actually"),
    "it to",
    "email to",
)
"""After any other word, a dictated address may have begun earlier."""
_EMAIL_LABELS = ("email is", "address is", "email :", "email to")
_BROKEN_EMAIL = re.compile(r"[\w.+-]{1,64}@[\w.,@-]{0,80}(?<![.,])|[\w.+-]{1,64}\.(?:com|net|org|edu)\b")
_PHONE = re.compile(r"(?:\+?1[ .-]?)?\(?\d{3}\)?[ .-]{0,2}\d{3}[ .-]?\d{4}(?!\d)|\+\d[\d ().-]{7,18}\d", re.ASCII)
_SHORT_PHONE = re.compile(r"\d{3}[.-]\d{4}(?![\d-])", re.ASCII)


def scan_contact(message: TokenizedText, at: int, context: ReadContext) -> Span | None:
    may_be_an_email = "@" in message.text or "at" in message.words[at:] or context.asks(Email)
    is_a_word = (word := message.word(at)).isalpha() and word not in DIGITS
    if (is_a_word and not may_be_an_email) or (message.glued(at) and message.word(at - 1).isalnum()):
        return None
    found = _typed_email(message, at) or _phone(message, at)
    if not found and (context.asks(Email) or message.after(at, *_EMAIL_LABELS)):
        found = _dictated_email(message, at)
    if not found and context.asks(Email) and (broken := message.match(_BROKEN_EMAIL, at)):
        found = Span(at, broken[1], Literal(Email, broken[0][0], sure=False))
    return found or _short_phone(message, at)


def _typed_email(message: TokenizedText, at: int) -> Span | None:
    if "@" not in message.text or not (found := message.match(_EMAIL, at)):
        return None
    if message.word(at - 1) in _SPOKEN_SIGNS:
        return Span(at, found[1])  # "bobby dot ray@example.com".
    prefix, rest = (re.sub(f"[{INVISIBLE}]", "", part) for part in (message.gap(at).rpartition(" ")[2], found[0][0]))
    may_be_cut = message.glued(at) and message.tokens[at - 1].text in _MAY_BE_WITHIN_AN_EMAIL
    return Span(at, found[1], Literal(Email, prefix.strip("<>*\"'[]\n") + rest), ambiguous=may_be_cut)


def _dictated_email(message: TokenizedText, at: int) -> Span | None:
    """Several words before the "at" are unread: "bobby ray" may be bobbyray, bobby.ray, or a name and then ray."""
    for start in range(at, at + LONGEST_DICTATED_NAME_WORDS):
        if not message.word(start).isalnum() or message.word(start) in (*_LEAD_INS, "im"):
            return None
        if found := message.match(_DICTATED_EMAIL, start):
            break
    else:
        return None
    follows_a_name = start >= 2 and message.word(start) == message.word(start - 2)  # "Tom Reyes tom dot reyes at".
    if start > at or (message.word(at - 1).isalnum() and not (follows_a_name or message.after(at, *_LEAD_INS))):
        return None if follows_a_name else Span(at, found[1])
    signs = _SPOKEN_SIGNS | {"at": "@"}
    address = "".join(signs.get(word, word) for word in found[0][0].lower().split())
    # Dictation software puts a period at a pause, and commas between spelled letters.
    may_be_cut = message.word(at - 1) in (".", "-")
    if (may_be_cut and at == 2) or (message.word(at - 1) == "," and len(message.word(at - 2)) == 1):
        return Span(at, found[1])
    return Span(at, found[1], Literal(Email, address), ambiguous=may_be_cut)


def _phone(message: TokenizedText, at: int) -> Span | None:
    if found := message.match(_PHONE, at):
        return Span(at, found[1], Literal(Phone, found[0][0]))
    digits, end = dictated_digits(message, at)
    return Span(at, end, Literal(Phone, digits)) if len(digits.removeprefix("1")) == PHONE_DIGITS else None


def _short_phone(message: TokenizedText, at: int) -> Span | None:
    if message.word(at - 1) in ("is", ":", "phone", "cell") and (found := message.match(_SHORT_PHONE, at)):
        return Span(at, found[1], Literal(Phone, found[0][0], sure=False))
    return None
