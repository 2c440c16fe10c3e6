"""Choosing a vehicle's order: to fire, to change speed, or to steer for a better place."""

from typing import Final

from hfv.battle.legal_orders import legal_orders
from hfv.board.geometry import bearing, offset, within
from hfv.board.routes import after_turn
from hfv.bots.attacks import Attack, best_attack, ram_ahead
from hfv.bots.missions import CLOSE, Mission
from hfv.bots.places import Places
from hfv.bots.situation import Situation
from hfv.model.box import CM, SPACE, Box
from hfv.model.orders import PASS, RAM, Order
from hfv.rules.actions import fastest_start
from hfv.rules.characteristics import speed_in_hand
from hfv.rules.moving.driving import (
    SHARPEST_TURN,
    braking_in_hand,
    sharpest_safe_turn,
    turn_hazard,
    turns_as_on_pavement,
)

TURNS: Final = [Order("turn", degrees=way) for way in range(-SHARPEST_TURN, SHARPEST_TURN + 1)]
SWERVES: Final = (25, -25, 50, -50, 90, -90)
NO_HOPE: Final = -1e9
FIDGETING: Final = 0.15  # what any turn costs, so that it keeps straight when nothing is to gain
NEAR_ENOUGH: Final = 5  # degrees off its course
WRONG_SPEED: Final = 0.035  # for each mph, beside a right angle of heading
PANIC_BRAKING: Final = 0.7
LOSING_CONTROL: Final = 14.0
LAYING: Final = 1.0
GETTING_GOING: Final = 0.3  # these two are beside a right angle of heading
IDLING: Final = 2.5  # standing still with somewhere to be


class Option:
    def __init__(self, order: Order, end: Box, mph: int, hope: float) -> None:
        self.order = order
        self.end = end
        self.mph = mph  # afterwards
        self.hope = hope  # its worth, but for the place's drawbacks


