"""What a battle came to, in the terms that a campaign needs. Nothing here is priced or rolled."""

from typing import Literal

from msgspec import Struct

from hfv.campaign.jobs.job import Job
from hfv.model.design import Fitting
from hfv.model.goals import Reason
from hfv.model.wear import WeaponWear, Wear


class _Part(Struct, frozen=True, kw_only=True, omit_defaults=True, rename="kebab"):
    pass


class CrewResult(_Part, frozen=True, kw_only=True):
    hurt: bool = False  # which leaves nothing
    injured: bool = False
    limbs_lost: tuple[str, ...] = ()  # in this battle, such as "left-arm"
    knocked_out: bool = False  # a KO: the campaign decides whether that is death
    killed: bool = False  # outright, as only a pedestrian can be
    ejected: bool = False


class UnitResult(_Part, frozen=True, kw_only=True):
    name: str
    skill: int  # at the start
    on_foot: bool = False
    # "stayed": still fighting on the table at the end. "left": it went off an edge under its own
    # power, or never came on. "out": it lies on the field, out of the fight.
    end: Literal["stayed", "left", "out"]
    wrecked: bool = False  # terminal damage, or a crash
    wear: Wear = Wear()  # the machine's whole record, without jams or the crew's wounds
    crew: CrewResult = CrewResult()
    bounty: Literal["none", "half", "full"] = "none"  # on an enemy, whatever the kind of job
    fell: bool = False
    # These two need the log, and are empty without it.
    took_out: tuple[str, ...] = ()
    lost_to: str = ""


class Salvage(_Part, frozen=True, kw_only=True):
    """A weapon or a turret that the team may take."""

    owner: str  # the enemy unit that had it
    fitting: Fitting | None = None  # None for a turret
    wear: WeaponWear = WeaponWear()
    from_wreck: bool = False


class Moment(_Part, frozen=True, kw_only=True):
    """A turning point."""

    turn: int
    text: str
    unit: str = ""  # the one that it happened to
    step: int | None = None  # as the replay counts, if it was fought on the board
    decisive: bool = False


class JobResult(_Part, frozen=True, kw_only=True):
    won: bool  # a draw is a job lost
    ended_by: Reason
    turns: int
    bonus_met: bool = False  # only if the job was won
    engaged: bool
    holds_field: bool  # the team is the one side still active there
    team: tuple[UnitResult, ...]  # in the order of the force, without a convoy's trucks
    enemy: tuple[UnitResult, ...]  # in the order of the job's
    salvage: tuple[Salvage, ...] = ()  # all that there is; none unless it holds the field
    moments: tuple[Moment, ...] = ()


class Fought(_Part, frozen=True, kw_only=True):
    """A job that the team took."""

    job: Job
    result: JobResult
