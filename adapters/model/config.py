"""The model server's settings. Importing this loads no SDK."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

RESERVED_PARAMETERS = frozenset({"model", "messages", "tools", "stream", "n"})


@dataclass(frozen=True)
class ModelConfig:
    model: str
    api_key: str | None = field(default=None, repr=False)
    base_url: str | None = None
    """None for OpenAI's own."""
    parameters: Mapping[str, Any] = field(default_factory=dict)
    """Added to every request, such as `{"reasoning_effort": "none"}`."""
    breaker_failures: int = 5
    """This many failed calls in a row open the circuit."""
    breaker_seconds: float = 30
    """How long it stays open before one call tries the server again."""

    def __post_init__(self) -> None:
        if reserved := sorted(RESERVED_PARAMETERS & self.parameters.keys()):
            raise ValueError(f"Quotebot sets {', '.join(reserved)} itself. Leave that out of the extra parameters.")
