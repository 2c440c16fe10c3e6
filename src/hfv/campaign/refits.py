"""Buying, refitting and scrapping machines. The quote that is shown is the one that is charged."""

from collections import Counter
from collections.abc import Callable, Iterable

from msgspec import Struct
from msgspec.structs import replace

from hfv.campaign.facts import Bought, MachineLost, Refitted
from hfv.campaign.names import unused_name
from hfv.campaign.state import Campaign, Refused, TooDear
from hfv.campaign.steps import Buy, Refit, Scrap
from hfv.campaign.store import (
    TURRET,
    is_gone,
    part_detail,
    part_name,
    stored,
    weapon_faults,
    weapon_part,
)
from hfv.campaign.team import MOST_MACHINES, Machine, Part
from hfv.catalogue.bill import itemised, weapon_items
from hfv.catalogue.construction import check_design
from hfv.catalogue.designs import spelt_out
from hfv.catalogue.die_text import capital, words
from hfv.catalogue.outfitting import armour_for, is_turret, round_in
from hfv.catalogue.rulebook import Rulebook
from hfv.errors import BadInput
from hfv.model.armour import MATERIALS
from hfv.model.design import Design, Fitting
from hfv.model.wear import WeaponWear, Wear


class QuoteLine(Struct, frozen=True):
    """Something that is put on."""

    name: str
    detail: str
    cost: int
    from_store: bool = False


class RefitQuote(Struct, frozen=True, kw_only=True):
    """A design that breaks the rules is priced too, as far as it can be."""

    lines: tuple[QuoteLine, ...] = ()
    from_store: tuple[Part, ...] = ()
    to_store: tuple[Part, ...] = ()
    discarded: tuple[str, ...] = ()  # by name: armour, and weapons that are past mending
    weapons: tuple[WeaponWear, ...] = ()  # as they will be, in the new design's order
    cost: int = 0
    why_not: str = ""


def load_price(fitting: Fitting, book: Rulebook) -> int:
    """Of one load of its rounds. A double load is two."""
    weapon = book.weapons[fitting.weapon]
    if round := round_in(fitting, book):
        return weapon.shots * round.weapons[weapon.id].cost
    return weapon.reload or weapon.cost * book.numbers.reload_percent // 100


def arm(fitting: Fitting, part: Part | None, book: Rulebook) -> tuple[int, WeaponWear]:
    """The cost of filling a mount with this part, or with a new weapon, and how it will be."""
    if part is None:
        return sum(item.cost for item in weapon_items(fitting, book)), WeaponWear()
    weapon, loads = book.weapons[fitting.weapon], 2 if fitting.double_load else 1
    doubled = fitting.double_load and not part.double_load
    cost = weapon.double_load_cost * doubled
    if fitting.ammunition != part.ammunition:  # the old rounds are thrown away
        return cost + loads * load_price(fitting, book), replace(part.wear, spent=0)
    spent = part.wear.spent
    if part.double_load and not fitting.double_load:
        spent = max(0, spent - weapon.shots)
    return cost + doubled * load_price(fitting, book), replace(part.wear, spent=spent)


def best_spare(fitting: Fitting, parts: Iterable[Part]) -> Part | None:
    """Of that weapon: one with the same load if there is one, and then the least worn."""
    return min(
        (part for part in parts if part.kind == "weapon" and part.item == fitting.weapon),
        key=lambda part: (not _same_load(fitting, part), weapon_faults(part.wear), part.wear.spent),
        default=None,
    )


def _same_load(fitting: Fitting, part: Part) -> bool:
    return (part.ammunition, part.double_load) == (fitting.ammunition, fitting.double_load)


