"""What one unit should be doing for its side's goal, and so where it should go and how fast."""

from typing import Final, Literal

from hfv.board.geometry import Point, bearing, distance, is_within
from hfv.bots.cover import hiding_place, is_out_of_sight
from hfv.bots.firepower import usual_harm
from hfv.bots.situation import Situation
from hfv.model.box import CM, SPACE, Box, advanced, box_at, moved
from hfv.model.equipment import Cargo
from hfv.model.goals import LASTING, Zone
from hfv.model.state import Item
from hfv.model.unit import Unit
from hfv.rules.characteristics import MPH_PER_FACTOR, braking, speed_factor, top_speed
from hfv.rules.hands import hand_mounts, why_not_hold
from hfv.rules.moving.underfoot import damage_speed

Task = Literal["fight", "leave", "fetch", "hold", "hide", "wait"]

# What it is worth to be heading the right way, and not a right angle off.
URGENCY: Final = {"fight": 1.0, "leave": 12.0, "fetch": 12.0, "hold": 8.0, "hide": 6.0, "wait": 1.0}
# Every speed of one factor covers the same ground, and the lowest is the safest.
SPEED_IN_HAND: Final = 5
CRUISING_FACTOR: Final = 3
FIGHTING_FACTOR: Final = 2
CLOSE: Final = 5 * SPACE
GUN_RANGE: Final = 11 * SPACE
RUN_IN: Final = 3 * SPACE  # a car that has passed its target goes this far before it turns back
SIEGE_RANGE: Final = 4 * SPACE
ESCORT_RANGE: Final = 10 * SPACE  # an escort stays with its convoy until an enemy is this near
CROWDING: Final = 8 * SPACE  # how much further it will go for an area with no friend nearer to it


class Mission:
    def __init__(self, task: Task, heading_for: Point, mph: int) -> None:
        self.task = task
        self.heading_for = heading_for  # the next point on its way
        self.mph = mph
        self.urgency = URGENCY[task]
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
    mission.charging = now.unit.profile.legs or now.arsenal.is_empty
    mission.urgency *= now.style.resolve
    return mission


def _mission(now: Situation, quarry: Unit | None) -> Mission:
    unit, side = now.unit, now.scenario.side_plans[now.unit.side]
    if unit.side in now.board.state.beaten:
        return _leave(now, side.home or "any")
    if side.exit and now.is_running_to_win(unit):
        return _leave(now, side.exit)
    if side.goal == "carry-off" and (cargo := _cargo_to_fetch(now)):
        reach = now.box.half_length + now.board.numbers.reach_cm * CM
        mission = _stop_at(now, "fetch", cargo.box.x, cargo.box.y, reach)
        mission.cargo = cargo
        return mission
    if zone := _zone_to_hold(now):
        return _hold(now, zone, quarry)
    harmless = now.arsenal.is_empty and unit.profile.ram_class != "heavy"
    has_only_to_last = side.goal in LASTING or now.scenario.victory.winner_at_limit == unit.side
    if harmless and not has_only_to_last:
        return _leave(now, side.home or "any")
    if harmless or (side.goal == "survive" and _is_outgunned(now)):
        return _hide(now)
    if has_only_to_last and _is_last_hope(now, quarry):
        return _hide(now)
    if quarry is None:
        return _wait(now)
    return _fight(now, quarry)


def _quarry(now: Situation) -> Unit | None:
    """A structure that it has to destroy, or else the enemy that best repays going after."""
    board, best, most = now.board, None, 0.0
    if now.goal.to == "destroy":
        for id in now.goal.structures:
            nearness = 1 / (1 + distance(now.box, board.boxes[id]))
            if nearness > most and not board.units[id].gone:
                best, most = board.units[id], nearness
        return best
    post = board.boxes[now.goal.structures[0]] if now.goal.to == "guard" else now.box
    for foe in now.foes():
        worth = foe.weight / (distance(now.box, foe.box) + distance(post, foe.box) + 2 * CLOSE)
        if worth > most:
            best, most = foe.unit, worth
    return best


def _speed_of_factor(factor: int) -> int:
    return (factor - 1) * MPH_PER_FACTOR + SPEED_IN_HAND


def _travelling_speed(now: Situation, factor: int) -> int:
    unit = now.unit
    most = top_speed(unit)
    if not now.style.practised:
        return min(most, (factor + 1) * MPH_PER_FACTOR)
    if unit.profile.wheels:
        most = min(most, damage_speed(now.ump, now.board.ground_under(unit)) or most)
    return min(most, _speed_of_factor(min(factor, speed_factor(most))))


def _way_to(now: Situation, x: int, y: int) -> Point:
    return now.survey.grid_for(now.board, now.unit).towards(now.box, x, y)


def _leave(now: Situation, edge: str) -> Mission:
    way = now.survey.grid_for(now.board, now.unit).towards_edge(now.box, edge)
    mission = Mission("leave", way, _travelling_speed(now, CRUISING_FACTOR))
    mission.way_out = edge
    return mission


def _stop_at(now: Situation, task: Task, x: int, y: int, short: int) -> Mission:
    """It goes no faster than it can stop from. Every move is a full space, whatever the speed."""
    moves = int((distance(now.box, box_at(x, y, 0, 0, 0)) - short) // SPACE)
    mph = min(_travelling_speed(now, CRUISING_FACTOR), max(1, braking(now.unit) * (moves - 1)))
    return Mission(task, _way_to(now, x, y), mph)


def _cargo_to_fetch(now: Situation) -> Item | None:
    """The nearest that it could hold, and that no friend is nearer to."""
    unit, best, least = now.unit, None, 1e18
    for item in now.board.state.items:
        apart = distance(now.box, item.box)
        if apart < least and _could_hold(now, unit, item):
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
        if each is not now.unit and not each.out_of_fight and now.goal.is_with(each.side)
    ]


