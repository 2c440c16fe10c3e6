import asyncio
import mimetypes
import os
import signal
import socket
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from threading import Event

import httpx
import psutil
import pytest
import uvicorn
from browser_tools import Server, app_client
from harness import arena, place
from server_tools import API, Chair, hosted, log_of, start

from hfv.errors import BadInput
from hfv.storage import database
from hfv.storage.database import FILE_NAME, Database
from hfv.web import serving

SAMPLE = Path(__file__).parents[2] / "samples" / "database-1.sql"


def root_of(server):
    return httpx.Client(base_url=server.url, timeout=60, trust_env=False)


def standing_about():
    """Two HFVs that may pass for ever."""
    hfvs = [place("light-hfv", x, 50, skill=skill) for x, skill in ((50, 2), (300, 3))]
    return arena(hfvs[:1], hfvs[1:], **{"turn-limit": 200})


def test_after_kill_9_every_battle_is_at_its_last_acknowledged_order(own_server):
    http = root_of(own_server)
    chairs = [hosted(http, standing_about()) for _ in range(4)]
    gunner = place("standard-hfv", 100, 200, 90, 20, {"left-shoulder": "chain-gun"})
    typing = hosted(http, arena([gunner], [place("light-hfv", 140, 200)]), dice="typed", A="remote")
    seat = typing.guest("A")
    seat.order("shoot", mount="left-shoulder", target=1)
    asked = seat.do("/dice", faces=[6])["die"]
    busy = Event()

    def order_until_cut_off(chair):
        last = chair.get()
        with suppress(httpx.TransportError):
            while True:
                last = chair.do("/orders", version=last["version"], order={"action": "pass"})
                if last["step"] > 15:
                    busy.set()
        return last

    with ThreadPoolExecutor(len(chairs)) as pool:
        acknowledged = pool.map(order_until_cut_off, chairs)
        busy.wait(30)
        bots = start(http, "roadblock", players={"Walker": "standard"})
        workers = psutil.Process(own_server.process.pid).children()
        own_server.kill()
        acknowledged = list(acknowledged)
    own_server.restart()

    for chair, last in zip(chairs, acknowledged, strict=True):
        # An order may have been stored whose reply never came. Sending it again is safe.
        assert chair.get()["step"] - last["step"] in (0, 1)
        assert chair.get(f"/steps/{last['step']}")["position"] == last["position"]
        chair.post("/orders", version=last["version"], order={"action": "pass"})
        assert chair.get()["step"] == last["step"] + 1
    assert seat.get()["die"] == asked
    version = bots.get()["version"]
    assert bots.get(since=version, wait=True)["version"] > version
    _, alive = psutil.wait_procs(workers, timeout=0.1)
    assert workers and all(each.status() == psutil.STATUS_ZOMBIE for each in alive)
    http.close()


def test_with_a_public_address_it_prints_the_owners_link_and_a_qr_code_and_stops_cleanly(tmp_path):
    with Server(tmp_path, "--url", "http://localhost:9/") as server, root_of(server) as http:
        assert f"http://localhost:9/?token={server.token}" in server.greeting
        assert server.greeting.count("█") > 100
        assert http.get("/").status_code == 401
        assert server.api.get("/battles").status_code == 200
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(20) == 0
    with closing(Database(tmp_path)) as db:
        assert db.owner_token() == server.token


def serve(*flags):
    command = [sys.executable, "-m", "hfv", "serve", "--no-browser", *flags]
    return subprocess.run(command, capture_output=True, text=True, timeout=60)


def test_a_port_in_use_gets_a_message(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        refused = serve(f"--port={port}", f"--data-dir={tmp_path}")
    assert refused.returncode == 2
    assert f"--port {port}: it is in use" in refused.stderr


def test_a_second_server_on_a_folder_names_the_first_and_opens_its_page(
    own_server, monkeypatch, capsys
):
    opened = []
    monkeypatch.setattr(serving.webbrowser, "open", opened.append)
    serving.run("127.0.0.1", 0, own_server.folder, None, browser=True)
    assert opened == [f"{own_server.url}/"]
    assert f"Its table is at {own_server.url}/" in capsys.readouterr().out


def test_it_serves_on_the_selector_loop_where_another_is_the_usual(tmp_path, monkeypatch):
    class Proactor(asyncio.BaseEventLoop):
        pass

    async def note_the_loop(server, sockets):
        loops.append(asyncio.get_running_loop())

    loops = []
    monkeypatch.setattr(asyncio.events, "new_event_loop", Proactor)
    monkeypatch.setattr(uvicorn.Server, "serve", note_the_loop)
    with ThreadPoolExecutor() as pool:  # Playwright may have a loop running in this thread
        pool.submit(serving.run, "127.0.0.1", 0, tmp_path, None, browser=False).result()
    assert [type(loop) for loop in loops] == [asyncio.SelectorEventLoop]


def test_scripts_and_styles_keep_their_types_whatever_the_system_says(tmp_path):
    for ending in (".js", ".css"):
        mimetypes.add_type("text/plain", ending)
    with app_client(tmp_path) as client:
        types = [
            client.get(f"/static/{name}").headers["content-type"] for name in ("api.js", "base.css")
        ]
    assert [each.partition(";")[0] for each in types] == ["text/javascript", "text/css"]


def test_a_database_from_the_first_release_opens_and_plays_on(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as sql:
        sql.executescript(SAMPLE.read_text(encoding="utf-8"))
        (token,) = sql.execute("SELECT token FROM seats WHERE side = 'Walker'").fetchone()
    with app_client(tmp_path) as client:
        (listed,) = client.get(f"{API}/battles").json()["battles"]
        seat = Chair(client, listed["id"], token)
        battle = seat.get()
        assert (battle["name"], battle["die"]["reason"]) == ("First Steps", "To hit")
        assert log_of(battle)[0]["unit"] == "Rustbucket"
        assert seat.do("/dice", faces=[1])["step"] == battle["step"] + 1
        kept = client.get(f"{API}/scenarios").json()["scenarios"][-1]
        assert (kept["stock"], start(client, kept["id"]).get()["name"]) == (False, "Duel")


def test_a_newer_or_broken_database_is_left_alone_with_a_message(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as sql:
        sql.execute("PRAGMA user_version = 999")
    with pytest.raises(BadInput, match="upgrade hfv"):
        Database(tmp_path)
    (tmp_path / FILE_NAME).write_text("not a database, " * 20)
    with pytest.raises(BadInput, match="it is damaged"):
        Database(tmp_path)
    assert (tmp_path / FILE_NAME).read_text() == "not a database, " * 20


def test_a_migration_that_fails_changes_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "MIGRATIONS", tmp_path)
    (tmp_path / "001_good.sql").write_text("CREATE TABLE first (a);")
    (tmp_path / "002_bad.sql").write_text("CREATE TABLE second (a); nonsense;")
    with pytest.raises(BadInput):
        Database(tmp_path)
    (tmp_path / "002_bad.sql").write_text("CREATE TABLE second (a);")
    with closing(Database(tmp_path)) as db, db.transaction() as sql:
        assert sql.execute("PRAGMA user_version").fetchone()[0] == 2


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_other_users_cannot_read_the_database(tmp_path):
    with closing(Database(tmp_path)) as db:
        assert db.path.stat().st_mode & 0o077 == 0
