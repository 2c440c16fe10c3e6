"""The campaign round by round: each job, its turning points, and what came of it."""

from typing import Final

from msgspec import Struct

from hfv.campaign.facts import (
    Casualty,
    ConfidenceChanged,
    Fact,
    JobFought,
    Paid,
    Rested,
    Salvaged,
)
from hfv.campaign.history.sorties import (
    StoryLine,
    deed_in,
    facts_of,
    moment_line,
    opening,
    sentences,
    spelt,
)
from hfv.campaign.jobs.job import Grade, JobKind
from hfv.campaign.jobs.result import JobResult
from hfv.campaign.state import Campaign
from hfv.narration.goals import listed

LOST_GOALS: Final = {"destroy": "They shot it to pieces", "stop": "The last truck was stopped"}


class Chapter(Struct, frozen=True):
    round: int
    title: str
    text: str
    won: bool | None = None  # None for a round of rest, as are the next two
    kind: JobKind | None = None
    grade: Grade | None = None
    moments: tuple[StoryLine, ...] = ()


def chapters(campaign: Campaign) -> list[Chapter]:
    """One for each round that has been fought or rested."""
    found = []
    for fact in campaign.facts:
        same_round = [each for each in campaign.facts if each.round == fact.round]
        if isinstance(fact, JobFought):
            found.append(_job(campaign, fact, same_round))
        elif isinstance(fact, Rested):
            text = sentences(["The hangar doors stayed shut", _confidence(same_round)])
            found.append(Chapter(fact.round, "A round of rest", text))
    return found


def _job(campaign: Campaign, fact: JobFought, facts: list[Fact]) -> Chapter:
    job, result = fact.fought.job, fact.fought.result
    dead = [each.pilot for each in facts_of(facts, Casualty) if each.harm == "killed"]
    back = job.enemy.returning
    again = [unit.name for unit in result.enemy if unit.name in back and unit.end != "out"]
    settled = [name for name in back if name not in again]
    salvage = [each.name for each in facts_of(facts, Salvaged)]
    earned = sum(each.pay + each.bonus + each.bounty for each in facts_of(facts, Paid))
    pay = f"It paid ${earned:,}" if result.won else f"There was ${earned:,} for trying"
    pay += ", with the bonus" * result.bonus_met
    text = [
        f"The team {deed_in(fact.fought)}{_how(result)}",
        f"{listed(settled)} came back for more, and got it" * bool(settled),
        f"{listed(again)} got away again" * bool(again),
        f"{listed([campaign.any_pilot(id).name for id in dead])} did not come home" * bool(dead),
        f"The mechanics came away with {spelt(len(salvage), 'piece')} of salvage" * bool(salvage),
        pay * bool(earned),
        _confidence(facts),
    ]
    moments = tuple(moment_line(fact, moment) for moment in result.moments)
    return Chapter(
        fact.round,
        job.title,
        sentences(text),
        result.won,
        job.kind,
        job.grade,
        moments,
    )


def _how(result: JobResult) -> str:
    out = sum(unit.end == "out" for unit in result.enemy)
    if result.won and result.ended_by == "rout" and out:
        return f". They ran in turn {result.turns}, leaving {spelt(out)} of their own behind"
    if result.won:
        return f", in {spelt(result.turns, 'turn')}"
    if not result.engaged:
        return ", with no shot fired"
    if result.ended_by == "concession":
        return f". It called the job off in turn {result.turns}"
    if all(unit.end == "left" for unit in result.team):
        return f". It pulled out in turn {result.turns}, with every machine saved"
    if all(unit.end == "out" for unit in result.team):
        return f". By turn {result.turns} it had nothing left to fight with"
    if result.ended_by in LOST_GOALS:
        return f". {LOST_GOALS[result.ended_by]} in turn {result.turns}"
    return ". Time ran out" * (result.ended_by == "turn-limit")


def _confidence(facts: list[Fact]) -> str:
    changes = [each for each in facts_of(facts, ConfidenceChanged) if each.why != "relief"]
    if not changes:
        return ""
    last = changes[-1]
    if last.why == "won-without-hfv":
        return "The sponsor noticed that no HFV was needed"
    how = "rose to" if last.by > 0 else "fell to" if last.by else "stayed at"
    return opening(f"the sponsor's confidence {how} {last.now}")
