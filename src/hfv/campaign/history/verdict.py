"""The last word on a campaign, from what happened in it."""

from collections import Counter
from typing import Final

from msgspec import Struct

from hfv.campaign.facts import (
    Casualty,
    Ended,
    JobFought,
    MachineDamaged,
    MachineLost,
    Repaired,
    Rested,
    Verdict,
)
from hfv.campaign.history.sorties import (
    Sortie,
    deed_in,
    facts_of,
    how_often,
    quoted,
    sentences,
    sorties_of,
    spelt,
)
from hfv.campaign.jobs.opposition import rival_of
from hfv.campaign.jobs.result import Fought
from hfv.campaign.state import Campaign
from hfv.campaign.team import Machine
from hfv.narration.goals import listed

HEADLINES: Final = {
    "finale-won": "Adopted: the walkers are going into production",
    "too-little-confidence": "Shelved: the trial was won, and the argument lost",
    "finale-lost": "Shelved: the contract goes to {rival}",
    "no-confidence": "Cancelled: the sponsor has seen enough",
    "gave-up": "Cancelled: the team has handed back the keys",
    "no-show": "Cancelled: nothing walked out to the final trial",
}
FINDINGS: Final = {
    "finale-won": "The committee was out for eleven minutes. It has ordered two hundred machines, "
    "and asks that they be as much like {machine} as possible. {rival} are moving into tractors.",
    "too-little-confidence": "Nobody who saw {rival} beaten doubts that the machine can fight. But "
    "the committee had read the file before it took its seats, and one good afternoon does not "
    "cancel the rest. It thanks the team, and will keep the drawings somewhere dry.",
    "finale-lost": "The committee finds that a walking tank is a fine idea, and that {rival} have "
    "had it. It thanks the team for its part in the comparison.",
    "no-confidence": "The letter came in round {round}, and had one paragraph. {rival} will go "
    "before the committee alone, and a man is coming on Monday to count the spanners.",
    "gave-up": "In round {round} the team locked the hangar, and posted the keys to the sponsor. "
    "{rival} sent flowers.",
    "no-show": "The committee took its seats, and {rival} marched up and down for an hour. The "
    "doors at the other end of the ground stayed shut.",
}
MACHINES_FATES: Final[dict[Verdict, str]] = {
    "adopted": "It will stand at the factory gate, with the dents left in",
    "shelved": "It is under a tarpaulin at the back of the hangar, where somebody keeps it oiled",
    "cancelled": "It goes to auction as lot 41, agricultural",
}
ACES_FATES: Final[dict[Verdict, str]] = {
    "adopted": "will train the first class of pilots",
    "shelved": "has had an offer from {rival}, and has not yet answered it",
    "cancelled": "is looking for work, and will not be looking long",
}


class FinalWord(Struct, frozen=True):
    verdict: Verdict
    headline: str
    paragraphs: tuple[str, ...]


def verdict_on(campaign: Campaign) -> FinalWord | None:
    """None until it is over."""
    if not (ends := facts_of(campaign.facts, Ended)):
        return None
    end, sorties, rival = ends[-1], sorties_of(campaign), rival_of(campaign.seed).name
    flagship = _flagship(campaign, sorties)
    names = {"rival": rival, "round": end.round, "machine": flagship.name if flagship else "it"}
    why = "no-show" if end.why == "gave-up" and campaign.is_finale else end.why
    paragraphs = [
        FINDINGS[why].format(**names),
        _record(campaign),
        _machine(campaign, flagship, sorties, end.verdict) if flagship else "",
        _people(campaign, sorties, ACES_FATES[end.verdict].format(**names)),
        _nemesis(campaign.past),
    ]
    return FinalWord(end.verdict, HEADLINES[why].format(**names), (*filter(None, paragraphs),))


def _record(campaign: Campaign) -> str:
    if not (past := campaign.past):
        return "The team never took a job."
    wins = [each for each in past if each.result.won]
    hard = sum(each.job.grade == "hard" and each.job.kind != "finale" for each in wins)
    rests = len(facts_of(campaign.facts, Rested))
    record = (
        f"The team took {spelt(len(past), 'job')} and won {spelt(len(wins)) if wins else 'none'}"
    )
    told = [
        record
        + f", {spelt(hard)} of them hard" * (0 < hard < len(wins))
        + f", and rested for {spelt(rests, 'round')}" * bool(rests)
    ]
    if best := max((w for w in wins if w.job.kind != "finale"), key=_daring, default=None):
        told.append(f"Its best day was {quoted(best.job)}, when it {deed_in(best)}")
    losses = [each for each in past if not each.result.won and each.job.kind != "finale"]
    if worst := max(filter(_cost, reversed(losses)), key=_cost, default=None):
        told.append(f"Nobody speaks of {quoted(worst.job)}, when it {deed_in(worst)}")
    mended = sum(each.cost for each in facts_of(campaign.facts, Repaired))
    earned = sum(e.amount for e in campaign.ledger if e.account in ("pay", "bonus", "bounty"))
    told.append(
        f"It earned ${earned:,}, spent ${mended:,} on repairs and reloads, and closed its books "
        f"with ${campaign.cash:,} and a confidence of {campaign.confidence}"
    )
    return sentences(told)


