"""From a scenario's plan to how it is won, refusing terms that make no sense."""

from msgspec.structs import replace

from hfv.battle.plan import AimPlan, Plan, SidePlan, UnitPlan
from hfv.catalogue.construction import check_design
from hfv.catalogue.designs import Design
from hfv.catalogue.reading import look_up, matches, slug
from hfv.catalogue.rulebook import Rulebook
from hfv.errors import BadInput, Where, nearest, warn, within
from hfv.model.box import CM
from hfv.model.goals import LEAVING, Arrival, Edge, Goal, SecondAim, Victory, Zone
from hfv.model.unit import Unit


def check_goal(side: SidePlan, plan: Plan, where: Where) -> None:
    """That a side has what its goal needs, and nothing that only another goal could use."""

    def refuse(key: str, cause: str) -> BadInput:
        return BadInput.at(within(where, key), cause)

    goal, convoy = side.goal, sum(unit.convoy for unit in side.units)
    if goal in LEAVING and not side.exit:
        raise refuse("exit", f"the goal {goal!r} needs an edge to leave by")
    if goal not in LEAVING and side.exit:
        raise refuse("exit", "an exit needs the goal 'escape' or 'carry-off' or 'escort'")
    if side.exit and side.exit == side.home:
        raise refuse("home", "it cannot withdraw by the edge that it escapes by")
    if goal == "carry-off" and not plan.cargo:
        raise refuse("goal", "there is no cargo on the table to carry off")
    if goal == "hold" and not plan.zones:
        raise refuse("goal", "there is no area to hold; add one to the zones")
    if goal == "stop" and not any(each.goal in LEAVING for each in _enemies(side, plan)):
        raise refuse("goal", "there is nobody to stop: no enemy's goal is to leave the table")
    if goal == "escort" and not convoy:
        raise refuse("goal", "there is no convoy to escort; mark some of its units as the convoy")
    if goal != "escort" and convoy:
        raise refuse("goal", "a side with a convoy needs the goal 'escort'")
    if goal in ("destroy", "guard") and not side.structures:
        cause = f"the goal {goal!r} needs the name of some breakable terrain"
        raise refuse("structures", f'{cause}, as in structures = ["the depot"]')
    if goal not in ("destroy", "guard") and side.structures:
        raise refuse("structures", "structures need the goal 'destroy' or 'guard'")
    if side.escapes > (most := convoy or len(side.units)):
        whose = "its convoy" if convoy else "it"
        raise refuse(
            "escapes", f"{side.escapes} of its units must leave, but {whose} has only {most}"
        )


def allies_of(side: SidePlan, plan: Plan) -> tuple[str, ...]:
    return tuple(
        other.name
        for other in plan.sides
        if other.name != side.name and _team(other) == _team(side)
    )


def _team(side: SidePlan) -> str:
    """A side with none is a team by itself, which others can join by its name."""
    return slug(side.team or side.name)


def warn_of_idle_terms(plan: Plan, source: str) -> None:
    """Those that are allowed, but do nothing."""
    if plan.zones and not any(side.goal == "hold" for side in plan.sides):
        warn(within(source, "zones"), "nobody scores for these, since no side has the goal 'hold'")
    if len(plan.sides) == 2 or any(allies_of(side, plan) for side in plan.sides):
        return
    teams = [side.team or side.name for side in plan.sides]
    for number, side in enumerate(plan.sides, 1):
        others = {team: team for team in teams if slug(team) != _team(side)}
        if side.team and (close := nearest(side.team, others)):
            cause = f"no other side is in the team {side.team!r}; did you mean {close!r}?"
            warn(within(source, "sides", number, "team"), cause)
            return


def _enemies(side: SidePlan, plan: Plan) -> list[SidePlan]:
    friends = (side.name, *allies_of(side, plan))
    return [other for other in plan.sides if other.name not in friends]


def placed(unit: UnitPlan, plan: Plan, where: Where) -> UnitPlan:
    """With its place filled in, and a reinforcement's edge too. Either gives the other."""
    if unit.edge and not unit.arrives:
        raise BadInput.at(within(where, "edge"), "an edge needs the turn on which the unit arrives")
    if unit.arrives and unit.arrives > plan.turn_limit:
        cause = f"turn {unit.arrives} is after the last, which is {plan.turn_limit}"
        raise BadInput.at(within(where, "arrives"), cause)
    if unit.at is None and not unit.edge:
        hint = ", or the edge that it arrives by" if unit.arrives else ""
        raise BadInput.at(within(where, "at"), f"this is missing; give its place, as [x, y]{hint}")
    width, depth = plan.table.width, plan.table.depth
    x, y = unit.at or (width / 2, depth / 2)
    gaps: dict[Edge, float] = {"west": x, "east": width - x, "north": y, "south": depth - y}
    edge = unit.edge or (min(gaps, key=gaps.__getitem__) if unit.arrives else None)
    return replace(unit, at=(x, y), edge=edge)


