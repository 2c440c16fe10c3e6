"""A round's jobs. They follow from the seed, the round and the jobs fought, never the force."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Final, TypeVar

from hfv.battle.plan import AimPlan, UnitPlan
from hfv.campaign.jobs import opposition
from hfv.campaign.jobs.briefings import GRUDGES, STORIES
from hfv.campaign.jobs.job import GRADES, Bonus, Enemy, Grade, Job, JobKind, Site
from hfv.campaign.jobs.opposition import MOST_ENEMIES, MOST_RETURNING, Fugitive, Gang
from hfv.campaign.jobs.result import Fought
from hfv.campaign.jobs.sites import SETTINGS, Survey, their_side
from hfv.catalogue.numbers import Numbers
from hfv.catalogue.rulebook import Rulebook
from hfv.dice.sources import derive_seed
from hfv.generator.missions import PLACE_KINDS, PLACES
from hfv.narration.goals import listed

T = TypeVar("T")

KINDS: Final[tuple[JobKind, ...]] = ("road-block", "depot", "convoy", "cargo", "block", "hunt")
RETURNING_SHARE: Final = 0.7  # the most of an enemy's worth that old faces may make up


def offers(seed: int, round: int, book: Rulebook, past: Sequence[Fought] = ()) -> tuple[Job, ...]:
    """An easy, an even and a hard job of different kinds; or in the last round, the finale."""
    board = _Board(seed, round, book, past)
    if round >= book.numbers.trials_rounds:
        return (board.job("finale", "hard", opposition.rival_of(seed), []),)
    dice = Random(derive_seed(seed, f"offers {round}"))
    # The kinds that the team has done least come first, so it meets most whichever it takes.
    done = Counter(fought.job.kind for fought in past)
    kinds = _shuffled(sorted(_shuffled(KINDS, dice), key=done.__getitem__)[:3], dice)
    gangs = _shuffled(opposition.gangs_of(seed), dice)
    at_large = opposition.fugitives(past, book)
    if dice.randrange(100) >= book.numbers.enemy_returns:
        at_large = []
    old_faces = [each for each in at_large if each.gang == at_large[0].gang]
    if old_faces:
        gangs.sort(key=lambda gang: gang.name != old_faces[0].gang)
    return tuple(
        board.job(kind, grade, gang, [each for each in old_faces if each.gang == gang.name])
        for kind, grade, gang in zip(kinds, GRADES, _shuffled(gangs[:3], dice), strict=True)
    )


def budget_for(kind: JobKind, grade: Grade, round: int, numbers: Numbers) -> int:
    """What the enemy is worth, in dollars."""
    if kind == "finale":
        return numbers.opposition_finale
    percent = {"easy": numbers.opposition_easy, "even": 100, "hard": numbers.opposition_hard}
    return _even_worth(round, numbers) * percent[grade] * strength_for(kind, numbers) // 10_000


def strength_for(kind: JobKind, numbers: Numbers) -> int:
    """The enemy that makes this kind as hard as the others, in per cent of the round's.

    `python benchmarks/job_grades.py` measures them.
    """
    percent: int = getattr(numbers, f"opposition_{kind.replace('-', '_')}")
    return percent


def _even_worth(round: int, numbers: Numbers) -> int:
    return numbers.opposition_start + numbers.opposition_per_round * (round - 1)


def pay_for(grade: Grade, round: int, numbers: Numbers) -> int:
    pay = {"easy": numbers.job_pay_easy, "even": numbers.job_pay_even, "hard": numbers.job_pay_hard}
    return pay[grade] + numbers.job_pay_per_round * (round - 1)


def _shuffled(things: Sequence[T], dice: Random) -> list[T]:
    return dice.sample(things, len(things))


class _Board:
    """One round's offers in the making. No two enemies of a campaign share a name."""

    def __init__(self, seed: int, round: int, book: Rulebook, past: Sequence[Fought]) -> None:
        self.seed, self.round, self.book = seed, round, book
        self.names = {unit.name for fought in past for unit in fought.result.enemy}
        self.names.add("Anvil")  # a ready-made team's machine

    def dealt(self, pack: Sequence[T], purpose: str, place: int) -> T:
        """From a pack that is shuffled once for the campaign, so that nothing comes up twice."""
        return _shuffled(pack, Random(derive_seed(self.seed, purpose)))[place % len(pack)]

    def job(self, kind: JobKind, grade: Grade, gang: Gang, old_faces: list[Fugitive]) -> Job:
        id, book = f"{self.round}-{grade}", self.book
        dice = Random(derive_seed(self.seed, f"job {id}"))
        story = self.dealt(STORIES[kind], f"stories {kind}", self.round)
        survey = Survey(story.thing, _even_worth(self.round, book.numbers), dice, book)
        setting = SETTINGS[kind](survey)
        budget = budget_for(kind, grade, self.round, book.numbers)
        back = self.returning(old_faces, budget)
        units = self.force(gang, kind, budget, [each.unit for each in back], dice)
        leader, pay = str(units[0].name), pay_for(grade, self.round, book.numbers)
        briefing = story.text.format(
            gang=gang.name,
            leader=leader,
            place=self.place(setting.site, grade),
            rival=opposition.rival_of(self.seed).name,
        )
        names = [str(each.unit.name) for each in back]
        if back:
            grudge = self.dealt(GRUDGES, "grudges", self.round)
            title = f"\u201c{back[0].last_met.job.title}\u201d"
            briefing += " " + grudge.format(names=listed(names), title=title)
        return Job(
            id=id,
            round=self.round,
            kind=kind,
            grade=grade,
            title=story.title,
            briefing=briefing,
            orders=f"{setting.orders} {_when_they_run(book.numbers.enemy_runs_at)}",
            pay=pay,
            bonus=_bonus(kind, setting.site, leader, pay, book.numbers, dice),
            enemy=Enemy(
                side=their_side(gang.name, units, setting, dice, book),
                worth=opposition.worth_of_units(units, book),
                known=tuple(opposition.what_is_known(unit, book) for unit in units),
                returning=tuple(names),
            ),
            site=setting.site,
        )

    def place(self, site: Site, grade: Grade) -> str:
        names, number = PLACES.split(), len(GRADES) * (self.round - 1) + GRADES.index(grade)
        endings = PLACE_KINDS[site.map.look]
        return (
            f"{self.dealt(names, 'places', number)} {endings[number // len(names) % len(endings)]}"
        )

    def returning(self, old_faces: list[Fugitive], budget: int) -> list[Fugitive]:
        """They all come from one job, which the briefing recalls."""
        back: list[Fugitive] = []
        for each in old_faces:
            worth = opposition.worth_of_units([one.unit for one in (*back, each)], self.book)
            together = not back or each.last_met is back[0].last_met
            if together and len(back) < MOST_RETURNING and worth <= RETURNING_SHARE * budget:
                back.append(each)
        return back

    def force(
        self, gang: Gang, kind: JobKind, budget: int, back: list[UnitPlan], dice: Random
    ) -> list[UnitPlan]:
        """The leader is first."""
        left = budget - opposition.worth_of_units(back, self.book)
        designs = opposition.recruit(gang, kind, left, MOST_ENEMIES - len(back), dice, self.book)
        names = opposition.unused_names(gang, self.names, dice)
        return back + [UnitPlan(name=next(names), design=design) for design in designs]


