"""Everything that a step of the battle works on, in one bundle."""

from hfv.battle.scenario import Scenario
from hfv.board.board import Board
from hfv.model.box import Box
from hfv.model.events import Moved
from hfv.model.state import State
from hfv.model.unit import Fate, Unit
from hfv.rules.condition import leave_table
from hfv.rules.table_edge import fate_beyond
from hfv.rules.umpire import Umpire


class Field:
    def __init__(self, scenario: Scenario, state: State, ump: Umpire) -> None:
        self.scenario = scenario
        self.state = state
        self.ump = ump
        self.board = Board(state, scenario.terrain, scenario.book.numbers, scenario.allies)
        self.own_dice = ump.dice
        ump.turn, ump.phase = state.turn, state.phase

    def tie_umpire(self) -> Umpire:
        """Ties in the order of play roll themselves, even while a player types in the dice."""
        ump = self.ump
        if ump.dice is self.own_dice:
            return ump
        ties = Umpire(self.own_dice, ump.book, ump.turn, ump.phase)
        ties.events = ump.events
        return ties

    def new_id(self) -> int:
        self.state.next_id += 1
        return self.state.next_id - 1

    def move(self, unit: Unit, rule: str, how: str, end: Box) -> None:
        if self.place(unit, rule, how, end):
            self.check_edge(unit)

    def place(self, unit: Unit, rule: str, how: str, end: Box) -> bool:
        """Put a counter somewhere and report it. Returns whether it has moved."""
        start = self.board.boxes[unit.id]
        if end.is_same(start):
            return False
        self.board.put(unit, end)
        self.ump.report(unit, rule, Moved(how, start, end))
        return True

    def check_edge(self, unit: Unit) -> None:
        """A unit whose centre has left the table is out of play."""
        box = self.board.boxes[unit.id]
        if edge := self.board.terrain.edge_crossed(box.x, box.y):
            leave_table(self.ump, unit, self.fate_beyond(unit, edge))

    def fate_beyond(self, unit: Unit, edge: str) -> Fate:
        return fate_beyond(unit, edge, self.scenario.victory.goal_of(unit.side), self.state)
