"""A scenario for each goal: its map, its terms, its name and its briefings."""

from collections.abc import Callable, Sequence
from random import Random

from msgspec.structs import asdict, replace

from hfv.battle.plan import (
    AimPlan,
    CargoPlan,
    Look,
    PiecePlan,
    Plan,
    Point,
    SidePlan,
    UnitPlan,
    ZonePlan,
)
from hfv.catalogue.construction import check_design
from hfv.catalogue.designs import Design, stock_design
from hfv.catalogue.rulebook import Rulebook
from hfv.generator.enemies import ENEMIES, muster
from hfv.generator.maps import (
    DEPTH,
    WIDTH,
    Map,
    deployment_zone,
    is_clear_ahead,
    make_map,
    starting_places,
)
from hfv.model.goals import Edge, GoalKind

STARTING_MPH = 20
TRUCKS = 2
PLACES = (
    "Coyote Redwater Buzzard Saltlick Tinpan Mercy Dutchman Cinder Juniper Deadwood Tallow Ochre"
)
PLACE_KINDS: dict[Look, tuple[str, ...]] = {
    "town": ("Springs", "Township", "Corners"),
    "depot": ("Depot", "Works", "Stores"),
    "marsh": ("Marsh", "Bayou", "Bottoms"),
    "rail-yard": ("Sidings", "Junction", "Yard"),
    "highway": ("Pass", "Turnpike", "Mile"),
}
STRUCTURES = ("the fuel tank", "the radio mast", "the generator", "the water pump")
CARGO = ("strongbox", "medicine chest", "data core", "payroll")


class Mission:
    """A scenario in the making. Our side starts in the west, and theirs in the east."""

    def __init__(self, designs: Sequence[Design], dice: Random, book: Rulebook) -> None:
        self.dice, self.book = dice, book
        enemy = dice.choice(ENEMIES)
        cost = sum(check_design(design, book).cost for design in designs)
        signs = [each for each in enemy.call_signs.split() if each not in {d.name for d in designs}]
        dice.shuffle(signs)
        recruits = zip(muster(enemy, cost, dice, book), signs, strict=False)
        self.has_hfv = any(book.profile_of(design.chassis).legs for design in designs)
        self.ours = SidePlan(
            name="Walkers" if self.has_hfv else "Crew",
            home="west",
            units=tuple(UnitPlan(design=design) for design in designs),
        )
        self.theirs = SidePlan(
            name=dice.choice(enemy.names),
            units=tuple(UnitPlan(name=sign, design=design) for design, sign in recruits),
        )

    def site(self, west: int, east: int) -> Point:
        return self.dice.randint(west, east), self.dice.randint(28, DEPTH - 28)

    def trucks(self) -> tuple[UnitPlan, ...]:
        return (UnitPlan(design=stock_design("truck", self.book), convoy=True),) * TRUCKS

    def structure(self, site: Point, points: int) -> PiecePlan:
        name = self.dice.choice(STRUCTURES)
        return PiecePlan(
            kind="building",
            name=name,
            at=site,
            length=8,
            width=8,
            height_ft=12,
            damage=points,
            armour=4,
        )

    def plan(
        self,
        title: str,
        story: str,
        turns: int,
        ours: SidePlan,
        theirs: SidePlan,
        things: Sequence[ZonePlan | CargoPlan | PiecePlan] = (),
    ) -> Plan:
        ground = make_map(self.dice.getrandbits(48), sites=[thing.at for thing in things])
        place = f"{self.dice.choice(PLACES.split())} {self.dice.choice(PLACE_KINDS[ground.look])}"
        structures = tuple(thing for thing in things if isinstance(thing, PiecePlan))
        if ours.goal != "eliminate":  # there it would settle a draw, and so reward hiding
            ours = replace(ours, aims=(AimPlan(aim="no-fall" if self.has_hfv else "no-losses"),))
        return Plan(
            name=f"{title} at {place}",
            description=story,
            turn_limit=turns,
            cargo=tuple(thing for thing in things if isinstance(thing, CargoPlan)),
            zones=tuple(thing for thing in things if isinstance(thing, ZonePlan)),
            sides=(self._lined_up(ours, "west", ground), self._lined_up(theirs, "east", ground)),
            **asdict(replace(ground, terrain=ground.terrain + structures)),
        )

    def _lined_up(self, side: SidePlan, edge: Edge, ground: Map) -> SidePlan:
        units = []
        for unit, (at, heading) in zip(side.units, starting_places(edge, self.dice), strict=False):
            assert isinstance(unit.design, Design)
            speed = min(STARTING_MPH, self.book.chassis[unit.design.chassis].max_speed)
            speed = speed if is_clear_ahead(at, ground) else 0
            units.append(replace(unit, at=at, heading=heading, speed=speed))
        return replace(side, units=tuple(units), deploy_in=deployment_zone(edge))


def _eliminate(m: Mission) -> Plan:
    return m.plan(
        m.dice.choice(("Showdown", "Reckoning")),
        f"The {m.theirs.name} have come to settle a score. The last side able to fight wins.",
        30,
        replace(
            m.ours,
            briefing=f"Put the {m.theirs.name} out of the fight. Use cover, and mind your footing.",
        ),
        replace(m.theirs, briefing="Close in from more than one side, and bring them down."),
    )


