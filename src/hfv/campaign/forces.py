"""Who and what can be sent on a job."""

from collections.abc import Sequence

from msgspec.structs import replace

from hfv.battle.wear import worn_unit
from hfv.campaign.crews import skill_of, trade_for, why_unfit
from hfv.campaign.facts import JobFought
from hfv.campaign.jobs.job import MOST_IN_A_FORCE, Entrant
from hfv.campaign.refits import price_of
from hfv.campaign.state import Campaign, Refused
from hfv.campaign.team import Machine, Pilot, Seat
from hfv.model.unit import Unit
from hfv.rules.characteristics import is_immobile


def is_hfv(campaign: Campaign, machine: Machine) -> bool:
    return campaign.book.profile_of(machine.design.chassis).legs


def sheet_of(campaign: Campaign, machine: Machine, pilot: Pilot | None = None) -> Unit:
    """Its record sheet, as it now stands."""
    design = machine.design
    if pilot:
        design = replace(design, skill=skill_of(campaign, pilot, trade_for(machine, campaign.book)))
    return worn_unit(design, machine.wear, campaign.book)


def why_grounded(campaign: Campaign, machine: Machine) -> str:
    if machine.left_behind:
        return f"{machine.name} was left behind."
    if machine.wrecked:
        return f"{machine.name} is wrecked."
    if machine.ready_in > campaign.round:
        return f"{machine.name} is being rebuilt, and is back in round {machine.ready_in}."
    if is_immobile(sheet_of(campaign, machine)):
        return f"{machine.name} cannot move until it is repaired."
    return ""


def force_limit(campaign: Campaign) -> int:
    return min(campaign.book.numbers.trials_force_limit, MOST_IN_A_FORCE)


def why_not_send(campaign: Campaign, seats: Sequence[Seat]) -> str:
    if not seats:
        return "A job needs at least one machine that can move, with somebody fit to crew it."
    if len(seats) > force_limit(campaign):
        return f"At most {force_limit(campaign)} machines may go on one job."
    try:
        crews = [(campaign.machine(seat.machine), campaign.pilot(seat.pilot)) for seat in seats]
    except Refused as refusal:
        return str(refusal)
    for machine, pilot in crews:
        if sum(seat.machine == machine.id for seat in seats) > 1:
            return f"{machine.name} has room for only one."
        if sum(seat.pilot == pilot.id for seat in seats) > 1:
            return f"{pilot.name} can take only one machine."
        trade = trade_for(machine, campaign.book)
        if why := why_grounded(campaign, machine) or why_unfit(campaign, pilot, trade):
            return why
    if campaign.is_finale and not any(is_hfv(campaign, machine) for machine, _ in crews):
        return "The finale needs an HFV."
    return ""


def usual_force(campaign: Campaign) -> tuple[Seat, ...]:
    """HFVs first, then the dearest, each with the best who is free. A tie goes to its last crew."""
    book, free = campaign.book, list(campaign.pilots)
    seats: list[Seat] = []
    jobs = (fact for fact in campaign.facts if isinstance(fact, JobFought))
    last_crew = {seat.machine: seat.pilot for job in jobs for seat in job.force}
    ready = [each for each in campaign.machines if not why_grounded(campaign, each)]
    ready.sort(key=lambda each: (not is_hfv(campaign, each), -price_of(each.design, book)))
    for machine in ready:
        trade = trade_for(machine, book)
        ranked = [
            (skill_of(campaign, each, trade), last_crew.get(machine.id) == each.id, -each.id)
            for each in free
            if not why_unfit(campaign, each, trade)
        ]
        if ranked and len(seats) < force_limit(campaign):
            pilot = campaign.pilot(-max(ranked)[-1])
            free.remove(pilot)
            seats.append(Seat(machine.id, pilot.id))
    return tuple(seats)


def force_of(campaign: Campaign, seats: Sequence[Seat]) -> tuple[Entrant, ...]:
    """For seats that `why_not_send` allows."""
    entrants = []
    for seat in seats:
        machine, pilot = campaign.machine(seat.machine), campaign.pilot(seat.pilot)
        skill = skill_of(campaign, pilot, trade_for(machine, campaign.book))
        entrants.append(
            Entrant(
                name=machine.name,
                pilot=pilot.name,
                design=machine.design,
                wear=machine.wear,
                skill=skill,
            )
        )
    return tuple(entrants)
