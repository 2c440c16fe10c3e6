"""Who the enemy is, and the stock designs that it brings."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from hfv.catalogue.construction import check_design
from hfv.catalogue.designs import Design, stock_design, stock_design_names
from hfv.catalogue.rulebook import Rulebook
from hfv.errors import BadInput

OF_ITS_OWN = 4  # units; after these, any enemy calls in the heaviest that there are
LEAST_SHARE = 0.1  # of the opposing side's cost, for a unit to be worth its place in a battle


class Enemy(NamedTuple):
    names: tuple[str, ...]
    leader: tuple[str, ...]  # these two are ids of chassis
    followers: tuple[str, ...]
    call_signs: str


HFVS = ("light-hfv", "standard-hfv", "heavy-hfv")
ENEMIES = (
    Enemy(
        ("Road Dogs", "Rust Kings", "Vultures", "Dust Devils"),
        ("renegade",),
        ("renegade", "renegade", "bike"),
        "Mauler Hacksaw Gravel Tick Cinder Crowbar Rattler Buzzard Sprocket Mange Torch Fang",
    ),
    Enemy(
        ("Bounty Hunters", "Repo Men", "Hired Guns"),
        ("interceptor",),
        ("interceptor", "interceptor", "renegade"),
        "Bailiff Warrant Tally Deacon Marshal Ledger Writ Gavel Summons Lien Docket Verdict",
    ),
    Enemy(
        ("Iron Company", "Deserters", "Rival Works"),
        HFVS,
        (*HFVS, "interceptor", "interceptor", "renegade"),
        "Anvil Goliath Piston Rivet Girder Mallet Boiler Derrick Ingot Tappet Sledge Winch",
    ),
    Enemy(
        ("Militia", "Wreckers", "Scavengers"),
        ("interceptor", "renegade"),
        ("renegade", "renegade", "pedestrian", "bike", "interceptor"),
        "Jackal Magpie Ferret Crow Badger Stoat Coyote Weasel Rook Gopher Shrike Possum",
    ),
)
MOST_ENEMIES = 12


@lru_cache(maxsize=8)
def armed_designs(book: Rulebook) -> tuple[tuple[Design, int], ...]:
    """The stock designs that are legal under these rules and have a gun, with their costs.

    Those with equipment are left out, so that a seed makes the scenario that it always has.
    """
    found = []
    for name in stock_design_names():
        design = stock_design(name, book)
        verdict = check_design(design, book)
        armed = any(not book.weapons[each.weapon].lays for each in design.weapons)
        if armed and not verdict.problems and not design.equipped:
            found.append((design, verdict.cost))
    if not found:
        raise BadInput("under these house rules no armed stock design is legal, to be the enemy")
    return tuple(found)


def any_design(chassis: Sequence[str], dice: Random, book: Rulebook, least: float = 0) -> Design:
    """On one of those chassis and costing at least so much, as far as there is any such."""
    armed = armed_designs(book)
    wanted = dice.choice(chassis)
    worthy = [each for each in armed if each[1] >= least] or [max(armed, key=lambda e: e[1])]
    choices = [each for each in worthy if each[0].chassis == wanted] or worthy
    # The dearer ones have the guns that can hurt an HFV.
    weights = [cost ** (0 if design.chassis in HFVS else 3) for design, cost in choices]
    return dice.choices(choices, weights)[0][0]


def muster(enemy: Enemy, against: int, dice: Random, book: Rulebook) -> list[Design]:
    """More than enough for a side that costs `against`, in the order in which they join."""
    # Against one HFV even a man with a rocket is worth having. Against several he only slows play.
    least = LEAST_SHARE * against if against > 400_000 else 0
    ranks = [enemy.leader, *[enemy.followers] * (OF_ITS_OWN - 1)]
    ranks += [HFVS] * (MOST_ENEMIES - OF_ITS_OWN)
    return [any_design(chassis, dice, book, least) for chassis in ranks]
