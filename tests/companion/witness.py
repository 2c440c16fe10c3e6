"""A board that writes down each of its measurements as a player would tell it to the companion.

An answer is a pattern that its question matches, and the tap. A step may have answers that are
never asked for, since the companion skips a question that has only one.
"""

from copy import copy
from dataclasses import dataclass, field
from re import escape

from hfv.battle.move import BoardMove
from hfv.battle.passages import is_entangled
from hfv.battle.surface import BoardSurface
from hfv.rules.actions import CLOSE_COMBAT, LAYING
from hfv.rules.rams.bike_rams import is_glancing
from hfv.rules.shooting.weapons import fired_with, why_unusable
from hfv.sequence.aftermath import holders_of
from hfv.sequence.move import Obstacle
from hfv.sequence.orders import STARTS, manoeuvre_of, weapon_on

ACTION, TARGET = r" do\?", "shoot at|punch|kick|step on|sideswipe"
FIRE = "is shot at|^Fire at|is it aimed"
BEARINGS = {"front": 0, "right": 90, "rear": 180, "left": 270}


def moment(state):
    """Tells a step from its neighbours, on either surface."""
    step = state.agenda[-1]
    return state.turn, state.phase, state.dice_rolled, len(state.agenda), step.do, step.unit


@dataclass
class Seen:
    """One step of the agenda."""

    moment: tuple
    sheets: list  # as it began
    events: int  # how many came before it
    first: list = field(default_factory=list)  # the answers that come before the order
    answers: list = field(default_factory=list)
    untold: str = ""  # what happened in it that the companion has no question for


def is_usual(unit, degrees, face):
    """Whether this face looks towards something that lies `degrees` off the unit's course."""
    looks = BEARINGS[face] + (unit.spun if unit.spin else 0)
    return abs((looks - degrees + 180) % 360 - 180) <= 45


