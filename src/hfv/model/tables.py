"""A thing that is rolled for: its name, its rule, and what each total means."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import Final, Literal

from msgspec import Struct
from msgspec.structs import replace

from hfv.model.outcomes import outcome_on

# A number added to a die, with the players' name for it.
Bonus = tuple[int, str]

DICE_FOR_ENTRIES: Final = {6: 1, 11: 2}

Purpose = Literal[
    "",
    "tie",  # in the order of play
    "shot",  # to hit with a weapon
    "blow",  # to land a punch or kick
    "damage",
    "wound",
    "hazard",  # one that can end in panic braking
    "critical",  # the first roll on a target matrix
    "part",  # the second
    "result",  # what becomes of the part
    "save",  # against a result
]


class Table(Struct, frozen=True, eq=False, kw_only=True, omit_defaults=True, rename="kebab"):
    id: str = ""
    name: str
    rule: str
    purpose: Purpose = ""
    rows: tuple[tuple[int, str], ...] = ()  # (highest total, outcome); the last has no top
    natural_one: str = ""  # what a 1 or a 6 on every die gives, whatever the total
    natural_six: str = ""
    dice: int = 1
    relative: bool = False  # its rows count from a number that the rule supplies; see `needing`
    plus_damage: bool = False  # the damage of the hit that called for it is added
    less_speed: bool = False  # the unit's speed factor is subtracted from a save
    again: dict[str, str] = {}  # outcomes that call for a roll on another table
    criticals: dict[str, str] = {}  # outcomes whose critical has another id
    saves: str = "holds"  # the outcome of a save that spares the unit
    figures: dict[str, tuple[int, ...]] = {}  # numbers that go with the table
    modifiable: bool = False  # some critical, weapon or round leaves a unit with a modifier to it
    changed: bool = False  # by house rules
    names: dict[str, str] = {}  # of the outcomes whose criticals house rules have named

    def outcome(self, natural: int, total: int) -> str:
        return outcome_on(self, natural, total)

    def naturals(self) -> range:
        """What its dice can show: 1 to 6, or 2 to 12."""
        return range(self.dice, 6 * self.dice + 1)

    def entries(self) -> list[str]:
        """The outcome of each of those, with nothing added."""
        return [self.outcome(natural, natural) for natural in self.naturals()]

    def dice_name(self) -> str:
        return "d6" if self.dice == 1 else f"{self.dice}d6"

    def with_entries(self, entries: Sequence[str]) -> "Table":
        """Six entries make it a table for one die, and eleven for two."""
        dice = DICE_FOR_ENTRIES[len(entries)]
        runs = groupby(enumerate(entries, dice), key=lambda entry: entry[1])
        return replace(self, dice=dice, rows=tuple([*run][-1] for _, run in runs))

    def outcomes(self) -> list[str]:
        return list(dict.fromkeys(outcome for _, outcome in self.rows))

    def critical_for(self, outcome: str) -> str:
        return self.criticals.get(outcome, outcome)


@lru_cache(maxsize=1024)
def needing(table: Table, needed: int) -> Table:
    """A relative table, for a roll that needs this much."""
    return replace(table, rows=tuple((top + needed, outcome) for top, outcome in table.rows))


@lru_cache(maxsize=256)
def saving_with(table: Table, system: str) -> Table:
    """A save, under the name of the system that rolls it."""
    return replace(table, name=system[:1].upper() + system[1:], rule="system-saves")


@lru_cache(maxsize=256)
def under_rule(table: Table, rule: str) -> Table:
    return replace(table, rule=rule)
