"""Telling one die from the next, for a player who is asked the same thing again and again."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from hfv.catalogue.rulebook import Rulebook
from hfv.dice.sources import Dice
from hfv.model.tables import Table
from hfv.model.unit import Unit
from hfv.rules.umpire import Umpire


class NumberingUmpire(Umpire):
    def __init__(self, dice: Dice, book: Rulebook, turn: int = 1, phase: int = 1) -> None:
        super().__init__(dice, book, turn, phase)
        self._hit = ""
        self._rolls: Counter[tuple[int, str, str]] = Counter()

    def repeat(self, times: int, rule: Callable[..., object], unit: Unit, *facts: Any) -> None:
        """Only hits are repeated. A single one that a hit sets off counts as part of that hit."""
        outer = self._hit
        for number in range(1, times + 1):
            self._hit = f"hit {number} of {times}" if times > 1 else outer
            rule(self, unit, *facts)
        self._hit = outer

    def number_roll(self, table: Table, unit: Unit) -> list[str]:
        """Call it once a roll. It gives such as "hit 2 of 5", or "roll 2" for the same again."""
        key = unit.id, table.name, self._hit
        self._rolls[key] += 1
        again = f"roll {self._rolls[key]}" if self._rolls[key] > 1 else ""
        return [each for each in (self._hit, again) if each]


def numbered(name: str, numbers: list[str]) -> str:
    return f"{name} ({', '.join(numbers)})" if numbers else name
