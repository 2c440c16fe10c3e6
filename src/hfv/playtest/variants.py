"""The versions of a scenario that a playtest compares, from text such as `Gang.count=1..6`."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import product
from math import prod
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from hfv.battle.plan import Plan
from hfv.battle.scenario import Scenario, parse_scenario
from hfv.battle.terms import allies_of
from hfv.bots.roster import BOTS, bots_for
from hfv.catalogue.construction import check_design, require_legal
from hfv.catalogue.designs import Design, design_file, load_design
from hfv.catalogue.die_text import capital, listed, words
from hfv.catalogue.house_changes import (
    figure_name,
    house_rules_in_words,
    options_in_words,
    rule_set_name,
)
from hfv.catalogue.reading import (
    PRINTED_KEYS,
    is_file_name,
    look_up,
    matches,
    names_in,
    read_toml,
    slug,
)
from hfv.catalogue.rulebook import Rulebook, with_house_rules, with_options
from hfv.catalogue.stock_names import rule_set_file, rule_titles
from hfv.errors import BadInput, HfvError, Place, gathering_warnings, warn
from hfv.model.equipment import Chassis, Weapon
from hfv.narration.goals import tell_aim
from hfv.playtest import forces
from hfv.playtest.worth import COUNTS, PLACE, Worth, one_against_one

MAX_VARIANTS = 60
OF_UNITS = ("design", "skill", "count")
NEEDS_VALUES = "it needs a name and values, as in stand-roll=subtract,add"
NOT_FIGURES = ("id", "name", "source", "kind", "hard-points", "lays")


Axis = tuple[str, list[str]]  # a thing to vary, and its values


class Change(Struct, frozen=True):
    """One of a variant's changes, as a player would say it."""

    what: str
    value: str
    side: str  # whose it is, if it is not a rule


def in_words(wording: Sequence[Change]) -> str:
    return capital("; ".join(f"{change.what}: {change.value}" for change in wording))


class Variant(Struct, frozen=True):
    """All that a worker needs to fight a battle, but for the seed."""

    plan: Plan
    book: Rulebook
    bots: dict[str, str]
    changes: dict[str, str] = {}
    wording: list[Change] = []  # of each of `changes`
    house_rules: tuple[str, ...] = ()  # and options, before `changes`, in words
    rule_set: str = ""  # their name

    @property
    def label(self) -> str:
        return ", ".join(f"{name}={value}" for name, value in self.changes.items())

    @property
    def sides(self) -> list[str]:
        return [side.name for side in self.plan.sides]

    def scenario(self) -> Scenario:
        return Scenario(self.plan, self.book, self.plan.name)

    def teams(self) -> dict[str, list[str]]:
        """The sides that win together, by what to call them. Most are teams of one."""
        teams: list[list[str]] = []
        for side in self.plan.sides:
            if not any(side.name in team for team in teams):
                teams.append([side.name, *allies_of(side, self.plan)])
        return {listed(team): team for team in teams}

    def sides_with_an_hfv(self) -> list[str]:
        return [
            side.name
            for side in self.plan.sides
            if any(forces.is_hfv(unit, self.book) for unit in side.units)
        ]

    def second_aims(self) -> dict[str, list[str]]:
        """Each side's, in words."""
        if not any(side.aims for side in self.plan.sides):
            return {}
        scenario = self.scenario()
        return {
            goal.side: [tell_aim(aim, scenario.start.units) for aim in goal.aims]
            for goal in scenario.victory.goals
        }

    def designs(self) -> dict[str, dict[str, int]]:
        """How many units each side has of each design."""
        return {
            side.name: dict(Counter(forces.design_of(unit).name for unit in side.units))
            for side in self.plan.sides
        }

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
    rule_sets: Callable[[str], dict[str, Any]] | None = None  # from an id in a library to its keys


def variants_of(
    scenario: Scenario,
    bots: Mapping[str, str],
    vary: Sequence[str],
    allowed: AllowedNames,
    worth: Worth | None = None,
) -> list[Variant]:
    """Every combination of the values, with the last thing varied changing fastest."""
    book = scenario.book
    rules = (*house_rules_in_words(book), *options_in_words(book))
    standard = dict.fromkeys(scenario.sides, "standard")
    base = Variant(scenario.plan, book, standard, house_rules=rules, rule_set=rule_set_name(book))
    for side, bot in bots.items():
        base = _with_bot(base, look_up("side", side, scenario.sides), bot, allowed)
    if worth:
        base, counted = _for_worth(base, worth, allowed)
    axes = _checked_axes(base, [_axis(base, text) for text in vary])
    if worth:
        axes[counted] = axes.pop(counted, [str(count) for count in COUNTS])
    if (count := prod(map(len, axes.values()))) > MAX_VARIANTS:
        with _on_form("the comparisons"):
            raise BadInput.at("vary", f"that makes {count:,} variants; the limit is {MAX_VARIANTS}")
    # Differences are taken along the last thing varied, so it must be one that does vary.
    while count > 1 and len(axes[last := next(reversed(axes))]) == 1:
        axes = {last: axes[last]} | axes
    every = (dict(zip(axes, values, strict=True)) for values in product(*axes.values()))
    return _told_apart([_variant(base, changes, allowed) for changes in every])