class Driver:
    def __init__(self, now: Situation, mission: Mission) -> None:
        self.now = now
        self.choices = now.choices
        self.unit = now.unit
        self.mission = mission
        self.places = Places(now, mission)
        self.paved = turns_as_on_pavement(now.unit, now.board.ground_under(now.unit))
        self.wanted = round(bearing(now.box, *mission.heading_for))
        self.options: list[Option] = []

    def _offer(self, order: Order, end: Box, mph: int, worth: float) -> None:
        self.options.append(Option(order, end, mph, worth + self.places.best_hope(end, mph > 0)))

    def _best(self) -> Order | None:
        """The most hopeful are looked at first, so that most need never be looked at closely."""
        best, most = None, NO_HOPE
        while True:
            next_best: Option | None = None
            for option in self.options:
                if option.hope > (next_best.hope if next_best else most):
                    next_best = option
            if next_best is None:
                return best
            worth = next_best.hope - self.places.drawbacks(next_best.end, next_best.mph)
            next_best.hope = NO_HOPE
            if worth > most and self._is_possible(next_best.order):
                best, most = next_best.order, worth

    def _is_possible(self, order: Order) -> bool:
        choices = self.choices
        straight_start = order.action in ("move-off", "reverse") and not order.manoeuvre
        return not (straight_start and choices.start_contact(order)) and not choices.why_not(order)

    def _angles(self, sharpest: int) -> list[int]:
        """Towards its goal, onto its quarry, and some ways of swerving."""
        target, angles = self.places.target, [max(-sharpest, min(sharpest, self.wanted))]
        if self.mission.quarry is not None:
            onto = round(bearing(self.now.box, target.x, target.y))
            if abs(onto) <= sharpest and onto != angles[0]:
                angles.append(onto)
        for swerve in SWERVES:
            angle = max(-sharpest, min(sharpest, swerve))
            if angle not in angles:
                angles.append(angle)
        return angles

    def _risk_of_turn(self, degrees: int, mph: int) -> float:
        limit = turn_hazard(degrees, self.paved).limit
        if mph <= limit:
            return 0.0
        risk = LOSING_CONTROL * self.now.chances.of_losing_control(self.unit, mph, limit)
        return PANIC_BRAKING + risk * (1 + self.mission.urgency / 6)

    def on_the_move(self) -> Order:
        now, unit, choices = self.now, self.unit, self.choices
        if choices.contact is None:
            self._offer_straight_on()
        elif (ram := ram_ahead(now)) is not None:
            self._offer(RAM, now.box, 0, ram.worth)
        safe = sharpest_safe_turn(unit.speed, self.paved)
        practised = now.style.practised
        for degrees in self._angles(safe if practised else SHARPEST_TURN):
            self._offer_turn(degrees, 0.0)
        if practised and safe < SHARPEST_TURN:
            for sharp in (min(SHARPEST_TURN, safe + 20), SHARPEST_TURN):
                risk = self._risk_of_turn(sharp, unit.speed)
                self._offer_turn(sharp, risk)
                self._offer_turn(-sharp, risk)
        return self._best() or (legal_orders(choices)[0] if choices.why_not(RAM) else RAM)

    def _offer_turn(self, degrees: int, cost: float) -> None:
        if degrees:
            end = after_turn(self.now.box, degrees)
            fidgeting = FIDGETING + self.mission.urgency * NEAR_ENOUGH / 90
            self._offer(TURNS[SHARPEST_TURN + degrees], end, self.unit.speed, -cost - fidgeting)

    def _offer_straight_on(self) -> None:
        now, unit, end = self.now, self.unit, self.choices.after
        if self.choices.between_legs and unit.profile.ridden:
            self._offer(PASS, end, unit.speed, -self._risk_between_legs())
            return
        best = best_attack(now) or self._trap() or Attack(PASS, 0.0)
        self._offer(best.order, end, unit.speed, best.worth)
        change = self._good_speed() - unit.speed
        keenness = WRONG_SPEED * self.mission.urgency
        if change > 0 and (gain := min(change, speed_in_hand(unit))):
            self._offer(Order("accelerate", gain), end, unit.speed + gain, keenness * max(gain, 10))
        elif change < 0 and (loss := min(-change, braking_in_hand(unit))) > 0:
            # Too fast to stop where it must is far worse than a little too fast.
            stopping = self.mission.task in ("fetch", "hold", "hide")
            worth = keenness * (max(2 * loss, 20) if stopping else loss)
            self._offer(Order("brake", loss), end, unit.speed - loss, worth)

    def _good_speed(self) -> int:
        cargo, reach = self.mission.cargo, self.now.board.numbers.reach_cm * CM
        if cargo is not None and within(self.choices.after, cargo.box, reach):
            return 0
        return self.mission.mph

    def _risk_between_legs(self) -> float:
        now = self.now
        fastest = max([foe.unit.speed for foe in now.foes()[:1]] + [0])
        failing = 1 - now.chances.of_getting_through(self.unit, fastest)
        return failing * self.unit.points * now.own_weight()

    def _trap(self) -> Attack | None:
        """For an enemy that is close behind and coming its way, where no friend is."""
        now = self.now
        for armament in self.unit.weapons:
            lays = armament.weapon.lays
            if lays and lays != "smoke" and armament.shots:
                for foe in now.foes():
                    along, across = offset(self.choices.after, foe.box.x, foe.box.y)
                    behind = -CLOSE < along < -SPACE and abs(across) < 2 * SPACE
                    following = abs(bearing(foe.box, now.box.x, now.box.y)) < 30
                    immune = foe.unit.profile.legs and lays in ("oil", "spikes")
                    if behind and following and foe.unit.speed and not immune:
                        order = Order("lay", mount=armament.mount)
                        return None if self.choices.why_not(order) else Attack(order, LAYING)
        return None

    def from_rest(self, attack: Attack | None) -> Order:
        """In phase 1. `attack` is the best that it can do by staying."""
        now, mission = self.now, self.mission
        idling = 0.0 if attack or mission.has_arrived else IDLING * mission.urgency
        self._offer(
            attack.order if attack else PASS, now.box, 0, attack.worth if attack else -idling
        )
        most = min(max(mission.mph, 5), fastest_start(self.unit))
        getting_on = 0.0 if mission.has_arrived else GETTING_GOING * mission.urgency
        for degrees in [0, *self._angles(SHARPEST_TURN)]:
            mph = min(most, turn_hazard(degrees, self.paved).limit)
            start = Order("move-off", mph, degrees, manoeuvre="turn" if degrees else None)
            self._offer(start, after_turn(now.box, degrees), mph, getting_on - 3 * FIDGETING)
            back = Order("reverse", degrees=degrees, manoeuvre="turn" if degrees else None)
            self._offer(back, after_turn(now.box, degrees, -1), 0, -3 * FIDGETING - idling / 2)
        return self._best() or PASS
