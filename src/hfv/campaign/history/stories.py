"""Each pilot's and machine's own story."""

from collections.abc import Iterator
from typing import Final, Literal

from msgspec import Struct

from hfv.campaign.facts import (
    Bought,
    Casualty,
    Fact,
    Hired,
    JobFought,
    Lent,
    LimbReplaced,
    MachineDamaged,
    MachineLost,
    MileageGained,
    PilotLeft,
    Refitted,
    Repaired,
)
from hfv.campaign.history.sorties import (
    Sortie,
    StoryLine,
    battle_line,
    deed_in,
    facts_of,
    how_often,
    in_turn,
    moment_line,
    opening,
    sentences,
    sorties_in,
    sorties_of,
    spelt,
)
from hfv.campaign.state import Campaign
from hfv.campaign.team import Machine, Pilot
from hfv.model.damage import POINTS, Adjust
from hfv.narration.goals import listed
from hfv.narration.log import count, words

FOUNDERS: Final = (
    "Signed on when the programme was a grant and an empty hangar",
    "Gave up a steady job in cranes to be in at the start",
    "Came to deliver the first crate of parts, and never left",
)
HIRINGS: Final = {
    "novice": "Walked in off the street, and was taken on for ${cost:,}",
    "veteran": "Came with a reputation, and charged ${cost:,} for it",
    "lent": "Was sent over by the sponsor, to keep the programme alive",
}
LEAVINGS: Final = {
    "unpaid": "Found the pay packet empty, and cleared out the locker",
    "dismissed": "Was let go",
}
HARMS: Final = {
    "hurt": "Got off with cuts and bruises",
    "injured": "Had to be helped out of the seat, injured",
    "limb": "Lost the {limb}",
    "knocked-out": "Was pulled out unconscious, and lived",
    "killed": "Died at the controls",
    "ejected": "Pulled the handle, and came down by parachute",
}
BEATINGS: Final = ("Put {} out of the fight", "Accounted for {}", "Finished {}")
WITHDRAWALS: Final = ("Brought it off the field while it could still move", "Knew when to leave")
BIG_REPAIRS: Final = {
    "recover": "fetched back from where it lay",
    "rebuild": "rebuilt from the frame up",
}
SCARRED: Final = 0.5  # of its points, lost in one battle


class Story(Struct, frozen=True):
    of: Literal["pilot", "machine"]
    id: int
    name: str
    summary: str
    gone: bool  # it is no longer the team's
    lines: tuple[StoryLine, ...]


def stories(campaign: Campaign) -> list[Story]:
    """The pilots' and then the machines', each in the order in which they joined."""
    pilots = sorted(campaign.pilots + campaign.former_pilots, key=lambda each: each.id)
    machines = sorted(campaign.machines + campaign.former_machines, key=lambda each: each.id)
    return [pilot_story(campaign, each) for each in pilots] + [
        machine_story(campaign, each) for each in machines
    ]


def pilot_story(campaign: Campaign, pilot: Pilot) -> Story:
    own = [fact for fact in campaign.facts if getattr(fact, "pilot", None) == pilot.id]
    sorties = [each for each in sorties_of(campaign) if each.seat.pilot == pilot.id]
    ends = [f"Killed in round {f.round}" for f in facts_of(own, Casualty) if f.harm == "killed"]
    ends += [f"Left in round {fact.round}" for fact in facts_of(own, PilotLeft)]
    limbs = [f"a cybernetic {words(limb)}" for limb in pilot.cybernetics]
    limbs += [f"no {words(limb)}" for limb in pilot.limbs_lost]
    summary = [_record(sorties), f"Has {listed(limbs)}" * bool(limbs and not ends), *ends]
    lines = tuple(_pilot_lines(campaign, pilot, own))
    return Story("pilot", pilot.id, pilot.name, sentences(summary), bool(ends), lines)


def _record(sorties: list[Sortie]) -> str:
    if not sorties:
        return "Has never been out on a job"
    won, beaten = sum(each.won for each in sorties), sum(len(each.beaten) for each in sorties)
    record = f"{spelt(len(sorties), 'job')}, {spelt(won) if won else 'none'} won"
    return opening(record + f"; {spelt(beaten, 'enemy', 'enemies')} beaten" * bool(beaten))


