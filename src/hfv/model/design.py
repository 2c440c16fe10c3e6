"""A design, key by key, as its file has it."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from hfv.model.armour import Material, Zone
from hfv.model.bounds import Name, Small

Skill = Annotated[int, Meta(ge=1, le=6)]
Description = Annotated[str, Meta(max_length=2000)]


class Fitting(Struct, frozen=True, omit_defaults=True, rename="kebab"):
    mount: Name
    weapon: Name
    facing: Literal["front", "rear"] = "front"
    link: Annotated[str, Meta(max_length=80)] = ""
    ammunition: Annotated[str, Meta(max_length=80)] = ""  # a special round
    double_load: bool = False


class ExtraArmour(Struct, frozen=True, omit_defaults=True):
    """Points of one material, by zone."""

    front: Small = 0
    rear: Small = 0
    sides: Small = 0
    floor: Small = 0
    roof: Small = 0
    body: Small = 0
    arms: Small = 0
    legs: Small = 0

    def by_zone(self) -> dict[Zone, int]:
        """Only the zones that have any."""
        return {zone: points for zone in get_args(Zone) if (points := getattr(self, zone))}


class Design(Struct, frozen=True, kw_only=True, rename="kebab"):
    format: Literal[1] = 1
    name: Name
    description: Description = ""
    chassis: Name
    skill: Skill = 3
    con: Annotated[int, Meta(ge=1, le=9)] | None = None  # these two are for pedestrians
    body_armour: Small | None = None
    systems: Annotated[tuple[Name, ...], Meta(max_length=30)] = ()
    steel_armour: ExtraArmour = ExtraArmour()
    plastic_armour: ExtraArmour = ExtraArmour()
    weapons: Annotated[tuple[Fitting, ...], Meta(max_length=50)] = ()

    def armour_of(self, material: Material) -> dict[Zone, int]:
        return (self.steel_armour if material == "steel" else self.plastic_armour).by_zone()

    @property
    def equipped(self) -> bool:
        """It has more than weapons with their standard loads."""
        loads = any(each.ammunition or each.double_load for each in self.weapons)
        return loads or bool(self.systems or self.armour_of("steel") or self.armour_of("plastic"))
