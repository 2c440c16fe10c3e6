"""How well a side stands in a position, from -1 (lost) to 1 (won)."""

from math import sqrt
from typing import Final

from hfv.battle.scenario import Scenario
from hfv.board.board import Board
from hfv.board.geometry import distance
from hfv.bots.chances import chances_under
from hfv.bots.firepower import reliability_of
from hfv.bots.survey import survey_of
from hfv.model.box import CM, SPACE, Box, box_at
from hfv.model.equipment import Cargo, Weapon
from hfv.model.goals import LEAVING, Goal
from hfv.model.state import State
from hfv.model.unit import Unit
from hfv.rules.characteristics import is_immobile, speed_factor, top_speed
from hfv.rules.goals import can_fight, points_of
from hfv.rules.shooting.weapons import why_broken

ACTIONS_AHEAD: Final = 16  # firepower is the harm that a unit could do in this many
LASER_SHOTS: Final = 6  # of those, since a laser fires once a turn
USUAL_RANGE: Final = 5
BARE_HANDS: Final = 0.4  # harm an action from kicks and rams
WON: Final = 1.0
TURNS_OF_HOLDING: Final = 3  # what being in an area is worth
DRAW: Final = -0.3  # so that it fights on from an even position
# Far off, a fight is all dice. Close in, there are arcs to get out of, and skill tells.
CLOSE_QUARTERS: Final = 30 * CM
LOSS_PER_METRE_OFF: Final = 0.2


