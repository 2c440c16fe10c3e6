"""hfv playtest."""

import gc
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hfv.cli import flags
from hfv.cli.destinations import check_destination
from hfv.cli.lab_parts import (
    FAILED,
    INTERRUPTED,
    ResultFile,
    Scheduler,
    WorkerCount,
    print_table,
    stopping_at_ctrl_c,
    workers_for,
    write_result,
)
from hfv.cli.output import harmless, print_json, print_warnings, printing_warnings
from hfv.errors import BadInput

if TYPE_CHECKING:
    from hfv.playtest.batches import Row
    from hfv.playtest.run import Playtest
    from hfv.playtest.summary import Summary
    from hfv.playtest.variants import Variant

BUSY_AFTER_SECONDS = 0.5  # by then the workers have enough battles in hand to be left a moment
VARY_HELP = (
    "Compare variants on the same seeds, as in stand-roll=subtract,add or kick-damage=2..6 or "
    "chain-gun.damage=4,5 or SIDE.design=picket,lancer or SIDE.skill=2..5 or SIDE.bot=A,B. "
    "SIDE.count=1..6 finds how many it takes to break even. Repeat it for every combination."
)


def register(app: typer.Typer) -> None:
    app.command()(playtest)


def playtest(
    scenario: flags.ScenarioName,
    battles: Annotated[
        int, typer.Option("-n", "--battles", metavar="N", help="Battles, of each variant.")
    ] = 1000,
    seed: flags.Seed = None,
    vary: Annotated[list[str] | None, typer.Option(metavar="NAME=VALUES", help=VARY_HELP)] = None,
    worth: Annotated[
        str | None,
        typer.Option(
            metavar="MACHINE", help="Find how many Renegades this unit or design is worth."
        ),
    ] = None,
    against: Annotated[
        str | None, typer.Option(metavar="DESIGN", help="With --worth: count in these instead.")
    ] = None,
    steering: Annotated[
        bool,
        typer.Option(
            "--steering", help="Test whether steering pays: fight again with HFVs that never do."
        ),
    ] = False,
    bot: flags.Bots = None,
    option: flags.Options = None,
    house_rules: flags.HouseRules = None,
    workers: WorkerCount = None,
    scheduler: Scheduler = None,
    report: Annotated[
        Path | None, typer.Option(metavar="FILE.html", help="Write a page with charts.")
    ] = None,
    csv: Annotated[
        Path | None, typer.Option(metavar="FILE.csv", help="Write a row for each battle.")
    ] = None,
    result: ResultFile = None,
    full: Annotated[bool, typer.Option("--full", help="Print every row of every table.")] = False,
    reopen: Annotated[
        int | None,
        typer.Option(
            metavar="SEED", parser=flags.read_seed, help="Only tell the battle that had this seed."
        ),
    ] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="With --reopen: save it, for the table.")
    ] = None,
    json: flags.Json = False,
) -> None:
    """Have bots fight many battles, and report what happened."""
    from hfv.battle.flaws import warnings_of
    from hfv.battle.scenario import load_scenario
    from hfv.battle.writing import write_atomically
    from hfv.playtest.commands import command_line
    from hfv.playtest.run import Playtest
    from hfv.playtest.variants import AllowedNames, variants_of
    from hfv.playtest.worth import RENEGADE, Worth

    if against and not worth:
        raise BadInput("--against needs --worth MACHINE, to say what to set against it")
    question = Worth(worth, against or RENEGADE) if worth else None
    options = flags.options_from(option)
    with printing_warnings():  # now, and not after a long run
        loaded = load_scenario(scenario, house_rules=house_rules, options=options)
        print_warnings(warnings_of(loaded))
        bots = flags.pairs(bot, "--bot", f"{loaded.sides[0]}=random")
        with redirect_stdout(sys.stderr):  # a user's bot may print as it is imported
            variants = variants_of(loaded, bots, vary or [], AllowedNames(files=True), question)
    _check_destinations(report, csv, save, result)
    if reopen is not None:
        if report or csv:
            raise BadInput("--reopen tells one battle; leave out --report and --csv")
        if result:
            raise BadInput("--reopen tells one battle; leave out --result")
        if steering:
            raise BadInput("--reopen tells one battle; for --steering, use --bot SIDE=never-steers")
        _reopen(variants, reopen, save, json)
        return
    if save:
        raise BadInput("--save needs --reopen SEED, to say which battle to save")

    run = Playtest(variants, battles, seed, steering)
    with stopping_at_ctrl_c(run.stop):
        csv_fault = _run(run, workers, scheduler, csv)

        from hfv.playtest.summary import summarise

        summary = summarise(run)
        if json:
            print_json(summary)
        else:
            _print(summary, run.seconds, full)
        if report:
            from hfv.playtest.report import html_report

            rules = str(house_rules) if house_rules else None
            again = command_line(
                scenario, run.done, run.seed, bots, options, vary or [], rules, question, steering
            )
            write_atomically(report, html_report(summary, again).encode())
        if result and summary.battles:
            from hfv.playtest.lab_results import playtest_result

            write_result(result, playtest_result(summary))
    if csv_fault:
        raise BadInput(f"--csv {csv}: cannot write it: {csv_fault}")
    written = report, csv, result if summary.battles else None
    _finish(summary, [] if json else [path for path in written if path])


