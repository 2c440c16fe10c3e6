"""From a battle's result to the books: damage and injuries, then salvage, mileage and pay."""

from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from hfv.battle.wear import worn_unit
from hfv.campaign.crews import NOVICE_SKILL, gain_mileage, trade_for
from hfv.campaign.defects import critical_name, lasting
from hfv.campaign.facts import Casualty, JobFought, MachineDamaged, Paid, Salvaged
from hfv.campaign.forces import is_hfv
from hfv.campaign.jobs.job import Job
from hfv.campaign.jobs.result import CrewResult, Fought, JobResult, Salvage, UnitResult
from hfv.campaign.state import Campaign, Refused
from hfv.campaign.steps import PickSalvage, ReportResult
from hfv.campaign.store import TURRET, is_gone, part_name, stored, weapon_part
from hfv.campaign.team import MOST_PARTS, Limb, Machine, Part, Seat
from hfv.catalogue.rulebook import Rulebook
from hfv.generator.ladder import design_of
from hfv.rules.damage.repairs import faults


class Lot(Struct, frozen=True, kw_only=True):
    """Something that may be salvaged."""

    place: int  # as `PickSalvage` has it
    part: Part
    name: str
    owner: str
    cost: int
    picked: bool
    why_not: str  # it cannot be picked as well as those that are


def book_result(campaign: Campaign, step: ReportResult) -> Campaign:
    job, result = campaign.job, step.result
    if job is None or job.id != step.job:
        raise Refused("That result is not for the job in hand.")
    if (len(result.team), len(result.enemy)) != (len(campaign.force), len(job.enemy.side.units)):
        raise Refused("That result is not for the forces that fought this job.")
    fought = JobFought(
        round=campaign.round,
        fought=Fought(job=job, result=result),
        force=campaign.force,
    )
    campaign = replace(campaign, phase="aftermath").noting(fought)
    for seat, unit in zip(campaign.force, result.team, strict=True):
        campaign = _bring_home(campaign, campaign.machine(seat.machine), unit, result.holds_field)
        campaign = _treat(campaign, seat, unit.crew)
    return campaign


def _bring_home(campaign: Campaign, machine: Machine, result: UnitResult, held: bool) -> Campaign:
    book, design = campaign.book, machine.design
    home = replace(
        machine,
        wear=lasting(design, result.wear, book),
        wrecked=result.wrecked,
        left_behind=result.end == "out" and not held,
    )
    before, after = worn_unit(design, machine.wear, book), worn_unit(design, home.wear, book)
    new = [fault.source for fault in faults(after)]
    for fault in faults(before):
        if fault.source in new:  # a referee may have struck it out
            new.remove(fault.source)
    criticals = [critical_name(source, book) for source in new] + _weapons_hit(machine, home, book)
    points = max(0, before.points - after.points)
    campaign = campaign.with_machine(home)
    if not (points or criticals or home.wrecked or home.left_behind):
        return campaign
    return campaign.noting(
        MachineDamaged(
            round=campaign.round,
            machine=machine.id,
            points=points,
            criticals=tuple(criticals),
            wrecked=home.wrecked,
            left_behind=home.left_behind,
        )
    )


def _weapons_hit(before: Machine, after: Machine, book: Rulebook) -> list[str]:
    found = []
    for place, fitting in enumerate(after.design.weapons):
        old, new = before.wear.of_weapon(place), after.wear.of_weapon(place)
        states = ("lost", "destroyed", "disabled", "damaged")
        if worst := [each for each in states if getattr(new, each) and not getattr(old, each)]:
            found.append(f"{part_name(weapon_part(fitting, new), book)} {worst[0]}")
    return found


def _treat(campaign: Campaign, seat: Seat, crew: CrewResult) -> Campaign:
    pilot, numbers = campaign.pilot(seat.pilot), campaign.book.numbers

    def casualty(
        harm: Literal["hurt", "injured", "limb", "knocked-out", "killed", "ejected"],
        limb: Limb | None = None,
        die: int | None = None,
    ) -> Casualty:
        return Casualty(
            round=campaign.round,
            pilot=pilot.id,
            machine=seat.machine,
            harm=harm,
            limb=limb,
            die=die,
        )

    die = None
    if crew.knocked_out and not crew.killed and is_hfv(campaign, campaign.machine(seat.machine)):
        die = campaign.dice(f"knock-out/{pilot.id}").d6("knock-out")
    if crew.killed or (crew.knocked_out and (die is None or die <= numbers.cockpit_ko_kills)):
        return campaign.without_pilot(pilot).noting(casualty("killed", die=die))

    limbs = [
        each for each in get_args(Limb) if each in crew.limbs_lost and each not in pilot.limbs_lost
    ]
    harms = [casualty("injured")] * crew.injured + [casualty("limb", each) for each in limbs]
    harms += [casualty("knocked-out", die=die)] * crew.knocked_out
    harms = (harms or [casualty("hurt")] * crew.hurt) + [casualty("ejected")] * crew.ejected
    pilot = replace(
        pilot,
        injured_until=campaign.round + numbers.injury_rounds
        if crew.injured
        else pilot.injured_until,
        ready_in=campaign.round + 1 + numbers.ko_rounds if crew.knocked_out else pilot.ready_in,
        limbs_lost=tuple(sorted((*pilot.limbs_lost, *limbs))),
        cybernetics=tuple(each for each in pilot.cybernetics if each not in limbs),
    )
    return campaign.with_pilot(pilot).noting(*harms)


