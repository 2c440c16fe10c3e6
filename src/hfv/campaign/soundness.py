"""Checking that a campaign from a file hangs together, before the rules are let loose on it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate

from hfv.battle.validate_state import LARGEST_FIGURE
from hfv.battle.wear import worn_unit
from hfv.campaign import aftermath
from hfv.campaign.defects import defects_of
from hfv.campaign.facts import Ended, JobFought
from hfv.campaign.forces import why_not_send
from hfv.campaign.jobs.job import Job
from hfv.campaign.names import is_printable
from hfv.campaign.state import MOST_FACTS, Campaign
from hfv.campaign.steps import Undo
from hfv.campaign.store import is_gone, weapon_part
from hfv.campaign.team import Machine, Part, Pilot
from hfv.campaign.undoing import undo
from hfv.catalogue.construction import check_design
from hfv.catalogue.designs import spelt_out
from hfv.catalogue.outfitting import rounds_for
from hfv.catalogue.rulebook import Rulebook
from hfv.errors import BadInput
from hfv.model.design import Design
from hfv.rules.damage.repairs import repair_points


class Unsound(ValueError):
    """Its message names the first fault."""


def _require(holds: object, fault: str) -> None:
    if not holds:
        raise Unsound(fault)


def check_sound(campaign: Campaign) -> None:
    """As it stands, and as it would be after each undo."""
    numbers = campaign.book.numbers
    _require(1 <= campaign.round <= numbers.trials_rounds, "its round is out of range")
    _require(is_printable(campaign.name), "its name does not print")
    _check_ledger(campaign)
    _check_history(campaign)
    _check_team(campaign)
    _check_phase(campaign)
    while campaign.checkpoints:
        then, before = campaign.checkpoints[-1], campaign
        _require(campaign.phase == "preparing", "it has steps to undo in the wrong phase")
        _require(1 <= then.facts <= len(campaign.facts), "a step to undo is not in its history")
        campaign = undo(campaign, Undo())
        _require(campaign.past == before.past, "a step to undo would undo a job")
        _check_team(campaign)


def _check_ledger(campaign: Campaign) -> None:
    balances = accumulate(entry.amount for entry in campaign.ledger)
    _require(min(balances, default=0) >= 0, "its ledger is overdrawn")
    grants = [entry.amount for entry in campaign.ledger if entry.account == "grant"]
    _require(sum(grants) == campaign.book.numbers.trials_grant, "its grant is not its rule set's")
    rounds = [entry.round for entry in campaign.ledger]
    _require(_in_order(rounds, campaign.round), "its ledger is out of order")


def _in_order(rounds: list[int], last: int) -> bool:
    return [1, *rounds, last] == sorted([1, *rounds, last])


def _check_history(campaign: Campaign) -> None:
    facts = campaign.facts
    _require(len(facts) <= 2 * MOST_FACTS, "its history is too long")
    _require(
        _in_order([fact.round for fact in facts], campaign.round), "its history is out of order"
    )
    endings = [place for place, fact in enumerate(facts) if isinstance(fact, Ended)]
    _require(endings == [len(facts) - 1] * campaign.over, "its verdict does not fit its phase")
    jobs = [fact for fact in facts if isinstance(fact, JobFought)]
    _require(len({fact.round for fact in jobs}) == len(jobs), "a round has two results")
    for fact in jobs:
        job, result = fact.fought.job, fact.fought.result
        fits = len(fact.force) == len(result.team) and len(result.enemy) == len(
            job.enemy.side.units
        )
        _require(fits and job.round == fact.round, f"round {fact.round}'s result is not its job's")
        _check_job(job, campaign.book)
        for each in result.salvage:
            if each.fitting:
                _check_part(weapon_part(each.fitting, each.wear), campaign.book)


def _check_job(job: Job, book: Rulebook) -> None:
    bonus = job.bonus.pay if job.bonus else 0
    _require(
        0 <= min(job.pay, bonus) <= max(job.pay, bonus) <= 10**9, "a job's pay is out of range"
    )
    _require(len(job.title) <= 200, "a job's title is too long")


def _check_team(campaign: Campaign) -> None:
    machines = campaign.machines + campaign.former_machines
    pilots = campaign.pilots + campaign.former_pilots
    numbered = sorted(each.id for each in machines) == [*range(1, len(machines) + 1)]
    _require(numbered, "its machines are misnumbered")
    _require(_distinct(each.id for each in pilots), "two pilots have the same id")
    _require(_distinct(each.id for each in campaign.store), "two spare parts have the same id")
    _require(_distinct(each.name for each in campaign.machines), "two machines have the same name")
    most = campaign.book.numbers.confidence_most
    _require((not campaign.over) <= campaign.confidence <= most, "its confidence is out of range")
    for machine in machines:
        _check_machine(machine, campaign.book)
    for pilot in pilots:
        _check_pilot(pilot)
    for part in campaign.store:
        _check_part(part, campaign.book)
        _require(not is_gone(part.wear), "a spare part is destroyed")
    _check_mentions(campaign, machines, pilots)


def _distinct(things: Iterable[object]) -> bool:
    listed = list(things)
    return len(set(listed)) == len(listed)


def _check_mentions(
    campaign: Campaign, machines: Sequence[Machine], pilots: Sequence[Pilot]
) -> None:
    seats = [seat for fact in campaign.facts if isinstance(fact, JobFought) for seat in fact.force]
    for field, known in (("machine", machines), ("pilot", pilots)):
        named = {getattr(each, field, None) for each in (*campaign.facts, *seats)} - {None}
        _require(named <= {each.id for each in known}, f"its history names an unknown {field}")


def _is_legal(design: Design, book: Rulebook) -> bool:
    try:
        spelt = spelt_out(design, book, "")
    except BadInput:
        return False
    vehicle = book.profile_of(spelt.chassis).vehicle
    return spelt == design and vehicle and check_design(design, book).valid


@lru_cache(maxsize=256)
def _check_machine(machine: Machine, book: Rulebook) -> None:
    """Most machines are the same at every checkpoint, and from one step to the next."""
    design, wear, name = machine.design, machine.wear, f"machine {machine.id}"
    _require(is_printable(design.name), f"{name}'s name does not print")
    _require(_is_legal(design, book), f"{name} is not a legal design")
    _require(len(wear.weapons) <= len(design.weapons), f"{name} has wear on a weapon that it lacks")
    for fitting, worn in zip(design.weapons, wear.weapons, strict=False):
        _check_part(weapon_part(fitting, worn), book)
    try:
        unit = worn_unit(design, wear, book)
        defects_of(machine, book)
        figures = unit.armour, unit.max_speed, unit.acceleration, unit.braking, unit.handling
        sensible = 0 <= min(figures) <= max(figures) <= LARGEST_FIGURE and not unit.no_driver
        sensible &= 0 <= unit.points <= unit.design.points
        repair_points(unit, unit.design.points - unit.points)
        sensible &= unit.points == unit.design.points
    except (ArithmeticError, TypeError, AttributeError, LookupError):
        sensible = False
    _require(sensible, f"{name}'s damage makes no sense")


def _check_pilot(pilot: Pilot) -> None:
    _require(is_printable(pilot.name), f"pilot {pilot.id}'s name does not print")
    _require(
        _distinct(pilot.limbs_lost + pilot.cybernetics), f"pilot {pilot.id} has too many limbs"
    )


def _check_part(part: Part, book: Rulebook) -> None:
    if part.kind == "system":
        known = part.item in book.systems and part.made_for in book.chassis
    elif part.kind == "turret":
        known = part.item == "turret" and not part.made_for
    elif known := part.item in book.weapons:
        weapon = book.weapons[part.item]
        known = part.ammunition in ("", *(each.id for each in rounds_for(weapon, book)))
        most = weapon.shots * (2 if part.double_load else 1)
        _require(part.wear.spent <= most, "a weapon has spent more shots than it holds")
    _require(known, "it has a part that its rule set does not")


def _check_phase(campaign: Campaign) -> None:
    phase, job = campaign.phase, campaign.job
    in_hand = phase in ("fighting", "aftermath")
    _require(bool(job) == bool(campaign.force) == in_hand, "its job does not fit its phase")
    _require(bool(campaign.offers) == (phase == "preparing"), "its offers do not fit its phase")
    _require(_distinct(each.id for each in campaign.offers), "two jobs have the same id")
    fought = {each.job.id for each in campaign.past}
    for each in (job,) if job and phase == "fighting" else campaign.offers:
        _require(
            each.round == campaign.round and each.id not in fought, "a job is out of its round"
        )
        _require(all(past.job.round < each.round for past in campaign.past), "a round has two jobs")
        _check_job(each, campaign.book)
    if phase == "fighting":
        _require(not why_not_send(campaign, campaign.force), "its force could not have been sent")
    if phase == "aftermath":
        _check_aftermath(campaign)
    else:
        _require(not campaign.picked, "it has salvage with no job")


def _check_aftermath(campaign: Campaign) -> None:
    last = [fact for fact in campaign.facts if isinstance(fact, JobFought)][-1:]
    told = [(fact.round, fact.fought.job, fact.force) for fact in last]
    _require(told == [(campaign.round, campaign.job, campaign.force)], "its job has no result")
    owned = {machine.id for machine in campaign.machines}
    _require(all(seat.machine in owned for seat in campaign.force), "its force is not its own")
    there = len(aftermath.result_in_hand(campaign).salvage)
    _require(all(place < there for place in campaign.picked), "it has salvage that was not there")
    picked = [lot for lot in aftermath.lots(campaign) if lot.picked]
    allowed = len(picked) == len(campaign.picked) <= campaign.book.numbers.salvage_limit
    affordable = sum(lot.cost for lot in picked) <= campaign.cash
    _require(allowed and affordable, "it has salvage that it could not have picked")
