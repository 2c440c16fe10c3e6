"""What each unit did in a battle, and where it went."""

from collections.abc import Sequence
from math import dist

from msgspec import Struct

from hfv.model.unit import Unit
from hfv.narration.consequences import Consequences
from hfv.narration.goals import listed
from hfv.narration.happenings import ATTACKS, COLLISIONS, SHOTS, Happening
from hfv.narration.log import LogEntry, count
from hfv.narration.plain_lines import consequences_of

TIMES = {1: "once", 2: "twice"}


class Deeds(Struct):
    unit: int
    shots: int = 0
    shots_hit: int = 0
    blows: int = 0  # punches and kicks
    blows_landed: int = 0
    rams: int = 0
    falls: int = 0
    dealt: int = 0  # points that its attacks and collisions took off enemies and objects
    taken: int = 0  # from any cause
    took_out: list[int] = []  # enemies and objects
    carried: list[str] = []
    lost_in_turn: int | None = None
    lost_to: int | None = None  # the enemy whose attack or collision did it
    path: list[tuple[float, float]] = []  # in centimetres; empty if it never moved


def opponents_in(happening: Happening) -> dict[int, int]:
    """Each unit that an attack or a collision can harm, with the unit that gets the credit."""
    first = happening[0]
    if first.unit_id is None or first.kind not in ATTACKS | COLLISIONS:
        return {}
    target = first.facts["target"]
    return {target: first.unit_id} | ({first.unit_id: target} if first.kind in COLLISIONS else {})


def deeds_in(
    happenings: Sequence[Happening], units: Sequence[Unit], teams: dict[str, str]
) -> list[Deeds]:
    """One for each unit, by id. `teams` gives allied sides the same name."""
    deeds = [Deeds(unit.id) for unit in units]
    for happening in happenings:
        for entry in happening:
            if entry.unit_id is not None:
                _note(entry, deeds[entry.unit_id])
        if (firer := happening[0].unit_id) is not None and happening[0].kind in SHOTS:
            # The roll was a hit, but not on the target.
            deeds[firer].shots_hit -= sum(entry.kind == "cover" for entry in happening)
        opponents = opponents_in(happening)
        for id, befell in consequences_of(happening, units).items():
            by = opponents.get(id)
            hostile = by is not None and teams.get(units[by].side) != teams.get(units[id].side)
            _note_harm(befell, happening[0], deeds[id], deeds[by or 0] if hostile else None)
    return deeds


def _note(entry: LogEntry, deeds: Deeds) -> None:
    kind, facts = entry.kind, entry.facts
    if kind == "roll":
        # A weapon that fails to fire makes no roll, and is no shot.
        hit = facts["outcome"] == "hits"
        if facts["purpose"] == "shot":
            deeds.shots += 1
            deeds.shots_hit += hit
        elif facts["purpose"] == "blow":
            deeds.blows += 1
            deeds.blows_landed += hit
    elif kind == "move" and facts["how"] != "deploys":
        places = [facts["to"]] if deeds.path else [facts["from"], facts["to"]]
        deeds.path += [(float(x), float(y)) for x, y, _ in places]
    elif kind == "picks-up" and facts["thing"] not in deeds.carried:
        deeds.carried.append(facts["thing"])
    deeds.rams += kind in COLLISIONS
    deeds.falls += kind == "falls"


def _note_harm(befell: Consequences, first: LogEntry, own: Deeds, enemy: Deeds | None) -> None:
    points = befell.points + befell.further_points
    own.taken += points
    lost_now = befell.is_lost and own.lost_in_turn is None
    if lost_now:
        own.lost_in_turn = first.turn
    if enemy:
        enemy.dealt += points
        if lost_now:
            enemy.took_out.append(own.unit)
            own.lost_to = enemy.unit


def tell_deeds(deeds: Deeds, units: Sequence[Unit]) -> str:
    """Like "Took out Bulldog. Hit with 3 of 5 shots. Fell once."."""
    beaten = listed([units[id].name for id in deeds.took_out])
    carried = listed([f"the {thing}" for thing in deeds.carried])
    gone = sum(map(dist, deeds.path, deeds.path[1:]))
    told = {
        f"Took out {beaten}": beaten,
        _record(deeds.shots_hit, deeds.shots, "shot"): deeds.shots,
        _record(deeds.blows_landed, deeds.blows, "blow"): deeds.blows,
        f"Made {count(deeds.rams, 'ram')}": deeds.rams,
        f"Picked up {carried}": carried,
        f"Fell {TIMES.get(deeds.falls, f'{deeds.falls} times')}": deeds.falls,
        f"Went {gone:,.0f} cm": gone >= 1,
    }
    return " ".join(f"{text}." for text, holds in told.items() if holds)


def _record(hits: int, tries: int, noun: str) -> str:
    if hits in (0, tries):
        every = {1: f"its one {noun}", 2: f"both {noun}s"}.get(tries, f"all {tries} {noun}s")
        return f"{'Hit' if hits else 'Missed'} with {every}"
    return f"Hit with {hits} of {tries} {noun}s"
