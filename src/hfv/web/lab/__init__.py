"""The playtest lab as a page."""

from hfv.web.lab.routes import api, pages

__all__ = ["api", "pages"]
