"""What there is to build a design from, under one rulebook."""

from itertools import product
from typing import get_args

import msgspec
from msgspec import Struct

from hfv.catalogue.bill import weapon_items
from hfv.catalogue.construction import FITS, may_face_rear
from hfv.catalogue.designs import Fitting, armament_of
from hfv.catalogue.equipment_text import hit_effects_in_words
from hfv.catalogue.outfitting import armour_for, may_double_load, rounds_for, systems_for
from hfv.catalogue.rulebook import Options, Rulebook
from hfv.model.equipment import Chassis, Weapon, WeaponClass
from hfv.model.profile import Profile
from hfv.web.changed_figures import changed_figures
from hfv.web.workshop.badge import RuleSetBadge, badge_of


class Mount(Struct, frozen=True):
    name: str
    takes: list[str]  # the weapons of a class that fits
    reverses: list[str]  # those of them that may face the rear
    opposite: str | None  # its twin on the other side


class Loading(Struct, frozen=True):
    """One way to load a weapon, and the price of the two together."""

    ammunition: str  # the id of a special round
    round: str  # and its name
    double_load: bool
    weapon: Weapon  # as it then fires
    effects: str  # of a hit, in words
    cost: int
    weight: int


class Outfit(Struct, frozen=True):
    """What one chassis can be given."""

    systems: list[str]
    zones: list[str]  # of armour


class GarageCatalogue(Struct, frozen=True):
    chassis: dict[str, Chassis]
    weapons: dict[str, Weapon]
    mounts: dict[str, list[Mount]]  # by a chassis's hard-points
    options: dict[str, list[str]]  # the values of each, the one in force first
    loadings: dict[str, list[Loading]]  # by weapon; single loads first, and standard rounds first
    outfits: dict[str, Outfit]  # by chassis
    rule_set: RuleSetBadge | None
    changed: list[str]  # by the rule set, such as "weapons.chain-gun.cost"


def catalogue_of(book: Rulebook) -> GarageCatalogue:
    def mount(profile: Profile, name: str, largest: WeaponClass) -> Mount:
        takes = [weapon for weapon in book.weapons.values() if weapon.size in FITS[largest]]
        reverses = [weapon.id for weapon in takes if may_face_rear(profile.mounts[name], weapon)]
        opposite = profile.opposite(name)
        return Mount(name, [weapon.id for weapon in takes], reverses, opposite)

    mounts = {
        layout: [mount(book.profile_with(layout), *each) for each in classes.items()]
        for layout, classes in book.hard_points.items()
    }
    outfits = {
        id: Outfit(
            [each.id for each, _ in systems_for(chassis, book)], [*armour_for(chassis, book)]
        )
        for id, chassis in book.chassis.items()
    }
    return GarageCatalogue(
        book.chassis,
        book.weapons,
        mounts,
        _options(book),
        {id: _loadings(weapon, book) for id, weapon in book.weapons.items()},
        outfits,
        badge_of(book),
        sorted(changed_figures(book)),
    )


def _options(book: Rulebook) -> dict[str, list[str]]:
    return {
        field.encode_name: [
            *dict.fromkeys([getattr(book.options, field.name), *get_args(field.type)])
        ]
        for field in msgspec.structs.fields(Options)
    }


def _loadings(weapon: Weapon, book: Rulebook) -> list[Loading]:
    def loading(double: bool, round: str) -> Loading:
        fitting = Fitting("", weapon.id, ammunition=round, double_load=double)
        loaded, items = armament_of(fitting, book).weapon, list(weapon_items(fitting, book))
        return Loading(
            round,
            book.rounds[round].name if round else "",
            double,
            loaded,
            hit_effects_in_words(loaded.effects, book) if loaded.effects else "",
            sum(item.cost for item in items),
            sum(item.weight for item in items),
        )

    doubles = (False, True) if may_double_load(weapon) else (False,)
    rounds = ["", *(round.id for round in rounds_for(weapon, book))]
    return [loading(*each) for each in product(doubles, rounds)]
