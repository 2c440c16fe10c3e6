"""Schemathesis over every route. HFV_FUZZ_EXAMPLES=200 looks harder than an ordinary run does."""

import os

import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from server_tools import API

EXAMPLES = int(os.environ.get("HFV_FUZZ_EXAMPLES", "5"))
DESIGN = {"name": "Fuzzed", "chassis": "light-hfv"}
SIDES = [{"name": name, "units": [{"design": "picket"}]} for name in ("A", "B")]
# Left to chance, nearly every request would stop at "there is no such thing".
THINGS = {
    "battles": {"scenario": "duel", "players": {"Blue": "here"}, "dice": "typed", "seed": 1},
    "designs": {"design": DESIGN},
    "companion": {"sides": SIDES},
    "rule-sets": {"data": {"name": "Fuzzed", "numbers": {"falls-on": 3}}},
    "campaigns": {"team": "longshanks", "seed": 1},
    "playtests": {"scenario": "first-steps", "battles": 2, "seed": 1},
}
NAMES = {"scenario": "first-steps", "design": DESIGN, "target": "picket"}
JOB = {"do": "start-job", "job": "1-easy", "force": [{"machine": 1, "pilot": 1}]}


def real_ids(client):
    ids = {"scenarios": "duel"}
    for kind, body in THINGS.items():
        made = client.post(f"{API}/{kind}", json=body)
        assert made.is_success, made.text
        ids[kind] = made.json()["id"]
    return ids


def make_plausible(case, client, ids):
    kind = case.path.split("/")[3]
    if "{id}" in case.path and kind in ids:
        case.path_parameters["id"] = ids[kind]
    if "{name}" in case.path:
        case.path_parameters["name"] = "shot"
    if isinstance(case.body, dict):
        case.body = case.body | {key: NAMES[key] for key in NAMES if key in case.body}
        if "version" in case.body and kind in ids:
            case.body["version"] = client.get(f"{API}/{kind}/{ids[kind]}").json().get("version")
        if "force" in case.body:
            case.body["force"] = [{"machine": 1, "pilot": 1}]
        if case.path.endswith("/campaigns/{id}/battle"):
            case.body["step"] = JOB
        if kind == "playtests" and case.path.endswith(kind):
            case.body["battles"] = 2


def test_no_request_gets_a_500(own_server):
    client = own_server.http
    schema = schemathesis.openapi.from_dict(client.get(f"{API}/openapi.json").json())
    # That one would open the server to the real network. test_sharing.py has one of its own.
    schema = schema.exclude(path=f"{API}/sharing/home")
    operations = [result.ok() for result in schema.get_all_operations()]
    ids = real_ids(client)
    faults, answered = {}, set()

    def fuzz(operation):
        modes = [operation.as_strategy(generation_mode=mode) for mode in GenerationMode]

        @settings(
            max_examples=EXAMPLES,
            derandomize=True,
            database=None,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(st.one_of(modes), st.integers(0, 3))
        def send(case, wildness):
            if wildness < 3:
                make_plausible(case, client, ids)
            response = case.call(base_url=own_server.url, timeout=60)
            if response.status_code >= 500:
                faults[operation.label] = case.path_parameters, case.query, case.body
            if response.status_code < 300:
                answered.add(operation.label)

        send()

    for operation in sorted(operations, key=lambda each: each.method.lower() == "delete"):
        fuzz(operation)
    assert not faults
    assert len(answered) > len(operations) / 2
