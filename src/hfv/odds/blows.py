"""The points that hits take off a unit, exactly, leaving out all that criticals and falls add.

Without those, no hit changes the odds of the next. So any number of attacks can be worked out
apart and added up, in far less time than one whole cascade takes.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from copy import copy
from fractions import Fraction
from math import lcm
from typing import Any, NamedTuple

from hfv.catalogue.rulebook import Rulebook
from hfv.dice.branching import BranchingDice
from hfv.model.facts import Hit, Protection
from hfv.model.unit import Unit
from hfv.odds.plain import exact_odds
from hfv.rules.damage.taking_hits import damage_roll, landing
from hfv.rules.umpire import Umpire

# Given the umpire, the attacker and the target. It strikes the target at most once.
Blow = Callable[[Umpire, Unit, Unit], object]


class Loss(NamedTuple):
    """The ways to lose each number of points, from none to all that the unit has."""

    ways: tuple[int, ...]

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(points * ways for points, ways in enumerate(self.ways)), sum(self.ways))

    @property
    def of_all(self) -> Fraction:
        """The chance that it has no points left."""
        return Fraction(self.ways[-1], sum(self.ways))

    def then(self, other: "Loss") -> "Loss":
        most, ways = len(self.ways) - 1, [0] * len(self.ways)
        for more, theirs in enumerate(other.ways):
            if theirs:
                for points, ours in enumerate(self.ways):
                    ways[min(most, points + more)] += ours * theirs
        return Loss(tuple(ways))


class Blows:
    """Against one unit, as it stands."""

    def __init__(self, book: Rulebook, target: Unit) -> None:
        self._book, self._target = book, target
        self._of_hit: dict[Hit, Loss] = {}
        self._of_roll: dict[tuple[int, bool, Protection | None], Loss] = {}

    def total(self, losses: Iterable[Loss]) -> Loss:
        total = self._loss({0: Fraction(1)})
        for loss in losses:
            total = total.then(loss)
        return total

    def loss_from(self, attacker: Unit, posed: Unit, blow: Blow) -> Loss:
        """`posed` is the target with the speed and posture that it then has."""
        dice = BranchingDice()

        def run() -> tuple[Hit, int] | int:
            """The hits that land, or else the points that it loses without any."""
            target = copy(posed)
            try:
                blow(_Onlooker(dice, self._book, target), copy(attacker), target)
            except _Struck as struck:
                return struck.hit, struck.times
            return self._lost_by(target)

        results: dict[tuple[Hit, int] | int, Fraction] = defaultdict(Fraction)
        for result, ways, out_of in dice.explore(run):
            results[result] += Fraction(ways, out_of)
        losses: dict[Loss, Fraction] = defaultdict(Fraction)
        for result, chance in results.items():
            if isinstance(result, int):
                losses[self._loss({result: Fraction(1)})] += chance
            else:
                losses[self._hits(*result)] += chance
        return self._one_of(losses)

    def _hits(self, hit: Hit, times: int) -> Loss:
        if hit not in self._of_hit:
            met = exact_odds(self._book, lambda ump: landing(ump, self._target, hit)[1])
            losses: dict[Loss, Fraction] = defaultdict(Fraction)
            for extra, chance in met.items():
                losses[self._roll(hit.damage, hit.armour_piercing, extra)] += chance
            self._of_hit[hit] = self._one_of(losses)
        return self._of_hit[hit] if times == 1 else self.total([self._of_hit[hit]] * times)

    def _roll(self, damage: int, piercing: bool, extra: Protection | None) -> Loss:
        def run(ump: Umpire) -> int:
            target = copy(self._target)
            damage_roll(ump, target, damage, piercing, extra)
            return self._lost_by(target)

        key = damage, piercing, extra
        if key not in self._of_roll:
            self._of_roll[key] = self._loss(exact_odds(self._book, run))
        return self._of_roll[key]

    def _one_of(self, losses: dict[Loss, Fraction]) -> Loss:
        """Given the chance of each."""
        if len(losses) == 1:
            return next(iter(losses))
        chances: dict[int, Fraction] = defaultdict(Fraction)
        for loss, chance in losses.items():
            for points, ways in enumerate(loss.ways):
                if ways:
                    chances[points] += chance * Fraction(ways, sum(loss.ways))
        return self._loss(chances)

    def _lost_by(self, after: Unit) -> int:
        return self._target.points - max(0, after.points)

    def _loss(self, chances: dict[int, Fraction]) -> Loss:
        out_of = lcm(*(chance.denominator for chance in chances.values()))
        every = range(max(0, self._target.points) + 1)
        return Loss(tuple(int(chances.get(points, 0) * out_of) for points in every))


class _Struck(Exception):
    def __init__(self, hit: Hit, times: int) -> None:
        self.hit, self.times = hit, times


class _Onlooker(Umpire):
    """Follows an attack as far as its hits on the target. Nothing befalls the attacker."""

    def __init__(self, dice: BranchingDice, book: Rulebook, target: Unit) -> None:
        super().__init__(dice, book)
        self._target = target

    def once(self, rule: Callable[..., object], unit: Unit, *facts: Any) -> None:
        if unit is self._target:
            rule(self, unit, *facts)

    def repeat(self, times: int, rule: Callable[..., object], unit: Unit, *facts: Any) -> None:
        if not facts or not isinstance(facts[0], Hit):
            super().repeat(times, rule, unit, *facts)
        elif unit is self._target:
            raise _Struck(facts[0], times)
