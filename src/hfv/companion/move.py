"""One vehicle's move on a real table: say how to move the model, and ask what it meets."""

from collections.abc import Iterator
from typing import Final, cast, get_args

from hfv.battle.plan import GroundKind
from hfv.companion import contacts, crossings
from hfv.companion.prompts import Choice
from hfv.companion.tabletop import Tabletop, unit_choice
from hfv.model.equipment import Side
from hfv.model.events import Enters
from hfv.model.state import Step
from hfv.model.unit import Fate, Unit
from hfv.narration.log import words
from hfv.narration.phrases import MARKERS
from hfv.rules.actions import is_due_to_move
from hfv.rules.condition import remove
from hfv.rules.moving.between_legs import may_try, pedestrian_through
from hfv.rules.moving.ground import Arrival, Ground
from hfv.rules.moving.hazards import hazard_roll
from hfv.rules.moving.underfoot import BIKE_OVERLAPS, USED_UP, hit_by_train
from hfv.rules.pedestrians import kill
from hfv.rules.rams.bike_rams import is_glancing
from hfv.rules.rams.ramming import run_over

A_SPACE: Final = "one space (8 cm)"
A_LANE: Final = "one lane (2 cm)"
CLEAR: Final = "clear"
STRIKES: Final = "strikes"
GOES_OVER: Final = "Goes over"


def ask_ground(top: Tabletop, unit: Unit, text: str) -> GroundKind:
    choices = [Choice(each, words(each).capitalize()) for each in get_args(GroundKind)]
    return cast(GroundKind, top.ask(unit, text, choices))


def ask_to_leave(top: Tabletop, unit: Unit) -> None:
    fates = Choice("left-table", "It is lost"), Choice("escaped", "It escapes")
    fate = top.ask(unit, f"What does leaving the table mean for {unit.name}?", fates)
    remove(top, unit, "table-edge", cast(Fate, fate))


def legs_partners(top: Tabletop, unit: Unit) -> list[Unit]:
    """The HFVs that a bike could go under, or the bikes that an HFV could stride over."""
    inside = {id for each in crossings.crossings_of(top, unit) for id in (each.unit, each.hfv)}
    return [
        other
        for other in top.vehicles(but=unit)
        if {unit.kind, other.kind} == {"bike", "hfv"}
        and other.id not in inside
        and (may_try(unit, other) if unit.kind == "bike" else may_try(other, unit))
    ]


