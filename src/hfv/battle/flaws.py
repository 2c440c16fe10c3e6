"""What is wrong with a scenario that can still be played, such as a goal that cannot be met.

The quick-battle editor refuses these. A file that has one opens all the same, with a warning.
"""

from collections.abc import Iterator

from hfv.battle.deployment import why_off_table
from hfv.battle.plan import Point, SidePlan, TablePlan
from hfv.battle.reachability import Ways
from hfv.battle.scenario import Scenario
from hfv.board.board import Board
from hfv.board.geometry import distance_to
from hfv.catalogue.designs import Design
from hfv.dice.sources import Dice
from hfv.errors import BadInput, Place, within
from hfv.model.equipment import SIDES, Cargo
from hfv.model.events import NOBODY
from hfv.model.state import Item
from hfv.model.unit import Unit
from hfv.rules.characteristics import is_immobile
from hfv.rules.hands import hand_mounts, has_working_hand, why_arm_is_useless
from hfv.rules.umpire import Umpire
from hfv.rules.victory import why_out_of_fight


def flaws_of(scenario: Scenario, source: str = "") -> list[BadInput]:
    """Each is placed by the keys of the scenario's file, and its cause stands alone."""
    ways = Ways(Board(scenario.start, scenario.terrain, scenario.book.numbers))
    flaws = [*_off_table(scenario, source), *_buried_cargo(scenario, source)]
    for number, side in enumerate(scenario.plan.sides, 1):
        flaws += _side_flaws(scenario, side, ways, within(source, "sides", number))
    return flaws


def warnings_of(scenario: Scenario) -> list[str]:
    """Its flaws, for someone who is not looking at its file."""

    def warning(flaw: BadInput) -> str:
        match flaw.place.keys:
            case ("sides", int(number), *_):
                return f"{scenario.sides[number - 1]}: {flaw.cause}"
        return flaw.cause

    return [*map(warning, flaws_of(scenario))]


def _off_table(scenario: Scenario, source: str) -> Iterator[BadInput]:
    terrain, table = scenario.terrain, scenario.plan.table
    for number, piece in enumerate(terrain.pieces, 1):
        if why := why_off_table(piece.name, piece.box.x, piece.box.y, terrain):
            yield BadInput.at(within(source, "terrain", number, "at"), why)
    for number, zone in enumerate(scenario.victory.zones, 1):
        if why := why_off_table(zone.name, zone.x, zone.y, terrain):
            yield BadInput.at(within(source, "zones", number, "at"), why)
    for number, side in enumerate(scenario.plan.sides, 1):
        if side.deploy_in and _is_off_table(side.deploy_in, table):
            cause = "its deployment zone is wholly off the table"
            yield BadInput.at(within(source, "sides", number, "deploy-in"), cause)
    for number, area in enumerate(scenario.plan.areas, 1):
        if _is_off_table(area.points, table):
            cause = f"the area of {area.ground.replace('-', ' ')} is wholly off the table"
            yield BadInput.at(within(source, "areas", number, "points"), cause)


def _is_off_table(points: tuple[Point, ...], table: TablePlan) -> bool:
    xs, ys = zip(*points, strict=True)
    return bool(max(xs) <= 0 or max(ys) <= 0 or min(xs) >= table.width or min(ys) >= table.depth)


def _cargo_of(scenario: Scenario) -> list[tuple[Item, Cargo]]:
    return [(item, item.thing) for item in scenario.start.items if isinstance(item.thing, Cargo)]


def _buried_cargo(scenario: Scenario, source: str) -> Iterator[BadInput]:
    for number, (item, cargo) in enumerate(_cargo_of(scenario), 1):
        x, y = item.box.x, item.box.y
        for piece in scenario.terrain.near(x, y):
            if piece.stops_legs and piece.unit == NOBODY and not distance_to(piece.box, x, y):
                cause = f"the {cargo.name} is inside {piece.name}, where no HFV can go; move it"
                yield BadInput.at(within(source, "cargo", number, "at"), cause)
                break