class _Bench:
    """Works out one refit. What is on the machine is used first, then the store, then stock."""

    def __init__(self, campaign: Campaign, machine: Machine | None, design: Design) -> None:
        self.book, self.new = campaign.book, design
        self.old = machine.design if machine else Design(name=design.name, chassis=design.chassis)
        self.wear = machine.wear if machine else Wear()
        self.spares = list(campaign.store)
        self.lines: list[QuoteLine] = []
        self.from_store: list[Part] = []
        self.to_store: list[Part] = []
        self.discarded: list[str] = []
        if machine is None:
            chassis = self.book.chassis[design.chassis]
            self.lines.append(QuoteLine(capital(chassis.name), "", chassis.cost))

    def quote(self) -> RefitQuote:
        self._turret()
        weapons = self._weapons()
        self._armour()
        self._systems()
        return RefitQuote(
            lines=tuple(self.lines),
            from_store=tuple(self.from_store),
            to_store=tuple(self.to_store),
            discarded=tuple(self.discarded),
            weapons=weapons,
            cost=sum(line.cost for line in self.lines),
        )

    def _take(self, spare: Part | None) -> bool:
        if spare:
            self.spares.remove(spare)
            self.from_store.append(spare)
        return spare is not None

    def _turret(self) -> None:
        had, has = (
            any(is_turret(each.mount, self.book) for each in design.weapons)
            for design in (self.old, self.new)
        )
        if had and not has:
            self.to_store.append(TURRET)
        elif has and not had:
            spare = self._take(next((each for each in self.spares if each.kind == "turret"), None))
            self.lines.append(
                QuoteLine("Turret", "", 0 if spare else self.book.numbers.turret_cost, spare)
            )

    def _weapons(self) -> tuple[WeaponWear, ...]:
        kept, worn = self._kept_weapons(), []
        for place, fitting in enumerate(self.new.weapons):
            part = kept.get(place) or best_spare(fitting, self.spares)
            cost, wear = arm(fitting, part, self.book)
            worn.append(wear)
            name, mount = capital(self.book.name_of(fitting.weapon)), words(fitting.mount)
            if place not in kept:
                state = part_detail(part, self.book) if part else ""
                detail = f"{mount}; {state}" if state else mount
                self.lines.append(QuoteLine(name, detail, cost, self._take(part)))
            elif cost:
                self.lines.append(
                    QuoteLine(f"New load for the {self.book.name_of(fitting.weapon)}", mount, cost)
                )
        return tuple(worn)

    def _kept_weapons(self) -> dict[int, Part]:
        """The machine's own, by their places in the new design. The rest come off."""
        own = [
            (each.mount, weapon_part(each, self.wear.of_weapon(place)))
            for place, each in enumerate(self.old.weapons)
        ]
        # A destroyed weapon is kept only while nothing is done to it.
        preferences: tuple[Callable[[Fitting, str, Part], bool], ...] = (
            lambda new, mount, part: mount == new.mount and _same_load(new, part),
            lambda new, mount, part: mount == new.mount and not is_gone(part.wear),
            lambda new, mount, part: _same_load(new, part) and not is_gone(part.wear),
            lambda new, mount, part: not is_gone(part.wear),
        )
        own.sort(key=lambda each: is_gone(each[1].wear))
        kept: dict[int, Part] = {}
        for suits in preferences:
            for place, new in enumerate(self.new.weapons):
                found = [each for each in own if each[1].item == new.weapon and suits(new, *each)]
                if found and place not in kept:
                    own.remove(found[0])
                    kept[place] = found[0][1]
        for _, part in own:
            if not is_gone(part.wear):
                self.to_store.append(part)
            elif part.wear.destroyed:
                self.discarded.append(f"{part_name(part, self.book)}, destroyed")
        return kept

    def _armour(self) -> None:
        for zone, price in armour_for(self.book.chassis[self.new.chassis], self.book).items():
            for material in MATERIALS:
                had, has = (each.armour_of(material).get(zone, 0) for each in (self.old, self.new))
                name, where = f"{capital(material)} armour", f"on the {words(zone)}"
                if has > had:
                    cost = (has - had) * price.cost(material)
                    self.lines.append(QuoteLine(name, f"+{has - had} {where}", cost))
                elif had > has:
                    self.discarded.append(f"{name}, {had - has} {where}")

    def _systems(self) -> None:
        chassis = self.book.chassis[self.new.chassis]
        had, has = Counter(self.old.systems), Counter(self.new.systems)
        for id in (had - has).elements():
            self.to_store.append(Part(kind="system", item=id, made_for=chassis.id))
        for id in (has - had).elements():
            system = self.book.systems[id]
            if price := system.price_on(chassis):
                fitting = (
                    each
                    for each in self.spares
                    if (each.kind, each.item) == ("system", id)
                    and system.price_on(self.book.chassis[each.made_for]) == price
                )
                spare = self._take(next(fitting, None))
                self.lines.append(
                    QuoteLine(capital(system.name), "", 0 if spare else price.cost, spare)
                )


