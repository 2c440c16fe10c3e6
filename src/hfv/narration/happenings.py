"""Cutting the log into the things that happened: a shot with all that it did, a ram, a skid.

Where an entry belongs depends only on the entries before it. So a log that is still being acted
out, or is waiting for a die, is cut as it will be when it is whole.
"""

from collections.abc import Iterable, Sequence
from typing import Final

from hfv.narration.log import LogEntry

Happening = Sequence[LogEntry]

SHOTS: Final = frozenset({"fires", "aims"})
ATTACKS: Final = SHOTS | {"punches", "kicks", "steps-on", "runs-over"}
COLLISIONS: Final = frozenset({"rams", "sideswipes"})
# Each of these is a thing of its own, even when something else led to it.
OPENERS: Final = ATTACKS | COLLISIONS | {
    "between-legs", "caught", "enters", "enters-soft-ground", "hits-obstacle", "hits-wreck",
    "nudges", "scrapes", "steps-over", "still-beneath",
}  # fmt: skip

# A save of format 1 kept no causes. These never begin anything, so they go with what came before.
FOLLOWING_KINDS: Final = frozenset({
    "arm-jam", "arm-locked", "bike-falls", "cover", "crashed", "crashes", "demolished",
    "engine-disabled", "explosion", "falls", "fuel-leak", "further-hit", "gears", "generator",
    "hand-broken", "increment", "killed", "leg-destroyed", "loses-control", "loses-unrolled",
    "no-damage", "no-driver", "off-road-floor", "off-road-wheels", "out-of-range", "panic-brake",
    "regains-control", "roll-stands", "sideswipe-drawn", "sideswipe-lost", "stands",
    "through-unrolled", "unconscious", "vdu", "wasted", "weapon-damaged", "weapon-destroyed",
    "weapon-disabled", "weapon-jammed", "wheel-lost", "will-slide", "wrecked",
})  # fmt: skip
FOLLOWING_HAZARDS: Final = frozenset({
    "crit-bodywork", "crit-driver", "he", "ram-angle", "ram-shunt", "ram-sideswipe-neck",
    "ram-sideswipe-opposed",
})  # fmt: skip
OPENING_ROLLS: Final = frozenset({
    "bike-control-loss", "control-loss-test", "eject", "fuel-leak", "hfv-control-test",
    "off-road-damage", "order-of-play", "spin", "stand-roll", "tail-gating",
})  # fmt: skip
DRIVING: Final = frozenset(
    {"accelerate", "bike-push", "brake", "coasting", "move-off", "reinforcements", "reverse"}
)


def happenings_in(entries: Iterable[LogEntry]) -> list[Happening]:
    """Every entry is in one, and they stay in order."""
    found: list[list[LogEntry]] = []
    for entry in entries:
        if found and _belongs(entry, found[-1]):
            found[-1].append(entry)
        else:
            found.append([entry])
    return [*found]


def is_routine(entry: LogEntry) -> bool:
    """A move, a driver's change of speed, or a tie-break."""
    if entry.kind == "change":
        return entry.rule in DRIVING
    return entry.kind == "move" or entry.rule == "order-of-play"


def _belongs(entry: LogEntry, happening: Happening) -> bool:
    first = happening[0]
    if is_routine(first) or (entry.turn, entry.phase) != (first.turn, first.phase):
        return False
    same_unit = entry.unit_id == first.unit_id
    if entry.kind in SHOTS:
        return first.kind in SHOTS and same_unit  # linked weapons
    if entry.kind == "enters":
        return happening[-1].kind == "enters" and same_unit
    if entry.kind in OPENERS:
        return False
    if 0 < entry.cause <= len(happening):
        return True
    if entry.kind == "out-of-fight":
        return any(each.unit_id == entry.unit_id for each in happening)
    if first.kind == "enters" and same_unit and _comes_of_the_markers(entry, happening):
        return True
    return not entry.cause and _never_opens(entry, happening)


def _comes_of_the_markers(entry: LogEntry, happening: Happening) -> bool:
    """These have the move for their cause, since one roll may answer for several markers."""
    kinds = [each.facts.get("kind") for each in happening if each.kind == "enters"]
    hazards = ["oil" if kind == "burning-oil" else kind for kind in kinds]
    return entry.kind == "shrugs-off" or (entry.kind == "hazard" and entry.rule in hazards)


def _never_opens(entry: LogEntry, happening: Happening) -> bool:
    if entry.kind == "roll":
        if entry.rule in ("crit-weapon", "crit-wheels") and not entry.facts.get("purpose"):
            # Trying a faulty weapon, or running on a split tyre.
            return entry.rule == "crit-weapon" and happening[-1].kind in SHOTS
        if entry.rule == "fall-check":
            return _may_have_called_for_a_fall_check(happening)
        return entry.rule not in OPENING_ROLLS
    if entry.kind == "hazard":
        return entry.rule in FOLLOWING_HAZARDS
    return entry.kind in FOLLOWING_KINDS or (entry.kind == "change" and not is_routine(entry))


def _may_have_called_for_a_fall_check(happening: Happening) -> bool:
    """Where causes are kept, a fall check with none is the start of a control test."""
    if any(entry.cause for entry in happening):
        return False
    first, last = happening[0], happening[-1]
    missed_kick = first.kind == "kicks" and last.facts.get("outcome") == "misses"
    critical = any(entry.facts.get("purpose") == "critical" for entry in happening)
    return missed_kick or critical or first.kind in COLLISIONS
