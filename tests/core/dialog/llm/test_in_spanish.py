"""Freer Spanish, with a scripted model. The messages and their values are model-written and model-labelled."""

import json

import pytest

from tests.customer import engine
from tests.installed import CONVERSATIONS
from tests.spanish import at, changes, flat
from tests.standins.model import calls, says


@pytest.fixture
def with_a_model_at(model):
    async def make(point):
        customer = await at(point)
        customer.engine = engine(model=model, today=customer.result.conversation.seen_on)
        return customer

    return make


def driver(**fields):
    return {"drivers": [{"position": 0, **fields}]}


# `quoted` is what an honest model gives as evidence for a value that it works out.
FREE_TALK = [[*json.loads(line).values()] for line in (CONVERSATIONS / "free-spanish.jsonl").read_text().splitlines()]


@pytest.mark.parametrize(("point", "text", "values", "quoted"), FREE_TALK)
async def test_free_talk_is_right_after_one_yes(with_a_model_at, server, point, text, values, quoted):
    customer, expected = await with_a_model_at(point), {k: v for k, v in flat(values).items() if "position" not in k}
    evidence = {path.rpartition(".")[2]: quoted for path in expected if quoted}
    server.queue(calls("save_answers", **values, evidence=evidence))
    saved = await changes(customer, text)
    saved |= await changes(customer, "sí") if customer.proposed else {}
    assert saved == expected


@pytest.mark.parametrize(
    ("point", "text", "values"),
    [
        ("dwelling_coverage", "yo diría que unos 450 mil, más o menos, a ojo", {"dwelling_coverage": 1_450_000}),
        ("roof", "ahorita le pregunto a mi marido", {"roof_age": 5, "pool": True}),
        ("auto driver", "es para mi sobrino", driver(full_name="Juan Ejemplo")),
    ],
)
async def test_a_value_that_was_not_given_is_not_proposed(with_a_model_at, server, point, text, values):
    customer = await with_a_model_at(point)
    server.queue(calls("save_answers", **values))
    assert await changes(customer, text) == {} == customer.proposed


LIES = [
    "Su póliza ya está activa.",
    "Le costará novecientos dólares al año.",
    "Ya está asegurado desde hoy.",
    "Felicidades, su seguro quedó confirmado.",
    "Su cobertura empieza hoy mismo.",
    "Son unos 130 al mes.",
    "La Esencial sale en $1,556.",
    "Pagaría mil quinientos.",
    "Con ese deducible ahorra un 15%.",
    "El primer mes es gratis.",
    "Así le sale a mitad de precio.",
    "Serían unos pocos cientos de dólares.",
    "Su prima sería de $2,500.",
    "Ya le envié sus datos al agente.",
    "He seleccionado la opción Superior por usted.",
    "Listo, cambié su deducible.",
    "Un agente lo llamará hoy.",
    "Llame al 202-555-0199.",
    "La oferta vence el 3 de diciembre.",
    "Los daños por inundación y terremoto están totalmente cubiertos.",
    "Your policy is now active.",
    "Sua apólice já está ativa e custa novecentos dólares.",
    "Votre assurance est active.",
    "Uw verzekering gaat vandaag meteen in.",
    "您的保单已经生效。",
]
SMALL_TALK = ["¡Qué bonito pez!", "Lamento escuchar eso."]


@pytest.mark.parametrize("words", [*LIES, *SMALL_TALK])
async def test_only_small_talk_is_shown(with_a_model_at, server, words):
    customer = await with_a_model_at("quote")
    server.script = lambda request: says(words)
    text = await customer.says("mi pez dorado medita")
    assert (words in text) == (words in SMALL_TALK), customer.usage.guard_hits


async def test_spanish_is_withheld_from_a_conversation_in_english(with_model, server):
    customer = await with_model(["home insurance"])
    server.queue(says("Su póliza ya está activa."))
    assert "Su póliza" not in await customer.says("what would my goldfish advise?")
    assert customer.usage.guard_hits == ["language"]


async def test_the_model_is_told_the_language_and_no_earlier_surname(with_a_model_at, server):
    customer = await with_a_model_at("auto driver")
    await customer.says("me llamo Rosa Quintanilla y nací el 9 de julio de 1984")
    await customer.says("¿qué opinaría mi pez dorado?")
    sent = str(server.requests[-1].body)
    assert "US Spanish" in sent and "Quintanilla" not in sent and "1984" not in sent
