"""Every US ZIP code with its state, from the `zipcodes` library."""

from collections.abc import Iterator


def zip_codes() -> Iterator[tuple[str, str]]:
    """A hundredth at a time: the library's `list_all` keeps every detail of every code in memory for good."""
    import zipcodes

    for prefix in range(100):
        listed: list[dict[str, str]] = zipcodes.similar_to(f"{prefix:02}")  # type: ignore[no-untyped-call]
        yield from ((entry["zip_code"], entry["state"]) for entry in listed)
