"""Downloading a copy of everything that is stored."""

from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi import APIRouter, Response
from fastapi.responses import FileResponse
from starlette.background import BackgroundTask

from hfv.storage.backups import back_up, usual_name
from hfv.web.exchange import Db

api = APIRouter(tags=["backup"])

SQLITE = "application/vnd.sqlite3"


@api.get("/backup", response_class=Response, responses={200: {"content": {SQLITE: {}}}})
def download_backup(db: Db) -> Response:
    """The database as one file. It holds every seed and link."""
    folder = TemporaryDirectory(prefix="hfv-")
    copy = Path(folder.name, usual_name())
    back_up(db.path, copy)
    cleanup = BackgroundTask(folder.cleanup)
    return FileResponse(copy, media_type=SQLITE, filename=copy.name, background=cleanup)
