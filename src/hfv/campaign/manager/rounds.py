"""A round as the manager plays it, from wherever the campaign stands."""

from typing import NamedTuple

from hfv.bots.roster import make_bot
from hfv.campaign.forces import force_of
from hfv.campaign.jobs.fighting import CREW, fight
from hfv.campaign.jobs.job import GRADES, Grade
from hfv.campaign.jobs.reading import result_of
from hfv.campaign.manager.choosing import choice
from hfv.campaign.manager.spending import prepared, with_salvage_picked
from hfv.campaign.play import apply
from hfv.campaign.state import Campaign
from hfv.campaign.steps import ReportResult, Settle


class Habits(NamedTuple):
    """The sensible ones, unless a benchmark asks whether another would pay."""

    grades: tuple[Grade, ...] = GRADES  # of the jobs that it will take
    repairs: bool = True  # otherwise it only reloads, and fetches what was left behind
    crew: str = CREW  # the bot that fights


SENSIBLE = Habits()


def play_round(campaign: Campaign, habits: Habits = SENSIBLE, record: bool = False) -> Campaign:
    """To the start of the next, or the end. With `record`, the history gets the turning points."""
    if campaign.phase == "preparing":
        campaign = set_out(campaign, habits)
    return see_through(campaign, habits, record)


def set_out(campaign: Campaign, habits: Habits = SENSIBLE) -> Campaign:
    """Prepare, and then start a job or rest."""
    campaign = prepared(campaign, habits.repairs)
    return apply(campaign, choice(campaign, habits.grades))


def see_through(campaign: Campaign, habits: Habits = SENSIBLE, record: bool = False) -> Campaign:
    """Fight and settle the job in hand, if there is one."""
    if campaign.phase == "fighting" and (job := campaign.job):
        force, crew = force_of(campaign, campaign.force), make_bot(habits.crew)
        battle = fight(job, force, campaign.book, campaign.seed, crew=crew, record=record)
        campaign = apply(campaign, ReportResult(job.id, result_of(job, battle)))
    if campaign.phase == "aftermath":
        campaign = apply(with_salvage_picked(campaign), Settle())
    return campaign
