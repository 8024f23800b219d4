"""The stores: Redis for production, and SQLite where there is none."""

from pathlib import Path

from core.store import Limits, Store

STANDARD_LIMITS = Limits()


def open_store(redis_url: str | None, data_dir: Path, limits: Limits = STANDARD_LIMITS) -> Store:
    """Nothing is touched until the store's first call."""
    # Imported here because loading the Redis client would double the time that `quotebot chat` takes to start.
    if redis_url:
        from adapters.stores.redis import RedisStore

        return RedisStore(redis_url, limits)
    from adapters.stores.sqlite import SqliteStore

    return SqliteStore(data_dir / "quotebot.db", limits)
