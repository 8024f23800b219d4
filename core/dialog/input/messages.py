"""A message with all that it holds: typed words, forwarded words, and parts that cannot be read."""

from core.dialog.documents.captions import interpret_caption
from core.dialog.documents.receiving import take_documents
from core.dialog.input import indirect_text, ordering
from core.dialog.input.text import interpret_text
from core.dialog.llm.session import ModelSession
from core.dialog.turn import Turn
from core.language.port import Meaning
from core.messages.events import Message
from core.text.masking import HIDDEN
from core.text.translation import _, translate_stored
from core.text.wording import join_with_or


async def interpret_message(turn: Turn, message: Message, model: ModelSession | None) -> Meaning:
    if await take_documents(turn, message, model):
        return await interpret_caption(turn, message, model)
    if turn.conversation.handled_message(turn.event.id):
        turn.progressed = True
        turn.say(_("That message reached me after your edit of it, so I've gone by the edit."))
        return Meaning()
    note_hidden(turn, message.text + message.forwarded)
    if message.unreadable:
        things = join_with_or(map(translate_stored, dict.fromkeys(message.unreadable)))
        turn.say(
            _("I can only read typed messages and declarations pages, so I took nothing from {things}.").format(
                things=things
            )
        )
    meaning = await _take_own_words(turn, message, model)
    is_forwarding = message.forwarded and not message.edit_of
    return indirect_text.with_forwarded(turn, meaning, message.forwarded) if is_forwarding else meaning


async def _take_own_words(turn: Turn, message: Message, model: ModelSession | None) -> Meaning:
    ordering.place_in_order(turn)
    if ordering.was_for_another_application(turn) and not turn.deps.language.may_withdraw(message.text):
        turn.progressed = True
        turn.say(_("That reached me after you had moved to another quote, so I haven't acted on it."))
    elif message.edit_of and not indirect_text.is_second_try(turn, message.edit_of):
        indirect_text.offer_edit(turn, message.text, message.edit_of)
    elif message.text.strip() or not (message.forwarded or message.unreadable or message.uploads or message.pasted):
        return await interpret_text(turn, message.text, model, slashed=False)
    return Meaning()


def note_hidden(turn: Turn, text: str) -> None:
    if HIDDEN in text:
        turn.note(_("I hid what looked like a Social Security, license, card or account number. I never need those."))
