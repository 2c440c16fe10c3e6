"""What one unit should be doing for its side's goal, and so where it should go and how fast."""

from typing import Final, Literal

from mypy_extensions import mypyc_attr

from hfv.board.geometry import Point, bearing, distance, is_within
from hfv.bots.cover import hiding_place, is_out_of_sight
from hfv.bots.situation import Situation
from hfv.model.box import CM, SPACE, Box, advanced, box_at, moved
from hfv.model.equipment import Cargo
from hfv.model.goals import Zone
from hfv.model.state import Item
from hfv.model.unit import Unit
from hfv.rules.characteristics import MPH_PER_FACTOR, braking, speed_factor, top_speed
from hfv.rules.hands import hand_mounts, why_not_hold
from hfv.rules.moving.underfoot import damage_speed

Task = Literal["fight", "leave", "fetch", "hold", "hide", "wait"]

# Urgency is what it is worth to be heading the right way, and not a right angle off.
HUNTING: Final = 1.0
CHASING: Final = 3.0
BESIEGING: Final = 4.0
CONVOYING: Final = 5.0  # a truck does better to mind the fire and the traffic than to race
HIDING: Final = 6.0
TAKING_GROUND: Final = 8.0
RACING: Final = 12.0
# Every speed of one factor covers the same ground, and the lowest is the safest.
SPEED_IN_HAND: Final = 5
CRUISING_FACTOR: Final = 3
FIGHTING_FACTOR: Final = 2
CLOSE: Final = 5 * SPACE
GUN_RANGE: Final = 11 * SPACE
ESCORT_RANGE: Final = 2 * GUN_RANGE  # it leaves its convoy to meet an enemy that is this near
RUN_IN: Final = 5 * SPACE // 2  # the least room in which a car can turn in on its target
PASSED: Final = 60  # degrees off its nose
SIEGE_RANGE: Final = 2 * SPACE
CROWDING: Final = 8 * SPACE  # how much further it will go for an area with no friend nearer to it


@mypyc_attr(free_list_len=1)
class Mission:
    def __init__(self, task: Task, heading_for: Point, mph: int, urgency: float) -> None:
        self.task = task
        self.heading_for = heading_for  # the next point on its way
        self.mph = mph
        self.urgency = urgency
        self.quarry: Unit | None = None  # what it would best like to have under its guns
        self.way_out = ""  # an edge, or "any"
        self.cargo: Item | None = None
        self.zone: Zone | None = None  # that it is in, and should stay in
        self.has_arrived = False
        self.charging = False  # it does not mind running into its quarry


def mission_of(now: Situation) -> Mission:
    quarry = _quarry(now)
    mission = _mission(now, quarry)
    mission.quarry = quarry
    mission.charging = now.role.legs or now.arsenal.is_empty
    mission.urgency *= now.style.resolve
    return mission


def _mission(now: Situation, quarry: Unit | None) -> Mission:
    role = now.role
    if len(now.beaten) > 0 and role.side in now.beaten:
        return _leave(now, role.home or "any")
    if role.exit and now.is_running_to_win(now.unit):
        return _leave(now, role.exit)
    if role.goal == "carry-off" and (cargo := _cargo_to_fetch(now)):
        reach = now.box.half_length + now.board.numbers.reach_cm * CM
        mission = _stop_at(now, "fetch", cargo.box, reach, RACING)
        mission.cargo = cargo
        return mission
    if now.survey.zones and (zone := _zone_to_hold(now)):
        return _hold(now, zone, quarry)
    if now.arsenal.is_empty and not role.can_ram:
        return _hide(now) if role.has_only_to_last else _leave(now, role.home or "any")
    if quarry is None:
        return _wait(now)
    if role.goal == "survive" or (role.has_only_to_last and _is_last_hope(now, quarry)):
        return _hide(now)
    return _fight(now, quarry)


