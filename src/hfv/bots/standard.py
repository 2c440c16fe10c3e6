"""A bot that plays by rules of thumb: close, line up, fire, and mind the objective."""

from typing import Final

from msgspec.structs import replace

from hfv.battle.choices import Choices
from hfv.battle.internals import own_choices
from hfv.battle.view import View
from hfv.board.geometry import Point, bearing, distance, offset, within
from hfv.bots.attacks import Attack, best_blow, best_shot
from hfv.bots.driving import Driver
from hfv.bots.wayfinding import waypoint
from hfv.model.box import CM, SPACE
from hfv.model.equipment import Cargo
from hfv.model.orders import PASS, RAM, Order
from hfv.model.state import Item
from hfv.model.unit import Unit
from hfv.rules.characteristics import braking, is_immobile, speed_in_hand, top_speed
from hfv.rules.hands import hand_mounts, why_not_hold
from hfv.rules.moving.driving import braking_in_hand
from hfv.rules.moving.falls import fastest_stand
from hfv.rules.moving.underfoot import damage_speed
from hfv.rules.pedestrians import walking_allowance
from hfv.rules.shooting.weapons import has_usable_weapon

CRUISING_MPH: Final = 60
FIGHTING_MPH: Final = 40
CLOSE: Final = 5 * SPACE


class StandardBot:
    def choose(self, view: View) -> Order:
        # It measures on the engine's own board for speed. A test holds it to what the view shows.
        choices = own_choices(view)
        assert choices, "it is not this side's turn to act"
        return standard_order(choices)


def standard_order(choices: Choices) -> Order:
    return _Decision(choices).order()


