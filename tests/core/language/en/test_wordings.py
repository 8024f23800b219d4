from dataclasses import replace

import pytest

from core.language.en.checks import CHECKS
from core.language.en.context import ReadContext
from core.language.en.reader import analyze
from core.messages.events import MAX_MESSAGE_CHARS
from tests.core.language.en.situations import situation
from tests.core.language.en.tables import MESSY, OFFERED, PLAIN


@pytest.mark.parametrize("wording", PLAIN, ids=str)
def test_a_plain_message_is_read_whole_and_gives_exactly_its_values(wording):
    assert wording.came_to() == (wording.values, wording.signs)


@pytest.mark.parametrize("wording", OFFERED, ids=str)
def test_a_message_with_stray_words_offers_exactly_its_values(wording):
    assert wording.came_to() == (wording.values, {"~"})


@pytest.mark.parametrize("wording", MESSY, ids=str)
def test_a_messy_message_is_partly_unread_or_gives_no_wrong_value(wording):
    values, signs = wording.came_to()
    assert "~" in signs or values.items() <= wording.values.items()


@pytest.mark.parametrize(("name", "example"), [(check.name, example) for check in CHECKS for example in check.examples])
def test_each_check_catches_its_examples(name, example):
    where, _, text = example.partition(": ")
    now = situation(where)
    clauses = analyze(text, ReadContext(now.sheet, now.asking, now.recent)).clauses
    assert any(name in clause.failed for clause in clauses)
    assert now.read(text).unread


@pytest.mark.parametrize(
    ("where", "text"),
    [
        ("home pool", "the gym has a pool"),
        ("auto incidents", "I beat a ticket in May 2026"),
        ("home pool", "ask my plumber and he has a pool"),
        ("home endorsements", "water backup is silly"),
        ("home square_feet", "1400 for each unit"),
        ("home purchase_status", "own it but not for much longer"),
        ("home square_feet", "1400 sq ft plus the sunroom"),
        ("home effective_date", "closing is 8/15 so the day before"),
        ("home endorsements", "water backup and the other one"),
        ("home claims", "a leak in 2024, didn't bother claiming"),
        ("home claims", "my uncle had a huge fire in 2025, like 90 grand. Us, nothing ever"),
        ("home dwelling_coverage", "400k to buy"),
        ("home dwelling_coverage", "figure $250 a square foot"),
        ("home done", "the roof is three years older than I said"),
        ("home pool", "No. Except a wood stove"),
        ("home pool", "no dogs, pool, trampoline"),
        ("home plumbing_updated", "All original. Oh, except the AC, 2020."),
        ("home dwelling_coverage", "350k. Eh, gut says 380."),
        ("home square_feet", "2000 square feet. Let me look. Probably nearer 2200 with the sunroom."),
        ("auto vehicles.0.collision_deductible", "comp 250 coll 500. no wait flip those"),
    ],
)
def test_nothing_is_offered_when_unread_words_nearby_could_change_its_meaning(where, text):
    reading = situation(where).read(text)
    assert reading.unread and not reading.edits and not reading.doubts


@pytest.mark.parametrize(
    ("where", "text", "offered"),
    [
        ("home roof_material", "metal, courtesy of the hurricane", {"roof_material": "metal"}),
        ("home stories", "2 stories, and the plumbing was 2015, thank Zeus", {"stories": 2, "plumbing_updated": 2015}),
        ("home dwelling_coverage", "450k. 2500 was the plumber's fee", {"dwelling_coverage": 450_000}),
        ("home square_feet", "2000 square feet. Hmm, more like 2200 with the sunroom. One story.", {"stories": 1}),
        ("home plumbing_updated", "and the plumbing too and the hvac was twenty twenty two", {"hvac_updated": 2022}),
        (
            "home state",
            "Denver CO 80220, built 1951, paid $690k in 2016 but rebuild is about $450k, no pool, no dogs",
            {"state": "CO", "zip": "80220", "year_built": 1951, "dwelling_coverage": 450_000, "pool": False},
        ),
        ("home done", "I adore the brick churches downtown", {}),
        ("auto done", "add uninsured motorist coverage", {}),
        ("auto done", "ask dwhit at gmail dot com", {}),
        ("two_unpriced vehicles.0.price_new", "Tesla is leased, 10k", {"vehicles.1.ownership": "lease"}),
        ("home name", "Maria and Tom Alvarez", {"name": "Maria and Tom Alvarez"}),
        (
            "auto drivers.0.full_name",
            "New client: Maria and Tom Alvarez",
            {"drivers.0.full_name": "Maria Alvarez", "drivers.1.full_name": "Tom Alvarez"},
        ),
    ],
)
def test_a_partly_read_message_offers_only_what_answers_the_question_or_names_its_fact(where, text, offered):
    values, reading = situation(where).outcome(text)
    assert reading.unread
    assert values == offered


