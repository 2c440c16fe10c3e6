"""A stored campaign at one version. Each step is on the disk before it is returned."""

from dataclasses import dataclass
from functools import lru_cache

from hfv.campaign import file, play
from hfv.campaign.state import Campaign
from hfv.campaign.steps import Step
from hfv.catalogue.house_changes import rule_set_name
from hfv.errors import BadInput
from hfv.storage import campaign_battles
from hfv.storage import campaigns as store
from hfv.storage.campaigns import CampaignSummary
from hfv.storage.damage import Unreadable
from hfv.storage.database import Database


@dataclass(frozen=True)
class Stored:
    id: str
    version: int
    request: str  # that made this version
    campaign: Campaign
    unbookable: str = ""  # why its battle, which is over, is not in the books


def address_of(id: str) -> str:
    return f"/campaigns/{id}"


def replay_address(id: str, round: int) -> str:
    return f"{address_of(id)}/replays/{round}"


def _summary(campaign: Campaign) -> CampaignSummary:
    return CampaignSummary(
        campaign.name,
        campaign.phase,
        campaign.round,
        campaign.book.numbers.trials_rounds,
        campaign.cash,
        campaign.confidence,
        campaign.verdict,
        rule_set_name(campaign.book),
    )


@lru_cache(maxsize=8)
def _decoded(content: bytes) -> Campaign:
    try:
        return file.decode(content, "this campaign")[0]
    except BadInput as error:
        raise Unreadable(str(error)) from error


def add(db: Database, campaign: Campaign) -> str:
    return store.add(db, _summary(campaign), file.encode(campaign))


def load(db: Database, id: str) -> Stored:
    kept = store.load(db, id)
    return Stored(id, kept.version, kept.request, _decoded(kept.file))


def take_step(db: Database, stored: Stored, step: Step | None, request: str = "") -> Stored:
    """With no step, only the version moves on."""
    after = play.apply(stored.campaign, step) if step else stored.campaign
    content = file.encode(after)
    _decoded(content)  # so that nothing is stored that would not open again
    with db.transaction():
        version = store.change(db, stored.id, stored.version, request, _summary(after), content)
        if after.over:
            campaign_battles.release(db, stored.id)
    return Stored(stored.id, version, request, after)
