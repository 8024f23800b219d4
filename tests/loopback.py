"""Bars connections and name lookups beyond loopback, in the tests and in the programs that they start."""

import sys
from ipaddress import ip_address


class BeyondLoopback(OSError):
    pass


def is_loopback(host):
    name = host.decode() if isinstance(host, bytes) else host
    try:
        return name == "localhost" or ip_address(name).is_loopback
    except ValueError:
        return False


def audit(event, args):
    if event in ("socket.connect", "socket.sendto") and isinstance(args[1], tuple):
        host = args[1][0]
    elif event in ("socket.getaddrinfo", "socket.gethostbyname") and args[0]:
        host = args[0]
    else:
        return
    if not is_loopback(host):
        raise BeyondLoopback(f"Tests may not reach {host}: only loopback is allowed")


def bar_the_rest():
    sys.addaudithook(audit)
