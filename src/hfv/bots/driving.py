"""Steering towards a point without hitting anything or leaving the table."""

from functools import lru_cache
from typing import Final

from hfv.battle.choices import Choices
from hfv.battle.legal_orders import legal_orders
from hfv.board.geometry import MISS, overlap, sweep
from hfv.board.routes import after_turn, straight
from hfv.model.box import SPACE, Box, advanced
from hfv.model.orders import PASS, RAM, Order
from hfv.model.unit import Unit
from hfv.rules.actions import fastest_start
from hfv.rules.moving.driving import SHARPEST_TURN, sharpest_safe_turn, turns_as_on_pavement

SWERVES: Final = (0, 20, -20, 40, -40, 60, -60, 80, -80, 110, -110, 150, -150)
TURNS: Final = [
    Order("turn", degrees=degrees) if degrees else PASS
    for degrees in range(-SHARPEST_TURN, SHARPEST_TURN + 1)
]
HARMLESS: Final = ("dummy", "smoke")
HARMLESS_TO_LEGS: Final = (*HARMLESS, "oil", "spikes")


@lru_cache(maxsize=8192)
def _turns(wanted: int, limit: int) -> list[int]:
    wanted = max(-limit, min(limit, wanted))
    # Swerve first to the side that it wanted anyway.
    turns = [
        max(-limit, min(limit, wanted + (swerve if wanted >= 0 else -swerve))) for swerve in SWERVES
    ]
    return list(dict.fromkeys(turns))


class Driver:
    """`way_out` is an edge that the unit is happy to leave by."""

    def __init__(self, choices: Choices, way_out: str) -> None:
        self.choices = choices
        self.board = choices.board
        self.unit: Unit = choices.unit
        self.way_out = way_out
        self._look = SPACE * (0.5 if self.unit.speed <= 40 else 1.0)

    def _leaves_table(self, box: Box, spaces: float) -> bool:
        reach = spaces * SPACE
        x, y = box.x + box.ahead_x * reach, box.y + box.ahead_y * reach
        edge = self.board.terrain.edge_crossed(x, y)
        return edge != "" and edge != self.way_out and self.way_out != "any"

    def is_safe(self, end: Box) -> bool:
        """Whether a move that ends here misses the passives and leaves room for the next."""
        unit, board, look = self.unit, self.board, self._look
        if self._leaves_table(end, 2 * look / SPACE):
            return False
        for piece in board.terrain.near(end.x, end.y):
            ahead = sweep(end, end.ahead_x * look, end.ahead_y * look, piece.box) != MISS
            if ahead and board.is_obstacle(unit, piece):
                return False
        for marker in board.markers_near(end):
            harmless = HARMLESS_TO_LEGS if unit.profile.legs else HARMLESS
            known = marker.face_up or marker.side == unit.side
            if not (known and marker.kind in harmless) and overlap(end, marker.box):
                return False
        return True

    def can_go_straight(self) -> bool:
        choices = self.choices
        risky = choices.between_legs and self.unit.profile.ridden
        return choices.contact is None and not risky and self.is_safe(choices.after)

    def sharpest_turn(self, mph: int) -> int:
        paved = turns_as_on_pavement(self.unit, self.board.ground_under(self.unit))
        return sharpest_safe_turn(mph, paved)

    def turn_towards(self, wanted: int) -> Order:
        """The safe turn nearest to the one wanted, or failing that the least bad order."""
        choices = self.choices
        safe = self.sharpest_turn(self.unit.speed)
        fallback = None
        for limit in (safe, min(SHARPEST_TURN, safe + 20), SHARPEST_TURN):
            for degrees in _turns(wanted, limit):
                end = after_turn(choices.box, degrees)
                if self._leaves_table(end, 0):
                    continue
                order = TURNS[SHARPEST_TURN + degrees]
                if self.is_safe(end):
                    if not choices.why_not(order):
                        return order
                elif fallback is None and not choices.why_not(order):
                    fallback = order
            if fallback and limit > safe:
                break
        return fallback or (legal_orders(choices)[0] if choices.why_not(RAM) else RAM)

    def move_off(self, wanted: int, mph: int) -> Order | None:
        choices, box = self.choices, self.choices.box
        mph = min(mph, fastest_start(self.unit))
        if mph < 1:
            return None
        fallback = None
        for degrees in _turns(wanted, self.sharpest_turn(min(mph, 10))):
            speed = min(mph, 100 - abs(degrees))
            order = Order("move-off", speed, degrees, manoeuvre="turn" if degrees else None)
            end = after_turn(box, degrees)
            if choices.why_not(order) or self._leaves_table(end, 0):
                continue
            if degrees or self.board.first_contact(self.unit, straight(box, box.heading)) is None:
                if self.is_safe(end):
                    return order
                fallback = fallback or order
        return fallback or self._back_out()

    def _back_out(self) -> Order | None:
        choices, order = self.choices, Order("reverse")
        blocked = choices.why_not(order) or choices.start_contact(order)
        return None if blocked or self._leaves_table(advanced(choices.box, -SPACE), 0) else order
