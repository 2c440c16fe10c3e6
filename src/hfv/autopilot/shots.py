"""The shot that a unit on a route would take."""

from typing import NamedTuple

from hfv.battle.choices import Choices
from hfv.board.gunnery import Volley
from hfv.bots.chances import chances_under, total
from hfv.model.box import Box
from hfv.model.orders import Order
from hfv.model.unit import Unit
from hfv.rules.shooting.firing import hit_modifiers, to_hit_at
from hfv.rules.umpire import own_modifiers

GOOD_CHANCE = 0.5


class OfferedShot(NamedTuple):
    mount: str
    target: int
    chance: float  # of its likeliest weapon
    harm: float

    @property
    def order(self) -> Order:
        return Order("shoot", mount=self.mount, target=self.target)

    @property
    def is_good(self) -> bool:
        return self.chance >= GOOD_CHANCE


def shots_from(choices: Choices, box: Box, quarry: int | None) -> list[OfferedShot]:
    """All that could hit an enemy: those at the quarry first, and then the most harmful."""
    gunnery, beaten = choices.gunnery(box), choices.field.state.beaten
    shots = []
    for target in gunnery.targets():
        if target.id == quarry or (target.side and target.side not in beaten):
            for index in gunnery.triggers():
                volley = gunnery.volley(index, target)
                if not isinstance(volley, str):
                    shots.append(_weighed(choices, index, target, volley))
    possible = (shot for shot in shots if shot.chance)
    return sorted(possible, key=lambda shot: (shot.target != quarry, -shot.harm))


def _weighed(choices: Choices, trigger: int, target: Unit, volley: Volley) -> OfferedShot:
    ump, firer = choices.field.ump, choices.unit
    chances, best, harm = chances_under(ump.book), 0.0, 0.0
    for index, shot in volley:
        armament = firer.weapons[index]
        weapon = armament.weapon
        if shot.range <= weapon.range:
            modifier = total(hit_modifiers(ump, firer, armament, target, shot))
            modifier += total(own_modifiers(to_hit_at(ump.book, shot.range), firer))
            chance = chances.of_shot(shot.range, modifier)
            best = max(best, chance)
            harm += chance * chances.worth_of_shot(weapon, target)
    return OfferedShot(firer.weapons[trigger].mount, target.id, best, harm)
