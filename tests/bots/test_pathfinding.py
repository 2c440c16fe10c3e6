"""The search across the table, against the plainest way of doing it."""

from heapq import heappop, heappush
from itertools import product

import pytest

from hfv import Battle, load_scenario
from hfv.battle.internals import board_of
from hfv.bots.pathfinding import Grid, Search


def dijkstra(grid, goal):
    costs, onward, frontier = {goal: 0}, {goal: -1}, [(0, goal)]
    while frontier:
        cost, square = heappop(frontier)
        row, column = divmod(square, grid.columns)
        for dx, dy in product((-1, 0, 1), repeat=2):
            if 0 <= column + dx < grid.columns and 0 <= row + dy < grid.rows:
                beside = square + dy * grid.columns + dx
                price = grid.prices[square] + grid.prices[beside]
                through = cost + price * (7 if dx and dy else 5)
                if beside not in costs or through < costs[beside]:
                    costs[beside], onward[beside] = through, square
                    heappush(frontier, (through, beside))
    return costs, onward


@pytest.mark.parametrize("unit", [0, 1])
def test_a_search_taken_bit_by_bit_finds_the_cheapest_ways(unit):
    scenario = load_scenario("roadblock")
    board = board_of(Battle(scenario, 1))
    grid = Grid(board, board.units[unit], scenario.start.markers)
    goal = len(grid.prices) // 2
    search, (costs, onward) = Search(grid, [goal]), dijkstra(grid, goal)
    for square in costs:
        search.reach(square)
        assert (search.costs[square], search.onward(square)) == (costs[square], onward[square])
