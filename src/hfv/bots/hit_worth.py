"""What a hit is worth by where it lands, for uneven armour, systems and rule sets.

The points come from exact odds. A critical is worth CRITICAL_WORTH, scaled by how much worse or
milder the rule set and the target's systems make it. So whatever changes neither changes no choice.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Final

from msgspec.structs import astuple, replace

from hfv.bots.severity import STURDY, Dummy, as_it_stands, as_usual, mean_severity, working_guns
from hfv.catalogue.rulebook import Options, Rulebook, stock_rulebook
from hfv.model.causes import HitCause
from hfv.model.equipment import Weapon
from hfv.model.facts import Hit, Protection
from hfv.model.unit import AsBuilt, Unit, new_unit
from hfv.odds.plain import exact_odds
from hfv.rules.damage.criticals import critical
from hfv.rules.damage.locations import locate
from hfv.rules.damage.taking_hits import damage_roll, landing, take_hits
from hfv.rules.moving.hazards import hazard_rolls
from hfv.rules.umpire import Umpire

CRITICAL_WORTH: Final = 3  # in points of damage
CRITICAL_CHANCE: Final = 1 / 6  # roughly, for choosing between places that are otherwise alike
USUAL_DAMAGE: Final = 5
USUAL_FACINGS: Final = ("front", "left", "rear", "right")
ABOVE_COVER: Final = "above-cover"  # a place: anywhere that is not hidden with the legs
WEAKER: Final = 1.05  # than the rest, for a place to be worth a thought
MOST_KEPT: Final = 50_000  # results; a server meets new designs for as long as it runs

Landing = tuple[str, Protection | None]


def _damage_rules(book: Rulebook) -> object:
    """As plain values, since a table or a profile is equal only to itself."""
    tables = {id: astuple(replace(table, modifiable=False)) for id, table in book.tables.items()}
    profiles = {id: astuple(profile) for id, profile in book.profiles.items()}
    return tables, book.criticals, profiles, astuple(book.numbers)


def _alters_damage(book: Rulebook) -> bool:
    """Its tables, criticals, locations or numbers are not the stock ones."""
    return _damage_rules(book) != _damage_rules(stock_rulebook())


@lru_cache(maxsize=4096)
def _critical_severity(book: Rulebook, dummy: Dummy, where: str, cause: HitCause) -> float:
    def harm(ump: Umpire, unit: Unit) -> None:
        if hazards := critical(ump, unit, where, USUAL_DAMAGE, cause):
            hazard_rolls(ump, unit, hazards)

    return mean_severity(book, dummy, harm)


@lru_cache(maxsize=4096)
def _effects_severity(book: Rulebook, dummy: Dummy, hit: Hit) -> float:
    """What its effects add to a hit."""
    plain = replace(hit, effects=())
    with_them = mean_severity(book, dummy, lambda ump, unit: take_hits(ump, unit, hit))
    return with_them - mean_severity(book, dummy, lambda ump, unit: take_hits(ump, unit, plain))


@lru_cache(maxsize=16)
def _stock_under(options: Options) -> Rulebook:
    return replace(stock_rulebook(), options=options)


def _stock_beside(book: Rulebook) -> Rulebook:
    """The stock rules, able to take this rulebook's units. Most rulebooks share one."""
    stock = _stock_under(book.options)
    same = book.hard_points == stock.hard_points
    return stock if same else replace(stock, hard_points=book.hard_points)


def _hit_of(weapon: Weapon, where: str) -> Hit:
    return Hit(weapon.damage, where, False, weapon.armour_piercing, "shot", weapon.effects)


