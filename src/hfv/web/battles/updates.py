"""Every change to a stored battle. Each is on the disk before it is returned."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from hfv.autopilot.following import after_order, choices_known
from hfv.battle import saves, snapshot
from hfv.battle.battle import Battle
from hfv.battle.internals import entries_of, resume, state_of
from hfv.battle.scenario import Scenario
from hfv.bots.roster import BOTS
from hfv.catalogue.house_changes import rule_set_name
from hfv.catalogue.reading import look_up
from hfv.errors import HfvError, IllegalOrder
from hfv.model.orders import Order
from hfv.model.state import State
from hfv.storage import battles as store
from hfv.storage import plans
from hfv.storage.battles import DiceMode, Notice, Pending, Progress, Step
from hfv.storage.campaign_battles import FINAL, job_of
from hfv.storage.damage import reading
from hfv.storage.database import Conflict, Database
from hfv.web.battles.match import (
    HERE,
    PEOPLE,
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
            # A side may concede out of turn.
            conceded = (each.facts["side"] for each in entry.events if each.kind == "concedes")
            side = next((each for each in conceded if each in scenario.sides), side)
            snapshot.apply_changes(agenda, entry.changes.get("agenda", {}))
        yield side


def start(db: Database, battle: Battle, players: dict[str, str], dice: DiceMode) -> Match:
    """Store a battle, new or part played."""
    scenario, opening = battle.scenario, Pending(None)
    waits = not battle.begun and attempt(battle, opening, dice == "typed")
    entries = entries_of(battle)
    progress = Progress(
        name=scenario.name, players=players, dice=dice, rule_set=rule_set_name(scenario.book)
    )
    progress = replace(
        _standing(progress, battle, len(entries)), pending=opening if waits else None
    )
    ordered = zip(_sides_that_ordered(scenario, entries), entries, strict=True)
    steps = [Step(number, 1, side, entry) for number, (side, entry) in enumerate(ordered, 1)]
    content = saves.encode(scenario, battle.seed, [])
    record = store.add(db, content, progress, steps)
    return Match(record, content, scenario, battle.seed, state_of(battle).copy())


@reading("battle")
def reopen(db: Database, id: str) -> Match:
    with db.transaction():
        record, opening = store.find(db, id), store.opening_of(db, id)
        steps = store.steps_between(db, id, 1, record.progress.step)
    scenario, seed = read_opening(opening)
    return Match(record, opening, scenario, seed, state_after(scenario, steps))


def began_with_deployment(db: Database, match: Match) -> bool:
    opening = store.steps_between(db, match.record.id, 1, 1)
    return any(step.do == "deploy" for step in state_after(match.scenario, opening).agenda)


def whole_battle(db: Database, match: Match) -> Battle:
    steps = store.steps_between(db, match.record.id, 1, match.record.progress.step)
    entries = [step.entry for step in steps]
    return resume(match.scenario, match.seed, match.state, entries)


def save_of(db: Database, match: Match) -> bytes:
    return whole_battle(db, match).to_bytes()


def is_final(db: Database, match: Match) -> bool:
    """A campaign's battle is, from the moment that it ends."""
    return bool(match.record.progress.result and job_of(db, match.record.id))


def standing_after(match: Match, steps: Sequence[Step], pending: Pending | None) -> Match:
    """The battle with these steps in place of its own. Nothing is stored."""
    battle = resume(match.scenario, match.seed, state_after(match.scenario, steps))
    progress = replace(_standing(match.record.progress, battle, len(steps)), pending=pending)
    record = replace(match.record, progress=progress)
    return Match(record, match.opening, match.scenario, match.seed, state_of(battle))


def changed(
    db: Database,
    match: Match,
    progress: Progress,
    state: State | None = None,
    steps: Sequence[Step] = (),
) -> Match:
    if is_final(db, match):
        raise IllegalOrder(FINAL)
    record = store.change(db, match.record, progress, steps)
    return Match(
        record, match.opening, match.scenario, match.seed, state or match.state, match.scores
    )


