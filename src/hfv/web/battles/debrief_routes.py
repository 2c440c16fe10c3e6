"""The routes for a finished battle's debrief."""

from fastapi import APIRouter

api = APIRouter(prefix="/battles/{id}", tags=["play"])
