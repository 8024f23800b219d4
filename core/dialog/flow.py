"""The steps of one turn, in order."""

from core.dialog.answers.respond import answer_from_the_guide
from core.dialog.apply import apply
from core.dialog.handlers.dispatch import run_intents
from core.dialog.handlers.fallback import answer_unread
from core.dialog.handlers.no_price import warn_of_no_price
from core.dialog.input.buttons import interpret_press
from core.dialog.input.forms import FormToShow, take_form
from core.dialog.input.messages import interpret_message, note_hidden
from core.dialog.input.switching import choose_application
from core.dialog.input.text import interpret_text
from core.dialog.llm.model_answer import answers_with_a_table, take_models_answer
from core.dialog.llm.reply_filter import filter_reply, is_met_with_small_talk
from core.dialog.llm.session import ModelSession
from core.dialog.next_question import note_passing_over
from core.dialog.stages.base import ChatStage
from core.dialog.turn import Prose, Turn
from core.graph.graph import Graph
from core.graph.outcomes import Direct, Ending, Finish, Stay
from core.language.port import Meaning
from core.messages.events import Arrival, Command, Message, Press
from core.ports.model import Model


async def run_turn(graph: Graph[Turn], turn: Turn, model: Model | None) -> Ending:
    session = ModelSession(model, turn, lambda name: stage_of(graph, turn, name)) if model else None
    meaning = await _interpret(turn, session)
    meaning = await choose_application(turn, meaning, session)
    apply(turn, meaning)
    form = take_form(turn)
    await _answer_questions(turn, session)
    exact = await run_intents(turn)
    ending = await advance(graph, turn, exact)
    return await _finish_reply(graph, turn, session, ending, form)


async def advance(graph: Graph[Turn], turn: Turn, exact: Direct | Finish | None = None) -> Ending:
    """Rate if need be, and move to the stage that the application now belongs in."""
    if isinstance(exact, Finish) or (exact and turn.erasure):
        return exact
    note_passing_over(turn)
    warn_of_no_price(turn)
    if exact and graph.would_move(turn):
        # The same message also completed a stage, so send the table that was asked for and then advance.
        turn.send_now(exact.reply)
        exact = None
    return exact or await graph.advance(turn)


def stage_of(graph: Graph[Turn], turn: Turn, name: str = "") -> ChatStage:
    stage = graph.stages[name or turn.place.stage]
    assert isinstance(stage, ChatStage)
    return stage


async def _interpret(turn: Turn, session: ModelSession | None) -> Meaning:
    """What the event means. No answer is changed."""
    match None if turn.is_read else turn.event.body:
        case Press() as press:
            return interpret_press(turn, press)
        case Message() as message:
            return await interpret_message(turn, message, session)
        case Command(text=text):
            note_hidden(turn, text)
            return await interpret_text(turn, text, session, slashed=True)
        case Arrival():
            turn.progressed = True
    return Meaning()


async def _answer_questions(turn: Turn, session: ModelSession | None) -> None:
    """From the guide, whose entry a model may choose, or else by saying that the message was not understood."""
    if session:
        await take_models_answer(turn, session)
        session.finish_reading()
    await answer_from_the_guide(turn, turn.typed.entries)
    is_answered = (
        turn.typed.entries or is_met_with_small_talk(turn) or (session and answers_with_a_table(turn, session))
    )
    if turn.typed.meaning.unread and not is_answered:
        answer_unread(turn)


async def _finish_reply(
    graph: Graph[Turn], turn: Turn, session: ModelSession | None, ending: Ending, form: FormToShow | None
) -> Ending:
    """A form takes the place of the open question, and an exact reply that of the model's small talk."""
    if not isinstance(ending, Stay):
        if not (turn.typed.meaning.asks or (session and session.exchange)):
            turn.prose = None
    elif form:
        turn.omit_question = True
        return Direct(form.reply(turn))
    elif session and _wants_models_wording(graph, turn) and (completion := await session.ask()):
        filter_reply(turn, Prose(completion.text, is_current=True), session)
    return ending


def _wants_models_wording(graph: Graph[Turn], turn: Turn) -> bool:
    prose = turn.prose
    has_spoken = prose and (prose.is_current or turn.typed.meaning.asks or not prose.text)
    if turn.deps.config.voice != "model" or not turn.typed.text or has_spoken:
        return False
    return not stage_of(graph, turn).question(turn).exact
