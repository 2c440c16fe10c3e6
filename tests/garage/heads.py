"""A rule set with one of everything that the garage and the table must show."""

from server_tools import API, upload

HEADS = """
name = "Heads & <flames>"

[locations.head]
armour-by = -2

[tables]
hfv-head = ["blinded", "blinded", "blinded", "blinded", "blinded", "pilot"]
hit-location = { "2-5" = "left-leg", "6-8" = "body", "9-11" = "right-leg", "12" = "head" }

[criticals.blinded]
name = "Blinded"
effects = [{ modify = "hit-roll", by = -1 }]

[weapons.flamer]
based-on = "machine-gun-6mm"
name = "flamer"
class = "light"
range = 6
effects = [{ check = "fall" }]

[weapons.chain-gun]
range = 14

[chassis.scout]
based-on = "light-hfv"
name = "Scout HFV"
hard-points = { based-on = "hfv", head = "light", left-leg = "none", right-leg = "none" }
"""
FIREBUG = {
    "name": "Firebug",
    "chassis": "scout",
    "systems": ["ejector-seat"],
    "plastic-armour": {"body": 1},
    "weapons": [
        {"mount": "head", "weapon": "flamer"},
        {
            "mount": "left-arm",
            "weapon": "chain-gun",
            "ammunition": "depleted-uranium",
            "double-load": True,
        },
    ],
}


def keep_heads(http):
    """Its id. `http` is based at the server's root."""
    return http.post(f"{API}/rule-sets", json={"file": upload(HEADS)}).json()["id"]
