"""Everyday ways to make each request. Every pattern is tried on one clause at a time."""

import re

from core.requests.request import Verb


def phrase(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w'@.-])(?:{pattern})(?![\w'@-])", re.IGNORECASE)


_PERSON = r"(?:(?:real|live|actual|licensed) )?(?:person|human(?: being)?|agent|representative|rep|broker|operator)"
_SOMEONE = rf"(?:(?:an?|the|your|my) )?(?:{_PERSON}|someone|somebody|customer service)"
_THE = r"(?:(?:the|my|our|this|that|those|these|all(?: of)? my) )?"

ANYWHERE: dict[Verb, re.Pattern[str]] = {
    "agent": phrase(
        rf"(?:talk|speak|chat)(?:ing)? (?:to|with) {_SOMEONE}|(?:connect|transfer|put) me (?:to|with|through to) {_SOMEONE}"
        rf"|(?:want|need|get|get me|give me|like|prefer) an? {_PERSON}|(?:have|can|could) {_SOMEONE} (?:call|contact|email) me"
        rf"|^(?:an? )?{_PERSON}(?: please)?$"
    ),
    "restart": phrase(r"(?:start|begin) (?:all )?(?:over|again|from scratch|fresh)|^(?:restart|reset)$"),
    "previous": phrase(
        rf"(?:back|return|revert|restore|switch back|prefer(?:red)?|liked?) (?:to )?{_THE}"
        r"(?:previous|earlier|prior|old|last) (?:quote|choices|prices?|numbers)|^(?:previous quote|undo|revert)(?: that| it)?$"
        r"|(?:change|put|switch) (?:it|that) back$|back to (?:what|how) (?:it was|I had|we had)(?: before)?"
    ),
    "back": phrase(r"go back(?: a step| one| a question)?(?: please)?$|^back(?: up)?$|(?:previous|last) question"),
    "forget": phrase(rf"(?:delete|erase|wipe|forget) {_THE}(?:data|info(?:rmation)?|details)|forget (?:about )?me"),
    "cancel": phrase(rf"cancel {_THE}(?:quote|application|request|it|everything)|cancel (?:this|that)$|^forget it$"),
    "new": phrase(r"(?:start|get|do|need|want|like) (?:a new|another|a second|a different) quote$|^another quote$"),
    "list": phrase(r"(?:show|see|list|what are)(?: me)? (?:all )?(?:of )?my quotes"),
    "review": phrase(
        rf"(?:show|see|review|check|recap)(?: me)? {_THE}answers|what (?:do you have|have you got|have I told you)"
        r"(?: so far| on file| for me)|^(?:summary|recap)$"
    ),
    "pdf": phrase(r"(?:as )?(?:an? |the )?pdf|(?:download|print) (?:it|this|the quote)|(?:send|give|get) me a copy"),
    "help": phrase(r"^what can you do$|^how does this work$|^commands$|^(?:I need )?help(?: me)?$"),
    "why": phrase(
        r"^why(?: though| not)?$|why (?:do|would|are) you (?:even )?(?:ask(?:ing)?|need|want|care).*"
        r"|why (?:does|would|is) .{0,40}(?:matter|important|relevant|needed|necessary).*"
        r"|what(?:'s| is) (?:that|this|it) for$|what do you need .{0,30} for$"
    ),
    "who": phrase(r"(?:are you|is this|am I (?:talking|chatting) (?:to|with)) (?:an? )?(?:real|bot|robot|human|ai|person).*|who are you"),
    "hello": phrase(
        r"^(?:hi|hiya|hello|hey|howdy|yo|good (?:morning|afternoon|evening))(?: there| again)?$"
        r"|^how(?: are you| r u|'s it going|'s your day)(?: doing| going)?(?: today)?$"
    ),
    "thanks": phrase(r"^(?:(?:ok|okay|great|cool|perfect) )?(?:thanks|thank you|thx|ty|cheers)(?: (?:so|very) much| a lot| again)?$"),
    "bye": phrase(r"^(?:(?:ok |thanks )?(?:bye|goodbye)|stop|quit|exit|gotta go|not now|maybe later|never ?mind)$|(?:finish|come back|do this) later"),
}  # fmt: skip

UNDER_A_QUOTE: dict[Verb, re.Pattern[str]] = {
    "compare": phrase(r"compar(?:e|ison)|differences?|differ|vs\.?|versus|side by side|how much (?:more|less|cheaper)"),
    "explain": phrase(
        r"why.{0,40}(?:price|expensive|high|much|cost|pricey)|(?:price|cost|the|a) breakdown|break (?:it|that) down"
        r"|how.{0,40}(?:calculated?|worked out|come up with|arrive at|priced)|worksheet|explain|walk me through"
    ),
    "show": phrase(
        rf"(?:show|see|view|repeat|what (?:are|were|was|is))(?: me)? {_THE}(?:quotes?|options|prices?|table|numbers)"
        r"|^how much(?: is| was| does| would| for| will)?\b"
    ),
}

