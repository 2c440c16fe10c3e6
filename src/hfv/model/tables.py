"""A thing that is rolled for: its name, its rule, and what each total means."""

from msgspec import Struct

# A number added to a die, with the players' name for it.
Bonus = tuple[int, str]


class Table(Struct, frozen=True, cache_hash=True):
    rule: str
    name: str
    rows: tuple[tuple[int, str], ...] = ()  # (highest total, outcome); the last has no top
    natural_one: str = ""  # outcomes that a face gives whatever the total
    natural_six: str = ""
    dice: int = 1
    purpose: str = ""

    def outcome(self, natural: int, total: int) -> str:
        if natural == 1 and self.natural_one:
            return self.natural_one
        if natural == 6 and self.natural_six:
            return self.natural_six
        outcome = ""
        for highest, outcome in self.rows:  # noqa: B007
            if total <= highest:
                break
        return outcome


def table(rule: str, name: str, rows: dict[int, str]) -> Table:
    """Each key is the highest total that gives its outcome. The last row runs on upwards."""
    return Table(rule, name, tuple(rows.items()))


def odd_even(rule: str, name: str, odd: str, even: str) -> Table:
    return table(rule, name, {face: odd if face % 2 else even for face in range(1, 7)})
