"""What bots have worked out about a scenario. It saves time, and changes no choice."""

from functools import lru_cache
from typing import Final

from hfv.battle.scenario import Scenario
from hfv.board.board import Board
from hfv.bots.chances import chances_under
from hfv.bots.firepower import Arsenal, is_same_gun, is_usable_gun, usable_guns
from hfv.bots.pathfinding import Grid
from hfv.model.equipment import Armament
from hfv.model.goals import LASTING, Zone
from hfv.model.unit import Unit

MOST_PATIENT_TURNS: Final = 15  # however many it has


class Role:
    """What stays true of one unit for a whole battle, where compiled code can read it quickly."""

    def __init__(self, unit: Unit, scenario: Scenario) -> None:
        profile, victory = unit.profile, scenario.victory
        self.id = unit.id
        self.side = unit.side
        self.kind: str = unit.kind
        self.legs = profile.legs
        self.wheels = profile.wheels
        self.on_foot = profile.on_foot
        self.scenery = profile.scenery
        self.can_ram = profile.ram_class == "heavy"
        self.full_points = unit.design.points
        self.enemies: list[Role] = []
        self.arsenal = Arsenal(scenario.book, unit, [], len(scenario.start.units))
        self.weapons: tuple[Armament, ...] = ()  # those two, when its arsenal was last looked up
        self.damage: object = None

        self.goal = self.exit = self.home = ""
        self.structures: list[int] = []
        self.convoy: list[int] = []
        self.has_only_to_last = False
        self.is_against_the_clock = False  # it must destroy something, or lose at the turn limit
        if side := scenario.side_plans.get(unit.side):
            goal = victory.goal_of(unit.side)
            self.goal, self.exit, self.home = side.goal, side.exit or "", side.home or ""
            self.structures, self.convoy = list(goal.structures), list(goal.convoy)
            self.has_only_to_last = side.goal in LASTING or victory.winner_at_limit == unit.side
        self.is_runner = self.goal == "escape" or unit.id in self.convoy


class Survey:
    def __init__(self, scenario: Scenario) -> None:
        victory = scenario.victory
        self.scenario = scenario
        self.chances = chances_under(scenario.book)
        self.roles = [Role(unit, scenario) for unit in scenario.start.units]
        for role in self.roles:
            friends = ("", role.side, *scenario.allies.get(role.side, ()))
            role.enemies = [other for other in self.roles if other.side not in friends]
            outlasted = any(enemy.has_only_to_last for enemy in role.enemies)
            role.is_against_the_clock = outlasted and role.goal in ("eliminate", "destroy")
        self.last_turn = victory.turn_limit
        # Where only a kill can win, too much care on both sides would end in a draw.
        to_the_death = all(goal.to == "eliminate" for goal in victory.goals)
        drawn_at_limit = to_the_death and victory.winner_at_limit is None
        patient = min(self.last_turn // 2, MOST_PATIENT_TURNS)
        self.last_patient_turn = patient if drawn_at_limit else self.last_turn
        # Ground matters to every team if any scores by it.
        scored = any(goal.to == "hold" for goal in victory.goals)
        self.zones: list[Zone] = list(victory.zones) if scored else []
        self._book = scenario.book
        self._traps = scenario.start.markers
        self.grids: dict[str, Grid] = {}
        self._arsenals: dict[tuple[object, ...], Arsenal] = {}

    def grid_for(self, board: Board, unit: Unit) -> Grid:
        role = self.roles[unit.id]
        key = "wheels" if role.wheels else role.kind  # a bike's counter is the same as a car's
        for each in board.objects:
            if each.gone:
                key += f" {each.id}"
        grid = self.grids.get(key)
        if grid is None:
            grid = self.grids[key] = Grid(board, unit, self._traps)
        return grid

    def arsenal_of(self, role: Role, unit: Unit) -> Arsenal:
        # Both are replaced whenever they change, so the same two mean the same guns.
        weapons, damage = unit.weapons, unit.damage
        if role.weapons is not weapons or role.damage is not damage:
            if not _has_the_same_guns(role, unit):
                role.arsenal = self._arsenal(unit)
            role.weapons, role.damage = weapons, damage
        return role.arsenal

    def _arsenal(self, unit: Unit) -> Arsenal:
        usable = usable_guns(unit)
        facts: list[object] = [unit.id]
        for index in usable:
            each = unit.weapons[index]
            facts += [index, each.weapon, each.mount, each.link, each.damaged, each.jammed]
        key = tuple(facts)
        arsenal = self._arsenals.get(key)
        if arsenal is None:
            arsenal = self._arsenals[key] = Arsenal(self._book, unit, usable, len(self.roles))
        return arsenal


def _has_the_same_guns(role: Role, unit: Unit) -> bool:
    """As when its arsenal was last looked up. Most shots and most hits leave them so."""
    weapons, hurt = unit.weapons, unit.damage is not role.damage
    if len(weapons) != len(role.weapons):
        return False
    for index, each in enumerate(weapons):
        changed = each is not role.weapons[index]
        if changed and not is_same_gun(each, role.weapons[index]):
            return False
        if (changed or hurt) and is_usable_gun(unit, each) != (index in role.arsenal.usable):
            return False
    return True


_surveyed: Final = lru_cache(maxsize=32)(Survey)
_LATEST: Final[list[Survey]] = []  # it is wanted for every order, and this is quicker still


def survey_of(scenario: Scenario) -> Survey:
    for survey in _LATEST:
        if survey.scenario is scenario:
            return survey
    survey = _surveyed(scenario)
    _LATEST[:] = [survey]
    return survey


def share_routes(scenario: Scenario, grids: dict[str, Grid]) -> None:
    """Scenarios with the same terrain and markers can keep what is learnt of it in one place."""
    survey_of(scenario).grids = grids
