"""A campaign as its page is sent it. It never holds the seed."""

from typing import Literal

from msgspec import Struct

from hfv.battle.battle import Battle
from hfv.battle.scenario import Scenario
from hfv.campaign import aftermath, crews, forces, play, repairs, sponsor, steps
from hfv.campaign.facts import Fact, JobFought, Rested, Verdict
from hfv.campaign.history.rounds import chapters
from hfv.campaign.jobs import fielding
from hfv.campaign.jobs.job import KIND_NAMES, Bonus, Grade, Job, JobKind
from hfv.campaign.jobs.result import JobResult
from hfv.campaign.play import Option
from hfv.campaign.state import Campaign, Entry, Phase, Work
from hfv.campaign.team import Seat
from hfv.catalogue.rulebook import Rulebook
from hfv.web.battles.scene import Position, Setting, position_of, setting_of
from hfv.web.campaign import team_report
from hfv.web.campaign.job_battles import BattleInHand
from hfv.web.campaign.stored import replay_address
from hfv.web.campaign.team_report import (
    CrewMember,
    RecruitReport,
    RepairPlan,
    SpareReport,
    StoredSpare,
    TeamMachineReport,
)
from hfv.web.workshop.badge import RuleSetBadge, badge_of

Outcome = Literal["won", "lost", "rested"]


class JobReport(Struct, frozen=True):
    id: str
    kind: JobKind
    kind_name: str
    grade: Grade
    title: str
    briefing: str
    orders: str
    pay: int
    pay_if_lost: int
    bonus: Bonus | None
    pays_bounty: bool
    most_bounty: int
    withdrawal: str
    turn_limit: int
    confidence_if_won: int
    confidence_if_lost: int
    enemy: str  # its side's name
    known: tuple[str, ...]  # a line for each of its units
    returning: tuple[str, ...]
    setting: Setting
    position: Position  # without the team


class SalvageLot(Struct, frozen=True):
    spare: SpareReport
    owner: str
    cost: int
    picked: bool
    pick: Option  # takes it, or puts it back


class AftermathReport(Struct, frozen=True):
    result: JobResult
    how_it_ended: str
    replay_url: str
    facts: list[Fact]  # what the battle did to the crews and machines
    salvage: list[SalvageLot]
    most_salvage: int
    coming_facts: list[Fact]  # these two are what settling will add
    coming_entries: list[Entry]
    settle: Option


class CampaignReport(Struct, frozen=True, kw_only=True):
    id: str
    version: int
    name: str
    phase: Phase
    round: int
    rounds: int
    outcomes: list[Outcome]  # of each round played
    is_finale: bool
    verdict: Verdict | None
    cash: int
    wages: int  # a round
    confidence: int
    most_confidence: int
    confidence_needed: int
    best_confidence: int  # at the finale, if every job from this round on is won
    confidence_if_rested: int
    confidence_for_loan: int
    rule_set: RuleSetBadge | None
    machines: list[TeamMachineReport]
    pilots: list[CrewMember]
    machine_names: dict[int, str]  # these two have the former ones too, whom facts may name
    pilot_names: dict[int, str]
    recruits: list[RecruitReport]
    store: list[StoredSpare]
    ledger: tuple[Entry, ...]
    repair_all: RepairPlan
    repair_all_without_overtime: RepairPlan
    work_left: Work
    overtime_percent: int
    undo: Option
    undoes: str
    rest: Option
    take_loan: Option
    give_up: Option
    offers: list[JobReport]
    force_limit: int
    force: tuple[Seat, ...]  # that is on the job, or else the usual one
    job: JobReport | None  # while it is fighting, and in the aftermath
    battle: BattleInHand | None  # while it is fighting
    aftermath: AftermathReport | None


