"""Caches whose keys may be what a person typed. Workers empty them regularly, so that erased words do not stay."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, ParamSpec, TypeVar, cast
from weakref import WeakSet

P = ParamSpec("P")
T = TypeVar("T")

_caches: WeakSet[Any] = WeakSet()


def text_cache(*, maxsize: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        cached = lru_cache(maxsize)(function)
        _caches.add(cached)
        return cast(Callable[P, T], cached)

    return decorate


def clear_text_caches() -> None:
    for cached in _caches:
        cached.cache_clear()
