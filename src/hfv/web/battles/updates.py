"""Every change to a stored battle. Each is on the disk before it is returned."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from hfv.battle import saves, snapshot
from hfv.battle.battle import Battle
from hfv.battle.internals import entries_of, resume, state_of
from hfv.battle.scenario import Scenario
from hfv.bots.roster import BOTS
from hfv.catalogue.reading import look_up
from hfv.errors import HfvError, IllegalOrder
from hfv.model.orders import Order
from hfv.narration.log import LogEntry
from hfv.storage import battles as store
from hfv.storage.battles import DiceMode, Pending, Progress, Step
from hfv.storage.database import Conflict, Database
from hfv.web.battles.match import (
    HERE,
    PEOPLE,
    REMOTE,
    Match,
    Viewer,
    attempt,
    read_opening,
    reading_steps,
    state_after,
)


class NotYours(HfvError):
    """Something that is for another player to do or see."""


def seated(players: Mapping[str, str], chosen: Mapping[str, str]) -> dict[str, str]:
    """Bots come from the roster and nowhere else."""
    return dict(players) | {
        look_up("side", side, players, "players"): look_up(
            "player", player, [*PEOPLE, *BOTS], "players"
        )
        for side, player in chosen.items()
    }


def _standing(progress: Progress, battle: Battle, step: int) -> Progress:
    return replace(
        progress,
        step=step,
        turn=battle.turn,
        side_to_act=battle.side_to_act,
        result=state_of(battle).result,
        pending=None,
    )


def _sides_that_ordered(scenario: Scenario, entries: Sequence[saves.Entry]) -> Iterator[str | None]:
    agenda: dict[str, Any] = {}
    for entry in entries:
        with reading_steps():
            unit = agenda[max(agenda, key=int)][0]["unit"] if entry.order else None
            side = None if unit is None else scenario.start.units[unit].side
            snapshot.apply_changes(agenda, entry.changes.get("agenda", {}))
        yield side


def start(db: Database, battle: Battle, players: dict[str, str], dice: DiceMode) -> Match:
    """Store a battle, new or part played."""
    scenario, opening = battle.scenario, Pending(None)
    waits = not battle.turn and attempt(battle, opening, dice == "typed")
    entries = entries_of(battle)
    progress = Progress(name=scenario.name, players=players, dice=dice)
    progress = replace(
        _standing(progress, battle, len(entries)), pending=opening if waits else None
    )
    ordered = zip(_sides_that_ordered(scenario, entries), entries, strict=True)
    steps = [Step(number, 1, side, entry) for number, (side, entry) in enumerate(ordered, 1)]
    content = saves.encode(scenario, battle.seed, [])
    record = store.add(db, content, progress, steps)
    return Match(record, content, scenario, battle.seed, state_of(battle).copy())


def reopen(db: Database, id: str) -> Match:
    with db.transaction():
        record, opening = store.find(db, id), store.opening_of(db, id)
        steps = store.steps_between(db, id, 1, record.progress.step)
    scenario, seed = read_opening(opening)
    return Match(record, opening, scenario, seed, state_after(scenario, steps))


def save_of(db: Database, match: Match) -> bytes:
    steps = store.steps_between(db, match.record.id, 1, match.record.progress.step)
    entries = [step.entry for step in steps]
    return resume(match.scenario, match.seed, match.state, entries).to_bytes()


def _changed(
    db: Database,
    match: Match,
    progress: Progress,
    battle: Battle | None = None,
    steps: Sequence[Step] = (),
) -> Match:
    record = store.change(db, match.record, progress, steps)
    state = state_of(battle) if battle else match.state
    return Match(record, match.opening, match.scenario, match.seed, state)


def carry_out(db: Database, match: Match, pending: Pending) -> Match:
    battle, progress = match.battle(), match.record.progress
    if attempt(battle, pending, progress.dice == "typed"):
        return _changed(db, match, replace(progress, pending=pending))
    step = Step(
        progress.step + 1, match.record.version + 1, match.side_to_act, entries_of(battle)[0]
    )
    return _changed(db, match, _standing(progress, battle, step.number), battle, [step])


def carry_out_all(db: Database, match: Match, orders: Sequence[Order]) -> Match:
    with db.transaction():
        for order in orders:
            match = carry_out(db, match, Pending(order))
    return match


def check_turn(match: Match, viewer: Viewer) -> None:
    if not viewer.sides:
        raise NotYours("you are watching this battle, and give no orders")
    if match.awaited:
        raise Conflict(str(match.awaited))
    if match.side_to_act is None:
        raise IllegalOrder("the battle is over")
    if match.side_to_act not in viewer.sides:
        raise NotYours(f"it is for {match.side_to_act} to give the next order")


def give_order(db: Database, match: Match, viewer: Viewer, order: Order) -> Match:
    check_turn(match, viewer)
    return carry_out(db, match, Pending(order))


def type_dice(db: Database, match: Match, viewer: Viewer, faces: Sequence[int]) -> Match:
    pending = match.record.progress.pending
    if not pending or not match.awaited:
        raise Conflict("no die is awaited")
    if not match.may_roll(viewer):
        raise NotYours("this die is for another player to roll")
    return carry_out(db, match, Pending(pending.order, (*pending.faces, *faces)))


def change_players(db: Database, match: Match, chosen: Mapping[str, str]) -> Match:
    progress = match.record.progress
    return _changed(db, match, replace(progress, players=seated(progress.players, chosen)))


def _own_pending(match: Match, viewer: Viewer) -> Pending | None:
    """An order that waits for dice, if the viewer has had a hand in it."""
    pending = match.record.progress.pending
    if pending and match.may_roll(viewer) and (pending.faces or match.side_to_act in viewer.sides):
        return pending
    return None


def why_not_undo(db: Database, match: Match, viewer: Viewer) -> str:
    progress = match.record.progress
    own = _own_pending(match, viewer)
    first = None if own else store.last_step_by(db, match.record, viewer.sides)
    if not own and first is None:
        return "you have no order to undo"
    if REMOTE not in progress.players.values():
        return ""
    if progress.result:
        return "the battle is over"
    steps = store.steps_between(db, match.record.id, first, progress.step) if first else []
    sides = [step.side for step in steps] + ([match.side_to_act] if progress.pending else [])
    for side in sides:
        if side not in viewer.sides and progress.players.get(side or "") in PEOPLE:
            return f"{side} has given an order since"
    events: list[LogEntry] = [event for step in steps for event in step.entry.events]
    events += match.awaited.events if match.awaited else []
    if any(event.dice for event in events) or (progress.pending and progress.pending.faces):
        return "a die has been rolled since, and remote players undo only back to the last die"
    if any(event.kind == "enters" and event.rule in ("dummy", "passive-hit") for event in events):
        return "a marker has been turned over since"
    return ""


def undo(db: Database, match: Match, viewer: Viewer) -> Match:
    """The last face typed, or else the viewer's last order and whatever the bots did after it."""
    if why := why_not_undo(db, match, viewer):
        raise (IllegalOrder if viewer.sides else NotYours)(why)
    progress = match.record.progress
    if own := _own_pending(match, viewer):
        pending = Pending(own.order, own.faces[:-1]) if own.faces else None
        return _changed(db, match, replace(progress, pending=pending))
    last = store.last_step_by(db, match.record, viewer.sides)
    if last is None:
        raise Conflict(store.STALE)
    kept = store.steps_between(db, match.record.id, 1, last - 1)
    battle = resume(match.scenario, match.seed, state_after(match.scenario, kept))
    return _changed(db, match, _standing(progress, battle, last - 1), battle)


def all_here(battle: Battle) -> dict[str, str]:
    return dict.fromkeys(battle.scenario.sides, HERE)
