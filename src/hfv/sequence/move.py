"""One vehicle's move: what follows from each thing that it meets on the way."""

from collections.abc import Iterable
from typing import Final

from mypy_extensions import mypyc_attr

from hfv.model.box import SPACE
from hfv.model.equipment import Side
from hfv.model.events import NOBODY, Enters, TooFastToTurn
from hfv.model.facts import Hazard
from hfv.model.orders import Order
from hfv.model.state import Passage, Step
from hfv.model.unit import Unit
from hfv.rules.actions import is_due_to_move
from hfv.rules.condition import lose_control
from hfv.rules.moving import driving
from hfv.rules.moving.between_legs import pedestrian_through
from hfv.rules.moving.control import moves_by_itself
from hfv.rules.moving.ground import Arrival
from hfv.rules.moving.hazards import hazard_roll
from hfv.rules.moving.underfoot import BIKE_OVERLAPS, hit_by_train, report_footing
from hfv.rules.pedestrians import kill
from hfv.rules.rams.bike_rams import is_glancing
from hfv.rules.rams.impacts import Aftermath, Impact, is_light
from hfv.rules.rams.ramming import hit_obstacle, ram, run_over
from hfv.rules.rams.sideswipes import Brush, scrape, sideswipe
from hfv.sequence import passages
from hfv.sequence.surface import Surface

# Each of these has a rule of its own name. Any other kind of marker is a passive.
NOT_PASSIVES: Final = ("sand", "debris", "railroad", "dummy")


class Obstacle:
    """A wall or the like, and the face of the vehicle that touches it."""

    def __init__(self, name: str, facing: str) -> None:
        self.name = name
        self.facing = facing


def rule_on_entering(kind: str) -> str:
    return kind if kind in NOT_PASSIVES else "passive-hit"


