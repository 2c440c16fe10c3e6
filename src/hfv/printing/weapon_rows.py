"""The weapons on a record sheet: figures, arcs, shots and faults."""

from typing import Final

from hfv.catalogue.die_text import capital, words
from hfv.catalogue.rulebook import Rulebook, stock_rulebook
from hfv.model.box import CM, SPACE
from hfv.model.equipment import Armament
from hfv.model.unit import Unit
from hfv.printing.armament import Cover, cover_of, how_carried, marked_figures
from hfv.printing.forms import EDGE, cross_off, section, tick
from hfv.printing.marks import MARK, entry_mark, mark
from hfv.printing.outfit import ammunition_of
from hfv.printing.paper import BLACK, GREY, TINT, WIDTH, Paper
from hfv.rules.characteristics import is_vehicle

SHOT: Final = 3.4  # an ammunition box
SHOTS_IN_A_ROW: Final = 12
ROW: Final = 9


def draw_weapons(paper: Paper, unit: Unit, book: Rulebook) -> None:
    if not unit.weapons:
        section(paper, "Weapons", "None.", 0)
        return
    bonus = "mount and systems" if unit.design.systems else "any mount bonus"
    advice = f"Range is in spaces of {SPACE // CM} cm. To hit is accuracy with {bonus}."
    if unit.profile.legs:
        advice += " Massive weapons and most arcs are house rules."
    section(paper, "Weapons", advice)
    doubled = any(armament.double_load for armament in unit.weapons)
    heads = {"Mount": 0.0, "Weapon": 24, "Damage": 60, "To hit": 74, "Range": 85, "Arc": 96}
    heads["Ammunition" + " (2nd load shaded)" * doubled] = 127.5
    for head, x in (heads | ({"Criticals": 171} if is_vehicle(unit) else {})).items():
        paper.text(x, paper.y + 2, head, 7)
    paper.y += 3
    for armament in unit.weapons:
        _weapon(paper, unit, armament, book)


def _weapon(paper: Paper, unit: Unit, armament: Armament, book: Rulebook) -> None:
    weapon, cover = armament.weapon, cover_of(unit, armament, book.numbers)
    figures, least = marked_figures(unit, armament, book), paper.spaced(ROW)
    rows = -(-weapon.shots // SHOTS_IN_A_ROW)
    height = max(least, rows * SHOT + (0.4 if rows <= 2 else 2))
    paper.make_room(height)
    y, middle = paper.y, paper.y + height / 2
    paper.line((EDGE, y), (WIDTH - EDGE, y), ink=GREY)
    mount = capital(words(armament.mount)) + mark(book, f"mounts.{armament.mount}")
    paper.fit(0, y, 23, height, ", ".join(filter(None, [mount, how_carried(unit, armament)])), 8)
    name = capital(weapon.name) + entry_mark(book, "weapons", weapon.id, "name")
    link = f"linked: {words(armament.link)}" * bool(armament.link)
    if beneath := ", ".join(filter(None, [ammunition_of(armament, book), link])):
        paper.fit(24, middle - least / 2 + 0.2, 35, least - 3.6, name, 8.5, bold=True)
        paper.fit(24, middle + least / 2 - 3.5, 35, 3.2, beneath, 7)
    else:
        paper.fit(24, y, 35, height, name, 8.5, bold=True)
    paper.fit(60, y, 13, height, figures.damage, 8.5)
    paper.fit(74, y, 10.5, height, figures.to_hit, 8.5)
    paper.fit(85, y, 10, height, figures.range, 8.5)
    _cover(paper, 100, middle, least * 0.42, cover)
    usual = cover_of(unit, armament, stock_rulebook().numbers)
    paper.fit(105.5, y, 21, height, cover.text + MARK * (cover != usual), 7.5)
    if weapon.laser:
        unlimited = "Unlimited; one shot a turn" + MARK * figures.shots.endswith(MARK)
        paper.fit(127.5, y, 41, height, unlimited, 7.5)
    else:
        _shots(paper, armament, 127.5, middle - rows / 2 * SHOT)
        if figures.shots.endswith(MARK):
            paper.text(127.9 + SHOT * min(weapon.shots, SHOTS_IN_A_ROW), middle + 1, MARK, 8.5)
    states = {"damaged": armament.damaged, "jammed": armament.jammed, "out": armament.out_of_action}
    step = least * 0.3
    for number, state in enumerate(states if is_vehicle(unit) else ()):
        top = middle + (number - 1.45) * step
        tick(paper, 171, top, state, step * 2.4, step - 0.5, states[state])
    paper.y += height


def _shots(paper: Paper, armament: Armament, x: float, y: float) -> None:
    """Those that are spent are crossed off."""
    for shot in range(armament.weapon.shots):
        row, column = divmod(shot, SHOTS_IN_A_ROW)
        second = armament.double_load and 2 * shot >= armament.weapon.shots
        square = x + column * SHOT, y + row * SHOT, SHOT, SHOT
        paper.box(*square, fill=TINT if second else None)
        if shot < armament.weapon.shots - armament.shots:
            cross_off(paper, *square)


def _cover(paper: Paper, x: float, y: float, radius: float, cover: Cover) -> None:
    paper.sector((x, y), radius, -180, 180)
    if cover.shape == "arc":
        paper.sector((x, y), radius, cover.start, cover.end, GREY)
    else:
        paper.box(x - 0.8, y - radius * (cover.shape == "corridor"), 1.6, radius, fill=GREY)
    paper.shape([(x, y - 1.2), (x + 0.9, y + 0.8), (x - 0.9, y + 0.8)], 0, BLACK)
