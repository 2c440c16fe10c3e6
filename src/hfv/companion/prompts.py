"""What the companion asks. These are stored with a battle, so fields may only be added."""

from typing import Final, Literal

from msgspec import Struct

from hfv.narration.log import LogEntry

REFEREE: Final = "referee"  # as a step's first answer, starts a correction
ROLL_ALL: Final = "roll"
ROLL_ONE: Final = "roll-one"
# Groups of choices.
MOVE, FIGHT, FIRST, GOES_OVER = "Move", "Fight", "First, if it applies", "Goes over"
SCENERY = "Other breakable terrain"
LAST_RESORT = "As a last resort"


class Choice(Struct, frozen=True):
    id: str
    label: str
    detail: str = ""
    why_not: str = ""  # if set, it is shown but cannot be taken
    group: str = ""  # a heading, shared with its neighbours


NOTHING = Choice("none", "Nothing")


class Chance(Struct, frozen=True):
    outcome: str
    chance: str  # a fraction in lowest terms, which may run to hundreds of digits
    share: float  # the same, for drawing


class OddsCard(Struct, frozen=True):
    """The odds of what is about to be rolled."""

    title: str
    chances: tuple[Chance, ...]
    mean_damage: float | None = None
    exact: bool = True


class Prompt(Struct, frozen=True, kw_only=True):
    kind: Literal["choice", "number", "die", "over"]
    text: str
    detail: str = ""
    unit: int | None = None
    choices: tuple[Choice, ...] = ()
    # A number may be any from `least` to `most`; its choices are only the usual ones.
    least: int = 0
    most: int = 0
    odds: tuple[OddsCard, ...] = ()
    changed: bool = False  # the die is for a table that the rule set has changed or added
    secret_of: str | None = None  # the one side that should see the choices
    said: tuple[str, ...] = ()  # the taps of this step so far
    events: tuple[LogEntry, ...] = ()  # and what they have led to
    shown: int = 0  # how many of those were on show when the last die was asked for

    def takes(self, answer: str) -> bool:
        if self.kind == "number":
            return answer in map(str, range(self.least, self.most + 1))
        return any(choice.id == answer and not choice.why_not for choice in self.choices)


class Unanswered(Exception):
    """The step has run as far as the answers go."""

    def __init__(self, prompt: Prompt) -> None:
        super().__init__(prompt.text)
        self.prompt = prompt
