"""Phases, and the order of play within one."""

from collections.abc import Callable
from typing import Final

from hfv.model.unit import Unit
from hfv.rules.characteristics import moves_in
from hfv.rules.umpire import Umpire

PEDESTRIAN_PHASE: Final = 0
LAST_PHASE: Final = 6

# How far ahead each of some tied units is; all the same if they head different ways.
Leads = Callable[[list[Unit]], list[int]]


def start_phase(unit: Unit, phase: int) -> None:
    # From its first phase without a move, one braking allowance has to last the rest of the turn.
    if unit.braked and (phase == 1 or unit.moved or moves_in(unit, phase)):
        unit.braked = 0
    unit.moved = unit.acted = unit.panicked = False
    unit.started_at_rest = phase == 1 and unit.speed == 0


def hold_those_who_stood(units: list[Unit], turn: int) -> None:
    """Standing is an HFV's only move of the turn, however fast a rule set lets it get up."""
    for unit in units:
        if unit.busy_turn == turn and unit.profile.legs and unit.posture == "upright":
            unit.moved = True


def turn_goes_on(units: list[Unit], phase: int) -> bool:
    """Whether another phase follows this one."""
    if phase == PEDESTRIAN_PHASE:
        return True
    for unit in units:
        if moves_in(unit, phase + 1):
            return phase < LAST_PHASE
    return False


def _ranked(units: list[Unit], ranks: list[int]) -> list[list[Unit]]:
    """Groups of equal rank, highest first."""
    groups: list[list[Unit]] = []
    found: list[int] = []  # the rank of each group
    for place, unit in enumerate(units):
        rank, at = ranks[place], 0
        while at < len(found) and found[at] > rank:
            at += 1
        if at < len(found) and found[at] == rank:
            groups[at].append(unit)
        else:
            found.insert(at, rank)
            groups.insert(at, [unit])
    return groups


def _rolled_off(ump: Umpire, units: list[Unit], table: str = "order-of-play") -> list[Unit]:
    if len(units) == 1:
        return units
    groups = _ranked(units, [-ump.throw(ump.tables[table], unit).total for unit in units])
    return [unit for tied in groups for unit in _rolled_off(ump, tied, "still-tied")]


def order_of_play(ump: Umpire, vehicles: list[Unit], leads: Leads) -> list[Unit]:
    """Fastest first, and the stationary last."""
    order = []
    for tied in _ranked(vehicles, [unit.speed for unit in vehicles]):
        if len(tied) == 1:
            order.append(tied[0])
        elif tied[0].speed:
            order += _highest_first(ump, tied, leads(tied))
        else:
            order += _rolled_off(ump, tied)
    return order


def _highest_first(ump: Umpire, units: list[Unit], ranks: list[int]) -> list[Unit]:
    return [unit for tied in _ranked(units, ranks) for unit in _rolled_off(ump, tied)]


def order_of_moving_off(ump: Umpire, vehicles: list[Unit], speeds: list[int]) -> list[Unit]:
    """By the speed that each has declared, whatever it could have reached."""
    return _highest_first(ump, vehicles, speeds)


def order_of_pedestrians(ump: Umpire, pedestrians: list[Unit]) -> list[Unit]:
    return _highest_first(ump, pedestrians, [unit.skill for unit in pedestrians])
