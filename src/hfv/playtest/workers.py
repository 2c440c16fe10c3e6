"""Where battles are fought: in processes on this machine, or on a Dask cluster."""

import gc
import logging
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import connection, get_context
from pathlib import Path
from typing import Any

from msgspec import Struct

from hfv.errors import BadInput
from hfv.playtest.batches import FIGHTING

MAX_WORKERS = 61  # the most that Windows can wait on
CONNECT_SECONDS = 10
BACKGROUND_NICENESS = 10
COLLECT_AFTER = 20_000  # new objects; a battle leaves little that only the collector can free


class Workers(Struct, frozen=True):
    executor: Executor
    count: int


def all_cores() -> int:
    """Those that this process may use, which in a container can be fewer than there are."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(cores, MAX_WORKERS)


@contextmanager
def local_workers(count: int, background: bool = False) -> Iterator[Workers]:
    """In the `background` they give way to whatever else the machine is doing."""
    forking = _may_fork()
    context = get_context("fork") if forking else get_context("spawn")
    lifeline, our_end = context.Pipe(duplex=False)
    settings = lifeline, our_end if forking else None, background
    pool = ProcessPoolExecutor(count, context, _start_worker, settings)
    try:
        with _ctrl_c_held_back():
            for _ in range(count):
                pool.submit(int)  # the pool starts a worker for each of its first jobs
        yield Workers(pool, count)
    finally:
        our_end.close()
        pool.shutdown(cancel_futures=True)
        lifeline.close()


def _may_fork() -> bool:
    """A forked worker has nothing to import. It is not safe beside threads, such as a server's."""
    try:
        return sys.platform == "linux" and len([*Path("/proc/self/task").iterdir()]) == 1
    except OSError:
        return False


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """A worker inherits this, so that Ctrl-C cannot catch it while it is still starting."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(
    lifeline: connection.Connection, parents_end: connection.Connection | None, background: bool
) -> None:
    if parents_end:
        parents_end.close()  # the copy that came with forking would keep the pipe open
    gc.freeze()  # so that collections pass over all that has been imported
    gc.set_threshold(COLLECT_AFTER)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on
    sys.stdout = sys.stderr  # a bot that prints must not spoil --json
    if background and sys.platform != "win32":
        os.nice(BACKGROUND_NICENESS)

    def end_with_the_playtest() -> None:
        # The pipe closes when the parent is done, is cancelled or is killed.
        connection.wait([lifeline])
        FIGHTING.wait(timeout=2)  # half a batch left in the pool's pipe would hang the parent
        os._exit(0)

    threading.Thread(target=end_with_the_playtest, daemon=True).start()


@contextmanager
def cluster_workers(address: str) -> Iterator[Workers]:
    """Dask itself gives a lost worker's batches to another."""
    try:
        import distributed
    except ImportError:
        raise BadInput("--scheduler needs Dask: pip install 'hfv[cluster]'") from None
    # A lost scheduler is reported in one line, not with Dask's tracebacks.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    connect: Any = distributed.Client
    try:
        client = connect(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise BadInput(
            f"--scheduler {address}: cannot reach it ({error}); give the address that "
            "`dask scheduler` prints"
        ) from None
    with client:
        try:
            client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except TimeoutError:
            raise BadInput(
                f"--scheduler {address}: it has no workers; start one with `dask worker {address}`"
            ) from None
        yield Workers(client.get_executor(pure=False), sum(client.nthreads().values()))
