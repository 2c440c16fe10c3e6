"""Measuring shots: what one unit's weapons bear on from one spot."""

from math import ceil
from typing import Final

from msgspec.structs import replace
from mypy_extensions import mypyc_attr

from hfv.board.board import Board
from hfv.board.fittings import Fitting
from hfv.board.geometry import (
    MISS,
    TOUCH,
    bearing,
    bearing_span,
    distance,
    extent,
    gap,
    most_aside,
    offset,
    sweep,
)
from hfv.board.sight import (
    Screen,
    blocked_by,
    facing_seen,
    screens_between,
    smoke_between,
)
from hfv.model.box import LANE, SPACE, Box, advanced, resized
from hfv.model.facts import Shot
from hfv.model.unit import Unit
from hfv.rules.shooting.firing import why_not_aim, why_not_target
from hfv.rules.shooting.weapons import why_unusable

FAR: Final = 100 * SPACE
UNMEASURED: Final = 1000.0  # for a bearing

# The weapons that one action fires, by index, each with its shot.
Volley = list[tuple[int, Shot]]


@mypyc_attr(free_list_len=1)
class Sighting:
    """What has been measured so far of one target."""

    def __init__(self, unit: Unit, box: Box, weapons: int) -> None:
        self.unit = unit
        self.box = box
        self.range = 0
        self.bearing = UNMEASURED
        self.span = UNMEASURED, UNMEASURED
        self.screens: list[Screen] | None = None
        self.shot: Shot | str | None = None
        self.shot_is_for = False, False  # whether it is from the hips, and for a fixed weapon
        self.volleys: list[Volley | str | None] = [None] * weapons  # with no aim


