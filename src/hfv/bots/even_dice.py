"""Imagined dice, for comparing one order or one hit with another."""

from random import Random

from hfv.dice.sources import Dice


class EvenDice(Dice):
    """Dice that take the luck out of a comparison.

    In any one future, a unit's nth roll for a purpose is the same whichever order is being tried.
    Over every six futures, that roll shows each face once.
    """

    def __init__(self, random: Random) -> None:
        self.roller = 0
        self._random = random
        self._faces: dict[tuple[int, str, int], list[int]] = {}
        self._rolled: dict[tuple[int, str], int] = {}
        self._future = 0

    def start(self, future: int) -> None:
        self._future, self._rolled = future, {}

    def d6(self, reason: str) -> int:
        nth = self._rolled[self.roller, reason] = self._rolled.get((self.roller, reason), 0) + 1
        faces = self._faces.setdefault((self.roller, reason, nth), [])
        while len(faces) <= self._future:
            faces += self._random.sample(range(1, 7), 6)
        return faces[self._future]
