"""One plain line for each thing that happened, such as "Picket's chain gun wrecks Bulldog".

A line is worked out from the entries' kinds and facts, so it serves any save. Give it only the
entries that its reader may see.
"""

from collections.abc import Iterator, Sequence
from typing import Final, Literal

from msgspec import Struct

from hfv.model.events import NOBODY
from hfv.model.unit import Unit
from hfv.narration import phrases, plain_phrases
from hfv.narration.consequences import Consequences
from hfv.narration.goals import listed
from hfv.narration.happenings import SHOTS, Happening, happenings_in, is_routine
from hfv.narration.log import LogEntry, count, words

Tone = Literal["plain", "harm", "grave", "welcome"]

FOR_A_SIDE: Final[dict[str, Tone]] = {
    "concedes": "grave",
    "result": "grave",
    "runs": "grave",
    "scores": "welcome",
}
WELCOME: Final = ("arrives", "escaped", "picks-up", "stands")
# What a save that has been edited by hand may raise.
UNSOUND: Final = (LookupError, TypeError, ValueError, AttributeError)


class PlainLine(Struct, frozen=True):
    text: str
    tone: Tone = "plain"


def story_of(
    entries: Sequence[LogEntry], units: Sequence[Unit]
) -> Iterator[tuple[Happening, PlainLine]]:
    """All that has a line."""
    for happening in happenings_in(entries):
        if line := plain_line(happening, units):
            yield happening, line


def plain_line(happening: Happening, units: Sequence[Unit]) -> PlainLine | None:
    """None for what folds away: moves, tie-breaks, and routine rolls that came to nothing.

    Given the start of a happening, it tells no more than is known by then.
    """
    first = happening[0]
    if is_routine(first):
        return None
    try:
        return _line(happening, units)
    except UNSOUND:
        return PlainLine(f"{first.unit}: {first.text}" if first.unit else first.text)


def consequences_of(happening: Happening, units: Sequence[Unit]) -> dict[int, Consequences]:
    """For each unit that it names, starting with the one that it began with."""
    ids = [entry.unit_id for entry in happening] + [happening[0].facts.get("target")]
    return {id: Consequences(happening, units[id]) for id in dict.fromkeys(ids) if id is not None}


def _line(happening: Happening, units: Sequence[Unit]) -> PlainLine | None:
    first = happening[0]
    if first.unit_id is None:
        return PlainLine(_for_a_side(first), FOR_A_SIDE.get(first.kind, "plain"))
    befell = consequences_of(happening, units)
    told = {id: each.phrases() for id, each in befell.items()}
    target = befell.get(first.facts.get("target", NOBODY))
    if target and first.kind in plain_phrases.ATTEMPTS:
        opening, topics = _attack(happening, units[first.unit_id], target)
        told[target.unit.id] = target.phrases(without=topics)
    else:
        harmless = not any(told.values()) and any(map(_is_let_off, happening))
        own = _with_deed(happening, units, told.pop(first.unit_id))
        opening = f"{first.unit} {listed(own)}{', to no harm' * harmless}" if own else ""
    if target and opening.endswith(target.unit.name) and told.get(target.unit.id):
        which = "who" if target.unit.profile.on_foot else "which"
        opening += f", {which} {listed(told.pop(target.unit.id))}"
    others = [f"{units[id].name} {listed(each)}" for id, each in told.items() if each]
    text = ". ".join(each[0].upper() + each[1:] for each in (opening, *others) if each)
    return PlainLine(text, _tone(happening, [*befell.values()])) if text else None


def _is_let_off(entry: LogEntry) -> bool:
    spared = entry.kind == "roll" and entry.facts["outcome"] in ("nothing", "unhurt")
    return spared or entry.kind in ("no-damage", "shrugs-off")


def _tone(happening: Happening, befell: list[Consequences]) -> Tone:
    if any(each.is_lost or each.fell for each in befell):
        return "grave"
    if any(each.points or each.further_points or each.criticals for each in befell):
        return "harm"
    if any(entry.kind == "loses-control" for entry in happening):
        return "harm"
    return "welcome" if any(entry.kind in WELCOME for entry in happening) else "plain"


def _for_a_side(entry: LogEntry) -> str:
    """A side's name may be singular or plural, so it is never the subject of a present tense."""
    facts = entry.facts
    if entry.kind == "scores":
        points = count(facts["points"], "point")
        return f"{points} to {facts['side']} for holding {facts['zone']}, {facts['total']} in all"
    return entry.text


def _names(entry: LogEntry, units: Sequence[Unit]) -> dict[str, str]:
    """What fills in its phrase."""
    facts = dict(entry.facts)
    if "target" in facts:
        facts["target"] = units[facts["target"]].name
    return facts | {key: words(facts[key]) for key in ("aim", "ground") if facts.get(key)}


