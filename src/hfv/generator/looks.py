"""What stands on the table in each look.

Each has things of three heights: up to 4 ft, which an HFV steps over and wheels cannot; 8 or 9 ft,
which hide its legs, or all of it if it crouches; and over 15 ft, which stop every shot.
"""

from collections.abc import Callable

from hfv.battle.plan import Look, PieceKind, PiecePlan
from hfv.generator.surveyor import START_DEPTH, Feature, Surveyor

ANY_WAY = tuple(range(0, 180, 15))
ACROSS = (0, 0, 0, 15, 165, 90)  # mostly athwart the way from one side to the other


def _one(kind: PieceKind, name: str | None, length: int, width: int, feet: int = 0) -> Feature:
    height = feet or None
    return [
        PiecePlan(kind=kind, name=name, at=(0, 0), length=length, width=width, height_ft=height)
    ]


def _row(kind: PieceKind, count: int, pitch: int, length: int, width: int) -> Feature:
    return [
        PiecePlan(kind=kind, at=(0, (place - count // 2) * pitch), length=length, width=width)
        for place in range(count)
    ]


def _buildings(
    plot: Surveyor, names: str, lengths: tuple[int, int], widths: tuple[int, int], feet: int
) -> Callable[[], Feature]:
    """No name is used twice."""
    unused = names.split(", ")
    plot.dice.shuffle(unused)

    def make() -> Feature:
        name = f"the {unused.pop()}" if unused else None
        return _one("building", name, plot.between(*lengths), plot.between(*widths), feet)

    return make


def _low_walls(plot: Surveyor, count: int) -> None:
    plot.scatter(count, lambda: _one("wall", None, plot.between(18, 34), 1), ACROSS)


def _high_walls(plot: Surveyor, count: int) -> None:
    plot.scatter(count, lambda: _one("wall", "the high wall", plot.between(12, 20), 2, 8), ACROSS)


def _ditches(plot: Surveyor, count: int) -> None:
    plot.scatter(count, lambda: _one("ditch", None, plot.between(24, 44), 2), ACROSS)


def _litter(plot: Surveyor, kind: PieceKind, count: int) -> None:
    plot.scatter(count, lambda: [PiecePlan(kind=kind, at=(0, 0))], ANY_WAY)


def _town(plot: Surveyor) -> None:
    street, avenue = (
        plot.depth // 2 + plot.between(-20, 20),
        plot.width // 2 + plot.between(-25, 25),
    )
    plot.patches(plot.count(1, 2), "soft-sand", 10, 16)
    plot.patches(1, "rough", 12, 18)
    plot.rectangle("pavement", 0, street - 9, plot.width, street + 9)
    plot.rectangle("pavement", avenue - 9, 0, avenue + 9, plot.depth)

    def off_the_streets() -> tuple[int, int]:
        while True:
            x, y = plot.anywhere()
            if abs(x - avenue) > 17 and abs(y - street) > 17:
                return x, y

    names = "bank, chapel, diner, motel, pawnshop, saloon, school, jail, drugstore, cinema, garage"
    houses = _buildings(plot, names, (14, 20), (12, 16), 20)
    plot.scatter(
        1, lambda: _row("road-block", 2, 9, 8, 4), (0,), lambda: (plot.anywhere()[0], street + 4)
    )
    _high_walls(plot, 1)
    plot.scatter(plot.count(2, 9), houses, where=off_the_streets)
    _low_walls(plot, plot.count(1, 4))
    _high_walls(plot, plot.count(0, 2))
    _litter(plot, "debris", plot.count(0, 3))


def _depot(plot: Surveyor) -> None:
    plot.rectangle("pavement", START_DEPTH - 8, 8, plot.width - START_DEPTH + 8, plot.depth - 8)
    plot.patches(plot.count(1, 2), "soft-sand", 9, 14)
    names = "warehouse, workshop, cold store, boiler house, loading shed"
    _low_walls(plot, 1)
    plot.scatter(1, lambda: _one("building", "the container", 14, 6, 9))
    plot.scatter(plot.count(1, 4), _buildings(plot, names, (22, 32), (12, 16), 22))
    plot.scatter(plot.count(1, 5), lambda: _one("building", "the container", 14, 6, 9))
    plot.scatter(plot.count(1, 5), lambda: _row("crate", plot.between(3, 5), 4, 3, 3))
    _litter(plot, "debris", plot.count(0, 2))


def _marsh(plot: Surveyor) -> None:
    plot.patches(plot.count(1, 2), "rough", 16, 24)
    plot.patches(plot.count(3, 6), "bog", 14, 24)
    causeway = plot.between(20, plot.depth - 20)
    plot.rectangle("pavement", 0, causeway - 6, plot.width, causeway + 6)
    names = "pump house, boat shed, stilt house, old mill, smokehouse, lookout"
    _ditches(plot, 1)
    plot.scatter(1, lambda: _one("wall", "the levee", plot.between(16, 24), 3, 8), ACROSS)
    plot.scatter(plot.count(1, 6), _buildings(plot, names, (12, 16), (10, 12), 18), ANY_WAY)
    _ditches(plot, plot.count(1, 3))
    plot.scatter(plot.count(0, 2), lambda: _one("wall", "the levee", 16, 3, 8), ACROSS)


def _rail_yard(plot: Surveyor) -> None:
    plot.patches(plot.count(1, 2), "bog", 9, 14)
    middle = plot.width // 2 + plot.between(-12, 12)
    for x in plot.dice.choice([(middle,), (middle - 24, middle + 24)]):
        plot.rectangle("rough", x - 13, 0, x + 13, plot.depth)
        plot.track(x)
    names = "engine shed, signal box, goods shed, water tower, coal stage"

    def wagon() -> Feature:
        return _one("building", "the wagon", plot.between(16, 26), 6, plot.dice.choice((9, 9, 16)))

    plot.scatter(1, lambda: _one("wall", "the platform", plot.between(24, 36), 3), (0,))
    plot.scatter(1, lambda: _one("building", "the wagon", 18, 6, 9), (0,))
    plot.scatter(plot.count(1, 3), _buildings(plot, names, (14, 24), (10, 14), 20), (0,))
    plot.scatter(plot.count(1, 7), wagon, (0,))
    plot.scatter(plot.count(1, 3), lambda: _row("crate", plot.between(2, 4), 4, 3, 3))


def _highway(plot: Surveyor) -> None:
    road = plot.depth // 2 + plot.between(-15, 15)
    plot.patches(plot.count(2, 4), "soft-sand", 13, 22)
    plot.patches(plot.count(1, 2), "rough", 12, 20)
    plot.rectangle("pavement", 0, road - 14, plot.width, road + 14)

    def on_the_road() -> tuple[int, int]:
        return plot.anywhere()[0], road + plot.between(-6, 6)

    def beside_the_road() -> tuple[int, int]:
        return plot.anywhere()[0], road + plot.dice.choice((-1, 1)) * plot.between(24, 48)

    names = "diner, gas station, motel, toll house, truck stop, radio shack"
    stops = _buildings(plot, names, (16, 24), (12, 14), 18)
    plot.scatter(plot.count(1, 2), lambda: _row("road-block", 2, 9, 8, 4), (0,), on_the_road)
    plot.scatter(1, lambda: _one("wall", "the billboard", 16, 2, 9), ACROSS, beside_the_road)
    plot.scatter(plot.count(1, 6), stops, (90,), beside_the_road)
    plot.scatter(
        plot.count(0, 2), lambda: _one("building", "the trailer", 16, 6, 9), ANY_WAY, on_the_road
    )
    _ditches(plot, plot.count(0, 2))
    _litter(plot, "sand", plot.count(1, 2))


LAYOUTS: dict[Look, Callable[[Surveyor], None]] = {
    "town": _town,
    "depot": _depot,
    "marsh": _marsh,
    "rail-yard": _rail_yard,
    "highway": _highway,
}
