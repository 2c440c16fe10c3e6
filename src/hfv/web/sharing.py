"""Letting in other devices while the server runs.

Guests get listeners of their own: one on the home network, and one on loopback for a tunnel to
point at. Nothing that comes through either is ever the owner's, whatever address or token it has.
"""

import asyncio
import re
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import ip_address
from typing import Annotated, Literal
from urllib.parse import urlsplit

import uvicorn
from fastapi import APIRouter, Depends, Request, Response
from msgspec import Meta, Struct
from starlette.concurrency import run_in_threadpool
from starlette.types import ASGIApp, Receive, Scope, Send

from hfv.errors import BadInput
from hfv.storage.database import Conflict
from hfv.web import addresses
from hfv.web.exchange import body, documented, reply
from hfv.web.gate import GUEST_SITE, is_loopback
from hfv.web.settings import Settings

api = APIRouter(prefix="/sharing", tags=["sharing"])

Way = Literal["home", "tunnel"]
NO_NETWORK = "this computer is on no home network; join one by Wi-Fi or cable, and try again"


def server_config(app: ASGIApp) -> uvicorn.Config:
    # No access log: the addresses in it would hold tokens.
    config = uvicorn.Config(app, log_level="warning", access_log=False)
    config.timeout_graceful_shutdown = 5
    config.timeout_keep_alive = 75  # longer than clients keep one, so none is closed in use
    return config


class GuestListener(uvicorn.Server):
    """Serves the app on one more socket, and marks each request as a guest's."""

    def __init__(self, app: ASGIApp, listener: socket.socket) -> None:
        config = server_config(self._admit)
        config.interface, config.lifespan, config.ws = "asgi3", "off", "none"
        super().__init__(config)
        self.app = app
        self.host, self.port = listener.getsockname()[:2]
        self.address = addresses.url_of(self.host, self.port)
        self.site = ""  # what guests call it; not known for a tunnel until the owner says
        self._serving = asyncio.create_task(self.serve([listener]))

    async def _admit(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self.should_exit:
            self._hang_up()
        else:
            await self.app({**scope, GUEST_SITE: self.site}, receive, send)

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # Ctrl+C is for the main server

    def _hang_up(self) -> None:
        for connection in list(self.server_state.connections):
            connection.transport.abort()

    async def close(self) -> None:
        """Also cuts off whoever is waiting for news."""
        while not (self.started or self._serving.done()):
            await asyncio.sleep(0)
        self.should_exit = self.force_exit = True
        for server in self.servers:
            server.close()
        self._hang_up()
        await self._serving


class SharingState(Struct):
    started_at: str | None  # where --host or --url has opened it for as long as it runs
    home: str | None  # where the home network reaches it, while that is let in
    addresses: list[str]  # this computer's on home networks, as last looked up
    tunnel_target: str | None  # what a tunnel must point at, while one is let in
    tunnel: str | None  # the tunnel's own address, once it has been given


class Sharing:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self.app = app
        self.settings = settings
        self._listeners: dict[Way, GuestListener] = {}
        self._addresses: list[str] = []
        self._ports: dict[Way, int] = {}  # the last used, so that links work again on reopening
        self._changing = asyncio.Lock()

    def state(self) -> SharingState:
        home, tunnel = self._listeners.get("home"), self._listeners.get("tunnel")
        return SharingState(
            self.settings.public_url,
            home.site if home else None,
            self._addresses,
            tunnel.address if tunnel else None,
            (tunnel.site or None) if tunnel else None,
        )

    def _listen(self, way: Way, host: str) -> GuestListener:
        ports = addresses.ports_from(self.settings.guest_port)
        try:
            listener = addresses.first_free(host, [self._ports.get(way, ports[0]), *ports])
        except OSError as error:
            raise Conflict(f"cannot let anybody in at {host}: {error.strerror}") from None
        self._listeners[way] = made = GuestListener(self.app, listener)
        self._ports[way] = made.port
        return made

    async def open_home(self, address: str | None) -> None:
        async with self._changing:
            found = await run_in_threadpool(addresses.network_addresses)
            # An address on the internet itself would let in far more than the button says.
            self._addresses = [each for each in found if not ip_address(each).is_global]
            if not self._addresses:
                raise Conflict(NO_NETWORK)
            if address and address not in self._addresses:
                raise BadInput(f"address: this computer has only {', '.join(self._addresses)}")
            now = self._listeners.get("home")
            if now and now.host in ([address] if address else self._addresses):
                return
            await self._close("home")
            listener = self._listen("home", address or self._addresses[0])
            listener.site = listener.address

    async def open_tunnel(self, url: str | None) -> None:
        site = _tunnel_site(url) if url is not None else None
        async with self._changing:
            listener = self._listeners.get("tunnel") or self._listen("tunnel", "127.0.0.1")
            listener.site = site or listener.site

    async def _close(self, way: Way) -> None:
        if listener := self._listeners.pop(way, None):
            await listener.close()

    async def close(self, *ways: Way) -> None:
        async with self._changing:
            for way in ways:
                await self._close(way)


def _tunnel_site(pasted: str) -> str:
    """Tunnels print their address in a box, whose sides are easily copied with it."""
    url = addresses.checked_url(pasted.strip(" |\t\r\n"), "the tunnel's address")
    if not re.fullmatch(r"https?://[a-z\d.-]+(:\d+)?", url):
        raise BadInput("that is not a web address; give only the one that the tunnel printed")
    if is_loopback(urlsplit(url).hostname or ""):
        raise BadInput("that address is this computer's own; give the one that the tunnel printed")
    return url


async def _sharing(request: Request) -> Sharing:
    sharing: Sharing = request.app.state.sharing
    return sharing


Shared = Annotated[Sharing, Depends(_sharing)]


def site_for_guests(request: Request) -> tuple[str, bool]:
    """What a link must start with, and whether other devices can open it."""
    state = request.app.state.sharing.state()
    site = request.scope.get(GUEST_SITE) or state.tunnel or state.home or state.started_at
    return site or str(request.base_url).rstrip("/"), bool(site)


class HomeNetwork(Struct):
    address: Annotated[str, Meta(max_length=45)] | None = None  # by default, beside the router


class Tunnel(Struct):
    url: Annotated[str, Meta(max_length=300)] | None = None


@api.get("", openapi_extra=documented(gives=SharingState))
async def get_sharing(sharing: Shared) -> Response:
    """Where other devices are let in."""
    return reply(sharing.state())


@api.put("/home", openapi_extra=documented(HomeNetwork, SharingState))
async def let_in_home_network(
    given: Annotated[HomeNetwork, body(HomeNetwork)], sharing: Shared
) -> Response:
    """Let devices on the home network use guests' links, until it is closed or hfv stops."""
    await sharing.open_home(given.address)
    return reply(sharing.state())


@api.put("/tunnel", openapi_extra=documented(Tunnel, SharingState))
async def let_in_tunnel(given: Annotated[Tunnel, body(Tunnel)], sharing: Shared) -> Response:
    """Open a port on loopback for a tunnel. Send it again with the tunnel's `url`, once known."""
    await sharing.open_tunnel(given.url)
    return reply(sharing.state())


@api.delete("/{way}", status_code=204)
async def stop_sharing(way: Way, sharing: Shared) -> Response:
    """Stop listening there, and cut off those who are connected."""
    await sharing.close(way)
    return Response(status_code=204)
