"""Choosing the order that follows a route: the one that it wants, or the nearest that is safe."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from hfv.autopilot import bearings
from hfv.autopilot.shots import OfferedShot, shots_from
from hfv.autopilot.trial_moves import Tried, next_choice, try_order
from hfv.battle.choices import Choices
from hfv.battle.dry_run import Meeting
from hfv.battle.legal_orders import legal_orders
from hfv.board.geometry import bearing
from hfv.board.routes import after_turn
from hfv.model.box import CM, SPACE
from hfv.model.equipment import SIDES
from hfv.model.orders import PASS, Order
from hfv.model.plans import PlanOfAction
from hfv.narration.phrases import MARKERS
from hfv.rules.actions import fastest_start
from hfv.rules.characteristics import speed_factor, speed_in_hand
from hfv.rules.moving.driving import (
    SHARPEST_TURN,
    braking_in_hand,
    sharpest_safe_turn,
    turn_hazard,
    turns_as_on_pavement,
)
from hfv.rules.moving.falls import fastest_stand
from hfv.rules.pedestrians import walking_allowance

ON_COURSE = 6  # degrees off, within which it does not turn
NEARLY_ON_COURSE = 25  # and within which a shot or a change of speed comes first
SWERVE_STEP = 15
MOST_MOVES_AHEAD = 3
LOOKING_ROUND = 270  # degrees of turning, after which it would rather cross a marker
SLOWEST = 20  # mph; nothing is gained by less, since it still moves a space a turn
WALKS = (0, 30, -30, 60, -60, 90, -90, 135, -135)  # off the heading that it wants


class Steered(NamedTuple):
    tried: Tried
    avoids: Meeting | None = None  # what kept it from the order that it wanted
    shot: OfferedShot | None = None  # the best that offers, whether or not it is taken


class Helm:
    """One decision, for a unit that has passed some of its route's points.

    It looks ahead as if those that are moving will be out of its way, unless they are `frozen`.
    """

    def __init__(
        self, choices: Choices, plan: PlanOfAction, passed: int, strayed: int, frozen: bool = False
    ) -> None:
        self.strayed = strayed
        self.frozen = frozen
        self.choices = choices
        self.unit = unit = choices.unit
        self.plan = plan
        self.places = plan.points[passed:]
        self.leaving = any(bearings.is_off_the_table(choices, each) for each in plan.points)
        self.quarry = None if plan.target is None else choices.board.units[plan.target]
        if self.places or (self.quarry and (self.quarry.gone or self.quarry.out_of_fight)):
            self.quarry = None
        self.paved = turns_as_on_pavement(unit, choices.board.ground_under(unit))
        self.mph = bearings.usual_speed(unit, plan) if plan.mph is None else plan.mph
        self.stopping = False
        if plan.stop and plan.points and plan.target is None:
            most = bearings.speed_to_stop_at(choices, self.places) if self.places else 0
            self.stopping, self.mph = most < self.mph, min(most, self.mph)

    def steer(self) -> Steered:
        choices, unit = self.choices, self.unit
        if choices.only_eject:
            return Steered(try_order(choices, PASS), None)
        offered = shots_from(choices, choices.after, self.plan.target)
        offered = [shot for shot in offered if not choices.why_not(shot.order)]
        good = self.plan.fire == "good"
        taken = next((shot for shot in offered if shot.is_good or not good), None)
        firing = taken.order if taken and (good or self.plan.fire == "any") else None
        lined_up = self.quarry is not None and taken is not None and taken.target == self.quarry.id
        if unit.profile.on_foot:
            orders = self._walks(firing, lined_up)
        elif choices.moving:
            orders = self._moves(firing, lined_up)
        else:
            orders = self._from_rest(firing, lined_up)
        return Steered(*self._safest(orders), taken)

    # The orders that would serve, the best first.

    def _off_course(self) -> int:
        """In degrees, to the right."""
        choices = self.choices
        if self.places:
            x, y = (each * CM for each in self.places[0])
        elif self.quarry:
            x, y = bearings.ahead_of(choices, self.quarry)
            direct = round(bearing(choices.box, x, y))
            if self._would_bear(direct):
                return direct
        else:
            return 0
        return round(bearing(choices.box, *bearings.way_to(choices, x, y, self.quarry)))

    def _would_bear(self, degrees: int) -> bool:
        shots = shots_from(self.choices, after_turn(self.choices.box, degrees), self.plan.target)
        return bool(shots) and shots[0].target == self.plan.target

    def _moves(self, firing: Order | None, lined_up: bool) -> Iterator[Order]:
        unit, off = self.unit, self._off_course()
        safe = sharpest_safe_turn(unit.speed, self.paved)
        turn = max(-safe, min(safe, off))
        gain = min(self.mph - unit.speed, speed_in_hand(unit))
        loss = min(unit.speed - self.mph, braking_in_hand(unit))
        hardest = Order("brake", braking_in_hand(unit))
        slower = [Order("brake", min(hardest.mph, unit.speed - SLOWEST))] * (unit.speed > SLOWEST)
        nearly = abs(off) <= NEARLY_ON_COURSE
        if loss > 0 and self.stopping and nearly:
            yield Order("brake", loss)
        if firing and (nearly or lined_up):
            yield firing
        if abs(off) > safe and (safe < 2 * SWERVE_STEP or self._is_nearly_there()):
            yield from slower
        if gain > 0 and nearly and speed_factor(unit.speed + gain) > speed_factor(unit.speed):
            yield Order("accelerate", gain)
        aiming = self.quarry is not None and not lined_up and abs(off) > ON_COURSE / 3
        if turn and (abs(off) > ON_COURSE or (aiming and self._would_bear(turn))):
            yield Order("turn", degrees=turn)
        if loss > 0:
            yield Order("brake", loss)
        if gain > 0:
            yield Order("accelerate", gain)
        yield PASS
        if self._is_nearly_there() or (lined_up and self.quarry and not self.quarry.speed):
            yield hardest
        swerves = {*range(turn, safe, SWERVE_STEP), *range(turn, -safe, -SWERVE_STEP), safe, -safe}
        for degrees in sorted(swerves, key=lambda each: (abs(each - turn), each)):
            if abs(degrees - turn) > 2 * SWERVE_STEP and not self.plan.holds_speed:
                yield from slower
            yield Order("turn", degrees=degrees)
        yield hardest
        yield from (Order("drift", side=side) for side in SIDES)

    def _is_nearly_there(self) -> bool:
        return bool(self.places) and bearings.distance_to(self.choices, self.places[0]) < 3 * SPACE

    def _from_rest(self, firing: Order | None, lined_up: bool) -> Iterator[Order]:
        """Or in a phase in which it has no move."""
        unit = self.unit
        if firing and (lined_up or not self.mph or not unit.started_at_rest):
            yield firing
        if unit.posture == "fallen" and unit.profile.legs:
            yield Order("stand-up", min(self.mph, fastest_stand(unit, self.choices.board.numbers)))
        elif self.mph and unit.posture == "crouched":
            yield Order("rise")
        elif self.mph and unit.started_at_rest:
            yield from self._starts()
        yield firing or PASS

    def _starts(self) -> Iterator[Order]:
        off = self._off_course()
        wanted = max(-SHARPEST_TURN, min(SHARPEST_TURN, off))
        angles = range(-SHARPEST_TURN, SHARPEST_TURN + 1, SWERVE_STEP)
        nearest = sorted({wanted, *angles}, key=lambda each: (abs(each - wanted), each))
        for degrees in nearest:
            mph = min(self.mph, fastest_start(self.unit), turn_hazard(degrees, self.paved).limit)
            yield Order("move-off", mph, degrees, manoeuvre="turn" if degrees else None)
        for degrees in nearest:
            yield Order("reverse", degrees=degrees, manoeuvre="turn" if degrees else None)

    def _walks(self, firing: Order | None, lined_up: bool) -> Iterator[Order]:
        choices = self.choices
        if (self.places or self.quarry) and not (firing and lined_up):
            heading = choices.box.heading + self._off_course()
            left = bearings.distance_to(choices, self.places[0]) if self.places else 10 * SPACE
            for way in WALKS:
                walk = Order("walk", degrees=(heading + way) % 360)
                for shot in (firing, None) if firing else (None,):
                    most = walking_allowance(choices.field.ump, shot is not None)
                    cm = min(round(left / CM), most)
                    yield replace(shot or walk, action="walk", degrees=walk.degrees, cm=cm)
        yield firing or PASS

    # Which of them is safe.

    def _safest(self, orders: Iterable[Order]) -> tuple[Tried, Meeting | None]:
        """The first that meets nothing and leaves it a way on, and what the very first met."""
        choices, avoids = self.choices, None
        legal: list[Tried] = []
        for order in dict.fromkeys(orders):
            refused = choices.why_not(order)
            if refused and (avoids or not choices.moving):
                continue
            tried = try_order(choices, order)
            met = self.trouble_on(tried)
            if not refused:
                legal.append(tried)
                if not met and not tried.needs_a_roll and self._has_a_way_on(tried):
                    return tried, avoids
                if met and met.how in ("marker", "hazard") and self._must_cross(tried):
                    return tried, met
            avoids = avoids or met or self._trouble_after(tried)
        legal += [try_order(choices, each) for each in self._last_resorts()]
        return min(legal, key=self._peril), avoids

    def _last_resorts(self) -> list[Order]:
        steering = ("pass", "turn", "u-turn", "drift", "ram")
        return [each for each in legal_orders(self.choices) if each.action in steering]

    def _peril(self, tried: Tried) -> tuple[bool, bool, int, int]:
        met, run = self.trouble_on(tried), tried.run
        crashes = met is not None and met.how in ("ram", "edge")
        excess = run.speed - run.safe_speed if run.safe_speed is not None else 0
        return crashes, met is not None, max(0, excess), run.speed

    def trouble_on(self, tried: Tried) -> Meeting | None:
        """The first thing that it would meet, and should not unasked."""
        for met in tried.run.meetings:
            leaving = met.how == "exit" or (met.how == "home" and self.leaving)
            crossing = met.how == "hazard" or met.name == MARKERS["smoke"]
            if not leaving and (tried.needs_a_roll or not crossing):
                return met
        return None

    def _must_cross(self, tried: Tried) -> bool:
        """It has looked for a way round in vain, or was sent to that very spot."""
        if not self.places or self.strayed >= LOOKING_ROUND:
            return bool(self.places)
        (x, y), end = self.places[0], tried.run.end
        return max(abs(x * CM - end.x), abs(y * CM - end.y)) < SPACE

    def _has_a_way_on(self, tried: Tried, moves: int | None = None) -> bool:
        """Whether it could go on for a few moves more, or stop, with no roll and no collision."""
        if moves is None:
            moves = min(speed_factor(tried.run.speed), MOST_MOVES_AHEAD)
        choices = self._next_move(tried) if moves else None
        if choices is None:
            return True
        unit = choices.unit
        paved = turns_as_on_pavement(unit, choices.board.ground_under(unit))
        safe = sharpest_safe_turn(unit.speed, paved)
        turns = [Order("turn", degrees=each) for each in (safe, -safe, safe // 2, -(safe // 2))]
        for order in (Order("brake", braking_in_hand(unit)), PASS, *turns):
            if not choices.why_not(order):
                then = try_order(choices, order)
                clear = not self.trouble_on(then) and not then.needs_a_roll
                if clear and self._has_a_way_on(then, moves - 1):
                    return True
        return False

    def _trouble_after(self, tried: Tried) -> Meeting | None:
        """What lies straight ahead of it."""
        for _ in range(MOST_MOVES_AHEAD):
            choices = self._next_move(tried)
            if choices is None:
                break
            tried = try_order(choices, PASS)
            if met := self.trouble_on(tried):
                return met
        return None

    def _next_move(self, tried: Tried) -> Choices | None:
        while tried.run.speed and not tried.leaves:
            choices = next_choice(tried.field, tried.unit, "friends" if self.frozen else "all")
            if choices is None or choices.moving:
                return choices
            tried = try_order(choices, PASS)
        return None
