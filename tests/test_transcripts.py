"""Whole battles and odds, word for word, through the public API alone.

After a change that is meant, rewrite them and read the diff: python tests/test_transcripts.py
"""

from difflib import unified_diff
from fractions import Fraction
from hashlib import sha256
from pathlib import Path

import pytest

from hfv import BadInput, Battle, check_odds, load_scenario, make_bot, stock_scenarios

FOLDER = Path(__file__).with_name("transcripts")
# A stock scenario or a file in that folder, and its seed.
BATTLES = {
    "first-steps": 477,
    "duel": 333,
    "field-trial": 460,
    "pacification": 12,
    "crowded-a": 1,
    "crowded-b": 1,
}
# A check, then its flags. A flag with no value is a switch.
QUESTIONS = """
fall speed=30
fall speed=45 handling=2 adverse
stand damaged
stand hip handling=3
stand leg-frozen stand-roll=add
hazard speed=62 limit=50 braking=10
hazard speed=80 limit=30 braking=30 skill=0
control speed=45
control speed=90 car handling=3
bike-through hfv-speed=30
pedestrian-through hfv-speed=20
critical location=body
critical location=arm
critical location=leg
shot weapon=machine-gun-6mm range=5 aim=left-arm target=light-hfv
shot weapon=chain-gun range=3 target=picket target-speed=30
shot weapon=chain-gun range=3 target=picket target-speed=30 target-lost=25
shot weapon=heavy-laser range=2 aim=left-leg target=lancer target-speed=45 target-critical=hip
shot weapon=missile-pod range=6 target=bombard target-posture=crouched
shot weapon=cannon-75mm range=4 target=cadet target-posture=fallen target-lost=28
shot weapon=rpg range=2 firer=pedestrian target=constable target-critical=leg-frozen,foot
shot weapon=autocannon-15mm range=4 firer=car target=patrol target-speed=80 facing=rear
shot weapon=grenade-launcher-40mm range=3 target=walker-hunter target-lost=10 target-critical=fuel
shot weapon=combat-laser range=5 modifier=-1 target=wasp target-speed=60 facing=side
shot weapon=rifle range=1 target=rifleman
punch target=picket target-speed=20
punch no-hand skill=5 target=stock-basic target-critical=engine
kick target=outrider target-speed=40
kick speed=30 target=lancer target-speed=25 target-critical=controls
ram rammer=interceptor speed=20 target=heavy-hfv
ram rammer=renegade speed=15 target=cadet target-speed=20 target-critical=hip
ram rammer=patrol speed=70 kind=shunt target=picket target-speed=30
ram rammer=patrol speed=70 kind=shunt target=picket target-speed=30 shunt-hits=one
ram rammer=patrol speed=25 target=lancer target-speed=15 fall-speed=head-on
ram rammer=picket speed=30 kind=side-on target=renegade target-speed=40
ram rammer=wasp speed=40 target=stevedore target-speed=10
ram rammer=interceptor speed=60 kind=shunt target=wasp target-speed=30
ram rammer=renegade speed=30 target=rifleman
ram rammer=rifleman speed=5 target=picket
shot weapon=rifle range=1 target=wasp target-critical=hip
"""
OPTIONS = ("stand-roll", "arm-jam", "fall-speed", "shunt-hits")
ORDER_FIELDS = ("mph", "degrees", "cm", "side", "manoeuvre", "mount", "target", "aim", "item")
LONGEST_FRACTION = 40


def order_words(order, view):
    given = {name: getattr(order, name) for name in ORDER_FIELDS if getattr(order, name)}
    if order.target is not None:
        given["target"] = view.units[order.target].name
    if order.item is not None:
        given["item"] = order.item
    return " ".join([order.action, *(f"{name}={value}" for name, value in given.items())])


def event_lines(events):
    for event in events:
        who = f"{event.unit}: " if event.unit else ""
        yield f"    {who}{event.text}  [{event.rule}]"


def place(thing):
    return f"({thing.x:.2f}, {thing.y:.2f})"


