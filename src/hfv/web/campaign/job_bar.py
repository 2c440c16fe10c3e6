"""What the table and the companion say of the campaign that a battle is fought for."""

from msgspec import Struct

from hfv.campaign.jobs.fielding import how_to_withdraw
from hfv.storage.battles import Seat
from hfv.storage.campaign_battles import job_of
from hfv.storage.damage import Unreadable
from hfv.storage.database import Database
from hfv.web.campaign.stored import address_of, load


class JobBar(Struct, frozen=True):
    """A guest is told only how the team withdraws."""

    withdrawal: str = ""  # empty once the job is settled
    campaign: str = ""  # its name
    round: int = 0
    url: str = ""


def job_bar(db: Database, battle: str, seat: Seat | None) -> JobBar | None:
    fought = job_of(db, battle)
    if not fought:
        return None
    try:
        campaign = load(db, fought.campaign).campaign
    except Unreadable:
        return JobBar()
    job = campaign.job
    withdrawal = how_to_withdraw(job) if job and job.round == fought.round else ""
    if seat:
        return JobBar(withdrawal)
    return JobBar(withdrawal, campaign.name, fought.round, address_of(fought.campaign))
