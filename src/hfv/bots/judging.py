"""How well a side stands in a position, from -1 (lost) to 1 (won)."""

from math import sqrt
from typing import Final

from hfv.battle.scenario import Scenario
from hfv.board.geometry import distance
from hfv.bots.chances import chances_under
from hfv.model.box import CM
from hfv.model.equipment import Cargo, Weapon
from hfv.model.state import State
from hfv.model.unit import Unit
from hfv.rules.characteristics import is_immobile, top_speed
from hfv.rules.shooting.weapons import why_broken

ACTIONS_AHEAD: Final = 16  # firepower is the harm that a unit could do in this many
LASER_SHOTS: Final = 6  # of those, since a laser fires once a turn
USUAL_RANGE: Final = 5
BARE_HANDS: Final = 0.4  # harm an action from kicks and rams
DRAW: Final = -0.3  # so that it fights on from an even position
# Far off, a fight is all dice. Close in, there are arcs to get out of, and skill tells.
CLOSE_QUARTERS: Final = 30 * CM
LOSS_PER_METRE_OFF: Final = 0.2


class Judge:
    def __init__(self, scenario: Scenario, acting: Unit, start: State) -> None:
        self._scenario = scenario
        self._acting = acting.id
        self._side = acting.side
        self._harms: dict[tuple[str, str], float] = {}
        fighters = [unit for unit in start.units if unit.side and not unit.out_of_fight]
        self._enemies = {
            name: [unit for unit in fighters if unit.side != name][:8] for name in scenario.sides
        }

    def worth(self, state: State) -> float:
        if state.result:
            winner = state.result.winner
            return DRAW if winner is None else 1.0 if winner == self._side else -1.0
        ours = [unit for unit in state.units if unit.side == self._side]
        theirs = [unit for unit in state.units if unit.side not in ("", self._side)]
        our_strength, their_strength = self._strength(ours, state), self._strength(theirs, state)
        balance = (our_strength - their_strength) / (our_strength + their_strength + 1e-9)
        progress = self._progress(ours, state) - self._progress(theirs, state)
        return balance + progress - self._standing_off(theirs, state) / len(ours)

    def _standing_off(self, enemies: list[Unit], state: State) -> float:
        unit, boxes = state.units[self._acting], state.boxes
        if not unit.profile.legs or self._scenario.side_plans[unit.side].goal != "eliminate":
            return 0.0
        vehicles = [foe for foe in enemies if not foe.profile.on_foot and not foe.out_of_fight]
        gaps = [distance(boxes[unit.id], boxes[foe.id]) for foe in vehicles]
        metres = (min(gaps, default=0.0) - CLOSE_QUARTERS) / (100 * CM)
        return LOSS_PER_METRE_OFF * max(0.0, metres)

    def _strength(self, units: list[Unit], state: State) -> float:
        """A force is as strong as what it can deal out times what it can take."""
        firepower = staying_power = 0.0
        for unit in units:
            if not unit.out_of_fight:
                firepower += self._firepower(unit, state.turn + 2) * _readiness(unit)
                staying_power += unit.points
        return sqrt(firepower * staying_power)

    def _firepower(self, unit: Unit, turn: int) -> float:
        stock: list[tuple[float, int]] = []
        for each in unit.weapons:
            if not each.weapon.lays and not why_broken(unit, each, turn):
                upkeep = 0.2 if each.jammed else 0.4 if each.damaged or each.rear else 1.0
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
        if (weapon.id, side) not in self._harms:
            chances, total = chances_under(self._scenario.book), 0.0
            for enemy in self._enemies[side]:
                piercing = weapon.armour_piercing
                total += chances.worth_of_hit(weapon.damage, piercing, enemy)
            chance = chances.of_shot(USUAL_RANGE, weapon.accuracy)
            self._harms[weapon.id, side] = chance * total / max(1, len(self._enemies[side]))
        return self._harms[weapon.id, side]

    def _progress(self, units: list[Unit], state: State) -> float:
        """Towards an escape or the cargo, by whichever unit is furthest on."""
        terrain, best = self._scenario.terrain, 0.0
        for unit in units:
            side, box = self._scenario.side_plans[unit.side], state.boxes[unit.id]
            if side.goal == "eliminate" or unit.out_of_fight or is_immobile(unit):
                continue
            across = terrain.width if side.exit in ("east", "west") else terrain.depth
            along = box.x if side.exit in ("east", "west") else box.y
            share = along / across if side.exit in ("east", "south") else 1 - along / across
            if side.goal == "carry-off" and not unit.cargo:
                cargo = [item.box for item in state.items if isinstance(item.thing, Cargo)]
                share = 0.5 - min([distance(box, each) for each in cargo], default=across) / across
            best = max(best, 0.5 * share * min(1.0, top_speed(unit) / 20))
        return best


def _readiness(unit: Unit) -> float:
    if unit.posture == "fallen" or unit.out_of_control:
        return 0.75
    return 0.7 if is_immobile(unit) and not unit.profile.on_foot else 1.0
