"""What follows from a check, in sentences. Their figures come from running the rules on a copy."""

from collections.abc import Iterator
from copy import copy
from typing import Final, cast

from hfv.catalogue.rulebook import Rulebook
from hfv.dice.sources import Dice
from hfv.model.equipment import Side
from hfv.model.unit import Unit
from hfv.odds.harm import harm_done
from hfv.odds.plain import exact_odds
from hfv.rules.characteristics import speed_factor
from hfv.rules.moving.control import skid
from hfv.rules.moving.falls import start_to_slide
from hfv.rules.moving.ground import Ground
from hfv.rules.umpire import Umpire

TESTS_AGAIN: Final = "It takes a control test before its next move."
AFTER_THE_SKID: Final = {
    "skids-regains": "Then it is back under control.",
    "skids": TESTS_AGAIN,
    "spins": "Then it spins, and slows further with every move until it stops.",
    "rolls": "Then it spins and rolls over, takes hits on its roof, and stops as a wreck.",
}


class _OpenGround:
    """As much of a `Ground` as a skid uses."""

    slewed = False

    def shift(self, side: Side) -> bool:
        self.slewed = True
        return True


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def after_one_roll(outcome: str, mph: int, unit: Unit, book: Rulebook) -> Iterator[str]:
    """`mph` is its speed before the check, and `unit` is as the check left it."""
    if unit.speed != mph:
        yield f"It slows from {mph} to {unit.speed} mph."
    if outcome == "falls":
        yield from _fall(copy(unit), book)
    elif outcome in AFTER_THE_SKID:
        yield _skid(unit, book)
        yield AFTER_THE_SKID[outcome]
    elif outcome == "regains":
        yield f"It moves straight on at {mph} mph, and has no action in this phase."
    elif unit.out_of_control:
        yield TESTS_AGAIN


def _fall(hfv: Unit, book: Rulebook) -> Iterator[str]:
    mph, hits = hfv.speed, book.numbers.fall_hits
    damage = speed_factor(mph) + book.numbers.fall_damage_modifier
    if hits == 1:
        yield f"It takes one hit at {damage:+}, on a random location."
    elif hits:
        yield f"It takes {hits} hits at {damage:+}, each on a random location."
    start_to_slide(Umpire(Dice(), book), hfv)
    if hfv.slides:
        spaces = _count(hfv.slides, "space")
        yield f"It slows from {mph} to {hfv.speed} mph, slides {spaces}, and stops."
    elif mph:
        yield "It stops where it falls."


def _skid(unit: Unit, book: Rulebook) -> str:
    def run(ump: Umpire) -> tuple[bool, int]:
        skidding, ground = copy(unit), _OpenGround()
        skid(ump, skidding, cast(Ground, ground))
        return ground.slewed, skidding.speed

    ways = " or ".join(
        f"{'slews one lane' if slewed else 'keeps straight'} and slows to {mph} mph"
        for slewed, mph in sorted(exact_odds(book, run))
    )
    return f"It moves one space, and another die says whether it {ways}."


def what_became_of(before: Unit, after: Unit) -> Iterator[str]:
    """For one of the units in an attack."""
    harm = harm_done(before, after)
    befell = {
        f"loses {_count(harm.points, 'point') if harm.points else 'no points'}": True,
        "takes a critical": harm.critical,
        "falls": harm.falls,
        "is destroyed": harm.destroyed,
        "is out of control": after.out_of_control and not harm.destroyed,
        f"goes from {before.speed} to {after.speed} mph": after.speed != before.speed,
    }
    *most, last = (text for text, holds in befell.items() if holds)
    yield f"{after.name} {' and '.join(filter(None, (', '.join(most), last)))}."
    if after.slides:
        yield f"It slides {_count(after.slides, 'space')}, and stops."
