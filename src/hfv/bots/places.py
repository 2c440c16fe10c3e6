"""What it is worth to a unit to end its move in one place, and facing one way."""

from math import sqrt
from typing import Final

from mypy_extensions import mypyc_attr

from hfv.board.geometry import bearing, distance, is_within, overlap, within
from hfv.board.routes import straight
from hfv.bots.attacks import blow_in_prospect
from hfv.bots.firepower import HARMLESS, harm_from
from hfv.bots.missions import RACING, Mission
from hfv.bots.situation import Situation
from hfv.model.box import CM, SPACE, Box, advanced
from hfv.model.state import Marker
from hfv.rules.characteristics import speed_factor

NEXT_SHOT: Final = 0.7  # what a shot that is lined up is worth, beside one that is taken
CLOSING: Final = 0.5  # what a space gained is worth, beside a right angle of heading
OFF_THE_TABLE: Final = 200.0
LEAVING_THE_ZONE: Final = 6.0
TRAP: Final = 16.0
BLOCKED: Final = 2.0  # for something to steer round on the next move
SAFE_FOR_ANYONE: Final = ("dummy", "smoke")
SAFE_FOR_LEGS: Final = (*SAFE_FOR_ANYONE, "oil", "spikes")


@mypyc_attr(free_list_len=1)
class Places:
    def __init__(self, now: Situation, mission: Mission) -> None:
        self.now = now
        self.mission = mission
        self._x, self._y = mission.heading_for
        self._to_go = self._distance(now.box)
        self._markers: list[Marker] | None = None
        self._guns = HARMLESS.guns
        self._weight = -1.0
        self._blow = 0.0
        self.target = now.box  # where the quarry will be
        if (quarry := mission.quarry) is not None:
            self.target = now.where_next(quarry)
            self._guns = now.arsenal.against(quarry).guns
            if now.role.legs and distance(now.box, self.target) < 4 * SPACE:
                self._blow = blow_in_prospect(now, quarry)

    def _distance(self, box: Box) -> float:
        dx, dy = self._x - box.x, self._y - box.y
        return sqrt(dx * dx + dy * dy)

    def progress(self, end: Box) -> float:
        mission = self.mission
        course = 0.0 if self.now.role.on_foot else -abs(bearing(end, self._x, self._y)) / 90
        if not mission.has_arrived:
            course += CLOSING * (self._to_go - self._distance(end)) / SPACE
        return mission.urgency * course

    def next_attack(self, end: Box, mph: int) -> float:
        now, quarry = self.now, self.mission.quarry
        if quarry is None:
            return 0.0
        box = advanced(end) if speed_factor(mph) >= now.next_phase() else end
        if box is not end and overlap(box, self.target):
            return NEXT_SHOT * (self._blow / 2 + (1.0 if now.arsenal.is_empty else 0.0))
        harm = harm_from(self._guns, box, self.target)
        if harm:
            if self._weight < 0:
                self._weight = now.weight_of(quarry, now.unit)
            outline = now.board.outline_of(quarry)
            harm *= self._weight * now.share_seen(now.outline, box, outline, self.target)
        if self._blow > harm and self._is_in_reach(box):
            return NEXT_SHOT * self._blow
        return NEXT_SHOT * harm

    def _is_in_reach(self, box: Box) -> bool:
        near = within(box, self.target, self.now.board.numbers.reach_cm * CM)
        return near and abs(bearing(box, self.target.x, self.target.y)) < 110

    def exposure(self, end: Box) -> float:
        now = self.now
        fire = now.fire_at(end, now.outline) if now.style.wariness and not now.in_a_hurry else 0.0
        return fire * now.style.wariness * now.own_weight() if fire else 0.0

    def hazards(self, end: Box, mph: int) -> float:
        now, zone, cost = self.now, self.mission.zone, 0.0
        if self._is_off_the_table(end, 0.0):
            return OFF_THE_TABLE
        if zone is not None:
            if not is_within(end, zone.x, zone.y, zone.radius):
                cost += LEAVING_THE_ZONE
            if mph and not is_within(advanced(end), zone.x, zone.y, zone.radius):
                cost += LEAVING_THE_ZONE / 3
        if end is not now.box and not now.role.on_foot:
            cost += self._underfoot(end, mph)
        return cost + self._trouble_ahead(end, mph) if mph else cost

    def _is_off_the_table(self, box: Box, ahead: float) -> bool:
        x, y = box.x + box.ahead_x * ahead, box.y + box.ahead_y * ahead
        edge, way_out = self.now.board.terrain.edge_crossed(x, y), self.mission.way_out
        return edge != "" and edge != way_out and way_out != "any"

    def _underfoot(self, end: Box, mph: int) -> float:
        now, cost = self.now, 0.0
        if self._markers is None:
            near = now.board.markers_near(now.box, 2 * SPACE)
            self._markers = [marker for marker in near if self._is_feared(marker)]
        for marker in self._markers:
            if overlap(end, marker.box):
                cost += TRAP * (1 + self.mission.urgency / RACING)
            elif mph and overlap(advanced(end), marker.box):
                cost += TRAP / 4
        if now.board.pedestrians:
            for pedestrian in now.board.overlapping(now.unit, end, now.board.pedestrians):
                cost += TRAP if now.is_friend(pedestrian) else 0.0
        return cost

    def _is_feared(self, marker: Marker) -> bool:
        now = self.now
        if overlap(now.box, marker.box) or not (marker.face_up or now.style.practised):
            return False
        known = marker.face_up or marker.side == now.role.side
        return not known or marker.kind not in (SAFE_FOR_LEGS if now.role.legs else SAFE_FOR_ANYONE)

    def _trouble_ahead(self, end: Box, mph: int) -> float:
        """The faster it goes, the less sharply it can turn, and the further it has to look."""
        now = self.now
        haste = max(1.0, min(2.0, mph / 30))
        scale = BLOCKED * haste * (1 + self.mission.urgency / 8)
        if self._is_off_the_table(end, haste * SPACE):
            return scale * (4.0 if self._is_off_the_table(end, SPACE / 2) else 2.0)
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
