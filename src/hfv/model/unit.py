"""A unit's record sheet: everything about it except where it stands."""

from typing import Final, Literal

from msgspec import Struct

from hfv.model.armour import Plating
from hfv.model.damage import Damage, DamageSource, RollModifier
from hfv.model.equipment import Armament, Cargo, Kind, Side
from hfv.model.profile import Profile
from hfv.model.systems import Fitted

Posture = Literal["upright", "crouched", "fallen"]
# A unit in "reserve" has yet to come on. Until it does, it is also out of the fight.
Fate = Literal[
    "escaped", "left-table", "crashed", "train", "killed", "demolished", "withdrew", "reserve"
]
Location = str  # one of an HFV's `profile.locations()`
TOP_SPEED: Final = 120


class AsBuilt(Struct, frozen=True, cache_hash=True, kw_only=True):
    """What its design gives a unit. No damage changes it.

    The figures include what systems and the performance chart add.
    """

    chassis: str = ""
    hard_points: str = ""
    points: int = 0  # CON, for a pedestrian
    increments: tuple[int, ...] = ()
    armour: int = 0
    max_speed: int = 0
    acceleration: int = 0
    braking: int = 0
    handling: int = 0
    plating: tuple[Plating, ...] = ()  # on top of `armour`
    systems: tuple[Fitted, ...] = ()
    modifiers: tuple[RollModifier, ...] = ()  # those of its systems that always apply


class Crew(Struct, frozen=True, cache_hash=True):
    skill: int = 0


class Unit(Struct, kw_only=True):
    """Every value is immutable, so a shallow copy is a full one and the fields hash as a tuple."""

    id: int
    name: str
    side: str
    kind: Kind  # its profile's id, for those who draw it
    profile: Profile
    design: AsBuilt
    crew: Crew
    damage: tuple[Damage, ...] = ()

    # From here to `wrecked`, all follows from the three above, and is kept here for speed.
    # Only `Umpire.mark` and `refigure` write it. `rules.characteristics` adds what comes and
    # goes, such as soft ground.
    points: int = 0
    armour: int = 0
    max_speed: int = 0
    acceleration: int = 0
    braking: int = 0
    handling: int = 0
    skill: int = 0
    max_speed_cap: int = TOP_SPEED  # ceilings, which later damage does not lower
    acceleration_cap: int = TOP_SPEED
    braking_cap: int = TOP_SPEED
    top_gear: int = 6  # the highest speed factor that it can reach
    modifiers: tuple[RollModifier, ...] = ()
    spent_criticals: tuple[str, ...] = ()  # those that it can take only once, and has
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
    left_arm_jam: int = 0  # the last turn of the jam
    right_arm_jam: int = 0
    locked_arms: tuple[Side, ...] = ()
    broken_hands: tuple[Side, ...] = ()
    destroyed_legs: tuple[Side, ...] = ()
    exploded: bool = False
    wrecked: bool = False

    weapons: tuple[Armament, ...] = ()  # each keeps its own faults, since it can change hands
    cargo: tuple[Cargo, ...] = ()
    dropped: tuple[Armament | Cargo, ...] = ()  # let go of, and not yet put on the table

    speed: int = 0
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
    out_of_fight: bool = False
    gone: Fate | None = None  # why it is not on the table

    busy_turn: int = 0  # a turn given up to standing or pushing
    dodged_turn: int = 0  # when a pedestrian last passed between an HFV's legs
    started_at_rest: bool = False
    moved: bool = False  # these four are for the present phase
    acted: bool = False
    panicked: bool = False
    braked: int = 0


_FIELDS: Final = Unit.__struct_fields__
FOLLOW_FROM_DAMAGE: Final = _FIELDS[_FIELDS.index("points") : _FIELDS.index("wrecked") + 1]


def new_unit(
    profile: Profile, design: AsBuilt, skill: int = 0, id: int = 0, name: str = "", side: str = ""
) -> Unit:
    """Undamaged, unarmed and at rest."""
    return Unit(
        id=id,
        name=name,
        side=side,
        kind=profile.id,
        profile=profile,
        design=design,
        crew=Crew(skill),
        points=design.points,
        armour=design.armour,
        max_speed=design.max_speed,
        acceleration=design.acceleration,
        braking=design.braking,
        handling=design.handling,
        skill=skill,
    )


def refigure(unit: Unit) -> None:
    """Work out its figures afresh, from its design, its crew and its damage in order."""
    fresh = new_unit(unit.profile, unit.design, unit.crew.skill)
    for name in FOLLOW_FROM_DAMAGE:
        setattr(unit, name, getattr(fresh, name))
    for line in unit.damage:
        if line.mark and line.mark.field in FOLLOW_FROM_DAMAGE:
            setattr(unit, line.mark.field, line.mark.applied(getattr(unit, line.mark.field)))


def criticals_of(unit: Unit) -> list[DamageSource]:
    return [line.source for line in unit.damage if line.mark is None]
