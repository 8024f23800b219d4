"""Detects a change of mind about the consent, or about a lead that has gone."""

import re

from core.language.en.intents.phrases import HEDGE, HEMMING, LACKING, NEGATION, NO, QUESTION, SOMEONE, Phrase, has_only
from core.language.en.reader import topic
from core.language.port import Context, Meaning
from core.messages.intents import ASIDES, Intent

_CONSENTING = Phrase(
    r"(?:i|we|they|he|she|client)(?: do| does| now| hereby)? (?:consents?|give (?:my |our )?(?:consent|permission))",
    r"you have (?:my|our) (?:consent|permission)|(?:please do|actually,? do|you can) (?:contact|call) (?:me|us)",
)
_PASSING_ON = Phrase(
    r"(?:you (?:can|may) )?(?:pass|send) (?:it|this|that|(?:my|our) (?:details|info(?:rmation)?))"
    r"(?: (?:on|along)(?: to (?:an|the) agent)?| to (?:an|the) agent)"
)
_CHANGE_OF_MIND = Phrase(r"(?:(?:i|we)(?:'ve| have)? )?changed? (?:my|our) minds?|on second thoughts?")
_RELENTING = Phrase(
    _CHANGE_OF_MIND,
    _PASSING_ON,
    r"y|yes|yeah|yep|yup|sure|go (?:ahead|for it)|do it|(?:i|we) agree",
    r"(?:i'?m|we'?re|i am|we are) ready|(?:call|contact|email) (?:me|us)",
)
"""After a no to the consent question, a message of nothing but these is about that no."""
_RELENTING_FILLER = Phrase(HEMMING, r"wait|you know what|after all", r"fine|alright|all right|then|now|let'?s")
_TAKING_BACK = Phrase(r"(?:scratch|strike|forget|cancel) that")
"""This is about the last thing said, whatever that was."""
DROPPING = Phrase(_TAKING_BACK, r"never ?mind|nvm|(?:forget|cancel) it|don'?t bother|not interested")
_DROPPING_FILLER = Phrase(
    _CHANGE_OF_MIND,
    HEMMING,
    r"wait|you know what|after all",
    r"no|nope|nah|thanks|thank you|stop|hold on|oops|i|we|me|us|to|that|about",
    r"an agent|call(?:ed|ing)?|contact(?:ed|ing)?|any ?more|(?:for |right )?now|yet",
)
_REVOKING = Phrase(
    r"(?:withdraw(?:s|n|ing)?|withdrew|revok(?:e[sd]?|ing)|retract(?:s|ed|ing)?|tak(?:es?|ing) back) "
    r"(?:(?:my|our|his|her|their|the) )?(?:consent|permission)",
    r"no longer consents?|consent (?:is )?(?:withdrawn|revoked)",
)
_WITHDRAWING = Phrase(
    _REVOKING,
    r"(?:i(?:'ve| have)? )?changed? my mind",
    rf"(?:please )?(?:don'?t|do not) (?:(?:have|let) (?:any ?\w+|them|{SOMEONE}) )?"
    r"(?:contact|call|email|pass|share|send)(?: me| it| this| anything| my \w+)?(?: on)?",
    r"(?:(?:i|we)(?:'?d| would) )?(?:rather not|prefer not to|(?:don'?t|do not) want to) (?:give|share|send|pass)"
    r"(?: you| out| on)? (?:my|our|any) (?:contact |personal )?(?:details|info(?:rmation)?)(?: out| on)?",
    r"(?:don'?t|do not) want (?:to be|an agent|anyone|them)|(?:i )?withdraw|take (?:that|it) back|hold off",
)
_US = r"(?:me|us|him|her|them|the client)"
NO_CONTACT = Phrase(
    rf"(?:don'?t|do not|never|not to) (?:ever )?(?:(?:have|let) (?:any ?\w+|them|{SOMEONE}) )?"
    rf"(?:contact|get in touch|reach out|follow up)(?: (?:with |to )?{_US})?"
    r"(?: (?:again|any ?more|at all|ever|please|thanks|about (?:this|it|that)))*(?=\s*(?:[^\w\s']|$|and |because |i ))",
    rf"(?:stop|quit) (?:contacting|calling|e-?mailing|texting|messaging|bothering) {_US}",
    r"(?:do|does) ?n[o']?t (?:want|wish) (?:to be contacted|to hear from|any (?:more )?(?:contact|follow.?up))",
    rf"(?:do|does) ?n[o']?t want (?:any ?\w+|{SOMEONE}|them) (?:to )?(?:contact|call|get in touch|reach out)(?:ing)?",
    rf"(?:remove|take) {_US} (?:off|from) (?:of )?(?:your|the|their) (?:\w+ )?list|unsubscribe|opt (?:{_US} )?out",
    rf"(?:lose|delete) (?:my|our) (?:number|e-?mail)|never (?:call|e-?mail|text) {_US} again",
    rf"leave {_US} alone|no (?:further|more) contact|withdraw (?:my|our|the|that) (?:request|lead|application)",
)
"""A refusal of any follow-up at all."""
_LOSING_INTEREST = Phrase(
    r"no longer (?:interested|need\w*|want\w*)|not interested|(?:do|does) ?n[o']?t need (?:it|this|the quote|an agent)",
    r"(?:went|going|gone|signed|bought|found) (?:it |insurance |a policy )?(?:with |from )?"
    r"(?:some(?:one|body|where) else|another (?:company|carrier|agen\w+|insurer)|elsewhere)",
    r"call it off|never ?mind|^stop$",
)
_RELUCTANT = Phrase(NEGATION, r"nobody|no one|private|privacy|stop|leave me alone|second thoughts")
ABOUT_OTHERS = Phrase(
    r"(?:don'?t|do not|never) (?:call|phone|ring|text|e-?mail|message|contact) (?:my|our|the) (?!phone|cell|number)\w+",
    r"(?:don'?t|do not) use (?:it|that|this)|(?:old|wrong) (?:e-?mail|number|phone)",
)
"""Whom not to contact, or which detail not to use."""
_CALLING_OFF = Phrase(_WITHDRAWING, DROPPING)

