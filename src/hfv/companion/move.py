"""One vehicle's move on a real table: saying how to move the model, and asking what it meets."""

from collections.abc import Iterable, Iterator
from typing import Final

from hfv.companion import contacts, passages
from hfv.companion.prompt_odds import odds_of_clash
from hfv.companion.prompts import FIRST, GOES_OVER, Choice
from hfv.companion.tabletop import Tabletop, place_of, unit_choice
from hfv.companion.terms import ask_fate, ask_ground
from hfv.model.equipment import Side
from hfv.model.orders import Order
from hfv.model.state import Marker, Passage
from hfv.model.unit import Unit
from hfv.narration.phrases import MARKERS
from hfv.rules.condition import leave_table
from hfv.rules.moving.underfoot import USED_UP
from hfv.rules.rams.impacts import Impact
from hfv.rules.rams.ramming import hit_obstacle
from hfv.rules.rams.sideswipes import Brush, scrape, sideswipe
from hfv.sequence.move import Move, Obstacle, rule_on_entering
from hfv.sequence.orders import STARTS, manoeuvre_of
from hfv.sequence.surface import Surface

A_SPACE: Final = "one space (8 cm)"
A_LANE: Final = "one lane (2 cm)"
FOUR_LANES: Final = "four lanes (8 cm)"
CLEAR: Final = "clear"
STRIKES: Final = "strikes"
SPOILT = Choice(
    "spoilt", "Its way has been blocked", "since it declared: choose again", group=FIRST
)


def ask_to_leave(ump: Tabletop, unit: Unit) -> None:
    leave_table(ump, unit, ask_fate(ump, unit))


def _scenario_markers(ump: Tabletop) -> dict[int, Marker]:
    return {marker.id: marker for marker in ump.scenario.start.markers} if ump.scenario else {}


def meetings(ump: Tabletop, unit: Unit, legs: bool) -> Iterator[Choice]:
    """All that a move can meet, collisions apart. An id is a kind, and perhaps a unit's id."""
    for other in passages.legs_partners(ump, unit) if legs else ():
        yield Choice(f"legs:{other.id}", f"Between the legs: {other.name}")
    for number, (id, marker) in enumerate(_scenario_markers(ump).items(), 1):
        if id in ump.state.face_down:
            group = "A marker that was set up face down"
            yield Choice(f"face-down:{id}", f"M{number}", place_of(marker.box), group=group)
    for kind, name in MARKERS.items():
        yield Choice(kind, name.removeprefix("the ").capitalize(), group=GOES_OVER)
    for other in ump.pedestrians():
        yield Choice(f"onto:{other.id}", f"Onto {other.name}", group="Others")
    for other in ump.vehicles(but=unit):
        if unit.profile.ridden and other.profile.ridden and other.speed:
            yield Choice(f"overlaps:{other.id}", f"Ends beside {other.name}", group="Others")
    yield Choice("new-ground", "Ends on other ground", group="Others")
    yield Choice("edge", "Leaves the table", group="Others")


