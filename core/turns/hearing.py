"""What code alone makes of a typed message."""

import re

from core.asked import Decision, Way
from core.contact import NAME
from core.facts.edits import Edit, Slot
from core.facts.texts import Words
from core.graph.outcomes import Stay
from core.handlers import applications, asides, moving
from core.reading.reader import read
from core.reading.reading import Reading
from core.requests import phrases
from core.requests.assent import Assent, assent_in
from core.requests.commands import command_in
from core.requests.finding import Situation, find_requests
from core.requests.request import ASIDES, Request, request
from core.route import open_step
from core.saving import save
from core.turn import Turn

MAX_OPENING_CHARS = 8_000

_SWITCHES = {"product": applications.choose, "new": applications.new, "restart": applications.restart}
"""These decide which application the rest of the message is about, so they cannot wait their turn."""

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")


def command(turn: Turn, text: str, *, slashed: bool) -> Request | None:
    quotes = turn.application.quotes
    found = command_in(text, turn.office.installed, quotes[-1] if quotes else None, slashed=slashed)
    if found and not slashed and text.isalpha() and (asking := turn.hearing.asking):
        # A bare word is a command only when the open question cannot take it.
        sheet = turn.sheet
        taken = [edit.slot for edit in read(text, sheet, asking=asking).edits if edit.slot in asking]
        if any(not isinstance(sheet.fact(slot), Words) for slot in taken):
            return None
    return found


def hear(turn: Turn, text: str) -> None:
    """Save what the reader is sure of, and queue the requests. `hearing.unread` is left holding the rest."""
    conversation, hearing, text = turn.conversation, turn.hearing, text.replace("’", "'")
    decision = next(iter(conversation.decisions), None)
    if decision and (picked := _way_named(decision, text)):
        turn.requests.append(picked)
        return
    gate = conversation.asked.gate if conversation.asked else ""
    assent = assent_in(text, gate, decision.question if decision else "")
    requests, rest = find_requests(assent.rest, _situation(turn))
    if not (turn.application.product or requests) and len(turn.office.products) == 1:
        requests = [request("product", *turn.office.products)]
    for made in requests:
        if made.verb in _SWITCHES:
            _switch(turn, made)
        else:
            turn.requests.append(made)

    reading = _read(turn, rest)
    if decision and (way := _way_given(decision, reading)):
        turn.requests[:], hearing.unread = [way], ""
        return
    if assent.request and _stands(assent, requests, reading):
        turn.requests.insert(0, assent.request)
    elif reading.edits or reading.doubts or any(made.verb not in ASIDES for made in requests):
        conversation.decisions.clear()
    _take(turn, reading, rest)
    _heed_second_thoughts(turn, text)
    if not hearing.read:
        _without_facts(turn, rest)
    hearing.asks = bool(hearing.unread and phrases.QUESTION.search(rest))


def _situation(turn: Turn) -> Situation:
    application, sheet, asking = turn.application, turn.sheet, turn.hearing.asking
    return Situation(
        products=turn.office.installed,
        product=turn.product,
        sections=sheet.questionnaire.sections,
        quote=None if asking and not application.consent else application.quote,
        closed=application.done,
        revisiting=any(slot in sheet for slot in asking),
        for_clients=turn.office.house.audience == "agents",
        can_explain=lambda text: bool(asides.explanations(turn, text)),
    )


def _switch(turn: Turn, made: Request) -> None:
    was = (turn.application.number, turn.application.product)
    outcome = _SWITCHES[made.verb](turn, Request(made.verb, made.args[:1]))
    turn.progressed = True
    if isinstance(outcome, Stay):
        turn.say(outcome.error)
    elif outcome:
        turn.requests.append(request("show"))
    for other in made.args[1:]:
        turn.note(f"One at a time: say “new {other}” whenever you're ready for that one.")
    if was != (turn.application.number, turn.application.product):
        found = open_step(turn, turn.sheet)
        # Nothing has been asked here yet, so a bare word is not taken for a name.
        slots = found[1].slots if found else ()
        turn.hearing.asking = tuple(slot for slot in slots if not isinstance(turn.sheet.fact(slot), Words))


