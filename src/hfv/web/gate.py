"""What every request must pass: its Host and Origin, its token, its rate and its size.

All is the owner's alone, except what `_open_to` lists. So a new route is private until it is
listed there.
"""

import re
from contextlib import suppress
from hmac import compare_digest
from ipaddress import ip_address
from time import monotonic
from urllib.parse import urlsplit

from fastapi import HTTPException, Request, Response
from fastapi.responses import PlainTextResponse, RedirectResponse
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from hfv.battle.saves import MAX_SAVE_BYTES
from hfv.campaign.file import MOST_BYTES
from hfv.storage import series
from hfv.storage.battles import Seat, seat_with
from hfv.storage.companions import guest_with
from hfv.storage.database import Database
from hfv.web.exchange import Refusal, reply
from hfv.web.settings import API, MAX_BODY_BYTES, Settings

OWNER_COOKIE = "hfv-owner"
GUEST_COOKIE = "hfv-guest"
COOKIE_SECONDS = 365 * 24 * 3600
# In the scope of a request that came to a listener for guests: the address that they know it by.
GUEST_SITE = "hfv.guest_site"
PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip")
MOST_CALLERS_KEPT = 10_000
IMPORT_LIMITS = {f"{API}/battles/import": MAX_SAVE_BYTES, f"{API}/campaigns/import": MOST_BYTES}
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data: blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "private, no-cache",
}


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host.lower() == "localhost"


def _open_to(db: Database, seat: Seat, path: str) -> bool:
    if battle := re.fullmatch(f"({API})?/(battles|companion)/(?P<id>[^/]+)(/.*)?", path):
        return series.opens(db, seat, battle["id"])
    return bool(re.fullmatch(f"/static/.*|/favicon.ico|({API})?/rules", path))


class Gate:
    """Leaves `request.state.seat`: the guest's seat, or None for the owner."""

    def __init__(self, app: ASGIApp, settings: Settings, db: Database) -> None:
        self.app = app
        self.settings = settings
        self.db = db
        self.owner_token = db.owner_token()
        self.allowances: dict[object, tuple[float, float]] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        request = Request(scope)
        extra = Response(headers=HEADERS)
        del extra.headers["content-length"]

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in extra.headers.items():
                    headers.setdefault(name, value)
            await send(message)

        app = self.app
        try:
            self._check_host(request)
            self._check_origin(request)
            seat = request.state.seat = await self._admit(request)
            receive = _limited(request, receive)
            token = request.query_params.get("token")
            if token and self._needs_token(request) and not scope["path"].startswith("/api/"):
                # A page's scripts, styles and links carry no token, so a cookie stands in.
                cookie = GUEST_COOKIE if seat else OWNER_COOKIE
                extra.set_cookie(cookie, token, COOKIE_SECONDS, httponly=True)
                if not seat and scope["path"] == "/":
                    app = RedirectResponse("/", 303)
        except HTTPException as error:
            app = _turned_away(request, error)
        await app(scope, receive, send_with_headers)

    def _site(self, request: Request) -> str | None:
        """What other devices call the listener that this came to, if it is open to them."""
        site: str | None = request.scope.get(GUEST_SITE, self.settings.public_url)
        return site

    def _needs_token(self, request: Request) -> bool:
        """A tunnel that is pointed at the owner's port by mistake connects from loopback too."""
        forwarded = any(name in request.headers for name in PROXY_HEADERS)
        return forwarded or self._site(request) is not None

    def _check_host(self, request: Request) -> None:
        """Another site can point a name of its own at this machine, but not a bare address."""
        site = self._site(request)
        with suppress(ValueError):
            host = urlsplit("//" + request.headers.get("host", "")).hostname or ""
            if is_loopback(host) or host == urlsplit(site or "").hostname:
                return
            if site is not None and ip_address(host):
                return
        fix = "see hfv serve --url"
        if GUEST_SITE in request.scope:
            fix = "its owner must paste the tunnel's address into the page"
        raise HTTPException(403, f"Host: this server does not go by that name; {fix}")

    def _check_origin(self, request: Request) -> None:
        origin = request.headers.get("origin")
        ours = (None, f"http://{request.headers['host']}", self._site(request) or None)
        if origin not in ours:
            raise HTTPException(403, "Origin: pages of other sites may not use this server")
        # Images and scripts are fetched with no Origin. Only a link may come from elsewhere.
        foreign = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if foreign and request.headers.get("sec-fetch-dest") != "document":
            raise HTTPException(403, "pages of other sites may not use this server")

    async def _admit(self, request: Request) -> Seat | None:
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        token = token if scheme.lower() == "bearer" else request.query_params.get("token", "")
        if self._is_the_owner(request, token):
            self._count(self.owner_token)
            return None
        token = token or request.cookies.get(GUEST_COOKIE, "")
        seat, may_open = await run_in_threadpool(self._guest, token, request.scope["path"])
        self._count(token if seat else request.client and request.client.host)
        if seat is None:
            why = "that link's token is not known here" if token else "this server needs a token"
            fix = "open the link that you were sent"
            if GUEST_SITE not in request.scope:
                fix += ", or the one that hfv printed"
            raise HTTPException(401, f"{why}; {fix}", {"WWW-Authenticate": "Bearer"})
        if not may_open:
            raise HTTPException(403, "your link is for one battle; this is for the server's owner")
        return seat

    def _guest(self, token: str, path: str) -> tuple[Seat | None, bool]:
        seat = seat_with(self.db, token) or guest_with(self.db, token)
        return seat, seat is not None and _open_to(self.db, seat, path)

    def _is_the_owner(self, request: Request, token: str) -> bool:
        if GUEST_SITE in request.scope:
            return False
        if not token and not self._needs_token(request):
            return True
        token = token or request.cookies.get(OWNER_COOKIE, "")
        return compare_digest(token.encode(errors="replace"), self.owner_token.encode())

    def _count(self, caller: object) -> None:
        """A token bucket for each link, and for each address that has none."""
        rate, burst, time = self.settings.requests_a_second, self.settings.burst, monotonic()
        if len(self.allowances) > MOST_CALLERS_KEPT:
            self.allowances.clear()
        left, then = self.allowances.get(caller, (burst, time))
        left = min(burst, left + (time - then) * rate)
        if left < 1:
            raise HTTPException(
                429, f"too many requests; the limit is {rate} a second", {"Retry-After": "1"}
            )
        self.allowances[caller] = left - 1, time


def _limited(request: Request, receive: Receive) -> Receive:
    """Refuse a large body by its declared length, or else as it arrives."""
    imports = IMPORT_LIMITS if request.state.seat is None else {}
    limit = imports.get(request.scope["path"], MAX_BODY_BYTES)
    too_large = HTTPException(413, f"the request is over the limit of {limit // 1_000_000:,} MB")
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and float(declared) > limit:
        raise too_large
    received = 0

    async def receive_within_limit() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > limit:
            raise too_large
        return message

    return receive_within_limit


def _turned_away(request: Request, error: HTTPException) -> Response:
    # Plain text, since the styles of a page would be turned away too.
    if request.scope["path"].startswith("/api/"):
        response = reply(Refusal(error.detail), error.status_code)
    else:
        response = PlainTextResponse(f"hfv: {error.detail}.", error.status_code)
    response.headers.update(error.headers or {})
    return response
