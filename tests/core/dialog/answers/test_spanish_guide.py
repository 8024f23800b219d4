"""The Spanish guide's search."""

import pytest

from core.guide.guide import Guide
from core.guide.search import Question
from core.products.auto.product import AUTO
from core.products.home.product import HOME

GUIDE = Guide()


@pytest.mark.parametrize(
    ("product", "question", "names"),
    [
        (HOME, "cubre si se inunda la casa?", ["flood"]),
        (HOME, "¿qué significa pérdida de uso?", ["loss of use"]),
        (HOME, "por que esta tan caro", ["why so high"]),
        (HOME, "¿y los temblores?", ["earthquake"]),
        (HOME, "¿mis joyas están cubiertas?", ["valuables"]),
        (HOME, "¿cuál deducible me recomienda?", ["choosing a deductible"]),
        (HOME, "¿quién ganó el partido?", ["not known"]),
        (HOME, "¿qué deducible tenía mi póliza anterior?", []),
        (AUTO, "¿hay descuento para estudiantes?", ["good student"]),
        (AUTO, "¿me cubre si voy a México?", ["driving in other states, canada or mexico"]),
        (AUTO, "ahorita pago 150 al mes", ["comparing with the price paid now"]),
        (AUTO, "¿qué aseguradora es?", ["who the carrier is"]),
        (AUTO, "¿dónde compro gasolina barata?", []),
    ],
)
def test_a_question_finds_its_entry(product, question, names):
    index = GUIDE.index_for_all("es", [product])
    assert [entry.name for entry in index.answers(Question(question))] == names
