"""The command line. A command imports the engine only when it runs, so that --help is quick."""

import os
import sys


def main() -> None:
    from hfv.cli.app import app
    from hfv.errors import HfvError, IllegalDesign

    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        app(prog_name="hfv")
    except HfvError as error:
        _stop(str(error), 1 if isinstance(error, IllegalDesign) else 2)
    except Exception as error:
        if os.environ.get("HFV_DEBUG"):
            raise
        _stop(
            f"a fault of ours, not yours ({type(error).__name__}: {error}). "
            "Please report it, with what HFV_DEBUG=1 prints.",
            3,
        )


def _stop(message: str, status: int) -> None:
    from hfv.cli.output import harmless

    print(f"hfv: {harmless(message)}", file=sys.stderr)
    sys.exit(status)