def _escape(m: Mission) -> Plan:
    escapes = (len(m.ours.units) + 1) // 2
    ours = "The only way out is through them, by the east edge. You need not win the fight."
    return m.plan(
        m.dice.choice(("Breakout", "The Gauntlet")),
        f"The {m.theirs.name} have closed the only way out, which lies to the east.",
        15,
        replace(m.ours, goal="escape", exit="east", escapes=escapes, home=None, briefing=ours),
        replace(m.theirs, goal="stop", briefing="They will run for the east edge. Stop them."),
    )


def _carry_off(m: Mission) -> Plan:
    cargo = CargoPlan(name=m.dice.choice(CARGO), at=m.site(60, 100))
    ours = f"Stop by the {cargo.name}, crouch, pick it up, and carry it back off the west edge."
    theirs = "They must stop and crouch to lift it. Hit them then."
    return m.plan(
        m.dice.choice(("Snatch", "Recovery")),
        f"A {cargo.name} lies in the open, and the {m.theirs.name} are watching it.",
        20,
        replace(m.ours, goal="carry-off", exit="west", home=None, briefing=ours),
        replace(m.theirs, goal="stop", briefing=theirs),
        [cargo],
    )


def _hold(m: Mission) -> Plan:
    x = WIDTH // 2 + m.dice.randint(-12, 6)
    zones = m.dice.choice(
        (
            [ZonePlan(name="the centre", at=m.site(x, x), radius=20)],
            [
                ZonePlan(name="the north post", at=(x - 8, 30), radius=18),
                ZonePlan(name="the south post", at=(x + 8, DEPTH - 30), radius=18),
            ],
        )
    )
    briefing = "You score as each turn ends, wherever you have a unit standing and they have none."
    plan = m.plan(
        m.dice.choice(("Turf War", "The Claim")),
        f"The {m.theirs.name} claim this ground, and so do you. A tie leaves it theirs.",
        15,
        replace(m.ours, goal="hold", briefing=briefing),
        replace(m.theirs, goal="hold", briefing=briefing),
        zones,
    )
    return replace(plan, points_to_win=3 + 3 * len(zones), at_turn_limit=m.theirs.name)


def _escort(m: Mission) -> Plan:
    ours = "Get a truck off the east edge. Trucks cannot step over things, so clear their way."
    units = m.ours.units + m.trucks()
    return m.plan(
        m.dice.choice(("Supply Run", "Convoy")),
        f"Two trucks must go east, and the {m.theirs.name} are waiting for them.",
        14,
        replace(m.ours, goal="escort", exit="east", units=units, briefing=ours),
        replace(m.theirs, goal="stop", briefing="Wreck both trucks. The escort does not matter."),
    )


def _stop(m: Mission) -> Plan:
    theirs = "Get a truck off the west edge, and keep their guns busy meanwhile."
    units = m.trucks() + m.theirs.units
    return m.plan(
        m.dice.choice(("Ambush", "Interception")),
        f"The {m.theirs.name} are running two trucks of stolen fuel to the west.",
        14,
        replace(m.ours, goal="stop", briefing="Neither truck may leave by the west edge."),
        replace(m.theirs, goal="escort", exit="west", units=units, briefing=theirs),
    )


def _destroy(m: Mission) -> Plan:
    target = m.structure(m.site(120, 138), 24 * min(3, len(m.ours.units)))
    name = str(target.name)
    ours = f"Find a line of fire, and destroy {name} before help reaches them."
    return m.plan(
        m.dice.choice(("Raid", "Demolition")),
        f"The {m.theirs.name} cannot stay here without {name}.",
        14,
        replace(m.ours, goal="destroy", structures=(name,), briefing=ours),
        replace(m.theirs, goal="guard", structures=(name,), briefing=f"Keep {name} standing."),
        [target],
    )


def _guard(m: Mission) -> Plan:
    target = m.structure(m.site(42, 60), 40)
    name = str(target.name)
    ours = f"Keep {name} standing until help comes. Take out their heaviest guns first."
    return m.plan(
        m.dice.choice(("The Watch", "Siege")),
        f"The {m.theirs.name} are coming to wreck {name}.",
        12,
        replace(m.ours, goal="guard", structures=(name,), briefing=ours),
        replace(m.theirs, goal="destroy", structures=(name,), briefing=f"Destroy {name}."),
        [target],
    )


def _survive(m: Mission) -> Plan:
    ours = "There is no way out. Keep something between you and their guns until help comes."
    return m.plan(
        m.dice.choice(("Last Stand", "Cornered")),
        f"The {m.theirs.name} have you cornered, but help is on its way.",
        m.dice.randint(9, 12),
        replace(m.ours, goal="survive", home=None, briefing=ours),
        replace(m.theirs, briefing="Finish them before their help arrives."),
    )


# Each gives a plan with far too many enemies, for a ladder to thin out.
MISSIONS: dict[GoalKind, Callable[[Mission], Plan]] = {
    "eliminate": _eliminate,
    "escape": _escape,
    "carry-off": _carry_off,
    "hold": _hold,
    "escort": _escort,
    "stop": _stop,
    "destroy": _destroy,
    "guard": _guard,
    "survive": _survive,
}
