"""Playing a battle on from the present order, with the real rules and imagined dice."""

from random import Random

from msgspec.structs import replace

from hfv.battle.choices import Choices
from hfv.battle.field import Field
from hfv.battle.surface import BoardSurface
from hfv.battle.view import without_secrets
from hfv.bots.even_dice import EvenDice
from hfv.bots.judging import Judge
from hfv.bots.standard import standard_order
from hfv.model.orders import Order
from hfv.model.state import State
from hfv.rules.umpire import Umpire
from hfv.sequence import agenda


class Lookahead:
    """The futures of one choice. In them, units go on to play as the standard bot would."""

    def __init__(self, choices: Choices, random: Random, depth: int) -> None:
        self.positions = 0  # looked at so far
        self._scenario = choices.field.scenario
        self._unit = choices.unit.id
        self._dice = EvenDice(random)
        self._depth = depth
        self._last_turn = 0
        hopeful = without_secrets(choices.field.state, choices.unit.side)
        self._guesses = hopeful, _mined(hopeful, choices.unit.side)
        self._judge = Judge(self._scenario, choices.unit, hopeful)

    def worth(self, order: Order, future: int) -> float:
        """How well the side stands some turns on. The first future sets how many."""
        state, dice = self._guesses[future % 2].copy(), self._dice
        dice.start(future)
        field = Field(self._scenario, state, Umpire(dice, self._scenario.book))
        surface = BoardSurface(field)
        choices: Choices | None = surface.measure(state.units[self._unit])
        orders = 0
        while choices and not self._far_enough(state, orders):
            dice.roller = choices.unit.id
            given = self._following(order, choices) if orders else order
            agenda.give_order(surface, choices.unit, given)
            choices = surface.play_on()
            orders += 1
        self.positions += orders
        return self._judge.worth(field.board)

    def _following(self, first: Order, choices: Choices) -> Order:
        """Aiming pays a little each turn, so it is judged as kept up."""
        usual = standard_order(choices)
        if choices.unit.id != self._unit:
            return usual
        if first.aim and replace(usual, aim=first.aim) == first and not choices.why_not(first):
            return first
        return usual

    def _far_enough(self, state: State, orders: int) -> bool:
        # Futures end with a turn, so that one with more phases in it is not cut short.
        if not self._last_turn and orders >= self._depth:
            self._last_turn = state.turn
        return 0 < self._last_turn < state.turn or orders >= 3 * self._depth


def _mined(state: State, side: str) -> State:
    """The worst guess at what the face-down markers are."""
    state = state.copy()
    state.markers = tuple(
        marker if marker.face_up or marker.side == side else replace(marker, kind="mines")
        for marker in state.markers
    )
    return state
