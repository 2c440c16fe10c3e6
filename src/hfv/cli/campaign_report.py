"""A campaign, for people and for programs. This loads the engine, so import it late."""

import shutil
import textwrap
from pathlib import Path
from typing import Any

import typer

from hfv.campaign.crews import skill_of, wage_of, why_unfit
from hfv.campaign.forces import sheet_of, why_grounded
from hfv.campaign.history.rounds import chapters
from hfv.campaign.history.stories import machine_story, pilot_story
from hfv.campaign.history.verdict import verdict_on
from hfv.campaign.jobs.job import KIND_NAMES, Job
from hfv.campaign.repairs import repairs_for
from hfv.campaign.state import Campaign
from hfv.campaign.store import part_name
from hfv.campaign.team import Machine, Pilot
from hfv.catalogue.designs import design_data
from hfv.cli.output import harmless, print_json

WIDEST = 100  # columns


def print_as_json(campaign: Campaign, file: Path) -> None:
    book, verdict = campaign.book, verdict_on(campaign)
    document = {
        "file": str(file),
        "name": campaign.name,
        "seed": campaign.seed,
        "round": campaign.round,
        "rounds": book.numbers.trials_rounds,
        "phase": campaign.phase,
        "over": campaign.over,
        "verdict": campaign.verdict,
        "confidence": campaign.confidence,
        "cash": campaign.cash,
        "ledger": campaign.ledger,
        "machines": [_machine_json(campaign, each) for each in campaign.machines],
        "pilots": [_pilot_json(campaign, each) for each in campaign.pilots],
        "store": [part_name(part, book) for part in campaign.store],
        "jobs": [_job_json(job) for job in _jobs(campaign)],
        "history": [
            {key: getattr(each, key) for key in ("round", "title", "kind", "grade", "won", "text")}
            for each in chapters(campaign)
        ],
        "final_word": [verdict.headline, *verdict.paragraphs] if verdict else [],
    }
    print_json(document | ({"rule_set": book.name} if book.name else {}))


def _jobs(campaign: Campaign) -> tuple[Job, ...]:
    return (campaign.job,) if campaign.job else campaign.offers


def _machine_json(campaign: Campaign, machine: Machine) -> dict[str, Any]:
    sheet = sheet_of(campaign, machine)
    return {
        "id": machine.id,
        "name": machine.name,
        "design": design_data(machine.design),
        "points": sheet.points,
        "full_points": sheet.design.points,
        "ready": not why_grounded(campaign, machine),
        "repairs": [
            {"kind": each.kind, "name": each.name, "effect": each.effect, "cost": each.cost}
            for each in repairs_for(campaign, machine)
        ],
    }


def _pilot_json(campaign: Campaign, pilot: Pilot) -> dict[str, Any]:
    return {
        "id": pilot.id,
        "name": pilot.name,
        "pilot": pilot.pilot,
        "drive": pilot.drive,
        "fit": not why_unfit(campaign, pilot),
        "wage": wage_of(pilot, campaign.book),
    }


def _job_json(job: Job) -> dict[str, Any]:
    keys = "id", "kind", "grade", "title", "briefing", "orders", "pay"
    return {key: getattr(job, key) for key in keys} | {
        "bonus": job.bonus and {"text": job.bonus.text, "pay": job.bonus.pay},
        "enemy": {"name": job.enemy.side.name, "worth": job.enemy.worth, "units": job.enemy.known},
    }


def _heading(text: str) -> None:
    typer.secho(f"\n{harmless(text)}", bold=True)


def _say(text: str, depth: int = 1) -> None:
    width, indent = min(WIDEST, shutil.get_terminal_size().columns), "  " * depth
    print(textwrap.fill(harmless(text), width, initial_indent=indent, subsequent_indent=indent))


def print_history(campaign: Campaign, since: int = 1) -> None:
    for chapter in chapters(campaign):
        if chapter.round >= since:
            outcome = {True: "won", False: "lost", None: ""}[chapter.won]
            label = f" ({chapter.grade}, {outcome})" if outcome else ""
            _heading(f"Round {chapter.round}: {chapter.title}{label}")
            _say(chapter.text)


def print_ledger(campaign: Campaign) -> None:
    _heading("Ledger")
    print(f"  {'Round':>5} {'Amount':>10} {'Cash':>10}")
    cash = 0
    for entry in campaign.ledger:
        cash += entry.amount
        print(f"  {entry.round:>5} {entry.amount:>+10,} {cash:>10,}  {harmless(entry.reason)}")


def print_state(campaign: Campaign) -> None:
    book, numbers = campaign.book, campaign.book.numbers
    when = "ended in round" if campaign.over else "round"
    _heading(
        f"{campaign.name}: {when} {campaign.round} of {numbers.trials_rounds} "
        f"(seed {campaign.seed})"
    )
    _say(
        f"Cash ${campaign.cash:,}. The sponsor's confidence is {campaign.confidence} of "
        f"{numbers.confidence_most}; adoption takes {numbers.confidence_to_adopt}."
        + f" Rule set: {book.name}."
        * bool(book.name)
    )
    _heading("Machines")
    for machine in campaign.machines:
        _print_machine(campaign, machine)
    if not campaign.machines:
        _say("None.")
    if campaign.store:
        _say(f"Spares: {', '.join(part_name(part, book) for part in campaign.store)}.")
    _heading("Crews")
    for pilot in campaign.pilots:
        _print_pilot(campaign, pilot)
    if not campaign.pilots:
        _say("None.")
    for job in _jobs(campaign):
        _print_job(job, taken=campaign.job is not None)
    if verdict := verdict_on(campaign):
        _heading(verdict.headline)
        for paragraph in verdict.paragraphs:
            _say(paragraph)


def _print_machine(campaign: Campaign, machine: Machine) -> None:
    book, sheet = campaign.book, sheet_of(campaign, machine)
    arms = ", ".join(book.name_of(each.weapon) for each in machine.design.weapons) or "Unarmed"
    _say(f"{machine.name}: {machine_story(campaign, machine).summary}")
    _say(f"{sheet.points} of {sheet.design.points} points; {arms}.", 2)
    if not campaign.over:
        if machine.ready_in > campaign.round:
            _say(why_grounded(campaign, machine), 2)
        for each in repairs_for(campaign, machine):
            _say(f"{each.name}: {each.effect} (${each.cost:,}).", 2)


def _print_pilot(campaign: Campaign, pilot: Pilot) -> None:
    skills = (
        f"Pilot {skill_of(campaign, pilot, 'pilot')}, Drive {skill_of(campaign, pilot, 'drive')}"
    )
    story, unfit = pilot_story(campaign, pilot).summary, why_unfit(campaign, pilot)
    _say(f"{pilot.name}: {skills}. {story} {'' if campaign.over else unfit}")


def _print_job(job: Job, taken: bool) -> None:
    _heading(f"{'In hand' if taken else 'On offer'}: {job.title} ({job.grade}, ${job.pay:,})")
    _say(f"{KIND_NAMES[job.kind]}. {job.briefing} {job.orders}")
    if job.bonus:
        _say(f"Bonus of ${job.bonus.pay:,}: {job.bonus.text}.")
    for line in job.enemy.known:
        _say(line, 2)