Intents = tuple[Intent, ...]


def consent_change(text: str, meaning: Meaning, context: Context) -> Intents | None:
    """The intents that replace the message's own, if it is about the consent or a lead."""
    if context.has_leads and _refuses_all_contact(text):
        return (Intent.of("withdraw_leads"), *(intent for intent in meaning.intents if intent.verb == "forget"))
    if context.gate == "consent":
        # A bare "I changed my mind" at this question may mean yes or no.
        if _is_a_withdrawal(_CHANGE_OF_MIND.taken_from(text)):
            return (Intent.of("no"),)
    elif not context.application.consent and _wants_follow_up(text, meaning, context):
        return (Intent.of("reconsider"),)
    if context.application.consent:
        return _after_consent(text, meaning, context)
    if context.has_leads and _may_be_withdrawing(text, meaning, context):
        return (Intent.of("ask_to_withdraw"),)
    return None


def may_withdraw(text: str) -> bool:
    return bool(_WITHDRAWING.search(text) or NO_CONTACT.search(text))


def _after_consent(text: str, meaning: Meaning, context: Context) -> Intents | None:
    if context.just_gave_details and _says_only(text, _TAKING_BACK, _DROPPING_FILLER):
        return (Intent.of("remove_details"),)
    # A no to a proposed detail is about that detail.
    if NO.fullmatch(text) and not (context.decision and context.decision.is_proposal):
        return (Intent.of("no"),)
    # Keep a request to erase everything, since it includes the withdrawal.
    if _is_a_withdrawal(text) and Intent.of("forget") not in meaning.intents:
        return (Intent.of("withdraw"),)
    if may_withdraw(text) or (not (meaning.edits or meaning.doubts) and _is_reluctant(text, meaning, context)):
        return (Intent.of("suspend"), *meaning.intents)
    return None


def _is_stated_outright(text: str, said: re.Match[str]) -> bool:
    """False if a denial or a condition comes before those words in their clause, or they are in a real question."""
    lead = re.split(r"[,.;!]", text[: said.start()])[-1]
    asks = QUESTION.search(text) and not re.match(r"\W*(?:can|could|will|would) you", lead, re.IGNORECASE)
    return not (NEGATION.search(lead) or HEDGE.search(lead) or asks)


def _refuses_all_contact(text: str) -> bool:
    said = NO_CONTACT.search(text) or _REVOKING.search(text)
    return bool(said and _is_stated_outright(text, said))


def _is_a_withdrawal(text: str) -> bool:
    """Whether the message withdraws the consent explicitly, or holds only words such as "never mind"."""
    said = _REVOKING.search(text)
    return bool(said and _is_stated_outright(text, said)) or _says_only(text, _CALLING_OFF, _DROPPING_FILLER)


def _may_be_withdrawing(text: str, meaning: Meaning, context: Context) -> bool:
    if context.decision or _changes_an_answer(meaning, context) or ABOUT_OTHERS.search(text):
        return False
    if any(intent.verb not in (*ASIDES, "bye") for intent in meaning.intents):
        return False
    return may_withdraw(text) or bool(context.application.done and _LOSING_INTEREST.search(text))


def _wants_follow_up(text: str, meaning: Meaning, context: Context) -> bool:
    """Whether they want the follow-up, though its question is not open."""
    application, verbs = context.application, {intent.verb for intent in meaning.intents}
    consents = _CONSENTING.search(text)
    # A change of mind after a withdrawal cancels the question about erasing the quote.
    is_deciding = context.decision and not (application.turned_down and consents)
    is_about_something_else = is_deciding or _changes_an_answer(meaning, context) or verbs - {"agent", "yes", *ASIDES}
    if is_about_something_else or NEGATION.search(text) or QUESTION.search(text):
        return False
    relents = _says_only(text, _RELENTING, _RELENTING_FILLER)
    if consents or (relents and _PASSING_ON.search(text)):
        return True
    if not application.done or application.wants_agent or application.revisit:
        return False
    # Contact details that were merely echoed would look as if they had gone to someone.
    if meaning.edits:
        return bool(application.turned_down or not application.leads)
    return bool(application.turned_down and relents)


def _is_reluctant(text: str, meaning: Meaning, context: Context) -> bool:
    if any(intent.verb in ("bye", "cancel", "forget") and intent.arg != "waiting" for intent in meaning.intents):
        return True
    is_about_a_detail = (topic(text, context.sheet) or LACKING.search(text)) and not meaning.intents
    if is_about_a_detail or (context.decision and context.decision.is_proposal):
        return False
    return bool(_RELUCTANT.search(text)) and not QUESTION.search(text)


def _changes_an_answer(meaning: Meaning, context: Context) -> bool:
    return bool(meaning.doubts) or any(edit.slot.name in context.sheet.questionnaire.rated for edit in meaning.edits)


def _says_only(text: str, words: Phrase, filler: Phrase) -> bool:
    return bool(words.search(text)) and "?" not in text and has_only(text, words, filler)
