"""A unit's record sheet: everything about it except where it stands."""

from typing import Literal

from msgspec import Struct

from hfv.model.equipment import Armament, Cargo, Kind, Side

Posture = Literal["upright", "crouched", "fallen"]
Fate = Literal["escaped", "left-table", "crashed", "train", "killed", "demolished"]
Location = Literal["left-leg", "right-leg", "body", "left-arm", "right-arm"]
LOCATIONS: tuple[Location, ...] = ("left-leg", "right-leg", "body", "left-arm", "right-arm")


class Critical(Struct, frozen=True):
    """Where a critical hit landed, and the part that the target matrix picked."""

    where: str
    part: str


class Unit(Struct, kw_only=True):
    """Every value is immutable, so a shallow copy is a full one and the fields hash as a tuple.

    The characteristics are those left after damage. `rules.characteristics` adds what
    comes and goes, such as soft ground.
    """

    id: int
    name: str
    side: str
    kind: Kind
    chassis: str = ""
    hard_points: str = ""
    armour: int = 0
    full_points: int = 0
    increments: tuple[int, ...] = ()

    points: int = 0  # CON, for a pedestrian
    speed: int = 0
    max_speed: int = 0
    acceleration: int = 0
    braking: int = 0
    handling: int = 0
    skill: int = 0
    weapons: tuple[Armament, ...] = ()
    cargo: tuple[Cargo, ...] = ()
    dropped: tuple[Armament | Cargo, ...] = ()  # let go of, and not yet put on the table

    posture: Posture = "upright"
    soft_ground: bool = False
    out_of_control: bool = False
    control_result: str = ""  # what is left of a control test that a shunt interrupted
    swiped_to: Side | None = None  # where a sideswipe sends the next skid
    spin: int = 0  # 1 clockwise, -1 anticlockwise
    spun: int = 0  # degrees between its facing and its line of travel
    slides: int = 0
    in_ram: bool = False
    toppling: bool = False  # failed a fall check in the middle of a ram

    wrecked: bool = False
    exploded: bool = False
    out_of_fight: bool = False
    gone: Fate | None = None  # why it is no longer on the table

    criticals: tuple[Critical, ...] = ()
    no_driver: bool = False
    limbs_lost: tuple[str, ...] = ()
    engine_dead_since: int = 0  # the turn; 0 while it runs
    generator_dead: bool = False
    vdu_dead: bool = False
    fuel_leak: bool = False
    fuel_exploded: bool = False
    oil_hits: int = 0
    axle_broken: bool = False
    split_tyres: int = 0
    tyre_destroyed: bool = False
    wheel_lost: bool = False
    top_gear: int = 6  # the highest speed factor that it can reach

    left_arm_jam: int = 0  # the last turn of the jam
    right_arm_jam: int = 0
    locked_arms: tuple[Side, ...] = ()
    broken_hands: tuple[Side, ...] = ()
    destroyed_legs: tuple[Side, ...] = ()
    hip_damaged: bool = False
    leg_frozen: bool = False

    busy_turn: int = 0  # a turn given up to standing or pushing
    dodged_turn: int = 0  # when a pedestrian last passed between an HFV's legs
    started_at_rest: bool = False
    moved: bool = False  # these four are for the present phase
    acted: bool = False
    panicked: bool = False
    braked: int = 0
