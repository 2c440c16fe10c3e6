"""What routes take and give: msgspec types as JSON, files, and their OpenAPI schemas."""

import re
from collections.abc import Iterable
from typing import Annotated, Any
from urllib.parse import quote

import msgspec
from fastapi import Depends, Request, Response
from msgspec import Meta, Struct, field
from msgspec.inspect import StructType, multi_type_info
from msgspec.structs import astuple

from hfv.catalogue.reading import convert, parse_toml, slug
from hfv.catalogue.rulebook import Rulebook
from hfv.errors import BadInput, Place
from hfv.storage.database import Database

_DOCUMENTED: list[Any] = []
_TAKEN: list[Any] = []
_REQUEST = Place("", in_file=False)


class Refusal(Struct, omit_defaults=True):
    """Why a request was refused, in words for the player."""

    error: str
    for_form: str = ""  # the same for a form, where `error` names a command's --flags
    field: str = ""  # for a program: the key of its request that is at fault, as sides[2].name


class Upload(Struct, frozen=True):
    """A file, byte for byte. Its name is only for messages."""

    name: Annotated[str, Meta(max_length=255)]
    content: bytes = field(name="base64")

    def toml(self) -> dict[str, Any]:
        return parse_toml(self.content, self.name)


async def _database(request: Request) -> Database:
    db: Database = request.app.state.db
    return db


Db = Annotated[Database, Depends(_database)]


async def _rulebook(request: Request) -> Rulebook:
    book: Rulebook = request.app.state.book
    return book


# The server's own. A battle has its own copy, with its options and house rules.
Book = Annotated[Rulebook, Depends(_rulebook)]


async def raw_body(request: Request) -> bytes:
    return await request.body()


def body(kind: Any) -> Any:
    """A route's JSON body, read as forgivingly as a file, and refused in the same words."""

    async def read(request: Request) -> Any:
        try:
            return convert(msgspec.json.decode(await request.body()), kind, _REQUEST)
        except (msgspec.DecodeError, UnicodeError):
            raise BadInput("the request is not JSON, or was cut short") from None
        except RecursionError:
            raise BadInput("the request is nested too deeply") from None

    return Depends(read)


# Exact chances are fractions, which go out as "1/6".
_encode = msgspec.json.Encoder(enc_hook=str).encode


def reply(content: Any, status: int = 200) -> Response:
    return Response(_encode(content), status, media_type="application/json")


def file_stem(name: str) -> str:
    """Such as ambush-copy, for "Ambush (copy)". It may be empty."""
    return re.sub(r"\W+", "-", slug(name)).strip("-")


def download(content: bytes | str, filename: str, media_type: str) -> Response:
    name = quote(re.sub(r"[^\w.-]+", "-", filename).strip("-."))
    disposition = f"attachment; filename*=UTF-8''{name}"
    return Response(content, media_type=media_type, headers={"Content-Disposition": disposition})


def documented(takes: Any = None, gives: Any = None) -> dict[str, Any]:
    """For a route's `openapi_extra`. FastAPI cannot read msgspec's types, so they go by number."""
    numbers = {}
    for key, kind in (("x-takes", takes), ("x-gives", gives)):
        if kind is not None:
            numbers[key] = len(_DOCUMENTED)
            _DOCUMENTED.append(kind)
    if takes is not None:
        _TAKEN.append(takes)
    return numbers


def shaped_like(kind: type[Struct]) -> Meta:
    """For a field that holds plain data, so that the document gives it this struct's schema."""
    _DOCUMENTED.append(kind)
    _TAKEN.append(kind)  # like a request, plain data may leave out what has a default
    return Meta(extra_json_schema={"x-shape": len(_DOCUMENTED) - 1})


def _structs_within(kinds: Iterable[Any]) -> set[type[Struct]]:
    found: set[type[Struct]] = set()
    parts: list[Any] = [*multi_type_info(kinds)]
    while parts:
        part = parts.pop()
        if isinstance(part, StructType):
            if part.cls not in found:
                found.add(part.cls)
                parts += part.fields
        elif isinstance(part, Struct):
            parts += astuple(part)
        elif isinstance(part, tuple):
            parts += part
    return found


def _always_sent_whole() -> list[type[Struct]]:
    """The structs that only replies hold, and whose defaults are written out."""
    only_given = _structs_within(_DOCUMENTED) - _structs_within(_TAKEN)
    return [kind for kind in only_given if not kind.__struct_config__.omit_defaults]


def fill_in_schemas(openapi: dict[str, Any]) -> dict[str, Any]:
    """Replace the numbers that `documented` left with JSON schemas."""
    (*schemas, refusal), components = msgspec.json.schema_components(
        [*_DOCUMENTED, *_always_sent_whole(), Refusal],
        ref_template="#/components/schemas/{name}",
        schema_hook=lambda kind: {"type": "string"},
    )

    for whole in schemas[len(_DOCUMENTED) :]:
        component = components[whole["$ref"].rpartition("/")[2]]
        component["required"] = [*component["properties"]]
    for component in components.values():
        for name, schema in component.get("properties", {}).items():
            if "x-shape" in schema:
                component["properties"][name] = schemas[schema["x-shape"]]

    def json_of(schema: dict[str, Any]) -> dict[str, Any]:
        return {"content": {"application/json": {"schema": schema}}}

    for operation in (each for path in openapi["paths"].values() for each in path.values()):
        responses = operation["responses"]
        if "x-takes" in operation:
            operation["requestBody"] = json_of(schemas[operation.pop("x-takes")]) | {
                "required": True
            }
        if "x-gives" in operation:
            responses[min(responses)] |= json_of(schemas[operation.pop("x-gives")])
        responses.pop("422", None)
        responses["4XX"] = json_of(refusal) | {"description": "Refused"}
    shared = openapi.setdefault("components", {})
    shared["schemas"] = components  # FastAPI's own describe only the 422 that is never sent
    shared["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    return openapi | {"security": [{}, {"token": []}]}
