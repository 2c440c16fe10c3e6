"""Pilots and drivers: skill and mileage, wounds and cybernetics, hiring and wages."""

from typing import Final, Literal

from msgspec.structs import replace

from hfv.campaign.facts import Hired, LimbReplaced, MileageGained, PilotLeft, WagesPaid
from hfv.campaign.names import recruit_name, unused_name
from hfv.campaign.state import Campaign, Refused
from hfv.campaign.steps import Dismiss, Hire, ReplaceLimb
from hfv.campaign.team import MOST_PILOTS, Limb, Machine, Pilot, Trade, Training
from hfv.catalogue.die_text import words
from hfv.catalogue.rulebook import Rulebook
from hfv.rules.damage.named_effects import SKILL_LOST

NOVICE_SKILL: Final = 2
BEST_SKILL: Final = 6
PAIRS: Final[dict[str, tuple[Limb, Limb]]] = {
    "arm": ("left-arm", "right-arm"),
    "leg": ("left-leg", "right-leg"),
}
# A recruit's id is the round's hundred, then 0 for the veteran, or a novice's place in the queue.
IDS_A_ROUND: Final = 100
NAMES_A_ROUND: Final = 4


def trade_for(machine: Machine, book: Rulebook) -> Trade:
    return "pilot" if book.profile_of(machine.design.chassis).legs else "drive"


def mileage_for(skill: int, book: Rulebook) -> int:
    """The least that earns it."""
    if skill <= NOVICE_SKILL:
        return skill - 1  # one job is enough to make a novice of the untrained
    mileage: int = getattr(book.numbers, f"mileage_skill_{skill}")
    return mileage


def next_skill_at(training: Training, book: Rulebook) -> int | None:
    return mileage_for(training.skill + 1, book) if training.skill < BEST_SKILL else None


def skill_lost(campaign: Campaign, pilot: Pilot) -> int:
    """To an injury, lost limbs and odd cybernetic ones."""
    lost = int(campaign.round <= pilot.injured_until)
    for kind, pair in PAIRS.items():
        lost += SKILL_LOST[kind] * sum(limb in pilot.limbs_lost for limb in pair)
        lost += sum(limb in pilot.cybernetics for limb in pair) == 1
    return lost


def skill_of(campaign: Campaign, pilot: Pilot, trade: Trade) -> int:
    """As it is today."""
    return max(0, pilot.training(trade).skill - skill_lost(campaign, pilot))


def why_unfit(campaign: Campaign, pilot: Pilot, trade: Trade | None = None) -> str:
    """With no trade, for any machine at all."""
    if pilot.ready_in > campaign.round:
        return f"{pilot.name} is in hospital until round {pilot.ready_in}."
    for kind, pair in PAIRS.items():
        if set(pair) <= set(pilot.limbs_lost):
            return f"{pilot.name} has lost both {kind}s, and needs cybernetics."
    trades: tuple[Trade, ...] = (trade,) if trade else ("pilot", "drive")
    if not any(skill_of(campaign, pilot, each) for each in trades):
        skill = f"{trade.capitalize()} skill" if trade else "skill"
        return f"{pilot.name}'s wounds leave no {skill}."
    return ""


def gain_mileage(campaign: Campaign, pilot: Pilot, trade: Trade, gained: int) -> Campaign:
    before = pilot.training(trade)
    mileage, skill = before.mileage + gained, before.skill
    while skill < BEST_SKILL and mileage >= mileage_for(skill + 1, campaign.book):
        skill += 1
    fact = MileageGained(
        round=campaign.round,
        pilot=pilot.id,
        trade=trade,
        gained=gained,
        mileage=mileage,
        skill=skill,
        advanced=skill > before.skill,
    )
    return campaign.with_pilot(replace(pilot, **{trade: Training(skill, mileage)})).noting(fact)


def limbs_to_replace(pilot: Pilot) -> list[Limb]:
    """Those that are lost, and the sound partner of a cybernetic one."""
    return [
        limb
        for pair in PAIRS.values()
        for limb in pair
        if limb not in pilot.cybernetics
        and (limb in pilot.limbs_lost or any(each in pilot.cybernetics for each in pair))
    ]


def replace_limb(campaign: Campaign, step: ReplaceLimb) -> Campaign:
    pilot, limb, numbers = campaign.pilot(step.pilot), step.limb, campaign.book.numbers
    if limb not in limbs_to_replace(pilot):
        raise Refused(f"{pilot.name} has no need of a new {words(limb)}.")
    cost = numbers.cybernetic_arm if limb in PAIRS["arm"] else numbers.cybernetic_leg
    mended = replace(
        pilot,
        limbs_lost=tuple(each for each in pilot.limbs_lost if each != limb),
        cybernetics=tuple(sorted((*pilot.cybernetics, limb))),
    )
    return (
        campaign.paying(cost, "cybernetics", f"{pilot.name}: cybernetic {words(limb)}")
        .with_pilot(mended)
        .noting(LimbReplaced(round=campaign.round, pilot=pilot.id, limb=limb, cost=cost))
    )


