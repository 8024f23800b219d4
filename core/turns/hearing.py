"""What code alone makes of a typed message."""

import re

from core.asked import Decision
from core.facts.edits import Slot
from core.facts.texts import Words
from core.graph.outcomes import Stay
from core.handlers import asides, moving
from core.handlers.dispatch import HANDLERS
from core.reading.reader import read
from core.reading.reading import Reading
from core.requests import phrases
from core.requests.commands import command_in
from core.requests.finding import Situation, find_requests
from core.requests.request import Request, request
from core.route import open_step
from core.saving import save
from core.turn import Turn

MAX_OPENING_CHARS = 8_000

_KEEPS_DECISIONS = ("yes", "no", "pick", "define", "why", "unsure", "hello", "thanks", "who", "help")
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
    conversation, hearing = turn.conversation, turn.hearing
    if conversation.decisions and (picked := _way_named(conversation.decisions[0], text)):
        turn.requests.append(picked)
        return
    requests, rest = find_requests(text, _situation(turn))
    # These decide which application the rest of the message is about.
    for made in requests:
        if made.verb in ("product", "new", "restart"):
            _switch(turn, made)
        else:
            turn.requests.append(made)
    if not turn.application.product and len(turn.office.products) == 1 and not requests:
        _switch(turn, request("product", *turn.office.products))
    hear_opening(turn)

    application = turn.application
    if not application.product and not application.wants_agent:
        application.opening = f"{application.opening}\n{rest}".strip()[-MAX_OPENING_CHARS:]
        hearing.unread = rest
    elif rest:
        _take(turn, read(rest, turn.sheet, asking=hearing.asking, recent=application.recent), rest)
    if any(made.verb not in _KEEPS_DECISIONS for made in requests) and not turn.hearing.read:
        conversation.decisions.clear()
    if not hearing.read:
        _without_facts(turn, rest)
    hearing.asks = bool(hearing.unread and phrases.QUESTION.search(rest))


def _without_facts(turn: Turn, text: str) -> None:
    """What a message means when it is no answer: the same words may be one to another question."""
    hearing, application = turn.hearing, turn.application
    if hearing.unread and phrases.HEDGE.search(text):
        turn.requests[:] = [made for made in turn.requests if made.verb not in ("yes", "select")]
    if phrases.UNSURE.search(text):
        turn.requests.append(request("unsure"))
        hearing.unread = hearing.unread if len(phrases.UNSURE.sub("", text).split()) > 3 else ""
    elif application.consent and (phrases.NO.match(text) or phrases.WITHDRAWING.search(text)):
        turn.requests.append(request("no"))
        hearing.unread = ""
    elif application.revisit and (phrases.YES.fullmatch(text) or phrases.NO.fullmatch(text)):
        turn.requests.append(request("keep"))
        hearing.unread = ""


def hear_opening(turn: Turn) -> None:
    """Once the product is known, read what was typed before it was."""
    application = turn.application
    if turn.product and (opening := application.opening):
        application.opening = ""
        save(turn, read(opening, turn.sheet, asking=()).edits)


def _switch(turn: Turn, made: Request) -> None:
    before = turn.application.product and turn.application
    outcome = HANDLERS[made.verb](turn, Request(made.verb, made.args[:1]))
    turn.progressed = True
    if isinstance(outcome, Stay):
        turn.say(outcome.error)
    elif outcome:
        turn.requests.append(request("show"))
    for other in made.args[1:]:
        turn.note(f"One at a time: say “new {other}” whenever you're ready for that one.")
    if turn.application is not before:
        found = open_step(turn, turn.sheet)
        # Nothing has been asked here yet, so a bare word is not taken for a name.
        slots = found[1].slots if found else ()
        turn.hearing.asking = tuple(slot for slot in slots if not isinstance(turn.sheet.fact(slot), Words))


def _take(turn: Turn, reading: Reading, text: str) -> None:
    conversation, hearing = turn.conversation, turn.hearing
    names_for_it = {turn.product.id, *turn.product.words} if turn.product else set()
    hearing.unread = "" if set(reading.unread.casefold().split()) <= names_for_it else text
    if conversation.decisions and reading.edits:
        for position, way in enumerate(conversation.decisions[0].ways):
            if all(edit in way.edits for edit in reading.edits):
                turn.requests[:] = [request("pick", position)]
                return
    if reading.edits or reading.doubts or reading.mentioned:
        if conversation.decisions:
            answered = [made for made in turn.requests if made.verb in ("yes", "no")]
            for made in answered:
                turn.requests.remove(made)
                HANDLERS[made.verb](turn, made)
            conversation.decisions.clear()
        doubted = [edit.slot for doubt in reading.doubts for way in doubt.alternatives for edit in way.edits]
        hearing.read = {*(edit.slot for edit in reading.edits), *doubted, *reading.mentioned}
    save(turn, reading.edits)
    for doubt in reading.doubts:
        turn.ask_first(Decision.on(doubt))
    if mentioned := [slot for slot in reading.mentioned if not (hearing.unread or slot in hearing.asking)]:
        moving.ask_again(turn, [*turn.application.revisit, *mentioned])
    hearing.read -= set(reading.mentioned)
    hearing.mentioned = reading.mentioned


def _way_named(decision: Decision, text: str) -> Request | None:
    """The one way that the whole message names, by its label, a part of that, or its place."""
    if len(decision.ways) < 2:
        return None
    words = set(re.findall(r"\w+", text.casefold().replace(",", ""))) - {"the", "one", "it", "s", "is", "in", "a"}
    labels = [set(re.findall(r"\w+", way.label.casefold().replace(",", ""))) for way in decision.ways]
    named = [at for at, label in enumerate(labels) if words and words == label - {"the", "a", "it"}] or [
        at for at, label in enumerate(labels) if words and (words <= label or words == set(_ORDINALS[at : at + 1]))
    ]
    return request("pick", named[0]) if len(named) == 1 else None


def _situation(turn: Turn) -> Situation:
    application, asked, sheet = turn.application, turn.conversation.asked, turn.sheet
    asking: tuple[Slot, ...] = turn.hearing.asking
    return Situation(
        gate=asked.gate if asked else "",
        products=turn.office.installed,
        product=turn.product,
        sections=sheet.questionnaire.sections,
        quote=application.quote if not asking else None,
        closed=application.done,
        revisiting=any(slot in sheet for slot in asking),
        can_explain=lambda text: bool(asides.explanations(turn, text)),
    )
