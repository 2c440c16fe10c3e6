"""What a bot makes of the table, for one decision: who matters, and where it would be shot."""

from typing import Final

from msgspec.structs import replace
from mypy_extensions import mypyc_attr

from hfv.battle.choices import Choices
from hfv.board.board import Outline
from hfv.board.geometry import distance
from hfv.board.sight import blocked_by, terrain_between
from hfv.bots.firepower import HARMLESS, LINING_UP, Gun, Threat, harm_from
from hfv.bots.style import Style
from hfv.bots.survey import Role, Survey, survey_of
from hfv.model.box import SPACE, Box, advanced
from hfv.model.unit import Unit
from hfv.rules.actions import is_due_to_move
from hfv.rules.characteristics import speed_factor
from hfv.rules.turn import turn_goes_on

FOES_WEIGHED: Final = 4  # the nearest
TYPICAL_POINTS: Final = 8.0  # for each point of importance, which makes a usual weight about 1
GOAL_IMPORTANCE: Final = 8.0  # of a unit that could win the battle, in harm an action
STRUCTURE_IMPORTANCE: Final = 8.0


def _is_running_to_win(role: Role, unit: Unit) -> bool:
    return role.is_runner or (role.goal == "carry-off" and len(unit.cargo) > 0)


@mypyc_attr(free_list_len=1)
class Foe:
    def __init__(self, role: Role, unit: Unit, box: Box, apart: float) -> None:
        self.role = role
        self.unit = unit
        self.box = box
        self.apart = apart
        self.firing_from = box  # these three are filled in when its threat is first wanted
        self.guns: list[Gun] | None = None
        self.outline: Outline | None = None


