"""The versions of a scenario that a playtest compares, from text such as `Gang.count=1..6`."""

import re
from collections.abc import Mapping, Sequence
from itertools import product
from math import prod
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from hfv.battle.plan import Plan
from hfv.battle.scenario import Scenario, parse_scenario
from hfv.bots.roster import BOTS, bots_for
from hfv.catalogue.construction import check_design, require_legal
from hfv.catalogue.designs import Design, is_file_name, load_design
from hfv.catalogue.reading import look_up, read_toml, slug
from hfv.catalogue.rulebook import Rulebook, with_house_rules, with_options
from hfv.errors import BadInput
from hfv.playtest import forces

MAX_VARIANTS = 60
OF_UNITS = ("design", "skill", "count")
NOT_FIGURES = ("id", "name", "source", "kind", "hard-points", "lays")


class Variant(Struct, frozen=True):
    """All that a worker needs to fight a battle, but for the seed."""

    plan: Plan
    book: Rulebook
    bots: dict[str, str]
    changes: dict[str, str] = {}

    @property
    def label(self) -> str:
        return ", ".join(f"{name}={value}" for name, value in self.changes.items())

    @property
    def sides(self) -> list[str]:
        return [side.name for side in self.plan.sides]

    def scenario(self) -> Scenario:
        return Scenario(self.plan, self.book, self.plan.name)

    def costs(self) -> dict[str, int]:
        return {
            side.name: sum(
                check_design(forces.design_of(unit), self.book).cost for unit in side.units
            )
            for side in self.plan.sides
        }


class AllowedNames(Struct, frozen=True):
    """What a value may name. Only the command line may name files and code."""

    files: bool = False
    designs: Mapping[str, Design] = {}


def variants_of(
    scenario: Scenario, bots: Mapping[str, str], vary: Sequence[str], allowed: AllowedNames
) -> list[Variant]:
    """Every combination of the values, with the last thing varied changing fastest."""
    base = Variant(scenario.plan, scenario.book, dict.fromkeys(scenario.sides, "standard"))
    for side, bot in bots.items():
        base = _with_bot(base, look_up("side", side, scenario.sides), bot, allowed)
    axes = [_axis(base, text) for text in vary]
    names = [name for name, _ in axes]
    if twice := [name for name in names if names.count(name) > 1]:
        raise BadInput(f"vary: {twice[0]} is given twice; list its values once, with commas")
    if (count := prod(len(values) for _, values in axes)) > MAX_VARIANTS:
        raise BadInput(f"vary: that makes {count:,} variants; the limit is {MAX_VARIANTS}")
    return [
        _variant(base, dict(zip(names, values, strict=True)), allowed)
        for values in product(*(values for _, values in axes))
    ]


def _axis(base: Variant, text: str) -> tuple[str, list[str]]:
    where = f"vary {text[:80]}"
    name, equals, listed = text.partition("=")
    values = [value for part in listed.split(",") for value in _spread(part.strip(), where)]
    if not equals or not values:
        raise BadInput(f"{where}: it needs a name and values, as in stand-roll=subtract,add")
    return _spelt_out(base, name.strip(), where), list(dict.fromkeys(values))


def _spread(text: str, where: str) -> list[str]:
    """2..8:3 is 2, 5 and 8."""
    span = re.fullmatch(r"([+-]?\d{1,9})\s*\.\.\s*([+-]?\d{1,9})(?:\s*:\s*(\d{1,9}))?", text)
    if not span:
        if re.fullmatch(r"\d+\s*(-|\.{3,}|to)\s*\d+", text):
            raise BadInput(f"{where}: write a range with two dots, as in 2..6")
        return [text.removeprefix("+")] if text else []
    first, last, step = int(span[1]), int(span[2]), int(span[3] or 1)
    if not step:
        raise BadInput(f"{where}: the step must be 1 or more")
    values = range(first, last + 1, step) if first <= last else range(first, last - 1, -step)
    if len(values) > MAX_VARIANTS:
        raise BadInput(f"{where}: {len(values):,} values; the limit is {MAX_VARIANTS}")
    return [str(value) for value in values]


def _plain(entry: Struct) -> dict[str, Any]:
    plain: dict[str, Any] = msgspec.to_builtins(entry)
    return plain


