"""Turning an error into a status and a message: JSON for the API, a page for people."""

import sqlite3

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from hfv.errors import HfvError, IllegalDesign, IllegalOrder
from hfv.storage.database import Conflict, NotFound
from hfv.web.battles.updates import NotYours
from hfv.web.exchange import Refusal, reply
from hfv.web.pages import render

STATUSES = {NotYours: 403, NotFound: 404, Conflict: 409, IllegalDesign: 422, IllegalOrder: 422}


def _explain(error: Exception) -> tuple[int, str]:
    if isinstance(error, HfvError):
        return STATUSES.get(type(error), 400), str(error)
    if isinstance(error, HTTPException):
        unknown = error.detail == "Not Found"
        return error.status_code, "there is nothing at this address" if unknown else error.detail
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        return 400, f"{first['loc'][-1]}: {first['msg']}"
    if isinstance(error, ClientDisconnect):
        return 400, "the request was cut short"
    if isinstance(error, sqlite3.OperationalError):
        return 503, f"the database cannot be used, so nothing was changed: {error}"
    return 500, "a fault of ours, not yours. Please report it, with what the server printed."


def refuse(request: Request, error: Exception) -> Response:
    status, message = _explain(error)
    path = request.scope["path"]
    if path.startswith(("/api/", "/static/")) or status == 500:
        for_form = error.for_form() if isinstance(error, HfvError) else ""
        response = reply(Refusal(message, for_form), status)
    else:
        response = render(request, "error.html", status, message=message)
    response.headers.update(getattr(error, "headers", None) or {})
    return response


def handle_errors(app: FastAPI) -> None:
    expected = (HfvError, HTTPException, RequestValidationError, ClientDisconnect)
    for kind in (*expected, sqlite3.OperationalError, Exception):
        app.add_exception_handler(kind, refuse)
