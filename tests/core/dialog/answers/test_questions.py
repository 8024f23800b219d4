"""Questions that customers ask, with no model. Each is answered to the point, and changes no answer."""

import re
from importlib.resources import files
from pathlib import Path

import pytest

from core.guide.files import LANGUAGES
from core.guide.guide import Guide
from tests.customer import Customer, after, at_question
from tests.scripts import AUTO, HOME

UNKNOWN = "I don't know the answer"
GUIDE = Guide()
QUESTIONS = Path(__file__).with_name("questions.txt")


def groups(file=QUESTIONS):
    for group in file.read_text().split("\n@ ")[1:]:
        place, *lines = group.strip().splitlines()
        yield pytest.param(*place.split(), [line.split(" => ") for line in lines], id=place)


def agency_book(product):
    return Path(str(files(f"core.products.{product}"))) / "agency" / "alder"


async def customer_at(product, point):
    if product in ("home", "auto"):
        return await at_question(point, HOME if product == "home" else AUTO)
    return Customer() if product == "none" else await after([f"{product} insurance"], rates=agency_book(product))


def words_of(label, product):
    """What the reply has to hold."""
    if label == "?" or label.startswith('"'):
        return label.strip('"').replace("?", UNKNOWN)
    entry = GUIDE.entries("en", product.replace("none", "home"))[label.removeprefix("~")]
    if label.startswith("~"):
        return f"• {entry.title}"
    return max(re.split(r"\[.*?\]|\{\{.*?\}\}|\$", entry.text), key=len).strip()[:60]


async def faults_of(start, product, question, labels):
    customer = start.copy()
    facts = start.facts if start.stored else {}
    reply = await customer.says(question)
    if not any(words_of(label, product) in reply for label in labels.split(" | ")):
        yield f"{question} => {reply[:170]!r}"
    elif "ask again" in reply or "don't offer" in reply:
        yield f"{question} was taken for a statement: {reply[:170]!r}"
    elif customer.facts != facts or (customer.proposed and "estimate" not in reply):
        yield f"{question} changed an answer: {reply[:170]!r}"


@pytest.mark.parametrize(("product", "point", "cases"), [*groups(), *groups(QUESTIONS.with_name("blind.txt"))])
async def test_questions_are_answered_to_the_point(product, point, cases):
    start = await customer_at(product, point)
    assert [fault for case in cases async for fault in faults_of(start, product, *case)] == []


@pytest.mark.parametrize(
    ("question", "unwanted"),
    [
        ("How many points are on my license right now?", "you can ask me"),
        ("is there an open recall on my car", "you can ask me"),
        ("We drive down to Baja every winter. Covered there?", "another vehicle"),
        ("is my collision deductible 1000?", "pothole"),
        ("no entiendo qué es el deducible", "prestamista"),
        ("el deducible se paga cada mes o cómo funciona", "volveré a preguntar"),
        ("what does it cost in 78704", "At renewal"),
    ],
)
async def test_a_reply_holds_nothing_that_was_not_asked_about(question, unwanted):
    assert unwanted not in await (await customer_at("auto", "quote")).says(question)


async def test_an_answer_is_not_the_subject_of_the_question_beside_it():
    customer = await customer_at("home", "occupancy")
    assert "A refinance alone" in await customer.says("I own it, primary. Does refinancing change the price?")


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_answer_depends_on_how_its_question_was_put(language):
    opening = re.compile(r"(Yes|No|Sí|Depende)[.,]|(It|Es|Son) ")
    products = ("home", "auto", "condo", "renters")
    assert [
        at.name for each in products for at in GUIDE.entries(language, each).values() if opening.match(at.text)
    ] == []
