"""People's names. One is taken only where a name is expected, and only if it reads like one."""

import re

from core.facts.texts import Email, Name, Phone
from core.language.en.context import ReadContext
from core.language.en.lexicon import COPULAS, DEFINITE, NICKNAMING, POSSESSIVES, PRODUCT_WORDS, WordRole
from core.language.en.scanners.contacts import scan_contact
from core.language.en.scanners.dates import scan_date
from core.language.en.scanners.places import scan_state
from core.language.en.shapes import WORDS
from core.language.en.spans import Literal, Span, Use, When, filler
from core.language.en.spelling import is_common, is_proper
from core.language.en.tokens import TokenizedText, folded, spaced

LONGEST_NAME_TOKENS = 8
INTRODUCTION_MARKS = 4

_PARTICLES = frozenset(spaced("de del della la las los van von der den di da du dos bin ibn al el le y st mac"))
_SUFFIXES = frozenset({"jr", "sr", "ii", "iii", "iv"})
_NEVER_NAMES = frozenset(
    spaced(
        "i im a an the and or but my me we it is in on at to of no not so hi ok okay oh he she her his born dob yes "
        "yeah yep nope idk lol hmm um uh thanks please just here email phone name from with for also too valid sure "
        "good new you this that what how why who can do be as if one none best next last never nothing add us am "
        "are was mr mrs ms miss dr"
    )
)
_NEVER_BEFORE_A_NAME = POSSESSIVES | {"no", "a", "an", "the", "in", "any", "some", "of", "on"}
_AFTER_A_VERB = frozenset(spaced("me us you them him a an the this that some something about up out"))
_ALSO_SURNAMES = frozenset({"do", "he", "oh", "an", "so", "best", "good", "to"})
_MASHED = re.compile(r"asd|sdf|qwe|zxc|jkl|blah|^[b-df-hj-np-tv-xz]{3,}$|[b-df-hj-np-tv-xz]{6}")
_LABEL_ENDS = frozenset((label, link) for label in ("email", "phone", "cell") for link in (":", "is"))
_BETWEEN = COPULAS | {",", ":", "-", "(", "it", "that", "to", "mr", "mrs", "ms", "dr"}
_AFTER_THE_WORD_NAME = frozenset(spaced("down as in under should will read reads say says just spelt"))


def scan_name(message: TokenizedText, at: int, context: ReadContext, before: list[Span]) -> Span | None:
    if not message.word(at).isalpha() or message.word(at) in _NEVER_NAMES or _is_a_description(message, at, context):
        return None
    end = _run(message, at, context)
    if end == at + 1 and (context.names or any(span.name for span in before)) and message.after(at, *NICKNAMING):
        return filler(at, end)  # A nickname does not introduce another person.
    if end == at + 1 and before and before[-1].keys(Use.KIN) and message.tokens[at - 1].text.endswith("'s"):
        return None  # "My wife's Christmas stuff".
    if doubtful := _name_to_confirm(message, at, end, context, before):
        return doubtful
    if end == at or not _reads_as_name(message, at, end, _introduction(message, at, context, before), context):
        return _on_file(message, at, context)
    name = message.span(at, end).removesuffix("'s")
    return Span(at, end, Literal(Name, name.title() if name.islower() else name))


def _name_to_confirm(
    message: TokenizedText, at: int, end: int, context: ReadContext, before: list[Span]
) -> Span | None:
    return (
        _of_ordinary_words(message, at, end, context)
        or _surname_first(message, at, end, context)
        or _couple(message, at, end, context, before)
    )


