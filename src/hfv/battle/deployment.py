"""Setting the table: from a scenario's plan to its terrain and its first state."""

from hfv.battle.plan import PiecePlan, Plan, Point, UnitPlan
from hfv.battle.wear import check_wear, put_on, weapons_carried
from hfv.board.board import ITEM_SIZE, Board, counter_for
from hfv.board.terrain import Area, Piece, Terrain
from hfv.catalogue.designs import Design, build_object, build_unit
from hfv.catalogue.house_criticals import critical_names
from hfv.catalogue.numbers import Numbers
from hfv.catalogue.reading import look_up
from hfv.catalogue.rulebook import Rulebook
from hfv.dice.sources import Dice
from hfv.errors import BadInput, Where, within
from hfv.model.box import CM, LANE, SPACE, box_at
from hfv.model.equipment import Cargo
from hfv.model.events import NOBODY
from hfv.model.state import Item, Marker, State, Step
from hfv.model.unit import Unit
from hfv.narration.phrases import LOSSES
from hfv.rules.characteristics import top_speed
from hfv.rules.damage.old_damage import old_criticals, start_damaged
from hfv.rules.umpire import Umpire
from hfv.rules.victory import why_out_of_fight

# Length and width in centimetres and height in feet, where the scenario gives none.
USUAL_SIZES = {
    "wall": (24, 1, 4),
    "road-block": (8, 6, 4),
    "crate": (3, 3, 4),
    "building": (24, 16, 20),
    "ditch": (24, 2, 0),
    "sand": (8, 6, 0),
    "debris": (8, 6, 0),
    "railroad": (48, 6, 0),
}
USUAL_DITCH_FEET = 4


def _measured(point: Point) -> tuple[int, int]:
    return round(point[0] * CM), round(point[1] * CM)


def lay_out(plan: Plan, source: str, numbers: Numbers) -> Terrain:
    pieces = []
    next_id = sum(len(side.units) for side in plan.sides)
    for number, piece in enumerate(plan.terrain, 1):
        unit = next_id if piece.damage else NOBODY
        next_id += unit != NOBODY
        pieces.append(_piece(piece, unit, numbers, within(source, "terrain", number)))
    areas = [Area(area.ground, tuple(map(_measured, area.points))) for area in plan.areas]
    width, depth = _measured((plan.table.width, plan.table.depth))
    return Terrain(width, depth, plan.table.ground, areas, pieces)


def _piece(piece: PiecePlan, unit: int, numbers: Numbers, where: Where) -> Piece:
    length, width, height = USUAL_SIZES[piece.kind]
    if not height and (piece.height_ft or piece.damage):
        key = "height-ft" if piece.height_ft else "damage"
        raise BadInput.at(
            within(where, key), "only walls, road blocks, crates and buildings have this"
        )
    if piece.across_ft and piece.kind != "ditch":
        raise BadInput.at(within(where, "across-ft"), "only a ditch has this")
    if piece.armour and not piece.damage:
        raise BadInput.at(
            within(where, "armour"), "armour needs damage points too, which make it breakable"
        )
    size = _measured((piece.length or length, piece.width or width))
    box = box_at(*_measured(piece.at), piece.heading, *size)
    across = (piece.across_ft or USUAL_DITCH_FEET) if piece.kind == "ditch" else 0
    return Piece(piece.kind, piece.label, box, piece.height_ft or height, across, unit, numbers)


