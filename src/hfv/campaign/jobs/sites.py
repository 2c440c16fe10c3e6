"""Each kind of job's table and terms. The team starts in the west, and the enemy in the east."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Final, NamedTuple

from msgspec.structs import replace

from hfv.battle.plan import CargoPlan, Look, PiecePlan, Point, SidePlan, UnitPlan, ZonePlan
from hfv.battle.wear import worn_unit
from hfv.campaign.jobs.job import JobKind, Site
from hfv.catalogue.designs import stock_design
from hfv.catalogue.numbers import Numbers
from hfv.catalogue.rulebook import Rulebook
from hfv.generator.ladder import design_of
from hfv.generator.maps import (
    DEPTH,
    FILES,
    Map,
    deployment_zone,
    is_clear_ahead,
    make_map,
    starting_places,
)
from hfv.generator.missions import STARTING_MPH
from hfv.model.goals import Edge, GoalKind
from hfv.model.wear import Wear
from hfv.rules.characteristics import is_immobile, top_speed

TRUCKS: Final = ("Lead Truck", "Tail Truck")
HEADINGS: Final[dict[Edge, int]] = {"west": 90, "east": 270}


class Setting(NamedTuple):
    site: Site
    orders: str
    their_goal: GoalKind
    their_orders: str


class Survey(NamedTuple):
    """What every kind's setting is made from."""

    thing: str  # what the job is about, such as "the fuel tank"
    opposition: int  # the worth of this round's even job
    dice: Random
    book: Rulebook

    @property
    def numbers(self) -> Numbers:
        return self.book.numbers

    def spot(self, west: int, east: int) -> Point:
        return self.dice.randint(west, east), self.dice.randint(32, DEPTH - 32)

    def map(self, looks: Sequence[Look], *sites: Point) -> Map:
        # The densest maps leave too few lines of fire, and the most open too little cover.
        density = self.dice.uniform(0.2, 0.8)
        return make_map(self.dice.getrandbits(48), density, self.dice.choice(looks), sites)

    def site(self, ground: Map, goal: GoalKind, turns: int) -> Site:
        places = tuple(at for at, _ in starting_places("west", self.dice))
        return Site(map=ground, goal=goal, turn_limit=turns, places=places)


def lined_up(
    units: Sequence[UnitPlan], places: Sequence[Point], edge: Edge, ground: Map, book: Rulebook
) -> tuple[UnitPlan, ...]:
    """Facing the enemy, and already moving if they can and there is room."""

    def placed(unit: UnitPlan, at: Point) -> UnitPlan:
        sheet = worn_unit(design_of(unit), unit.wear or Wear(), book)
        moving = sheet.profile.vehicle and not is_immobile(sheet) and is_clear_ahead(at, ground)
        speed = min(STARTING_MPH, top_speed(sheet)) if moving else 0
        return replace(unit, at=at, heading=HEADINGS[edge], speed=speed)

    return tuple(placed(unit, at) for unit, at in zip(units, places, strict=False))


def their_side(
    name: str, units: Sequence[UnitPlan], setting: Setting, dice: Random, book: Rulebook
) -> SidePlan:
    places = [at for at, _ in starting_places("east", dice)]
    return SidePlan(
        name=name,
        briefing=setting.their_orders,
        goal=setting.their_goal,
        structures=setting.site.structures,
        home="east",
        runs_at=book.numbers.enemy_runs_at,
        deploy_in=deployment_zone("east"),
        units=lined_up(units, places, "east", setting.site.map, book),
    )


def _with(piece: PiecePlan, ground: Map) -> Map:
    return replace(ground, terrain=(*ground.terrain, piece))


def _road_block(survey: Survey) -> Setting:
    seed, density = survey.dice.getrandbits(48), survey.dice.uniform(0.2, 0.8)
    # The road is laid first, so it stays where it is when room is left for the barricade.
    areas = make_map(seed, density, "highway").areas
    road = next(area for area in areas if area.ground == "pavement")
    at = survey.dice.randint(122, 132), (road.points[0][1] + road.points[2][1]) / 2
    barricade = PiecePlan(
        kind="wall",
        name=survey.thing,
        at=at,
        length=18,
        width=3,
        height_ft=8,
        damage=survey.numbers.road_block_points,
        armour=4,
    )
    ground = _with(barricade, make_map(seed, density, "highway", [at]))
    site = survey.site(ground, "destroy", survey.numbers.turns_road_block)
    return Setting(
        replace(site, structures=(survey.thing,)),
        f"Destroy {survey.thing} by the end of turn {site.turn_limit}. Ramming will not do it.",
        "guard",
        f"Keep {survey.thing} standing.",
    )


