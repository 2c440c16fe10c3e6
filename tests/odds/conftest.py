import pytest

from hfv.odds import spreading


@pytest.fixture(params=["small", "large"])
def either_size(request, monkeypatch):
    """A small question remembers what is often read. A large one learns what it can forget."""
    if request.param == "large":
        monkeypatch.setattr(spreading, "MOST_STATES_HIT", 0)
