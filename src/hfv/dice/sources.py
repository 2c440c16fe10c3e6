"""The dice of real play: seeded or scripted."""

from collections.abc import Iterable
from hashlib import blake2b
from struct import unpack
from typing import Any, Final

from mypy_extensions import mypyc_attr

from hfv.errors import BadInput, HfvError, wrong_type

HANDFUL: Final = 16  # dice from one hash, at 32 bits each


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
            self._handful, self._numbers = handful, unpack(f">{HANDFUL}I", digest)
        number = self._numbers[self.rolled % HANDFUL]
        self.rolled += 1
        return number % 6 + 1


def derive_seed(seed: int, purpose: str) -> int:
    """A seed for something else, such as a bot, which tells nothing about the first."""
    return int.from_bytes(blake2b(f"{seed}/{purpose}".encode(), digest_size=6).digest(), "big")


@mypyc_attr(native_class=False)
class DieNeeded(HfvError):
    """The typed dice ran out. Roll one more and try again with all the faces so far."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason
        self.unit: str | None = None
        self.rule = ""
        self.modifiers: tuple[tuple[int, str], ...] = ()
        self.events: list[Any] = []  # what the faces so far have led to

    def __str__(self) -> str:
        whose = f" ({self.unit})" if self.unit else ""
        return f"another die is needed, for: {self.reason}{whose}"


class ScriptedDice(Dice):
    """Faces given in advance, by a test or by a player with real dice."""

    def __init__(self, faces: Iterable[int]) -> None:
        if isinstance(faces, str | bytes) or not isinstance(faces, Iterable):
            raise wrong_type("dice", "a list of faces, such as [4, 6]", faces)
        self.faces: tuple[Any, ...] = tuple(faces)
        self.rolled = 0
        for face in self.faces:
            if type(face) is not int or not 1 <= face <= 6:
                raise BadInput(f"a die shows 1 to 6, not {face!r}")

    def d6(self, reason: str) -> int:
        if self.rolled == len(self.faces):
            raise DieNeeded(reason)
        self.rolled += 1
        return int(self.faces[self.rolled - 1])

    def finish(self) -> None:
        """Refuse faces that nothing asked for."""
        if self.rolled < len(self.faces):
            fix = ",".join(map(str, self.faces[: self.rolled]))
            raise BadInput(
                f"too many dice: {self.rolled} needed, but {len(self.faces)} given; "
                + (f"keep just {fix}" if fix else "leave them out")
            )
