"""hfv battle --brief, and hfv replay --brief."""

import json

from server_tools import API, Chair, log_of
from typer.testing import CliRunner

from hfv.cli.app import app


def hfv(*arguments):
    result = CliRunner().invoke(app, [*map(str, arguments)])
    assert result.exit_code == 0, result.output
    return result.stdout


def test_brief_tells_what_the_table_tells(client, tmp_path):
    save = tmp_path / "battle.json"
    told = hfv("battle", "roadblock", "--seed", 1, "--brief", "--save", save)
    assert hfv("replay", save, "--brief") == told
    assert "rolled" not in told

    id = client.post(f"{API}/battles/import", content=save.read_bytes()).json()["id"]
    at_the_table = []
    for event in log_of(Chair(client, id).get()):
        at_the_table += [None] * event["opens"]
        at_the_table[-1] = event["line"] or at_the_table[-1]
    lines = [line["text"] for line in at_the_table if line]
    story = told[told.index("\nTurn ") : told.index("\nAt the end")]
    assert [row.strip() for row in story.splitlines() if row.startswith("  ")] == lines

    document = json.loads(hfv("replay", save, "--brief", "--json"))
    assert [line["text"] for line in document["story"]] == lines
    assert document.keys() - json.loads(hfv("replay", save, "--json")).keys() == {"story"}
