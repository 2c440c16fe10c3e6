"""What a player tells a unit to do over many phases. Plans are ours: no rule knows of them."""

from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

from hfv.model.orders import Coordinate
from hfv.model.unit import TOP_SPEED

MOST_POINTS: Final = 12

Place = tuple[Coordinate, Coordinate]  # in centimetres
# What it does when a shot offers: stop and ask, take a good one, take any, or hold its fire.
Fire = Literal["ask", "good", "any", "hold"]


class PlanOfAction(Struct, frozen=True, forbid_unknown_fields=True):
    """A route goes by each of `points`, and then lines up on `target`.

    With neither, it holds its heading at `mph`. With `bot`, the bot gives the orders instead.
    """

    points: Annotated[tuple[Place, ...], Meta(max_length=MOST_POINTS)] = ()
    target: int | None = None
    mph: Annotated[int, Meta(ge=0, le=TOP_SPEED)] | None = None  # None for a speed that suits it
    stop: bool = False  # at the last point
    fire: Fire = "ask"
    press_on: bool = False  # without asking, when it is threatened or damaged
    bot: bool = False

    @property
    def holds_speed(self) -> bool:
        return not self.points and self.target is None


class Following(Struct, frozen=True):
    """A plan, how far it has got, and what the player has been shown. Anything else is news."""

    plan: PlanOfAction
    passed: int = 0  # how many of its points
    strayed: int = 0  # degrees turned since the last of them
    points_left: int = 0
    marks: int = 0  # of damage
    threats: tuple[int, ...] = ()
    in_the_way: tuple[str, ...] = ()
    markers: tuple[int, ...] = ()
    shots_declined: dict[int, float] = {}  # the best chance, by target
    expected: tuple[tuple[int, int, int, int], ...] = ()  # x, y, heading and mph; any will do
