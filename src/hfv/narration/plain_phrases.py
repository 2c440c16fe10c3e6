"""The wording of the plain lines. Unless a table says otherwise, each follows a unit's name."""

# How a happening starts, by the kind of its first entry.
DEEDS = {
    "abandoned": "is abandoned by its rider",
    "action-lost": "loses its action: {why}",
    "arrives": "comes on from the {edge}",
    "between-legs": "makes for the gap between {target}'s legs",
    "caught": "is caught beneath {target}",
    "crouches": "crouches",
    "enters-soft-ground": "ploughs into the {ground}",
    "hits-obstacle": "runs into {obstacle}",
    "hits-wreck": "runs into the wreck of {target}",
    "lays-smoke": "lays smoke",
    "nudges": "bumps {target} harmlessly",
    "picks-up": "picks up the {thing}",
    "rises": "rises from its crouch",
    "scrapes": "scrapes along {obstacle}",
    "sideswipes": "sideswipes {target}",
    "steps-over": "steps over {obstacle}",
    "still-beneath": "is between {target}'s moving legs",
    "switches-off": "stops laying its trail",
    "too-fast-to-turn": "tries a U-turn far too fast",
}
RAMS = {
    "head-on": "rams {target} head-on",
    "shunt": "shunts {target}",
    "side-on": "rams {target} in the side",
}

# An attack before its dice are in, and what it is made with.
ATTEMPTS = {
    "aims": ("aims its {weapon} at {target}'s {aim}", "{weapon}"),
    "fires": ("fires its {weapon} at {target}", "{weapon}"),
    "kicks": ("kicks at {target}", "kick"),
    "punches": ("swings at {target}", "punch"),
}
TRAMPLINGS = {"runs-over": "runs over {target}", "steps-on": "steps on {target}"}
# What an attack does that ends its target's battle: said of one weapon, and of several.
FINISHES = {
    "demolished": ("demolishes", "demolish"),
    "killed": ("kills", "kill"),
    "unconscious": ("knocks out", "knock out"),
    "wrecked": ("wrecks", "wreck"),
}

# A hazard that is the start of something, by its rule.
RISKS = {
    "bike-dodge": "dodges at speed",
    "bike-overlap": "passes close to another bike",
    "crit-wheels": "runs on damaged wheels",
    "debris": "jolts over debris",
    "drift": "drifts at speed",
    "mines": "is shaken by the mines",
    "oil": "slips on oil",
    "railroad": "jolts over the railroad",
    "sand": "slithers on sand",
    "smoke": "goes blind into smoke",
    "turn": "takes a turn too fast",
    "u-turn": "takes a U-turn too fast",
}
# Markers are named as in the log, but for these.
MARKERS = {"dummy": "a dummy marker"}
# Ground that is worth a line only if something comes of it.
ROAD_HAZARDS = ("debris", "railroad", "sand", "smoke")

FATES = {
    "crashed": "crashes out",
    "demolished": "is demolished",
    "escaped": "gets away",
    "killed": "is killed",
    "left-table": "is lost off the edge of the table",
    "train": "is hit by a train",
    "unconscious": "is knocked out",
    "withdrew": "withdraws",
    "wrecked": "is wrecked",
}
OUT_OF_FIGHT = {
    "cannot-stand": "unable to stand",
    "immobile": "unable to move or fire",
    "no-driver": "with no {crew}",
}
WOUNDS = {
    "grave-wound": "is gravely wounded",
    "light-wound": "is lightly wounded",
    "serious-wound": "is seriously wounded",
}

# The topic and the phrase, by an entry's kind.
EFFECTS = {
    "bike-falls": ("down", "goes down"),
    "crashes": ("crashes", "crashes"),
    "drops": ("drops", "drops the {thing}"),
    "ejects": ("eject", "ejects its {crew} to safety"),
    "falls": ("fall", "falls"),
    "loses-control": ("control", "loses control"),
    "off-road-floor": ("off-road", "bottoms out at speed off the road"),
    "off-road-wheels": ("off-road", "batters its wheels at speed off the road"),
    "regains-control": ("control", "regains control"),
    "roll-stands": ("through", "slips through"),
    "rolls": ("rolls", "rolls over"),
    "sideswipe-lost": ("sideswipe", "comes off worse"),
    "stands": ("footing", "gets back on its feet"),
    "stops-for-good": ("control", "stops for good"),
    "through-unrolled": ("through", "slips through"),
}
# The same, by a roll's rule and outcome.
ROLLS = {
    **{
        (rule, outcome): ("skid", "skids")
        for rule in ("bike-control-loss", "control-loss-test", "hfv-control-test")
        for outcome in ("skids-regains", "skids", "spins")
    },
    ("bike-through", "passes"): ("through", "slips through"),
    ("bike-through", "rams"): ("through", "fails to get through"),
    ("crit-wheels", "tyre-destroyed"): ("tyre", "bursts its split tyre"),
    ("eject", "eject-fails"): ("eject", "fails to eject its crew"),
    ("fall-check", "stays-up"): ("footing", "keeps its feet"),
    ("fuel-leak", "runs-dry"): ("fuel", "runs out of fuel"),
    ("pedestrian-through", "survives"): ("through", "slips through"),
    ("stand-roll", "stays-down"): ("footing", "fails to get up"),
    ("tail-gating", "shot-fails"): ("layer", "is tail-gated too closely to lay anything"),
    ("terminal-damage", "explodes"): ("explodes", "explodes"),
}

# What a critical did, for the brackets after it: by an outcome on its tables, an explosion's
# rule, or an entry's kind. Any other outcome, such as a house rule's, is named as it is.
PARTS = {
    "brake-cylinder": "brakes damaged",
    "brake-line": "brakes damaged",
    "brake-pipe": "brakes damaged",
    "buckled": "wheel buckled",
    "carburettor": "carburettor damaged",
    "controls": "controls damaged",
    "drive-chain": "drive chain broken",
    "foot": "foot damaged",
    "hip": "hip damaged",
    "hurt": "{crew} hurt",
    "injured": "{crew} injured",
    "innards": "inner workings",
    "knocked-out": "{crew} knocked out",
    "limb": "{crew} maimed",
    "screen": "screen shattered",
}
EXPLOSIONS = {
    "crit-engine": "engine explodes",
    "crit-fuel": "fuel explodes",
    "crit-weapon": "ammunition explodes",
}
DAMAGE = {
    "arm-jam": "{side} arm jammed",
    "arm-locked": "{side} arm locked",
    "engine-disabled": "engine dead",
    "fuel-leak": "fuel leak",
    "gears": "gears damaged",
    "generator": "generator out",
    "hand-broken": "{side} hand wrecked",
    "leg-destroyed": "{side} leg destroyed",
    "vdu": "VDU out",
    "wasted": "",
    "weapon-damaged": "{weapon} damaged",
    "weapon-destroyed": "{weapon} destroyed",
    "weapon-disabled": "{weapon} out of action",
    "weapon-jammed": "{weapon} jammed",
    "wheel-lost": "wheel lost",
}
