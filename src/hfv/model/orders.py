"""What a player tells a unit to do."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from hfv.model.equipment import Side

Action = Literal[
    "pass",
    "accelerate",
    "brake",
    "turn",
    "drift",
    "u-turn",
    "dodge",
    "ram",
    "sideswipe",
    "move-off",
    "reverse",
    "push",
    "abandon",
    "eject",
    "shoot",
    "lay",
    "dummy",
    "lock-on",
    "switch-off",
    "crouch",
    "rise",
    "pick-up",
    "put-down",
    "punch",
    "kick",
    "step-on",
    "stand-up",
    "walk",
    "deploy",
    "concede",
]
Manoeuvre = Literal["turn", "drift", "u-turn", "turn-about"]
Coordinate = Annotated[int, Meta(ge=-10_000, le=10_000)]  # well past any table


class Order(
    Struct,
    frozen=True,
    omit_defaults=True,
    repr_omit_defaults=True,
    forbid_unknown_fields=True,
    gc=False,
):
    """One unit's choice for one phase. docs/orders.md lists the fields that each action takes."""

    action: Action
    mph: int = 0
    degrees: int = 0  # of a turn, clockwise; to walk or deploy, the compass heading
    side: Side | None = None
    manoeuvre: Manoeuvre | None = None  # added to a move-off, reverse or push
    mount: str | None = None
    target: int | None = None  # a unit's id
    aim: Annotated[str, Meta(max_length=80)] | None = None  # one of the target's locations
    item: int | None = None
    cm: int = 0
    x: Coordinate = 0  # where to deploy, in centimetres
    y: Coordinate = 0


PASS = Order("pass")
RAM = Order("ram")