class _Decision:
    """One decision for one unit."""

    def __init__(self, choices: Choices) -> None:
        self.choices = choices
        self.board = choices.board
        self.unit = choices.unit
        self.profile = choices.unit.profile
        self.box = choices.box
        self.turn = choices.field.ump.turn
        self.side = choices.field.scenario.side_plans[self.unit.side]

    def order(self) -> Order:
        unit, choices = self.unit, self.choices
        if choices.deploying:
            return PASS
        if self.profile.on_foot:
            return self._on_foot()
        if self.profile.legs and unit.posture == "fallen":
            return self._first_legal(Order("stand-up", fastest_stand(unit)))
        if choices.moving:
            return self._first_legal(PASS, RAM) if choices.beneath else self._drive()
        if not unit.speed and (order := self._from_rest()):
            return order
        attack = self._attack()
        return attack.order if attack else PASS

    def _first_legal(self, *orders: Order) -> Order:
        for order in orders:
            if not self.choices.why_not(order):
                return order
        return PASS

    def _attack(self) -> Attack | None:
        choices, unit = self.choices, self.unit
        if choices.beneath or unit.posture == "fallen":
            return None
        shot = best_shot(choices, choices.gunnery(), thrifty=False)
        blow = best_blow(choices) if self.profile.legs else None
        return blow if blow and (shot is None or blow.worth > shot.worth) else shot

    def _quarry(self) -> Unit | None:
        """The nearest enemy, or one that is making off with the cargo."""
        quarry, nearest = None, 1e18
        for other in self.board.enemies_of(self.unit.side):
            if not other.out_of_fight:
                apart = 0.0 if other.cargo else distance(self.box, self.board.boxes[other.id])
                if apart < nearest:
                    quarry, nearest = other, apart
        return quarry

    def _cargo_to_fetch(self) -> Item | None:
        """The nearest cargo, if fetching it is this unit's job."""
        unit = self.unit
        if self.side.goal != "carry-off" or not self.profile.legs or unit.cargo:
            return None
        cargo = [
            item
            for item in self.board.state.items
            if isinstance(item.thing, Cargo)
            and any(
                not why_not_hold(unit, item.thing, hand, self.turn + 2)
                for hand in hand_mounts(unit)
            )
        ]
        return min(cargo, key=lambda item: distance(self.box, item.box), default=None)

    def _way_out(self) -> str:
        """The edge that it is making for, if any. One that can do no harm runs for any edge."""
        unit, side = self.unit, self.side
        if side.exit and (side.goal == "escape" or unit.cargo):
            return side.exit
        frail = self.profile.ridden or self.profile.on_foot
        harmless = frail and not has_usable_weapon(unit, self.turn)
        return "any" if harmless else ""

    def _goal(self, way_out: str, cargo: Item | None, quarry: Unit | None) -> Point:
        terrain, x, y = self.board.terrain, self.box.x, self.box.y
        if cargo:
            return cargo.box.x, cargo.box.y
        if not way_out:
            box = self.board.boxes[quarry.id] if quarry else self.box
            return box.x, box.y
        inner_x = min(max(x, 2 * SPACE), terrain.width - 2 * SPACE)
        inner_y = min(max(y, 2 * SPACE), terrain.depth - 2 * SPACE)
        exits = {
            "west": (-SPACE, inner_y),
            "east": (terrain.width + SPACE, inner_y),
            "north": (inner_x, -SPACE),
            "south": (inner_x, terrain.depth + SPACE),
        }
        if way_out in exits:
            return exits[way_out]
        return min(exits.values(), key=lambda point: abs(point[0] - x) + abs(point[1] - y))

    def _bearing_for(self, goal: Point) -> int:
        x, y = waypoint(self.board, self.unit, self.box, goal)
        return round(bearing(self.box, x, y))

    def _good_speed(self, cargo: Item | None, quarry: Unit | None) -> int:
        unit = self.unit
        if cargo:
            # Slow enough to stop beside it. Every move is a full space, whatever the speed.
            reach = self.box.half_length + self.board.numbers.reach_cm * CM
            moves_after_this = int((distance(self.box, cargo.box) - reach) // SPACE)
            return min(top_speed(unit), max(1, braking(unit) * (moves_after_this - 1)))
        if self.profile.legs:
            return min(top_speed(unit), FIGHTING_MPH) if quarry else top_speed(unit)
        close = quarry is not None and distance(self.box, self.board.boxes[quarry.id]) < CLOSE
        ground = damage_speed(self.choices.field.ump, self.board.ground_under(unit))
        wanted = min(FIGHTING_MPH if close else CRUISING_MPH, ground or CRUISING_MPH)
        return min(top_speed(unit), wanted)

    def _wants_to_ram(self) -> bool:
        """With nothing left to fire, a car or an HFV uses its weight."""
        contact, unit = self.choices.contact, self.unit
        target = contact.unit if contact else None
        if target is None or target.side == unit.side or target.out_of_fight or self.profile.ridden:
            return False
        return not has_usable_weapon(unit, self.turn) and not self.choices.why_not(RAM)

    def _drive(self) -> Order:
        choices, unit = self.choices, self.unit
        way_out, cargo = self._way_out(), self._cargo_to_fetch()
        driver = Driver(choices, way_out)
        clear = driver.can_go_straight()
        on_business = bool(way_out or cargo)
        if clear and not on_business and (attack := self._attack()):
            return attack.order
        if not on_business and self._wants_to_ram():
            return RAM
        if cargo and not choices.contact and self._reaches(cargo, moving=True):
            return self._first_legal(Order("brake", braking_in_hand(unit)))

        quarry = None if on_business else self._quarry()
        wanted = self._bearing_for(self._goal(way_out, cargo, quarry))
        # Fixed guns have to be pointed exactly. Arcs and exits do not.
        off_course = abs(wanted) > (1 if quarry and not self.profile.legs else 12)
        change = self._good_speed(cargo, quarry) - unit.speed
        if clear and change <= (-20 if off_course else -1) and braking_in_hand(unit) > 0:
            return Order("brake", min(-change, braking_in_hand(unit)))
        gain = min(change, speed_in_hand(unit)) if change > 0 else 0
        crawling = gain > 0 and unit.speed <= 20 and abs(wanted) < 30
        if not clear or (off_course and not crawling):
            return driver.turn_towards(wanted)
        if gain:
            return Order("accelerate", gain)
        if on_business and (attack := self._attack()):
            return attack.order
        return self._foul_the_road() or PASS

    def _foul_the_road(self) -> Order | None:
        """Lay a passive for an enemy that is close behind, or is coming the other way."""
        choices = self.choices
        for armament in self.unit.weapons:
            if armament.weapon.lays and armament.shots:
                for other in self.board.enemies_of(self.unit.side):
                    box = self.board.boxes[other.id]
                    along, across = offset(choices.after, box.x, box.y)
                    behind = -2 * CLOSE < along < -SPACE and abs(across) < 2 * SPACE
                    if behind and not other.out_of_fight:
                        return self._first_legal(Order("lay", mount=armament.mount))
        return None

    def _reaches(self, item: Item, moving: bool = False) -> bool:
        box = self.choices.after if moving else self.box
        return within(box, item.box, self.board.numbers.reach_cm * CM)

    def _from_rest(self) -> Order | None:
        unit = self.unit
        way_out, cargo = self._way_out(), self._cargo_to_fetch()
        if cargo and self._reaches(cargo):
            grabs = [Order("pick-up", item=cargo.id, mount=hand) for hand in hand_mounts(unit)]
            order = self._first_legal(Order("crouch"), *grabs)
            return None if order is PASS else order
        if unit.posture == "crouched":
            return Order("rise")
        if not unit.started_at_rest:
            return None
        if is_immobile(unit):
            stranded = self.profile.ridden and self._attack() is None
            return self._first_legal(Order("abandon")) if stranded else None
        if not way_out and not cargo and self.profile.legs and self._attack():
            return None
        quarry = self._quarry()
        wanted = self._bearing_for(self._goal(way_out, cargo, quarry))
        if self.choices.beneath:
            return self._first_legal(Order("move-off", speed_in_hand(unit)))
        return Driver(self.choices, way_out).move_off(wanted, self._good_speed(cargo, quarry))

    def _on_foot(self) -> Order:
        choices, ump = self.choices, self.choices.field.ump
        way_out = self._way_out()
        quarry = self._quarry()
        if not way_out and (attack := best_shot(choices, choices.gunnery())):
            if quarry and not quarry.profile.on_foot:
                # Back away from a vehicle while firing.
                theirs = self.board.boxes[quarry.id]
                away = round(bearing(self.box, theirs.x, theirs.y)) + 180
                retreat = replace(attack.order, action="walk", degrees=away % 360)
                if distance(self.box, theirs) < 2 * SPACE:
                    retreat = replace(retreat, cm=walking_allowance(ump, True))
                    return self._first_legal(retreat, attack.order)
            return attack.order
        wanted = self._bearing_for(self._goal(way_out, None, quarry))
        far = walking_allowance(ump, False)
        turns = (0, 30, -30, 60, -60, 90, -90, 135, -135)
        return self._first_legal(
            *(Order("walk", degrees=(wanted + t) % 360, cm=far) for t in turns)
        )
