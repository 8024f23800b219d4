"""One turn's calls to the model. They share a deadline, and each is redacted and counted."""

import time
from collections.abc import Callable, Sequence
from typing import Any

from core.dialog.llm import prompt_values
from core.dialog.llm.redaction import Redaction
from core.dialog.stages.base import ChatStage
from core.dialog.turn import Prose, Turn
from core.ports.model import ChatMessage, Completion, Model, ModelDown

MAX_CALLS_PER_TURN = 3
MAX_TOOLS_PER_CALL = 12


class ModelSession:
    def __init__(self, model: Model, turn: Turn, stages: Callable[[str], ChatStage]) -> None:
        """`stages` gives the stage with a name, or the current one for the empty name."""
        self._model, self._turn, self._stages = model, turn, stages
        self._redaction = Redaction(turn)
        self._deadline = time.monotonic() + turn.deps.config.model_seconds
        self._calls_left = MAX_CALLS_PER_TURN
        self._stage_of_message: ChatStage | None = None
        self.exchange: list[ChatMessage] = []
        """The model's tool calls on this turn, each followed by its results."""
        self.supplied = ""
        """What the last prompt told the model, besides the saved facts."""
        self.question = ""
        """The question that was open for the last prompt, with the names of its facts and choices."""
        self.words: Prose | None = None
        """What it wrote while reading the message, before the guards."""

    async def ask(
        self, tools: Sequence[dict[str, Any]] = (), *, stage_name: str = "", request: str = ""
    ) -> Completion | None:
        """`request` is added to the prompt."""
        return await self.ask_apart(self._messages(stage_name, tools, request), tools) if self._calls_left else None

    async def ask_apart(self, messages: Sequence[ChatMessage], tools: Sequence[dict[str, Any]]) -> Completion | None:
        """None if the model fails, or the turn has no call or time left. After that, no call is made."""
        turn, seconds = self._turn, self._deadline - time.monotonic()
        if self._calls_left <= 0 or seconds <= 0:
            return None
        self._calls_left -= 1
        turn.usage.calls += 1
        try:
            completion = await self._model.complete(messages, tools, seconds=seconds)
        except ModelDown:
            self._calls_left = 0
            return None
        turn.usage.prompt_tokens += completion.prompt_tokens
        turn.usage.completion_tokens += completion.completion_tokens
        if len(completion.calls) > MAX_TOOLS_PER_CALL:
            self._calls_left = 0
            return None
        return completion

    def finish_reading(self) -> None:
        """Move the message into the history of the stage where it was typed."""
        self._stage_of_message = stage = self._stages("")
        if self._turn.typed.text:
            self._turn.place.remember(stage.space(self._turn), "customer", self._turn.typed.text)

    def _messages(self, stage_name: str, tools: Sequence[dict[str, Any]], request: str) -> list[ChatMessage]:
        turn, stage = self._turn, self._stages(stage_name)
        question = stage.question(turn)
        prompt, self.supplied = prompt_values.prompt(turn, stage, question, is_reading=bool(tools))
        facts = (turn.sheet.fact(slot).label for slot in question.slots if turn.sheet.declared(slot))
        self.question = " . ".join([question.text, *facts, *(label for label, _intent in question.offers)])
        prompt = f"{prompt}\n\n{request}".strip()
        history = turn.place.messages(stage.space(turn))
        message = [{"role": "user", "content": turn.typed.text}] if self._stage_of_message is None else []
        # Tool results belong with the stage that offered the tools.
        exchange = self.exchange if self._stage_of_message in (None, stage) else []
        return self._redaction.apply([{"role": "system", "content": prompt}, *history, *message, *exchange])
