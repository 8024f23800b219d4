"""The kinds of fact that name a vehicle."""

from dataclasses import dataclass
from datetime import date

from core.facts.fact import Json
from core.facts.texts import Words


@dataclass(frozen=True, eq=False, kw_only=True)
class Make(Words):
    max_chars: int = 40

    def parse(self, raw: Json, today: date) -> Json:
        return super().parse(raw, today)


@dataclass(frozen=True, eq=False, kw_only=True)
class VehicleModel(Words):
    max_chars: int = 60
