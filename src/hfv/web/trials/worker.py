"""The process in which trials are fought. It imports no routes, so that it starts quickly."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

from hfv.errors import HfvError, gathering_warnings
from hfv.web.workers import live_only_with_the_server

NICENESS = 10  # so that it gives way to the bots of a battle


class _Dropped(Exception):
    pass


def serve(server: Connection) -> None:
    """Take a function and its arguments at a time, and answer with shares done and an ending.

    An ending is a state with a result or a message. Being sent None drops the job in hand.
    """
    live_only_with_the_server()
    if sys.platform != "win32":
        os.nice(NICENESS)
    with suppress(EOFError, OSError):
        while True:
            if job := server.recv():
                server.send(_ending(server, *job))


def _ending(server: Connection, job: Callable[..., Any], *arguments: Any) -> tuple[str, Any]:
    told = 0.0

    def progress(share: float) -> None:
        nonlocal told
        if server.poll():
            raise _Dropped
        if share >= told + 0.01:
            told = share
            server.send(share)

    try:
        with gathering_warnings():  # the page has had them already
            return "done", job(*arguments, progress)
    except _Dropped:
        return "dropped", None
    except HfvError as error:
        return "failed", error.problem
    except Exception as error:
        return "failed", f"a fault of ours, not yours ({type(error).__name__}: {error})"
