"""Whether an order is legal for the unit that is to act, and if not, why not."""

from functools import lru_cache
from typing import Any, Final

from msgspec import ValidationError, convert
from msgspec.structs import asdict, astuple
from mypy_extensions import mypyc_attr

from hfv.battle.field import Field
from hfv.battle.passages import is_entangled
from hfv.battle.placing import why_not_deploy
from hfv.battle.walking import path_of, why_not_walk
from hfv.board.board import Contact
from hfv.board.geometry import TOUCH, degrees_apart, extent, gap, offset, overlap, within
from hfv.board.gunnery import Gunnery
from hfv.board.routes import Route, drift_route, end_of, straight, turn_route, u_turn_route
from hfv.errors import unknown
from hfv.model.box import CM, LANE, SPACE, Box, advanced
from hfv.model.equipment import SIDES
from hfv.model.orders import PASS, Order
from hfv.model.unit import Unit
from hfv.rules import actions
from hfv.rules.hands import why_not_hold
from hfv.rules.moving.driving import FASTEST_U_TURN, SHARPEST_TURN
from hfv.rules.rams.impacts import Angle
from hfv.rules.rams.ramming import classify, combined_factor, may_be_chosen
from hfv.rules.rams.sideswipes import why_not_sideswipe
from hfv.rules.shooting.close_combat import why_not_kick, why_not_punch, why_not_step_on
from hfv.rules.shooting.passives import why_not_lay
from hfv.sequence.orders import MANOEUVRES, STARTS, manoeuvre_of, start_speed, weapon_on

_STEERING = ("manoeuvre", "degrees", "side")
_FIRING = ("mount", "target", "aim")
FIELDS: Final[dict[str, tuple[str, ...]]] = {
    **dict.fromkeys(("pass", "ram", "abandon", "crouch", "rise", "eject", "concede"), ()),
    **dict.fromkeys(("accelerate", "brake", "stand-up"), ("mph",)),
    **dict.fromkeys(("drift", "u-turn", "dodge"), ("side",)),
    **dict.fromkeys(("sideswipe", "kick", "step-on"), ("target",)),
    **dict.fromkeys((*actions.LAYING, "put-down"), ("mount",)),
    "turn": ("degrees",),
    "move-off": ("mph", *_STEERING),
    "reverse": _STEERING,
    "push": _STEERING,
    "shoot": _FIRING,
    "walk": ("degrees", "cm", *_FIRING),
    "punch": ("target", "side"),
    "pick-up": ("item", "mount"),
    "deploy": ("x", "y", "degrees"),
}


def why_malformed(order: object) -> str:
    if not isinstance(order, Order):
        return f"an order is an Order, such as Order('pass'), not {type(order).__name__}"
    try:
        return _why_malformed(*astuple(order))
    except TypeError:
        return "each field of an order is a number, a name or None"


@lru_cache(maxsize=4096, typed=True)  # typed, or 5.0 would pass for 5
def _why_malformed(*fields: Any) -> str:
    if fields[0] not in FIELDS:
        return unknown("action", str(fields[0]), FIELDS)
    order = Order(*fields)
    try:
        convert(asdict(order), Order)
    except ValidationError as error:
        return f"the order is malformed: {error}"
    # A field that the action does not take is a mistake, not something to ignore.
    blank = asdict(PASS)
    for name, value in asdict(order).items():
        if name != "action" and value != blank[name] and name not in FIELDS[order.action]:
            return f"the action {order.action!r} takes no {name!r}"
    if order.action in STARTS:
        if order.degrees and order.manoeuvre != "turn":
            return "'degrees' needs the manoeuvre 'turn'"
        if order.side and order.manoeuvre not in ("drift", "u-turn"):
            return "'side' needs the manoeuvre 'drift' or 'u-turn'"
    return ""


def _route_of(order: Order, box: Box) -> Route | None:
    manoeuvre = manoeuvre_of(order)
    if manoeuvre is None:
        return None
    direction = -1 if order.action == "reverse" else 1
    if manoeuvre == "turn":
        return turn_route(box, order.degrees, direction)
    if manoeuvre == "drift":
        return drift_route(box, order.side or "left", direction)
    if manoeuvre == "u-turn":
        return u_turn_route(box, order.side or "left", direction)
    return turn_route(box, 180)


def name_of(contact: Contact) -> str:
    return contact.unit.name if contact.unit else contact.piece.name if contact.piece else ""


