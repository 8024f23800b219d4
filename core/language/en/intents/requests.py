"""The requests that one clause can make, and the matcher that takes them out of a message."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from core.language.en.intents.choices import CONFERRING
from core.language.en.intents.naming import options_in
from core.language.en.intents.phrases import CHANGE, HEMMING, NEGATION, NO, SOMEONE, Phrase, clauses_of
from core.language.en.intents.views import view_in
from core.language.port import Context
from core.messages.intents import ASIDES, Intent

MAX_CLAUSES = 30
"""In a message with more, only the urgent requests are looked for."""

Reading = Callable[[re.Match[str], Context], Intent | None]


@dataclass(frozen=True)
class Request:
    means: Intent | Reading
    example: str
    says: Phrase
    """A way that must be the whole clause is anchored with ^ and $. Words such as "ok" and "please" are left out."""
    applies: Callable[[Context], object] = lambda context: True
    is_urgent: bool = False
    """It counts whatever else the message holds."""


def _is_revisiting(context: Context) -> bool:
    return any(slot in context.application.revisit and slot in context.sheet for slot in context.asking)


def _is_under_a_quote(context: Context) -> bool:
    return context.is_under_a_quote


def _keep(said: re.Match[str], context: Context) -> Intent:
    return Intent.of("keep", "all" if said["all"] else "these")


def _redo(said: re.Match[str], context: Context) -> Intent | None:
    part = said["part"].casefold().removesuffix("s")
    for section in context.sheet.questionnaire.sections:
        if part in (section.name.removesuffix("s"), section.title.casefold().removesuffix("s")):
            return Intent.of("redo", section.name)
    return None


def _explain(said: re.Match[str], context: Context) -> Intent | None:
    quote = context.application.quote
    return Intent.of("explain", *options_in(said.string, quote)[0]) if quote else None


def _define(said: re.Match[str], context: Context) -> Intent | None:
    is_a_what_if = re.search(r"\d|\bif\b", said.string, re.IGNORECASE)
    return Intent.of("define", said["topic"]) if not is_a_what_if and context.can_explain(said["topic"]) else None


_THE = r"(?:(?:the|my|our|this|that|those|these|all(?: of)? my) )?"
_PART = r"(?:the |my |our )?(?P<part>\w+)(?: (?:part|section|questions|details|info|choices|options))?"
_A_PERSON = rf"(?=an? ){SOMEONE}"

_A_MACHINE = r"(?:an? |the |this )?(?:(?:chat|ro)?bot|machine|computer|ai)s?"

AGENT = Phrase(
    r"(?:(?:talk|speak|chat|(?:prefer|like|about|rather be) (?:talk|speak|chatt)ing"
    r"|(?:rather|sooner|to) deal) (?:to|with)"
    r"|(?:connect|transfer|put|pass|hand|switch) me (?:through |over |off |in touch )?(?:to|with)) "
    rf"(?:{SOMEONE}|staff|(?:an?|your) (?:manager|supervisor|advis[eo]r|employee|staff member))",
    rf"(?:want|need|get|get me|give me|like|prefer|is there|are there|do you have|help from|hear from|reach) "
    rf"(?:{_A_PERSON}|any {SOMEONE})",
    rf"(?:have|can|could|will|would|want|need|like|get|ask) {SOMEONE}(?: \w+)? "
    r"(?:(?:call|(?:tele)?phone|ring|contact|email|reach out to|get in touch with) (?:me|us)|give (?:me|us) a call)",
    rf"(?:can|could|will|would) {SOMEONE}(?: \w+)? "
    r"(?:help|assist|walk|take over|look at(?! (?:the|my|our) (?:house|home|roof|property|place|car)))",
    r"(?:want|need) (?:someone|somebody) (?:real|to (?:help|talk to|speak (?:to|with)|walk))",
    rf"(?:do ?n[o']?t (?:want to|like) (?:talk|speak|chat|deal)(?:ing)? (?:to|with)"
    rf"|(?:tired|sick|enough) of) {_A_MACHINE}",
    r"(?:rather|prefer to|can (?:we|i)) (?:do this|talk|speak) (?:over the phone|on the phone|by phone|in person)",
    r"(?:transfer me|put me through|(?:want|need|like|request) a call ?back)$",
    rf"^(?!some|my |the ){SOMEONE}$",
)

# fmt: off
REQUESTS = (
    Request(_keep, "keep the rest", Phrase(
        r"^(?:keep|leave)(?: (?:it|that|them|(?P<all>the rest|everything(?: else)?|all)))?"
        r"(?: as(?: it)? is| the same| alone)?$",
        r"^(?:(?:the )?same|no changes?|unchanged|skip|(?:that|it)'s fine|never ?mind)$",
    ), _is_revisiting),
    Request(_redo, "can we redo the coverage part", Phrase(
        rf"(?:re-?do|rework|revisit|go back over|back to|go over|start over (?:on|with)) {_PART}\b(?P<rest>.*)",
    )),
    Request(_redo, "I want to change the coverage", Phrase(rf"{CHANGE} {_PART}$")),
    Request(Intent.of("bye", "waiting"), "I'll wait for the call", Phrase(
        r"(?:i|we)(?:'?ll| will|'?d rather|'?m going to| can)?(?: just)? wait "
        r"(?:for (?:the|an?|your|their|his|her) (?:phone )?(?:call|e-?mail|agent)|for them|for someone|to hear).*",
    )),
    Request(Intent.of("agent"), "can a person help me with renters?", AGENT, is_urgent=True),
    Request(Intent.of("status"), "has anyone picked it up yet?", Phrase(
        r"(?:has|have|did|is) (?:an?y? ?(?:agent|one|body)|some(?:one|body)|the agent|they)(?: \w+)? "
        r"(?:pick(?:ed)?(?: \w+){0,2} up|claim\w*|seen?|look\w*|g[eo]t(?:ten)?|receiv\w*|work\w*|taken|assigned).*",
        r"(?:has|was|is|did) (?:it|my (?:request|quote|lead|application|info\w*)) (?:been |get )?"
        r"(?:picked up|claimed|assigned|received|sent|go through).*",
        r"any (?:updates?|news|word)(?: on .{1,30}| yet| from .{1,20})?$",
        r"^(?:what'?s the |what is the )?status(?: of (?:my|the) (?:request|quote|lead|application))?$",
    )),
    Request(Intent.of("requote"), "please price it again", Phrase(
        r"^(?:re-?quote|re-?price|refresh|(?:price|try|run) (?:it |that |them )?again)(?: it)?$",
    )),
    Request(Intent.of("restart"), "let's start over", Phrase(
        r"(?:start|begin) (?:all )?(?:over|again|from scratch|fresh)|^(?:restart|reset)$",
    )),
    Request(Intent.of("previous", "removal"), "put him back on", Phrase(
        r"(?:put|add) (?:him|her|them) back(?: on| in)?$",
    ), lambda context: context.application.quotes),
    Request(Intent.of("previous"), "change it back", Phrase(
        rf"(?:back|return|revert|restore|prefer(?:red)?|liked?) (?:to )?{_THE}(?:previous|earlier|prior|old|last) "
        r"(?:quote|choices|prices?|numbers|one)",
        r"^(?:previous quote|undo|revert)(?: that| it)?$|(?:change|put|switch) (?:it|that) back$",
        r"(?:^|(?:go|it|that|everything|things|me) )back to (?:what|how|the way) (?:it was|I had|we had)",
    )),
    Request(Intent.of("back"), "wait, go back a step", Phrase(
        r"go back(?: a step| one| a question)?$|^back(?: up)?$|(?:previous|last) question",
    )),
    Request(Intent.of("forget"), "delete my data", Phrase(
        rf"(?:delete|erase|wipe|forget) {_THE}(?:data|info(?:rmation)?|details)|forget (?:about )?me",
    ), is_urgent=True),
    Request(Intent.of("cancel"), "cancel my application", Phrase(
        rf"cancel {_THE}(?:quote|application|request|everything)|cancel (?:this|that|it)$|^forget it$",
    ), is_urgent=True),
    Request(Intent.of("new"), "I'd like another quote", Phrase(
        r"(?:start|get|do|need|want|like) (?:a new|another|a second|a different) quote$|^another quote$",
    )),
    Request(Intent.of("list"), "what are my quotes", Phrase(
        r"(?:show|see|list|what are)(?: me)? (?:all )?(?:of )?my quotes",
    )),
    Request(Intent.of("review"), "what have you got so far", Phrase(
        rf"(?:show|see|review|check|recap)(?: me)? {_THE}answers|^(?:summary|recap)$",
        r"what (?:do you have|you have|have you got|have I told you) (?:so far|on file|for me)",
    )),
    Request(Intent.of("pdf"), "send me a copy", Phrase(
        r"pdf|(?:download|print|e-?mail) (?:it|this|the quote)|(?:send|give|get) me a copy",
    )),
    Request(Intent.of("help"), "how does this work", Phrase(
        r"^(?:what can you do|how does this work|commands|(?:I need )?help(?: me)?)$",
    )),
    Request(lambda said, context: Intent.of("why", said[0]), "why do you need that?", Phrase(
        r"^why(?: though| not)?$|why (?:do|would|are) you (?:even )?(?:ask(?:ing)?|need|want|care).{0,80}",
        r"why (?:does|would|is) .{0,40}(?:matter|important|relevant|needed|necessary)",
        r"what(?:(?:'s| is) (?:that|this|it)| do you need .{0,30}) for$",
    )),
    Request(Intent.of("who"), "are you a bot?", Phrase(
        r"(?:are you|is this|am I (?:talking|chatting) (?:to|with)) (?:an? )?(?:real|bot|robot|human|ai|person)",
        r"who are you",
    )),
    Request(Intent.of("binding"), "is this price final?", Phrase(
        r"(?:is|are) (?:this|that|it|these)(?: \w+){0,2} (?:final|guaranteed|locked|firm|official|binding)",
        r"am i (?:covered|insured)(?: yet| already)?$",
    )),
    Request(Intent.of("elsewhere"), "I need to file a claim", Phrase(
        r"(?:file|make|report|submit|open) an? (?:new )?claim|status of my claim|legal advice|should i sue",
        r"(?:pay|about) my bill|(?:cancel|renew) my (?:existing |current )?policy|(?:id|insurance) cards?",
    )),
    Request(Intent.of("hello"), "good morning", Phrase(
        r"^(?:hi|hiya|hello|hey|howdy|yo|good (?:morning|afternoon|evening))(?: there| again)?$",
        r"^how(?: are you| r u|'s it going|'s your day)(?: doing| going)?(?: today)?$",
    )),
    Request(Intent.of("thanks"), "ok thanks so much", Phrase(
        r"^(?:great |cool |perfect )?(?:thanks|thank you|thx|ty|cheers)"
        r"(?: (?:so|very) much| a lot| again| for (?:your|the|all the) help)?$",
    )),
    Request(Intent.of("bye"), "let me think it over", Phrase(
        r"^(?:(?:thanks )?(?:bye|goodbye)|stop|quit|exit|gotta go|not now|maybe later|never ?mind)$",
        r"(?:finish|come back|do this)(?: this| to this| it)? (?:later|tomorrow)",
        r"(?:let me|I'?ll|need to) think (?:about it|it over)",
    )),
    Request(Intent.of("bye", "conferring"), "I need to run it by my wife", CONFERRING, _is_under_a_quote),
    Request(_explain, "why is it so expensive?", Phrase(
        r"why.{0,40}(?:price|expensive|high|much|cost|pricey)|(?:price|cost|the|a) breakdown|break (?:it|that) down",
        r"how.{0,40}(?:calculated?|worked out|come up with|arrive at|priced)|worksheet|walk me through",
    ), _is_under_a_quote),
    Request(Intent.of("cheaper"), "that's too expensive", Phrase(
        r"(?:make|get) (?:it|this|that) (?:any )?(?:cheaper|lower|down)|anything cheaper|^cheaper$|any discounts?",
        r"too? (?:expensive|pricey)|too (?:much|high)",
        r"^(?:wow )?(?:that|it|this)(?:'?s| is| seems)(?: (?:way|so|really|very|pretty|kinda|quite|a bit))? "
        r"(?:a ?lot(?: of money)?|expensive|pricey|steep|to (?:much|high))$",
        r"(?:lower|reduce|bring down) (?:it|(?:the|my) (?:price|premium|cost|rate))",
    ), _is_under_a_quote),
    Request(Intent.of("define"), "what does that mean?", Phrase(
        r"^(?:what|huh|meaning|what do you mean|i don'?t (?:understand|get it))$",
        r"^what(?:'s| is| does) (?:that|this)(?: mean)?$",
        r"^what(?:(?:'s| is) the difference| are (?:my|the) (?:options|choices))$",
    )),
    Request(_define, "what's a deductible?", Phrase(
        r"^(?:what(?:'s|s| is| are| does| do| counts as)|(?:can you )?(?:explain|define))"
        r"(?: you mean by| the difference between| meant by| exactly is)? (?P<topic>.{1,60}?)"
        r"(?: mean| cover| do| for| again| exactly)?$",
    )),
)
# fmt: on
"""In order of precedence."""

_COURTESY = re.compile(
    rf"^(?:(?:{HEMMING}|but|wait|no(?= (?:put|change|go|start|undo|cancel|just)\b)) )+|(?: please| pls|(?<!not) now)+$",
    re.IGNORECASE,
)
_CHANGING_COURSE = re.compile(r"^never ?mind[,.!-]+ (?=\w)", re.IGNORECASE)
"""Before other words, this is no goodbye."""
_ANOTHER_REQUEST = (
    r"(?:and|then|but)(?: then| also)? (?:i|we|can|could|please|let(?:'s)?|add|make|change|set|put|remove|drop|raise"
    r"|lower|send|show|give|get|e-?mail|compare|go|start|have|want|need)"
)
"""Where a clause starts although no punctuation comes before it."""
_NOT_ASKING = Phrase(
    rf"{NEGATION}(?: think (?:i|we))?(?: (?!i\b|we\b|thanks\b)\S+)*$",
    r"(?:when|once|after|before|until) (?:i|we)$",
)
"""Words after which a request is denied, or only spoken of."""
_LOOKING = Phrase(r"compar(?:e|ison)|differences?|vs|versus|side by side|how much|show|explain|repeat|options|prices")
_PRICING_AGAIN = Phrase(
    r"(?:(?:can|could|would) (?:you|we) |let'?s |please )*"
    r"(?:(?:re-?(?:do|run|quote|price|calculate)|same (?:thing|quote))(?: (?:it|that|this|them|the \w+))?"
    r"|(?:run|price|quote|do) (?:it|that|this|them|the \w+) again),? (?:but |only )?(?:with|using|at|but)"
)
"""A new value follows. Any change is priced again, so these words add nothing to it."""
_SUPPOSING = re.compile(r"\d|\bif\b", re.IGNORECASE)


def requests_in(text: str, context: Context, *, only_urgent: bool = False) -> tuple[list[Intent], str]:
    """The intents, and the clauses that make no request."""
    if context.is_under_a_quote and (again := _PRICING_AGAIN.match(text)):
        text = text[again.end() :]
    clauses, found, left = clauses_of(_CHANGING_COURSE.sub("", text), _ANOTHER_REQUEST), [], []
    only_urgent |= len(clauses) > MAX_CLAUSES
    table = [at for at in REQUESTS if at.is_urgent or (not only_urgent and at.applies(context))]
    for clause in clauses:
        words = _COURTESY.sub("", clause.strip(" .!?;,\n"))
        view = _view(words, context) if len(clauses) > 1 and not only_urgent else None
        intent, rest = (view, "") if view else _first_request(words, table, context) or (None, clause)
        found += [intent] if intent else []
        left.append(rest)
    rest = "".join(left).strip()
    # The "no thanks" beside "I'll wait for the call" answers no question.
    return found, "" if Intent.of("bye", "waiting") in found and NO.fullmatch(rest) else rest


def _view(clause: str, context: Context) -> Intent | None:
    """A view that is the whole message is a command."""
    return (
        view_in(clause, context, is_a_command=False) if context.is_under_a_quote and _LOOKING.search(clause) else None
    )


def _first_request(clause: str, table: Sequence[Request], context: Context) -> tuple[Intent, str] | None:
    for request in table:
        if (said := request.says.search(clause)) and _is_meant(said, request):
            intent = request.means if isinstance(request.means, Intent) else request.means(said, context)
            if intent:
                return intent, said.groupdict().get("rest") or ""
    return None


def _is_meant(said: re.Match[str], request: Request) -> bool:
    """A request takes its whole clause, so it gives way to a figure beside it, which would be lost."""
    before, after = said.string[: said.start()].rstrip(), said.string[said.end() :]
    return not _NOT_ASKING.search(before) and (request.is_urgent or not _SUPPOSING.search(before + after))


def in_order(intents: Sequence[Intent]) -> list[Intent]:
    """A greeting beside a request is dropped, and a question is answered before a request that may end the turn."""
    if any(intent.verb not in ASIDES for intent in intents):
        intents = [intent for intent in intents if intent.verb not in ("hello", "thanks")]
    return sorted(dict.fromkeys(intents), key=lambda intent: intent.verb not in ("define", "why"))
