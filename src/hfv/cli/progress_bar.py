"""Progress bars. Rich is slow to load, so import this late."""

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


@contextmanager
def trials_bar() -> Iterator[Callable[[float], None]]:
    """For battles whose number is not known beforehand. It is told the share that is done."""
    screen = Console(stderr=True)
    columns = "Fighting trial battles", progress.BarColumn(), progress.TaskProgressColumn()
    with progress.Progress(
        *columns, console=screen, transient=True, disable=not screen.is_terminal
    ) as bar:
        task = bar.add_task("", total=1)
        yield lambda share: bar.update(task, completed=share)
