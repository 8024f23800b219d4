"""Giving consent, withdrawing it, and giving it after a refusal."""

import pytest

from tests.customer import AUTO, AUTO_TO_QUOTE, HOME, HOME_TO_QUOTE, after

TO_CONSENT = [*HOME_TO_QUOTE, "I'll take Enhanced"]
DETAILS = "Robin Sample, robin@example.com"


@pytest.mark.parametrize(
    ("line", "counts"),
    [("yes I am agree", True), ("I am agree", True), ("k", False), ("K thanks", False), ("yes I am not", False)],
)
async def test_consent_takes_a_clear_yes(line, counts):
    assert ((await after([*TO_CONSENT, line])).asking != ["consent"]) is counts


@pytest.mark.parametrize(
    ("line", "counts"),
    [
        ("yes, she gave verbal consent", True),
        ("the client has given her consent", True),
        ("he consented verbally", True),
        ("she gave no consent", False),
        ("she gave consent last year for another policy", False),
        ("yes, if she gave verbal consent", False),
    ],
)
async def test_an_agent_attests_in_their_own_words(line, counts):
    agent = await after(
        [HOME.opening, "Robin Sample", *HOME.between("location", "quote"), "I'll take Enhanced", line],
        audience="agents",
    )
    assert (agent.asking == ["email"]) is counts


@pytest.mark.parametrize(
    "lines",
    [
        ["talk to an agent"],
        ["Enhanced costs a lot, I want to talk to an agent"],
        ["I'll take Premier", "go back", "talk to an agent"],
        ["I'll take Premier", "go back", "I consent"],
        ["I'll take Premier", "cancel", "yes", "talk to an agent"],
    ],
)
async def test_asking_for_a_person_never_brings_back_a_choice_that_got_a_no(lines):
    [lead] = (await after([*TO_CONSENT, "no", *lines, "yes", DETAILS])).leads
    assert (lead.kind, lead.selected) == ("agent_request", None)


@pytest.mark.parametrize(
    "line",
    [
        "yeah thanks", "yes, leave me alone", "I'll do it myself online", "I'm ready to shop elsewhere", "sure thanks",
        "I'll pass it on to my wife",
    ],
)  # fmt: skip
async def test_a_word_of_agreement_among_others_does_not_undo_a_no(line):
    assert (await after([*TO_CONSENT, "no", line, line])).status["done"]


@pytest.mark.parametrize(
    ("line", "stage"),
    [
        ("I'll pass it on to my wife", "present"),
        ("let me send it along to my husband", "present"),
        ("I'll pass it on", "present"),
        ("please pass it on to an agent", "contact"),
    ],
)
async def test_passing_it_on_asks_for_an_agent_only_when_said_to_the_bot(line, stage):
    assert (await after([*HOME_TO_QUOTE, line])).stage == stage


@pytest.mark.parametrize("before", [["home", "agent", "yes"], [*TO_CONSENT, "yes"], [*AUTO, *TO_CONSENT, "yes"]])
@pytest.mark.parametrize(
    "line",
    [
        "On second thought I'd rather not give out my details",
        "wait, stop, I withdraw my consent",
        "my wife is against this, so I'm revoking my consent. bye",
    ],
)
async def test_a_clear_withdrawal_withdraws_and_says_so_once(before, line):
    customer = await after(before)
    leads, said = len(customer.leads), await customer.says(line)
    assert said.count("withdrawn") == said.count("passed on") == 1 and "Do you consent" not in said
    await customer.says("ok", "ok", DETAILS)
    assert len(customer.leads) == leads


@pytest.mark.parametrize("line", ["can I withdraw my consent later?", "I'm not withdrawing my consent"])
async def test_speaking_of_withdrawal_closes_nothing(line):
    assert (await after([*TO_CONSENT, "yes", line])).stage == "contact"


async def test_a_surname_that_is_an_ordinary_word_keeps_the_consent():
    customer = await after([*TO_CONSENT, "yes", "Jo Nobody", "yes"])
    assert (customer.status["facts"]["name"], customer.asking[0]) == ("Jo Nobody", "email")


async def test_consent_that_is_in_doubt_is_not_restored_by_an_ok():
    customer = await after([*TO_CONSENT, "yes", "hmm, I'd rather not say"])
    assert "let me check" in customer.text and "can't finish" not in customer.text
    await customer.says("ok")
    assert customer.asking == ["consent"]
    await customer.says("yes", DETAILS)
    assert len(customer.leads) == 1


@pytest.mark.parametrize("line", ["scratch that", "oops, cancel that", "wait, forget that"])
async def test_scratching_a_detail_asks_for_it_again(line):
    customer = await after([*TO_CONSENT, "yes", "Dana Whitfeld", line])
    assert customer.asking == ["name", "email"]
    await customer.says(DETAILS)
    assert customer.leads[0].contact["name"] == "Robin Sample"


@pytest.mark.parametrize("lines", [TO_CONSENT, [*AUTO_TO_QUOTE, "Saver"], [*TO_CONSENT, "I'm Dana Whitfield"]])
async def test_scratching_the_yes_withdraws_it(lines):
    assert "withdrawn" in (await after([*lines, "yes", "scratch that"])).text


@pytest.mark.parametrize(
    ("lines", "missing"),
    [
        ([], "a yes to the consent question, a name and an email address"),
        (["yes"], "a name and an email address"),
        (["yes", "Robin Sample"], "an email address"),
    ],
)
async def test_what_happens_next_names_only_what_is_missing(lines, missing):
    assert f"Once I have {missing}, this" in (await after([*TO_CONSENT, *lines, "what happens next?"])).text


@pytest.mark.parametrize(
    ("line", "secret"),
    [
        ("do I have to give you my social?", True),
        ("do you need my driver's license number?", True),
        ("do you need my bank account?", True),
        ("do you need my claim from the bank fire?", False),
        ("do you want the social club listed?", False),
    ],
)
async def test_only_a_question_about_a_secret_number_is_answered_as_one(line, secret):
    assert ("I never ask" in (await after([*HOME.until("claims"), line])).text) is secret
