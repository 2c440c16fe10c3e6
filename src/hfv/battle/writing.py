"""Writing a file whole, or saying why it cannot be written."""

import os
import secrets
import shutil
from pathlib import Path

from hfv.errors import BadInput


def why_unwritable(path: Path) -> str:
    """As far as can be told without trying."""
    try:
        if path.is_dir():
            return "it is a folder; name a file"
        if path.exists():
            return "" if os.access(path, os.W_OK) else "the file is read-only"
        if not path.parent.is_dir():
            return f"there is no folder {path.parent}"
    except OSError as error:
        return str(error.strerror)
    return "" if os.access(path.parent, os.W_OK) else "its folder is read-only"


def write_atomically(path: Path, content: bytes) -> None:
    """Whatever happens, the file is either as it was or complete."""
    if why := why_unwritable(path):  # a swap would pay no heed to a read-only file
        raise BadInput(f"{path}: cannot write it: {why}")
    draft = None
    try:
        if path.exists() and not path.is_file():  # a pipe or a device must not be replaced
            path.write_bytes(content)
            return
        real = Path(os.path.realpath(path))  # nor must a link
        name = real.parent / f".hfv-{secrets.token_hex(8)}"
        with name.open("xb") as file:
            draft = name
            if real.exists():
                shutil.copymode(real, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(real)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise BadInput(f"{path}: cannot write it: {cause}") from None
    finally:
        if draft:
            draft.unlink(missing_ok=True)
