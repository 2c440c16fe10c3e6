"""Changing the enemies of a scenario's first side, until it wins about as often as was asked."""

from collections.abc import Iterator
from itertools import count, cycle, groupby, islice, product
from math import hypot
from random import Random

from msgspec.structs import replace

from hfv.battle.plan import Plan, Point, SidePlan, UnitPlan
from hfv.battle.scenario import Scenario
from hfv.board.geometry import overlap
from hfv.catalogue.designs import Design
from hfv.catalogue.reading import slug
from hfv.catalogue.rulebook import Rulebook
from hfv.generator.enemies import HFVS, any_design
from hfv.generator.fair_fights import FairFight
from hfv.generator.ladder import design_of, enemies_in, rungs_up_to
from hfv.generator.search import search
from hfv.generator.trials import MOST_UNITS, Progress, Trials, check_chance, check_size
from hfv.model.box import AHEAD, CM, Box, box_at
from hfv.narration.goals import listed

RECRUITS = 8  # the most that are added
LIKE_THEIR_OWN = 5  # of those; the rest are HFVs
SPACING = 13  # centimetres between the places tried for one
REACH = 6  # places each way from the side's first unit


def balance(
    scenario: Scenario, percent: int = 50, seed: int = 0, progress: Progress | None = None
) -> FairFight:
    """The first side and its allies, the map and the terms stay as they are."""
    check_chance(percent)
    check_size(scenario)
    plan, book = scenario.plan, scenario.book
    weaker = rungs_up_to(plan, book)
    mended = [_mended(plan, percent_left) for percent_left in (75, 50, 25, 0)]
    reinforced = _reinforced(mended[-1], scenario, Random(seed))
    stronger = rungs_up_to(reinforced, book, least=mended[-1])
    rungs = [rung for rung, _ in groupby(weaker + mended + stronger)]
    trials = Trials(seed, progress)
    best = search(rungs, len(weaker) - 1, percent / 100, book, trials)
    balanced = best.scenario if best else scenario
    return FairFight(balanced, trials.measure(balanced), percent / 100)


def _mended(plan: Plan, percent_left: int) -> Plan:
    """With less damage on each enemy's last unit, which an earlier balancing would have harmed."""
    sides = list(plan.sides)
    for number in enemies_in(plan):
        *others, last = sides[number].units
        last = replace(last, points_lost=last.points_lost * percent_left // 100)
        sides[number] = replace(sides[number], units=(*others, last))
    return replace(plan, sides=tuple(sides))


def _reinforced(plan: Plan, scenario: Scenario, dice: Random) -> Plan:
    sides, start = list(plan.sides), scenario.start
    taken = [*start.boxes, *(marker.box for marker in start.markers)]
    taken += [piece.box for piece in scenario.terrain.pieces]
    names = {slug(unit.name) for unit in start.units}
    room = min(RECRUITS, MOST_UNITS - sum(len(side.units) for side in sides))
    for joined, number in enumerate(islice(cycle(enemies_in(plan)), room)):
        side = sides[number]
        if not (at := _room_beside(side.units[0], plan, taken)):
            continue
        design = _recruit(plan.sides[number], joined < LIKE_THEIR_OWN, dice, scenario.book)
        numbered = (f"{design.name[:76]} {n}" if n > 1 else design.name for n in count(1))
        name = next(each for each in numbered if slug(each) not in names)
        names.add(slug(name))
        skill = min(design.skill, plan.most_skill)
        unit = UnitPlan(name=name, design=design, skill=skill, at=at, heading=side.units[0].heading)
        sides[number] = replace(side, units=(*side.units, unit))
    return replace(plan, sides=tuple(sides))


def _recruit(side: SidePlan, alike: bool, dice: Random, book: Rulebook) -> Design:
    own = [design_of(unit) for unit in side.units if design_of(unit).weapons]
    wheeled = [design for design in own if book.profile_of(design.chassis).wheels]
    if alike and wheeled:
        return dice.choice(wheeled)
    return any_design(("interceptor", "renegade") if alike else HFVS, dice, book)


def _room_beside(unit: UnitPlan, plan: Plan, taken: list[Box]) -> Point | None:
    """A free place, which is then taken. Abreast is best, where neither blocks the other's fire."""
    point, (ahead_x, ahead_y) = unit.place, AHEAD[unit.heading % 360]

    def remoteness(step: tuple[int, int]) -> float:
        return hypot(*step) + 3 * abs(step[0] * ahead_x + step[1] * ahead_y)

    steps = range(-REACH * SPACING, REACH * SPACING + 1, SPACING)
    for dx, dy in sorted(product(steps, steps), key=remoteness):
        x, y = round(point[0] + dx), round(point[1] + dy)
        box = box_at(x * CM, y * CM, 0, 12 * CM, 12 * CM)
        on_table = 6 <= x <= plan.table.width - 6 and 6 <= y <= plan.table.depth - 6
        if on_table and not any(overlap(box, other) for other in taken):
            taken.append(box)
            return x, y
    return None


def changes_between(before: Scenario, after: Scenario) -> list[str]:
    """What balancing did, a sentence for each unit or budget."""
    return [
        f"{old.name}: {change}."
        for old, new in zip(before.plan.sides, after.plan.sides, strict=True)
        for change in _side_changes(old, new, after.book)
    ]


def _side_changes(old: SidePlan, new: SidePlan, book: Rulebook) -> Iterator[str]:
    were = {unit.name: unit for unit in old.units}
    for unit in new.units:
        was = were.pop(unit.name, None)
        parts = [*_unit_changes(was or UnitPlan(design=unit.design), unit, book)]
        if was is None:
            design = design_of(unit)
            arms = ", ".join(book.name_of(each.weapon) for each in design.weapons)
            parts.insert(0, f"is added (skill {design.skill}; {arms})")
        if parts:
            yield f"{unit.name} {listed(parts)}"
    yield from (f"{name} is taken away" for name in were)
    if new.budget != old.budget:
        yield f"its budget is raised to ${new.budget:,}"


def _unit_changes(old: UnitPlan, new: UnitPlan, book: Rulebook) -> Iterator[str]:
    was, now = design_of(old), design_of(new)
    if now.skill != was.skill:
        yield f"has skill {now.skill}"
    if new.points_lost != old.points_lost:
        lost = new.points_lost
        yield f"starts with {lost} point{'s' * (lost > 1)} lost" if lost else "has lost no points"
    if new.speed != old.speed:
        yield f"starts at {new.speed} mph"
    kept = [(each.mount, each.weapon) for each in now.weapons]
    for each in was.weapons:
        if (each.mount, each.weapon) in kept:
            kept.remove((each.mount, each.weapon))
        else:
            yield f"loses a {book.name_of(each.weapon)}"
    if new.arrives != old.arrives:
        yield f"arrives on turn {new.arrives} by the {new.edge} edge"