def _zone_to_hold(now: Situation) -> Zone | None:
    """Ground matters to both teams if either scores by it."""
    victory = now.scenario.victory
    if not victory.zones or not any(goal.to == "hold" for goal in victory.goals):
        return None
    boxes = [now.board.boxes[each.id] for each in _friends(now)]
    best, least = None, 1e18
    for zone in victory.zones:
        middle = box_at(zone.x, zone.y, 0, 0, 0)
        apart = distance(now.box, middle)
        nearer = len([box for box in boxes if distance(box, middle) < apart])
        cost = (max(apart - zone.radius, 0.0) + CROWDING * (1 + 2 * nearer)) / zone.points
        # One is enough to hold an area. Fixed guns are of more use hunting.
        spare = nearer and now.unit.profile.wheels and not now.arsenal.is_empty
        if cost < least and not spare:
            best, least = zone, cost
    return best


def _hold(now: Situation, zone: Zone, quarry: Unit | None) -> Mission:
    if not is_within(now.box, zone.x, zone.y, zone.radius):
        return _stop_at(now, "hold", zone.x, zone.y, -zone.radius)
    mission = _wait(now) if quarry is None else _fight(now, quarry)
    # It closes only with one that is spoiling its score, or that it cannot see from here.
    if quarry is None or not is_within(now.board.boxes[quarry.id], zone.x, zone.y, zone.radius):
        mission.task, mission.mph, mission.has_arrived = "hold", 0, True
    mission.zone, mission.mph = zone, min(mission.mph, MPH_PER_FACTOR)
    return mission


def _wait(now: Situation) -> Mission:
    mission = Mission("wait", (now.board.terrain.width / 2, now.board.terrain.depth / 2), 0)
    mission.has_arrived = True
    return mission


def _is_outgunned(now: Situation) -> bool:
    foes = now.foes()
    theirs = sum([usual_harm(foe.guns) * foe.unit.points for foe in foes])
    return bool(foes) and theirs > usual_harm(now.arsenal.against(foes[0].unit)) * now.unit.points


def _is_last_hope(now: Situation, quarry: Unit | None) -> bool:
    """Its side wins if it lives, and its quarry is getting no nearer to stopping that."""
    if quarry is None or quarry.speed or not now.is_running_to_win(quarry):
        return False
    return now.style.practised and quarry.posture == "upright" and not _friends(now)


def _hide(now: Situation) -> Mission:
    foes = now.foes()
    if not foes:
        return _wait(now)
    enemy = foes[0].box
    if distance(now.box, enemy) > CLOSE and is_out_of_sight(now):
        mission = Mission("hide", (enemy.x, enemy.y), 0)
        mission.has_arrived = True
        return mission
    spot = hiding_place(now, enemy)
    return _stop_at(now, "hide", spot.x, spot.y, 0)


def _fight(now: Situation, quarry: Unit) -> Mission:
    unit, box, theirs = now.unit, now.box, now.where_next(quarry)
    apart = distance(box, theirs)
    if now.goal.convoy and apart > ESCORT_RANGE and (ward := _ward(now)):
        lead = advanced(ward, 3 * SPACE)
        return Mission("fight", _way_to(now, lead.x, lead.y), _travelling_speed(now, 2))
    chasing = quarry.speed > 0 and now.is_running_to_win(quarry)
    if chasing and apart > CLOSE and now.style.practised:
        theirs = _cut_off(now, theirs, apart / 3)
    far = apart > GUN_RANGE
    mph = _travelling_speed(
        now, CRUISING_FACTOR if chasing or (far and unit.profile.wheels) else FIGHTING_FACTOR
    )
    if not chasing and not far and unit.profile.wheels and now.style.practised:
        # The slower it goes, the more phases it has to fire in.
        mph = (
            unit.speed
            if 0 < speed_factor(unit.speed) <= FIGHTING_FACTOR
            else min(mph, MPH_PER_FACTOR)
        )
    if quarry.profile.scenery and unit.profile.legs and not now.arsenal.is_empty:
        return _besiege(now, quarry, theirs)
    passed = apart < RUN_IN and abs(bearing(box, theirs.x, theirs.y)) > 75
    if passed and unit.profile.wheels and now.style.practised:
        theirs = _cut_off(now, box, RUN_IN)
    mission = Mission("fight", _way_to(now, theirs.x, theirs.y), mph)
    if chasing:
        mission.urgency *= 3
    return mission


def _besiege(now: Situation, structure: Unit, theirs: Box) -> Mission:
    mission = _stop_at(now, "fight", theirs.x, theirs.y, int(theirs.radius) + SIEGE_RANGE // 2)
    mission.urgency *= 4
    return mission


def _cut_off(now: Situation, box: Box, lead: float) -> Box:
    """Some way ahead of a counter, but well on the table."""
    ahead, terrain, inset = advanced(box, lead), now.board.terrain, 2 * SPACE
    x = max(inset, min(terrain.width - inset, ahead.x))
    y = max(inset, min(terrain.depth - inset, ahead.y))
    return moved(ahead, x - ahead.x, y - ahead.y)


def _ward(now: Situation) -> Box | None:
    """The first of the convoy that is still on its way."""
    for id in now.goal.convoy:
        if not now.board.units[id].out_of_fight:
            return now.board.boxes[id]
    return None