def _pilot_lines(campaign: Campaign, pilot: Pilot, own: list[Fact]) -> Iterator[StoryLine]:
    for fact in campaign.facts:
        if isinstance(fact, JobFought):
            for sortie in (each for each in sorties_in(fact) if each.seat.pilot == pilot.id):
                then = [each for each in own if each.round == fact.round]
                yield battle_line(fact, _pilots_day(campaign, sortie, then))
        elif getattr(fact, "pilot", None) != pilot.id:
            continue
        elif isinstance(fact, Hired) and fact.kind == "founder":
            yield StoryLine(fact.round, sentences([in_turn(FOUNDERS, pilot.id)]))
        elif isinstance(fact, Hired):
            yield StoryLine(fact.round, sentences([HIRINGS[fact.kind].format(cost=fact.cost)]))
        elif isinstance(fact, PilotLeft):
            yield StoryLine(fact.round, sentences([LEAVINGS[fact.why]]))
        elif isinstance(fact, LimbReplaced):
            text = f"Was fitted with a new {words(fact.limb)}, at ${fact.cost:,}."
            yield StoryLine(fact.round, text)


def _pilots_day(campaign: Campaign, sortie: Sortie, facts: list[Fact]) -> str:
    unit, round, deed = sortie.unit, sortie.fact.round, deed_in(sortie.fact.fought)
    machine = campaign.any_machine(sortie.seat.machine).name
    starts: tuple[str, ...]
    if unit.end == "stayed":
        starts = f"In {machine}, {deed}", f"{opening(deed)}, at the controls of {machine}"
    else:
        starts = (
            f"Had {machine} on the day that the team {deed}",
            f"Was in {machine} when the team {deed}",
            f"Went along in {machine}, and the team {deed}",
        )
    old_scores = [name for name in sortie.beaten if name in sortie.job.enemy.returning]
    return sentences(
        [
            in_turn(starts, round),
            in_turn(BEATINGS, round).format(listed(sortie.beaten)) * bool(sortie.beaten)
            + ", which settled an old score" * bool(old_scores),
            _pilots_end(sortie),
            *(HARMS[f.harm].format(limb=words(f.limb or "")) for f in facts_of(facts, Casualty)),
            *(
                f"Came out of it a better {'pilot' if f.trade == 'pilot' else 'driver'}: "
                f"skill {f.skill}"
                for f in facts_of(facts, MileageGained)
                if f.advanced
            ),
        ]
    )


def _pilots_end(sortie: Sortie) -> str:
    unit = sortie.unit
    if unit.end == "out":
        return f"Was stopped by {unit.lost_to}" if unit.lost_to else "Did not last the fight"
    if unit.end == "left" and sortie.won and sortie.fact.fought.result.ended_by == "carry-off":
        return ""  # it may have been the one with the cargo
    if unit.end == "left":
        return in_turn(WITHDRAWALS, sortie.fact.round)
    return "Fell, and fought on" * unit.fell


def machine_story(campaign: Campaign, machine: Machine) -> Story:
    own = [fact for fact in campaign.facts if getattr(fact, "machine", None) == machine.id]
    sorties = [each for each in sorties_of(campaign) if each.seat.machine == machine.id]
    wrecks = sum(each.wrecked for each in facts_of(own, MachineDamaged))
    bill = sum(each.cost for each in facts_of(own, Repaired))
    ends = [
        f"{'Scrapped' if fact.how == 'scrapped' else 'Lost'} in round {fact.round}"
        for fact in facts_of(own, MachineLost)
    ]
    summary = [
        campaign.book.name_of(machine.design.chassis),
        _record(sorties),
        f"Wrecked {how_often(wrecks)}" * bool(wrecks),
        f"${bill:,} in repairs and reloads" * bool(bill),
        *ends,
    ]
    lines = tuple(_machine_lines(campaign, machine, own))
    return Story("machine", machine.id, machine.name, sentences(summary), bool(ends), lines)


