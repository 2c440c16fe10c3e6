"""Is the campaign balanced? Bots play it, and each figure is printed beside its target.

    python benchmarks/campaign.py [--first-seed N] [-n CAMPAIGNS] [--house-rules FILE]

The sensible manager plays every seed, with the ready-made teams in turn, and so does each rival:
the same manager with one habit changed. Brackets hold 95% intervals. The stock numbers were tuned
on seeds below 5,000.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from functools import cache
from itertools import repeat
from math import sqrt
from pathlib import Path
from typing import NamedTuple

from hfv.campaign.facts import MachineDamaged
from hfv.campaign.forces import force_of, is_hfv
from hfv.campaign.manager.rounds import SENSIBLE, Habits, see_through, set_out
from hfv.campaign.manager.spending import next_refit
from hfv.campaign.manager.strength import force_strength
from hfv.campaign.play import new_campaign
from hfv.campaign.repairs import repairs_for
from hfv.campaign.teams import ready_made_teams
from hfv.catalogue.rulebook import load_rulebook
from hfv.playtest.intervals import Estimate, paired_difference, share
from hfv.playtest.workers import all_cores, local_workers

RIVALS = {
    "Always the easy job": Habits(grades=("easy",)),
    "Always the hard job": Habits(grades=("hard",)),
    "Never repairing": Habits(repairs=False),
    "Never withdrawing": Habits(crew="standard"),
}
OPENING = 3  # rounds
rulebook = cache(load_rulebook)


class Run(NamedTuple):
    """What one campaign came to."""

    team: str
    verdict: str
    rounds: int
    short_and_damaged: int  # rounds in which it fought damaged, and could not pay for all it wanted
    broke_and_damaged: int  # those in which the repairs alone were too much
    alike: int  # rounds in which two offers shared a kind, a grade, a title, a map or an enemy
    kinds_offered: int
    kinds_fought: int
    opening: tuple[bool, ...]  # whether each of its first jobs was won
    means: float  # its strength and cash, as it set out on the next
    hfv_wrecked: bool  # before the last two rounds
    finale: bool | None  # whether it was won; None if it never came


def play(seed, habits, house_rules):
    book = rulebook(house_rules)
    teams = ready_made_teams(book)
    team = teams[seed % len(teams)]
    campaign = new_campaign(seed, book, designs=team.designs)
    short = broke = alike = means = 0
    offered = set()
    while not campaign.over:
        offered |= {job.kind for job in campaign.offers}
        alike += are_alike(campaign.offers)
        campaign = set_out(campaign, habits)
        if campaign.job:
            undone = {each.id: repairs_for(campaign, each) for each in campaign.machines}
            sent = [repair for seat in campaign.force for repair in undone[seat.machine]]
            if any(repair.kind != "reload" for repair in sent):
                bill = sum(repair.cost for each in undone.values() for repair in each)
                refit = next_refit(campaign)
                short += bill + (refit.cost if refit else 0) > campaign.cash
                broke += bill > campaign.cash
            if campaign.round == OPENING + 1:
                means = force_strength(force_of(campaign, campaign.force), book) + campaign.cash
        campaign = see_through(campaign, habits)
    jobs, last = campaign.past, book.numbers.trials_rounds
    wrecks = [fact for fact in campaign.facts if isinstance(fact, MachineDamaged) and fact.wrecked]
    finale_won = any(each.job.kind == "finale" and each.result.won for each in jobs)
    return Run(
        team=team.name,
        verdict=campaign.verdict,
        rounds=campaign.round,
        short_and_damaged=short,
        broke_and_damaged=broke,
        alike=alike,
        kinds_offered=len(offered - {"finale"}),
        kinds_fought=len({each.job.kind for each in jobs} - {"finale"}),
        opening=tuple(each.result.won for each in jobs[:OPENING]),
        means=means,
        hfv_wrecked=any(
            is_hfv(campaign, campaign.any_machine(fact.machine)) and fact.round < last - 1
            for fact in wrecks
        ),
        finale=finale_won if campaign.is_finale else None,
    )


def are_alike(jobs):
    traits = [(job.kind, job.grade, job.title, job.site.map, job.enemy.side.name) for job in jobs]
    return any(each.count(one) > 1 for each in zip(*traits, strict=True) for one in each)


def share_of(runs, holds):
    return share(sum(map(holds, runs)), len(runs))


def share_of_rounds(runs, count):
    """One campaign's rounds are not independent, so the interval goes by campaigns."""
    rounds = sum(run.rounds for run in runs)
    value = sum(map(count, runs)) / rounds
    margin = 1.96 * sqrt(sum((count(run) - value * run.rounds) ** 2 for run in runs)) / rounds
    return Estimate(value, value - margin, value + margin)


def is_adopted(run):
    return run.verdict == "adopted"


def reached_the_finale(run):
    return run.finale is not None


def percent(estimate):
    return f"{estimate.value:.0%} ({100 * estimate.low:.0f} to {100 * estimate.high:.0f})"


def row(name, figure, target="", met=None):
    verdict = {True: "met", False: "MISSED", None: ""}[met]
    print(f"|{name}|{figure}|{target}|{verdict}|", flush=True)


def share_row(name, estimate, least=0.0, most=1.0):
    ends = [f"at least {least:.0%}"] * (least > 0) + [f"at most {most:.0%}"] * (most < 1)
    met = least <= estimate.value <= most if ends else None
    row(name, percent(estimate), ", ".join(ends), met)


