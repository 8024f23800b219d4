"""What is stored outlives the rate book that it was made under."""

import shutil
from importlib.resources import files

import pytest

from tests.conversation.customer import AUTO_TO_QUOTE, HOME, HOME_TO_QUOTE, after, engine


@pytest.fixture
def home_book(tmp_path):
    def make(name, questions=""):
        shutil.copytree(files("core.products.home") / "demo", tmp_path / name / "home")
        if questions:
            (tmp_path / name / "home/questions.csv").write_text(f"name,stage,kind,question\n{questions}\n")
        if "choice" in questions:
            with (tmp_path / name / "home/choices.csv").open("a") as choices:
                choices.write("dogs,one,,\ndogs,several,,\n")
        return tmp_path / name

    return make


async def test_an_answer_to_a_question_that_has_become_another_kind_is_asked_again(home_book):
    before = home_book("before", "dogs,risk,choice,How many dogs?")
    customer = await after([*HOME[:12], "several", *HOME_TO_QUOTE[12:]], rates=before)
    prices = customer.prices()
    customer.engine = engine(rates=home_book("after", "dogs,risk,amount,How much do the dogs cost?"))
    assert "several" in await customer.says("review")
    await customer.says("pdf")
    assert "several" in repr(customer.replies[0].document).lower() and customer.prices() == prices
    await customer.says("make the deductible 5000")
    assert customer.asking == ["dogs"]


async def test_a_quote_for_a_product_that_is_no_longer_offered_still_opens(home_book):
    customer = await after(AUTO_TO_QUOTE)
    customer.engine = engine(rates=home_book("only"))
    assert "$140.43" in await customer.says("show")
    assert "Running total" in await customer.says("explain Selected")
    assert "no longer quoted" in await customer.says("select Saver")
    assert "only quote home" in await customer.says("new auto")
