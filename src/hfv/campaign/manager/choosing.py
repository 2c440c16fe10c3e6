"""Which job the manager takes, and with what force. It weighs confidence against cash."""

from collections.abc import Sequence
from functools import lru_cache
from math import inf
from typing import Final

from hfv.campaign.crews import wage_of
from hfv.campaign.forces import force_of, is_hfv, usual_force
from hfv.campaign.jobs.fielding import warning_for
from hfv.campaign.jobs.job import Entrant, Grade, Job, JobKind
from hfv.campaign.manager.strength import force_strength
from hfv.campaign.play import quote
from hfv.campaign.sponsor import confidence_for
from hfv.campaign.state import Campaign
from hfv.campaign.steps import GiveUp, Rest, StartJob
from hfv.campaign.team import Seat
from hfv.catalogue.numbers import Numbers
from hfv.catalogue.rulebook import Rulebook

# Trial battles would take ten times as long as the rest of a campaign, so it goes by experience.
# These are fitted to its own battles. A job is an even chance when the force's strength is the
# enemy's worth, times any figure here.
PAR: Final[dict[JobKind, float]] = {"cargo": 1.15, "block": 1.05, "convoy": 1.05}
STEEPNESS: Final = 4.6  # the odds grow as this power of the strength
HANDICAP: Final = 0.7  # on the strength of a force that the job board warns about
USUAL_CHANCES: Final[dict[Grade, float]] = {"easy": 0.85, "even": 0.65, "hard": 0.45}
ADOPTION: Final = 350_000  # what it would pay to come to the finale with confidence enough
CANCELLED: Final = -100_000
# What a job costs in repairs, less its salvage, as shares of the chassis' prices.
COST_OF_WINNING: Final = 0.02
COST_OF_LOSING: Final = 0.2
WRECK_IN_DEFEAT: Final = 0.1  # how often an HFV is; in the last job, that forfeits the finale


def choice(campaign: Campaign, grades: Sequence[Grade]) -> StartJob | Rest | GiveUp:
    """A job of one of those grades, or a rest if that is better."""
    jobs = [job for job in campaign.offers if job.grade in grades or campaign.is_finale]
    worths: dict[StartJob | Rest, float] = {
        StartJob(job.id, seats): _worth_of_job(campaign, job, seats)
        for seats in _forces(campaign)
        for job in jobs
    }
    resting = _prospects(campaign, -campaign.book.numbers.confidence_rest, 0)
    worths[Rest()] = resting if _rest_would_help(campaign) else -inf
    best_first = sorted(worths, key=lambda step: -worths[step])
    return next((step for step in best_first if not quote(campaign, step).why_not), GiveUp())


def _rest_would_help(campaign: Campaign) -> bool:
    """It earns nothing, so it mends nothing. But it can wait out an absence, or guard a lead."""
    numbers = campaign.book.numbers
    hfvs = [each for each in campaign.machines if is_hfv(campaign, each)]
    waiting = any(each.ready_in > campaign.round for each in hfvs)
    ahead = campaign.confidence - numbers.confidence_rest >= numbers.confidence_to_adopt
    paid = campaign.cash >= sum(wage_of(each, campaign.book) for each in campaign.pilots)
    return paid and (waiting or (ahead and campaign.round == numbers.trials_rounds - 1))


def _forces(campaign: Campaign) -> list[tuple[Seat, ...]]:
    """All that can go; and the cars alone, which keeps the HFVs safe."""
    everyone = usual_force(campaign)
    cars = tuple(seat for seat in everyone if not is_hfv(campaign, campaign.machine(seat.machine)))
    return [seats for seats in dict.fromkeys([everyone, cars]) if seats]


def chance_of(job: Job, force: Sequence[Entrant], book: Rulebook) -> float:
    strength = force_strength(force, book) * (HANDICAP if warning_for(job, force, book) else 1)
    odds: float = (strength / (PAR.get(job.kind, 1) * max(1, job.enemy.worth))) ** STEEPNESS
    return odds / (1 + odds)


def _worth_of_job(campaign: Campaign, job: Job, seats: Sequence[Seat]) -> float:
    """In dollars."""
    book, force = campaign.book, force_of(campaign, seats)
    numbers, chance = book.numbers, chance_of(job, force, book)
    hfvs = sum(is_hfv(campaign, campaign.machine(seat.machine)) for seat in seats)
    at_risk = sum(book.chassis[each.design.chassis].cost for each in force)
    extras = job.bonus.pay / 2 if job.bonus else 0
    extras += numbers.bounty_skill_3 * len(job.enemy.known) / 3 if job.pays_bounty else 0
    winnings = job.pay + extras - COST_OF_WINNING * at_risk
    losses = COST_OF_LOSING * at_risk - job.pay * numbers.job_lost_percent / 100
    won = _prospects(campaign, confidence_for(job, True, book) if hfvs else 0, winnings)
    lost = _prospects(campaign, -numbers.confidence_lost, -losses)
    if hfvs and campaign.round == numbers.trials_rounds - 1:
        lost -= WRECK_IN_DEFEAT**hfvs * _prospects(campaign, -numbers.confidence_lost, 0)
    return chance * won + (1 - chance) * lost


def _prospects(campaign: Campaign, change: int, cash: float) -> float:
    """What it is worth to end this round with that change in confidence, and in cash."""
    confidence = campaign.confidence + change
    if confidence <= 0:
        return CANCELLED
    return _worth_of(confidence, campaign.round + 1, campaign.book.numbers) + cash


@lru_cache(maxsize=4096)
def _worth_of(confidence: int, round: int, numbers: Numbers) -> float:
    """At the start of a round, if it then takes the best grade each time at the usual chances."""
    confidence = min(confidence, numbers.confidence_most)
    if confidence <= 0:
        return CANCELLED
    if round >= numbers.trials_rounds:
        return ADOPTION * (confidence >= numbers.confidence_to_adopt)
    lost = _worth_of(confidence - numbers.confidence_lost, round + 1, numbers)
    return max(
        chance * _worth_of(confidence + getattr(numbers, f"confidence_{grade}"), round + 1, numbers)
        + (1 - chance) * lost
        for grade, chance in USUAL_CHANCES.items()
    )
