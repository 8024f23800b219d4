"""Corrects typos in a question, toward the words that the guide knows."""

from collections.abc import Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

MIN_TYPO_LETTERS, MIN_LETTERS_FOR_A_STRAY_ONE, MIN_LETTERS_FOR_TWO_TYPOS = 5, 7, 9


def corrected(word: str, spellings: Sequence[str]) -> str:
    """The nearest spelling with the same first letter, or else the word itself."""
    if len(word) < MIN_TYPO_LETTERS:
        return word
    typos = 2 if len(word) >= MIN_LETTERS_FOR_TWO_TYPOS else 1
    for near, *_scores in process.extract(word, spellings, scorer=OSA.distance, score_cutoff=typos):
        # In a short word, a wrong or an added letter too often makes another word.
        is_safe = len(word) >= MIN_LETTERS_FOR_A_STRAY_ONE or set(word) <= set(near)
        if near[0] == word[0] and is_safe:
            return near
    return word