def _when_they_run(percent: int) -> str:
    if percent == 100:
        return "They fight to the last."
    share = "half" if percent == 50 else f"{percent}%"
    return f"They run, and you win, once {share} of their force by cost is out of the fight."


def _bonus(
    kind: JobKind, site: Site, leader: str, job_pay: int, numbers: Numbers, dice: Random
) -> Bonus | None:
    pay = round(job_pay * numbers.job_bonus_percent // 100, -3)
    if kind == "finale" or not pay or dice.random() >= numbers.job_bonus_chance / 100:
        return None
    soon = site.turn_limit // 2
    aims = [
        (AimPlan(aim="no-fall"), "No HFV of yours falls"),
        (AimPlan(aim="take-out", target=leader), f"{leader} is put out of the fight"),
        (AimPlan(aim="no-losses"), "You lose no unit" + ", and no truck" * bool(site.convoy)),
    ]
    if kind == "depot":
        spared = site.structures[0]
        aims[2] = AimPlan(aim="spare", target=spared), f"{spared.capitalize()} is not scratched"
    elif kind == "hunt":
        aims[0] = aims[1]
    elif kind != "convoy":
        aims.append((AimPlan(aim="win-by", turn=soon), f"You win by the end of turn {soon}"))
    aim, text = dice.choice(aims)
    return Bonus(aim=aim, text=text, pay=2 * pay if aim.aim == "spare" else pay)  # it is rarely met
