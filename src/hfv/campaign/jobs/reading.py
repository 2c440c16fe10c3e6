"""Reading a finished battle, whether it was fought on the board or in the companion."""

from collections.abc import Iterator, Sequence
from copy import copy
from typing import Final, Literal, NamedTuple

from msgspec.structs import replace

from hfv.battle.battle import Battle
from hfv.battle.internals import entries_of, state_of
from hfv.battle.scenario import Scenario
from hfv.battle.wear import own_weapons, weapon_wear, wear_with, worn_unit
from hfv.campaign.jobs.job import TEAM, Job
from hfv.campaign.jobs.result import CrewResult, JobResult, Moment, Salvage, UnitResult
from hfv.catalogue.outfitting import is_turret
from hfv.catalogue.rulebook import Rulebook
from hfv.companion.companion import Companion
from hfv.errors import BadInput
from hfv.generator.ladder import design_of
from hfv.model.damage import NO_DRIVER, STOPPED, Damage, WeaponFault, other
from hfv.model.design import Fitting
from hfv.model.equipment import Armament
from hfv.model.goals import LEAVING, Result
from hfv.model.state import SequenceState
from hfv.model.unit import Unit, refigure
from hfv.model.wear import Wear
from hfv.narration.deeds import Deeds, deeds_in
from hfv.narration.happenings import happenings_in
from hfv.narration.log import LogEntry, as_seen_by
from hfv.narration.turning_points import turning_points
from hfv.rules.characteristics import is_immobile
from hfv.rules.damage.old_damage import SYNONYMS
from hfv.rules.damage.repairs import faults
from hfv.rules.ejecting import has_ejected
from hfv.rules.goals import aim_holds

CREW_PARTS: Final = SYNONYMS[0]
CREW_FIELDS: Final = ("skill", "no_driver", "limbs_lost")
JAMS: Final = ("left_arm_jam", "right_arm_jam")
DESTROYED: Final = ("crashed", "train")


class Ending(NamedTuple):
    """What the board and the companion both know of a finished battle."""

    scenario: Scenario
    state: SequenceState
    result: Result
    lying: list[Armament]  # on the table
    log: list[Sequence[LogEntry]]  # step by step; empty if no record was kept
    on_the_board: bool


def result_of(job: Job, battle: Battle | Companion) -> JobResult:
    ending = _ending_of(battle)
    scenario, state, result = ending.scenario, ending.state, ending.result
    if scenario.sides != [TEAM, job.enemy.side.name] or scenario.name != job.title:
        raise BadInput(f"this battle is not the job {job.title!r}")
    goal, won = scenario.victory.goal_of(TEAM), result.winner == TEAM
    team = [unit for unit in state.units if unit.side == TEAM and unit.id not in goal.convoy]
    enemy = [unit for unit in state.units if unit.side == job.enemy.side.name]
    # A team that wins by leaving has left the field to the enemy.
    holds_field = won and result.reason not in LEAVING and any(_end(u) == "stayed" for u in team)
    field = _Field(ending, TEAM if holds_field else job.enemy.side.name)
    return JobResult(
        won=won,
        ended_by=result.reason,
        turns=state.turn,
        bonus_met=won and any(aim_holds(aim, goal, state, result) for aim in goal.aims),
        engaged=won or _has_engaged(team, enemy, scenario),
        holds_field=holds_field,
        team=tuple(map(field.result_of, team)),
        enemy=tuple(map(field.result_of, enemy)),
        salvage=tuple(field.salvage(enemy)) if holds_field else (),
        moments=field.moments(),
    )


def _ending_of(battle: Battle | Companion) -> Ending:
    if isinstance(battle, Battle):
        board = state_of(battle)
        if board.result:
            lying = [item.thing for item in board.items if isinstance(item.thing, Armament)]
            log: list[Sequence[LogEntry]] = [entry.events for entry in entries_of(battle)]
            return Ending(battle.scenario, board, board.result, lying, log, True)
    elif battle.scenario and (result := battle.result):
        lying = [thing for thing in battle.state.items if isinstance(thing, Armament)]
        log = [entry.events for entry in battle.record.entries]
        return Ending(battle.scenario, battle.state, result, lying, log, False)
    raise BadInput("the battle is not over yet")


