"""Choosing a vehicle's order: to fire, to change speed, or to steer for a better place."""

from typing import Final

from mypy_extensions import mypyc_attr

from hfv.battle.legal_orders import legal_orders
from hfv.board.geometry import bearing, offset, within
from hfv.board.routes import after_turn, u_turn_route
from hfv.bots.attacks import Attack, best_attack, ram_ahead
from hfv.bots.missions import CLOSE, SPEED_IN_HAND, Mission
from hfv.bots.places import SAFE_FOR_ANYONE, SAFE_FOR_LEGS, Places
from hfv.bots.situation import Situation
from hfv.model.box import CM, SPACE, Box
from hfv.model.equipment import SIDES
from hfv.model.orders import PASS, RAM, Order
from hfv.rules.actions import fastest_start
from hfv.rules.characteristics import speed_in_hand
from hfv.rules.moving.driving import (
    FASTEST_U_TURN,
    SHARPEST_TURN,
    U_TURN,
    braking_in_hand,
    sharpest_safe_turn,
    turn_hazard,
    turns_as_on_pavement,
)
from hfv.sequence.orders import STARTS

TURNS: Final = [Order("turn", degrees=way) for way in range(-SHARPEST_TURN, SHARPEST_TURN + 1)]
SWERVE_STEP: Final = 30
SWERVES: Final = (30, 60, 90)
CARRYING_ON: Final = Attack(PASS, 0.0)
NUISANCE: Final = 0.5  # what has to stand in its way for it to think of swerving
PERIL: Final = 3.0  # and of turning more sharply than is safe
NO_HOPE: Final = -1e9
FIDGETING: Final = 0.15  # what any turn costs, so that it keeps straight when nothing is to gain
NEAR_ENOUGH: Final = 5  # degrees off its course
BEHIND: Final = 110  # degrees off its course, past which it thinks of a U-turn
WRONG_SPEED: Final = 0.035  # for each mph, beside a right angle of heading
PANIC_BRAKING: Final = 0.7
LOSING_CONTROL: Final = 14.0
LAYING: Final = 1.0
GETTING_GOING: Final = 0.3  # these two are beside a right angle of heading
IDLING: Final = 2.5  # standing still with somewhere to be


