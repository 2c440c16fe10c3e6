"""The eleven checks, declared once for the command line, the Python API and the web page."""

from collections.abc import Callable
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from hfv.catalogue.reading import look_up
from hfv.catalogue.rulebook import Rulebook
from hfv.model.unit import Unit
from hfv.odds.harm import Scene
from hfv.referee import cascades, one_roll
from hfv.referee.flags import STANDARD_ROUNDS, Flag, Given
from hfv.rules.damage.locations import FACINGS
from hfv.rules.damage.old_damage import places_by_part
from hfv.rules.umpire import Umpire

FASTEST: Final = 200


class Check(Struct, frozen=True):
    name: str
    summary: str
    rule: str  # its id in the rule index
    flags: tuple[Flag, ...]


class OneRoll(Check, frozen=True):
    """It stops at one of its outcomes."""

    outcomes: tuple[str, ...]
    run: Callable[[Umpire, Given], tuple[str, Unit]]
    most_rows: int = 10_000


class Cascade(Check, frozen=True):
    """It follows an attack through all that it does to a target."""

    stage: Callable[[Given, Rulebook], Scene]
    most_rows: int = 500


def _mph(name: str, help: str, default: int | None = None) -> Flag:
    return Flag(name, "number", help, default, default is None, 0, FASTEST)


def _switch(name: str, help: str) -> Flag:
    return Flag(name, "switch", help, False)


def _choice(name: str, help: str, choices: tuple[str, ...], default: str | None = None) -> Flag:
    return Flag(name, "choice", help, default, choices=choices)


def _system(whose: str, *bears_on: str) -> Flag:
    return Flag("system", "choices", f"A system that {whose} has.", (), bears_on=bears_on)


_COLUMNS = ("body", "arm", "leg")
_LOCATIONS = ("left-leg", "right-leg", "body", "left-arm", "right-arm")
_SPEED = _mph("speed", "Its speed, in mph.")
_HFV_SPEED = _mph("hfv-speed", "The HFV's speed, in mph.")
_HANDLING = Flag("handling", "number", "Its handling, after damage.", 4, most=99)
_SKILL = Flag("skill", "number", "The skill of its pilot, driver or rider.", 3, most=20)
_TARGET = (
    Flag("target", "design", "The design or chassis that is attacked.", required=True),
    _mph("target-speed", "The target's speed, in mph.", 0),
    Flag("target-lost", "number", "Points that the target has lost already.", 0, most=999),
    Flag("target-critical", "choices", "A critical that the target has taken already.", ()),
    Flag("target-armour", "number", "Armour all round, in place of the target's own.", most=99),
    _choice("target-posture", "How an HFV stands.", ("upright", "crouched", "fallen"), "upright"),
    _choice(
        "facing", "Where a car or bike is struck. Its front, unless rammed elsewhere.", FACINGS
    ),
)