DEFINE = phrase(
    r"^(?:(?:so|and|but|wait|sorry|um) )?(?:what(?:'s|s| is| are| does| do| counts as)|(?:can you )?(?:explain|define))"
    r"(?: you mean by| the difference between| meant by| exactly is)? (?P<topic>.{1,60}?)(?: mean| cover| do| for| again| exactly)?$"
)
PUZZLED = phrase(r"^(?:what|huh|meaning|what do you mean|what(?:'s| is| does) (?:that|this)(?: mean)?|i don'?t (?:understand|get it)|what are (?:my|the) (?:options|choices))$")  # fmt: skip
UNSURE = phrase(r"(?:do ?n[o']?t|dont) (?:really )?(?:know|remember|recall)|not (?:really |too )?sure|no (?:idea|clue)|idk|dunno|unsure|can'?t remember|^skip(?: it| this)?$")  # fmt: skip
KEEP = phrase(r"^(?:(?:just )?(?:keep|leave)(?: (?:it|that|them|(?P<all>the rest|everything(?: else)?|all)))?(?: as(?: it)? is| the same| alone)?|(?:the )?same|no changes?|unchanged|skip|(?:that|it)'s fine)$")  # fmt: skip

REDO = r"(?:re-?do|rework|revisit|go back (?:to|over)|back to|go over|start over (?:on|with))"
CHANGE = r"(?:change|edit|fix|update|revise|adjust|modify)"

CHOOSING = phrase(
    r"(?:i'?ll |i will |i'?d |i would |we'?ll |we'?d |let'?s |let me |i |we |i'?m |please )?"
    r"(?:select|choose|pick|take|(?:go|going) (?:with|for)|do|want|like|prefer|get|have|buy)|sign (?:me|us) up(?: for)?"
    r"|give (?:me|us)|put me down for|lock in|(?:sounds|looks|is|seems) (?:good|great|fine|best|right|perfect)"
    r"|works(?: for (?:me|us))?|it is|switch to"
)
OPTION_FILLER = phrase(
    r"the|one|option|plan|package|tier|please|pls|then|ok(?:ay)?|yes|yeah|yep|sure|alright|actually|just|instead|i think"
    r"|i guess|to|and|with|between|for|me|us|what'?s?|is|are|can|could|you|i|them|those|these|all|of|it|so|again|how|do|does"
)
NEGATION = phrase(r"not|no|never|don'?t|do not|won'?t|wouldn'?t|didn'?t|can'?t|without|rather than")
HEDGE = phrase(
    r"if|unless|maybe|perhaps|might|only|but|except|though|wait|later|first|think(?:ing)? about|before|until"
)
QUESTION = re.compile(r"\?|^\W*(?:what|why|how|when|where|who|which|does|is (?:it|there|that)|do (?:i|you)|should|will (?:it|you|my))\b", re.IGNORECASE)  # fmt: skip

_YES = (
    r"y|ye[sap]|yess+|yeah?|yup|sure(?: thing)?|ok(?:ay)?|k|correct|right|absolutely|definitely|of course|certainly|fine"
    r"|agreed?|(?:i|we|they|he|she|the client) (?:do(?:es)?|agrees?|consents?|confirm|attest)(?! ?n[o']?t| have| want| need)"
    r"|confirm(?:ed)?|go (?:ahead|for it)|please do|do it|perfect|great|good(?: to go)?|lgtm|no problem|alright|exactly"
    r"|(?:(?:that|it|this|everything|all)(?: all)?(?:'?s| is| are)? )?(?:(?:looks?|sounds?|seems?) )?(?:all )?"
    r"(?:good|right|correct|fine|great|ok(?:ay)?|accurate)(?: to me| by me| with me| now)?|no changes|👍|✅|:\+1:"
)
_NO = (
    r"n|no(?! problem| changes| idea| clue)(?: thanks| thank you)?|nope|nah|not (?:now|yet|really|quite|right now|today|interested|right|correct)"
    r"|(?:i'?d |i would )?rather not|(?:please |i )?(?:don'?t|do not)(?: consent| agree)?(?! know| understand| have)|wrong|incorrect|i decline|👎"
)
YES = re.compile(rf"\W*?(?:(?:{_YES})(?![\w'@])[\s,.!-]*(?:please\b[\s,.!]*)?){{1,4}}", re.IGNORECASE)
NO = re.compile(rf"\W*?(?:(?:{_NO})(?![\w'@])[\s,.!-]*){{1,3}}", re.IGNORECASE)
