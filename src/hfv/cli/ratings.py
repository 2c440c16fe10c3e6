"""hfv design rate."""

import sys
from typing import Annotated

import typer

from hfv.cli import flags, lab_parts
from hfv.cli.destinations import check_destination
from hfv.cli.output import console, harmless, print_json, printing_warnings
from hfv.errors import BadInput

LEAST_EFFORT, MOST_EFFORT = 0.01, 100


def rate(
    design: Annotated[
        str, typer.Argument(metavar="DESIGN", help="A stock design, a chassis, or a .toml file.")
    ],
    seed: flags.Seed = None,
    effort: Annotated[
        float,
        typer.Option(
            metavar="TIMES", help="Fight this many times the battles. 4 halves the interval."
        ),
    ] = 1,
    option: flags.Options = None,
    house_rules: flags.HouseRules = None,
    workers: lab_parts.WorkerCount = None,
    result: lab_parts.ResultFile = None,
    json: flags.Json = False,
) -> None:
    """Have bots fight a design against a fixed pool of enemies, and say what it is worth."""
    from hfv.catalogue.construction import require_legal
    from hfv.catalogue.designs import design_file, load_design
    from hfv.catalogue.rulebook import load_rulebook
    from hfv.cli.progress_bar import trials_bar
    from hfv.rating import words
    from hfv.rating.run import MOST_WORKERS, RatingRun
    from hfv.rating.verdict import rating_of

    if not LEAST_EFFORT <= effort <= MOST_EFFORT:
        raise BadInput(f"--effort {effort:g}: it must be from {LEAST_EFFORT} to {MOST_EFFORT}")
    with printing_warnings():  # now, and not after the battles
        book = load_rulebook(house_rules, flags.options_from(option))
        loaded = load_design(design_file(design, book) or design, book)
    require_legal(loaded, book, design)
    check_destination("--result", result, "a lab result")
    run = RatingRun(loaded, book, seed, effort)
    with (
        lab_parts.stopping_at_ctrl_c(run.stop),
        lab_parts.workers_for(workers, MOST_WORKERS) as pool,
        trials_bar() as show,
    ):
        run.run(pool, show)
    if run.stopped or run.fault:
        print(f"hfv: {harmless(run.fault) or 'stopped'}, so there is no rating", file=sys.stderr)
        raise typer.Exit(lab_parts.FAILED if run.fault else lab_parts.INTERRUPTED)

    rating = rating_of(run)
    if result:
        lab_parts.write_result(result, words.lab_result(rating))
    if json:
        print_json(rating)
        return
    typer.secho(harmless(words.headline(rating)), bold=True)
    print(harmless("\n".join(words.sentences(rating))))
    for table in words.tables(rating):
        lab_parts.print_table(table)
    console().print(f"\n{words.CAVEAT}", style="dim")
    if result:
        print(harmless(f"Wrote {result}"))
