"""A Chat Completions and Responses server on loopback, which plays a script and refuses what real servers refuse.

    async with ModelServer() as server:      # or `with`, which serves from a thread
        server.queue(calls("save_facts", {"zip": "97205"}), says("Thanks!"), fails(429), FAULTS["choices_null"])
        server.script = lambda request: says(request.last_user)      # used when the queue is empty
        model = OpenAIModel(ModelConfig("stand-in", base_url=server.url))

A script reads and answers in the shapes of Chat Completions, whichever API was called.

Token usage is an estimate, not a tokenizer's count: one token for every four characters of the compact JSON of the
messages and tools (or of the answer's message), rounded up.
"""

import asyncio
import contextlib
import functools
import inspect
import itertools
import json
import math
import re
import threading
from collections import deque
from dataclasses import dataclass, field, replace

import jsonschema
from aiohttp import web

from tests.standins.model_responses import Refused, Responses, require

CHARS_PER_TOKEN = 4
TOOL_NAME = re.compile(r"[a-zA-Z0-9_-]{1,64}")
SHUTDOWN_DATES = {"gpt-4.1-mini": "2027-01-14", "gpt-6-luna": None}
"""OpenAI's models, as reported. A model stays listed after its date."""
RESPONSES_ONLY = ("gpt-6-astra", "gpt-6.1-sol")
_call_numbers = itertools.count(1)


def tokens(value):
    return math.ceil(len(json.dumps(value, separators=(",", ":"), ensure_ascii=False)) / CHARS_PER_TOKEN)


@dataclass(frozen=True)
class Request:
    body: dict
    headers: dict
    chat: dict
    """The body in the shape of Chat Completions."""

    @property
    def messages(self):
        return self.chat["messages"]

    @property
    def tools(self):
        """Each offered function, by name."""
        return {tool["function"]["name"]: tool["function"] for tool in self.chat.get("tools", [])}

    @property
    def system(self):
        return "\n\n".join(message["content"] for message in self.messages if message["role"] == "system")

    @property
    def last_user(self):
        return next((message["content"] for message in reversed(self.messages) if message["role"] == "user"), "")

    @property
    def tool_results(self):
        return [message["content"] for message in self.messages if message["role"] == "tool"]

    @property
    def prompt_tokens(self):
        return tokens([self.messages, self.chat.get("tools", [])])


@dataclass(frozen=True)
class Answer:
    message: dict | None = None
    finish_reason: str = "stop"
    raw: bytes = b""
    """The whole body, when there is no message."""
    status: int = 200
    headers: dict = field(default_factory=dict)
    delay: float = 0
    drop: str | None = None
    """Close the connection "before" the answer or "during" it."""

    def after(self, seconds):
        return replace(self, delay=seconds)

    def __add__(self, other):
        """One message with the words and the calls of both."""
        message = {
            "role": "assistant",
            "content": self.message.get("content") or other.message.get("content"),
            "tool_calls": self.message.get("tool_calls", []) + other.message.get("tool_calls", []),
        }
        return Answer(message, "tool_calls")


def says(text):
    return Answer({"role": "assistant", "content": text, "refusal": None})


def calls(name, arguments=None, /, **more):
    """One tool call; add answers for several. Arguments that are a string go out as they are."""
    written = arguments if isinstance(arguments, str) else json.dumps({**(arguments or {}), **more})
    return _calling(name, written)


def calls_with_a_dict(name, arguments):
    return _calling(name, arguments)


def calls_but_stops(name, arguments):
    return replace(calls(name, arguments), finish_reason="stop")


def calls_in_text(name, arguments):
    return says(f"<tool_call>\n{json.dumps({'name': name, 'arguments': arguments})}\n</tool_call>")


def fails(status, *, retry_after=None, message="The stand-in was told to fail.", code=None, param=None):
    error = {"message": message, "type": "invalid_request_error", "param": param, "code": code}
    headers = {} if retry_after is None else {"Retry-After": str(retry_after)}
    return Answer(raw=json.dumps({"error": error}).encode(), status=status, headers=headers)


def _calling(name, arguments):
    call = {"id": f"call_{next(_call_numbers)}", "type": "function", "function": {"name": name, "arguments": arguments}}
    return Answer({"role": "assistant", "content": None, "refusal": None, "tool_calls": [call]}, "tool_calls")


