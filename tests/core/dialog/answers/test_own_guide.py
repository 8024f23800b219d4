"""An operator's folder edits, adds to and replaces the guide."""

import pytest

from core.dialog.config import AgencyConfig
from core.engine import Engine
from core.guide.files import LANGUAGES, GuideError
from core.guide.guide import Guide
from core.products.registry import installed_products
from prompts import Prompts
from tests.customer import HOME_DAY, at_question, library

NOTES = """\
## Flood
Products: home
We sell flood policies at {{COMPANY}}.

## Earthquake
Carrier: Sequoia Insurance
Ask for the quake endorsement.

## Mold
Carrier: Another Mutual
Mold has a cap.

## Do you insure beehives?
Words: apiary, honey
- Are my bees covered?
Bees need a farm policy.

## Umbrella
Hidden: yes
"""


def engine_with(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return Engine(installed_products(), library(), Prompts(), AgencyConfig(today=HOME_DAY), guide=Guide(folder))


async def customer_with(folder, files, point="location"):
    customer = await at_question(point)
    customer.engine = engine_with(folder, files)
    return customer


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
async def test_entries_are_edited_added_and_hidden(tmp_path, encoding):
    customer = await customer_with(tmp_path, {"en/ours.md": NOTES.replace("\n", "\r\n").encode(encoding)})
    assert (await customer.says("is flooding covered?")).startswith("We sell flood policies at Sequoia Insurance.\n")
    assert (await customer.says("are quakes covered?")).startswith("Sequoia Insurance: Ask for the quake endorsement.")
    assert (await customer.says("is mold covered?")).startswith("Mold is usually not covered")
    assert (await customer.says("would you insure a beehive?")).startswith("Bees need a farm policy.")
    assert (await customer.says("is my apiary covered?")).startswith("Bees need a farm policy.")
    assert "don't know" in await customer.says("what is an umbrella policy?")


async def test_a_file_with_a_built_in_name_replaces_that_file(tmp_path):
    customer = await customer_with(tmp_path, {"en/standard-residences.md": "## Is fire covered?\nAsk us."})
    assert "Ask us." in await customer.says("is fire covered?")
    assert "don't know" in await customer.says("is flood covered?")


async def test_the_cost_to_rebuild_is_from_the_closest_row_of_the_operators_table(tmp_path):
    table = "State,Construction,Dollars per square foot\n,,150\nOregon,,$175\nOR,wood frame,180\nWA,wood frame,300\n"
    customer = await customer_with(tmp_path, {"rebuild_costs.csv": table}, "dwelling_coverage")
    text = await customer.says("how much would it cost to rebuild?")
    assert "$380,000: 2,100 sq ft at $180" in text and "demo" not in text


@pytest.mark.parametrize(
    ("name", "text", "fault"),
    [
        ("notes.md", "## Flood\nNo.", "notes.md is not read"),
        ("en/a.md", "Flood is sold apart.", "has no entry"),
        ("en/a.md", "\n## Floood\nNo.", "line 2: No entry is named “floood”"),
        ("en/a.md", "## Is it?\n", "has no answer"),
        ("en/a.md", "## Flood\nProducts: boat\nNo.", "no product named boat"),
        ("en/a.md", "## Flood\nHandler: guess", "no handler named guess"),
        ("en/a.md", "## Flood\nCall {{PHONE}}.", "Nothing fills {{PHONE}}"),
        ("en/a.md", "## Flood\nSí".encode("cp1252"), "not UTF-8"),
        ("rebuild_costs.csv", "state;dollars_per_square_foot\nOR;200", "no column named dollars_per_square_foot"),
        ("rebuild_costs.csv", "dollars_per_square_foot\n2.10", "line 2: “2.10” is not a cost"),
        ("rebuild_costs.csv", "dollars_per_square_foot\n1,200", "more cells than"),
    ],
)
def test_a_fault_is_named_at_the_start(tmp_path, name, text, fault):
    with pytest.raises(GuideError) as error:
        engine_with(tmp_path, {name: text})
    assert fault in str(error.value)


@pytest.mark.parametrize("product", [product.id for product in installed_products()])
def test_every_language_has_every_entry(product):
    guide = Guide()
    english = {name: bool(entry.text) for name, entry in guide.entries("en", product).items()}
    for language in LANGUAGES:
        entries = guide.entries(language, product)
        assert {name: bool(entry.text) for name, entry in entries.items()} == english
        assert all(entry.asks for entry in entries.values())


async def test_a_warm_engine_indexes_nothing_during_a_turn(tmp_path, monkeypatch):
    customer = await customer_with(tmp_path, {"en/ours.md": "## Do you insure kites?\nKites need a rider."})
    customer.engine.warm()
    monkeypatch.delattr("core.guide.search._indexed")
    assert "Kites need a rider." in await customer.says("do you insure kites?")
    assert "Kites need a rider." in await customer.says("new", "do you insure kites?")