def lapse(match: Match) -> Notice | None:
    """Playing on leaves a request to undo unanswered, which the asker must be told."""
    request = match.record.progress.undo_request
    if request is None:
        return None
    return match.notice("no-undo", f"Play went on with no answer about {request.what}.")


def _playing_on(match: Match, notice: Notice | None) -> Progress:
    return replace(match.record.progress, undone=(), undo_request=None, notice=notice)


def carry_out(db: Database, match: Match, pending: Pending, notice: Notice | None) -> Match:
    battle = match.battle()
    if attempt(battle, pending, match.record.progress.dice == "typed"):
        return changed(db, match, replace(_playing_on(match, notice), pending=pending))
    side, entry = match.side_to_act, entries_of(battle)[0]
    return add_step(db, match, battle, side, entry, notice, pending.planned)


def add_step(
    db: Database,
    match: Match,
    after: Battle,
    side: str | None,
    entry: saves.Entry,
    notice: Notice | None,
    planned: bool = False,
) -> Match:
    step = Step(match.record.progress.step + 1, match.record.version + 1, side, entry, planned)
    progress = _standing(_playing_on(match, notice), after, step.number)
    with db.transaction():
        later = changed(db, match, progress, state_of(after), [step])
        _move_plans_on(db, match, step)
    return later.with_score_noted()


def _move_plans_on(db: Database, before: Match, step: Step) -> None:
    id, unit, order = before.record.id, before.unit_to_plan_for, step.entry.order
    plans.forget_progress(db, id, step.number)
    if unit is None or order is None or order.action == "concede":
        return
    following = plans.plans_of(db, before.record).get(unit)
    if following and not following.plan.bot:
        after = after_order(choices_known(before.scenario, before.state), following, order)
        plans.note_progress(db, id, unit, step.number, after)


def carry_out_all(db: Database, match: Match, orders: Sequence[Pending]) -> Match:
    with db.transaction():
        for order in orders:
            match = carry_out(db, match, order, match.record.progress.notice)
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
    return carry_out(db, match, Pending(order), lapse(match))


def type_dice(db: Database, match: Match, viewer: Viewer, faces: Sequence[int]) -> Match:
    pending = match.record.progress.pending
    if not pending or not match.awaited:
        raise Conflict("no die is awaited")
    if not match.may_roll(viewer):
        raise NotYours("this die is for another player to roll")
    # To refuse spare faces would tell, at no cost, what the order was going to meet.
    secret = match.has_secrets_from(viewer.side)
    used = _faces_wanted(match, pending, faces) if secret else len(faces)
    notice = lapse(match)
    if spare := ", ".join(map(str, faces[used:])):
        notice = match.notice("spare-dice", f"The order wanted no more dice. Not used: {spare}.")
    return carry_out(db, match, replace(pending, faces=(*pending.faces, *faces[:used])), notice)


def _faces_wanted(match: Match, pending: Pending, faces: Sequence[int]) -> int:
    battle = match.battle()
    for count in range(1, len(faces)):
        if not attempt(battle, Pending(pending.order, (*pending.faces, *faces[:count])), True):
            return count
    return len(faces)


def change_players(db: Database, match: Match, chosen: Mapping[str, str]) -> Match:
    progress = match.record.progress
    players = seated(progress.players, chosen)
    notice = lapse(match) or progress.notice
    handed_over = [side for side in players if players[side] != progress.players[side]]
    with db.transaction():
        # The plans were somebody else's, and secret.
        units = (unit.id for unit in match.state.units if unit.side in handed_over)
        plans.drop_plans(db, match.record.id, units)
        return changed(
            db, match, replace(progress, players=players, undo_request=None, notice=notice)
        )


def all_here(battle: Battle) -> dict[str, str]:
    return dict.fromkeys(battle.scenario.sides, HERE)
