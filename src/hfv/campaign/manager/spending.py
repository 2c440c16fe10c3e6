"""What the manager does between jobs: salvage, sales, repairs, hiring and refits."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile
from typing import Final, NamedTuple

from msgspec.structs import replace

from hfv.campaign.aftermath import lots
from hfv.campaign.crews import limbs_to_replace, trade_for, wage_of
from hfv.campaign.forces import force_limit, force_of, is_hfv, usual_force, why_grounded
from hfv.campaign.manager.refitting import price_of_guns, upgrades_of, without
from hfv.campaign.manager.strength import force_strength, unnamed
from hfv.campaign.play import apply
from hfv.campaign.refits import next_machine_id, price_of, why_not_touch
from hfv.campaign.repairs import RepairQuote, plan_repairs, repairs_for
from hfv.campaign.state import Campaign, Refused
from hfv.campaign.steps import (
    Buy,
    Hire,
    PickSalvage,
    PlayerStep,
    Refit,
    Repair,
    RepairAll,
    ReplaceLimb,
    Scrap,
    Sell,
    TakeLoan,
)
from hfv.campaign.store import is_gone, part_price, resale_range
from hfv.campaign.team import Machine
from hfv.campaign.teams import ready_made_teams
from hfv.catalogue.designs import stock_design
from hfv.catalogue.rulebook import Rulebook
from hfv.model.design import Design, Fitting

ESCORTS: Final = ("stock-offensive-4", "stock-offensive-6", "walker-hunter")
NAMES: Final = "Lurcher Mastiff Beagle Pointer Collie Husky Boxer Setter Basset Saluki"
POINTS_SAVED_FOR: Final = 15
RESALE: Final = 0.6  # roughly, of a gun's price
GOOD_VALUE: Final = 0.5  # strength for each dollar; a stock car gives about twice this
REPLACEMENTS: Final = ("bombard", "picket", "lancer", "cadet")  # the best first


class Purchase(NamedTuple):
    steps: tuple[PlayerStep, ...]
    gain: float  # in strength
    cost: int  # roughly; the books decide
    later: int = 0  # wages, or what the spares that it uses would fetch, less those that it frees
    uses_spares: bool = False

    @property
    def value(self) -> float:
        return self.gain / max(1, self.cost + self.later)


def attempt(campaign: Campaign, *steps: PlayerStep) -> Campaign:
    """All of the steps, or none if one is refused."""
    after = campaign
    try:
        for step in steps:
            after = apply(after, step)
    except Refused:
        return campaign
    return after


def with_salvage_picked(campaign: Campaign) -> Campaign:
    """The dearest."""
    book = campaign.book
    for lot in sorted(
        lots(campaign), key=lambda lot: (not lot.picked, -part_price(lot.part, book))
    ):
        campaign = attempt(campaign, PickSalvage(lot.place))
    return campaign


def prepared(campaign: Campaign, repairs: bool = True) -> Campaign:
    """Points and guns are mended first. A critical must then compete with a purchase."""
    if campaign.round == 1:
        campaign = _with_a_team(campaign)
    # Spares are fitted while there are any to fit, but not with cash that repairs will need.
    if any(each.uses_spares for each in _refits(campaign)):
        after_repairs = _mended(campaign, repairs).cash
        campaign = _improved(campaign, after_repairs - _savings(campaign), spares_only=True)
    campaign = _with_spares_sold(campaign)
    campaign = _mended(_rescued(campaign) if repairs else campaign, repairs)
    campaign = _crewed(_with_an_hfv(campaign))
    campaign = _improved(campaign, campaign.cash - _savings(campaign), repairs=repairs)
    if not repairs:
        return _reloaded(campaign)
    campaign = attempt(campaign, RepairAll(criticals=False, keep=_reserve(campaign)))
    return attempt(campaign, RepairAll(keep=_savings(campaign)))


def _with_a_team(campaign: Campaign) -> Campaign:
    """For a campaign whose player has not bought one."""
    for team in ready_made_teams(campaign.book):
        if not _hfvs(campaign):
            campaign = attempt(campaign, *map(Buy, team.designs))
    return campaign


def _with_an_hfv(campaign: Campaign) -> Campaign:
    """Cars alone win no confidence. It buys the best that it can, or else asks for the loan."""
    if any(not _vital_repairs(campaign, each) and not each.wrecked for each in _hfvs(campaign)):
        return campaign
    for design in _on_sale(REPLACEMENTS, campaign.book):
        if (after := attempt(campaign, _buying(design, campaign))) is not campaign:
            return after
    return attempt(campaign, TakeLoan())


def _hfvs(campaign: Campaign) -> list[Machine]:
    return [each for each in campaign.machines if is_hfv(campaign, each)]


def _wages(campaign: Campaign) -> int:
    return 0 if campaign.is_finale else sum(wage_of(p, campaign.book) for p in campaign.pilots)


def _reserve(campaign: Campaign) -> int:
    """Enough to fetch an HFV back after a lost job. All of it, while one waits to be rebuilt."""
    if campaign.is_finale:
        return 0
    if any(each.wrecked for each in _hfvs(campaign)):
        return campaign.cash
    return campaign.book.numbers.recovery_hfv


def _savings(campaign: Campaign) -> int:
    """What it keeps from purchases, towards the next job's repairs."""
    points = 0 if campaign.is_finale else POINTS_SAVED_FOR
    return _reserve(campaign) + points * campaign.book.numbers.repair_hfv_point


