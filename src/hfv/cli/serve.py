import typer


def register(app: typer.Typer) -> None:
    pass


def serve() -> None:
    pass
