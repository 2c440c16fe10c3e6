"""A team's machines, crews and store as a page is sent them, each with what can be done to it."""

from msgspec import Struct
from msgspec.structs import asdict

from hfv.battle.view import describe
from hfv.campaign import crews, forces, refits, repairs, steps, store
from hfv.campaign.play import Option, apply, quote
from hfv.campaign.repairs import RepairQuote
from hfv.campaign.state import Campaign
from hfv.campaign.team import Limb, Machine, Part, Pilot, Trade
from hfv.catalogue.designs import armament_of
from hfv.catalogue.rulebook import Rulebook
from hfv.model.design import Design, Fitting
from hfv.model.unit import Unit
from hfv.web.record_sheet import RecordSheet, sheet_fields


class Fault(Struct, frozen=True):
    repair: RepairQuote
    why_not: str


class RepairPlan(Struct, frozen=True):
    """One button, and the repairs that it would make."""

    option: Option
    repairs: list[RepairQuote]
    complete: bool  # it leaves nothing undone


class TeamMachineReport(Struct, frozen=True):
    id: int
    name: str
    design: Design
    sheet: RecordSheet
    trade: Trade  # the skill that it takes
    wrecked: bool
    left_behind: bool
    lent: bool
    why_grounded: str  # empty if it can go on a job
    faults: list[Fault]
    repair_all: RepairPlan
    scrap: Option
    why_not_refit: str


class SkillReport(Struct, frozen=True):
    today: int  # with injuries counted
    unhurt: int
    mileage: int
    next_at: int | None  # the mileage of the next skill


class PilotReport(Struct, frozen=True):
    id: int
    name: str
    pilot: SkillReport
    drive: SkillReport
    injured: bool
    limbs_lost: tuple[Limb, ...]
    cybernetics: tuple[Limb, ...]
    why_unfit: str  # empty if they can go on a job
    wage: int


class CrewMember(PilotReport, frozen=True):
    replace_limbs: list[Option]
    dismiss: Option


class RecruitReport(Struct, frozen=True):
    pilot: PilotReport
    hire: Option


class SpareReport(Struct, frozen=True):
    id: int
    name: str
    kind: str
    item: str  # the catalogue's id
    about: str  # a weapon's figures
    condition: str  # such as "damaged, 3 of 8 shots"
    price: int  # when new
    resale: tuple[int, int] | None  # the least and most that it may fetch


class StoredSpare(SpareReport, frozen=True):
    sell: Option


def record_sheet(unit: Unit, book: Rulebook) -> RecordSheet:
    return RecordSheet(**sheet_fields(describe(unit, 1, own=True), unit, book))


def repair_plan(campaign: Campaign, step: steps.RepairAll) -> RepairPlan:
    option = quote(campaign, step)
    after = campaign if option.why_not else apply(campaign, step)
    machines = [each for each in after.machines if step.machine in (None, each.id)]
    complete = not any(repairs.repairs_for(after, each) for each in machines)
    return RepairPlan(option, repairs.plan_repairs(campaign, step), complete)


def machine_report(campaign: Campaign, machine: Machine) -> TeamMachineReport:
    unit = forces.sheet_of(campaign, machine)
    return TeamMachineReport(
        machine.id,
        machine.name,
        machine.design,
        record_sheet(unit, campaign.book),
        crews.trade_for(machine, campaign.book),
        machine.wrecked,
        machine.left_behind,
        machine.lent,
        forces.why_grounded(campaign, machine),
        [
            Fault(each, quote(campaign, each.step).why_not)
            for each in repairs.repairs_for(campaign, machine)
        ],
        repair_plan(campaign, steps.RepairAll(machine.id)),
        quote(campaign, steps.Scrap(machine.id)),
        refits.why_not_touch(machine),
    )


def _skill(campaign: Campaign, pilot: Pilot, trade: Trade) -> SkillReport:
    training = pilot.training(trade)
    return SkillReport(
        crews.skill_of(campaign, pilot, trade),
        training.skill,
        training.mileage,
        crews.next_skill_at(training, campaign.book),
    )


def _pilot_report(campaign: Campaign, pilot: Pilot) -> PilotReport:
    return PilotReport(
        pilot.id,
        pilot.name,
        _skill(campaign, pilot, "pilot"),
        _skill(campaign, pilot, "drive"),
        pilot.injured_until >= campaign.round,
        pilot.limbs_lost,
        pilot.cybernetics,
        crews.why_unfit(campaign, pilot),
        crews.wage_of(pilot, campaign.book),
    )


def crew_member(campaign: Campaign, pilot: Pilot, options: list[Option]) -> CrewMember:
    return CrewMember(
        **asdict(_pilot_report(campaign, pilot)),
        replace_limbs=[
            each
            for each in options
            if isinstance(each.step, steps.ReplaceLimb) and each.step.pilot == pilot.id
        ],
        dismiss=quote(campaign, steps.Dismiss(pilot.id)),
    )


def recruits(campaign: Campaign, options: list[Option]) -> list[RecruitReport]:
    return [
        RecruitReport(_pilot_report(campaign, crews.recruit_for(campaign, each.step)[0]), each)
        for each in options
        if isinstance(each.step, steps.Hire)
    ]


def _figures(part: Part, book: Rulebook) -> str:
    if part.kind != "weapon":
        return ""
    weapon = armament_of(Fitting("", part.item, ammunition=part.ammunition), book).weapon
    if weapon.lays:
        return ""
    marks = " HE" * weapon.he + " AP" * weapon.armour_piercing
    return f"{weapon.size}, damage {weapon.damage:+}{marks}, range {weapon.range}"


def spare_report(part: Part, book: Rulebook) -> SpareReport:
    return SpareReport(
        part.id,
        store.part_name(part, book),
        part.kind,
        part.item,
        _figures(part, book),
        store.part_detail(part, book),
        store.part_price(part, book),
        store.resale_range(part, book),
    )


def stored_spare(campaign: Campaign, part: Part) -> StoredSpare:
    sell = quote(campaign, steps.Sell(part.id))
    return StoredSpare(**asdict(spare_report(part, campaign.book)), sell=sell)
