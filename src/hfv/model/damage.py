"""A unit's damage record: what harmed it, in order, and the mark that each thing left.

A mark says how one field of the record sheet follows from its value before. So the figures can
be worked out afresh from the design and the record, without running a rule.
"""

from typing import Final, Literal

from msgspec import Struct

from hfv.model.effects import WeaponState
from hfv.model.equipment import Armament

HIGHEST_FIGURE: Final = 999


class _Line(Struct, frozen=True, cache_hash=True, omit_defaults=True):
    pass


class Adjust(_Line, frozen=True, tag="adjust"):
    field: str
    by: int = 0
    divide: int = 1
    at_most: int = HIGHEST_FIGURE
    floor: int = 0  # it goes no lower, though a figure that is lower already stays so

    def applied(self, old: int) -> int:
        new = old // self.divide + self.by
        if self.floor <= new <= self.at_most:
            return new
        return max(min(new, self.at_most), min(self.floor, old))


class SetTo(_Line, frozen=True, tag="set"):
    field: str
    value: bool | int = True
    unless_set: bool = False

    def applied(self, old: int) -> int:
        return old if old and self.unless_set else self.value


class Include(_Line, frozen=True, tag="include"):
    """For a field that lists things, such as the arms that are locked."""

    field: str
    member: str
    present: bool = True

    def applied(self, old: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(sorted({*old, self.member} if self.present else {*old} - {self.member}))


class RollModifier(_Line, frozen=True, tag="modifier"):
    """It counts once, however often it is taken."""

    table: str
    by: int
    label: str
    condition: str = ""  # how the record sheet lists it, if it does
    present: bool = True

    @property
    def field(self) -> str:
        return "modifiers"

    def applied(self, old: tuple["RollModifier", ...]) -> tuple["RollModifier", ...]:
        kept = [each for each in old if (each.table, each.label) != (self.table, self.label)]
        kept += [self] * self.present
        return tuple(sorted(kept, key=lambda each: (each.table, -each.by, each.label)))


class WeaponFault(_Line, frozen=True, tag="weapon"):
    mount: str
    nth: int  # on that mount, since a turret may have two
    state: WeaponState
    present: bool = True

    @property
    def field(self) -> str:
        return "weapons"

    def applied(self, old: tuple[Armament, ...]) -> tuple[Armament, ...]:
        there = [index for index, each in enumerate(old) if each.mount == self.mount]
        if self.nth >= len(there):  # it has been dropped since
            return old
        index = there[self.nth]
        return *old[:index], old[index].changed(**{self.state: self.present}), *old[index + 1 :]


def weapon_fault(
    weapons: tuple[Armament, ...], index: int, state: WeaponState, present: bool = True
) -> WeaponFault:
    mount = weapons[index].mount
    return WeaponFault(mount, sum(each.mount == mount for each in weapons[:index]), state, present)


Mark = Adjust | SetTo | Include | RollModifier | WeaponFault


class DamageSource(_Line, frozen=True):
    kind: Literal[
        "points",
        "increment",
        "critical",
        "other",  # such as oil, or a rider's fall; `part` is the rule
        "cleared",  # a jam that freed itself
        # These three follow from other damage, and go when that is repaired.
        "terminal",
        "no-driver",
        "stopped",
        # For these two, `part` is the field.
        "referee",
        "unknown",  # from a file that did not keep the history
    ]
    where: str = ""
    part: str = ""
    result: str = ""  # of a critical: what the part's own table gave
    level: int = 0  # of an increment


POINTS: Final = DamageSource("points")
TERMINAL: Final = DamageSource("terminal")
NO_DRIVER: Final = DamageSource("no-driver")
STOPPED: Final = DamageSource("stopped")
CLEARED: Final = DamageSource("cleared")


def other(rule: str) -> DamageSource:
    return DamageSource("other", part=rule)


class Damage(_Line, frozen=True):
    """One line of the record. A critical opens with a line that has no mark."""

    source: DamageSource
    mark: Mark | None = None
