"""What a message asks for, apart from its facts. The cases are model-labelled."""

from unittest.mock import Mock

import pytest

from core.dialog.input.context import context_of
from core.language.en.intents.requests import REQUESTS, requests_in
from core.messages.events import Arrival
from core.messages.intents import Intent
from core.state.conversation import Conversation
from tests.customer import AUTO, HOME, after, at_question

_CUSTOMERS = {}


async def at(point, script=HOME):
    if (script.opening, point) not in _CUSTOMERS:
        _CUSTOMERS[script.opening, point] = await at_question(point, script)
    return _CUSTOMERS[script.opening, point].copy()


def context_for(customer):
    conversation = Conversation.load(customer.stored)
    turn = customer.engine._turn(conversation, customer.event(Arrival()))
    turn.typed.asking = tuple(conversation.asked.slots)
    return context_of(turn)


async def test_each_example_is_matched_by_its_own_request_first():
    revisiting = await at("roof")
    await revisiting.says("go back")
    contexts = [context_for(await at("quote")), context_for(revisiting)]
    for request in REQUESTS:
        context = next(filter(request.applies, contexts))
        [intent], rest = requests_in(request.example, context)
        assert intent == request.means or not isinstance(request.means, Intent), request.example
        assert not request.says.search(rest), request.example


@pytest.mark.parametrize(
    ("text", "verbs", "rest"),
    [
        ("I don't want to talk to a person", [], "I don't want to talk to a person"),
        ("I don't think I need to talk to someone", [], "I don't think I need to talk to someone"),
        ("will it go up when I talk to someone", [], "will it go up when I talk to someone"),
        ("this is not working I want to talk to a person", ["agent"], ""),
        ("have someone call me at 503-555-0142", ["agent"], ""),
        ("I'd sooner deal with somebody in your office", ["agent"], ""),
        ("I don't want to talk to a bot", ["agent"], ""),
        ("have one of your people call me", ["agent"], ""),
        ("transfer me please", ["agent"], ""),
        ("I talk to people all day", [], "I talk to people all day"),
        ("I have to talk to my manager", [], "I have to talk to my manager"),
        ("can you redo that with a 5000 deductible", [], "a 5000 deductible"),
        ("add water backup and send me a pdf", ["pdf"], "add water backup"),
        ("no put it back", ["previous"], ""),
        ("no pdf", [], "no pdf"),
        ("never mind, take him off", [], "take him off"),
        ("pdf with a 5000 deductible", [], "pdf with a 5000 deductible"),
        ("drop identity theft, then compare them", ["compare"], "drop identity theft,"),
    ],
)
async def test_a_request_counts_where_it_is_asked_and_loses_no_change(text, verbs, rest):
    intents, left = requests_in(text, context_for(await at("quote")))
    assert ([intent.verb for intent in intents], left) == (verbs, rest)


@pytest.mark.parametrize(
    ("text", "selected"),
    [
        ("I shall take the one called Selected.", "SELECTED"),
        ("We'll do Saver", "SAVER"),
        ("I don't need Shield, Selected is fine", "SELECTED"),
        ("Not Shield, too pricey. Saver", "SAVER"),
        ("I don't want Saver, Selected", None),
        ("Saver, no, Selected", None),
        ("Saver if it has roadside", None),
        ("I like Shield, it's just too expensive", None),
        ("let's lock in Saver and get me a pdf", "SAVER"),
        ("make it cheaper", None),
        ("2%", None),
    ],
)
async def test_an_option_is_selected_only_if_the_whole_message_bears_it_out(text, selected):
    customer = await at("quote", AUTO)
    await customer.says(text)
    assert Conversation.load(customer.stored).applications[0].selected == selected


@pytest.mark.parametrize("text", ["you betcha", "looks rigth", "Approved", "corect", "yes, show the quote"])
async def test_the_answers_are_confirmed_by_any_plain_approval(text):
    customer = await at("review")
    await customer.says(text)
    assert customer.stage == "present"


@pytest.mark.parametrize(
    ("text", "consents"),
    [
        ("yes i accept", True),
        ("ya thats cool", True),
        ("I accept", True),
        ("I do not accept", False),
        ("cool", False),
        ("That would be fine.", True),
        ("sure, why not", True),
        ("I don't mind, go ahead", True),
        ("yes but only if it is free", False),
        ("yes but hurry up", False),
    ],
)
async def test_consent_takes_a_yes(text, consents):
    customer = await at("consent")
    await customer.says(text)
    assert bool(Conversation.load(customer.stored).applications[0].consent) is consents


