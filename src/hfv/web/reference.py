"""The API's OpenAPI description, as a page that can be read offline."""

import json
from collections import defaultdict
from typing import Any

from fastapi import APIRouter, Request, Response
from markupsafe import Markup, escape

from hfv.web.pages import render

pages = APIRouter()


def _type_of(schema: dict[str, Any]) -> Markup:
    """A schema in a few words, with a link to each named type."""
    if "$ref" in schema:
        return Markup('<a href="#{0}">{0}</a>').format(schema["$ref"].rpartition("/")[2])
    if "anyOf" in schema:
        return Markup(" or ").join(map(_type_of, schema["anyOf"]))
    if "enum" in schema:
        return escape(" or ".join(map(json.dumps, schema["enum"])))
    if "prefixItems" in schema:
        return Markup("[{}]").format(Markup(", ").join(map(_type_of, schema["prefixItems"])))
    if schema.get("items"):
        return Markup("list of ({})" if "anyOf" in schema["items"] else "list of {}").format(
            _type_of(schema["items"])
        )
    if isinstance(schema.get("additionalProperties"), dict):
        return Markup("names to {}").format(_type_of(schema["additionalProperties"]))
    return escape(schema.get("type", "anything"))


def _content_of(part: dict[str, Any]) -> Markup:
    """What a body or a reply holds, if that is described."""
    for media_type, content in part.get("content", {}).items():
        if media_type != "application/json":
            return escape(media_type)
        if content.get("schema"):
            return _type_of(content["schema"])
    return Markup()


@pages.get("/api")
def reference_page(request: Request) -> Response:
    openapi = request.app.openapi()
    areas = defaultdict(list)
    for path, operations in openapi["paths"].items():
        for method, operation in operations.items():
            areas[operation["tags"][0]].append((method.upper(), path, operation))
    return render(
        request,
        "reference.html",
        areas=areas,
        types=dict(sorted(openapi["components"]["schemas"].items())),
        type_of=_type_of,
        content_of=_content_of,
    )
