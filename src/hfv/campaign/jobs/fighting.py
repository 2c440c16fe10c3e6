"""Letting bots fight a job."""

from collections.abc import Sequence
from typing import Final

from hfv.battle.battle import Battle
from hfv.battle.internals import play_out
from hfv.battle.scenario import Scenario
from hfv.battle.view import Bot
from hfv.bots.roster import bots_for
from hfv.campaign.jobs.fielding import battle_seed, scenario_for
from hfv.campaign.jobs.job import TEAM, Entrant, Job
from hfv.catalogue.rulebook import Rulebook

CREW: Final = "careful"  # the team's bot, which takes a battered machine home


def fight(
    job: Job,
    force: Sequence[Entrant],
    book: Rulebook,
    seed: int,
    *,
    crew: Bot | None = None,
    record: bool = False,
) -> Battle:
    """On the job's real dice, from the campaign's seed. A record gives the turning points."""
    return fought_out(scenario_for(job, force, book), battle_seed(seed, job), crew, record)


def fought_out(
    scenario: Scenario, seed: int, crew: Bot | None = None, record: bool = False
) -> Battle:
    battle, bots = (
        Battle(scenario, seed, record=record),
        bots_for(scenario.sides, {TEAM: CREW}, seed),
    )
    if crew:
        bots[TEAM] = crew
    if record:
        battle.play(bots)
    else:
        play_out(battle, bots)
    return battle
