"""What the forms call things. A key or a value that is not here is called by its own words."""

import re
from typing import Final

# By a struct's name and its key: a label, and a hint.
FIELDS: Final[dict[str, tuple[str, str]]] = {
    "Chassis.damage": ("Damage points", ""),
    "Chassis.increments": ("Damage increments", "The points left at each, such as 27, 18, 9"),
    "Chassis.payload": ("Payload", "The weight that it can carry"),
    "Weapon.damage": ("Damage", "Added to the die"),
    "Weapon.accuracy": ("Accuracy", "Added to the roll to hit"),
    "Weapon.effects": ("Each hit also does this to the target", ""),
    "Weapon.double-load-cost": ("Cost of a double load", "At 0 it cannot have one"),
    "Weapon.double-load-weight": ("Weight of a double load", ""),
    "Round.weapons": ("The weapons that fire it", ""),
    "Round.effects": ("Each hit also does this to the target", ""),
    "Load.cost": ("Cost of a shot", ""),
    "System.fits": ("What it fits", "A chassis's own price comes before that of its kind"),
    "System.effects": ("What it does", ""),
    "Critical.effects": ("What it does, in order", ""),
    "Critical.once": ("Only once for each unit", ""),
    "Critical.wasted-if": ("Wasted if the unit has lost its", ""),
    "Critical.as-old-damage": ("On a unit that starts with it, counts as", ""),
    "Location.armour": ("Armoured as the", ""),
    "Location.armour-by": ("Armour added", "-1 is one point thinner"),
    "OwnMount.location": ("On the", ""),
    "OwnMount.arc": ("Arc of fire", ""),
    "OwnMount.twin": ("Pairs with", ""),
    "Effect.by": ("By", "Such as -1"),
    "Effect.divide": ("First divided by", ""),
    "Effect.at-most": ("To at most", ""),
    "Effect.floor": ("But not below", ""),
    "Effect.label": ("In the log, called", ""),
    "Effect.condition": ("On the record sheet, called", ""),
    "Effect.adverse": ("With adverse control", ""),
    "Effect.where": ("On a car, at the", ""),
    "SystemEffect.by": ("By", "Such as -1"),
    "SystemEffect.turret": ("Only from a turret", ""),
    "SystemEffect.beyond": ("Only beyond range", ""),
    "SystemEffect.against": ("Only against", ""),
    "SystemEffect.where": ("Only on the", ""),
    "SystemEffect.causes": ("Only from", ""),
}
UNITS: Final = {"max-speed": "mph", "range": "spaces", "arc": "degrees", "hazard": "mph"}
# These are folded away, unless they are set.
SELDOM_USED: Final = frozenset(
    (
        *("Effect.divide", "Effect.floor", "Effect.label", "Effect.condition", "Effect.where"),
        *("Critical.wasted-if", "Critical.as-old-damage"),
        *("Weapon.reload", "Weapon.double-load-cost", "Weapon.double-load-weight"),
    )
)

# What an effect does, and the label of what it does it to.
VERBS: Final[dict[str, tuple[str, str]]] = {
    "change": ("Change a figure", "Figure"),
    "cap": ("Put a ceiling on a figure", "Figure"),
    "modify": ("Modify one of its rolls", "Roll"),
    "disable": ("Put a part out of use", "Part"),
    "weapon": ("Harm a weapon at the place struck", "It is"),
    "check": ("Call for a check", "Check"),
    "hazard": ("Call for a hazard roll", "Safety limit"),
    "hit": ("Do one more hit", "Damage"),
    "save": ("Roll to be spared what follows", "Save"),
    "roll": ("Roll on a table of results", "Table"),
    "call": ("Something special", "What"),
}
SYSTEM_VERBS: Final = VERBS | {
    "save": ("Roll to cancel a critical", "Save"),
    "waive": ("Ignore a penalty to hit", "For"),
    "allow": ("Allow an action", "Action"),
}

VALUES: Final = {
    "hfv": "HFV",
    "vdu": "Display",
    "max-speed": "Maximum speed",
    "speed": "Present speed",
    "driver": "Driver or pilot",
    "fall": "Fall check",
    "control": "Goes out of control",
    "firer-speed": "Its own speed",
    "target-speed": "The target's speed",
    "built-on-weapon": "If a weapon has replaced the hand, strike that and stop",
    "if-explosive": "Go on only if that weapon is explosive",
    "jam-arm": "Jam the arm",
    "leak-fuel": "Start a fuel leak",
    "limit-gears": "Hold it to its present speed factor",
    "lose-wheel": "Lose a wheel",
    "pick-link": "Pick a weapon of that facing, or stop",
    "pick-passive": "Pick a passive, or stop",
    "pick-weapon": "Pick the weapon struck, or stop",
    "slow-to-maximum": "Slow to its maximum speed",
    "split-tyre": "Split a tyre",
    "wound-limb": "Wound the driver in a limb",
    "wreck-if-stopped": "Wreck it, if it has stopped with a broken axle",
}

# A refusal tells how to mend a file. One who fills in forms has never seen the file.
_FOR_A_FORM: Final = {
    r"expected a whole number, got text.*": "give a whole number",
    r"^expected ": "give ",
    r"add once = true": "tick “Only once for each unit”",
    r"say how much, with .*": "say how much; as it stands, it changes nothing",
    r"(so it never happens);.*": r"\1; put it on a row of the target matrix",
    r"the table hit-location never gives it": "no roll for the hit location gives it",
    r"under \[tables\]": "under Target matrix",
    r"the table which-leg": "the roll for which leg",
    r"(no chassis has this layout);.*": r"\1; choose it as a chassis's hard points",
    r"(no \w+ has the mount '[^']*') \(layouts.*": r"\1; choose other hard points",
    r"^(?:chassis|weapons|systems|rounds)\.\S+ is called": "another is called",
}


def for_a_form(cause: str) -> str:
    for jargon, plain in _FOR_A_FORM.items():
        cause = re.sub(jargon, plain, cause)
    return cause
