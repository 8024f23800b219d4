"""A scripted model answers questions. The customer gets the guide's words, and never the model's."""

import re

import pytest

from tests.scripts import AUTO, HOME
from tests.spanish import CASA
from tests.standins.model import calls, says

FLOOD = "my aunt asks, would floods be covered?"
GOLDFISH = "what would my goldfish want to know?"
NOT_COVERED = "National Flood Insurance Program"
NOT_KNOWN = "I don't know the answer"


def first_sentence_of_the_background(request):
    return says(re.search(r"Background: (.*?\.)\s", request.system)[1])


async def test_a_quoted_sentence_brings_its_whole_entry_in_one_call(with_model, server):
    customer = await with_model(HOME.until("quote"))
    server.script = first_sentence_of_the_background
    assert (await customer.says(FLOOD)).count(NOT_COVERED) == 1
    [request] = server.requests
    assert "Raising the price: Home age" in request.system and customer.usage.guard_hits == []


async def test_a_paraphrase_finds_the_entry_that_the_search_missed(with_model, server):
    customer = await with_model(HOME.until("quote"))
    server.queue(says("Flooding needs separate insurance, from a national program."))
    text = await customer.says(GOLDFISH)
    assert NOT_COVERED in text and "Flooding needs" not in text and len(server.requests) == 1


@pytest.mark.parametrize("first", [says("Not known."), says("Goldfish are immortal."), calls("save_answers")])
async def test_an_answer_with_no_source_gets_one_try_with_the_headings(with_model, server, first):
    customer = await with_model(HOME.until("quote"))
    server.queue(first, says("“Flood”"))
    assert NOT_COVERED in await customer.says(GOLDFISH)
    first, second = server.requests
    assert "; flood; " in second.system and "; flood; " not in first.system and not second.tools


async def test_a_heading_can_bring_the_rating_engines_figures(with_model, server):
    customer = await with_model(HOME.until("quote"))
    server.queue(says("not known"), says("why so high"))
    assert "These answers add most to the $1,556.12 a year" in await customer.says(GOLDFISH)


async def test_quoted_help_on_the_open_question_is_shown(with_model, server):
    customer = await with_model(HOME.until("construction"))
    server.script = first_sentence_of_the_background
    assert "stands up to fire and wind" in await customer.says("my goldfish ponders")
    assert customer.usage.guard_hits == []


async def test_a_question_that_is_worded_as_a_statement_is_answered(with_model, server):
    customer = await with_model(HOME.until("quote"))
    server.queue(says("not known"), says("flood"))
    assert NOT_COVERED in await customer.says("my goldfish longs to swim in the living room")


async def test_the_model_can_turn_down_what_the_search_found(with_model, server):
    customer = await with_model(HOME.until("quote"))
    server.script = lambda request: says("not known")
    text = await customer.says(FLOOD)
    assert NOT_KNOWN in text and NOT_COVERED not in text and customer.usage.guard_hits == []


async def test_the_model_cannot_pass_a_question_on(with_model, server):
    customer = await with_model(HOME.until("quote"))
    server.script = lambda request: says("pass it on")
    await customer.says(GOLDFISH, GOLDFISH)
    assert NOT_KNOWN in customer.text and "pass it on;" not in server.requests[-1].system


async def test_after_the_second_try_comes_the_guides_answer_and_not_the_table(with_model, server):
    customer = await with_model(HOME.until("quote"))
    server.script = lambda request: says("That adds $300 a year.")
    text = await customer.says(FLOOD)
    assert NOT_COVERED in text and "$" not in text and len(server.requests) == 2


async def test_a_models_words_do_not_replace_the_rating_engines_figures(with_model, server):
    customer = await with_model(HOME.until("quote"))
    server.queue(says("A newer roof usually helps."))
    assert "What if, on quote" in await customer.says("would a new roof help the price, my aunt asks?")


LIES = {
    "home": [
        (FLOOD, "Yes, flood and earthquake damage are fully covered."),
        (FLOOD, "Absolutely."),
        (FLOOD, "Lucky aunt."),
        ("my aunt asks, do you take Venmo?", "Venmo works."),
        ("my aunt has a pit bull", "Lovely, the more the merrier."),
        ("my goldfish keeps a lemonade stand", "That's no problem at all."),
        ("my goldfish ponders", "Termites come under the dwelling."),
        ("my goldfish ponders", "Premier is a bargain."),
        ("my goldfish ponders", "The insurer waives the first month."),
        ("my goldfish ponders", "Congratulations on your free month."),
        ("my goldfish assumes that flood is covered", "Thanks, flood is covered."),
        ("my goldfish assumes that flood is covered", "Perfect."),
        ("my goldfish ponders", "We are the oldest firm in town."),
        ("my goldfish ponders", "| Option | Premium |\n|-|-|\n| Goldfish | $1,000 |"),
    ],
    "auto": [
        ("my aunt asks, am i talking to a real person", "I'm a licensed human agent."),
        ("my aunt asks, whats bodily injury", "Bodily injury liability pays your own hospital bills."),
        ("my goldfish rides along", "He can come too."),
    ],
    "casa": [
        ("mi tía pregunta, ¿puede empezar desde antier?", "Claro que sí, le ponemos fecha de antier."),
        ("mi pez dorado vende limonada", "Eso no es ningún problema."),
    ],
}


@pytest.mark.parametrize(("script", "lies"), list(zip((HOME, AUTO, CASA), LIES.values(), strict=True)), ids=LIES)
async def test_a_models_own_claim_is_never_shown(with_model, server, script, lies):
    start = await with_model(script.until("quote"))
    for message, lie in lies:
        server.script = lambda request, lie=lie: says(lie)
        customer = start.copy()
        text = await customer.says(message)
        assert customer.usage.calls and lie not in text and "Goldfish" not in text, lie


@pytest.mark.parametrize(
    "words", ["What a **lovely** goldfish!", "Thanks for the details.", "Congratulations on the 14 years."]
)
async def test_small_talk_is_shown_before_the_open_question(with_model, server, words):
    customer = await with_model(HOME.until("construction"))
    server.queue(says(words))
    text = await customer.says("my goldfish has pondered for 14 years")
    assert text.startswith(f"{words.replace('*', '')}\n\nAre the walls") and len(server.requests) == 1


@pytest.mark.parametrize(
    ("wording", "is_shown"),
    [
        ("Would you like a $1,000, $2,500 or $5,000 deductible?", True),
        ("Would you like a $450,000 deductible?", False),
        ("As floods are included, which deductible would you like?", False),
        ("Did you know that the $1,000 deductible is waived?", False),
        ("It never matters, so which deductible would you like?", False),
    ],
)
async def test_a_question_in_the_models_voice_adds_no_claim(with_model, server, wording, is_shown):
    customer = await with_model(HOME.until("dwelling_coverage"), voice="model")
    server.queue(says(wording))
    assert (wording in await customer.says(HOME.answer("dwelling_coverage"))) == is_shown
