"""The systems that a check's --system flag gives to whoever rolls."""

from collections.abc import Sequence

from msgspec.structs import replace

from hfv.catalogue.designs import Design, build_unit
from hfv.catalogue.rulebook import Rulebook
from hfv.errors import BadInput, flag_place
from hfv.model.unit import Unit


def fit_systems(unit: Unit, ids: Sequence[str], book: Rulebook, any_kind: bool = False) -> None:
    """Its figures stay as the other flags gave them. With `any_kind` it stands for any vehicle."""
    for system in (book.systems[id] for id in dict.fromkeys(ids)):
        fitting = (each for each in book.chassis.values() if system.price_on(each))
        chassis = next((each for each in fitting if any_kind or each.kind == unit.kind), None)
        if chassis is None:
            cause = f"no {unit.profile.name if unit.profile.legs else unit.kind} takes {system.id}"
            raise BadInput.at(flag_place("system"), f"{cause}; leave it out")
        design = Design(name=unit.name, chassis=chassis.id, systems=(system.id,))
        built, own = build_unit(design, book).design, unit.design
        unit.design = replace(
            own, systems=own.systems + built.systems, modifiers=own.modifiers + built.modifiers
        )
