"""What the movement rules need from whoever moves the models."""

from typing import Literal, Protocol

from hfv.model.equipment import Side

Arrival = Literal["clear", "collided", "shunted"]


class Ground(Protocol):
    """One unit's move. The board measures these; at a real table a player would be asked.

    Each way of moving resolves any collision that it causes before it returns.
    """

    def advance(self) -> Arrival:
        """One space along the line of travel. After "shunted" the rest of it is still owed."""
        raise NotImplementedError

    def shift(self, side: Side) -> bool:
        """One lane sideways. False if it was blocked."""
        raise NotImplementedError

    def rotate(self, degrees: int) -> bool:
        """About its centre, clockwise. False if it was blocked."""
        raise NotImplementedError

    def underfoot(self) -> list[str]:
        """The passives and road hazards entered on this move, and any bike ended up beside."""
        raise NotImplementedError

    def train(self) -> None:
        """A train comes along the railroad that was entered."""
        raise NotImplementedError
