"""One scenario with its first side's enemies at many strengths, weakest first.

Each rung differs from the next in a little: a skill, some damage, a weapon, or a turn of arrival.
So at any rung only one unit is below strength, until none is left that can be taken away.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest
from typing import NamedTuple

from msgspec.structs import replace

from hfv.battle.plan import Plan, SidePlan, UnitPlan
from hfv.battle.terms import allies_of
from hfv.battle.wear import worn_unit
from hfv.catalogue.construction import check_design
from hfv.catalogue.designs import Design
from hfv.catalogue.house_criticals import critical_names
from hfv.catalogue.reading import look_up, slug
from hfv.catalogue.rulebook import Rulebook
from hfv.model.unit import Unit
from hfv.model.wear import Wear
from hfv.rules.characteristics import top_speed
from hfv.rules.damage.old_damage import old_criticals, start_damaged


class Handicap(NamedTuple):
    skill: int = 0
    percent_lost: int = 0
    guns: int = 0
    turns_late: int = 0


# From the slightest to the worst. An HFV counts for more, so it has more steps.
HFV_HANDICAPS = (
    Handicap(0, 10),
    Handicap(0, 20),
    Handicap(1, 30),
    Handicap(1, 40),
    Handicap(1, 50),
    Handicap(1, 50, 0, 2),
    Handicap(1, 50, 1, 2),
    Handicap(1, 60, 1, 4),
    Handicap(1, 70, 2, 4),
    Handicap(1, 80, 2, 6),
)
HANDICAPS = (Handicap(1, 20), Handicap(1, 30, 0, 2), Handicap(1, 45, 1, 3), Handicap(1, 60, 1, 5))

Force = dict[tuple[int, int], UnitPlan]  # by the number of its side, and its number in that side


def design_of(unit: UnitPlan) -> Design:
    assert isinstance(unit.design, Design)
    return unit.design


def cost_of(units: Sequence[UnitPlan], book: Rulebook) -> int:
    return sum(check_design(design_of(unit), book).cost for unit in units)


def enemies_in(plan: Plan) -> list[int]:
    """The numbers of the sides that are against the first."""
    friends = allies_of(plan.sides[0], plan)
    return [n for n, side in enumerate(plan.sides) if n and side.name not in friends]


def _disarmed(design: Design, count: int, book: Rulebook) -> Design:
    """Without its best guns. It always keeps one."""
    guns = [each for each in design.weapons if not book.weapons[each.weapon].lays]
    guns.sort(key=lambda each: -book.weapons[each.weapon].cost)
    if not (gone := guns[: min(count, len(guns) - 1)]):
        return design
    kept = list(design.weapons)
    for gun in gone:
        kept.remove(gun)
    broken = {gun.link for gun in gone}
    weapons = tuple(replace(each, link="") if each.link in broken else each for each in kept)
    return replace(design, description="", weapons=weapons)


def _worn(unit: UnitPlan, book: Rulebook) -> Unit:
    return worn_unit(design_of(unit), unit.wear or Wear(), book)


def _top_speed(unit: UnitPlan, lost: int, book: Rulebook) -> int:
    built, printed = _worn(unit, book), [*critical_names(book.criticals)]
    parts = [look_up("critical", name, old_criticals(book), "", printed) for name in unit.criticals]
    start_damaged(built, book, lost, parts, "")
    return top_speed(built)


def handicapped(unit: UnitPlan, by: Handicap, last_turn: int, book: Rulebook) -> UnitPlan:
    design = design_of(unit)
    chassis = book.chassis[design.chassis]
    if by.skill and (skill := unit.skill or design.skill) > 1:
        unit = replace(unit, skill=skill - by.skill)
    if not book.profile_of(chassis.id).on_foot:
        points = _worn(unit, book).points if unit.wear else chassis.damage
        lost = unit.points_lost + (points - unit.points_lost) * by.percent_lost // 100
        speed = min(unit.speed, _top_speed(unit, lost, book)) if unit.speed else 0
        unit = replace(unit, points_lost=lost, speed=speed)
    if by.turns_late:
        unit = replace(unit, arrives=min((unit.arrives or 1) + by.turns_late, last_turn))
    # Wear lists the weapons by their places, so a worn unit keeps them all.
    return unit if unit.wear else replace(unit, design=_disarmed(design, by.guns, book))


def _is_needed(number: int, side: SidePlan, plan: Plan) -> bool:
    """Whether the scenario would make no sense without a side's unit."""
    unit = side.units[number]
    targets = {slug(aim.target) for each in plan.sides for aim in each.aims if aim.target}
    return number < side.escapes or unit.convoy or slug(unit.name or "") in targets


def _with(force: Force, plan: Plan, book: Rulebook) -> Plan:
    sides = list(plan.sides)
    for number in enemies_in(plan):
        units = tuple(force[key] for key in sorted(force) if key[0] == number)
        budget = sides[number].budget
        budget = budget and max(budget, cost_of(units, book))
        sides[number] = replace(sides[number], units=units, budget=budget)
    return replace(plan, sides=tuple(sides))


def _weaker(
    force: Force, spare: list[tuple[int, int]], plan: Plan, book: Rulebook
) -> Iterator[Force]:
    """Ever weaker, as each spare unit fades and goes. Then the rest fade together."""
    for key in reversed(spare):
        legs = book.profile_of(design_of(force[key]).chassis).legs
        for by in HFV_HANDICAPS if legs else HANDICAPS:
            yield force | {key: handicapped(force[key], by, plan.turn_limit, book)}
        force = {each: unit for each, unit in force.items() if each != key}
        yield force
    for by in HFV_HANDICAPS:
        by = by._replace(turns_late=0)
        yield {key: handicapped(unit, by, plan.turn_limit, book) for key, unit in force.items()}


def rungs_up_to(plan: Plan, book: Rulebook, least: Plan | None = None) -> list[Plan]:
    """The last is the plan itself. With `least`, only the units that it lacks are touched."""
    columns = [
        [(number, place) for place in range(len(plan.sides[number].units))]
        for number in enemies_in(plan)
    ]
    keys = [key for row in zip_longest(*columns) for key in row if key]
    force = {(side, place): plan.sides[side].units[place] for side, place in keys}
    if least:
        spare = [(side, place) for side, place in keys if place >= len(least.sides[side].units)]
    else:
        spare = [(s, place) for s, place in keys if not _is_needed(place, plan.sides[s], plan)]
    forces = [force]
    for weaker in _weaker(force, spare, plan, book):
        if least and len(forces[-1]) == len(force) - len(spare):
            break
        forces.append(weaker)
    return [_with(each, plan, book) for each, _ in groupby(reversed(forces))]