def _machine_lines(campaign: Campaign, machine: Machine, own: list[Fact]) -> Iterator[StoryLine]:
    mended = set()
    for fact in campaign.facts:
        if isinstance(fact, JobFought):
            for sortie in (each for each in sorties_in(fact) if each.seat.machine == machine.id):
                harm = next(
                    (f for f in facts_of(own, MachineDamaged) if f.round == fact.round), None
                )
                yield battle_line(fact, _machines_day(campaign, machine, sortie, harm))
                yield from _its_moment(sortie)
        elif getattr(fact, "machine", None) != machine.id:
            continue
        elif isinstance(fact, Repaired) and fact.round not in mended:
            mended.add(fact.round)
            if text := _repairs([f for f in facts_of(own, Repaired) if f.round == fact.round]):
                yield StoryLine(fact.round, text)
        elif text := _in_the_hangar(fact):
            yield StoryLine(fact.round, sentences([text]))


def _in_the_hangar(fact: Fact) -> str:
    if isinstance(fact, Bought):
        return f"Rolled out new, for ${fact.cost:,}"
    if isinstance(fact, Lent):
        return "Arrived on loan from the sponsor, with a note asking for it back"
    if isinstance(fact, MachineLost):
        return "Went for scrap" if fact.how == "scrapped" else "Was never fetched back"
    if not isinstance(fact, Refitted):
        return ""
    changes = [f"on went {listed(fact.added)}"] * bool(fact.added)
    changes = [f"off came {listed(fact.removed)}"] * bool(fact.removed) + changes
    return f"Refitted: {'; '.join(changes)}" if changes else ""


def _repairs(work: list[Repaired]) -> str:
    """Points and reloads alone are not worth telling."""
    kinds, bill = {each.kind for each in work}, sum(each.cost for each in work)
    parts = [each.name.lower() for each in work if each.kind in ("critical", "weapon", "replace")]
    done = [words for kind, words in BIG_REPAIRS.items() if kind in kinds]
    told = [opening(listed(done)), f"Put right: {listed([*dict.fromkeys(parts)])}" * bool(parts)]
    return sentences([*told, f"The round's bill came to ${bill:,}"]) if any(told) else ""


def _machines_day(
    campaign: Campaign, machine: Machine, sortie: Sortie, harm: MachineDamaged | None
) -> str:
    unit, round = sortie.unit, sortie.fact.round
    pilot, deed = campaign.any_pilot(sortie.seat.pilot).name, deed_in(sortie.fact.fought)
    marks = [line.mark for line in unit.wear.damage if line.source == POINTS]
    old = -sum(m.by for m in marks if isinstance(m, Adjust)) - (harm.points if harm else 0)
    starts = (
        f"Went out under {pilot}, and the team {deed}",
        f"{pilot} had the controls when the team {deed}",
        f"The team {deed}, with {pilot} aboard",
    )
    return sentences(
        [
            in_turn(starts, round),
            f"It began the day {count(old, 'point')} short, from old damage" * (old > 0),
            in_turn(BEATINGS, round + 1).format(listed(sortie.beaten)) * bool(sortie.beaten),
            *_damage(sortie, harm, campaign.book.chassis[machine.design.chassis].damage),
        ]
    )


def _damage(sortie: Sortie, harm: MachineDamaged | None, points: int) -> list[str]:
    unit, round = sortie.unit, sortie.fact.round
    if harm is None or not (harm.points or harm.criticals or harm.wrecked or harm.left_behind):
        return [in_turn(("Came back without a scratch", "Did not need so much as paint"), round)]
    by = f" by {unit.lost_to}" * bool(unit.lost_to)
    left = ", and left on the field" * harm.left_behind
    lost = count(harm.points, "point")
    if harm.wrecked:
        return [f"Was wrecked{by}{left}"]
    if unit.end == "out":
        end = f"Was put out of action{by}{left}"
    elif harm.points >= SCARRED * points:
        end = f"Limped home, {lost} the worse"
    else:
        end = in_turn((f"Lost {lost}", f"Came home {lost} the worse"), round) * bool(harm.points)
    criticals = listed([each.lower() for each in dict.fromkeys(harm.criticals)])
    return [end, f"The mechanics' list read: {criticals}" * bool(criticals)]


def _its_moment(sortie: Sortie) -> Iterator[StoryLine]:
    """The last turning point at which it beat an enemy, or came to grief."""
    unit = sortie.unit
    names = [*unit.took_out, *[unit.name] * (unit.end == "out" or unit.fell)]
    if own := [each for each in sortie.fact.fought.result.moments if each.unit in names]:
        yield moment_line(sortie.fact, own[-1])