def print_endings(runs):
    share_row("Adopted", share_of(runs, is_adopted), 0.25, 0.5)
    for team in dict.fromkeys(run.team for run in runs):
        share_row(f"Adopted, as {team}", share_of([r for r in runs if r.team == team], is_adopted))
    share_row("Cancelled", share_of(runs, lambda run: run.verdict == "cancelled"))
    early = share_of(runs, lambda run: run.verdict == "cancelled" and run.rounds < 5)
    share_row("Cancelled before round 5", early, most=0.2)


def print_rounds(runs):
    name = "Rounds in which it fights damaged, and cannot afford"
    short = share_of_rounds(runs, lambda run: run.short_and_damaged)
    share_row(f"{name} its repairs and its next refit", short, 1 / 3)
    broke = share_of_rounds(runs, lambda run: run.broke_and_damaged)
    share_row(f"{name} even the repairs", broke)
    alike, rounds = sum(run.alike for run in runs), sum(run.rounds for run in runs)
    row("Rounds with two jobs alike", f"{alike} of {rounds:,}", "none", not alike)
    # A team that is cancelled early has had no time to meet many.
    whole = [*filter(reached_the_finale, runs)]
    five = sum(run.kinds_offered >= 5 for run in whole)
    name = "Finalists that were offered five kinds of job or more"
    row(name, f"{five} of {len(whole)}", "all", five == len(whole))
    five = sum(run.kinds_fought >= 5 for run in whole)
    row("Finalists that chose to fight five or more", f"{five} of {len(whole)}")
    five = sum(run.kinds_offered >= 5 for run in runs)
    row("Teams that were offered five or more, the cancelled too", f"{five} of {len(runs)}")


def print_starts(runs):
    bad = [run for run in runs if run.opening[:1] == (False,)]
    name = f"Of the {len(bad)} that lost their first job"
    share_row(f"{name}, reached the finale", share_of(bad, reached_the_finale), 0.5)
    share_row(f"{name}, adopted", share_of(bad, is_adopted))
    wrecked = [run for run in runs if run.hfv_wrecked]
    name = f"Of the {len(wrecked)} with an HFV wrecked by round 6"
    share_row(f"{name}, reached the finale", share_of(wrecked, reached_the_finale))
    best = [run for run in runs if run.opening == (True,) * OPENING and reached_the_finale(run)]
    name = f"Of the {len(best)} finalists that won their first {OPENING} jobs, won the finale"
    share_row(name, share_of(best, lambda run: run.finale), most=0.85)
    richest = sorted(filter(reached_the_finale, runs), key=lambda run: -run.means)
    richest = richest[: max(1, len(runs) // 10)]
    name = (
        f"Of the {len(richest)} finalists that were best off after round {OPENING}, won the finale"
    )
    share_row(name, share_of(richest, lambda run: run.finale), most=0.85)


def print_rival(name, runs, sensible):
    pairs = [
        (is_adopted(run), is_adopted(other)) for run, other in zip(runs, sensible, strict=True)
    ]
    gap = paired_difference(pairs.count((True, False)), pairs.count((False, True)), len(pairs))
    points = f"{100 * gap.value:+.0f} points ({100 * gap.low:+.0f} to {100 * gap.high:+.0f})"
    figure = f"{share_of(runs, is_adopted).value:.0%}: {points}"
    row(f"{name}: adopted", figure, "worse", gap.high < 0)
    if name == "Never withdrawing":
        share_row(f"{name}: cancelled", share_of(runs, lambda run: run.verdict == "cancelled"))
        share_row(f"{name}: an HFV wrecked by round 6", share_of(runs, lambda run: run.hfv_wrecked))


def print_time(seed, house_rules):
    """As a player would run it: from a cold start, with logs and a save after each round."""
    with tempfile.TemporaryDirectory() as folder:
        command, file = [sys.executable, "-m", "hfv", "campaign"], Path(folder, "timed.json")
        rules = ["--house-rules", house_rules] if house_rules else []
        new = [*command, "new", file, "--seed", str(seed), *rules]
        subprocess.run(new, check=True, capture_output=True)
        started = time.perf_counter()
        subprocess.run([*command, "auto", file], check=True, capture_output=True)
        seconds = time.perf_counter() - started
    row("`hfv campaign auto`, for all the rounds", f"{seconds:.1f} s", "under 30 s", seconds < 30)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("-n", "--campaigns", type=int, default=201, help="for each manager")
    parser.add_argument("--first-seed", type=int, default=5000)
    parser.add_argument("--house-rules", help="a rule set, to try other numbers")
    parser.add_argument("--rivals", nargs="*", choices=RIVALS, default=[*RIVALS], metavar="NAME")
    parser.add_argument("--workers", type=int, default=all_cores())
    asked = parser.parse_args()
    seeds = range(asked.first_seed, asked.first_seed + asked.campaigns)
    print(f"Seeds {seeds[0]} to {seeds[-1]}.\n\n||Measured|Target||\n|-|-|-|-|")
    with local_workers(asked.workers) as workers:

        def runs_of(habits):
            return [*workers.executor.map(play, seeds, repeat(habits), repeat(asked.house_rules))]

        sensible = runs_of(SENSIBLE)
        print_endings(sensible)
        print_rounds(sensible)
        print_starts(sensible)
        for name in asked.rivals:
            print_rival(name, runs_of(RIVALS[name]), sensible)
    # The first team is the command's own.
    whole = (s for s, run in zip(seeds, sensible, strict=True) if s % 3 == 0 and run.finale)
    print_time(next(whole, seeds[0]), asked.house_rules)


if __name__ == "__main__":
    main()
