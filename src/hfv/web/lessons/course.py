"""The lessons' files, key by key. Lengths are centimetres, and units go by their names."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from msgspec import field

from hfv.battle.plan import Point, Section
from hfv.battle.scenario import Scenario, parse_scenario
from hfv.catalogue.reading import DATA, convert, read_toml
from hfv.catalogue.rulebook import stock_rulebook
from hfv.model.orders import Action
from hfv.model.unit import Location

OPPONENT = "drill"
AFTER_THE_LESSONS = "first-steps"  # the stock scenario that the last one leads to


class Until(Section, frozen=True, kw_only=True):
    """What ends a step. All that is given must hold."""

    event: str = ""  # its kind
    unit: str = ""  # whose event; by default the learner's
    facts: dict[str, Any] = field(default_factory=dict)
    speed: tuple[int, int] | None = None  # the least and the most
    within: float | None = None  # of the step's place
    in_sights: bool = False  # the learner has a shot at an enemy from where it stands
    hidden: bool = False  # no enemy has a shot at the learner
    won: bool = False


class Advice(Section, frozen=True, kw_only=True):
    """An order. A turn or a move-off steers for the step's place."""

    action: Action
    mph: int | None = None  # by default, the most that it can
    target: str = ""
    aim: Location | None = None
    within: float | None = None  # only this near to the step's place


class Step(Section, frozen=True, kw_only=True):
    say: str
    until: Until
    advice: tuple[Advice, ...] = ()  # the first that is legal; failing all, it goes straight on
    place: Point | str | None = None  # what the card points at: a spot, or a unit
    route: bool = False  # the card asks for a route to that place, if it is far
    optional: bool = False  # passed over if the learner gets further without it


class Lesson(Section, frozen=True, kw_only=True):
    """The learner has the first side, which has one unit."""

    summary: str
    seed: int  # chosen so that the advice works
    steps: tuple[Step, ...]
    moral: str
    scenario: dict[str, Any]

    @property
    def title(self) -> str:
        return str(self.scenario["name"])


@cache
def lessons() -> Mapping[str, Lesson]:
    """By id, in the order of their files' numbers."""
    return {
        path.stem.partition("-")[2]: convert(read_toml(path), Lesson, path.name)
        for path in sorted((DATA / "lessons").glob("*.toml"))
    }


@cache
def scenario_of(id: str) -> Scenario:
    return parse_scenario(lessons()[id].scenario, stock_rulebook(), id)