@mypyc_attr(free_list_len=1)
class Choices:
    """Measures the unit's situation once, for every question asked before its order comes."""

    def __init__(self, field: Field, unit: Unit) -> None:
        self.field = field
        self.board = field.board
        self.unit = unit
        self.box = self.after = self.board.boxes[unit.id]  # `after`: past any compulsory advance
        self.moving = actions.is_due_to_move(unit, field.ump.phase)
        self.deploying = field.ump.turn == 0
        self.contact: Contact | None = None  # what that advance would ram
        self.between_legs = False  # whether it starts a pass between legs
        if self.moving:
            leg = straight(self.box, self.box.heading)
            self.contact, self.between_legs = self.board.obstruction(unit, leg)
            self.after = end_of(leg)
        self.only_eject = actions.may_only_eject(unit, field.ump.phase)  # or pass
        self.beneath = (
            bool(field.state.passages) and unit.profile.ridden and is_entangled(field, unit)
        )
        self._gunnery: Gunnery | None = None
        self._routed: tuple[Order, Route | None] = PASS, None
        self._approved: Order | None = None  # a bot asks about an order, and then gives it

    def gunnery(self, box: Box | None = None) -> Gunnery:
        """From where it will stand when it fires."""
        box = box or self.after
        if self._gunnery is None or not self._gunnery.box.is_same(box):
            self._gunnery = Gunnery(self.board, self.unit, box, self.field.ump.turn)
        return self._gunnery

    def forget_gunnery(self) -> None:
        self._gunnery = None

    def route(self, order: Order) -> Route | None:
        """Of the order's manoeuvre, if it has one."""
        if order is not self._routed[0]:
            self._routed = order, _route_of(order, self.box)
        return self._routed[1]

    def start_contact(self, order: Order) -> Contact | None:
        """What moving off or reversing in a straight line would ram."""
        distance = -SPACE if order.action == "reverse" else SPACE
        return self.board.obstruction(self.unit, straight(self.box, self.box.heading, distance))[0]

    def refusal(self, order: Any) -> str:
        """`why_not`, for an order from outside, which may not even be well formed."""
        known = order is PASS or (order is not None and order is self._approved)
        return ("" if known else why_malformed(order)) or self.why_not(order)

    def why_not(self, order: Order) -> str:
        """The reason, or an empty string if the order is legal."""
        why = "" if order is self._approved else self._why_not(order)
        if not why:
            self._approved = order
        return why

    def _why_not(self, order: Order) -> str:
        action, unit = order.action, self.unit
        if action == "concede":
            return ""
        if self.deploying:
            return why_not_deploy(self.field, unit, order)
        if self.only_eject:
            barred = action not in ("eject", "pass")
            return (
                f"it is {actions.plight_of(unit)}, so it can only eject or pass" if barred else ""
            )
        if why := actions.why_not(self.field.ump, unit, order):
            return why
        if self.beneath and (action not in ("pass", "ram", "move-off") or order.manoeuvre):
            return "between an HFV's legs it can only go straight on"
        if action in MANOEUVRES or order.manoeuvre:
            return self._why_not_manoeuvre(order)
        if action == "ram":
            return self._why_not_ram()
        if action in STARTS:
            contact = self.start_contact(order)
            return self._why_must_avoid(contact, start_speed(order)) if contact else ""
        if self.contact:
            return f"{name_of(self.contact)} is in the way: manoeuvre, or ram it"
        if action == "pass":
            return ""
        if self.between_legs and unit.profile.ridden:
            return "going between an HFV's legs must be a plain move"
        return self.why_not_from(self.after, order)

    def why_not_from(self, box: Box, order: Order) -> str:
        """The part of an order that comes after the advance, made from this spot."""
        action, unit = order.action, self.unit
        if action == "walk":
            if why := why_not_walk(self.field, unit, order):
                return why
            if order.mount is None and order.target is None:
                return ""
            return self._why_not_shoot(end_of(path_of(self.field, unit, order)), order)
        if action == "shoot":
            return self._why_not_shoot(box, order)
        if action in actions.LAYING:
            index = weapon_on(self.unit, order.mount)
            if index is None:
                return self._no_weapon(order)
            turn = self.field.state.turn
            return why_not_lay(unit, unit.weapons[index], action, turn, self.moving)
        if action in actions.CLOSE_COMBAT:
            return self._why_not_strike(box, order)
        if action == "sideswipe":
            return self._why_not_sideswipe(box, order)
        if action == "pick-up":
            return self._why_not_pick_up(order)
        if action == "crouch" and is_entangled(self.field, unit):
            return "it cannot crouch over a bike or pedestrian"
        return ""

    def _no_weapon(self, order: Order) -> str:
        mounts = ", ".join(each.mount for each in self.unit.weapons) or "none"
        return f"it has no weapon on the mount {order.mount!r}; its armed mounts are: {mounts}"

    def _target(self, order: Order) -> Unit | str:
        if order.target is None or not 0 <= order.target < len(self.board.units):
            return "it needs a target: the id of a unit"
        target = self.board.units[order.target]
        ours, theirs = self.unit.side, target.side
        if theirs == ours:
            return f"{target.name} is on its own side"
        if self.board.are_friends(ours, theirs):
            return f"{target.name} is an ally"
        if ours in self.field.state.beaten:
            return "its side is running, and makes no attacks"
        if target.gone == "reserve":
            return f"{target.name} has yet to arrive"
        return (
            f"{target.name} is out of the fight" if target.gone or target.out_of_fight else target
        )

    def _why_not_manoeuvre(self, order: Order) -> str:
        route = self.route(order)
        assert route
        if self.field.state.passages and is_entangled(
            self.field, self.unit, with_pedestrians=False
        ):
            return "it cannot manoeuvre with a bike between its legs"
        if contact := self.board.blocker(self.unit, route):
            return f"{name_of(contact)} is in the way of that manoeuvre"
        if manoeuvre_of(order) == "drift":
            for other in self.board.vehicles:
                due = other is not self.unit and actions.is_due_to_move(
                    other, self.field.state.phase
                )
                if due and overlap(route.end, advanced(self.board.boxes[other.id])):
                    return f"it would cut up {other.name}, which has yet to move"
        return ""

    def way_round(self, mph: int) -> Order | None:
        """The gentlest manoeuvre that avoids a collision, at this speed."""
        if self.beneath:
            return None
        turns = [
            Order("turn", degrees=way * degrees)
            for degrees in range(1, SHARPEST_TURN + 1)
            for way in (1, -1)
        ]
        drifts = [Order("drift", side=side) for side in SIDES]
        u_turns = [Order("u-turn", side=side) for side in SIDES if mph <= FASTEST_U_TURN]
        for order in drifts + turns + u_turns:
            if not self._why_not_manoeuvre(order):
                return order
        return None

    def _why_not_ram(self) -> str:
        contact = self.contact
        if self.between_legs and self.unit.profile.ridden:
            contact = self.board.first_contact(self.unit, straight(self.box, self.box.heading))
        if contact is None:
            return "there is nothing in its way to ram"
        return self._why_must_avoid(contact, self.unit.speed)

    def _why_must_avoid(self, contact: Contact, mph: int) -> str:
        target = contact.unit
        kind: Angle = "head-on" if target is None else self.ram_kind(contact, target)
        if may_be_chosen(mph, target, kind) or self.way_round(mph) is None:
            return ""
        return (
            f"a {kind} ram with {name_of(contact)} at a combined speed factor of "
            f"{combined_factor(mph, target, kind)} is allowed only if no manoeuvre avoids it"
        )

    def ram_kind(self, contact: Contact, target: Unit) -> Angle:
        touching = advanced(self.box, SPACE * contact.share)
        return classify(
            self.unit, target, self.board.impact(touching, self.box.heading, target).angle
        )

    def _why_not_shoot(self, box: Box, order: Order) -> str:
        index, target = weapon_on(self.unit, order.mount), self._target(order)
        if index is None:
            return self._no_weapon(order)
        if isinstance(target, str):
            return target
        volley = self.gunnery(box).volley(index, target, order.aim)
        return volley if isinstance(volley, str) else ""

    def _why_not_strike(self, box: Box, order: Order) -> str:
        target, turn = self._target(order), self.field.state.turn
        if isinstance(target, str):
            return target
        theirs, reach = self.board.boxes[target.id], self.board.numbers.reach_cm
        if not within(box, theirs, reach * CM):
            return f"{target.name} is more than {reach} cm away"
        if offset(box, theirs.x, theirs.y)[0] + extent(box, theirs)[0] <= TOUCH:
            return f"{target.name} is behind it"
        if order.action == "kick":
            return why_not_kick(self.unit)
        if order.action == "step-on":
            height, highest = (
                self.board.outline_of(target).height,
                self.board.numbers.step_on_height,
            )
            return why_not_step_on(self.unit, target, height, turn, highest)
        if not order.side:
            return "a punch needs a side, left or right"
        return why_not_punch(self.unit, order.side, target, turn)

    def _why_not_sideswipe(self, box: Box, order: Order) -> str:
        target = self._target(order)
        if isinstance(target, str):
            return target
        if why := why_not_sideswipe(self.unit, target):
            return why
        theirs = self.board.boxes[target.id]
        if self.unit.profile.ridden:
            alongside = degrees_apart(box.heading, theirs.heading) < 45 and overlap(box, theirs)
            return "" if alongside else "the two bikes must overlap, and be going the same way"
        along, across = offset(box, theirs.x, theirs.y)
        level = abs(along) < box.half_length + extent(box, theirs)[0] - TOUCH
        beside = level and abs(across) > box.half_width and not overlap(box, theirs)
        if not beside or gap(box, theirs) >= LANE - TOUCH:
            return f"the advance must end beside {target.name}, less than 2 cm from it"
        return ""

    def _why_not_pick_up(self, order: Order) -> str:
        item = next((item for item in self.field.state.items if item.id == order.item), None)
        if item is None:
            return "there is no such item on the table"
        if not within(self.box, item.box, self.board.numbers.reach_cm * CM):
            return f"the item is more than {self.board.numbers.reach_cm} cm away"
        return why_not_hold(self.unit, item.thing, order.mount or "", self.field.state.turn)
