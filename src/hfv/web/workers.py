"""Processes for slow thinking. In a thread it would hold the interpreter, and so every battle."""

import asyncio
import multiprocessing
import os
import pickle
import signal
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import lru_cache
from threading import Thread
from typing import Any, TypeVar

T = TypeVar("T")


def live_only_with_the_server() -> None:
    """Even after `kill -9`, which gives the server no chance to stop its workers."""

    def wait() -> None:
        server = multiprocessing.parent_process()
        assert server
        server.join()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=wait, daemon=True).start()


class Reused:
    """An argument that arrives as the same object each time, so that a worker's caches know it."""

    def __init__(self, value: object) -> None:
        self._value = value

    def __reduce__(self) -> tuple[Callable[[bytes], object], tuple[bytes]]:
        return _unpickled, (pickle.dumps(self._value),)


@lru_cache(maxsize=8)
def _unpickled(packed: bytes) -> object:
    return pickle.loads(packed)


class Workers:
    """Processes start as they are needed."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._pool: ProcessPoolExecutor | None = None

    async def run(self, function: Callable[..., T], *arguments: Any) -> T:
        try:
            return await self._submit(function, *arguments)
        except BrokenProcessPool:
            return await self._submit(function, *arguments)

    async def _submit(self, function: Callable[..., T], *arguments: Any) -> T:
        pool = self._pool = self._pool or ProcessPoolExecutor(
            self._most, multiprocessing.get_context("spawn"), live_only_with_the_server
        )
        try:
            return await asyncio.wrap_future(pool.submit(function, *arguments))
        except BrokenProcessPool:
            if self._pool is pool:
                self._pool = None
            raise

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
            self._pool = None


# Apart, so that a player's odds never queue behind the bots.
BOTS = Workers(2)
ODDS = Workers(2)