def _is_wrecked(unit: Unit) -> bool:
    return unit.wrecked or unit.gone in DESTROYED


def _end(unit: Unit) -> Literal["stayed", "left", "out"]:
    if _is_wrecked(unit) or unit.no_driver or unit.gone == "killed":
        return "out"
    if unit.gone:
        # One that only strayed or skidded off the table can find its own way home.
        return "out" if unit.gone == "left-table" and _is_stranded(unit) else "left"
    return "out" if unit.out_of_fight else "stayed"


def _is_stranded(unit: Unit) -> bool:
    return unit.profile.vehicle and is_immobile(unit)


def _has_engaged(team: list[Unit], enemy: list[Unit], scenario: Scenario) -> bool:
    """It fired a gun, or somebody on either side lost a point."""
    fired = any(w.fired_turn and not w.weapon.lays for unit in team for w in unit.weapons)
    return fired or any(u.points < scenario.start.units[u.id].points for u in (*team, *enemy))


class _Field:
    """The table after the battle. `holder` is the side that can pick things up from it."""

    def __init__(self, ending: Ending, holder: str) -> None:
        self.ending, self.holder = ending, holder
        scenario = ending.scenario
        self.book: Rulebook = scenario.book
        # The companion adds a sheet for any breakable thing that its players name.
        self.start = scenario.start.units + ending.state.units[len(scenario.start.units) :]
        self.plans = [unit for side in scenario.plan.sides for unit in side.units]
        self.teams = {side: side for side in scenario.sides}
        self.steps = [happenings_in(as_seen_by(step, None)) for step in ending.log]
        happenings = [happening for step in self.steps for happening in step]
        self.deeds: list[Deeds] = deeds_in(happenings, self.start, self.teams)
        self.loose: list[tuple[Armament, str]] = [(each, holder) for each in ending.lying]
        self.weapons = self._sort_out_weapons()

    def _sort_out_weapons(self) -> list[list[Armament | None]]:
        """Each unit's own, in its design's order. What is left in `loose` is nobody's."""
        units, found = self.ending.state.units[: len(self.plans)], []
        for unit, plan in zip(units, self.plans, strict=True):
            found.append(own_weapons(design_of(plan), unit.weapons))
            keeper = self.holder if _end(unit) == "out" else unit.side
            picked_up = [w for w in unit.weapons if not any(w is own for own in found[-1])]
            self.loose += [(weapon, keeper) for weapon in picked_up]
        for unit, plan, own in zip(units, self.plans, found, strict=True):
            design = design_of(plan)
            owned = own_weapons(design, worn_unit(design, plan.wear or Wear(), self.book).weapons)
            brought = own_weapons(design, self.start[unit.id].weapons)
            for index, weapon in enumerate(brought):
                if weapon is None:
                    if found_one := own[index]:  # it has picked up one just like it
                        self.loose.append((found_one, unit.side))
                    own[index] = owned[index]
                elif own[index] is None:
                    own[index] = self._recover(weapon, unit.side)
        return found

    def _recover(self, dropped: Armament, side: str) -> Armament | None:
        for place, (each, keeper) in enumerate(self.loose):
            if keeper == side and each.weapon == dropped.weapon:
                del self.loose[place]
                return each
        return None

    def _cannot_get_away(self, unit: Unit) -> bool:
        called_off = self.ending.result.reason == "concession"
        return _is_stranded(unit) or (called_off and unit.posture == "fallen")

    def result_of(self, unit: Unit) -> UnitResult:
        start, deeds, end = self.start[unit.id], self.deeds[unit.id], _end(unit)
        if end == "stayed" and unit.side != self.holder and self._cannot_get_away(unit):
            end = "out"
        crew = _crew_of(unit, start)
        weapons = [each and each.changed(jammed=False) for each in self.weapons[unit.id]]
        return UnitResult(
            name=unit.name,
            skill=start.skill,
            on_foot=unit.profile.on_foot,
            end=end,
            wrecked=_is_wrecked(unit),
            wear=wear_with(_cooled_down(unit), weapons),
            crew=crew,
            bounty="none" if unit.side == TEAM else _bounty(unit, crew),
            fell=unit.id in self.ending.state.have_fallen,
            took_out=tuple(self.start[id].name for id in deeds.took_out),
            lost_to="" if deeds.lost_to is None else self.start[deeds.lost_to].name,
        )

    def salvage(self, enemy: list[Unit]) -> Iterator[Salvage]:
        for unit in enemy:
            if unit.profile.on_foot or self.result_of(unit).end != "out":
                continue
            fittings, wreck = design_of(self.plans[unit.id]).weapons, _is_wrecked(unit)
            for weapon in self.weapons[unit.id]:
                if weapon and not weapon.destroyed:
                    yield _salvage(unit.name, weapon, wreck)
            if any(is_turret(fitting.mount, self.book) for fitting in fittings):
                yield Salvage(owner=unit.name, from_wreck=wreck)
        for weapon, keeper in self.loose:
            if keeper == TEAM and not weapon.destroyed:
                yield _salvage(self._who_dropped(weapon), weapon, False)

    def _who_dropped(self, weapon: Armament) -> str:
        had = (u for u in reversed(self.start) if any(w.weapon == weapon.weapon for w in u.weapons))
        return next((unit.name for unit in had), "")

    def moments(self) -> tuple[Moment, ...]:
        nowhere = [(0.0, 0.0)] * len(self.start)
        victory = self.ending.scenario.victory
        return tuple(
            Moment(
                turn=point.turn,
                text=point.text,
                unit="" if point.unit is None else self.start[point.unit].name,
                step=point.step if self.ending.on_the_board else None,
                decisive=point.decisive,
            )
            for point in turning_points(self.steps, self.start, nowhere, victory, self.teams)
        )