def _quarry(now: Situation) -> Unit | None:
    """A structure that it has to destroy, or else the enemy that best repays going after."""
    board, role, most = now.board, now.role, 0.0
    best: Unit | None = None
    if role.goal == "destroy":
        for id in role.structures:
            nearness = 1 / (1 + distance(now.box, board.boxes[id]))
            if nearness > most and not board.units[id].gone:
                best, most = board.units[id], nearness
        return best
    foes = now.foes()
    if len(foes) == 1:
        return foes[0].unit
    post = board.boxes[role.structures[0]] if role.goal == "guard" else now.box
    for foe in foes:
        worth = now.weight_of(foe.unit, now.unit) / (
            foe.apart + distance(post, foe.box) + 2 * CLOSE
        )
        if worth > most:
            best, most = foe.unit, worth
    return best


def _travelling_speed(now: Situation, factor: int) -> int:
    most = top_speed(now.unit)
    if not now.style.practised:
        return min(most, (factor + 1) * MPH_PER_FACTOR)
    if now.role.wheels:
        most = min(most, damage_speed(now.ump, now.ground()) or most)
    return min(most, (min(factor, speed_factor(most)) - 1) * MPH_PER_FACTOR + SPEED_IN_HAND)


def way_to(now: Situation, place: Box) -> Point:
    return now.survey.grid_for(now.board, now.unit).towards(now.box, place.x, place.y)


def _leave(now: Situation, edge: str) -> Mission:
    way = now.survey.grid_for(now.board, now.unit).towards_edge(now.box, edge)
    urgency = CONVOYING if now.role.id in now.role.convoy else RACING
    mission = Mission("leave", way, _travelling_speed(now, CRUISING_FACTOR), urgency)
    mission.way_out = edge
    return mission


