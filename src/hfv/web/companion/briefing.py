"""The scenario that a companion's battle began from: its briefings, set-up and printed kit."""

from typing import Annotated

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
from hfv.web.exchange import Db, body, documented, reply
from hfv.web.prints import KitChoices, KitRequest, kit_choices, kit_pdf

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


@api.get("/{id}/print", openapi_extra=documented(gives=KitChoices))
def companion_kit_choices(id: str, db: Db) -> Response:
    """Who has a secret page. As with its other secrets, anyone with the link may print any."""
    return reply(kit_choices(_scenario_of(store.load(db, id)[1])))


@api.post("/{id}/print", openapi_extra=documented(KitRequest), response_class=Response)
def print_companion(id: str, request: Annotated[KitRequest, body(KitRequest)], db: Db) -> Response:
    """The kit for its scenario as it stood before play, under the battle's own rules."""
    return kit_pdf(_scenario_of(store.load(db, id)[1]), request)