def _reopen(variants: "list[Variant]", seed: int, save: Path | None, json: bool) -> None:
    from hfv.cli.battles import save_and_tell
    from hfv.playtest.batches import reopen

    if len(variants) > 1:
        example = " ".join(f"--vary {name}={value}" for name, value in variants[0].changes.items())
        raise BadInput(f"--reopen tells one battle, so give each --vary one value: {example}")
    with redirect_stdout(sys.stderr):
        battle = reopen(variants[0], seed)
    save_and_tell(battle, save, json)


def _check_destinations(
    report: Path | None, csv: Path | None, save: Path | None, result: Path | None
) -> None:
    """Before the battles, so that a slip does not cost a long run."""
    check_destination("--report", report, "a playtest's report")
    check_destination("--csv", csv, "a playtest's CSV")
    check_destination("--save", save, "a saved battle")
    check_destination("--result", result, "a lab result")
    named = {"--report": report, "--csv": csv, "--save": save, "--result": result}
    for flag, path in named.items():
        if path and path.suffix.lower() in (".toml", ".py"):
            raise BadInput(f"{flag} {path}: that looks like one of your own files; pick another")
    for (first, one), (second, other) in combinations(named.items(), 2):
        if one and other and one.resolve() == other.resolve():
            raise BadInput(f"{first} and {second} both name {other}; give each its own file")


def _run(run: "Playtest", count: int | None, scheduler: str | None, csv: Path | None) -> str:
    """Returns why the CSV could not be written, if it could not. The battles go on regardless."""
    faults: list[str] = []
    with ExitStack() as stack:
        workers = stack.enter_context(workers_for(count, run.battles, scheduler))
        write = stack.enter_context(_csv_writer(csv, run.variants, faults))
        # SciPy's threads for matrices would only spin. The workers have their settings already.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        show: Callable[[int], None] | None = None

        def on_rows(rows: "list[list[Row]]") -> None:
            nonlocal show
            write(rows)
            if show:
                show(run.done * run.battles_a_seed)
            elif run.seconds > BUSY_AFTER_SECONDS:
                from hfv.cli.progress_bar import progress_bar

                show = stack.enter_context(progress_bar(run.battles * run.battles_a_seed))
                show(run.done * run.battles_a_seed)
                _rehearse_tables(run)

        run.run(workers, on_rows)
    return faults[0] if faults else ""


def _rehearse_tables(run: "Playtest") -> None:
    """SciPy and the rule index are slow to load, so that is done while the workers fight."""
    from hfv.playtest.summary import summarise
    from hfv.playtest.tables import details

    details(summarise(run))
    gc.freeze()  # or Python would search all of it for garbage as it exits


@contextmanager
def _csv_writer(
    path: Path | None, variants: "list[Variant]", faults: list[str]
) -> "Iterator[Callable[[list[list[Row]]], None]]":
    from hfv.playtest.rows import RowWriter

    @contextmanager
    def noting_faults() -> Iterator[None]:
        try:
            yield
        except OSError as error:
            faults.append(str(error.strerror))

    def write(rows: "list[list[Row]]") -> None:
        if path and not faults:
            with noting_faults():
                writer.write(rows)

    stack = ExitStack()
    if path:
        with noting_faults():
            file = stack.enter_context(path.open("w", buffering=1, encoding="utf-8", newline=""))
            writer = RowWriter(file, variants)
    try:
        yield write
    finally:
        with noting_faults():
            stack.close()


def _print(summary: "Summary", seconds: float, full: bool) -> None:
    from hfv.playtest import tables
    from hfv.playtest.answers import answers

    typer.secho(harmless(tables.headline(summary)), bold=True)
    print(tables.CAVEAT)
    if summary.house_rules:
        print(harmless("\n  ".join([f"{tables.HOUSE_RULES}:", *summary.house_rules])))
    comparison = tables.comparison(summary)
    for table in comparison:
        print_table(table, full)
    for answer in answers(summary):
        typer.secho(harmless(f"\n{answer}"), bold=True)
    variants = summary.variants or [summary]
    for results in variants if full or not comparison else []:
        if results.variant:
            typer.secho(harmless(f"\n{tables.variant_name(results)}"), bold=True, underline=True)
        print(harmless(tables.line_up(results)))
        for table in tables.details(results):
            print_table(table, full)
    if comparison and not full:
        print("\n--full or --report adds each variant's marks, losses, falls, damage and rules.")
        if summary.steering_hint:
            print(summary.steering_hint)
    battles = sum(results.battles for results in variants)
    battles += sum(each.battles for one in variants for each in (one.steering or {}).values())
    if battles and seconds:
        rate = battles / seconds
        said = f"{rate:,.0f}" if rate >= 10 else f"{rate:.2f}"
        print(f"\nFought in {seconds:.1f} s: {said} battles a second.")


def _finish(summary: "Summary", written: list[Path]) -> None:
    from hfv.playtest.summary import has_failures
    from hfv.playtest.tables import warnings

    for path in written:
        print(f"Wrote {path}")
    for line in warnings(summary):
        print(f"hfv: {harmless(line)}", file=sys.stderr)
    if has_failures(summary):
        print("hfv: add --reopen SEED to this command to fight one again.", file=sys.stderr)
        raise typer.Exit(FAILED)
    if summary.interrupted:
        raise typer.Exit(FAILED if summary.fault else INTERRUPTED)
