"""What a critical does, as data. docs/files.md explains each effect to those who write them."""

from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

from hfv.model.bounds import Modifier, Mph, Name, Source

FigureName = Literal["armour", "handling", "max-speed", "acceleration", "braking", "skill", "speed"]
Part = Literal[
    "arm", "hand", "leg", "engine", "generator", "vdu", "fuel-tank", "axle", "tyre", "driver"
]
WeaponState = Literal["damaged", "jammed", "disabled", "destroyed"]
# What does not fit the other effects. rules/damage/named_effects.py has one function for each.
Function = Literal[
    "built-on-weapon",
    "if-explosive",
    "jam-arm",
    "leak-fuel",
    "limit-gears",
    "lose-wheel",
    "pick-link",
    "pick-passive",
    "pick-weapon",
    "slow-to-maximum",
    "split-tyre",
    "wound-limb",
    "wreck-if-stopped",
]

# Each kind of effect, and the other keys that it takes.
VERBS: Final = {
    "change": ("by", "divide", "at_most", "floor"),
    "cap": ("at_most",),
    "modify": ("by", "label", "condition"),
    "disable": (),
    "weapon": (),
    "check": ("adverse",),
    "hazard": (),
    "hit": ("he", "where"),
    "save": (),
    "roll": (),
    "call": (),
}


class Effect(Struct, frozen=True, cache_hash=True, omit_defaults=True, rename="kebab"):
    """Exactly one of the verbs is given."""

    change: FigureName | None = None
    cap: Literal["max-speed", "acceleration", "braking"] | None = None
    modify: Name | None = None  # a table's id, as are `save` and `roll`
    disable: Part | None = None
    weapon: WeaponState | None = None  # of the weapon that an earlier effect picked
    check: Literal["fall", "control"] | None = None
    hazard: Mph | None = None
    hit: Modifier | None = None
    save: Name | None = None
    roll: Name | None = None
    call: Function | None = None

    by: Annotated[int, Meta(ge=-120, le=120)] = 0
    divide: Annotated[int, Meta(ge=1, le=120)] = 1
    at_most: Mph | None = None
    floor: Mph = 0  # the change takes it no lower than this
    label: Name | None = None  # of a modifier, in the log; the critical's name if left out
    condition: Annotated[str, Meta(max_length=80)] | None = None  # the same, on the record sheet
    adverse: bool = False
    he: bool = False
    where: Literal["front", "rear", "side", "roof", "floor"] | None = None

    def verbs(self) -> list[str]:
        return [verb for verb in VERBS if getattr(self, verb) is not None]


class Critical(Struct, frozen=True, kw_only=True, omit_defaults=True, rename="kebab"):
    id: str = ""
    name: Name
    rule: str = ""  # left out, the rule of the table that led to it
    effects: Annotated[tuple[Effect, ...], Meta(max_length=12)]
    wasted_if: Literal["engine", "fuel-tank", "axle", "driver"] | None = None  # is gone already
    once: bool = False  # a second on the same unit is wasted
    as_old_damage: str = ""  # the result that it is taken to have had, where no die is rolled
    source: Source | None = None  # "house" if house rules set it


def blast_limit(damage: int) -> int:
    """The safety limit of the hazard that a high-explosive hit brings."""
    return 50 if damage <= 4 else 30
