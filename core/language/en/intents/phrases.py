"""A phrase is the ways to say one thing. Those here are shared. The others stand beside the rule that uses them."""

import re
from functools import cache, cached_property

_AFTER_PUNCTUATION = r"(?<=[,;!?.])(?<![ap]\.m\.)(?=\s)|(?<=\n)"
_WORD_CHARACTER = re.compile(r"[^\W_]")


class Phrase:
    """Each way is a regular expression for whole words in any case. It is compiled on first use."""

    _TEMPLATE = r"(?<![\w'@.-]){}(?![\w'@-])"

    def __init__(self, *ways: "str | Phrase") -> None:
        self._ways = ways

    def __str__(self) -> str:
        """The expression, for use inside another."""
        return f"(?:{'|'.join(map(str, self._ways))})"

    @cached_property
    def regex(self) -> re.Pattern[str]:
        return re.compile(self._TEMPLATE.replace("{}", str(self)), re.IGNORECASE)

    def search(self, text: str) -> re.Match[str] | None:
        return self.regex.search(text)

    def match(self, text: str) -> re.Match[str] | None:
        return self.regex.match(text)

    def fullmatch(self, text: str) -> re.Match[str] | None:
        return self.regex.fullmatch(text)

    def taken_from(self, text: str) -> str:
        return self.regex.sub(" ", text)


class Opening(Phrase):
    """A few of the ways in a row, with their punctuation, at the very start of a message."""

    _TEMPLATE = (
        r"[\s\"'*_]*(?:(?:um+|uh+|oh|hmm+|well|actually)\b[\s,.]*)?"
        r"(?:{}(?![\w'@])[\s,.!-]*(?:please\b[\s,.!]*)?){1,4}"
    )


def has_only(text: str, *phrases: Phrase) -> bool:
    """Whether no word is left once the phrases are taken out, in that order."""
    for phrase in phrases:
        text = phrase.taken_from(text)
    return not _WORD_CHARACTER.search(text)


def clauses_of(text: str, *openers: str) -> list[str]:
    """Each clause keeps its punctuation and spaces, so that they join up to the text. An opener also starts one."""
    return [clause for clause in _breaks(openers).split(text) if clause]


@cache
def _breaks(openers: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile("|".join((_AFTER_PUNCTUATION, *(rf"(?= {opener} )" for opener in openers))), re.IGNORECASE)


HEMMING = Phrase(r"um+|uh+|oh|hm+|well|so|and|ok(?:ay)?|alright|actually|just|please|pls|sorry|then|now")
NEGATION = Phrase(r"not|no|never|don'?t|do not|won'?t|wouldn'?t|didn'?t|can'?t|without|rather than")
CONDITION = Phrase(r"if|unless|as long as|provided")
HEDGE = Phrase(
    CONDITION,
    r"maybe|perhaps|might|only|but|except|though|wait|later|first|think(?:ing)? about|before|until",
    r"wrong|incorrect|mistake",
)
QUESTION = re.compile(
    r"\?|^\W*(?:what|why|how|when|where|who|which|does|is (?:it|there|that)|do (?:i|you)|should"
    r"|will (?:it|you|my)|(?:can|could) you)\b",
    re.IGNORECASE,
)

SOMEONE = Phrase(
    r"(?:(?:an?|the|your|my|one of your) )?(?:(?:real|live|actual|licensed) )?"
    r"(?:(?:person|human(?: being)?|agent|representative|rep|broker|operator)s?|someone|somebody|customer service)",
    r"(?:one of )?your (?:people|staff)",
)
CHANGE = Phrase(r"change|edit|fix|update|revise|adjust|modify")
AMENDING = Phrase(CHANGE, r"wrong|incorrect|mistake|not right|correct the|different|raise|increase|reduce|decrease")
WANTING = Phrase(r"need|want|like|get|also|too|quote|insure|switch|back to|now|about|please|instead|do")
UNSURE = Phrase(
    r"do ?n[o']?t (?:really )?(?:know|remember|recall)|can'?t remember",
    r"not (?:really |too )?sure|no (?:idea|clue)|idk|dunno|unsure|^skip(?: it| this| that)?$",
)
LACKING = Phrase(r"(?:don'?t|do not) (?:have|use) (?:one|it|any)|have ?n'?t got one|(?:phone|calls?) only|^none$")
"""At the question for contact details, this is about the detail, and not about the follow-up."""

YES = Opening(
    r"(?:(?:that|it|this|everything|all)(?: all)?(?:'?s| is| are| would be| will be)? )?"
    r"(?:(?:looks?|sounds?|seems?) )?(?:all )?"
    r"(?:good|right|correct|fine|great|ok(?:ay)?|accurate)(?: to me| by me| with me| to go)?"
    r"(?: now(?! (?:the|my|our|for|let)\b))?(?! morning| question)",
    r"(?:i|we|they|he|she|(?:the )?client)(?: am|'?m| has| have)? (?:do(?:es)?|agree[sd]?|consent(?:s|ed)?"
    r"|confirm|attest|accept(?:s|ed)?|approve[sd]?|(?:said|says) (?:yes|ok(?:ay)?)"
    r"|(?:gave|given) (?:his |her |their )?(?:verbal |written )?(?:consent|permission))"
    r"(?! ?n[o']?t| have| want| need)",
    r"y|ya[hs]?|ye[sahp]|yess+|yes+ir|yeah|yup|sure(?: thing|,? why not)?|k|absolutely|definitely|of course",
    r"certainly|affirmative|agreed?|confirm(?:ed)?|approved?|accept(?:ed)?|perfect|lgtm|no problem|alright|exactly",
    r"that works|by all means|(?:i|we) do ?n[o']?t mind(?=\s*(?:[,.!]|$))",
    r"go (?:ahead|for it)|please do(?! ?n[o']?t)|do it|no changes|nothing (?:to change|else)|save (?:it|that|them)",
    r"spot on|bang on|bingo|(?:you )?nailed it|on the (?:money|nose)|you (?:got it|bet(?:cha)?)|that'?s it",
    r"you (?:have my (?:consent|permission|ok)|may|can)(?! ?n[o']?t)|👍|✅|:\+1:",
)
NO = Opening(
    r"(?:yeah?|ya|ok(?:ay)?|um+),? no(?:pe)?(?! problem| changes)|(?:he|she|they|(?:the )?client) (?:said|says) no",
    r"(?:absolutely|definitely|certainly|of course) not",
    r"not (?:now|yet|really|quite|right now|today|interested|right|correct|at this time)",
    r"no(?! problem| changes| idea| clue)(?: thanks| thank you)?|n|nope|nah|wrong|incorrect|i decline|👎",
    r"(?:i'?d |i would )?rather not|(?:i )?have ?n[o']?t asked(?: \w+)?(?: yet)?",
    r"(?:please |i )?(?:don'?t|do not)(?: consent| agree)?(?! know| understand| have| mind| remember)",
)