HANGS = says("Too late.").after(3600)
FAULTS = {
    "choices_null": Answer(raw=b'{"id": "x", "choices": null}'),
    "choices_empty": Answer(raw=b'{"id": "x", "choices": []}'),
    "message_null": Answer(raw=b'{"choices": [{"message": null}]}'),
    "error_with_200": Answer(raw=b'{"error": {"message": "Upstream failed", "code": 502}}'),
    "string_body": Answer(raw=b'"overloaded"'),
    "html_body": Answer(raw=b"<html>Sign in</html>", headers={"Content-Type": "text/html"}),
    "broken_json": Answer(raw=b'{"choices": [{"mess'),
    "empty_body": Answer(),
    "empty_message": says(None),
    "cut_short": replace(says("Your coverage is"), finish_reason="length"),
    "unauthorized": fails(401, code="invalid_api_key"),
    "rate_limited": fails(429, retry_after=3600, code="rate_limit_exceeded"),
    "server_error": fails(500),
    "bad_gateway": Answer(raw=b"<html>Bad gateway</html>", status=502, headers={"Content-Type": "text/html"}),
    "dropped": Answer(drop="before"),
    "dropped_midway": Answer(drop="during"),
}
"""Answers that hold nothing usable. The client tries again after the 5xx and dropped ones."""