def _with_deed(happening: Happening, units: Sequence[Unit], own: list[str]) -> list[str]:
    """What a unit did, followed by what that did to it."""
    first = happening[0]
    kind, facts = first.kind, first.facts
    if kind == "enters":
        met = [entry.facts["kind"] for entry in happening if entry.kind == "enters"]
        if not own and all(each in plain_phrases.ROAD_HAZARDS for each in met):
            return []
        markers = listed([(phrases.MARKERS | plain_phrases.MARKERS)[each] for each in met])
        return [f"{'crosses' if met == ['railroad'] else 'runs into'} {markers}", *own]
    if kind == "hazard":
        cause = phrases.HAZARDS.get(first.rule) or words(first.rule)
        risk = plain_phrases.RISKS.get(first.rule, f"is shaken by {cause}")
        passed = any(entry.facts.get("outcome") == "ok" for entry in happening)
        return [risk, *own] if own or not passed else [f"{risk}, but holds steady"]
    if kind in ("lays", "locks-on"):
        # Their facts are kept from everyone, so the log's own sentence is all that there is.
        return [first.text[0].lower() + first.text[1:]]
    if kind == "roll" and facts["outcome"] == "no-shot":
        return ["cannot get its layer to work"]
    deeds = plain_phrases.DEEDS | plain_phrases.TRAMPLINGS
    deed = plain_phrases.RAMS[facts["kind"]] if kind == "rams" else deeds.get(kind)
    return [deed.format(**_names(first, units)), *own] if deed else own


def _attack(
    happening: Happening, attacker: Unit, target: Consequences
) -> tuple[str, tuple[str, ...]]:
    """A shot, a volley or a blow. With it come the target's topics that it tells."""
    first, name = happening[0], target.unit.name
    facts = first.facts | {"target": name, "aim": words(first.facts.get("aim") or "")}
    attempt, means = (each.format(**facts) for each in plain_phrases.ATTEMPTS[first.kind])
    weapons = [entry.facts["weapon"] for entry in happening if entry.kind in SHOTS]
    several = len(weapons) > 1
    if several:
        means = f"linked {means}s" if len(set(weapons)) == 1 else listed(weapons)
    subject, s = f"{attacker.name}'s {means}", "" if several else "s"

    rolls = [entry.facts for entry in happening if entry.kind == "roll"]
    outcomes = [roll["outcome"] for roll in rolls]
    kinds = [entry.kind for entry in happening]
    hits = outcomes.count("hits") - kinds.count("cover")
    if target.fate in plain_phrases.FINISHES:
        finish = plain_phrases.FINISHES[target.fate][several]
        return f"{subject} {finish} {name}", ("fate", "fall")
    if hits:
        return f"{subject} hit{s} {_struck(happening, target, hits, several)}", ("points",)
    if "cover" in kinds:
        return f"{subject} hit{s} only the cover in front of {name}", ()
    if "misses" in outcomes:
        return f"{subject} {'miss' if several else 'misses'} {name}", ()
    if "out-of-range" in kinds:
        return f"{subject} fall{s} short of {name}", ()
    if "no-shot" in outcomes:
        return f"{subject} fail{s} to fire at {name}", ()
    return f"{attacker.name} {attempt}", ()


def _struck(happening: Happening, target: Consequences, hits: int, several: bool) -> str:
    """Whom and where, and for how much."""
    text = target.unit.name
    rolls = [entry for entry in happening if entry.kind == "roll"]
    damage = [n for n, roll in enumerate(rolls) if roll.facts["purpose"] in ("damage", "wound")]
    if any(roll.rule == "terminal-damage" for roll in rolls) and not damage:
        return f"the wreck of {text}"
    if several and not target.unit.profile.on_foot:
        text += {1: " once", 2: " twice"}.get(hits, f" {hits} times")
    else:
        # Any later location is that of a fall.
        before = rolls[: damage[0]] if damage else rolls
        located = [roll.facts["outcome"] for roll in before if roll.rule == "hit-location"]
        if where := happening[0].facts.get("aim") or next(iter(located), None):
            text += f" in the {words(where)}"
    if target.unit.profile.on_foot:
        unhurt = damage and all(rolls[n].facts["outcome"] == "unhurt" for n in damage)
        return f"{text}, to no harm" if unhurt else text
    if target.points:
        left = "" if target.further_points else f", leaving {target.points_left}"
        return f"{text} for {count(target.points, 'point')}{left if target.points_left else ''}"
    stopped = any(entry.kind == "no-damage" for entry in happening)
    return f"{text}, but the armour holds" if stopped else text
