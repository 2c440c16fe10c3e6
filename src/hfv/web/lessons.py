"""The routes for the lessons."""

from fastapi import APIRouter

api = APIRouter(tags=["lessons"])
