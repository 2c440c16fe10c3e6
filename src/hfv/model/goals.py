"""How a battle is won: what each side is after, and the other terms that a scenario sets."""

from typing import Final, Literal

from msgspec import Struct

Edge = Literal["north", "east", "south", "west"]
GoalKind = Literal[
    "eliminate", "escape", "carry-off", "hold", "escort", "stop", "destroy", "guard", "survive"
]
AimKind = Literal["no-fall", "no-losses", "spare", "take-out", "win-by"]
Reason = Literal[
    "elimination",
    "escape",
    "carry-off",
    "turn-limit",
    "hold",
    "escort",
    "stop",
    "destroy",
    "concession",
    "rout",
]

LEAVING: Final = ("escape", "carry-off", "escort")  # met by leaving the table
LASTING: Final = ("stop", "guard", "survive")  # met when the last turn ends


class Result(Struct, frozen=True, omit_defaults=True):
    winner: str | None
    reason: Reason
    allies: tuple[str, ...] = ()  # the winner's, who share the victory


class Zone(Struct, frozen=True):
    """An area to hold: a circle."""

    name: str
    x: int
    y: int
    radius: int
    points: int  # a turn


class SecondAim(Struct, frozen=True):
    kind: AimKind
    target: int = -1  # the id of a unit or a structure
    turn: int = 0
    points: int = 0  # what the target starts with


class Goal(Struct, frozen=True):
    side: str
    to: GoalKind = "eliminate"
    escapes: int = 1  # how many of its units must get away
    allies: tuple[str, ...] = ()  # the other sides of its team
    convoy: tuple[int, ...] = ()  # these two hold ids
    structures: tuple[int, ...] = ()
    aims: tuple[SecondAim, ...] = ()
    runs_at: int = 0  # per cent of its cost; 0 if it never runs
    costs: tuple[tuple[int, int], ...] = ()  # each unit's id and price, if it may run
    exit: Edge | None = None  # the edge to escape by
    home: Edge | None = None  # the edge to withdraw by

    def is_with(self, side: str) -> bool:
        return side == self.side or side in self.allies

    def names(self, id: int) -> bool:
        """Whether this goal, or one of its second aims, is about that unit or structure."""
        return id in self.structures or any(aim.target == id for aim in self.aims)


class Arrival(Struct, frozen=True):
    """A reinforcement."""

    unit: int
    turn: int
    edge: Edge
    mph: int


class Victory(Struct, frozen=True):
    goals: tuple[Goal, ...]  # one for each side
    turn_limit: int
    winner_at_limit: str | None = None
    zones: tuple[Zone, ...] = ()
    points_to_win: int = 0  # 0 if points count only after the last turn
    arrivals: tuple[Arrival, ...] = ()

    def goal_of(self, side: str) -> Goal:
        return next(goal for goal in self.goals if goal.side == side)
