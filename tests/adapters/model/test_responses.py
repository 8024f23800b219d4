import json

import pytest

from adapters.model.client import OpenAIModel
from bot.environment import Environment
from bot.settings import Settings
from core.ports.model import ModelDown
from tests.customer import HOME, after, engine
from tests.standins.model import Answer, ModelServer, calls, fails, says
from tests.standins.model_responses import Refused, Responses, message_item

HELLO = [{"role": "user", "content": "Hello"}]
READY = calls("report_ready", ready=True)


@pytest.fixture
async def server():
    async with ModelServer(says("Hello")) as server:
        yield server


@pytest.fixture
async def connect(server):
    models = []

    def connect(name="gpt-6-astra", api="responses", **parameters):
        settings = {"QUOTEBOT_MODEL": name, "QUOTEBOT_MODEL_API": api, "QUOTEBOT_MODEL_PARAMS": json.dumps(parameters)}
        models.append(OpenAIModel(Settings.read(Environment({"OPENAI_BASE_URL": server.url, **settings})).model))
        return models[-1]

    yield connect
    for model in models:
        await model.close()


@pytest.mark.parametrize(
    ("settings", "uses_responses"),
    [
        ({}, True),
        ({"QUOTEBOT_MODEL_PARAMS": '{"reasoning_effort": "low", "store": false}'}, True),
        ({"QUOTEBOT_MODEL_PARAMS": '{"seed": 1}'}, False),
        ({"QUOTEBOT_MODEL_API": "chat"}, False),
        ({"OPENAI_BASE_URL": "http://127.0.0.1:8080/v1"}, False),
        ({"OPENAI_BASE_URL": "http://127.0.0.1:8080/v1", "QUOTEBOT_MODEL_API": "Responses"}, True),
    ],
)
def test_the_default_api(settings, uses_responses):
    assert Settings.read(Environment({"OPENAI_API_KEY": "key", **settings})).model.uses_responses == uses_responses


@pytest.mark.parametrize("parameter", ["store", "previous_response_id", "conversation", "background", "input"])
def test_no_parameter_can_make_the_provider_keep_a_request(parameter):
    env = Environment({"OPENAI_API_KEY": "key", "QUOTEBOT_MODEL_PARAMS": json.dumps({parameter: True})})
    assert Settings.read(env).model is None
    assert parameter in env.faults[0]


@pytest.mark.parametrize(("encrypts", "passed_back"), [(True, 1), (False, 0)])
async def test_reasoning_goes_back_within_the_turn_and_nothing_is_kept(server, connect, encrypts, passed_back):
    server.responses.encrypts_reasoning = encrypts
    customer = await after(HOME.until("roof"))
    customer.engine = engine(model=connect(), today=customer.result.conversation.seen_on)
    server.queue(says("One moment.") + calls("save_answers", roof_age=12), says("How old is the roof?"))
    await customer.says("the three little pigs would pick this one to survive the wolf")
    assert customer.usage.prompt_tokens == sum(request.prompt_tokens for request in server.requests)
    await customer.says("my goldfish ponders")
    reasoning = [[item for item in request.body["input"] if "summary" in item] for request in server.requests]
    assert list(map(len, reasoning)) == [0, passed_back, 0]
    assert "did not say that" in server.requests[1].tool_results[0]
    assert (server.refusals, server.responses.stored) == ([], [])
    assert "encrypted" not in customer.result.conversation.model_dump_json()


@pytest.mark.parametrize(
    ("name", "given", "sent"),
    [
        ("gpt-6-luna", {}, {"reasoning": {"effort": "none"}}),
        ("gpt-6-luna", {"reasoning": {"effort": "low"}}, {"reasoning": {"effort": "low"}}),
        ("gpt-6-astra", {"reasoning_effort": "low"}, {"reasoning": {"effort": "low"}}),
        (
            "gpt-6-astra",
            {"max_tokens": 99, "verbosity": "low"},
            {"max_output_tokens": 99, "text": {"verbosity": "low"}},
        ),
    ],
)
async def test_parameters_keep_their_meaning(server, connect, name, given, sent):
    await connect(name, **given).complete(HELLO, [], seconds=30)
    assert (server.requests[0].body.items() >= sent.items(), server.refusals) == (True, [])


async def test_a_model_that_does_not_reason_is_asked_for_reasoning_only_once(server, connect):
    model = connect("gpt-4.1-mini")
    assert [(await model.complete(HELLO, [], seconds=30)).text for _ in range(2)] == ["Hello"] * 2
    assert len(server.refusals) == 1


async def test_summaries_commentary_and_marked_reasoning_are_not_shown(server, connect):
    summary = {"type": "reasoning", "id": "rs_1", "summary": [{"type": "summary_text", "text": "Hmm."}]}
    output = [message_item("Let me see.", phase="commentary"), summary, message_item("[THINK]Hmm.[/THINK]Hello")]
    server.queue(Answer({"output": output}))
    assert (await connect().complete(HELLO, [], seconds=30)).text == "Hello"


@pytest.mark.parametrize(
    "answer",
    [
        {"status": "failed", "error": {"code": "server_error"}, "output": [message_item("Your coverage is")]},
        {"status": "completed", "output": None},
        {"status": "completed", "output": [None, 3, {"type": []}, {"type": "message", "content": 7}]},
        {"status": "completed", "output": [{"type": "message", "content": [{"type": "refusal", "refusal": "No."}]}]},
    ],
)
async def test_a_response_with_nothing_usable_is_model_down(server, connect, answer):
    server.queue(Answer(raw=json.dumps(answer).encode()))
    with pytest.raises(ModelDown):
        await connect().complete(HELLO, [], seconds=30)


async def test_the_check_sends_a_calls_result_back(server, connect):
    server.queue(READY, says(None), READY, fails(404, param="input"))
    model = connect()
    assert await model.check() == []
    assert server.requests[1].tool_results
    [fault] = await model.check()
    assert "QUOTEBOT_MODEL_API=chat" in fault


async def test_the_check_names_the_api_that_a_model_needs(connect):
    [fault] = await connect(api="chat").check()
    assert "QUOTEBOT_MODEL_API=responses" in fault


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ({"messages": HELLO}, "Unknown parameter: messages"),
        ({"input": HELLO, "reasoning_effort": "low"}, "Unknown parameter: reasoning_effort"),
        ({"input": HELLO, "tools": [{"type": "function", "function": {"name": "save"}}]}, "tools.0..name"),
        ({"input": [{"role": "assistant", "tool_calls": []}]}, "Unknown parameter in a message"),
        ({"input": [{"type": "reasoning", "id": "rs_1", "summary": []}]}, "not persisted"),
    ],
)
def test_the_stand_in_refuses_what_the_real_api_does(body, reason):
    with pytest.raises(Refused, match=reason):
        Responses().as_chat(body)
