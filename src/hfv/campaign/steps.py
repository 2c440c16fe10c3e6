"""Everything that can be done in a campaign. `machine`, `pilot` and `part` are ids."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from hfv.campaign.facts import RepairKind
from hfv.campaign.jobs.result import JobResult
from hfv.campaign.team import Id, Limb, Seat, Trade
from hfv.model.design import Design

Typed = Annotated[str, Meta(max_length=400)]  # a name, before it is tidied and checked


class _Step(Struct, frozen=True, forbid_unknown_fields=True, tag_field="do"):
    pass


class Rename(_Step, frozen=True, tag="rename"):
    """At any time, but for a machine or a pilot while a job is being fought."""

    what: Literal["campaign", "machine", "pilot"]
    name: Typed
    id: Id = 0


class Buy(_Step, frozen=True, tag="buy"):
    """A new machine, with whatever spares fit. A name that is taken gets a number."""

    design: Design


class Refit(_Step, frozen=True, tag="refit"):
    """To this design, on the same chassis. The machine keeps its name."""

    machine: Id
    design: Design


class Scrap(_Step, frozen=True, tag="scrap"):
    """Strip a machine for the store, and write off the rest."""

    machine: Id


class Sell(_Step, frozen=True, tag="sell"):
    """A die sets the price, so neither this nor anything before it can be undone."""

    part: Id


class Repair(_Step, frozen=True, tag="repair"):
    """One of the things that `repairs.repairs_for` lists."""

    machine: Id
    kind: RepairKind
    which: Id = 0  # the place of the critical, or of the weapon; for points, how many, or 0 for all


class RepairAll(_Step, frozen=True, tag="repair-all"):
    """Repair and reload, most needed first, as far as the cash goes."""

    machine: Id | None = None  # None for the whole team
    overtime: bool = True  # whether to go past the workshop's limit
    criticals: bool = True  # whether to mend those with which a machine can still fight
    # Dollars to leave unspent. With None, the next job's salvage fees, unless the need is vital.
    keep: Annotated[int, Meta(ge=0)] | None = None


class Hire(_Step, frozen=True, tag="hire"):
    who: Literal["novice", "veteran"]
    trade: Trade = "pilot"  # of a novice


class Dismiss(_Step, frozen=True, tag="dismiss"):
    pilot: Id


class ReplaceLimb(_Step, frozen=True, tag="replace-limb"):
    pilot: Id
    limb: Limb


class TakeLoan(_Step, frozen=True, tag="take-loan"):
    """The sponsor's relief."""


class Undo(_Step, frozen=True, tag="undo"):
    """The latest of the steps above, other than a change of name."""


class StartJob(_Step, frozen=True, tag="start-job"):
    job: Typed  # its id
    force: Annotated[tuple[Seat, ...], Meta(max_length=50)]


class Rest(_Step, frozen=True, tag="rest"):
    pass


class PickSalvage(_Step, frozen=True, tag="pick-salvage"):
    """Or put it back. It is paid for on settling."""

    lot: Id  # its place in the result's list
    take: bool = True


class Settle(_Step, frozen=True, tag="settle"):
    """End the aftermath: salvage, mileage, pay, wages and confidence, and then the next round."""


class GiveUp(_Step, frozen=True, tag="give-up"):
    pass


class ReportResult(_Step, frozen=True, tag="report-result"):
    """Only a battle gives this. For a job whose result is in, it changes nothing."""

    job: str  # its id
    result: JobResult


# What a page may send.
PlayerStep = (
    Rename
    | Buy
    | Refit
    | Scrap
    | Sell
    | Repair
    | RepairAll
    | Hire
    | Dismiss
    | ReplaceLimb
    | TakeLoan
    | Undo
    | StartJob
    | Rest
    | PickSalvage
    | Settle
    | GiveUp
)
Step = PlayerStep | ReportResult
