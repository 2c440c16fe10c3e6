"""Chassis and weapons as the catalogue lists them, and a weapon as a unit carries it."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import replace

Kind = Literal["hfv", "car", "bike", "pedestrian", "object"]
Side = Literal["left", "right"]
WeaponClass = Literal["personal", "light", "medium", "heavy", "massive", "light-passive", "passive"]
Passive = Literal["oil", "smoke", "spikes", "mines", "burning-oil", "explosive-spikes"]
Source = Literal["article", "site", "book", "ruling", "house"]

Name = Annotated[str, Meta(min_length=1, max_length=80)]
Small = Annotated[int, Meta(ge=0, le=99)]
Modifier = Annotated[int, Meta(ge=-20, le=40)]
Mph = Annotated[int, Meta(ge=0, le=120)]
Points = Annotated[int, Meta(ge=1, le=999)]
Amount = Annotated[int, Meta(ge=0, le=100_000_000)]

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
    source: Source = "house"


class Armament(Struct, frozen=True, cache_hash=True, tag=True):
    """One weapon on one mount. Frozen, so that copying a unit need not copy its weapons."""

    weapon: Weapon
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
