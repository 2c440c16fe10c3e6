"""Damaged rows and files, full disks, and backups."""

import re
import sqlite3
import subprocess
import sys
import tomllib
from contextlib import closing
from pathlib import Path

import pytest
from browser_tools import app_client
from server_tools import API, start, upload

from hfv.errors import BadInput
from hfv.storage import battles as battle_store
from hfv.storage import companions as companion_store
from hfv.storage.backups import back_up
from hfv.storage.database import FILE_NAME, Database
from hfv.web.battles import bot_turns, hosting

SAMPLES = Path(__file__).parents[2] / "samples"
SIDES = [{"name": name, "units": [{"design": "picket"}]} for name in "AB"]
SCENARIO = (SAMPLES / "scenario-1.toml").read_text(encoding="utf-8")


def make(client, route, name):
    bodies = {
        "companion": {"name": name, "sides": SIDES},
        "designs": {"design": {"name": name, "chassis": "light-hfv"}},
        "scenarios": {
            "file": upload(re.sub('(?m)^name = ".*"', f'name = "{name}"', SCENARIO, count=1))
        },
    }
    if route == "battles":
        players = {
            side["name"]: "here" for side in tomllib.loads(SCENARIO)["sides"]
        }  # no bot writes
        bodies[route] = {"scenario": make(client, "scenarios", name), "players": players}
    made = client.post(f"{API}/{route}", json=bodies[route])
    assert made.is_success, made.text
    return made.json()["id"]


def spoil(db, table, column, key, id, byte=b"\xff"):
    """The last byte, in each row of that thing."""
    with db.transaction() as sql:
        for row, old in sql.execute(
            f"SELECT rowid, {column} FROM {table} WHERE {key} = ?", (id,)
        ).fetchall():
            sql.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", (old[:-1] + byte, row))


@pytest.mark.parametrize(
    ("route", "key", "table", "column"),
    [
        ("battles", "battles", "battles", "progress"),
        ("companion", "battles", "companions", "summary"),
        ("designs", "designs", "designs", "design"),
        ("scenarios", "scenarios", "scenarios", "summary"),
    ],
)
def test_a_damaged_row_is_named_and_can_be_deleted_and_the_rest_are_listed(
    client, route, key, table, column
):
    sound, spoilt = make(client, route, "Sound"), make(client, route, "Spoilt")
    spoil(client.app.state.db, table, column, "id", spoilt)
    listing = client.get(f"{API}/{route}").json()
    assert [each["id"] for each in listing[key] if not each.get("stock")] == [sound]
    assert [(each["id"], each["name"]) for each in listing["damaged"]] == [(spoilt, "Spoilt")]
    assert client.delete(f"{API}/{route}/{spoilt}").status_code == 204
    assert client.get(f"{API}/{route}").json()["damaged"] == []


@pytest.mark.parametrize(
    ("route", "table", "column", "key", "said"),
    [
        ("battles", "battles", "progress", "id", "damaged"),
        ("battles", "openings", "save", "battle", "damaged"),
        ("battles", "steps", "entry", "battle", "damaged"),
        ("companion", "companions", "record", "id", "damaged"),
        ("companion", "companion_steps", "entry", "battle", "damaged"),
        ("designs", "designs", "design", "id", "damaged"),
        ("scenarios", "scenarios", "file", "id", "your scenario Spoilt"),
    ],
)
def test_opening_a_damaged_thing_gives_the_cause(tmp_path, route, table, column, key, said):
    with app_client(tmp_path) as client:
        id = make(client, route, "Spoilt")
        spoil(client.app.state.db, table, column, key, id)
    with app_client(tmp_path) as client:
        refusal = client.get(f"{API}/{route}/{id}")
        assert refusal.is_client_error
        assert said in refusal.json()["error"]
        assert client.delete(f"{API}/{route}/{id}").status_code == 204


@pytest.mark.parametrize(
    ("place", "content", "cause"),
    [
        (18, b"\x09", "readonly"),  # the header's write version, since root may write to any file
        (3 * 4096, b"\xff" * 4096, "it is damaged"),
    ],
    ids=["read-only", "damaged"],
)
def test_a_database_that_cannot_be_used_is_refused_at_once(tmp_path, place, content, cause):
    Database(tmp_path).close()
    with (tmp_path / FILE_NAME).open("r+b") as file:
        file.seek(place)
        file.write(content)
    with pytest.raises(BadInput, match=cause):
        Database(tmp_path)


def test_a_write_reaches_the_drive_itself(tmp_path):
    with closing(Database(tmp_path)) as db:
        assert [db.rows(f"PRAGMA {name}")[0][0] for name in ("fullfsync", "synchronous")] == [1, 2]