class Move(Ground):
    """A move that a player ordered meets only what was `told` beforehand. Any other `asks`."""

    def __init__(self, top: Tabletop, unit: Unit, asks: bool = True) -> None:
        self.top = top
        self.unit = unit
        self.asks = asks
        self.told: list[str] = []
        self.backwards = False
        self.chosen = False  # whether a ram would be of its driver's choosing
        self.following_up = False
        self._kinds: list[str] = []
        self._bikes_met: list[tuple[Unit, str]] = []

    def meetings(self, collisions: bool) -> Iterator[Choice]:
        """All that a move can meet. An id is a kind of meeting, and perhaps a unit's id."""
        top, unit = self.top, self.unit
        if collisions:
            yield Choice(STRIKES, "Runs into something", "a vehicle or an obstacle")
            for other in legs_partners(top, unit):
                yield Choice(f"legs:{other.id}", f"Between the legs: {other.name}")
        for kind, name in MARKERS.items():
            yield Choice(kind, name.removeprefix("the ").capitalize(), group=GOES_OVER)
        for other in top.pedestrians():
            yield Choice(f"onto:{other.id}", f"Onto {other.name}", group="Others")
        for other in top.vehicles(but=unit):
            if unit.kind == other.kind == "bike" and other.speed:
                yield Choice(f"overlaps:{other.id}", f"Ends beside {other.name}", group="Others")
        yield Choice("new-ground", "Ends on other ground", group="Others")
        yield Choice("edge", "Leaves the table", group="Others")

    def _each_meeting(self, collisions: bool) -> Iterator[str]:
        met = False
        while not self.unit.gone:
            if self.told:
                yield self.told.pop(0)
                continue
            if not self.asks:
                return
            clear = Choice(CLEAR, "Nothing more" if met else "Nothing: the way is clear")
            text = f"What does {self.unit.name} meet on the way?"
            meeting = self.top.ask(self.unit, text, (clear, *self.meetings(collisions)))
            if meeting == CLEAR:
                return
            met = True
            yield meeting

    def advance(self) -> Arrival:
        top, unit = self.top, self.unit
        if self.following_up:
            top.instruct(unit, "shunt-follow-up", "Move it what is left of its space")
        elif unit.posture == "fallen":
            top.instruct(unit, "fall-skid", f"Slide it {A_SPACE} straight ahead")
        elif self.backwards:
            top.instruct(unit, "reverse", f"Move it {A_SPACE} straight back")
        elif STRIKES not in self.told:
            way = "along its old line of travel" if unit.spin else "straight ahead"
            top.instruct(unit, "advance", f"Move it {A_SPACE} {way}")
        arrival: Arrival = "clear"
        for meeting in self._each_meeting(collisions=True):
            if meeting != STRIKES and not meeting.startswith("legs:"):
                self._meet(meeting)
            elif aftermath := self._touch(meeting):
                if aftermath == "shunted":
                    return "shunted"
                if aftermath != "carries-on" or unit.gone or unit.posture == "fallen":
                    return "collided"
                top.instruct(unit, "advance", "Move it on through the rest of its space")
                arrival, self.asks = "collided", True
        return arrival

    def follow(self, rule: str, how: str) -> None:
        """A manoeuvre, whose zone the player has found to be free."""
        self.top.instruct(self.unit, rule, how)
        self._meet_all()

    def _meet_all(self) -> None:
        for meeting in self._each_meeting(collisions=False):
            self._meet(meeting)

    def _touch(self, meeting: str) -> str:
        """What follows a collision, or nothing if it was a pass between legs."""
        top, unit = self.top, self.unit
        facing = "rear" if self.backwards else "front"
        if meeting == STRIKES:
            choices = [*map(unit_choice, top.vehicles(but=unit)), contacts.OBSTACLE]
            struck = top.ask(unit, f"What does {unit.name} hit?", choices)
            if struck == contacts.OBSTACLE.id:
                top.instruct(unit, "contact", "Move it only until it touches the obstacle")
                contacts.resolve_obstacle(top, unit, facing)
                return "stops"
            other = top.state.units[int(struck)]
            impact = contacts.ask_impact(top, unit, other, facing, self.chosen)
        else:
            other = top.state.units[int(meeting.partition(":")[2])]
            crossing = crossings.ask_crossing(top, unit, other)
            if other in legs_partners(top, unit) and crossings.enter(top, crossing):
                return ""
            impact = crossings.impact_of(crossing)
        top.instruct(unit, "contact", f"Move it only until it touches {other.name}")
        glancing = is_glancing(unit, other, impact)
        aftermath = contacts.resolve_ram(top, unit, other, impact)
        if glancing and aftermath == "carries-on":
            bike = unit if unit.kind == "bike" else other
            top.instruct(bike, "bike-car-sideswipe", "Move it aside, just clear, if there is room")
        if aftermath == "follows" and is_due_to_move(other, top.phase) and not self.backwards:
            agenda = top.state.agenda
            agenda[:] = [step for step in agenda if step.unit != other.id]
            agenda += [Step("complete-move", unit.id), Step("act", other.id)]
            return "shunted"
        return aftermath

    def _meet(self, meeting: str) -> None:
        top, unit = self.top, self.unit
        kind, _, id = meeting.partition(":")
        if kind in MARKERS:
            self._kinds.append(kind)
        elif kind == "new-ground":
            top.put_on(unit, ask_ground(top, unit, f"What is {unit.name} on after its move?"))
        elif kind == "edge":
            ask_to_leave(top, unit)
        elif kind == "overlaps":
            other = top.state.units[int(id)]
            text = f"Which way is {other.name} going?"
            same_way = top.ask(unit, text, crossings.HEADINGS) == "same-way"
            self._bikes_met.append((other, "bike-alongside" if same_way else "bike-oncoming"))
            self._kinds.append(self._bikes_met[-1][1])
        elif not top.state.units[int(id)].gone:
            self._meet_pedestrian(top.state.units[int(id)])

    def _meet_pedestrian(self, pedestrian: Unit) -> None:
        top, unit = self.top, self.unit
        if unit.kind == "hfv" and unit.posture == "upright":
            edges = Choice("end", "Its front or rear"), Choice("side", "Its side")
            if top.ask(unit, f"Which edge meets {pedestrian.name}?", edges) == "side":
                kill(top, pedestrian, "between-legs")
            else:
                crossings.enter(top, crossings.ask_crossing(top, unit, pedestrian))
            return
        if unit.kind == "hfv":
            pedestrian_through(top, pedestrian, unit.speed)
        else:
            run_over(top, unit, pedestrian)
        if not pedestrian.gone:
            top.instruct(pedestrian, "run-over", f"Put it beside the path of {unit.name}")

    def shift(self, side: Side) -> bool:
        return (
            self._has_room("skid", f"Slew it {A_LANE} to its {side}", side) and not self.unit.gone
        )

    def rotate(self, degrees: int) -> bool:
        way = "clockwise" if degrees > 0 else "anticlockwise"
        return self._has_room("spin", f"Spin it {abs(degrees)}° {way} on its centre", "")

    def _has_room(self, rule: str, how: str, side: str) -> bool:
        top, unit = self.top, self.unit
        blockers = [*map(unit_choice, top.vehicles(but=unit)), contacts.OBSTACLE]
        choices = [
            Choice(CLEAR, "There is room"),
            Choice("meets", "There is room, but it meets something", "a marker, or the table edge"),
            *(Choice(each.id, each.label, each.detail, group="Blocked by") for each in blockers),
        ]
        top.instruct(unit, rule, f"{how}, if there is room")
        answer = top.ask(unit, f"Has {unit.name} room?", choices)
        if answer in (CLEAR, "meets"):
            self.asks = answer == "meets"
            self._meet_all()
            return True
        other = None if answer == contacts.OBSTACLE.id else top.state.units[int(answer)]
        contacts.resolve_sideswipe(top, unit, other, side)
        return False

    def underfoot(self) -> list[str]:
        kinds, self._kinds = self._kinds, []
        for kind in kinds:
            if kind in MARKERS:
                on_the_road = kind in ("sand", "debris", "railroad", "dummy")
                rule = kind if on_the_road else "passive-hit"
                self.top.report(self.unit, rule, Enters(kind))
                if kind in USED_UP:
                    self.top.instruct(self.unit, rule, "Take that marker off the table")
        return kinds

    def train(self) -> None:
        top, victim = self.top, self.unit
        while True:
            hit_by_train(top, victim)
            others = [each for each in top.present() if each.kind != "object"]
            choices = Choice(CLEAR, "Nobody else"), *map(unit_choice, others)
            answer = top.ask(self.unit, "Who else is on the railroad?", choices)
            if answer == CLEAR:
                return
            victim = top.state.units[int(answer)]

    def finish(self) -> None:
        """What the move leaves to be settled with others."""
        for bike, kind in self._bikes_met:
            hazard_roll(self.top, bike, BIKE_OVERLAPS[kind])
        crossings.ask_who_is_through(self.top, self.unit)
