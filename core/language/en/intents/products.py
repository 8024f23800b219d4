"""The kind of insurance that a message asks for, or that its facts imply."""

from core.language.en.intents.naming import products_in, with_products_marked
from core.language.en.intents.phrases import HEMMING, WANTING, Phrase
from core.language.en.reader import count_values
from core.language.port import Context
from core.messages.intents import Intent
from core.product import Product

MAX_BRIEF_WORDS = 6
MIN_PRODUCT_FACTS, SAMPLE_CHARS = 2, 500
PASTED_FACTS, PASTED_WORDS, PASTED_CHARS = 4, 12, 200
"""How much of another product's facts a message needs to start that product under a finished quote."""

# In these phrases, PRODUCT stands for any word for a product.
_INSURANCE = r"(?:insurance|quotes?|policy|coverage)"
_LEAD_IN = rf"\W*(?:(?:{HEMMING}|great|good|thanks)\b\W*){{0,4}}"
_IT = rf"(?:an? |the |my |our |his |her |their )?PRODUCT(?: one| {_INSURANCE})*(?: now| next| again| please)*\W*"
_THEY = r"(?:(?:i|we|he|she|they|(?:the )?client)(?:'d| would|'ll)? |(?:can|could) (?:you|we|i) |let'?s )?"
_ADD = r"(?:add|bundle(?: in| it with| with)?)"
_WANT = rf"(?:needs?|wants?|like|quote|do|get|price|{_ADD})(?: (?:to insure|a quote (?:for|on)))?"

_OPENING_IT = Phrase(
    rf"{_LEAD_IN}(?:(?:can (?:i|we|you)|let'?s|go) )*"
    rf"(?:open|show(?: me)?|see|(?:pull|bring) up|resume|(?:return|back|switch|go) to) {_IT}"
)
_ADDING_IT = Phrase(
    rf"{_LEAD_IN}(?:now|next|and|now for|next is|on ?to|(?:what|how) about|let'?s do|can we do|time for),? {_IT}",
    rf"{_LEAD_IN}{_THEY}(?:(?:also|now) {_WANT}|{_ADD}) {_IT}",
    rf"{_LEAD_IN}(?:{_THEY}{_WANT} )?{_IT}(?:too|as well|also)\W*",
)
_INSURING = Phrase(
    rf"PRODUCT(?: (?:and|&|or) \w+)? {_INSURANCE}",
    rf"(?:insure|quote|{_INSURANCE} (?:for|on)|switch to|back to|^now)(?: an?| my| our| the)?(?: new)? PRODUCT",
    r"(?:needs?|wants?|get) (?:an?|my|our|the) PRODUCT insured|PRODUCT (?:i|we) (?:need|want) insured",
)
_BUYING = Phrase(r"(?:buying|bought|closing on|leasing|leased)(?: an?| my| our| the)?(?: new| first)? PRODUCT")
_PAIRED = Phrase(r"PRODUCT(?: and | plus | ?[&+/] ?)(?:my |our |the )?PRODUCT")
_DENIED = Phrase(r"not? (?:for )?(?:an? |my |the )?\w+|(?:already have|have got) \w+ insurance")
_UNWANTED = Phrase(
    rf"(?:(?:do|does) ?n[o']?t (?:need|want)|no need for|not (?:looking for|interested in))"
    rf"(?: (?:to insure|{_INSURANCE} (?:for|on)))?(?: an?| any| my| our| the)? \w+"
    rf"(?= (?:{_INSURANCE}|just|only|but)\b| ?[^\w\s']|$)"
)
_OTHER_INSURANCE = Phrase(
    r"(?P<kind>renter'?s?'?|life|health|pet|boat|motorcycle|rv|business|commercial|umbrella|travel|dental) "
    r"(?:insurance|policy|quote)"
)
_MEANT_INSTEAD = Phrase(
    r"(?:(?:sorry|wait|actually),? no|no,? (?:sorry|wait)|i meant?|oops|make that|scratch that)\W+(?:for )?"
    rf"(?:an? |the |my |our )?PRODUCT(?: {_INSURANCE})*(?= ?(?:[.!]|$))"
)
_NEXT_CLIENT = Phrase(
    r"(?:next|new|another|different) (?:client|(?:customer|prospect|insured|lead)(?= ?[:,-]| is | (?-i:[A-Z])))",
    # These may also lead to a driver, who would come with no ZIP code.
    r"^(?:next(?: one)?(?: is| up)?|another one|(?:moving )?on to|i(?:'ve| have)? also (?:got|have))"
    r"(?=\W+(?-i:[A-Z]\w+ [A-Z]\w+).*\b\d{5}\b)",
)


