import pytest


@pytest.fixture
def sit(new_page):
    """Sits a player at a battle. Animation is off unless a test asks for it."""
    from table.player import Player

    def seat(url, server=None, **options):
        options = {"reduced_motion": "reduce", "viewport": {"width": 1200, "height": 800}} | options
        return Player(new_page(server, **options), url)

    return seat
