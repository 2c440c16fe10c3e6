"""Rendering a template."""

from pathlib import Path
from typing import Any

from fastapi import Request, Response
from fastapi.templating import Jinja2Templates
from jinja2 import Environment, FileSystemLoader
from msgspec import to_builtins

from hfv.art.template import template as unit_art

_loader = FileSystemLoader(Path(__file__).parent / "templates")
templates = Jinja2Templates(
    env=Environment(loader=_loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
)
templates.env.globals["unit_art"] = to_builtins(unit_art())


def render(request: Request, template: str, /, status: int = 200, **context: Any) -> Response:
    """Every template is told whether it is the `owner` who looks."""
    owner = request.state.seat is None
    return templates.TemplateResponse(request, template, {"owner": owner} | context, status)
