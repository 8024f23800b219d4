"""The core's entry point. It takes a conversation and an event, and returns the new state, replies and leads."""

import re
import time
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from core.carriers.raters import Raters
from core.dialog.agent_message import note_unanswered
from core.dialog.answers.respond import HANDLERS
from core.dialog.clients import finding, reminders, today
from core.dialog.config import AgencyConfig
from core.dialog.dependencies import Dependencies
from core.dialog.flow import advance, run_turn, stage_of
from core.dialog.handlers.lead_corrections import correct_leads
from core.dialog.handlers.listing import describe, listing
from core.dialog.input import ordering
from core.dialog.input.buttons import is_double
from core.dialog.input.language import choose_language, say_language
from core.dialog.llm.prompt_values import PLACEHOLDERS
from core.dialog.open_book import OpenBook
from core.dialog.question import Question
from core.dialog.reply import record_question, replies
from core.dialog.results import TurnResult, Usage
from core.dialog.save_answers import revalidate_draft
from core.dialog.stages.collect import Collect
from core.dialog.stages.contact import Contact
from core.dialog.stages.present import Done, Present
from core.dialog.stages.rate import Rate
from core.dialog.stages.referral import Referral
from core.dialog.stages.review import Review
from core.dialog.stages.start import Start
from core.dialog.transitions import TRANSITIONS, handoff
from core.dialog.turn import StoredLeads, Turn
from core.documents.pasted import mask_pasted
from core.facts.contact import EMAIL, PHONE
from core.facts.zip_codes import state_of
from core.graph.graph import Graph
from core.graph.outcomes import Direct, Ending, Finish
from core.guide.guide import Guide
from core.language.registry import SPOKEN, language_of
from core.messages.events import Arrival, Due, Event, Person, Press
from core.messages.replies import Form, Reply
from core.ports.book_store import BookStore
from core.ports.channel import Profile
from core.ports.model import Model
from core.ports.uploads import ReadUpload
from core.ports.vin_lookup import VinLookup
from core.product import Product
from core.rating.library import RateLibrary
from core.state.conversation import Conversation
from core.text.strip_markdown import strip_markdown
from core.text.translation import _, speaking
from core.text.wording import product_name
from prompts import Prompts

LONG_PAUSE_SECONDS = 6 * 3600

_NOBODY = Person(channel="", tenant="", user="")


def _placeholders(prompt: str) -> Collection[str]:
    """A prompt's name may open with a language, as in `es/wording/consent`."""
    if prompt == "headings":
        return {"HEADINGS"}
    return {"COMPANY"} if re.match(r"(?:\w\w/)?(?:wording/|voice/|document)", prompt) else PLACEHOLDERS


