"""What the lab's commands share: flags, workers, stopping, tables and the result's file."""

import signal
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hfv.cli.output import console, harmless
from hfv.errors import BadInput

if TYPE_CHECKING:
    from hfv.playtest.cells import Table
    from hfv.playtest.workers import Workers
    from hfv.printing.lab_result import LabResult

FAILED, INTERRUPTED = 3, 130
LONG_TABLES = ("criticals", "rules")
BRIEF_ROWS = 8

WorkerCount = Annotated[
    int | None, typer.Option(metavar="N", help="Processes to use; all cores by default.")
]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")]
ResultFile = Annotated[
    Path | None,
    typer.Option(metavar="FILE.json", help="Write what was found, to attach to a supplement."),
]


def workers_for(
    count: int | None, most: int, scheduler: str | None = None
) -> "AbstractContextManager[Workers]":
    """`most` is as many as could be kept busy."""
    from hfv.playtest.workers import MAX_WORKERS, all_cores, cluster_workers, local_workers

    if count is not None and scheduler:
        raise BadInput("--workers is for this machine; with --scheduler the cluster decides")
    if count is not None and count < 1:
        raise BadInput(f"--workers {count}: it must be 1 or more")
    if scheduler:
        return cluster_workers(scheduler)
    return local_workers(min(count or all_cores(), MAX_WORKERS, most))


@contextmanager
def stopping_at_ctrl_c(stop: Callable[[], None]) -> Iterator[None]:
    before = signal.signal(signal.SIGINT, lambda *_: stop())
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def print_table(table: "Table", full: bool = True) -> None:
    from rich import box
    from rich.table import Table as Grid

    from hfv.playtest.cells import as_figure

    grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for place, name in enumerate(table.header):
        grid.add_column(harmless(name), justify="right" if place else "left", overflow="fold")
    rows = table.rows[:BRIEF_ROWS] if table.id in LONG_TABLES and not full else table.rows
    screen = console()
    columns = zip(table.header, *rows, strict=True)
    width = sum(3 + max(len(str(cell)) for cell in column) for column in columns)
    gap = " " if width - 3 <= screen.width else "\n"
    for label, *cells in rows:
        figures = map(as_figure, cells)
        texts = (each.value + f"{gap}({each.interval})" * bool(each.interval) for each in figures)
        grid.add_row(harmless(str(label)), *texts)
    typer.secho(f"\n{table.title}", bold=True)
    screen.print(grid)
    if hidden := len(table.rows) - len(rows):
        print(f"And {hidden} more, which --full prints.")
    if table.note:
        screen.print(harmless(table.note), style="dim")


def write_result(path: Path, result: "LabResult") -> None:
    from hfv.battle.writing import write_atomically
    from hfv.printing.lab_result import lab_result_file

    write_atomically(path, lab_result_file(result))