def _of_ordinary_words(message: TokenizedText, at: int, end: int, context: ReadContext) -> Span | None:
    """ "Will Sold" or "jo nobody jo@example.com", where a name is asked for. It is confirmed."""
    opens = at == 0 or message.after(at, "name is", "im", "i am")
    if not (opens and context.asks(Name) and end < at + 2 <= len(message)):
        return None
    first, last = (token.text for token in message.tokens[at : at + 2])
    if not (first + last).isalpha() or scan_state(message, at + 1, context) or _is_one_phrase(message, at, context):
        return None
    if not (at + 2 == len(message) or _is_followed_by_details(message, at + 2, context)):
        return None
    if first.istitle() and last.istitle():
        is_a_name = folded(last) not in _NEVER_NAMES or (end > at and not context.vocabulary.knows(folded(first)))
    else:
        is_a_name = end > at and _has_no_other_use(message, at + 1, context)
    return Span(at, at + 2, Literal(Name, f"{first} {last}".title(), sure=False)) if is_a_name else None


def _has_no_other_use(message: TokenizedText, at: int, context: ReadContext) -> bool:
    phrase = context.vocabulary.longest(message, at) or Span(at, at)
    is_free = not phrase.roles and all(sense.vague for sense in phrase.senses)
    return is_free and message.word(at) not in _NEVER_NAMES and not message.word(at).endswith("ing")


def _is_one_phrase(message: TokenizedText, at: int, context: ReadContext) -> bool:
    """As "Wood Frame" and "Rhode Island" are."""
    spans = (context.vocabulary.longest(message, at), scan_state(message, at, context))
    return any(span and span.end == len(message) for span in spans)


def _is_a_description(message: TokenizedText, at: int, context: ReadContext) -> bool:
    """The "son" of "my son Bob", or the first word of "realtor Bob Jones"."""
    word, is_introduced = (
        message.word(at),
        message.word(at - 1) in DEFINITE or message.capitalized(at + 1) > message.capitalized(at),
    )
    phrase = is_introduced and context.vocabulary.longest(message, at)
    is_ordinary = not (message.capitalized(at) or word in _PARTICLES) and (word in WORDS or not is_proper(word))
    leads_a_name = is_ordinary and message.capitalized(at + 1) and message.capitalized(at + 2)
    return leads_a_name or bool(phrase and phrase.keys(Use.KIN))


def _couple(message: TokenizedText, start: int, link: int, context: ReadContext, before: list[Span]) -> Span | None:
    """ "Maria and Tom Alvarez" is one client or two drivers, and does not say which of them is writing."""
    if link != start + 1 or message.word(link) not in ("and", "/") or not is_proper(message.word(start)):
        return None
    end = _run(message, link + 1, context)
    introduction = _introduction(message, start, context, before)
    if end < link + 3 or not _reads_as_name(message, link + 1, end, introduction, context):
        return None
    first, second = message.span(start, link), message.span(link + 1, end)
    names = [key for key in context.asked if key in context.of_kind(Name)] or context.of_kind(Name)
    if names[0].field:
        return Span(start, link, Literal(Name, f"{first} {message.span(link + 2, end)}".title()), ambiguous=True)
    return Span(start, end, Literal(Name, f"{first} and {second}"), ambiguous=True)


def _surname_first(message: TokenizedText, start: int, comma: int, context: ReadContext) -> Span | None:
    """ "Smith, John" may also be two people, so it is confirmed."""
    if start or not comma or message.word(comma) != "," or not context.asks(Name) or " " in message.span(start, comma):
        return None
    end = _run(message, comma + 1, context)
    if end - comma not in (2, 3) or not (message.capitalized(start) and message.capitalized(comma + 1)):
        return None
    return Span(start, end, Literal(Name, f"{message.span(comma + 1, end)} {message.span(start, comma)}", sure=False))