@contextmanager
def _on_form(name: str) -> Iterator[None]:
    """What the page calls the place of a refusal, since nobody typed --vary there."""
    try:
        yield
    except HfvError as error:
        error.place = Place(error.place.source, on_form=name)
        raise


def _for_worth(base: Variant, worth: Worth, allowed: AllowedNames) -> tuple[Variant, str]:
    """With the name of the count that is to be varied."""
    book, where = base.book, str(PLACE)
    with _on_form("finding its worth"):
        plan, enemy = one_against_one(
            base.plan, book, worth, lambda name: _design(name, book, allowed, where)
        )
        return _checked(base, plan, where), f"{enemy}.count"


def _checked_axes(base: Variant, axes: list[Axis]) -> dict[str, list[str]]:
    for name, times in Counter(name for name, _ in axes).items():
        if times > 1:
            with _on_form(_what(base, name)):
                error = BadInput.at(
                    "vary", f"{name} is given twice; list its values once, with commas"
                )
                error.cause_on_form = "it is in two comparisons; remove one"
                raise error
    return dict(axes)


def _axis(base: Variant, text: str) -> Axis:
    where = f"vary {text[:80]}"
    name, equals, typed = text.partition("=")
    if not equals:
        raise BadInput.at(where, NEEDS_VALUES)
    with _on_form("a comparison"):
        name = _spelt_out(base, name.strip(), where)
    if name.endswith("cost") and re.search(r"\b[0-9]{1,3},[0-9]{3}\b", typed):
        warn(where, "a comma parts two values; write 22,500 as 22500")
    with _on_form(_what(base, name)):
        values = [value for part in typed.split(",") for value in _spread(part.strip(), where)]
        if not values:
            error = BadInput.at(where, NEEDS_VALUES)
            error.cause_on_form = "give it at least one value, or remove it"
            raise error
    return name, list(dict.fromkeys(values))


def _what(base: Variant, name: str) -> str:
    owner, _, what = name.rpartition(".")
    if not owner:
        return figure_name(what)
    if what == "count":
        return f"size of {owner}" if owner in base.sides else f"number of {owner}"
    if what == "bot":
        return f"bot for {owner}"
    if what in OF_UNITS:
        return f"{what} of {owner}"
    return f"{figure_name(what)} of the {base.book.name_of(owner)}"


def _said(base: Variant, variant: Variant, name: str) -> Change:
    """Of a change that has just been made to the variant."""
    owner, _, what = name.rpartition(".")
    side, value = "", variant.changes[name]
    if re.fullmatch("[a-z][a-z/-]*", value):
        value = words(value)
    if what in (*OF_UNITS, "bot"):
        side = forces.first_meant(base.plan, owner)[0]
    if what == "design":
        value = forces.design_of(forces.first_meant(variant.plan, owner)[1]).name
    elif what == "house-rules" and variant.book.name != base.book.name:
        value = variant.book.name
    return Change(_what(base, name), value, side)


def _told_apart(variants: list[Variant]) -> list[Variant]:
    """Where two designs share a name, each goes by what was typed for it."""
    for at, name in enumerate(variants[0].changes):
        said = {one.changes[name]: one.wording[at].value for one in variants}
        if len(set(said.values())) < len(said):
            for one in variants:
                one.wording[at] = replace(one.wording[at], value=one.changes[name])
    return variants


