"""Changing who is on the table. `who` is the name of a side, or else of one unit."""

from collections.abc import Callable, Iterator
from itertools import cycle, islice
from math import dist

from msgspec.structs import replace

from hfv.battle.deployment import deploy, lay_out
from hfv.battle.plan import MAX_UNITS, Plan, Point, SidePlan, UnitPlan
from hfv.catalogue.designs import Design
from hfv.catalogue.rulebook import Rulebook
from hfv.errors import BadInput
from hfv.model.box import AHEAD

MAX_COUNT = 40
SPACING = 12  # cm between centres, which clears two HFV counters at any headings
MARGIN = 6  # cm from the table's edge
FURTHEST = 12  # places from the unit that is copied


def design_of(unit: UnitPlan) -> Design:
    assert isinstance(unit.design, Design), "a loaded scenario has its designs written out"
    return unit.design


def without_budgets(plan: Plan) -> Plan:
    """A playtest reports what each side costs, and lets it cost more than the scenario allows."""
    return replace(plan, sides=tuple(replace(side, budget=None) for side in plan.sides))


def _is_meant(plan: Plan, who: str, side: SidePlan, unit: UnitPlan) -> bool:
    return who == (side.name if any(each.name == who for each in plan.sides) else unit.name)


def first_meant(plan: Plan, who: str) -> tuple[str, UnitPlan]:
    """With the name of its side."""
    units = ((side, unit) for side in plan.sides for unit in side.units)
    return next((side.name, unit) for side, unit in units if _is_meant(plan, who, side, unit))


def _every(plan: Plan, change: Callable[[UnitPlan], UnitPlan]) -> Plan:
    sides = (replace(side, units=tuple(map(change, side.units))) for side in plan.sides)
    return replace(plan, sides=tuple(sides))


def _each(plan: Plan, who: str, change: Callable[[UnitPlan], UnitPlan]) -> Plan:
    def changed(side: SidePlan) -> SidePlan:
        units = (change(unit) if _is_meant(plan, who, side, unit) else unit for unit in side.units)
        return replace(side, units=tuple(units))

    return replace(plan, sides=tuple(map(changed, plan.sides)))


def with_skill(plan: Plan, who: str, skill: int) -> Plan:
    return _each(plan, who, lambda unit: replace(unit, skill=skill))


def with_design(plan: Plan, who: str, design: Design) -> Plan:
    return _each(plan, who, lambda unit: replace(unit, design=design))


def within_top_speeds(plan: Plan, book: Rulebook) -> Plan:
    """A unit that has become slower than its starting speed starts as fast as it can."""

    def slowed(unit: UnitPlan) -> UnitPlan:
        return replace(unit, speed=min(unit.speed, book.chassis[design_of(unit).chassis].max_speed))

    return _every(plan, slowed)


def named_afresh(plan: Plan, before: Plan) -> Plan:
    """A unit with another design takes that design's name."""
    was = {unit.name: design_of(unit).name for side in before.sides for unit in side.units}

    def named(unit: UnitPlan) -> UnitPlan:
        return unit if was.get(unit.name) == design_of(unit).name else replace(unit, name=None)

    return _every(plan, named)


def with_count(plan: Plan, who: str, count: int, book: Rulebook, where: str) -> Plan:
    """Drop the last units, or copy them in turn, each copy on clear ground beside its model."""
    sides = list(plan.sides)
    for number, side in enumerate(sides):
        meant = [unit for unit in side.units if _is_meant(plan, who, side, unit)]
        units = [unit for unit in side.units if unit not in meant[count:]]
        copies = _copies(plan, list(islice(cycle(meant), len(meant), count)), book, where)
        units += copies
        sides[number] = replace(side, units=tuple(units), escapes=min(side.escapes, len(units)))
    return replace(plan, sides=tuple(sides))


def _copies(plan: Plan, models: list[UnitPlan], book: Rulebook, where: str) -> list[UnitPlan]:
    if not models:
        return []
    taken = [unit.place for side in plan.sides for unit in side.units]
    if len(taken) + len(models) > MAX_UNITS:
        raise BadInput.at(where, f"{len(taken) + len(models)} units; the limit is {MAX_UNITS}")
    taken += [marker.at for marker in plan.markers]

    def alone(unit: UnitPlan) -> Plan:
        return replace(plan, sides=(SidePlan(name="alone", units=(unit,)),), markers=(), cargo=())

    terrain = lay_out(alone(models[0]), where)

    def has_room(unit: UnitPlan) -> bool:
        x, y = unit.place
        inside = min(x, y, plan.table.width - x, plan.table.depth - y) >= MARGIN
        if not inside or any(dist(unit.place, other) < SPACING - 0.1 for other in taken):
            return False
        try:
            deploy(alone(unit), book, terrain, where)
        except BadInput:
            return False
        return True

    copies = []
    for model in models:
        tries = (replace(model, at=spot) for spot in _spots_around(model))
        copy = next(filter(has_room, tries), None)
        if copy is None:
            raise BadInput.at(where, f"there is no room near {model.name} for so many")
        taken.append(copy.place)
        copies.append(replace(copy, name=None))
    return copies


def _spots_around(unit: UnitPlan) -> Iterator[Point]:
    """Abreast first, so that a copy is no nearer to the enemy; then behind; then in front."""
    ahead_x, ahead_y = AHEAD[unit.heading % 360]
    steps = range(-FURTHEST, FURTHEST + 1)
    places = sorted(
        ((along, across) for along in steps for across in steps),
        key=lambda place: abs(place[1]) + abs(place[0]) * (4 if place[0] < 0 else 6),
    )
    for along, across in places:
        yield (
            round(unit.place[0] + SPACING * (along * ahead_x - across * ahead_y), 2),
            round(unit.place[1] + SPACING * (along * ahead_y + across * ahead_x), 2),
        )
