"""Equipped units, and the two rule sets that the tests of hits share."""

from harness import with_figures

from hfv.catalogue.designs import Design, Fitting, build_unit
from hfv.catalogue.rulebook import stock_rulebook, with_house_rules
from hfv.model.design import ExtraArmour
from hfv.model.events import Roll

# 2 to 12. The legs take 10 rolls in 36, the arms 9, the body 16 and the head 1.
ON_TWO_DICE = [
    "left-leg", "right-leg", "left-leg", "right-leg", "body", "body",
    "body", "left-arm", "right-arm", "right-arm", "head",
]  # fmt: skip
HEAD = {
    "locations": {"head": {}},
    "tables": {"hit-location": ON_TWO_DICE, "hfv-head": ["blinded"] * 4 + ["controls", "pilot"]},
    "criticals": {"blinded": {"effects": [{"modify": "hit-roll", "by": -1}]}},
}
FLAMER = {
    "weapons": {
        "flamer": {"based-on": "machine-gun-6mm", "effects": [{"check": "fall"}]},
    }
}


def ruled(*rule_sets):
    book = stock_rulebook()
    for each in rule_sets:
        book = with_house_rules(book, each, "test")
    return book


def design(chassis, *systems, steel=None, plastic=None, gun=None):
    """`gun` is a mount, a weapon and perhaps its round."""
    weapons = (Fitting(gun[0], gun[1], ammunition="".join(gun[2:])),) if gun else ()
    return Design(
        name=chassis,
        chassis=chassis,
        systems=systems,
        steel_armour=ExtraArmour(**steel or {}),
        plastic_armour=ExtraArmour(**plastic or {}),
        weapons=weapons,
    )


def fitted(chassis, *systems, steel=None, plastic=None, gun=None, book=None, id=0, **figures):
    made = design(chassis, *systems, steel=steel, plastic=plastic, gun=gun)
    return with_figures(build_unit(made, book or stock_rulebook(), id), figures)


def lost(unit):
    return unit.design.points - unit.points


def rolls(ump):
    return [each.table.name for each in ump.events if isinstance(each, Roll)]
