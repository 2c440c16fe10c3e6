"""The campaign file: one JSON document with the campaign, its rule set and any replays."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Final, Literal
from zlib import crc32

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from hfv.battle.labels import labelled_text
from hfv.battle.saves import DAMAGE
from hfv.battle.writing import write_atomically
from hfv.campaign.soundness import Unsound, check_sound
from hfv.campaign.state import Campaign
from hfv.campaign.team import Record, Round
from hfv.catalogue.reading import read_bytes
from hfv.catalogue.rulebook import stored_rulebook
from hfv.errors import BadInput, HfvError

FORMAT: Final = 1
KIND: Final = "hfv-campaign"
MOST_BYTES: Final = 30_000_000
MOST_BATTLES: Final = 40


class KeptBattle(Record, frozen=True):
    """A battle that travels with its campaign. Only the server looks inside."""

    round: Round
    kind: Literal["table", "companion"]
    content: bytes


class _File(Record, frozen=True):
    kind: str
    format: Literal[1]
    checksum: str
    seed: Annotated[str, Meta(pattern=r"^-?[0-9]{1,400}$")]  # too long for a JSON number
    campaign: dict[str, Any]
    rules: dict[str, Any]
    battles: Annotated[tuple[Any, ...], Meta(max_length=MOST_BATTLES)] = ()


class _Contents(Struct):
    campaign: Campaign
    battles: tuple[KeptBattle, ...]


def encode(campaign: Campaign, battles: Sequence[KeptBattle] = ()) -> bytes:
    """Battles are left out, the earliest first, until the file is within its limits."""
    fields = asdict(campaign)
    seed, rules = str(fields.pop("seed")), msgspec.to_builtins(fields.pop("book"))
    kept = tuple(map(msgspec.to_builtins, battles[-MOST_BATTLES:]))
    while True:
        file = _File(KIND, FORMAT, "", seed, msgspec.to_builtins(fields), rules, kept)
        content = msgspec.json.encode(replace(file, checksum=_checksum(file)))
        if len(content) <= MOST_BYTES or not kept:
            return content
        kept = kept[1:]


def _checksum(file: _File) -> str:
    """A changed byte might otherwise pass for another figure. Spacing and order do not count."""
    content = msgspec.json.encode(
        (file.seed, file.campaign, file.rules, file.battles), order="sorted"
    )
    return f"{crc32(content):08x}"


def decode(content: bytes, source: str) -> tuple[Campaign, tuple[KeptBattle, ...]]:
    """Raises `BadInput`, with the cause."""
    text = labelled_text(content, source, KIND, FORMAT, MOST_BYTES)
    try:
        return _read(text)
    except (msgspec.ValidationError, Unsound) as error:
        cause = str(error).replace(" - at `$.", ", at `").replace("`", "'")
        cause = "".join(each for each in cause[:200] if each.isprintable())
    except (*DAMAGE, ArithmeticError, HfvError):
        cause = "part of it makes no sense"
    raise BadInput(
        f"{source}: the campaign is damaged, and cannot be opened ({cause}); "
        "go back to an earlier copy"
    )


def _read(text: str) -> tuple[Campaign, tuple[KeptBattle, ...]]:
    file = msgspec.json.decode(text, type=_File)
    try:
        book = stored_rulebook(file.rules)
    except (*DAMAGE, HfvError):
        raise Unsound("its rule set makes no sense") from None
    whole = file.campaign | {"seed": int(file.seed), "book": book}
    contents = msgspec.convert({"campaign": whole, "battles": file.battles}, _Contents)
    campaign, battles = contents.campaign, contents.battles
    check_sound(campaign)
    # Last, since any other fault says more.
    if file.checksum != _checksum(file):
        raise Unsound("it has been changed since it was saved")
    return campaign, battles


def save(path: Path, campaign: Campaign, battles: Sequence[KeptBattle] = ()) -> None:
    write_atomically(path, encode(campaign, battles))


def load(path: Path) -> tuple[Campaign, tuple[KeptBattle, ...]]:
    return decode(read_bytes(path, MOST_BYTES), str(path))