def _side_flaws(scenario: Scenario, side: SidePlan, ways: Ways, where: Place) -> Iterator[BadInput]:
    units = [unit for unit in scenario.start.units if unit.side == side.name]
    cap = scenario.plan.most_skill
    for number, (unit, planned) in enumerate(zip(units, side.units, strict=True), 1):
        assert isinstance(planned.design, Design)
        if (skill := planned.design.skill) > cap:
            cause = f"{unit.name} has skill {skill}, over the cap of {cap}"
            yield BadInput.at(within(where, "units", number, "skill"), cause)
    ump = Umpire(Dice(), scenario.book)
    if not (able := [unit for unit in units if why_out_of_fight(ump, unit) in ("", "reserve")]):
        yield BadInput.at(within(where, "units"), "every unit is out of the fight from the start")
    elif why := _why_goal_is_hopeless(scenario, side, able, ways):
        yield BadInput.at(within(where, "goal"), why)


def _why_nothing_can_break(scenario: Scenario, side: SidePlan) -> str:
    goal = scenario.victory.goal_of(side.name)
    for unit in scenario.start.units:
        armed = unit.profile.legs or any(not each.weapon.lays for each in unit.weapons)
        if armed and goal.is_with(unit.side):
            return ""
    return "it needs a gun or an HFV to destroy a structure, since ramming does one no harm"


def _why_too_few_points(scenario: Scenario, side: SidePlan) -> str:
    """With a rival for the ground, it can still win by having more."""
    victory = scenario.victory
    most = victory.turn_limit * sum(zone.points for zone in victory.zones)
    rivalled = any(goal.to == "hold" and not goal.is_with(side.name) for goal in victory.goals)
    if rivalled or victory.points_to_win <= most:
        return ""
    return f"it needs {victory.points_to_win} points, but can score only {most} by the last turn"


def _why_goal_is_hopeless(scenario: Scenario, side: SidePlan, units: list[Unit], ways: Ways) -> str:
    def too_few(what: str, found: int) -> str:
        if not found:
            return f"none of its units {what}"
        return f"{side.escapes} of its units must leave, but only {found} {what}"

    if side.goal == "hold":
        return _why_too_few_points(scenario, side)
    if side.goal == "destroy":
        return _why_nothing_can_break(scenario, side)
    if not side.exit:
        return ""
    if convoy := scenario.victory.goal_of(side.name).convoy:
        units = [unit for unit in units if unit.id in convoy]
    units = [unit for unit in units if unit.profile.on_foot or unit.speed or not is_immobile(unit)]
    units = [unit for unit in units if ways.to_edge(unit, side.exit)]
    if len(units) < side.escapes:
        return too_few(f"can get to the {side.exit} edge", len(units))
    if side.goal != "carry-off":
        return ""

    cargo = _cargo_of(scenario)
    if len(cargo) < side.escapes:
        return f"{side.escapes} of its units must carry cargo off, so the table needs more of it"
    if not any(map(hand_mounts, units)):
        return "only an HFV can carry off cargo; add one, or change the goal"
    turn = scenario.plan.turn_limit
    loads = [
        (unit, [item for item, each in cargo if each.hands <= _hands(unit, turn)]) for unit in units
    ]
    if (carriers := sum(bool(items) for _, items in loads)) < side.escapes:
        return too_few("can lift the cargo, for which an HFV needs working hands", carriers)
    near = sum(any(ways.to_item(unit, item.box) for item in items) for unit, items in loads)
    return too_few("can get to the cargo", near) if near < side.escapes else ""


def _hands(unit: Unit, turn: int) -> int:
    """A full hand counts, since what it holds can be put down."""
    if not hand_mounts(unit):
        return 0
    return sum(
        has_working_hand(unit, side) and not why_arm_is_useless(unit, side, turn) for side in SIDES
    )
