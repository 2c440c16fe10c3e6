"""Resolving a check with real or seeded dice."""

import secrets
from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from hfv.battle.battle import MAX_SEED
from hfv.catalogue.house_criticals import named_criticals
from hfv.catalogue.rulebook import Rulebook
from hfv.dice.scripted import DieNeeded, ScriptedDice
from hfv.dice.sources import SeededDice
from hfv.errors import BadInput, flag_place
from hfv.model.tables import Bonus, Table
from hfv.model.unit import Unit
from hfv.narration.log import LogEntry, band, outcome_words, tell_all, tell_modifiers, words
from hfv.odds.harm import harm_done
from hfv.referee.checks import Check, OneRoll, find_check
from hfv.referee.flags import Given, Spread, read_dice, read_flags
from hfv.referee.numbering import NumberingUmpire, numbered
from hfv.referee.verdicts import after_one_roll, what_became_of
from hfv.rules.umpire import Umpire


class Resolution(Struct, frozen=True):
    """What came of one check. A cascade's outcome is "hits" or "misses"."""

    check: str
    outcome: str
    events: list[LogEntry]
    dice: list[int]
    seed: int | None = None
    speed: int | None = None  # afterwards, where the check has one; in a cascade, the target's
    points_lost: int | None = None  # by a cascade's target, as are the next three
    critical: bool | None = None
    falls: bool | None = None
    destroyed: bool | None = None
    verdict: str = ""  # the outcome, in words
    follows: tuple[str, ...] = ()  # sentences: what became of each unit, and what is still to do


class NextDie(DieNeeded):
    """Also says what will be added to the die, and what each result means."""

    def __init__(self, need: DieNeeded, table: Table, name: str) -> None:
        super().__init__(table.name)
        vars(self).update(vars(need))
        modifiers = need.modifiers
        outcomes = dict.fromkeys(outcome for _, outcome in table.rows)
        said = {each: outcome_words(each, table.names) for each in outcomes}
        meanings = [f"{said[each]} on {band(table, each, bool(modifiers))}" for each in outcomes]
        for face, outcome in ((table.dice, table.natural_one), (6 * table.dice, table.natural_six)):
            if outcome and modifiers:  # with none, the bands have said it
                meanings.append(f"{words(outcome)} on a natural {face}")
        which = f", die {len(need.shown) + 1} of {table.dice}" if table.dice > 1 else ""
        self.roll = f"{name}{which}: {table.dice_name()}{tell_modifiers(modifiers)}"
        self.meanings = meanings
        self.prompt = "; ".join([self.roll, *meanings])


class _Asking(NumberingUmpire):
    units: Sequence[Unit] = ()

    def faces(self, table: Table, unit: Unit, modifiers: tuple[Bonus, ...]) -> tuple[int, ...]:
        name = numbered(table.name, self.number_roll(table, unit))
        try:
            return super().faces(table, unit, modifiers)
        except DieNeeded as lacking:
            need = NextDie(lacking, table, name)
            need.events = _told(self, self.units or [unit])
            raise need from None


def _told(ump: Umpire, units: Sequence[Unit]) -> list[LogEntry]:
    return [replace(each, turn=None, phase=None) for each in tell_all(ump.events, units)]


def resolve(
    name: str,
    values: Mapping[str, Any],
    book: Rulebook,
    dice: str | Sequence[int] | None = None,
    seed: int | None = None,
) -> Resolution:
    """With neither dice nor seed, a seed is picked and reported. Too few dice raise NextDie."""
    check = find_check(name)
    given = read_flags(check.flags, values, book, check.name)
    for flag, value in given.items():
        if isinstance(value, Spread):
            raise BadInput.at(
                flag_place(flag), "a roll takes one value; ranges and lists are for odds"
            )
    if dice is not None and seed is not None:
        raise BadInput("--dice and --seed both give the dice; leave one out")
    if dice is not None:
        typed = ScriptedDice(read_dice(dice))
        resolution = _play(check.name, given, _Asking(typed, book))
        try:
            typed.finish()
        except BadInput as error:
            raise BadInput.at(flag_place("dice"), str(error)) from None
        return resolution
    if seed is None:
        seed = secrets.randbelow(1_000_000)
    elif type(seed) is not int or abs(seed) > MAX_SEED:
        raise BadInput.at(flag_place("seed"), "must be a whole number of at most 128 bits")
    return replace(_play(check.name, given, _Asking(SeededDice(seed), book)), seed=seed)


def _play(name: str, given: Given, ump: _Asking) -> Resolution:
    check = find_check(name)
    if isinstance(check, OneRoll):
        outcome, unit = check.run(ump, given)
        return replace(
            _resolution(check, outcome, ump, [unit], given),
            speed=unit.speed if "speed" in given else None,
            follows=tuple(after_one_roll(outcome, given.get("speed", 0), unit, ump.book)),
        )
    attacker, target, attack, *_ = check.stage(given, ump.book)
    attacker_before, before, ump.units = copy(attacker), copy(target), (attacker, target)
    outcome = "hits" if attack(ump, attacker, target) else "misses"
    harm = harm_done(before, target)
    follows = [*what_became_of(before, target)] if outcome == "hits" else []
    rammed = name == "ram" and outcome == "hits"
    if rammed or harm_done(attacker_before, attacker).falls:
        follows += what_became_of(attacker_before, attacker)
    return replace(
        _resolution(check, outcome, ump, ump.units, given),
        speed=target.speed,
        points_lost=harm.points,
        critical=harm.critical,
        falls=harm.falls,
        destroyed=harm.destroyed,
        follows=tuple(follows),
    )


def _resolution(
    check: Check, outcome: str, ump: Umpire, units: Sequence[Unit], given: Given
) -> Resolution:
    events = _told(ump, units)
    if not events:
        # The rules pass over these in silence, but somebody who asks should be told why.
        why = f"it is within the limit of {given['limit']}" if "limit" in given else "it cannot ram"
        text = f"At {given['speed']} mph {why}, so no roll is needed"
        events = [LogEntry(None, None, units[0].name, check.rule, (), text)]
    dice = [face for each in events for face in each.dice]
    verdict = "No ram" if (check.name, outcome) == ("ram", "misses") else words(outcome)
    if check.name == "critical":
        verdict = named_criticals(ump.book).get(outcome, verdict)
    return Resolution(check.name, outcome, events, dice, verdict=verdict[0].upper() + verdict[1:])
