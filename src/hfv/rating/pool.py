"""The enemies that every design is rated against, and what each is worth.

They are the yardstick, so they are named here and keep the stock figures under any rule set.
`python playtests/pool.py` measures their worths.
"""

from typing import NamedTuple

from msgspec.structs import replace

from hfv.catalogue.designs import Design, stock_design
from hfv.catalogue.rulebook import Rulebook, stock_rulebook
from hfv.rating.forces import KIND_NAMES, Worths

# In Dark Future's own dollars: the cars, taken together, are worth what they cost.
WORTHS = {
    "cadet": 114_000,
    "constable": 165_000,
    "lancer": 163_000,
    "picket": 217_000,
    "lamplighter": 217_000,
    "prizefighter": 231_000,
    "bombard": 381_000,
    "patrol": 79_600,
    "pursuit": 78_700,
    "turret-interceptor": 123_000,
    "stock-offensive-4": 52_800,
    "stock-offensive-6": 55_600,
    "walker-hunter": 65_600,
    "stock-basic": 32_800,
    "stock-offensive-2": 35_500,
    "stock-defensive-6": 37_800,
    "courier": 12_800,
    "outrider": 20_100,
    "wasp": 18_400,
    "rifleman": 16_400,
    "rocketeer": 18_800,
}
# Against HFVs, cars, bikes and people on foot; the overall worth where it has no match among them.
AGAINST = {
    "cadet": (104_000, 113_000, 132_000, 144_000),
    "constable": (140_000, 176_000, 213_000, 178_000),
    "lancer": (170_000, 161_000, 144_000, 148_000),
    "picket": (210_000, 223_000, 272_000, 227_000),
    "lamplighter": (234_000, 212_000, 257_000, 171_000),
    "prizefighter": (243_000, 230_000, 214_000, 208_000),
    "bombard": (432_000, 339_000, 381_000, 381_000),
    "patrol": (83_000, 77_100, 78_900, 89_000),
    "pursuit": (82_900, 78_900, 87_000, 52_600),
    "turret-interceptor": (124_000, 122_000, 119_000, 140_000),
    "stock-offensive-4": (55_900, 55_700, 44_800, 39_000),
    "stock-offensive-6": (59_700, 54_700, 46_900, 56_600),
    "walker-hunter": (75_200, 57_800, 58_500, 59_500),
    "stock-basic": (30_600, 33_400, 36_800, 39_500),
    "stock-offensive-2": (30_200, 38_800, 39_100, 32_400),
    "stock-defensive-6": (36_600, 38_900, 37_800, 43_600),
    "courier": (10_600, 12_700, 13_900, 16_500),
    "outrider": (17_300, 21_000, 20_000, 18_400),
    "wasp": (19_200, 18_700, 17_100, 19_800),
    "rifleman": (13_400, 17_600, 17_100, 20_300),
    "rocketeer": (23_800, 18_700, 15_400, 15_200),
}


class Group(NamedTuple):
    name: str
    weight: int  # how often it is drawn
    members: list[str]


GROUPS = {
    "hfvs": Group(
        "HFVs",
        6,
        ["cadet", "constable", "lancer", "picket", "lamplighter", "prizefighter", "bombard"],
    ),
    "heavy-cars": Group(
        "cars with heavy guns",
        5,
        [
            "patrol",
            "pursuit",
            "turret-interceptor",
            "stock-offensive-4",
            "stock-offensive-6",
            "walker-hunter",
        ],
    ),
    "light-cars": Group(
        "cars with light guns", 3, ["stock-basic", "stock-offensive-2", "stock-defensive-6"]
    ),
    "bikes": Group("bikes", 2, ["courier", "outrider", "wasp"]),
    "on-foot": Group("people on foot", 1, ["rifleman", "rocketeer"]),
    "mixed": Group("mixed forces", 4, list(WORTHS)),
}
KEPT = "stock:{}"  # the id of a stock chassis or weapon, beside the one that a rule set has changed


def pool_worths() -> dict[str, Worths]:
    stock = stock_rulebook()
    return {
        name: Worths(
            stock.chassis[stock_design(name, stock).chassis].kind,
            worth,
            dict(zip(KIND_NAMES, AGAINST[name], strict=True)),
        )
        for name, worth in WORTHS.items()
    }


def pool_under(book: Rulebook) -> tuple[Rulebook, dict[str, Design]]:
    """The pool's designs, and the rulebook with any stock figures that they need put back."""
    stock = stock_rulebook()
    chassis, weapons = dict(book.chassis), dict(book.weapons)

    def kept_chassis(id: str) -> str:
        if book.chassis[id] == stock.chassis[id]:
            return id
        chassis[KEPT.format(id)] = replace(stock.chassis[id], id=KEPT.format(id))
        return KEPT.format(id)

    def kept_weapon(id: str) -> str:
        if book.weapons[id] == stock.weapons[id]:
            return id
        weapons[KEPT.format(id)] = replace(stock.weapons[id], id=KEPT.format(id))
        return KEPT.format(id)

    def kept(design: Design) -> Design:
        fittings = tuple(replace(each, weapon=kept_weapon(each.weapon)) for each in design.weapons)
        return replace(design, chassis=kept_chassis(design.chassis), weapons=fittings)

    designs = {name: kept(stock_design(name, stock)) for name in WORTHS}
    return replace(book, chassis=chassis, weapons=weapons), designs