def _read(turn: Turn, text: str) -> Reading:
    application, hearing = turn.application, turn.hearing
    if not text:
        return Reading()
    if not (application.product or application.wants_agent):
        application.opening = f"{application.opening}\n{text}".strip()[-MAX_OPENING_CHARS:]
        hearing.unread = text
        return Reading(unread=text)
    reading = read(text, turn.sheet, asking=hearing.asking, recent=application.recent)
    names_for_it = {turn.product.id, *turn.product.words} if turn.product else set()
    hearing.unread = "" if set(reading.unread.casefold().split()) <= names_for_it else text
    return reading


def _stands(assent: Assent, requests: list[Request], reading: Reading) -> bool:
    """A yes or no gives way to another request. A yes with other words counts only if they are facts and no more."""
    harmless = (*ASIDES, "bye") if assent.request == request("no") else ASIDES
    if any(made.verb not in harmless for made in requests):
        return False
    return not assent.provisional or bool(reading.edits and not reading.unread and not requests)


def _take(turn: Turn, reading: Reading, text: str) -> None:
    hearing = turn.hearing
    doubted = [edit.slot for doubt in reading.doubts for way in doubt.alternatives for edit in way.edits]
    hearing.read, hearing.mentioned = {*(edit.slot for edit in reading.edits), *doubted}, reading.mentioned
    if other := _another_client(turn, reading.edits):
        anew = Way(label="New client", request=request("new", turn.application.product, text))
        question = f"Is {other} a new client, or a correction of this one's name?"
        turn.ask_first(Decision(question=question, ways=(anew, Way(label="Correction", edits=reading.edits))))
        hearing.unread = ""
        return
    save(turn, reading.edits)
    for doubt in reading.doubts:
        turn.ask_first(Decision.on(doubt))
    if not hearing.unread:
        moving.ask_what_was_mentioned(turn)


def _another_client(turn: Turn, edits: tuple[Edit, ...]) -> str | None:
    client = turn.application.facts.get(NAME.name)
    if turn.office.house.audience != "agents" or not client:
        return None
    names = (str(edit.value) for edit in edits if edit.slot == Slot(NAME.name))
    return next((name for name in names if name.casefold() != client.casefold()), None)


def _heed_second_thoughts(turn: Turn, text: str) -> None:
    """Consent can be taken back until the lead is made. Where that may have been meant, it is asked for again."""
    if not turn.application.consent:
        return
    if phrases.NO.fullmatch(text) or phrases.WITHDRAWING.fullmatch(text.strip(" .!")):
        turn.requests[:], turn.hearing.unread = [request("no")], ""
    elif phrases.WITHDRAWING.search(text):
        turn.application.consent, turn.hearing.unread = None, ""
        turn.say("Nothing has been passed on, so let me check.")


def _without_facts(turn: Turn, text: str) -> None:
    """What a message means when it is no answer: the same words may be one to another question."""
    hearing = turn.hearing
    if phrases.UNSURE.search(text):
        turn.requests.append(request("unsure"))
        if len(phrases.UNSURE.sub("", text).split()) <= 3:
            hearing.unread = ""
    elif moving.blank_record(turn) and phrases.NEVER_MIND.fullmatch(hearing.text.strip(" .!")):
        turn.requests[:], hearing.unread = [request("back")], ""
    elif turn.application.revisit and (phrases.YES.fullmatch(text) or phrases.NO.fullmatch(text)):
        turn.requests[:], hearing.unread = [request("keep")], ""


def _way_named(decision: Decision, text: str) -> Request | None:
    """The one way that the whole message names, by its label, a part of that, or its place."""
    words, labels = _words(text), [_words(way.label) for way in decision.ways]
    if len(labels) < 2 or not words:
        return None
    named = [at for at, label in enumerate(labels) if words == label] or [
        at for at, label in enumerate(labels) if words <= label or words == set(_ORDINALS[at : at + 1])
    ]
    return request("pick", named[0]) if len(named) == 1 else None


def _way_given(decision: Decision, reading: Reading) -> Request | None:
    """The way whose values the message gives outright."""
    for position, way in enumerate(decision.ways):
        if reading.edits and all(edit in way.edits for edit in reading.edits):
            return request("pick", position)
    return None


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold().replace(",", ""))) - {"the", "one", "it", "s", "is", "in", "a"}
