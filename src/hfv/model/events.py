"""What the rules report as they run. `narration` turns these into the sentences of the log.

An event's tag is its `kind` in the log, and its own fields are its `facts`. Both are stored in
saves and read by programs, so neither may be renamed. A `target` is a unit's id.
"""

from typing import Final, Literal

from msgspec import Struct

from hfv.model.box import Box
from hfv.model.tables import Bonus, Table

NOBODY: Final = -1
NO_CAUSE: Final = -1

Figure = Literal[
    "points", "speed", "armour", "max_speed", "acceleration", "braking", "handling", "skill"
]


class Event(Struct, kw_only=True, gc=False):
    """The umpire fills in these fields when it is told of the event."""

    turn: int = 0
    phase: int = 0  # 0 is the pedestrians' phase
    unit: int = NOBODY
    rule: str = ""
    caused_by: int = NO_CAUSE  # the place of an earlier event in the umpire's list


class Roll(Event, tag="roll"):
    table: Table
    faces: tuple[int, ...]
    modifiers: tuple[Bonus, ...]
    total: int
    outcome: str


class Change(Event, tag="change"):
    figure: Figure
    before: int
    after: int


class Moved(Event, tag="move"):
    how: str
    start: Box
    end: Box


class Remark(Event, tag="remark"):
    """The companion's own words: how to move a model, or what the referee changed."""

    kind: str
    text: str


class Targeted(Event):
    """One unit does something to another."""

    target: int


class Secret(Event):
    """Other sides are told less of it, or nothing."""

    secret: str


class Shoots(Targeted):
    weapon: str
    mount: str
    range: int
    aim: str | None


class WeaponHurt(Event):
    weapon: str
    mount: str


class LeavesPlay(Event):
    """Its tag is the unit's fate."""


# fmt: off
# The sequence of play.
class ActionLost(Event, tag="action-lost"):
    why: str
class OutOfFight(Event, tag="out-of-fight"):
    why: str
    detail: str
class BattleEnds(Event, tag="result"):
    winner: str | None
    reason: str
    allies: tuple[str, ...] = ()
class Scores(Event, tag="scores"):
    side: str
    zone: str
    points: int
    total: int
class Concedes(Event, tag="concedes"):
    side: str
class Runs(Event, tag="runs"):
    side: str
    lost: int  # per cent
class Arrives(Event, tag="arrives"):
    edge: str
class Withdrew(LeavesPlay, tag="withdrew"): ...
class Escaped(LeavesPlay, tag="escaped"): ...
class LeftTable(LeavesPlay, tag="left-table"): ...
class Crashed(LeavesPlay, tag="crashed"): ...
class HitByTrain(LeavesPlay, tag="train"): ...
class Killed(LeavesPlay, tag="killed"): ...
class Demolished(LeavesPlay, tag="demolished"): ...

# Moving.
class MeetsHazard(Event, tag="hazard"):
    limit: int
    mph: int
class PanicBrake(Event, tag="panic-brake"):
    needed: int
    allowance: int
class LosesControl(Event, tag="loses-control"): ...
class RegainsControl(Event, tag="regains-control"): ...
class StopsForGood(Event, tag="stops-for-good"): ...
class TooFastToTurn(Event, tag="too-fast-to-turn"): ...
class RollsOver(Event, tag="rolls"):
    hits: int
class Crashes(Event, tag="crashes"):
    hits: int
class BikeFalls(Event, tag="bike-falls"): ...
class Abandoned(Event, tag="abandoned"): ...
class RiderLeaves(Event, tag="rider-leaves"): ...
class Enters(Event, tag="enters"):
    kind: str
class EntersSoftGround(Event, tag="enters-soft-ground"):
    ground: str
class LeavesSoftGround(Event, tag="leaves-soft-ground"): ...
class ShrugsOff(Event, tag="shrugs-off"): ...
class OffRoadFloor(Event, tag="off-road-floor"): ...
class OffRoadWheels(Event, tag="off-road-wheels"): ...

# What only an HFV does.
class Falls(Event, tag="falls"):
    cause: str
    damage: int
    hits: int = 1
