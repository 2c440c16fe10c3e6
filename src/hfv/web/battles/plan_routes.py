"""The routes for plotting a unit's route, and handing it to the bot."""

from fastapi import APIRouter

api = APIRouter(prefix="/battles/{id}", tags=["play"])
