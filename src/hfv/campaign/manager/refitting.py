"""Changes to a design that are worth thinking about."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import Final, NamedTuple

from msgspec.structs import replace

from hfv.campaign.manager.strength import strength_of
from hfv.campaign.refits import price_of
from hfv.catalogue.construction import check_design
from hfv.catalogue.outfitting import armour_for
from hfv.catalogue.rulebook import Rulebook
from hfv.model.design import Design, Fitting

# Big guns ride high, and leave the hands free for cargo.
MOUNT_PAIRS: Final = (
    ("left-shoulder", "right-shoulder"),
    ("left-arm", "right-arm"),
    ("hood", "roof"),
)
BIG_GUNS: Final = ("heavy", "massive")
NOTICEABLE: Final = 1.02


class Upgrade(NamedTuple):
    design: Design
    gain: float  # in strength
    added: Counter[str]  # weapons, by id
    removed: Counter[str]
    price: int  # of all that is added, if it is bought new


@lru_cache(maxsize=2048)
def upgrades_of(design: Design, book: Rulebook) -> list[Upgrade]:
    """Legal designs that are better by one gun, a linked pair or a plate."""
    now, had, found = strength_of(design, book), _guns(design), []
    for changed in (*_rearmed(design, book), *_plated(design, book)):
        new = _within_payload(changed, book)
        if new and (strength := strength_of(new, book)) > NOTICEABLE * now:
            added, removed = _guns(new) - had, had - _guns(new)
            price = price_of(new, book) - price_of(design, book) + price_of_guns(removed, book)
            found.append(Upgrade(new, strength - now, added, removed, price))
    return found


def _guns(design: Design) -> Counter[str]:
    return Counter(each.weapon for each in design.weapons)


def price_of_guns(guns: Counter[str], book: Rulebook) -> int:
    return sum(book.weapons[id].cost * count for id, count in guns.items())


def _rearmed(design: Design, book: Rulebook) -> Iterator[Design]:
    mounts = book.hard_points[book.chassis[design.chassis].hard_points]
    guns = [id for id, weapon in book.weapons.items() if weapon.size in BIG_GUNS]
    for pair in (pair for pair in MOUNT_PAIRS if set(pair) <= set(mounts)):
        for gun in guns:
            yield _fitted(design, [Fitting(mount, gun, link=pair[0]) for mount in pair])
            taken = {each.mount for each in design.weapons}
            if free := [mount for mount in pair if mount not in taken]:
                yield _fitted(design, [Fitting(free[0], gun)])


def _fitted(design: Design, new: list[Fitting]) -> Design:
    mounts = {each.mount for each in new}
    return replace(design, weapons=(*new, *(w for w in design.weapons if w.mount not in mounts)))


def _plated(design: Design, book: Rulebook) -> Iterator[Design]:
    steel = design.steel_armour
    for zone in armour_for(book.chassis[design.chassis], book):
        yield replace(design, steel_armour=replace(steel, **{zone: getattr(steel, zone) + 1}))


def _within_payload(design: Design, book: Rulebook) -> Design | None:
    """The cheapest guns come off to make room."""
    while problems := check_design(design, book).problems:
        single = [each for each in design.weapons if not each.link]
        if not single or any(problem.rule != "design-payload" for problem in problems):
            return None
        least = min(single, key=lambda each: book.weapons[each.weapon].cost)
        design = without(design, least)
    return design


def without(design: Design, gun: Fitting) -> Design:
    """Any gun that was linked to it then fires alone."""
    others = (each for each in design.weapons if each is not gun)
    kept = (replace(each, link="") if each.link == gun.link else each for each in others)
    return replace(design, weapons=tuple(kept))
