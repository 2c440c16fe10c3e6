"""The rulebook's chassis, weapons, mounts and equipment, laid out for the rule index."""

from collections.abc import Sequence

from hfv.catalogue.die_text import Rows, capital, words
from hfv.catalogue.effect_text import Describer
from hfv.catalogue.outfitting import may_double_load
from hfv.catalogue.rulebook import Rulebook, stock_rulebook
from hfv.catalogue.system_text import fit_name, system_text, what_it_fits
from hfv.model.armour import MATERIALS, ArmourPrice
from hfv.model.effects import Effect
from hfv.model.equipment import Chassis, Round, Weapon
from hfv.model.systems import System

Entries = Sequence[Chassis | Weapon | System | Round | ArmourPrice]


def equipment_listing(kind: str, wanted: Sequence[str], book: Rulebook) -> tuple[Rows, Entries]:
    match kind:
        case "chassis":
            chassis = [c for c in book.chassis.values() if wanted[0] in (c.id, _family(c))]
            return _rows([_chassis_row(each) for each in chassis]), chassis
        case "pedestrians":
            people = [c for c in book.chassis.values() if book.profile_of(c.id).on_foot]
            return _rows([_pedestrian_row(each) for each in people]), people
        case "weapons":
            guns = [weapon for weapon in book.weapons.values() if weapon.size in wanted]
            return _rows([_gun_row(each, book) for each in guns]), guns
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
    return _fittings_listing(kind, wanted, book)


def _fittings_listing(kind: str, wanted: Sequence[str], book: Rulebook) -> tuple[Rows, Entries]:
    match kind:
        case "systems":
            systems = list(book.systems.values())
            return _rows([_system_row(each, book) for each in systems]), systems
        case "system":
            system = book.systems[wanted[0]]
            return _rows(_price_rows(system, book)), [system]
        case "rounds":
            rounds = [each for each in book.rounds.values() if wanted[0] in ("", each.id)]
            return _rows([row for each in rounds for row in _round_rows(each, book)]), rounds
        case "armour":
            prices = [price for price in book.armour.values() if price.kind in wanted]
            return _rows([_armour_row(each) for each in prices]), prices
        case "double-loads":
            # No entries, since each of these weapons has a rule of its own to be found under.
            weapons = filter(may_double_load, book.weapons.values())
            return _rows([_double_load_row(each) for each in weapons]), ()
    raise ValueError(f"a rule lists {kind!r}, which is not a kind of table")


def _family(chassis: Chassis) -> str:
    """The stock layout that it is listed with. One that a rule set adds goes by its kind."""
    if chassis.hard_points in stock_rulebook().hard_points:
        return chassis.hard_points
    return "renegade" if chassis.kind == "car" else chassis.kind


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


def _on_a_hit(effects: Sequence[Effect], book: Rulebook) -> str:
    return f"on a hit: {Describer(book).effects(effects, in_full=True)}"


def _gun_row(weapon: Weapon, book: Rulebook) -> dict[str, str]:
    notes = {
        "high explosive": weapon.he,
        "armour-piercing": weapon.armour_piercing,
        "guided": weapon.guided,
        "laser": weapon.laser,
        _on_a_hit(weapon.effects, book): bool(weapon.effects),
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


def _system_row(system: System, book: Rulebook) -> dict[str, str]:
    costs = sorted({price.cost for price in system.fits.values()})
    weights = sorted({price.weight for price in system.fits.values()})
    return {
        "System": system.id,
        "Fits": capital(what_it_fits(system, book)),
        "Weight": " to ".join(f"{each:,}" for each in dict.fromkeys((weights[0], weights[-1]))),
        "Cost": " to ".join(f"${each:,}" for each in dict.fromkeys((costs[0], costs[-1]))),
        "Effect": system_text(system, book),
    }


def _price_rows(system: System, book: Rulebook) -> list[dict[str, str]]:
    return [
        {
            "On": capital(fit_name(key, book)),
            "Weight": f"{each.weight:,}",
            "Cost": f"${each.cost:,}",
        }
        for key, each in system.fits.items()
    ]


def _round_rows(round: Round, book: Rulebook) -> list[dict[str, str]]:
    notes = {
        "high explosive": round.he,
        "armour-piercing": round.armour_piercing,
        _on_a_hit(round.effects, book): bool(round.effects),
    }
    return [
        {
            "Round": round.id,
            "Weapon": id,
            "Damage": f"{load.damage:+}",
            "Cost a shot": f"${load.cost:,}",
            "A full load": f"${load.cost * book.weapons[id].shots:,}",
            "Notes": ", ".join(note for note, applies in notes.items() if applies),
        }
        for id, load in round.weapons.items()
    ]


def _armour_row(price: ArmourPrice) -> dict[str, str]:
    row = {"Where": price.name, "Most in all": str(price.cap)}
    for material in MATERIALS:
        row[f"{capital(material)}: cost"] = f"${price.cost(material):,}"
        row[f"{capital(material)}: weight"] = f"{price.weight(material):,}"
    return row


def _double_load_row(weapon: Weapon) -> dict[str, str]:
    return {
        "Weapon": weapon.id,
        "Shots": str(2 * weapon.shots),
        "Added weight": f"{weapon.double_load_weight:,}",
        "Facility": f"${weapon.double_load_cost:,}",
        "Second load": f"${weapon.reload:,}",
    }
