"""The routes for a scenario's printed kit."""

from fastapi import APIRouter

api = APIRouter(tags=["prints"])
