"""Loading a scenario, and checking that it makes sense."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from hfv.battle.deployment import deploy, lay_out
from hfv.battle.plan import FORMAT, MAX_TERRAIN, MAX_UNITS, Plan, SidePlan, UnitPlan
from hfv.battle.terms import check_goal, placed, victory_of, warn_of_idle_terms
from hfv.catalogue.construction import require_legal
from hfv.catalogue.designs import Design, design_file, load_design, spelt_out
from hfv.catalogue.reading import (
    DATA,
    check_format,
    check_kind,
    convert,
    file_meant,
    is_file_name,
    look_up,
    read_toml,
    slug,
)
from hfv.catalogue.rulebook import Rulebook, load_rulebook, with_options
from hfv.catalogue.stock_names import stock_ids, stock_names
from hfv.errors import BadInput, IllegalDesign, Where, within, wrong_type
from hfv.model.state import State


class Scenario:
    """A table, its sides and the rules that they play under. Make one with `load_scenario`."""

    def __init__(self, plan: Plan, book: Rulebook, source: str, start: State | None = None) -> None:
        self.plan = plan
        self.book = book
        self.side_plans = {side.name: side for side in plan.sides}
        self.terrain = lay_out(plan, source, book.numbers)
        self.start = start or deploy(plan, book, self.terrain, source)
        self.victory = victory_of(plan, book, self.start.units, source)
        self.allies = {goal.side: goal.allies for goal in self.victory.goals}

    def __reduce__(self) -> tuple[object, tuple[object, ...]]:
        # A worker lays the terrain out afresh, rather than be sent it with all its look-up tables.
        return Scenario, (self.plan, self.book, self.name, self.start)

    @property
    def name(self) -> str:
        return self.plan.name

    @property
    def description(self) -> str:
        return self.plan.description

    @property
    def sides(self) -> list[str]:
        return [side.name for side in self.plan.sides]


def stock_scenarios() -> list[str]:
    """The names of the scenarios that come with hfv."""
    return list(stock_ids("scenarios"))


def load_scenario(
    name: str | Path,
    *,
    house_rules: str | Path | None = None,
    options: Mapping[str, str] | None = None,
) -> Scenario:
    """A stock scenario, or else a file."""
    if not isinstance(name, str | Path):
        raise wrong_type("scenario", "a stock name or a path", name)
    if path := file_meant(name, Path(), stock_scenarios(), stock_names("scenarios")):
        source = str(name if is_file_name(name) else path)
    else:
        source = look_up("scenario", str(name), stock_scenarios(), "", stock_names("scenarios"))
        path = DATA / "scenarios" / f"{source}.toml"
    return parse_scenario(read_toml(path), load_rulebook(house_rules), source, options, path.parent)


def parse_scenario(
    data: dict[str, Any],
    book: Rulebook,
    source: str,
    options: Mapping[str, str] | None = None,
    folder: Path | None = None,
) -> Scenario:
    """`options` win over the scenario's own. With no `folder`, it may not name design files."""
    check_format(data, FORMAT, source)
    check_kind(data, "a scenario", source)
    # Format 1 only lacks keys that have defaults, so its number is all that needs migrating.
    plan = replace(convert(data, Plan, source), format=FORMAT)
    _check_size(plan, source)
    try:
        book = with_options(book, plan.options, "")
    except BadInput as error:
        raise BadInput.at(within(source, "options"), str(error)) from None
    book = with_options(book, options or {})
    designs: dict[str, Design] = {}
    sides = [
        _checked_side(side, plan, book, within(source, "sides", number), folder, designs)
        for number, side in enumerate(plan.sides, 1)
    ]
    names = [side.name for side in sides]
    for name, times in Counter(map(slug, [*names, "draw"])).items():
        if times > 1:
            raise BadInput.at(
                within(source, "sides"), f"the name {name!r} is taken; give each side its own"
            )
    markers = tuple(
        replace(
            marker, side=look_up("side", marker.side, names, within(source, "markers", n, "side"))
        )
        if marker.side
        else marker
        for n, marker in enumerate(plan.markers, 1)
    )
    at_limit = look_up(
        "side", plan.at_turn_limit, [*names, "draw"], within(source, "at-turn-limit")
    )
    plan = replace(plan, sides=with_own_names(sides), markers=markers, at_turn_limit=at_limit)
    warn_of_idle_terms(plan, source)
    return Scenario(plan, book, source)


def _check_size(plan: Plan, source: str) -> None:
    units = sum(len(side.units) for side in plan.sides)
    if units > MAX_UNITS:
        raise BadInput.at(within(source, "sides"), f"{units} units; the limit is {MAX_UNITS}")
    pieces = len(plan.areas) + len(plan.terrain) + len(plan.markers)
    if pieces > MAX_TERRAIN:
        raise BadInput.at(
            within(source, "terrain"),
            f"{pieces:,} areas, pieces and markers; the limit is {MAX_TERRAIN:,}",
        )


def _checked_side(
    side: SidePlan,
    plan: Plan,
    book: Rulebook,
    where: Where,
    folder: Path | None,
    designs: dict[str, Design],
) -> SidePlan:
    check_goal(side, plan, where)
    units, cost = [], 0
    for number, unit in enumerate(side.units, 1):
        unit = placed(unit, plan, within(where, "units", number))
        place = within(where, "units", number, "design")
        design = _design_of(unit, book, place, folder, designs)
        cost += require_legal(design, book, place).cost
        units.append(replace(unit, design=replace(design, skill=unit.skill or design.skill)))
    if side.budget is not None and cost > side.budget:
        # No unit costs so little, so it was most likely typed as 300.000.
        hint = f"; for ${side.budget:,},000 write {side.budget}000" * (0 < side.budget < 1000)
        raise IllegalDesign.at(
            within(where, "budget"),
            f"the side costs ${cost:,}, over its ${side.budget:,}" + hint,
            "design-payload",
        )
    return replace(side, units=tuple(units))


def _design_of(
    unit: UnitPlan, book: Rulebook, where: Where, folder: Path | None, designs: dict[str, Design]
) -> Design:
    if isinstance(unit.design, Design):
        return spelt_out(unit.design, book, where)
    if unit.design not in designs:
        if folder and (path := design_file(unit.design, book, folder)):
            try:
                designs[unit.design] = load_design(path, book)
            except BadInput as error:
                raise BadInput.at(where, str(error)) from None
        elif is_file_name(unit.design):
            raise BadInput.at(where, "other files cannot be read here; write the design out")
        else:
            designs[unit.design] = load_design(unit.design, book, where)
    return designs[unit.design]


def with_own_names(sides: list[SidePlan]) -> tuple[SidePlan, ...]:
    """Give every unit a name of its own, numbering those that would share one.

    Names are looked up whatever their case, so Bob and bob count as one.
    """

    def wanted(unit: UnitPlan) -> str:
        assert isinstance(unit.design, Design)
        return unit.name or unit.design.name

    wanted_by = Counter(slug(wanted(unit)) for side in sides for unit in side.units)
    taken = set(wanted_by)

    def named(unit: UnitPlan) -> UnitPlan:
        name = stem = wanted(unit)
        number = 0
        while wanted_by[slug(stem)] > 1 and slug(name) in taken:
            number += 1
            name = f"{stem[:76]} {number}"
        taken.add(slug(name))
        return replace(unit, name=name)

    return tuple(replace(side, units=tuple(map(named, side.units))) for side in sides)