def result_in_hand(campaign: Campaign) -> JobResult:
    """In the aftermath."""
    return campaign.past[-1].result


def lots(campaign: Campaign) -> list[Lot]:
    """There are none after the finale, when they would be of no use."""
    if campaign.phase != "aftermath" or campaign.is_finale:
        return []
    result, numbers = result_in_hand(campaign), campaign.book.numbers

    def fee(salvage: Salvage) -> int:
        return numbers.salvage_wreck_cost if salvage.from_wreck else numbers.salvage_cost

    cash = campaign.cash - sum(fee(result.salvage[place]) for place in campaign.picked)

    def why_not(salvage: Salvage) -> str:
        if len(campaign.picked) >= numbers.salvage_limit:
            return f"The team may take no more than {numbers.salvage_limit}."
        if len(campaign.store) + len(campaign.picked) >= MOST_PARTS:
            return "The store is full."
        if fee(salvage) > cash:
            return f"That costs ${fee(salvage):,}, and the team has ${cash:,} until it is paid."
        return ""

    found = []
    for place, each in enumerate(result.salvage if result.holds_field else ()):
        part = (
            weapon_part(each.fitting, replace(each.wear, jammed=False)) if each.fitting else TURRET
        )
        picked = place in campaign.picked
        if not is_gone(part.wear):
            found.append(
                Lot(
                    place=place,
                    part=part,
                    name=part_name(part, campaign.book),
                    owner=each.owner,
                    cost=fee(each),
                    picked=picked,
                    why_not="" if picked else why_not(each),
                )
            )
    return found


def pick_salvage(campaign: Campaign, step: PickSalvage) -> Campaign:
    lot = next((each for each in lots(campaign) if each.place == step.lot), None)
    if lot is None:
        raise Refused("There is no such salvage.")
    if step.take and lot.why_not:
        raise Refused(lot.why_not)
    picked = {*campaign.picked, lot.place} if step.take else {*campaign.picked} - {lot.place}
    return replace(campaign, picked=tuple(sorted(picked)))


def take_salvage(campaign: Campaign) -> Campaign:
    for lot in [each for each in lots(campaign) if each.picked]:
        fact = Salvaged(round=campaign.round, name=lot.name, owner=lot.owner, cost=lot.cost)
        campaign = campaign.paying(lot.cost, "salvage", f"Salvaged: {lot.name}")
        campaign = stored(campaign, [lot.part]).noting(fact)
    return replace(campaign, picked=())


def award_mileage(campaign: Campaign) -> Campaign:
    result, alive = result_in_hand(campaign), {pilot.id for pilot in campaign.pilots}
    ours = [seat for seat in campaign.force if seat.pilot in alive]
    if not ours or not (result.engaged or result.won):
        return campaign
    theirs = [each for each in result.enemy if not each.on_foot]
    survivors = len(ours) + sum(not (each.crew.killed or each.crew.knocked_out) for each in theirs)
    best = max((each.skill for each in theirs), default=0)
    gained = 1 + max(0, best - NOVICE_SKILL) + (len(campaign.force) + len(theirs)) // survivors
    for seat in ours:
        trade = trade_for(campaign.machine(seat.machine), campaign.book)
        campaign = gain_mileage(campaign, campaign.pilot(seat.pilot), trade, gained)
    return campaign


def _full_bounty(skill: int, book: Rulebook) -> int:
    bounty: int = getattr(book.numbers, f"bounty_skill_{skill}", 0)
    return bounty


def bounty_on(enemy: UnitResult, book: Rulebook) -> int:
    full = 0 if enemy.on_foot else _full_bounty(enemy.skill, book)
    return {"none": 0, "half": full // 2, "full": full}[enemy.bounty]


def most_bounty(job: Job, book: Rulebook) -> int:
    """If every Outlaw were killed."""
    designs = [design_of(each) for each in job.enemy.side.units if job.pays_bounty]
    mounted = (each for each in designs if not book.profile_of(each.chassis).on_foot)
    return sum(_full_bounty(each.skill, book) for each in mounted)


def part_pay(job: Job, book: Rulebook) -> int:
    """For a job that is lost, if the team engaged."""
    return job.pay * book.numbers.job_lost_percent // 100


def collect_pay(campaign: Campaign) -> Campaign:
    job, result, book = campaign.job, result_in_hand(campaign), campaign.book
    assert job
    pay = job.pay if result.won else part_pay(job, book) if result.engaged else 0
    bonus = job.bonus.pay if job.bonus and result.won and result.bonus_met else 0
    bounties = [(each.name, bounty_on(each, book)) for each in result.enemy if job.pays_bounty]
    campaign = campaign.receiving(pay, "pay", f"{'Pay' if result.won else 'Part pay'}: {job.title}")
    campaign = campaign.receiving(bonus, "bonus", f"Bonus: {job.title}")
    for name, amount in bounties:
        campaign = campaign.receiving(amount, "bounty", f"Bounty on {name}")
    bounty = sum(amount for _, amount in bounties)
    return campaign.noting(Paid(round=campaign.round, pay=pay, bonus=bonus, bounty=bounty))