class ModelServer:
    """`script` is a function of the `Request`, plain or async. It and the queue give an `Answer` or a string."""

    def __init__(self, script=None, *, api_key=None, delay=0, unsupported=(), port=0):
        self.script = script
        self.api_key = api_key
        self.delay = delay
        self.unsupported = set(unsupported)
        """Parameters to refuse, as GPT-5 refuses `temperature`."""
        self.requests = []
        self.refusals = []
        """Why each refused request was. A test of anything but the client expects none."""
        self.responses = Responses()
        self.url = None
        self._port = port
        self._queue = deque()
        self._sound_schemas = set()
        self._signatures = {}

    def queue(self, *answers):
        """Answers, or functions of the request, for the next calls in order."""
        self._queue.extend(answers)

    async def __aenter__(self):
        app = web.Application()
        app.router.add_post("/v1/chat/completions", self._complete)
        app.router.add_post("/v1/responses", self._complete)
        app.router.add_get("/v1/models/{name}", self._describe)
        self._runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.05)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self._port, backlog=1024).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}/v1"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def __enter__(self):
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        return asyncio.run_coroutine_threadsafe(self.__aenter__(), self._loop).result()

    def __exit__(self, *_):
        asyncio.run_coroutine_threadsafe(self.__aexit__(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _describe(self, http):
        name = http.match_info["name"]
        if self._is_unauthorized(http):
            return await self._send(http, FAULTS["unauthorized"])
        if name not in SHUTDOWN_DATES:
            return await self._send(http, fails(404, code="model_not_found", param="model"))
        model = {"id": name, "object": "model", "created": 0, "owned_by": "system"}
        return web.json_response(model | {"shutdown_date": SHUTDOWN_DATES[name]})

    def _is_unauthorized(self, http):
        return self.api_key and http.headers.get("Authorization") != f"Bearer {self.api_key}"

    async def _complete(self, http):
        if self._is_unauthorized(http):
            return await self._send(http, FAULTS["unauthorized"])
        body = None
        if http.content_type == "application/json":
            with contextlib.suppress(ValueError):
                body = await http.json()
        try:
            chat = self._checked(body, is_chat=http.path.endswith("/chat/completions"))
        except Refused as refusal:
            self.refusals.append(str(refusal))
            failure = fails(refusal.status, message=str(refusal), param=refusal.param, code=refusal.code)
            return await self._send(http, failure)
        request = Request(body, dict(http.headers), chat)
        self.requests.append(request)
        answer = await self._next_answer(request)
        await asyncio.sleep(self.delay + answer.delay)
        if answer.message is not None:
            answer = replace(answer, raw=self._completion(request, answer))
        return await self._send(http, answer)

    async def _next_answer(self, request):
        answer = self._queue.popleft() if self._queue else self.script
        if callable(answer):
            answer = answer(request)
        if inspect.isawaitable(answer):
            answer = await answer
        if answer is None:
            self.refusals.append("The script has no answer for this call.")
            return fails(400, code="script_exhausted")
        return says(answer) if isinstance(answer, str) else answer

    def _completion(self, request, answer):
        for call in answer.message.get("tool_calls") or []:
            if "extra_content" in call:
                self._signatures[call["id"]] = call["extra_content"]
        read, written = request.prompt_tokens, tokens(answer.message)
        if "input" in request.body:
            return json.dumps(self.responses.response(request.body, answer, read, written)).encode()
        completion = {
            "id": f"chatcmpl-{len(self.requests)}",
            "object": "chat.completion",
            "created": 0,
            "model": request.body["model"],
            "choices": [{"index": 0, "message": answer.message, "finish_reason": answer.finish_reason}],
            "usage": {"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written},
        }
        return json.dumps(completion).encode()

    async def _send(self, http, answer):
        headers = {"Content-Type": "application/json", **answer.headers}
        if answer.drop == "during":
            http.transport.write(b'HTTP/1.1 200 OK\r\nContent-Length: 500\r\n\r\n{"choices"')
        if answer.drop:
            http.transport.close()
        return web.Response(body=answer.raw, status=answer.status, headers=headers)

    def _checked(self, body, *, is_chat):
        """The body in the shape of Chat Completions."""
        require(isinstance(body, dict), "The body must be a JSON object.", None)
        for name, value in body.items():
            require(value is not None, f"{name} may not be null.", name)
            require(name not in self.unsupported, f"{name} is not supported with this model.", name)
        if is_chat:
            self._check_reasoning(body)
        else:
            body = self.responses.as_chat(body)
        require(body.get("model") and isinstance(body["model"], str), "A model is required.", "model")
        require(body.get("messages") and isinstance(body["messages"], list), "Messages are required.", "messages")
        require(body.get("tools") != [], "tools may not be empty.", "tools")
        for name in ("tool_choice", "parallel_tool_calls"):
            require(name not in body or "tools" in body, f"{name} is only allowed with tools.", name)
        self._check_messages(body["messages"])
        names = [self._checked_tool(tool) for tool in body.get("tools", [])]
        require(len(set(names)) == len(names), "Tool names must be unique.", "tools")
        return body

    def _check_reasoning(self, body):
        """A server that does not know the parameter is not OpenAI's, whatever name it is asked for."""
        model, effort = str(body.get("model")), body.get("reasoning_effort")
        if model.startswith(RESPONSES_ONLY):
            require("tools" not in body, f"{model} takes tools only on /v1/responses.", "reasoning_effort")
        if model.startswith("gpt-6-luna") and "tools" in body and "reasoning_effort" not in self.unsupported:
            require(effort == "none", f"{model} takes tools only with reasoning_effort none.", "reasoning_effort")
        if model.startswith("gpt-4"):
            require(effort is None, f"{model} does not take reasoning_effort.", "reasoning_effort")

    def _check_messages(self, messages):
        unanswered = set()
        for message in messages:
            role = message.get("role")
            require(role in ("system", "developer", "user", "assistant", "tool"), f"Unknown role {role!r}.")
            require(None not in [message[key] for key in message if key != "content"], "A message holds a null.")
            require(message.get("tool_calls") != [], "tool_calls may not be empty.")
            if message.get("content") is not None or "tool_calls" not in message:
                require(isinstance(message.get("content"), str | list), f"A {role} message needs content.")
            if role == "tool":
                require(message.get("tool_call_id") in unanswered, "A tool message answers no preceding tool call.")
                unanswered.remove(message["tool_call_id"])
                continue
            require(not unanswered, "A tool call has no tool message.")
            for call in message.get("tool_calls", []):
                self._check_call(call)
                require(call["id"] not in unanswered, "Tool call IDs must be unique.")
                unanswered.add(call["id"])
        require(not unanswered, "A tool call has no tool message.")

    def _check_call(self, call):
        require(call.get("id") and call.get("type") == "function", "A tool call needs an ID and a type.")
        require(call.get("extra_content") == self._signatures.get(call["id"]), "A thought signature is missing.")
        try:
            json.loads(call["function"]["arguments"])
        except (KeyError, TypeError, ValueError):
            raise Refused("A tool call's arguments must be a string of JSON.", "messages") from None

    def _checked_tool(self, tool):
        function = tool.get("function", {})
        name = function.get("name", "")
        require(tool.get("type") == "function" and TOOL_NAME.fullmatch(name), f"Invalid tool {name!r}.", "tools")
        require(None not in function.values(), f"{name} holds a null.", "tools")
        if "parameters" in function and (written := json.dumps(function)) not in self._sound_schemas:
            _check_schema(name, json.dumps(function["parameters"]), function.get("strict"))
            self._sound_schemas.add(written)
        return name


@functools.cache
def _check_schema(name, text, strict):
    schema = json.loads(text)
    try:
        jsonschema.Draft202012Validator.check_schema(schema)
    except jsonschema.SchemaError as error:
        raise Refused(f"Invalid schema for {name}: {error.message}", "tools") from None
    require(schema.get("type") == "object" and "properties" in schema, f"{name} must take an object.", "tools")
    require(not {"anyOf", "oneOf", "allOf", "enum", "not"} & set(schema), f"{name} has a union on top.", "tools")
    nodes = [schema]
    for node in nodes:
        kinds, properties = node.get("type", ""), node.get("properties", {})
        require("array" not in kinds or "items" in node, f"An array in {name} has no items.", "tools")
        require(node.get("enum") != [], f"An enum in {name} is empty.", "tools")
        require(set(node.get("required", [])) <= set(properties), f"{name} requires an undefined key.", "tools")
        if strict and "object" in kinds:
            closed = node.get("additionalProperties") is False and set(node.get("required", [])) == set(properties)
            require(closed, f"Strict {name} must require every key and allow no others.", "tools")
        nodes += [*properties.values(), *node.get("anyOf", []), *([node["items"]] if "items" in node else [])]
