"""What a unit is worth in battle, without fighting one: its rating, its skill and its damage."""

from functools import lru_cache
from typing import Final

from hfv.battle.wear import worn_unit
from hfv.catalogue.construction import check_design
from hfv.catalogue.designs import Design, stock_design
from hfv.catalogue.rulebook import Rulebook
from hfv.model.wear import Wear
from hfv.rating.pool import WORTHS

# As `hfv design rate` gives them, each at its own skill. These have equipment, and the pool none.
RATED: Final = WORTHS | {
    "bulwark": 384_000,
    "marksman": 325_000,
    "picket-refit": 326_000,
    "pile-driver": 207_000,
    "enforcer": 155_000,
    "tin-opener": 89_000,
    "hornet": 51_000,
}
FOR_EACH_SKILL: Final = 1.03  # it helps a crew to keep control, but not to hit
AT_ITS_LAST_POINT: Final = 0.3  # the share of its worth that a unit still has
ARMAMENT: Final = 0.5  # how fast worth grows with the price of what is fitted, as a power


@lru_cache(maxsize=8)
def rated_designs(book: Rulebook) -> dict[str, Design]:
    """Those that are legal under these rules."""
    designs = {name: stock_design(name, book) for name in RATED}
    return {name: each for name, each in designs.items() if not check_design(each, book).problems}


def rated_worth(name: str, skill: int, book: Rulebook) -> int:
    return round(RATED[name] * FOR_EACH_SKILL ** (skill - rated_designs(book)[name].skill))


def worth_of(design: Design, book: Rulebook, wear: Wear | None = None) -> int:
    """At the design's skill. One with no rating is judged by the rated design most like it."""
    worth = _as_new(design, book)
    if wear:
        unit = worn_unit(design, wear, book)
        points = max(0, unit.points) / unit.design.points
        guns = (1 + sum(not each.out_of_action for each in unit.weapons)) / (
            1 + len(design.weapons)
        )
        worth *= (AT_ITS_LAST_POINT + (1 - AT_ITS_LAST_POINT) * points) * guns**ARMAMENT
    return round(worth)


@lru_cache(maxsize=1024)
def _fitted(design: Design, book: Rulebook) -> int:
    return max(1000, check_design(design, book).cost - book.chassis[design.chassis].cost)


@lru_cache(maxsize=1024)
def _as_new(design: Design, book: Rulebook) -> float:
    rated, kind, fitted = (
        rated_designs(book),
        book.chassis[design.chassis].kind,
        _fitted(design, book),
    )
    if not rated:
        return check_design(design, book).cost

    def unlikeness(name: str) -> tuple[bool, bool, bool, int]:
        other = rated[name]
        return (
            book.chassis[other.chassis].kind != kind,
            other.chassis != design.chassis,
            other.weapons != design.weapons,
            abs(_fitted(other, book) - fitted),
        )

    like = min(rated, key=unlikeness)
    scale: float = (fitted / _fitted(rated[like], book)) ** ARMAMENT
    return rated_worth(like, design.skill, book) * scale
