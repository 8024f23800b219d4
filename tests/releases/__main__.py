import asyncio
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from tests.releases.stored import write
from tests.standins.redis import RedisServer

folder = Path(__file__).parent / f"v{version('quotebot')}"
if folder.exists():
    sys.exit(f"{folder} exists. A release's fixtures are written once.")
with tempfile.TemporaryDirectory() as scratch, RedisServer(scratch) as redis:
    asyncio.run(write(folder, Path(scratch), redis))
print(f"Wrote {folder}")
