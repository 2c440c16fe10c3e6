"""Seeded random play with every invariant checked after every order.

The test suite runs a slice. For a long run: python tests/random_play.py 5000
With --equipped, every table has equipped designs, and every other one a rule set.
"""

import sys
from collections import Counter
from functools import cache
from itertools import combinations
from random import Random

from random_equipment import equipped, head_and_flamer

from hfv import BadInput, Battle, Order, load_scenario, make_bot, stock_scenarios
from hfv.battle.deployment import USUAL_SIZES
from hfv.battle.internals import board_of, state_of
from hfv.battle.scenario import parse_scenario
from hfv.board.geometry import overlap
from hfv.catalogue.designs import stock_design, stock_design_names
from hfv.catalogue.rule_index import rule_index
from hfv.catalogue.rulebook import stock_rulebook
from hfv.narration.phrases import MARKERS
from hfv.rules.goals import can_fight

HALF_A_MILLIMETRE = 5
OPTIONS = {
    "stand-roll": ["subtract", "add"],
    "arm-jam": ["next-turn", "this-turn"],
    "fall-speed": ["shunt", "head-on"],
    "shunt-hits": ["relative", "one"],
}
# Weighted towards the kinds that meet in awkward ways.
DESIGNS = [*stock_design_names(), *["outrider", "wasp", "rifleman", "picket", "cadet"] * 4]
# Other tests pick their seeds for what these bring about, so equipped designs are kept apart.
PLAIN_DESIGNS = [name for name in DESIGNS if not stock_design(name, stock_rulebook()).equipped]
EDGES = ["north", "east", "south", "west", None]  # with none, it is the nearest


