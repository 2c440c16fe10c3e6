"""Events as sentences from which a player can check every die."""

from collections.abc import Mapping, Sequence
from math import hypot
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from hfv.catalogue.die_text import uncapital
from hfv.model.box import CM, Box
from hfv.model.events import (
    NO_CAUSE,
    NOBODY,
    BattleEnds,
    Change,
    Enters,
    Event,
    Falls,
    Hampered,
    Lays,
    MeetsHazard,
    Moved,
    OutOfFight,
    Remark,
    Roll,
    Scores,
    Secret,
    Targeted,
    kind_of,
)
from hfv.model.tables import Bonus, Table
from hfv.model.unit import Unit
from hfv.narration import phrases
from hfv.narration.goals import listed


class LogEntry(Struct, frozen=True, omit_defaults=True):
    """One thing that happened, as the log tells it. Phase 0 is the pedestrians' phase."""

    turn: int | None
    phase: int | None
    unit: str | None
    rule: str
    dice: tuple[int, ...]
    text: str
    # For programs that draw or count events.
    kind: str = ""
    unit_id: int | None = None
    facts: dict[str, Any] = {}
    # An event that gives away a secret is told to other sides as `public_text`, or not at all.
    secret_of: str | None = None
    public_text: str = ""
    cause: int = 0  # how many entries back the one that led to it is; 0 if none did


def tell_all(events: Sequence[Event], units: Sequence[Unit]) -> list[LogEntry]:
    """For an umpire's whole list, in which each event's cause can be found."""
    return [
        tell(event, units, 0 if event.caused_by == NO_CAUSE else place - event.caused_by)
        for place, event in enumerate(events)
    ]


def tell(event: Event, units: Sequence[Unit], cause: int = 0) -> LogEntry:
    unit = None if event.unit == NOBODY else units[event.unit]
    kind = event.kind if isinstance(event, Remark) else kind_of(event)
    secret = isinstance(event, Secret)
    return LogEntry(
        event.turn,
        event.phase,
        unit.name if unit else None,
        event.rule,
        event.faces if isinstance(event, Roll) else (),
        _text(event, units),
        kind,
        unit.id if unit else None,
        _facts(event),
        unit.side if unit and secret else None,
        phrases.PUBLIC.get(kind, ""),
        cause,
    )


def _own_fields(event: Event) -> dict[str, Any]:
    shared = Event.__struct_fields__
    return {name: value for name, value in asdict(event).items() if name not in shared}


def _facts(event: Event) -> dict[str, Any]:
    match event:
        case Roll():
            name = event.table.names.get(event.outcome)
            return {
                "name": event.table.name,
                "purpose": event.table.purpose,
                "total": event.total,
                "outcome": event.outcome,
                "modifiers": [*map(list, event.modifiers)],
            } | ({"outcome_name": name} if name else {})
        case Moved():
            return {"how": event.how, "from": _place(event.start), "to": _place(event.end)}
        case BattleEnds():
            explanation = phrases.RESULTS[event.reason, bool(event.winner)]
            if event.reason == "turn-limit":
                explanation += phrases.DECIDED_BY.get(event.rule, "")
            allies = {"allies": list(event.allies)} if event.allies else {}
            return {
                "winner": event.winner,
                "reason": event.reason,
                "explanation": explanation,
            } | allies
        case Secret() | Remark():
            return {}
    return _own_fields(event)


def _text(event: Event, units: Sequence[Unit]) -> str:
    match event:
        case Roll():
            return tell_roll(event)
        case Change():
            return _tell_change(event, units[event.unit])
        case Moved():
            return _tell_move(event)
        case Remark():
            return event.text
        case BattleEnds():
            winners = listed([event.winner, *event.allies]) if event.winner else ""
            outcome = f"Victory for {winners}" if winners else "A draw"
            return f"{outcome}: {_facts(event)['explanation']}"
    return phrases.SENTENCES[kind_of(event)].format(**_in_words(event, units))


def as_seen_by(entries: Sequence[LogEntry], side: str | None) -> list[LogEntry]:
    """The log without other sides' secrets. `side` is None for a spectator."""
    seen: list[LogEntry] = []
    places: dict[int, int] = {}  # in `seen`, so that no cause's distance betrays a hidden entry
    for place, entry in enumerate(entries):
        if entry.secret_of not in (None, side):
            if not entry.public_text:
                continue
            entry = replace(entry, text=entry.public_text)
        places[place] = len(seen)
        cause = len(seen) - places.get(place - entry.cause, len(seen))
        seen.append(entry if cause == entry.cause else replace(entry, cause=cause))
    return seen


def words(name: str) -> str:
    """An id such as left-leg, as it is said."""
    return phrases.WORDS.get(name) or name.replace("-", " ")


def outcome_words(outcome: str, names: Mapping[str, str]) -> str:
    """For the middle of a sentence. `names` has those of a rule set's criticals."""
    return uncapital(names[outcome]) if outcome in names else words(outcome)