def quote_refit(campaign: Campaign, machine: Machine | None, design: Design) -> RefitQuote:
    """With no machine, for a new one."""
    try:
        design = _as_kept(campaign, machine, design)
    except Refused as refusal:
        return RefitQuote(why_not=str(refusal))
    quote = _Bench(campaign, machine, design).quote()
    why_not = _why_not_fit(campaign, machine, design)
    if not why_not and quote.cost > campaign.cash:
        why_not = str(TooDear(quote.cost, campaign.cash))
    return replace(quote, why_not=why_not)


def _as_kept(campaign: Campaign, machine: Machine | None, design: Design) -> Design:
    """In the catalogue's spelling, under the machine's name, and without what means nothing."""
    try:
        design = spelt_out(design, campaign.book, "")
    except BadInput as error:
        raise Refused(f"The design cannot be built: {error}") from None
    if campaign.book.profile_of(design.chassis).on_foot:
        raise Refused("A trials team has only HFVs, cars and bikes.")
    if machine and design.chassis != machine.design.chassis:
        raise Refused("A refit cannot change the chassis.")
    taken = (each.name for each in campaign.machines)
    name = machine.name if machine else unused_name(design.name, taken)
    return replace(design, name=name, description="", skill=3)


def _why_not_fit(campaign: Campaign, machine: Machine | None, design: Design) -> str:
    if machine and (why := why_not_touch(machine)):
        return why
    if not machine and len(campaign.machines) >= MOST_MACHINES:
        return f"A team can have at most {MOST_MACHINES} machines."
    if problems := check_design(design, campaign.book).problems:
        return problems[0].text
    return "That changes nothing." if machine and design == machine.design else ""


def why_not_touch(machine: Machine) -> str:
    """To refit it or to scrap it."""
    if machine.left_behind:
        return f"{machine.name} was left behind, and must be recovered first."
    return f"{machine.name} is the sponsor's, and must stay as it is." if machine.lent else ""


def _carried_out(
    campaign: Campaign, machine: Machine | None, design: Design
) -> tuple[Campaign, Design, RefitQuote]:
    design = _as_kept(campaign, machine, design)
    if why := _why_not_fit(campaign, machine, design):
        raise Refused(why)
    quote = _Bench(campaign, machine, design).quote()
    if machine:
        paid = campaign.paying(quote.cost, "refits", f"{design.name}: refit")
    else:
        paid = campaign.paying(quote.cost, "machines", f"Bought {design.name}")
    return stored(paid, quote.to_store, quote.from_store), design, quote


def next_machine_id(campaign: Campaign) -> int:
    return len(campaign.machines) + len(campaign.former_machines) + 1


def buy(campaign: Campaign, step: Buy) -> Campaign:
    campaign, design, quote = _carried_out(campaign, None, step.design)
    machine = Machine(
        id=next_machine_id(campaign), design=design, wear=with_weapons(Wear(), quote.weapons)
    )
    fact = Bought(round=campaign.round, machine=machine.id, cost=quote.cost)
    return replace(campaign, machines=(*campaign.machines, machine)).noting(fact)


def refit(campaign: Campaign, step: Refit) -> Campaign:
    machine = campaign.machine(step.machine)
    campaign, design, quote = _carried_out(campaign, machine, step.design)
    removed = [part_name(part, campaign.book) for part in quote.to_store]
    fact = Refitted(
        round=campaign.round,
        machine=machine.id,
        added=tuple(line.name for line in quote.lines),
        removed=(*removed, *quote.discarded),
        cost=quote.cost,
    )
    wear = with_weapons(machine.wear, quote.weapons)
    return campaign.with_machine(replace(machine, design=design, wear=wear)).noting(fact)


def scrap(campaign: Campaign, step: Scrap) -> Campaign:
    machine = campaign.machine(step.machine)
    if why := why_not_touch(machine):
        raise Refused(why)
    bare = Design(name=machine.name, chassis=machine.design.chassis)
    parts = _Bench(campaign, machine, bare).quote().to_store
    fact = MachineLost(round=campaign.round, machine=machine.id, how="scrapped")
    return stored(campaign, parts).without_machine(machine).noting(fact)


def with_weapons(wear: Wear, weapons: Iterable[WeaponWear]) -> Wear:
    """Those at the end that are as new are left off, so that a sound machine's is `Wear()`."""
    worn = list(weapons)
    while worn and worn[-1] == WeaponWear():
        worn.pop()
    return replace(wear, weapons=tuple(worn))


def price_of(design: Design, book: Rulebook) -> int:
    """New."""
    return sum(item.cost for item in itemised(design, book))