# fmt: off
_DECLARED: Final = (
    OneRoll(
        "fall", "Does an HFV stay on its feet?", "fall-check",
        (
            _SPEED, _HANDLING, _SKILL, _switch("adverse", "Use adverse control (a frozen leg)."),
            _system("it", "fall-check"),
        ),
        ("stays-up", "falls"), one_roll.fall,
    ),
    OneRoll(
        "stand", "Does a fallen HFV get up?", "stand-roll",
        (
            _HANDLING, _SKILL,
            _switch("damaged", "It has lost a point or taken a critical."),
            _switch("hip", "It has a damaged hip."),
            _switch("leg-destroyed", "It has a destroyed leg."),
            _switch("leg-frozen", "It has a frozen leg."),
            _system("it", "stand-roll"),
        ),
        ("stands", "stays-down"), one_roll.stand,
    ),
    OneRoll(
        "hazard", "Does a vehicle keep control through a hazard?", "hazard-roll",
        (
            _SPEED, _mph("limit", "The hazard's speed limit, in mph."),
            _mph("braking", "The braking that it has left this phase, in mph."), _HANDLING, _SKILL,
            _system("it", "hazard-roll", "panic-braking"),
        ),
        ("ok", "panic-brake", "control-lost"), one_roll.hazard,
    ),
    OneRoll(
        "control", "What does a vehicle that is out of control do?", "hfv-control-test",
        (
            _SPEED, _HANDLING, _SKILL, _switch("car", "It is a car, not an HFV."),
            _system("it", "fall-check", "hfv-control", "car-control"),
        ),
        ("regains", "skids-regains", "skids", "falls", "spins", "rolls"), one_roll.control,
    ),
    OneRoll(
        "bike-through", "Does a bike get between an HFV's legs?", "bike-through",
        (_HFV_SPEED, replace(_HANDLING, default=6, help="The bike's handling."), _SKILL),
        ("passes", "rams"), one_roll.bike_through,
    ),
    OneRoll(
        "pedestrian-through", "Does a pedestrian get between an HFV's legs?", "pedestrian-through",
        (_HFV_SPEED,),
        ("survives", "dies"), one_roll.pedestrian_through,
    ),
    OneRoll(
        "critical", "Which part of an HFV does a critical hit strike?", "target-matrix-hfv",
        (Flag("location", "choice", "Where it was hit.", required=True, choices=_COLUMNS),),
        (
            "bodywork", "controls", "weapon", "engine", "fuel", "pilot", "hand", "arm-jam",
            "arm-locked", "leg-frozen", "hip", "foot", "leg-destroyed",
        ),
        one_roll.critical,
    ),
    Cascade(
        "shot", "What does one shot do to its target?", "hit-roll",
        (
            Flag("weapon", "weapon", "The weapon that is fired.", required=True),
            Flag("range", "number", "The range, in spaces; 0 counts as 1.", required=True, most=99),
            _choice("aim", "The location aimed at, which makes it harder to hit.", _LOCATIONS),
            _choice("ammunition", "The round that it fires.", (), STANDARD_ROUNDS),
            Flag("modifier", "number", "Anything else to hit, such as smoke.", 0, False, -20, 20),
            _choice("firer", "What fires it.", tuple(cascades.FIRERS), "hfv"),
            _system("the firer", "hit-roll", "aimed-shot", "target-speed"),
            *_TARGET,
        ),
        cascades.shot,
    ),
    Cascade(
        "ram", "What does a ram do to its target?", "hfv-ram",
        (
            Flag("rammer", "design", "The design or chassis that rams.", required=True),
            _mph("speed", "The rammer's speed, in mph."),
            _choice("kind", "How they meet.", ("head-on", "shunt", "side-on"), "head-on"),
            *_TARGET,
        ),
        cascades.ram, most_rows=100,
    ),
    Cascade(
        "punch", "What does an HFV's punch do to its target?", "punch",
        (
            replace(_SKILL, help="The attacking pilot's skill."),
            _switch("no-hand", "The arm has no working hand."),
            _system("the attacker", "punch", "punch-damage"),
            *_TARGET,
        ),
        cascades.punch,
    ),
    Cascade(
        "kick", "What does an HFV's kick do to its target?", "kick",
        (
            replace(_SKILL, help="The attacking pilot's skill."),
            _mph("speed", "The kicker's speed, for its fall check if it misses.", 0),
            replace(_HANDLING, help="The kicker's handling, for the same."),
            _system("the kicker", "kick", "kick-damage", "fall-check"),
            *_TARGET,
        ),
        cascades.kick,
    ),
)
# fmt: on
CHECKS: Final[dict[str, OneRoll | Cascade]] = {check.name: check for check in _DECLARED}


def find_check(name: str) -> OneRoll | Cascade:
    return CHECKS[name if str(name) in CHECKS else look_up("check", name, CHECKS)]


def all_outcomes(check: OneRoll, book: Rulebook) -> tuple[str, ...]:
    """A rule set may add criticals."""
    added = places_by_part(book.profiles["hfv"], book) if check.name == "critical" else ()
    return tuple(dict.fromkeys((*check.outcomes, *added)))


def outcomes_of(check: OneRoll, given: Given, book: Rulebook) -> tuple[str, ...]:
    """Only an HFV falls, and only a car spins or rolls."""
    if check.name != "control":
        return all_outcomes(check, book)
    barred = ("falls",) if given["car"] else ("spins", "rolls")
    return tuple(outcome for outcome in check.outcomes if outcome not in barred)
