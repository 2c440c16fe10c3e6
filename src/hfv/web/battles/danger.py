"""The danger at an order's ghost, as a page shows it. Lengths are centimetres."""

from fractions import Fraction
from itertools import groupby

from msgspec import Struct

from hfv.battle.cover import Cover
from hfv.battle.scenario import Scenario
from hfv.model.box import CM
from hfv.model.orders import Action, Order
from hfv.model.state import State
from hfv.referee.threats import Threat, danger_after
from hfv.web.battles.scene import Counter, counter_of


class Attacker(Struct, frozen=True):
    """An enemy's first attack, and how many it has time for."""

    unit: int
    name: str
    action: Action
    weapons: tuple[str, ...]
    turn: int
    phase: int
    origin: Counter
    at: Counter
    turns_first: bool
    attacks: int
    damage: Fraction  # on average, from them all


class Shelter(Struct, frozen=True):
    """A line of sight that is cut."""

    unit: int  # the enemy
    name: str
    behind: str  # the name of what is in the way
    legs_only: bool
    origin: Counter
    at: Counter
    cut: tuple[float, float]


class DangerThere(Struct, frozen=True):
    """Until it can move again. Damage leaves out what a critical or a fall may add."""

    attackers: list[Attacker]  # those that need not turn first, and then the worst first
    cover: list[Shelter]
    damage: Fraction  # on average, if all attack that need not turn first
    destroyed: Fraction


def danger_there(scenario: Scenario, state: State, order: Order) -> DangerThere:
    danger = danger_after(scenario, state, order)
    by_enemy = groupby(sorted(danger.threats, key=_enemy), _enemy)
    attackers = [_attacker(state.units[id].name, list(threats)) for id, threats in by_enemy]
    return DangerThere(
        sorted(attackers, key=lambda each: (each.turns_first, -each.damage)),
        [shelter_of(state, cover) for cover in danger.covers],
        danger.damage,
        danger.total.of_all,
    )


def _enemy(threat: Threat) -> int:
    return threat.enemy


def _attacker(name: str, threats: list[Threat]) -> Attacker:
    first = threats[0]
    loss = first.loss
    for threat in threats[1:]:
        loss = loss.then(threat.loss)
    return Attacker(
        first.enemy,
        name,
        "shoot" if first.weapons else first.order.action,
        first.weapons,
        first.turn,
        first.phase,
        counter_of(first.origin),
        counter_of(first.at),
        first.turns_first,
        len(threats),
        loss.mean,
    )


def shelter_of(state: State, cover: Cover) -> Shelter:
    origin, at, share = cover.origin, cover.at, cover.share
    cut = origin.x + (at.x - origin.x) * share, origin.y + (at.y - origin.y) * share
    return Shelter(
        cover.enemy,
        state.units[cover.enemy].name,
        cover.name,
        cover.legs_only,
        counter_of(origin),
        counter_of(at),
        (round(cut[0] / CM, 1), round(cut[1] / CM, 1)),
    )