@pytest.mark.parametrize(
    ("where", "text", "offered"),
    [
        ("home liability_limit", "500k because of the pool", {"liability_limit": 500_000}),
        ("home construction", "Wood frame. Harold always wanted brick.", {"construction": "wood_frame"}),
        ("home effective_date", "august first that's when the old one runs out", {"effective_date": "2027-08-01"}),
        ("home construction", "Brick all the way around", {"construction": "masonry"}),
        ("home endorsements", "Definitely water backup after last time", {"endorsements": ["water_backup"]}),
        ("home effective_date", "August 1st, we're off to Cancun on the 10th", {"effective_date": "2027-08-01"}),
        ("auto vehicles.0.parking", "in the driveway the garage is full of junk", {"vehicles.0.parking": "driveway"}),
        ("auto extras", "The roadside. I'm too old to change a tire.", {"extras": ["roadside"]}),
    ],
)
def test_an_answer_with_a_remark_after_it_is_offered(where, text, offered):
    values, reading = situation(where).outcome(text)
    assert (values, bool(reading.unread), reading.touched) == (offered, True, ())


@pytest.mark.parametrize(
    ("where", "text", "offered"),
    [
        ("home construction", "brick, no, wood", {"construction": "wood_frame"}),
        ("auto extras", "rental, I mean roadside", {"extras": ["roadside"]}),
        ("auto extras", "both, actually neither", {"extras": []}),
        ("family done", "remove the Civic, I mean the Camry", {"vehicles.0": "-"}),
    ],
)
def test_a_second_thought_in_words_offers_only_the_later_answer(where, text, offered):
    values, reading = situation(where).outcome(text)
    assert (values, bool(reading.unread)) == (offered, True)


@pytest.mark.parametrize(
    ("where", "text", "guessed"),
    [
        ("home construction", "Brick veneer", "wood_frame"),
        ("home name", "jo nobody", "Jo Nobody"),
        ("home name", "Pat Never, pat@example.com", "Pat Never"),
    ],
)
def test_a_likely_answer_is_confirmed(where, text, guessed):
    (doubt,) = situation(where).read(text).doubts
    assert [edit.value for choice in doubt.alternatives for edit in choice.edits] == [guessed]


def test_a_relative_who_is_named_as_the_contact_is_no_new_driver():
    values, reading = situation("auto name").outcome("use my husband's name, Marcus Lollygable")
    assert (values, bool(reading.unread)) == ({"name": "Marcus Lollygable"}, True)


def test_a_couple_named_before_any_question_are_both_offered_as_drivers():
    values, _ = replace(situation("auto drivers.0.full_name"), asking=()).outcome("New client: Maria and Tom Alvarez")
    assert values == {"drivers.0.full_name": "Maria Alvarez", "drivers.1.full_name": "Tom Alvarez"}


def test_text_beyond_the_longest_message_is_unread():
    reading = situation("home deductible").read("2500".ljust(MAX_MESSAGE_CHARS) + "no wait, 5000")
    assert reading.unread.endswith("no wait, 5000") and not reading.edits


@pytest.mark.parametrize(
    ("where", "text", "touched"),
    [
        ("auto done", "I drive about 2000 more a year than I said", ["vehicles.0.annual_mileage"]),
        ("home plumbing_updated", "nothing changed, all same from beginning", []),
    ],
)
def test_only_the_saved_answers_that_unread_words_may_change_are_asked_again(where, text, touched):
    assert [*map(str, situation(where).read(text).touched)] == touched
