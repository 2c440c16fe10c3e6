"""What a system does and what it fits, in plain English, from its data alone."""

from typing import Final

from hfv.catalogue.die_text import capital, listed, roll_giving, totals_giving, words
from hfv.catalogue.rulebook import Rulebook
from hfv.model.causes import HitCause
from hfv.model.systems import DAMAGE, TO_HIT, Ability, Fitted, Penalty, System, SystemEffect
from hfv.model.tables import Table

FIGURES: Final = {
    "max-speed": "mph of maximum speed",
    "panic-braking": "more when it panic brakes",
    "punch-damage": "damage with a punch",
    "kick-damage": "damage with a kick",
}
PENALTIES: Final[dict[Penalty, str]] = {
    "aimed-shot": "an aimed shot",
    "smoke": "smoke",
    "firer-speed": "its own speed",
    "target-speed": "the target's speed",
}
ABILITIES: Final[dict[Ability, str]] = {"eject": "its driver or pilot can eject"}
CAUSES: Final[dict[HitCause, str]] = {
    "ram": "a collision",
    "explosion": "an explosion within",
    "ground": "the ground",
    "other": "anything else",
}
KINDS: Final = {"hfv": "HFVs", "car": "cars", "bike": "bikes", "pedestrian": "pedestrians"}


def system_text(system: System | Fitted, book: Rulebook) -> str:
    """Whole sentences, with no mention of a rule in them."""
    arm = system.arm if isinstance(system, Fitted) else None
    in_a_hand = arm or (isinstance(system, System) and system.replaces_hand)
    changes = [system_effect_text(each, book) for each in system.effects if each.change]
    said = [listed(changes)] * bool(changes)
    for place, effect in enumerate(system.effects):
        if not effect.change:
            again = any(effect.modify and e.modify == effect.modify for e in system.effects[:place])
            said.append("a further " * again + system_effect_text(effect, book))
    if in_a_hand:
        said.append(f"it replaces {f'the {arm}' if arm else 'one'} hand, which holds nothing")
    return " ".join(f"{capital(each)}." for each in said) or "It does nothing."


def system_effect_text(effect: SystemEffect, book: Rulebook) -> str:
    """With a small letter to start, and no stop."""
    if effect.change:
        return f"{effect.by:+} {FIGURES.get(effect.change, effect.change)}"
    if effect.modify == TO_HIT:
        beyond = f" beyond range {effect.beyond}" * bool(effect.beyond)
        return f"{effect.by:+} to hit{' from a turret' * effect.turret}{beyond}"
    if effect.modify == DAMAGE:
        return f"{effect.by:+} damage from any hit{_conditions(effect)}"
    if effect.modify:
        return f"{effect.by:+} on {_rolls(book.tables[effect.modify])}"
    if effect.save:
        names = [book.criticals[id].name.lower() for id in effect.against]
        parts = f" on the {listed(names, 'or')}" * bool(names)
        saving = _saving(book.tables[effect.save])
        return f"{saving} cancels a critical{parts}{_conditions(effect, bool(names))}"
    if effect.waive:
        return f"no penalty to hit for {PENALTIES[effect.waive]}"
    assert effect.allow
    return ABILITIES[effect.allow]


def _conditions(effect: SystemEffect, after_parts: bool = False) -> str:
    causes = [CAUSES.get(cause, f"a {cause}") for cause in effect.causes]
    where = f" {'from a hit ' * after_parts}on the {listed(effect.where, 'or')}" * bool(
        effect.where
    )
    return where + f" caused by {listed(causes, 'or')}" * bool(causes)


def _rolls(table: Table) -> str:
    name = words(table.id)
    return f"its {name}s" if name.endswith((" roll", " check", " test")) else f"its {name} rolls"


def _saving(table: Table) -> str:
    dice = table.dice_name()
    if not table.less_speed:
        return f"{roll_giving(table, table.saves)} on {dice}"
    needed = totals_giving(table, table.saves)
    if needed == "0 or more":
        return f"a {dice} roll of at least its speed factor"
    return f"a total of {needed} on {dice} less its speed factor"


def fit_name(key: str, book: Rulebook) -> str:
    """Of a key of a system's `fits`: "cars", "the Interceptor"."""
    if key in KINDS:
        return KINDS[key]
    return f"the {book.chassis[key].name}" if key in book.chassis else f"{words(key)} mounts"


def what_it_fits(system: System, book: Rulebook) -> str:
    """Such as "cars and bikes". A chassis that only has a price of its own is not named."""
    own = [key for key in system.fits if key not in KINDS and key in book.chassis]
    covered = [key for key in own if book.chassis[key].kind in system.fits]
    return listed([fit_name(key, book) for key in system.fits if key not in covered])
