"""One unit playing on alone, to see where its orders lead. The engine makes every move."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from hfv.battle.choices import Choices
from hfv.battle.dry_run import DryRun, Meeting, dry_run
from hfv.battle.field import Field
from hfv.battle.scenario import Scenario
from hfv.battle.surface import BoardSurface
from hfv.battle.view import without_secrets
from hfv.dice.sources import SeededDice
from hfv.model.events import NOBODY, Roll
from hfv.model.orders import Order
from hfv.model.state import State
from hfv.rules.umpire import Umpire
from hfv.sequence.activation import carry_out
from hfv.sequence.agenda import start_phase

OFF_THE_TABLE = ("edge", "exit", "home")


class Tried(NamedTuple):
    order: Order
    run: DryRun
    field: Field  # as the order leaves it
    unit: int

    @property
    def needs_a_roll(self) -> bool:
        return self.run.safe_speed is not None and self.run.speed > self.run.safe_speed

    @property
    def rolled_for(self) -> Meeting | None:
        """A hazard that takes a die at any speed, as a railroad does."""
        rolled = any(isinstance(event, Roll) for event in self.field.ump.events)
        return next((each for each in self.run.meetings if rolled and each.how == "hazard"), None)

    @property
    def leaves(self) -> Meeting | None:
        return next((each for each in self.run.meetings if each.how in OFF_THE_TABLE), None)


def _field(scenario: Scenario, state: State) -> Field:
    return Field(scenario, state, Umpire(SeededDice(0), scenario.book))


def known_to(scenario: Scenario, state: State, unit: int) -> Field:
    """A copy without secrets. Even its own markers are unknown, so no route betrays a dummy."""
    known = without_secrets(state, state.units[unit].side)
    known.markers = tuple(
        each if each.face_up else replace(each, kind="dummy", side="") for each in known.markers
    )
    return _field(scenario, known)


def try_order(choices: Choices, order: Order) -> Tried:
    field = _field(choices.field.scenario, choices.field.state.copy())
    unit = field.state.units[choices.unit.id]
    field.state.agenda.pop()
    run = dry_run(field, unit, order)
    # A dry run only measures a walk, and tries no action.
    if order.action == "walk":
        field.board.put(unit, run.end)
    elif order.action == "rise":
        carry_out(BoardSurface(field), unit, order)
    return Tried(order, run, field, unit.id)


def next_choice(field: Field, id: int, moved_on: Literal["friends", "all"]) -> Choices | None:
    """When the unit next needs an order, if nobody else does anything.

    Of those that are moving, and so will not be where they are now, `moved_on` are taken away.
    """
    state = field.state.copy()
    unit = state.units[id]
    state.agenda[:] = [step for step in state.agenda if step.unit in (NOBODY, id)]
    for other in state.units:
        taken = moved_on == "all" or field.board.are_friends(unit.side, other.side)
        if taken and other.speed and other is not unit:
            other.gone, other.speed = "left-table", 0
    surface = BoardSurface(_field(field.scenario, state))
    surface.fighters = [unit]
    surface.vehicles = [unit] if unit.profile.vehicle else []
    surface.pedestrians = [unit] if unit.profile.on_foot else []
    surface.victory = replace(surface.victory, zones=(), arrivals=())
    return surface.play_on()


def with_the_others(choices: Choices) -> State:
    """A state from `next_choice`, with those put back that would act later in its phase."""
    state = choices.field.state.copy()
    if choices.unit.profile.vehicle:
        state.agenda.clear()
        start_phase(BoardSurface(_field(choices.field.scenario, state)), state.phase)
        while state.agenda[-1].unit != choices.unit.id:
            state.agenda.pop()
    return state
