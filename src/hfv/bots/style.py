"""How the rules of thumb are weighed. Worth is counted in points of damage to a typical enemy."""

from typing import Final


class Style:
    def __init__(self, wariness: float, thrift: float, resolve: float, practised: bool) -> None:
        self.wariness = wariness  # how much the fire that it would stand in counts against a place
        self.thrift = thrift  # the chance to hit below which scarce ammunition is saved
        self.resolve = resolve  # how firmly it keeps to its goal when there is a shot to be had
        # It picks its gun and target, leads and aims, and minds its speed, turns and traps.
        self.practised = practised


STANDARD: Final = Style(wariness=0.95, thrift=0.45, resolve=1.0, practised=True)
BEGINNER: Final = Style(wariness=0.0, thrift=0.0, resolve=0.4, practised=False)
