"""Ways to set up a rule or a small battle with scripted dice."""

from contextlib import contextmanager
from copy import copy

from hfv.battle.battle import Battle
from hfv.battle.internals import state_of
from hfv.battle.scenario import parse_scenario
from hfv.catalogue.designs import Design, Fitting, build_unit, load_design
from hfv.catalogue.rulebook import load_rulebook, stock_rulebook
from hfv.dice.scripted import ScriptedDice
from hfv.model.orders import Order
from hfv.rules.damage.criticals import column_at, part_struck
from hfv.rules.damage.old_damage import start_damaged
from hfv.rules.umpire import Umpire

KEPT_OF_CRITICALS = (
    "damage", "modifiers", "destroyed_legs", "max_speed_cap", "acceleration_cap", "braking_cap"
)  # fmt: skip


def unit(design="standard-hfv", weapons=None, id=0, **figures):
    """A stock design or bare chassis, off any board. `weapons` maps mounts to weapon ids."""
    book = stock_rulebook()
    if weapons:
        fittings = tuple(Fitting(mount, weapon) for mount, weapon in weapons.items())
        made = build_unit(Design(name=design, chassis=design, weapons=fittings), book, id)
    else:
        made = build_unit(load_design(design, book), book, id)
    return with_figures(made, figures)


def with_figures(made, figures):
    """Set fields of a record sheet outright.

    `criticals` are marked as old damage, and then only their modifiers and caps are kept, so
    that a test can give the figures apart.
    """
    if parts := figures.get("criticals"):
        marked = copy(made)
        start_damaged(marked, stock_rulebook(), 0, parts, "criticals")
        for name in KEPT_OF_CRITICALS:
            setattr(made, name, getattr(marked, name))
    for name, value in figures.items():
        if name != "criticals":
            setattr(made, name, value)
    return made


@contextmanager
def rolling(*faces, turn=1, phase=1, options=None, book=None):
    """An umpire with these dice. The test fails if the rules use fewer or more."""
    dice = ScriptedDice(faces)
    yield Umpire(dice, book or load_rulebook(options=options), turn, phase)
    dice.finish()


def part_at(ump, target, where):
    """Roll on the target matrix, and do nothing about it."""
    return part_struck(ump, target, column_at(ump, target, where))


def place(design, x, y, heading=0, speed=0, weapons=None, skill=None, **figures):
    """A unit for `arena`. `figures` are set on its record sheet before play starts."""
    if weapons:
        if isinstance(weapons, dict):
            weapons = [{"mount": mount, "weapon": weapon} for mount, weapon in weapons.items()]
        design = {"name": design, "chassis": design, "weapons": weapons}
    entry = {"design": design, "at": [x, y], "heading": heading, "speed": speed}
    return entry | ({"skill": skill} if skill else {}), figures


def arena(ours, theirs=None, dice=(), options=None, seed=1, side=None, book=None, **plan):
    """A battle on a paved table 400 cm square, played up to its first order with `dice`.

    Sides are A and B, and ids run in the order given. With no enemy given, an unarmed car
    is parked in a far corner. `side` adds keys to side A; `plan` adds keys to the scenario.
    """
    theirs = theirs or [place("renegade", 390, 390)]
    data = {
        "name": "Test",
        "table": {"width": 400, "depth": 400, "ground": "pavement"},
        "sides": [
            {"name": "A", "units": [entry for entry, _ in ours], **(side or {})},
            {"name": "B", "units": [entry for entry, _ in theirs]},
        ],
        **plan,
    }
    scenario = parse_scenario(data, book or stock_rulebook(), "test", options)
    for made, (_, figures) in zip(scenario.start.units, [*ours, *theirs], strict=False):
        with_figures(made, figures)
    battle = Battle(scenario, seed, begin=False)
    battle.begin(dice)
    return battle


def do(battle, action, *dice, **fields):
    """Give an order that must use exactly these dice. Ties in the order of play roll themselves."""
    return battle.apply(Order(action, **fields), dice)


def pass_until(battle, id, phase=None, turn=None):
    """Pass, using no dice, until this unit is to act (in this phase and turn, if given)."""
    while not (
        battle.acting.id == id and phase in (None, battle.phase) and turn in (None, battle.turn)
    ):
        do(battle, "pass")


def sheet(battle, id):
    """The engine's own record of a unit."""
    return state_of(battle).units[id]


def seen(battle, id):
    """The unit as a spectator sees it, with its place in centimetres."""
    return battle.view().units[id]