@pytest.mark.parametrize("rest", ["no phone though", "prefer not to share my address", "I'll keep my cell to myself"])
async def test_a_consent_with_details_and_one_held_back_makes_the_lead(rest):
    customer = await at("consent")
    await customer.says(f"sure, Pat Example, pat@example.com, {rest}")
    assert [lead.contact for lead in customer.leads] == [{"name": "Pat Example", "email": "pat@example.com"}]


@pytest.mark.parametrize(("point", "following"), [("construction", "roof"), ("claims", "hazards")])
async def test_a_skipped_question_waits_until_the_end(point, following):
    customer = await at(point)
    asking = customer.asking
    await customer.says("can we skip that one?", *HOME.between(following, "review"))
    assert customer.asking == asking
    await customer.says("skip")
    assert customer.asking == asking and "best guess" in customer.text


@pytest.mark.parametrize(
    ("opening", "product"),
    [
        ("we're closing on a place next month and the lender wants insurance", "home"),
        ("I just got my license and have to pay my own way", "auto"),
        ("what does a mortgage have to do with it?", None),
    ],
)
async def test_an_opening_may_imply_its_product(opening, product):
    assert (await after([opening])).status["product"] == product


async def test_a_proposal_does_not_follow_the_customer_to_another_quote():
    customer = await after(["auto", "now the home", "built 1990 and my goldfish adores it"])
    assert customer.proposed
    await customer.says("I need auto insurance")
    assert (customer.status["product"], customer.proposed) == ("auto", {})


@pytest.mark.parametrize(
    ("text", "liability"),
    [
        ("how much with premium liability instead", "premium"),
        ("What would it cost with premium liability?", "premium"),
        ("what would it run me w premium liability", "premium"),
        ("could i see it with premium liability", "premium"),
        ("how much would I save going to the state minimum", "standard"),
        ("is that with premium liability?", "standard"),
    ],
)
async def test_asking_the_price_of_another_coverage_quotes_it(text, liability):
    customer = await at("quote", AUTO)
    await customer.says(text)
    assert customer.facts["liability"] == liability


async def test_going_back_never_takes_back_a_change_in_the_same_message():
    customer = await at("changed_quote")
    await customer.says("dwelling 475k, undo")
    assert customer.facts["dwelling_coverage"] == 475_000


async def test_a_question_does_not_confirm_the_answers():
    customer = await at("review")
    await customer.says("is it ok")
    assert customer.stage == "review"


async def test_asking_to_hold_off_sends_no_lead():
    customer = await at("contact")
    await customer.says("Dana Sample, dana@example.com, but hold off until I say so", "Dana Sample, dana@example.com")
    assert not customer.leads


async def test_a_yes_to_the_consent_may_name_another_contact():
    customer = await at("consent", AUTO)
    await customer.says("yes, but put Marcus Sample as the contact", "marcus@example.com")
    assert customer.leads[0].contact["name"] == "Marcus Sample"


async def test_help_with_renters_is_not_taken_for_a_landlord():
    assert "home quote" not in await (await after([])).says("can a person help me with renters?")


async def test_describing_a_house_starts_its_quote():
    lines = ["we're closing on a place next month and the lender wants insurance", "built in 1995, shingle roof"]
    assert (await after(lines)).status["product"] == "home"


async def test_invisible_characters_around_an_email_address_are_dropped():
    customer = await at("contact")
    await customer.says("Dana Sample \u200bdana@example.com\u200b")
    assert customer.leads[0].contact["email"] == "dana@example.com"


async def test_an_agent_s_next_client_never_lands_on_the_first():
    agent = await after(["new client Rita Sample, home, Oregon 97205"], audience="agents")
    await agent.says("client is Bob Stone, zip 97301")
    assert (agent.facts["name"], agent.facts["zip"]) == ("Rita Sample", "97205")
    await agent.says("new client")
    assert (agent.facts["name"], agent.facts["zip"]) == ("Bob Stone", "97301")
    await agent.says("Next is Ann Example, 97035", "home")
    assert (agent.facts["name"], agent.facts["zip"]) == ("Ann Example", "97035")


@pytest.mark.parametrize("text", ["I need a quote for my house", "I need home insurance", "I need a quote for my car"])
async def test_a_plain_opening_makes_no_model_call(text):
    model = Mock(available=True)
    await after([text], model=model)
    model.complete.assert_not_called()


async def test_a_name_is_not_taken_for_a_coverage_that_is_not_offered():
    customer = await at("driver", AUTO)
    assert "don't offer" not in await customer.says("Pip Sample, 3/30/1998")
    assert customer.facts["drivers"][0]["full_name"] == "Pip Sample"


@pytest.mark.parametrize("text", ["add PIP", "are you a bot?", "who painted the moon?"])
async def test_an_agent_is_not_told_to_ask_for_an_agent(text):
    agent = await after(["new auto"], audience="agents")
    assert "“agent”" not in await agent.says(text)
