"""Finding a port, saying where the server is, and running it."""

import asyncio
import errno
import socket
import webbrowser
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from threading import Thread
from urllib.parse import urlsplit

import platformdirs
import psutil  # type: ignore[import-untyped]
import segno
import uvicorn
from fastapi import FastAPI

from hfv.errors import BadInput
from hfv.web.app import create_app
from hfv.web.battles.jobs import warm_up
from hfv.web.gate import is_loopback
from hfv.web.settings import Settings
from hfv.web.workers import BOTS, ODDS

USUAL_PORT = 8040
PORTS_TRIED = 20


def listen(host: str, port: int | None) -> socket.socket:
    """On the port asked for, or else on the first free one from the usual."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    ports = range(USUAL_PORT, USUAL_PORT + PORTS_TRIED) if port is None else [port]
    for each in ports:
        try:
            listener = socket.create_server((host, each), family=family)
        except (OSError, TypeError) as error:
            if getattr(error, "errno", None) != errno.EADDRINUSE:
                raise BadInput(f"--host {host} --port {each}: cannot listen: {error}") from None
        else:
            # Or a reply's body waits 40 ms for its headers to be acknowledged.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise BadInput(f"--port {each}: it is in use, perhaps by another hfv; choose another")


def _address(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _network_addresses() -> list[str]:
    """This machine's, with that of a home network first."""
    found = [
        entry.address
        for entries in psutil.net_if_addrs().values()
        for entry in entries
        if entry.family == socket.AF_INET
    ]
    usable = [each for each in found if not (is_loopback(each) or ip_address(each).is_link_local)]
    return sorted(usable, key=lambda address: not address.startswith("192.168."))


def public_url(host: str, bound: str, port: int) -> str | None:
    """Where other devices reach a server that was asked for `host` and listens on `bound`."""
    if is_loopback(bound):
        return None
    everywhere = ip_address(bound).is_unspecified
    return _address([*_network_addresses(), "localhost"][0] if everywhere else host, port)


def _checked_url(url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(url.strip().lower())
        if parts.scheme in ("http", "https") and parts.hostname and parts.path in ("", "/"):
            return f"{parts.scheme}://{parts.netloc}"
    raise BadInput(f"--url {url}: give an address with no path, such as https://hfv.example.org")


class _Server(uvicorn.Server):
    def __init__(self, app: FastAPI) -> None:
        # No access log: the addresses in it would hold tokens.
        config = uvicorn.Config(app, log_level="warning", access_log=False)
        config.timeout_graceful_shutdown = 5
        config.timeout_keep_alive = 75  # longer than clients keep one, so none is closed in use
        super().__init__(config)
        self.app = app

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._warming = asyncio.gather(BOTS.run(warm_up), ODDS.run(warm_up), return_exceptions=True)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await self.app.state.host.close()
        await super().shutdown(sockets)
        BOTS.close()
        ODDS.close()


def run(host: str, port: int | None, data_dir: Path | None, url: str | None, browser: bool) -> None:
    url = url and _checked_url(url)
    with listen(host, port) as listener:
        bound, port = listener.getsockname()[:2]
        everywhere = ip_address(bound).is_unspecified
        here = _address(("::1" if ":" in bound else "127.0.0.1") if everywhere else bound, port)
        url = url or public_url(host, bound, port)
        folder = data_dir or platformdirs.user_data_path("hfv", appauthor=False)
        app = create_app(Settings(folder.expanduser(), url))
        key = f"/?token={app.state.db.owner_token()}" if url else "/"
        print(f"The table is at {here}{key}")
        if url:
            print(f"On other devices, the owner's link is {url}{key}")
            segno.make(url + key, micro=False).terminal(compact=True, border=2)
            print("Keep it to yourself. Friends get links of their own, from the start page.")
        print(f"Battles are kept in {app.state.db.path}. Press Ctrl+C to stop.", flush=True)
        if browser:
            Thread(target=webbrowser.open, args=(here + key,), daemon=True).start()
        with suppress(KeyboardInterrupt):
            _Server(app).run([listener])