def _job_report(job: Job, book: Rulebook) -> JobReport:
    scenario = Scenario(fielding.preview_plan(job), book, job.title)
    return JobReport(
        job.id,
        job.kind,
        KIND_NAMES[job.kind],
        job.grade,
        job.title,
        job.briefing,
        job.orders,
        job.pay,
        aftermath.part_pay(job, book),
        job.bonus,
        job.pays_bounty,
        aftermath.most_bounty(job, book),
        fielding.how_to_withdraw(job),
        job.site.turn_limit,
        sponsor.confidence_for(job, True, book),
        sponsor.confidence_for(job, False, book),
        job.enemy.side.name,
        job.enemy.known,
        job.enemy.returning,
        setting_of(scenario),
        position_of(Battle(scenario, begin=False), None),
    )


def _aftermath_report(id: str, campaign: Campaign) -> AftermathReport:
    book, facts = campaign.book, campaign.facts
    fought = max(place for place, fact in enumerate(facts) if isinstance(fact, JobFought))
    coming_facts, coming_entries = play.settlement(campaign)
    return AftermathReport(
        campaign.past[-1].result,
        chapters(campaign)[-1].text,
        replay_address(id, campaign.round),
        list(facts[fought + 1 :]),
        [
            SalvageLot(
                team_report.spare_report(lot.part, book),
                lot.owner,
                lot.cost,
                lot.picked,
                play.quote(campaign, steps.PickSalvage(lot.place, not lot.picked)),
            )
            for lot in aftermath.lots(campaign)
        ],
        book.numbers.salvage_limit,
        list(coming_facts),
        list(coming_entries),
        play.quote(campaign, steps.Settle()),
    )


def _outcomes(campaign: Campaign) -> list[Outcome]:
    return [
        "rested" if isinstance(fact, Rested) else "won" if fact.fought.result.won else "lost"
        for fact in campaign.facts
        if isinstance(fact, JobFought | Rested)
    ]


def report_of(
    id: str, version: int, campaign: Campaign, battle: BattleInHand | None
) -> CampaignReport:
    book, options = campaign.book, play.options(campaign)
    numbers = book.numbers
    return CampaignReport(
        id=id,
        version=version,
        name=campaign.name,
        phase=campaign.phase,
        round=campaign.round,
        rounds=numbers.trials_rounds,
        outcomes=_outcomes(campaign),
        is_finale=campaign.is_finale,
        verdict=campaign.verdict,
        cash=campaign.cash,
        wages=sum(crews.wage_of(pilot, book) for pilot in campaign.pilots),
        confidence=campaign.confidence,
        most_confidence=numbers.confidence_most,
        confidence_needed=numbers.confidence_to_adopt,
        best_confidence=sponsor.best_confidence(campaign),
        confidence_if_rested=-numbers.confidence_rest,
        confidence_for_loan=-numbers.confidence_relief,
        rule_set=badge_of(book),
        machines=[team_report.machine_report(campaign, each) for each in campaign.machines],
        pilots=[team_report.crew_member(campaign, each, options) for each in campaign.pilots],
        machine_names={each.id: each.name for each in campaign.former_machines + campaign.machines},
        pilot_names={each.id: each.name for each in campaign.former_pilots + campaign.pilots},
        recruits=team_report.recruits(campaign, options),
        store=[team_report.stored_spare(campaign, part) for part in campaign.store],
        ledger=campaign.ledger,
        repair_all=team_report.repair_plan(campaign, steps.RepairAll()),
        repair_all_without_overtime=team_report.repair_plan(
            campaign, steps.RepairAll(overtime=False)
        ),
        work_left=repairs.work_left(campaign),
        overtime_percent=numbers.overtime_percent,
        undo=play.quote(campaign, steps.Undo()),
        undoes=campaign.checkpoints[-1].step if campaign.checkpoints else "",
        rest=play.quote(campaign, steps.Rest()),
        take_loan=play.quote(campaign, steps.TakeLoan()),
        give_up=play.quote(campaign, steps.GiveUp()),
        offers=[_job_report(job, book) for job in campaign.offers],
        force_limit=forces.force_limit(campaign),
        force=campaign.force or forces.usual_force(campaign),
        job=_job_report(campaign.job, book) if campaign.job else None,
        battle=battle,
        aftermath=_aftermath_report(id, campaign) if campaign.phase == "aftermath" else None,
    )
