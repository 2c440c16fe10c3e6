"""A real table as a `Surface`: it asks a player whatever the sequence of play asks."""

from bisect import insort
from collections.abc import Iterable

from hfv.companion import action_choices, attacks, hand_actions, passages, terms
from hfv.companion.move import SPOILT, TableMove, ask_to_leave
from hfv.companion.prompts import Choice
from hfv.companion.tabletop import Tabletop, unit_choice
from hfv.model.equipment import Armament, Cargo
from hfv.model.events import Roll
from hfv.model.facts import Shot
from hfv.model.goals import Result, Zone
from hfv.model.orders import Order
from hfv.model.state import Passage
from hfv.model.unit import Unit
from hfv.rules import actions
from hfv.rules.hands import name_of
from hfv.rules.pedestrians import walking_allowance
from hfv.rules.rams.impacts import Impact
from hfv.rules.umpire import Umpire
from hfv.sequence.aftermath import holders_of
from hfv.sequence.move import Move
from hfv.sequence.surface import Surface


class TableSurface(Surface):
    def __init__(self, ump: Tabletop) -> None:
        units = ump.state.units
        fighters = [unit for unit in units if unit.profile.vehicle]
        fighters += [unit for unit in units if unit.profile.on_foot]
        super().__init__(ump, ump.state, ump.victory, fighters, ump.vehicles(), ump.pedestrians())
        self.tabletop = ump
        self.told: list[str] = []  # what the order in hand will meet, as said before it was given
        self._keeping_pace: list[Passage] = []
        self._zone: Zone | None = None  # the area that was last asked about
        self._inside: list[Unit] = []

    # The turn.

    def tie_umpire(self) -> Umpire:
        return self.tabletop.tie_umpire()

    def leads(self, tied: list[Unit]) -> list[int]:
        ranks = dict.fromkeys((unit.id for unit in tied), 0)
        level = Choice("level", "None: roll off", "they are level, or head different ways")
        last: Unit | None = None
        while len(behind := [unit for unit in tied if not ranks[unit.id]]) > 1:
            choices = [level, *map(unit_choice, behind)]
            if last:
                group = f"Or level with {last.name}"
                choices += [Choice(f"beside:{each.id}", each.name, group=group) for each in behind]
            which = f"comes next, after {last.name}" if last else "is ahead"
            text = f"A tie at {tied[0].speed} mph. Which {which}?"
            answer = self.tabletop.ask(None, text, choices)
            if answer == level.id:
                break
            beside, _, id = answer.rpartition(":")
            ranks[int(id)] = ranks[last.id] if beside and last else len(behind)
            last = self.state.units[int(id)]
        return list(ranks.values())

    def ground_under(self, unit: Unit) -> str:
        return self.tabletop.state.grounds[unit.id]

    def bring_on(self, unit: Unit, edge: str) -> bool:
        if not terms.ask_to_bring_on(self.tabletop, unit, edge):
            return False
        # It is about to be among those present.
        present = self.pedestrians if unit.profile.on_foot else self.vehicles
        insort(present, unit, key=lambda each: each.id)
        return True

    def is_inside(self, unit: Unit, zone: Zone) -> bool:
        if zone is not self._zone and any(goal.to == "hold" for goal in self.victory.goals):
            # With everyone taken to be inside, the rule itself says who is worth asking about.
            self._zone, self._inside = zone, self.fighters
            self._inside = terms.ask_who_is_inside(self.tabletop, zone, holders_of(self, zone))
        return any(each is unit for each in self._inside)

    def is_over(self) -> bool:
        return bool(self.tabletop.state.result)

    def record_result(self, result: Result) -> None:
        winners = (result.winner, *result.allies) if result.winner else ()
        self.tabletop.state.end(self.tabletop.told()[-1].text, winners, result.reason)

    # Orders.

    def has_a_choice(self, unit: Unit) -> bool:
        if actions.is_due_to_move(unit, self.ump.phase):
            return True
        # A seat alone is worth asking about once a turn, and not in every phase.
        return any(
            not each.why_not and (each.id != "eject" or unit.started_at_rest)
            for each in action_choices.actions_of(self.tabletop, unit)
        )

    def is_way_clear(self, unit: Unit, order: Order) -> bool:
        return False  # it is not asked: players say so if the way is blocked later

    def is_spoilt(self, unit: Unit, order: Order, was_clear: bool) -> bool:
        return self.tabletop.was_answered(SPOILT)

    def new_move(self, unit: Unit, order: Order | None = None) -> Move:
        return TableMove(self, self.tabletop, unit, order, self.told if order else [])

    def action_after_move(self, unit: Unit, order: Order, eventful: bool) -> Order | str:
        ump, action = self.tabletop, order.action
        # Only then may a player need to say that the action meant is no longer possible.
        others_moved = any(event.unit != unit.id for event in ump.events)
        shaken = others_moved or any(isinstance(event, Roll) for event in ump.events)
        if action in ("shoot", "walk"):
            return attacks.ask_shot_target(ump, unit, order, others_moved)
        if action in actions.CLOSE_COMBAT or action == "sideswipe":
            return attacks.ask_blow(ump, unit, order, others_moved)
        if action == "lay":
            return attacks.ask_laying(ump, unit, shaken)
        if action == "pick-up":
            return hand_actions.ask_pick_up(ump, unit)
        if action == "put-down":
            return hand_actions.ask_put_down(ump, unit, shaken)
        return order

    # Actions.

    def volley(self, unit: Unit, order: Order, target: Unit) -> list[tuple[int, Shot]] | str:
        return attacks.ask_volley(self.tabletop, unit, order, target)

    def facing_kicked(self, unit: Unit, target: Unit) -> str:
        return attacks.ask_facing_kicked(self.tabletop, unit, target)

    def is_tail_gated(self, unit: Unit) -> bool:
        text = f"Is a vehicle in the space right behind {unit.name}?"
        return self.tabletop.ask_whether(unit, text, "A tail-gater", "Nobody behind")

    def put_marker(self, unit: Unit, kind: str, tail_gated: bool) -> None:
        marker = "a smoke marker" if kind == "smoke" else "the marker face down"
        how = f"Put {marker} right behind it"
        if tail_gated:
            how = "Put the marker under the tail-gater, which goes over it on its next move"
        self.tabletop.instruct(unit, "passive-lay", how)

    def take_item(self, item: int) -> Armament | Cargo:
        state = self.tabletop.state
        thing = hand_actions.things_to_pick_up(self.tabletop)[item]
        state.items = (*state.items[:item], *state.items[item + 1 :])
        return thing

    def put_item(self, hfv: Unit, thing: Armament | Cargo) -> None:
        self.tabletop.instruct(hfv, "pick-up", f"Put a marker for the {name_of(thing)} at its feet")
        self.tabletop.state.items += (thing,)

    # Walking, and going between legs.

    def legs_on_the_way(self, pedestrian: Unit, order: Order) -> Iterable[Passage]:
        ump, firing = self.tabletop, order.mount is not None
        most = walking_allowance(ump, firing)
        ump.instruct(pedestrian, "pedestrian-phase", f"Move it up to {most} cm, any way")
        if not firing:
            ways = Choice("clear", "Over open ground"), *action_choices.ways_on_foot(ump)
            self.told.append(ump.ask(pedestrian, f"Where does {pedestrian.name} go?", ways))
        for way in self.told:
            if way not in ("clear", "edge"):
                yield passages.ask_walk_through(ump, pedestrian, self.state.units[int(way)])

    def end_walk(self, pedestrian: Unit, order: Order) -> None:
        if "edge" in self.told:
            ask_to_leave(self.tabletop, pedestrian)
        self._keeping_pace = passages.ask_who_is_through(self.tabletop, pedestrian)

    def walks_along(self, passage: Passage, order: Order) -> bool:
        return passage in self._keeping_pace

    def is_beneath(self, passage: Passage) -> bool:
        return passage.beneath

    def put_back(self, passage: Passage) -> None:
        bike, hfv = self.state.units[passage.unit], self.state.units[passage.hfv]
        how = f"Put it just outside the edge of {hfv.name} it came in by"
        self.tabletop.instruct(bike, "bike-through", how)

    def point_the_same_way(self, passage: Passage) -> bool:
        return passage.parallel

    def impact_when_put_back(self, passage: Passage, rammer: Unit, target: Unit) -> Impact:
        return passages.impact_of(passage)
