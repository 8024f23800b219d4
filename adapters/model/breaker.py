"""A circuit breaker: while the server keeps failing, customers do not wait on it."""

import logging
import time
from collections.abc import Callable

log = logging.getLogger(__name__)


class Breaker:
    def __init__(self, failures: int, seconds: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._limit = failures
        self._seconds = seconds
        self._clock = clock
        self._failures = 0
        self._open_until = 0.0

    @property
    def open(self) -> bool:
        return self._failures >= self._limit and self._clock() < self._open_until

    def admit(self) -> bool:
        """Whether a call may go out. After a pause one does, and the rest wait for its result or another pause."""
        if self.open:
            return False
        self._open_until = self._clock() + self._seconds
        return True

    def succeeded(self) -> None:
        if self._failures >= self._limit:
            log.info("The model server answers again")
        self._failures = 0

    def failed(self) -> None:
        self._failures += 1
        self._open_until = self._clock() + self._seconds
        if self._failures == self._limit:
            log.error("The model server failed %d times in a row; the built-in reader carries on", self._limit)
