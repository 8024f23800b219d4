"""What a message means when it gives no fact, such as "not sure", or a bare "yes" to several questions."""

from dataclasses import replace

from core.facts.choices import YesNo
from core.facts.records import Records
from core.language.en.intents.consent import DROPPING
from core.language.en.intents.phrases import LACKING, NO, UNSURE, YES, Phrase
from core.language.port import Context, Meaning, Requests
from core.messages.intents import Intent

MAX_IDLE_WORDS = 3

_WITHHOLDING = Phrase(
    r"(?:don'?t|do not) (?:want to (?:answer|say|give|share|tell)|(?:have|use|do) (?:an? |any )?e-?mail)",
    r"(?:^|(?:have|got) )no e-?mail|have ?n'?t got (?:an )?e-?mail",
    r"(?:rather|prefer) not|none of your business",
)
_POSTPONING = Phrase(
    r"(?:(?:can|could) (?:we|i) |let'?s |i'?ll |please )?"
    r"(?:(?:skip|pass on|come back to) (?:it|(?:this|that)(?: one| question)?)|skip|pass|next question"
    r"|(?:tell you|ask me|answer|get you|check)(?: (?:it|that|this))? later)(?: for now| later| please)?"
)
_NEVER_MIND = Phrase(DROPPING, r"oops|no|nope|no ?one|nobody|none")


def postpones(text: str, meaning: Meaning, context: Context) -> bool:
    """ "Skip" leaves out an extra or an optional detail. It does not say that there is no pool, or no claim."""
    if not context.asking or context.is_following_up or not _POSTPONING.fullmatch(text.strip(" .!?")):
        return False
    return not meaning.edits or any(isinstance(context.sheet.fact(slot), Records | YesNo) for slot in context.asking)


def as_a_non_answer(meaning: Meaning, requests: Requests, context: Context) -> Meaning:
    text, asking, intents = requests.rest, context.asking, meaning.intents
    is_bare = not intents and (YES.fullmatch(text) or NO.fullmatch(text))
    if UNSURE.search(text):
        says_more = len(UNSURE.taken_from(text).split()) > MAX_IDLE_WORDS
        return replace(meaning, intents=(*intents, Intent.of("unsure")), unread=meaning.unread if says_more else "")
    if is_bare and len(asking) > 1 and all(isinstance(context.sheet.fact(slot), YesNo) for slot in asking):
        return replace(meaning, intents=(Intent.of("which"),), unread="")
    if context.asks_about_a_blank_record and _NEVER_MIND.fullmatch(requests.text.strip(" .!")):
        return replace(meaning, intents=(Intent.of("back"),), unread="")
    if is_bare and context.application.revisit:
        return replace(meaning, intents=(Intent.of("keep"),), unread="")
    if asking and _withholds(text, context):
        return replace(meaning, intents=(*intents, Intent.of("withhold")))
    # A long message in which the reader found only filler still counts as unread.
    is_idle = not (requests.intents or intents or meaning.mentioned or meaning.not_offered)
    return replace(meaning, unread=text) if is_idle and len(text.split()) > MAX_IDLE_WORDS else meaning


def _withholds(text: str, context: Context) -> bool:
    return bool(_WITHHOLDING.search(text) or (context.application.consent and LACKING.search(text)))
