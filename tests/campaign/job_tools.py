"""Jobs and forces for tests, under numbers that tuning does not move."""

from functools import cache
from itertools import count

from msgspec.structs import replace

from hfv.campaign import forces, play
from hfv.campaign.jobs.fighting import fight
from hfv.campaign.jobs.job import Entrant
from hfv.campaign.jobs.offers import offers
from hfv.campaign.jobs.reading import result_of
from hfv.campaign.steps import GiveUp, RepairAll, ReportResult, Rest, Settle, StartJob
from hfv.catalogue.designs import stock_design
from hfv.catalogue.rulebook import stock_rulebook, with_house_rules
from hfv.model.wear import Wear

NUMBERS = {
    "trials-rounds": 8,
    "trials-grant": 400_000,
    "confidence-start": 4,
    "job-pay-easy": 30_000,
    "job-pay-even": 50_000,
    "job-pay-hard": 80_000,
    "job-pay-per-round": 5_000,
    "opposition-start": 260_000,
    "opposition-per-round": 15_000,
    "opposition-easy": 70,
    "opposition-hard": 135,
    "opposition-finale": 480_000,
    "enemy-runs-at": 50,
    "enemy-returns": 100,
}
KINDS = ("road-block", "depot", "convoy", "cargo", "block", "hunt")


def rules(**numbers):
    changed = {key.replace("_", "-"): value for key, value in numbers.items()}
    return with_house_rules(stock_rulebook(), {"numbers": NUMBERS | changed}, "test")


BOOK = rules()


def entrant(design, name=None, skill=3, wear=Wear(), **changes):  # noqa: B008
    design = replace(stock_design(design, BOOK), **changes)
    return Entrant(name=name or design.name, pilot="Ash", design=design, wear=wear, skill=skill)


@cache
def job_of(kind):
    """Before the finale, its enemy is three cars or more."""
    if kind == "finale":
        return offers(0, 8, BOOK)[0]
    jobs = (job for seed in count() for job in offers(seed, 1, BOOK) if job.kind == kind)
    return next(job for job in jobs if _is_all_cars(job.enemy.side.units))


def _is_all_cars(units):
    return len(units) >= 3 and all(BOOK.chassis[u.design.chassis].kind == "car" for u in units)


def played(seed, rounds=8, grade=0, book=BOOK):
    """A campaign that takes one grade of job, repairs what it can, and rests if it must."""
    designs = [stock_design(name, book) for name in ("picket", "patrol")]
    campaign = play.new_campaign(seed, book, designs=designs)
    while not campaign.over and campaign.round <= rounds:
        if not play.quote(campaign, RepairAll()).why_not:
            campaign = play.apply(campaign, RepairAll())
        job, seats = campaign.offers[grade % len(campaign.offers)], forces.usual_force(campaign)
        if forces.why_not_send(campaign, seats):
            campaign = play.apply(campaign, GiveUp() if campaign.is_finale else Rest())
            continue
        battle = fight(job, forces.force_of(campaign, seats), book, seed, record=True)
        report = ReportResult(job.id, result_of(job, battle))
        for step in (StartJob(job.id, seats), report, Settle()):
            campaign = play.apply(campaign, step)
    return campaign
