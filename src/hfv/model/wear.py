"""What a machine carries from one battle to the next."""

from typing import Annotated

from msgspec import Meta, Struct

from hfv.model.damage import Damage

MOST_LINES = 2000


class WeaponWear(Struct, frozen=True, omit_defaults=True, kw_only=True):
    spent: Annotated[int, Meta(ge=0, le=999)] = 0  # shots
    damaged: bool = False
    jammed: bool = False
    disabled: bool = False
    destroyed: bool = False
    lost: bool = False  # dropped, and not brought home


class Wear(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """With its design, this is all that there is to know about a machine. `Wear()` is as new."""

    damage: Annotated[tuple[Damage, ...], Meta(max_length=MOST_LINES)] = ()
    # In the order of the design's weapons. Any that are left off the end are as new.
    weapons: Annotated[tuple[WeaponWear, ...], Meta(max_length=50)] = ()

    def of_weapon(self, index: int) -> WeaponWear:
        return self.weapons[index] if index < len(self.weapons) else WeaponWear()