def _spread(text: str, where: str) -> list[str]:
    """2..8:3 is 2, 5 and 8."""
    span = re.fullmatch(r"([+-]?\d{1,9})\s*\.\.\s*([+-]?\d{1,9})(?:\s*:\s*(\d{1,9}))?", text)
    if not span:
        if re.fullmatch(r"\d+\s*(-|\.{3,}|to)\s*\d+", text):
            raise BadInput.at(where, "write a range with two dots, as in 2..6")
        return [text.removeprefix("+")] if text else []
    first, last, step = int(span[1]), int(span[2]), int(span[3] or 1)
    if not step:
        raise BadInput.at(where, "the step must be 1 or more")
    values = range(first, last + 1, step) if first <= last else range(first, last - 1, -step)
    if len(values) > MAX_VARIANTS:
        raise BadInput.at(where, f"{len(values):,} values; the limit is {MAX_VARIANTS}")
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
            raise BadInput.at(where, f"say whose, as in {base.sides[0]}.{slug(name)}")
        known = [*_plain(book.options), *_plain(book.numbers), "house-rules"]
        try:
            return look_up("option or house number", name, known, where, rule_titles())
        except BadInput as error:
            example = f"{base.sides[0]}.skill"
            stop = "." * (not str(error).endswith("?"))
            raise BadInput(f"{error}{stop} For a side or unit, write it as {example}.") from None
    units = [str(unit.name) for side in base.plan.sides for unit in side.units]
    if slug(what) == "bot":
        return f"{look_up('side', owner, base.sides, where)}.bot"
    if slug(what) in OF_UNITS:
        return f"{look_up('side or unit', owner, [*units, *base.sides], where)}.{slug(what)}"
    entries: dict[str, Chassis | Weapon] = {**book.weapons, **book.chassis}
    if matches(owner, [*units, *base.sides]) and not matches(owner, entries, names_in(entries)):
        look_up("thing to vary", what, [*OF_UNITS, "bot"], where)
    owner = look_up("chassis or weapon", owner, entries, where, names_in(entries))
    return f"{owner}.{look_up('figure', what, as_typed(entries[owner]), where, PRINTED_KEYS)}"


def _variant(base: Variant, changes: dict[str, str], allowed: AllowedNames) -> Variant:
    if not changes:
        return base
    variant = replace(base, plan=forces.without_budgets(base.plan), changes=changes)
    # A file comes before single numbers, rules before forces, and a unit is copied last of all.
    stages = {"house-rules": 0, "design": 2, "skill": 3, "count": 4}
    said = {}
    for name in sorted(changes, key=lambda name: stages.get(name.rpartition(".")[2], 1)):
        with _on_form(_what(base, name)):
            variant = _changed(variant, name, changes[name], allowed)
        said[name] = _said(base, variant, name)
    variant = replace(variant, wording=[said[name] for name in changes])
    plan = forces.named_afresh(variant.plan, base.plan)
    with _on_form(in_words(variant.wording)):
        return _checked(variant, plan, f"vary {variant.label}")


def _checked(variant: Variant, plan: Plan, source: str) -> Variant:
    checked = parse_scenario(_plain(plan), variant.book, source, _plain(variant.book.options))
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
            book = with_house_rules(book, _rule_set(value, allowed, where), value)
    elif name in _plain(book.options):
        book = with_options(book, {name: value}, where)
    elif not owner:
        book = _with_figure(book, {"numbers": _setting(book.numbers, what, value)}, where)
    else:
        section = "chassis" if owner in book.chassis else "weapons"
        setting = _setting(getattr(book, section)[owner], what, value)
        book = _with_figure(book, {section: {owner: setting}}, where)
    return replace(variant, plan=forces.within_top_speeds(plan, book), book=book)


def _with_figure(book: Rulebook, change: dict[str, Any], where: str) -> Rulebook:
    """What a stored file is only warned of is refused here, where it is quickly retyped."""
    with gathering_warnings() as warnings:
        book = with_house_rules(book, change, where)
    if warnings:
        raise BadInput.at(where, warnings[0].removeprefix(f"{where}: "))
    return book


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
        raise BadInput.at(where, f"it must be a whole number from 1 to {most}")
    return int(value)


def _allow_files(allowed: AllowedNames, where: str) -> None:
    if not allowed.files:
        raise BadInput.at(where, "files can be read only on the command line")


def _rule_set(name: str, allowed: AllowedNames, where: str) -> dict[str, Any]:
    if allowed.rule_sets and not is_file_name(name):
        return allowed.rule_sets(name)
    _allow_files(allowed, where)
    return read_toml(rule_set_file(name))


def _design(name: str, book: Rulebook, allowed: AllowedNames, where: str) -> Design:
    if is_file_name(name):
        _allow_files(allowed, where)
    path = design_file(name, book) if allowed.files else None
    design = allowed.designs.get(slug(name)) or load_design(path or name, book, where)
    require_legal(design, book, where)
    return design


def _with_bot(variant: Variant, side: str, bot: str, allowed: AllowedNames) -> Variant:
    if allowed.files and ":" in bot:
        # Made once here, so that a wrong name is one message and not a thousand failed battles.
        bots_for([side], {side: bot}, 0)
    else:
        bot = look_up("bot", bot, BOTS)
    return replace(variant, bots=variant.bots | {side: bot})
