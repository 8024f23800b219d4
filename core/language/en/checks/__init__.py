"""Flags the clauses that are not plain answers, although all their words are known.

Most have no shape of an answer. The checks here are for what a shape cannot see, such as the size of a figure.
"""

from core.language.en.checks import denials, figures, wording  # noqa: F401  # Each registers its checks.
from core.language.en.checks.check import CHECKS, LEFT_OFF, NO_SHAPE, NOT_SO_NOW, STORIES, run_checks

__all__ = ["CHECKS", "LEFT_OFF", "NOT_SO_NOW", "NO_SHAPE", "STORIES", "run_checks"]