def _daring(fought: Fought) -> tuple[bool, int]:
    return fought.job.grade == "hard", fought.job.enemy.worth


def _cost(fought: Fought) -> int:
    return sum((u.end == "out") + u.wrecked + u.crew.knocked_out for u in fought.result.team)


def _flagship(campaign: Campaign, sorties: list[Sortie]) -> Machine | None:
    """The HFV that went out most."""
    machines = [campaign.any_machine(each.seat.machine) for each in sorties] + [*campaign.machines]
    hfvs = Counter(m.id for m in machines if campaign.book.profile_of(m.design.chassis).legs)
    return campaign.any_machine(hfvs.most_common(1)[0][0]) if hfvs else None


def _machine(campaign: Campaign, machine: Machine, sorties: list[Sortie], verdict: Verdict) -> str:
    if not (own := [each for each in sorties if each.seat.machine == machine.id]):
        return f"{machine.name} never left the hangar."
    harm = [each for each in facts_of(campaign.facts, MachineDamaged) if each.machine == machine.id]
    points, wrecks = sum(each.points for each in harm), sum(each.wrecked for each in harm)
    falls = sum(each.unit.fell for each in own)
    lived = [
        f"went out on {spelt(len(own), 'job')}",
        f"fell over in {spelt(falls)} of them" if falls else "never once fell over",
        *[f"was wrecked in {spelt(wrecks)}"] * bool(wrecks),
        f"took {spelt(points, 'point')} of damage in all",
    ]
    lost = [each for each in facts_of(campaign.facts, MachineLost) if each.machine == machine.id]
    if lost and lost[0].how == "scrapped":
        fate = "What is left of it is holding up other machines"
    elif lost or machine.left_behind:
        fate = f"It still lies where it stopped in {quoted(own[-1].job)}, and children climb on it"
    else:
        fate = MACHINES_FATES[verdict]
    return sentences([f"{machine.name} {listed(lived)}", fate])


def _people(campaign: Campaign, sorties: list[Sortie], aces_fate: str) -> str:
    tally = Counter(each.seat.pilot for each in sorties for _ in each.beaten)
    jobs = {fact.round: fact.fought.job for fact in facts_of(campaign.facts, JobFought)}
    told = []
    if living := [pilot for pilot in campaign.pilots if tally[pilot.id]]:
        ace = max(living, key=lambda pilot: tally[pilot.id])
        told.append(f"{ace.name}, who beat {spelt(tally[ace.id], 'enemy', 'enemies')}, {aces_fate}")
    for pilot in campaign.pilots:
        if limbs := len(pilot.limbs_lost) + len(pilot.cybernetics):
            told.append(f"{pilot.name} gave the programme {spelt(limbs, 'limb')}")
    dead = [
        f"{campaign.any_pilot(each.pilot).name} ({quoted(jobs[each.round])})"
        for each in facts_of(campaign.facts, Casualty)
        if each.harm == "killed" and each.round in jobs
    ]
    if dead:
        are = "is" if len(dead) == 1 else "are"
        told.append(f"There {are} {spelt(len(dead), 'name')} on the hangar wall: {listed(dead)}")
    elif sorties:
        told.append("Everybody who went out came back alive, which the report does not mention")
    return sentences(told)


def _nemesis(past: list[Fought]) -> str:
    """The enemy who did the team most harm, or came back most often."""
    met = [(fought, unit) for fought in past for unit in fought.result.enemy]
    beat = Counter(unit.lost_to for fought in past for unit in fought.result.team if unit.lost_to)
    times = Counter(unit.name for _, unit in met)
    notable = [(f, u) for f, u in reversed(met) if f.job.kind != "finale"]
    notable = [(f, u) for f, u in notable if beat[u.name] or times[u.name] > 1]
    if not notable:
        return ""
    fought, unit = max(notable, key=lambda each: beat[each[1].name] + times[each[1].name])
    did = [f"met the team {how_often(times[unit.name])}"] * (times[unit.name] > 1)
    did += [f"stopped {spelt(beat[unit.name], 'machine')}"] * bool(beat[unit.name])
    if unit.end == "out":
        end = f"was finished at last in {quoted(fought.job)}"
    else:
        end = "is still out there, and tells it differently"
    who = f"{unit.name} of the {fought.job.enemy.side.name}"
    return f"{who}, who {listed(did)}, {end}."
