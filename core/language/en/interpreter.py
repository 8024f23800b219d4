"""Works out what a message in English means."""

import re
from dataclasses import replace
from functools import partial

from core.facts.contact import EMAIL, NAME
from core.facts.edits import Edit, Slot
from core.facts.texts import Email, FreeText, Name, Phone
from core.language.en.grounding import trace
from core.language.en.intents.choices import TURNING, choice_in
from core.language.en.intents.commands import command_in
from core.language.en.intents.consent import consent_change, may_withdraw
from core.language.en.intents.decisions import choice_named
from core.language.en.intents.naming import CHOOSING
from core.language.en.intents.non_answers import as_a_non_answer, postpones
from core.language.en.intents.phrases import AMENDING, NO, QUESTION, UNSURE
from core.language.en.intents.products import SAMPLE_CHARS, implied_product, moving_on, product_asked_for
from core.language.en.intents.redirects import redirected
from core.language.en.intents.requests import in_order, requests_in
from core.language.en.intents.selections import selections_in
from core.language.en.intents.what_if import is_hypothetical, supposed
from core.language.en.intents.wishes import gives_a_reason, wishes_in, without_answers
from core.language.en.intents.yes_no import Assent, assent_in, is_doubtful
from core.language.en.not_offered import find_not_offered
from core.language.en.reader import MAX_READ_CHARS, read
from core.language.port import Context, Meaning, Requests
from core.language.relative_dates import read_on_customers_day
from core.language.results import Trace
from core.messages.intents import ASIDES, Intent

MIN_REMARK_WORDS = 3
MAX_YES_WORDS = 8

_BY_A_DIFFERENCE = re.compile(
    r"\b(?:by|up|down|add|another|extra)\b[^.?!,]{0,12}\d|\d[^.?!,]{0,20}\b(?:more|less|higher|lower|off|too)\b"
    r"|\b(?:bump|raise|increase|lower|reduce|decrease|double|halve)\b",
    re.IGNORECASE,
)
_OF_THE_CONTACT = re.compile(r"\b(?:name|the contact)\b", re.IGNORECASE)
_DENYING = re.compile(r"no +(?!(?:i|we|it|that|there|the|no|not|wait|sorry|thanks?)\b)[a-z]", re.IGNORECASE)