def _depot(survey: Survey) -> Setting:
    numbers = survey.numbers
    # It has more against a stronger enemy, or none would stand.
    points = numbers.depot_points + survey.opposition // numbers.depot_worth_a_point
    store = PiecePlan(
        kind="building",
        name=survey.thing,
        at=survey.spot(44, 58),
        length=8,
        width=8,
        height_ft=12,
        damage=min(points, 200),
        armour=4,
    )
    site = survey.site(_with(store, survey.map(["depot"], store.at)), "guard", numbers.turns_depot)
    return Setting(
        replace(site, structures=(survey.thing,)),
        f"Keep {survey.thing} standing, and a unit in the fight, for {site.turn_limit} turns.",
        "destroy",
        f"Destroy {survey.thing}.",
    )


def _convoy(survey: Survey) -> Setting:
    ground = survey.map(["highway", "town", "depot"])
    site = survey.site(ground, "escort", survey.numbers.turns_convoy)
    truck = replace(stock_design("hauler", survey.book), description="")
    trucks = [UnitPlan(name=name, design=truck, convoy=True) for name in TRUCKS]
    behind = site.places[FILES : FILES + len(trucks)]
    return Setting(
        replace(
            site,
            exit="east",
            convoy=lined_up(trucks, behind, "west", site.map, survey.book),
            places=tuple(at for at in site.places if at not in behind),
        ),
        f"Get either truck off the east edge by the end of turn {site.turn_limit}.",
        "stop",
        "Wreck both trucks. The escort does not matter.",
    )


def _cargo(survey: Survey) -> Setting:
    cargo = CargoPlan(name=survey.thing.removeprefix("the "), at=survey.spot(78, 96))
    ground = survey.map(["marsh", "rail-yard", "rail-yard"], cargo.at)
    site = survey.site(ground, "carry-off", survey.numbers.turns_cargo)
    # The west edge is for withdrawing, so the way out is the further of the other two.
    edge: Edge = "north" if cargo.at[1] > DEPTH / 2 else "south"
    return Setting(
        replace(site, exit=edge, cargo=(cargo,)),
        f"Carry {survey.thing} off the {edge} edge by the end of turn {site.turn_limit}. "
        "It takes an HFV with a free hand, which must stop and crouch to pick it up.",
        "eliminate",  # "stop" would beat at once a force that has no HFV
        f"They must stop and crouch to lift {survey.thing}. Hit them then.",
    )


def _block(survey: Survey) -> Setting:
    block = ZonePlan(name=survey.thing, at=survey.spot(100, 116), radius=20)
    site = survey.site(survey.map(["town"], block.at), "hold", survey.numbers.turns_block)
    held = survey.numbers.block_turns_held
    return Setting(
        replace(site, zones=(block,), points_to_win=held),
        f"End any {held} of the {site.turn_limit} turns with a unit standing in "
        f"{survey.thing}, and none of theirs.",
        "eliminate",
        f"Keep a unit in {survey.thing}, and they cannot score.",
    )


def _hunt(survey: Survey) -> Setting:
    ground = survey.map(["marsh", "rail-yard", "highway", "town"])
    site = survey.site(ground, "eliminate", survey.numbers.turns_hunt)
    return Setting(
        site,
        f"Break them by the end of turn {site.turn_limit}. There is a bounty on every driver.",
        "eliminate",
        "They have come for your heads. Close in from more than one side.",
    )


def _finale(survey: Survey) -> Setting:
    site = survey.site(survey.map(["depot"]), "eliminate", survey.numbers.turns_finale)
    return Setting(
        site,
        f"Beat their machines by the end of turn {site.turn_limit}.",
        "eliminate",
        "The contract goes to whoever walks away.",
    )


SETTINGS: Final[dict[JobKind, Callable[[Survey], Setting]]] = {
    "road-block": _road_block,
    "depot": _depot,
    "convoy": _convoy,
    "cargo": _cargo,
    "block": _block,
    "hunt": _hunt,
    "finale": _finale,
}
