"""What a JSON file says that it is, which is checked before the rest of it is read."""

from typing import Any, Final

import msgspec
from msgspec import Struct

from hfv.catalogue.reading import check_format
from hfv.errors import BadInput

NAMES: Final = {"hfv-battle": "a saved battle", "hfv-campaign": "a campaign"}


class _Label(Struct):
    kind: Any = None
    format: Any = None


def labelled_text(content: bytes, source: str, kind: str, newest: int, most_bytes: int) -> str:
    """The text, if it is of that kind, within the limit, and in a format that is known."""
    wanted = NAMES[kind]
    if len(content) > most_bytes:
        limit = f"{most_bytes // 1_000_000:,} MB"
        raise BadInput(f"{source}: the file is over the limit of {limit} for {wanted}")
    try:
        text = content.decode("utf-8-sig")
        label = msgspec.json.decode(text, type=_Label)
    except (ValueError, msgspec.MsgspecError, RecursionError) as error:
        raise BadInput(f"{source}: not {wanted}, or one that was cut short") from error
    if label.kind != kind:
        found = NAMES.get(str(label.kind))
        raise BadInput(f"{source}: {found}, not {wanted}" if found else f"{source}: not {wanted}")
    check_format({"format": label.format}, newest, source)
    return text
