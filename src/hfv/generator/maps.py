"""Maps from a seed, and a plain fight to the death on one."""

from collections.abc import Sequence
from random import Random

import msgspec
from msgspec import Struct

from hfv.battle.plan import (
    AreaPlan,
    Look,
    PiecePlan,
    Plan,
    Point,
    SidePlan,
    TablePlan,
    UnitPlan,
)
from hfv.battle.scenario import Scenario, parse_scenario
from hfv.board.geometry import overlap
from hfv.catalogue.designs import Design
from hfv.catalogue.reading import look_up
from hfv.catalogue.rulebook import Rulebook, stock_rulebook
from hfv.dice.sources import derive_seed
from hfv.errors import BadInput
from hfv.generator.looks import LAYOUTS
from hfv.generator.surveyor import START_DEPTH, Surveyor, box_of
from hfv.model.goals import Edge

LOOKS = tuple(LAYOUTS)
WIDTH, DEPTH = 180, 120
RANKS = (20, 8)  # how far from its edge each rank of a side stands
RUN_UP = 24
FILES = 7
MOST_A_SIDE = len(RANKS) * FILES


class Map(Struct, frozen=True):
    """The sides start in the clear strips along its west and east edges."""

    look: Look
    table: TablePlan
    areas: tuple[AreaPlan, ...]
    terrain: tuple[PiecePlan, ...]


def make_map(
    seed: int, density: float | None = None, look: str | None = None, sites: Sequence[Point] = ()
) -> Map:
    """`density` is from 0, open, to 1, dense. The seed picks whatever is not given.

    Room is left round each of the `sites`, for something to hold, fetch or destroy.
    """
    dice = Random(derive_seed(seed, "map"))
    any_look, any_density = dice.choice(LOOKS), dice.random()
    if density is not None and not 0 <= density <= 1:
        raise BadInput(f"density: it must be from 0 to 1, not {density}")
    name = look_up("look", look or any_look, LOOKS)
    found = next(each for each in LOOKS if each == name)
    plot = Surveyor(dice, WIDTH, DEPTH, any_density if density is None else density, sites)
    LAYOUTS[found](plot)
    return Map(found, TablePlan(width=WIDTH, depth=DEPTH), tuple(plot.areas), tuple(plot.terrain))


def starting_places(edge: Edge, dice: Random) -> list[tuple[Point, int]]:
    """MOST_A_SIDE places and headings on the west or east edge, from the middle outwards."""
    middle = DEPTH // 2 + dice.randint(-10, 10)
    offsets = [14 * ((file + 1) // 2) * (-1) ** file for file in range(FILES)]
    return [
        ((inset, middle + offset), 90)
        if edge == "west"
        else ((WIDTH - inset, middle + offset), 270)
        for inset in RANKS
        for offset in offsets
    ]


def is_clear_ahead(at: Point, ground: Map) -> bool:
    """Whether a unit that starts there at speed has room to turn or to brake."""
    lane = box_of(PiecePlan(kind="wall", at=at, heading=90, length=2 * RUN_UP, width=10))
    return not any(overlap(lane, box_of(piece)) for piece in ground.terrain)


def deployment_zone(edge: Edge) -> tuple[Point, Point]:
    near, far = 4, START_DEPTH - 6
    if edge == "west":
        return (near, 4), (far, DEPTH - 4)
    return (WIDTH - far, 4), (WIDTH - near, DEPTH - 4)


def scenario_of(plan: Plan, book: Rulebook) -> Scenario:
    """Checked as a file would be."""
    return parse_scenario(msgspec.to_builtins(plan), book, plan.name)


def fight_to_the_death(
    west: Sequence[str | Design],
    east: Sequence[str | Design],
    seed: int,
    density: float | None = None,
    *,
    look: str | None = None,
    book: Rulebook | None = None,
) -> Scenario:
    """Two sides, West and East, at a standstill on a generated map. After 30 turns it is a draw.

    A side is up to 14 stock names or designs. The rest is as for `make_map`:

        scenario = fight_to_the_death(["picket"], ["patrol", "wasp"], seed=7, density=0.8)
        battle = Battle(scenario, seed=1, record=False)
        battle.play(bots_for(scenario.sides, {}, seed=1))
    """
    ground = make_map(seed, density, look)
    dice = Random(derive_seed(seed, "places"))

    def side(edge: Edge, designs: Sequence[str | Design]) -> SidePlan:
        if not 1 <= len(designs) <= MOST_A_SIDE:
            raise BadInput(f"{edge}: a side needs 1 to {MOST_A_SIDE} units, not {len(designs)}")
        places = zip(designs, starting_places(edge, dice), strict=False)
        units = tuple(UnitPlan(design=each, at=at, heading=way) for each, (at, way) in places)
        return SidePlan(name=edge.title(), deploy_in=deployment_zone(edge), units=units)

    plan = Plan(
        name="Fight to the death",
        turn_limit=30,
        sides=(side("west", west), side("east", east)),
        **msgspec.structs.asdict(ground),
    )
    return scenario_of(plan, book or stock_rulebook())