def victory_of(plan: Plan, book: Rulebook, units: list[Unit], source: str) -> Victory:
    """`units` are those of the first state."""
    if not _enemies(plan.sides[0], plan):
        raise BadInput.at(
            within(source, "sides"), "every side is in one team, with nobody to fight"
        )
    if plan.points_to_win and not any(side.goal == "hold" for side in plan.sides):
        raise BadInput.at(
            within(source, "points-to-win"), "points need a side with the goal 'hold'"
        )
    entries = [entry for side in plan.sides for entry in side.units]
    return Victory(
        tuple(
            _goal(side, plan, book, units, within(source, "sides", number))
            for number, side in enumerate(plan.sides, 1)
        ),
        plan.turn_limit,
        None if plan.at_turn_limit == "draw" else plan.at_turn_limit,
        tuple(
            Zone(
                each.name,
                round(each.at[0] * CM),
                round(each.at[1] * CM),
                round(each.radius * CM),
                each.points,
            )
            for each in plan.zones
        ),
        plan.points_to_win or 0,
        tuple(
            Arrival(id, entry.arrives, entry.edge, entry.speed)
            for id, entry in enumerate(entries)
            if entry.arrives and entry.edge
        ),
    )


def _goal(side: SidePlan, plan: Plan, book: Rulebook, units: list[Unit], where: Where) -> Goal:
    own = list(zip((unit for unit in units if unit.side == side.name), side.units, strict=True))
    scenery = [unit for unit in units if unit.profile.scenery]
    structures = [
        id
        for name in side.structures
        for id in _called(name, "breakable structure", scenery, plan, within(where, "structures"))
    ]
    costs = [
        (unit.id, check_design(entry.design, book).cost)
        for unit, entry in own
        if side.runs_at and isinstance(entry.design, Design)
    ]
    return Goal(
        side.name,
        side.goal,
        side.escapes,
        allies_of(side, plan),
        tuple(unit.id for unit, entry in own if entry.convoy),
        tuple(dict.fromkeys(structures)),
        tuple(
            _aim(aim, side, plan, units, within(where, "aims", number))
            for number, aim in enumerate(side.aims, 1)
        ),
        side.runs_at or 0,
        tuple(costs),
        side.exit,
        side.home,
    )


def _called(name: str, what: str, units: list[Unit], plan: Plan, where: Where) -> list[int]:
    """Terrain may share a name, which then means all of it."""
    names = [unit.name for unit in units]
    if not matches(name, names) and matches(name, [piece.label for piece in plan.terrain]):
        raise BadInput.at(where, f"{name!r} cannot be broken; give it points, as in damage = 20")
    if not units:
        raise BadInput.at(where, f"there is no {what}; terrain needs damage points to be one")
    found = look_up(what, name, names, where)
    return [unit.id for unit in units if slug(unit.name) == slug(found)]


def _aim(aim: AimPlan, side: SidePlan, plan: Plan, units: list[Unit], where: Where) -> SecondAim:
    needs = {"target": aim.aim in ("spare", "take-out"), "turn": aim.aim == "win-by"}
    for key, needed in needs.items():
        if needed != (getattr(aim, key) is not None):
            value = "8" if key == "turn" else '"its name"'
            how = f'needs a {key}; write {{ aim = "{aim.aim}", {key} = {value} }}'
            cause = f"the aim {aim.aim!r} {how if needed else f'takes no {key}'}"
            raise BadInput.at(within(where, key), cause)
    if aim.target is None:
        return SecondAim(aim.aim, turn=aim.turn or 0)
    where = within(where, "target")
    ids = _called(aim.target, "unit or breakable structure", units, plan, where)
    if len(ids) > 1:
        cause = f"{len(ids)} things are called {aim.target!r}; give one a name of its own"
        raise BadInput.at(where, cause)
    target = units[ids[0]]
    if aim.aim == "take-out" and target.side in (side.name, *allies_of(side, plan)):
        raise BadInput.at(where, f"{target.name} is in its own team, which it may not attack")
    return SecondAim(aim.aim, target.id, points=target.points)
