"""How often bots win a job with a force as it now stands."""

from collections.abc import Sequence
from typing import Final

from hfv.battle.scenario import Scenario
from hfv.bots.roster import make_bot
from hfv.campaign.jobs.fielding import scenario_for
from hfv.campaign.jobs.fighting import fought_out
from hfv.campaign.jobs.job import TEAM, Entrant, Job
from hfv.catalogue.rulebook import Rulebook
from hfv.dice.sources import derive_seed

BATTLES: Final = 60  # for each job; the chance is then good to about 12 points either way


def wins(scenario: Scenario, first: int, count: int) -> int:
    """In `count` trial battles, numbered from `first`.

    Their dice owe nothing to the campaign's seed, so they tell nothing of the real battle. Every
    force meets the same dice, so that two picks differ by more than luck.
    """
    seeds = (derive_seed(number, "trial of a job") for number in range(first, first + count))
    crew = make_bot("standard")  # far quicker than a crew that thinks of withdrawing
    return sum(fought_out(scenario, seed, crew).winner == TEAM for seed in seeds)


def chance(job: Job, force: Sequence[Entrant], book: Rulebook, battles: int = BATTLES) -> float:
    return wins(scenario_for(job, force, book), 0, battles) / battles
