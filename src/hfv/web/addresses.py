"""Where a server listens, and where other devices reach it."""

import errno
import re
import socket
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import ip_address, ip_interface
from urllib.parse import urlsplit

import psutil  # type: ignore[import-untyped]

from hfv.errors import BadInput
from hfv.web.gate import is_loopback

USUAL_PORT = 8040
PORTS_TRIED = 20
DEFAULT_PORTS = {"http": 80, "https": 443}
# Windows keeps whole ranges of ports for Hyper-V and WSL, and refuses those as forbidden.
PORT_TROUBLES = {errno.EADDRINUSE: "it is in use", errno.EACCES: "the system does not allow it"}
# The router's address, in the routing table as Linux, macOS and Windows print it.
DEFAULT_ROUTE = re.compile(r"^\s*(?:default(?: via)?|0\.0\.0\.0\s+0\.0\.0\.0)\s+([\d.]+)\s", re.M)


def ports_from(first: int) -> Sequence[int]:
    """0 stands for any free port."""
    return range(first, first + PORTS_TRIED) if first else [0]


def first_free(host: str, ports: Sequence[int]) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for port in ports[:-1]:
        try:
            return _listen_at(host, port, family)
        except OSError as error:
            if error.errno not in PORT_TROUBLES:
                raise
    return _listen_at(host, ports[-1], family)


def _listen_at(host: str, port: int, family: socket.AddressFamily) -> socket.socket:
    listener = socket.create_server((host, port), family=family)
    # Or a reply's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def listen(host: str, port: int | None) -> socket.socket:
    """On the port asked for, or else on the first free one from the usual."""
    ports = ports_from(USUAL_PORT) if port is None else [port]
    try:
        return first_free(host, ports)
    except (OSError, TypeError) as error:
        if trouble := PORT_TROUBLES.get(getattr(error, "errno", 0)):
            raise BadInput(f"--port {ports[-1]}: {trouble}; choose another") from None
        raise BadInput(f"--host {host} --port {ports[0]}: cannot listen: {error}") from None


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _routers() -> list[str]:
    command = ["ip", "-4", "route"] if sys.platform == "linux" else ["netstat", "-rn"]
    with suppress(OSError, subprocess.SubprocessError):
        table = subprocess.run(command, capture_output=True, timeout=5, check=False).stdout
        return DEFAULT_ROUTE.findall(table.decode(errors="replace"))
    return []


def network_addresses() -> list[str]:
    """This machine's. First is the one beside the router, since a virtual machine's has none."""
    routers = [ip_address(each) for each in _routers()]
    found = [
        ip_interface(f"{entry.address}/{entry.netmask or 32}")
        for entries in psutil.net_if_addrs().values()
        for entry in entries
        if entry.family == socket.AF_INET
    ]
    found.sort(
        key=lambda each: (
            not any(router in each.network for router in routers),
            not str(each).startswith("192.168."),
        )
    )
    return [str(each.ip) for each in found if not (each.is_loopback or each.is_link_local)]


def public_urls(host: str, bound: str, port: int) -> list[str]:
    """Where other devices may reach a server that was asked for `host` and listens on `bound`."""
    if is_loopback(bound):
        return []
    everywhere = ip_address(bound).is_unspecified
    hosts = (network_addresses() or ["localhost"]) if everywhere else [host]
    return [url_of(each, port) for each in hosts]


def checked_url(url: str, called: str = "--url") -> str:
    """As a browser writes it in Origin, which leaves out a default port."""
    fault = "that is not a web address"
    with suppress(ValueError):
        parts = urlsplit(url.strip().lower())
        if parts.scheme not in DEFAULT_PORTS:
            fault = "it must start with https:// or http://"
        elif parts.path not in ("", "/"):
            fault = "it can have no path after the name"
        elif parts.hostname:
            usual = parts.port == DEFAULT_PORTS[parts.scheme]
            return f"{parts.scheme}://{parts.netloc.rpartition(':')[0] if usual else parts.netloc}"
    raise BadInput(f"{called} {url}: {fault}; give one such as https://hfv.example.org")