class Judge:
    def __init__(self, scenario: Scenario, acting: Unit, start: State) -> None:
        self._scenario = scenario
        self._acting = acting.id
        self._goal = scenario.victory.goal_of(acting.side)
        self._span = float(max(scenario.terrain.width, scenario.terrain.depth))
        self._harms: dict[tuple[Weapon, str], float] = {}
        fighters = [unit for unit in start.units if unit.side and can_fight(unit)]
        self._enemies = {
            goal.side: [unit for unit in fighters if not goal.is_with(unit.side)][:8]
            for goal in scenario.victory.goals
        }

    def worth(self, board: Board) -> float:
        state, goal = board.state, self._goal
        if state.result:
            winner = state.result.winner
            return DRAW if winner is None else WON if goal.is_with(winner) else -WON
        units = [unit for unit in board.fighters if unit.side not in state.beaten]
        ours = [unit for unit in units if goal.is_with(unit.side)]
        theirs = [unit for unit in units if not goal.is_with(unit.side)]
        our_strength, their_strength = self._strength(ours, state), self._strength(theirs, state)
        balance = (our_strength - their_strength) / (our_strength + their_strength + 1e-9)
        goals = self._scenario.victory.goals
        progress = max([self._progress(each, board) for each in goals if goal.is_with(each.side)])
        progress -= max([self._progress(e, board) for e in goals if not goal.is_with(e.side)])
        worth = balance + progress - self._standing_off(theirs, state) / max(1, len(ours))
        return WON * worth / sqrt(1 + worth * worth)

    def _standing_off(self, enemies: list[Unit], state: State) -> float:
        unit, boxes = state.units[self._acting], state.boxes
        if not unit.profile.legs or self._goal.to != "eliminate":
            return 0.0
        vehicles = [foe for foe in enemies if not foe.profile.on_foot and not foe.out_of_fight]
        gaps = [distance(boxes[unit.id], boxes[foe.id]) for foe in vehicles]
        metres = (min(gaps, default=0.0) - CLOSE_QUARTERS) / (100 * CM)
        return LOSS_PER_METRE_OFF * max(0.0, metres)

    def _strength(self, units: list[Unit], state: State) -> float:
        """A force is as strong as what it can deal out times what it can take."""
        firepower = staying_power = 0.0
        for unit in units:
            if can_fight(unit):
                firepower += self._firepower(unit, state.turn + 2) * _readiness(unit)
                staying_power += unit.points
        return sqrt(firepower * staying_power)

    def _firepower(self, unit: Unit, turn: int) -> float:
        stock: list[tuple[float, int]] = []
        for each in unit.weapons:
            if not each.weapon.lays and not why_broken(unit, each, turn):
                upkeep = reliability_of(each) * (0.4 if each.rear else 1.0)
                shots = LASER_SHOTS if each.weapon.laser else each.shots
                stock.append((self._harm(each.weapon, unit.side) * upkeep, shots))
        stock.sort(reverse=True)
        harm, actions = 0.0, ACTIONS_AHEAD
        for harm_a_shot, shots in stock:
            harm += harm_a_shot * min(shots, actions)
            actions -= min(shots, actions)
        return harm + (actions * BARE_HANDS if unit.profile.ram_class == "heavy" else 0.0)

    def _harm(self, weapon: Weapon, side: str) -> float:
        """A shot's worth against that side's enemies."""
        if (weapon, side) not in self._harms:
            chances, total = chances_under(self._scenario.book), 0.0
            for enemy in self._enemies[side]:
                total += chances.worth_of_shot(weapon, enemy)
            chance = chances.of_shot(USUAL_RANGE, weapon.accuracy)
            self._harms[weapon, side] = chance * total / max(1, len(self._enemies[side]))
        return self._harms[weapon, side]

    def _progress(self, goal: Goal, board: Board) -> float:
        """Towards its goal, from 0 to about 1. Lasting takes none: time passes in every future."""
        if goal.side in board.state.beaten:
            return 0.0
        units = [unit for unit in board.fighters if unit.side == goal.side]
        if goal.to in LEAVING:
            shares = sorted([self._way_gone(goal, unit, board) for unit in units], reverse=True)
            return sum(shares[: goal.escapes]) / goal.escapes
        able = [board.boxes[unit.id] for unit in units if not unit.out_of_fight]
        if goal.to == "hold":
            victory = self._scenario.victory
            points = float(points_of(goal, victory, board.state))
            for zone in victory.zones:
                nearness = self._nearness(able, box_at(zone.x, zone.y, 0, 0, 0), zone.radius)
                points += TURNS_OF_HOLDING * zone.points * nearness
            return points / (victory.points_to_win or victory.turn_limit / 2)
        if goal.to == "destroy":
            done = 0.0
            for id in goal.structures:
                structure = board.units[id]
                done += 1 - structure.points / structure.design.points
                done += self._nearness(able, board.boxes[id], CLOSE_QUARTERS) / 2
            return done / len(goal.structures) / 1.5
        return 0.0

    def _nearness(self, boxes: list[Box], place: Box, near_enough: int) -> float:
        least = min([distance(box, place) for box in boxes], default=self._span)
        return 1 - min(1.0, max(0.0, least - near_enough) / self._span)

    def _way_gone(self, goal: Goal, unit: Unit, board: Board) -> float:
        """For one that is fit to go on, the share of its way to the exit that is behind it."""
        if unit.gone == "escaped":
            return 1.0
        if unit.out_of_fight or (goal.convoy and unit.id not in goal.convoy):
            return 0.0
        box, exit = board.boxes[unit.id], str(self._scenario.side_plans[unit.side].exit)
        spaces = survey_of(self._scenario).grid_for(board, unit).spaces_to_edge(box, exit)
        share = 1 - min(1.0, spaces * SPACE / self._span) * 0.7
        if goal.to == "carry-off" and not unit.cargo:
            cargo = [item.box for item in board.state.items if isinstance(item.thing, Cargo)]
            share = self._nearness(cargo, box, 0) * 0.4 * unit.profile.legs
        pace = 1.0 if unit.profile.on_foot else min(2, speed_factor(top_speed(unit))) / 2
        return share * pace * _readiness(unit) * (0.5 + 0.5 * unit.points / unit.design.points)


def _readiness(unit: Unit) -> float:
    if unit.posture == "fallen" or unit.out_of_control:
        return 0.75
    return 0.7 if is_immobile(unit) and not unit.profile.on_foot else 1.0
