"""Products and options, as people name them."""

import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache

from rapidfuzz import fuzz, process

from core.language.en.intents.phrases import NEGATION, Phrase, clauses_of
from core.product import Product
from core.quotes.quote import Quote
from core.text.caches import text_cache

CHOOSING = Phrase(
    r"(?:(?:i|we|he|she|they)(?:'?ll| will| shall|'?d| would|'?m|'?re|'?s)? "
    r"|(?:the |my )?client |let'?s |let me |please )?"
    r"(?:(?:want|wants|like|going|gonna|wanna)(?: to)? )?"
    r"(?:selects?|chooses?|chose|picks?|picked|takes?|taking|do|wants?"
    r"|(?:go|goes|going) (?:ahead )?(?:with|for)|likes?|prefers?|get|have|buy"
    r"|stick with|proceed with|move forward with)",
    r"sign (?:me|us|him|her|them) up|gimme|give (?:me|us)|put (?:me|us|him|her|them) down|lock in",
    r"(?:switch|change)(?: me| us| it)? to",
    r"(?:sounds|looks|is|seems) (?:good|great|fine|best|right|perfect|like the one)|works|it is|make (?:it|that)",
    r"(?:will |would |should )?(?:suits?|work|do) (?:for )?(?:me|us)|(?:will|would|should) (?:do|work|be fine)",
)
_WORD = re.compile(r"[^\W\d_]{5,20}")
_NOT_CHOOSING = Phrase(r"too|about|tell|describe|details?|info(?:rmation)?")
_THING = r"(?: (?:one|option|plan|tier|package|choice))"
_BY_RANK = {
    rf"(?:the )?(?:cheapest|most cheap|least expensive|lowest[- ]priced){_THING}?|the (?:more )?cheap(?:er)?{_THING}?"
    rf"|(?:the )?cheap(?:er)?{_THING}|the (?:lowest|basic){_THING}": 0,
    rf"(?:the )?(?:middle|mid){_THING}|the middle\b": 1,
    rf"(?:the )?(?:most expensive|priciest){_THING}?|the (?:top|highest|expensive){_THING}": -1,
}
_ORDINALS = dict(enumerate(("first|1st", "second|2nd", "third|3rd", "fourth|4th", "fifth|5th", "sixth|6th"), 1))
_BY_ORDER = {
    rf"(?:the )?(?:{_ORDINALS[at]}){_THING}|the (?:{_ORDINALS[at]})$|(?:option |number |#)(?:{at}|{word})": at - 1
    for at, word in enumerate(("one", "two", "three"), 1)
} | {r"the last (?:option|plan|tier)": -1}
_COMMON_WORDS = ("the", "and", "with", "for", "plan", "option", "package", "insurance", "company", "coverage", "policy")
_JOINING = re.compile(r"(?:[\s-]|\b(?:from|by|at|with|one|option|plan|insurance)\b)*", re.IGNORECASE)


def _respelled(text: str, words: tuple[str, ...]) -> str:
    """Corrects a one-letter typo in a long word."""
    return _WORD.sub(lambda found: _nearest(found[0], words), text)


@text_cache(maxsize=4_096)
def _nearest(word: str, words: tuple[str, ...]) -> str:
    typed = word.casefold()
    near = [at for at in words if at[0] == typed[0] and abs(len(at) - len(typed)) < 2 and len(at) > 4]
    best = process.extractOne(typed, near, scorer=fuzz.ratio, score_cutoff=80)
    return best[0] if best else word


@cache
def _product_names(products: tuple[Product, ...]) -> tuple[dict[str, Product], re.Pattern[str], tuple[str, ...]]:
    """The product for each word, a pattern for the words, and those that are long enough to be respelled."""
    names = {word.casefold(): at for at in reversed(products) for word in (at.id, at.name, *at.words)}
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return names, re.compile(rf"\b(?:{longest_first})\b", re.IGNORECASE), tuple(at for at in names if len(at) > 7)


def products_in(text: str, products: Sequence[Product]) -> list[Product]:
    """In the order named."""
    names, pattern, long_words = _product_names(tuple(products))
    found = (names.get(word.casefold()) for word in pattern.findall(_respelled(text, long_words)))
    return list(dict.fromkeys(filter(None, found)))


def with_products_marked(text: str, products: Sequence[Product]) -> str:
    """The text with the word PRODUCT in place of each word for these products."""
    return _product_names(tuple(products))[1].sub("PRODUCT", text) if products else text


def options_in(text: str, quote: Quote, *, by_name: bool = False) -> tuple[list[str], str]:
    """The IDs of the options named, in order, and the rest of the text. "The cheapest" counts, unless `by_name`."""
    words = _words_of(quote)
    groups, rest = _groups(_respelled(text, tuple(words)), _names(quote, words))
    if not groups:
        groups, rest = ([], text) if by_name else _groups(text, _places(quote))
    return list(dict.fromkeys(option for group in groups for option in group)), rest