class Witness(BoardSurface):
    def __init__(self, field):
        super().__init__(field)
        self.steps = []
        self.zone = None  # that has been told in this step
        self.face_down = {marker.id for marker in self.state.markers if not marker.face_up}

    def begin_step(self):
        self.state.dice_rolled, self.zone = self.ump.dice.rolled, None
        sheets = [copy(unit) for unit in self.state.units]
        self.steps.append(Seen(moment(self.state), sheets, len(self.ump.events)))

    def say(self, question, *taps):
        self.steps[-1].answers += [(question, str(tap)) for tap in taps]

    def say_first(self, meeting):
        self.steps[-1].first += [(ACTION, "meets"), ("meet on this move", str(meeting))]

    def cannot_say(self, what):
        self.steps[-1].untold = what

    def say_order(self, unit, order):
        if order.action == "concede":
            self.say(ACTION, "referee")
            self.say("needs correcting", "concede")
            self.say("Which side", self.field.scenario.sides.index(unit.side))
            return
        action = "marker" if order.action in LAYING else order.action
        if order.action in ("shoot", "walk") and order.mount:
            first = fired_with(unit, weapon_on(unit, order.mount))[0]
            action = f"shoot:{unit.weapons[first].mount}"
        self.say(ACTION, action)
        self.say("how much|what speed", order.mph)
        if action in STARTS:
            self.say(r"^Which way\?", order.manoeuvre or "straight")
        if manoeuvre_of(order) == "turn":
            self.say("How sharp", abs(order.degrees))
        self.say("To which side", order.side)
        if unit.profile.on_foot and order.action == "shoot":
            self.say_who_is_beneath()

    def say_who_is_beneath(self, walk=None):
        units = self.state.units
        for passage in self.state.passages:
            pair = escape(f"is {units[passage.unit].name} still under {units[passage.hfv].name}?")
            along = walk and self.walks_along(passage, walk) and not passage.same_way
            self.say(pair, ("along" if along else "yes") if self.is_beneath(passage) else "no")

    def displace(self, unit, move):
        """The companion says where to put a model that is pushed aside, and asks no more."""
        ground, beneath = self.ground_under(unit), is_entangled(self.field, unit)
        move()
        if unit.gone:
            self.cannot_say("pushed off the table")
        elif not unit.profile.on_foot and self.ground_under(unit) != ground:
            self.cannot_say("a bike pushed onto other ground")
        elif beneath != is_entangled(self.field, unit):
            self.cannot_say("pushed out from beneath an HFV")

    def leads(self, tied):
        leads, last = super().leads(tied), None
        for lead, unit in sorted(zip(leads, tied, strict=True), key=lambda pair: -pair[0]):
            if lead == min(leads):
                break
            self.say(f"tie at {unit.speed} ", f"beside:{unit.id}" if lead == last else unit.id)
            last = lead
        self.say(f"tie at {tied[0].speed} ", "level")
        return leads

    def say_edge(self, unit):
        box = self.board.boxes[unit.id]
        self.say("By which edge", self.board.terrain.edge_crossed(box.x, box.y))

    def bring_on(self, unit, edge):
        place = self.board.boxes[unit.id]
        room = super().bring_on(unit, edge)
        way = "placed" if self.board.boxes[unit.id].is_same(place) else "beside"
        self.say(escape(f"{unit.name} comes on"), way if room else "waits")
        self.say(escape(f"What is {unit.name} on?"), self.ground_under(unit))
        return room

    def is_inside(self, unit, zone):
        if zone is not self.zone:
            self.zone = zone
            firsts = {
                next(at for at, goal in enumerate(self.victory.goals) if goal.is_with(each.side))
                for each in holders_of(self, zone)
            }
            teams = [f"team:{first}" for first in firsts] or ["nobody"]
            self.say(escape(f"Who is in {zone.name}?"), "contested" if teams[1:] else teams[0])
        return super().is_inside(unit, zone)

    def is_spoilt(self, unit, order, was_clear):
        if spoilt := super().is_spoilt(unit, order, was_clear):
            self.say("meet on the way", "spoilt")
        return spoilt

    def new_move(self, unit, order=None):
        return WitnessedMove(self, unit, order)

    def action_after_move(self, unit, order, eventful):
        action = super().action_after_move(unit, order, eventful)
        if isinstance(action, str):
            self.say(f"{TARGET}|Which marker", "none")
        elif order.target is not None:
            self.say(TARGET, order.target)
            if order.action in CLOSE_COMBAT:
                self.say("which arm", order.side)
        elif order.action in LAYING:
            self.say("Which marker", f"{order.action}:{weapon_on(unit, order.mount)}")
        elif order.action == "pick-up":
            self.say("pick up", [item.id for item in self.state.items].index(order.item))
            self.say("which hand", order.mount)
        elif order.action == "put-down":
            self.say("put down", order.mount)
        return action

    def volley(self, unit, order, target):
        volley = super().volley(unit, order, target)
        shots = dict(volley)
        shot = volley[0][1]
        if any(each != shot for each in shots.values()):
            self.cannot_say("linked weapons with different lines of sight")
        self.say("How many spaces", shot.range)
        for index in fired_with(unit, weapon_on(unit, order.mount)):
            if index not in shots and not why_unusable(unit, unit.weapons[index], self.ump.turn):
                self.say(FIRE, f"hold:{index}")
        self.say(FIRE, *["smoke"] * min(shot.smoke, 3), *["cover"] * shot.legs_in_cover)
        self.say(FIRE, *["edge"] * (shot.off_centre and target.profile.ridden))
        way = (shot.aim or "anywhere") if target.profile.legs else shot.facing
        self.say(FIRE, way if target.profile.vehicle else "fire")
        return volley

    def facing_kicked(self, unit, target):
        self.say("is nearest", facing := super().facing_kicked(unit, target))
        return facing

    def is_tail_gated(self, unit):
        tail_gated = super().is_tail_gated(unit)
        self.say("right behind", "yes" if tail_gated else "no")
        return tail_gated

    def legs_on_the_way(self, pedestrian, order):
        passages = super().legs_on_the_way(pedestrian, order)
        self.say("Where does", "clear")
        for passage in passages:
            self.say_first(passage.hfv)
            self.say("go in", "oncoming" if passage.by_front else "same-way")
        return passages

    def end_walk(self, pedestrian, order):
        super().end_walk(pedestrian, order)
        if pedestrian.gone:
            self.say_first("edge")
            self.say_edge(pedestrian)
        self.say_who_is_beneath(order)

    def put_back(self, passage):
        self.displace(self.state.units[passage.unit], lambda: BoardSurface.put_back(self, passage))

    def impact_when_put_back(self, passage, rammer, target):
        impact = super().impact_when_put_back(passage, rammer, target)
        facing = impact.rammer_facing if rammer.profile.ridden else impact.target_facing
        if facing != ("rear" if passage.by_front == self.point_the_same_way(passage) else "front"):
            self.cannot_say("a bike put back at an angle")
        return impact