class TableMove(Move):
    """A move that is made as it is ordered meets only what was `told` first. Any other asks."""

    def __init__(
        self, surface: Surface, ump: Tabletop, unit: Unit, order: Order | None, told: list[str]
    ) -> None:
        super().__init__(surface, unit, order)
        self.tabletop = ump
        self._told = [*told, STRIKES] if order and order.action == "ram" else told[:]
        self._declared = order is not None and order.action in STARTS
        self._asks = order is None or self._declared
        self._instructed = self._has_met = False
        self._askew = False  # whether the faces that touch must be asked for
        self._slewing: int | None = None  # degrees from its course
        self._between_legs = False  # whether the contact in hand is a try at that
        self._passage: Passage | None = None
        self._markers: list[str] = []
        self._bikes: list[tuple[Unit, bool]] = []

    def _instruct(self, rule: str, text: str) -> None:
        self.tabletop.instruct(self.unit, rule, text)
        self.take_as_cause()

    # Moving the model.

    def go_until_contact(self, rule: str) -> Unit | Obstacle | None:
        if not self._instructed:
            self._instructed = True
            self._instruct_advance(rule)
        meeting = self._meet_all(collisions=True)
        self._between_legs, self._passage = meeting.startswith("legs:"), None
        if self._between_legs:
            return self._unit(meeting.partition(":")[2])
        if meeting == CLEAR:
            return None
        text = f"What does {self.unit.name} hit?"
        struck, self._askew = contacts.ask_contact(self.tabletop, self.unit, text, self._solids())
        if struck != contacts.OBSTACLE.id:
            return self._unit(struck)
        self._instruct("contact", "Move it only until it touches the obstacle")
        face = contacts.face_at(self.tabletop, self.unit, 180 if self.backwards else 0, self._askew)
        self.tabletop.show_odds(odds_of_clash(self.ump, hit_obstacle, (self.unit,), "", face))
        return Obstacle("an obstacle", face)

    def _instruct_advance(self, rule: str) -> None:
        if self._has_met:
            self._asks = True
            self._instruct("advance", "Move it on through the rest of its space")
        elif self.following_up:
            self._instruct("shunt-follow-up", "Move it what is left of its space")
        elif rule == "fall-skid":
            self._instruct(rule, f"Slide it {A_SPACE} straight ahead")
        elif rule == "reverse":
            self._instruct(rule, f"Move it {A_SPACE} straight back")
        elif STRIKES not in self._told:
            way = "along its old line of travel" if self.unit.spin else "straight ahead"
            self._instruct(rule, f"Move it {A_SPACE} {way}")
            if self.order and self.order.action == "dodge":
                lane = f"It rides in the {self.order.side} lane of its counter"
                self.tabletop.instruct(self.unit, "bike-dodge", lane)

    def manoeuvre(self, order: Order, rule: str) -> None:
        way = "back" if self.backwards else "ahead"
        how = {
            "turn": f"Turn it {order.degrees}° on its centre, then move it {A_SPACE} {way}",
            "turn-about": f"Turn it about, then move it {A_SPACE} ahead",
            "drift": f"Move it {A_SPACE} {way}, then {A_LANE} to its {order.side}",
            "u-turn": f"Turn it about, and put it {FOUR_LANES} {order.side} of where it started",
        }
        self._instruct(rule, how[str(manoeuvre_of(order))])
        self._meet_all(collisions=False)

    def slew_if_free(self, side: Side) -> Unit | Obstacle | None:
        self._slewing = 90 if side == "right" else 270
        return self._ask_for_room("skid", f"Slew it {A_LANE} to its {side}")

    def spin_if_free(self, degrees: int) -> Unit | Obstacle | None:
        self._slewing = None
        way = "clockwise" if degrees > 0 else "anticlockwise"
        return self._ask_for_room("spin", f"Spin it {abs(degrees)}° {way} on its centre")

    def _ask_for_room(self, rule: str, how: str) -> Unit | Obstacle | None:
        ump, unit = self.tabletop, self.unit
        choices = [
            Choice(CLEAR, "There is room"),
            Choice("meets", "There is room, but it meets something", "a marker, or the table edge"),
            *(Choice(e.id, e.label, e.detail, group="Blocked by") for e in self._solids()),
        ]
        self._instruct(rule, f"{how}, if there is room")
        answer, self._askew = contacts.ask_contact(ump, unit, f"Has {unit.name} room?", choices)
        if answer in (CLEAR, "meets"):
            self._asks, self._has_met = answer == "meets", False
            self._meet_all(collisions=False)
            return None
        if answer == contacts.OBSTACLE.id:
            return Obstacle("an obstacle", self._face_scraped())
        return self._unit(answer)

    # What it meets.

    def _unit(self, id: str) -> Unit:
        return self.tabletop.state.units[int(id)]

    def _solids(self) -> list[Choice]:
        return [*map(unit_choice, self.tabletop.vehicles(but=self.unit)), contacts.OBSTACLE]

    def _meet_all(self, collisions: bool) -> str:
        """Up to the end of the move, or to a contact, whose id is returned."""
        while not self.unit.gone and (meeting := self._next_meeting(collisions)) != CLEAR:
            self._has_met = True
            if meeting != STRIKES and not meeting.startswith("legs:"):
                self._meet(meeting)
            elif collisions:
                return meeting
        return CLEAR

    def _next_meeting(self, collisions: bool) -> str:
        ump, unit = self.tabletop, self.unit
        if self._told or not self._asks:
            return self._told.pop(0) if self._told else CLEAR
        choices = [Choice(CLEAR, "Nothing more" if self._has_met else "Nothing: the way is clear")]
        if collisions:
            choices.append(Choice(STRIKES, "Runs into something", "a vehicle or an obstacle"))
        choices += meetings(ump, unit, legs=collisions)
        # The step is then run again from its start, and the surface takes that answer first.
        if self._declared and not ump.given:
            choices.append(SPOILT)
        return ump.ask(unit, f"What does {unit.name} meet on the way?", choices)

    def _meet(self, meeting: str) -> None:
        ump, unit = self.tabletop, self.unit
        kind, _, id = meeting.partition(":")
        if kind in MARKERS:
            self._markers.append(kind)
        elif kind == "face-down":
            self._turn_over(_scenario_markers(ump)[int(id)])
        elif kind == "new-ground":
            ump.put_on(unit, ask_ground(ump, unit, f"What is {unit.name} on after its move?"))
        elif kind == "edge":
            ask_to_leave(ump, unit)
        elif kind == "overlaps":
            text = f"Which way is {self._unit(id).name} going?"
            same_way = ump.ask(unit, text, passages.HEADINGS) == "same-way"
            self._bikes.append((self._unit(id), same_way))
        elif not self._unit(id).gone:
            self.meet_pedestrian(self._unit(id))

    def _turn_over(self, marker: Marker) -> None:
        state = self.tabletop.state
        if marker.id in state.face_down:
            state.face_down = tuple(id for id in state.face_down if id != marker.id)
            self._markers.append(marker.kind)
            how = f"Turn that marker face up: it is {MARKERS[marker.kind]}"
            self.tabletop.instruct(self.unit, rule_on_entering(marker.kind), how)

    # Collisions.

    def passage_with(self, other: Unit) -> Passage | None:
        if not self._between_legs:
            return None
        ump, unit = self.tabletop, self.unit
        self._passage, self._askew = passages.ask_ride_through(ump, unit, other, self.backwards)
        return self._passage if other in passages.legs_partners(ump, unit) else None

    def impact_on(self, other: Unit) -> Impact:
        ump, unit = self.tabletop, self.unit
        if self._passage and not self._askew:
            impact = passages.impact_of(self._passage, self.backwards)
        else:
            chosen = self.order is not None and not self._passage
            impact = contacts.ask_impact(ump, unit, other, self.backwards, chosen, self._askew)
        self._instruct("contact", f"Move it only until it touches {other.name}")
        # If it carries on, the players are asked afresh what it runs into.
        self._told = [each for each in self._told if each != STRIKES]
        self._instructed = False
        contacts.foresee_ram(ump, unit, other, impact)
        return impact

    def _face_alongside(self) -> str:
        if self._slewing is None:
            return contacts.ask_face(self.tabletop, self.unit)
        return contacts.face_at(self.tabletop, self.unit, self._slewing, self._askew)

    def _face_scraped(self) -> str:
        face = self._face_alongside()
        self.tabletop.show_odds(odds_of_clash(self.ump, scrape, (self.unit,), "", face))
        return face

    def face_against(self, other: Unit) -> str:
        return self._face_scraped()

    def brush_with(self, other: Unit) -> Brush:
        ump, unit = self.tabletop, self.unit
        brush = contacts.ask_brush(ump, unit, other, self._face_alongside(), self._askew)
        ump.show_odds(odds_of_clash(ump, sideswipe, (unit, other), brush))
        return brush

    def brush_aside(self, bike: Unit, car: Unit) -> None:
        how = "Move it aside, just clear, if there is room"
        self.tabletop.instruct(bike, "bike-car-sideswipe", how)

    # Pedestrians.

    def started_over(self, pedestrian: Unit) -> bool:
        return False  # a player names only those that it comes to

    def meets_side_on(self, pedestrian: Unit) -> bool:
        edges = Choice("end", "Its front or rear"), Choice("side", "Its side")
        return self.tabletop.ask(self.unit, f"Which edge meets {pedestrian.name}?", edges) == "side"

    def throw_clear(self, pedestrian: Unit) -> None:
        how = f"Put it beside the path of {self.unit.name}"
        self.tabletop.instruct(pedestrian, "run-over", how)

    # What it went over.

    def markers_entered(self) -> list[str]:
        kinds, self._markers = self._markers, []
        for kind in kinds:
            if kind in USED_UP:
                how = "Take that marker off the table"
                self.tabletop.instruct(self.unit, rule_on_entering(kind), how)
        return kinds

    def bikes_alongside(self) -> list[tuple[Unit, bool]]:
        return self._bikes

    def on_the_railroad(self) -> Iterable[Unit]:
        ump, answer = self.tabletop, str(self.unit.id)
        while answer != CLEAR:
            yield self._unit(answer)
            others = [each for each in self.surface.fighters if not each.gone]
            choices = Choice(CLEAR, "Nobody else"), *map(unit_choice, others)
            answer = ump.ask(self.unit, "Who else is on the railroad?", choices)

    def finish(self) -> None:
        super().finish()
        passages.ask_who_is_through(self.tabletop, self.unit)
