import gc
import os
from pathlib import Path

import pytest

from tests import loopback
from tests.installed import Quotebot
from tests.standins.redis import RedisServer, self_signed

pytest_plugins = ["tests.rate_book_fixtures", "tests.store_fixtures"]

loopback.bar_the_rest()
# Tests leave few cycles, and the default looks for them after every 700 allocations.
gc.set_threshold(50_000)

# A developer's own settings must not reach a test, and a proxy setting must not send its requests beyond loopback.
for name in list(os.environ):
    if name.startswith(("QUOTEBOT_", "SLACK_", "TEAMS_", "OPENAI_", "REDIS_URL")) or name.lower().endswith("_proxy"):
        del os.environ[name]


def pytest_collection_finish():
    """The collected tests stay in memory, and scanning them in each full collection slows every test."""
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _no_skips_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _no_skips_in_ci((yield))


def _no_skips_in_ci(report):
    if os.environ.get("CI") and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome, report.longrepr = "failed", f"A skip is a failure in CI. {report.longrepr[2]}"
    return report


@pytest.fixture(scope="session", autouse=True)
def _no_public_authorities(tmp_path_factory):
    """No test reaches a public host, and each HTTP client would otherwise load all of the system's certificates."""
    certificate, _key = self_signed(tmp_path_factory.mktemp("authority"))
    os.environ["SSL_CERT_FILE"] = str(certificate)


@pytest.fixture(scope="session")
def redis_server(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture
def redis_url(redis_server):
    redis_server.flush()
    return redis_server.url


@pytest.fixture(params=["sqlite", "redis"])
def either_store(request):
    """A value for REDIS_URL: the test runs once with None, and once with an empty Redis."""
    return request.getfixturevalue("redis_url") if request.param == "redis" else None


@pytest.fixture(scope="session")
def loopback_guard(tmp_path_factory):
    """A folder that, on PYTHONPATH, stops a child process from connecting beyond loopback."""
    folder = tmp_path_factory.mktemp("guard")
    (folder / "sitecustomize.py").write_text(f"{Path(loopback.__file__).read_text()}\n\nbar_the_rest()\n")
    return folder


@pytest.fixture
def quotebot(tmp_path, loopback_guard):
    program = Quotebot(tmp_path, loopback_guard)
    yield program
    for server in program.servers:
        server.kill()


@pytest.fixture
def serve(quotebot):
    return quotebot.serve
