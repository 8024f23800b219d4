"""A person talking to the real engine, whose conversation is stored and loaded again on every turn."""

import copy
import re
import time
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import cache
from itertools import takewhile

from adapters.ratefiles.books import load_library
from core.dialog.config import DEFAULT_TIMEZONE, AgencyConfig
from core.dialog.results import Usage
from core.engine import Engine
from core.guide.guide import Guide
from core.messages.events import Arrival, Command, Event, Message, Person, Press
from core.messages.markdown import markdown
from core.messages.replies import ANSWER
from core.products.registry import installed_products
from core.state.conversation import Conversation
from core.state.summary import status
from prompts import Prompts
from tests.installed import conversation
from tests.scripts import AUTO, HOME

HOME_DAY, AUTO_DAY = date(2027, 7, 15), date(2027, 6, 1)
HOME_TO_REVIEW, HOME_TO_QUOTE, AUTO_TO_QUOTE = HOME.until("corrected_review"), HOME.until("quote"), AUTO.until("quote")
SECONDS_A_TURN = 20
PRODUCTS = installed_products()
A_MORNING = datetime(2027, 7, 15, 10, 30, tzinfo=DEFAULT_TIMEZONE).timestamp()

_SAMPLE_LINES = {*HOME, *AUTO, *conversation("casa"), *conversation("carro")}
_PLAYED = {}


@dataclass(frozen=True, kw_only=True)
class MorningConfig(AgencyConfig):
    """A fixed date starts at the same time of day, whenever the test runs."""

    began: float = field(default_factory=time.time)

    def moment(self, at, zone=None):
        return super().moment(A_MORNING + at - self.began if self.today else at, zone)


@cache
def library(folder=None):
    return load_library(PRODUCTS, folder)


@cache
def _built_in():
    return Prompts(), Guide()


def engine(*, today=HOME_DAY, model=None, rates=None, prompts=None, **config):
    built_in_prompts, guide = _built_in()
    prompts = Prompts(prompts) if prompts else built_in_prompts
    return Engine(PRODUCTS, library(rates), prompts, MorningConfig(today=today, **config), model, guide=guide)


class Customer:
    def __init__(self, user="U1", **setup):
        self.engine = engine(**setup)
        self.person = Person(channel="test", tenant="T1", user=user)
        self.stored = None
        self.clock = time.time()
        self.replies, self.leads, self.history = [], [], []

    async def send(self, body, *, sent_at=None, wait=SECONDS_A_TURN, delivered_at=None):
        self.clock += wait
        event = self.event(body, sent_at)
        self.usage = Usage()
        self.result = await self.engine.respond(
            Conversation.load(self.stored), event, usage=self.usage, delivered_at=delivered_at
        )
        self.stored = self.result.conversation.dump()
        self.replies = [reply for reply in self.result.replies if not reply.replaces]
        self.history += self.replies
        self.leads += self.result.leads
        return self.text

    def copy(self):
        """The same customer at the same point, for a table of cases that all start there."""
        twin = copy.copy(self)
        twin.history, twin.leads = [*self.history], [*self.leads]
        return twin

    def event(self, body, sent_at=None):
        return Event(
            id=str(self.clock),
            person=self.person,
            route={},
            sent_at=sent_at or self.clock,
            received_at=self.clock,
            body=body,
        )

    async def says(self, *lines, **timing):
        for line in lines:
            await self.send(Message(text=line), **timing)
        return self.text

    async def says_and_confirms(self, *lines):
        """Says yes to whatever is proposed after each line."""
        for line in lines:
            await self.says(line)
            if self.proposed:
                await self.says("yes")
        return self.text

    async def commands(self, text):
        return await self.send(Command(text=text))

    async def arrives(self, **how):
        return await self.send(Arrival(**how))

    def button(self, label):
        """The latest button with that label."""
        return next(button for reply in reversed(self.history) for button in reply.buttons if button.label == label)

    async def presses(self, button, entries=None, **timing):
        action = (self.button(button) if isinstance(button, str) else button).action
        return await self.send(Press(action=action, entries=entries or {}, message="pressed"), **timing)

    async def picks(self, value):
        return await self.presses(self.replies[-1].picker.submit, {ANSWER: value})

    async def submits(self, entries, form=None):
        """Prefilled fields that `entries` does not name are submitted unchanged."""
        form = form or self.form
        prefilled = {field.name: field.value for field in form.inputs if field.value is not None}
        assert entries.keys() <= {field.name for field in form.inputs}
        return await self.presses(form.submit, prefilled | entries)

    @property
    def stored_words(self):
        """What is stored, less its times and random keys, which may happen to hold digits that a test looks for."""
        return re.sub(r"\b(\d{10}\.\d+|[0-9a-f]{8}|[0-9a-f]{12})\b", "", self.stored)

    @property
    def form(self):
        return self.replies[-1].form

    @property
    def labels(self):
        return [button.label for button in self.replies[-1].buttons]

    @property
    def text(self):
        return "\n\n".join(map(markdown, self.replies))

    @property
    def status(self):
        return status(Conversation.load(self.stored))

    @property
    def facts(self):
        return self.status["facts"]

    @property
    def proposed(self):
        return self.status["proposed"]

    @property
    def asking(self):
        return self.status["asking"]

    @property
    def stage(self):
        return self.status["stage"]

    @property
    def quote_id(self):
        return self.status["quote"]["id"]

    @property
    def rows(self):
        """The first cell of each row of the reply's first table."""
        return [row[0] for row in next(p for reply in self.replies for p in reply.parts if p.kind == "table").rows]

    def prices(self, period="annual"):
        return [option[period] for option in self.status["quote"]["options"]]


async def after(lines, **setup):
    """A customer who has typed these lines. One who opens as the auto script does is on that script's day."""
    setup = {"today": AUTO_DAY if lines[:1] == [AUTO.opening] else HOME_DAY} | setup
    customer = Customer(**setup)
    # A model has a state of its own, and a test may rewrite its prompts.
    on_script = () if setup.keys() & {"model", "prompts"} else tuple(takewhile(_SAMPLE_LINES.__contains__, lines))
    if on_script:
        reached = await _played_once(on_script, frozenset(setup.items()))
        vars(customer).update(vars(reached.copy()), engine=customer.engine)
    await customer.says(*lines[len(on_script) :])
    return customer


async def _played_once(lines, setup):
    """Most tests begin with a part of a sample script, so each line of it is played once for each setup."""
    if (lines, setup) not in _PLAYED:
        customer = (await _played_once(lines[:-1], setup)).copy() if lines[:-1] else Customer(**dict(setup))
        await customer.says(lines[-1])
        _PLAYED[lines, setup] = customer
    return _PLAYED[lines, setup]


async def at_question(point, script=HOME, **setup):
    """A customer who has followed the script up to this point. tests/scripts.py lists the points."""
    return await after(script.until(point), **setup)


async def with_a_quote(script=HOME, **setup):
    """A customer who has just been shown the script's first quote."""
    return await at_question("quote", script, **setup)


async def after_confirming(lines):
    """As `after`, with a yes to whatever is proposed on the way."""
    customer = Customer(today=AUTO_DAY if lines[0] == AUTO.opening else HOME_DAY)
    await customer.says_and_confirms(*lines)
    return customer
