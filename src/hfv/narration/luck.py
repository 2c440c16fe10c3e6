"""How each side's dice fell, against what the battle's own tables say to expect."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from statistics import NormalDist, fmean, pvariance
from typing import Final, Literal

from msgspec import Struct

from hfv.catalogue.rulebook import Rulebook
from hfv.model.tables import Table, needing
from hfv.model.unit import Unit
from hfv.narration.happenings import ATTACKS, SHOTS, Happening
from hfv.narration.log import LogEntry, count
from hfv.rules.shooting.firing import to_hit_at

Topic = Literal["hits", "damage", "criticals", "control"]
Verdict = Literal["lucky", "even", "unlucky"]

FACES: Final = range(1, 7)
UNUSUAL: Final = 0.1  # a result must be at least this rare to be called luck
MOST_CONVOLVED: Final = 200  # past this many rolls, the normal curve is as good and far quicker
RAREST_TOLD: Final = 1000
# The rolls that a unit makes to stay out of trouble, and the outcomes that do.
PASSES: Final = {
    "bike-control": ("regains", "skids-regains"),
    "bike-through": ("passes",),
    "car-control": ("regains", "skids-regains"),
    "fall-check": ("stays-up",),
    "hazard-roll": ("ok",),
    "hfv-control": ("regains", "skids-regains"),
    "shunted-roll": ("ok",),
    "stand-roll": ("stands",),
}
TITLES: Final[dict[Topic, str]] = {
    "hits": "Hits",
    "damage": "Damage rolled",
    "criticals": "Criticals",
    "control": "Control rolls passed",
}


class Gamble(Struct, frozen=True):
    """One roll: what each fall of its dice would have given, and what it gave."""

    gains: tuple[int, ...]
    got: int


class Luck(Struct, frozen=True):
    side: str
    topic: Topic
    title: str
    rolls: int
    got: int
    expected: float
    chance: float  # of doing as well or better; if it fell short, of doing as badly or worse
    verdict: Verdict
    text: str


def luck_in(happenings: Sequence[Happening], units: Sequence[Unit], book: Rulebook) -> list[Luck]:
    """For each side, a row for each topic that it rolled for."""
    saves = {(book.tables[id].rule, book.tables[id].name): id for id in PASSES}
    gambles: dict[tuple[str, Topic], list[Gamble]] = defaultdict(list)
    for happening in happenings:
        for id, topic, gamble in _gambles_in(happening, book, saves):
            gambles[units[id].side, topic].append(gamble)
    sides = dict.fromkeys(unit.side for unit in units if unit.side)
    return [
        weigh(side, topic, gambles[side, topic])
        for side in sides
        for topic in TITLES
        if (side, topic) in gambles
    ]


def _gambles_in(
    happening: Happening, book: Rulebook, saves: dict[tuple[str, str], str]
) -> Iterator[tuple[int, Topic, Gamble]]:
    """With the unit whose luck each is. An attack's damage dice are the attacker's."""
    first, spaces = happening[0], 0
    attacker = first.unit_id if first.kind in ATTACKS else None
    for entry in happening:
        if entry.kind in SHOTS:
            spaces = entry.facts["range"]
        if entry.kind != "roll" or entry.unit_id is None or not 0 < len(entry.dice) <= 2:
            continue
        purpose = entry.facts["purpose"]
        if purpose == "shot":
            yield entry.unit_id, "hits", _try(entry, to_hit_at(book, spaces), ("hits",))
        elif purpose == "blow":
            table = needing(book.tables[entry.rule], book.numbers.close_combat_target)
            yield entry.unit_id, "hits", _try(entry, table, ("hits",))
        elif id := saves.get((entry.rule, entry.facts["name"])):
            yield entry.unit_id, "control", _try(entry, book.tables[id], PASSES[id])
        elif purpose == "damage" and attacker not in (None, entry.unit_id):
            assert attacker is not None
            points = tuple(max(0, total) for total in _totals(entry))
            yield attacker, "damage", Gamble(points, max(0, entry.facts["total"]))
            if entry.rule == (table := book.tables["damage-roll"]).rule:
                yield attacker, "criticals", _try(entry, table, ("critical",))


def _naturals(roll: LogEntry) -> list[int]:
    return [sum(faces) for faces in product(FACES, repeat=len(roll.dice))]


def _totals(roll: LogEntry) -> list[int]:
    """What each fall of the dice would have made."""
    return [natural + roll.facts["total"] - sum(roll.dice) for natural in _naturals(roll)]


def _try(roll: LogEntry, table: Table, good: tuple[str, ...]) -> Gamble:
    naturals = _naturals(roll)
    outcomes = map(table.outcome, naturals, _totals(roll))
    gains = tuple(int(outcome in good) for outcome in outcomes)
    return Gamble(gains, gains[naturals.index(sum(roll.dice))])


def weigh(side: str, topic: Topic, gambles: Sequence[Gamble]) -> Luck:
    got = sum(each.got for each in gambles)
    # In 36ths, so that an expectation that is a whole number comes out as one.
    expected = sum(sum(each.gains) * 36 // len(each.gains) for each in gambles) / 36
    above = got > expected
    chance = _chance_of(gambles, got, above)
    verdict: Verdict = "even" if chance > UNUSUAL else "lucky" if above else "unlucky"
    text = "Nothing unusual"
    if verdict != "even":
        times = round(1 / max(chance, 0.5 / RAREST_TOLD))
        often = f"less than 1 time in {RAREST_TOLD:,}"
        often = often if times > RAREST_TOLD else f"about 1 time in {times}"
        rolls = "this roll goes" if len(gambles) == 1 else f"these {count(len(gambles), 'roll')} go"
        way = "this well or better" if above else "this badly or worse"
        text = f"{verdict.capitalize()}: {rolls} {way} {often}"
    return Luck(side, topic, TITLES[topic], len(gambles), got, expected, chance, verdict, text)


def _chance_of(gambles: Sequence[Gamble], got: int, or_more: bool) -> float:
    """That these dice, thrown again, give this much or more; or else this much or less."""
    if len(gambles) > MOST_CONVOLVED:
        variances = {gains: pvariance(gains) for gains in {each.gains for each in gambles}}
        spread = sum(variances[each.gains] for each in gambles) ** 0.5
        if not spread:
            return 1.0
        curve = NormalDist(sum(fmean(each.gains) for each in gambles), spread)
        return 1 - curve.cdf(got - 0.5) if or_more else curve.cdf(got + 0.5)
    chances = {0: 1.0}
    for gamble in gambles:
        after: dict[int, float] = defaultdict(float)
        for gain, faces in Counter(gamble.gains).items():
            for total, chance in chances.items():
                after[total + gain] += chance * faces / len(gamble.gains)
        chances = after
    return sum(p for total, p in chances.items() if (total >= got if or_more else total <= got))
