"""The data folder: where it is, and which server has it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout

from hfv.errors import BadInput, HfvError


class InUse(HfvError):
    """Another server has the folder. `link` opens its page, and is empty while it starts."""

    link = ""


def data_folder(given: Path | None) -> Path:
    return (given or platformdirs.user_data_path("hfv", appauthor=False)).expanduser()


@contextmanager
def claimed(folder: Path) -> Iterator[Path]:
    """Gives the file for this server's link. The system lifts the claim if the server dies."""
    lock, link = FileLock(folder / "server.lock", timeout=0), folder / "server-link.txt"
    try:
        # It holds seeds and tokens, so it is for this user's eyes alone.
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire()
        link.write_bytes(b"")
        link.chmod(0o600)
    except Timeout:
        error = InUse(f"another hfv is already serving the battles in {folder}")
        error.link = link.read_text(encoding="utf-8") if link.exists() else ""
        raise error from None
    except OSError as error:
        raise BadInput(
            f"{folder}: cannot keep battles there: {error.strerror}; "
            "choose another folder with --data-dir"
        ) from None
    try:
        yield link
    finally:
        lock.release()
