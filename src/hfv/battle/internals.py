"""What hfv's own upper layers may know of a `Battle` or a `View`. None of it is public API.

Whatever is handed out here is the battle's own, secrets included: copy it before changing it.
"""

from hfv.battle.battle import Battle
from hfv.battle.choices import Choices
from hfv.battle.saves import Entry
from hfv.battle.scenario import Scenario
from hfv.battle.unrecorded import Played
from hfv.battle.view import Bot, View
from hfv.board.board import Board
from hfv.model.state import State


def state_of(battle: Battle) -> State:
    return battle._field.state


def board_of(battle: Battle) -> Board:
    return battle._field.board


def choices_of(battle: Battle) -> Choices | None:
    """Of the unit that needs an order, if one does."""
    return battle._choices


def entries_of(battle: Battle) -> list[Entry]:
    """What a save would hold of each order."""
    return battle._entries


def play_out(battle: Battle, bots: dict[str, Bot]) -> Played:
    """For a battle with no record, and a bot for every side."""
    assert not battle._record
    return battle._play_out(bots)


def resume(
    scenario: Scenario, seed: int, state: State, entries: list[Entry] | None = None
) -> Battle:
    """A battle that plays on from a copy of the state. `entries` are those that led to it."""
    return Battle._rebuilt(scenario, seed, entries or [], state.copy(), True)


def own_choices(view: View) -> Choices | None:
    """Of the unit that needs an order, if it is on the view's side."""
    choices = view._choices
    return choices if choices is not None and choices.unit.side == view.side else None
