"""From a rating's bouts, to what the design is worth against each kind of unit."""

from collections.abc import Mapping, Sequence
from math import log

from hfv.model.equipment import Kind
from hfv.rating.bouts import Bout
from hfv.rating.curve import Curve, Result, fit
from hfv.rating.forces import KIND_NAMES, Worths, force_worth, main_kind

LEAST_BOUTS = 20  # against one kind of enemy, to say anything of it
USUAL_GAP = 0.15  # in logs, from the overall worth; it keeps a few lucky bouts from saying much


def match_ups(
    bouts: Sequence[Bout], kind: Kind, even: float, pool: Mapping[str, Worths]
) -> dict[Kind, tuple[Curve, int]]:
    """With how many bouts each rests on. The design is of this `kind`, and `even` overall."""
    results: dict[Kind, list[Result]] = {each: [] for each in KIND_NAMES}
    for bout in bouts:
        enemies = [pool[name] for name in bout.match.enemies]
        stake = log(force_worth(enemies, kind) / bout.match.copies)
        results[main_kind(enemies)].append((stake, bout.score))
    return {
        enemy: (fit(some, even, USUAL_GAP), len(some))
        for enemy, some in results.items()
        if len(some) >= LEAST_BOUTS
    }
