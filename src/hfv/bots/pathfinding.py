"""The cheapest way across the table, on a grid that prices each square for one way of moving."""

from math import sqrt
from typing import Final

from hfv.board.board import Board
from hfv.board.geometry import Point, distance_to
from hfv.board.terrain import Terrain
from hfv.model.box import CM, SPACE, Box
from hfv.model.state import Marker
from hfv.model.unit import Unit

SQUARE: Final = 4 * CM
MOST_SQUARES: Final = 8000  # a larger table has larger ones
MOST_SEARCHES_KEPT: Final = 200
LOOK_AHEAD: Final = 12  # squares along the way, to the furthest that it heads straight for
BLOCK: Final = 4  # goals within this many squares each way share one search
NEARBY: Final = 10  # squares, within which it looks at the line to the goal itself
EDGES: Final = {"west": -1, "east": -2, "north": -3, "south": -4, "any": -5}  # their searches' keys
UNREACHED: Final = 1 << 40

# What it costs to cross a square.
PLAIN: Final = 10
ON_WHEELS: Final = {"pavement": 9, "open": PLAIN, "rough": 13, "soft-sand": 24, "bog": 24}
ON_LEGS: Final = {"soft-sand": 12, "bog": 12}
HAZARDS: Final = {"sand": 8, "debris": 20, "railroad": 12}
TRAP: Final = 40
TIGHT: Final = 8  # close to an obstacle or the edge, with little room to turn
NO_ROOM: Final = 800  # not barred, so that there is an answer even for a unit that is there
SOLID: Final = 1600
BAND: Final = 10 * min(ON_WHEELS.values())  # the cheapest step that a search can take


def _step(both_prices: int, dx: int, dy: int) -> int:
    return both_prices * (7 if dx and dy else 5)


