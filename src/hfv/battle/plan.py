"""The scenario file, key by key. Lengths here are centimetres; docs/files.md explains them."""

from typing import Annotated, Any, Final, Literal

from msgspec import UNSET, Meta, Struct, UnsetType, field

from hfv.catalogue.designs import Description, Design, Skill
from hfv.model.equipment import Amount, Mph, Name, Points, Small
from hfv.model.goals import AimKind, Edge, GoalKind
from hfv.model.wear import Wear

FORMAT: Final = 2  # it adds skill-cap, look, zones, and the goals beyond the first three
MAX_UNITS = 200
MAX_TERRAIN = 2000
MAX_ZONES = 12
MAX_AIMS = 6
NO_SKILL_CAP = 6  # the highest skill

Look = Literal["plain", "town", "depot", "marsh", "rail-yard", "highway"]
GroundKind = Literal["open", "pavement", "rough", "soft-sand", "bog"]
PieceKind = Literal[
    "wall", "road-block", "crate", "building", "ditch", "sand", "debris", "railroad"
]
MarkerKind = Literal["oil", "smoke", "spikes", "mines", "burning-oil", "explosive-spikes", "dummy"]

Coordinate = Annotated[float, Meta(ge=-2000, le=4000)]
Point = tuple[Coordinate, Coordinate]
Heading = Annotated[int, Meta(ge=-360, le=360)]
Length = Annotated[float, Meta(ge=0.1, le=4000)]
Feet = Annotated[float, Meta(gt=0, le=1000)]
Turn = Annotated[int, Meta(ge=1, le=200)]
TableLength = Annotated[float, Meta(ge=24, le=2000)]


class Section(Struct, frozen=True, kw_only=True, rename="kebab"):
    pass


class TablePlan(Section, frozen=True, kw_only=True):
    width: TableLength = 180
    depth: TableLength = 120
    ground: GroundKind = "open"


class AreaPlan(Section, frozen=True, kw_only=True):
    ground: GroundKind
    points: Annotated[tuple[Point, ...], Meta(min_length=3, max_length=100)]


class PiecePlan(Section, frozen=True, kw_only=True):
    kind: PieceKind
    name: Name | None = None
    at: Point
    heading: Heading = 0
    length: Length | None = None  # along its heading
    width: Length | None = None
    height_ft: Feet | None = None
    across_ft: Feet | None = None  # of a ditch
    damage: Points | None = None  # makes it breakable
    armour: Small = 0

    @property
    def label(self) -> str:
        return self.name or f"the {self.kind.replace('-', ' ')}"


class MarkerPlan(Section, frozen=True, kw_only=True):
    kind: MarkerKind
    at: Point
    heading: Heading = 0
    side: Name | None = None  # who laid it, and so knows what it is
    face_up: bool = False


class CargoPlan(Section, frozen=True, kw_only=True):
    name: Name
    at: Point
    hands: Literal[1, 2] = 1


class ZonePlan(Section, frozen=True, kw_only=True):
    name: Name
    at: Point
    radius: Annotated[float, Meta(ge=4, le=500)] = 16
    points: Annotated[int, Meta(ge=1, le=99)] = 1


class AimPlan(Section, frozen=True, kw_only=True):
    aim: AimKind
    target: Name | None = None
    turn: Turn | None = None


class UnitPlan(Section, frozen=True, kw_only=True):
    name: Name | None = None
    design: Annotated[str, Meta(min_length=1, max_length=500)] | Design
    skill: Skill | None = None
    at: Point | None = None  # only a reinforcement may leave it out
    heading: Heading = 0
    speed: Mph = 0
    points_lost: Annotated[int, Meta(ge=0, le=999)] = 0
    criticals: Annotated[tuple[Name, ...], Meta(max_length=50)] = ()
    wear: Wear | UnsetType = UNSET  # it comes before the two above
    crew: Name | UnsetType = UNSET  # who is at the controls
    convoy: bool = False
    arrives: Turn | None = None
    edge: Edge | None = None

    @property
    def place(self) -> Point:
        """Once the scenario is loaded, every unit has one."""
        assert self.at
        return self.at


class SidePlan(Section, frozen=True, kw_only=True):
    name: Name
    team: Name | None = None
    briefing: Description = ""
    goal: GoalKind = "eliminate"
    exit: Edge | None = None
    escapes: Annotated[int, Meta(ge=1, le=MAX_UNITS)] = 1
    structures: Annotated[tuple[Name, ...], Meta(max_length=50)] = ()
    aims: Annotated[tuple[AimPlan, ...], Meta(max_length=MAX_AIMS)] = ()
    home: Edge | None = None
    runs_at: Annotated[int, Meta(ge=1, le=100)] | None = None
    deploy_in: tuple[Point, Point] | None = None  # opposite corners
    budget: Amount | None = None
    units: Annotated[tuple[UnitPlan, ...], Meta(min_length=1, max_length=MAX_UNITS)]


class Plan(Section, frozen=True, kw_only=True):
    format: Literal[1, 2] = 1
    name: Name
    description: Description = ""
    look: Look = "plain"
    turn_limit: Turn = 30
    at_turn_limit: Name = "draw"
    points_to_win: Annotated[int, Meta(ge=1, le=9999)] | None = None
    skill_cap: Skill | UnsetType = UNSET
    options: dict[str, Any] = {}
    table: TablePlan = field(default_factory=TablePlan)
    areas: Annotated[tuple[AreaPlan, ...], Meta(max_length=MAX_TERRAIN)] = ()
    terrain: Annotated[tuple[PiecePlan, ...], Meta(max_length=MAX_TERRAIN)] = ()
    markers: Annotated[tuple[MarkerPlan, ...], Meta(max_length=MAX_TERRAIN)] = ()
    cargo: Annotated[tuple[CargoPlan, ...], Meta(max_length=MAX_UNITS)] = ()
    zones: Annotated[tuple[ZonePlan, ...], Meta(max_length=MAX_ZONES)] = ()
    sides: Annotated[tuple[SidePlan, ...], Meta(min_length=2, max_length=8)]

    @property
    def most_skill(self) -> int:
        return NO_SKILL_CAP if self.skill_cap is UNSET else self.skill_cap
