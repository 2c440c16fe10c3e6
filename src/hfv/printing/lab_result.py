"""What the lab found, cut down to what a supplement prints. The lab writes it as a JSON file."""

from pathlib import Path
from typing import Annotated, Final, Literal

import msgspec
from msgspec import Meta, Struct

from hfv.catalogue.reading import MAX_FILE_BYTES, check_format, convert, read_bytes
from hfv.errors import BadInput

KIND: Final = "hfv-lab-result"
FORMAT: Final = 1

Label = Annotated[str, Meta(max_length=200)]
Sentence = Annotated[str, Meta(max_length=1000)]
Figure = Annotated[float, Meta(ge=-1e12, le=1e12)]


class LabBar(Struct, frozen=True):
    """An estimate. An end of its 95% interval is None where the battles do not fix it."""

    label: Label
    value: Figure
    low: Figure | None = None
    high: Figure | None = None
    against: Figure | None = None  # what it is compared with


class LabChart(Struct, frozen=True):
    title: Label
    unit: Literal["share", "dollars", "number"]  # a share is from 0 to 1
    bars: Annotated[tuple[LabBar, ...], Meta(min_length=1, max_length=64)]
    against: Label = ""  # what the bars are compared with, such as "Stock rules" or "Price"


class LabResult(Struct, frozen=True, kw_only=True):
    kind: Literal["hfv-lab-result"] = KIND
    format: Literal[1] = 1
    title: Label
    rule_set: Label = ""  # the name of the one that was on trial; none for the stock rules
    battles: Annotated[int, Meta(ge=1, le=10**12)]
    seed: Annotated[str, Meta(max_length=40)] = ""
    findings: Annotated[tuple[Sentence, ...], Meta(max_length=20)] = ()
    charts: Annotated[tuple[LabChart, ...], Meta(max_length=6)] = ()


def lab_result_file(result: LabResult) -> bytes:
    return msgspec.json.format(msgspec.json.encode(result)) + b"\n"


def load_lab_result(path: Path) -> LabResult:
    return parse_lab_result(read_bytes(path, MAX_FILE_BYTES), str(path))


def parse_lab_result(content: bytes, source: str) -> LabResult:
    if len(content) > MAX_FILE_BYTES:
        raise BadInput.at(source, "the file is over the limit of 1 MB")
    try:
        data = msgspec.json.decode(content.decode("utf-8-sig"))
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        if KIND.encode() in content:
            raise BadInput.at(source, f"this lab result is damaged ({error})") from None
        data = None
    if not isinstance(data, dict) or data.get("kind") != KIND:
        cause = "this is not a lab result; the lab's commands write one with --result FILE.json"
        raise BadInput.at(source, cause)
    check_format(data, FORMAT, source)
    return convert(data, LabResult, source)
