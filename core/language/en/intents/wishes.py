"""Finds the words in a message that are meant for the agent: how and when to get in touch, and what about."""

import re
from typing import NamedTuple

from core.language.en.intents.consent import ABOUT_OTHERS, NO_CONTACT
from core.language.en.intents.phrases import CONDITION, HEMMING, LACKING, YES, Phrase, clauses_of, has_only
from core.language.en.intents.requests import AGENT

_MEANS = r"(?:call|phone|ring|te?xt|sms|e-?mail|message|whats ?app|contact|reach)"
_MEANS_NOUN = r"(?:(?:phone )?calls?|phone|te?xts?|texting|text messages?|sms|e-?mails?|whats ?app|voice ?mails?)"
_LANGUAGE = r"(?:spanish|chinese|mandarin|cantonese|vietnamese|korean|tagalog|russian|arabic|french)"
_OPTIONAL_DETAIL = r"(?:my|our|an?) (?:(?:phone|cell|mobile)(?: number)?|number|(?:street |home |mailing )?address)"
_DAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)days?|week(?:day|end)s?"

_HOW = Phrase(
    r"(?<!n't )(?<!not )(?<!dont )(?<!never )(?:te?xt|sms|whats ?app|message|e-?mail) (?:me|us|him|her|them)"
    r"(?! (?:a|the|it|this|again|any ?more)\b)",
    rf"(?:prefers?|rather|better|best|easie(?:r|st)|only|just)(?: (?:to|you|they|an?|by|via|way is))* {_MEANS_NOUN}",
    rf"{_MEANS_NOUN} (?:only|instead|first|please|preferred|(?:is|are|works?|would be) (?:best|better|fine|easi\w+))",
    rf"{_MEANS}(?: (?:me|us|him|her|them|out))? (?:by|via|through|on (?:my|the)) \w+",
    rf"(?:not|won'?t|don'?t)(?: want)?(?: to)? (?:giv|shar|provid)(?:e|ing)(?: out| you)? {_OPTIONAL_DETAIL}",
    rf"keep(?:ing)? {_OPTIONAL_DETAIL} (?:to (?:my|our)sel\w+|private)|^no (?:phone|cell)(?: number)?(?= though|\W*$)",
    r"leave a (?:message|voice ?mail)|hard of hearing|deaf|interpreter",
    rf"(?:speaks?|prefers?) {_LANGUAGE}|{_LANGUAGE}.speak(?:ing|ers?)|in {_LANGUAGE}(?= please|\W*$)",
)
_NOT_BY = Phrase(
    rf"(?:don'?t|do not|never) {_MEANS}|no (?:(?:phone )?calls|texts|voice ?mails?)|not (?:by|over the) {_MEANS_NOUN}"
)
_WHEN = Phrase(
    r"(?:after|before|until|till|between|around|from|past) "
    r"(?:\d\d?(?::\d\d)?(?![\d,/-]\d)(?: ?[ap]\.?m\.?)?|noon|three|four|five|six|seven|work|lunch|dinner)",
    rf"\d\d?(?::\d\d)? ?[ap]\.?m\.?|(?:morning|afternoon|evening|night)s|in the (?:morning|afternoon|evening)|{_DAY}",
    r"tomorrow|tonight|next week|asap|as soon as|urgent(?:ly)?",
    r"(?:business|work|office) hours|(?:at|during) (?:work|the day)",
)
_AROUND_A_TIME = Phrase(
    r"and|or|but|to|only|please|any ?time|any|on|at|in|the|my|\d\d?|morning|afternoon|evening|late|early|preferably",
    r"ideally|is|are|works?|would be|best|better|fine|good|great|for me",
    r"i'?m|i am|we'?re|free|available|home|busy|not|no",
    r"i work|eastern|central|mountain|pacific|[ecmp][sd]?t|time|usually|prefer|i|thanks",
)
_CONTACTING = Phrase(
    rf"{_MEANS} (?:me|us|him|her)|^(?:(?:and|but|so|please|just|don'?t|do not) )*{_MEANS}|no calls",
    r"get in touch|follow up|best time",
)
_FOR_THE_AGENT = Phrase(r"(?:tell|ask|remind) (?:the|my) agent|let (?:the agent|them) know|note for the agent")
_SIGN_OF_A_WISH = re.compile(
    rf"{_MEANS}|{_LANGUAGE}|mail|number|agent|know|touch|follow|time|deaf|hearing|interpreter|use", re.IGNORECASE
)
"""Each of the phrases above has one of these, unless it is a bare time."""