def names_one_thing(text: str, quote: Quote) -> bool:
    """Whether the text has a single name in it, which may be that of several options."""
    return len(_groups(text, _names(quote, _words_of(quote)))[0]) == 1


def option_groups_in(text: str, quote: Quote, *, is_other_word: Callable[[str], object]) -> tuple[list[list[str]], str]:
    """For a request to see options. Each group holds the IDs that one name could mean, such as all of a carrier's.

    The start of a word is enough, and so is a bare position.
    """
    words = _words_of(quote)

    def completed(found: re.Match[str]) -> str:
        longer = [word for word in words if word.startswith(found[0].casefold())]
        return longer[0] if len(longer) == 1 and not is_other_word(found[0]) else found[0]

    positions = {rf"#?{at}|{_ORDINALS.get(at, at)}": [option.id] for at, option in enumerate(quote.options, 1)}
    positions["last"] = [quote.options[-1].id]
    text = _respelled(re.sub(r"[^\W\d_]{3,}", completed, text), tuple(words))
    return _groups(text, _names(quote, words) | _places(quote) | positions)


def favored_in(text: str, quote: Quote, *, by_name: bool = False) -> str | None:
    """The one option that a statement speaks of without turning it down, or else the one that it chooses."""
    clauses = [clause for clause in clauses_of(text, "but") if not NEGATION.search(clause)]
    clauses = [clause for clause in clauses if not _NOT_CHOOSING.search(clause)]
    for some in (clauses, filter(CHOOSING.search, clauses)):
        if len(named := options_in(" ".join(some), quote, by_name=by_name)[0]) == 1:
            return named[0]
    return None


Patterns = dict[str, list[str]]
"""The IDs of the options that each pattern can mean."""


def _words_of(quote: Quote) -> dict[str, list[str]]:
    """The words that tell some options from the others, each with the options that have it."""
    words: dict[str, list[str]] = {}
    for option in quote.options:
        for word in dict.fromkeys(re.findall(r"[^\W\d_]{3,}", quote.name_of(option).casefold())):
            words.setdefault(word, []).append(option.id)
    is_alone = len(quote.closest_options) == 1 and quote.has_several_carriers
    shared = {word for word, ids in words.items() if len(ids) == len(quote.options) > 1 and not is_alone}
    common = {*shared, *_COMMON_WORDS, *quote.product.split("_")}
    return {word: ids for word, ids in words.items() if word not in common}


def _names(quote: Quote, words: Patterns) -> Patterns:
    """Names come after words, so that "Plus" is the option of that name and not also "Plus Gold"."""
    names: Patterns = {}
    for option in quote.options:
        short = " ".join(word for word in re.findall(r"\w+", option.name.casefold()) if word in words)
        carrier = [option.carrier] if quote.has_several_carriers else []
        for name in dict.fromkeys(filter(None, (option.name.casefold(), option.id.casefold(), short, *carrier))):
            names.setdefault(re.escape(name.casefold()), []).append(option.id)
    return words | names


def _places(quote: Quote) -> Patterns:
    ranked, shown = [at.id for at in sorted(quote.options, key=lambda at: at.annual)], [at.id for at in quote.options]
    places = {pattern: [ranked[at]] for pattern, at in _BY_RANK.items() if at < len(ranked)}
    places |= {pattern: [shown[at]] for pattern, at in _BY_ORDER.items() if at < len(shown)}
    best = [option.id for option in quote.closest_options] if len(quote.closest_options) > 1 else shown
    for word, count in (("two|2", 2), ("three|3", 3)):
        places[f"(?:the )?(?:first|top) (?:{word})"], places[f"(?:the )?last (?:{word})"] = best[:count], best[-count:]
        places[f"(?:the )?(?:(?:{word}) cheape(?:st|r)|cheape(?:st|r) (?:{word}))"] = ranked[:count]
    return places


@lru_cache(maxsize=1_024)
def _whole(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{name})(?:'s)?(?!\w)", re.IGNORECASE)


def _groups(text: str, meanings: Patterns) -> tuple[list[list[str]], str]:
    """Names that stand together narrow each other, as in "Birch's Enhanced". The longest name at a place counts."""
    found = [(match, ids) for name, ids in meanings.items() for match in _whole(name).finditer(text)]
    groups: list[list[str]] = []
    rest, end = "", 0
    for match, ids in sorted(found, key=lambda pair: (pair[0].start(), -pair[0].end())):
        if match.start() < end:
            continue
        gap, both = text[end : match.start()], [one for one in ids if groups and one in groups[-1]]
        if both and _JOINING.fullmatch(gap):
            groups[-1] = both
        else:
            groups.append(ids)
            rest += f"{gap} "
        end = match.end()
    return groups, rest + text[end:]
