"""The garage: designing a vehicle, keeping it and printing it."""

from hfv.web.garage.routes import api, pages

__all__ = ["api", "pages"]
