"""A battle, as a program sees it."""

import secrets
from collections.abc import Iterable, Mapping
from pathlib import Path

from hfv.battle import saves, snapshot
from hfv.battle.field import Field
from hfv.battle.legal_orders import legal_orders
from hfv.battle.placing import deployment_steps
from hfv.battle.saves import Entry
from hfv.battle.scenario import Scenario
from hfv.battle.surface import BoardSurface
from hfv.battle.unrecorded import Insider, Played, illegal_order, play_to_the_end
from hfv.battle.view import Bot, UnitView, View
from hfv.battle.writing import write_atomically
from hfv.catalogue.reading import as_path, look_up, read_bytes
from hfv.dice.scripted import DieNeeded, ScriptedDice
from hfv.dice.sources import SeededDice
from hfv.errors import BadInput, IllegalOrder, wrong_type
from hfv.model.orders import Order
from hfv.model.state import State
from hfv.narration.log import LogEntry, as_seen_by, tell_all
from hfv.rules.umpire import Umpire

MAX_SEED = 2**128


class Battle:
    """A battle always stands at "needs an order" or "over". All else plays by itself.

    With `record=False` it keeps no log, and so cannot be saved or undone, but runs faster.
    With `begin=False` it waits for `begin`, so that the first dice can be typed in too.
    With `deploy=True` the sides that have a zone place their units before turn 1.
    """

    def __init__(
        self,
        scenario: Scenario,
        seed: int | None = None,
        *,
        record: bool = True,
        begin: bool = True,
        deploy: bool = False,
    ) -> None:
        if not isinstance(scenario, Scenario):
            raise wrong_type("scenario", "what load_scenario returns", scenario)
        if seed is not None and (type(seed) is not int or abs(seed) > MAX_SEED):
            raise BadInput("seed: it must be a whole number, of at most 128 bits")
        self.scenario = scenario
        self.seed = secrets.randbits(128) if seed is None else seed
        self._record = record
        self._deploy = deploy
        self._entries: list[Entry] = []
        self._resume(scenario.start.copy())
        if begin:
            self.begin()

    def _resume(self, state: State) -> None:
        self._dice = SeededDice(self.seed, state.dice_rolled)
        self._field = Field(self.scenario, state, Umpire(self._dice, self.scenario.book))
        waiting = state.result is None and state.agenda[-1].do in ("act", "deploy")
        self._surface = surface = BoardSurface(self._field)
        self._choices = surface.measure(state.units[state.agenda[-1].unit]) if waiting else None

    @property
    def turn(self) -> int:
        return self._field.state.turn

    @property
    def phase(self) -> int:
        """1 to 6, or 0 while pedestrians act."""
        return self._field.state.phase

    @property
    def begun(self) -> bool:
        return self._choices is not None or self.over

    @property
    def over(self) -> bool:
        return self._field.state.result is not None

    @property
    def winner(self) -> str | None:
        """None until the battle is over, and after a draw."""
        result = self._field.state.result
        return result.winner if result else None

    @property
    def winners(self) -> list[str]:
        """The winner and its allies."""
        result = self._field.state.result
        return [result.winner, *result.allies] if result and result.winner else []

    @property
    def ended_by(self) -> str | None:
        """elimination, turn-limit, concession, rout, or the goal that was met."""
        result = self._field.state.result
        return result.reason if result else None

    @property
    def activations(self) -> int:
        """Orders and compulsory moves so far. Forced passes do not count."""
        return self._field.state.activations

    @property
    def side_to_act(self) -> str | None:
        return self._choices.unit.side if self._choices else None

    @property
    def acting(self) -> UnitView | None:
        """The unit that needs an order."""
        return self.view(self.side_to_act).acting

    @property
    def events(self) -> list[LogEntry]:
        """The whole log, secrets included."""
        return [event for entry in self._entries for event in entry.events]

    def events_seen_by(self, side: str | None) -> list[LogEntry]:
        return as_seen_by(self.events, self._side(side))

    def view(self, side: str | None = None) -> View:
        """What a side may know, or with no side, a spectator."""
        return View(self._field, self._choices, self._side(side))

    def _side(self, name: str | None) -> str | None:
        return None if name is None else look_up("side", name, self.scenario.sides)

    def legal_orders(self) -> list[Order]:
        """Angles and speeds are listed in steps; the values between are legal too."""
        return legal_orders(self._choices) if self._choices else []

    def why_not(self, order: Order) -> str:
        """Why an order is illegal, or an empty string if it is legal."""
        if self._choices is None:
            return "the battle is over" if self.over else "the battle has not begun"
        return self._choices.refusal(order)

    def begin(self, dice: Iterable[int] | None = None) -> list[LogEntry]:
        """Play up to the first order. `dice` is as for `apply`."""
        if self.begun:
            raise IllegalOrder("the battle has begun already")
        return self._play(None, dice)

    def apply(self, order: Order, dice: Iterable[int] | None = None) -> list[LogEntry]:
        """Carry out an order, and play on until the next is needed. Returns what happened.

        `dice` are real dice to use in place of the seed's. If they run out, DieNeeded says
        what the next is for. After any exception the battle is unchanged.
        """
        if why := self.why_not(order):
            choices = self._choices
            raise illegal_order(choices.unit, order, why) if choices else IllegalOrder(why)
        return self._play(order, dice)

    def _play(self, order: Order | None, faces: Iterable[int] | None) -> list[LogEntry]:
        surface = self._surface
        state, ump = self._field.state, surface.ump
        typed = None if faces is None else ScriptedDice(faces)
        before = state.copy() if self._record or typed else None
        ump.dice = typed or self._dice
        if order is None and self._deploy:
            state.agenda += deployment_steps(self.scenario)
        try:
            self._choices = surface.play(order)
            if typed:
                typed.finish()
        except BaseException as error:
            if isinstance(error, DieNeeded):
                error.events = tell_all(ump.events, state.units)
            if before:
                self._resume(before)
            raise
        state.dice_rolled = self._dice.rolled
        if not self._record:
            return []
        events = tell_all(ump.events, state.units)
        dice = tuple(face for event in events for face in event.dice)
        self._entries.append(Entry(order, dice, tuple(events), snapshot.changes(before, state)))
        return events

    def play(self, bots: Mapping[str, Bot]) -> None:
        """Let bots give orders until the battle ends, or a side that has none is to act."""
        if not isinstance(bots, Mapping):
            raise wrong_type("bots", "a dictionary from each side's name to its bot", bots)
        by_side = {look_up("side", side, self.scenario.sides): bot for side, bot in bots.items()}
        for name, bot in by_side.items():
            if not callable(getattr(bot, "choose", None)):
                raise wrong_type(name, "a bot, such as make_bot('standard')", bot)
        all_ours = all(isinstance(by_side.get(side), Insider) for side in self.scenario.sides)
        # Nothing can look at it on the way: no log, no user's bot, and no subclass's `apply`.
        if all_ours and not self._record and type(self) is Battle:
            self._play_out(by_side)
        while (choices := self._choices) and (side := choices.unit.side) in by_side:
            self.apply(by_side[side].choose(View(self._field, choices, side)))

    def _play_out(self, bots: dict[str, Bot]) -> Played:
        self._surface.ump.dice = self._dice
        played = play_to_the_end(self._surface, self._choices, bots)
        self._choices = None
        self._field.state.dice_rolled = self._dice.rolled
        return played

    def undo(self) -> None:
        """Take back the last order. Giving it again brings the same dice."""
        self._need_record()
        if len(self._entries) < 2:
            raise IllegalOrder("there is no order to undo")
        self._entries.pop()
        self._resume(saves.state_after(self.scenario, self._entries))

    def copy(self) -> "Battle":
        twin = self._rebuilt(
            self.scenario, self.seed, self._entries[:], self._field.state.copy(), self._record
        )
        twin._deploy = self._deploy  # noqa: SLF001
        return twin

    def save(self, path: str | Path) -> None:
        write_atomically(as_path("save", path), self.to_bytes())

    def to_bytes(self) -> bytes:
        """What `save` writes."""
        self._need_record()
        content = saves.encode(self.scenario, self.seed, self._entries)
        if len(content) > saves.MAX_SAVE_BYTES:
            raise BadInput(f"this battle is too long to save: the limit is {saves.SAVE_LIMIT}")
        return content

    @classmethod
    def load(cls, path: str | Path) -> "Battle":
        return cls.from_bytes(read_bytes(as_path("save", path), saves.MAX_SAVE_BYTES), str(path))

    @classmethod
    def from_bytes(cls, content: bytes, source: str = "save") -> "Battle":
        """`source` names it in any message."""
        if not isinstance(content, bytes | bytearray):
            raise wrong_type(source, "bytes, as from to_bytes", content)
        return cls._rebuilt(*saves.decode(content, source), True)

    @classmethod
    def _rebuilt(
        cls, scenario: Scenario, seed: int, entries: list[Entry], state: State, record: bool
    ) -> "Battle":
        battle = cls.__new__(cls)
        battle.scenario, battle.seed = scenario, seed
        battle._entries, battle._record, battle._deploy = entries, record, False  # noqa: SLF001
        battle._resume(state)  # noqa: SLF001
        return battle

    def _need_record(self) -> None:
        if not self._record:
            raise BadInput("this battle keeps no record; start it with record=True")
