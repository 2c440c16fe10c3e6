"""Chassis, weapons and rounds as the catalogue lists them, and a weapon as a unit carries it."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from hfv.model.bounds import Amount as Amount
from hfv.model.bounds import Modifier as Modifier
from hfv.model.bounds import Mph as Mph
from hfv.model.bounds import Name as Name
from hfv.model.bounds import Points as Points
from hfv.model.bounds import Small as Small
from hfv.model.bounds import Source as Source
from hfv.model.effects import Effect

Kind = Literal["hfv", "car", "bike", "pedestrian", "object"]
Side = Literal["left", "right"]
WeaponClass = Literal["personal", "light", "medium", "heavy", "massive", "light-passive", "passive"]
Passive = Literal["oil", "smoke", "spikes", "mines", "burning-oil", "explosive-spikes"]

HitEffects = Annotated[tuple[Effect, ...], Meta(max_length=12)]

SIDES: tuple[Side, Side] = ("left", "right")


class Chassis(Struct, frozen=True, cache_hash=True, kw_only=True, rename="kebab"):
    id: str = ""
    name: Name
    kind: Literal["hfv", "car", "bike", "pedestrian"]
    hard_points: str
    damage: Points
    increments: Annotated[tuple[Points, ...], Meta(max_length=10)] = ()
    armour: Small
    max_speed: Mph
    acceleration: Mph
    braking: Mph
    handling: Small
    cost: Amount
    payload: Amount
    source: Source = "house"


class Weapon(Struct, frozen=True, cache_hash=True, kw_only=True, rename="kebab"):
    id: str = ""
    name: Name
    size: WeaponClass = field(name="class")
    damage: Modifier = 0
    he: bool = False
    armour_piercing: bool = False
    accuracy: Modifier = 0
    range: Small = 0
    shots: Small = 0
    weight: Amount
    cost: Amount
    laser: bool = False
    guided: bool = False
    lays: Passive | None = None
    effects: HitEffects = ()  # that a hit brings on the target
    reload: Amount = 0  # the price of a full load of standard rounds
    double_load_cost: Amount = 0  # of the facility; at 0 it cannot be double-loaded
    double_load_weight: Amount = 0
    source: Source = "house"


class Load(Struct, frozen=True):
    """A special round in one weapon."""

    damage: Modifier
    cost: Amount  # for each shot


class Round(Struct, frozen=True, kw_only=True, rename="kebab"):
    """Special ammunition. Its damage stands in place of the weapon's own."""

    id: str = ""
    name: Name
    weapons: Annotated[dict[str, Load], Meta(max_length=50)]  # those that take it, by id
    he: bool = False
    armour_piercing: bool = False
    effects: HitEffects = ()  # after the weapon's own
    page: Annotated[str, Meta(max_length=80)] = ""
    source: Source = "house"


def loaded(weapon: Weapon, round: Round | None = None, double: bool = False) -> Weapon:
    """The weapon as it fires, so that no rule need ask what it is loaded with."""
    if round:
        weapon = replace(
            weapon,
            damage=round.weapons[weapon.id].damage,
            he=round.he,
            armour_piercing=round.armour_piercing,
            effects=weapon.effects + round.effects,
        )
    return replace(weapon, shots=2 * weapon.shots) if double else weapon


class Armament(Struct, frozen=True, cache_hash=True, tag=True):
    """One weapon on one mount. Frozen, so that copying a unit need not copy its weapons."""

    weapon: Weapon  # as `loaded`: its damage is the round's, and its shots are all that it holds
    mount: str
    shots: int
    rear: bool = False
    link: str = ""
    damaged: bool = False
    jammed: bool = False
    disabled: bool = False
    destroyed: bool = False
    locked_on: bool = False
    fired_turn: int = 0
    ammunition: str = ""  # the id of a special round
    double_load: bool = False

    @property
    def out_of_action(self) -> bool:
        return self.destroyed or self.disabled

    def changed(self, **values: Any) -> "Armament":
        """Rules use this in place of `replace`, which odds cannot follow."""
        return replace(self, **values)


class Cargo(Struct, frozen=True, tag=True):
    """Something to be carried off. `mount` is the hand that holds it, if any does."""

    name: str
    hands: int = 1
    mount: str = ""
