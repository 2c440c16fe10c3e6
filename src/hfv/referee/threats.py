"""Who could attack a unit before it can move again, and the damage to expect.

A vehicle that fires cannot also steer, so each enemy's next shots are from places that are known.
A rehearsal finds them. A second one finds those who could turn towards the unit first.
"""

from collections.abc import Hashable, Iterator
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from hfv.battle.choices import Choices
from hfv.battle.cover import Cover, cover_from
from hfv.battle.legal_orders import close_by
from hfv.battle.rehearsal import Rehearsal
from hfv.battle.scenario import Scenario
from hfv.battle.walking import path_of, why_not_walk
from hfv.board.geometry import bearing, face_towards, signed
from hfv.board.routes import end_of
from hfv.model.box import SPACE, Box, advanced
from hfv.model.equipment import SIDES, Side
from hfv.model.facts import Protection, Shot
from hfv.model.orders import PASS, RAM, Order
from hfv.model.state import State
from hfv.model.unit import Unit
from hfv.odds.blows import Blow, Blows, Loss
from hfv.rules.actions import fastest_start
from hfv.rules.damage.armour import protection_at
from hfv.rules.moving.driving import SHARPEST_TURN
from hfv.rules.pedestrians import walking_allowance
from hfv.rules.rams.ramming import collide
from hfv.rules.shooting import close_combat
from hfv.rules.shooting.firing import fire, hit_modifiers, legs_only, to_hit_at
from hfv.rules.shooting.weapons import spend_shot
from hfv.rules.umpire import own_modifiers


class Threat(Struct, frozen=True):
    """The most harmful attack that an enemy could make in one activation."""

    enemy: int
    turn: int
    phase: int
    order: Order
    weapons: tuple[str, ...]  # the names of those that fire
    origin: Box  # where the enemy would then be
    at: Box  # and the unit; one that is moving off stays put until the end of the phase
    turns_first: bool  # it must spend an earlier action on steering
    loss: Loss


class Danger(Struct, frozen=True):
    """Damage is that of the hits themselves, without what a critical or a fall may add."""

    threats: list[Threat]  # in order of play, and then those that must turn first
    covers: list[Cover]  # from the enemies that have the range
    total: Loss  # if all attack that need not turn first

    @property
    def damage(self) -> Fraction:
        return self.total.mean

    @property
    def enemies(self) -> set[int]:
        """Those that need not turn first."""
        return {threat.enemy for threat in self.threats if not threat.turns_first}


def danger_after(scenario: Scenario, state: State, order: Order) -> Danger:
    """To the unit that is to act, if this legal order goes as planned."""
    id = state.agenda[-1].unit
    return _danger(scenario, state, id, order)


def danger_at(scenario: Scenario, state: State, id: int, box: Box | None = None) -> Danger:
    """To any unit where it stands, or at `box`. If it is the one to act, it has just done so."""
    state = state.copy()
    state.boxes[id] = box or state.boxes[id]
    if state.agenda and state.agenda[-1].unit == id:
        state.agenda.pop()
        state.units[id].moved = state.units[id].acted = True
    return _danger(scenario, state, id, None)


def _danger(scenario: Scenario, state: State, id: int, order: Order | None) -> Danger:
    blows = Blows(scenario.book, state.units[id])
    known: dict[Hashable, Loss] = {}

    def search(steering: set[int]) -> _Search:
        rehearsal = Rehearsal(scenario, state, state.units[id].side, loses_ties=id)
        return _Search(rehearsal, id, blows, known, steering).run(order)

    straight = search(set())
    threats = straight.threats
    total = blows.total(threat.loss for threat in threats)
    if quiet := straight.could_steer - {threat.enemy for threat in threats}:
        threats = threats + search(quiet).threats
    attackers = {threat.enemy for threat in threats}
    covers = [
        cover
        for cover in straight.covers.values()
        # One that it is hidden from at first may yet come round the corner.
        if cover and (cover.legs_only or cover.enemy not in attackers)
    ]
    return Danger(threats, covers, total)


class _Attack(NamedTuple):
    order: Order
    origin: Box
    loss: Loss
    volley: tuple[tuple[int, Shot], ...] = ()


