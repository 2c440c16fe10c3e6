"""How long the companion takes over a tap: opening the battle, answering, and storing it again."""

from statistics import median
from time import perf_counter

from hfv.companion.companion import Companion
from hfv.companion.jobs import changed
from hfv.companion.muster import Force, Muster, Recruit

STEPS = 500
TAPS = {
    "a plain move": ["pass"],
    "the odds of a shot at an HFV": ["shoot:hood", "0", "4", "anywhere"],
    "the odds of a head-on ram, 4 hits each": ["ram", "0", "head-on"],
    "the odds of a shunt": ["ram", "0", "shunt"],
    "the odds of a side-on ram": ["ram", "0", "left"],
}


def force(name: str, design: str, fastest: int) -> Force:
    return Force(name, tuple(Recruit(design=design, speed=fastest - each) for each in range(5)))


def time_last_tap(name: str, stored: bytes, taps: list[str]) -> None:
    before, times = changed(stored, taps[:-1]), []
    for _ in range(5):
        start = perf_counter()
        after = changed(before, taps[-1:])
        times.append(perf_counter() - start)
    exact = all(each.exact for each in Companion.from_bytes(after).prompt.odds)
    print(f"{name}: {median(times) * 1000:.0f} ms{'' if exact else ' (estimated)'}")


def main() -> None:
    sides = force("Walkers", "picket", 20), force("Gang", "walker-hunter", 60)
    game = Companion.start(Muster(sides=sides), seed=1)
    while len(game.record.entries) < STEPS or (game.state.phase, game.prompt.unit) != (1, 5):
        game.say("pass")
    stored = game.to_bytes()
    print(f"10 units after {len(game.record.entries)} steps: {len(stored) / 1000:.0f} kB stored")
    for name, taps in TAPS.items():
        time_last_tap(name, stored, taps)
    faster = changed(stored, ["referee", "5", "speed", "100"])
    time_last_tap("the odds of a shunt at 100 mph, 4 hits each", faster, ["ram", "0", "shunt"])


if __name__ == "__main__":
    main()
