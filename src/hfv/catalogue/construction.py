"""The construction rules: what a design costs and weighs, and every rule that it breaks."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct

from hfv.catalogue.designs import Design, Fitting
from hfv.catalogue.die_text import listed, words
from hfv.catalogue.rulebook import Rulebook
from hfv.errors import IllegalDesign, Where
from hfv.model.equipment import Chassis, Weapon, WeaponClass
from hfv.model.profile import Mount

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


def check_design(design: Design, book: Rulebook) -> Verdict:
    chassis = book.chassis[design.chassis]
    weapons = [book.weapons[fitting.weapon] for fitting in design.weapons]
    turret = any(_is_turret(fitting.mount, book) for fitting in design.weapons)
    cost = chassis.cost + sum(weapon.cost for weapon in weapons) + turret * book.numbers.turret_cost
    weight = sum(weapon.weight for weapon in weapons) + turret * book.numbers.turret_weight

    problems = [
        problem
        for fitting, weapon in zip(design.weapons, weapons, strict=True)
        for problem in _fitting_problems(fitting, weapon, chassis, book)
    ]
    problems += _crowding_problems(design, chassis, book)
    problems += _link_problems(design, chassis, book)
    if weight > chassis.payload:
        text = (
            f"The load weighs {weight:,}, which is {weight - chassis.payload:,} over the "
            f"{chassis.name}'s payload of {chassis.payload:,}."
        )
        problems.append(Problem("design-payload", None, text))
    return Verdict(not problems, cost, weight, chassis.payload, tuple(dict.fromkeys(problems)))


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


def _listed(ids: Iterable[str], conjunction: str) -> str:
    return listed([words(id) for id in ids], conjunction)


def _is_turret(name: str, book: Rulebook) -> bool:
    """On any profile, since a turret is charged for even on a chassis that cannot take one."""
    return any(
        name in each.mounts and each.mounts[name].arc == "turret" for each in book.profiles.values()
    )


def _fitting_problems(
    fitting: Fitting, weapon: Weapon, chassis: Chassis, book: Rulebook
) -> Iterator[Problem]:
    mount, rule = fitting.mount, MOUNT_RULES[chassis.hard_points]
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
    rule = MOUNT_RULES[chassis.hard_points]
    mounts = _grouped(design, lambda fitting: fitting.mount)
    for mount, fittings in mounts.items():
        if _is_turret(mount, book):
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
    rule = MOUNT_RULES[chassis.hard_points] if twins else "linking"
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
        elif len({_is_turret(mount, book) for mount in mounts}) > 1:
            fault = "joins a turret weapon to a fixed one"
        elif twins and mounts[1:] != [twins.get(mounts[0])]:
            fault = "must join a left and right pair of mounts"
        else:
            continue
        yield Problem(rule, fittings[0].mount, f"The link '{words(link)}' {fault}.")
