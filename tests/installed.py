"""The installed `quotebot` command, run as an operator runs it."""

import json
import os
import signal
import subprocess
import sysconfig
import time
from http.client import HTTPConnection
from pathlib import Path

from tests.standins.redis import free_port

PROGRAM = Path(sysconfig.get_path("scripts")) / "quotebot"
ROOT = Path(__file__).parents[1]
CONVERSATIONS = ROOT / "tests/conversations"
PATIENCE_SECONDS = 120


def conversation(name):
    """The lines of tests/conversations/NAME.txt."""
    return (CONVERSATIONS / f"{name}.txt").read_text().splitlines()


class Quotebot:
    """Runs in `folder`, with nothing of the developer's environment. Keywords in capitals are settings."""

    def __init__(self, folder, guard):
        self.folder = folder
        self.servers = []
        self.env = {
            **{name: os.environ[name] for name in ("PATH", "SSL_CERT_FILE") if name in os.environ},
            "HOME": str(folder),
            "LANG": "C.UTF-8",
            "PYTHONPATH": str(guard),
            "QUOTEBOT_DATA_DIR": str(folder / "data"),
        }

    def environment(self, settings):
        """A setting of None is left out."""
        return {name: str(value) for name, value in (self.env | settings).items() if value is not None}

    def __call__(self, *args, input="", **settings):
        """Run to the end. Gives a CompletedProcess, with bytes for output if the input was bytes."""
        return subprocess.run(
            [PROGRAM, *map(str, args)],
            input=input,
            capture_output=True,
            encoding=None if isinstance(input, bytes) else "utf-8",
            cwd=self.folder,
            env=self.environment(settings),
            timeout=PATIENCE_SECONDS,
        )

    def chat(self, lines, **settings):
        """What `chat --json` says to each line."""
        done = self("chat", "--json", input="".join(f"{line}\n" for line in lines), **settings)
        assert done.returncode == 0, done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()]

    def serve(self, *args, wait=True, **settings):
        """Start `quotebot serve`. This blocks, so beside stand-ins on the test's own loop use `asyncio.to_thread`."""
        env = self.environment({"QUOTEBOT_PORT": free_port()} | settings)
        server = Server([PROGRAM, "serve", *args], env, self.folder / f"serve-{env['QUOTEBOT_PORT']}.log")
        self.servers.append(server)
        return server.start(wait=wait)


class Server:
    """After `stop` or `kill`, `start` brings it back on the same port and store."""

    def __init__(self, command, env, log_path):
        self.command, self.env, self.log_path = command, env, log_path
        self.port = int(env["QUOTEBOT_PORT"])
        self.url = f"http://127.0.0.1:{self.port}"

    def start(self, *, wait=True):
        with self.log_path.open("ab") as log:
            self.process = subprocess.Popen(
                self.command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, cwd=self.log_path.parent, env=self.env
            )
        if wait:
            self.wait_until_ready()
        return self

    def wait_until_ready(self):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self.status("/readyz") != 200:
            assert self.process.poll() is None, f"serve stopped:\n{self.log}"
            assert time.monotonic() < deadline, f"serve never became ready:\n{self.log}"
            time.sleep(0.05)

    def status(self, path):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)
        try:
            connection.request("GET", path)
            return connection.getresponse().status
        except OSError:
            return None
        finally:
            connection.close()

    @property
    def log(self):
        return self.log_path.read_text()

    def stop(self):
        """Send SIGTERM, and give the exit status."""
        self.process.send_signal(signal.SIGTERM)
        return self.process.wait(PATIENCE_SECONDS)

    def kill(self):
        self.process.kill()
        self.process.wait()
