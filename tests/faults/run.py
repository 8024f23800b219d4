"""One run: rehearse undisturbed, play everyone through the faults, then count what arrived."""

import asyncio
import itertools
import random
from collections import Counter

from tests.faults.judge import Broken
from tests.faults.mischief import Mischief
from tests.faults.people import ASIDE, PRICES, UNLUCKY_ASIDE, Person, script
from tests.faults.rig import Rig

KINDS = list(itertools.product(("slack", "teams"), PRICES))
AT_ONCE = 50
PRIVATE_WORDS = ("Whitfield", "example.com", "Camry", "weather", "xoxb-", "Bearer")

# Each fault starts once this share of all the lines has been said.
ON_ONE_REDIS = {
    0: Mischief.freeze_a_worker_in_a_turn,
    0.3: Mischief.take_the_model_away,
    0.45: Mischief.kill_a_worker,
    0.65: Mischief.kill_redis,
}
FOR_A_LONG_RUN = {
    0.1: Mischief.kill_a_worker,
    0.2: Mischief.kill_redis,
    0.25: Mischief.freeze_a_worker,
    0.35: Mischief.kill_a_worker,
    0.5: Mischief.freeze_a_worker_in_a_turn,
    0.55: Mischief.take_the_model_away,
    0.6: Mischief.kill_a_worker,
    0.75: Mischief.freeze_a_worker,
    0.85: Mischief.kill_a_worker,
    0.9: Mischief.kill_redis,
}
ON_A_CLUSTER = {0.4: Mischief.lose_a_primary}


async def fault_run(
    folder, conversations, *, seed, cluster=False, without=None, plan=None, rehearsals=None, progress=lambda: None
):
    """Gives a count of what was done and seen, or raises `Broken`. Runs given one dict rehearse only once."""
    long = conversations > AT_ONCE
    roles = ("web", "all", "worker", "worker") if long else ("web", "all", "worker")
    plan = plan or (ON_A_CLUSTER if cluster else ON_ONE_REDIS | (FOR_A_LONG_RUN if long else {}))
    rng = random.Random(seed)
    async with Rig(folder, roles, cluster=cluster, without=without) as rig:
        mischief = Mischief(rig, rng)
        rig.slack.bot_url, rig.slack.retries = lambda: rng.choice(rig.doors), 600
        rehearsals = rehearsals if rehearsals is not None else {}
        if not rehearsals:
            rehearsals.update(await _rehearse(rig))
        people = [
            Person(rig, *kind, random.Random(rng.random()))
            for kind in itertools.islice(itertools.cycle(KINDS), conversations)
        ]
        for person in people:
            person.expect(rehearsals[person.channel, person.product])
        mischief.unsettle_the_platforms()
        await _play(people, mischief, plan, progress)
        # Only now, so that the last look at each quote comes after every frozen worker has had its say.
        await _together(_named(person, person.say_next()) for person in people)
        await rig.settle()
        for person in people:
            await _named(person, _conclude(person, mischief))
        await _check_what_is_left(rig, people)
    return mischief.done + Counter(
        {
            "conversations": len(people),
            "replies": sum(len(person.judge.in_order) for person in people),
            "duplicate deliveries": sum(person.duplicates for person in people),
            "double presses": sum(person.double_presses for person in people),
            "repeats that a fault explains": sum(len(person.judge.repeats) for person in people),
        }
    )


async def _rehearse(rig):
    async def both_ways(channel, product):
        scripts = [script(product, aside) for aside in (ASIDE, UNLUCKY_ASIDE)]
        return await _together(Person(rig, channel, product, None).rehearse(lines) for lines in scripts)

    rehearsals = await _together(both_ways(*kind) for kind in KINDS)
    await rig.settle()
    return dict(zip(KINDS, rehearsals, strict=True))


async def _play(people, mischief, plan, progress):
    lines, said = sum(len(person.lines) for person in people), itertools.count()
    faults, room = sorted(plan.items()), asyncio.Semaphore(AT_ONCE)

    async def talk(person):
        async with room:
            while person.said < len(person.lines) - 1:
                share = next(said) / lines
                while faults and faults[0][0] <= share:
                    group.create_task(faults.pop(0)[1](mischief))
                await person.say_next()
        progress()

    try:
        async with asyncio.TaskGroup() as group:
            for person in people:
                group.create_task(_named(person, talk(person)))
    except ExceptionGroup as failures:
        raise failures.exceptions[0] from None


async def _conclude(person, mischief):
    person.conclude(mischief.excuses(person.room))


async def _check_what_is_left(rig, people):
    if failures := [failure.cause async for failure in rig.store.failures()]:
        raise Broken(f"Set aside: {failures}")
    if refusals := rig.slack.refusals + rig.teams.refusals + rig.model.refusals:
        raise Broken(f"A stand-in refused: {refusals[0]}")
    leads = [kept.lead async for kept in rig.store.leads()]
    cards = Counter(card.metadata["event_payload"]["key"].split(":")[1] for card in rig.slack.leads)
    for person in people:
        own = [lead for lead in leads if lead.person.key == person.key]
        figure, price = PRICES[person.product]
        if [str(getattr(lead.quote.option(lead.selected), figure)) for lead in own] != [price]:
            raise Broken(f"{person.key} has {len(own)} leads, and should have one at {price}")
        if not (rig.webhook_leads[own[0].id] and cards[own[0].id]):
            raise Broken(f"The lead of {person.key} did not reach every destination")
    if strays := (set(rig.webhook_leads) | set(cards)) - {lead.id for lead in leads}:
        raise Broken(f"Leads went out that are not on record: {strays}")
    if leaked := [word for word in PRIVATE_WORDS for server in rig.servers if word in server.log]:
        raise Broken(f"The logs hold {leaked}")


async def _named(person, work):
    try:
        await work
    except Broken as broken:
        raise Broken(f"{person.key} ({person.product}): {broken}") from None


async def _together(coroutines):
    return await asyncio.gather(*coroutines)
