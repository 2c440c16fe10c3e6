"""Dice whose faces are given: by a test, or by a player with real dice."""

from collections.abc import Iterable
from typing import Any

from hfv.dice.sources import Dice
from hfv.errors import BadInput, HfvError, wrong_type


class DieNeeded(HfvError):
    """The typed dice ran out. Roll one more and try again with all the faces so far."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason
        self.unit: str | None = None
        self.rule = ""
        self.modifiers: tuple[tuple[int, str], ...] = ()
        self.dice = 1  # in the whole roll
        self.shown: tuple[int, ...] = ()  # by those that have been rolled already
        self.events: list[Any] = []  # what the faces so far have led to

    def __str__(self) -> str:
        whose = f" ({self.unit})" if self.unit else ""
        return f"another die is needed, for: {self.reason}{whose}"


class ScriptedDice(Dice):
    def __init__(self, faces: Iterable[int]) -> None:
        if isinstance(faces, str | bytes) or not isinstance(faces, Iterable):
            raise wrong_type("dice", "a list of faces, such as [4, 6]", faces)
        self.faces = tuple(faces)
        self.rolled = 0
        for face in self.faces:
            if type(face) is not int or not 1 <= face <= 6:
                raise BadInput(f"a die shows 1 to 6, not {face!r}")

    def d6(self, reason: str) -> int:
        if self.rolled == len(self.faces):
            raise DieNeeded(reason)
        self.rolled += 1
        return self.faces[self.rolled - 1]

    def finish(self) -> None:
        """Refuse faces that nothing asked for."""
        if self.rolled < len(self.faces):
            fix = ",".join(map(str, self.faces[: self.rolled]))
            raise BadInput(
                f"too many dice: {self.rolled} needed, but {len(self.faces)} given; "
                + (f"keep just {fix}" if fix else "leave them out")
            )
