"""The rulebook's chassis, weapons and mounts, laid out for the rule index."""

from collections.abc import Sequence

from hfv.catalogue.die_text import Rows, capital, words
from hfv.catalogue.rulebook import Rulebook
from hfv.model.equipment import Chassis, Weapon

Entries = Sequence[Chassis | Weapon]


def equipment_listing(kind: str, wanted: Sequence[str], book: Rulebook) -> tuple[Rows, Entries]:
    match kind:
        case "chassis":
            chassis = [c for c in book.chassis.values() if wanted[0] in (c.id, c.hard_points)]
            return _rows([_chassis_row(each) for each in chassis]), chassis
        case "pedestrians":
            people = [c for c in book.chassis.values() if book.profile_of(c.id).on_foot]
            return _rows([_pedestrian_row(each) for each in people]), people
        case "weapons":
            guns = [weapon for weapon in book.weapons.values() if weapon.size in wanted]
            return _rows([_gun_row(each) for each in guns]), guns
        case "passives":
            layers = [weapon for weapon in book.weapons.values() if weapon.lays in wanted]
            return _rows([_layer_row(each) for each in layers]), layers
        case "mounts":
            # A battle keeps its own rulebook, which may be older than this layout.
            mounts = book.hard_points.get(wanted[0], {}).items()
            rows = [
                {"Mount": capital(words(mount)), "Largest class": words(size)}
                for mount, size in mounts
            ]
            return _rows(rows), ()
    raise ValueError(f"a rule lists {kind!r}, which is not a kind of table")


def _rows(records: list[dict[str, str]]) -> Rows:
    if not records:  # house rules can move every weapon out of a class
        return ()
    return (tuple(records[0]), *(tuple(record.values()) for record in records))


def _chassis_row(chassis: Chassis) -> dict[str, str]:
    return {
        "Chassis": chassis.id,
        "Damage points": str(chassis.damage),
        "Increments": "/".join(map(str, chassis.increments)) or "none",
        "Armour": str(chassis.armour),
        "Maximum speed": str(chassis.max_speed),
        "Acceleration": str(chassis.acceleration),
        "Braking": str(chassis.braking),
        "Handling": str(chassis.handling),
        "Payload": f"{chassis.payload:,}",
        "Cost": f"${chassis.cost:,}",
    }


def _pedestrian_row(chassis: Chassis) -> dict[str, str]:
    return {
        "Chassis": chassis.id,
        "CON": str(chassis.damage),
        "Body armour": str(chassis.armour),
        "Payload": f"{chassis.payload:,}",
        "Cost": f"${chassis.cost:,}",
    }


def _gun_row(weapon: Weapon) -> dict[str, str]:
    notes = {
        "high explosive": weapon.he,
        "armour-piercing": weapon.armour_piercing,
        "guided": weapon.guided,
        "laser": weapon.laser,
    }
    return {
        "Weapon": weapon.id,
        "Class": words(weapon.size),
        "Damage": f"{weapon.damage:+}",
        "Accuracy": f"{weapon.accuracy:+}",
        "Range": str(weapon.range),
        "Shots": "1 a turn" if weapon.laser else str(weapon.shots),
        "Weight": f"{weapon.weight:,}",
        "Cost": f"${weapon.cost:,}",
        "Notes": ", ".join(note for note, applies in notes.items() if applies),
    }


def _layer_row(weapon: Weapon) -> dict[str, str]:
    return {
        "Layer": weapon.id,
        "Class": words(weapon.size),
        "Lays": f"`{weapon.lays}`",
        "Shots": str(weapon.shots),
        "Weight": f"{weapon.weight:,}",
        "Cost": f"${weapon.cost:,}",
    }
