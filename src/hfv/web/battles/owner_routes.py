"""The owner's routes: starting, listing, sharing, importing and deleting battles."""

from collections.abc import Callable
from typing import Annotated, Any

import segno
from fastapi import APIRouter, Depends, Request, Response
from msgspec import Meta, Struct
from starlette.concurrency import run_in_threadpool

from hfv.battle.battle import Battle
from hfv.model.goals import Result
from hfv.storage import battles as store
from hfv.storage import series
from hfv.storage.battles import DiceMode
from hfv.storage.damage import Damaged
from hfv.web.battles import chat, updates
from hfv.web.battles.guests import OWNER_ONLY, Hosting
from hfv.web.battles.hosting import Host, address_of
from hfv.web.battles.match import HERE, REMOTE, Match
from hfv.web.campaign.job_battles import before_deleting
from hfv.web.exchange import Book, Db, Upload, body, documented, raw_body, reply
from hfv.web.scenarios import find_scenario
from hfv.web.sharing import Shared, SharingState, site_for_guests
from hfv.web.workshop.badge import RuleSetBadge, badge_of
from hfv.web.workshop.library import RuleSetId

api = APIRouter(prefix="/battles", tags=["battles"], dependencies=OWNER_ONLY)

SAVE_BODY: dict[str, Any] = {"content": {"application/json": {"schema": {"type": "object"}}}}


class NewBattle(Struct):
    """By default the first side is played here, and the rest by the standard bot."""

    scenario: Annotated[str, Meta(max_length=80, examples=["first-steps"])]
    players: Annotated[dict[str, str], Meta(max_length=8)] = {}
    dice: DiceMode = "rolled"
    options: Annotated[dict[str, str], Meta(max_length=50)] = {}
    house_rules: Upload | None = None
    seed: int | None = None
    deploy: bool = False  # the sides that have a zone place their units before turn 1
    rule_set: RuleSetId = ""  # in place of any house rules that the scenario is kept with


class Started(Struct):
    id: str
    url: str


class ListedBattle(Started):
    name: str
    updated: str
    players: dict[str, str]
    dice: DiceMode
    turn: int
    side_to_act: str | None
    result: Result | None
    awaits_die: bool
    rule_set: str  # its name, or empty


class Listing(Struct):
    battles: list[ListedBattle]
    damaged: list[Damaged]


class RulesOfBattle(Struct):
    rule_set: RuleSetBadge | None


class Link(Struct):
    side: str | None
    url: str
    qr: str  # the same as a QR code, in a data: address


class Links(Struct):
    links: list[Link]
    reachable: bool
    sharing: SharingState


async def _started(host: Host, start: Callable[[], Match]) -> Response:
    id = (await host.change(start)).record.id
    return reply(Started(id, address_of(id)), 201)


@api.post("", status_code=201, openapi_extra=documented(NewBattle, Started))
async def start_battle(
    new: Annotated[NewBattle, body(NewBattle)], host: Hosting, book: Book
) -> Response:
    """Start a stock scenario by its name, or a kept one by its id."""

    def start() -> Match:
        scenario = find_scenario(
            host.db, new.scenario, book, new.house_rules, new.options, new.rule_set
        )
        usual = dict.fromkeys(scenario.sides, "standard") | {scenario.sides[0]: HERE}
        battle = Battle(scenario, new.seed, begin=False, deploy=new.deploy)
        return updates.start(host.db, battle, updates.seated(usual, new.players), new.dice)

    return await _started(host, start)


@api.post(
    "/import", status_code=201, openapi_extra=documented(gives=Started) | {"requestBody": SAVE_BODY}
)
async def import_battle(
    content: Annotated[bytes, Depends(raw_body)], host: Hosting, dice: DiceMode = "rolled"
) -> Response:
    """Open a save file, sent as the body. Every side is played here until that is changed."""

    def start() -> Match:
        battle = Battle.from_bytes(content, "the file")
        return updates.start(host.db, battle, updates.all_here(battle), dice)

    return await _started(host, start)


@api.post("/{id}/rematch", status_code=201, openapi_extra=documented(gives=Started))
async def start_rematch(id: str, host: Hosting) -> Response:
    """The same scenario, rules and players, with new dice. The links and messages carry on."""

    def start() -> Match:
        match = host.match(id)
        progress = match.record.progress
        deploy = updates.began_with_deployment(host.db, match)
        battle = Battle(match.scenario, begin=False, deploy=deploy)
        with host.db.transaction():
            rematch = updates.start(host.db, battle, progress.players, progress.dice)
            series.add_rematch(host.db, id, rematch.record.id)
            chat.note(host.db, id, match.viewer(None), "rematch")
        return rematch

    started = await _started(host, start)
    await host.wake_series(id)
    return started


@api.get("", openapi_extra=documented(gives=Listing))
def list_battles(db: Db) -> Response:
    """Every stored battle, the latest played first."""
    records, damaged = store.latest_first(db)
    return reply(Listing([*map(_listed, records)], damaged))


def _listed(record: store.Record) -> ListedBattle:
    progress = record.progress
    return ListedBattle(
        record.id,
        address_of(record.id),
        progress.name,
        record.updated,
        progress.players,
        progress.dice,
        progress.turn,
        progress.side_to_act,
        progress.result,
        progress.pending is not None,
        progress.rule_set,
    )


@api.get("/{id}/rule-set", openapi_extra=documented(gives=RulesOfBattle))
def get_rule_set_of_battle(id: str, host: Hosting) -> Response:
    """What the copy that it started with changes."""
    return reply(RulesOfBattle(badge_of(host.match(id).scenario.book)))


@api.delete("/{id}", status_code=204)
async def delete_battle(id: str, host: Hosting) -> Response:
    """Delete a battle. Its links end, unless it shares them with a rematch."""

    def delete() -> None:
        with host.db.transaction():
            before_deleting(host.db, id)
            series.delete_battle(host.db, id)

    await run_in_threadpool(delete)
    host.wake(id)
    return Response(status_code=204)


@api.get("/{id}/links", openapi_extra=documented(gives=Links))
def get_links(id: str, request: Request, db: Db, sharing: Shared) -> Response:
    """The secret link of each remote side, and the spectators', whose side is null."""
    players = store.find(db, id).progress.players
    site, reachable = site_for_guests(request)
    page = site + address_of(id)
    links = []
    for seat in series.seats_of(db, id):
        if seat.side is None or players.get(seat.side) == REMOTE:
            url = f"{page}?token={seat.token}"
            links.append(Link(seat.side, url, segno.make(url).svg_data_uri(scale=4, light="#fff")))
    return reply(Links(links, reachable, sharing.state()))
