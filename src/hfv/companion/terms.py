"""What a scenario's terms need to be told: areas, reinforcements and edges of the table."""

from typing import Final, cast, get_args

from hfv.battle.plan import GroundKind
from hfv.companion.prompts import Choice
from hfv.companion.tabletop import Tabletop
from hfv.model.box import CM
from hfv.model.goals import Edge, Zone
from hfv.model.unit import Fate, Unit
from hfv.narration.goals import listed
from hfv.narration.log import words
from hfv.rules.table_edge import fate_beyond

NOBODY_THERE: Final = Choice("nobody", "Nobody")
FATES: Final[dict[Fate, str]] = {
    "left-table": "It is lost",
    "escaped": "It escapes",
    "withdrew": "It withdraws",
}
INWARDS: Final = {"north": "south", "east": "west", "south": "north", "west": "east"}


def ask_ground(ump: Tabletop, unit: Unit, text: str) -> GroundKind:
    choices = [Choice(each, words(each).capitalize()) for each in get_args(GroundKind)]
    return cast(GroundKind, ump.ask(unit, text, choices))


def ask_who_is_inside(ump: Tabletop, zone: Zone, able: list[Unit]) -> list[Unit]:
    """`able` are those that would count. Only their teams matter, so one tap says it all."""
    teams: dict[str, list[Unit]] = {}
    for unit in able:
        first = next(at for at, goal in enumerate(ump.victory.goals) if goal.is_with(unit.side))
        teams.setdefault(f"team:{first}", []).append(unit)
    choices = [NOBODY_THERE, *(_only(id, units) for id, units in sorted(teams.items()))]
    if len(teams) > 1:
        choices.append(Choice("contested", "Contested", "by enemies"))
    detail = f"Count each unit whose centre is within {zone.radius / CM:g} cm of the middle"
    counted = {unit.id for unit in able}
    fighting = [unit for unit in ump.present() if unit.side and not unit.out_of_fight]
    others = [unit.name for unit in fighting if unit.id not in counted]
    detail += f", but not {listed(others)}: down, or running." if others else "."
    answer = ump.ask(None, f"The turn ends. Who is in {zone.name}?", choices, detail)
    return able if answer == "contested" else teams.get(answer, [])


def _only(id: str, units: list[Unit]) -> Choice:
    sides = listed([unit.side for unit in units])
    names = [unit.name for unit in units]
    return Choice(id, f"Only {sides}", " or ".join(names) if len(names) <= 3 else "any one unit")


def ask_to_bring_on(ump: Tabletop, unit: Unit, edge: str) -> bool:
    """Returns whether there was room."""
    assert ump.scenario
    box = ump.scenario.start.boxes[unit.id]
    along, corner = (box.y, "north") if edge in ("west", "east") else (box.x, "west")
    detail = (
        f"Put it just inside the {edge} edge, {along / CM:g} cm from the {corner} end, "
        f"facing {INWARDS[edge]}."
    )
    choices = (
        Choice("placed", "It is there"),
        Choice("beside", "That place is taken", "it is in the nearest free one on that edge"),
        Choice("waits", "The edge is full", "it tries again next turn"),
    )
    answer = ump.ask(unit, f"{unit.name} comes on", choices, detail)
    if answer == "beside" and ump.scenario.plan.areas:
        ump.put_on(unit, ask_ground(ump, unit, f"What is {unit.name} on?"))
    return answer != "waits"


def fates_by_edge(ump: Tabletop, unit: Unit) -> dict[str, Fate]:
    goal = ump.victory.goal_of(unit.side)
    return {edge: fate_beyond(unit, edge, goal, ump.state) for edge in get_args(Edge)}


def ask_fate(ump: Tabletop, unit: Unit) -> Fate:
    """Of a unit that leaves the table. With no scenario to say, the players do."""
    if not ump.scenario:
        return ask_any_fate(ump, unit)
    fates = fates_by_edge(ump, unit)
    if len(set(fates.values())) == 1:
        return fates["north"]
    choices = [Choice(edge, edge.capitalize(), FATES[fate].lower()) for edge, fate in fates.items()]
    return fates[ump.ask(unit, f"By which edge does {unit.name} leave?", choices)]


def ask_any_fate(ump: Tabletop, unit: Unit) -> Fate:
    details = {"withdrew": "a house rule: it is saved, but wins nothing"}
    choices = [Choice(fate, label, details.get(fate, "")) for fate, label in FATES.items()]
    if any(arrival.unit == unit.id for arrival in ump.victory.arrivals):
        choices.append(Choice("reserve", "It has yet to come on"))
    return cast(Fate, ump.ask(unit, f"What does leaving the table mean for {unit.name}?", choices))
