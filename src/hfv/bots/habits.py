"""The standard bot with one habit added, so that a playtest can ask whether the habit pays."""

from collections.abc import Callable
from typing import Final

from msgspec.structs import replace

from hfv.battle.choices import Choices
from hfv.battle.internals import own_choices
from hfv.battle.legal_orders import close_by
from hfv.battle.view import View
from hfv.board.geometry import bearing, distance, offset
from hfv.bots.attacks import best_attack
from hfv.bots.driving import Driver
from hfv.bots.missions import RACING, Mission, way_to
from hfv.bots.situation import Situation
from hfv.bots.standard import StandardBot
from hfv.bots.style import STANDARD, Style
from hfv.model.box import SPACE
from hfv.model.equipment import SIDES
from hfv.model.orders import PASS, RAM, Order
from hfv.model.unit import Unit

# From the unit's situation and the standard bot's order, the orders to try before that one.
Habit = Callable[[Choices, Order], list[Order]]

LINING_UP_DISTANCE: Final = 6 * SPACE
CHARGING_MPH: Final = 40  # any faster, and a head-on ram with a walking HFV may not be chosen
RECKLESS: Final = Style(wariness=0.0, thrift=STANDARD.thrift, resolve=1.0, practised=True)
# One that cannot close the range has little to save its ammunition for.
UNSPARING: Final = Style(wariness=0.0, thrift=STANDARD.thrift / 2, resolve=1.0, practised=True)


class WithHabit:
    def __init__(self, habit: Habit) -> None:
        self._habit = habit
        self._standard = StandardBot()

    def choose(self, view: View) -> Order:
        usual, choices = self._standard.choose(view), own_choices(view)
        assert choices
        if choices.deploying or choices.only_eject or usual.action == "eject":
            return usual
        for order in self._habit(choices, usual):
            if not choices.why_not(order):
                return order
        return usual


def _aimed(usual: Order, *locations: str) -> list[Order]:
    return [replace(usual, aim=each) for each in locations] if usual.mount and _fires(usual) else []


def _fires(order: Order) -> bool:
    return order.target is not None and order.action in ("shoot", "walk")


def aims_at_legs(choices: Choices, usual: Order) -> list[Order]:
    """Always at one leg, until that one is destroyed."""
    if usual.target is None:
        return []
    gone = "left" in choices.board.units[usual.target].destroyed_legs
    return _aimed(usual, "right-leg" if gone else "left-leg")


def aims_at_body(choices: Choices, usual: Order) -> list[Order]:
    return _aimed(usual, "body")


def kicks(choices: Choices, usual: Order) -> list[Order]:
    """Whenever an enemy is in reach."""
    return [Order("kick", target=target.id) for target in close_by(choices)]


def punches(choices: Choices, usual: Order) -> list[Order]:
    return [
        Order("punch", target=target.id, side=side)
        for target in close_by(choices)
        for side in SIDES
    ]


def _nearest_hfv(choices: Choices) -> Unit | None:
    nearest, least = None, 1e9
    for other in choices.board.enemies_of(choices.unit.side):
        if other.profile.legs and other.posture == "upright" and not other.out_of_fight:
            away = distance(choices.box, choices.board.boxes[other.id])
            if away < least:
                nearest, least = other, away
    return nearest


def _charge(choices: Choices, hfv: Unit) -> Order:
    """Straight at it, firing on the way."""
    now = Situation(choices, RECKLESS)
    mission = Mission("fight", way_to(now, now.where_next(hfv)), CHARGING_MPH, RACING)
    mission.quarry, mission.charging = hfv, True
    driver = Driver(now, mission)
    return driver.on_the_move() if choices.moving else driver.from_rest(None)


def rams(choices: Choices, usual: Order) -> list[Order]:
    """Charges the nearest upright HFV, and rams whenever the rules allow."""
    hfv, unit = _nearest_hfv(choices), choices.unit
    if hfv is None or unit.profile.on_foot:
        return []
    if choices.between_legs or (choices.contact is not None and choices.contact.unit is hfv):
        return [RAM]
    return [_charge(choices, hfv)] if choices.moving or unit.started_at_rest else []


def rides_through(choices: Choices, usual: Order) -> list[Order]:
    """A bike that finds itself before or behind an HFV goes between its legs, and not round."""
    if not choices.unit.profile.ridden or not choices.moving or choices.contact:
        return []
    if choices.between_legs:
        return [PASS]
    hfv = _nearest_hfv(choices)
    if hfv is None:
        return []
    box = choices.board.boxes[hfv.id]
    along, across = offset(box, choices.box.x, choices.box.y)
    in_line = 2 * abs(across) < abs(along) < LINING_UP_DISTANCE
    heading_in = abs(bearing(choices.box, box.x, box.y)) < 60
    if not in_line or not heading_in:
        return []
    # A rider who has used an action may not try, and the HFV may be the one to close the gap.
    return [PASS] if abs(along) < 3 * SPACE else [_charge(choices, hfv)]


def never_steers(choices: Choices, usual: Order) -> list[Order]:
    """It only attacks, and stands up. It turns only where the rules forbid it to ram."""
    if choices.unit.posture == "fallen":
        return [Order("stand-up"), PASS]
    attack = None if choices.contact else best_attack(Situation(choices, UNSPARING))
    return [*([attack.order] if attack else []), PASS, RAM]


HABITS: Final[dict[str, Habit]] = {
    "aims-at-legs": aims_at_legs,
    "aims-at-body": aims_at_body,
    "kicks": kicks,
    "punches": punches,
    "rams": rams,
    "rides-through": rides_through,
    "never-steers": never_steers,
}


def with_habit(name: str) -> Callable[[int], WithHabit]:
    """For the roster, which makes a bot from a seed."""
    return lambda seed: WithHabit(HABITS[name])
