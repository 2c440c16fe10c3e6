"""A job on offer, and the force that is sent on it. A job holds no secret."""

from typing import Final, Literal

from msgspec import Struct

from hfv.battle.plan import AimPlan, CargoPlan, Point, SidePlan, UnitPlan, ZonePlan
from hfv.catalogue.designs import Design
from hfv.generator.maps import MOST_A_SIDE, Map
from hfv.model.goals import Edge, GoalKind
from hfv.model.wear import Wear

JobKind = Literal["road-block", "depot", "convoy", "cargo", "block", "hunt", "finale"]
Grade = Literal["easy", "even", "hard"]  # the finale is hard

GRADES: Final[tuple[Grade, ...]] = ("easy", "even", "hard")
KIND_NAMES: Final[dict[JobKind, str]] = {
    "road-block": "Break a road block",
    "depot": "Hold a depot",
    "convoy": "Escort a convoy",
    "cargo": "Recover a cargo",
    "block": "Clear a block",
    "hunt": "Hunt a gang",
    "finale": "The final trial",
}
MOST_IN_A_FORCE: Final = MOST_A_SIDE - 2  # a convoy's trucks need places too
TEAM: Final = "Trials Team"  # the team's side in every battle, which is always the first


class _Part(Struct, frozen=True, kw_only=True, omit_defaults=True, rename="kebab"):
    pass


class Bonus(_Part, frozen=True, kw_only=True):
    """Paid if the job is won and the second aim is met."""

    aim: AimPlan
    text: str  # such as "No HFV of yours falls"
    pay: int


class Enemy(_Part, frozen=True, kw_only=True):
    side: SidePlan  # with its name, and its units as they will start
    worth: int  # in dollars, with skill, equipment and damage counted
    known: tuple[str, ...]  # a line for each unit, in the same order
    returning: tuple[str, ...] = ()  # the names of those who got away from an earlier job


class Site(_Part, frozen=True, kw_only=True):
    """The table and the terms, which lack only the team's force."""

    map: Map
    goal: GoalKind
    turn_limit: int
    places: tuple[Point, ...]  # where the team's units start, the best first
    exit: Edge | None = None
    structures: tuple[str, ...] = ()
    convoy: tuple[UnitPlan, ...] = ()
    cargo: tuple[CargoPlan, ...] = ()
    zones: tuple[ZonePlan, ...] = ()
    points_to_win: int | None = None


class Job(_Part, frozen=True, kw_only=True):
    id: str  # such as "3-hard", which no other job of the campaign has
    round: int
    kind: JobKind
    grade: Grade
    title: str
    briefing: str  # the story
    orders: str  # how it is won
    pay: int
    bonus: Bonus | None = None
    enemy: Enemy
    site: Site

    @property
    def pays_bounty(self) -> bool:
        return self.kind == "hunt"


class Entrant(_Part, frozen=True, kw_only=True):
    """A machine and its crew, as they go into a battle."""

    name: str  # the machine's
    pilot: str
    design: Design
    wear: Wear = Wear()
    skill: int  # as it is today, for this machine, with injuries counted
