"""The numbers that the rules are played with, and what there is to say about each."""

from collections.abc import Container, Mapping
from functools import cache
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from hfv.catalogue.reading import DATA, read_toml
from hfv.model.bounds import Source
from hfv.model.effects import Critical, Effect


class Numbers(Struct, frozen=True, rename="kebab"):
    """The values in force. data/numbers.toml has an entry for each."""

    falls_on: int
    fall_check_dice: int
    fall_hits: int
    fall_damage_modifier: int
    fall_speed_divisor: int
    control_test_falls_on: int
    stays_down_on: int
    stand_roll_dice: int
    standing_speed_factor: int
    hfv_counter_length: int
    hfv_counter_width: int
    step_over_height: int
    step_across_width: int
    step_on_height: int
    soft_ground_handling_loss: int
    soft_ground_acceleration_divisor: int
    hfv_debris_limit: int
    hfv_sand_limit: int
    bike_through_modifier: int
    bike_through_step: int
    bike_rams_on: int
    pedestrian_through_step: int
    pedestrian_through_dice: int
    pedestrian_always_fails: int
    pedestrian_always_saves: int
    overtaking_roll_turns: int
    overtaking_roll_phase: int
    most_off_parallel: int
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
    trials_grant: int
    trials_rounds: int
    trials_force_limit: int
    founder_pilot_skill: int
    founder_driver_skill: int
    untrained_skill: int
    confidence_start: int
    confidence_most: int
    confidence_easy: int
    confidence_even: int
    confidence_hard: int
    confidence_lost: int
    confidence_rest: int
    confidence_relief: int
    confidence_to_adopt: int
    job_pay_easy: int
    job_pay_even: int
    job_pay_hard: int
    job_pay_per_round: int
    job_lost_percent: int
    job_bonus_percent: int
    job_bonus_chance: int
    turns_road_block: int
    turns_depot: int
    turns_convoy: int
    turns_cargo: int
    turns_block: int
    turns_hunt: int
    turns_finale: int
    block_turns_held: int
    road_block_points: int
    depot_points: int
    depot_worth_a_point: int
    opposition_start: int
    opposition_per_round: int
    opposition_easy: int
    opposition_hard: int
    opposition_road_block: int
    opposition_depot: int
    opposition_convoy: int
    opposition_cargo: int
    opposition_block: int
    opposition_hunt: int
    opposition_finale: int
    enemy_runs_at: int
    enemy_returns: int
    bounty_skill_2: int
    bounty_skill_3: int
    bounty_skill_4: int
    bounty_skill_5: int
    bounty_skill_6: int
    mileage_skill_3: int
    mileage_skill_4: int
    mileage_skill_5: int
    mileage_skill_6: int
    injury_rounds: int
    cybernetic_arm: int
    cybernetic_leg: int
    ko_rounds: int
    cockpit_ko_kills: int
    novice_cost: int
    veteran_cost: int
    veteran_skill_3_on: int
    veteran_pilot_on: int
    wage: int
    repair_point: int
    repair_vehicle_critical: int
    repair_hfv_point: int
    repair_hfv_part: int
    repair_hfv_joint: int
    repair_hfv_engine: int
    repair_hfv_leg: int
    repair_hfv_other: int
    workshop_points: int
    workshop_criticals: int
    overtime_percent: int
    reload_percent: int
    resale_percent: int
    resale_die_percent: int
    salvage_wreck_cost: int
    salvage_cost: int
    salvage_limit: int
    recovery_hfv: int
    recovery_vehicle: int
    rebuild_rounds: int
    rebuild_percent: int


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

    def is_in(self, effect: Effect) -> bool:
        return all(getattr(effect, verb) == what for verb, what in self.which.items())


class Number(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    key: str
    label: str  # reads well with the value and the unit after it
    group: str
    stock: int | tuple[str, ...]  # only hit-location is a list, and it has no bounds
    least: int = 0
    most: int = 0
    unit: Literal["", "mph", "cm", "ft", "spaces", "degrees", "turns", "dollars", "percent"] = ""
    source: Source
    # No rule reads some of them. They are written into a table, a critical or a profile.
    row: Row | None = None
    dice: str = ""  # the table that is rolled with this many
    effect: InEffect | None = None
    profile: str = ""  # a field of the HFV's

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


@cache
def bounded_numbers() -> type[Struct]:
    """`Numbers` with each one's bounds in its type, to check what users write."""
    kinds = [
        (key.replace("-", "_"), Annotated[int, Meta(ge=each.least, le=each.most)])
        if isinstance(each.stock, int)
        else (key.replace("-", "_"), Any)
        for key, each in known_numbers().items()
    ]
    return msgspec.defstruct("Numbers", kinds, rename="kebab")


def stock_numbers() -> dict[str, Any]:
    return {key: number.stock for key, number in known_numbers().items()}


def criticals_under(
    numbers: Numbers, keys: Container[str], criticals: Mapping[str, Critical]
) -> dict[str, Critical]:
    """The criticals, with these of the numbers written into their effects."""
    under = dict(criticals)
    for number in (each for key, each in known_numbers().items() if key in keys):
        if (at := number.effect) and isinstance(value := number.value_in(numbers), int):
            critical = under[at.critical]
            effects = tuple(_written_in(each, at, value) for each in critical.effects)
            under[critical.id] = replace(critical, effects=effects)
    return under


def _written_in(effect: Effect, at: InEffect, value: int) -> Effect:
    if not at.is_in(effect):
        return effect
    return replace(effect, **{at.key.replace("-", "_"): -value if at.negated else value})
