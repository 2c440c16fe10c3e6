"""A route before it is given: each step, with its risks, if nobody else were to move."""

from fractions import Fraction
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from hfv.autopilot.bearings import points_passed, usual_speed
from hfv.autopilot.following import MOST_STRAYING, choices_known, is_stuck, newly_set, straying_of
from hfv.autopilot.steering import Helm, Steered
from hfv.autopilot.trial_moves import known_to, next_choice, with_the_others
from hfv.battle.choices import Choices
from hfv.battle.dry_run import Meeting
from hfv.battle.field import Field
from hfv.battle.scenario import Scenario
from hfv.battle.view import View
from hfv.errors import BadInput, IllegalOrder
from hfv.model.box import CM, SPACE, moved
from hfv.model.orders import Order
from hfv.model.plans import Following, Place, PlanOfAction
from hfv.model.state import State
from hfv.model.unit import Unit
from hfv.referee.preview import order_odds
from hfv.referee.spills import spill_chance
from hfv.referee.threats import danger_after, danger_at
from hfv.rules.goals import can_fight
from hfv.rules.moving.control import moves_by_itself
from hfv.rules.moving.underfoot import damage_speed

MOST_STEPS = 60
STEPS_OF_A_STEADY_SPEED = 12
MOST_ROLLS_WEIGHED = 3  # exact odds take a while
MARGIN = 4  # cm; a point this near to the way out is taken for leaving

# How the steps that are shown come to an end.
Ending = Literal[
    "arrives", "lines-up", "leaves", "waits", "goes-on", "in-the-way", "lost", "too-late",
    "stuck", "dice-decide",
]  # fmt: skip


class RouteStep(Struct, frozen=True):
    """Lengths are centimetres, and the place and speed are those that it ends with."""

    turn: int
    phase: int
    order: Order
    x: float
    y: float
    heading: int
    mph: int
    meets: list[Meeting]
    rolls_above: int | None  # its safe speed, if it is over it
    loses_control: Fraction | None
    falls: Fraction | None  # or rolls over, by the end of its skid
    bad_ground: str  # that is too rough for its wheels at this speed
    threats: list[int]
    damage: float  # to expect from them
    shot_at: int | None
    shot_chance: float


class Plot(Struct, frozen=True):
    plan: PlanOfAction  # with its speed filled in, and its points moved to where it can stand
    steps: list[RouteStep]
    ending: Ending
    avoids: list[str]  # what it steers round, or would stop to ask about


def checked_plan(scenario: Scenario, state: State, id: int, plan: PlanOfAction) -> PlanOfAction:
    unit = state.units[id]
    if state.result:
        raise IllegalOrder("the battle is over")
    if not can_fight(unit):
        raise IllegalOrder(f"{unit.name} is out of the fight")
    if plan.bot:
        if plan != PlanOfAction(bot=True):
            raise BadInput("plan: a unit that is handed to the bot takes no route")
        return plan
    if not state.turn or unit.gone:
        raise IllegalOrder(f"{unit.name} can be given a route once it is in play")
    field = known_to(scenario, state, id)
    if plan.target is not None:
        _check_target(field, unit, plan.target)
    points = tuple(_reachable(field, field.state.units[id], each) for each in plan.points)
    return replace(
        plan, points=points, mph=usual_speed(unit, plan) if plan.mph is None else plan.mph
    )


def _check_target(field: Field, unit: Unit, id: int) -> None:
    if not 0 <= id < len(field.state.units):
        raise BadInput(f"plan.target: the units' ids are 0 to {len(field.state.units) - 1}")
    target = field.state.units[id]
    if field.board.are_friends(unit.side, target.side):
        raise IllegalOrder(f"{target.name} is no enemy of {unit.name}")
    if target.gone or target.out_of_fight:
        raise IllegalOrder(f"{target.name} is not in the fight")


def _reachable(field: Field, unit: Unit, place: Place) -> Place:
    """Beyond an edge only if the unit may leave by it, and never inside a wall."""
    board, terrain = field.board, field.board.terrain
    width, depth, space = terrain.width // CM, terrain.depth // CM, SPACE // CM
    x, y = (
        max(MARGIN, min(most - MARGIN, each))
        for each, most in zip(place, (width, depth), strict=True)
    )
    beyond = {
        "west": (-place[0], (-space, y)),
        "east": (place[0] - width, (width + space, y)),
        "north": (-place[1], (x, -space)),
        "south": (place[1] - depth, (x, depth + space)),
    }
    for edge, (past, outside) in beyond.items():
        fate = field.fate_beyond(unit, edge)
        if (fate == "escaped" and past >= -MARGIN) or (fate == "withdrew" and past > 0):
            return outside
    here = board.boxes[unit.id]
    spot = board.clear_spot(unit, [moved(here, x * CM - here.x, y * CM - here.y)])
    return (
        (x, y) if terrain.edge_crossed(spot.x, spot.y) else (round(spot.x / CM), round(spot.y / CM))
    )