def _reads_as_name(message: TokenizedText, start: int, end: int, introduction: str, context: ReadContext) -> bool:
    if introduction == "named":
        return len(message.span(start, end)) > 1
    words = [folded(token.text) for token in message.tokens[start:end]]
    asked, detailed = context.asks(Name), _is_followed_by_details(message, end, context)
    if not (asked or detailed or introduction) or message.word(start - 1) in _NEVER_BEFORE_A_NAME:
        return False
    capitalized = message.capitalized(start) and message.capitalized(end - 1)
    is_odd = any(map(_MASHED.search, words)) or message.word(end) in _AFTER_A_VERB
    if is_odd and not (capitalized or detailed or introduction):
        return False
    if len(words) > 1:
        return _is_a_full_name(words, capitalized or detailed, introduction == "kin", context)
    capitalized |= introduction == "kin" and _is_being_added(message, start)
    stands_alone = introduction or detailed or not message.word(end).isalpha()
    return bool(stands_alone) and _is_a_first_name(words[0], capitalized, introduction == "kin" or detailed, context)


def _is_being_added(message: TokenizedText, at: int) -> bool:
    """In "add my husband rob", a word that may be a name needs no capital."""
    return "add" in message.words[max(0, at - 3) : at] and is_proper(message.word(at))


def _is_a_full_name(words: list[str], looks_like_one: bool, is_kin: bool, context: ReadContext) -> bool:
    asked = context.asks(Name)
    if not all(map(is_common, words)):
        return looks_like_one or asked or is_kin or any(map(is_proper, words))
    return asked and looks_like_one if all(map(context.vocabulary.knows, words)) else asked or looks_like_one


def _is_a_first_name(word: str, capitalized: bool, is_expected: bool, context: ReadContext) -> bool:
    if context.asks(Name) and not word.isascii():
        return True
    is_name = (is_proper(word) and (capitalized or not is_common(word))) or (capitalized and is_expected)
    return is_name and not context.vocabulary.knows(word)


def _run(message: TokenizedText, start: int, context: ReadContext) -> int:
    """The end of the words from here on that could all be parts of one name."""
    end = start
    for at in range(start, min(len(message), start + LONGEST_NAME_TOKENS)):
        word = folded(message.tokens[at].text)
        if at > start and (word in _PARTICLES or (len(word) == 1 and word.isalpha() and word != "i")):
            end = at + 1 if message.capitalized(at) and len(word) > 1 else end
            continue
        if at > start and word in _SUFFIXES:
            return at + 1
        if at > start + 1 and word == "," and message.word(at + 1) in _SUFFIXES:
            continue
        if not _could_be_name(message, at, context, start):
            break
        end = at + 1
        if message.tokens[at].text.endswith("'s"):
            break
    return end


def _could_be_name(message: TokenizedText, at: int, context: ReadContext, start: int) -> bool:
    if not _sounds_like_name(message, at, context, start):
        return False
    if (contact := scan_contact(message, at, context)) and contact.end > at:
        return False
    day = scan_date(message, at, context.today)
    return not (day and day.end > at + 1) or (at == start + 1 and message.word(at + 1) == ",")


def _sounds_like_name(message: TokenizedText, at: int, context: ReadContext, start: int) -> bool:
    word = folded(message.tokens[at].text)
    surname = (
        at > start and message.capitalized(at) and message.capitalized(start) and not message.word(at + 1).isalpha()
    )
    if not word[:1].isalpha() or (word in _NEVER_NAMES and not (surname and word in _ALSO_SURNAMES)):
        return False
    return message.gap(at) == "-" or word in _NEVER_NAMES or _is_a_name_word(message, at, context, start, surname)


def _is_a_name_word(message: TokenizedText, at: int, context: ReadContext, start: int, surname: bool) -> bool:
    word = folded(message.tokens[at].text)
    if at > start + 1 and (scan_state(message, at, context) or context.vocabulary.knows(word)):
        return message.capitalized(at) and is_proper(word) and not scan_state(message, at, context)
    if context.vocabulary.knows(word):
        return is_proper(word) or (surname and context.asks(Name) and _is_followed_by_details(message, at + 1, context))
    if not is_common(word) or is_proper(word):
        return True
    return message.capitalized(at) and message.capitalized(start) and (at > start or _is_rare_name(message, at + 1))


