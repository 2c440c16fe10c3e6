"""An umpire who cannot see the table, and so asks for each fact and each die."""

from collections.abc import Callable, Iterable, Sequence
from typing import Final

from msgspec.structs import replace

from hfv.battle.plan import GroundKind
from hfv.battle.scenario import Scenario
from hfv.catalogue.rulebook import Rulebook, stock_rulebook
from hfv.companion.prompt_odds import odds_of_roll, upshot
from hfv.companion.prompts import ROLL_ALL, ROLL_ONE, SCENERY, Choice, OddsCard, Prompt, Unanswered
from hfv.companion.state import TableState
from hfv.dice.scripted import ScriptedDice
from hfv.dice.sources import SeededDice
from hfv.model.box import CM, Box
from hfv.model.events import Remark
from hfv.model.goals import Goal, Victory
from hfv.model.tables import Bonus, Table
from hfv.model.unit import Unit
from hfv.narration.log import LogEntry, outcome_words, tell_all, tell_modifiers, words
from hfv.referee.numbering import NumberingUmpire, numbered
from hfv.rules.characteristics import is_vehicle
from hfv.rules.moving.underfoot import SOFT_SURFACES
from hfv.rules.umpire import Umpire, own_modifiers

LAST_TURN: Final = 200
APP_ROLLS = (
    Choice(ROLL_ALL, "Roll in the app", "and all that follows"),
    Choice(ROLL_ONE, "Only this die", "in the app"),
)


