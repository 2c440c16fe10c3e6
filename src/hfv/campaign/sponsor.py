"""The sponsor: confidence, the loan of an HFV, and the verdict."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Final, Literal

from msgspec.structs import replace

from hfv.campaign.crews import recruit_for, take_on, why_unfit
from hfv.campaign.facts import ConfidenceChanged, Ended, Lent
from hfv.campaign.forces import is_hfv, why_grounded
from hfv.campaign.jobs.job import Job
from hfv.campaign.names import unused_name
from hfv.campaign.refits import next_machine_id, price_of
from hfv.campaign.repairs import repair, repairs_for
from hfv.campaign.state import Campaign, Refused
from hfv.campaign.steps import GiveUp, Hire, TakeLoan
from hfv.campaign.team import MOST_MACHINES, MOST_PILOTS, Machine, Seat
from hfv.catalogue.construction import check_design
from hfv.catalogue.designs import stock_design
from hfv.catalogue.rulebook import Rulebook
from hfv.model.design import Design

ON_LOAN: Final = "cadet"


def change_confidence(
    campaign: Campaign, by: int, why: Literal["won", "won-without-hfv", "lost", "rested", "relief"]
) -> Campaign:
    """At 0 the programme is cancelled."""
    now = max(0, min(campaign.confidence + by, campaign.book.numbers.confidence_most))
    fact = ConfidenceChanged(round=campaign.round, by=now - campaign.confidence, now=now, why=why)
    campaign = replace(campaign, confidence=now).noting(fact)
    if now:
        return campaign
    return _ended(campaign, Ended(round=campaign.round, verdict="cancelled", why="no-confidence"))


def confidence_for(job: Job, won: bool, book: Rulebook) -> int:
    """The finale is judged by the confidence that the team takes into it."""
    if job.kind == "finale":
        return 0
    gained: int = getattr(book.numbers, f"confidence_{job.grade}")
    return gained if won else -book.numbers.confidence_lost


def best_confidence(campaign: Campaign) -> int:
    """The most that a team which has yet to play this round could take into the finale."""
    numbers = campaign.book.numbers
    gain = max(numbers.confidence_easy, numbers.confidence_even, numbers.confidence_hard)
    jobs_left = numbers.trials_rounds - campaign.round
    return min(campaign.confidence + gain * jobs_left, numbers.confidence_most)


def _has_hfv(campaign: Campaign, seats: Sequence[Seat]) -> bool:
    sent = {seat.machine for seat in seats}
    return any(is_hfv(campaign, each) for each in campaign.machines if each.id in sent)


def warning_for(campaign: Campaign, seats: Sequence[Seat]) -> str:
    """What the sponsor would make of this force, if it is not what a player would expect."""
    needed = campaign.book.numbers.confidence_to_adopt
    if campaign.is_finale and campaign.confidence < needed:
        return f"Adoption needs a confidence of {needed}, so even a win will see the HFV shelved."
    if seats and not campaign.is_finale and not _has_hfv(campaign, seats):
        return "A win with no HFV earns no confidence."
    return ""


def judge_job(campaign: Campaign, won: bool) -> Campaign:
    """What the sponsor makes of the job in hand."""
    assert campaign.job
    if campaign.is_finale:
        return _ended(campaign, _verdict(campaign, won))
    if won and not _has_hfv(campaign, campaign.force):
        return change_confidence(campaign, 0, "won-without-hfv")
    by = confidence_for(campaign.job, won, campaign.book)
    return change_confidence(campaign, by, "won" if won else "lost")


def _verdict(campaign: Campaign, won: bool) -> Ended:
    if not won:
        return Ended(round=campaign.round, verdict="shelved", why="finale-lost")
    if campaign.confidence < campaign.book.numbers.confidence_to_adopt:
        return Ended(round=campaign.round, verdict="shelved", why="too-little-confidence")
    return Ended(round=campaign.round, verdict="adopted", why="finale-won")


def give_up(campaign: Campaign, step: GiveUp) -> Campaign:
    verdict: Literal["shelved", "cancelled"] = "shelved" if campaign.is_finale else "cancelled"
    return _ended(campaign, Ended(round=campaign.round, verdict=verdict, why="gave-up"))


def _ended(campaign: Campaign, ending: Ended) -> Campaign:
    ended = replace(campaign, phase="over", offers=(), job=None, force=(), picked=())
    return ended.noting(ending)


@lru_cache(maxsize=4)
def loan_design(book: Rulebook) -> Design:
    """Unarmed, if the rule set makes its weapons illegal."""
    design = replace(stock_design(ON_LOAN, book), description="")
    return design if check_design(design, book).valid else replace(design, weapons=())


def take_loan(campaign: Campaign, step: TakeLoan) -> Campaign:
    if why := _why_no_loan(campaign):
        raise Refused(why)
    design = loan_design(campaign.book)
    name = unused_name(design.name, (each.name for each in campaign.machines))
    machine = Machine(id=next_machine_id(campaign), design=replace(design, name=name), lent=True)
    campaign = replace(campaign, machines=(*campaign.machines, machine))
    campaign = campaign.noting(Lent(round=campaign.round, machine=machine.id))
    nobody_fit = all(why_unfit(campaign, each, "pilot") for each in campaign.pilots)
    if nobody_fit and len(campaign.pilots) < MOST_PILOTS:
        campaign = take_on(campaign, recruit_for(campaign, Hire("novice"))[0], "lent")
    return change_confidence(campaign, -campaign.book.numbers.confidence_relief, "relief")


def _why_no_loan(campaign: Campaign) -> str:
    hfvs = [each for each in campaign.machines if is_hfv(campaign, each)]
    if any(isinstance(fact, Lent) for fact in campaign.facts):
        return "The sponsor lends an HFV only once."
    if not campaign.past:
        return "The sponsor lends nothing before the team's first job."
    if any(not why_grounded(campaign, each) for each in hfvs):
        return "The team has an HFV that can fight."
    if any(_can_be_made_ready(campaign, each) for each in hfvs):
        return "The team can afford to get one of its own HFVs going."
    if campaign.cash >= price_of(loan_design(campaign.book), campaign.book):
        return "The team can afford to buy an HFV."
    if campaign.confidence <= campaign.book.numbers.confidence_relief:
        return "The sponsor has too little confidence left to lend an HFV."
    if len(campaign.machines) >= MOST_MACHINES:
        return f"A team can have at most {MOST_MACHINES} machines."
    return ""


def _can_be_made_ready(campaign: Campaign, machine: Machine) -> bool:
    """For this round, with the cash in hand."""
    while why_grounded(campaign, machine):
        vital = [quote for quote in repairs_for(campaign, machine) if quote.need == "vital"]
        cheapest = min(vital, key=lambda quote: quote.cost, default=None)
        if machine.wrecked or cheapest is None or cheapest.cost > campaign.cash:
            return False
        campaign = repair(campaign, cheapest.step)
        machine = campaign.machine(machine.id)
    return True
