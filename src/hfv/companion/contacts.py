"""Asking how two models meet, and handing the answer to the rules for rams and sideswipes."""

from collections.abc import Iterator

from msgspec.structs import replace

from hfv.companion.prompt_odds import odds_of_clash
from hfv.companion.prompts import Choice
from hfv.companion.tabletop import Tabletop
from hfv.model.equipment import SIDES
from hfv.model.unit import Unit
from hfv.rules.rams.bike_rams import is_glancing
from hfv.rules.rams.impacts import Aftermath, Impact
from hfv.rules.rams.ramming import classify, hit_obstacle, may_be_chosen, ram
from hfv.rules.rams.sideswipes import Brush, scrape, sideswipe

OBSTACLE = Choice("obstacle", "A wall or other obstacle")
UNAVOIDABLE = "allowed only if no manoeuvre avoids it"


def _impacts(rammer: Unit, target: Unit, facing: str) -> Iterator[tuple[str, str, Impact]]:
    yield "head-on", "Head-on", Impact("head-on", facing, "front")
    yield "shunt", "From behind (shunt)", Impact("shunt", facing, "rear")
    for side in SIDES:
        yield side, f"Side-on, into its {side}", Impact("side-on", facing, side)
    for id, label, impact in (
        ("head-on-glancing", "Head-on", Impact("head-on", facing, "front", glancing=True)),
        ("shunt-glancing", "From behind", Impact("shunt", facing, "rear", glancing=True)),
    ):
        if is_glancing(rammer, target, impact):
            yield id, f"{label}, sharing only one lane", impact


def ask_impact(
    top: Tabletop, rammer: Unit, target: Unit, facing: str = "front", chosen: bool = False
) -> Impact:
    """`facing` is the rammer's. A ram is `chosen` if its driver could have steered."""
    impacts, choices = {}, []
    for id, label, impact in _impacts(rammer, target, facing):
        free = may_be_chosen(rammer.speed, target, classify(rammer, target, impact.angle))
        impacts[id] = impact
        choices.append(Choice(id, label, UNAVOIDABLE if chosen and not free else ""))
    detail = "Headings under 45° apart are a shunt, and over 135° are head-on."
    impact = impacts[top.ask(rammer, f"How does it hit {target.name}?", choices, detail)]
    if not impact.glancing:
        return impact
    side = _ask_side(top, rammer)
    return replace(impact, rammer_side=side, target_side=_far_side(side, impact.angle == "shunt"))


def _ask_side(top: Tabletop, unit: Unit) -> str:
    sides = [Choice(each, f"Its {each} side") for each in SIDES]
    return top.ask(unit, f"Which side of {unit.name} touches?", sides)


def _far_side(side: str, same_way: bool) -> str:
    """The side of the other vehicle that touches this one."""
    return side if not same_way else "left" if side == "right" else "right"


def resolve_ram(top: Tabletop, rammer: Unit, target: Unit, impact: Impact) -> Aftermath:
    top.foresee(odds_of_clash(top, ram, (rammer, target), impact))
    return ram(top, rammer, target, impact)


def resolve_obstacle(top: Tabletop, unit: Unit, facing: str) -> None:
    top.foresee(odds_of_clash(top, hit_obstacle, (unit,), "an obstacle", facing))
    hit_obstacle(top, unit, "an obstacle", facing)


def resolve_sideswipe(top: Tabletop, unit: Unit, other: Unit | None, side: str = "") -> None:
    """With a vehicle, or with no `other`, an obstacle. `side` is the unit's own, if known."""
    side = side or _ask_side(top, unit)
    if other is None or (not other.speed and (other.wrecked or other.posture == "fallen")):
        name = other.name if other else "an obstacle"
        top.foresee(odds_of_clash(top, scrape, (unit,), name, side))
        scrape(top, unit, name, side)
        return
    ways = Choice("same-way", "The same way"), Choice("opposed", "The opposite way")
    same_way = top.ask(unit, f"Which way is {other.name} pointing?", ways) == "same-way"
    brush = Brush(same_way, side, _far_side(side, same_way))
    top.foresee(odds_of_clash(top, sideswipe, (unit, other), brush))
    sideswipe(top, unit, other, brush)