def tell_modifiers(modifiers: Sequence[Bonus]) -> str:
    return "".join(
        f" {'-' if amount < 0 else '+'} {abs(amount)} {name}" for amount, name in modifiers
    )


def tell_roll(roll: Roll) -> str:
    """Like "Fall check: rolled 6 + 2 speed factor - 4 optimum control = 4, falls on 4+"."""
    table, natural = roll.table, sum(roll.faces)
    text = (
        f"{table.name}: rolled {' + '.join(map(str, roll.faces))}{tell_modifiers(roll.modifiers)}"
    )
    if roll.modifiers or len(roll.faces) > 1:
        text += f" = {roll.total}"
    if not roll.outcome:
        return text
    said = outcome_words(roll.outcome, table.names)
    lowest, highest = table.dice, 6 * table.dice
    if (natural == lowest and table.natural_one) or (natural == highest and table.natural_six):
        return f"{text}, {said} on a natural {natural}"
    return f"{text}, {said} on {band(table, roll.outcome, bool(roll.modifiers))}"


def band(table: Table, outcome: str, modified: bool = True) -> str:
    """The totals that give an outcome, such as "4+", "2-3" or "odd"."""
    if not modified and (table.natural_one or table.natural_six):
        # The natural faces overrule the rows, so go by what each face really gives.
        table = replace(
            table, rows=tuple((face, table.outcome(face, face)) for face in table.naturals())
        )
    tops = [top for top, each in table.rows if each == outcome]
    if table.dice == 1 and tops in ([1, 3, 5], [2, 4, 6]):
        return "odd" if tops[0] == 1 else "even"
    spans: list[tuple[int | None, int | None]] = []
    low: int | None = None if modified else table.dice
    for number, (top, each) in enumerate(table.rows, 1):
        high = top if number < len(table.rows) else None if modified else 6 * table.dice
        if each == outcome:
            joins = number > 1 and table.rows[number - 2][1] == outcome
            spans.append((spans.pop()[0] if joins else low, high))
        low = top + 1
    return " or ".join(_span(low, high) for low, high in spans)


def _span(low: int | None, high: int | None) -> str:
    if low is None:
        return f"{high} or less"
    if high is None or high < low:
        return f"{low}+"
    return str(low) if low == high else f"{low}-{high}"


def _tell_change(change: Change, unit: Unit) -> str:
    before, after = change.before, change.after
    if change.figure == "points":
        if unit.profile.on_foot:
            return f"CON {before} to {after}"
        return f"Loses {count(before - after, 'point')}, {after} left"
    if change.figure == "speed":
        verb = phrases.SPEED_CHANGES.get(change.rule, "Speed goes")
        return f"{verb} from {before} to {after} mph"
    return f"{phrases.FIGURES[change.figure]} {before} to {after}"


def _place(box: Box) -> list[float]:
    return [box.x / CM, box.y / CM, box.heading]


def _tell_move(move: Moved) -> str:
    start, end = move.start, move.end
    turn = (end.heading - start.heading + 180) % 360 - 180
    rightwards = (end.y - start.y) * start.ahead_x - (end.x - start.x) * start.ahead_y > 0
    text = phrases.MOVES[move.how].format(
        cm=f"{round(hypot(end.x - start.x, end.y - start.y) / CM, 1):g}",
        degrees=abs(turn),
        way="right" if turn > 0 else "left",
        side="right" if rightwards else "left",
    )
    place = f"({round(end.x / CM, 1):g}, {round(end.y / CM, 1):g})"
    text += f" at {place}" if (start.x, start.y) == (end.x, end.y) else f" to {place}"
    return f"{text}, heading {end.heading}°" if turn else text


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _in_words(event: Event, units: Sequence[Unit]) -> dict[str, Any]:
    """What fills in its sentence."""
    facts = _own_fields(event)
    if isinstance(event, Targeted):
        facts["target"] = units[event.target].name
    for key in ("mount", "aim", "where", "cause", "ground"):
        if facts.get(key):
            facts[key] = words(facts[key])
    if "hits" in facts:
        hits, damage = facts["hits"], facts.get("damage", facts["hits"])
        facts["hits"] = f"{count(hits, 'hit')} at {damage:+}" if hits else "no hits"
    if "moves" in facts:
        facts["moves"] = count(facts["moves"], "space")
    match event:
        case Enters(kind=marker) | Lays(secret=marker):
            facts["marker"] = phrases.MARKERS[marker]
        case OutOfFight():
            facts["why"] = event.detail or phrases.LOSSES[event.why]
        case Falls(hits=1):
            facts["hits"] = f"one hit at {event.damage:+}"
        case Hampered():
            facts["label"] = event.label[:1].upper() + event.label[1:]
            facts["roll"] = event.roll.lower()
        case Scores():
            facts["points"] = count(event.points, "point")
        case MeetsHazard():
            facts["cause"] = phrases.HAZARDS.get(event.rule) or words(event.rule)
    return facts
