"""What can bring a hit about. Some systems guard only against some of these."""

from typing import Literal

HitCause = Literal[
    "shot",
    "punch",
    "kick",  # or being stepped on
    "ram",  # any collision: a sideswipe or an obstacle too
    "mine",  # or explosive spikes
    "fall",
    "crash",
    "roll",
    "explosion",  # within, or any other hit that an effect calls for
    "ground",  # spikes, burning oil, or going too fast off the road
    "other",
]
