"""Real redis-server processes on loopback: plain, durable, behind TLS, or as a Cluster."""

import os
import shutil
import socket
import subprocess
import time
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

import pytest
import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

HOST = "127.0.0.1"
PATIENCE_SECONDS = 60
SLOTS = 16384


def redis_server_program():
    if program := shutil.which("redis-server") or shutil.which("valkey-server"):
        return program
    missing = "REDIS WAS NOT TESTED: install redis-server 7.0 or newer (apt install redis-server, brew install redis)"
    if os.environ.get("CI"):
        pytest.fail(missing)
    pytest.skip(missing)


def free_port():
    """Left in TIME_WAIT, so that for a minute the system hands it to nobody else, yet a server can ask for it."""
    with socket.create_server((HOST, 0)) as listener, socket.create_connection(address := listener.getsockname()):
        listener.accept()[0].close()
    return address[1]


def wait_for(condition, what):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        try:
            if condition():
                return
        except redis.RedisError:
            pass
        time.sleep(0.02)
    raise TimeoutError(f"Gave up waiting for {what}")


class RedisServer:
    """One server. After `kill`, `start` brings it back on the same port and files.

    The default `options` are the least that `quotebot serve` accepts.
    """

    def __init__(self, folder, *, durable=False, tls=False, options=("--appendonly", "yes")):
        self.program = redis_server_program()
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.options = ["--bind", HOST, "--dir", str(self.folder), "--save", "", "--logfile", "redis.log", *options]
        if durable:
            self.options += ["--appendonly", "yes", "--appendfsync", "always"]
        if tls:
            certificate, key = self_signed(self.folder)
            self.options += ["--port", "0", "--tls-port", str(self.port), "--tls-auth-clients", "no"]
            self.options += ["--tls-cert-file", str(certificate), "--tls-key-file", str(key)]
            self.url = f"rediss://{HOST}:{self.port}?ssl_ca_certs={certificate}"
        else:
            self.options += ["--port", str(self.port)]
            self.url = f"redis://{HOST}:{self.port}"
        self.client = redis.Redis.from_url(self.url, decode_responses=True, protocol=2, retry=Retry(NoBackoff(), 0))
        self.process = None

    def start(self):
        self.process = subprocess.Popen([self.program, *self.options], stdout=subprocess.DEVNULL)
        wait_for(self._answers, "redis-server to start")
        return self

    def _answers(self):
        if self.process.poll() is not None:
            raise RuntimeError(f"redis-server stopped:\n{(self.folder / 'redis.log').read_text()}")
        return self.client.ping()

    def kill(self):
        self.client.close()
        if self.process:
            self.process.kill()
            self.process.wait()

    def flush(self):
        self.client.flushall()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()


class RedisCluster:
    """Three primaries, each with a replica that takes over about a second after the primary is lost."""

    def __init__(self, folder, *, durable=False):
        options = ["--cluster-enabled", "yes", "--cluster-node-timeout", "1000", "--repl-diskless-sync-delay", "0"]
        options += ["--cluster-replica-validity-factor", "0"]
        self.bus_ports = [free_port() for _ in range(6)]
        self.nodes = [
            RedisServer(Path(folder) / f"node{number}", durable=durable, options=[*options, "--cluster-port", str(bus)])
            for number, bus in enumerate(self.bus_ports)
        ]
        self.primaries, self.replicas = self.nodes[:3], self.nodes[3:]
        self.url = f"{self.nodes[0].url}?" + "&".join(f"addr={HOST}:{node.port}" for node in self.nodes[1:3])

    def __enter__(self):
        try:
            self._form()
        except BaseException:
            self.__exit__()
            raise
        return self

    def _form(self):
        for epoch, node in enumerate(self.nodes, start=1):
            node.start().client.execute_command("CLUSTER", "SET-CONFIG-EPOCH", epoch)
        for third, node in enumerate(self.primaries):
            slots = third * SLOTS // 3, (third + 1) * SLOTS // 3 - 1
            node.client.execute_command("CLUSTER", "ADDSLOTSRANGE", *slots)
        for position, node in enumerate(self.nodes):
            for other, bus in list(zip(self.nodes, self.bus_ports, strict=True))[:position]:
                node.client.execute_command("CLUSTER", "MEET", HOST, other.port, bus)
        for primary, replica in zip(self.primaries, self.replicas, strict=True):
            follow = ("CLUSTER", "REPLICATE", primary.client.execute_command("CLUSTER", "MYID"))
            wait_for(lambda node=replica, follow=follow: node.client.execute_command(*follow), "the nodes to meet")
        wait_for(self._formed, "the cluster to form")

    def _formed(self):
        views = [node.client.execute_command("CLUSTER", "NODES") for node in self.nodes]
        return (
            all(view.count("slave") == len(self.replicas) for view in views)
            and all("cluster_state:ok" in node.client.execute_command("CLUSTER", "INFO") for node in self.nodes)
            and all(node.client.info("replication").get("master_link_status") == "up" for node in self.replicas)
        )

    def __exit__(self, *_):
        for node in self.nodes:
            node.kill()


def self_signed(folder):
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string(f"CN=Quotebot tests {folder.name}")
    now = datetime.now(UTC)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(days=1), now + timedelta(days=1))
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address(HOST))]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    (folder / "redis.crt").write_bytes(certificate.public_bytes(pem))
    (folder / "redis.key").write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )
    return folder / "redis.crt", folder / "redis.key"
