import pytest

from tests.faults.judge import Broken, Excuse, Heard, Judge


def judge(letters, *excuses):
    """One letter is heard every ten seconds, from time 0."""
    judge = Judge([{"a"}, {"b", "B"}, {"c"}])
    for position, letter in enumerate(letters):
        judge.hear(Heard(10 * position, letter))
    judge.conclude([Excuse(*excuse) for excuse in excuses])
    return len(judge.repeats)


@pytest.mark.parametrize(
    ("letters", "excuses", "repeats"), [("abc", [], 0), ("aBc", [], 0), ("abbc", [(11, 11)], 1), ("abcb", [(9, 29)], 1)]
)
def test_a_whole_conversation_passes_with_repeats_that_a_fault_explains(letters, excuses, repeats):
    assert judge(letters, *excuses) == repeats


@pytest.mark.parametrize(
    ("letters", "excuses"),
    [
        ("ab", []),
        ("acb", [(0, 99)]),
        ("abcd", [(0, 99)]),
        ("abBc", [(0, 99)]),
        ("abbc", []),
        ("abbc", [(1, 2)]),
        ("abbc", [(25, 26)]),
        ("abbbc", [(0, 99)]),
    ],
)
def test_a_reply_that_is_missing_misplaced_strange_or_repeated_without_cause_fails(letters, excuses):
    with pytest.raises(Broken):
        judge(letters, *excuses)
