"""The words that come with a file, such as "here is my policy, starting June 1"."""

from core.dialog.documents import review
from core.dialog.documents.receiving import pasted_page
from core.dialog.input.context import context_of
from core.dialog.input.text import interpret_text
from core.dialog.llm.session import ModelSession
from core.dialog.turn import Turn
from core.language.port import Meaning
from core.messages.events import Message

_NEVER_IGNORED = ("withdraw", "ask_to_withdraw", "withdraw_leads", "forget", "remove_details")


async def interpret_caption(turn: Turn, message: Message, model: ModelSession | None) -> Meaning:
    """Its facts join the review. The rest only introduces the file, unless it takes back a consent."""
    if pasted_page(message) or not (text := message.text.strip()):
        return Meaning()
    language, context, proposal = turn.deps.language, context_of(turn), turn.conversation.proposal
    if any(intent.verb in _NEVER_IGNORED for intent in language.find_requests(text, context).intents):
        return await interpret_text(turn, text, model, slashed=False)
    if proposal and proposal.review and (reading := language.read_facts(text, context)).edits and not reading.unread:
        return review.mend(turn, proposal, Meaning(proposed=reading.edits))
    return Meaning()
