"""The command line. A command imports the engine only when it runs, so that --help is quick."""

import errno
import gc
import os
import sys
from contextlib import suppress

# What the user's disk or network drive can do to us, wherever we happen to be writing.
_DISK_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS, errno.EIO)
COLLECT_AFTER = 20_000  # new objects; at the usual 700, starting up spends its time on garbage


def main() -> None:
    from hfv.errors import HfvError, IllegalDesign

    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        _run()
    except HfvError as error:
        _stop(str(error), 1 if isinstance(error, IllegalDesign) else 2)
    except BrokenPipeError:
        _drop_output()
        sys.exit(1)
    except Exception as error:
        if isinstance(error, OSError) and error.errno in _DISK_FAULTS:
            _drop_output()
            _stop(f"{error.filename or 'cannot write the output'}: {error.strerror}", 2)
        if os.environ.get("HFV_DEBUG"):
            raise
        _stop(
            f"a fault of ours, not yours ({type(error).__name__}: {error}). "
            "Please report it, with what HFV_DEBUG=1 prints.",
            3,
        )


def _run() -> None:
    gc.set_threshold(COLLECT_AFTER)
    from hfv.cli.app import app

    try:
        app(prog_name="hfv")
    finally:
        sys.stdout.flush()  # so that a full disk is met here


def _drop_output() -> None:
    """Or Python would try it again as it exits, and print a complaint of its own."""
    with suppress(OSError):
        sys.stdout.close()


def _stop(message: str, status: int) -> None:
    from hfv.cli.output import harmless

    print(f"hfv: {harmless(message)}", file=sys.stderr)
    sys.exit(status)
