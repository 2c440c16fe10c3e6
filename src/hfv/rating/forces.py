"""What a force is worth against the force that it faces.

One sum for every enemy cannot be fair: at the same overall worth HFVs and cars are level, yet bikes
beat HFVs and lose to cars. So each design has a worth against each kind of unit.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from hfv.model.equipment import Kind

KIND_NAMES: dict[Kind, str] = {
    "hfv": "HFVs",
    "car": "cars",
    "bike": "bikes",
    "pedestrian": "people on foot",
}
FOR_MIXING = 0.1  # fitted to battles: a force of several kinds wins as if it were this much larger


class Worths(NamedTuple):
    """Of one unit. Its overall worth serves against a kind that is not listed."""

    kind: Kind
    overall: float
    against: Mapping[Kind, float]


def main_kind(force: Sequence[Worths]) -> Kind:
    """The one that makes up the most of its overall worth."""
    return max(
        sorted({unit.kind for unit in force}),
        key=lambda kind: sum(unit.overall for unit in force if unit.kind == kind),
    )


def force_worth(force: Sequence[Worths], enemy: Kind) -> float:
    """Against a force of this main kind."""

    def total(units: Sequence[Worths]) -> float:
        return sum(unit.against.get(enemy, unit.overall) for unit in units)

    main = main_kind(force)
    others = total([unit for unit in force if unit.kind != main])
    return total(force) + min(FOR_MIXING * total(force), others)  # a token unit earns little
