"""The numbers that the rules are played with, and what there is to say about each."""

from functools import cache
from typing import Any, Literal

import msgspec
from msgspec import Struct

from hfv.catalogue.reading import DATA, read_toml
from hfv.model.equipment import Source


class Numbers(Struct, frozen=True, rename="kebab"):
    """The values in force. data/numbers.toml has an entry for each."""

    falls_on: int
    hit_location: tuple[str, ...]
    aimed_shot_modifier: int
    legs_only_range: int
    controls_handling_loss: int
    arm_jam_turns: int
    frozen_leg_speed_divisor: int
    frozen_leg_stand_modifier: int
    hip_speed_loss: int
    hip_acceleration_divisor: int
    hip_stand_modifier: int
    foot_handling_loss: int
    destroyed_leg_max_speed: int
    destroyed_leg_acceleration: int
    destroyed_leg_braking: int
    destroyed_leg_stand_modifier: int
    close_combat_target: int
    punch_damage: int
    handless_punch_damage: int
    kick_damage: int
    reach_cm: int
    shoulder_arc: int
    body_arc: int
    leg_arc: int
    both_hands_arc: int
    arm_arc_across: int
    arm_arc_outward: int
    open_damage_speed: int
    rough_damage_speed: int
    soft_damage_speed: int
    off_road_handling_loss: int
    off_road_floor_damage: int
    burning_oil_damage: int
    explosive_spikes_damage: int
    upright_height: int
    upright_hips: int
    crouched_height: int
    crouched_hips: int
    vehicle_height: int
    pedestrian_height: int
    cover_height: int
    cover_cm: int
    pedestrian_counter_cm: int
    pedestrian_move_cm: int
    pedestrian_move_and_fire_cm: int
    pedestrian_to_be_hit: int
    serious_wound_skill_loss: int
    grave_wound_con_loss: int
    turret_weight: int
    turret_cost: int
    light_load_percent: int
    light_load_speed: int
    light_load_acceleration: int
    overload_percent: int
    overload_speed: int
    overload_acceleration: int
    overload_handling: int


class Row(Struct, frozen=True, forbid_unknown_fields=True):
    """The number is the lowest total that gives this outcome."""

    table: str
    outcome: str


class InEffect(Struct, frozen=True, forbid_unknown_fields=True):
    """The number is one key of one of a critical's effects."""

    critical: str
    which: dict[str, str]  # the effect's verb, and what it acts on
    key: Literal["by", "divide", "at-most"]
    negated: bool = False  # a loss of 5 is `by = -5`


class Number(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    key: str
    label: str  # reads well with the value and the unit after it
    group: str
    stock: int | tuple[str, ...]  # only hit-location is a list, and it has no bounds
    least: int = 0
    most: int = 0
    unit: Literal["", "mph", "cm", "ft", "spaces", "degrees", "turns", "dollars", "percent"] = ""
    source: Source
    # No rule reads some of them. They are written into a table or a critical instead.
    row: Row | None = None
    effect: InEffect | None = None

    def value_in(self, numbers: Numbers) -> int | tuple[str, ...]:
        value: int | tuple[str, ...] = getattr(numbers, self.key.replace("-", "_"))
        return value

    def said(self, value: int | tuple[str, ...]) -> str:
        """With its unit, such as "4 ft" or "$25,000"."""
        if isinstance(value, tuple):
            return "/".join(value).replace("-", " ")
        unit = self.unit.removesuffix("s") if value == 1 else self.unit
        forms = {"dollar": "${:,}", "percent": "{}%", "degree": "{}°"}
        return forms.get(self.unit.removesuffix("s"), f"{{:,}} {unit}").format(value).strip()


@cache
def known_numbers() -> dict[str, Number]:
    """By key, in the order in which to list them, with each group together."""
    entries = read_toml(DATA / "numbers.toml").items()
    return {key: msgspec.convert(entry | {"key": key}, Number) for key, entry in entries}


def stock_numbers() -> dict[str, Any]:
    return {key: number.stock for key, number in known_numbers().items()}
