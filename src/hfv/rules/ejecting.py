"""The ejector seat: the crew gets out alive, and leaves nobody at the controls."""

from typing import Final

from hfv.model.damage import other
from hfv.model.events import Ejects
from hfv.model.systems import allows
from hfv.model.unit import Unit
from hfv.rules.characteristics import crew_of
from hfv.rules.condition import lose_driver
from hfv.rules.umpire import Umpire

EJECTED: Final = other("eject")


def has_seat(unit: Unit) -> bool:
    systems = unit.design.systems
    return bool(systems) and allows(systems, "eject")


def why_not_eject(unit: Unit) -> str:
    """Being out of control, or down, is no bar."""
    if not has_seat(unit):
        return "it has no ejector seat"
    if unit.no_driver or unit.gone:
        return "nobody is at the controls"
    return "it has had its action in this phase" if unit.acted else ""


def has_ejected(unit: Unit) -> bool:
    if not unit.no_driver:
        return False
    marks = [line for line in unit.damage if line.mark and line.mark.field == "no_driver"]
    return bool(marks) and marks[-1].source == EJECTED


def table_to_eject(unit: Unit, rolling: bool = False) -> str:
    """The table that it must roll on, or "" if the seat is sure to work."""
    if rolling:
        return "eject-rolling"
    return "eject-fallen" if unit.profile.legs and unit.posture == "fallen" else ""


def eject(ump: Umpire, unit: Unit, rolling: bool = False) -> bool:
    """Returns whether the crew got out."""
    table = table_to_eject(unit, rolling)
    with ump.chain():
        if table and ump.roll(ump.tables[table], unit) != "ejects":
            return False
        ump.report(unit, "eject", Ejects(crew_of(unit)))
        lose_driver(ump, unit, EJECTED)
    return True
