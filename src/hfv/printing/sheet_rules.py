"""The rules at the foot of a record sheet."""

from collections.abc import Iterable
from typing import Final

from hfv.catalogue.critical_entries import criticals_on
from hfv.catalogue.rule_index import rule_index
from hfv.catalogue.rulebook import Rulebook
from hfv.model.profile import Profile
from hfv.model.systems import allows
from hfv.model.unit import Unit
from hfv.printing.forms import section
from hfv.printing.paper import WIDTH, Block, Paper, stacked
from hfv.printing.rule_text import DAGGER, RuleText

# What the quick reference leaves out, the most useful first.
FOR_LEGS: Final = (
    *("step-over", "hfv-soft-ground", "hfv-passives", "hfv-ram", "between-legs"),
    *("through-rolls", "crouch", "step-on", "ram-angle"),
)
FOR_CARS: Final = ("crit-wheels", "fire-corridor", "off-road-damage")
FOR_BIKES: Final = ("crit-bike", "crit-wheels")
ON_FOOT: Final = ("wound-roll", "pedestrian-phase", "pedestrian-fire", "run-over")
HEADING_HEIGHT: Final = 9


def equipment_rules(unit: Unit) -> list[str]:
    pierces = any(armament.weapon.armour_piercing for armament in unit.weapons)
    plastic = any(each.plastic for each in unit.design.plating)
    used = {"eject": allows(unit.design.systems, "eject"), "armour-piercing": pierces or plastic}
    return [id for id, applies in used.items() if applies]


def _useful(profile: Profile) -> tuple[str, ...]:
    if profile.wheels:
        return FOR_BIKES if profile.ridden else FOR_CARS
    return FOR_LEGS if profile.legs else ON_FOOT


def _house_criticals(profile: Profile, book: Rulebook) -> list[str]:
    """The rules for those that it can suffer, and that a player could look up in no book."""
    possible = {critical.id for critical in criticals_on(book, profile)}
    rules = (rule for rule in rule_index(book).values() if rule.source == "house")
    return [rule.id for rule in rules if possible.intersection(rule.criticals)]


def _set(paper: Paper, ids: Iterable[str], unit: Unit, book: Rulebook) -> list[Block]:
    in_full = unit.profile.on_foot  # whose numbers are nearly all in our house rules
    return [RuleText(id, book, in_full).set_in(paper, WIDTH, 7) for id in ids]


def needed_height(paper: Paper, unit: Unit, book: Rulebook) -> float:
    """Of the rules that are printed whether there is room or not."""
    needed = _set(paper, _house_criticals(unit.profile, book), unit, book)
    return HEADING_HEIGHT + stacked(needed)[0] if needed else 0


def draw_own_rules(paper: Paper, unit: Unit, book: Rulebook) -> None:
    """All its house criticals, and as many other rules as the rest of the page will hold."""
    on_foot = unit.profile.on_foot
    blocks = _set(paper, _house_criticals(unit.profile, book), unit, book)
    first, *rest = _useful(unit.profile)
    for spare in _set(paper, [first, *equipment_rules(unit), *rest], unit, book):
        if paper.y + HEADING_HEIGHT + stacked([*blocks, spare])[0] <= paper.height:
            blocks.append(spare)
    if blocks:
        section(paper, "Rules on foot" if on_foot else "Its own rules", DAGGER, blocks[0][0])
        paper.y -= 0.5
        for height, draw in blocks:
            paper.make_room(height)
            draw(0, paper.y)
            paper.y += height
        paper.y += 0.5
