"""The note under a rule that says what a rule set has changed in it."""

import re
from collections.abc import Iterator

from hfv.catalogue.dice_listings import DiceListings
from hfv.catalogue.die_text import title_of, uncapital
from hfv.catalogue.effect_text import name_of
from hfv.catalogue.equipment_listings import Entries
from hfv.catalogue.numbers import Number, known_numbers
from hfv.catalogue.rule_entry import Rule, Ruling
from hfv.catalogue.rulebook import stock_rulebook


def yours(names: list[str]) -> Ruling:
    listed = "; ".join(dict.fromkeys(names)).replace("`", "'")
    return Ruling("house", f"Your house rules set these: {listed}.")


def notes_of_changes(rule: Rule, entries: Entries, shown: DiceListings) -> Iterator[Ruling]:
    """Without these a player's own figure would pass for the article's or the book's."""
    for id in rule.criticals:
        critical = shown.book.criticals[id]
        if critical.source == "house" and id not in shown.criticals:
            name = name_of(critical)
            yield Ruling("house", f'In your house rules, "{name}" means: {shown.critical(id)}.')
    if changed := list(_changes(rule, entries, shown)):
        yield yours(changed)


def _changes(rule: Rule, entries: Entries, shown: DiceListings) -> Iterator[str]:
    """The names of whatever this rule shows that is not as in the stock rulebook."""
    stock = stock_rulebook()
    cells = (cell for row in rule.table for cell in row)
    words = " ".join([rule.text, *(ruling.text for ruling in rule.rulings), *cells])
    named = {name.replace("_", "-") for name in re.findall(r"\{(\w+)", words)} | {*shown.tables}
    for key, number in known_numbers().items():
        shows = key in named or _follows(rule, number, shown)
        value = number.value_in(shown.book.numbers)
        if shows and value != number.stock and key != "hit-location":  # its table is named below
            yield uncapital(f"{number.label} {number.said(value)}")
    lists = (stock.chassis, stock.weapons, stock.systems, stock.rounds, stock.armour)
    yield from (each.name for each in entries if each not in (old.get(each.id) for old in lists))
    for id in re.findall(r"\{system\[([\w-]+)", words):
        if shown.book.systems[id] != stock.systems[id]:
            yield shown.book.systems[id].name
    for id in re.findall(r"mounts[:[]([\w-]+)", f"{words} {rule.lists}"):
        if shown.book.hard_points.get(id, stock.hard_points[id]) != stock.hard_points[id]:
            yield f"{title_of(id)} hard points"
    yield from (uncapital(table.name) for table in shown.tables.values() if table.changed)
    yield from (uncapital(each.name) for each in shown.criticals.values() if each.source == "house")


def _follows(rule: Rule, number: Number, shown: DiceListings) -> bool:
    """Whether the rule shows the table or the effect that this number is written into."""
    if at := number.effect:
        listed = rule.lists == f"modifiers:{at.which.get('modify')}"
        return listed or at.critical in rule.criticals
    return (number.row.table if number.row else number.dice) in shown.tables
