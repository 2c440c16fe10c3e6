"""Undo and redo, and asking the other players to agree to an undo."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from hfv.errors import IllegalOrder
from hfv.model.orders import Order
from hfv.narration.log import LogEntry, words
from hfv.rules.actions import LAYING
from hfv.storage import battles as store
from hfv.storage.battles import Pending, Progress, Step, Undone, UndoRequest
from hfv.storage.campaign_battles import FINAL
from hfv.storage.database import Conflict, Database
from hfv.web.battles.match import REMOTE, Match, Viewer
from hfv.web.battles.updates import NotYours, changed, is_final, standing_after

MOST_REDOS = 50


class UndoOffer(Struct, frozen=True):
    why_not: str
    may_ask: bool = False  # whether the other players could allow it all the same
    warning: str = ""  # for those who must agree to it


@dataclass(frozen=True)
class _Undo:
    """What one undo would take back."""

    db: Database
    match: Match
    steps: Sequence[Step]  # those that go, oldest first
    given: Pending  # the order that it goes back to. If that has faces, only the last one goes

    @cached_property
    def rewound(self) -> Match:
        """The battle as it would be. This reads every step, so it is seldom asked for."""
        faces = self.given.faces
        progress = self.match.record.progress
        kept = store.steps_between(
            self.db, self.match.record.id, 1, progress.step - len(self.steps)
        )
        return standing_after(
            self.match, kept, replace(self.given, faces=faces[:-1]) if faces else None
        )

    @property
    def events(self) -> list[LogEntry]:
        awaited = self.match.awaited
        finished = [event for step in self.steps for event in step.entry.events]
        return finished + (awaited.events if awaited else [])

    @property
    def sides(self) -> list[str | None]:
        """Who gave each of the orders, the first included."""
        waiting = [self.match.side_to_act] if self.match.awaited else []
        return [step.side for step in self.steps] + waiting

    @property
    def has_dice(self) -> bool:
        """Those just taken back count, as agreeing to retype a die does not free its order."""
        retyping = any(each.die for each in self.match.record.progress.undone)
        return bool(self.given.faces) or retyping or any(event.dice for event in self.events)

    def markers_hidden_again(self) -> set[str]:
        """The sides whose markers have been turned over, and would lie face down again."""
        if not any(event.kind == "enters" for event in self.events):
            return set()
        hidden = {marker.id for marker in self.match.reached.markers if not marker.face_up}
        then = self.rewound.reached.markers
        return {each.side for each in then if not each.face_up and each.id not in hidden}

    def describe(self) -> str:
        """In words that every side may read."""
        then, order = self.rewound, self.given.order
        if need := then.awaited:
            what = f"the {self.given.faces[-1]} ({need.unit}: {need.reason})"
        elif order is None:
            raise IllegalOrder("the opening dice were rolled under other rules, and must stand")
        elif order.action == "concede":
            what = f"the concession by {self.sides[0]}"
        else:
            what = _describe_order(then.state.units[then.state.agenda[-1].unit].name, order)
        later = len(self.sides) - 1
        if not later:
            return what
        return f"{what}, and the {'order' if later == 1 else f'{later} orders'} after it"


def _describe_order(unit: str, order: Order) -> str:
    """Locking on looks like passing, and a dummy like a mine, so none of these is named."""
    if order.action == "pass" or order.action in LAYING:
        return f"{unit}'s order"
    return f"{unit}'s order to {words(order.action)}"


def _typed_faces(step: Step) -> tuple[int, ...]:
    """Ties in the order of play roll themselves."""
    rolls = (event for event in step.entry.events if event.rule != "order-of-play")
    return tuple(face for event in rolls for face in event.dice)


def _last_move(db: Database, match: Match, viewer: Viewer) -> _Undo | None:
    """Back to the last die that the viewer could have typed, or its last order if that is later.

    The orders that its plans gave unasked go too, as a bot's do.
    """
    progress = match.record.progress
    typed = progress.dice == "typed"
    if viewer.role == "spectator" or not (viewer.sides or typed):
        return None

    def is_own(side: str | None, given: Pending) -> bool:
        if given.faces:
            return match.rolls_for(viewer, side)
        return side in viewer.sides and not given.planned

    if match.awaited and progress.pending and is_own(match.side_to_act, progress.pending):
        return _Undo(db, match, [], progress.pending)
    steps: list[Step] = []
    for step in store.steps_backwards(db, match.record):
        steps.append(step)
        given = Pending(step.entry.order, _typed_faces(step) if typed else (), step.planned)
        if is_own(step.side, given):
            return _Undo(db, match, steps[::-1], given)
    return None


def _why_not_alone(undo: _Undo, viewer: Viewer) -> str:
    """Why the viewer may not make this undo unasked. Only what all have seen decides it."""
    match, progress = undo.match, undo.match.record.progress
    if REMOTE in progress.players.values():
        others = match.other_people(viewer)
        if progress.result:
            return "the battle is over"
        for side in undo.sides:
            if side in others:
                return f"{side} has given an order since"
        # With nobody to ask, a typed die can be corrected as it can at the owner's page.
        if (others or progress.dice == "rolled") and undo.has_dice:
            return "a die has been rolled since, and remote players undo only back to the last die"
    all_at_hand = len(viewer.sides) > 1 and not match.other_people(viewer)
    if not all_at_hand and undo.markers_hidden_again() - set(viewer.sides):
        return "a marker has been turned over since"
    return ""


def _offer(undo: _Undo | None, viewer: Viewer) -> UndoOffer:
    if undo is None:
        return UndoOffer("you have no order to undo")
    match, progress = undo.match, undo.match.record.progress
    if is_final(undo.db, match):
        return UndoOffer(FINAL)
    if progress.undo_request:
        return UndoOffer("an undo has been asked for, and waits for an answer")
    why = _why_not_alone(undo, viewer)
    may_ask = bool(why and progress.dice == "typed" and viewer.sides and match.other_people(viewer))
    warning = ""
    if may_ask and progress.result:
        warning = "The battle has ended, so its save, with every secret, may have been read."
    elif (may_ask or (not why and len(viewer.sides) > 1)) and undo.markers_hidden_again():
        warning = "A marker that has been seen would go face down again."
    return UndoOffer(why, may_ask, warning)


def undo_offer(db: Database, match: Match, viewer: Viewer) -> UndoOffer:
    return _offer(_last_move(db, match, viewer), viewer)


def _names(sides: Sequence[str]) -> str:
    return " and ".join(sides)


def _did(match: Match, viewer: Viewer, deed: str) -> str:
    """Says who did it only if there is somebody else to tell."""
    if viewer.sides and match.other_people(viewer):
        return f"{_names(viewer.sides)} {deed}."
    return f"{deed[0].upper()}{deed[1:]}."


def _take_back(undo: _Undo, viewer: Viewer) -> Match:
    match, progress, what = undo.match, undo.match.record.progress, undo.describe()
    undone = Undone(
        what, tuple(viewer.sides), bool(undo.given.faces), tuple(undo.steps), progress.pending
    )
    after = replace(
        undo.rewound.record.progress,
        undone=(*progress.undone, undone)[-MOST_REDOS:],
        undo_request=None,
        notice=match.notice("undo", _did(match, viewer, f"took back {what}")),
    )
    return changed(undo.db, match, after, undo.rewound.state)


def undo(db: Database, match: Match, viewer: Viewer) -> Match:
    """The last die typed, or else the viewer's last order, with whatever came after it."""
    last = _last_move(db, match, viewer)
    if (why := _offer(last, viewer).why_not) or last is None:
        raise (IllegalOrder if viewer.sides else NotYours)(why)
    return _take_back(last, viewer)


