"""hfv serve, and hfv backup."""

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
    app.command()(backup)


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


def backup(
    file: Annotated[
        Path | None, typer.Argument(help="A new file, or a folder. By default, a dated file here.")
    ] = None,
    data_dir: DataDir = None,
) -> None:
    """Copy all your battles, designs and scenarios to one file. The server may be running."""
    from hfv.cli.output import harmless
    from hfv.errors import BadInput
    from hfv.storage.backups import back_up, usual_name
    from hfv.storage.database import FILE_NAME
    from hfv.storage.folder import data_folder

    database, copy = data_folder(data_dir) / FILE_NAME, file or Path()
    copy = copy / usual_name() if copy.is_dir() else copy
    if not database.exists():
        raise BadInput(f"nothing is stored in {database.parent}; give the server's --data-dir")
    if copy.exists():
        raise BadInput(f"{copy}: a backup never replaces a file; choose another name")
    back_up(database, copy)
    print(harmless(f"Copied to {copy}. It holds your secret links, so keep it to yourself."))
    print(harmless(f"To restore it, stop hfv, move {database.parent} aside, and make that folder"))
    print(f"again with the copy in it, named {FILE_NAME}.")