class WitnessedMove(BoardMove):
    def __init__(self, witness, unit, order):
        route = witness.choices.route(order) if order else None
        super().__init__(witness, witness.field, unit, order, route)
        self.witness, self.say, self.answers = witness, witness.say, witness.steps[-1].answers
        self.began = self.contact = len(self.answers)  # places among the answers
        # An order's meetings are told before it is given, up to its first collision.
        self.told_first = self.telling = order is not None and order.action not in STARTS
        self.slewing = self.between_legs = None

    def meets(self, meeting):
        if not self.telling:
            self.say("meet on the way", meeting)
        elif meeting in ("clear", "strikes"):
            self.telling = False
        else:
            self.witness.say_first(meeting)

    def meets_at_start(self, meeting, *answers):
        """For what the board measures only once the move is over."""
        if self.told_first:
            self.witness.steps[-1].first[:0] = [(ACTION, "meets"), ("meet on this move", meeting)]
        else:
            answers = (("meet on the way", meeting), *answers)
        self.answers[self.began : self.began] = answers

    def say_contact(self, question, tap):
        self.contact = len(self.answers)
        self.say(question, tap)

    def say_faces(self, askew, *faces):
        if askew and self.answers[self.contact][1] != "askew":
            self.answers.insert(self.contact, (self.answers[self.contact][0], "askew"))
        for unit, face in faces:
            self.say(escape(f"side of {unit.name} touches"), face)

    def put(self, rule, how, end):
        ground = self.board.ground_under(self.unit)
        super().put(rule, how, end)
        if self.board.ground_under(self.unit) != ground:
            self.meets("new-ground")
            self.say("after its move", self.board.ground_under(self.unit))
        if self.unit.gone:
            self.meets("edge")
            self.witness.say_edge(self.unit)

    def go_until_contact(self, rule):
        met = super().go_until_contact(rule)
        self.between_legs = None
        if met is None:
            self.meets("clear")
        elif not isinstance(met, Obstacle) and (passage := self.passage_with(met)):
            self.between_legs = passage
            self.meets(f"legs:{met.id}")
            parallel = self.witness.point_the_same_way(passage)
            self.say_contact("How do .* meet", "same-way" if parallel else "oncoming")
        else:
            self.meets("strikes")
            self.say_contact(r"^What does .* hit\?", getattr(met, "id", "obstacle"))
        if isinstance(met, Obstacle):
            askew = not is_usual(self.unit, 180 * self.backwards, met.facing)
            self.say_faces(askew, (self.unit, met.facing))
        return met

    def impact_on(self, other):
        unit, impact = self.unit, super().impact_on(other)
        self.telling = False
        ours, theirs, way = impact.rammer_facing, impact.target_facing, impact.angle
        if is_glancing(unit, other, impact):
            ours, theirs, way = impact.rammer_side, impact.target_side, f"{way}-glancing"
            askew = self.between_legs or (ours == theirs) == (impact.angle == "shunt")
        else:
            if way == "side-on":
                way = "left" if is_usual(other, 270, theirs) else "right"
            struck_at = BEARINGS[{"head-on": "front", "shunt": "rear"}.get(way, way)]
            leads = is_usual(unit, 180 * self.backwards, ours)
            askew = not (leads and is_usual(other, struck_at, theirs))
        self.say("How does it hit", way)
        self.say_faces(askew, (unit, ours), (other, theirs))
        return impact

    def manoeuvre(self, order, rule):
        super().manoeuvre(order, rule)
        self.meets("clear")

    def _say_room(self, move):
        self.say_contact(r" room\?", "meets")
        blocker = move()
        if blocker is None:
            self.meets("clear")
        else:
            self.answers[-1] = r" room\?", str(getattr(blocker, "id", "obstacle"))
        if isinstance(blocker, Obstacle):
            self._say_own_face(blocker.facing)
        return blocker

    def _say_own_face(self, face):
        askew = self.slewing is not None and not is_usual(self.unit, self.slewing, face)
        self.say_faces(askew, (self.unit, face))

    def slew_if_free(self, side):
        self.slewing = BEARINGS[side]
        return self._say_room(lambda: BoardMove.slew_if_free(self, side))

    def spin_if_free(self, degrees):
        self.slewing = None
        return self._say_room(lambda: BoardMove.spin_if_free(self, degrees))

    def face_against(self, other):
        self._say_own_face(face := super().face_against(other))
        return face

    def brush_with(self, other):
        brush = super().brush_with(other)
        ours, theirs = brush.rammer_facing, brush.target_facing
        self._say_own_face(ours)
        was_askew = self.slewing is not None and self.answers[self.contact][1] == "askew"
        self.say_contact(r"pointing\?", "same-way" if brush.same_direction else "opposed")
        usual = is_usual(other, BEARINGS[ours] + 180 * brush.same_direction, theirs)
        self.say_faces(not usual and not was_askew, (other, theirs))
        return brush

    def brush_aside(self, bike, car):
        self.witness.displace(bike, lambda: BoardMove.brush_aside(self, bike, car))

    def meet_pedestrian(self, pedestrian):
        striding = self.unit.profile.legs and self.unit.posture == "upright"
        if not (striding and self.started_over(pedestrian)):
            self.meets(f"onto:{pedestrian.id}")
        super().meet_pedestrian(pedestrian)

    def meets_side_on(self, pedestrian):
        side_on = super().meets_side_on(pedestrian)
        self.say("Which edge", "side" if side_on else "end")
        return side_on

    def throw_clear(self, pedestrian):
        self.witness.displace(pedestrian, lambda: BoardMove.throw_clear(self, pedestrian))

    def markers_entered(self):
        self.markers = []
        kinds = super().markers_entered()
        for meeting in reversed([*self.markers, *kinds[len(self.markers) :]]):
            self.meets_at_start(meeting)
        return kinds

    def enter_marker(self, marker):
        """Nobody at the table need know what one of the scenario's own is."""
        unknown = marker.id in self.witness.face_down
        self.witness.face_down.discard(marker.id)
        self.markers.append(f"face-down:{marker.id}" if unknown else marker.kind)
        super().enter_marker(marker)

    def bikes_alongside(self):
        bikes = super().bikes_alongside()
        for other, same_way in reversed(bikes):
            way = "same-way" if same_way else "oncoming"
            self.meets_at_start(f"overlaps:{other.id}", (r"going\?", way))
        return bikes

    def on_the_railroad(self):
        victims = super().on_the_railroad()
        if victims[0] is not self.unit:
            self.witness.cannot_say("a train that hits another unit first")
        self.say("on the railroad", *(each.id for each in victims[1:]), "clear")
        return victims

    def finish(self):
        super().finish()
        self.witness.say_who_is_beneath()
