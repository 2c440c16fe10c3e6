"""A battle as one viewer is told it."""

from msgspec import Struct

from hfv.battle.internals import choices_of, resume
from hfv.model.orders import Order
from hfv.storage import battles as store
from hfv.storage.battles import DiceMode, Notice, Seat, UndoRequest
from hfv.storage.database import Database, NotFound
from hfv.storage.plans import plans_of
from hfv.web.battles import conceding, planning, undoing
from hfv.web.battles.available_actions import Offer, offer_of
from hfv.web.battles.chat import Chat
from hfv.web.battles.log_events import LogEvent, told
from hfv.web.battles.match import Match, Viewer, state_after
from hfv.web.battles.planning import PlanInHand, PlanQuestion
from hfv.web.battles.scene import Position, position_of
from hfv.web.battles.score import Score


class LogStep(Struct, frozen=True):
    """The order itself is left out: it would tell a dummy from a mine."""

    step: int
    version: int
    side: str | None
    events: list[LogEvent]
    score: Score | None  # after it; only for steps that were lately played


class AwaitedDie(Struct, frozen=True):
    reason: str
    unit: str | None
    rule: str
    modifiers: tuple[tuple[int, str], ...]
    faces: tuple[int, ...]
    events: list[LogEvent]
    order: Order | None  # told only to the side that gave it
    yours: bool
    dice: int  # in this roll
    shown: tuple[int, ...]  # those of them that are typed already


class BattleReport(Struct, frozen=True):
    id: str
    name: str
    version: int
    step: int
    dice: DiceMode
    players: dict[str, str]
    you: Viewer
    position: Position
    steps: list[LogStep]
    choices: Offer | None
    die: AwaitedDie | None
    why_not_undo: str
    may_save: bool
    trouble: str
    may_ask_undo: bool  # in spite of `why_not_undo`, the other players can allow it
    undo_warning: str
    undo_request: UndoRequest | None
    redo: str  # what a redo would put back; empty if there is nothing
    notice: Notice | None
    may_concede: list[str]  # those of your sides that are still in the battle
    plans: list[PlanInHand]  # of the side whose secrets you see
    question: PlanQuestion | None  # with `choices`, if the unit has a plan: why it has stopped
    chat: Chat | None = None  # only for those who ask, with `heard`


class Replay(Struct, frozen=True):
    step: int
    position: Position
    events: list[LogEvent]


def _awaited(match: Match, viewer: Viewer, side: str | None) -> AwaitedDie | None:
    need, pending = match.awaited, match.record.progress.pending
    if not need or not pending:
        return None
    return AwaitedDie(
        need.reason,
        need.unit,
        need.rule,
        need.modifiers,
        pending.faces,
        told(need.events, side, match.state.units),
        pending.order if match.side_to_act == side else None,
        match.may_roll(viewer),
        need.dice,
        need.shown,
    )


def report_of(
    db: Database, match: Match, seat: Seat | None, since: int, trouble: str, cover: bool
) -> BattleReport:
    record, progress = match.record, match.record.progress
    viewer, battle = match.viewer(seat), match.battle()
    side, undo = viewer.told_as(cover), undoing.undo_offer(db, match, viewer)
    undone = undoing.redoable(progress, viewer)
    plans = plans_of(db, record) if viewer.sides else {}
    yours = match.side_to_act in viewer.sides and not match.awaited
    question = planning.question_of(match, plans) if yours else None
    choices = (
        choices_of(battle) if yours and (question or match.unit_to_plan_for not in plans) else None
    )
    return BattleReport(
        record.id,
        progress.name,
        record.version,
        progress.step,
        progress.dice,
        progress.players,
        viewer,
        position_of(battle, side),
        [
            LogStep(
                step.number,
                step.version,
                step.side,
                told(step.entry.events, side, match.state.units),
                match.scores.get(step.version) if since else None,
            )
            for step in store.steps_since(db, record, since)
        ],
        offer_of(choices) if choices else None,
        _awaited(match, viewer, side),
        undo.why_not,
        match.may_save(viewer),
        trouble,
        undo.may_ask,
        undo.warning,
        progress.undo_request,
        undone.what if undone else "",
        progress.notice,
        conceding.may_concede(match, viewer),
        planning.plans_in_hand(match, plans, side),
        question,
    )


def replay_of(db: Database, match: Match, seat: Seat | None, number: int, cover: bool) -> Replay:
    last = match.record.progress.step
    if not 0 <= number <= last:
        raise NotFound(f"this battle has steps 0 to {last}")
    side = match.viewer(seat).told_as(cover)
    steps = store.steps_between(db, match.record.id, 1, number)
    battle = resume(match.scenario, 0, state_after(match.scenario, steps))
    events = steps[-1].entry.events if steps else ()
    return Replay(number, position_of(battle, side), told(events, side, match.state.units))
