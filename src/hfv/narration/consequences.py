"""What one happening did to one unit, as phrases that can follow the unit's name."""

from typing import Final

from hfv.model.unit import Unit
from hfv.narration import phrases, plain_phrases
from hfv.narration.happenings import SHOTS, Happening
from hfv.narration.log import LogEntry, count, words

# A unit's end is told with how it came about, and without the damage on the way.
WORTH_TELLING_OF_THE_LOST: Final = ("skid", "spin", "footing", "rolls", "crashes", "drops")


class Consequences:
    """Each phrase has a topic, and a later one on the same topic takes its place."""

    def __init__(self, happening: Happening, unit: Unit) -> None:
        self.unit = unit
        self.points = 0  # lost to the hits themselves
        self.further_points = 0  # lost to a fall or an explosion that they brought on
        self.points_left: int | None = None
        self.criticals: list[str] = []  # what each did; empty if nothing
        self.fate = ""  # the kind of entry that ended its battle
        self.out_of_fight = False
        self.fell = False
        self.topics: dict[str, str] = {}
        self._indirect = False
        for entry in happening:
            if entry.kind in SHOTS:
                self._indirect = False
            elif entry.unit_id == unit.id:
                self._note(entry)

    @property
    def is_lost(self) -> bool:
        return self.out_of_fight or self.fate not in ("", "escaped", "withdrew")

    def phrases(self, without: tuple[str, ...] = ()) -> list[str]:
        """`without` has the topics that the line has told already."""
        kept = (*WORTH_TELLING_OF_THE_LOST, "fate", "explodes") if self.fate else self.topics
        return [
            text for topic, text in self.topics.items() if topic in kept and topic not in without
        ]

    def _note(self, entry: LogEntry) -> None:
        kind, facts = entry.kind, entry.facts
        if kind == "roll":
            self._note_roll(entry)
        elif kind == "change":
            self._note_change(entry)
        elif kind == "move" and facts["how"] == "spin":
            self.topics["spin"] = "spins"
        elif kind == "out-of-fight":
            self.out_of_fight = True
            if facts["why"] not in plain_phrases.FATES:
                why = plain_phrases.OUT_OF_FIGHT[facts["why"]].format(crew=self._crew)
                self.topics["out"] = f"is out of the fight, {why}"
        elif kind in plain_phrases.FATES:
            self._note_fate(entry)
        elif kind == "wasted" and self.criticals:
            self._name_critical("")
        elif kind in plain_phrases.DAMAGE and self.criticals:
            self._name_critical(plain_phrases.DAMAGE[kind].format(**facts))
        elif kind in plain_phrases.EFFECTS:
            topic, text = plain_phrases.EFFECTS[kind]
            self.topics.pop(topic, None)
            self.topics[topic] = text.format(**facts, crew=self._crew)
        self.fell |= kind == "falls"
        self._indirect |= kind in ("falls", "explosion", "further-hit")

    def _note_fate(self, entry: LogEntry) -> None:
        self.fate = entry.kind
        self.topics.pop("fate", None)
        if entry.kind == "crashed":
            self.topics.pop("crashes", None)
        trampled = entry.kind == "killed" and entry.rule in ("between-legs", "pedestrian-through")
        self.topics["fate"] = "is crushed to death" if trampled else plain_phrases.FATES[entry.kind]

    def _note_change(self, entry: LogEntry) -> None:
        figure, before, after = (entry.facts[key] for key in ("figure", "before", "after"))
        if figure == "points":
            self._lose(before - after)
            self.points_left = after
        elif figure == "speed" and entry.rule == "panic-brake":
            self.topics["braking"] = f"panic brakes to {f'{after} mph' if after else 'a halt'}"
        elif figure == "handling" and entry.rule in ("oil", "off-road-damage"):
            self.topics["handling"] = f"drops to {phrases.FIGURES[figure].lower()} {after}"

    def _lose(self, points: int) -> None:
        self.topics.pop("unhurt", None)
        if self._indirect and self.points:
            self.further_points += points
            self.topics["further"] = f"loses {self.further_points} more"
        elif self._indirect:
            self.further_points += points
            self.topics["further"] = f"loses {count(self.further_points, 'point')}"
        else:
            self.points += points
            if not self.unit.profile.on_foot:
                self.topics["points"] = f"loses {count(self.points, 'point')}"

    def _note_roll(self, entry: LogEntry) -> None:
        purpose, outcome = entry.facts["purpose"], entry.facts["outcome"]
        if purpose == "critical" or (entry.rule == "spikes" and outcome == "critical"):
            self.criticals.append("")
            self._name_critical(self._part(outcome))
        elif purpose in ("part", "result") and self.criticals and entry.rule != "road-damage":
            self._name_critical(self._part(outcome))
        elif purpose == "save" and self.criticals and outcome in ("holds", "breaks"):
            part = entry.facts["name"].lower()
            self._name_critical(f"{part} broken" if outcome == "breaks" else "")
        elif entry.rule == "road-damage" and outcome in ("hurt", "injured", "limb"):
            self.topics["crew"] = f"hurts its {self._crew}"
        elif purpose == "wound" and outcome != "unhurt":
            self.topics["wound"] = plain_phrases.WOUNDS.get(outcome, "is wounded")
        elif told := plain_phrases.ROLLS.get((entry.rule, outcome)):
            self.topics[told[0]] = told[1]
            if told[0] == "skid":
                self.topics.pop("footing", None)  # the fall check that it passed on the way

    @property
    def _crew(self) -> str:
        profile = self.unit.profile
        return "pilot" if profile.legs else "rider" if profile.ridden else "driver"

    def _part(self, outcome: str) -> str:
        return plain_phrases.PARTS.get(outcome, words(outcome)).format(crew=self._crew)

    def _name_critical(self, harm: str) -> None:
        """Each roll on the way down the tables says more of the latest one."""
        self.criticals[-1] = harm
        harms = [each for each in self.criticals if each]
        if not harms:
            self.topics["critical"] = f"shrugs off {_criticals(len(self.criticals))}"
        else:
            listed = ", ".join(dict.fromkeys(harms))
            self.topics["critical"] = f"takes {_criticals(len(self.criticals))} ({listed})"


def _criticals(number: int) -> str:
    return "a critical" if number == 1 else f"{number} criticals"
