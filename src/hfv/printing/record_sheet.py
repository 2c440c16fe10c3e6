"""A unit's record sheet, to be kept in pencil."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Final, NamedTuple

from hfv.art.template import SideLook
from hfv.battle.wear import own_weapons
from hfv.catalogue.construction import Verdict, check_design
from hfv.catalogue.designs import Design
from hfv.catalogue.die_text import capital, words
from hfv.catalogue.house_changes import rule_set_name
from hfv.catalogue.rulebook import Rulebook, stock_rulebook
from hfv.model.unit import Unit
from hfv.narration.conditions import conditions
from hfv.narration.faults import name_fault
from hfv.printing.critical_boxes import draw_criticals
from hfv.printing.dice_tables import falls_on, speed_bands, wear_stages
from hfv.printing.forms import EDGE, cross_off, in_rows, numbered, paragraph, run_in, section
from hfv.printing.marks import MARK, entry_mark, figure_mark, mark, stock_rules_for
from hfv.printing.outfit import armour_of, notes_on
from hfv.printing.paper import TINT, WIDTH, Paper, Rehearsal
from hfv.printing.pictures import draw_unit
from hfv.printing.sheet_rules import draw_own_rules, needed_height
from hfv.printing.weapon_rows import draw_weapons
from hfv.rules import characteristics as current
from hfv.rules.characteristics import MPH_PER_FACTOR
from hfv.rules.damage.repairs import faults

HEADING: Final = "Record sheet"
PEDESTRIAN_RULES_HEIGHT: Final = 30
WORN: Final = {"max_speed": "maximum", "acceleration": "acceleration", "handling": "handling"}
ARMOURS_IN_A_ROW: Final = 6


class Sheet(NamedTuple):
    unit: Unit
    design: Design
    crew: str = ""  # who is at the controls


def draw_record_sheets(
    paper: Paper, force: Iterable[Sheet], look: SideLook, book: Rulebook
) -> None:
    """Each vehicle starts a page. People on foot come last, and share pages and rules."""
    in_order = sorted(force, key=lambda each: each.unit.profile.on_foot)
    for number, sheet in enumerate(in_order):
        unit, height = sheet.unit, _height(paper, sheet, look, book)
        if number and unit.profile.on_foot and paper.y + 8 + height <= paper.height:
            paper.y += 8
        else:
            paper.new_page(HEADING)
        paper.tight = height > paper.height
        _record_sheet(paper, sheet, look, book)
        if not unit.profile.on_foot:
            draw_own_rules(paper, unit, book)
        paper.tight = False
    if (last := in_order[-1].unit).profile.on_foot:
        paper.make_room(PEDESTRIAN_RULES_HEIGHT)
        draw_own_rules(paper, last, book)


def starting_damage(unit: Unit, book: Rulebook) -> str:
    lost = unit.design.points - unit.points
    named = [name_fault(fault.source, book) for fault in faults(unit)]
    listed = [f"{lost} point{'s' * (lost != 1)} lost"] * (lost > 0)
    listed += [f"{name.lower()} ({detail})" if detail else name.lower() for name, detail in named]
    return "; ".join(listed)


def _weapons_missing(unit: Unit, design: Design, book: Rulebook) -> str:
    """Lost, or left behind for want of a hand."""
    carried = zip(design.weapons, own_weapons(design, unit.weapons), strict=True)
    return "; ".join(book.name_of(fitting.weapon) for fitting, own in carried if own is None)


def _height(paper: Paper, sheet: Sheet, look: SideLook, book: Rulebook) -> float:
    """At the usual spacing, with only the rules that it must have."""
    rehearsal = Rehearsal(paper)
    _record_sheet(rehearsal, sheet, look, book)
    return rehearsal.y - paper.y + needed_height(paper, sheet.unit, book)


def _record_sheet(paper: Paper, sheet: Sheet, look: SideLook, book: Rulebook) -> None:
    unit, design = sheet.unit, sheet.design
    on_foot, verdict = unit.profile.on_foot, check_design(design, book)
    _title(paper, sheet, look, book, _price(design, verdict, book))
    _characteristics(paper, unit, verdict, book)
    _armour(paper, unit, book)
    if damage := starting_damage(unit, book):
        paper.y += 1.5
        now = f" Now: {'; '.join(state)}." if (state := conditions(unit, 1)) else ""
        paragraph(paper, f"Starts damaged: {damage}.{now} The figures allow for it.", 8, bold=True)
    if missing := _weapons_missing(unit, design, book):
        paragraph(paper, f"Goes without: {missing}.", 8, bold=True)
    if not on_foot:
        _speed_track(paper, unit, book)
    _damage_track(paper, unit, book)
    draw_weapons(paper, unit, book)
    _equipment(paper, unit, design, book)
    if not on_foot:
        draw_criticals(paper, unit, book)


def _price(design: Design, verdict: Verdict, book: Rulebook) -> str:
    stock = stock_rules_for(design, book) if rule_set_name(book) else book
    usual = stock and check_design(design, stock)
    cost = f"${verdict.cost:,}" + MARK * (not usual or usual.cost != verdict.cost)
    weight = f"{verdict.weight:,}" + MARK * bool(usual and usual.weight != verdict.weight)
    payload = f"{verdict.payload:,}" + entry_mark(book, "chassis", design.chassis, "payload")
    return f"{cost} · load {weight} of {payload}"


def _title(paper: Paper, sheet: Sheet, look: SideLook, book: Rulebook, price: str) -> None:
    unit, y = sheet.unit, paper.y
    draw_unit(paper, unit, look, (6, y + 5.6), 3.5 if unit.profile.on_foot else 1.2)
    beside = [each for each in (sheet.crew, unit.side) if each]
    paper.fit(13.5, y, 84 if beside else 114, 11, unit.name, 22, bold=True)
    for number, text in enumerate(beside):
        height = 11 / len(beside)
        paper.fit(100, y + number * height, 30, height, text, 12 - len(beside), align="right")
    chassis = book.chassis[unit.design.chassis]
    name = chassis.name + entry_mark(book, "chassis", chassis.id, "name")
    paper.fit(132, y, 58, 6, name, 12, bold=True, align="right")
    paper.fit(132, y + 6, 58, 4.5, price, 8.5, align="right")
    paper.y += 12


def _characteristics(paper: Paper, unit: Unit, verdict: Verdict, book: Rulebook) -> None:
    def marked(value: int, figure: str) -> str:
        return f"{value}{figure_mark(unit, verdict.load, figure, book)}"

    profile = unit.profile
    skill = "Pilot skill" if profile.legs else "Skill" if profile.on_foot else "Drive skill"
    armour = "Chassis armour" if armour_of(unit) else "Armour"
    figures = {armour: marked(unit.armour, "armour"), skill: str(unit.skill)}
    if not unit.profile.on_foot:
        figures |= {
            "Handling": marked(current.handling(unit), "handling"),
            "Optimum control": str(current.optimum_control(unit)),
            "Adverse control": str(current.adverse_control(unit)),
            "Maximum mph": marked(current.top_speed(unit), "max-speed"),
            "Acceleration": marked(current.acceleration(unit), "acceleration"),
            "Braking": marked(current.braking(unit), "braking"),
        }
    width, height = (WIDTH - 2 * EDGE) / 8, paper.spaced(12.5)
    for number, (name, figure) in enumerate(figures.items()):
        x = EDGE + number * width
        paper.box(x, paper.y, width, height, 0.3)
        paper.fit(x + 1, paper.y + 0.6, width - 2, 3.4, name, 7)
        # The rest of the box is for the figure after damage.
        paper.text(x + 1.2, paper.y + height * 0.84, figure, 14, bold=True)
    paper.y += height


def _armour(paper: Paper, unit: Unit, book: Rulebook) -> None:
    """Steel and plastic are given apart, since armour-piercing rounds treat them differently."""
    height = 8.4
    for row in in_rows(armour_of(unit), ARMOURS_IN_A_ROW):
        width = (WIDTH - 2 * EDGE) / len(row)
        for number, armour in enumerate(row):
            x = EDGE + number * width
            paper.box(x, paper.y, width, height, 0.3)
            paper.fit(x + 1, paper.y, 7.5, height, str(armour.total), 14, True, "centre")
            added = mark(book, f"locations.{armour.where}")
            where = words(armour.where) if added else armour.where.removesuffix("s")
            paper.fit(
                x + 9.5,
                paper.y + 0.8,
                width - 10.5,
                3.4,
                f"{capital(where)} armour{added}",
                7,
                bold=True,
            )
            paper.fit(x + 9.5, paper.y + 4.2, width - 10.5, 3.4, armour.made_of(), 7)
        paper.y += height


def _speed_track(paper: Paper, unit: Unit, book: Rulebook) -> None:
    bands, cell, left = speed_bands(current.top_speed(unit)), 6, 40
    height = paper.spaced(min(5, 29 / len(bands)))
    advice = "Keep a pencil mark on the present mph"
    advice += f", from {unit.speed}." if unit.side else "."
    if unit.profile.legs:
        dice = book.tables["fall-check"].dice_name()
        advice += f" On the right is its fall check on {dice}, at the optimum control above."
    section(paper, "Speed", advice, len(bands) * height)
    for factor, band in enumerate(bands):
        y = paper.y
        phases = {0: "does not move", 1: "phase 1"}.get(factor, f"phases 1-{factor}")
        paper.text(0, y + height / 2 + 1, f"Factor {factor}", 8, bold=True)
        paper.text(16, y + height / 2 + 1, phases, 8)
        for column, mph in enumerate(band):
            if unit.side and mph == unit.speed:
                paper.box(left + column * cell, y, cell, height, 0.7, TINT)
            numbered(paper, left + column * cell, y, cell, height, mph)
        if unit.profile.legs:
            faces = falls_on(unit, band[0], book)
            note = "Always passes" if faces == "none" else f"Falls on {faces}"
            note += MARK * (faces != falls_on(unit, band[0], stock_rulebook()))
            paper.text(left + MPH_PER_FACTOR * cell + 2, y + height / 2 + 1, note, 7.5)
        paper.y += height


def _wear(before: Unit, worn: Unit) -> str:
    changes = ((getattr(worn, key) - getattr(before, key), name) for key, name in WORN.items())
    return "Increment: " + (", ".join(f"{n} {name}" for n, name in changes if n) or "no loss")


def _damage_track(paper: Paper, unit: Unit, book: Rulebook) -> None:
    changed = entry_mark(book, "chassis", unit.design.chassis, "damage", "increments")
    if unit.profile.on_foot:
        advice = "Cross off from the left. Out cold with none left; dead below that."
        section(paper, f"CON{changed}", advice)
    else:
        advice = "An increment applies as you cross off its shaded box. With none left, a wreck."
        section(paper, f"Damage points{changed}", advice)
    # A house chassis may have hundreds of points.
    across, height = (12, paper.spaced(6)) if unit.design.points <= 60 else (20, 4.0)
    width, stages = 102 / across, pairwise(wear_stages(unit, book))
    runs = list(pairwise([unit.design.points, *unit.design.increments, 0]))
    beside = 3 + width * min(across, max(top - bottom for top, bottom in runs))
    for top, bottom in runs:
        for first in range(top, bottom, -across):
            paper.make_room(height)
            if first in unit.design.increments:
                paper.box(EDGE, paper.y, width, height, 0.6, TINT)
                wear = _wear(*next(stages)) if first <= unit.points else "Increment: applied"
                paper.fit(beside, paper.y, 85, height, wear, 8)
            for column, points in enumerate(range(first, max(bottom, first - across), -1)):
                numbered(paper, EDGE + column * width, paper.y, width, height, points)
                if points > unit.points:
                    cross_off(paper, EDGE + column * width, paper.y, width, height)
            paper.y += height


def _equipment(paper: Paper, unit: Unit, design: Design, book: Rulebook) -> None:
    if notes := notes_on(unit, design, book):
        advice = "The figures printed above allow for it. Add the rest yourself."
        section(paper, "Equipment", advice, 7)
    for name, text in notes:
        run_in(paper, f"{name}:", text, 7)
