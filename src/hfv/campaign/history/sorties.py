"""Each time that a machine and its pilot went out, and the words that all the stories share."""

from collections.abc import Iterable, Sequence
from typing import Final, NamedTuple, TypeVar

from msgspec import Struct

from hfv.campaign.facts import Fact, JobFought
from hfv.campaign.jobs.job import Job, JobKind
from hfv.campaign.jobs.result import Fought, Moment, UnitResult
from hfv.campaign.state import Campaign
from hfv.campaign.team import Seat
from hfv.narration.deeds import TIMES

F = TypeVar("F", bound=Fact)

NUMBERS: Final = "no one two three four five six seven eight nine ten eleven twelve"
# What the team did, in a job lost and in a job won.
DEEDS: Final[dict[JobKind, tuple[str, str]]] = {
    "road-block": ("was turned back at {thing} by the {gang}", "broke the {gang} at {thing}"),
    "depot": ("lost {thing} to the {gang}", "held {thing} against the {gang}"),
    "convoy": ("could not get a convoy past the {gang}", "brought a convoy past the {gang}"),
    "cargo": ("had to leave {thing} to the {gang}", "won {thing} from the {gang}"),
    "block": ("could not shift the {gang} from {thing}", "took {thing} back from the {gang}"),
    "hunt": ("hunted the {gang} in vain", "ran down the {gang}"),
    "finale": ("lost to {gang} before the committee", "beat {gang} before the committee"),
}


class StoryLine(Struct, frozen=True):
    """A few sentences of a story."""

    round: int
    text: str
    job: str = ""  # the title of the battle that it tells of, if it does
    step: int | None = None  # the moment in the replay


class Sortie(NamedTuple):
    fact: JobFought
    seat: Seat
    unit: UnitResult

    @property
    def job(self) -> Job:
        return self.fact.fought.job

    @property
    def won(self) -> bool:
        return self.fact.fought.result.won

    @property
    def beaten(self) -> list[str]:
        """The enemies that it put out of the fight."""
        enemies = {unit.name for unit in self.fact.fought.result.enemy}
        return [name for name in self.unit.took_out if name in enemies]


def facts_of(facts: Iterable[Fact], kind: type[F]) -> list[F]:
    return [fact for fact in facts if isinstance(fact, kind)]


def sorties_in(fact: JobFought) -> list[Sortie]:
    return [Sortie(fact, *each) for each in zip(fact.force, fact.fought.result.team, strict=True)]


def sorties_of(campaign: Campaign) -> list[Sortie]:
    return [each for fact in facts_of(campaign.facts, JobFought) for each in sorties_in(fact)]


def battle_line(fact: JobFought, text: str, step: int | None = None) -> StoryLine:
    return StoryLine(fact.round, text, fact.fought.job.title, step)


def moment_line(fact: JobFought, moment: Moment) -> StoryLine:
    return battle_line(fact, f"Turn {moment.turn}: {moment.text.rstrip('.')}.", moment.step)


def deed_in(fought: Fought) -> str:
    """Like "held the fuel tank against the Rust Kings"."""
    job, site = fought.job, fought.job.site
    things = [
        *site.structures,
        *(z.name for z in site.zones),
        *(f"the {c.name}" for c in site.cargo),
    ]
    deed = DEEDS[job.kind][fought.result.won]
    return deed.format(thing=next(iter(things), ""), gang=job.enemy.side.name)


def quoted(job: Job) -> str:
    return f"\u201c{job.title}\u201d"


def spelt(number: int, noun: str = "", plural: str = "") -> str:
    """Like "three jobs"."""
    small = NUMBERS.split()
    word = small[number] if 0 <= number < len(small) else f"{number:,}"
    return f"{word} {noun if number == 1 else plural or noun + 's'}" if noun else word


def how_often(times: int) -> str:
    return TIMES.get(times) or spelt(times, "time")


def sentences(parts: Sequence[str]) -> str:
    """Those that are not empty, each with its full stop."""
    return " ".join(f"{part}." for part in parts if part)


def opening(text: str) -> str:
    """With a capital. It must not start with a user's name, whose case is its own."""
    return text[:1].upper() + text[1:]


def in_turn(choices: Sequence[str], number: int) -> str:
    """So that one story does not say the same thing twice running."""
    return choices[number % len(choices)]
