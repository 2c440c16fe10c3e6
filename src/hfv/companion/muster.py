"""Who is at the table: from a scenario, or the sides as players list them, to the first state."""

from typing import Annotated, Any, cast

from msgspec import Meta, Struct
from msgspec.structs import replace

from hfv.battle.plan import GroundKind, SidePlan, UnitPlan
from hfv.battle.scenario import Scenario, with_own_names
from hfv.catalogue.construction import require_legal
from hfv.catalogue.designs import (
    Design,
    Skill,
    build_unit,
    spelt_out,
    stock_design,
)
from hfv.catalogue.reading import slug
from hfv.catalogue.rulebook import Rulebook
from hfv.companion.state import TableState
from hfv.errors import BadInput
from hfv.model.equipment import Mph, Name
from hfv.model.state import Step
from hfv.model.unit import Unit
from hfv.rules.moving.underfoot import SOFT_SURFACES

MAX_FIGHTERS = 40


class Recruit(Struct, frozen=True, kw_only=True):
    design: Name | Design  # the name of a stock design or a chassis, or a design in full
    name: Name | None = None
    skill: Skill | None = None
    speed: Mph = 0


class Force(Struct, frozen=True):
    name: Name
    units: Annotated[tuple[Recruit, ...], Meta(min_length=1, max_length=MAX_FIGHTERS)]


class Muster(Struct, frozen=True, kw_only=True):
    name: Name = "Battle"
    ground: GroundKind = "open"
    options: Annotated[dict[str, Any], Meta(max_length=20)] = {}
    sides: Annotated[tuple[Force, ...], Meta(min_length=2, max_length=8)]


def first_state(muster: Muster, book: Rulebook) -> TableState:
    if (count := sum(len(force.units) for force in muster.sides)) > MAX_FIGHTERS:
        raise BadInput(f"the sides have {count} units in all; the limit is {MAX_FIGHTERS}")
    if len({slug(force.name) for force in muster.sides}) < len(muster.sides):
        raise BadInput("two sides have the same name; give each side its own")
    plans = [
        SidePlan(
            name=force.name,
            units=tuple(
                _planned(recruit, book, f"{force.name}, unit {number}")
                for number, recruit in enumerate(force.units, 1)
            ),
        )
        for force in muster.sides
    ]
    units: list[Unit] = []
    for side in with_own_names(plans):
        for plan in side.units:
            assert isinstance(plan.design, Design) and plan.name
            unit = build_unit(plan.design, book, len(units), side.name)
            unit.name, unit.speed = plan.name, plan.speed
            unit.soft_ground = muster.ground in SOFT_SURFACES
            if unit.speed > unit.max_speed:
                raise BadInput(f"{unit.name} can do at most {unit.max_speed} mph")
            units.append(unit)
    return TableState(units=units, grounds=[muster.ground] * count, agenda=[Step("start-turn")])


def first_state_of(scenario: Scenario) -> TableState:
    start, terrain = scenario.start.copy(), scenario.terrain
    return TableState(
        units=start.units,
        agenda=start.agenda,
        grounds=[cast(GroundKind, terrain.ground_at(box.x, box.y)) for box in start.boxes],
        items=tuple(item.thing for item in start.items),
        face_down=tuple(marker.id for marker in start.markers if not marker.face_up),
    )


def _planned(recruit: Recruit, book: Rulebook, where: str) -> UnitPlan:
    if isinstance(recruit.design, Design):
        design = spelt_out(recruit.design, book, where)
    else:
        design = stock_design(recruit.design, book, where)
    require_legal(design, book, where)
    design = replace(design, skill=recruit.skill or design.skill)
    return UnitPlan(name=recruit.name, design=design, at=(0, 0), speed=recruit.speed)