def deploy(plan: Plan, book: Rulebook, terrain: Terrain, source: str) -> State:
    state = State(units=[], boxes=[], agenda=[Step("start-turn")])
    places = []
    for side_number, side in enumerate(plan.sides, 1):
        for number, entry in enumerate(side.units, 1):
            where = within(source, "sides", side_number, "units", number)
            assert isinstance(entry.design, Design) and entry.name
            unit = build_unit(entry.design, book, len(state.units), side.name)
            unit.name, unit.speed = entry.name, entry.speed
            _damage(unit, entry, book, where)
            if unit.speed > (most := 0 if unit.wrecked else top_speed(unit)):
                raise BadInput.at(within(where, "speed"), f"{unit.name} can do at most {most} mph")
            x, y = _on_table(unit.name, entry.place, terrain, where)
            box = counter_for(unit.profile, x, y, entry.heading, book.numbers)
            if entry.edge:
                _check_fit_to_arrive(unit, book, where)
                unit.gone, unit.out_of_fight, unit.speed, unit.dropped = "reserve", True, 0, ()
                box = counter_for(unit.profile, *_entering(x, y, entry.edge, terrain), book.numbers)
            state.units.append(unit)
            state.boxes.append(box)
            places.append(where)
    for written, piece in zip(plan.terrain, terrain.pieces, strict=True):
        if points := written.damage:
            state.units.append(build_object(book, piece.unit, piece.name, points, written.armour))
            state.boxes.append(piece.box)

    board = Board(state, terrain, book.numbers)
    for unit, where in zip(state.units, places, strict=False):
        _check_room(board, unit, where)
        board.put(unit, state.boxes[unit.id])
        for thing in unit.dropped:
            board.drop(unit, thing)
        unit.dropped = ()
    for number, marker in enumerate(plan.markers, 1):
        x, y = _on_table("the marker", marker.at, terrain, within(source, "markers", number))
        box = box_at(x, y, marker.heading, SPACE, 2 * LANE)
        face_up = marker.face_up or marker.kind == "smoke"
        state.markers += (Marker(state.next_id, marker.kind, box, marker.side or "", face_up),)
        state.next_id += 1
    for number, cargo in enumerate(plan.cargo, 1):
        x, y = _on_table(f"the {cargo.name}", cargo.at, terrain, within(source, "cargo", number))
        box = box_at(x, y, 0, ITEM_SIZE, ITEM_SIZE)
        state.items += (Item(state.next_id, Cargo(cargo.name, cargo.hands), box),)
        state.next_id += 1
    return state


def _check_fit_to_arrive(unit: Unit, book: Rulebook, where: Where) -> None:
    if why := why_out_of_fight(Umpire(Dice(), book), unit):
        cause = f"{unit.name} cannot come on, since it is out of the fight ({LOSSES[why]})"
        raise BadInput.at(within(where, "arrives"), cause)


def _entering(x: int, y: int, edge: str, terrain: Terrain) -> tuple[int, int, int]:
    """The place and heading of a counter that is just inside an edge, level with a point."""
    inset = SPACE // 2
    return {
        "west": (inset, y, 90),
        "east": (terrain.width - inset, y, 270),
        "north": (x, inset, 180),
        "south": (x, terrain.depth - inset, 0),
    }[edge]


def _damage(unit: Unit, entry: UnitPlan, book: Rulebook, where: Where) -> None:
    if entry.wear:
        check_wear(unit, entry.wear, within(where, "wear"))
        put_on(unit, entry.wear)
        unit.weapons = weapons_carried(unit)
    if entry.points_lost > unit.points:
        raise BadInput.at(
            within(where, "points-lost"), f"{unit.name} has only {unit.points} points to lose"
        )
    key = within(where, "criticals")
    known = old_criticals(book)
    parts = [
        look_up("critical", name, known, key, critical_names(book.criticals))
        for name in entry.criticals
    ]
    start_damaged(unit, book, entry.points_lost, parts, key)


def why_off_table(name: str, x: int, y: int, terrain: Terrain) -> str:
    if not (edge := terrain.edge_crossed(x, y)):
        return ""
    size = f"{terrain.width / CM:g} by {terrain.depth / CM:g} cm"
    return f"{name} is off the {edge} edge of the table, which is {size}"


def _on_table(name: str, point: Point, terrain: Terrain, where: Where) -> tuple[int, int]:
    x, y = _measured(point)
    if why := why_off_table(name, x, y, terrain):
        raise BadInput.at(within(where, "at"), why)
    return x, y


def _check_room(board: Board, unit: Unit, where: Where) -> None:
    if not unit.gone and (name := board.in_the_way(unit, board.boxes[unit.id])):
        raise BadInput.at(within(where, "at"), f"{unit.name} overlaps {name}; move one of them")
