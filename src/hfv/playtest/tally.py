"""What happened in some battles, as counts."""

from collections import Counter

from msgspec import Struct, field
from msgspec.structs import astuple


class Tally(Struct):
    """Whole numbers only, so that sums are the same in any order and on any number of workers."""

    losses: Counter[tuple[str, str]] = field(default_factory=Counter)  # side, how
    fates: Counter[tuple[str, str]] = field(default_factory=Counter)  # side, how: gone but not lost
    falls: Counter[str] = field(default_factory=Counter)  # by the rule that caused it
    after_falls: Counter[str] = field(default_factory=Counter)
    criticals: Counter[tuple[str, str, str]] = field(default_factory=Counter)  # kind, where, part
    attacks: Counter[str] = field(default_factory=Counter)  # these four are by source
    hits: Counter[str] = field(default_factory=Counter)
    damage: Counter[str] = field(default_factory=Counter)
    finished: Counter[str] = field(default_factory=Counter)
    rules: Counter[str] = field(default_factory=Counter)
    battles_with_rule: Counter[str] = field(default_factory=Counter)
    battles_with: Counter[str] = field(default_factory=Counter)  # by highlight
    hfv_orders: Counter[str] = field(default_factory=Counter)  # these two are by side
    hfv_shots: Counter[str] = field(default_factory=Counter)
    aims_met: Counter[tuple[str, int]] = field(default_factory=Counter)  # side, which of its aims

    def add(self, other: "Tally") -> None:
        for ours, theirs in zip(astuple(self), astuple(other), strict=True):
            ours.update(theirs)