class _Search:
    """One rehearsal. If any enemies are `steering`, only theirs are the attacks looked for."""

    def __init__(
        self,
        rehearsal: Rehearsal,
        id: int,
        blows: Blows,
        known: dict[Hashable, Loss],
        steering: set[int],
    ) -> None:
        self._rehearsal, self._blows, self._known = rehearsal, blows, known
        self._steering = steering
        self._board = rehearsal.field.board
        self.unit = rehearsal.state.units[id]
        self.threats: list[Threat] = []
        self.covers: dict[int, Cover | None] = {}  # from each enemy, at its next activation
        self.could_steer: set[int] = set()  # and then have another phase to attack in

    def run(self, order: Order | None) -> "_Search":
        unit, state = self.unit, self._rehearsal.state
        steered: dict[int, tuple[int, int]] = {}  # when each first had the chance
        done: set[int] = set()
        last_turn = state.turn + 1
        for choices, asked, declared in self._rehearsal.activations():
            actor, now = choices.unit, (state.turn, state.phase)
            if actor is unit and order:
                self._rehearsal.instead(order)
                order = None
            elif unit.gone or now > (last_turn, 1):
                break
            elif actor is unit:
                if not declared and can_move(choices):
                    break
            elif actor.id not in done and self._is_watched(actor):
                if not self._steering and not declared and actor.id not in self.covers:
                    self.covers[actor.id] = cover_from(choices, unit)
                if not asked:
                    continue
                if attack := max(self._attacks(choices), key=_harm, default=None):
                    self._note(actor, attack)
                    if attack.order is RAM:
                        done.add(actor.id)
                elif choices.moving or actor.started_at_rest:
                    steered.setdefault(actor.id, now)
                    if self._steering:
                        self._rehearsal.instead(self._turn_towards(choices))
        self.could_steer = {id for id, when in steered.items() if when < (state.turn, state.phase)}
        return self

    def _is_watched(self, actor: Unit) -> bool:
        if self._steering:
            return actor.id in self._steering
        return not self._board.are_friends(self.unit.side, actor.side)

    def _note(self, enemy: Unit, attack: _Attack) -> None:
        ump = self._rehearsal.field.ump
        self.threats.append(
            Threat(
                enemy.id,
                ump.turn,
                ump.phase,
                attack.order,
                tuple(enemy.weapons[index].weapon.name for index, _ in attack.volley),
                attack.origin,
                self._board.boxes[self.unit.id],
                bool(self._steering),
                attack.loss,
            )
        )
        for index, _ in attack.volley:
            spend_shot(ump, enemy, index)

    def _bearing_from(self, box: Box) -> int:
        ours = self._board.boxes[self.unit.id]
        return round(signed(bearing(box, ours.x, ours.y)))

    def _turn_towards(self, choices: Choices) -> Order:
        degrees = max(-SHARPEST_TURN, min(SHARPEST_TURN, self._bearing_from(choices.box)))
        order = Order("turn", degrees=degrees)
        if not choices.moving:
            mph = fastest_start(choices.unit)
            order = Order("move-off", mph, degrees, manoeuvre="turn" if degrees else None)
        return PASS if choices.why_not(order) else order

    def _attacks(self, choices: Choices) -> Iterator[_Attack]:
        if choices.unit.profile.on_foot:
            yield from self._shots(choices, Order("shoot"), choices.box)
            for walk in self._walks(choices):
                end = end_of(path_of(choices.field, choices.unit, walk))
                yield from self._shots(choices, walk, end)
        elif choices.contact:
            yield from self._ram(choices)
        else:
            yield from self._shots(choices, Order("shoot"), choices.after)
            if choices.unit.profile.legs and any(each is self.unit for each in close_by(choices)):
                yield from self._strikes(choices)

    def _walks(self, choices: Choices) -> Iterator[Order]:
        """Straight at the unit, and to each side of that, to see round a corner."""
        cm = walking_allowance(choices.field.ump, True)
        towards = choices.box.heading + self._bearing_from(choices.box)
        for aside in (0, -45, 45, -90, 90):
            walk = Order("walk", degrees=(towards + aside) % 360, cm=cm)
            if not why_not_walk(choices.field, choices.unit, walk):
                yield walk

    def _shots(self, choices: Choices, base: Order, box: Box) -> Iterator[_Attack]:
        enemy, gunnery = choices.unit, choices.gunnery(box)
        for index in gunnery.triggers():
            order = replace(base, mount=enemy.weapons[index].mount, target=self.unit.id)
            volley = gunnery.volley(index, self.unit)
            if isinstance(volley, str) or choices.why_not(order):
                continue
            yield self._volley(enemy, order, box, volley)
            for aim in self._worth_aiming_at(any(shot.legs_in_cover for _, shot in volley)):
                aimed = gunnery.volley(index, self.unit, aim)
                if not isinstance(aimed, str):
                    yield self._volley(enemy, replace(order, aim=aim), box, aimed)

    def _worth_aiming_at(self, legs_in_cover: bool) -> list[str]:
        """Aiming may cost less than cover or thicker armour would. One place of each kind."""
        unit, profile = self.unit, self.unit.profile
        seen = [
            each for each in profile.locations() if not (legs_in_cover and profile.is_low(each))
        ]
        kinds: dict[Protection | None, str] = {}
        for where in seen:
            kinds.setdefault(protection_at(unit, where), where)
        return list(kinds.values()) if legs_in_cover or len(kinds) > 1 else []

    def _volley(
        self, enemy: Unit, order: Order, box: Box, volley: list[tuple[int, Shot]]
    ) -> _Attack:
        losses = [self._shot(enemy, index, shot) for index, shot in volley]
        loss = losses[0] if len(losses) == 1 else self._blows.total(losses)
        return _Attack(order, box, loss, tuple(volley))

    def _shot(self, enemy: Unit, index: int, shot: Shot) -> Loss:
        """In a crowd, many shots differ only in ways that change no points."""
        armament, unit = enemy.weapons[index], self.unit
        ump = self._rehearsal.field.ump
        to_hit = to_hit_at(ump.book, shot.range)
        modifiers = *hit_modifiers(ump, enemy, armament, unit, shot), *own_modifiers(to_hit, enemy)
        close = legs_only(enemy, unit, shot.range, ump.numbers.legs_only_range)
        fitted = unit.profile.wheels and (unit.design.plating or unit.design.systems)
        key = (
            (armament.changed(shots=1, fired_turn=0, link=""), shot.range > armament.weapon.range),
            (to_hit, modifiers, close, shot.aim, shot.legs_in_cover, shot.facing if fitted else ""),
        )
        if key not in self._known:
            self._known[key] = self._loss(
                enemy, lambda ump, firer, target: fire(ump, firer, index, target, shot)
            )
        return self._known[key]

    def _loss(self, enemy: Unit, blow: Blow) -> Loss:
        return self._blows.loss_from(enemy, self.unit, blow)

    def _ram(self, choices: Choices) -> Iterator[_Attack]:
        contact = choices.contact
        if contact and contact.unit is self.unit and not choices.why_not(RAM):
            touching = advanced(choices.box, SPACE * contact.share)
            impact = self._board.impact(touching, touching.heading, self.unit)
            yield _Attack(RAM, touching, self._loss(choices.unit, partial(collide, impact=impact)))

    def _strikes(self, choices: Choices) -> Iterator[_Attack]:
        id = self.unit.id
        facing = face_towards(self._board.boxes[id], choices.after)
        blows: dict[Order, Blow] = {
            Order("kick", target=id): partial(close_combat.kick, facing=facing),
            Order("step-on", target=id): close_combat.step_on,
            **{Order("punch", target=id, side=side): _punch_with(side) for side in SIDES},
        }
        for order, blow in blows.items():
            if not choices.why_not(order):
                yield _Attack(order, choices.after, self._loss(choices.unit, blow))


def can_move(choices: Choices) -> bool:
    """Whether an order given now could take it elsewhere."""
    unit = choices.unit
    return choices.moving or unit.started_at_rest or unit.profile.on_foot


def _punch_with(side: Side) -> Blow:
    return lambda ump, hfv, target: close_combat.punch(ump, hfv, side, target)


def _harm(attack: _Attack) -> Fraction:
    return attack.loss.mean
