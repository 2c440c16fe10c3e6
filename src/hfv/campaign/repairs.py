"""Repairing, reloading, recovering and rebuilding, one thing at a time or all at once."""

from collections import Counter
from collections.abc import Iterator
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from hfv.battle.wear import worn_unit
from hfv.campaign.defects import (
    Defect,
    Need,
    defects_of,
    points_name,
    points_to_next_increment,
    rebuild_price,
)
from hfv.campaign.facts import Repaired, RepairKind
from hfv.campaign.refits import arm, best_spare, with_weapons
from hfv.campaign.state import Account, Campaign, Refused, Work
from hfv.campaign.steps import Repair, RepairAll
from hfv.campaign.store import stored
from hfv.campaign.team import Machine
from hfv.rules.damage import repairs as record

# For the ledger: the account, and the verb.
BOOKED_AS: dict[RepairKind, tuple[Account, str]] = {
    "recover": ("recovery", "recovered"),
    "rebuild": ("repairs", "rebuilt"),
    "critical": ("repairs", "{} repaired"),
    "weapon": ("repairs", "{} repaired"),
    "points": ("repairs", "{} repaired"),
    "replace": ("repairs", "{} replaced"),
    "reload": ("reloads", "{} reloaded"),
}


class RepairQuote(Struct, frozen=True, kw_only=True):
    step: Repair
    kind: RepairKind
    name: str
    where: str  # the id of a location or a facing, or ""
    mount: str  # for a weapon
    effect: str  # what it does, for as long as it is left
    need: Need
    cost: int  # if it is the next thing done
    overtime: bool  # some of it is past the workshop's limit
    from_store: bool = False  # a spare takes the place of a destroyed weapon


def work_left(campaign: Campaign) -> Work:
    """Before overtime."""
    numbers, done = campaign.book.numbers, campaign.work
    return Work(
        max(0, numbers.workshop_points - done.points),
        max(0, numbers.workshop_criticals - done.criticals),
    )


def repairs_for(campaign: Campaign, machine: Machine) -> list[RepairQuote]:
    """The most needed first. For the price of only some of its points, ask `play.quote`."""
    quotes = [_quote(campaign, machine, each) for each in _defects(campaign, machine)]
    return sorted(quotes, key=lambda quote: get_args(Need).index(quote.need))


def _is_too_late(campaign: Campaign, machine: Machine) -> bool:
    numbers = campaign.book.numbers
    return machine.wrecked and campaign.round + numbers.rebuild_rounds > numbers.trials_rounds


def _defects(campaign: Campaign, machine: Machine) -> tuple[Defect, ...]:
    return () if _is_too_late(campaign, machine) else defects_of(machine, campaign.book)


def _some_points(defect: Defect, points: int) -> Defect:
    return replace(defect, which=points, points=points, name=points_name(points))


def _quote(campaign: Campaign, machine: Machine, defect: Defect) -> RepairQuote:
    left, spare = work_left(campaign), None
    over = max(0, defect.points - left.points) + max(0, defect.criticals - left.criticals)
    cost = defect.price * (defect.points + defect.criticals or 1)
    cost += over * defect.price * (campaign.book.numbers.overtime_percent - 100) // 100
    if defect.kind == "replace":
        fitting = machine.design.weapons[defect.which]
        spare = best_spare(fitting, campaign.store)
        cost, _ = arm(fitting, spare, campaign.book)
    return RepairQuote(
        step=Repair(machine.id, defect.kind, defect.which),
        kind=defect.kind,
        name=defect.name,
        where=defect.where,
        mount=defect.mount,
        effect=defect.effect,
        need=defect.need,
        cost=cost,
        overtime=over > 0,
        from_store=spare is not None,
    )


def _defect_meant(campaign: Campaign, machine: Machine, step: Repair) -> Defect:
    for defect in _defects(campaign, machine):
        if defect.kind == step.kind == "points" and 0 <= step.which <= defect.points:
            return _some_points(defect, step.which or defect.points)
        if (defect.kind, defect.which) == (step.kind, step.which):
            return defect
    if _is_too_late(campaign, machine):
        raise Refused(f"{machine.name} could not be rebuilt in time for the finale.")
    if machine.left_behind or machine.wrecked:
        first = "recovered" if machine.left_behind else "rebuilt"
        raise Refused(f"{machine.name} must be {first} first.")
    raise Refused(f"{machine.name} has no need of that.")


def repair(campaign: Campaign, step: Repair) -> Campaign:
    machine = campaign.machine(step.machine)
    defect = _defect_meant(campaign, machine, step)
    cost, (account, verb) = _quote(campaign, machine, defect).cost, BOOKED_AS[defect.kind]
    campaign = campaign.paying(cost, account, f"{machine.name}: {verb.format(defect.name)}")
    work = Work(campaign.work.points + defect.points, campaign.work.criticals + defect.criticals)
    fact = Repaired(
        round=campaign.round, machine=machine.id, kind=defect.kind, name=defect.name, cost=cost
    )
    if defect.mount:
        campaign = _with_weapon_mended(campaign, machine, defect)
    else:
        campaign = campaign.with_machine(_mended(campaign, machine, defect))
    return replace(campaign, work=work).noting(fact)