def _salvage(owner: str, weapon: Armament, from_wreck: bool) -> Salvage:
    fitting = Fitting(
        weapon.mount, weapon.weapon.id, ammunition=weapon.ammunition, double_load=weapon.double_load
    )
    wear = replace(weapon_wear(weapon), jammed=False)
    return Salvage(owner=owner, fitting=fitting, wear=wear, from_wreck=from_wreck)


def _crew_of(unit: Unit, start: Unit) -> CrewResult:
    if unit.profile.on_foot:
        return CrewResult(injured=unit.points < start.points, killed=unit.gone == "killed")
    marks = [line for line in unit.damage if line.mark and line.mark.field in CREW_FIELDS]
    lost_at = [line.source for line in marks if line.mark and line.mark.field == "no_driver"]
    # A rider who walks away from a wreck, or a crew with no skill left, is alive.
    knocked_out = (
        unit.no_driver and not has_ejected(unit) and lost_at[-1] not in (STOPPED, NO_DRIVER)
    )
    wounds = [line.source for line in marks if line.mark and line.mark.field == "skill"]
    limbs = [line.source for line in marks if line.mark and line.mark.field == "limbs_lost"]
    injured = unit.skill < start.skill and any(each not in (*lost_at, *limbs) for each in wounds)
    return CrewResult(
        hurt=any(line.source.part in CREW_PARTS for line in unit.damage)
        and not (injured or knocked_out or unit.limbs_lost),
        injured=injured,
        limbs_lost=unit.limbs_lost,
        knocked_out=knocked_out,
        ejected=has_ejected(unit),
    )


def _bounty(unit: Unit, crew: CrewResult) -> Literal["none", "half", "full"]:
    if unit.profile.on_foot:
        return "none"
    return "full" if crew.knocked_out else "half" if _is_wrecked(unit) else "none"


def _passes(line: Damage) -> bool:
    """Whether it is the crew's own, or is over when the battle is."""
    mark = line.mark
    if line.source.kind == "cleared" or line.source == other("oil") or mark is None:
        return mark is not None
    jam = isinstance(mark, WeaponFault) and mark.state == "jammed"
    return jam or mark.field in (*CREW_FIELDS, *JAMS)


def _cooled_down(unit: Unit) -> Unit:
    """A copy with only the damage that stays with the machine."""
    lines = unit.damage
    gone = {place for place, line in enumerate(lines) if _passes(line)}
    for fault in faults(unit):
        marked = [place for place in fault.lines if lines[place].mark]
        if gone.issuperset(marked) and (marked or fault.source.part in CREW_PARTS):
            gone.update(fault.lines)
    machine = copy(unit)
    machine.damage = tuple(line for place, line in enumerate(lines) if place not in gone)
    refigure(machine)
    return machine
