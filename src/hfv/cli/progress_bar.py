"""A playtest's progress bar. Rich is slow to load, so import this once battles are under way."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich import progress
from rich.console import Console


@contextmanager
def progress_bar(total: int) -> Iterator[Callable[[int], None]]:
    screen = Console(stderr=True)
    with progress.Progress(
        "Fighting",
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
        "Ctrl-C stops and reports",
        console=screen,
        transient=True,
        refresh_per_second=4,
        disable=not screen.is_terminal,
    ) as bar:
        task = bar.add_task("", total=total)
        yield lambda done: bar.update(task, completed=done)
