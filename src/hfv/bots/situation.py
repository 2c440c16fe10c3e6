"""What a bot makes of the table, for one decision: who matters, and where it would be shot."""

from functools import lru_cache
from typing import Final

from hfv.battle.choices import Choices
from hfv.battle.scenario import Scenario
from hfv.board.board import Board
from hfv.board.geometry import distance
from hfv.board.sight import blocked_by, height_of, hips_of, terrain_between
from hfv.bots.chances import chances_under
from hfv.bots.firepower import LINING_UP, Arsenals, Gun, harm_from, usual_harm
from hfv.bots.pathfinding import Grid
from hfv.bots.style import Style
from hfv.model.box import SPACE, Box, advanced
from hfv.model.goals import Goal
from hfv.model.unit import Unit
from hfv.rules.actions import is_due_to_move
from hfv.rules.characteristics import moves_in
from hfv.rules.turn import turn_goes_on

FOES_WEIGHED: Final = 4  # the nearest
TYPICAL_POINTS: Final = 8.0  # for each point of importance, which makes a usual weight about 1
GOAL_IMPORTANCE: Final = 8.0  # of a unit that could win the battle, in harm an action
STRUCTURE_WEIGHT: Final = 2.0
HIGH_SHARE: Final = 2 / 3  # of hits, which land above the legs


class Survey:
    """What bots have worked out about a scenario. It saves time, and changes no choice."""

    def __init__(self, scenario: Scenario) -> None:
        self.chances = chances_under(scenario.book)
        self.arsenals = Arsenals(scenario.book)
        self.goals: dict[str, Goal] = {goal.side: goal for goal in scenario.victory.goals}
        # Those that win by leaving, with no cargo to fetch first.
        self.runners = {
            unit.id
            for unit in scenario.start.units
            for goal in self.goals.values()
            if unit.id in goal.convoy or (goal.to == "escape" and unit.side == goal.side)
        }
        self._traps = scenario.start.markers
        self._grids: dict[tuple[object, ...], Grid] = {}

    def grid_for(self, board: Board, unit: Unit) -> Grid:
        key = unit.kind, *[each.id for each in board.objects if each.gone]
        grid = self._grids.get(key)
        if grid is None:
            grid = self._grids[key] = Grid(board, unit, self._traps)
        return grid


@lru_cache(maxsize=32)
def survey_of(scenario: Scenario) -> Survey:
    return Survey(scenario)


class Foe:
    def __init__(self, unit: Unit, box: Box, guns: list[Gun], weight: float) -> None:
        self.unit = unit
        self.box = box  # where it will next fire from
        self.guns = guns
        self.weight = weight


class Situation:
    def __init__(self, choices: Choices, style: Style) -> None:
        field = choices.field
        self.choices = choices
        self.style = style
        self.board = choices.board
        self.unit = choices.unit
        self.box = choices.box
        self.ump = field.ump
        self.scenario = field.scenario
        self.survey: Survey = survey_of(field.scenario)
        self.chances = self.survey.chances
        self.goal = self.survey.goals[choices.unit.side]
        self.arsenal = self.survey.arsenals.of(choices.unit)
        self._foes: list[Foe] | None = None
        self._own_weight = -1.0
        self._next_phase = 0

    def is_running_to_win(self, unit: Unit) -> bool:
        return unit.id in self.survey.runners or bool(unit.cargo)

    def weight_of(self, unit: Unit, against: Unit) -> float:
        """What a point of damage to it is worth: more if it is dangerous, or is nearly finished."""
        if unit.profile.scenery:
            return STRUCTURE_WEIGHT
        if not self.style.practised:
            return 1.0
        arsenal = self.survey.arsenals.of(unit)
        importance = 1 + usual_harm(arsenal.against(against))
        if self.goal.to == "guard" and not self.goal.is_with(unit.side):
            importance += usual_harm(arsenal.against(self.board.units[self.goal.structures[0]]))
        if self.is_running_to_win(unit):
            importance += GOAL_IMPORTANCE
        return TYPICAL_POINTS * importance / (unit.points + TYPICAL_POINTS)

    def own_weight(self) -> float:
        if self._own_weight < 0:
            foes = self.foes()
            self._own_weight = self.weight_of(self.unit, foes[0].unit) if foes else 1.0
        return self._own_weight

    def foes(self) -> list[Foe]:
        """The nearest few, nearest first, and any that is running to win."""
        if self._foes is None:
            self._foes = [self._foe(enemy) for enemy in self._enemies_that_matter()]
        return self._foes

    def _enemies_that_matter(self) -> list[Unit]:
        board, beaten = self.board, self.board.state.beaten
        enemies = [
            enemy
            for enemy in board.enemies_of(self.unit.side)
            if not enemy.out_of_fight and enemy.side not in beaten
        ]
        if len(enemies) < 2:
            return enemies
        ranked = sorted([int(distance(self.box, board.boxes[e.id])) * 4096 + e.id for e in enemies])
        enemies = [board.units[rank % 4096] for rank in ranked]
        runners = [each for each in enemies[FOES_WEIGHED:] if self.is_running_to_win(each)]
        return enemies[:FOES_WEIGHED] + runners[:1]

    def _foe(self, enemy: Unit) -> Foe:
        box, down = self.board.boxes[enemy.id], enemy.posture == "fallen"
        guns = [] if down else self.survey.arsenals.of(enemy).against(self.unit)
        if is_due_to_move(enemy, self.ump.phase) or moves_in(enemy, self.next_phase()):
            box = advanced(box)
        return Foe(enemy, box, guns, self.weight_of(enemy, self.unit))

    def next_phase(self) -> int:
        if not self._next_phase:
            phase = self.ump.phase
            self._next_phase = phase + 1 if turn_goes_on(self.board.vehicles, phase) else 1
        return self._next_phase

    def where_next(self, other: Unit) -> Box:
        """Where it will be when this unit next acts, if it keeps straight on."""
        box = self.board.boxes[other.id]
        if not other.speed or not self.style.practised:
            return box
        goes_first = other.speed > self.unit.speed and moves_in(other, self.next_phase())
        moves = is_due_to_move(other, self.ump.phase) + goes_first
        return advanced(box, moves * SPACE) if moves else box

    def share_seen(self, firer: Unit, origin: Box, target: Unit, box: Box) -> float:
        """Of its hits, those that the terrain would let land."""
        board = self.board
        screens = terrain_between(board, firer, origin, target, box)
        if not screens:
            return 1.0
        height = height_of(board, firer)
        if blocked_by(screens, height, height_of(board, target)):
            return 0.0
        covered = target.profile.legs and blocked_by(screens, height, hips_of(board, target))
        return HIGH_SHARE if covered else 1.0

    def fire_at(self, box: Box, unit: Unit) -> float:
        """The harm that this unit, or a copy in another posture, would risk there in a phase."""
        fire = 0.0
        for foe in self.foes():
            harm = harm_from(foe.guns, foe.box, box, LINING_UP)
            if harm:
                fire += harm * self.share_seen(foe.unit, foe.box, unit, box)
        return fire