def _rescued(campaign: Campaign) -> Campaign:
    """With no HFV that can move, it sells guns until it can pay for one, if that will do it."""
    hfvs, poorer = _hfvs(campaign), campaign
    if not hfvs or any(not _vital_repairs(campaign, each) for each in hfvs):
        return campaign
    hfv = max(hfvs, key=lambda each: (not each.wrecked, price_of(each.design, campaign.book)))
    if hfv.wrecked and campaign.round >= campaign.book.numbers.trials_rounds:
        return campaign
    # A sale cannot be undone, so it first makes sure that middling prices would be enough.
    worth = sum(campaign.book.weapons[gun.weapon].cost for _, gun in _guns_to_sell(campaign, hfv))
    if _price_of_rescue(campaign, hfv) > campaign.cash + RESALE * worth:
        return campaign
    while vital := _vital_repairs(poorer, poorer.machine(hfv.id)):
        after = attempt(poorer, vital[0].step)
        for machine, gun in _guns_to_sell(poorer, hfv):
            if after is poorer:
                after = attempt(poorer, Refit(machine.id, without(machine.design, gun)))
                after = after if after is poorer else _with_spares_sold(after)
        if after is poorer:
            break
        poorer = after
    return poorer


def _vital_repairs(campaign: Campaign, machine: Machine) -> list[RepairQuote]:
    return [each for each in repairs_for(campaign, machine) if each.need == "vital"]


def _price_of_rescue(campaign: Campaign, hfv: Machine) -> int:
    fetching = campaign.book.numbers.recovery_hfv * hfv.left_behind
    vital = _vital_repairs(campaign, replace(hfv, left_behind=False))
    return fetching + sum(each.cost for each in vital)


def _guns_to_sell(campaign: Campaign, hfv: Machine) -> list[tuple[Machine, Fitting]]:
    """Those that would be missed least come first. The HFV keeps its dearest."""
    found, weapons = [], campaign.book.weapons
    for machine in campaign.machines:
        fittings = enumerate(machine.design.weapons)
        guns = [gun for place, gun in fittings if not is_gone(machine.wear.of_weapon(place))]
        guns.sort(key=lambda gun: weapons[gun.weapon].cost)
        if machine.id == hfv.id or not why_not_touch(machine):
            found += [(machine, gun) for gun in (guns[:-1] if machine.id == hfv.id else guns)]
    return sorted(found, key=lambda each: (not each[0].wrecked, weapons[each[1].weapon].cost))


