"""Giving up, whether or not it is one's turn."""

from msgspec.structs import replace

from hfv.battle import snapshot
from hfv.battle.internals import entries_of, resume, state_of
from hfv.catalogue.reading import look_up
from hfv.errors import IllegalOrder
from hfv.model.orders import Order
from hfv.model.state import Step
from hfv.model.unit import Unit
from hfv.rules.goals import can_fight
from hfv.storage.battles import Pending
from hfv.storage.database import Conflict, Database
from hfv.web.battles import updates
from hfv.web.battles.match import Match, Viewer, attempt

CONCEDE = Order("concede")


def _fighter_of(match: Match, side: str) -> Unit | None:
    return next((unit for unit in match.state.units if unit.side == side and can_fight(unit)), None)


def may_concede(match: Match, viewer: Viewer) -> list[str]:
    """The viewer's sides that are still in the battle."""
    return [] if match.state.result else [side for side in viewer.sides if _fighter_of(match, side)]


def concede(db: Database, match: Match, viewer: Viewer, name: str) -> Match:
    side = look_up("side", name, match.scenario.sides, "side")
    if side not in viewer.sides:
        raise updates.NotYours(f"you do not play {side}")
    if match.state.result:
        raise IllegalOrder("the battle is over")
    if match.awaited and not match.record.progress.step:
        raise Conflict("the opening dice are awaited; type them in, and then concede")
    if side == match.side_to_act and not match.awaited:
        return updates.give_order(db, match, viewer, CONCEDE)
    fighter = _fighter_of(match, side)
    if fighter is None:
        raise IllegalOrder(f"no unit of {side} is left in the fight")
    # Conceding is an order, so one of the side's units cuts in to give it.
    state = match.state.copy()
    state.agenda.append(Step("act", fighter.id))
    battle = resume(match.scenario, match.seed, state)
    needs_dice = attempt(battle, Pending(CONCEDE), match.record.progress.dice == "typed")
    # A half-rolled order is dropped. If the battle went on, that would be a re-roll.
    if match.awaited and not state_of(battle).result:
        raise Conflict("a die is awaited, and the others fight on; concede once it is typed in")
    if needs_dice:
        raise Conflict("the others would have dice to roll at once; concede on your own move")
    entry = replace(entries_of(battle)[0], changes=snapshot.changes(match.state, state_of(battle)))
    return updates.add_step(db, match, battle, side, entry, updates.lapse(match))