def _mended(campaign: Campaign, machine: Machine, defect: Defect) -> Machine:
    if defect.kind == "recover":
        return replace(machine, left_behind=False)
    if defect.kind == "rebuild":
        wear = replace(machine.wear, damage=())
        ready_in = campaign.round + campaign.book.numbers.rebuild_rounds
        return replace(machine, wear=wear, wrecked=False, ready_in=ready_in)
    unit = worn_unit(machine.design, machine.wear, campaign.book)
    if defect.kind == "points":
        record.repair_points(unit, defect.points)
    else:
        record.repair(unit, record.faults(unit)[defect.which])
    return replace(machine, wear=replace(machine.wear, damage=unit.damage))


def _with_weapon_mended(campaign: Campaign, machine: Machine, defect: Defect) -> Campaign:
    fittings, place = machine.design.weapons, defect.which
    weapons = [machine.wear.of_weapon(each) for each in range(len(fittings))]
    if defect.kind == "reload":
        weapons[place] = replace(weapons[place], spent=0)
    elif defect.kind == "weapon":
        weapons[place] = replace(weapons[place], damaged=False, disabled=False)
    else:
        spare = best_spare(fittings[place], campaign.store)
        _, weapons[place] = arm(fittings[place], spare, campaign.book)
        campaign = stored(campaign, (), [spare] if spare else [])
    return campaign.with_machine(replace(machine, wear=with_weapons(machine.wear, weapons)))


def salvage_fees(campaign: Campaign) -> int:
    """The most that the next job's salvage can cost. It is paid for before the job pays."""
    numbers = campaign.book.numbers
    fee = max(numbers.salvage_wreck_cost, numbers.salvage_cost)
    return 0 if campaign.is_finale else numbers.salvage_limit * fee


def plan_repairs(campaign: Campaign, step: RepairAll) -> list[RepairQuote]:
    """What that step would do, in order."""
    return [quote for quote, _ in _work_through(campaign, step)]


def repair_all(campaign: Campaign, step: RepairAll) -> Campaign:
    done = [after for _, after in _work_through(campaign, step)]
    if done:
        return done[-1]
    if not any(_defects(campaign, machine) for machine in _machines(campaign, step)):
        raise Refused("There is nothing to repair or reload.")
    if not step.criticals and _most_needed(campaign, replace(step, criticals=True)):
        raise Refused("All that the team can afford is criticals, and those were left out.")
    if step.keep is None and _most_needed(campaign, replace(step, keep=0)):
        kept = f"This keeps ${salvage_fees(campaign):,} back, for the next job's salvage."
        raise Refused(f"{kept} Repairs can still be made one by one.")
    short = "afford" if step.overtime else "afford without overtime"
    raise Refused(f"There is no repair that the team can {short}.")


def _machines(campaign: Campaign, step: RepairAll) -> tuple[Machine, ...]:
    return campaign.machines if step.machine is None else (campaign.machine(step.machine),)


def _work_through(campaign: Campaign, step: RepairAll) -> Iterator[tuple[RepairQuote, Campaign]]:
    for each in _chosen(campaign, step):
        machine = campaign.machine(each.machine)
        quote = _quote(campaign, machine, _defect_meant(campaign, machine, each))
        campaign = repair(campaign, each)
        yield quote, campaign


def _chosen(campaign: Campaign, step: RepairAll) -> list[Repair]:
    """Points are chosen a few at a time, and then repaired together, the dearest first."""
    chosen, points, prices = [], Counter[int](), {}
    while found := _most_needed(campaign, step):
        machine, defect = found
        one = Repair(machine.id, defect.kind, defect.which)
        campaign = repair(campaign, one)
        if defect.points:
            points[machine.id] += defect.points
            prices[machine.id] = defect.price
        else:
            chosen.append(one)
    dearest_first = sorted(points, key=lambda id: -prices[id])
    return chosen + [Repair(id, "points", points[id]) for id in dearest_first]


def _most_needed(campaign: Campaign, step: RepairAll) -> tuple[Machine, Defect] | None:
    """Of those that can be afforded."""
    book, cash = campaign.book, campaign.cash

    def urgency(found: tuple[Machine, Defect]) -> tuple[int, ...]:
        machine, defect = found
        return (
            machine.ready_in > campaign.round,
            get_args(Need).index(defect.need),
            not book.profile_of(machine.design.chassis).legs,
            # Reloads are cheap, and points would take all that is left.
            {"reload": 0, "replace": 2, "points": 3}.get(defect.kind, 1),
            -defect.price,  # so that it is the cheap ones that run into overtime
        )

    def within_reach(machine: Machine, defect: Defect) -> bool:
        quote = _quote(campaign, machine, defect)
        # To bring home a wreck that cannot be rebuilt is for the player to decide.
        rebuilding = rebuild_price(machine, book) if machine.left_behind and machine.wrecked else 0
        usual = salvage_fees(campaign) if quote.cost and defect.need != "vital" else 0
        kept = usual if step.keep is None else step.keep
        return quote.cost + rebuilding + kept <= cash and (step.overtime or not quote.overtime)

    found = [
        (each, defect)
        for each in _machines(campaign, step)
        for defect in _defects(campaign, each)
        if step.criticals or defect.kind != "critical" or defect.need == "vital"
    ]
    for machine, defect in sorted(found, key=urgency):
        portions = [defect]
        if defect.kind == "points":
            # Once its figures are back, the rest of its points can wait their turn.
            most = points_to_next_increment(machine, book) or defect.points
            portions = [_some_points(defect, points) for points in range(most, 0, -1)]
        for portion in portions:
            if within_reach(machine, portion):
                return machine, portion
    return None
