"""Ways to bring a campaign to a given state, with results that are made up and not fought."""

from functools import cache

import pytest
from msgspec.structs import replace

from hfv.battle.wear import wear_of
from hfv.campaign import play
from hfv.campaign.forces import sheet_of, usual_force
from hfv.campaign.jobs.result import CrewResult, JobResult, Salvage, UnitResult
from hfv.campaign.repairs import repairs_for
from hfv.campaign.state import Refused
from hfv.campaign.steps import ReportResult, Settle, StartJob
from hfv.catalogue.designs import Design, Fitting
from hfv.catalogue.rulebook import stock_rulebook, with_house_rules
from hfv.model.wear import WeaponWear
from hfv.rules.damage.old_damage import start_damaged

# The house numbers that these tests count on. The stock ones are tuned, and may change.
PINNED = {
    "trials-grant": 400_000, "trials-rounds": 8, "trials-force-limit": 4,
    "founder-pilot-skill": 3, "founder-driver-skill": 2, "untrained-skill": 1,
    "confidence-start": 4, "confidence-most": 10, "confidence-to-adopt": 7,
    "confidence-easy": 0, "confidence-even": 1, "confidence-hard": 2,
    "confidence-lost": 1, "confidence-rest": 1, "confidence-relief": 2,
    "job-pay-easy": 30_000, "job-pay-even": 50_000, "job-pay-hard": 80_000,
    "job-pay-per-round": 5_000, "job-lost-percent": 25,
    "cockpit-ko-kills": 2, "veteran-cost": 10_000, "wage": 2_000,
    "veteran-skill-3-on": 4, "veteran-pilot-on": 4,
    "repair-hfv-point": 1_000, "repair-hfv-part": 5_000, "repair-hfv-joint": 10_000,
    "repair-hfv-engine": 15_000, "repair-hfv-leg": 20_000, "repair-hfv-other": 2_000,
    "workshop-points": 25, "workshop-criticals": 2, "overtime-percent": 200,
    "reload-percent": 20, "salvage-limit": 3,
    "recovery-hfv": 25_000, "recovery-vehicle": 5_000, "rebuild-percent": 40,
}  # fmt: skip
# $225,000, with a gun of $22,000. A load for it is 6 shots, and costs $7,500.
WALKER = Design(name="Walker", chassis="standard-hfv", weapons=(Fitting("left-arm", "chain-gun"),))
CAR = Design(name="Car", chassis="renegade", weapons=(Fitting("hood", "chain-gun"),))
HFV_ID, CAR_ID = 1, 2
ACE, SPARE_PILOT, DRIVER = 1, 2, 3


@cache
def rules(**numbers):
    changed = {key.replace("_", "-"): value for key, value in numbers.items()}
    return with_house_rules(stock_rulebook(), {"numbers": PINNED | changed}, "pinned")


@cache
def team(*designs, seed=1, **numbers):
    """A new campaign, with the Walker and the Car unless others are given."""
    return play.new_campaign(seed, rules(**numbers), designs=designs or (WALKER, CAR))


def after(campaign, *steps):
    for step in steps:
        campaign = play.apply(campaign, step)
    return campaign


def refusal(campaign, step):
    with pytest.raises(Refused) as refused:
        play.apply(campaign, step)
    return str(refused.value)


def cost(campaign, step):
    """What it takes from the cash, which must be what was quoted."""
    taken = campaign.cash - play.apply(campaign, step).cash
    assert play.quote(campaign, step).cost == taken
    return taken


def with_cash(campaign, cash):
    return replace(campaign.receiving(cash - campaign.cash, "pay", "Windfall"), checkpoints=())


def started(campaign, grade="even", force=None, **job):
    """`job` changes the offer first."""
    offer = next((each for each in campaign.offers if each.grade == grade), campaign.offers[0])
    campaign = replace(campaign, offers=(replace(offer, **job),))
    return play.apply(campaign, StartJob(offer.id, force or usual_force(campaign)))


def against(job, designs):
    units = tuple(replace(job.enemy.side.units[0], design=design) for design in designs)
    return replace(job, enemy=replace(job.enemy, side=replace(job.enemy.side, units=units)))


def harm(points=0, criticals=(), gun=None, end="stayed", wrecked=False, **crew):
    """What befalls one machine. `gun` is the wear of its first weapon."""

    def result(campaign, machine):
        unit = sheet_of(campaign, machine)
        start_damaged(unit, campaign.book, points, criticals, "criticals")
        wear = wear_of(unit, machine.design)
        if gun:
            wear = replace(wear, weapons=(WeaponWear(**gun), *wear.weapons[1:]))
        return UnitResult(
            name=machine.name,
            skill=3,
            end="out" if unit.wrecked or wrecked else end,
            wrecked=unit.wrecked or wrecked,
            wear=wear,
            crew=CrewResult(**crew),
        )

    return result


def foe(skill=2, bounty="none", on_foot=False):
    crew = CrewResult(knocked_out=bounty == "full")
    return UnitResult(name="Foe", skill=skill, end="out", bounty=bounty, on_foot=on_foot, crew=crew)


def loot(weapon="chain-gun", from_wreck=True, **wear):
    fitting = None if weapon == "turret" else Fitting("hood", weapon)
    return Salvage(owner="Foe", fitting=fitting, wear=WeaponWear(**wear), from_wreck=from_wreck)


def report(campaign, *harms, won=True, **result):
    """For the job in hand. Those that `harms` does not reach come home as they went."""
    machines = [campaign.machine(seat.machine) for seat in campaign.force]
    harms += (harm(),) * (len(machines) - len(harms))
    usual = {"engaged": True, "holds_field": won, "ended_by": "elimination", "turns": 3}
    usual["enemy"] = (foe(),) * len(campaign.job.enemy.side.units)
    ours = tuple(each(campaign, machine) for each, machine in zip(harms, machines, strict=True))
    return ReportResult(campaign.job.id, JobResult(won=won, team=ours, **usual | result))


def fought(campaign, *harms, grade="even", **result):
    """Up to the aftermath."""
    if campaign.phase == "preparing":
        campaign = started(campaign, grade)
    if enemy := result.get("enemy"):
        campaign = replace(campaign, job=against(campaign.job, [CAR] * len(enemy)))
    return play.apply(campaign, report(campaign, *harms, **result))


def played(campaign, *harms, **result):
    """A whole round."""
    return play.apply(fought(campaign, *harms, **result), Settle())


def quotes(campaign, machine=HFV_ID):
    return repairs_for(campaign, campaign.machine(machine))


def sheet(campaign, machine=HFV_ID):
    return sheet_of(campaign, campaign.machine(machine))


def facts(campaign, kind):
    return [fact for fact in campaign.facts if isinstance(fact, kind)]


def total(campaign, account):
    return sum(entry.amount for entry in campaign.ledger if entry.account == account)
