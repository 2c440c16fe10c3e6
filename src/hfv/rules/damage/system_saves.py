"""Systems that may cancel a critical, such as a passenger cage."""

from hfv.model.causes import HitCause
from hfv.model.systems import saves_against
from hfv.model.tables import saving_with
from hfv.model.unit import Unit
from hfv.rules.damage import effects
from hfv.rules.umpire import Umpire


def is_cancelled(
    ump: Umpire, unit: Unit, part: str, zone: str, cause: HitCause, damage: int = 0
) -> bool:
    """Each system that guards this part rolls in turn, until one succeeds."""
    for id, system in saves_against(unit.design.systems, part, zone, cause):
        if effects.is_saved(ump, unit, saving_with(ump.tables[id], system), damage):
            return True
    return False
