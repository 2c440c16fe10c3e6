"""Turning an error into a status and a message: JSON for the API, a page for people."""

import sqlite3

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from hfv.campaign.state import Refused, TooDear
from hfv.errors import HfvError, IllegalDesign, IllegalOrder
from hfv.storage.damage import Unreadable
from hfv.storage.database import Conflict, NotFound
from hfv.web.battles.updates import NotYours
from hfv.web.exchange import Refusal, reply
from hfv.web.pages import render

STATUSES = {
    NotYours: 403,
    NotFound: 404,
    Conflict: 409,
    IllegalDesign: 422,
    IllegalOrder: 422,
    Refused: 422,
    TooDear: 422,
    Unreadable: 422,
}
DATABASE_TROUBLES = (sqlite3.OperationalError, sqlite3.DatabaseError)  # the second is for damage
PLAIN_WORDS = {
    "Not Found": "there is nothing at this address",
    "Method Not Allowed": "this address cannot be used in that way",
}
# By the type that FastAPI gives the fault.
ADDRESS_FAULTS = {
    "missing": "is missing",
    "int_parsing": "must be a whole number",
    "greater_than_equal": "must be {ge} or more",
    "less_than_equal": "must be {le} or less",
    "less_than": "must be below {lt}",
    "string_too_long": "is too long; the limit is {max_length} characters",
    "literal_error": "must be {expected}",
}


def _explain(error: Exception) -> tuple[int, str]:
    if isinstance(error, HfvError):
        return STATUSES.get(type(error), 400), str(error)
    if isinstance(error, HTTPException):
        return error.status_code, PLAIN_WORDS.get(error.detail, error.detail)
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        cause = ADDRESS_FAULTS.get(first["type"], "is not one that can be used")
        return 400, f"'{first['loc'][-1]}' in this address {cause.format_map(first.get('ctx', {}))}"
    if isinstance(error, ClientDisconnect):
        return 400, "the request was cut short"
    if type(error) in DATABASE_TROUBLES:
        return 503, f"the database cannot be used, so nothing was changed: {error}"
    return 500, "a fault of ours, not yours. Please report it, with what the server printed."


def refuse(request: Request, error: Exception) -> Response:
    status, message = _explain(error)
    path = request.scope["path"]
    if path.startswith(("/api/", "/static/")) or status == 500:
        refusal = Refusal(message)
        if isinstance(error, HfvError):
            refusal.for_form = error.for_form()
            refusal.field = "" if error.place.in_file else error.place.path
        response = reply(refusal, status)
    else:
        response = render(request, "error.html", status, message=message)
    response.headers.update(getattr(error, "headers", None) or {})
    return response


def handle_errors(app: FastAPI) -> None:
    expected = (HfvError, HTTPException, RequestValidationError, ClientDisconnect)
    for kind in (*expected, *DATABASE_TROUBLES, Exception):
        app.add_exception_handler(kind, refuse)
