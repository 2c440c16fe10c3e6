"""Changing who is on the table. `who` is the name of a side, or else of one unit."""

from collections.abc import Callable, Iterator
from itertools import cycle, islice
from math import dist

from msgspec.structs import replace

from hfv.battle.deployment import deploy, lay_out
from hfv.battle.plan import MAX_UNITS, AimPlan, Plan, Point, SidePlan, UnitPlan
from hfv.battle.scenario import with_own_names
from hfv.catalogue.designs import Design
from hfv.catalogue.die_text import listed
from hfv.catalogue.reading import slug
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


def is_hfv(unit: UnitPlan, book: Rulebook) -> bool:
    return book.profile_of(design_of(unit).chassis).legs


def without_budgets(plan: Plan) -> Plan:
    """A playtest reports what each side costs, and lets it cost more than the scenario allows."""
    return replace(plan, sides=tuple(replace(side, budget=None) for side in plan.sides))


def _is_meant(plan: Plan, who: str, side: SidePlan, unit: UnitPlan) -> bool:
    return who == (side.name if any(each.name == who for each in plan.sides) else unit.name)


def _escorts_first(side: SidePlan) -> list[UnitPlan]:
    return sorted(side.units, key=lambda unit: unit.convoy)


def first_meant(plan: Plan, who: str) -> tuple[str, UnitPlan]:
    """With the name of its side."""
    units = ((side, unit) for side in plan.sides for unit in _escorts_first(side))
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
    """A side's convoy stays as it is, if there are escorts to change."""
    convoy = first_meant(plan, who)[1].convoy
    return _each(
        plan, who, lambda unit: replace(unit, design=design) if unit.convoy == convoy else unit
    )


def within_top_speeds(plan: Plan, book: Rulebook) -> Plan:
    """A unit that has become slower than its starting speed starts as fast as it can."""

    def slowed(unit: UnitPlan) -> UnitPlan:
        return replace(unit, speed=min(unit.speed, book.chassis[design_of(unit).chassis].max_speed))

    return _every(plan, slowed)


def named_afresh(plan: Plan, before: Plan) -> Plan:
    """A unit with another design takes that design's name. Second aims follow their units."""
    was = {unit.name: design_of(unit).name for side in before.sides for unit in side.units}

    def named(unit: UnitPlan) -> UnitPlan:
        return unit if was.get(unit.name) == design_of(unit).name else replace(unit, name=None)

    sides = with_own_names(list(_every(plan, named).sides))
    old, new = ([unit.name for side in each for unit in side.units] for each in (plan.sides, sides))
    now_called = {slug(name): now for name, now in zip(old, new, strict=True) if name}

    def followed(aim: AimPlan) -> AimPlan:
        return replace(aim, target=now_called.get(slug(aim.target or ""), aim.target))

    sides = tuple(replace(side, aims=tuple(map(followed, side.aims))) for side in sides)
    return replace(plan, sides=sides)


def with_count(plan: Plan, who: str, count: int, book: Rulebook, where: str) -> Plan:
    """Drop the last units, or copy them in turn, each copy on clear ground beside its model.

    A convoy is dropped last, and is copied only if it has no escorts.
    """
    if not any(_is_meant(plan, who, side, unit) for side in plan.sides for unit in side.units):
        raise BadInput.at(where, f"another count has already dropped {who}")
    sides = list(plan.sides)
    for number, side in enumerate(sides):
        meant = [unit for unit in side.units if _is_meant(plan, who, side, unit)]
        dropped = _dropped(plan, meant, count, where)
        units = [unit for unit in side.units if not any(unit is each for each in dropped)]
        models = [unit for unit in meant if not unit.convoy] or meant
        units += _copies(plan, [*islice(cycle(models), max(0, count - len(meant)))], book, where)
        leavers = sum(unit.convoy for unit in units) or len(units)
        sides[number] = replace(side, units=tuple(units), escapes=min(side.escapes, leavers))
    return replace(plan, sides=tuple(sides))


def _dropped(plan: Plan, units: list[UnitPlan], count: int, where: str) -> list[UnitPlan]:
    targets = {slug(aim.target) for side in plan.sides for aim in side.aims if aim.target}
    needed = [unit for unit in units if unit.name and slug(unit.name) in targets]
    if not any(unit.convoy for unit in needed):
        needed += [unit for unit in units if unit.convoy][:1]
    if len(needed) > count:
        names = listed([str(unit.name) for unit in needed])
        why = "a unit that a second aim names is never dropped, nor is the last of a convoy"
        raise BadInput.at(where, f"it must be at least {len(needed)}, to keep {names}: {why}")
    return sorted(units, key=lambda unit: (unit not in needed, not unit.convoy))[count:]


def _copies(plan: Plan, models: list[UnitPlan], book: Rulebook, where: str) -> list[UnitPlan]:
    if not models:
        return []
    units = [unit for side in plan.sides for unit in side.units]
    if len(units) + len(models) > MAX_UNITS:
        raise BadInput.at(where, f"{len(units) + len(models)} units; the limit is {MAX_UNITS}")
    taken = [unit.place for unit in units if not unit.arrives]
    taken += [marker.at for marker in plan.markers]

    def alone(unit: UnitPlan) -> Plan:
        return replace(plan, sides=(SidePlan(name="alone", units=(unit,)),), markers=(), cargo=())

    terrain = lay_out(alone(models[0]), where, book.numbers)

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
        if model.arrives:  # it finds its own room along the edge
            copies.append(replace(model, name=None))
            continue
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
