"""A card for each new or changed chassis, layout, mount, weapon, round, system or armour."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Final

from hfv.art.template import SideLook
from hfv.catalogue.designs import Design, build_unit
from hfv.catalogue.die_text import capital, listed, words
from hfv.catalogue.house_changes import Change
from hfv.catalogue.rulebook import Rulebook, stock_rulebook
from hfv.catalogue.system_text import fit_name, system_text
from hfv.printing.armament import qualities
from hfv.printing.outfit import on_a_hit
from hfv.printing.paper import Block, Paper
from hfv.printing.supplement.layout import Item
from hfv.printing.supplement.parts import (
    Cell,
    Column,
    Figure,
    Row,
    beside_picture,
    heading,
    over,
    strips,
    table,
    tag_of,
)
from hfv.printing.supplement.rule_changes import SOURCES
from hfv.printing.supplement.typesetting import ASIDE, BODY, CELL, CHANGED, LABEL, gap, lines

MOST_PICTURES: Final = 12  # chassis of a kind look much alike, and each takes time to draw
PICTURE: Final = 21

Figures = dict[str, str]  # by their labels


def _compared(now: Figures, usual: Figures | None) -> list[Figure]:
    before = usual or now
    return [
        Figure(label, value, before.get(label, "none") * (before.get(label) != value))
        for label, value in now.items()
    ]


def _said(paper: Paper, width: float, now: str, usual: str | None) -> list[Block]:
    """Sentences, and then the stock ones if they differ."""
    blocks = [gap(0.6), *lines(paper, width, (now, BODY))] if now else []
    if usual is not None and usual != now:
        blocks += lines(paper, width, (f"Was: {usual or 'nothing more.'}", ASIDE))
    return blocks


def _opening(paper: Paper, width: float, change: Change, about: str = "") -> list[Block]:
    notes = [about] * bool(about)
    notes += [
        f"Was called {each.stock_words}."
        for each in change.figures
        if each.key == "name" and each.stock
    ]
    if not change.new:
        notes.append(f"The original is from {SOURCES.get(change.source, 'hfv')}.")
    title = heading(paper, width, capital(change.name), tag_of(change))
    return [title, *lines(paper, width, (" ".join(notes), ASIDE)), gap(0.8 * bool(notes))]


def _priced_table(
    paper: Paper,
    width: float,
    heads: Sequence[str],
    now: dict[str, Figures],
    usual: dict[str, Figures],
) -> list[Block]:
    """A row for each key of either. A figure that differs has the stock one after it."""
    rows = []
    for name in now | usual:
        cells: list[Cell] = [(capital(name), CELL)]
        for head in heads[1:]:
            value, was = (each.get(name, {}).get(head, "none") for each in (now, usual))
            changed = over(paper, (value, CHANGED), (f"was {was}", LABEL), "right")
            cells.append((value, CELL) if value == was else changed)
        rows.append(Row(cells, now.get(name) != usual.get(name)))
    columns = [Column(heads[0]), *(Column(head, 25, "right") for head in heads[1:])]
    return table(paper, width, columns, rows)


def _weapon(id: str, book: Rulebook) -> tuple[Figures, str]:
    weapon = book.weapons[id]
    figures = {}
    if not weapon.lays:
        figures["Damage"] = " ".join([f"{weapon.damage:+}", *qualities(weapon)])
        figures |= {"Accuracy": f"{weapon.accuracy:+}", "Range": str(weapon.range)}
    figures["Shots"] = "1/turn" if weapon.laser else str(weapon.shots)
    figures |= {"Weight": f"{weapon.weight:,}", "Cost": f"${weapon.cost:,}"}
    said = [f"It lays {words(weapon.lays)}."] if weapon.lays else []
    if weapon.effects:
        said.append(on_a_hit(weapon.effects, book))
    if weapon.reload:
        said.append(f"A reload costs ${weapon.reload:,}.")
    if weapon.double_load_cost:
        price = f"${weapon.double_load_cost:,} and weighs {weapon.double_load_weight:,}"
        said.append(f"Room for a double load costs {price}.")
    return figures, " ".join(said)


def weapon_item(paper: Paper, change: Change, book: Rulebook, width: float) -> list[Block]:
    figures, text = _weapon(change.id, book)
    usual, was = (None, None) if change.new else _weapon(change.id, stock_rulebook())
    size = capital(words(book.weapons[change.id].size)) + " class"
    size += "".join(
        f" (was {f.stock_words})" for f in change.figures if f.key == "class" and f.stock
    )
    return [
        *_opening(paper, width, change, f"{size}."),
        *strips(paper, width, _compared(figures, usual)),
        *(_said(paper, width, text, was) if text != was else ()),
    ]


def _round(id: str, book: Rulebook) -> tuple[dict[str, Figures], str]:
    round = book.rounds[id]
    kinds = " HE" * round.he + " AP" * round.armour_piercing
    loads = {
        book.weapons[weapon].name: {
            "Damage": f"{load.damage:+}{kinds}",
            "A shot": f"${load.cost:,}",
        }
        for weapon, load in round.weapons.items()
    }
    return loads, on_a_hit(round.effects, book) if round.effects else ""


def round_item(paper: Paper, change: Change, book: Rulebook, width: float) -> list[Block]:
    loads, text = _round(change.id, book)
    usual, was = (loads, None) if change.new else _round(change.id, stock_rulebook())
    return [
        *_opening(paper, width, change),
        *_priced_table(paper, width, ("Fired from", "Damage", "A shot"), loads, usual),
        *_said(paper, width, text, was),
    ]


def _system(id: str, book: Rulebook) -> tuple[dict[str, Figures], str]:
    system = book.systems[id]
    prices = {
        fit_name(key, book): {"Cost": f"${price.cost:,}", "Weight": f"{price.weight:,}"}
        for key, price in system.fits.items()
    }
    return prices, system_text(system, book)


def system_item(paper: Paper, change: Change, book: Rulebook, width: float) -> list[Block]:
    prices, text = _system(change.id, book)
    usual, was = (prices, None) if change.new else _system(change.id, stock_rulebook())
    return [
        *_opening(paper, width, change),
        *_said(paper, width, text, was),
        gap(1.2),
        *_priced_table(paper, width, ("Fits", "Cost", "Weight"), prices, usual),
    ]


def _armour(id: str, book: Rulebook) -> Figures:
    price = book.armour[id]
    return {
        "Steel": f"${price.steel_cost:,}",
        "Steel weighs": f"{price.steel_weight:,}",
        "Plastic": f"${price.plastic_cost:,}",
        "Plastic weighs": f"{price.plastic_weight:,}",
        "Most in all": str(price.cap),
    }


def armour_item(paper: Paper, change: Change, book: Rulebook, width: float) -> list[Block]:
    usual = None if change.new else _armour(change.id, stock_rulebook())
    return [
        *_opening(paper, width, change),
        *strips(paper, width, _compared(_armour(change.id, book), usual)),
        *lines(paper, width, ("For each extra point.", ASIDE)),
    ]


def _layout(id: str, book: Rulebook) -> str:
    by_class: dict[str, list[str]] = {}
    for mount, size in book.hard_points[id].items():
        by_class.setdefault(words(size), []).append(words(mount))
    sentences = (f"Up to {size}: {listed(mounts)}." for size, mounts in by_class.items())
    return " ".join(sentences) or "It has no mounts."


def layout_item(paper: Paper, change: Change, book: Rulebook, width: float) -> list[Block]:
    users = [each.name for each in book.chassis.values() if each.hard_points == change.id]
    blocks = [heading(paper, width, f"{change.name} hard points", tag_of(change))]
    if users:
        named = users if len(users) <= 4 else [*users[:3], f"{len(users) - 3} more"]
        blocks += [*lines(paper, width, (f"Those of the {listed(named)}.", ASIDE)), gap(1)]
    if change.new:
        return blocks + _said(paper, width, _layout(change.id, book), None)
    now = {each.label: {"Largest class": each.words} for each in change.figures}
    usual = {each.label: {"Largest class": each.stock_words or "none"} for each in change.figures}
    return blocks + _priced_table(paper, width, ("Mount", "Largest class"), now, usual)


def mount_item(paper: Paper, change: Change, book: Rulebook, width: float) -> list[Block]:
    mount = book.profiles["hfv"].mounts[change.id]
    text = f"On an HFV's {words(mount.location)}, with an arc of {mount.degrees}°"
    text += f" and {mount.bonus:+} to hit." if mount.bonus else "."
    if mount.rear:
        text += f" A weapon of up to {words(mount.rear)} class may face the rear."
    if mount.twin:
        text += f" It may be linked to the {words(mount.twin)} mount."
    title = heading(paper, width, f"{change.name} mount", "new", 9)
    return [title, *lines(paper, width, (text, BODY))]


def _chassis(id: str, book: Rulebook) -> tuple[Figures, Figures]:
    """What it costs and carries, and how it fights."""
    chassis = book.chassis[id]
    price = {"Cost": f"${chassis.cost:,}", "Payload": f"{chassis.payload:,}"}
    if book.profile_of(id).on_foot:
        return price, {"CON": str(chassis.damage), "Body armour": str(chassis.armour)}
    return price | {"Increments": "/".join(map(str, chassis.increments)) or "none"}, {
        "Damage": str(chassis.damage),
        "Armour": str(chassis.armour),
        "Max mph": str(chassis.max_speed),
        "Acceleration": str(chassis.acceleration),
        "Braking": str(chassis.braking),
        "Handling": str(chassis.handling),
    }


def chassis_item(
    paper: Paper, change: Change, book: Rulebook, look: SideLook | None, width: float
) -> list[Block]:
    stock, chassis = stock_rulebook(), book.chassis[change.id]
    price, figures = _chassis(change.id, book)
    usual_price, usual = (None, None) if change.new else _chassis(change.id, stock)
    room = width - PICTURE * 1.09 if look else width
    blocks = _opening(paper, room, change, f"{book.profile_of(change.id).name} chassis.")
    blocks += strips(paper, room, _compared(price, usual_price))
    if look:
        unit = build_unit(Design(name=chassis.name, chassis=chassis.id), book)
        blocks = beside_picture(paper, unit, look, PICTURE, blocks)
    blocks += strips(paper, width, _compared(figures, usual))
    if change.new or chassis.hard_points != stock.chassis[change.id].hard_points:
        was = None if change.new else _layout(stock.chassis[change.id].hard_points, stock)
        blocks += _said(paper, width, _layout(chassis.hard_points, book), was)
    return blocks


def chassis_items(
    paper: Paper, changes: Sequence[Change], book: Rulebook, look: SideLook
) -> Iterator[Item]:
    """With their layouts and mounts. A layout of a chassis's own is given on its card."""
    chassis = [change for change in changes if change.section == "chassis"]
    on_cards = {book.chassis[change.id].hard_points for change in chassis}
    for change in chassis:
        yield partial(
            chassis_item, paper, change, book, look if len(chassis) <= MOST_PICTURES else None
        )
    for change in changes:
        if change.section == "hard-points" and not (change.new and change.id in on_cards):
            yield partial(layout_item, paper, change, book)
    yield from (
        partial(mount_item, paper, each, book) for each in changes if each.section == "mounts"
    )
