"""Setting one machine against more and more of another, to find what it is worth."""

from collections.abc import Callable
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from hfv.battle.plan import Plan, SidePlan, UnitPlan
from hfv.catalogue.designs import Design
from hfv.catalogue.reading import slug
from hfv.catalogue.rulebook import Rulebook
from hfv.errors import BadInput, flag_place
from hfv.playtest import forces

RENEGADE = "stock-offensive-6"
COUNTS = range(1, 9)
PLACE = flag_place("worth")

Value = Annotated[str, Meta(min_length=1, max_length=500)]


class Worth(Struct, frozen=True):
    """`machine` is a unit of the scenario, or else a design to stand in for its first HFV."""

    machine: Value
    against: Value = RENEGADE


def first_hfv(plan: Plan, book: Rulebook) -> UnitPlan:
    """Or the first unit, if there is no HFV."""
    units = [unit for side in plan.sides for unit in side.units]
    return min(units, key=lambda unit: not forces.is_hfv(unit, book))


def one_against_one(
    plan: Plan, book: Rulebook, worth: Worth, design_named: Callable[[str], Design]
) -> tuple[Plan, str]:
    """The plan with only the machine and one opponent left, and that opponent's side."""
    if len(plan.sides) != 2:
        raise BadInput.at(PLACE, f"this needs a scenario with two sides, not {len(plan.sides)}")
    if any(side.goal == "escort" for side in plan.sides):
        raise BadInput.at(
            PLACE, "the machine fights alone, so this needs a scenario with no convoy"
        )

    def fresh(unit: UnitPlan, name: str) -> UnitPlan:
        design = design_named(name)
        return replace(unit, name=None, design=design, skill=None, points_lost=0, criticals=())

    units = {slug(str(unit.name)): unit for side in plan.sides for unit in side.units}
    named = units.get(slug(worth.machine))
    chosen = named or first_hfv(plan, book)
    machine = named or fresh(chosen, worth.machine)

    def alone(side: SidePlan) -> SidePlan:
        first = min(side.units, key=lambda unit: unit.arrives or 0)
        unit = machine if chosen in side.units else fresh(first, worth.against)
        aims = tuple(aim for aim in side.aims if slug(aim.target or "") not in units)
        return replace(side, units=(unit,), escapes=1, aims=aims, budget=None)

    (enemy,) = (side.name for side in plan.sides if chosen not in side.units)
    plan = replace(plan, sides=tuple(map(alone, plan.sides)))
    return forces.within_top_speeds(plan, book), enemy