@mypyc_attr(free_list_len=1)
class Driver:
    """Orders are offered the likeliest first, and each is weighed only until it falls short."""

    def __init__(self, now: Situation, mission: Mission) -> None:
        self.now = now
        self.choices = now.choices
        self.unit = now.unit
        self.mission = mission
        self.places = Places(now, mission)
        x, y = mission.heading_for
        self.wanted = round(bearing(now.box, x, y))
        self._paved = turns_as_on_pavement(now.unit, now.ground())
        self.best: Order | None = None
        self._most = NO_HOPE
        self._best_hope = NO_HOPE  # what some order was worth, but for hazards or the rules
        self._exposure = 0.0  # of the best

    def _offer(self, order: Order, end: Box, mph: int, worth: float) -> None:
        places = self.places
        worth += places.progress(end) + places.next_attack(end, mph)
        if worth <= self._most:
            return
        exposure = places.exposure(end)
        worth -= exposure
        if worth <= self._most:
            return
        self._best_hope = max(self._best_hope, worth)
        worth -= places.hazards(end, mph)
        if worth > self._most and self._is_possible(order):
            self.best, self._most, self._exposure = order, worth, exposure

    def _is_possible(self, order: Order) -> bool:
        choices = self.choices
        if not choices.moving and order.action in STARTS and not order.manoeuvre:
            return not choices.start_contact(order) and not choices.why_not(order)
        return order is PASS or not choices.why_not(order)

    def _onto_quarry(self) -> int:
        target = self.places.target
        return 0 if target is self.now.box else round(bearing(self.now.box, target.x, target.y))

    def on_the_move(self) -> Order:
        now, choices = self.now, self.choices
        attack: Attack | None = None
        if choices.contact is None:
            attack = self._offer_straight_on()
        elif (ram := ram_ahead(now)) is not None:
            self._offer(RAM, now.box, 0, ram.worth)
        safe = sharpest_safe_turn(now.speed, self._paved)
        sharpest = safe if now.style.practised else SHARPEST_TURN
        wanted = max(-sharpest, min(sharpest, self.wanted))
        if abs(wanted) > NEAR_ENOUGH:
            self._offer_turn(wanted, 0.0)
        if attack is None and not now.arsenal.is_empty:
            onto = self._onto_quarry()
            if abs(onto) <= sharpest and (onto != wanted or abs(onto) <= NEAR_ENOUGH):
                self._offer_turn(onto, 0.0)
        if abs(self.wanted) > BEHIND and now.speed <= FASTEST_U_TURN and now.style.practised:
            self._offer_u_turns()
        # It cannot get out of a wide arc in one move, but it can out of a corridor.
        dodging = self._exposure > (attack.worth if attack else 0.0) and self._faces_fixed_guns()
        hindered = self.best is None or self._best_hope - self._most > NUISANCE
        if hindered or dodging:
            for swerve in SWERVES:
                if swerve - SWERVE_STEP < sharpest:
                    self._offer_turn(min(swerve, sharpest), 0.0)
                    self._offer_turn(-min(swerve, sharpest), 0.0)
        if sharpest < SHARPEST_TURN and (self.best is None or self._best_hope - self._most > PERIL):
            self._offer_sharp_turns(safe)
        return self.best or (legal_orders(choices)[0] if choices.why_not(RAM) else RAM)

    def _faces_fixed_guns(self) -> bool:
        return any(foe.role.wheels for foe in self.now.foes())

    def _offer_sharp_turns(self, safe: int) -> None:
        """Those that call for a hazard roll."""
        for degrees in (min(SHARPEST_TURN, safe + 20), SHARPEST_TURN):
            limit = turn_hazard(degrees, self._paved).limit
            risk = self.now.chances.of_losing_control(self.unit, self.now.speed, limit)
            cost = PANIC_BRAKING + LOSING_CONTROL * risk * (1 + self.mission.urgency / 6)
            self._offer_turn(degrees, cost)
            self._offer_turn(-degrees, cost)

    def _offer_u_turns(self) -> None:
        now, cost = self.now, FIDGETING
        if now.speed > U_TURN.limit:
            risk = now.chances.of_losing_control(self.unit, now.speed, U_TURN.limit)
            cost += PANIC_BRAKING + LOSING_CONTROL * risk
        for side in SIDES:
            end = u_turn_route(now.box, side).end
            self._offer(Order("u-turn", side=side), end, now.speed, -cost)

    def _offer_turn(self, degrees: int, cost: float) -> None:
        if degrees:
            end = after_turn(self.now.box, degrees)
            cost += FIDGETING + self.mission.urgency * NEAR_ENOUGH / 90
            self._offer(TURNS[SHARPEST_TURN + degrees], end, self.now.speed, -cost)

    def _offer_straight_on(self) -> Attack | None:
        """Returns the attack that it could make on the way."""
        now, unit, end = self.now, self.unit, self.choices.after
        if self.choices.between_legs and now.role.wheels:
            self._offer(PASS, end, now.speed, -self._risk_between_legs())
            return None
        attack = best_attack(now)
        best = attack or self._trap() or CARRYING_ON
        change = self._good_speed() - now.speed
        keenness = WRONG_SPEED * self.mission.urgency
        gain = min(change, speed_in_hand(unit)) if change > 0 else 0
        if gain and keenness * max(gain, 10) > best.worth:
            self._offer(Order("accelerate", gain), end, now.speed + gain, keenness * max(gain, 10))
        elif change < 0 and (loss := min(-change, braking_in_hand(unit))) > 0:
            # Too fast to stop where it must is far worse than a little too fast.
            stopping = self.mission.task in ("fetch", "hold", "hide")
            worth = keenness * (max(2 * loss, 20) if stopping else loss)
            self._offer(Order("brake", loss), end, now.speed - loss, worth)
        if self.best is None or best is not CARRYING_ON:
            self._offer(best.order, end, now.speed, best.worth)
        return attack

    def _good_speed(self) -> int:
        cargo = self.mission.cargo
        if cargo is None:
            return self.mission.mph
        reach = self.now.board.numbers.reach_cm * CM
        return 0 if within(self.choices.after, cargo.box, reach) else self.mission.mph

    def _risk_between_legs(self) -> float:
        now = self.now
        fastest = max([foe.unit.speed for foe in now.foes()[:1]] + [0])
        failing = 1 - now.chances.of_getting_through(self.unit, fastest)
        return failing * self.unit.points * now.own_weight()

    def _trap(self) -> Attack | None:
        """For an enemy that is close behind, and coming its way."""
        now = self.now
        if not now.role.wheels:
            return None
        for foe in now.foes():
            along, across = offset(self.choices.after, foe.box.x, foe.box.y)
            behind = -CLOSE < along < -SPACE and abs(across) < 2 * SPACE
            if behind and foe.unit.speed and abs(bearing(foe.box, now.box.x, now.box.y)) < 30:
                for armament in self.unit.weapons:
                    lays, order = armament.weapon.lays, Order("lay", mount=armament.mount)
                    harmless = SAFE_FOR_LEGS if foe.role.legs else SAFE_FOR_ANYONE
                    if lays and lays not in harmless and not self.choices.why_not(order):
                        return Attack(order, LAYING)
        return None

    def from_rest(self, attack: Attack | None) -> Order:
        """In phase 1. `attack` is the best that it can do by staying."""
        now, mission = self.now, self.mission
        idling = 0.0 if attack or mission.has_arrived else IDLING * mission.urgency
        staying = attack or Attack(PASS, -idling)
        self._offer(staying.order, now.box, 0, staying.worth)
        most = min(max(mission.mph, SPEED_IN_HAND), fastest_start(self.unit))
        getting_on = 0.0 if mission.has_arrived else GETTING_GOING * mission.urgency
        angles = [self.wanted, self._onto_quarry(), 0, *SWERVES, *[-each for each in SWERVES]]
        for degrees in dict.fromkeys([max(-SHARPEST_TURN, min(SHARPEST_TURN, a)) for a in angles]):
            mph = min(most, turn_hazard(degrees, self._paved).limit)
            start = Order("move-off", mph, degrees, manoeuvre="turn" if degrees else None)
            self._offer(start, after_turn(now.box, degrees), mph, getting_on - 3 * FIDGETING)
            back = Order("reverse", degrees=degrees, manoeuvre="turn" if degrees else None)
            self._offer(back, after_turn(now.box, degrees, -1), 0, -3 * FIDGETING - idling / 2)
        return self.best or PASS
