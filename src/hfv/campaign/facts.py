"""What happened in a campaign, in order. The history is worded from these.

`machine` and `pilot` are ids, which `Campaign.any_machine` and `any_pilot` look up.
"""

from typing import Annotated, Literal

from msgspec import Meta

from hfv.campaign.jobs.result import Fought
from hfv.campaign.team import Id, Limb, Record, Round, Seat, Trade

Verdict = Literal["adopted", "shelved", "cancelled"]
Text = Annotated[str, Meta(max_length=400)]
Dollars = Annotated[int, Meta(ge=0, le=10**12)]
Die = Annotated[int, Meta(ge=1, le=6)]
RepairKind = Literal["recover", "rebuild", "critical", "weapon", "replace", "points", "reload"]


class _Fact(Record, frozen=True, kw_only=True, tag_field="fact"):
    round: Round  # work between two jobs belongs to the round of the second


class Bought(_Fact, frozen=True, kw_only=True, tag="bought"):
    machine: Id
    cost: Dollars


class Lent(_Fact, frozen=True, kw_only=True, tag="lent"):
    """By the sponsor, to a team with no HFV."""

    machine: Id


class Refitted(_Fact, frozen=True, kw_only=True, tag="refitted"):
    machine: Id
    added: tuple[Text, ...]  # by name
    removed: tuple[Text, ...]
    cost: Dollars


class Repaired(_Fact, frozen=True, kw_only=True, tag="repaired"):
    machine: Id
    kind: RepairKind
    name: Text  # such as "Hip" or "12 points"
    cost: Dollars


class MachineLost(_Fact, frozen=True, kw_only=True, tag="machine-lost"):
    machine: Id
    how: Literal["left-behind", "scrapped"]


class Sold(_Fact, frozen=True, kw_only=True, tag="sold"):
    item: Text  # the catalogue's id
    name: Text
    die: Die
    percent: Annotated[int, Meta(ge=0, le=100)]
    amount: Dollars


class Hired(_Fact, frozen=True, kw_only=True, tag="hired"):
    pilot: Id
    kind: Literal["founder", "novice", "veteran", "lent"]
    cost: Dollars


class PilotLeft(_Fact, frozen=True, kw_only=True, tag="pilot-left"):
    pilot: Id
    why: Literal["unpaid", "dismissed"]


class LimbReplaced(_Fact, frozen=True, kw_only=True, tag="limb-replaced"):
    pilot: Id
    limb: Limb
    cost: Dollars


class JobFought(_Fact, frozen=True, kw_only=True, tag="job-fought"):
    fought: Fought
    force: tuple[Seat, ...]  # in the order of the result's `team`


class Casualty(_Fact, frozen=True, kw_only=True, tag="casualty"):
    """One who is knocked out must rest. One who ejected is none the worse for that."""

    pilot: Id
    machine: Id
    harm: Literal["hurt", "injured", "limb", "knocked-out", "killed", "ejected"]
    limb: Limb | None = None
    die: Die | None = None  # for a KO in an HFV


class MachineDamaged(_Fact, frozen=True, kw_only=True, tag="damaged"):
    """In this round's job alone."""

    machine: Id
    points: Annotated[int, Meta(ge=0, le=999)]
    criticals: tuple[Text, ...]  # such as "Hip (left leg)"
    wrecked: bool
    left_behind: bool


class Salvaged(_Fact, frozen=True, kw_only=True, tag="salvaged"):
    name: Text
    owner: Text  # the enemy that had it
    cost: Dollars


class MileageGained(_Fact, frozen=True, kw_only=True, tag="mileage"):
    pilot: Id
    trade: Trade
    gained: int
    mileage: int  # in all
    skill: int
    advanced: bool  # to that skill


class Paid(_Fact, frozen=True, kw_only=True, tag="paid"):
    pay: Dollars
    bonus: Dollars
    bounty: Dollars


class WagesPaid(_Fact, frozen=True, kw_only=True, tag="wages"):
    amount: Dollars


class Rested(_Fact, frozen=True, kw_only=True, tag="rested"):
    pass


class ConfidenceChanged(_Fact, frozen=True, kw_only=True, tag="confidence"):
    by: int  # perhaps 0, as for an easy job
    now: int
    why: Literal["won", "won-without-hfv", "lost", "rested", "relief"]


class Ended(_Fact, frozen=True, kw_only=True, tag="ended"):
    verdict: Verdict
    # With "too-little-confidence", the finale was won.
    why: Literal["finale-won", "finale-lost", "too-little-confidence", "no-confidence", "gave-up"]


Fact = (
    Bought
    | Lent
    | Refitted
    | Repaired
    | MachineLost
    | Sold
    | Hired
    | PilotLeft
    | LimbReplaced
    | JobFought
    | Casualty
    | MachineDamaged
    | Salvaged
    | MileageGained
    | Paid
    | WagesPaid
    | Rested
    | ConfidenceChanged
    | Ended
)