class HitWorth:
    """Each result depends on its key alone, so that a seed repeats whatever was played before."""

    def __init__(self, book: Rulebook) -> None:
        self._book = book
        self._stock = _stock_beside(book)
        self.altered = _alters_damage(book)
        self._worths: dict[tuple[object, ...], float] = {}
        self._places: dict[tuple[object, ...], list[str]] = {}
        hfv = new_unit(book.profiles["hfv"], AsBuilt())
        odds = exact_odds(book, lambda ump: locate(ump, hfv, "anywhere"))
        self._high = {
            place: share for place, share in odds.items() if not hfv.profile.is_low(place)
        }
        self.high_share = float(sum(self._high.values()))  # of hits, which land above the legs

    def on_bare_armour(self, damage: int, piercing: bool, target: Unit) -> float:
        dummy = new_unit(target.profile, AsBuilt(points=STURDY, armour=target.armour))
        return self._damage_worth(dummy, damage, piercing, None, CRITICAL_WORTH)

    def of_shot(self, weapon: Weapon, target: Unit, where: str) -> float:
        return self.of_hit(_hit_of(weapon, where), target)

    def of_hit(self, hit: Hit, target: Unit) -> float:
        """With no place, the hit comes from any side, on the target as it usually stands."""
        dummy = as_it_stands(target) if hit.effects and hit.where else None
        key = hit, target.kind, target.design, target.crew, target.armour, dummy
        worth = self._worths.get(key)
        if worth is None:
            if len(self._worths) >= MOST_KEPT:
                self._worths.clear()
            worth = self._worths[key] = self._of_hit(hit, target, dummy)
        return worth

    def _of_hit(self, hit: Hit, target: Unit, dummy: Dummy | None) -> float:
        if not target.profile.vehicle:
            return self.on_bare_armour(hit.damage, hit.armour_piercing, target)
        usual, worth = as_usual(target, self._book), 0.0
        unit = usual.unit(self._book)
        unit.armour = target.armour
        for (where, extra), share in self._landings(hit, unit).items():
            critical_worth = CRITICAL_WORTH * self._critical_scale(usual, where, hit.cause)
            here = self._damage_worth(unit, hit.damage, hit.armour_piercing, extra, critical_worth)
            if hit.effects:
                here += _effects_severity(self._book, dummy or usual, replace(hit, where=where))
            worth += share * here
        # Rounded, so that places which are alike tie.
        return round(max(0.0, worth), 9)

    def _landings(self, hit: Hit, unit: Unit) -> dict[Landing, float]:
        shares = {hit.where: 1.0}
        if hit.where == ABOVE_COVER:
            shares = {place: float(share) / self.high_share for place, share in self._high.items()}
        elif not hit.where:
            places = ("anywhere",) if unit.profile.legs else USUAL_FACINGS
            shares = {place: 1 / len(places) for place in places}
        found: dict[Landing, float] = {}
        for place, share in shares.items():
            for spot, chance in self._landing_odds(replace(hit, where=place), unit):
                found[spot] = found.get(spot, 0.0) + share * chance
        return found

    def _landing_odds(self, hit: Hit, unit: Unit) -> list[tuple[Landing, float]]:
        odds = exact_odds(self._book, lambda ump: landing(ump, unit, hit))
        return [(spot, float(chance)) for spot, chance in odds.items()]

    def _damage_worth(
        self, unit: Unit, damage: int, piercing: bool, extra: Protection | None, critical: float
    ) -> float:
        def run(ump: Umpire) -> float:
            dummy = replace(unit)
            is_critical = damage_roll(ump, dummy, damage, piercing, extra)
            return STURDY - dummy.points + critical * is_critical

        odds = exact_odds(self._book, run)
        return float(sum([Fraction(worth) * chance for worth, chance in odds.items()]))

    def _critical_scale(self, dummy: Dummy, where: str, cause: HitCause) -> float:
        """Beside a stock critical there, or on the body if the location is a rule set's own."""
        systems = dummy.design.systems
        guards = tuple([each for each in systems if any(effect.save for effect in each.effects)])
        if not self.altered and not guards:
            return 1.0
        # Only the saves differ, so that designs on one chassis share their trials.
        design = replace(dummy.design, plating=(), systems=(), modifiers=())
        own = dummy._replace(design=replace(design, systems=guards))
        stock = self._stock
        added = where not in stock.profiles[dummy.kind].places and dummy.kind == "hfv"
        usual = _critical_severity(
            stock, dummy._replace(design=design), "body" if added else where, "other"
        )
        mine = _critical_severity(self._book, own, where, cause if guards else "other")
        return mine / usual if usual > 0 else 1.0

    def shares_by_facing(
        self, weapon: Weapon, target: Unit, facings: Sequence[str]
    ) -> dict[str, float]:
        """What the armour on each facing lets through, beside the mean. Effects are left out."""
        hit = replace(_hit_of(weapon, ""), effects=())
        mean = self.of_hit(hit, target) or 1.0
        return {each: self.of_hit(replace(hit, where=each), target) / mean for each in facings}

    def weak_places(self, weapon: Weapon, hfv: Unit, legs_in_cover: bool) -> list[str]:
        """The one that is most worth aiming at, if it is clearly better than chance."""
        dummy = as_it_stands(hfv) if weapon.effects else None
        key = weapon, hfv.design, hfv.crew, hfv.armour, legs_in_cover, dummy, *_spent(hfv)
        places = self._places.get(key)
        if places is None:
            if len(self._places) >= MOST_KEPT:
                self._places.clear()
            worths = self._by_location(weapon, hfv, legs_in_cover)
            best = max(worths, key=lambda place: worths[place])
            usual = self.of_shot(weapon, hfv, ABOVE_COVER if legs_in_cover else "anywhere")
            places = self._places[key] = [best] if worths[best] > WEAKER * usual else []
        return places

    def best_place(self, weapon: Weapon, hfv: Unit, legs_in_cover: bool) -> str:
        """For a firer that aims at no cost, and so can think of what a critical would break."""
        worths, spent = self._by_location(weapon, hfv, legs_in_cover), _spent(hfv)
        dummy = as_usual(hfv, self._book)._replace(guns=working_guns(hfv))
        for place in worths:
            if place not in spent:
                severity = _critical_severity(self._book, dummy, place, "shot")
                worths[place] += CRITICAL_CHANCE * severity
        return max(worths, key=lambda place: worths[place])

    def _by_location(self, weapon: Weapon, hfv: Unit, legs_in_cover: bool) -> dict[str, float]:
        """Limbs that are still whole come first, and so win a tie."""
        profile, spent = hfv.profile, _spent(hfv)
        places = [e for e in profile.locations() if not (legs_in_cover and profile.is_low(e))]
        places.sort(key=lambda place: place in spent)
        return {place: self.of_shot(weapon, hfv, place) for place in places}


def _spent(hfv: Unit) -> list[str]:
    """Limbs on which a critical has little left to break."""
    legs = [f"{side}-leg" for side in hfv.destroyed_legs]
    return legs + [f"{side}-arm" for side in hfv.locked_arms]
