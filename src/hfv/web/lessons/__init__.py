"""The lessons: short battles on the real table, with a coach."""

from hfv.web.lessons.routes import api

__all__ = ["api"]
