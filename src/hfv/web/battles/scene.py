"""What a page draws: the fixed setting, and the position. Lengths are centimetres."""

from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from hfv.battle.battle import Battle
from hfv.battle.internals import choices_of, state_of
from hfv.battle.plan import AreaPlan, Look, Point, TablePlan, ZonePlan
from hfv.battle.scenario import Scenario
from hfv.battle.timetable import Timetable, timetable_of
from hfv.battle.view import ItemView, MarkerView, UnitView
from hfv.board.terrain import Terrain
from hfv.catalogue.rule_index import rule_index
from hfv.dice.sources import Dice
from hfv.model.box import CM, SPACE, Box
from hfv.model.events import NOBODY
from hfv.model.goals import Arrival, Edge, Result
from hfv.model.unit import Unit
from hfv.rules.characteristics import speed_factor
from hfv.rules.umpire import Umpire
from hfv.rules.victory import why_out_of_fight
from hfv.web.battles.score import Score, score_at
from hfv.web.record_sheet import RecordSheet, sheet_fields
from hfv.web.workshop.badge import RuleSetBadge, badge_of


class Counter(Struct, frozen=True):
    """A rectangle. Its length lies along its heading."""

    x: float
    y: float
    heading: int
    length: float
    width: float


class TerrainPiece(Counter, frozen=True):
    kind: str
    name: str
    height_ft: float
    stops_wheels: bool
    stops_legs: bool
    unit: int | None


class SideGoal(Struct, frozen=True):
    name: str
    goal: str
    exit: str | None
    escapes: int
    briefing: str
    team: str | None
    home: Edge | None
    deploy_in: tuple[Point, Point] | None  # opposite corners
    convoy: tuple[int, ...]  # these two hold the ids of units
    structures: tuple[int, ...]
    has_aims: bool


class RuleMark(Struct, frozen=True):
    title: str
    source: str
    ours: list[str]


class Setting(Struct, frozen=True):
    name: str
    description: str
    turn_limit: int
    at_turn_limit: str
    options: dict[str, str]
    table: TablePlan
    areas: tuple[AreaPlan, ...]
    terrain: list[TerrainPiece]
    sides: list[SideGoal]
    space: float
    rules: dict[str, RuleMark]
    look: Look
    zones: tuple[ZonePlan, ...]
    rule_set: RuleSetBadge | None


class UnitCounter(RecordSheet, frozen=True):
    length: float
    width: float
    speed_factor: int
    why_out: str  # of the fight, as a word such as "left-table"; empty while it fights on
    arrival: Arrival | None  # while it is in reserve, and may yet come on
    convoy: bool
    objective: bool  # a goal or a second aim names it


class MarkerCounter(MarkerView, frozen=True):
    length: float
    width: float


class ItemCounter(ItemView, frozen=True):
    length: float
    width: float


class Position(Struct, frozen=True):
    turn: int
    phase: int
    acting: int | None
    side_to_act: str | None
    result: Result | None
    units: list[UnitCounter]
    markers: list[MarkerCounter]
    items: list[ItemCounter]
    deploying: bool
    score: Score
    timetable: Timetable


def _size(box: Box) -> dict[str, Any]:
    return {"length": 2 * box.half_length / CM, "width": 2 * box.half_width / CM}


def counter_of(box: Box) -> Counter:
    return Counter(box.x / CM, box.y / CM, box.heading, **_size(box))


def pieces_of(terrain: Terrain) -> list[TerrainPiece]:
    return [
        TerrainPiece(
            **asdict(counter_of(piece.box)),
            kind=piece.kind,
            name=piece.name,
            height_ft=piece.height,
            stops_wheels=piece.stops_wheels,
            stops_legs=piece.stops_legs,
            unit=None if piece.unit == NOBODY else piece.unit,
        )
        for piece in terrain.pieces
    ]


def goals_of(scenario: Scenario) -> list[SideGoal]:
    return [
        SideGoal(
            side.name,
            side.goal,
            side.exit,
            side.escapes,
            side.briefing,
            side.team,
            side.home,
            side.deploy_in,
            goal.convoy,
            goal.structures,
            bool(goal.aims),
        )
        for side, goal in zip(scenario.plan.sides, scenario.victory.goals, strict=True)
    ]


def setting_of(scenario: Scenario) -> Setting:
    """Picked key by key, since the plan also says what each face-down marker is."""
    plan = scenario.plan
    return Setting(
        plan.name,
        plan.description,
        plan.turn_limit,
        plan.at_turn_limit,
        msgspec.to_builtins(scenario.book.options),
        plan.table,
        plan.areas,
        pieces_of(scenario.terrain),
        goals_of(scenario),
        SPACE / CM,
        {
            id: RuleMark(rule.title, rule.source, sorted({each.source for each in rule.rulings}))
            for id, rule in rule_index(scenario.book).items()
        },
        plan.look,
        plan.zones,
        badge_of(scenario.book),
    )


def _arrival_of(unit: Unit, battle: Battle) -> Arrival | None:
    if unit.gone != "reserve" or battle.over or unit.side in state_of(battle).beaten:
        return None
    return next((each for each in battle.scenario.victory.arrivals if each.unit == unit.id), None)


def _unit_counter(seen: UnitView, unit: Unit, box: Box, ump: Umpire, battle: Battle) -> UnitCounter:
    book, goals = ump.book, battle.scenario.victory.goals
    return UnitCounter(
        **sheet_fields(seen, unit, book),
        **_size(box),
        speed_factor=speed_factor(unit.speed),
        why_out=why_out_of_fight(ump, unit) if unit.out_of_fight else "",
        arrival=_arrival_of(unit, battle),
        convoy=any(unit.id in goal.convoy for goal in goals),
        objective=any(
            unit.id in (*goal.structures, *(aim.target for aim in goal.aims)) for goal in goals
        ),
    )


def position_of(battle: Battle, side: str | None) -> Position:
    choices = choices_of(battle)
    view, state = battle.view(side), state_of(battle)
    ump = Umpire(Dice(), battle.scenario.book, state.turn, state.phase)
    return Position(
        battle.turn,
        battle.phase,
        choices.unit.id if choices else None,
        battle.side_to_act,
        state.result,
        [
            _unit_counter(*each, ump, battle)
            for each in zip(view.units, state.units, state.boxes, strict=True)
        ],
        [
            MarkerCounter(**asdict(seen), **_size(marker.box))
            for seen, marker in zip(view.markers, state.markers, strict=True)
        ],
        [
            ItemCounter(**asdict(seen), **_size(item.box))
            for seen, item in zip(view.items, state.items, strict=True)
        ],
        bool(choices and choices.deploying),
        score_at(battle.scenario, state),
        timetable_of(battle.scenario, state),
    )