def _is_rare_name(message: TokenizedText, at: int) -> bool:
    return message.capitalized(at) and not is_common(message.word(at)) and len(message.word(at)) > 2


def _introduction(message: TokenizedText, at: int, context: ReadContext, before: list[Span]) -> str:
    """How a name was led up to: "named" ("my name is"), "kin" ("my wife"), "hinted" ("I'm"), or not."""
    if _is_hinted(message, at, before):
        return "hinted"
    says_name = "name" in message.words[max(0, at - INTRODUCTION_MARKS) : at]
    for span in reversed(before[-INTRODUCTION_MARKS:]):
        if any(isinstance(context.facts[key], Name) for key in span.keys(Use.NAMES)):
            return "named"
        for key in span.keys(Use.KIN, Use.NOUN):
            if any(other.name == key.name for other in context.of_kind(Name)):
                return "kin"
        if span.word == "spelled" and says_name:
            return "named"
        if span.roles & {WordRole.ADD, WordRole.OOPS} or (
            WordRole.ACTUALLY in span.roles and any(map(context.just_saved, context.of_kind(Name)))
        ):
            return "hinted"
        is_a_link = span.word in _BETWEEN or span.word.isdigit() or span.has(WordRole.ACTUALLY, WordRole.CHANGE)
        if not (is_a_link or (span.word in _AFTER_THE_WORD_NAME and says_name)):
            break
    return ""


def _is_hinted(message: TokenizedText, at: int, before: list[Span]) -> bool:
    """ "I'm Priya", "HO4 for Priya Shah", or the second of "Maria and Tom Alvarez"."""
    is_after_a_product = not {"ho", *PRODUCT_WORDS}.isdisjoint(message.words[max(0, at - 4) : at])
    is_a_partner = any(span.name and span.ambiguous for span in before[-2:-1])
    is_a_client = is_after_a_product and message.word(at - 1) == "for"
    return is_a_client or is_a_partner or message.after(at, "this is", "i am", "im")


def _is_followed_by_details(message: TokenizedText, end: int, context: ReadContext) -> bool:
    """A birth date, an email address or a phone number comes next."""
    while (
        message.word(end) in (",", "-", "(", "\n", "/", "was", "at")
        and message.word(end - 2).isalpha() | message.word(end - 1).isalpha()
    ):
        end += 1
    while message.word(end) in ("email", "phone", "cell") or (message.word(end - 1), message.word(end)) in _LABEL_ENDS:
        end += 1
    if end >= len(message):
        return False
    if message.word(end) in ("born", "dob", "bday", "here"):
        return True
    if (contact := scan_contact(message, end, context)) and isinstance(contact.value, Literal):
        return contact.value.kind in (Email, Phone)
    day = scan_date(message, end, context.today)
    return bool(
        day
        and isinstance(day.value, When)
        and day.value.day
        and day.value.year
        and not context.today.year - 1 <= day.value.year
    )


def _on_file(message: TokenizedText, at: int, context: ReadContext) -> Span | None:
    """Someone who is already listed, by first name or in full."""
    word = folded(message.tokens[at].text)
    for key in context.of_kind(Name):
        for slot in context.slots(key) if key.field else ():
            if slot in context.sheet and folded(context.sheet[slot].split()[0].partition("-")[0]) == word:
                parts = TokenizedText(context.sheet[slot]).words
                if context.vocabulary.knows(word) and not message.capitalized(at):
                    continue
                end = at + (len(parts) if message.words[at : at + len(parts)] == parts else 1)
                if (longer := _run(message, at, context)) > end and _is_a_surname(message, end, context):
                    end = longer
                return Span(at, end, Literal(Name, message.span(at, end).removesuffix("'s")))
    return None


def _is_a_surname(message: TokenizedText, at: int, context: ReadContext) -> bool:
    """In "Karen Ohio", the second word says where."""
    return message.capitalized(at) and not scan_state(message, at, context)