class Engine:
    def __init__(
        self,
        products: Sequence[Product],
        library: RateLibrary,
        prompts: Prompts,
        config: AgencyConfig,
        model: Model | None = None,
        raters: Raters | None = None,
        guide: Guide | None = None,
        vin_lookup: VinLookup | None = None,
    ) -> None:
        for product in products:
            if product.prompts:
                prompts.include(product.id, product.prompts)
        sections = {
            f"{product.id}/{section.name}": section.name for product in products for section in product.sections
        }
        prompts.check(_placeholders, sections)
        guide = guide or Guide()
        guide.check(products, HANDLERS)
        languages = {code: partial(language_of, code) for code in SPOKEN}
        self._deps = Dependencies(
            products, library, prompts, config, languages, raters or Raters(library), guide, vin_lookup=vin_lookup
        )
        self._agents_deps = replace(self._deps, config=replace(config, audience="agents"))
        self.config = config
        self._model = model
        shared = [Start(), Review(), Rate(), Present(), Referral(), Contact(), Done()]
        self._graph = Graph[Turn]([*map(Collect, sections.values()), *shared], TRANSITIONS, handoff)

    async def open_book(
        self, store: BookStore, conversation: Conversation, event: Event, profile: Profile | None = None
    ) -> OpenBook | None:
        """The book of the event's sender, with their open client put into `conversation`. None for a customer."""
        return await OpenBook.for_turn(store, self._deps, conversation, event, profile or Profile())

    async def respond(
        self,
        conversation: Conversation,
        event: Event,
        *,
        usage: Usage | None = None,
        use_model: bool = True,
        delivered_at: float | None = None,
        stored_leads: StoredLeads | None = None,
        uploads: Sequence[ReadUpload] = (),
        book: OpenBook | None = None,
    ) -> TurnResult:
        """Take one turn, changing `conversation` in place. `delivered_at` is when the last reply went out."""
        turn = self._turn(conversation, event, usage, book)
        turn.stored_leads, turn.uploads = stored_leads, uploads
        model = self._model if use_model and self._model and self._model.available else None
        return await self._take(turn, model, delivered_at)

    async def _take(self, turn: Turn, model: Model | None, delivered_at: float | None) -> TurnResult:
        conversation, event = turn.conversation, turn.event
        if isinstance(event.body, Due):
            with speaking(self._deps.catalog(conversation.language)):
                return TurnResult(conversation, await reminders.delivery(turn, event.body))
        if isinstance(event.body, Arrival) and event.body.glance and conversation.seen_at:
            return TurnResult(conversation, ())
        if not isinstance(event.body, Press):
            conversation.last_press = None
        elif is_double(turn, event.body):
            return TurnResult(conversation, ())
        before, chosen = conversation.language, choose_language(turn)
        if chosen in self._deps.languages:
            conversation.language = chosen
        with speaking(self._deps.catalog(conversation.language)):
            self._open(turn, delivered_at)
            say_language(turn, chosen, before)
            return await self._run(turn, model)

    async def _run(self, turn: Turn, model: Model | None) -> TurnResult:
        conversation = turn.conversation
        asked, lengths = conversation.asked, ordering.list_lengths(turn)
        ending = await run_turn(self._graph, turn, model)
        await finding.point_out_duplicates(turn)
        if not turn.erasure:
            ordering.note_handled(turn, asked, lengths)
            note_unanswered(turn)
            correct_leads(turn)
        return self._close(turn, ending)

    async def preview(self, conversation: Conversation, event: Event, book: OpenBook | None = None) -> Form | None:
        """The form that a press would be answered with. `conversation` is a snapshot, to be thrown away."""
        conversation.last_press = None
        turn = self._turn(conversation, event, book=book)
        turn.is_preview = True
        result = await self._take(turn, None, None)
        return next((reply.form for reply in result.replies if reply.form), None)

    async def overview(self, conversation: Conversation, event: Event, book: OpenBook | None = None) -> Reply:
        """A customer's quotes or an agent's day, for a home screen."""
        with speaking(self._deps.catalog(conversation.language)):
            if book:
                return await today.agenda(self._turn(conversation, event, book=book), book)
            return listing(self._idle_turn(conversation, event.person))

    async def correct(self, conversation: Conversation, facts: Mapping[str, Any]) -> None:
        """Replace the facts with the expected ones, so that an evaluation can go on with its script."""
        turn = self._idle_turn(conversation, _NOBODY)
        application, before = turn.application, turn.sheet.rated()
        application.replace_answers(facts)
        conversation.decisions = []
        if turn.sheet.rated() != before:
            application.reopen()
        if isinstance(await advance(self._graph, turn), Finish):
            application.close()
        record_question(turn, self._question(turn))

    def warm(self) -> None:
        """Load all that is slow on first use. It blocks."""
        deps, products = self._deps, list(self._deps.products.values())
        today = deps.config.day_of(time.time())
        for product in products:
            product.warm()
        for code in deps.languages:
            with speaking(deps.catalog(code)):
                deps.guide.index_for_all(code, products).warm()
                for product in products:
                    deps.language.warm(product, sheet := product.sheet({}, deps.library, today))
                    deps.guide.index(code, product, sheet.questionnaire).warm()
        state_of("10001")
        EMAIL.clean(EMAIL.example, today)
        PHONE.clean(PHONE.example, today)
        Conversation.load(Conversation().dump())
        strip_markdown("")
        mask_pasted("")

    def _turn(
        self, conversation: Conversation, event: Event, usage: Usage | None = None, book: OpenBook | None = None
    ) -> Turn:
        if book:
            return Turn(self._agents_deps, conversation, event, usage or Usage(), book=book)
        if conversation.client:
            conversation.leave_client()  # They have been taken off the list of agents.
        config = self._deps.config
        conversation.expire(event.received_at, draft_days=config.draft_days, quote_days=config.quote_days)
        return Turn(self._deps, conversation, event, usage or Usage())

    def _idle_turn(self, conversation: Conversation, person: Person) -> Turn:
        then = conversation.seen_at or time.time()
        return self._turn(
            conversation, Event(id="", person=person, route={}, sent_at=then, received_at=then, body=Arrival())
        )

    def _open(self, turn: Turn, delivered_at: float | None) -> None:
        conversation, application, event = turn.conversation, turn.application, turn.event
        conversation.serial += 1
        turn.shown_decision = next(iter(conversation.decisions), None)
        for moment in filter(None, (conversation.asked.moment if conversation.asked else None, application.shown)):
            moment.deliver(delivered_at, event)
        if application.product and not (turn.product or application.done or application.consent):
            application.close()
            turn.say(
                _("Sorry, {product} insurance is no longer quoted here. Your answers are kept.").format(
                    product=product_name(application.product)
                )
            )
        sheet = turn.sheet
        turn.typed.asking = tuple(filter(sheet.declared, conversation.asked.slots)) if conversation.asked else ()

        paused = (
            isinstance(event.body, Arrival)
            or event.received_at - conversation.seen_at > LONG_PAUSE_SECONDS
            or (turn.today - (conversation.seen_on or turn.today)).days > 1
        )
        if not conversation.seen_at:
            turn.greeted = True
            turn.say(turn.deps.wording("wording/greeting"))
        elif application.product and paused:
            turn.say(
                _("Welcome back. We were on quote {number}: {description}.").format(
                    number=application.number, description=describe(turn, application)
                )
            )
        if turn.book and (colleague := turn.book.take_changed_by()):
            turn.say(_("{agent} has changed this quote since your last message.").format(agent=colleague))
        revalidate_draft(turn)

    def _close(self, turn: Turn, ending: Ending) -> TurnResult:
        conversation, leads, milestones = turn.conversation, tuple(turn.leads), tuple(turn.milestones)
        if turn.erasure and isinstance(ending, Direct):
            if turn.erasure.application is None:
                conversation = Conversation()
            return TurnResult(conversation, (ending.reply,), erasure=turn.erasure)

        application = turn.application
        if isinstance(ending, Finish):
            application.close()
        question = self._question(turn)
        sent = replies(turn, ending, question)
        # A decision may name another application's details, so no history holds one.
        if self._model and question.gate != "decision":
            words = turn.prose.text if turn.prose and turn.prose.text and turn.prose.is_current else question.text
            turn.place.remember(stage_of(self._graph, turn).space(turn), "assistant", words)
        if self._model:
            turn.place.shorten()
        application.touch(turn.event.received_at)
        conversation.seen_at = turn.event.received_at
        conversation.seen_on, conversation.viewed = turn.today, turn.viewed
        return TurnResult(conversation, tuple(sent), leads, tuple(turn.withdrawn), milestones=milestones)

    def _question(self, turn: Turn) -> Question:
        return stage_of(self._graph, turn).question(turn)
