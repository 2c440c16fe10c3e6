"""A unit's record sheet, to be kept in pencil."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Final

from hfv.art.template import SideLook
from hfv.catalogue.construction import Verdict
from hfv.catalogue.die_text import capital
from hfv.catalogue.rulebook import Rulebook
from hfv.model.box import CM, SPACE
from hfv.model.equipment import Armament
from hfv.model.unit import Unit, criticals_of
from hfv.narration.conditions import conditions
from hfv.narration.faults import name_fault
from hfv.narration.log import words
from hfv.printing.armament import Cover, cover_of, how_carried, qualities, to_hit
from hfv.printing.critical_boxes import draw_criticals
from hfv.printing.dice_tables import falls_on, speed_bands, wear_stages
from hfv.printing.forms import EDGE, cross_off, numbered, paragraph, section, tick
from hfv.printing.paper import BLACK, GREY, TINT, WIDTH, Paper
from hfv.printing.pictures import draw_unit
from hfv.printing.sheet_rules import draw_own_rules
from hfv.rules import characteristics as current
from hfv.rules.characteristics import MPH_PER_FACTOR, is_vehicle

HEADING: Final = "Record sheet"
PEDESTRIAN_HEIGHT: Final = 80
PEDESTRIAN_RULES_HEIGHT: Final = 30
WORN: Final = {"max_speed": "maximum", "acceleration": "acceleration", "handling": "handling"}

SHOT: Final = 3.4  # an ammunition box
SHOTS_IN_A_ROW: Final = 12


def draw_record_sheets(
    paper: Paper, force: Iterable[tuple[Unit, Verdict]], look: SideLook, book: Rulebook
) -> None:
    """Each vehicle starts a page. People on foot come last, and share pages and rules."""
    in_order = sorted(force, key=lambda each: each[0].profile.on_foot)
    for number, (unit, verdict) in enumerate(in_order):
        if number and unit.profile.on_foot and paper.y + PEDESTRIAN_HEIGHT <= paper.height:
            paper.y += 8
        else:
            paper.new_page(HEADING)
        _record_sheet(paper, unit, verdict, look, book)
    if (last := in_order[-1][0]).profile.on_foot:
        paper.make_room(PEDESTRIAN_RULES_HEIGHT)
        draw_own_rules(paper, last, book)


def starting_damage(unit: Unit, book: Rulebook) -> str:
    lost = unit.design.points - unit.points
    faults = [name_fault(source, book) for source in criticals_of(unit)]
    listed = [f"{lost} point{'s' * (lost != 1)} lost"] * (lost > 0)
    listed += [f"{name.lower()} ({detail})" if detail else name.lower() for name, detail in faults]
    return "; ".join(listed)


def _record_sheet(
    paper: Paper, unit: Unit, verdict: Verdict, look: SideLook, book: Rulebook
) -> None:
    on_foot = unit.profile.on_foot
    _title(paper, unit, verdict, look, book)
    _characteristics(paper, unit)
    if damage := starting_damage(unit, book):
        paper.y += 1.5
        now = f" Now: {'; '.join(state)}." if (state := conditions(unit, 1)) else ""
        paragraph(paper, f"Starts damaged: {damage}.{now} The figures allow for it.", 8, bold=True)
    if not on_foot:
        _speed_track(paper, unit, book)
    _damage_track(paper, unit, book)
    _weapons(paper, unit, book)
    if not on_foot:
        draw_criticals(paper, unit, book)
        draw_own_rules(paper, unit, book)


def _title(paper: Paper, unit: Unit, verdict: Verdict, look: SideLook, book: Rulebook) -> None:
    y = paper.y
    draw_unit(paper, unit, look, (6, y + 5.6), 3.5 if unit.profile.on_foot else 1.2)
    paper.fit(13.5, y, 84 if unit.side else 114, 11, unit.name, 22, bold=True)
    if unit.side:
        paper.fit(100, y, 30, 11, unit.side, 11, align="right")
    paper.fit(132, y, 58, 6, book.chassis[unit.design.chassis].name, 12, bold=True, align="right")
    price = f"${verdict.cost:,} · load {verdict.weight:,} of {verdict.payload:,}"
    paper.fit(132, y + 6, 58, 4.5, price, 8.5, align="right")
    paper.y += 12


def _characteristics(paper: Paper, unit: Unit) -> None:
    profile = unit.profile
    skill = "Pilot skill" if profile.legs else "Skill" if profile.on_foot else "Drive skill"
    figures = {"Armour": unit.armour, skill: unit.skill}
    if not unit.profile.on_foot:
        figures |= {
            "Handling": current.handling(unit),
            "Optimum control": current.optimum_control(unit),
            "Adverse control": current.adverse_control(unit),
            "Maximum mph": current.top_speed(unit),
            "Acceleration": current.acceleration(unit),
            "Braking": current.braking(unit),
        }
    width = (WIDTH - 2 * EDGE) / 8
    for number, (name, figure) in enumerate(figures.items()):
        x = EDGE + number * width
        paper.box(x, paper.y, width, 12.5, 0.3)
        paper.fit(x + 1, paper.y + 0.6, width - 2, 3.4, name, 7)
        # The rest of the box is for the figure after damage.
        paper.text(x + 1.2, paper.y + 10.3, str(figure), 14, bold=True)
    paper.y += 12.5


def _speed_track(paper: Paper, unit: Unit, book: Rulebook) -> None:
    bands, cell, left = speed_bands(current.top_speed(unit)), 6, 40
    height = min(5, 29 / len(bands))
    advice = "Keep a pencil mark on the present mph"
    advice += f", from {unit.speed}." if unit.side else "."
    if unit.profile.legs:
        advice += " On the right is its fall check, at the optimum control above."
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
            paper.text(left + MPH_PER_FACTOR * cell + 2, y + height / 2 + 1, note, 7.5)
        paper.y += height


def _wear(before: Unit, worn: Unit) -> str:
    changes = ((getattr(worn, key) - getattr(before, key), name) for key, name in WORN.items())
    return "Increment: " + (", ".join(f"{n} {name}" for n, name in changes if n) or "no loss")


def _damage_track(paper: Paper, unit: Unit, book: Rulebook) -> None:
    if unit.profile.on_foot:
        section(paper, "CON", "Cross off from the left. Out cold with none left; dead below that.")
    else:
        advice = "An increment applies as you cross off its shaded box. With none left, a wreck."
        section(paper, "Damage points", advice)
    # A house chassis may have hundreds of points.
    across, height = (12, 6.0) if unit.design.points <= 60 else (20, 4.0)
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


def _weapons(paper: Paper, unit: Unit, book: Rulebook) -> None:
    if not unit.weapons:
        section(paper, "Weapons", "None.", 0)
        return
    advice = f"Range is in spaces of {SPACE // CM} cm. To hit is accuracy with any mount bonus."
    if unit.profile.legs:
        advice += " Massive weapons and most arcs are our house rules."
    section(paper, "Weapons", advice)
    heads = {"Mount": 0.0, "Weapon": 24, "Damage": 60, "To hit": 74, "Range": 85, "Arc": 96}
    heads |= {"Ammunition": 127.5} | ({"Criticals": 171} if is_vehicle(unit) else {})
    for head, x in heads.items():
        paper.text(x, paper.y + 2, head, 7)
    paper.y += 3
    for armament in unit.weapons:
        _weapon(paper, unit, armament, book)


def _weapon(paper: Paper, unit: Unit, armament: Armament, book: Rulebook) -> None:
    weapon, cover = armament.weapon, cover_of(unit, armament, book.numbers)
    rows = -(-armament.shots // SHOTS_IN_A_ROW)
    height = max(9, rows * SHOT + 2)
    paper.make_room(height)
    y, middle = paper.y, paper.y + height / 2
    paper.line((EDGE, y), (WIDTH - EDGE, y), ink=GREY)
    mount = ", ".join(filter(None, [capital(words(armament.mount)), how_carried(unit, armament)]))
    paper.fit(0, y, 23, height, mount, 8)
    if armament.link:
        paper.fit(24, middle - 4.3, 35, 5.4, capital(weapon.name), 8.5, bold=True)
        paper.fit(24, middle + 1, 35, 3.2, f"linked: {words(armament.link)}", 7)
    else:
        paper.fit(24, y, 35, height, capital(weapon.name), 8.5, bold=True)
    if not weapon.lays:
        paper.fit(60, y, 13, height, " ".join([f"{weapon.damage:+}", *qualities(weapon)]), 8.5)
        paper.fit(74, y, 10.5, height, f"{to_hit(unit, armament, book):+}", 8.5)
        paper.fit(85, y, 10, height, str(weapon.range), 8.5)
    _cover(paper, 100, middle, cover)
    paper.fit(105.5, y, 21, height, cover.text, 7.5)
    if weapon.laser:
        paper.fit(127.5, y, 41, height, "Unlimited; one shot a turn", 7.5)
    else:
        for shot in range(armament.shots):
            row, column = divmod(shot, SHOTS_IN_A_ROW)
            paper.box(127.5 + column * SHOT, middle + (row - rows / 2) * SHOT, SHOT, SHOT)
    states = {"damaged": armament.damaged, "jammed": armament.jammed, "out": armament.out_of_action}
    for number, state in enumerate(states if is_vehicle(unit) else ()):
        tick(paper, 171, middle - 3.9 + 2.7 * number, state, 6.5, 2.2, states[state])
    paper.y += height


def _cover(paper: Paper, x: float, y: float, cover: Cover) -> None:
    radius = 3.8
    paper.sector((x, y), radius, -180, 180)
    if cover.shape == "arc":
        paper.sector((x, y), radius, cover.start, cover.end, GREY)
    else:
        paper.box(x - 0.8, y - radius * (cover.shape == "corridor"), 1.6, radius, fill=GREY)
    paper.shape([(x, y - 1.2), (x + 0.9, y + 0.8), (x - 0.9, y + 0.8)], 0, BLACK)
