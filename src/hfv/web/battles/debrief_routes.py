"""The route for a finished battle's debrief."""

from fastapi import APIRouter, Response

from hfv.battle.debrief import Debrief, debrief_of
from hfv.storage import battles as store
from hfv.storage.database import Conflict
from hfv.web.battles.guests import Guest, Hosting
from hfv.web.battles.match import reading_steps
from hfv.web.exchange import documented, reply

api = APIRouter(prefix="/battles/{id}", tags=["play"])


@api.get("/debrief", openapi_extra=documented(gives=Debrief))
def get_debrief(id: str, host: Hosting, seat: Guest) -> Response:
    """Each unit's deeds and path, each side's luck, and the turning points. Only after the end."""
    match = host.match(id)
    if match.state.result is None:
        raise Conflict("the battle is not over, so it has no debrief yet")
    steps = store.steps_between(host.db, id, 1, match.record.progress.step)
    side = match.viewer(seat).told_as(cover=True)
    with reading_steps():
        return reply(debrief_of(match.scenario, [step.entry for step in steps], side))
