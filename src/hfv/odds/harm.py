"""The question that players ask of any attack: what will it do to its target?"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct

from hfv.catalogue.rulebook import Rulebook
from hfv.model.unit import Unit
from hfv.odds.measuring import took_critical
from hfv.odds.question import Answer, Limit, Question
from hfv.odds.sampled import best_odds
from hfv.rules.umpire import Umpire

R = TypeVar("R", bound=Hashable)
# Given the umpire, the attacker and the target. Returns whether it hit.
Attack = Callable[[Umpire, Unit, Unit], bool]


class Scene(NamedTuple):
    attacker: Unit
    target: Unit
    attack: Attack


class Harm(NamedTuple):
    """What has newly befallen a unit."""

    points: int
    critical: bool
    falls: bool
    destroyed: bool


def _is_destroyed(unit: Unit) -> bool:
    return unit.points <= 0 or unit.gone not in (None, "escaped", "left-table", "withdrew")


def harm_done(before: Unit, after: Unit) -> Harm:
    return Harm(
        max(0, before.points) - max(0, after.points),
        took_critical(before, after),
        after.posture == "fallen" and before.posture != "fallen",
        _is_destroyed(after) and not _is_destroyed(before),
    )


class HarmOdds(Struct, frozen=True):
    """If not `exact`, each chance is the share of `samples` rolls, good to within `margin`."""

    hit: Fraction
    critical: Fraction
    falls: Fraction
    destroyed: Fraction
    damage: dict[int, Fraction]  # by points lost, in order
    exact: bool = True
    margin: float = 0
    samples: int = 0

    @property
    def mean_damage(self) -> Fraction:
        return sum((points * chance for points, chance in self.damage.items()), Fraction())


def chance(chances: dict[tuple[R, Any], Fraction], holds: Callable[[R, Any], object]) -> Fraction:
    return sum((each for outcome, each in chances.items() if holds(*outcome)), Fraction())


def damage_spread(chances: Iterable[tuple[Harm, Fraction]]) -> dict[int, Fraction]:
    damage: dict[int, Fraction] = defaultdict(Fraction)
    for harm, each in chances:
        damage[harm.points] += each
    return dict(sorted(damage.items()))


def summary(answer: Answer[bool, Harm]) -> HarmOdds:
    (chances,) = answer.chances
    return HarmOdds(
        chance(chances, lambda hit, _: hit),
        chance(chances, lambda _, harm: harm.critical),
        chance(chances, lambda _, harm: harm.falls),
        chance(chances, lambda _, harm: harm.destroyed),
        damage_spread((harm, each) for (_, harm), each in chances.items()),
        not answer.samples,
        answer.margin,
        answer.samples,
    )


def harm_question(book: Rulebook, scene: Scene, turn: int = 1) -> Question[bool, Harm]:
    return Question(
        book,
        (scene.attacker, scene.target),
        lambda ump, units: scene.attack(ump, *units),
        harm_done,
        turn=turn,
    )


def harm_odds(book: Rulebook, scene: Scene, limit: Limit, turn: int = 1) -> HarmOdds:
    """The odds of one attack on a target. Neither unit is changed."""
    return summary(best_odds(harm_question(book, scene, turn), limit))
