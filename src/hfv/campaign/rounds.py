"""The order of a round: a job or a rest, settling up, and the next round's offers."""

from msgspec.structs import replace

from hfv.campaign.aftermath import award_mileage, collect_pay, result_in_hand, take_salvage
from hfv.campaign.crews import pay_wages
from hfv.campaign.facts import MachineLost, Rested
from hfv.campaign.forces import force_of, is_hfv, why_not_send
from hfv.campaign.jobs.fielding import why_not_field
from hfv.campaign.jobs.offers import offers
from hfv.campaign.sponsor import change_confidence, judge_job
from hfv.campaign.state import Campaign, Refused, Work
from hfv.campaign.steps import Rest, Settle, StartJob
from hfv.catalogue.die_text import capital


def with_offers(campaign: Campaign) -> Campaign:
    dealt = offers(campaign.seed, campaign.round, campaign.book, campaign.past)
    return replace(campaign, offers=dealt)


def start_job(campaign: Campaign, step: StartJob) -> Campaign:
    job = next((each for each in campaign.offers if each.id == step.job), None)
    if job is None:
        raise Refused("That job is not on offer.")
    _require_first_hfv(campaign)
    if why := why_not_send(campaign, step.force):
        raise Refused(why)
    if why := why_not_field(job, force_of(campaign, step.force), campaign.book):
        raise Refused(f"{capital(why)}.")
    return replace(_setting_out(campaign), phase="fighting", job=job, force=tuple(step.force))


def rest(campaign: Campaign, step: Rest) -> Campaign:
    if campaign.is_finale:
        raise Refused("The finale cannot be put off. Fight it, or give up.")
    _require_first_hfv(campaign)
    campaign = _setting_out(campaign).noting(Rested(round=campaign.round))
    return _closed(change_confidence(campaign, -campaign.book.numbers.confidence_rest, "rested"))


def settle(campaign: Campaign, step: Settle) -> Campaign:
    campaign = collect_pay(award_mileage(take_salvage(campaign)))
    return _closed(judge_job(campaign, result_in_hand(campaign).won))


def _require_first_hfv(campaign: Campaign) -> None:
    if campaign.round == 1 and not any(is_hfv(campaign, each) for each in campaign.machines):
        raise Refused("The grant is for the trial of an HFV. Buy one first.")


def _setting_out(campaign: Campaign) -> Campaign:
    """The offers lapse, and whatever has not been recovered is lost."""
    for machine in campaign.machines:
        if machine.left_behind:
            fact = MachineLost(round=campaign.round, machine=machine.id, how="left-behind")
            campaign = campaign.without_machine(machine).noting(fact)
    return replace(campaign, offers=())


def _closed(campaign: Campaign) -> Campaign:
    """On to the next round, if there is one. `play.apply` deals its offers."""
    if campaign.over:
        return campaign
    return replace(
        pay_wages(campaign),
        round=campaign.round + 1,
        phase="preparing",
        work=Work(),
        job=None,
        force=(),
    )
