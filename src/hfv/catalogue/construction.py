"""The construction rules: what a design costs and weighs, and every rule that it breaks."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct

from hfv.catalogue.bill import LoadBand, itemised, load_of, most_carried
from hfv.catalogue.die_text import listed, words
from hfv.catalogue.outfitting import (
    armour_for,
    fitted_systems,
    is_turret,
    may_double_load,
    most_of,
    own_armour,
    round_in,
    rounds_for,
)
from hfv.catalogue.rulebook import Rulebook, stock_rulebook
from hfv.catalogue.system_text import what_it_fits
from hfv.errors import IllegalDesign, Where
from hfv.model.armour import MATERIALS
from hfv.model.design import Design, Fitting
from hfv.model.equipment import Chassis, Weapon, WeaponClass
from hfv.model.profile import Mount
from hfv.model.systems import added_to
from hfv.model.unit import TOP_SPEED

FITS: dict[WeaponClass, tuple[WeaponClass, ...]] = {
    "personal": ("personal",),
    "light": ("light",),
    "medium": ("light", "medium"),
    "heavy": ("light", "medium", "heavy"),
    "massive": ("light", "medium", "heavy", "massive"),
    "light-passive": ("light-passive",),
    "passive": ("light-passive", "passive"),
}
MOUNT_RULES = {
    "hfv": "hfv-hard-points",
    "interceptor": "hp-interceptor",
    "renegade": "hp-renegade",
    "truck": "hp-truck",
    "bike": "hp-bike",
    "pedestrian": "pedestrian-weapons",
}


class Problem(Struct, frozen=True):
    rule: str
    mount: str | None
    text: str


class Verdict(Struct, frozen=True):
    valid: bool
    cost: int
    weight: int
    payload: int
    problems: tuple[Problem, ...]
    limit: int = 0  # the most that it may carry; the performance chart allows more than its payload
    load: LoadBand = "normal"  # on the performance chart
    advice: tuple[str, ...] = ()  # on what is legal, but buys less than it seems to


def check_design(design: Design, book: Rulebook) -> Verdict:
    chassis, items = book.chassis[design.chassis], itemised(design, book)
    cost, weight = sum(item.cost for item in items), sum(item.weight for item in items)
    problems = [
        problem
        for fitting in design.weapons
        for problem in _fitting_problems(fitting, book.weapons[fitting.weapon], chassis, book)
    ]
    problems += _crowding_problems(design, chassis, book)
    problems += _link_problems(design, chassis, book)
    if design.equipped:
        problems += _ammunition_problems(design, book)
        problems += _armour_problems(design, chassis, book)
        problems += _system_problems(design, chassis, book)
    limit = most_carried(chassis, book)
    problems += _payload_problems(weight, limit, chassis)
    return Verdict(
        valid=not problems,
        cost=cost,
        weight=weight,
        payload=chassis.payload,
        problems=tuple(dict.fromkeys(problems)),
        limit=limit,
        load=load_of(design, book).band,
        advice=tuple(_advice(design, chassis, book)),
    )


def require_legal(design: Design, book: Rulebook, where: Where) -> Verdict:
    verdict = check_design(design, book)
    if not verdict.valid:
        first, *rest = verdict.problems
        cause = f"{design.name} breaks the construction rules:\n  {first.text}"
        more = "".join(f"\n  {problem.text} [{problem.rule}]" for problem in rest)
        raise IllegalDesign.at(where, cause, first.rule, more)
    return verdict


def may_face_rear(mount: Mount, weapon: Weapon) -> bool:
    """Only size counts here: a passive on a gun's mount is a fault of its own."""
    if mount.rear is None:
        return False
    return weapon.size in FITS[mount.rear] or weapon.size not in FITS["massive"]


def _mount_rule(chassis: Chassis) -> str:
    """A layout that a rule set adds comes under the general rule for its kind."""
    return MOUNT_RULES.get(chassis.hard_points) or MOUNT_RULES.get(chassis.kind, "class-fit")


def _listed(ids: Iterable[str], conjunction: str) -> str:
    return listed([words(id) for id in ids], conjunction)


def _payload_problems(weight: int, limit: int, chassis: Chassis) -> Iterator[Problem]:
    if weight <= limit:
        return
    over = f"The load weighs {weight:,}, which is {weight - limit:,} over the "
    if limit == chassis.payload:
        yield Problem("design-payload", None, f"{over}{chassis.name}'s payload of {limit:,}.")
    else:
        text = f"{over}{limit:,} that the {chassis.name} can carry when overloaded."
        yield Problem("performance-chart", None, text)


def _fitting_problems(
    fitting: Fitting, weapon: Weapon, chassis: Chassis, book: Rulebook
) -> Iterator[Problem]:
    mount, rule = fitting.mount, _mount_rule(chassis)
    mounts, said = book.hard_points[chassis.hard_points], words(mount)
    if mount not in mounts:
        text = f"The {chassis.name} has no {said} mount; it has {_listed(mounts, 'and')}."
        yield Problem(rule, mount, text)
        return
    if weapon.size not in FITS[mounts[mount]]:
        takes, size = _listed(FITS[mounts[mount]], "or"), words(weapon.size)
        text = f"The {said} mount takes {takes} weapons, and the {weapon.name} is {size}."
        yield Problem(rule, mount, text)
    own = book.profile_of(chassis.id).mounts
    if fitting.facing == "rear" and not may_face_rear(own[mount], weapon):
        text = f"The {weapon.name} on the {said} mount cannot face the rear."
        yield Problem(rule if any(each.rear for each in own.values()) else "facing", mount, text)
    if own[mount].arc == "turret" and weapon.guided:
        yield Problem("turret", mount, f"A turret cannot take a {weapon.name}.")


