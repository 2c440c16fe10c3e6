"""A team that takes random legal steps, with the invariants checked after each.

For a longer soak: PYTHONPATH=tests python tests/campaign/random_management.py 300
"""

import sys
from collections import Counter
from fractions import Fraction
from random import Random

from campaign.team_tools import CAR, WALKER, foe, harm, loot, refusal, report, rules
from msgspec.structs import replace

from hfv.battle.internals import state_of
from hfv.campaign import file, play
from hfv.campaign.forces import force_of, sheet_of
from hfv.campaign.jobs.fighting import fight
from hfv.campaign.jobs.reading import result_of
from hfv.campaign.steps import (
    Buy,
    Dismiss,
    GiveUp,
    Hire,
    Refit,
    Rename,
    ReportResult,
    Rest,
    Scrap,
    Sell,
    Settle,
    StartJob,
    TakeLoan,
    Undo,
)
from hfv.campaign.store import part_price
from hfv.catalogue.bill import itemised
from hfv.catalogue.designs import Design, ExtraArmour, Fitting
from hfv.catalogue.outfitting import rounds_for
from hfv.rules.ejecting import has_ejected

GUNS = ("chain-gun", "machine-gun-6mm", "combat-laser", "autocannon-15mm")
HFV_CRITICALS = ("hip", "foot", "hand", "engine", "fuel", "leg-destroyed", "arm-locked")
LIMBS = ("left-arm", "right-arm", "left-leg", "right-leg")
# Against 1 for any other kind of step, so that most campaigns last.
WEIGHTS = {GiveUp: 0.005, Dismiss: 0.05, Scrap: 0.1, Rest: 0.1, Hire: 0.2, Undo: 0.5, StartJob: 0.8}


def manage_at_random(seed, real_battles=0.3):
    """Plays one campaign to its end. Returns the kinds of step that were taken."""
    dice, taken = Random(seed), Counter()
    book = rules(confidence_start=7, trials_grant=dice.choice((300_000, 450_000)))
    campaign, undoable = play.new_campaign(seed, book, designs=(WALKER, CAR)), []
    while not campaign.over:
        step = _any_step(campaign, dice, real_battles)
        before, campaign = campaign, play.apply(campaign, step)
        taken[type(step)] += 1
        _check_books(before, step, campaign)
        if isinstance(step, Undo) and undoable:
            assert replace(campaign, steps=0) == replace(
                undoable.pop(), steps=0, book=campaign.book
            )
        elif isinstance(step, Rename) or len(campaign.checkpoints) <= len(before.checkpoints):
            undoable = []
        else:
            undoable.append(before)
        if dice.random() < 0.15 or campaign.over:
            loaded, _ = file.decode(file.encode(campaign), "saved")
            assert replace(loaded, book=campaign.book) == campaign
            campaign = loaded
    assert campaign.verdict
    assert play.next_steps(campaign) == []
    return taken


def _any_step(campaign, dice, real_battles):
    options = play.options(campaign)
    assert any(not option.why_not for option in options), "there is no next step"
    if campaign.phase == "fighting":
        return _real_result(campaign) if dice.random() < real_battles else _made_up(campaign, dice)
    if campaign.phase == "preparing":
        options += [play.quote(campaign, step) for step in _open_ended(campaign, dice)]
    if refused := [option for option in options if option.why_not]:
        tried = dice.choice(refused)
        assert refusal(campaign, tried.step) == tried.why_not
    legal = [option.step for option in options if not option.why_not]
    kinds = list(dict.fromkeys(map(type, legal)))
    (kind,) = dice.choices(kinds, [WEIGHTS.get(each, 1) for each in kinds])
    return dice.choice([step for step in legal if type(step) is kind])


def _open_ended(campaign, dice):
    chassis = dice.choice(("renegade", "interceptor", "bike", "light-hfv"))
    yield Buy(_redesigned(Design(name="New", chassis=chassis), campaign.book, dice))
    for machine in campaign.machines:
        yield Refit(machine.id, _redesigned(machine.design, campaign.book, dice))
    if campaign.machines and dice.random() < 0.2:
        yield Rename("machine", dice.choice(("New", "Car", "Ünï <b>")), campaign.machines[0].id)


def _redesigned(design, book, dice):
    """With one mount changed, and perhaps its equipment. It may be illegal."""
    mount = dice.choice([*book.hard_points[book.chassis[design.chassis].hard_points]])
    weapons = [each for each in design.weapons if each.mount != mount and dice.random() < 0.8]
    gun = dice.choice(GUNS)
    round = dice.choice(["", "", *(each.id for each in rounds_for(book.weapons[gun], book))])
    weapons.append(Fitting(mount, gun, ammunition=round, double_load=dice.random() < 0.2))
    dice.shuffle(weapons)
    zone = "legs" if book.profile_of(design.chassis).legs else "front"
    return replace(
        design,
        weapons=tuple(weapons),
        systems=dice.choice(((), (), ("ejector-seat",))),
        steel_armour=ExtraArmour(**{zone: dice.choice((0, 0, 1))}),
    )


