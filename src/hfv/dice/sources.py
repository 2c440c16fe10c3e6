"""Dice, and those that follow from a seed."""

from hashlib import blake2b
from struct import Struct
from typing import Final

from mypy_extensions import mypyc_attr

HANDFUL: Final = 16  # dice from one hash, at 32 bits each
_unpack: Final = Struct(f">{HANDFUL}I").unpack


@mypyc_attr(allow_interpreted_subclasses=True)
class Dice:
    """A source of six-sided dice."""

    def d6(self, reason: str) -> int:
        raise NotImplementedError


@mypyc_attr(allow_interpreted_subclasses=True)
class SeededDice(Dice):
    """Die number i is a hash of the seed and i, so neither undo nor reloading re-rolls."""

    def __init__(self, seed: int, rolled: int = 0) -> None:
        self.seed = seed
        self.rolled = rolled
        self._handful = -1
        self._numbers: tuple[int, ...] = ()

    def d6(self, reason: str) -> int:
        handful = self.rolled // HANDFUL
        if handful != self._handful:
            digest = blake2b(b"%d:%d" % (self.seed, handful)).digest()
            self._handful, self._numbers = handful, _unpack(digest)
        number = self._numbers[self.rolled % HANDFUL]
        self.rolled += 1
        return number % 6 + 1


def derive_seed(seed: int, purpose: str) -> int:
    """A seed for something else, such as a bot, which tells nothing about the first."""
    return int.from_bytes(blake2b(f"{seed}/{purpose}".encode(), digest_size=6).digest(), "big")
