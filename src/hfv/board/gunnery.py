"""Measuring shots: what one unit's weapons bear on from one spot."""

from math import ceil
from typing import Final

from msgspec.structs import replace

from hfv.board.board import Board
from hfv.board.geometry import (
    MISS,
    TOUCH,
    bearing,
    bearing_span,
    distance,
    extent,
    gap,
    offset,
    sweep,
)
from hfv.board.sight import (
    Screen,
    blocked_by,
    facing_seen,
    height_of,
    hips_of,
    screens_between,
    smoke_between,
)
from hfv.model.box import LANE, SPACE, Box, advanced, resized
from hfv.model.equipment import Armament
from hfv.model.facts import Shot
from hfv.model.profile import Mount
from hfv.model.unit import Location, Unit
from hfv.rules.shooting.firing import why_not_aim, why_not_target
from hfv.rules.shooting.weapons import arc_of, fired_with, why_unusable

FAR: Final = 100 * SPACE

# The weapons that one action fires, by index, each with its shot.
Volley = list[tuple[int, Shot]]


class Gunnery:
    """Keeps its measurements, so it is good only while nothing on the table changes.

    Where there is no shot, a method returns the reason as a string.
    """

    def __init__(self, board: Board, firer: Unit, box: Box, turn: int) -> None:
        self.board = board
        self.firer = firer
        self.box = box
        self.turn = turn
        self._weapons = firer.weapons
        self.ready = [
            index
            for index, armament in enumerate(self._weapons)
            if not armament.weapon.lays and not why_unusable(firer, armament, turn)
        ]
        self._mounts = firer.profile.mounts
        self._ranges: dict[int, int] = {}
        self._spans: dict[int, tuple[float, float]] = {}
        self._screens: dict[int, list[Screen]] = {}
        self._shots: dict[tuple[int, bool, bool], Shot | str] = {}
        self._volleys: dict[int, Volley | str] = {}
        self._targets: list[Unit] | None = None

    def triggers(self) -> list[int]:
        """One ready weapon for each different shoot action."""
        if len(self.ready) < 2:
            return self.ready
        groups: list[str] = []
        triggers = []
        for index in self.ready:
            armament = self._weapons[index]
            mount = armament.mount
            group = mount if self._mounts[mount].arc == "turret" else armament.link
            if not group or group not in groups:
                triggers.append(index)
                groups.append(group)
        return triggers

    def targets(self) -> list[Unit]:
        """Enemies and breakable objects that may be in range, nearest first; none if it runs."""
        if self._targets is None:
            may_fire = self.ready and self.firer.side not in self.board.state.beaten
            self._targets = self._find_targets() if may_fire else []
        return self._targets

    def _find_targets(self) -> list[Unit]:
        board, longest = self.board, 0
        for index in self.ready:
            longest = max(longest, self._weapons[index].weapon.range)
        reach = longest * SPACE + self.box.radius
        found: list[tuple[float, int]] = []
        for id in board.targets_of(self.firer.side):
            box = board.boxes[id]
            apart = distance(self.box, box)
            if apart <= reach + box.radius and not board.units[id].out_of_fight:
                found.append((apart, id))
        if len(found) > 1:
            found.sort()
        return [board.units[id] for _, id in found]

    def range_to(self, target: Unit) -> int:
        spaces = self._ranges.get(target.id)
        if spaces is None:
            apart = gap(self.box, self.board.boxes[target.id])
            spaces = self._ranges[target.id] = max(1, ceil((apart - TOUCH) / SPACE))
        return spaces

    def volley(self, index: int, target: Unit, aim: Location | None = None) -> Volley | str:
        if aim:
            return self._volley(index, target, aim)
        key = index * len(self.board.units) + target.id
        volley = self._volleys.get(key)
        if volley is None:
            volley = self._volleys[key] = self._volley(index, target, None)
        return volley

    def _volley(self, index: int, target: Unit, aim: Location | None) -> Volley | str:
        """A linked weapon that cannot bear, or cannot be used, holds its fire."""
        volley: Volley = []
        reason, reach = "", 0
        for each in fired_with(self.firer, index):
            armament = self._weapons[each]
            if each in self.ready:
                shot = self.measure(armament, target, aim)
            else:
                shot = why_unusable(self.firer, armament, self.turn) or "it is a passive"
            if isinstance(shot, str):
                reason = shot if each == index or not reason else reason
            else:
                volley.append((each, shot))
                reach = max(reach, armament.weapon.range)
        if not volley:
            return reason
        if volley[0][1].range > reach:
            return f"the range is {volley[0][1].range} spaces, and the weapon reaches {reach}"
        return volley

    def measure(self, armament: Armament, target: Unit, aim: Location | None) -> Shot | str:
        mount = self._mounts[armament.mount]
        arc = mount.arc
        turret, fixed = arc == "turret", arc == "corridor"
        if why := why_not_target(mount, target):
            return why
        if self.firer.profile.legs:
            if not self._in_arc(mount, armament, target):
                return "the target is outside the weapon's arc"
        elif turret:
            if target is not self._turret_target():
                return "a turret must take the nearest enemy that it can see"
        elif fixed and (why := self._why_not_in_corridor(target)):
            return why

        key = target.id, mount.from_hips, fixed
        shot = self._shots.get(key)
        if shot is None:
            shot = self._shots[key] = self._sight(target, key[1], fixed)
        if isinstance(shot, str):
            return shot
        if aim:
            shot = replace(shot, aim=aim)
        return why_not_aim(self.firer, target, shot) or shot

    def _in_arc(self, mount: Mount, armament: Armament, target: Unit) -> bool:
        start, end = arc_of(mount, armament, self.board.numbers)
        theirs = self.board.boxes[target.id]
        if (bearing(self.box, theirs.x, theirs.y) - start) % 360 <= end - start:
            return True
        span = self._spans.get(target.id)
        if span is None:
            span = self._spans[target.id] = bearing_span(self.box, theirs)
        left, right = span
        return (left - start) % 360 <= end - start or (start - left) % 360 <= right - left

    def _down_corridor(self, other: Unit) -> float:
        """How far along the fire corridor a counter is met, as a share of FAR, or MISS."""
        box, theirs = self.box, self.board.boxes[other.id]
        along, across = offset(box, theirs.x, theirs.y)
        if abs(across) > LANE + theirs.radius or along < -theirs.radius:
            return MISS
        return sweep(box, box.ahead_x * FAR, box.ahead_y * FAR, theirs)

    def _why_not_in_corridor(self, target: Unit) -> str:
        reached = self._down_corridor(target)
        theirs = self.board.boxes[target.id]
        ahead = offset(self.box, theirs.x, theirs.y)[0] + extent(self.box, theirs)[0]
        if reached == MISS or ahead <= self.box.half_length:
            return "the target is not in the fire corridor, straight ahead"
        for other in self.board.vehicles:
            if other is self.firer or other.gone or other is target:
                continue
            low = other.profile.ridden and other.posture == "fallen"
            if not low and 0 <= self._down_corridor(other) < reached:
                return f"{other.name} is nearer in the fire corridor"
        return ""

    def _turret_target(self) -> Unit | None:
        """Ties go to one in the rear, then to the closer centre."""
        seen = [
            other
            for other in self.targets()
            if not other.profile.scenery and not self._hidden_by(other, False)
        ]

        def rank(other: Unit) -> tuple[int, bool]:
            theirs = self.board.boxes[other.id]
            return self.range_to(other), offset(self.box, theirs.x, theirs.y)[0] >= 0

        return min(seen, key=rank, default=None)

    def _hidden_by(self, target: Unit, from_hips: bool, to_hips: bool = False) -> str:
        board = self.board
        screens = self._screens.get(target.id)
        if screens is None:
            screens = self._screens[target.id] = screens_between(
                board, self.firer, self.box, target
            )
        if not screens:
            return ""
        return blocked_by(
            screens,
            hips_of(board, self.firer) if from_hips else height_of(board, self.firer),
            hips_of(board, target) if to_hips else height_of(board, target),
        )

    def _sight(self, target: Unit, from_hips: bool, fixed: bool) -> Shot | str:
        if screen := self._hidden_by(target, from_hips):
            return f"{screen} blocks the line of sight"
        theirs = self.board.boxes[target.id]
        corridor, off_centre = None, False
        if fixed:
            along, across = offset(self.box, theirs.x, theirs.y)
            off_centre = abs(across) > LANE
            if self.board.state.markers:
                length = max(0, round(along + extent(self.box, theirs)[0]))
                corridor = advanced(resized(self.box, length, 2 * LANE), length / 2)
        on_legs = target.profile.legs and target.posture != "fallen"
        return Shot(
            self.range_to(target),
            facing_seen(theirs, self.box),
            None,
            smoke_between(self.board, self.box, theirs, corridor),
            off_centre,
            on_legs and bool(self._hidden_by(target, from_hips, to_hips=True)),
        )