def _grouped(design: Design, key: Callable[[Fitting], str]) -> dict[str, list[Fitting]]:
    groups = defaultdict(list)
    for fitting in design.weapons:
        if key(fitting):
            groups[key(fitting)].append(fitting)
    return dict(groups)


def _crowding_problems(design: Design, chassis: Chassis, book: Rulebook) -> Iterator[Problem]:
    rule = _mount_rule(chassis)
    mounts = _grouped(design, lambda fitting: fitting.mount)
    for mount, fittings in mounts.items():
        if is_turret(mount, book):
            heavy = any(book.weapons[fitting.weapon].size == "heavy" for fitting in fittings)
            if len(fittings) > (1 if heavy else 2):
                text = "A turret takes one heavy weapon or two medium ones."
                yield Problem("two-mediums", mount, text)
        elif len(fittings) > 1:
            yield Problem(
                rule, mount, f"The {words(mount)} mount takes one weapon, not {len(fittings)}."
            )
    for name, own in book.profile_of(chassis.id).mounts.items():
        if name in mounts and (taken := [each for each in own.takes_up if each in mounts]):
            if own.arc == "turret":
                text = f"The turret takes up the {taken[0]}, so the {taken[0]} mount must be empty."
                yield Problem("turret-uses-roof", taken[0], text)
            else:
                held, others = words(name), _listed(own.takes_up, "and")
                yield Problem(
                    rule, name, f"A weapon in {held} needs the {others} mounts to be empty."
                )


def _link_problems(design: Design, chassis: Chassis, book: Rulebook) -> Iterator[Problem]:
    profile = book.profile_of(chassis.id)
    twins = {name: mount.twin for name, mount in profile.mounts.items() if mount.twin}
    rule = _mount_rule(chassis) if twins else "linking"
    for link, fittings in _grouped(design, lambda fitting: fitting.link).items():
        mounts = sorted(fitting.mount for fitting in fittings)
        if len(fittings) == 1:
            fault = "has only one weapon"
        elif len({fitting.weapon for fitting in fittings}) > 1:
            fault = "joins weapons that are not identical"
        elif len({fitting.facing for fitting in fittings}) > 1:
            fault = "joins weapons that face different ways"
        elif book.weapons[fittings[0].weapon].lays:
            fault = "joins passives, which are laid one at a time"
        elif len({is_turret(mount, book) for mount in mounts}) > 1:
            fault = "joins a turret weapon to a fixed one"
        elif twins and mounts[1:] != [twins.get(mounts[0])]:
            fault = "must join a left and right pair of mounts"
        else:
            continue
        yield Problem(rule, fittings[0].mount, f"The link '{words(link)}' {fault}.")


def _ammunition_problems(design: Design, book: Rulebook) -> Iterator[Problem]:
    for fitting in design.weapons:
        weapon = book.weapons[fitting.weapon]
        if fitting.ammunition and not round_in(fitting, book):
            round, own = book.rounds[fitting.ammunition], rounds_for(weapon, book)
            takes = listed(["standard rounds", *(each.name for each in own)], "or")
            text = f"The {weapon.name} cannot fire {round.name}; it takes {takes}."
            yield Problem("special-rounds", fitting.mount, text)
        if fitting.double_load and not may_double_load(weapon):
            text = f"The {weapon.name} cannot be double-loaded."
            yield Problem("double-load", fitting.mount, text)


def _armour_problems(design: Design, chassis: Chassis, book: Rulebook) -> Iterator[Problem]:
    prices, own = armour_for(chassis, book), own_armour(design, book)
    rule = "hfv-armour" if book.profile_of(chassis.id).legs else "armour-cap"
    extra = sum((Counter(design.armour_of(material)) for material in MATERIALS), Counter())
    for zone, points in extra.items():
        if not prices:
            yield Problem(rule, None, f"The {chassis.name} cannot take steel or plastic armour.")
        elif zone not in prices:
            zones = _listed(prices, "or")
            yield Problem(rule, None, f"Armour goes on the {chassis.name}'s {zones}, not '{zone}'.")
        elif own + points > prices[zone].cap:
            text = (
                f"The armour on the {zone} comes to {own + points}, with the {chassis.name}'s "
                f"own {own}; the most is {prices[zone].cap}."
            )
            yield Problem(rule, None, text)


def _system_problems(design: Design, chassis: Chassis, book: Rulebook) -> Iterator[Problem]:
    fitted = Counter(each.id for each in fitted_systems(design, book))
    for id, wanted in Counter(design.systems).items():
        system = book.systems[id]
        if not system.price_on(chassis):
            text = f"The {chassis.name} cannot take the {system.name}, made for "
            text += f"{what_it_fits(system, book)}."
        elif wanted > most_of(system):
            limit = "one to an arm" if system.replaces_hand else "one"
            text = f"The design lists the {system.name} {wanted} times; the limit is {limit}."
        elif fitted[id] < wanted:
            text = f"Each {system.name} takes the place of a hand, so it needs an empty hand mount."
        else:
            continue
        yield Problem(id if id in stock_rulebook().systems else "systems", None, text)


def _advice(design: Design, chassis: Chassis, book: Rulebook) -> Iterator[str]:
    systems = fitted_systems(design, book)
    turret = any(is_turret(fitting.mount, book) for fitting in design.weapons)
    for system in systems:
        if system.effects and all(effect.turret for effect in system.effects) and not turret:
            yield f"The {system.name} does nothing without a turret."
    if chassis.max_speed + added_to(systems, "max-speed") > TOP_SPEED:
        yield f"No speed passes {TOP_SPEED} mph, so its maximum stops there."
