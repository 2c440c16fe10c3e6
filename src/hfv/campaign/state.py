"""The whole of a campaign at one moment. `play.apply` makes the next one."""

from collections.abc import Iterable
from typing import Annotated, Final, Literal, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from hfv.campaign.facts import Ended, Fact, JobFought, Text, Verdict
from hfv.campaign.jobs.job import Job
from hfv.campaign.jobs.result import Fought
from hfv.campaign.team import (
    MOST_MACHINES,
    MOST_PARTS,
    MOST_PILOTS,
    Id,
    Machine,
    Part,
    Pilot,
    Record,
    Round,
    Seat,
)
from hfv.catalogue.rulebook import Rulebook
from hfv.dice.sources import SeededDice, derive_seed
from hfv.errors import HfvError
from hfv.model.bounds import Name

MOST_UNDOS: Final = 100
MOST_FACTS: Final = 10_000

# Between jobs, a team is "preparing": it hires, repairs and refits, and then chooses a job.
Phase = Literal["preparing", "fighting", "aftermath", "over"]
Account = Literal[
    "grant",
    "machines",
    "pay",
    "bonus",
    "bounty",
    "salvage",
    "wages",
    "hiring",
    "cybernetics",
    "repairs",
    "reloads",
    "refits",
    "recovery",
    "sales",
]
Count = Annotated[int, Meta(ge=0, le=10**9)]
Machines = Annotated[tuple[Machine, ...], Meta(max_length=MOST_MACHINES)]
Pilots = Annotated[tuple[Pilot, ...], Meta(max_length=MOST_PILOTS)]
Store = Annotated[tuple[Part, ...], Meta(max_length=MOST_PARTS)]
_Owned = TypeVar("_Owned", Machine, Pilot, Part)


class Refused(HfvError):
    """A step that the rules do not allow now. The campaign is unchanged."""


class Entry(Record, frozen=True):
    """One line of the ledger."""

    round: Round
    amount: Annotated[int, Meta(ge=-(10**12), le=10**12)]  # less than 0 if it was spent
    reason: Text
    account: Account


class Work(Record, frozen=True):
    """The repairs made since the last job."""

    points: Count = 0
    criticals: Count = 0


class Checkpoint(Record, frozen=True, kw_only=True):
    """How things stood before a step that can be undone."""

    step: Text  # that step, in words
    machines: Machines
    former_machines: Count  # these four lists only grow, so their lengths will do
    former_pilots: Count
    ledger: Count
    facts: Count
    pilots: Pilots
    store: Store
    work: Work
    confidence: Round


class Campaign(Record, frozen=True, kw_only=True):
    name: Name
    seed: int  # a secret
    book: Rulebook
    steps: Count = 0  # taken so far, with each undo; it tells a page that it is out of date
    round: Round = 1
    phase: Phase = "preparing"
    confidence: Round
    ledger: tuple[Entry, ...] = ()
    machines: Machines = ()
    pilots: Pilots = ()
    former_machines: tuple[Machine, ...] = ()  # as they were when they went
    former_pilots: tuple[Pilot, ...] = ()
    store: Store = ()
    work: Work = Work()
    offers: Annotated[tuple[Job, ...], Meta(max_length=3)] = ()  # while it is preparing
    job: Job | None = None  # these two, while it is fighting and in the aftermath
    force: tuple[Seat, ...] = ()
    picked: tuple[Id, ...] = ()  # in the aftermath: places in the result's list of salvage
    facts: tuple[Fact, ...] = ()
    checkpoints: Annotated[tuple[Checkpoint, ...], Meta(max_length=MOST_UNDOS)] = ()

    @property
    def cash(self) -> int:
        return sum(entry.amount for entry in self.ledger)

    @property
    def over(self) -> bool:
        return self.phase == "over"

    @property
    def verdict(self) -> Verdict | None:
        last = self.facts[-1] if self.facts else None
        return last.verdict if isinstance(last, Ended) else None

    @property
    def is_finale(self) -> bool:
        return self.round == self.book.numbers.trials_rounds

    @property
    def past(self) -> list[Fought]:
        """The jobs whose results are in."""
        return [fact.fought for fact in self.facts if isinstance(fact, JobFought)]

    def machine(self, id: int) -> Machine:
        return _by_id(self.machines, id, "The team has no such machine.")

    def pilot(self, id: int) -> Pilot:
        return _by_id(self.pilots, id, "The team has no such pilot.")

    def part(self, id: int) -> Part:
        return _by_id(self.store, id, "The store has no such part.")

    def any_machine(self, id: int) -> Machine:
        return _by_id(self.machines + self.former_machines, id, "There is no such machine.")

    def any_pilot(self, id: int) -> Pilot:
        return _by_id(self.pilots + self.former_pilots, id, "There is no such pilot.")

    def dice(self, purpose: str) -> SeededDice:
        """For one purpose in this round, whatever else has been rolled."""
        return SeededDice(derive_seed(self.seed, f"round {self.round}/{purpose}"))

    def with_machine(self, machine: Machine) -> "Campaign":
        """In place of the one with its id."""
        return replace(self, machines=_swapped(self.machines, machine))

    def with_pilot(self, pilot: Pilot) -> "Campaign":
        return replace(self, pilots=_swapped(self.pilots, pilot))

    def without_machine(self, machine: Machine) -> "Campaign":
        kept = tuple(each for each in self.machines if each.id != machine.id)
        return replace(self, machines=kept, former_machines=(*self.former_machines, machine))

    def without_pilot(self, pilot: Pilot) -> "Campaign":
        kept = tuple(each for each in self.pilots if each.id != pilot.id)
        return replace(self, pilots=kept, former_pilots=(*self.former_pilots, pilot))

    def noting(self, *facts: Fact) -> "Campaign":
        return replace(self, facts=self.facts + facts)

    def receiving(self, amount: int, account: Account, reason: str) -> "Campaign":
        entry = Entry(self.round, amount, reason, account)
        return replace(self, ledger=(*self.ledger, entry)) if amount else self

    def paying(self, cost: int, account: Account, reason: str) -> "Campaign":
        """Nothing is sold on credit."""
        if cost > self.cash:
            raise TooDear(cost, self.cash)
        return self.receiving(-cost, account, reason)


class TooDear(Refused):
    def __init__(self, cost: int, cash: int) -> None:
        super().__init__(f"That costs ${cost:,}, and the team has ${cash:,}.")
        self.cost = cost


def _by_id(things: Iterable[_Owned], id: int, refusal: str) -> _Owned:
    for each in things:
        if each.id == id:
            return each
    raise Refused(refusal)


def _swapped(things: tuple[_Owned, ...], new: _Owned) -> tuple[_Owned, ...]:
    return tuple(new if each.id == new.id else each for each in things)
