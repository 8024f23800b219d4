"""`quotebot leads export`."""

import argparse
import asyncio
import csv
import json
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime
from io import TextIOWrapper
from pathlib import Path
from typing import IO, Any

from bot.settings import Settings
from bot.wiring import Wiring
from core.cells import inert
from core.printable import printable
from core.records import Damaged, KeptLead

COLUMNS = (
    *("id", "made_at", "kind", "product", "name", "email", "phone", "address"),
    *("quote_id", "option", "annual", "monthly", "valid_through", "rules_version", "reasons"),
    *("consent_wording", "consent_given_at", "consent_given_by", "consent_attested"),
    *("person", "application", "claimed_by", "deliveries", "facts"),
)


def run(args: argparse.Namespace) -> int:
    settings = Settings.load()
    named_jsonl = args.output is not None and args.output.suffix.lower() in (".jsonl", ".ndjson")
    as_csv = args.format == "csv" or not (args.format or named_jsonl)
    with _opened(args.output, as_csv=as_csv) as out:
        count, damaged = asyncio.run(_export(settings, out, as_csv=as_csv, since=args.since or date.min))
    if args.output:
        print(f"Wrote {count:,} lead{'' if count == 1 else 's'} to {args.output}.", file=sys.stderr)
    for reference in damaged:
        print(f"quotebot leads: skipped {reference}, which is damaged.", file=sys.stderr)
    return 1 if damaged else 0


async def _export(settings: Settings, out: IO[str], *, as_csv: bool, since: date) -> tuple[int, list[str]]:
    """Gives how many leads were written, and the references of those that could not be read."""
    table, count, damaged = csv.DictWriter(out, COLUMNS), 0, []
    async with Wiring(settings) as wiring:
        if as_csv:
            table.writeheader()
        async for kept in wiring.store.leads():
            if isinstance(kept, Damaged):
                damaged.append(kept.reference)
                continue
            if datetime.fromtimestamp(kept.made_at, settings.timezone).date() < since:
                continue
            count += 1
            if as_csv:
                table.writerow({column: inert(printable(cell)) for column, cell in _row(kept).items()})
            else:
                print(json.dumps(_record(kept)), file=out)
    return count, damaged


@contextmanager
def _opened(path: Path | None, *, as_csv: bool) -> Iterator[IO[str]]:
    """A file is private to its owner, and takes an earlier export's place only once it is whole."""
    if path is None:
        if isinstance(sys.stdout, TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", newline="")
        yield sys.stdout
        return
    if not path.parent.is_dir() or (path.exists() and not path.is_file()):
        raise OSError(f"Cannot write {path}: name a file in a folder that exists.")
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".leads-")
    try:
        # Without a byte-order mark, Excel garbles accented names.
        with os.fdopen(descriptor, "w", encoding="utf-8-sig" if as_csv else "utf-8", newline="") as file:
            yield file
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


def _record(kept: KeptLead) -> dict[str, Any]:
    return kept.lead.model_dump(mode="json", exclude={"card"}) | {
        "made_at": _made_at(kept),
        "claimed_by": kept.claimed_by.key if kept.claimed_by else None,
        "deliveries": kept.deliveries,
    }


def _row(kept: KeptLead) -> dict[str, str]:
    lead, quote, consent = kept.lead, kept.lead.quote, kept.lead.consent
    row = {
        "id": lead.id,
        "made_at": _made_at(kept),
        "kind": lead.kind,
        "product": lead.product or "",
        **{detail: lead.contact.get(detail, "") for detail in ("name", "email", "phone", "address")},
        "reasons": " ".join(lead.reasons),
        "consent_wording": consent.wording,
        "consent_given_at": consent.given_at.isoformat(timespec="seconds"),
        "consent_given_by": consent.given_by,
        "consent_attested": "yes" if consent.attested else "no",
        "person": lead.person.key,
        "application": str(lead.application),
        "claimed_by": kept.claimed_by.key if kept.claimed_by else "",
        "deliveries": ", ".join(f"{name}: {state}" for name, state in sorted(kept.deliveries.items())),
        "facts": json.dumps(lead.facts, ensure_ascii=False),
    }
    if quote:
        row |= {"quote_id": quote.id, "valid_through": str(quote.valid_through), "rules_version": quote.rules_version}
    if quote and (option := quote.option(lead.selected or "")):
        row |= {"option": option.id, "annual": f"{option.annual:.2f}", "monthly": f"{option.monthly:.2f}"}
    return row


def _made_at(kept: KeptLead) -> str:
    return datetime.fromtimestamp(kept.made_at, UTC).isoformat(timespec="seconds")
