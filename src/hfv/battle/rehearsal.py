"""What is coming: the sequence of play, run on a copy in which every unit holds its course.

Nothing is hurt in a rehearsal, and nobody loses control or regains it. It knows no secret of
another side, and none of the battle's dice.
"""

from collections.abc import Container, Iterator
from typing import NamedTuple

from hfv.battle.choices import Choices
from hfv.battle.dry_run import DryMove, DryRun, DrySurface, dry_run
from hfv.battle.field import Field
from hfv.battle.scenario import Scenario
from hfv.battle.view import without_secrets
from hfv.dice.sources import Dice
from hfv.model.box import Box
from hfv.model.events import Roll
from hfv.model.orders import PASS, Order
from hfv.model.state import State
from hfv.model.tables import Bonus, Table
from hfv.model.unit import Unit
from hfv.rules.actions import is_due_to_move, may_only_eject
from hfv.rules.moving.falls import count_slide
from hfv.rules.umpire import Umpire
from hfv.sequence.activation import carry_out
from hfv.sequence.agenda import give_order, needs_an_order, take_step
from hfv.sequence.move import Move

# The actions that change how a unit can be shot at. No other is tried.
TRIED = ("crouch", "rise", "stand-up", "lay", "lock-on")


class Activation(NamedTuple):
    choices: Choices
    asked: bool  # for an order; if not, it has nothing to do, or its move is made for it
    declared: Order | None = None  # earlier in the phase, for moving off at the end of it

    @property
    def moves(self) -> bool:
        return self.choices.moving or self.declared is not None

    @property
    def end(self) -> Box:
        """Of its move, by a dry run."""
        field = self.choices.field
        spare = Field(field.scenario, field.state.copy(), Umpire(Dice(), field.scenario.book))
        return dry_run(spare, spare.state.units[self.choices.unit.id], self.declared or PASS).end


class Rehearsal:
    def __init__(
        self, scenario: Scenario, state: State, side: str | None, loses_ties: int | None = None
    ) -> None:
        """`side` is whose secrets it may use. The unit `loses_ties` goes last in every tie."""
        self.state = without_secrets(state, side)
        dice = _KindDice(scenario.book.tables["stand-roll"].name)
        self.field = Field(scenario, self.state, Umpire(dice, scenario.book))
        self.ties = _Ties(self.field, loses_ties)
        self._surface = _RehearsedSurface(self.field, self.ties)
        self._order = PASS

    def activations(self, only: Container[int] | None = None) -> Iterator[Activation]:
        """Each is played once the next is asked for, so stop when you have enough.

        With `only`, all other units stand still, which is much quicker in a crowd.
        """
        surface, state = self._surface, self.state
        while state.result is None:
            step = state.agenda[-1]
            if step.do not in ("act", "move-off", "deploy"):
                take_step(surface)
                continue
            unit = state.units[step.unit]
            if step.do == "deploy" or unit.gone or (only is not None and unit.id not in only):
                state.agenda.pop()
            elif step.do == "move-off":
                yield Activation(surface.measure(unit), False, step.order)
                take_step(surface)
                self.field.check_edge(unit)
            else:
                due = is_due_to_move(unit, state.phase)
                asked = needs_an_order(surface, unit, due)
                self._order = PASS
                yield Activation(surface.choices if asked else surface.measure(unit), asked)
                if asked or due:
                    self._play(unit, due)
                else:
                    state.agenda.pop()

    def instead(self, order: Order) -> None:
        """A legal order for the latest activation, in place of holding its course."""
        self._order = order

    def _play(self, unit: Unit, due: bool) -> None:
        surface = self._surface
        surface.run.meetings.clear()
        sliding = due and unit.posture == "fallen"
        if may_only_eject(unit, self.state.phase):  # it holds its course, with no control test
            self.state.agenda.pop()
            carry_out(surface, unit, PASS)
        else:
            give_order(surface, unit, self._order)
        if sliding:
            collided = any(each.how == "ram" for each in surface.run.meetings)
            count_slide(surface.ump, unit, collided)
        self.field.check_edge(unit)


class _KindDice(Dice):
    """One that tries to stand does so. Otherwise a three brings no train, leak or critical."""

    def __init__(self, stand_roll: str) -> None:
        self._stand_roll = stand_roll

    def d6(self, reason: str) -> int:
        return 1 if reason == self._stand_roll else 3


class _Ties(Umpire):
    """Settles a tie in the order of play by id, and notes who would have rolled for it."""

    def __init__(self, field: Field, loser: int | None) -> None:
        super().__init__(Dice(), field.scenario.book)
        self._state, self._loser = field.state, loser
        self.rolled: set[tuple[int, int, int]] = set()  # turn, phase and unit

    def throw(self, table: Table, unit: Unit, *modifiers: Bonus) -> Roll:
        state = self._state
        self.rolled.add((state.turn, state.phase, unit.id))
        return Roll(table, (), (), len(state.units) if unit.id == self._loser else unit.id, "")


class _RehearsedSurface(DrySurface):
    def __init__(self, field: Field, ties: Umpire) -> None:
        super().__init__(field, DryRun(field.board.boxes[0], [], [], 0))
        self._ties = ties

    def tie_umpire(self) -> Umpire:
        return self._ties

    def new_move(self, unit: Unit, order: Order | None = None) -> Move:
        return _HarmlessMove(self, unit, order)

    def action_after_move(self, unit: Unit, order: Order, eventful: bool) -> Order | str:
        return order if order.action in TRIED else "it is only a rehearsal"

    def end_walk(self, pedestrian: Unit, order: Order) -> None:
        super().end_walk(pedestrian, order)
        self.board.put(pedestrian, self.run.end)


class _HarmlessMove(DryMove):
    def markers_entered(self) -> list[str]:
        return []
