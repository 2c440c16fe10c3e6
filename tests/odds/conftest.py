import pytest

from hfv.odds import hints


@pytest.fixture(params=["small", "medium", "large"])
def either_size(request, monkeypatch):
    """A small question remembers what is often read. A large one learns what it can forget."""
    if request.param == "medium":
        monkeypatch.setattr(hints, "size_needed", lambda *_: "medium")
    if request.param == "large":
        monkeypatch.setattr(hints, "is_small", lambda *_: False)
