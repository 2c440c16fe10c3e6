"""What a team has: machines, the people who crew them, and spare parts."""

from typing import Annotated, Final, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from hfv.model.bounds import Name
from hfv.model.design import Design, Skill
from hfv.model.wear import WeaponWear, Wear

MOST_MACHINES: Final = 12
MOST_PILOTS: Final = 12
MOST_PARTS: Final = 200

Id = Annotated[int, Meta(ge=0, le=100_000)]
Round = Annotated[int, Meta(ge=0, le=99)]
Limb = Literal["left-arm", "right-arm", "left-leg", "right-leg"]
Trade = Literal["pilot", "drive"]  # the skill for HFVs, and that for cars and bikes


class Record(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Anything that a campaign's file holds."""


class Machine(Record, frozen=True, kw_only=True):
    id: Id  # never given to another
    design: Design  # its name is the machine's, and its skill means nothing
    wear: Wear = Wear()
    wrecked: bool = False  # it must be rebuilt
    left_behind: bool = False  # lost, unless it is recovered before the next round is played
    ready_in: Round = 0  # the round by which its rebuilding is done
    lent: bool = False  # the sponsor's, so it may not be refitted or scrapped

    @property
    def name(self) -> str:
        return self.design.name

    def named(self, name: str) -> "Machine":
        return replace(self, design=replace(self.design, name=name))


class Training(Record, frozen=True):
    skill: Skill
    mileage: Annotated[int, Meta(ge=0, le=9999)] = 0


class Pilot(Record, frozen=True, kw_only=True):
    """Or a driver. `crews.skill_of` gives the skill as it is today."""

    id: Id  # never given to another
    name: Name
    pilot: Training
    drive: Training
    injured_until: Round = 0  # the last round in which it counts
    ready_in: Round = 0  # after a KO
    limbs_lost: tuple[Limb, ...] = ()  # and not replaced
    cybernetics: tuple[Limb, ...] = ()

    def training(self, trade: Trade) -> Training:
        return self.pilot if trade == "pilot" else self.drive


class Part(Record, frozen=True, kw_only=True):
    """A spare in the store. `store.part_name` names it."""

    id: Id = 0
    kind: Literal["weapon", "turret", "system"]
    item: Name  # the catalogue's id, or "turret"
    ammunition: Annotated[str, Meta(max_length=80)] = ""  # these three are for a weapon
    double_load: bool = False
    wear: WeaponWear = WeaponWear()
    made_for: Annotated[str, Meta(max_length=80)] = ""  # the chassis that a system came from


class Seat(Record, frozen=True):
    """Who takes which machine on a job."""

    machine: Id
    pilot: Id
