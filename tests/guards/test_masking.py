import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.masking import HIDDEN, mask


@pytest.mark.parametrize(
    ("before", "number", "after"),
    [
        ("", "123-45-6789", ""),
        ("it's ", "123 45 6789", "."),
        ("", "123.45.6789", ""),
        ("", "123 - 45 - 6789", ""),
        ("", "123–45–6789", ""),
        ("", "123456789", ""),
        ("ssn", "123456789", ""),
        ("zip 97205, ", "123456789", ""),
        ("no zip yet but my social is ", "123456789", ""),
        ("my SSN is ", "12345-6789", ""),
        ("SSN: ", "1 2 3 4 5 6 7 8 9", ""),
        ("", "123 456 789", " is my social"),
        ("born 1993 ", "123-45-6789", " 97205"),
        ("", "١٢٣-٤٥-٦٧٨٩", ""),
        ("", "１２３４５６７８９", ""),
        ("", "4111111111111111", ""),
        ("", "4111 1111 1111 1111", " 12/29"),
        ("", "4111 1111 1111 1111", " 123"),
        ("2019 ", "4111 1111 1111 1111", ""),
        ("", "4111.1111.1111.1111", ""),
        ("", "4111-1111-1111-1112", ""),
        ("", "4111\u00a01111\n1111  1111", ""),
        ("", "41111111 11111111", ""),
        ("", "41 11 11 11 11 11 11 11", ""),
        ("", "3782 822463 10005", ""),
        ("", "4000 0000 0000 0002", ""),
        ("", "2223 0031 2200 3222", ""),
        ("card ", "411 11111 1111 1111", ""),
        ("", "४१११ ११११ ११११ ११११", ""),
    ],
)
def test_a_number_is_hidden_and_the_rest_is_kept(before, number, after):
    assert mask(before + number + after) == before + HIDDEN + after


@pytest.mark.parametrize(
    "text",
    [
        "97205-1234",
        "97205 1234",
        "my zip is 972051234",
        "ZIP+4: 972051234",
        "972051234 is the zip",
        "12 Elm St, Portland, OR 972051234",
        "503-555-0142",
        "5035550142",
        "(503) 555 0142 97205",
        "503.555.0142 503.555.0143",
        "+49 30 1234 5678 901",
        "+4915112345678",
        "phone 011442079460958",
        "2027-07-15 2027-08-14",
        "04/12/1993 05/06/1995",
        "04-12-1993 05-06-1995",
        "2018 2018 2022 2019",
        "1998 2018 2018 2022 2019",
        "1998 2340 2015 2020",
        "1000 2500 5000 1000",
        "450000 2500 300000",
        "450,000 2,500 300,000",
        "1,250 10 2019",
        "$100000000",
        "129.68 2027",
        "100/300/100",
        "250 500 250",
        "good credit, updates in 2018 2018 2022 2019",
    ],
)
def test_everyday_numbers_are_left_alone(text):
    assert mask(text) == text


PIECES = ["4111", "1111", "123", "45", "6789", "123456789", "2019", "4", "٤", " ", " ", "-", ".", ",", "$", "+"]


@settings(max_examples=500, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*PIECES, "ssn ", "zip ", "card ", " is my ", HIDDEN]), max_size=30).map("".join))
def test_masking_twice_changes_nothing_more(text):
    assert mask(mask(text)) == mask(text)


def test_a_long_run_of_digits_is_no_number():
    assert mask("7" * 100_000) == "7" * 100_000
