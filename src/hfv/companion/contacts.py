"""Asking how two models meet."""

from collections.abc import Iterator, Sequence
from typing import Final

from hfv.companion.prompt_odds import odds_of_clash
from hfv.companion.prompts import FIRST, Choice
from hfv.companion.tabletop import Tabletop
from hfv.model.equipment import SIDES
from hfv.model.unit import Unit
from hfv.rules.rams.bike_rams import is_glancing
from hfv.rules.rams.impacts import Aftermath, Angle, Impact
from hfv.rules.rams.ramming import classify, may_be_chosen, ram
from hfv.rules.rams.sideswipes import Brush

OBSTACLE = Choice("obstacle", "A wall or other obstacle")
ASKEW = Choice("askew", "At an angle, or off centre", "to say which faces touch", group=FIRST)
UNAVOIDABLE = "allowed only if no manoeuvre avoids it"
CLOCKWISE: Final = ("front", "right", "rear", "left")
# For each way of ramming: its angle, and where it strikes, in degrees from the target's course.
RAMS: Final[dict[str, tuple[str, Angle, int]]] = {
    "head-on": ("Head-on", "head-on", 0),
    "shunt": ("From behind (shunt)", "shunt", 180),
    "left": ("Side-on, into its left", "side-on", 270),
    "right": ("Side-on, into its right", "side-on", 90),
}
GLANCING: Final[dict[str, tuple[str, Angle]]] = {
    "head-on-glancing": ("Head-on, sharing only one lane", "head-on"),
    "shunt-glancing": ("From behind, sharing only one lane", "shunt"),
}


def ask_contact(
    ump: Tabletop, unit: Unit, text: str, choices: Sequence[Choice], detail: str = ""
) -> tuple[str, bool]:
    """The answer, and whether the models meet askew, so that their faces must be asked for."""
    if len(choices) > 1 and (answer := ump.ask(unit, text, (*choices, ASKEW), detail)) != ASKEW.id:
        return answer, False
    return ump.ask(unit, text, choices, detail), len(choices) > 1


def ask_face(ump: Tabletop, unit: Unit, faces: Sequence[str] = (*SIDES, "front", "rear")) -> str:
    choices = [
        Choice(face, f"Its {face} side" if face in SIDES else f"Its {face}") for face in faces
    ]
    return ump.ask(unit, f"Which side of {unit.name} touches?", choices)


def face_at(ump: Tabletop, unit: Unit, degrees: int, askew: bool = False) -> str:
    """The face that touches something that lies `degrees` clockwise from the unit's course."""
    if askew:
        return ask_face(ump, unit)
    quarter, corner = divmod((degrees - (unit.spun if unit.spin else 0)) % 360, 90)
    if corner:
        return ask_face(ump, unit, (CLOCKWISE[quarter], CLOCKWISE[(quarter + 1) % 4]))
    return CLOCKWISE[quarter]


def _rams(rammer: Unit, target: Unit, chosen: bool) -> Iterator[Choice]:
    ways = {id: (label, angle) for id, (label, angle, _) in RAMS.items()}
    if is_glancing(rammer, target, Impact("head-on", glancing=True)):
        ways |= GLANCING
    for id, (label, angle) in ways.items():
        free = may_be_chosen(rammer.speed, target, classify(rammer, target, angle))
        yield Choice(id, label, UNAVOIDABLE if chosen and not free else "")


def ask_impact(
    ump: Tabletop,
    rammer: Unit,
    target: Unit,
    backwards: bool = False,
    chosen: bool = False,
    askew: bool = False,
) -> Impact:
    """A ram is `chosen` if its driver could have steered."""
    detail = "Headings under 45° apart are a shunt, and over 135° are head-on."
    way = ump.ask(rammer, f"How does it hit {target.name}?", _rams(rammer, target, chosen), detail)
    if way in GLANCING:
        angle = GLANCING[way][1]
        ours = ask_face(ump, rammer, SIDES)
        theirs = ask_face(ump, target, SIDES) if askew else _far_side(ours, angle == "shunt")
        return Impact(angle, glancing=True, rammer_side=ours, target_side=theirs)
    _, angle, struck_at = RAMS[way]
    ours = face_at(ump, rammer, 180 if backwards else 0, askew)
    return Impact(angle, ours, face_at(ump, target, struck_at, askew))


def ask_brush(ump: Tabletop, unit: Unit, other: Unit, face: str, askew: bool) -> Brush:
    """`face` is that of `unit`."""
    ways = Choice("same-way", "The same way"), Choice("opposed", "The opposite way")
    text = f"Which way is {other.name} pointing?"
    way, askew = (ump.ask(unit, text, ways), True) if askew else ask_contact(ump, unit, text, ways)
    same_way = way == "same-way"
    if askew or face not in SIDES:
        return Brush(same_way, face, ask_face(ump, other))
    degrees = 90 if _far_side(face, same_way) == "right" else 270
    return Brush(same_way, face, face_at(ump, other, degrees))


def _far_side(side: str, same_way: bool) -> str:
    """The side of the other vehicle that touches this one."""
    return side if not same_way else "left" if side == "right" else "right"


def foresee_ram(ump: Tabletop, rammer: Unit, target: Unit, impact: Impact) -> None:
    ump.show_odds(odds_of_clash(ump, ram, (rammer, target), impact))


def resolve_ram(ump: Tabletop, rammer: Unit, target: Unit, impact: Impact) -> Aftermath:
    """Out of turn, at the referee's word."""
    foresee_ram(ump, rammer, target, impact)
    return ram(ump, rammer, target, impact)
