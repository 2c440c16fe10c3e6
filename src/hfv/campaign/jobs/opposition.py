"""Who the team meets: the gangs, their names, and a force of theirs that is worth a given sum."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Final, NamedTuple

from msgspec.structs import replace

from hfv.battle.plan import UnitPlan
from hfv.battle.wear import worn_unit
from hfv.campaign.jobs.job import JobKind
from hfv.campaign.jobs.result import Fought, UnitResult
from hfv.campaign.jobs.worth import rated_designs, rated_worth, worth_of
from hfv.catalogue.designs import Design
from hfv.catalogue.rulebook import Rulebook
from hfv.dice.sources import Dice, derive_seed
from hfv.errors import BadInput
from hfv.generator.enemies import ENEMIES
from hfv.generator.ladder import design_of
from hfv.model.wear import Wear
from hfv.narration.goals import listed
from hfv.rules.characteristics import is_immobile
from hfv.rules.umpire import Umpire
from hfv.rules.victory import why_out_of_fight

MOST_ENEMIES: Final = 6  # more would make a long evening with miniatures
MOST_RETURNING: Final = 2
LEAST_SHARE: Final = 0.07  # of the force's worth, for a unit to be worth its place
MOST_SHARE: Final = 0.62  # so that no gang is a single machine
TRIES: Final = 12
SKILLS: Final = (2, 3, 3, 3, 4, 4, 5)

OUTLAWS: Final = ("stock-offensive-4", "stock-offensive-6", "walker-hunter", "tin-opener")
HIRED_GUNS: Final = ("patrol", "pursuit", "turret-interceptor", "enforcer")
# What each of the generator's enemies drives, in the same order.
GARAGES: Final = (
    (*OUTLAWS, "stock-offensive-2", "stock-defensive-6", "wasp", "hornet", "patrol", "enforcer"),
    (*HIRED_GUNS, "walker-hunter", "stock-offensive-6"),
    ("cadet", "constable", "lancer", "picket", "prizefighter", "patrol", "pursuit", "tin-opener"),
    (*OUTLAWS, "stock-basic", "rocketeer", "outrider", "pursuit", "turret-interceptor", "cadet"),
)
PROTOTYPES: Final = (
    *("lancer", "picket", "lamplighter", "prizefighter", "bombard"),
    *("bulwark", "marksman", "picket-refit", "pile-driver"),
)
RIVALS: Final = ("Halberd Dynamics", "Kessler Heavy", "Orion Armaments", "Takeda Works")
TEST_PILOTS: Final = "Paragon Sovereign Meridian Vanguard Zenith Regent Apex Sterling"
# For any gang, once its own call signs are used up.
NICKNAMES: Final = (
    "Axle Banshee Blister Bones Brisket Burner Cactus Carrion Chisel Clutch Cobra Crank Cutter "
    "Diesel Dingo Drifter Duchess Ember Flint Gasket Gator Ghost Grinder Grit Hatchet Havoc Hex "
    "Hobo Hubcap Jinx Knuckles Lockjaw Locust Lugnut Magnet Mirage Mongrel Nails Needle Nitro "
    "Nomad Octane Pariah Pike Preacher Pothole Ratchet Razor Redline Roach Rumble Sawtooth Scab "
    "Scorch Shiv Sidewinder Skid Slag Smokes Snag Spanner Splinter Static Stitch Talon Tarmac "
    "Thistle Tinder Tread Twitch Varmint Viper Warthog Whiplash Widow Yucca"
)


class Gang(NamedTuple):
    name: str
    garage: tuple[str, ...]  # stock designs
    call_signs: tuple[str, ...]


class Fugitive(NamedTuple):
    """An enemy who got away, as last seen."""

    gang: str
    unit: UnitPlan
    last_met: Fought


def gangs_of(seed: int) -> list[Gang]:
    """The same few trouble a campaign from start to end."""
    dice = Random(derive_seed(seed, "gangs"))
    return [
        Gang(dice.choice(enemy.names[:2]), garage, tuple(enemy.call_signs.split()))
        for enemy, garage in zip(ENEMIES, GARAGES, strict=True)
    ]


def rival_of(seed: int) -> Gang:
    name = Random(derive_seed(seed, "rival")).choice(RIVALS)
    return Gang(name, PROTOTYPES, tuple(TEST_PILOTS.split()))


def unused_names(gang: Gang, taken: set[str], dice: Random) -> Iterator[str]:
    """Each is added to `taken` as it is given."""
    own, common = [*gang.call_signs], NICKNAMES.split()
    dice.shuffle(own)
    dice.shuffle(common)
    for generation in ("", " II", " III", " IV", " V"):
        for name in (name + generation for name in own + common):
            if name not in taken:
                taken.add(name)
                yield name


def recruit(
    gang: Gang, kind: JobKind, budget: int, places: int, dice: Random, book: Rulebook
) -> list[Design]:
    """Up to `places` units worth about the budget, the best first. Each design has its skill."""
    designs = rated_designs(book)
    # People on foot could never catch a convoy, or get to a depot in time.
    standing = kind in ("block", "road-block", "cargo")
    garage = [
        name
        for name in gang.garage
        if name in designs and (standing or not book.profile_of(designs[name].chassis).on_foot)
    ] or [*designs]
    if not garage:
        raise BadInput("under these house rules no stock design is legal, to be the enemy")
    skills = [skill + (kind == "finale") for skill in SKILLS]
    hands = [(rated_worth(name, skill, book), name, skill) for name in garage for skill in skills]
    forces = [_a_force(hands, budget, places, dice) for _ in range(TRIES)]
    best = min(forces, key=lambda force: abs(budget - sum(hand[0] for hand in force)))
    return [replace(designs[name], skill=skill, description="") for _, name, skill in best]


Hand = tuple[int, str, int]  # a worth, a stock design and a skill


def _a_force(hands: list[Hand], budget: int, places: int, dice: Random) -> list[Hand]:
    force: list[Hand] = []
    left = budget
    while len(force) < places:
        least = max(LEAST_SHARE * budget, 0.7 * left / (places - len(force)))
        fitting = [hand for hand in hands if hand[0] <= min(left, MOST_SHARE * budget)]
        if not fitting:
            break
        force.append(dice.choice([hand for hand in fitting if hand[0] >= least] or [max(fitting)]))
        left -= force[-1][0]
    return sorted(force or [min(hands)], reverse=True)


def fugitives(past: Sequence[Fought], book: Rulebook) -> list[Fugitive]:
    """Those who are still at large, the most battered first."""
    found: dict[str, Fugitive] = {}
    for fought in past:
        side = fought.job.enemy.side
        for unit, result in zip(side.units, fought.result.enemy, strict=True):
            found.pop(result.name, None)
            if again := _back_again(unit, result, book):
                found[result.name] = Fugitive(side.name, again, fought)

    def health(fugitive: Fugitive) -> float:
        design = design_of(fugitive.unit)
        return worth_of(design, book, fugitive.unit.wear or None) / worth_of(design, book)

    return sorted(found.values(), key=health)


def _back_again(unit: UnitPlan, result: UnitResult, book: Rulebook) -> UnitPlan | None:
    """Reloaded, but not repaired. A maimed driver has had enough."""
    if result.end == "out" or result.on_foot or result.crew.limbs_lost:
        return None
    weapons = tuple(replace(each, spent=0) for each in result.wear.weapons)
    wear = replace(result.wear, weapons=weapons)
    sheet = worn_unit(design_of(unit), wear, book)
    if is_immobile(sheet) or why_out_of_fight(Umpire(Dice(), book), sheet):
        return None
    return UnitPlan(name=unit.name, design=unit.design, wear=wear)


def worth_of_units(units: Sequence[UnitPlan], book: Rulebook) -> int:
    return sum(worth_of(design_of(unit), book, unit.wear or None) for unit in units)


def what_is_known(unit: UnitPlan, book: Rulebook) -> str:
    """Like "Mauler: Renegade, skill 4, with a chain gun. Has 11 of 18 points left."."""
    design = design_of(unit)
    sheet = worn_unit(design, unit.wear or Wear(), book)
    names = [each.weapon.name for each in sheet.weapons if not each.out_of_action]
    arms = [
        f"{names.count(name)} \u00d7 {name}".removeprefix("1 \u00d7 ")
        for name in dict.fromkeys(names)
    ]
    arms += [book.name_of(system) for system in design.systems]
    arms += ["extra armour"] * bool(sheet.design.plating)
    line = f"{unit.name}: {book.name_of(design.chassis)}, skill {design.skill}"
    line += f"; {listed(arms)}." if arms else "."
    if sheet.points < sheet.design.points:
        line += f" Down to {sheet.points} of {sheet.design.points} points."
    return line