def plot(scenario: Scenario, state: State, id: int, plan: PlanOfAction) -> Plot:
    """For a route that has been checked."""
    plotter = _Plotter(plan, state.agenda[-1].unit == id)
    unit = state.units[id]
    ending: Ending = "dice-decide"
    if not (unit.speed and moves_by_itself(unit)):
        if plotter.acts:
            ending = plotter.follow(choices_known(scenario, state))
        else:
            ending = plotter.follow(next_choice(known_to(scenario, state, id), id, "friends"))
    return Plot(plan, plotter.steps, ending, sorted(plotter.avoids))


def starting(scenario: Scenario, state: State, id: int, plan: PlanOfAction) -> Following:
    """What the plot has shown to be in the way is no news, nor is a threat that it is under."""
    if plan.bot:
        return Following(plan)
    avoids = () if plan.holds_speed else plot(scenario, state, id, plan).avoids
    parked = {unit.name for unit in state.units if not unit.speed and unit.name in avoids}
    return newly_set(plan, state, id, danger_at(scenario, state, id).enemies, parked)


class _Plotter:
    def __init__(self, plan: PlanOfAction, acts: bool) -> None:
        self.acts = acts  # whether the unit is to act now
        self.plan = plan
        self.steps: list[RouteStep] = []
        self.avoids: set[str] = set()
        self._rolls = 0

    def follow(self, choices: Choices | None) -> Ending:
        plan, passed, strayed = self.plan, 0, 0
        most = STEPS_OF_A_STEADY_SPEED if plan.holds_speed else MOST_STEPS
        while choices and len(self.steps) < most:
            before, unit = passed, choices.unit
            passed = points_passed(choices, plan, passed)
            arrived = plan.points and passed == len(plan.points) and plan.target is None
            if arrived and not (plan.stop and unit.speed):
                return "arrives"
            helm = Helm(choices, plan, passed, strayed, frozen=bool(self.steps))
            steered = helm.steer()
            tried, order = steered.tried, steered.tried.order
            if steered.avoids:
                self.avoids.add(steered.avoids.name)
                if plan.holds_speed:
                    return "in-the-way"
            if choices.moving or order.action != "pass" or not self.steps:
                self.steps.append(self._step(choices, steered))
            strayed = 0 if passed > before else strayed + straying_of(order)
            if ending := self._ending(choices, helm, steered, strayed):
                return ending
            choices = next_choice(tried.field, unit.id, "friends")
        return "goes-on" if choices else "too-late" if self.steps else "waits"

    def _ending(
        self, choices: Choices, helm: Helm, steered: Steered, strayed: int
    ) -> Ending | None:
        tried, shot = steered.tried, steered.shot
        met = helm.trouble_on(tried)
        if met and (tried.leaves or met.how in ("ram", "between-legs")):
            return "in-the-way"
        if tried.leaves:
            return "leaves"
        if tried.order.action == "stand-up":
            return "dice-decide"
        if helm.quarry and shot and shot.target == helm.quarry.id:
            return "lines-up"
        stays = tried.run.end.is_same(choices.box) and tried.order.action != "rise"
        if stays and (choices.unit.started_at_rest or choices.unit.profile.on_foot):
            if not helm.mph or self.plan.holds_speed:
                return "waits"
            return "stuck" if is_stuck(choices.unit) else "lost"
        return "lost" if strayed >= MOST_STRAYING else None

    def _step(self, choices: Choices, steered: Steered) -> RouteStep:
        field, unit, tried, shot = choices.field, choices.unit, steered.tried, steered.shot
        run, order = tried.run, tried.order
        self._rolls += tried.needs_a_roll
        weighed = tried.needs_a_roll and self._rolls <= MOST_ROLLS_WEIGHED
        view = View(field, choices, unit.side)
        odds = order_odds(view, order) if weighed else None
        skids = odds is not None and odds.loses_control and not odds.collides
        state = field.state if self.acts and not self.steps else with_the_others(choices)
        danger = danger_after(field.scenario, state, order)
        ground = field.board.terrain.ground_at(run.end.x, run.end.y)
        limit = damage_speed(field.ump, ground) if unit.profile.wheels else None
        return RouteStep(
            field.state.turn,
            field.state.phase,
            order,
            run.end.x / CM,
            run.end.y / CM,
            run.end.heading,
            run.speed,
            run.meetings,
            run.safe_speed if tried.needs_a_roll else None,
            odds.loses_control if odds else None,
            spill_chance(view, order) if skids else odds.own_falls if odds else None,
            ground if limit is not None and run.speed > limit else "",
            sorted(danger.enemies),
            float(danger.damage),
            shot.target if shot and self.plan.fire != "hold" else None,
            shot.chance if shot else 0.0,
        )
