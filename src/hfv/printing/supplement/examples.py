"""Example designs: choosing some when none are named, and a card for each."""

from functools import cache
from typing import Final

from msgspec.structs import astuple

from hfv.art.template import SideLook
from hfv.catalogue.construction import check_design
from hfv.catalogue.designs import Design, build_unit, stock_design, stock_design_names
from hfv.catalogue.die_text import capital, words
from hfv.catalogue.house_changes import changed_keys
from hfv.catalogue.rulebook import Rulebook, stock_rulebook
from hfv.model.equipment import Armament
from hfv.model.unit import Unit
from hfv.printing.armament import marked_figures
from hfv.printing.marks import MARK, entry_mark, stock_rules_for
from hfv.printing.outfit import ammunition_of, armour_of, notes_on
from hfv.printing.paper import Block, Paper, stacked
from hfv.printing.supplement.parts import Column, Figure, Row, beside_picture, strips, table
from hfv.printing.supplement.typesetting import (
    ASIDE,
    BODY,
    CELL,
    CHANGED,
    LEAD_IN,
    RUST,
    Style,
    gap,
    lines,
)
from hfv.rules import characteristics as current

MOST_UNASKED: Final = 3
PICTURE: Final = 44
PRICE: Final = 46


@cache
def _stock_designs() -> list[Design]:
    return [stock_design(name, stock_rulebook()) for name in stock_design_names()]


def touched_designs(book: Rulebook) -> list[Design]:
    """The stock designs that the changes touch most, if they are still legal."""
    stock, changed, touched = stock_rulebook(), changed_keys(book), []
    for design in _stock_designs():
        parts = {f"chassis.{design.chassis}", *(f"systems.{id}" for id in design.systems)}
        for fitting in design.weapons:
            parts |= {f"weapons.{fitting.weapon}", f"rounds.{fitting.ammunition}"}
        verdict = check_design(design, book)
        if not verdict.valid:
            continue
        count = len(parts & changed) + (verdict.cost != check_design(design, stock).cost)
        count += build_unit(design, book).design != build_unit(design, stock).design
        if count:
            touched.append((book.profile_of(design.chassis).legs, count, design))
    touched.sort(key=lambda each: each[:2], reverse=True)
    return [design for *_, design in touched[:MOST_UNASKED]]


def _figures(unit: Unit) -> dict[str, int]:
    if unit.profile.on_foot:
        return {"CON": unit.points, "Armour": unit.armour, "Skill": unit.skill}
    return {
        "Damage": unit.points,
        "Armour": unit.armour,
        "Max mph": current.top_speed(unit),
        "Acceleration": current.acceleration(unit),
        "Braking": current.braking(unit),
        "Handling": current.handling(unit),
        "Skill": unit.skill,
    }


def design_item(
    paper: Paper, design: Design, look: SideLook, book: Rulebook, width: float
) -> list[Block]:
    unit, verdict = build_unit(design, book), check_design(design, book)
    stock = stock_rules_for(design, book)
    room = width - PICTURE - 4
    chassis = book.chassis[design.chassis].name + entry_mark(
        book, "chassis", design.chassis, "name"
    )
    load = f"{chassis}, carrying {verdict.weight:,} of {verdict.payload:,}."
    if design in _stock_designs():
        load = f"A stock design. {load}"
    cost = f"${verdict.cost:,}"
    if stock and (usual_cost := check_design(design, stock).cost) != verdict.cost:
        load += f" It costs ${usual_cost:,} under the stock rules."
        cost += MARK
    name = stacked(lines(paper, room - PRICE, (design.name, Style("slanted", 15))))
    price = (cost, Style("bold", 12, RUST))
    _, draw_price = stacked(lines(paper, room, price, align="right"))

    def title(x: float, y: float) -> None:
        name[1](x, y)
        draw_price(x, y + 1)

    blocks = [(name[0], title), *lines(paper, room, (load, ASIDE)), gap(1.5)]
    if design.description:
        blocks += [*lines(paper, room, (design.description, BODY)), gap(1.5)]
    now = _figures(unit)
    usual = _figures(build_unit(design, stock)) if stock else now
    figures = [Figure(key, str(n), str(usual[key]) * (usual[key] != n)) for key, n in now.items()]
    blocks += [*strips(paper, room, figures), gap(1)]
    if unit.weapons:
        columns = [Column("Mount", 27), Column("Weapon"), Column("Damage", 24, "centre")]
        columns += [Column(head, 12.5, "centre") for head in ("To hit", "Range", "Shots")]
        blocks += table(paper, room, columns, [_weapon(unit, each, book) for each in unit.weapons])
    notes = notes_on(unit, design, book)
    if armour := armour_of(unit):
        listed = "; ".join(f"{words(each.where)} {each.made_of()}" for each in armour)
        notes.insert(0, ("Armour", f"{capital(listed)}."))
    for lead, text in notes:
        blocks += [
            gap(0.5),
            *lines(paper, room, (f"{lead}:", LEAD_IN), (text, Style("serif", 9.5))),
        ]
    return [*beside_picture(paper, unit, look, PICTURE, blocks), gap(2)]


def _weapon(unit: Unit, armament: Armament, book: Rulebook) -> Row:
    weapon = armament.weapon
    name = [capital(weapon.name) + entry_mark(book, "weapons", weapon.id, "name")]
    name += [ammunition_of(armament, book), "double load" * armament.double_load]
    name.append("linked" * bool(armament.link))
    mount = capital(words(armament.mount)) + ", rear" * armament.rear
    figures = astuple(marked_figures(unit, armament, book))
    cells = ((each, CHANGED if each.endswith(MARK) else CELL) for each in figures)
    return Row([(mount, CELL), (", ".join(filter(None, name)), CELL), *cells])