def _made_up(campaign, dice):
    """More varied than real results, and quicker."""
    harms = []
    for machine in (campaign.machine(seat.machine) for seat in campaign.force):
        unit, gun = sheet_of(campaign, machine), None
        if machine.design.weapons and not machine.wear.of_weapon(0).lost:
            fault = dice.choice(("damaged", "jammed", "disabled", "destroyed", "lost", "jammed"))
            gun = {"spent": unit.weapons[0].weapon.shots, fault: True}
            gun["destroyed"] = fault == "destroyed" or unit.weapons[0].destroyed
        wound = dice.choice(("hurt", "hurt", "hurt", "injured", "knocked_out", "ejected"))
        criticals = dice.sample(HFV_CRITICALS if unit.profile.legs else ("engine", "fuel"), 2)
        harms.append(
            harm(
                dice.choice((0, 0, 2, 2, 5, 5, 12, 12, 40)),
                [each for each in criticals if dice.random() < 0.4],
                gun,
                end=dice.choice(("stayed", "stayed", "left", "out")),
                limbs_lost=tuple(dice.sample(LIMBS, dice.random() < 0.2)),
                **{wound: True},
            )
        )
    salvage = [loot(dice.choice(GUNS), damaged=dice.random() < 0.3) for _ in range(3)]
    enemy = tuple(foe(dice.randint(1, 6), "half") for _ in campaign.job.enemy.side.units)
    won = dice.random() < 0.75
    return report(campaign, *harms, won=won, enemy=enemy, salvage=(*salvage, loot("turret")))


def _real_result(campaign):
    job = campaign.job
    battle = fight(job, force_of(campaign, campaign.force), campaign.book, campaign.seed)
    step = ReportResult(job.id, result_of(job, battle))
    booked = play.apply(campaign, step)
    for seat, unit in zip(campaign.force, state_of(battle).units, strict=False):
        _check_carried_over(booked, seat, unit)
    return step


def _check_carried_over(campaign, seat, unit):
    """The books agree with the record sheet as the battle left it."""
    kept = sheet_of(campaign, campaign.machine(seat.machine))
    same = ["points", "armour", "max_speed", "acceleration", "braking", "modifiers", "fuel_leak"]
    same += ["destroyed_legs", "locked_arms", "broken_hands"] + ["handling"] * (not unit.oil_hits)
    assert [getattr(kept, name) for name in same] == [getattr(unit, name) for name in same]

    def guns(sheet):
        return {(w.weapon.id, w.mount, w.shots, w.damaged, w.destroyed) for w in sheet.weapons}

    # What is held in the hands may have been dropped or picked up.
    assert {gun for gun in guns(unit) if "hand" not in gun[1]} <= guns(kept)
    knocked_out = any(line.source.result == "knocked-out" for line in unit.damage)
    alive = seat.pilot in {pilot.id for pilot in campaign.pilots}
    if knocked_out and not unit.profile.legs:
        assert not alive
    elif not unit.no_driver or has_ejected(unit):
        assert set(unit.limbs_lost) <= set(campaign.pilot(seat.pilot).limbs_lost)


def _check_books(before, step, campaign):
    assert campaign.cash == sum(entry.amount for entry in campaign.ledger) >= 0
    if isinstance(step, Undo):
        return
    assert campaign.ledger[: len(before.ledger)] == before.ledger
    if isinstance(step, (Settle, TakeLoan)):  # these bring pay and salvage, and the Cadet
        return
    spent = before.cash - campaign.cash
    had, has = _goods(before), _goods(campaign)
    assert _worth(has - had) <= max(0, spent), "something was made from nothing"
    if isinstance(step, Sell):
        assert 0 < -spent < part_price(before.part(step.part), before.book)
        assert had - has
    elif isinstance(step, ReportResult):
        assert spent == 0
        assert play.apply(campaign, step) is campaign
    else:
        assert spent == play.quote(before, step).cost


def _worth(goods):
    return sum(price * count for (_, price), count in goods.items())


def _goods(campaign):
    """All that the team has, counted by its name and the least that one can be bought for."""
    book, goods = campaign.book, Counter()

    def add_weapon(id, round, double, wear):
        weapon = book.weapons[id]
        if not (wear.destroyed or wear.lost):
            goods[id, weapon.cost - weapon.reload] += 1
            goods[f"{id} double", weapon.double_load_cost] += double
            if weapon.shots:
                each = Fraction(weapon.reload, weapon.shots)
                each = book.rounds[round].weapons[id].cost if round else each
                goods[f"{id} {round} shot", each] += weapon.shots * (1 + double) - wear.spent

    for machine in campaign.machines:
        for item in itemised(machine.design, book):
            if item.kind in ("chassis", "turret", "system"):
                goods[item.id, item.cost] += 1
            elif item.kind == "armour":
                goods[f"{machine.id} {item.zone}", item.cost] += 1
        for place, each in enumerate(machine.design.weapons):
            add_weapon(
                each.weapon, each.ammunition, each.double_load, machine.wear.of_weapon(place)
            )
    for part in campaign.store:
        if part.kind == "weapon":
            add_weapon(part.item, part.ammunition, part.double_load, part.wear)
        elif part.kind == "turret":
            goods["turret", book.numbers.turret_cost] += 1
        else:
            goods[
                part.item, book.systems[part.item].price_on(book.chassis[part.made_for]).cost
            ] += 1
    return goods


if __name__ == "__main__":
    steps = Counter()
    for seed in range(int(sys.argv[1])):
        print(f"seed {seed}", end="\r")
        steps += manage_at_random(seed, real_battles=seed % 3 / 2)
    print({kind.__name__: count for kind, count in steps.most_common()})