def add_terms(plan, random, point):
    """Any goal, with teams, second aims, reinforcements, running and deployment zones."""
    sides, size = plan["sides"], plan["table"]["width"]
    plan["terrain"].append({"kind": "crate", "name": "the safe", "at": point(), "damage": 4})
    plan["zones"] = [{"name": name, "at": point(), "radius": size // 4} for name in "XY"]
    plan["at-turn-limit"] = random.choice(["draw", "draw", "B"])
    if len(sides) == 3 and random.random() < 0.5:
        sides[2]["team"] = "A"
    aims = [
        *("no-fall", "no-losses", {"aim": "win-by", "turn": 4}),
        *({"aim": aim, "target": "the safe"} for aim in ("spare", "take-out")),
    ]
    for side in sides:
        goals = ["eliminate", "hold", "destroy", "guard", "survive", "escape", "escort"]
        if side["name"] == "B" and "exit" in sides[0]:
            goals += ["stop"] * 5
        goal = side.setdefault("goal", random.choice(goals))
        if goal in ("destroy", "guard"):
            side["structures"] = ["the safe"]
        if goal in ("escape", "escort"):
            side["exit"] = "east"
        if goal == "escort":
            design = random.choice(["truck", "civilian-car", "civilian"])
            side["units"][0] |= {"design": design, "convoy": True}
        side["aims"] = random.sample(aims, random.randint(0, 2))
        side["home"] = random.choice([None, "west", "north"])
        side["runs-at"] = random.choice([None, 1, 50])
        side["deploy-in"] = random.choice([None, [point(), point()], [[0, 0], [size, size]]])
        for unit in side["units"]:
            if random.random() < 0.25:
                unit |= {"arrives": random.randint(1, 4), "edge": random.choice(EDGES)}
    if any(side["goal"] == "hold" for side in sides):
        plan["points-to-win"] = random.choice([None, 3])


def generated_scenario(seed, terms=False, equipment=False):
    """A small, crowded table, so that things collide. Units head roughly for the middle.

    `terms` adds the goals and other house rules for winning. `equipment` fits out the designs,
    and for an odd seed brings a rule set too.
    """
    random = Random(seed)
    book = head_and_flamer() if equipment and seed % 2 else stock_rulebook()
    size = random.choice([70, 100, 160])

    def point():
        return [random.randint(size // 5, size * 4 // 5) for _ in range(2)]

    def unit():
        design = random.choice(DESIGNS if equipment else PLAIN_DESIGNS)
        design = equipped(design, book, random) if equipment else design
        at = point()
        heading = (90 if at[0] < size / 2 else 270) + random.choice([0, 0, 0, 20, -45, 90, 180])
        speed = random.randint(0, 120)
        return {"design": design, "at": at, "heading": heading % 360, "speed": speed}

    def piece():
        kind = random.choice(list(USUAL_SIZES))
        made = {"kind": kind, "at": point(), "heading": random.choice([0, 90, 33])}
        if USUAL_SIZES[kind][2]:
            made["height-ft"] = random.choice([3, 4, 8, 20])
            made |= random.choice([{}, {"damage": 5}])
        return made

    passives = [kind for kind in MARKERS if kind not in USUAL_SIZES]
    plan = {
        "name": f"Generated {seed}",
        "turn-limit": 8,
        "table": {"width": size, "depth": size, "ground": random.choice(["open", "pavement"])},
        "options": {name: random.choice(values) for name, values in OPTIONS.items()},
        "areas": [
            {"ground": ground, "points": [point(), point(), point()]} for ground in ("bog", "rough")
        ],
        "terrain": [piece() for _ in range(random.randint(0, 5))],
        "markers": [{"kind": random.choice(passives), "at": point()} for _ in range(4)],
        "cargo": [{"name": "crate", "at": point(), "hands": random.choice([1, 2])}],
        "sides": [{"name": name, "units": []} for name in "ABC"[: random.choice([2, 2, 3])]],
    }
    plan["sides"][0] |= random.choice([{}, {"goal": "carry-off", "exit": "east"}])
    for side in plan["sides"]:
        side["units"] = [unit() for _ in range(random.randint(1, 5))]
    if terms:
        add_terms(plan, random, point)
    for _ in range(500):
        try:
            return parse_scenario(plan, book, "generated")
        except BadInput as error:
            # Mend whichever unit the message names.
            side, number = (int(part.split("]")[0]) - 1 for part in str(error).split("[")[1:3])
            entry = plan["sides"][side]["units"][number]
            if ".speed" in str(error):
                entry["speed"] //= 2
            else:
                entry["at"] = [random.randint(4, size - 4) for _ in range(2)]
    raise AssertionError("the generated table has no room for its units")


@cache
def stock(name):
    return load_scenario(name)


@cache
def rules_of(book):
    return set(rule_index(book))


def may_overlap(a, b):
    if a.kind == b.kind == "bike":
        return True
    hfv, other = (a, b) if a.kind == "hfv" else (b, a)
    return hfv.kind == "hfv" and hfv.posture == "upright" and other.kind in ("bike", "pedestrian")


def check_state(battle):
    board = board_of(battle)
    on_table = [unit for unit in board.fighters if not unit.gone]
    for unit in on_table:
        box = board.boxes[unit.id]
        assert 0 <= unit.speed <= 120, unit
        assert 0 <= unit.points <= unit.design.points, unit
        assert min(unit.handling, unit.acceleration, unit.max_speed, unit.skill) >= 0, unit
        assert all(armament.shots >= 0 for armament in unit.weapons), unit
        assert not (unit.in_ram or unit.toppling or unit.dropped), unit
        assert not (unit.speed and unit.posture == "crouched"), unit
        assert unit.posture != "fallen" or bool(unit.speed) == bool(unit.slides), unit
        if unit.kind == "hfv":
            assert unit.speed <= battle.scenario.start.units[unit.id].max_speed, unit
        assert not board.terrain.edge_crossed(box.x, box.y), unit
        for piece in board.terrain.near(box.x, box.y):
            solid = piece.stops_legs or (piece.stops_wheels and unit.kind in ("car", "bike"))
            if solid and board.is_standing(piece):
                assert not overlap(box, piece.box, HALF_A_MILLIMETRE), (unit.name, piece.name)
    for a, b in combinations(on_table, 2):
        if not may_overlap(a, b):
            assert not overlap(board.boxes[a.id], board.boxes[b.id], HALF_A_MILLIMETRE), (a, b)
    check_terms(battle)


def check_terms(battle):
    state, start = state_of(battle), battle.scenario.start
    for arrival in battle.scenario.victory.arrivals:
        unit = state.units[arrival.unit]
        assert unit.gone == "reserve" or state.turn >= arrival.turn, unit
        if unit.gone == "reserve":
            assert (unit.damage, unit.speed) == (start.units[unit.id].damage, 0), unit
            assert state.boxes[unit.id] == start.boxes[unit.id], unit
    score = battle.view().score
    assert all(side.done >= 0 and 0 <= side.share_lost <= 100 for side in score)
    if battle.over:
        assert battle.winner not in state.beaten
        assert all(aim.status != "open" for side in score for aim in side.aims)
    else:
        fighting = {unit.side for unit in state.units if can_fight(unit)} - {"", *state.beaten}
        assert any(fighting - {side.side, *side.allies} for side in score if side.side in fighting)


def play_checked(number, equipment=False):
    """Battle `number`: stock and generated tables alternate. Returns the finished battle."""
    names = stock_scenarios()
    stock_table = number % 3 == 0 and not equipment
    if stock_table:
        scenario = stock(names[number // 3 % len(names)])
    else:
        scenario = generated_scenario(number, number % 3 == 2, equipment)
    random = Random(number)
    whim, sense = make_bot("random", number), make_bot("standard")
    # Pure chance soon drives off the table, so most battles mix in some sense.
    share_of_whims = random.choice([1, 0.6, 0.3])
    battle = Battle(scenario, number, deploy=number % 2 == 1)
    concede_at = random.randint(0, 200)
    reload_at = random.randint(0, 40)
    twin, rules = None, rules_of(head_and_flamer() if equipment else stock_rulebook())
    for orders in range(20_000):
        check_state(battle)
        if battle.over:
            break
        if orders == reload_at:
            twin = Battle.from_bytes(battle.to_bytes())
            assert state_of(twin) == state_of(battle)
        bot = whim if random.random() < share_of_whims else sense
        order = bot.choose(battle.view(battle.side_to_act))
        if orders == concede_at and not stock_table:
            order = Order("concede")
        events = battle.apply(order)
        assert {event.rule for event in events} <= rules
        if twin:
            assert twin.apply(order) == events
    assert battle.over
    assert sum(len(event.dice) for event in battle.events) == state_of(battle).dice_rolled
    saved = battle.to_bytes()
    assert state_of(Battle.from_bytes(saved)) == state_of(battle)
    assert twin is None or twin.to_bytes() == saved
    return battle


if __name__ == "__main__":
    equipment = "--equipped" in sys.argv
    first, last = [0, *map(int, filter(str.isdigit, sys.argv[1:]))][-2:]
    tally, fired = Counter(), set()
    for number in range(first, last):
        try:
            battle = play_checked(number, equipment)
        except Exception as error:
            tally["failed"] += 1
            print(f"battle {number}: {type(error).__name__}: {str(error)[:300]}")
        else:
            tally.update(battles=1, activations=battle.activations, **{battle.ended_by: 1})
            fired |= {event.rule for event in battle.events}
    print(dict(tally), f"with events under {len(fired)} rules")
    sys.exit(bool(tally["failed"]))
