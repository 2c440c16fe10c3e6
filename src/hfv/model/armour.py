"""Extra armour: what a point costs, and what a unit has where."""

from typing import Final, Literal

from msgspec import Struct

from hfv.model.bounds import Amount, Name, Small, Source

# What is armoured as one: a point on the sides, arms or legs covers both.
Zone = Literal["front", "rear", "sides", "floor", "roof", "body", "arms", "legs"]
Material = Literal["steel", "plastic"]
MATERIALS: Final[tuple[Material, ...]] = ("steel", "plastic")


class ArmourPrice(Struct, frozen=True, kw_only=True, rename="kebab"):
    """Of one extra point, on one zone of one kind of unit."""

    id: str = ""
    name: Name
    kind: Literal["hfv", "car", "bike"]
    zone: Zone
    cap: Small  # the most in all, with the chassis's own
    steel_cost: Amount
    steel_weight: Amount
    plastic_cost: Amount
    plastic_weight: Amount
    source: Source = "house"

    def cost(self, material: Material) -> int:
        return self.steel_cost if material == "steel" else self.plastic_cost

    def weight(self, material: Material) -> int:
        return self.steel_weight if material == "steel" else self.plastic_weight


class Plating(Struct, frozen=True, cache_hash=True):
    """The extra points on one zone."""

    zone: Zone
    steel: int = 0
    plastic: int = 0


def extra_on(plating: tuple[Plating, ...], zone: str) -> tuple[int, int]:
    """Points of steel, and of plastic."""
    for each in plating:
        if each.zone == zone:
            return each.steel, each.plastic
    return 0, 0