@mypyc_attr(allow_interpreted_subclasses=True)
class Move:
    """The rules' `Ground`. Each surface has a subclass, with the methods that end this file."""

    def __init__(self, surface: Surface, unit: Unit, order: Order | None) -> None:
        self.surface = surface
        self.ump = surface.ump
        self.unit = unit
        self.order = order
        self.backwards = order is not None and order.action == "reverse"
        self.distance = SPACE  # what is left to go, if the surface can tell
        self.following_up = False  # it is the rest of a move that a shunt cut short
        self._outer_cause = surface.ump.cause
        self._on_soft_ground = unit.soft_ground
        self._pedestrians_met: tuple[int, ...] = ()
        self._bikes_met: tuple[tuple[Unit, str], ...] = ()

    # Before it.

    def is_stopped_from_beneath(self) -> bool:
        """Something beneath an HFV that has just got going rolls first, and may stop it."""
        if not self.surface.state.passages:
            return False
        passages.make_due_rolls(self.surface, self.unit.id if self.backwards else NOBODY)
        return not self.unit.speed or moves_by_itself(self.unit)

    def fails_u_turn(self) -> bool:
        if self.unit.speed <= driving.FASTEST_U_TURN:
            return False
        with self.ump.causing(self.unit, "u-turn", TooFastToTurn()):
            lose_control(self.ump, self.unit, "u-turn")
        return True

    # On the way.

    def take_as_cause(self) -> None:
        """The latest event, which moved the model, causes the rest of the move's events."""
        self.ump.cause = len(self.ump.events) - 1

    def advance(self) -> Arrival:
        unit = self.unit
        rule = "reverse" if self.backwards else "advance"
        if unit.posture == "fallen":
            rule = "fall-skid"
        arrival: Arrival = "clear"
        struck: Unit | None = None
        while True:
            met = self.go_until_contact(rule)
            if met is None or unit.gone:
                return arrival
            if isinstance(met, Obstacle):
                self.hit(met)
                return "collided"
            if met is struck:
                return "collided"
            if self.gets_through(met):
                self.pass_through(met)
                continue
            arrival, struck = "collided", met
            aftermath = self.ram(met)
            if aftermath == "follows" and self._queue_follow_up(met):
                return "shunted"
            if aftermath != "carries-on" or _is_floored(unit):
                return "collided"

    def gets_through(self, other: Unit) -> bool:
        passage = self.passage_with(other)
        return passage is not None and passages.enter(self.surface, passage)

    def hit(self, obstacle: Obstacle) -> None:
        hit_obstacle(self.ump, self.unit, obstacle.name, obstacle.facing)

    def ram(self, other: Unit) -> Aftermath:
        unit, impact = self.unit, self.impact_on(other)
        glancing = is_glancing(unit, other, impact)
        aftermath = ram(self.ump, unit, other, impact)
        if glancing and aftermath == "carries-on" and not unit.gone and not other.gone:
            bike, car = (unit, other) if is_light(unit) else (other, unit)
            self.brush_aside(bike, car)
        return aftermath

    def _queue_follow_up(self, target: Unit) -> bool:
        """After a shunt the target moves next, and then the rammer completes its move."""
        if not is_due_to_move(target, self.ump.phase) or self.backwards:
            return False
        agenda = self.surface.state.agenda
        agenda[:] = [step for step in agenda if step.unit != target.id]
        agenda.append(Step("complete-move", self.unit.id, distance=self.distance))
        agenda.append(Step("act", target.id))
        return True

    def shift(self, side: Side) -> bool:
        blocker = self.slew_if_free(side)
        if blocker is not None:
            self.sideswipe(blocker)
        return blocker is None and not self.unit.gone

    def rotate(self, degrees: int) -> bool:
        blocker = self.spin_if_free(degrees)
        if blocker is not None:
            self.sideswipe(blocker)
        return blocker is None

    def sideswipe(self, other: Unit | Obstacle) -> None:
        if isinstance(other, Obstacle):
            scrape(self.ump, self.unit, other.name, other.facing)
        elif not other.speed and (other.wrecked or other.posture == "fallen"):
            scrape(self.ump, self.unit, other.name, self.face_against(other))
        else:
            sideswipe(self.ump, self.unit, other, self.brush_with(other))

    def meet_pedestrian(self, pedestrian: Unit) -> None:
        """The surface calls this for each one that the vehicle goes over."""
        ump, unit = self.ump, self.unit
        striding = unit.profile.legs and unit.posture == "upright"
        if pedestrian.id not in self._pedestrians_met:
            self._pedestrians_met += (pedestrian.id,)
            if not unit.profile.legs:
                run_over(ump, unit, pedestrian)
            elif not striding:
                pedestrian_through(ump, pedestrian, unit.speed)
            elif self.started_over(pedestrian):
                return
            elif self.meets_side_on(pedestrian):
                kill(ump, pedestrian, "between-legs")
            else:
                passage = Passage(pedestrian.id, unit.id, not self.backwards, same_way=False)
                passages.enter(self.surface, passage)
        if not striding and not pedestrian.gone:
            self.throw_clear(pedestrian)

    # After it.

    def end(self, change: int | None, hazards: tuple[Hazard, ...]) -> None:
        """`hazards` are those of its own steering."""
        driving.end_move(self.ump, self.unit, self, change, hazards, not hazards)

    def underfoot(self) -> list[str]:
        if self.unit.soft_ground != self._on_soft_ground:
            self._on_soft_ground = self.unit.soft_ground
            report_footing(self.ump, self.unit, self.surface.ground_under(self.unit))
        kinds = self.markers_entered()
        for kind in kinds:
            self.ump.report(self.unit, rule_on_entering(kind), Enters(kind))
        if self.unit.profile.ridden:
            for other, same_way in self.bikes_alongside():
                kind = "bike-alongside" if same_way else "bike-oncoming"
                kinds.append(kind)
                self._bikes_met += ((other, kind),)
        return kinds

    def train(self) -> None:
        for victim in self.on_the_railroad():
            hit_by_train(self.ump, victim)

    def finish(self) -> None:
        """What the move leaves to be settled with others."""
        for bike, kind in self._bikes_met:
            hazard_roll(self.ump, bike, BIKE_OVERLAPS[kind])
        self.ump.cause = self._outer_cause

    # What a surface must do and tell.

    def go_until_contact(self, rule: str) -> Unit | Obstacle | None:
        """Go on along the line of travel. Returns what it touches, if it stops short."""
        raise NotImplementedError

    def manoeuvre(self, order: Order, rule: str) -> None:
        """Its zone is known to be free."""
        raise NotImplementedError

    def slew_if_free(self, side: Side) -> Unit | Obstacle | None:
        """One lane sideways. Returns what is in the way, if it cannot."""
        raise NotImplementedError

    def spin_if_free(self, degrees: int) -> Unit | Obstacle | None:
        raise NotImplementedError

    def passage_with(self, other: Unit) -> Passage | None:
        """If the contact just made is a try at going between legs."""
        raise NotImplementedError

    def pass_through(self, other: Unit) -> None:
        """It is through, so that one stops it no more on this move."""

    def impact_on(self, other: Unit) -> Impact:
        raise NotImplementedError

    def brush_with(self, other: Unit) -> Brush:
        raise NotImplementedError

    def face_against(self, other: Unit) -> str:
        """The face of the moving vehicle that scrapes a wreck."""
        raise NotImplementedError

    def brush_aside(self, bike: Unit, car: Unit) -> None:
        raise NotImplementedError

    def started_over(self, pedestrian: Unit) -> bool:
        raise NotImplementedError

    def meets_side_on(self, pedestrian: Unit) -> bool:
        raise NotImplementedError

    def throw_clear(self, pedestrian: Unit) -> None:
        raise NotImplementedError

    def markers_entered(self) -> list[str]:
        """The kind of each passive and road hazard. Turn them up, or take them away."""
        raise NotImplementedError

    def bikes_alongside(self) -> list[tuple[Unit, bool]]:
        """The moving bikes that it has ended up beside, and whether each is going its way."""
        raise NotImplementedError

    def on_the_railroad(self) -> Iterable[Unit]:
        """The moving vehicle among them."""
        raise NotImplementedError


def _is_floored(unit: Unit) -> bool:
    return unit.gone is not None or unit.posture == "fallen"