@mypyc_attr(free_list_len=1)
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
        self._fittings = board.fittings_of(firer)
        self._outline = board.outline_of(firer)
        self.ready: list[int] = []
        self._longest = 0
        for index, fitting in enumerate(self._fittings):
            if fitting.is_gun and not why_unusable(firer, fitting.armament, turn):
                self.ready.append(index)
                self._longest = max(self._longest, fitting.range)
        self._sightings: list[Sighting] = []
        self._targets: list[Unit] | None = None

    def triggers(self) -> list[int]:
        """One ready weapon for each different shoot action."""
        if len(self.ready) < 2:
            return self.ready
        groups: list[str] = []
        triggers = []
        for index in self.ready:
            fitting = self._fittings[index]
            group = fitting.place if fitting.turret else fitting.link
            if not group:
                triggers.append(index)
            elif group not in groups:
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
        board, reach = self.board, self._longest * SPACE + self.box.radius
        found: list[tuple[float, int]] = []
        for id in board.targets_of(self.firer.side):
            box = board.boxes[id]
            apart = distance(self.box, box)
            if apart <= reach + box.radius and not board.units[id].out_of_fight:
                found.append((apart, id))
        if len(found) > 1:
            found.sort()
        return [board.units[id] for _, id in found]

    def _sighting(self, target: Unit) -> Sighting:
        for seen in self._sightings:
            if seen.unit is target:
                return seen
        seen = Sighting(target, self.board.boxes[target.id], len(self._fittings))
        self._sightings.append(seen)
        return seen

    def range_to(self, target: Unit) -> int:
        return self._range(self._sighting(target))

    def _range(self, seen: Sighting) -> int:
        if not seen.range:
            seen.range = max(1, ceil((gap(self.box, seen.box) - TOUCH) / SPACE))
        return seen.range

    def volley(self, index: int, target: Unit, aim: str | None = None) -> Volley | str:
        seen = self._sighting(target)
        if aim is not None:
            return self._volley(index, seen, aim)
        volley = seen.volleys[index]
        if volley is None:
            volley = seen.volleys[index] = self._volley(index, seen, None)
        return volley

    def _volley(self, index: int, seen: Sighting, aim: str | None) -> Volley | str:
        """A linked weapon that cannot bear, or cannot be used, holds its fire."""
        volley: Volley = []
        reason, reach = "", 0
        for each in self._fittings[index].fired_with:
            fitting = self._fittings[each]
            if each in self.ready:
                shot = self._measure(fitting, seen, aim)
            else:
                shot = why_unusable(self.firer, self._weapons[each], self.turn) or "it is a passive"
            if isinstance(shot, str):
                reason = shot if each == index or not reason else reason
            else:
                volley.append((each, shot))
                reach = max(reach, fitting.range)
        if not volley:
            return reason
        if seen.range > reach:
            return f"the range is {seen.range} spaces, and the weapon reaches {reach}"
        return volley

    def _measure(self, fitting: Fitting, seen: Sighting, aim: str | None) -> Shot | str:
        target = seen.unit
        if why := why_not_target(fitting.mount, target):
            return why
        if self._outline.legs:
            if not self._in_arc(fitting, seen):
                return "the target is outside the weapon's arc"
        elif fitting.turret:
            if target is not self._turret_target():
                return "a turret must take the nearest enemy that it can see"
        elif fitting.fixed and (why := self._why_not_in_corridor(target)):
            return why

        shot = seen.shot
        if shot is None or seen.shot_is_for != (fitting.from_hips, fitting.fixed):
            shot = seen.shot = self._sight(seen, fitting.from_hips, fitting.fixed)
            seen.shot_is_for = fitting.from_hips, fitting.fixed
        if isinstance(shot, str):
            return shot
        if aim is not None:
            shot = replace(shot, aim=aim)
        return why_not_aim(self.firer, target, shot, self.board.numbers.legs_only_range) or shot

    def _in_arc(self, fitting: Fitting, seen: Sighting) -> bool:
        start, end = fitting.arc
        if seen.bearing == UNMEASURED:
            seen.bearing = bearing(self.box, seen.box.x, seen.box.y)
        round_from_start = (seen.bearing - start) % 360
        beyond = round_from_start - (end - start)
        if beyond <= 0:
            return True
        if min(beyond, 360 - round_from_start) > most_aside(self.box, seen.box):
            return False
        if seen.span[0] == UNMEASURED:
            seen.span = bearing_span(self.box, seen.box)
        left, right = seen.span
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
        best: Unit | None = None
        least = 0
        for other in self.targets():
            seen = self._sighting(other)
            if not other.profile.scenery and not self._hidden_by(seen, False):
                ahead = offset(self.box, seen.box.x, seen.box.y)[0] >= 0
                rank = 2 * self._range(seen) + ahead
                if best is None or rank < least:
                    best, least = other, rank
        return best

    def _hidden_by(self, seen: Sighting, from_hips: bool, to_hips: bool = False) -> str:
        screens = seen.screens
        if screens is not None and not screens:
            return ""
        ours, theirs = self._outline, self.board.outline_of(seen.unit)
        if screens is None:
            screens = seen.screens = screens_between(self.board, ours, self.box, theirs)
        return blocked_by(
            screens,
            ours.hips if from_hips else ours.height,
            theirs.hips if to_hips else theirs.height,
        )

    def _sight(self, seen: Sighting, from_hips: bool, fixed: bool) -> Shot | str:
        if screen := self._hidden_by(seen, from_hips):
            return f"{screen} blocks the line of sight"
        target, theirs = seen.unit, seen.box
        corridor, off_centre = None, False
        if fixed:
            along, across = offset(self.box, theirs.x, theirs.y)
            off_centre = abs(across) > LANE
            if self.board.state.markers:
                length = max(0, round(along + extent(self.box, theirs)[0]))
                corridor = advanced(resized(self.box, length, 2 * LANE), length / 2)
        on_legs = target.profile.legs and target.posture != "fallen"
        return Shot(
            self._range(seen),
            facing_seen(theirs, self.box),
            None,
            smoke_between(self.board, self.box, theirs, corridor),
            off_centre,
            on_legs and bool(self._hidden_by(seen, from_hips, to_hips=True)),
        )
