"""A unit's armour, systems and rounds in words, for its record sheet and for a supplement."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from hfv.catalogue.bill import load_of
from hfv.catalogue.designs import Design
from hfv.catalogue.die_text import capital, listed
from hfv.catalogue.equipment_text import hit_effects_in_words
from hfv.catalogue.rulebook import Rulebook, stock_rulebook
from hfv.catalogue.system_text import system_text
from hfv.model.effects import Effect
from hfv.model.equipment import Armament
from hfv.model.unit import Unit
from hfv.printing.marks import CHART_FIGURES, CHART_KEYS, mark
from hfv.rules.damage.armour import armour_at

Note = tuple[str, str]  # a name, and sentences about it


class Armour(Struct, frozen=True):
    where: str  # a zone, or a location that a rule set adds
    steel: int
    plastic: int

    @property
    def total(self) -> int:
        return self.steel + self.plastic

    def made_of(self) -> str:
        points = {"steel": self.steel, "plastic": self.plastic}
        return " + ".join(f"{n} {material}" for material, n in points.items() if n) or "none"


def armour_of(unit: Unit) -> list[Armour]:
    """By facing or location, or nothing if it is just the chassis's all round."""
    found: dict[str, Armour] = {}
    stock = stock_rulebook().profiles[unit.kind].places
    for where, place in unit.profile.places.items():
        # A location that a rule set adds shares a zone's plating, and may still differ from it.
        name = where if where not in stock else place.zone
        found[name] = Armour(name, *armour_at(unit, where))
    if all((each.steel, each.plastic) == (unit.armour, 0) for each in found.values()):
        return []
    return sorted(found.values(), key=lambda each: each.where != "body")


def ammunition_of(armament: Armament, book: Rulebook) -> str:
    """The name of its special round, if it has one."""
    id = armament.ammunition
    return book.rounds[id].name + mark(book, f"rounds.{id}") if id else ""


def on_a_hit(effects: Sequence[Effect], book: Rulebook) -> str:
    return f"A hit brings this on its target: {hit_effects_in_words(effects, book)}."


def notes_on(unit: Unit, design: Design, book: Rulebook) -> list[Note]:
    """What its figures alone do not say."""
    return [*_systems(unit, book), *_weapon_effects(unit, book), *_performance(design, book)]


def _systems(unit: Unit, book: Rulebook) -> Iterator[Note]:
    for system in unit.design.systems:
        yield capital(system.name) + mark(book, f"systems.{system.id}"), system_text(system, book)


def _weapon_effects(unit: Unit, book: Rulebook) -> Iterator[Note]:
    """What a hit brings besides its damage."""
    for weapon, id in dict.fromkeys((each.weapon, each.ammunition) for each in unit.weapons):
        if weapon.effects:
            name = weapon.name + (f", {book.rounds[id].name}" if id else "")
            name += mark(book, f"weapons.{weapon.id}.effects", f"rounds.{id}.effects")
            yield capital(name), on_a_hit(weapon.effects, book)


def _performance(design: Design, book: Rulebook) -> Iterator[Note]:
    load = load_of(design, book)
    if load.band == "normal":
        return
    figures = {"mph": load.max_speed, "acceleration": load.acceleration, "handling": load.handling}
    said = listed([f"{by:+} {figure}" for figure, by in figures.items() if by]) or "no change"
    keys = (
        f"numbers.{CHART_KEYS[load.band]}-{key}" for key in ("percent", *CHART_FIGURES.values())
    )
    name = "Light load" if load.band == "light" else "Overloaded"
    yield name + mark(book, *keys), f"{capital(said)}, by the performance chart (a house rule)."
