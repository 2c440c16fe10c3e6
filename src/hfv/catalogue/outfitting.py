"""What a chassis or a weapon can be given, and where a design's systems go."""

from hfv.catalogue.rulebook import Rulebook
from hfv.model.armour import ArmourPrice, Zone
from hfv.model.design import Design, Fitting
from hfv.model.equipment import SIDES, Chassis, Round, Side, Weapon
from hfv.model.systems import Fitted, Price, System, Systems, added_to


def systems_for(chassis: Chassis, book: Rulebook) -> list[tuple[System, Price]]:
    """Each that fits, with its price on this chassis."""
    return [(each, price) for each in book.systems.values() if (price := each.price_on(chassis))]


def most_of(system: System) -> int:
    """That one design may list."""
    return len(SIDES) if system.replaces_hand else 1


def armour_for(chassis: Chassis, book: Rulebook) -> dict[Zone, ArmourPrice]:
    """The zones that it can armour."""
    return {price.zone: price for price in book.armour.values() if price.kind == chassis.kind}


def own_armour(design: Design, book: Rulebook) -> int:
    """What it has all round, which counts towards each zone's cap."""
    return book.chassis[design.chassis].armour + added_to(fitted_systems(design, book), "armour")


def rounds_for(weapon: Weapon, book: Rulebook) -> list[Round]:
    """The special rounds that it takes."""
    has_magazine = not weapon.laser and not weapon.lays
    return [round for round in book.rounds.values() if has_magazine and weapon.id in round.weapons]


def round_in(fitting: Fitting, book: Rulebook) -> Round | None:
    """None for standard rounds, and for one that the weapon cannot fire."""
    if not fitting.ammunition:
        return None
    own = rounds_for(book.weapons[fitting.weapon], book)
    return next((round for round in own if round.id == fitting.ammunition), None)


def may_double_load(weapon: Weapon) -> bool:
    return weapon.double_load_cost > 0 and not weapon.laser


def is_turret(mount: str, book: Rulebook) -> bool:
    """On any profile, since a turret is charged for even on a chassis that cannot take one."""
    return any(
        mount in each.mounts and each.mounts[mount].arc == "turret"
        for each in book.profiles.values()
    )


def empty_hands(design: Design, book: Rulebook) -> list[Side]:
    """Those with no weapon in them or in their place, the right one first."""
    profile = book.profile_of(design.chassis)
    mounts = [profile.mounts[each.mount] for each in design.weapons if each.mount in profile.mounts]
    full = {arm for mount in mounts if mount.hands for arm in mount.arms}
    return [arm for arm in reversed(SIDES) if profile.legs and arm not in full]


def fitted_systems(design: Design, book: Rulebook) -> Systems:
    """The design's, less any that does not fit, is one too many, or has no hand to replace."""
    if not design.systems:
        return ()
    chassis, hands = book.chassis[design.chassis], empty_hands(design, book)
    fitted: list[Fitted] = []
    for system in (book.systems[id] for id in design.systems):
        room = hands if system.replaces_hand else all(each.id != system.id for each in fitted)
        if room and system.price_on(chassis):
            arm = hands.pop(0) if system.replaces_hand else None
            fitted.append(Fitted(system.id, system.name, system.effects, arm))
    return tuple(fitted)
