"""Model calls and prompt tokens over the evaluation's unseen conversations. Only totals leave this file."""

import json
from datetime import date
from statistics import median

from tokenizers import Tokenizer

from adapters.model.client import OpenAIModel
from adapters.model.config import ModelConfig
from adapters.ratefiles import load_library
from bot.evaluation.player import Player
from bot.evaluation.scripts import Script, Turn, load_sets
from core.engine import Engine
from core.house import House
from core.products.installed import installed_products
from prompts import Prompts
from tests.benchmarks.figures import Row, ratios, spread
from tests.benchmarks.oracle import answer
from tests.benchmarks.workload import HOME, TODAY, Line

TOKENIZER = "HuggingFaceTB/SmolLM2-135M-Instruct"
FRAME_TOKENS = 4
"""What a chat template puts around a message."""
MOST_PER_TURN, MOST_PER_MODEL_TURN, TOKENS_UNDER = 0.4, 1.2, 1500
EARLY_TURN, LATE_TURN, MOST_GROWTH = 10, 100, 1.02
LEAST_CACHED_SHARE = 0.5


class Stage:
    """Plays scripts through the engine and the real model client, against a model that answers from the labels."""

    def __init__(self, server, model):
        self._server, self._model = server, model
        self._products = installed_products()
        self._library = load_library(self._products, None)

    async def play(self, script, **manner):
        """The calls that each turn made, and all their requests."""
        lines = [
            Line(turn.say, turn.implied | turn.facts, tuple(turn.removed), script.product, turn.selected)
            for turn in script.turns
        ]
        self._server.script = lambda request: answer(request, lines[0], **manner)
        self._server.requests = []
        house = House(today=script.today, audience=script.audience)
        engine = Engine(self._products, self._library, Prompts(), house, self._model)
        played = await Player(engine, script).play(lambda: lines.pop(0))
        crashes = sum(finding.verdict == "crashed" for turn in played for finding in turn.findings)
        assert not crashes, f"{crashes} turns crashed. `quotebot eval --misses` shows them."
        return [turn.usage.calls for turn in played], self._server.requests


async def measure(rig, size):
    [unseen] = load_sets(["unseen"])
    model = OpenAIModel(ModelConfig("stand-in", base_url=rig.model.url))
    stage = Stage(rig.model, model)
    try:
        plays = [await stage.play(script) for script in unseen.scripts.values()]
        terse = [await stage.play(script, words_with_calls=False) for script in unseen.scripts.values()]
        _, rambling = await stage.play(_rambling())
    finally:
        await model.close()

    (per_turn, per_model_turn), (terse_per_turn, terse_per_model_turn) = _rates(plays), _rates(terse)
    counts = [count for calls, _ in plays for count in calls]
    otherwise = "If the model never gives words along with a tool call: {:.2f}."
    return [
        Row(
            "Model calls per typed turn, over the unseen conversations, default voice",
            "at most 0.4",
            f"{per_turn:.2f}",
            per_turn <= MOST_PER_TURN,
            f"{sum(counts):,} calls in {len(counts):,} turns of {len(plays)} conversations. "
            + otherwise.format(terse_per_turn),
        ),
        Row(
            "Model calls per turn that reaches the model",
            "at most 1.2",
            f"{per_model_turn:.2f}",
            per_model_turn <= MOST_PER_MODEL_TURN,
            f"{sum(map(bool, counts)):,} turns reached it. " + otherwise.format(terse_per_model_turn),
        ),
        *_token_rows([requests for _, requests in plays], rambling),
    ]


def _rates(plays):
    counts = [count for calls, _ in plays for count in calls]
    return sum(counts) / len(counts), sum(counts) / sum(map(bool, counts))


def _rambling():
    """A customer who gets as far as the coverage, and then asks one question for ever."""
    question = next(line for line in HOME if not (line.facts or line.product))
    lines = [*HOME[: HOME.index(question)], *[question] * LATE_TURN]
    turns = [Turn(say=line.say, facts=line.facts) for line in lines]
    return Script(today=date.fromisoformat(TODAY), product="home", turn=turns)


def _token_rows(conversations, rambling):
    tokenizer = Tokenizer.from_pretrained(TOKENIZER).compile()

    def tokens(request):
        """In the order that providers cache them: the tools, then the messages."""
        pieces = [_compact(request.body.get("tools", []))]
        pieces += [(each.get("content") or "") + _compact(each.get("tool_calls")) for each in request.messages]
        return [token for piece in pieces for token in (*tokenizer.encode(piece).ids, *[-1] * FRAME_TOKENS)]

    prompts = [[tokens(request) for request in requests] for requests in conversations]
    sizes = [len(prompt) for conversation in prompts for prompt in conversation]
    early, late = (len(tokens(rambling[turn - LATE_TURN - 1])) for turn in (EARLY_TURN, LATE_TURN))
    shared = list(_shared_with_others(prompts))
    shares = [100 * share for share in ratios(shared, sizes)]
    return [
        Row(
            "Prompt tokens per call",
            "median under 1,500",
            spread(sizes, 0),
            median(sizes) < TOKENS_UNDER,
            f"Messages and the tools' JSON, by the tokenizer of {TOKENIZER}. A hosted model's count will differ.",
        ),
        Row(
            "Prompt tokens as a conversation goes on",
            "not growing",
            f"{early:,} at the {EARLY_TURN}th question in a row, {late:,} at the {LATE_TURN}th",
            late <= early * MOST_GROWTH,
        ),
        Row(
            "Prompt prefix that a provider could cache",
            "stable (taken as half the prompt or more)",
            spread(shares, 0, "%"),
            median(shares) >= 100 * LEAST_CACHED_SHARE,
            f"{spread(shared, 0, ' tokens')} are the same as in a call from an earlier conversation. "
            "Some providers cache no prefix under 1,024 tokens.",
        ),
    ]


def _compact(value):
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False) if value else ""


def _shared_with_others(conversations):
    """For each prompt, how many of its first tokens an earlier conversation has sent too."""
    sent = {}
    for prompts in conversations:
        for prompt in prompts:
            branch, length = sent, 0
            while length < len(prompt) and prompt[length] in branch:
                branch, length = branch[prompt[length]], length + 1
            yield length
        for prompt in prompts:
            branch = sent
            for token in prompt:
                branch = branch.setdefault(token, {})