def test_a_database_is_copied_as_it_was_before_an_upgrade(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as sql:
        sql.executescript((SAMPLES / "database-1-mid-order.sql").read_text(encoding="utf-8"))
        before = list(sql.iterdump())
    for _ in range(2):
        Database(tmp_path).close()
    (copy,) = tmp_path.glob("hfv-before-upgrade-*")
    with closing(sqlite3.connect(copy)) as sql:
        assert list(sql.iterdump()) == before


def battles_in(backup, folder):
    """Restored as the manual says."""
    folder.mkdir()
    (folder / FILE_NAME).write_bytes(backup)
    with app_client(folder) as client:
        return [
            client.get(API + each["url"]).json()["name"]
            for each in client.get(f"{API}/battles").json()["battles"]
        ]


def test_a_backup_of_a_running_server_can_be_restored(own_server, tmp_path):
    start(own_server.http, "duel")
    command = [
        sys.executable,
        "-m",
        "hfv",
        "backup",
        tmp_path / "copy",
        "--data-dir",
        own_server.folder,
    ]
    assert [subprocess.run(command, capture_output=True).returncode for _ in range(2)] == [0, 2]
    assert battles_in((tmp_path / "copy").read_bytes(), tmp_path / "a") == ["Duel"]
    assert battles_in(own_server.api.get("/backup").content, tmp_path / "b") == ["Duel"]


def test_a_bot_plays_on_when_the_disk_has_room_again(client, monkeypatch):
    def full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    monkeypatch.setattr(bot_turns, "BETWEEN_TRIES", 0.05)
    monkeypatch.setattr(hosting, "LONGEST_WAIT", 1)
    with monkeypatch.context() as disk:
        disk.setattr(battle_store, "change", full)
        chair = start(client, "duel", players={"Red": "standard"})
        while not (stopped := chair.get(since=1, wait=True))["trouble"]:
            assert stopped["version"] == 1
        assert "disk is full" in stopped["trouble"]
    for _ in range(60):
        if (battle := chair.get(since=1, wait=True))["version"] > 1:
            break
    assert battle["version"] > 1


def test_a_companions_tap_reads_and_writes_only_its_last_steps(client):
    id = make(client, "companion", "Long")
    path, db = f"{API}/companion/{id}", client.app.state.db

    def send(route, **more):
        reply = client.post(
            f"{path}/{route}", json={"version": client.get(path).json()["version"], **more}
        )
        assert reply.is_success, reply.text
        return reply.json()

    def rows_changed_by_a_tap():
        with db.transaction() as sql:
            before = sql.total_changes
        send("answers", answers=["pass"])
        with db.transaction() as sql:
            return sql.total_changes - before

    logs, changed = [], []
    for _ in range(12):
        logs.append(client.get(f"{path}/log").json())
        changed.append(rows_changed_by_a_tap())
    assert max(changed[6:]) <= max(changed[:6])
    assert len(companion_store.load(db, id)[1].record.entries) == 2
    for log in reversed(logs):
        undone = send("undo")
        assert client.get(f"{path}/log").json() == log
    assert not undone["can_undo"]


def test_a_changed_figure_is_noticed_though_the_row_still_reads_well(client):
    id = make(client, "companion", "Spoilt")
    with client.app.state.db.transaction() as sql:
        (record,) = sql.execute("SELECT record FROM companions").fetchone()
        changed = record.replace(b'"points":40', b'"points":41', 1)
        sql.execute("UPDATE companions SET record = ?", (changed,))
    assert changed != record
    assert "damaged" in client.get(f"{API}/companion/{id}").json()["error"]


def test_a_row_whose_id_is_damaged_can_be_deleted(tmp_path):
    with app_client(tmp_path) as client:
        id = make(client, "designs", "Spoilt").encode()
    file = tmp_path / FILE_NAME
    file.write_bytes(file.read_bytes().replace(id, b"z" + id[1:], 1))
    with app_client(tmp_path) as client:
        listed = client.get(f"{API}/designs").json()["designs"][0]["id"]
        assert (listed[0], client.delete(f"{API}/designs/{listed}").status_code) == ("z", 204)


def test_a_damaged_database_makes_no_backup(tmp_path):
    Database(tmp_path).close()
    with (tmp_path / FILE_NAME).open("r+b") as file:
        file.seek(3 * 4096)
        file.write(b"\xff" * 4096)
    with pytest.raises(BadInput, match=r"damaged|malformed"):
        back_up(tmp_path / FILE_NAME, tmp_path / "copy")
    assert [path.name for path in tmp_path.iterdir()] == [FILE_NAME]