def _spelt_out(base: Variant, name: str, where: str) -> str:
    """The name as the catalogue or the scenario spells it."""
    book = base.book
    owner, dot, what = name.rpartition(".")
    if not dot:
        if slug(name) in (*OF_UNITS, "bot"):
            raise BadInput(f"{where}: say whose, as in {base.sides[0]}.{slug(name)}")
        known = [*_plain(book.options), *_plain(book.numbers), "house-rules"]
        try:
            return look_up("option or house number", name, known, where)
        except BadInput as error:
            example = f"{base.sides[0]}.skill"
            raise BadInput(f"{error} For a side or unit, write it as {example}.") from None
    units = [str(unit.name) for side in base.plan.sides for unit in side.units]
    if slug(what) == "bot":
        return f"{look_up('side', owner, base.sides, where)}.bot"
    if slug(what) in OF_UNITS:
        return f"{look_up('side or unit', owner, [*units, *base.sides], where)}.{slug(what)}"
    entries: dict[str, Struct] = {**book.weapons, **book.chassis}
    if slug(owner) in map(slug, [*units, *base.sides]) and slug(owner) not in entries:
        look_up("thing to vary", what, [*OF_UNITS, "bot"], where)
    owner = look_up("chassis or weapon", owner, entries, where)
    return f"{owner}.{look_up('figure', what, as_typed(entries[owner]), where)}"


def _variant(base: Variant, changes: dict[str, str], allowed: AllowedNames) -> Variant:
    if not changes:
        return base
    variant = replace(base, plan=forces.without_budgets(base.plan), changes=changes)
    # A file comes before single numbers, rules before forces, and a unit is copied last of all.
    stages = {"house-rules": 0, "design": 2, "skill": 3, "count": 4}
    for name in sorted(changes, key=lambda name: stages.get(name.rpartition(".")[2], 1)):
        variant = _changed(variant, name, changes[name], allowed)
    plan = forces.named_afresh(variant.plan, base.plan)
    source, book = f"vary {variant.label}", variant.book
    checked = parse_scenario(_plain(plan), book, source, _plain(book.options))
    return replace(variant, plan=checked.plan, book=checked.book)


def _changed(variant: Variant, name: str, value: str, allowed: AllowedNames) -> Variant:
    owner, _, what = name.rpartition(".")
    where, plan, book = f"vary {name}={value[:60]}", variant.plan, variant.book
    if what == "bot":
        return _with_bot(variant, owner, value, allowed)
    if what == "design":
        plan = forces.with_design(plan, owner, _design(value, book, allowed, where))
    elif what == "skill":
        plan = forces.with_skill(plan, owner, _whole(value, 6, where))
    elif what == "count":
        plan = forces.with_count(plan, owner, _whole(value, forces.MAX_COUNT, where), book, where)
    elif what == "house-rules":
        if slug(value) != "none":
            _allow_files(allowed, where)
            book = with_house_rules(book, read_toml(Path(value)), value)
    elif name in _plain(book.options):
        book = with_options(book, {name: value}, where)
    elif not owner:
        book = with_house_rules(book, {"numbers": _setting(book.numbers, what, value)}, where)
    else:
        section = "chassis" if owner in book.chassis else "weapons"
        setting = _setting(getattr(book, section)[owner], what, value)
        book = with_house_rules(book, {section: {owner: setting}}, where)
    return replace(variant, plan=forces.within_top_speeds(plan, book), book=book)


def _setting(entry: Struct, key: str, value: str) -> dict[str, Any]:
    """A list is typed with slashes, as the record sheet has its increments: 30/20/10."""
    if isinstance(_plain(entry)[key], tuple):
        return {key: [each.strip() for each in value.split("/")]}
    return {key: value}


def as_typed(entry: Struct) -> dict[str, str]:
    """The figures that can be varied, each as one would type its present value."""
    return {
        key: "/".join(map(str, value)) if isinstance(value, tuple) else str(value).lower()
        for key, value in _plain(entry).items()
        if key not in NOT_FIGURES
    }


def _whole(value: str, most: int, where: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", value) or not 1 <= int(value) <= most:
        raise BadInput(f"{where}: it must be a whole number from 1 to {most}")
    return int(value)


def _allow_files(allowed: AllowedNames, where: str) -> None:
    if not allowed.files:
        raise BadInput(f"{where}: files can be read only on the command line")


def _design(name: str, book: Rulebook, allowed: AllowedNames, where: str) -> Design:
    if is_file_name(name):
        _allow_files(allowed, where)
    design = allowed.designs.get(slug(name)) or load_design(name, book, where)
    require_legal(design, book, where)
    return design


def _with_bot(variant: Variant, side: str, bot: str, allowed: AllowedNames) -> Variant:
    if allowed.files and ":" in bot:
        # Made once here, so that a wrong name is one message and not a thousand failed battles.
        bots_for([side], {side: bot}, 0)
    else:
        bot = look_up("bot", bot, BOTS)
    return replace(variant, bots=variant.bots | {side: bot})
