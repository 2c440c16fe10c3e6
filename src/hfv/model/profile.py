"""What sets one kind of unit apart. Rules ask the profile, and never which kind it is."""

from typing import Final, Literal

from msgspec import Struct

from hfv.model.effects import Effect
from hfv.model.equipment import Kind, Side, WeaponClass


class _Entry(Struct, frozen=True, kw_only=True, omit_defaults=True, rename="kebab"):
    pass


class Mount(_Entry, frozen=True, kw_only=True):
    arc: Literal["corridor", "turret", "all-round", "quarter", "shoulder", "arm", "both-hands"]
    bonus: int = 0  # to hit
    arms: tuple[Side, ...] = ()  # that must work
    hands: int = 0  # that hold what is on it
    from_hips: bool = False  # its line of sight starts there
    rear: WeaponClass | None = None  # the largest class that may face the rear
    twin: str = ""  # the one mount that it may be linked to
    takes_up: tuple[str, ...] = ()  # mounts that must be empty while it is in use
    # These two are for a mount that a rule set adds.
    location: str = ""
    degrees: int | None = None  # the width of its arc, whatever `arc` says


# The garage shows a design even while it has a weapon on a mount that its chassis lacks.
MISSING_MOUNT: Final = Mount(arc="corridor")
_ZONES: Final = {"arm": "arms", "leg": "legs", "side": "sides"}


class Place(_Entry, frozen=True, kw_only=True):
    """Where a critical can land: a facing, or a location on an HFV."""

    column: str  # of the target matrix
    table: str
    side: Side | None = None
    # A weapon critical strikes this bracket, or else rolls for one.
    bracket: str = ""
    mount_table: str = ""
    # The rest are for a location that a rule set adds.
    armour: str = ""  # the zone whose extra armour covers it
    armour_by: int = 0  # added to the armour of that zone
    low: bool = False  # it is down among the legs, for cover and for close shots

    @property
    def zone(self) -> str:
        """The key of a design's `steel-armour` and `plastic-armour` that covers it."""
        return self.armour or _ZONES.get(self.column, self.column)


class Pair(_Entry, frozen=True, kw_only=True):
    """A bracket with a mount on each side, between which a die chooses."""

    left: str
    right: str
    nearer: bool = False  # a hit from one side takes that side's, with no die


class Profile(_Entry, frozen=True, eq=False, kw_only=True):
    id: Kind = "object"
    name: str
    vehicle: bool = False
    legs: bool = False  # it walks, falls over, has arms, and is hit by location
    wheels: bool = False
    ridden: bool = False  # it has two wheels and a rider
    on_foot: bool = False
    scenery: bool = False  # a breakable object
    ram_class: Literal["light", "heavy"] | None = None
    soft_handling_loss: int = 1  # these two are for soft sand or bog
    soft_acceleration_divisor: int = 2

    damage_table: str
    control_table: str = ""
    spikes_table: str = ""
    link_table: str = ""  # for a severed weapon link; left out, as for a weapon critical
    increment: tuple[Effect, ...] = ()
    instead: dict[str, str] = {}  # criticals of which it has its own version

    places: dict[str, Place] = {}
    from_above: str = "roof"  # where a punch lands
    from_below: str = "floor"  # and a mine
    inside: str = ""  # and an explosion within; left out, where the critical says
    mounts: dict[str, Mount] = {}
    brackets: dict[str, tuple[str, ...]] = {}  # those that are not simply one mount
    pairs: dict[str, Pair] = {}

    # By id and by what a rule set can change, so that a unit equals itself once saved and
    # opened, and is quick to hash.
    def __eq__(self, other: object) -> bool:
        if other is self:
            return True
        return isinstance(other, Profile) and other._changeable() == self._changeable()

    def _changeable(self) -> tuple[object, ...]:
        soft = self.soft_handling_loss, self.soft_acceleration_divisor
        return self.id, soft, self.places, self.mounts

    def __hash__(self) -> int:
        return hash(self.id)

    def opposite(self, mount: str) -> str | None:
        """The mount that matches it on the other side."""
        for pair in self.pairs.values():
            if mount in (pair.left, pair.right):
                return pair.right if mount == pair.left else pair.left
        return self.mounts[mount].twin or None

    def is_leg(self, where: str) -> bool:
        return where in self.places and self.places[where].column == "leg"

    def is_low(self, where: str) -> bool:
        """Whatever hides the legs hides it, and a shot at the legs alone may strike it."""
        return self.is_leg(where) or (where in self.places and self.places[where].low)

    def locations(self) -> tuple[str, ...]:
        """What a firer may aim at: an HFV's five, then any that a rule set adds."""
        return tuple(self.places) if self.legs else ()
