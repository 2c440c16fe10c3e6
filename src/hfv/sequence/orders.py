"""What an order amounts to, whoever gives it."""

from typing import Final

from hfv.model.orders import Order
from hfv.model.unit import Unit
from hfv.rules.moving.driving import PUSH_SPEED, REVERSE_SPEED

MANOEUVRES: Final = ("turn", "drift", "u-turn")
STARTS: Final = ("move-off", "reverse", "push")


def manoeuvre_of(order: Order) -> str | None:
    action = order.action
    return action if action in MANOEUVRES else order.manoeuvre


def start_speed(order: Order) -> int:
    return {"reverse": REVERSE_SPEED, "push": PUSH_SPEED}.get(order.action, order.mph)


def weapon_on(unit: Unit, mount: str | None) -> int | None:
    """The index of the first weapon on a mount."""
    for index, armament in enumerate(unit.weapons):
        if armament.mount == mount:
            return index
    return None
