"""Systems as data, and what rules ask of those that a unit has.

No rule knows a system by its id. docs/equipment.md explains the effects to those who write them.
"""

from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

from hfv.model.armour import Zone
from hfv.model.bounds import Amount, Name, Small, Source
from hfv.model.causes import HitCause
from hfv.model.equipment import Chassis, Side
from hfv.model.tables import Bonus

# These are worked into the unit's figures when it is built,
BuiltFigure = Literal["armour", "handling", "max-speed", "acceleration", "braking"]
# and these are asked for, with `added_to`.
AskedFigure = Literal["panic-braking", "punch-damage", "kick-damage"]
Penalty = Literal["aimed-shot", "smoke", "firer-speed", "target-speed"]
Ability = Literal["eject"]

TO_HIT: Final = "hit-roll"
DAMAGE: Final = "damage-roll"
# Each kind of effect, and the other keys that it takes.
SYSTEM_VERBS: Final = {
    "change": ("by",),
    "modify": ("by", "turret", "beyond", "where", "causes"),
    "save": ("against", "where", "causes"),
    "waive": (),
    "allow": (),
}


class SystemEffect(Struct, frozen=True, cache_hash=True, omit_defaults=True, rename="kebab"):
    """Exactly one of the verbs is given. A condition that is left out always holds."""

    change: BuiltFigure | AskedFigure | None = None
    modify: Name | None = None  # a table's id; on DAMAGE it is for hits that the unit takes
    save: Name | None = None  # the table that is rolled on to cancel a critical
    waive: Penalty | None = None  # to hit
    allow: Ability | None = None

    by: Annotated[int, Meta(ge=-120, le=120)] = 0
    turret: bool = False  # these two are conditions on TO_HIT
    beyond: Small = 0  # a range
    against: Annotated[tuple[Name, ...], Meta(max_length=20)] = ()  # ids of criticals
    where: Annotated[tuple[Zone, ...], Meta(max_length=8)] = ()  # these two on DAMAGE or a save
    causes: Annotated[tuple[HitCause, ...], Meta(max_length=11)] = ()

    def verbs(self) -> list[str]:
        return [verb for verb in SYSTEM_VERBS if getattr(self, verb) is not None]

    @property
    def conditional(self) -> bool:
        return bool(self.turret or self.beyond or self.where or self.causes)

    def covers(self, zone: str, cause: HitCause) -> bool:
        return (not self.where or zone in self.where) and (not self.causes or cause in self.causes)


class Price(Struct, frozen=True):
    cost: Amount
    weight: Amount = 0


class System(Struct, frozen=True, kw_only=True, rename="kebab"):
    """As the catalogue lists it. A unit takes one of each, or one to a hand that it replaces."""

    id: str = ""
    name: Name
    # By the id of a chassis, a layout of hard points or a kind of unit.
    fits: Annotated[dict[str, Price], Meta(min_length=1, max_length=50)]
    effects: Annotated[tuple[SystemEffect, ...], Meta(max_length=12)]
    replaces_hand: bool = False  # that arm holds nothing, and `punch-damage` is for it alone
    page: Annotated[str, Meta(max_length=80)] = ""
    source: Source = "house"

    def price_on(self, chassis: Chassis) -> Price | None:
        """None if it does not fit."""
        fits = self.fits
        return fits.get(chassis.id) or fits.get(chassis.hard_points) or fits.get(chassis.kind)


class Fitted(Struct, frozen=True, cache_hash=True, omit_defaults=True):
    """A system as a unit has it."""

    id: str
    name: str
    effects: tuple[SystemEffect, ...]
    arm: Side | None = None  # whose hand it replaces


Systems = tuple[Fitted, ...]


def added_to(systems: Systems, figure: BuiltFigure | AskedFigure, arm: Side | None = None) -> int:
    """Given an arm, what stands in place of the other hand is left out."""
    return sum(
        effect.by
        for system in systems
        for effect in system.effects
        if effect.change == figure and (arm is None or system.arm in (None, arm))
    )


def to_hit_bonuses(systems: Systems, turret: bool, range: int) -> list[Bonus]:
    """Those with a condition. The rest are among its design's `modifiers`."""
    totals = [
        sum(
            effect.by
            for effect in system.effects
            if effect.modify == TO_HIT
            and effect.conditional
            and (turret or not effect.turret)
            and (not effect.beyond or range > effect.beyond)
        )
        for system in systems
    ]
    return [(by, system.name) for by, system in zip(totals, systems, strict=True) if by]


def damage_bonuses(systems: Systems, zone: str, cause: HitCause) -> tuple[Bonus, ...]:
    """On a hit that the unit takes. As above, only those with a condition."""
    return tuple(
        (effect.by, system.name)
        for system in systems
        for effect in system.effects
        if effect.modify == DAMAGE and effect.conditional and effect.covers(zone, cause)
    )


def saves_against(
    systems: Systems, critical: str, zone: str, cause: HitCause
) -> list[tuple[str, str]]:
    """The table of each roll that may cancel this critical, and the name of its system."""
    return [
        (effect.save, system.name)
        for system in systems
        for effect in system.effects
        if effect.save
        and (not effect.against or critical in effect.against)
        and effect.covers(zone, cause)
    ]


def waives(systems: Systems, penalty: Penalty) -> bool:
    return any(effect.waive == penalty for system in systems for effect in system.effects)


def allows(systems: Systems, ability: Ability) -> bool:
    return any(effect.allow == ability for system in systems for effect in system.effects)


def in_place_of_hand(systems: Systems, arm: Side) -> str:
    """The name of the system that keeps this arm from holding anything, if one does."""
    return next((system.name for system in systems if system.arm == arm), "")