class WillSlide(Event, tag="will-slide"):
    moves: int
class Stands(Event, tag="stands"): ...
class StandsUnrolled(Event, tag="stands-unrolled"): ...
class StepsOver(Event, tag="steps-over"):
    obstacle: str
class Crouches(Event, tag="crouches"): ...
class Rises(Event, tag="rises"): ...
class PicksUp(Event, tag="picks-up"):
    thing: str
    mount: str
class Drops(Event, tag="drops"):
    thing: str
class BetweenLegs(Targeted, tag="between-legs"): ...
class StillBeneath(Targeted, tag="still-beneath"): ...
class Caught(Targeted, tag="caught"): ...
class RollStands(Event, tag="roll-stands"): ...
class ThroughUnrolled(Event, tag="through-unrolled"): ...

# Attacks.
class Fires(Shoots, tag="fires"): ...
class Aims(Shoots, tag="aims"): ...
class HoldsFire(Event, tag="holds-fire"):
    weapon: str
    mount: str
    why: str
class OutOfRange(Event, tag="out-of-range"):
    reach: int
class LostToCover(Event, tag="cover"): ...
class Punches(Targeted, tag="punches"):
    side: str
class Kicks(Targeted, tag="kicks"): ...
class StepsOn(Targeted, tag="steps-on"): ...
class Lays(Secret, tag="lays"): ...
class LaysSmoke(Event, tag="lays-smoke"): ...
class LocksOn(Secret, tag="locks-on"): ...
class SwitchesOff(Secret, tag="switches-off"): ...

# Collisions.
class Rams(Targeted, tag="rams"):
    kind: str
    hits: int
    damage: int
class Nudges(Targeted, tag="nudges"): ...
class FollowsUp(Event, tag="follows-up"): ...
class HitsWreck(Targeted, tag="hits-wreck"): ...
class HitsObstacle(Event, tag="hits-obstacle"):
    obstacle: str
    hits: int
    damage: int
class RunsOver(Targeted, tag="runs-over"): ...
class Sideswipes(Targeted, tag="sideswipes"):
    damage: int
class Scrapes(Event, tag="scrapes"):
    obstacle: str
    damage: int
class LosesUnrolled(Event, tag="loses-unrolled"): ...
class SideswipeDrawn(Event, tag="sideswipe-drawn"): ...
class SideswipeLost(Event, tag="sideswipe-lost"): ...

# Damage.
class NoDamage(Event, tag="no-damage"): ...
class PassesIncrement(Event, tag="increment"):
    level: int
class Wrecked(Event, tag="wrecked"): ...
class Unconscious(Event, tag="unconscious"): ...
class Explosion(Event, tag="explosion"):
    damage: int
    where: str
class FurtherHit(Event, tag="further-hit"):
    damage: int
    where: str
class Wasted(Event, tag="wasted"): ...
class Hampered(Event, tag="hampered"):
    label: str
    by: int
    roll: str  # the name of the table
class Ejects(Event, tag="ejects"):
    crew: str
class NoDriver(Event, tag="no-driver"): ...
class EngineDisabled(Event, tag="engine-disabled"): ...
class GeneratorOut(Event, tag="generator"): ...
class VduOut(Event, tag="vdu"): ...
class FuelLeak(Event, tag="fuel-leak"): ...
class GearsLimited(Event, tag="gears"):
    factor: int
class WheelLost(Event, tag="wheel-lost"): ...
class ArmJammed(Event, tag="arm-jam"):
    side: str
    until: int
class ArmLocked(Event, tag="arm-locked"):
    side: str
class HandBroken(Event, tag="hand-broken"):
    side: str
class LegDestroyed(Event, tag="leg-destroyed"):
    side: str
class WeaponDamaged(WeaponHurt, tag="weapon-damaged"): ...
class WeaponJammed(WeaponHurt, tag="weapon-jammed"): ...
class WeaponDisabled(WeaponHurt, tag="weapon-disabled"): ...
class WeaponDestroyed(WeaponHurt, tag="weapon-destroyed"): ...
# fmt: on


def kind_of(event: Event) -> str:
    return str(event.__struct_config__.tag)