def sheet_lines(unit):
    flags = ("out_of_control", "wrecked", "out_of_fight")
    state = [unit.posture, *(flag.replace("_", " ") for flag in flags if getattr(unit, flag))]
    state += [f"gone ({unit.gone})"] if unit.gone else []
    yield (
        f"{unit.name} ({unit.side or 'terrain'}): {unit.points} of {unit.full_points} points, "
        f"{unit.speed} mph at {place(unit)} heading {unit.heading}, {', '.join(state)}"
    )
    yield (
        f"    armour {unit.armour}, max speed {unit.max_speed}, acceleration {unit.acceleration}, "
        f"braking {unit.braking}, handling {unit.handling}, skill {unit.skill}"
    )
    lists = {
        "weapons": [weapon_words(weapon) for weapon in unit.weapons],
        "criticals": [f"{where} {part}" for where, part in unit.criticals],
        "conditions": unit.conditions,
        "cargo": unit.cargo,
    }
    yield from (f"    {name}: {'; '.join(each)}" for name, each in lists.items() if each)


def weapon_words(weapon):
    shots = [] if weapon.shots is None else [f"{weapon.shots} left"]
    faults = [flag for flag in ("damaged", "jammed", "locked_on") if getattr(weapon, flag)]
    return ", ".join([f"{weapon.mount} {weapon.weapon}", *shots, *faults])


def battle_lines(name, seed):
    scenario = load_scenario(name if name in stock_scenarios() else str(FOLDER / f"{name}.toml"))
    battle, bot = Battle(scenario, seed), make_bot("standard", seed)
    yield f"{scenario.name}, seed {seed}, standard bots. Each order starts with its turn.phase."
    yield ""
    yield from event_lines(battle.events)
    while not battle.over:
        view = battle.view(battle.side_to_act)
        order = bot.choose(view)
        yield f"{view.turn}.{view.phase} {view.acting.name}: {order_words(order, view)}"
        yield from event_lines(battle.apply(order))
    yield ""
    yield f"Winner: {battle.winner or 'none'}, by {battle.ended_by}"
    yield ""
    view = battle.view()
    for unit in view.units:
        yield from sheet_lines(battle.view(unit.side or None).units[unit.id])
    for marker in view.markers:
        yield f"Marker {marker.id}: {marker.kind or 'face down'} at {place(marker)}"
    for item in view.items:
        yield f"Item {item.id}: {item.name} at {place(item)}"


def exactly(number):
    """A fraction too long to read is given in decimals, with a digest that still pins it."""
    text = str(Fraction(number))
    if len(text) <= LONGEST_FRACTION:
        return text
    return f"{float(number):.10f} (#{sha256(text.encode()).hexdigest()[:8]})"


def answer_lines(question):
    check, *words = question.split()
    flags, options = {}, {}
    for name, _, value in (word.partition("=") for word in words):
        if name in OPTIONS:
            options[name] = value
        else:
            number = value.lstrip("-").isdigit()
            flags[name.replace("-", "_")] = int(value) if number else value or True
    try:
        odds = check_odds(check, options=options, **flags)
    except BadInput as error:
        yield f"refused: {error}"
        return
    if not odds.exact:
        yield "an estimate"
    if check in ("shot", "ram", "punch", "kick"):
        chances = {name: getattr(odds, name) for name in ("hit", "critical", "falls", "destroyed")}
        chances["unharmed"] = odds.damage.get(0, 0)
        chances["mean damage"] = sum(points * chance for points, chance in odds.damage.items())
    else:
        chances = odds.outcomes
    yield from (f"{name}: {exactly(chance)}" for name, chance in chances.items())


def odds_lines():
    for question in QUESTIONS.strip().splitlines():
        yield question
        yield from (f"    {line}" for line in answer_lines(question))


def transcript(name):
    return list(odds_lines() if name == "odds" else battle_lines(name, BATTLES[name]))


NAMES = [*BATTLES, "odds"]


@pytest.mark.parametrize("name", NAMES)
def test_it_goes_as_its_transcript_says(name):
    kept = (FOLDER / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    if diff := list(unified_diff(kept, transcript(name), f"{name}.txt", "now", lineterm="")):
        advice = "If this is meant, run: python tests/test_transcripts.py"
        pytest.fail("\n".join([*diff, "", advice]), pytrace=False)


if __name__ == "__main__":
    for name in NAMES:
        text = "".join(f"{line}\n" for line in transcript(name))
        (FOLDER / f"{name}.txt").write_text(text, encoding="utf-8", newline="\n")
