"""Two forces on one of a few maps, with a goal that is the same for either."""

from collections.abc import Sequence
from random import Random
from typing import Literal

from msgspec.structs import asdict, replace

from hfv.battle.battle import Battle
from hfv.battle.plan import Plan, SidePlan, UnitPlan, ZonePlan
from hfv.battle.scenario import Scenario
from hfv.bots.pathfinding import Grid
from hfv.bots.roster import bots_for
from hfv.bots.survey import share_routes
from hfv.catalogue.designs import Design
from hfv.catalogue.rulebook import Rulebook
from hfv.generator.maps import DEPTH, LOOKS, WIDTH, Map, make_map, starting_places
from hfv.model.goals import Edge

Goal = Literal["eliminate", "hold", "escape", "stop"]

# Whoever must escape has an easier or a harder task than whoever must stop them, so each has both.
GOALS: tuple[Goal, ...] = (
    *("eliminate", "eliminate", "eliminate", "hold", "escape"),
    *("eliminate", "eliminate", "eliminate", "hold", "stop"),
)
GOAL_NAMES: dict[Goal, str] = {
    "eliminate": "fighting to the death",
    "hold": "holding ground",
    "escape": "breaking through",
    "stop": "stopping a breakthrough",
}
CENTRE = ZonePlan(name="the centre", at=(WIDTH // 2, DEPTH // 2), radius=20)
TO_A_FINISH = 80  # turns; a draw at the limit says nothing of which force is the stronger
TO_ESCAPE = 20
OURS, THEIRS = "Ours", "Theirs"
OPPOSITE: dict[Edge, Edge] = {"west": "east", "east": "west"}


def maps_from(seeds: range) -> list[Map]:
    """Every look in turn, from open to dense."""
    return [
        make_map(seed, (at + 0.5) / len(seeds), LOOKS[at % len(LOOKS)], [CENTRE.at])
        for at, seed in enumerate(seeds)
    ]


class Arena:
    """It keeps what the bots learn of each map, which would otherwise take half the time."""

    def __init__(self, book: Rulebook, maps: Sequence[Map]) -> None:
        self.book = book
        self.maps = maps
        self._routes: list[dict[str, Grid]] = [{} for _ in maps]

    def fight(
        self, ours: Sequence[Design], theirs: Sequence[Design], goal: Goal, seed: int
    ) -> Battle:
        """The seed picks the map, the ends and the places, and then rolls the dice."""
        dice = Random(seed)
        number = dice.randrange(len(self.maps))
        plan = _plan(ours, theirs, goal, self.maps[number], dice)
        scenario = Scenario(plan, self.book, plan.name)
        share_routes(scenario, self._routes[number])
        battle = Battle(scenario, seed, record=False)
        battle.play(bots_for(scenario.sides, {}, seed))
        return battle


def _side(name: str, designs: Sequence[Design], edge: Edge, goal: Goal, dice: Random) -> SidePlan:
    places = starting_places(edge, dice)[: len(designs)]
    dice.shuffle(places)
    units = tuple(
        UnitPlan(name=f"{name} {number}", design=design, at=at, heading=heading)
        for number, (design, (at, heading)) in enumerate(zip(designs, places, strict=True), 1)
    )
    side = SidePlan(name=name, goal=goal, units=units)
    if goal == "escape":
        return replace(side, exit=OPPOSITE[edge], escapes=(len(units) + 1) // 2)
    return side


def _plan(
    ours: Sequence[Design], theirs: Sequence[Design], goal: Goal, ground: Map, dice: Random
) -> Plan:
    edge = dice.choice([*OPPOSITE])
    their_goal: Goal = "stop" if goal == "escape" else "escape" if goal == "stop" else goal
    sides = [
        _side(OURS, ours, edge, goal, dice),
        _side(THEIRS, theirs, OPPOSITE[edge], their_goal, dice),
    ]
    dice.shuffle(sides)  # the first has the edge wherever the order of play is tied
    plan = Plan(name="Rating", turn_limit=TO_A_FINISH, sides=tuple(sides), **asdict(ground))
    if goal == "hold":
        return replace(plan, zones=(CENTRE,), points_to_win=6)
    return plan if goal == "eliminate" else replace(plan, turn_limit=TO_ESCAPE)
