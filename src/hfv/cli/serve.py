"""hfv serve."""

from pathlib import Path
from typing import Annotated

import typer

Port = Annotated[
    int | None,
    typer.Option(metavar="N", min=0, max=65535, help="By default, the first free one from 8040."),
]
Host = Annotated[
    str,
    typer.Option(metavar="H", help="0.0.0.0 lets in other devices. Everything then needs a token."),
]
DataDir = Annotated[
    Path | None,
    typer.Option(metavar="D", help="Where battles and designs are kept, if not your data folder."),
]
Url = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Where friends reach it, through a tunnel or a proxy."),
]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Do not open the page.")]


def register(app: typer.Typer) -> None:
    app.command()(serve)


def serve(
    port: Port = None,
    host: Host = "127.0.0.1",
    data_dir: DataDir = None,
    url: Url = None,
    no_browser: NoBrowser = False,
) -> None:
    """Start the web table and open it. Plain `hfv` does the same."""
    from hfv.web.serving import run

    run(host, port, data_dir, url, browser=not no_browser)
