"""Spare parts: their names and prices, and selling them."""

from collections.abc import Iterable

from msgspec.structs import replace

from hfv.campaign.facts import Sold
from hfv.campaign.state import Campaign, Refused
from hfv.campaign.steps import Sell
from hfv.campaign.team import MOST_PARTS, Part
from hfv.catalogue.die_text import capital
from hfv.catalogue.rulebook import Rulebook
from hfv.model.design import Fitting
from hfv.model.wear import WeaponWear

TURRET = Part(kind="turret", item="turret")


def weapon_part(fitting: Fitting, wear: WeaponWear) -> Part:
    """A weapon keeps its load and its faults wherever it goes."""
    return Part(
        kind="weapon",
        item=fitting.weapon,
        ammunition=fitting.ammunition,
        double_load=fitting.double_load,
        wear=wear,
    )


def is_gone(wear: WeaponWear) -> bool:
    return wear.destroyed or wear.lost


def weapon_faults(wear: WeaponWear) -> list[str]:
    """The criticals that can be repaired."""
    return ["damaged"] * wear.damaged + ["link cut"] * wear.disabled


def part_name(part: Part, book: Rulebook) -> str:
    return "Turret" if part.kind == "turret" else capital(book.name_of(part.item))


def part_detail(part: Part, book: Rulebook) -> str:
    """Such as "damaged, 3 of 8 shots"."""
    if part.kind != "weapon":
        return f"from a {book.chassis[part.made_for].name}" if part.made_for else ""
    shots = book.weapons[part.item].shots * (2 if part.double_load else 1)
    said = weapon_faults(part.wear)
    said += [book.rounds[part.ammunition].name] if part.ammunition else []
    said += [f"{shots - part.wear.spent} of {shots} shots"] if shots else []
    return ", ".join(said)


def part_price(part: Part, book: Rulebook) -> int:
    """New, and with no special load."""
    if part.kind == "system":
        price = book.systems[part.item].price_on(book.chassis[part.made_for])
        return price.cost if price else 0
    return book.numbers.turret_cost if part.kind == "turret" else book.weapons[part.item].cost


def stored(campaign: Campaign, added: Iterable[Part], taken: Iterable[Part] = ()) -> Campaign:
    """With some parts put in the store, and some taken from it."""
    first = 1 + max((part.id for part in campaign.store), default=0)
    gone = {part.id for part in taken}
    store = [part for part in campaign.store if part.id not in gone]
    store += [replace(part, id=id) for id, part in enumerate(added, first)]
    if len(store) > MOST_PARTS:
        raise Refused(f"The store holds at most {MOST_PARTS} parts. Sell some first.")
    return replace(campaign, store=tuple(store))


def _resale_percent(die: int, book: Rulebook) -> int:
    # No rule set may let a team make money by buying and selling.
    return min(100, book.numbers.resale_percent + die * book.numbers.resale_die_percent)


def resale_range(part: Part, book: Rulebook) -> tuple[int, int] | None:
    """The least and the most that it may fetch, if anyone would buy it."""
    if part.kind == "system":
        return None
    price = part_price(part, book)
    return price * _resale_percent(1, book) // 100, price * _resale_percent(6, book) // 100


def sell(campaign: Campaign, step: Sell) -> Campaign:
    part, book = campaign.part(step.part), campaign.book
    if not resale_range(part, book):
        raise Refused("Only weapons and turrets can be sold.")
    sales = (each for each in campaign.facts if isinstance(each, Sold))
    alike = sum(each.round == campaign.round and each.item == part.item for each in sales)
    die = campaign.dice(f"resale/{part.item}/{alike}").d6("resale")
    name, percent = part_name(part, book), _resale_percent(die, book)
    amount = part_price(part, book) * percent // 100
    fact = Sold(
        round=campaign.round, item=part.item, name=name, die=die, percent=percent, amount=amount
    )
    reason = f"Sold: {name}, at {percent}%"
    return stored(campaign, (), [part]).receiving(amount, "sales", reason).noting(fact)
