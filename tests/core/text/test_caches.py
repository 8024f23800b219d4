"""What a person typed does not stay in a cache."""

import gc

from core.text.caches import clear_text_caches
from tests.customer import after


async def test_no_cache_holds_a_typed_word_once_they_are_emptied():
    word = "zebra" + "fishling"
    await after([f"is my {word} covered?", "home", f"what about the {word.title()} in 97205?"])
    clear_text_caches()
    caches = [found for found in gc.get_objects() if type(found).__name__ == "_lru_cache_wrapper"]
    assert [cache.__qualname__ for cache in caches if any(word in key.casefold() for key in _texts_in(cache))] == []


def _texts_in(cache):
    for held in gc.get_referents(cache):
        for key in held if isinstance(held, dict | tuple) else [held]:
            yield from (part for part in (key if isinstance(key, tuple) else [key]) if isinstance(part, str))
