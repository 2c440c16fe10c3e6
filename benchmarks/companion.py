"""How long the companion takes over a tap: opening the battle, answering, and storing it again."""

from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from hfv import load_scenario
from hfv.catalogue.rulebook import stock_rulebook
from hfv.companion.companion import Companion
from hfv.companion.jobs import changed
from hfv.companion.muster import Force, Muster, Recruit
from hfv.storage import companions as store
from hfv.storage.companions import summary_of
from hfv.storage.database import Database

FASTER = ["referee", "5", "speed", "100"]
TAPS = {
    "the odds of a shot at an HFV": ["shoot:hood", "0", "4", "anywhere"],
    "the odds of a head-on ram, 4 hits each": ["ram", "0", "head-on"],
    "the odds of a shunt": ["ram", "0", "shunt"],
    "the odds of a side-on ram": ["ram", "0", "left"],
    "the odds of a shunt at 100 mph, 4 hits each": [*FASTER, "ram", "0", "shunt"],
}


def force(name: str, design: str, fastest: int) -> Force:
    return Force(name, tuple(Recruit(design=design, speed=fastest - each) for each in range(5)))


def tap(db: Database, id: str, answers: list[str]) -> Companion:
    version, game = store.load(db, id)
    game = Companion(changed(game.record, answers))
    store.change(db, id, version, summary_of(game), game.record)
    return game


def time_last_tap(name: str, db: Database, game: Companion, taps: list[str]) -> None:
    times, log = [], db.path.with_name(f"{db.path.name}-wal")
    for _ in range(5):
        id = store.add(db, summary_of(game), game.record)
        tap(db, id, taps[:-1])
        db.rows("PRAGMA wal_checkpoint(TRUNCATE)")
        start = perf_counter()
        after = tap(db, id, taps[-1:])
        times.append(perf_counter() - start)
    guessed = "" if all(each.exact for each in after.prompt.odds) else " (estimated)"
    print(
        f"{name}: {median(times) * 1000:.0f} ms{guessed}, {log.stat().st_size // 1000} kB written"
    )


def main() -> None:
    sides = force("Walkers", "picket", 20), force("Gang", "walker-hunter", 60)
    game = Companion.start(Muster(sides=sides), stock_rulebook(), seed=1)
    with TemporaryDirectory() as folder, closing(Database(Path(folder))) as db:
        for steps in (50, 500, 4900):
            while len(game.record.entries) < steps or (game.state.phase, game.prompt.unit) != (
                1,
                5,
            ):
                game.say("pass")
            time_last_tap(
                f"a plain move after {len(game.record.entries)} steps", db, game, ["pass"]
            )
        for name, taps in TAPS.items():
            time_last_tap(name, db, game, taps)
        game = Companion.from_scenario(load_scenario("depot-raid"), seed=1)
        time_last_tap("a plain move in Depot Raid", db, game, ["pass"])


if __name__ == "__main__":
    main()
