"""What a rule is told about a shot, a hit or a hazard, by the board or by a player."""

from msgspec import Struct

from hfv.model.causes import HitCause
from hfv.model.damage import DamageSource
from hfv.model.effects import Effect
from hfv.model.tables import Bonus


class Shot(Struct, frozen=True, gc=False):
    """What a tape measure and a look along the table would tell you."""

    range: int
    facing: str = "front"  # of a car or bike target
    aim: str | None = None  # one of the target's locations
    smoke: int = 0
    off_centre: bool = False  # a bike with its centre outside a fixed weapon's corridor
    legs_in_cover: bool = False
    modifier: int = 0  # anything else that a referee allows


class Hit(Struct, frozen=True, gc=False):
    damage: int
    where: str  # a facing; for an HFV a location, "legs" or "anywhere"
    he: bool = False
    armour_piercing: bool = False
    cause: HitCause = "other"
    effects: tuple[Effect, ...] = ()  # that the weapon or its round brings on the target


class Protection(Struct, frozen=True, gc=False):
    """What a hit meets in one place, besides the chassis's own armour."""

    place: str  # as the log names it: front, side, leg
    steel: int  # below 0 for a thin place
    plastic: int
    bonuses: tuple[Bonus, ...]  # of systems, on the damage roll


class Hazard(Struct, frozen=True, gc=False):
    rule: str  # its cause
    limit: int
    rough: bool = False  # a bike takes it with reduced handling
    last: bool = False  # oil comes after all others
    shunted: bool = False  # the target of a shunt never panic brakes


class Strike(Struct, frozen=True, gc=False):
    """What the effects of a critical are told."""

    source: DamageSource
    rule: str  # that they are reported under
    damage: int = 0  # of the hit
    weapon: int | None = None  # which of the unit's, once an effect has picked one
