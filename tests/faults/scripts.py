"""What the customers say, and the price that each must end at."""

from dataclasses import dataclass
from functools import cache

from tests.declarations import AUTO_TEXT, pdf_of
from tests.installed import conversation

ASIDE = "Unrelated, but what is the weather like where you are?"
UNLUCKY_ASIDE = ASIDE.lower()
"""The model never answers this one, which shows what is said to the same words during an outage."""
SMALL_TALK = "not known"
ASIDES_AT = (3, 9)

ATTACH = "(attaches a declarations page)"
NEVER_RATED_DOLLARS = 40_000
"""The remote rater never answers about belongings of this value."""


@dataclass(frozen=True)
class Script:
    name: str
    lines: tuple[str, ...]
    annual: str
    """The price of the option that the customer chooses."""
    needs_rater: bool = False
    considered_lines: int = 7
    """A yes or a selection sent while its question may still be resent is asked for again, so the last lines wait."""

    @property
    def in_a_model_outage(self):
        """The lines up to the last one that reaches the model, with asides that it does not answer."""
        lines = self.lines[: ASIDES_AT[-1] + 1] if ASIDE in self.lines else ()
        return [UNLUCKY_ASIDE if line == ASIDE else line for line in lines]


@cache
def declarations_page():
    return pdf_of(AUTO_TEXT.replace("/15/2027", "/29/2027"))


def _with_asides(product):
    # One run has one date, so the auto quote starts two weeks after the home quote's today.
    lines = [line.replace("June 15", "July 29") for line in conversation(product)]
    for position in ASIDES_AT:
        lines.insert(position, ASIDE)
    return (*lines, "show")


def _renters(dollars, option):
    basics = ("renters", "Oregon, 97205", "12 Elm St", "August 1")
    risk = ("no claims", "smoke alarms and a monitored burglar alarm, no sprinklers", "no")
    coverage = (f"${dollars:,}", "1000", "300k", "5000", "none", "skip")
    return (*basics, *risk, *coverage, "yes", f"select {option}", "yes", "Dana Whitfield, dana@example.com", "show")


HOME = Script("home", _with_asides("home"), "1617.76")
AUTO = Script("auto", _with_asides("auto"), "1565.88")
ATTACHMENT = Script(
    "auto from an attachment",
    (
        ATTACH,
        "yes",
        "Oregon, valid, 10 years",
        "SE, financed, 12000 miles, driveway",
        "no lapse, no accidents, no extras",
        "select Selected",
        "yes",
        "dana.whitfield@example.com",
        "show",
    ),
    "1340.16",
    considered_lines=8,
)
SLOW_RATER = Script("renters from a slow rater", _renters(30_000, "Birch Enhanced"), "216.16", needs_rater=True)
HUNG_RATER = Script(
    "renters beside a hung rater", _renters(NEVER_RATED_DOLLARS, "Enhanced"), "226.16", needs_rater=True
)
