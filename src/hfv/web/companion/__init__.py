"""The pages for a real table: the companion, and the single checks."""

from fastapi import APIRouter

from hfv.web.companion import battles, briefing, checks

api = APIRouter()
pages = APIRouter()
for part in (battles, checks):
    api.include_router(part.api)
    pages.include_router(part.pages)
api.include_router(briefing.api)