def stop_after(db: Database, match: Match, viewer: Viewer, seen: int) -> Match:
    """Take back the viewer's first order after a step, or else its last, and all since.

    Only what its plans have done since its last decision can go, since they run ahead of a page.
    """
    if not viewer.sides:
        raise NotYours("you are watching this battle, and have no plans to stop")
    later: list[Step] = []
    going = 0  # how many of those
    for step in store.steps_backwards(db, match.record):
        own = step.side in viewer.sides
        if (own and not step.planned) or (step.number <= seen and going):
            break
        later.append(step)
        going = len(later) if own else going
    if not going:
        return match
    steps = later[:going][::-1]
    ahead = _Undo(db, match, steps, Pending(steps[0].entry.order))
    # What nobody has been shown may go, even if it turned a marker over.
    shown = steps[0].number <= seen or REMOTE in match.record.progress.players.values()
    if shown and (why := _offer(ahead, viewer).why_not):
        raise IllegalOrder(f"it is too late to stop there: {why}")
    return _take_back(ahead, viewer)


def redoable(progress: Progress, viewer: Viewer) -> Undone | None:
    """The last undo, if it was the viewer's."""
    if viewer.role == "spectator" or not progress.undone or progress.undo_request:
        return None
    last = progress.undone[-1]
    return last if set(last.by) <= set(viewer.sides) else None


def redo(db: Database, match: Match, viewer: Viewer) -> Match:
    """The steps come back as they were stored, so no rule is run and no die is rolled."""
    progress = match.record.progress
    last = redoable(progress, viewer)
    if last is None:
        raise (IllegalOrder if viewer.sides else NotYours)("you have nothing to redo")
    steps = [replace(step, version=match.record.version + 1) for step in last.steps]
    kept = store.steps_between(db, match.record.id, 1, progress.step)
    then = standing_after(match, kept + steps, last.pending)
    after = replace(
        then.record.progress,
        undone=progress.undone[:-1],
        notice=match.notice("redo", _did(match, viewer, f"put back {last.what}")),
    )
    return changed(db, match, after, then.state, steps)


def ask_to_undo(db: Database, match: Match, viewer: Viewer) -> Match:
    last = _last_move(db, match, viewer)
    offer = _offer(last, viewer)
    if last is None or not offer.may_ask:
        why = offer.why_not or "you can undo this without asking"
        raise (IllegalOrder if viewer.sides else NotYours)(why)
    others = tuple(match.other_people(viewer))
    request = UndoRequest(last.describe(), offer.warning, tuple(viewer.sides), others)
    return changed(db, match, replace(match.record.progress, undo_request=request, notice=None))


def answer_request(db: Database, match: Match, viewer: Viewer, agree: bool) -> Match:
    """It takes all to agree, and one to refuse. Whoever asked withdraws it by refusing."""
    progress = match.record.progress
    request = progress.undo_request
    if request is None:
        raise Conflict("nobody is asking to undo")
    asker = set(viewer.sides) == set(request.by)
    waiting = tuple(side for side in request.waiting_for if side not in viewer.sides)
    if waiting == request.waiting_for and (agree or not asker):
        raise NotYours(f"it is for {_names(waiting)} to answer")
    if not agree:
        deed = "no longer asks to take back" if asker else "refused to undo"
        notice = match.notice("no-undo", _did(match, viewer, f"{deed} {request.what}"))
        return changed(db, match, replace(progress, undo_request=None, notice=notice))
    if waiting:
        request = replace(request, waiting_for=waiting)
        return changed(db, match, replace(progress, undo_request=request))
    asking = Viewer("seat", list(request.by), None)
    last = _last_move(db, match, asking)
    if last is None:
        raise Conflict(store.STALE)
    return _take_back(last, asking)