def with_founders(campaign: Campaign) -> Campaign:
    numbers = campaign.book.numbers
    pilot: tuple[Trade, int] = "pilot", numbers.founder_pilot_skill
    driver: tuple[Trade, int] = "drive", numbers.founder_driver_skill
    for id, (trade, skill) in enumerate((pilot, pilot, driver), 1):
        campaign = take_on(campaign, _recruit(campaign, id, trade, skill), "founder")
    return campaign


def recruit_for(campaign: Campaign, step: Hire) -> tuple[Pilot, int]:
    """Who would come, and for what fee. The round's veteran may have been hired already."""
    numbers, first = campaign.book.numbers, campaign.round * IDS_A_ROUND
    if step.who == "veteran":
        dice = campaign.dice("veteran")
        skill = 3 if dice.d6("skill") <= numbers.veteran_skill_3_on else 4
        trade: Trade = "pilot" if dice.d6("trade") <= numbers.veteran_pilot_on else "drive"
        return _recruit(campaign, first, trade, skill), skill * numbers.veteran_cost
    id = 1 + max([first, *(each.id for each in campaign.pilots + campaign.former_pilots)])
    return _recruit(campaign, id, step.trade, NOVICE_SKILL), numbers.novice_cost


def _recruit(campaign: Campaign, id: int, trade: Trade, skill: int) -> Pilot:
    def training(skill: int) -> Training:
        return Training(skill, mileage_for(skill, campaign.book) if skill > NOVICE_SKILL else 0)

    round, place = divmod(id, IDS_A_ROUND)
    slot = round * NAMES_A_ROUND + place
    name = recruit_name(campaign.seed, slot, slot + place // NAMES_A_ROUND)
    own, other = training(skill), training(min(skill, campaign.book.numbers.untrained_skill))
    return Pilot(
        id=id,
        name=unused_name(name, (each.name for each in campaign.pilots)),
        pilot=own if trade == "pilot" else other,
        drive=own if trade == "drive" else other,
    )


def hire(campaign: Campaign, step: Hire) -> Campaign:
    pilot, cost = recruit_for(campaign, step)
    known = (each.id for each in campaign.pilots + campaign.former_pilots)
    if pilot.id in known or pilot.id // IDS_A_ROUND != campaign.round:
        raise Refused(f"There is no other {step.who} to be had in this round.")
    return take_on(campaign, pilot, step.who, cost)


def take_on(
    campaign: Campaign,
    pilot: Pilot,
    kind: Literal["founder", "novice", "veteran", "lent"],
    cost: int = 0,
) -> Campaign:
    if len(campaign.pilots) >= MOST_PILOTS:
        raise Refused(f"A team can have at most {MOST_PILOTS} pilots and drivers.")
    paid = campaign.paying(cost, "hiring", f"Hired {pilot.name}")
    fact = Hired(round=campaign.round, pilot=pilot.id, kind=kind, cost=cost)
    return replace(paid, pilots=(*campaign.pilots, pilot)).noting(fact)


def dismiss(campaign: Campaign, step: Dismiss) -> Campaign:
    fact = PilotLeft(round=campaign.round, pilot=step.pilot, why="dismissed")
    return campaign.without_pilot(campaign.pilot(step.pilot)).noting(fact)


def wage_of(pilot: Pilot, book: Rulebook) -> int:
    best = max(pilot.pilot.skill, pilot.drive.skill)
    return max(0, best - NOVICE_SKILL) * book.numbers.wage


def pay_wages(campaign: Campaign) -> Campaign:
    """The best are paid first. Whoever cannot be paid in full leaves."""
    book, before = campaign.book, campaign.cash
    for pilot in sorted(campaign.pilots, key=lambda each: -wage_of(each, book)):
        if (wage := wage_of(pilot, book)) <= campaign.cash:
            campaign = campaign.paying(wage, "wages", f"{pilot.name}: wages")
        else:
            fact = PilotLeft(round=campaign.round, pilot=pilot.id, why="unpaid")
            campaign = campaign.without_pilot(pilot).noting(fact)
    paid = before - campaign.cash
    return campaign.noting(WagesPaid(round=campaign.round, amount=paid)) if paid else campaign