def _stop_at(now: Situation, task: Task, place: Box, short: int, urgency: float) -> Mission:
    """It goes no faster than it can stop from. Every move is a full space, whatever the speed."""
    moves = int((distance(now.box, place) - short) // SPACE)
    mph = min(_travelling_speed(now, CRUISING_FACTOR), max(1, braking(now.unit) * (moves - 1)))
    return Mission(task, way_to(now, place), mph, urgency)


def _cargo_to_fetch(now: Situation) -> Item | None:
    """The nearest that it could hold, and that no friend is nearer to."""
    best: Item | None = None
    least = 1e18
    for item in now.board.state.items:
        apart = distance(now.box, item.box)
        if apart < least and _could_hold(now, now.unit, item):
            rivals = [each for each in _friends(now) if _could_hold(now, each, item)]
            if all(distance(now.board.boxes[each.id], item.box) >= apart for each in rivals):
                best, least = item, apart
    return best


def _could_hold(now: Situation, unit: Unit, item: Item) -> bool:
    thing, later = item.thing, now.ump.turn + 2
    if not unit.profile.legs or unit.cargo or not isinstance(thing, Cargo):
        return False
    return any(not why_not_hold(unit, thing, hand, later) for hand in hand_mounts(unit))


def _friends(now: Situation) -> list[Unit]:
    return [
        each
        for each in now.board.fighters
        if each is not now.unit and not each.out_of_fight and now.is_friend(each)
    ]


def _middle_of(zone: Zone) -> Box:
    return box_at(zone.x, zone.y, 0, 0, 0)


def _zone_to_hold(now: Situation) -> Zone | None:
    boxes = [now.board.boxes[each.id] for each in _friends(now)]
    best: Zone | None = None
    least = 1e18
    for zone in now.survey.zones:
        middle = _middle_of(zone)
        apart = distance(now.box, middle)
        nearer = len([box for box in boxes if distance(box, middle) < apart])
        cost = (max(apart - zone.radius, 0.0) + CROWDING * (1 + 2 * nearer)) / zone.points
        # One is enough to hold an area. Fixed guns are of more use hunting.
        spare = nearer > 0 and now.role.wheels and not now.arsenal.is_empty
        if cost < least and not spare:
            best, least = zone, cost
    return best


def _hold(now: Situation, zone: Zone, quarry: Unit | None) -> Mission:
    if not is_within(now.box, zone.x, zone.y, zone.radius):
        return _stop_at(now, "hold", _middle_of(zone), -zone.radius, TAKING_GROUND)
    mission = _wait(now) if quarry is None else _fight(now, quarry)
    # It closes only with one that is spoiling its score.
    if quarry is None or not is_within(now.board.boxes[quarry.id], zone.x, zone.y, zone.radius):
        mission.task, mission.mph, mission.has_arrived = "hold", 0, True
    mission.zone, mission.mph = zone, min(mission.mph, MPH_PER_FACTOR)
    return mission


def _wait(now: Situation) -> Mission:
    terrain = now.board.terrain
    mission = Mission("wait", (terrain.width / 2, terrain.depth / 2), 0, HUNTING)
    mission.has_arrived = True
    return mission


def _is_last_hope(now: Situation, quarry: Unit) -> bool:
    """Its side wins if it lives, and its quarry is getting no nearer to stopping that."""
    if quarry.speed or not now.is_running_to_win(quarry):
        return False
    return now.style.practised and quarry.posture == "upright" and not _friends(now)


def _hide(now: Situation) -> Mission:
    foes = now.foes()
    if not foes:
        return _wait(now)
    enemy = foes[0].box
    if foes[0].apart > CLOSE and is_out_of_sight(now):
        mission = Mission("hide", (enemy.x, enemy.y), 0, HUNTING)
        mission.has_arrived = True
        return mission
    return _stop_at(now, "hide", hiding_place(now, enemy), 0, HIDING)


def _fight(now: Situation, quarry: Unit) -> Mission:
    role, box, theirs = now.role, now.box, now.where_next(quarry)
    apart, practised = distance(box, theirs), now.style.practised
    if role.convoy and apart > ESCORT_RANGE and (ward := _ward(now)):
        ahead = way_to(now, _ahead_of(now, ward, 3 * SPACE))
        return Mission("fight", ahead, _travelling_speed(now, FIGHTING_FACTOR), HUNTING)
    if role.goal == "destroy" and role.legs and not now.arsenal.is_empty:
        return _stop_at(now, "fight", theirs, int(theirs.radius) + SIEGE_RANGE, BESIEGING)
    chasing = quarry.speed > 0 and now.is_running_to_win(quarry)
    if chasing and apart > (GUN_RANGE if role.wheels else CLOSE) and practised:
        theirs = _ahead_of(now, theirs, apart / 3)
    if role.wheels and practised and _is_too_close_to_turn_in(box, theirs, apart):
        theirs = _ahead_of(now, box, RUN_IN)
    if chasing:
        pressing = not _is_oncoming(now, quarry)  # to rush at it would be to overshoot
    else:
        # Speed adds phases to a turn, so more can happen in the turns that are left.
        pressing = now.in_a_hurry or role.is_against_the_clock
    mph = _fighting_speed(now, pressing or (role.wheels and apart > GUN_RANGE))
    return Mission("fight", way_to(now, theirs), mph, CHASING if pressing else HUNTING)


def _is_oncoming(now: Situation, quarry: Unit) -> bool:
    return abs(bearing(now.where_next(quarry), now.box.x, now.box.y)) < 90


def _is_too_close_to_turn_in(box: Box, target: Box, apart: float) -> bool:
    """The further it has to turn, the more room it needs to line up and still get its shot."""
    if apart > RUN_IN + 2 * SPACE:
        return False
    off = abs(bearing(box, target.x, target.y))
    return off > PASSED and apart < RUN_IN + SPACE * off / 90


def _fighting_speed(now: Situation, has_far_to_go: bool) -> int:
    if has_far_to_go:
        return _travelling_speed(now, CRUISING_FACTOR)
    mph = _travelling_speed(now, FIGHTING_FACTOR)
    if now.role.wheels and now.style.practised:
        # The slower it goes, the more phases it has to fire in.
        slow = 0 < speed_factor(now.speed) <= FIGHTING_FACTOR
        return now.speed if slow else min(mph, MPH_PER_FACTOR)
    return mph


def _ahead_of(now: Situation, box: Box, lead: float) -> Box:
    """But well on the table."""
    ahead, terrain, inset = advanced(box, lead), now.board.terrain, 2 * SPACE
    x = max(inset, min(terrain.width - inset, ahead.x))
    y = max(inset, min(terrain.depth - inset, ahead.y))
    return moved(ahead, x - ahead.x, y - ahead.y)


def _ward(now: Situation) -> Box | None:
    """The first of the convoy that is still on its way."""
    for id in now.role.convoy:
        if not now.board.units[id].out_of_fight:
            return now.board.boxes[id]
    return None
