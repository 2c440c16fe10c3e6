"""All the campaign's routes. The gate keeps guests out of them."""

from fastapi import APIRouter

from hfv.web.campaign import garage_routes, library_routes, play_routes, record_routes

api = APIRouter()
pages = APIRouter()
for part in (library_routes, play_routes, garage_routes, record_routes):
    api.include_router(part.api)
    pages.include_router(part.pages)