@mypyc_attr(free_list_len=1)
class Situation:
    def __init__(self, choices: Choices, style: Style) -> None:
        unit, survey = choices.unit, survey_of(choices.field.scenario)
        self.choices = choices
        self.style = style
        self.board = choices.board
        self.unit = unit
        self.speed = unit.speed
        self.box = choices.box
        self.outline = choices.board.outline_of(unit)
        self.ump = choices.field.ump
        self.survey: Survey = survey
        self.chances = self.survey.chances
        self.role = self.survey.roles[self.outline.id]
        self.arsenal = self.survey.arsenal_of(self.role, unit)
        self.beaten = choices.board.state.beaten
        self.in_a_hurry = self.ump.turn > survey.last_patient_turn and not self._is_behind()
        self._foes: list[Foe] | None = None
        self._own_weight = -1.0
        self._next_phase = 0
        self._ground = ""

    def _is_behind(self) -> bool:
        """By the shares of their points that each side's units have left."""
        lead = 0.0
        for role in self.survey.roles:
            unit = self.board.units[role.id]
            if role.side and not unit.out_of_fight:
                share = unit.points / role.full_points
                lead += share if self.is_friend(unit) else -share
        return lead < 0

    def ground(self) -> str:
        if not self._ground:
            self._ground = self.board.terrain.ground_at(self.box.x, self.box.y)
        return self._ground

    def is_friend(self, unit: Unit) -> bool:
        return self.board.are_friends(self.role.side, unit.side)

    def is_running_to_win(self, unit: Unit) -> bool:
        return _is_running_to_win(self.survey.roles[unit.id], unit)

    def weight_of(self, unit: Unit, against: Unit) -> float:
        """What a point of damage to it is worth: more if it is dangerous, or is nearly finished."""
        role = self.survey.roles[unit.id]
        if role.scenery:
            return TYPICAL_POINTS * STRUCTURE_IMPORTANCE / (unit.points + TYPICAL_POINTS)
        if not self.style.practised:
            return 1.0
        arsenal = self.survey.arsenal_of(role, unit)
        importance = 1 + arsenal.against(against).usual_harm
        if role.goal == "destroy":
            importance += arsenal.against(self.board.units[role.structures[0]]).usual_harm
        elif _is_running_to_win(role, unit):
            importance += GOAL_IMPORTANCE
        return TYPICAL_POINTS * importance / (unit.points + TYPICAL_POINTS)

    def own_weight(self) -> float:
        if self._own_weight < 0:
            foes = self.foes()
            self._own_weight = self.weight_of(self.unit, foes[0].unit) if foes else 1.0
        return self._own_weight

    def foes(self) -> list[Foe]:
        """The nearest few, nearest first, and one more if it is running to win."""
        if self._foes is None:
            self._foes = self._find_foes()
        return self._foes

    def _find_foes(self) -> list[Foe]:
        board = self.board
        foes: list[Foe] = []
        runner: Foe | None = None
        for role in self.role.enemies:
            box = board.boxes[role.id]
            apart, place = distance(self.box, box), len(foes)
            while place and foes[place - 1].apart > apart:
                place -= 1
            if place >= FOES_WEIGHED and not role.exit:
                continue
            unit = board.units[role.id]
            if unit.out_of_fight or (len(self.beaten) > 0 and role.side in self.beaten):
                continue
            foes.insert(place, Foe(role, unit, box, apart))
            if len(foes) > FOES_WEIGHED:
                furthest = foes.pop()
                nearer = runner is None or furthest.apart < runner.apart
                if nearer and self.is_running_to_win(furthest.unit):
                    runner = furthest
        return foes if runner is None else [*foes, runner]

    def threat_from(self, foe: Foe) -> Threat:
        if foe.unit.posture == "fallen":
            return HARMLESS
        return self.survey.arsenal_of(foe.role, foe.unit).against(self.unit)

    def guns_of(self, foe: Foe) -> list[Gun]:
        guns = foe.guns
        if guns is None:
            enemy = foe.unit
            guns = foe.guns = self.threat_from(foe).guns
            factor = speed_factor(enemy.speed) if guns else 0
            if factor and (factor >= self.next_phase() or is_due_to_move(enemy, self.ump.phase)):
                foe.firing_from = advanced(foe.box)
        return guns

    def next_phase(self) -> int:
        if not self._next_phase:
            phase = self.ump.phase
            goes_on = speed_factor(self.speed) > phase or turn_goes_on(self.board.vehicles, phase)
            self._next_phase = phase + 1 if goes_on else 1
        return self._next_phase

    def where_next(self, other: Unit) -> Box:
        """Where it will be when this unit next acts, if it keeps straight on."""
        box, speed = self.board.boxes[other.id], other.speed
        if not speed or not self.style.practised:
            return box
        moves = 1 if is_due_to_move(other, self.ump.phase) else 0
        if speed > self.speed and speed_factor(speed) >= self.next_phase():
            moves += 1
        return advanced(box, moves * SPACE) if moves else box

    def share_seen(self, firer: Outline, origin: Box, target: Outline, box: Box) -> float:
        """Of its hits, those that the terrain would let land."""
        screens = terrain_between(self.board, firer, origin, target, box)
        if not screens:
            return 1.0
        if blocked_by(screens, firer.height, target.height):
            return 0.0
        covered = target.legs and blocked_by(screens, firer.height, target.hips)
        return self.chances.high_share if covered else 1.0

    def outline_of(self, foe: Foe) -> Outline:
        outline = foe.outline
        if outline is None:
            outline = foe.outline = self.board.outline_of(foe.unit)
        return outline

    def crouched(self) -> Outline:
        """As this unit would be."""
        return Outline(replace(self.unit, posture="crouched"), self.board)

    def fire_at(self, box: Box, outline: Outline) -> float:
        """The harm that this unit would risk there in a phase, in that posture."""
        fire = 0.0
        for foe in self.foes():
            guns = self.guns_of(foe)
            harm = harm_from(guns, foe.firing_from, box, LINING_UP)
            if harm:
                fire += harm * self.share_seen(self.outline_of(foe), foe.firing_from, outline, box)
        return fire
