"""How a unit's weapons are fitted, kept where compiled code can read it quickly."""

from hfv.catalogue.rulebook import Numbers
from hfv.model.equipment import Armament
from hfv.model.unit import Unit
from hfv.rules.shooting.weapons import arc_of, fired_with, mount_of


class Fitting:
    """What stays true of one weapon while it is fired, damaged and repaired."""

    def __init__(self, unit: Unit, index: int, numbers: Numbers) -> None:
        armament = unit.weapons[index]
        self.armament = armament  # as it was last seen
        self.weapon = armament.weapon
        self.place = armament.mount
        self.link = armament.link
        self.rear = armament.rear
        self.mount = mount_of(unit, armament)
        self.turret = self.mount.arc == "turret"
        self.fixed = self.mount.arc == "corridor"
        self.from_hips = self.mount.from_hips
        self.arc = arc_of(self.mount, armament, numbers)
        self.range = self.weapon.range
        self.is_gun = not self.weapon.lays
        self.fired_with = fired_with(unit, index)

    def takes(self, armament: Armament) -> bool:
        """Whether that is still this weapon, fitted in this way."""
        if armament is self.armament:
            return True
        self.armament = armament
        same = armament.weapon is self.weapon and armament.mount == self.place
        return same and armament.link == self.link and armament.rear == self.rear


def fittings_of(unit: Unit, numbers: Numbers, before: list[Fitting]) -> list[Fitting]:
    """One for each weapon. Those from before are kept if they still serve."""
    weapons = unit.weapons
    if len(weapons) == len(before):
        for index, armament in enumerate(weapons):
            if not before[index].takes(armament):
                break
        else:
            return before
    return [Fitting(unit, index, numbers) for index in range(len(weapons))]