class Interpreter:
    def find_command(self, text: str, context: Context, *, slashed: bool) -> Intent | None:
        command = command_in(text, context, slashed=slashed)
        # A bare word is a command only when the open question cannot take it.
        is_bare = not slashed and text.isalpha()
        return (
            None
            if command and is_bare and _answers_the_question(text, context, is_sure=command.verb != "suggest")
            else command
        )

    def find_requests(self, text: str, context: Context) -> Requests:
        message, application = text.replace("’", "'"), context.application
        if len(message) > MAX_READ_CHARS:
            intents = [] if context.product else product_asked_for(message[:SAMPLE_CHARS], context)
            intents += requests_in(message, context, only_urgent=True)[0]
            return Requests(message=message, text=message, rest=message, intents=tuple(in_order(intents)))
        if context.decision and (choice := choice_named(context.decision, message)):
            return Requests(message=message, intents=(choice,))
        if (selections := selections_in(message, context)) and not _answers_the_question(message, context):
            return Requests(message=message, intents=(selections,))
        about_contact = context.is_following_up or bool(application.done and application.leads)
        wishes, text = wishes_in(message, about_contact=about_contact)
        assent = assent_in(text, context)
        intents, rest = _intents_in(assent, context)
        requests = Requests(
            message=message,
            text=text,
            rest=rest,
            intents=tuple(intents),
            answer=assent.request,
            is_provisional=assent.provisional,
            wishes=wishes,
        )
        return redirected(requests, context)

    def interpret(self, requests: Requests, context: Context) -> Meaning:
        if len(requests.message) > MAX_READ_CHARS:
            return _too_long(requests, context)
        # After a proposal, the no of "no, it was $8,000" is what makes the rest a correction.
        corrects = context.conversation.proposal and requests.answer == Intent.of("no") and not requests.intents
        text = requests.text if corrects and requests.rest else requests.rest
        context = replace(context, asking=(*context.asking, *_asked_next(requests, context)))
        facts = self._answer_to_the_interrupted_question(requests, context) or self.read_facts(text, context)
        facts = self._name_beside_the_email(text, facts, context) or facts
        if context.decision and not facts.unread and (choice := context.decision.choice_given(facts.edits)):
            return Meaning(intents=(choice,))
        answer = [requests.answer] if requests.answer and _answer_counts(requests, facts, context) else []
        meaning = replace(facts, intents=(*answer, *facts.intents, *requests.intents))
        if (intents := consent_change(requests.text, meaning, context)) is not None:
            meaning = _about_consent(meaning, intents)
        elif postpones(requests.rest, meaning, context):
            meaning = Meaning(intents=(*requests.intents, Intent.of("postpone")))
        elif not (meaning.edits or meaning.doubts):
            meaning = as_a_non_answer(meaning, requests, context)
        return replace(
            meaning,
            asks=bool(meaning.unread and QUESTION.search(requests.rest)),
            wishes=_referred_to(requests.wishes, context) if requests.wishes else "",
            remark=_remark(requests, meaning, context),
        )

    def read_facts(self, text: str, context: Context) -> Meaning:
        if not text or not (context.application.product or context.application.wants_agent):
            return Meaning(unread=text)
        not_offered, without = find_not_offered(text, context.sheet.questionnaire)
        # A question about the coverage is still answered.
        text = text if QUESTION.search(text) and not without else without
        doubted = context.conversation.doubted
        reader = partial(read, text, asking=context.asking, recent=context.recent, doubted=doubted)
        reading = supposed(context, text, read_on_customers_day(context, reader))
        names_of_the_product = {context.product.id, *context.product.words} if context.product else set()
        # A figure beside a coverage that is not offered may have been meant for it.
        is_read = set(reading.unread.casefold().split()) <= names_of_the_product and not (not_offered and reading.edits)
        return Meaning(
            edits=reading.edits,
            doubts=reading.doubts,
            mentioned=reading.mentioned,
            touched=reading.touched,
            adjusts=bool(reading.touched and _BY_A_DIFFERENCE.search(text)),
            unread="" if is_read else text,
            not_offered=not_offered,
            supposes=is_hypothetical(text, has_a_quote=context.application.rated),
            amends=not reading.edits or bool(AMENDING.search(text)),
        )

    def is_grounded(self, edit: Edit, evidence: str, text: str, context: Context) -> bool:
        may_be_derived = not isinstance(context.sheet.declared(edit.slot), Name | Email | Phone)
        if may_be_derived and _words(evidence).strip() and _words(evidence) in _words(text):
            return True
        return trace(edit, context.sheet, text, context.asking) is not Trace.INVENTED

    def could_be_a_yes(self, text: str) -> bool:
        has_a_value = any(map(str.isdigit, text))
        is_a_no = NO.match(text) or AMENDING.search(text) or UNSURE.search(text)
        return len(text.split()) <= MAX_YES_WORDS and not (has_a_value or is_a_no or is_doubtful(text))

    def _name_beside_the_email(self, text: str, first: Meaning, context: Context) -> Meaning | None:
        """People give a full name with their email address, even when only the address is asked for."""
        name, email = Slot(NAME.name), Slot(EMAIL.name)
        if name in context.asking or email not in context.asking or not (first.unread or first.doubts):
            return None
        meaning = self.read_facts(text, replace(context, asking=(name, *context.asking)))
        values = {edit.slot: str(edit.value) for edit in meaning.edits}
        # Several names are proposed, but a lone first name beside the address may be anyone's.
        return meaning if email in values and " " in values.get(name, "") else None

    def _answer_to_the_interrupted_question(self, requests: Requests, context: Context) -> Meaning | None:
        """An answer to the question that was open before a request for an agent cancels that request."""
        if context.interrupted and not requests.answer:
            meaning = self.read_facts(requests.rest, replace(context, asking=context.interrupted))
            if not meaning.unread and any(edit.slot in context.interrupted for edit in meaning.edits):
                return replace(meaning, intents=(Intent.of("drop_agent_request"),))
        return None


def _intents_in(assent: Assent, context: Context) -> tuple[list[Intent], str]:
    """The requests that follow any yes or no, and the words that are left for the reader."""
    text = assent.rest
    if moved := moving_on(text, context):
        return [moved[0]], moved[1]
    choice, rest = choice_in(text, context) or (None, text)
    intents, rest = requests_in(rest, context)
    if choice:
        intents = [*_unless_denied(choice, assent, context), *(at for at in intents if at.verb != "cheaper")]
    intents = [*product_asked_for(text, context), *intents]
    if all(intent.verb in ASIDES for intent in intents):
        return in_order(intents) + implied_product(rest, context), rest
    return in_order(intents), rest


