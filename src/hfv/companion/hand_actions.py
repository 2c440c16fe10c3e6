"""Asking what an HFV picks up or puts down. Each returns the order, or why there is none."""

from hfv.companion.prompts import NOTHING, Choice
from hfv.companion.tabletop import Tabletop
from hfv.model.equipment import Armament, Cargo
from hfv.model.orders import Order
from hfv.model.unit import Unit
from hfv.narration.log import words
from hfv.rules import actions, hands


def things_to_pick_up(ump: Tabletop) -> list[Armament | Cargo]:
    """An order's `item` is a place in this list. With no scenario, players bring any cargo."""
    if ump.scenario:
        return [*ump.state.items]
    return [*ump.state.items, Cargo("light cargo"), Cargo("heavy cargo", hands=2)]


def ask_pick_up(ump: Tabletop, hfv: Unit) -> Order | str:
    things = things_to_pick_up(ump)

    def whys(thing: Armament | Cargo) -> dict[str, str]:
        mounts = hands.hand_mounts(hfv)
        return {each: hands.why_not_hold(hfv, thing, each, ump.turn) for each in mounts}

    choices = [
        Choice(
            str(index),
            hands.name_of(thing).capitalize(),
            "dropped earlier" if index < len(ump.state.items) and not ump.scenario else "",
            [*whys(thing).values()][-1] if all(whys(thing).values()) else "",
        )
        for index, thing in enumerate(things)
    ]
    detail = f"It must lie within {ump.numbers.reach_cm} cm."
    answer = ump.ask(hfv, "What does it pick up?", [*choices, NOTHING], detail)
    if answer == NOTHING.id:
        return "it picks nothing up"
    free = [mount for mount, why in whys(things[int(answer)]).items() if not why]
    mount = ump.ask(hfv, "With which hand?", [Choice(m, words(m).capitalize()) for m in free])
    return Order("pick-up", item=int(answer), mount=mount)


def ask_put_down(ump: Tabletop, hfv: Unit, may_be_lost: bool) -> Order | str:
    choices = [
        Choice(thing.mount, hands.name_of(thing).capitalize(), words(thing.mount))
        for thing in hands.held(hfv)
        if not actions.why_not(ump, hfv, Order("put-down", mount=thing.mount))
    ]
    if may_be_lost or not choices:
        choices.append(NOTHING)
    mount = ump.ask(hfv, "What does it put down?", choices)
    return "it puts nothing down" if mount == NOTHING.id else Order("put-down", mount=mount)
