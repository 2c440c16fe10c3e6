"""Events as sentences from which a player can check every die."""

from collections.abc import Sequence
from math import hypot
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from hfv.model.box import CM, Box
from hfv.model.events import NOBODY, Change, Event, Moved, Note, Roll
from hfv.model.tables import Bonus, Table
from hfv.model.unit import Unit
from hfv.narration import phrases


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


def tell(event: Event, units: Sequence[Unit]) -> LogEntry:
    unit = None if event.unit == NOBODY else units[event.unit]
    dice: tuple[int, ...] = ()
    secret_of, public_text = None, ""
    facts: dict[str, Any]
    if isinstance(event, Roll):
        kind, dice, text = "roll", event.faces, tell_roll(event)
        facts = {"name": event.table.name, "total": event.total}
        facts["purpose"] = (
            "critical"
            if event.table.name.endswith(" critical")
            else "shot"
            if event.rule == "hit-roll"
            else ""
        )
        facts |= {"outcome": event.outcome, "modifiers": [*map(list, event.modifiers)]}
    elif isinstance(event, Change):
        kind, text = "change", _tell_change(event, unit)
        facts = {"figure": event.figure, "before": event.before, "after": event.after}
    elif isinstance(event, Moved):
        kind, text = "move", _tell_move(event)
        facts = {"how": event.how, "from": _place(event.start), "to": _place(event.end)}
    else:
        assert isinstance(event, Note)
        kind, text = event.what, _tell_note(event, units)
        facts = {key: value for key, value in event.facts.items() if key != "secret"}
        if kind == "result":
            facts["explanation"] = phrases.RESULTS[facts["reason"], bool(facts["winner"])]
        if "secret" in event.facts and unit:
            secret_of, public_text = unit.side, phrases.PUBLIC.get(kind, "")
    return LogEntry(
        event.turn,
        event.phase,
        unit.name if unit else None,
        event.rule,
        dice,
        text,
        kind,
        unit.id if unit else None,
        facts,
        secret_of,
        public_text,
    )


def as_seen_by(events: Sequence[LogEntry], side: str | None) -> list[LogEntry]:
    """The log without other sides' secrets. `side` is None for a spectator."""
    return [
        event if event.secret_of in (None, side) else replace(event, text=event.public_text)
        for event in events
        if event.secret_of in (None, side) or event.public_text
    ]


def words(name: str) -> str:
    """An id such as left-leg, as it is said."""
    return phrases.WORDS.get(name) or name.replace("-", " ")


def tell_modifiers(modifiers: Sequence[Bonus]) -> str:
    return "".join(
        f" {'-' if amount < 0 else '+'} {abs(amount)} {name}" for amount, name in modifiers
    )


def tell_roll(roll: Roll) -> str:
    """Like "Fall check: rolled 6 + 2 speed factor - 4 optimum control = 4, falls on 4+"."""
    table, face = roll.table, roll.faces[0]
    text = (
        f"{table.name}: rolled {' + '.join(map(str, roll.faces))}{tell_modifiers(roll.modifiers)}"
    )
    if roll.modifiers or len(roll.faces) > 1:
        text += f" = {roll.total}"
    if not roll.outcome:
        return text
    if (face == 1 and table.natural_one) or (face == 6 and table.natural_six):
        return f"{text}, {words(roll.outcome)} on a natural {face}"
    return f"{text}, {words(roll.outcome)} on {band(table, roll.outcome, bool(roll.modifiers))}"


def band(table: Table, outcome: str, modified: bool = True) -> str:
    """The totals that give an outcome, such as "4+", "2-3" or "odd"."""
    if not modified and (table.natural_one or table.natural_six):
        # The natural faces overrule the rows, so go by what each face really gives.
        table = replace(
            table, rows=tuple((face, table.outcome(face, face)) for face in range(1, 7))
        )
    tops = [top for top, each in table.rows if each == outcome]
    if tops in ([1, 3, 5], [2, 4, 6]):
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


def _tell_change(change: Change, unit: Unit | None) -> str:
    before, after = change.before, change.after
    if change.figure == "points":
        if unit and unit.kind == "pedestrian":
            return f"CON {before} to {after}"
        return f"Loses {_count(before - after, 'point')}, {after} left"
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


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _tell_note(note: Note, units: Sequence[Unit]) -> str:
    facts = dict(note.facts)
    if note.what == "result":
        outcome = f"{facts['winner']} wins" if facts["winner"] else "A draw"
        return f"{outcome}: {phrases.RESULTS[facts['reason'], bool(facts['winner'])]}"
    if "target" in facts:
        facts["target"] = units[facts["target"]].name
    for key in ("mount", "aim", "where", "cause"):
        if facts.get(key):
            facts[key] = words(facts[key])
    if "hits" in facts:
        hits, damage = facts["hits"], facts.get("damage", facts["hits"])
        facts["hits"] = f"{_count(hits, 'hit')} at +{damage}" if hits else "no hits"
    if "moves" in facts:
        facts["moves"] = _count(facts["moves"], "space")
    if note.what in ("enters", "lays"):
        facts["marker"] = phrases.MARKERS[facts.get("kind") or facts["secret"]]
    if note.what == "out-of-fight":
        facts["why"] = facts["detail"] or phrases.LOSSES[facts["why"]]
    if note.what == "hazard":
        facts["cause"] = phrases.HAZARDS.get(note.rule) or words(note.rule)
    return phrases.NOTES[note.what].format(**facts)
