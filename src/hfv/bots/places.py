"""What it is worth to a unit to end its move in one place, and facing one way."""

from math import sqrt
from typing import Final

from hfv.board.geometry import bearing, distance, is_within, overlap, within
from hfv.board.routes import straight
from hfv.bots.attacks import worth_of_blow
from hfv.bots.firepower import Gun, harm_from
from hfv.bots.missions import Mission
from hfv.bots.situation import Situation
from hfv.model.box import CM, SPACE, Box, advanced
from hfv.model.state import Marker
from hfv.rules.characteristics import moves_in

NEXT_SHOT: Final = 0.7  # what a shot that is lined up is worth, beside one that is taken
CLOSING: Final = 0.5  # what a space gained is worth, beside a right angle of heading
OFF_THE_TABLE: Final = 200.0
LEAVING_THE_ZONE: Final = 6.0
TRAP: Final = 8.0
BLOCKED: Final = 2.0  # for something to steer round on the next move
SAFE_FOR_ANYONE: Final = ("dummy", "smoke")
SAFE_FOR_LEGS: Final = (*SAFE_FOR_ANYONE, "oil", "spikes")


class Places:
    def __init__(self, now: Situation, mission: Mission) -> None:
        self.now = now
        self.mission = mission
        self.legs = now.unit.profile.legs
        self._x, self._y = mission.heading_for
        self._to_go = self._distance(now.box)
        self._moves_on = moves_in(now.unit, now.next_phase())
        self._wariness = now.style.wariness * now.own_weight() if now.style.wariness else 0.0
        self._markers = now.board.markers_near(now.box, 2 * SPACE)
        self._guns: list[Gun] = []
        self._weight = self._blow = 0.0
        self.target = now.box  # where the quarry will be
        if (quarry := mission.quarry) is not None:
            self.target = now.where_next(quarry)
            self._guns = now.arsenal.against(quarry)
            self._weight = now.weight_of(quarry, now.unit)
            if self.legs and distance(now.box, self.target) < 4 * SPACE:
                blow = "step-on" if quarry.profile.on_foot else "kick"
                self._blow = worth_of_blow(now, blow, quarry)

    def _distance(self, box: Box) -> float:
        dx, dy = self._x - box.x, self._y - box.y
        return sqrt(dx * dx + dy * dy)

    def best_hope(self, end: Box, moving: bool) -> float:
        """The part that is quick to work out. The rest, `drawbacks`, only takes away."""
        mission = self.mission
        course = -abs(bearing(end, self._x, self._y)) / 90 if self.now.unit.profile.vehicle else 0.0
        if not mission.has_arrived:
            course += CLOSING * (self._to_go - self._distance(end)) / SPACE
        return mission.urgency * course + NEXT_SHOT * self._next_attack(end, moving)

    def _next_attack(self, end: Box, moving: bool) -> float:
        now, quarry = self.now, self.mission.quarry
        if quarry is None:
            return 0.0
        box = advanced(end) if moving and self._moves_on else end
        if box is not end and overlap(box, self.target):
            return self._blow / 2 + now.arsenal.is_empty
        harm = harm_from(self._guns, box, self.target)
        if harm:
            harm *= self._weight * now.share_seen(now.unit, box, quarry, self.target)
        reach = now.board.numbers.reach_cm * CM if self._blow > harm else 0
        if reach and within(box, self.target, reach):
            return self._blow if abs(bearing(box, self.target.x, self.target.y)) < 110 else harm
        return harm

    def drawbacks(self, end: Box, mph: int) -> float:
        now, zone = self.now, self.mission.zone
        if self._is_off_the_table(end, 0.0):
            return OFF_THE_TABLE
        cost = self._wariness * now.fire_at(end, now.unit) if self._wariness else 0.0
        if zone is not None:
            cost += LEAVING_THE_ZONE * (not is_within(end, zone.x, zone.y, zone.radius))
            if mph and not is_within(advanced(end), zone.x, zone.y, zone.radius):
                cost += LEAVING_THE_ZONE / 3
        if end is not now.box and now.unit.profile.vehicle:
            cost += self._underfoot(end, mph)
        return cost + self._trouble_ahead(end, mph) if mph else cost

    def _is_off_the_table(self, box: Box, ahead: float) -> bool:
        x, y = box.x + box.ahead_x * ahead, box.y + box.ahead_y * ahead
        edge, way_out = self.now.board.terrain.edge_crossed(x, y), self.mission.way_out
        return edge != "" and edge != way_out and way_out != "any"

    def _underfoot(self, end: Box, mph: int) -> float:
        now, cost = self.now, 0.0
        for marker in self._markers:
            if self._is_feared(marker) and not overlap(now.box, marker.box):
                if overlap(end, marker.box):
                    cost += TRAP * (1 + self.mission.urgency / 12)
                elif mph and overlap(advanced(end), marker.box):
                    cost += TRAP / 3
        for pedestrian in now.board.overlapping(now.unit, end, now.board.pedestrians):
            if now.goal.is_with(pedestrian.side):
                cost += 2 * TRAP
        return cost

    def _is_feared(self, marker: Marker) -> bool:
        if not marker.face_up and not self.now.style.practised:
            return False
        known = marker.face_up or marker.side == self.now.unit.side
        return not known or marker.kind not in (SAFE_FOR_LEGS if self.legs else SAFE_FOR_ANYONE)

    def _trouble_ahead(self, end: Box, mph: int) -> float:
        """The faster it goes, the less sharply it can turn, and the further it has to look."""
        now = self.now
        haste = max(1.0, mph / 30)
        scale = BLOCKED * haste * (1 + self.mission.urgency / 8)
        for spaces in (0.5, 1.0, 1.5, 2.0):
            if spaces <= haste + 0.25 and self._is_off_the_table(end, spaces * SPACE):
                return 2 * scale / spaces
        leg = straight(end, end.heading, SPACE * min(haste, 1.5))
        contact = now.board.obstruction(now.unit, leg)[0]
        if contact is None:
            return 0.0
        other = contact.unit
        if other is None or other.out_of_fight:
            return scale * (2 - 1.5 * contact.share)
        if other is self.mission.quarry and self.mission.charging:
            return 0.0
        return scale * (1 - contact.share) * (0.5 if other.speed else 1.5)
