"""What one happening did to one unit, as phrases that can follow the unit's name."""

from collections import Counter
from typing import Final

from hfv.catalogue.die_text import uncapital
from hfv.model.unit import Unit
from hfv.narration import plain_phrases
from hfv.narration.happenings import SHOTS, Happening
from hfv.narration.log import LogEntry, count, words
from hfv.narration.phrases import FIGURES
from hfv.rules.characteristics import crew_of

# A unit's end is told with how it came about, and without the damage on the way.
TOLD_OF_THE_END: Final = (
    "skid", "spin", "fall", "rolls", "crashes", "drops", "eject", "fate", "explodes",
)  # fmt: skip
# Topics that are not worth telling beside another.
OUTDONE_BY: Final = {
    "control": ("explodes", "out", "eject"),
    "down": ("rolls",),
    "footing": ("skid", "fall", "out", "explodes"),
}
# What is rolled under these rules is no part of the critical that came before.
AFTER_A_CRITICAL: Final = ("road-damage", "terminal-damage", "weapon-effects")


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
        self.topics: dict[str, str] = {}
        self._cancelled: Counter[str] = Counter()  # criticals, by the name of the system
        self._shot_at = happening[0].kind in SHOTS and happening[0].facts["target"] == unit.id
        self._indirect = self._in_critical = self._stopped = False
        for entry in happening:
            if entry.kind in SHOTS:
                self._indirect = False
            elif entry.unit_id == unit.id:
                self._note(entry)

    @property
    def is_lost(self) -> bool:
        return self.out_of_fight or self.fate not in ("", "escaped", "withdrew")

    @property
    def fell(self) -> bool:
        return "fall" in self.topics

    def phrases(self, without: tuple[str, ...] = ()) -> list[str]:
        """`without` has the topics that the line has told already."""
        return [
            text
            for topic, text in self.topics.items()
            if topic not in without
            and (topic in TOLD_OF_THE_END or not self.fate)
            and not any(other in self.topics for other in OUTDONE_BY.get(topic, ()))
        ]

    def _note(self, entry: LogEntry) -> None:
        kind, facts = entry.kind, entry.facts
        self._in_critical &= entry.rule not in AFTER_A_CRITICAL
        if kind == "roll":
            self._note_roll(entry)
        elif kind == "change":
            self._note_change(entry)
        elif kind == "out-of-fight":
            self.out_of_fight = True
            if facts["why"] not in plain_phrases.FATES:
                why = plain_phrases.OUT_OF_FIGHT[facts["why"]].format(crew=self._crew)
                self._tell("out", f"is out of the fight, {why}")
        elif kind in plain_phrases.FATES:
            self._note_fate(entry)
        elif kind == "regains-control" and self._stopped:
            self._tell("control", "comes to a halt")
        elif kind in plain_phrases.EFFECTS:
            topic, text = plain_phrases.EFFECTS[kind]
            self._tell(topic, text.format(**facts))
        elif kind == "hampered":
            self._note_hampering(entry)
        elif kind == "explosion":
            self._name_critical(plain_phrases.EXPLOSIONS.get(entry.rule, "an explosion"))
        elif kind in plain_phrases.DAMAGE:
            self._note_damage(plain_phrases.DAMAGE[kind].format(**facts))
        self._indirect |= kind in ("falls", "explosion", "further-hit")

    def _tell(self, topic: str, text: str) -> None:
        self.topics.pop(topic, None)
        self.topics[topic] = text

    def _note_fate(self, entry: LogEntry) -> None:
        self.fate = entry.kind
        if entry.kind == "crashed":
            self.topics.pop("crashes", None)
        crushed = entry.kind == "killed" and entry.rule in ("between-legs", "pedestrian-through")
        self._tell("fate", "is crushed to death" if crushed else plain_phrases.FATES[entry.kind])

    def _note_damage(self, harm: str) -> None:
        """A shot can do it with no critical, if the weapon has effects of its own."""
        if self._in_critical:
            self._name_critical(harm)
        elif harm and self._shot_at:
            self._tell(harm, f"is crippled ({harm})")

    def _note_hampering(self, entry: LogEntry) -> None:
        label, by, roll = (entry.facts[key] for key in ("label", "by", "roll"))
        if not self._in_critical:  # a critical is named already
            self._tell(f"hampered:{label}", f"suffers {label.lower()} ({by:+}, {roll.lower()})")

    def _note_change(self, entry: LogEntry) -> None:
        figure, before, after = (entry.facts[key] for key in ("figure", "before", "after"))
        if figure == "points":
            self._lose(max(0, before) - max(0, after))  # a pedestrian's CON can go below 0
            self.points_left = after
        elif figure == "speed":
            self._stopped = not after
            if entry.rule == "panic-brake":
                self._tell("braking", f"panic brakes to {f'{after} mph' if after else 'a halt'}")
            elif entry.rule == "weapon-effects":
                self._tell("braking", f"is slowed to {f'{after} mph' if after else 'a halt'}")
        elif entry.rule in ("oil", "off-road-damage", "weapon-effects"):
            self._tell(figure, f"is left with {FIGURES[figure].lower()} {after}")

    def _lose(self, points: int) -> None:
        if self._indirect:
            self.further_points += points
            more = f"{self.further_points} more"
            lost = more if self.points else count(self.further_points, "point")
            self.topics["further"] = f"loses {lost}"
        else:
            self.points += points
            if not self.unit.profile.on_foot:
                self.topics["points"] = f"loses {count(self.points, 'point')}"

    def _note_roll(self, entry: LogEntry) -> None:
        purpose, outcome = entry.facts["purpose"], entry.facts["outcome"]
        if purpose == "critical" or (entry.rule, outcome) == ("spikes", "critical"):
            self.criticals.append("")
            self._in_critical = True
            self._name_critical(self._part(entry) if purpose else "wheels")
        elif entry.rule == "road-damage":
            if outcome != "unharmed":
                self._tell("crew", f"hurts its {self._crew}")
        elif outcome == "critical-cancelled":
            self._cancel_critical(entry.facts["name"].lower())
        elif purpose in ("part", "result"):
            self._name_critical(self._part(entry))
        elif purpose == "save" and outcome in ("holds", "breaks"):
            part = entry.facts["name"].lower()
            self._name_critical(f"{part} broken" if outcome == "breaks" else "")
        elif purpose == "wound" and outcome in plain_phrases.WOUNDS:
            self._tell("wound", plain_phrases.WOUNDS[outcome])
        elif entry.rule == "spin":
            self.topics["spin"] = "spins"
        elif told := plain_phrases.ROLLS.get((entry.rule, outcome)):
            self._tell(*told)

    @property
    def _crew(self) -> str:
        return crew_of(self.unit)

    def _part(self, roll: LogEntry) -> str:
        outcome = roll.facts["outcome"]
        if name := roll.facts.get("outcome_name"):
            return uncapital(name)
        return plain_phrases.PARTS.get(outcome, words(outcome)).format(crew=self._crew)

    def _cancel_critical(self, system: str) -> None:
        """It is then as if it had never been."""
        if self._in_critical:
            self.criticals.pop()
            self._in_critical = False
            self._tell_criticals()
        self._cancelled[system] += 1
        times = self._cancelled[system]
        criticals = "a critical" if times == 1 else f"{times} criticals"
        self._tell(f"spared:{system}", f"is spared {criticals} by its {system}")

    def _name_critical(self, harm: str) -> None:
        """Each roll on the way down the tables says more of the latest one."""
        if self._in_critical:
            self.criticals[-1] = harm
            self._tell_criticals()

    def _tell_criticals(self) -> None:
        number = len(self.criticals)
        criticals = "a critical" if number == 1 else f"{number} criticals"
        harms = [each for each in self.criticals if each]
        if not number:
            self.topics.pop("critical", None)
        elif harms:
            harms += [f"{number - len(harms)} to no effect"] * (number > len(harms))
            self.topics["critical"] = f"takes {criticals} ({', '.join(harms)})"
        else:
            self.topics["critical"] = f"shrugs off {criticals}"
