"""Choosing a pedestrian's order."""

from typing import Final

from msgspec.structs import replace

from hfv.board.geometry import bearing, distance
from hfv.bots.attacks import best_shot
from hfv.bots.missions import Mission
from hfv.bots.places import Places
from hfv.bots.situation import Situation
from hfv.model.box import CM, SPACE, Box, moved, step
from hfv.model.orders import PASS, Order
from hfv.rules.pedestrians import walking_allowance

WAYS: Final = (0, 30, -30, 60, -60, 90, -90, 135, -135, 180)  # off the heading that it wants
UNDERFOOT: Final = 2.5 * SPACE  # a vehicle this near could be on top of it before it acts again
TRAMPLING: Final = 8.0


def order_on_foot(now: Situation, mission: Mission) -> Order:
    choices, places = now.choices, Places(now, mission)
    shot = best_shot(now, choices.gunnery())
    wanted = round(bearing(now.box, *mission.heading_for))
    options = [(shot.order if shot else PASS, now.box, shot.worth if shot else 0.0)]
    for way in WAYS:
        heading = (wanted + way) % 360
        cm = walking_allowance(now.ump, False)
        options.append((Order("walk", degrees=heading, cm=cm), _walked(now, heading, cm), 0.0))
        if shot:
            cm = walking_allowance(now.ump, True)
            firing = replace(shot.order, action="walk", degrees=heading, cm=cm)
            options.append((firing, _walked(now, heading, cm), shot.worth))
    best, most = PASS, -1e9
    for order, end, worth in options:
        worth += places.progress(end) + places.next_attack(end, 0) - _trampling(now, end)
        if worth > most:
            worth -= places.exposure(end) + places.hazards(end, 0)
            if worth > most and not choices.why_not(order):
                best, most = order, worth
    return best


def _walked(now: Situation, heading: int, cm: int) -> Box:
    return moved(now.box, *step(heading, cm * CM))


def _trampling(now: Situation, end: Box) -> float:
    risk = 0.0
    for foe in now.foes():
        if not foe.role.on_foot:
            risk += TRAMPLING * max(0.0, 1 - distance(end, now.where_next(foe.unit)) / UNDERFOOT)
    return risk