def moving_on(text: str, context: Context) -> tuple[Intent, str] | None:
    """A turn to another client, or a whole message that turns to another product. Then what is left to read."""
    named = products_in(text, context.installed)
    if context.for_clients and _NEXT_CLIENT.search(text):
        rest = _NEXT_CLIENT.regex.sub("client", text)
        return Intent.of("new", *(product.id for product in named[:1])), rest if len(rest.split()) > 1 else ""
    if context.product and len(named) == 1 and named[0] is not context.product:
        marked = with_products_marked(text, named)
        if _OPENING_IT.fullmatch(marked):
            return Intent.of("open", named[0].id), ""
        if _ADDING_IT.fullmatch(marked):
            return Intent.of("also", named[0].id), ""
    return None


def product_asked_for(text: str, context: Context) -> list[Intent]:
    words = len(text.split())
    if not products_in(text, context.installed):
        other = _OTHER_INSURANCE.search(text) if words <= MAX_BRIEF_WORDS or not context.product else None
        return [Intent.of("product", other["kind"])] if other and not _UNWANTED.search(text) else []
    unwanted = products_in(" ".join(_UNWANTED.regex.findall(text)), context.installed)
    is_choosing = context.product in (None, *unwanted) or (context.application.done and words < 3)
    wanted = (_first_products if is_choosing else _another_product)(_UNWANTED.taken_from(text), words, context)
    return [Intent.of("product", *(product.id for product in wanted))] if wanted else []


def _first_products(text: str, words: int, context: Context) -> list[Product]:
    for product in products_in(text, context.installed):
        if _MEANT_INSTEAD.search(with_products_marked(text, [product])):
            return [product]
    named = products_in(_DENIED.taken_from(text), context.installed)
    are_all_wanted = len(named) == 1 or words <= MAX_BRIEF_WORDS or _PAIRED.search(with_products_marked(text, named))
    wanted = [product for product in named if are_all_wanted or _is_to_be_insured(product, text)]
    return wanted or [product for product in named if _BUYING.search(with_products_marked(text, [product]))]


def _another_product(text: str, words: int, context: Context) -> list[Product]:
    """Mid-quote it has to be wanted too, since "my car insurance lapsed" asks for nothing."""
    named = products_in(text, context.installed) if words <= 3 or WANTING.search(text) else []
    others = (product for product in named if product is not context.product or context.application.done)
    return [product for product in others if _is_to_be_insured(product, text)][:1]


def implied_product(text: str, context: Context) -> list[Intent]:
    """The product that has clearly the most facts in the message and in what was typed before it, if one has."""
    application = context.application
    is_finished = (application.rated or application.done) and not (context.asking or application.consent)
    if application.wants_agent or (application.product and not (is_finished and len(text.split()) >= PASTED_WORDS)):
        return []
    sample = f"{application.opening}\n{text}"[: PASTED_CHARS if application.product else SAMPLE_CHARS]
    margin = PASTED_FACTS if application.product else MIN_PRODUCT_FACTS
    if len(sample.split()) < margin or not (sheets := context.blank_sheets()):
        return []
    counts = [(count_values(sample, sheet), product) for product, sheet in sheets.items()]
    (most, product), *others = sorted(counts, reverse=True)
    is_clear = product != application.product and all(most - count >= margin for count, _ in others)
    return [Intent.of("product", product)] if is_clear else []


def _is_to_be_insured(product: Product, text: str) -> bool:
    return bool(_INSURING.search(with_products_marked(text, [product])))
