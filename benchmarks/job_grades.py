"""Do easy, even and hard mean the same for every kind of job?

    python benchmarks/job_grades.py [--campaigns N] [--battles N] [--round N]

Each ready-made team, as new, fights the jobs that many campaigns offer in one round. For each kind
it gives the share won at each grade, and the strength that would level the kind with the others:
the figure for its number, such as opposition-depot, in catalogue/data/numbers.toml.
"""

import argparse
import time
from collections import defaultdict
from math import exp
from statistics import mean

from hfv.campaign.jobs.chances import wins
from hfv.campaign.jobs.fielding import scenario_for
from hfv.campaign.jobs.job import GRADES, Entrant
from hfv.campaign.jobs.offers import KINDS, offers, strength_for
from hfv.campaign.teams import ready_made_teams
from hfv.catalogue.rulebook import stock_rulebook
from hfv.generator.estimates import log_odds

SLOPE = 2.5  # log-odds of a win, against the log of the enemy's worth


def force_of(team, book):
    return [
        Entrant(
            name=each.name,
            pilot="",
            design=each.design,
            skill=3 if number < 2 else 2,  # the founders'
        )
        for number, each in enumerate(team.machines)
    ]


def measure(campaigns, battles, round):
    """The shares won, by kind and grade, and by kind and team; and the CPU time of the offers."""
    book, shares, slowest = stock_rulebook(), defaultdict(list), 0.0
    forces = {team.name: force_of(team, book) for team in ready_made_teams(book)}
    for seed in range(campaigns):
        began = time.process_time()
        jobs = offers(seed, round, book)
        slowest = max(slowest, time.process_time() - began)
        for job in jobs:
            for team, force in forces.items():
                share = wins(scenario_for(job, force, book), seed * battles, battles) / battles
                for key in (job.grade, team, "all"):
                    shares[job.kind, key].append(share)
                    shares["all", key].append(share)
    return {key: mean(each) for key, each in shares.items()}, [*forces], slowest


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--campaigns", type=int, default=300)
    parser.add_argument("--battles", type=int, default=2, help="for each job and team")
    parser.add_argument("--round", type=int, default=1)
    asked = parser.parse_args()
    shares, teams, slowest = measure(asked.campaigns, asked.battles, asked.round)
    columns = [*GRADES, *teams, "all"]
    print(f"{'':12}", *(f"{column:>10}" for column in columns), "  strength")
    for kind in (*KINDS, "finale", "all"):
        if (kind, "all") in shares:
            row = (f"{shares[kind, c]:10.0%}" if (kind, c) in shares else " " * 10 for c in columns)
            lead = log_odds(shares[kind, "all"]) - log_odds(shares["all", "all"])
            now = strength_for(kind, stock_rulebook().numbers) if kind in KINDS else 0
            level = f"{now * exp(lead / SLOPE):10.0f}" if now else ""
            print(f"{kind:12}", *row, level)
    print(f"The slowest round's offers took {slowest:.3f} CPU seconds.")


if __name__ == "__main__":
    main()
