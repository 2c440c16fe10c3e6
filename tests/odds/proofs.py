"""Made-up rule sets, and two ways to check exact odds that share nothing with the solver."""

from collections import Counter, defaultdict
from copy import copy
from fractions import Fraction
from itertools import product
from math import sqrt
from random import Random
from typing import get_args

from hfv.catalogue.designs import Design, Fitting, build_unit, load_design
from hfv.catalogue.outfitting import armour_for, systems_for
from hfv.catalogue.rulebook import stock_rulebook, with_house_rules
from hfv.dice.branching import BranchingDice
from hfv.model.design import ExtraArmour
from hfv.model.effects import VERBS, FigureName, Function, Part, WeaponState
from hfv.model.facts import Hit
from hfv.odds.harm import harm_done
from hfv.odds.question import Limit, Question
from hfv.odds.sampled import sampled_odds
from hfv.rules.damage.taking_hits import take_hits
from hfv.rules.moving.falls import fall_check
from hfv.rules.moving.hazards import hazard_roll
from hfv.rules.rams.impacts import Impact
from hfv.rules.rams.ramming import STRUCK_SIDE_ON, collide
from hfv.rules.umpire import Umpire, own_modifiers

STRIPS_ARMOUR = {"change": "armour", "by": -2}
MODIFIED = (
    "damage-roll",
    "fall-check",
    "hazard-roll",
    "hit-roll",
    "wreck-hit",
    "injury",
    "ammunition",
    "weapon",
)
SPEEDS = ("max-speed", "acceleration", "braking")
# Every kind of effect, and every figure, part and function that one can name.
EFFECTS = [
    STRIPS_ARMOUR,
    {"change": "armour", "by": 3},
    {"change": "handling", "by": 2},
    {"change": "skill", "by": -2},
    {"change": "speed", "by": -15},
    *({"change": figure, "divide": 2} for figure in get_args(FigureName)),
    *({"change": figure, "at-most": 0} for figure in get_args(FigureName)),
    *({"cap": figure, "at-most": 10} for figure in SPEEDS),
    *({"modify": table, "by": 2} for table in MODIFIED),
    *({"disable": part} for part in get_args(Part)),
    *({"weapon": state} for state in get_args(WeaponState)),
    *({"call": function} for function in get_args(Function)),
    {"check": "fall"},
    {"check": "fall", "adverse": True},
    {"check": "control"},
    {"hazard": 10},
    {"hit": 3},
    {"hit": 1, "he": True},
    {"save": "block"},
    {"roll": "fuel"},
    {"roll": "injury"},
]
assert {key for effect in EFFECTS for key in effect} >= set(VERBS)
# These read what the others write, so that a wrongly forgotten field would show.
TELLING = [{"check": "fall"}, {"call": "slow-to-maximum"}, {"hazard": 20}, STRIPS_ARMOUR]
COLUMNS = (
    "hfv-body",
    "hfv-arm",
    "hfv-leg",
    "car-front",
    "car-rear",
    "car-side",
    "bike-front",
    "bike-side",
)


def house_rules(*criticals, faces=None):
    """Each critical is a list of effects. They share the six faces of the usual columns."""
    entries = {
        f"house-{number}": {"effects": effects, "once": any("hit" in each for each in effects)}
        for number, effects in enumerate(criticals)
    }
    faces = faces or [*entries] * 6
    return {"tables": dict.fromkeys(COLUMNS, faces[:6]), "criticals": entries}


def made_up_rules(seed, stock_faces=()):
    """Seeds from 0 take each effect in turn, with others at random."""
    pick = Random(seed)
    first = [EFFECTS[seed % len(EFFECTS)], *pick.sample(EFFECTS, pick.randint(0, 1))]
    second = [*pick.sample(EFFECTS, pick.randint(0, 1)), pick.choice(TELLING)]
    faces = ["house-0", "house-1"] * 3
    faces[6 - len(stock_faces) :] = stock_faces
    return house_rules(first, second, faces=faces)


def book_of(rules):
    return with_house_rules(stock_rulebook(), rules, "test")


def small_question(seed):
    """Two hits, or a hit and a check, on a vehicle that has little left to explode."""
    pick, book = Random(f"case {seed}"), book_of(made_up_rules(seed))
    chassis, where, mount, mph = pick.choice(
        [
            ("light-hfv", "left-leg", "left-leg", 45),
            ("light-hfv", "body", "left-shoulder", 25),
            ("standard-hfv", "right-arm", "right-hand", 40),
            ("renegade", "front", "hood", 55),
            ("bike", "front", "left-fairing", 45),
        ]
    )
    fitting = Fitting(mount, pick.choice(["machine-gun-6mm", "grenade-launcher-20mm"]))
    target = build_unit(Design(name="Target", chassis=chassis, weapons=(fitting,)), book)
    target.speed, target.in_ram = mph, target.profile.legs
    target.points = pick.choice([target.points, target.points, 9])
    hit, ending = Hit(pick.randint(1, 3), where), pick.choice(["hit", "hit", "hit", "check"])
    also = pick.choice(["toppling", "toppling", "speed", "out_of_control", "armour", "wrecked"])

    def run(ump, units):
        take_hits(ump, units[0], hit, 2 if ending == "hit" else 1)
        if ending == "check" and target.profile.legs:
            ump.once(fall_check, units[0], "kick")
        elif ending == "check":
            ump.once(hazard_roll, units[0], STRUCK_SIDE_ON)

    def measure(before, after):
        return harm_done(before, after), getattr(after, also)

    return Question(book, [target], run, measure)


