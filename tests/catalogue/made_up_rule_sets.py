"""Rule sets made at random from the whole format, and all that an accepted one must stand up to.

The test suite runs a few. For a long run: python benchmarks/rule_set_soak.py 500
"""

import tomllib
from random import Random
from typing import get_args

from msgspec import to_builtins
from odds.proofs import EFFECTS

from hfv import BadInput, Battle, make_bot
from hfv.battle.internals import state_of
from hfv.battle.scenario import parse_scenario
from hfv.catalogue.house_changes import changes_in, house_rules_file
from hfv.catalogue.numbers import known_numbers
from hfv.catalogue.rule_index import rule_index
from hfv.catalogue.rule_set_choices import changeable_tables
from hfv.catalogue.rulebook import stock_rulebook, with_house_rules
from hfv.model.causes import HitCause
from hfv.model.systems import Penalty
from hfv.referee.chances import one_odds

STOCK = stock_rulebook()
TABLES = changeable_tables(STOCK)
OWN = ["first", "second", "third"]
# These have no `roll`, so a table of results may give them and still come to an end.
ENDINGS = [id for id, each in STOCK.criticals.items() if not any(e.roll for e in each.effects)]
HOLD = {"chin": "light", "tail": "light", "head": "light", "left-body": "heavy"}


def made_up(seed):
    """Most are accepted. The rest go round in a circle, or break a limit."""
    pick = Random(seed)

    def effects(most):
        more = [{"roll": "own-results"}, {"save": "own-save"}, {"save": "speed-save"}]
        more.append({"modify": pick.choice(list(STOCK.tables)), "by": pick.choice([-9, -1, 2, 9])})
        return [
            pick.choice(pick.choice([EFFECTS, EFFECTS, more])) for _ in range(pick.randint(1, most))
        ]

    def entries(choices):
        return [pick.choice(choices) for _ in range(pick.choice([6, 11]))]

    def table(id):
        if STOCK.tables[id].purpose == "result":
            return entries(ENDINGS + OWN)
        return entries(TABLES[id] + OWN * 9 if STOCK.tables[id].purpose else TABLES[id])

    def system():
        causes = pick.sample(get_args(HitCause), pick.randint(0, 3))
        choices = [
            {"change": pick.choice(["armour", "handling", "max-speed", "braking"]), "by": -30},
            {"change": pick.choice(["acceleration", "max-speed", "kick-damage"]), "by": 100},
            {"modify": pick.choice(list(STOCK.tables)), "by": pick.choice([-2, 3])},
            {"modify": "damage-roll", "by": -1, "causes": causes},
            {"save": pick.choice(["own-save", "even-save", "speed-save"]), "causes": causes},
            {"waive": pick.choice(get_args(Penalty))},
            {"allow": "eject"},
        ]
        fits = {kind: {"cost": 1} for kind in ("hfv", "car", "bike")}
        return {"fits": fits, "effects": pick.sample(choices, 3)}

    numbers = [each for each in known_numbers().values() if isinstance(each.stock, int)]
    locations = [*TABLES["hit-location"], "head", "head", "skirt"]
    where = pick.choice(locations)
    return {
        "options": {"performance-chart": pick.choice(["off", "on"])},
        "numbers": {
            each.key: pick.choice([each.least, each.most, min(each.stock + 1, each.most)])
            for each in pick.sample(numbers, 10)
            if not each.key.startswith("turret")
        },
        "locations": {
            "head": {
                "armour-by": pick.choice([-20, -1, 3]),
                "armour": pick.choice(["body", "arms"]),
            },
            "skirt": {"low": True} | pick.choice([{}, {"side": "left"}]),
        },
        "tables": {
            **{id: table(id) for id in pick.sample(list(TABLES), 8)},
            **{id: table("hfv-leg") for id in ("hfv-head", "hfv-skirt", "hfv-leg")},
            "hit-location": entries(locations),
            "which-leg": entries(["left-leg", "right-leg", "skirt"]),
            "own-results": entries(ENDINGS + OWN[:1]),
            "own-save": entries(["holds", "fails"]),
        },
        "criticals": {
            **{id: {"effects": effects(3), "once": True} for id in OWN},
            "foot": {"effects": [{"save": "own-save"}, {"change": "handling", "by": -1}]},
            "controls": {"effects": [{"roll": "own-results"}]} if seed % 9 == 0 else {},
        },
        "mounts": {
            "chin": {"location": where, "arc": pick.choice([0, 90, 360]), "twin": "tail"},
            "tail": {"location": where, "rear": "light", "bonus": pick.randint(-6, 6)},
        },
        "chassis": {
            "own": {"based-on": "light-hfv", "payload": 9000, "damage": 30, "hard-points": HOLD},
            "interceptor": {"payload": 9000, "hard-points": {"hood": "massive"}},
        },
        "weapons": {
            "own-gun": {
                "based-on": "minigun",
                "damage": pick.randint(2, 9),
                "accuracy": 9,
                "shots": 30,
                "effects": [*effects(2), {"roll": "own-results"}][: pick.randint(1, 3)],
            },
            "own-dart": {"based-on": "minigun", "effects": [{"roll": "own-results"}]},
        },
        "rounds": {
            "own-round": {
                "name": "own round",
                "weapons": {"own-gun": {"damage": 6, "cost": 1}},
                "he": pick.random() < 0.5,
                "effects": effects(2),
            }
        },
        "systems": {"own-system": system()},
    }


