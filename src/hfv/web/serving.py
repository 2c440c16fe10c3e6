"""Running the server, and saying where it is."""

import asyncio
import gc
import socket
import webbrowser
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from threading import Thread

import segno
import uvicorn
from fastapi import FastAPI

from hfv.storage.folder import InUse, claimed, data_folder
from hfv.web.addresses import checked_url, listen, public_urls, url_of
from hfv.web.app import create_app
from hfv.web.battles.jobs import warm_up
from hfv.web.settings import GUEST_PORT, Settings
from hfv.web.sharing import server_config
from hfv.web.workers import BOTS, ODDS


class _Server(uvicorn.Server):
    def __init__(self, app: FastAPI) -> None:
        super().__init__(server_config(app))
        self.app = app

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        gc.freeze()  # or each search for garbage would hold up a reply to go through every module
        self._warming = asyncio.gather(BOTS.run(warm_up), ODDS.run(warm_up), return_exceptions=True)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await self.app.state.sharing.close("home", "tunnel")
        await self.app.state.host.close()
        await super().shutdown(sockets)
        BOTS.close()
        ODDS.close()


def run(host: str, port: int | None, data_dir: Path | None, url: str | None, browser: bool) -> None:
    folder, urls = data_folder(data_dir), [checked_url(url)] if url else []
    guest_port = 0 if port == 0 else GUEST_PORT
    try:
        with claimed(folder) as link_file, listen(host, port) as listener:
            bound, port = listener.getsockname()[:2]
            everywhere = ip_address(bound).is_unspecified
            here = url_of(("::1" if ":" in bound else "127.0.0.1") if everywhere else bound, port)
            urls = urls or public_urls(host, bound, port)
            app = create_app(Settings(folder, urls[0] if urls else None, guest_port=guest_port))
            key = f"/?token={app.state.db.owner_token()}" if urls else "/"
            link_file.write_text(here + key, encoding="utf-8")
            print(f"The table is at {here}{key}")
            if urls:
                _tell_other_devices(urls, key, direct=not url)
            print(f"Battles are kept in {app.state.db.path}. Press Ctrl+C to stop.", flush=True)
            if browser:
                Thread(target=webbrowser.open, args=(here + key,), daemon=True).start()
            _serve(app, listener)
    except InUse as first:
        if not first.link:
            raise
        print(f"Another hfv is already serving the battles in {folder}.")
        print(f"Its table is at {first.link}")
        print("To start with other flags, stop that one first, or give this one a --data-dir.")
        if browser:
            webbrowser.open(first.link)


def _tell_other_devices(urls: list[str], key: str, direct: bool) -> None:
    print(f"On other devices, the owner's link is {urls[0]}{key}")
    segno.make(urls[0] + key, micro=False).terminal(compact=True, border=2)
    print("Keep it to yourself. Friends get links of their own, from the start page.")
    if direct:
        print("If it does not open, use the same network, and let Python through the firewall.")
    if urls[1:]:
        print(f"Or start again with --url and another of its addresses: {', '.join(urls[1:])}")


def _serve(app: FastAPI, listener: socket.socket) -> None:
    # Windows's usual loop stops listening for good when a client drops out as it connects
    # (python/cpython#93821).
    with (
        suppress(KeyboardInterrupt),
        asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as loop,
    ):
        loop.run(_Server(app).serve([listener]))