def _mended(campaign: Campaign, repairs: bool) -> Campaign:
    """All but the criticals that it can fight with. A scratch waits for spare time and cash."""
    for machine in _hfvs(campaign):
        campaign = attempt(campaign, Repair(machine.id, "recover"))
    if not repairs:
        return _reloaded(campaign)
    plan = plan_repairs(campaign, RepairAll(criticals=False, keep=_wages(campaign) // 2))
    campaign = attempt(campaign, *(q.step for q in takewhile(lambda q: q.need != "minor", plan)))
    return attempt(campaign, RepairAll(overtime=False, criticals=False, keep=_reserve(campaign)))


def _reloaded(campaign: Campaign) -> Campaign:
    for machine in campaign.machines:
        campaign = attempt(campaign, Repair(machine.id, "recover"))
        for place in range(len(machine.design.weapons)):
            campaign = attempt(campaign, Repair(machine.id, "reload", place))
    return campaign


def _with_spares_sold(campaign: Campaign) -> Campaign:
    """But not one that can take the place of a lost gun."""
    if campaign.is_finale:
        for machine in campaign.machines:
            campaign = attempt(campaign, Scrap(machine.id)) if machine.wrecked else campaign
    needed = Counter(
        fitting.weapon
        for machine in campaign.machines
        for place, fitting in enumerate(machine.design.weapons)
        if is_gone(machine.wear.of_weapon(place))
    )
    for part in campaign.store:
        needed[part.item] -= 1
        if needed[part.item] < 0 and resale_range(part, campaign.book):
            campaign = apply(campaign, Sell(part.id))
    return campaign


def _crewed(campaign: Campaign) -> Campaign:
    """An empty seat is filled, whatever else the cash was meant for."""
    for machine in sorted(campaign.machines, key=lambda each: not is_hfv(campaign, each)):
        force = usual_force(campaign)
        idle = machine.id not in (seat.machine for seat in force)
        if idle and len(force) < force_limit(campaign) and not why_grounded(campaign, machine):
            campaign = attempt(campaign, Hire("novice", trade_for(machine, campaign.book)))
    return campaign


def _improved(
    campaign: Campaign, budget: int, spares_only: bool = False, repairs: bool = False
) -> Campaign:
    """The best value first, for as long as the budget lasts."""
    floor = campaign.cash - max(0, budget)
    least = 0 if campaign.is_finale else GOOD_VALUE
    others = [] if spares_only or budget <= 0 else [*_recruits(campaign, budget)]
    while True:
        wanted = [
            each for each in _refits(campaign) if each.uses_spares or not spares_only
        ] + others
        wanted += _criticals(campaign) if repairs else ()
        wanted = [p for p in wanted if p.value > least and p.cost <= campaign.cash - floor]
        for purchase in sorted(wanted, key=lambda each: -each.value):
            after = attempt(campaign, *purchase.steps)
            if after is not campaign and after.cash >= floor:
                break
        else:
            return campaign
        campaign = after if spares_only else _with_spares_sold(after)
        if purchase in others:
            others = [*_recruits(campaign, campaign.cash - floor)]


def _refits(campaign: Campaign) -> Iterator[Purchase]:
    book, spares = campaign.book, Counter(part.item for part in campaign.store)
    for machine in campaign.machines:
        if not machine.lent and not machine.wrecked and not machine.left_behind:
            for each in upgrades_of(unnamed(machine.design), book):
                used = price_of_guns(each.added & spares, book)
                forgone = round(RESALE * (used - price_of_guns(each.removed, book)))
                step = Refit(machine.id, each.design)
                yield Purchase((step,), each.gain, each.price - used, forgone, used > 0)


def next_refit(campaign: Campaign) -> Purchase | None:
    """The one that it would make first, if it had the cash."""
    wanted = (each for each in _refits(campaign) if each.value > GOOD_VALUE)
    return max(wanted, key=lambda each: each.value, default=None)


def _criticals(campaign: Campaign) -> Iterator[Purchase]:
    for machine in campaign.machines:
        for quote in repairs_for(campaign, machine):
            if quote.kind == "critical":
                gain = _strength(attempt(campaign, quote.step)) - _strength(campaign)
                yield Purchase((quote.step,), gain, quote.cost)


def _recruits(campaign: Campaign, budget: int) -> Iterator[Purchase]:
    """People, limbs and machines, each judged by the force that could then be sent."""
    book, driver = campaign.book, Hire("novice", "drive")
    offers: list[tuple[PlayerStep, ...]] = [(Hire("veteran"),), (driver,)]
    for pilot in campaign.pilots:
        offers += [(ReplaceLimb(pilot.id, limb),) for limb in limbs_to_replace(pilot)]
    room = len(campaign.machines) < force_limit(campaign)
    for design in _on_sale(REPLACEMENTS + ESCORTS * room, book):
        if price_of(design, book) <= budget:
            buy = _buying(design, campaign)
            offers += [(buy,), (buy, driver)]
    now, rounds = _strength(campaign), book.numbers.trials_rounds - campaign.round
    for steps in offers:
        if (after := attempt(campaign, *steps)) is not campaign:
            wages = (_wages(after) - _wages(campaign)) * rounds
            yield Purchase(steps, _strength(after) - now, campaign.cash - after.cash, wages)


@lru_cache(maxsize=16)
def _on_sale(names: tuple[str, ...], book: Rulebook) -> list[Design]:
    return [stock_design(name, book) for name in names]


def _buying(design: Design, campaign: Campaign) -> Buy:
    names = NAMES.split()
    return Buy(replace(design, name=names[next_machine_id(campaign) % len(names)]))


def _strength(campaign: Campaign) -> float:
    return force_strength(force_of(campaign, usual_force(campaign)), campaign.book)