class Tabletop(NumberingUmpire):
    """Runs one step from its start with the answers so far, and stops at the first that it lacks.

    Stopping raises `Unanswered` and leaves `state` half changed, so `state` must be a copy.
    """

    def __init__(
        self,
        state: TableState,
        book: Rulebook,
        seed: int,
        answers: Sequence[str],
        scenario: Scenario | None = None,
    ):
        self.own_dice = SeededDice(seed, state.dice_rolled)
        super().__init__(self.own_dice, book, state.turn, state.phase)
        self.state = state
        self.scenario = scenario
        self.victory = scenario.victory if scenario else _last_side_standing(state.units)
        self.answers = answers
        self.given: list[str] = []  # those of the answers that have been used
        self.said: list[str] = []
        self._app_rolls = False
        self._shown = 0
        self._pending_odds: Callable[[], Sequence[OddsCard]] = tuple

    # Who is there.

    def present(self, but: Unit | None = None) -> list[Unit]:
        return [unit for unit in self.state.units if not unit.gone and unit is not but]

    def vehicles(self, but: Unit | None = None) -> list[Unit]:
        return [unit for unit in self.present(but) if is_vehicle(unit)]

    def pedestrians(self) -> list[Unit]:
        return [unit for unit in self.present() if unit.profile.on_foot]

    def enemies_of(self, unit: Unit) -> list[Unit]:
        """What it may attack, breakable objects too. A side that is running attacks nothing."""
        if unit.side in self.state.beaten:
            return []
        goal = self.victory.goal_of(unit.side)
        return [
            each for each in self.present() if not (goal.is_with(each.side) or each.out_of_fight)
        ]

    def choice_of(self, unit: Unit, why_not: str = "") -> Choice:
        """A scenario's terrain may share a name, so it is told apart by its place."""
        choice, boxes = (
            unit_choice(unit, why_not),
            self.scenario.start.boxes if self.scenario else [],
        )
        if unit.side or unit.id >= len(boxes):
            return choice
        named = any(goal.names(unit.id) for goal in self.victory.goals)
        return replace(choice, detail=place_of(boxes[unit.id]), group="" if named else SCENERY)

    def put_on(self, unit: Unit, ground: GroundKind) -> None:
        self.state.grounds[unit.id] = ground
        unit.soft_ground = ground in SOFT_SURFACES

    # Telling.

    def remark(self, unit: Unit | None, rule: str, kind: str, text: str) -> None:
        self.report(unit, rule, Remark(kind, text))

    def instruct(self, unit: Unit, rule: str, text: str) -> None:
        """Say what to do with a model."""
        self.remark(unit, rule, "model", text)

    def log_correction(self, unit: Unit | None, text: str) -> None:
        self.remark(unit, "", "correction", f"Referee: {text}")

    def told(self) -> list[LogEntry]:
        return tell_all(self.events, self.state.units)

    # Asking.

    def _next(self, prompt: Prompt) -> str | None:
        """An answer that no longer fits, as after an upgrade, is asked for again."""
        if len(self.given) == len(self.answers) or not prompt.takes(self.answers[len(self.given)]):
            return None
        self.given.append(self.answers[len(self.given)])
        return self.given[-1]

    def _stop(self, prompt: Prompt) -> Unanswered:
        said, events = tuple(self.said), tuple(self.told())
        return Unanswered(replace(prompt, said=said, events=events, shown=self._shown))

    def _answer(self, prompt: Prompt) -> str:
        if (answer := self._next(prompt)) is None:
            raise self._stop(prompt)
        return answer

    def ask(
        self,
        unit: Unit | None,
        text: str,
        choices: Iterable[Choice],
        detail: str = "",
        secret: bool = False,
    ) -> str:
        """The id of the choice taken. Where there is only one, and no secret, nobody is asked."""
        listed = tuple(choices)
        answer = listed[0].id
        if len(listed) > 1 or listed[0].why_not or secret:
            answer = self._answer(
                Prompt(
                    kind="choice",
                    text=text,
                    detail=detail,
                    unit=unit.id if unit else None,
                    choices=listed,
                    secret_of=unit.side if unit and secret else None,
                )
            )
        if not secret:
            self.said.append(next(choice.label for choice in listed if choice.id == answer))
        return answer

    def was_answered(self, choice: Choice) -> bool:
        """Take the next answer if it is this choice, which a later question of the step offers."""
        prompt = Prompt(kind="choice", text="", choices=(choice,))
        if self._next(prompt) is None:
            return False
        self.said.append(choice.label)
        return True

    def ask_which(self, unit: Unit | None, text: str, units: Iterable[Unit]) -> Unit:
        return self.state.units[int(self.ask(unit, text, map(unit_choice, units)))]

    def ask_whether(self, unit: Unit, text: str, yes: str, no: str) -> bool:
        return self.ask(unit, text, (Choice("no", no), Choice("yes", yes))) == "yes"

    def ask_number(
        self,
        unit: Unit | None,
        text: str,
        least: int,
        most: int,
        usual: Iterable[int] = (),
        label: str = "{}",
        hint: Callable[[int], str] = lambda number: "",
        secret: bool = False,
    ) -> int:
        """`label` is a format for the number, such as "{} mph"."""
        choices = tuple(
            Choice(str(number), label.format(number), hint(number))
            for number in sorted(set(usual))
            if least <= number <= most
        )
        prompt = Prompt(
            kind="number",
            text=text,
            unit=unit.id if unit else None,
            choices=choices,
            least=least,
            most=most,
            secret_of=unit.side if unit and secret else None,
        )
        number = least if least == most else int(self._answer(prompt))
        if not secret:
            self.said.append(label.format(number))
        return number

    # Dice.

    def show_odds(self, work_out: Callable[[], Sequence[OddsCard]]) -> None:
        """Odds to show with the next die. They are worked out only if that die is asked for."""
        self._pending_odds = work_out

    def faces(self, table: Table, unit: Unit, modifiers: tuple[Bonus, ...]) -> tuple[int, ...]:
        work_out, self._pending_odds = self._pending_odds, tuple
        given = _without_own(table, unit, modifiers)
        numbers = self.number_roll(table, unit)
        faces: list[int] = []
        while len(faces) < table.dice:
            answer: str | None = ROLL_ALL
            if not self._app_rolls:
                prompt = self._die_prompt(table, unit, modifiers, faces, numbers)
                if (answer := self._next(prompt)) is None:
                    odds = () if faces else odds_of_roll(self.book, table, unit, given)
                    raise self._stop(replace(prompt, odds=tuple(work_out()) or odds))
                self._shown = len(self.events)
            self._app_rolls = answer == ROLL_ALL
            by_app = answer in (ROLL_ALL, ROLL_ONE)
            faces.append(self.own_dice.d6(table.name) if by_app else int(str(answer)))
        return tuple(faces)

    def _die_prompt(
        self,
        table: Table,
        unit: Unit,
        modifiers: Sequence[Bonus],
        faces: list[int],
        numbers: list[str],
    ) -> Prompt:
        def meaning(face: int) -> str:
            if len(faces) + 1 < table.dice:
                return ""
            given = _without_own(table, unit, modifiers)
            roll = Umpire(ScriptedDice([*faces, face]), self.book).throw(table, unit, *given)
            if table.purpose == "damage":
                points = f"{roll.total} damage" if roll.total > 0 else "no damage"
                return f"{points}, {words(roll.outcome)}" if roll.outcome else points
            said = outcome_words(upshot(self.book, roll, unit), table.names)
            return said or f"total {roll.total}"

        which = f", die {len(faces) + 1} of {table.dice}" if table.dice > 1 else ""
        so_far = f"; the first die was a {faces[0]}" if faces else ""
        shown = [Choice(str(face), str(face), meaning(face), group="die") for face in range(1, 7)]
        return Prompt(
            kind="die",
            text=f"{unit.name}: {numbered(table.name, numbers)}{which}",
            detail=f"{table.dice_name()}{tell_modifiers(modifiers)}{so_far}",
            unit=unit.id,
            choices=(*shown, *APP_ROLLS),
            changed=_is_changed(self.book, table.id),
        )

    def tie_umpire(self) -> Umpire:
        """Ties in the order of play roll themselves, as they do on the board."""
        ties = Umpire(self.own_dice, self.book, self.turn, self.phase)
        ties.events = self.events
        return ties


def _last_side_standing(units: list[Unit]) -> Victory:
    """With no scenario, each side is out to eliminate the others."""
    sides = dict.fromkeys(unit.side for unit in units if unit.side)
    return Victory(tuple(Goal(side) for side in sides), LAST_TURN)


def _is_changed(book: Rulebook, id: str) -> bool:
    ours, stock = book.tables.get(id), stock_rulebook().tables.get(id)
    return ours is not None and (not stock or (ours.rows, ours.dice) != (stock.rows, stock.dice))


def place_of(box: Box) -> str:
    """From the north-west corner, as the set-up gives it."""
    return f"{box.x / CM:g} east, {box.y / CM:g} south"


def _without_own(table: Table, unit: Unit, modifiers: Sequence[Bonus]) -> Sequence[Bonus]:
    """A trial throw adds the unit's own modifiers by itself, and must not have them twice."""
    return modifiers[: len(modifiers) - len(own_modifiers(table, unit))]


def unit_choice(unit: Unit, why_not: str = "") -> Choice:
    moving = f"{unit.speed} mph" if is_vehicle(unit) else ""
    if unit.gone:
        moving = "yet to come on" if unit.gone == "reserve" else "off the table"
    return Choice(str(unit.id), unit.name, ", ".join(filter(None, (unit.side, moving))), why_not)
