"""What one side is allowed to know. Lengths are centimetres."""

from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from hfv.battle.choices import Choices
from hfv.battle.field import Field
from hfv.battle.legal_orders import legal_orders
from hfv.battle.scoreboard import SideScore, score_of
from hfv.model.armour import Plating
from hfv.model.box import CM
from hfv.model.equipment import SIDES, Armament, Cargo
from hfv.model.orders import Order
from hfv.model.state import State
from hfv.model.unit import Unit, criticals_of
from hfv.narration.conditions import conditions
from hfv.rules import characteristics as current
from hfv.rules.ejecting import has_ejected
from hfv.rules.hands import name_of, why_arm_is_useless
from hfv.rules.shooting.weapons import why_broken, why_unusable


class WeaponView(Struct, frozen=True):
    mount: str
    weapon: str
    name: str
    facing: str
    link: str
    shots: int | None  # None for a laser, and for another side's passive
    damaged: bool
    jammed: bool
    locked_on: bool
    why_unusable: str
    ammunition: str  # the id of a special round
    double_load: bool


class UnitView(Struct, frozen=True):
    id: int
    name: str
    side: str  # empty for a breakable object
    kind: str
    chassis: str
    x: float
    y: float
    heading: int
    speed: int
    points: int
    full_points: int
    increments: tuple[int, ...]
    armour: int  # the chassis's, all round; `extra_armour` is on top of it
    max_speed: int
    acceleration: int
    braking: int
    handling: int
    skill: int
    posture: str
    out_of_control: bool
    wrecked: bool
    out_of_fight: bool
    gone: str | None
    weapons: tuple[WeaponView, ...]
    cargo: tuple[str, ...]
    criticals: tuple[tuple[str, str], ...]  # where, and what part
    conditions: tuple[str, ...]
    disabled_parts: tuple[str, ...]  # an HFV's locations that are out of use
    extra_armour: tuple[Plating, ...]
    systems: tuple[str, ...]  # their ids
    ejected: bool  # its crew got out alive


class MarkerView(Struct, frozen=True):
    id: int
    kind: str | None  # None while it is face down and somebody else's
    face_up: bool
    side: str
    x: float
    y: float
    heading: int


class ItemView(Struct, frozen=True):
    id: int
    name: str
    is_cargo: bool
    x: float
    y: float


class ZoneView(Struct, frozen=True):
    name: str
    x: float
    y: float
    radius: float
    points: int


class View:
    """A window on a battle for one side, or for a spectator. Take a new one after each order."""

    def __init__(self, field: Field, choices: Choices | None, side: str | None) -> None:
        state = field.state
        self.side = side
        self.turn = state.turn
        self.phase = state.phase
        self._field = field
        self._choices = choices
        self._taken_at = state.activations

    @property
    def acting(self) -> UnitView | None:
        """The unit that needs an order, whoever's it is."""
        return self._describe(self._choices.unit) if self._choices else None

    @property
    def units(self) -> list[UnitView]:
        """In order of id."""
        return [self._describe(unit) for unit in self._field.state.units]

    @property
    def markers(self) -> list[MarkerView]:
        return [
            MarkerView(
                marker.id,
                marker.kind if marker.face_up or marker.side == self.side else None,
                marker.face_up,
                marker.side,
                marker.box.x / CM,
                marker.box.y / CM,
                marker.box.heading,
            )
            for marker in self._field.state.markers
        ]

    @property
    def items(self) -> list[ItemView]:
        return [
            ItemView(
                item.id,
                name_of(item.thing),
                isinstance(item.thing, Cargo),
                item.box.x / CM,
                item.box.y / CM,
            )
            for item in self._field.state.items
        ]

    @property
    def zones(self) -> list[ZoneView]:
        """The areas to hold."""
        zones = self._field.scenario.plan.zones
        return [ZoneView(zone.name, *zone.at, zone.radius, zone.points) for zone in zones]

    @property
    def score(self) -> list[SideScore]:
        """How each side stands with its goal."""
        return score_of(self._field.scenario, self._field.state)

    @property
    def table(self) -> tuple[float, float]:
        """Its width and depth."""
        table = self._field.scenario.plan.table
        return table.width, table.depth

    def legal_orders(self) -> list[Order]:
        """None unless it is this side's turn to act."""
        choices = self._own_choices()
        return legal_orders(choices) if choices else []

    def why_not(self, order: Order) -> str:
        """Why an order is illegal, or an empty string if it is legal."""
        if self._taken_at != self._field.state.activations:
            return "this view is out of date; take a new one after each order"
        choices = self._own_choices()
        return choices.refusal(order) if choices else "it is not this side's turn to act"

    def _own_choices(self) -> Choices | None:
        choices = self._choices
        return choices if choices and choices.unit.side == self.side else None

    def _describe(self, unit: Unit) -> UnitView:
        box = self._field.state.boxes[unit.id]
        return describe(
            unit, self.turn, unit.side == self.side, box.x / CM, box.y / CM, box.heading
        )


def describe(
    unit: Unit, turn: int, own: bool, x: float = 0, y: float = 0, heading: int = 0
) -> UnitView:
    """A unit's record sheet. Another side's passives keep their secrets."""
    return UnitView(
        unit.id,
        unit.name,
        unit.side,
        unit.kind,
        unit.design.chassis,
        x,
        y,
        heading,
        unit.speed,
        unit.points,
        unit.design.points,
        unit.design.increments,
        unit.armour,
        current.top_speed(unit),
        current.acceleration(unit),
        current.braking(unit),
        current.handling(unit),
        unit.skill,
        unit.posture,
        unit.out_of_control,
        unit.wrecked,
        unit.out_of_fight,
        unit.gone,
        tuple(_describe_weapon(unit, armament, max(turn, 1), own) for armament in unit.weapons),
        tuple(cargo.name for cargo in unit.cargo),
        tuple((critical.where, critical.part) for critical in criticals_of(unit)),
        tuple(conditions(unit, turn)),
        (
            *(f"{side}-leg" for side in unit.destroyed_legs),
            *(f"{side}-arm" for side in SIDES if why_arm_is_useless(unit, side, max(turn, 1))),
        ),
        unit.design.plating,
        tuple(system.id for system in unit.design.systems),
        has_ejected(unit),
    )


def _describe_weapon(unit: Unit, armament: Armament, turn: int, own: bool) -> WeaponView:
    weapon = armament.weapon
    secret = bool(weapon.lays) and not own
    return WeaponView(
        armament.mount,
        weapon.id,
        weapon.name,
        "rear" if armament.rear else "front",
        armament.link,
        None if secret or weapon.laser else armament.shots,
        armament.damaged,
        armament.jammed,
        armament.locked_on and not secret,
        (why_broken if secret else why_unusable)(unit, armament, turn),
        armament.ammunition,
        armament.double_load,
    )


def without_secrets(state: State, side: str | None) -> State:
    """A copy to look ahead in: unknown markers are dummies, and others' layers are full and off."""
    state = state.copy()
    state.dice_rolled = 0
    state.markers = tuple(
        marker if marker.face_up or marker.side == side else replace(marker, kind="dummy")
        for marker in state.markers
    )
    for unit in state.units:
        if unit.side != side:
            unit.weapons = tuple(
                replace(each, shots=each.weapon.shots, locked_on=False)
                if each.weapon.lays
                else each
                for each in unit.weapons
            )
    return state


class Bot(Protocol):
    """Anything with this one method can play a side."""

    def choose(self, view: View) -> Order: ...
