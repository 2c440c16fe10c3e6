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
    "cadet": (103_000, 112_000, 132_000, 149_000),
    "constable": (140_000, 175_000, 214_000, 181_000),
    "lancer": (169_000, 161_000, 142_000, 151_000),
    "picket": (209_000, 223_000, 285_000, 229_000),
    "lamplighter": (233_000, 212_000, 259_000, 169_000),
    "prizefighter": (242_000, 229_000, 216_000, 214_000),
    "bombard": (429_000, 338_000, 378_000, 378_000),
    "patrol": (82_700, 77_100, 78_900, 92_600),
    "pursuit": (82_600, 79_000, 86_700, 41_600),
    "turret-interceptor": (124_000, 121_000, 119_000, 145_000),
    "stock-offensive-4": (55_500, 55_500, 44_500, 38_100),
    "stock-offensive-6": (59_600, 54_700, 46_800, 58_600),
    "walker-hunter": (75_100, 57_900, 59_000, 62_200),
    "stock-basic": (30_700, 33_400, 36_800, 41_700),
    "stock-offensive-2": (30_200, 38_800, 38_900, 33_600),
    "stock-defensive-6": (36_500, 38_900, 37_900, 45_600),
    "courier": (10_100, 12_700, 13_900, 16_900),
    "outrider": (17_100, 21_000, 19_800, 18_600),
    "wasp": (19_400, 18_700, 17_100, 19_900),
    "rifleman": (13_200, 18_100, 17_400, 23_400),
    "rocketeer": (24_200, 18_900, 15_200, 13_800),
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
