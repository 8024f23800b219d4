"""A dictionary that cannot grow without bound."""

from collections import OrderedDict
from typing import TypeVar

MAX_ENTRIES = 5_000

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


class Recent(OrderedDict[_Key, _Value]):
    """Keeps the entries that were set last. Losing one costs a call to Slack at most."""

    def __setitem__(self, key: _Key, value: _Value) -> None:
        super().__setitem__(key, value)
        self.move_to_end(key)
        if len(self) > MAX_ENTRIES:
            self.popitem(last=False)
