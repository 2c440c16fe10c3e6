"""The tables by which a scenario is judged."""

from hfv.playtest.cells import Cell, Figure, Table, percent, points
from hfv.playtest.intervals import share
from hfv.playtest.marks import STEERING_HINT, Mark, marks_met, tell_mark
from hfv.playtest.summary import HIGHLIGHTS, Results


def measured(mark: Mark) -> Figure:
    if mark.measured is None:
        return Figure("not measured", "")
    return (points if mark.id == "steering" else percent)(mark.measured)


def _met(mark: Mark) -> Figure:
    word = {True: "Met", False: "Missed", None: ""}[mark.met]
    return Figure(word, "may be luck" * mark.could_be_luck)


def marks(results: Results) -> Table:
    rows: list[list[Cell]] = [
        [tell_mark(each), measured(each), _met(each)] for each in results.marks
    ]
    notes = [marks_met(results.marks)]
    if any(each.could_be_luck for each in results.marks):
        notes.append("More battles would settle those that may be luck.")
    if results.steering is None:
        notes.append(STEERING_HINT)
    header = ["Mark", "Measured", "Result"]
    return Table("marks", "The marks of a good scenario", header, rows, " ".join(notes))


def steering(results: Results) -> Table:
    rows: list[list[Cell]] = [
        [side, percent(results.win_rates[side]), percent(each.win_rate), points(each.gain)]
        for side, each in (results.steering or {}).items()
        if each.gain
    ]
    note = (
        "Each side with an HFV fought the same seeds again, and only attacked and stood up. "
        "A point is one more win in 100 battles."
    )
    header = ["Side", "Won", "Never steering", "Points gained"]
    return Table("steering", "What steering gains", header, rows, note)


def orders(results: Results) -> Table:
    counts = list(results.hfv_orders_by_side.items())
    if len(counts) > 1:
        counts.append(("All HFVs", results.hfv_orders))
    rows = [
        [name, f"{each.orders:,}", f"{each.shots:,}", f"{each.shot_share:.1%}"]
        for name, each in counts
        if each.shot_share is not None
    ]
    note = "A pass is an order too, unless it was the only thing that the HFV could do."
    return Table("orders", "HFVs' orders", ["Side", "Orders", "Shots", "Share"], rows, note)


def highlights(results: Results) -> Table:
    rows: list[list[Cell]] = [
        [HIGHLIGHTS[id], f"{battles:,}", percent(share(battles, results.battles))]
        for id, battles in results.battles_with.items()
    ]
    header = ["At least once", "Battles", "Share"]
    return Table("highlights", "What happened in a battle", header, rows)


def second_aims(results: Results) -> Table:
    rows: list[list[Cell]] = [
        [f"{aim.side}: {aim.text}", f"{aim.met:,}", percent(aim.rate)]
        for aim in results.second_aims
    ]
    note = "Second aims are a house rule. Each is judged as the battle ends, whoever wins."
    return Table("second-aims", "Second aims met", ["Aim", "Battles", "Share"], rows, note)


def of_variants(what: str, labelled: list[tuple[str, Results]]) -> Table:
    """For a comparison in which steering was tested."""
    sides = list(dict.fromkeys(side for _, one in labelled for side in one.steering or ()))

    def gain(one: Results, side: str) -> Cell:
        tested = (one.steering or {}).get(side)
        return points(tested.gain) if tested and tested.gain else ""

    def met(one: Results) -> str:
        return f"{sum(bool(mark.met) for mark in one.marks)} of {len(one.marks)}"

    rows: list[list[Cell]] = [
        [label, *(gain(one, side) for side in sides), met(one)]
        for label, one in labelled
        if one.steering is not None
    ]
    return Table("variant-marks", "Points gained by steering", [what, *sides, "Marks met"], rows)
