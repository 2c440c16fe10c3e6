"""hfv compare."""

import sys
from typing import Annotated

import typer

from hfv.cli import flags, lab_parts
from hfv.cli.destinations import check_destination
from hfv.cli.output import harmless, print_json, printing_warnings

STOCK = ("stock", "none")


def compare(
    rule_set: Annotated[
        str, typer.Argument(metavar="RULE-SET", help="A stock rule set, or a .toml file.")
    ],
    against: Annotated[
        str, typer.Option(metavar="RULE-SET", help="The one to compare it with.")
    ] = "stock",
    battles: Annotated[
        int,
        typer.Option("-n", "--battles", metavar="N", help="Battles of each scenario, under each."),
    ] = 200,
    seed: flags.Seed = None,
    workers: lab_parts.WorkerCount = None,
    scheduler: lab_parts.Scheduler = None,
    result: lab_parts.ResultFile = None,
    json: flags.Json = False,
) -> None:
    """Say what a rule set changes, by fighting every stock scenario with it and without."""
    from hfv.catalogue.rulebook import load_rulebook
    from hfv.cli.progress_bar import progress_bar
    from hfv.playtest import rule_trial_words as words
    from hfv.playtest.lab_results import trial_result
    from hfv.playtest.rule_trial import RuleTrial, summarise_trial
    from hfv.playtest.tables import CAVEAT

    with printing_warnings():  # now, and not after the battles
        book, other = (
            load_rulebook(None if name.lower() in STOCK else name) for name in (rule_set, against)
        )
    check_destination("--result", result, "a lab result")
    trial = RuleTrial(book, other, battles, seed)
    with (
        lab_parts.stopping_at_ctrl_c(trial.stop),
        lab_parts.workers_for(workers, battles, scheduler) as pool,
        progress_bar(battles * trial.battles_a_seed) as show,
    ):
        trial.run(pool, lambda _: show(trial.done * trial.battles_a_seed))

    summary = summarise_trial(trial)
    if json:
        print_json(summary)
    else:
        typer.secho(harmless(words.headline(summary)), bold=True)
        print(CAVEAT)
        both = (summary.rule_set, summary.changes), (summary.against, summary.against_changes)
        for name, lines in both:
            if lines:
                print(harmless("\n  ".join([f"What {name} changes:", *lines])))
        for table in words.tables(summary):
            lab_parts.print_table(table)
        typer.secho(harmless(f"\n{words.answer(summary)}"), bold=True)
    if result and summary.wins:
        lab_parts.write_result(result, trial_result(summary))
        if not json:
            print(harmless(f"Wrote {result}"))
    for line in words.warnings(summary):
        print(f"hfv: {harmless(line)}", file=sys.stderr)
    if summary.failed or summary.fault:
        raise typer.Exit(lab_parts.FAILED)
    if summary.interrupted:
        raise typer.Exit(lab_parts.INTERRUPTED)