def _unless_denied(choice: Intent, assent: Assent, context: Context) -> list[Intent]:
    """ "No Saver" may ask for that option or turn it down. Of the option already chosen, it is just a no."""
    if choice.verb != "select" or not assent.runs_on or CHOOSING.search(assent.rest) or TURNING.match(assent.rest):
        return [choice]
    return [] if choice.arg == context.application.selected else [choice._replace(verb="offer")]


def _too_long(requests: Requests, context: Context) -> Meaning:
    """No fact is taken from it. Its requests still count, and so does any sign of a change of mind about contact."""
    intents, text = requests.intents, requests.message
    if may_withdraw(text) and (context.application.consent or context.has_leads):
        intents = (Intent.of("suspend" if context.application.consent else "ask_to_withdraw"), *intents)
    return Meaning(intents=intents, unread=text[:SAMPLE_CHARS], remark=text if Intent.of("agent") in intents else "")


def _asked_next(requests: Requests, context: Context) -> list[Slot]:
    """Words after a yes may answer what the yes leads to: the contact details, or the rest of a proposed record."""
    if requests.answer != Intent.of("yes") or not requests.rest:
        return []
    if context.gate == "consent":
        return [Slot(NAME.name), Slot(EMAIL.name)] if _OF_THE_CONTACT.search(requests.rest) else [Slot(EMAIL.name)]
    proposal, sheet = context.conversation.proposal, context.sheet
    records = {edit.slot.record for edit in proposal.edits if edit.slot.field} if proposal else set()
    of_events = (slot for slot in sheet.slots() if slot.record in records and not sheet.records(slot.name).required)
    return [slot for slot in of_events if slot.field and slot not in sheet and slot not in context.asking]


def _answers_the_question(text: str, context: Context, *, is_sure: bool = True) -> bool:
    """Any word can be a name, so that counts only against a command that is not certain."""
    edits = read(text, context.sheet, asking=context.asking).edits if context.asking else ()
    taken = [edit.slot for edit in edits if edit.slot in context.asking]
    return any(not (is_sure and isinstance(context.sheet.fact(slot), FreeText)) for slot in taken)


def _about_consent(meaning: Meaning, intents: tuple[Intent, ...]) -> Meaning:
    """Words about the consent are understood, but they make no fact beside them more certain."""
    edits, proposed = ((), meaning.edits) if meaning.unread else (meaning.edits, ())
    proposed = () if Intent.of("suspend") in intents else proposed
    return replace(meaning, intents=intents, edits=edits, proposed=proposed, unread="")


def _answer_counts(requests: Requests, facts: Meaning, context: Context) -> bool:
    """Whether the yes or no counts. Another intent overrides it, and so do words beside a yes that are not facts."""
    if context.conversation.proposal and _DENYING.match(requests.text) and any(not e.value for e in facts.edits):
        return False  # The "no" of "no pool" is about the pool.
    harmless = (*ASIDES, "bye") if requests.answer == Intent.of("no") else ASIDES
    if any(intent.verb not in harmless for intent in requests.intents):
        return False
    return not requests.is_provisional or bool(facts.edits and not facts.unread and not requests.intents)


def _referred_to(request: str, context: Context) -> str:
    """The request itself if it says what it is about, or else the unanswered message just before it."""
    return request if gives_a_reason(request) else context.conversation.unanswered


def _remark(requests: Requests, meaning: Meaning, context: Context) -> str:
    """What the customer wants an agent for, or a statement made while contact details are being taken."""
    if Intent.of("agent") in meaning.intents:
        return _referred_to(requests.message, context)
    is_a_statement = not (meaning.intents or meaning.doubts or meaning.touched or QUESTION.search(requests.rest))
    if not (context.application.consent and meaning.unread and is_a_statement):
        return ""
    remark = without_answers(requests.rest, [edit.value for edit in meaning.edits if isinstance(edit.value, str)])
    may_be_the_name = Slot(NAME.name) in context.asking and not meaning.edits
    return remark if len(remark.split()) >= MIN_REMARK_WORDS + may_be_the_name else ""


def _words(text: str) -> str:
    """The words alone, with a space on each side, so that a quotation matches whole words whatever its punctuation."""
    words = re.findall(r"\w+", text.casefold())
    return f" {' '.join(words)} "
