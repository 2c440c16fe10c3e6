"""Finding somewhere to hide."""

from typing import Final

from hfv.board.geometry import bearing, distance, extent
from hfv.bots.situation import Situation
from hfv.model.box import CM, SPACE, Box, box_at, moved, step

FAR_ENOUGH: Final = 10.0 * SPACE


def is_out_of_sight(now: Situation) -> bool:
    """Or would be, if it crouched."""
    low = now.crouched() if now.role.legs else now.outline
    return not any(now.share_seen(now.outline_of(foe), foe.box, low, now.box) for foe in now.foes())


def hiding_place(now: Situation, enemy: Box) -> Box:
    """Behind something tall, that is near to it and far from the enemy."""
    board, best, most = now.board, _furthest_corner(now, enemy), -1e18
    for piece in board.terrain.pieces:
        if piece.height >= board.numbers.cover_height and board.is_standing(piece):
            spot = _behind(piece.box, enemy, now.box)
            room = min([distance(spot, foe.box) for foe in now.foes()])
            worth = min(room, FAR_ENOUGH) * 1.5 - distance(spot, now.box)
            if worth > most and not board.terrain.edge_crossed(spot.x, spot.y):
                best, most = spot, worth
    return best


def _behind(cover: Box, enemy: Box, counter: Box) -> Box:
    """Just clear of the face that is turned furthest from the enemy."""
    seen_from = bearing(cover, enemy.x, enemy.y)
    # A long thin thing hides nothing behind its ends.
    ends = cover.half_length < 2 * cover.half_width
    sides = cover.half_width < 2 * cover.half_length
    end_on = abs(abs(seen_from) - 90) > 45
    if ends and (end_on or not sides):
        heading = cover.heading + (180 if abs(seen_from) < 90 else 0)
    else:
        heading = cover.heading + (270 if seen_from > 0 else 90)
    spot = box_at(cover.x, cover.y, heading, 2 * counter.half_length, 2 * counter.half_width)
    return moved(spot, *step(heading, extent(spot, cover)[0] + counter.half_length + CM))


def _furthest_corner(now: Situation, enemy: Box) -> Box:
    terrain, inset = now.board.terrain, 2 * SPACE
    x = inset if 2 * enemy.x > terrain.width else terrain.width - inset
    y = inset if 2 * enemy.y > terrain.depth else terrain.depth - inset
    return box_at(x, y, 0, 0, 0)