def _costly(criticals, effects, tables=()):
    """Every critical on an HFV is one of these, and a weapon brings as much as it may."""
    faces = [*criticals] * 11
    columns = {id: faces[at : at + 11] for at, id in enumerate(("hfv-body", "hfv-arm", "hfv-leg"))}
    return {
        "numbers": {"fall-hits": 6},
        "tables": columns | dict(tables),
        "criticals": criticals,
        "weapons": {"worst": {"based-on": "chain-gun", "damage": 0, "effects": effects}},
    }


_MARKS = [{"change": figure, "by": -1} for figure in ("armour", "handling", "skill", "braking")]
# Rule sets at the limits.
COSTLIEST = {
    "most hits": _costly(
        {f"c{n}": {"effects": [{"hit": 0}, _MARKS[n % 4]], "once": True} for n in range(21)},
        [{"hit": 0}] * 3,
    ),
    "most rolls": _costly(
        {f"c{n}": {"effects": [_MARKS[n % 4]] * (n + 1)} for n in range(11)},
        [{"hit": 0}] * 3 + [{"roll": "own"}] * 6 + [{"check": "fall"}],
        {"own": [f"c{n}" for n in range(11)]},
    ),
}


def scenario_under(book, seed):
    """A small table, on which everything is soon in range."""
    pick = Random(seed)

    def armed(chassis, mounts):
        weapons = [{"mount": mount, "weapon": "own-gun"} for mount in mounts]
        weapons[0]["ammunition"] = "own-round"
        return {"name": chassis, "chassis": chassis, "systems": ["own-system"], "weapons": weapons}

    def side(name, x, heading):
        designs = [armed("own", HOLD), armed("interceptor", ["hood"])]
        designs.append(pick.choice(["picket", "outrider", "rifleman"]))
        units = [
            {"design": design, "at": [x, 25 + 25 * row], "heading": heading}
            for row, design in enumerate(designs)
        ]
        return {"name": name, "units": units}

    plan = {
        "name": "Made up",
        "turn-limit": 4,
        "table": {"width": 100, "depth": 100},
        "sides": [side("A", 30, 90), side("B", 70, 270)],
    }
    return parse_scenario(plan, book, "made up")


def accepted(seed):
    """Its rulebook, or None if it is refused as it should be: with a key, and a cause."""
    try:
        return with_house_rules(STOCK, made_up(seed), "made up")
    except BadInput as error:
        assert error.place.keys and error.cause, error
        return None


def check_it_is_told_and_written(book):
    assert all(change.words and change.figures for change in changes_in(book))
    again = with_house_rules(STOCK, tomllib.loads(house_rules_file(book).decode()), "again")
    assert changes_in(again) == changes_in(book)
    for section in "numbers", "profiles", "tables", "hard_points":
        assert to_builtins(getattr(again, section)) == to_builtins(getattr(book, section))


def check_it_plays(book, seed):
    battle, pick = Battle(scenario_under(book, seed), seed), Random(seed)
    bots = make_bot("standard"), make_bot("standard"), make_bot("random", seed)
    for _ in range(3000):
        if battle.over:
            break
        battle.apply(pick.choice(bots).choose(battle.view(battle.side_to_act)))
    assert battle.over
    assert {event.rule for event in battle.events} <= set(rule_index(book))
    assert state_of(Battle.from_bytes(battle.to_bytes())) == state_of(battle)
    return battle


def check_it_gives_odds(book, seed):
    target = Random(seed).choice(["own", "interceptor", "bike"])
    shot = {"weapon": "own-gun", "ammunition": "own-round", "target": target, "range": 4}
    harm = one_odds("shot", shot, book)
    assert sum(harm.damage.values()) == 1
    for check, flags in (("fall", {"speed": 30}), ("stand", {})):
        assert sum(one_odds(check, flags, book).outcomes.values()) == 1
    return harm