class Search:
    """Dijkstra's, out from the goal, and taken only as far as it has been asked."""

    def __init__(self, grid: "Grid", goals: list[int]) -> None:
        self.grid = grid
        self.costs = [UNREACHED] * len(grid.prices)
        self._waypoints: dict[int, int] = {}
        # Squares wait in bands of cost. No step is cheaper than a band is wide, so those in
        # one band cannot improve each other, and need no sorting.
        self._bands: list[list[int] | None] = [list(goals)]
        self._bands_done = 0
        for square in goals:
            self.costs[square] = 0

    def reach(self, wanted: int) -> None:
        bands = self._bands
        while self._bands_done < len(bands) and self._bands_done * BAND < self.costs[wanted]:
            band, bands[self._bands_done] = bands[self._bands_done], None
            if band is not None:
                for square in band:
                    if self.costs[square] >= self._bands_done * BAND:
                        self._spread_from(square)
            self._bands_done += 1

    def _spread_from(self, square: int) -> None:
        costs, prices, columns = self.costs, self.grid.prices, self.grid.columns
        cost, column, price = costs[square], square % columns, prices[square]
        for dx in range(-1 if column else 0, 2 if column < columns - 1 else 1):
            beside = square + dx - 2 * columns
            for dy in range(-1, 2):
                beside += columns
                known = costs[beside] if 0 <= beside < len(costs) else 0
                if known <= cost:
                    continue
                through = cost + _step(price + prices[beside], dx, dy)
                if through < known:
                    costs[beside] = through
                    if through // BAND != known // BAND:
                        self._file(beside, through // BAND)

    def _file(self, square: int, number: int) -> None:
        bands = self._bands
        while len(bands) <= number:
            bands.append(None)
        band = bands[number]
        if band is None:
            bands[number] = [square]
        else:
            band.append(square)

    def onward(self, square: int) -> int:
        """From a square that it has reached, or -1 from the goal. It is not kept, to save memory.

        A tie goes to the square that is nearer the goal, and then to the first.
        """
        costs, prices, columns = self.costs, self.grid.prices, self.grid.columns
        cost, column, price = costs[square], square % columns, prices[square]
        best, least = -1, cost
        row = square - columns
        for dy in range(-1, 2):
            for dx in range(-1 if column else 0, 2 if column < columns - 1 else 1):
                beside = row + dx
                known = costs[beside] if 0 <= beside < len(costs) else cost
                if known < least and known + _step(price + prices[beside], dx, dy) == cost:
                    best, least = beside, known
            row += columns
        return best

    def waypoint(self, square: int) -> int:
        """The furthest square along the way to which a straight line is about as cheap."""
        best = self._waypoints.get(square, -1)
        if best < 0:
            self.reach(square)
            best = further = square
            for number in range(LOOK_AHEAD):
                further = self.onward(further)
                if further < 0:
                    break
                by_the_way = self.costs[square] - self.costs[further]
                if number < 3 or self.grid.cost_of_line(square, further) <= by_the_way * 21 // 20:
                    best = further
            self._waypoints[square] = best
        return best


class Grid:
    def __init__(self, board: Board, unit: Unit, traps: tuple[Marker, ...]) -> None:
        """It serves every unit that moves in that way, for as long as the same terrain stands."""
        terrain = self.terrain = board.terrain
        self.size = max(SQUARE, int(sqrt(terrain.width * terrain.depth / MOST_SQUARES)))
        self.columns, self.rows = terrain.width // self.size + 1, terrain.depth // self.size + 1
        self.prices = [
            _price_of_ground(terrain, unit, *self.middle_of(square))
            for square in range(self.columns * self.rows)
        ]
        self._shared = [-1] * len(self.prices)  # the goal that stands for each square
        self._searches: dict[int, Search] = {}
        # Never so little that a thin wall could pass between two squares.
        room = max(board.boxes[unit.id].half_width + CM // 4, self.size * 5 // 8)
        wheels = unit.profile.wheels
        for piece in terrain.pieces:
            if piece.kind in HAZARDS:
                self._add(piece.box, room, HAZARDS[piece.kind] // (1 if wheels else 3))
            elif (piece.stops_legs or wheels) and board.is_standing(piece):
                self._add(piece.box, room + self.size, TIGHT if unit.profile.vehicle else 0)
                self._add(piece.box, room, NO_ROOM)
                self._add(piece.box, 1, SOLID)
        for trap in traps if unit.profile.vehicle else ():
            self._add(trap.box, room, TRAP if wheels else TRAP // 4)

    def _add(self, box: Box, margin: int, price: int) -> None:
        reach = int(box.radius) + margin
        first = self.square_at(box.x - reach, box.y - reach)
        last = self.square_at(box.x + reach, box.y + reach)
        for row in range(first // self.columns, last // self.columns + 1):
            for column in range(first % self.columns, last % self.columns + 1):
                if distance_to(box, column * self.size, row * self.size) < margin:
                    self.prices[row * self.columns + column] += price

    def square_at(self, x: int, y: int) -> int:
        size = self.size
        column = max(0, min(self.columns - 1, (x + size // 2) // size))
        return max(0, min(self.rows - 1, (y + size // 2) // size)) * self.columns + column

    def middle_of(self, square: int) -> tuple[int, int]:
        return square % self.columns * self.size, square // self.columns * self.size

    def _length(self, start: int, end: int) -> float:
        columns = self.columns
        dx, dy = float(end % columns - start % columns), float(end // columns - start // columns)
        return sqrt(dx * dx + dy * dy)

    def cost_of_line(self, start: int, end: int) -> int:
        """In a search's units."""
        columns, prices = self.columns, self.prices
        x, y = start % columns, start // columns
        dx, dy = end % columns - x, end // columns - y
        steps = max(max(abs(dx), abs(dy)), 1)
        price = prices[start] + prices[end]
        # It starts in the middle of a square, which is `2 * steps` of these wide.
        along, down = (2 * x + 1) * steps, (2 * y + 1) * steps
        for _ in range(1, steps):
            along, down = along + dx + dx, down + dy + dy
            price += 2 * prices[down // (2 * steps) * columns + along // (2 * steps)]
        return int(5 * price * self._length(start, end) / steps)

    def _is_plain(self, start: int, end: int) -> bool:
        return self.cost_of_line(start, end) <= 12 * PLAIN * self._length(start, end)

    def _standing_for(self, goal: int) -> int:
        """The middle of its block, unless something lies between them."""
        if self._shared[goal] < 0:
            column, row = goal % self.columns // BLOCK, goal // self.columns // BLOCK
            span = BLOCK * self.size
            middle = self.square_at(column * span + span // 2, row * span + span // 2)
            open_ground = self.cost_of_line(goal, middle) < 5 * NO_ROOM
            self._shared[goal] = middle if open_ground else goal
        return self._shared[goal]

    def _search(self, key: int, edge: str = "") -> Search:
        search = self._searches.get(key)
        if search is None:
            if len(self._searches) >= MOST_SEARCHES_KEPT:
                self._searches.clear()
            search = self._searches[key] = Search(self, self._along(edge) if edge else [key])
        return search

    def _along(self, edge: str) -> list[int]:
        columns, count = self.columns, len(self.prices)
        ranges = {
            "west": range(0, count, columns),
            "east": range(columns - 1, count, columns),
            "north": range(columns),
            "south": range(count - columns, count),
        }
        return [square for name in ranges if edge in (name, "any") for square in ranges[name]]

    def towards(self, box: Box, x: int, y: int) -> Point:
        """Where to head now, to get to a point."""
        here, goal = self.square_at(box.x, box.y), self.square_at(x, y)
        shared = self._standing_for(goal)
        if self._is_plain(here, goal if self._length(here, goal) < NEARBY else shared):
            return x, y
        search = self._search(shared)
        waypoint = search.waypoint(here)
        return (x, y) if search.costs[waypoint] == 0 else self._point(waypoint)

    def _point(self, square: int) -> Point:
        x, y = self.middle_of(square)
        return float(x), float(y)

    def _way_out(self, edge: str) -> Search:
        return self._search(EDGES[edge], edge)

    def towards_edge(self, box: Box, edge: str) -> Point:
        """`edge` may be "any"."""
        search = self._way_out(edge)
        waypoint = search.waypoint(self.square_at(box.x, box.y))
        x, y = self._point(waypoint)
        if search.costs[waypoint] > 0:
            return x, y
        width, depth, far = self.terrain.width, self.terrain.depth, 3 * SPACE
        beyond = {
            "west": (x, (x - far, y)),
            "east": (width - x, (x + far, y)),
            "north": (y, (x, y - far)),
            "south": (depth - y, (x, y + far)),
        }
        return (beyond.get(edge) or min(beyond.values()))[1]

    def spaces_to_edge(self, box: Box, edge: str) -> float:
        """Counting bad ground as further."""
        search, here = self._way_out(edge), self.square_at(box.x, box.y)
        search.reach(here)
        return search.costs[here] / (10 * PLAIN) * self.size / SPACE


def _price_of_ground(terrain: Terrain, unit: Unit, x: int, y: int) -> int:
    profile = unit.profile
    if profile.on_foot:
        return PLAIN
    price = (ON_WHEELS if profile.wheels else ON_LEGS).get(terrain.ground_at(x, y), PLAIN)
    at_edge = min(min(x, terrain.width - x), min(y, terrain.depth - y)) < SPACE
    return price + TIGHT if at_edge else price
