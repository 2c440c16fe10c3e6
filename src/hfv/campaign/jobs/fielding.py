"""Putting a force into a job's battle, exactly as it stands."""

from collections.abc import Sequence
from itertools import count
from typing import Final

from msgspec import UNSET
from msgspec.structs import asdict, replace

from hfv.battle.plan import FORMAT, Plan, SidePlan, UnitPlan
from hfv.battle.scenario import Scenario
from hfv.battle.wear import weapons_carried, worn_unit
from hfv.campaign.jobs.job import MOST_IN_A_FORCE, TEAM, Entrant, Job
from hfv.campaign.jobs.sites import lined_up
from hfv.catalogue.reading import slug
from hfv.catalogue.rulebook import Rulebook
from hfv.dice.sources import Dice, derive_seed
from hfv.errors import BadInput
from hfv.generator.maps import deployment_zone
from hfv.model.equipment import Cargo
from hfv.model.unit import Unit
from hfv.model.wear import Wear
from hfv.narration.phrases import LOSSES
from hfv.rules.hands import hand_mounts, why_not_hold
from hfv.rules.umpire import Umpire
from hfv.rules.victory import why_out_of_fight

WITHDRAWAL: Final = (
    "A machine is safe once it is driven off its own edge, which for the team is the west. The "
    "rest fight on. If the team concedes, the job is lost, but every machine that is upright and "
    "can move comes home."
)


def battle_seed(seed: int, job: Job) -> int:
    """`seed` is the campaign's. However the job is fought, these are its dice."""
    return derive_seed(seed, f"battle {job.id}") << 48 | derive_seed(seed, f"dice {job.id}")


def how_to_withdraw(job: Job) -> str:
    return "There is no withdrawing from this one." if job.kind == "finale" else WITHDRAWAL


def why_not_field(job: Job, force: Sequence[Entrant], book: Rulebook) -> str:
    if not force:
        return "pick at least one machine"
    if len(force) > MOST_IN_A_FORCE:
        return f"the table has room for {MOST_IN_A_FORCE} machines"
    for entrant in force:
        if why := why_out_of_fight(Umpire(Dice(), book), _sheet(entrant, book)):
            return f"{entrant.name} cannot fight as it is ({LOSSES[why]})"
    return ""


def warning_for(job: Job, force: Sequence[Entrant], book: Rulebook) -> str:
    """What a player should know before sending this force, though it may go."""
    sheets = [_sheet(entrant, book) for entrant in force]
    for cargo in (Cargo(each.name, each.hands) for each in job.site.cargo):
        hands = [(unit, hand) for unit in sheets for hand in hand_mounts(unit)]
        if all(why_not_hold(unit, cargo, hand, 1) for unit, hand in hands):
            return (
                f"No machine here has a free hand for the {cargo.name}. "
                "One must put a weapon down first, or you must make the enemy run."
            )
    return ""


def _sheet(entrant: Entrant, book: Rulebook) -> Unit:
    unit = worn_unit(replace(entrant.design, skill=entrant.skill), entrant.wear, book)
    unit.weapons = weapons_carried(unit)
    return unit


def scenario_for(job: Job, force: Sequence[Entrant], book: Rulebook) -> Scenario:
    """The force's units come first, in its order, and then any trucks and the enemy."""
    if why := why_not_field(job, force, book):
        raise BadInput(why)
    units = [
        UnitPlan(
            name=name,
            crew=entrant.pilot or UNSET,
            design=replace(entrant.design, skill=entrant.skill),
            wear=UNSET if entrant.wear == Wear() else entrant.wear,
        )
        for entrant, name in zip(force, _own_names(force, job), strict=True)
    ]
    placed = lined_up(units, job.site.places, "west", job.site.map, book)
    return Scenario(_plan(job, placed), book, job.title)


def preview_plan(job: Job) -> Plan:
    """For drawing the table before a force is picked. It cannot be played."""
    return _plan(job, ())


def _own_names(force: Sequence[Entrant], job: Job) -> list[str]:
    """A machine that shares a name with anything else on the table is given a number."""
    others = [unit.name for unit in (*job.site.convoy, *job.enemy.side.units)]
    taken, names = {slug(str(name)) for name in (*others, *job.site.structures)}, []
    for entrant in force:
        numbered = (f"{entrant.name[:76]} {n}" if n > 1 else entrant.name for n in count(1))
        names.append(next(name for name in numbered if slug(name) not in taken))
        taken.add(slug(names[-1]))
    return names


def _plan(job: Job, units: tuple[UnitPlan, ...]) -> Plan:
    site, bonus = job.site, job.bonus
    team = SidePlan(
        name=TEAM,
        briefing=f"{job.orders} {how_to_withdraw(job)}",
        goal=site.goal,
        exit=site.exit,
        structures=site.structures,
        aims=(bonus.aim,) if bonus else (),
        home=None if job.kind == "finale" else "west",
        deploy_in=deployment_zone("west"),
        units=units + site.convoy,
    )
    return Plan(
        format=FORMAT,
        name=job.title,
        description=job.briefing,
        turn_limit=site.turn_limit,
        at_turn_limit=job.enemy.side.name,
        points_to_win=site.points_to_win,
        cargo=site.cargo,
        zones=site.zones,
        sides=(team, job.enemy.side),
        **asdict(site.map),
    )
