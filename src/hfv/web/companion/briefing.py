"""The scenario that a companion's battle began from: its briefings, and how to set it up."""

from fastapi import APIRouter, Response
from msgspec import Struct
from msgspec.structs import replace

from hfv.battle.battle import Battle
from hfv.battle.scenario import Scenario
from hfv.companion.companion import Companion
from hfv.storage import companions as store
from hfv.storage.database import NotFound
from hfv.web.battles.scene import Position, Setting, position_of, setting_of
from hfv.web.companion.battles import SideName
from hfv.web.companion.report import EVERY_SIDE, side_named
from hfv.web.exchange import Db, documented, reply

api = APIRouter(prefix="/companion", tags=["companion"])


class Briefing(Struct):
    setting: Setting
    position: Position  # as it is set up


def _scenario_of(companion: Companion) -> Scenario:
    if not companion.scenario:
        raise NotFound("this battle did not begin from a scenario")
    return companion.scenario


@api.get("/{id}/scenario", openapi_extra=documented(gives=Briefing))
def get_companion_scenario(id: str, db: Db, side: SideName = "", shared: bool = False) -> Response:
    """The table as it is set up. `side` and `shared` say whose face-down markers are named."""
    companion = store.load(db, id)[1]
    scenario, viewer = _scenario_of(companion), None if shared else side_named(companion, side)
    position = position_of(Battle(scenario, begin=False), viewer or None)
    if viewer == EVERY_SIDE:
        pairs = zip(position.markers, scenario.start.markers, strict=True)
        position = replace(position, markers=[replace(seen, kind=it.kind) for seen, it in pairs])
    return reply(Briefing(setting_of(scenario), position))