_DETAIL = re.compile(r"(?:\s(?:at|on))?\s*(?:[\w.+-]+@[\w.-]*\w|(?:\+?1\W?)?\(?\d{3}\D{0,2}\d{3}\W?\d{4})")
_AMOUNT = re.compile(r"\d{3}|\dk\b|\$", re.IGNORECASE)
_BARE_REQUEST = Phrase(
    AGENT,
    _FOR_THE_AGENT,
    HEMMING,
    r"can|could|may|i|i'?d|we|would|like|want|need|to|let|me|hi|hello|hey|thanks|thank you|rather|instead",
    r"no|yes|a|an|real|agent|that|this",
)


class Wishes(NamedTuple):
    words: str
    """For the agent. Empty if there are none."""
    rest: str
    """What is still to be read. A clause with a contact detail or a request is in both."""


def wishes_in(text: str, *, about_contact: bool) -> Wishes:
    """With `about_contact` the talk is already of the follow-up, so a bare time is when to get in touch."""
    if not (about_contact or _SIGN_OF_A_WISH.search(text)):
        return Wishes("", text)
    clauses = _clauses(text)
    wished = [clause for clause in clauses if _is_wish(clause, about_contact=about_contact)]
    refusals = [clause for clause in clauses if _NOT_BY.search(clause)]
    if NO_CONTACT.search(text) and not any(_HOW.search(clause) or clause in refusals for clause in wished):
        return Wishes("", text)
    if _FOR_THE_AGENT.search(text) or ABOUT_OTHERS.search(text):
        return Wishes(text, text)
    if not wished:
        # "Don't call me", with no other way or time given, may be a withdrawal.
        return Wishes(without_details(text[text.index(refusals[0]) :]) if refusals else "", text)
    words = [clause for clause in clauses if clause in wished or clause in refusals]
    rest = [_to_read(clause) if clause in words else clause for clause in clauses]
    return Wishes(without_details(" ".join(words)), " ".join(filter(None, rest)).strip(" ,;"))


def without_details(text: str) -> str:
    """The lead has its phone number and email address in fields of their own, where a correction reaches them."""
    return (_DETAIL.sub("", text) if len(_DETAIL.findall(text)) == 1 else text).strip(" ,;")


def without_answers(text: str, answers: list[str]) -> str:
    """The clauses that hold no contact detail, typed or spelled out, and none of these answers."""
    kept = (
        clause
        for clause in _clauses(text)
        if not (_DETAIL.search(clause) or " dot " in clause or any(answer in clause for answer in answers))
    )
    return " ".join(kept).strip(" ,.;\n")


def gives_a_reason(request_for_an_agent: str) -> bool:
    return not has_only(request_for_an_agent, _BARE_REQUEST)


def _clauses(text: str) -> list[str]:
    return [bare for clause in clauses_of(text, "and", "but", "-") if (bare := clause.strip().removeprefix("- "))]


def _is_wish(clause: str, *, about_contact: bool) -> bool:
    """Whether the clause names a way to get in touch that is welcome, or a time that is or is not."""
    # "email me at dana@example.com" gives the address and no more.
    if _HOW.search(clause) and not _NOT_BY.search(clause) and "@" not in clause:
        return True
    is_about_contact = _CONTACTING.search(clause) or (about_contact and has_only(clause, _WHEN, _AROUND_A_TIME))
    return bool(is_about_contact and _WHEN.search(clause))


def _to_read(wish: str) -> str:
    """A wish's contact details, or all of it if it holds an amount, a request for an agent, a condition or a yes."""
    signs = (AGENT, CONDITION, LACKING, _AMOUNT)
    if YES.match(wish) or any(sign.search(_DETAIL.sub("", wish)) for sign in signs):
        return wish
    return " ".join(f"{detail.strip()}," for detail in _DETAIL.findall(wish))
