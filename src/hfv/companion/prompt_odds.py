"""The odds that the companion shows, each from running the rule that is about to be run."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from fractions import Fraction
from typing import Any, Final

from hfv.catalogue.rulebook import Rulebook
from hfv.companion.prompts import Chance, OddsCard
from hfv.dice.sources import Dice
from hfv.model.equipment import Armament
from hfv.model.events import Roll
from hfv.model.facts import Hazard, Shot
from hfv.model.tables import Bonus, Table
from hfv.model.unit import Unit
from hfv.narration.log import words
from hfv.odds.harm import HarmOdds, Scene, harm_done, harm_odds, summary
from hfv.odds.plain import exact_odds
from hfv.odds.question import Answer, Limit, Question
from hfv.odds.sampled import best_odds
from hfv.rules.characteristics import crew_of
from hfv.rules.ejecting import eject
from hfv.rules.moving.falls import stand_roll
from hfv.rules.moving.hazards import hazard_result, hazard_roll
from hfv.rules.shooting.firing import hit_roll
from hfv.rules.umpire import Umpire

# People are waiting with dice in their hands, so what is too large to work out is estimated.
PATIENCE: Final = Limit(samples=4000, seconds=(1.0, 0.5))

PendingOdds = Callable[[], Sequence[OddsCard]]


def listed(chances: Mapping[str, Fraction], names: Mapping[str, str] = {}) -> tuple[Chance, ...]:
    """`names` has those of a rule set's criticals."""
    return tuple(
        Chance(names.get(outcome) or words(outcome).capitalize(), str(chance), float(chance))
        for outcome, chance in chances.items()
    )


def upshot(book: Rulebook, roll: Roll, unit: Unit) -> str:
    """Its outcome, except that a panic brake beyond the unit's brakes is a loss of control."""
    if roll.table.purpose != "hazard":
        return roll.outcome
    return hazard_result(Umpire(Dice(), book), copy(unit), roll)


def odds_of_roll(
    book: Rulebook, table: Table, unit: Unit, modifiers: Sequence[Bonus]
) -> tuple[OddsCard, ...]:
    """None for a roll that gives only a number."""
    if not table.rows:
        return ()
    odds = exact_odds(book, lambda ump: upshot(book, ump.throw(table, unit, *modifiers), unit))
    chances = {outcome: odds.get(outcome, Fraction()) for _, outcome in table.rows}
    return (OddsCard(table.name, listed(chances, table.names)),)


def _card(unit: Unit, odds: HarmOdds, can_miss: bool) -> OddsCard:
    chances = {"Hit": odds.hit} if can_miss else {}
    if unit.profile.vehicle:
        chances["Critical hit"] = odds.critical
    if unit.profile.legs and unit.posture != "fallen":
        chances["Falls"] = odds.falls
    chances["Out of the fight" if unit.profile.on_foot else "Destroyed"] = odds.destroyed
    return OddsCard(f"For {unit.name}", listed(chances), float(odds.mean_damage), odds.exact)


def odds_of_attack(
    ump: Umpire, rule: Callable[..., bool], units: tuple[Unit, Unit], *facts: Any
) -> PendingOdds:
    """`rule` takes an umpire, the attacker, its target and the facts, and says whether it hit."""
    attacker, target = map(copy, units)

    def attack(other: Umpire, ours: Unit, theirs: Unit) -> bool:
        return rule(other, ours, theirs, *facts)

    def work_out() -> list[OddsCard]:
        scene = Scene(attacker, target, attack)
        odds = harm_odds(ump.book, scene, PATIENCE, ump.turn)
        return [_card(target, odds, can_miss=True)]

    return work_out


def odds_of_clash(
    ump: Umpire,
    rule: Callable[..., object],
    units: Sequence[Unit],
    *facts: Any,
) -> PendingOdds:
    """For a rule that harms every unit that it is given."""
    before = [copy(unit) for unit in units]

    def run(other: Umpire, fresh: list[Unit]) -> bool:
        rule(other, *fresh, *facts)
        return True

    def work_out() -> list[OddsCard]:
        question = Question(
            ump.book, before, run, harm_done, lambda _: range(len(before)), ump.turn, ump.phase
        )
        answer = best_odds(question, PATIENCE)
        return [
            _card(unit, summary(Answer([chances], answer.samples)), can_miss=False)
            for unit, chances in zip(before, answer.chances, strict=True)
        ]

    return work_out


def _chance(ump: Umpire, holds: Callable[[Umpire], bool]) -> Fraction:
    return exact_odds(ump.book, holds).get(True, Fraction())


def chance_to_hit(ump: Umpire, firer: Unit, armament: Armament, target: Unit, shot: Shot) -> str:
    hits = _chance(ump, lambda other: hit_roll(other, firer, armament, target, shot))
    return f"hits {float(hits):.0%}" if shot.range <= armament.weapon.range else "out of range"


def chance_to_stand(ump: Umpire, hfv: Unit) -> str:
    return f"stands {float(_chance(ump, lambda other: stand_roll(other, hfv))):.0%}"


def chance_to_eject(ump: Umpire, unit: Unit) -> str:
    chance = _chance(ump, lambda other: eject(other, copy(unit)))
    works = "" if chance == 1 else f"works {float(chance):.0%}: "
    return f"{works}the {crew_of(unit)} lives, but the vehicle is lost"


def chance_of_no_trouble(ump: Umpire, unit: Unit, mph: int, hazard: Hazard) -> str:
    def is_untroubled(other: Umpire) -> bool:
        driven = copy(unit)
        driven.speed = mph
        return hazard_roll(other, driven, hazard) == "ok"

    return "safe" if mph <= hazard.limit else f"no trouble {float(_chance(ump, is_untroubled)):.0%}"