def equipped_question(seed):
    """Hits of any cause, which bring any effect, on a vehicle with armour here and there."""
    pick, rules = Random(f"equipped {seed}"), made_up_rules(seed)
    rules["locations"] = {"head": {"armour-by": pick.randint(-5, 1), "side": "left"}}
    rules["tables"] |= {
        "hit-location": ["left-leg"] * 4 + ["body"] * 6 + ["head"],
        "hfv-head": ["house-0"] * 5 + ["house-1"] * 5 + ["pilot"],
        "car-front": ["house-0", "house-1"] * 2 + ["front-wheels", "driver"],
    }
    rules["weapons"] = {"chain-gun": {"effects": pick.sample(EFFECTS, pick.randint(0, 1))}}
    book = book_of(rules)
    chassis, where = pick.choice(
        [
            ("light-hfv", "anywhere"),
            ("light-hfv", "legs"),
            ("renegade", "front-left"),
            ("bike", "front-right"),
        ]
    )
    zones = [*armour_for(book.chassis[chassis], book)]
    systems = [each.id for each, _ in systems_for(book.chassis[chassis], book)]
    steel, plastic = (ExtraArmour(**{zone: pick.randint(0, 1) for zone in zones}) for _ in "sp")
    systems = tuple(pick.sample(systems, min(4, len(systems))))
    design = Design(
        name="Target", chassis=chassis, systems=systems, steel_armour=steel, plastic_armour=plastic
    )
    target = build_unit(design, book)
    target.speed, target.in_ram = 45, target.profile.legs
    cause, effects = pick.choice(["shot", "ram", "roll"]), book.weapons["chain-gun"].effects
    hit = Hit(pick.randint(1, 3), where, False, pick.random() < 0.5, cause, effects)
    return Question(book, [target], lambda ump, units: take_hits(ump, units[0], hit), harm_done)


def large_questions(seed):
    """A ram and a volley, with some of the stock criticals left in."""
    pick = Random(f"large {seed}")
    book = book_of(made_up_rules(seed, pick.sample(["weapon", "engine", "fuel", "pilot"], 2)))

    def vehicle(id, *designs):
        made = build_unit(load_design(pick.choice(designs), book), book, id)
        made.speed = pick.choice([15, 25, 35])
        return made

    units = vehicle(0, "renegade", "light-hfv"), vehicle(1, "picket", "lancer", "pursuit", "wasp")
    units[0].speed += 20
    impact = Impact(pick.choice(["head-on", "side-on", "shunt"]))
    hit = Hit(4, "anywhere" if units[1].profile.legs else "side", he=pick.random() < 0.5)
    return (
        Question(book, units, lambda ump, both: collide(ump, *both, impact), harm_done),
        Question(book, units, lambda ump, both: take_hits(ump, both[1], hit, 3), harm_done),
    )


class _Grouping(Umpire):
    """Takes the faces that give one outcome as one branch."""

    def roll(self, table, unit, *modifiers):
        added = sum(amount for amount, _ in (*modifiers, *own_modifiers(table, unit)))
        naturals = map(sum, product(range(1, 7), repeat=table.dice))
        ways = Counter(table.outcome(natural, natural + added) for natural in naturals)
        return [*ways][self.dice.choose([*ways.values()], 6**table.dice)]


def enumerated(question, most_paths=20_000):
    """The rules run on real units down every path. None if there are too many."""
    dice, chances = BranchingDice(), defaultdict(lambda: defaultdict(Fraction))

    def run():
        before, after = question.units, [copy(each) for each in question.units]
        result = question.run(_Grouping(dice, question.book, question.turn, question.phase), after)
        return [(result, question.measure(before[at], after[at])) for at in question.places(result)]

    for paths, (outcomes, ways, out_of) in enumerate(dice.explore(run)):
        if paths > most_paths:
            return None
        for subject, outcome in enumerate(outcomes):
            chances[subject][outcome] += Fraction(ways, out_of)
    return [dict(each) for each in chances.values()]


def disagreements(exact, question, samples):
    """Where real rolls stray from an exact answer by more than five standard errors."""
    rolled = sampled_odds(question, Limit(samples=samples))
    found = []
    for chances, shares in zip(exact.chances, rolled.chances, strict=True):
        found += [("impossible", each) for each in shares.keys() - chances.keys()]
        for name, values in _statistics(chances.keys() | shares.keys()).items():
            mean = sum(float(chance) * values[at] for at, chance in chances.items())
            spread = sum(float(chance) * (values[at] - mean) ** 2 for at, chance in chances.items())
            seen = sum(float(share) * values[at] for at, share in shares.items())
            if abs(seen - mean) > 5 * sqrt(spread / rolled.samples) + 3 / rolled.samples:
                found.append((name, mean, seen))
    return found


def _statistics(outcomes):
    harms = {each: getattr(each[1], "harm", each[1]) for each in outcomes}
    names = "points", "critical", "falls", "destroyed"
    return {name: {at: getattr(harm, name) for at, harm in harms.items()} for name in names}
