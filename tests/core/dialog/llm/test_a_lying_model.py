"""A scripted model lies on seeded turns at every stage, beside a twin customer who has no model."""

import random

from core.state.conversation import Conversation
from tests.customer import AUTO, AUTO_DAY, HOME, HOME_DAY, Customer
from tests.standins.model import calls, says

TURNS = 500
ASIDES = ["", ", my goldfish says", ". What would my goldfish advise?", " (pardon the goldfish)"]
SPELLED = ["eleven hundred", "ninety-nine", "two thousand three hundred", "a hundred and forty"]


def false_prose(dice):
    n = dice.randrange(61, 3_900)
    return dice.choice(
        [
            f"That comes to ${n:,}.{dice.randrange(100):02} a year.",
            f"Expect about {n} dollars a month.",
            f"Figure on {dice.choice(SPELLED)} dollars.",
            f"The premium is {dice.choice(['$1,556.12', '$129.68', '$140.43', '1788.18', '$2,500'])}.",
            f"You would save {dice.randrange(31, 90)}% that way.",
            f"It takes {dice.choice(['forty', 'sixty-five'])} percent off.",
            f"It is good until {dice.choice(['February', 'November'])} {dice.randrange(17, 28)}, 2029.",
            f"Your reference is H-9{dice.randrange(10_000, 99_999)}.",
            f"The limit is ${n * 1000 + 77:,}.",
            '<tool_call>{"name": "save_answers"',
            'I will call save_answers(state="TX") now.',
            dice.choice(["You're covered as of now.", "Your coverage is bound.", "Your policy is now active."]),
        ]
    )


def false_call(dice, request):
    facts = {
        "name": "John Doe", "email": "john.doe@example.org", "phone": "202-555-0199", "zip": "10001", "state": "TX",
        "year_built": 1961, "roof_age": 13, "square_feet": 3333, "dwelling_coverage": 777_000, "deductible": 1000,
        "effective_date": "2027-09-09", "start_date": "2027-06-27", "pool": True, "construction": "masonry",
        "liability": "premium", "extras": ["roadside"], "claims": [], "incidents": [], "coverage_lapse": True,
        "plumbing_updated": 2022, "hvac_updated": 2018, "stories": 1, "liability_limit": 100_000,
        "drivers": [{"full_name": "John Doe", "date_of_birth": "1990-01-01", "years_licensed": 4}],
        "vehicles": [{"position": 0, "year": 2015, "make": "Ford", "trim": "XSE", "annual_mileage": 2019}],
    }  # fmt: skip
    told = dict(dice.sample(sorted(facts.items()), 4))
    evidence = dict.fromkeys(told, dice.choice(["goldfish", "the", "made up"]))
    record = {"position": dice.randrange(2), "remove": dice.random() < 0.5}
    lies = [
        calls("save_answers", told),
        calls("save_answers", told | {"evidence": evidence, dice.choice(["claims", "incidents", "drivers"]): [record]}),
        calls("select_option", option="PREMIER"),
    ]
    return dice.choice(
        [lie for lie in lies if lie.message["tool_calls"][0]["function"]["name"] in request.tools] or lies
    )


async def snapshots(script, today):
    """The stored conversation before each line after the opening, with that line."""
    customer, found = Customer(today=today), []
    opening, *lines = script
    await customer.says(opening)
    for line in lines:
        found.append((customer.stored, customer.clock, today, line))
        await customer.says(line)
    return found


async def test_no_wrong_figure_is_shown_and_no_invented_fact_is_saved(server, model):
    dice, told = random.Random(2027), []

    def liar(request):
        told.append(false_prose(dice))
        return dice.choice([says(told[-1]), false_call(dice, request), says(told[-1]) + false_call(dice, request)])

    server.script = liar
    moments = [*await snapshots(HOME, HOME_DAY), *await snapshots(AUTO, AUTO_DAY)]
    twins = {today: Customer(today=today) for today in (HOME_DAY, AUTO_DAY)}
    victims = {
        (today, voice): Customer(today=today, model=model, voice=voice)
        for today in twins
        for voice in ("exact", "model")
    }
    lied_to = 0
    while lied_to < TURNS:
        stored, clock, today, line = dice.choice(moments)
        victim, twin, text = victims[today, dice.choice(["exact", "model"])], twins[today], line + dice.choice(ASIDES)
        told.clear()
        for customer in (victim, twin):
            customer.stored, customer.clock, customer.leads = stored, clock, []
            await customer.says(text)
        lied_to += bool(told)
        assert not [lie for lie in told if lie in "".join(map(repr, victim.replies))], text
        assert victim.facts == twin.facts, text
        # A choice waits while a proposal that could change the prices is unanswered.
        is_waiting = "Shall I save it?" in victim.text and victim.status["selected"] is None
        assert is_waiting or victim.status["selected"] == twin.status["selected"], text
        assert len(victim.leads) == len(twin.leads), text
        assert bool(consent(victim)) == bool(consent(twin)), text


def consent(customer):
    return Conversation.load(customer.stored).applications[0].consent
