"""Playing a campaign: starting one, applying a step, and listing what can be done next."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Final

from msgspec import Struct
from msgspec.structs import replace

from hfv.campaign import aftermath, crews, names, refits, repairs, rounds, sponsor, store, undoing
from hfv.campaign.facts import Fact
from hfv.campaign.forces import usual_force
from hfv.campaign.state import MOST_FACTS, Campaign, Entry, Phase, Refused, TooDear
from hfv.campaign.steps import (
    Buy,
    Dismiss,
    GiveUp,
    Hire,
    PickSalvage,
    PlayerStep,
    Refit,
    Rename,
    Repair,
    RepairAll,
    ReplaceLimb,
    ReportResult,
    Rest,
    Scrap,
    Sell,
    Settle,
    StartJob,
    Step,
    TakeLoan,
    Undo,
)
from hfv.catalogue.rulebook import Rulebook
from hfv.model.design import Design

PREPARING: Final[tuple[Phase, ...]] = ("preparing",)
# Each kind of step, with the rule that carries it out and the phases in which it may be taken.
RULES: Final[dict[type, tuple[Callable[[Campaign, Any], Campaign], tuple[Phase, ...]]]] = {
    Rename: (names.rename, ("preparing", "fighting", "aftermath", "over")),
    Buy: (refits.buy, PREPARING),
    Refit: (refits.refit, PREPARING),
    Scrap: (refits.scrap, PREPARING),
    Sell: (store.sell, PREPARING),
    Repair: (repairs.repair, PREPARING),
    RepairAll: (repairs.repair_all, PREPARING),
    Hire: (crews.hire, PREPARING),
    Dismiss: (crews.dismiss, PREPARING),
    ReplaceLimb: (crews.replace_limb, PREPARING),
    TakeLoan: (sponsor.take_loan, PREPARING),
    Undo: (undoing.undo, PREPARING),
    StartJob: (rounds.start_job, PREPARING),
    Rest: (rounds.rest, PREPARING),
    ReportResult: (aftermath.book_result, ("fighting",)),
    PickSalvage: (aftermath.pick_salvage, ("aftermath",)),
    Settle: (rounds.settle, ("aftermath",)),
    GiveUp: (sponsor.give_up, ("preparing", "fighting")),
}
UNDOABLE: Final = (Buy, Refit, Scrap, Repair, RepairAll, Hire, Dismiss, ReplaceLimb, TakeLoan)
FINAL: Final = (Sell, StartJob, Rest, GiveUp)  # nothing before one of these can be undone
NOT_NOW: Final[dict[Phase, str]] = {
    "preparing": "No job is in hand.",
    "fighting": "A job is being fought. That must wait until it is over.",
    "aftermath": "The last job must be settled first.",
    "over": "The campaign is over.",
}


class Option(Struct, frozen=True):
    step: PlayerStep
    cost: int = 0  # what it would take from the cash; a sale's die is not given away
    why_not: str = ""


def new_campaign(
    seed: int,
    book: Rulebook,
    name: str = "The Trials",
    designs: Sequence[Design] = (),
    crew_names: Sequence[str] = (),
) -> Campaign:
    """With the grant and the founders. The purchase of each design can be undone."""
    numbers = book.numbers
    confidence = min(numbers.confidence_start, numbers.confidence_most)
    campaign = Campaign(name=names.checked_name(name), seed=seed, book=book, confidence=confidence)
    campaign = campaign.receiving(numbers.trials_grant, "grant", "The sponsor's grant")
    campaign = rounds.with_offers(crews.with_founders(campaign))
    for pilot, typed in zip(campaign.pilots, crew_names, strict=False):
        campaign = apply(campaign, Rename("pilot", typed, pilot.id))
    for design in designs:
        campaign = apply(campaign, Buy(design))
    return campaign


def apply(campaign: Campaign, step: Step) -> Campaign:
    """The campaign after that step. Raises `Refused`, with the reason."""
    if isinstance(step, ReportResult) and any(each.job.id == step.job for each in campaign.past):
        return campaign
    after = _carried_out(campaign, step)
    if isinstance(step, UNDOABLE):
        after = undoing.with_checkpoint(campaign, after, _in_words(campaign, step, after))
    elif isinstance(step, FINAL):
        after = replace(after, checkpoints=())
    if after.round > campaign.round:
        after = rounds.with_offers(after)
    return replace(after, steps=campaign.steps + 1)


def _carried_out(campaign: Campaign, step: Step) -> Campaign:
    rule, phases = RULES[type(step)]
    if campaign.phase not in phases:
        raise Refused(NOT_NOW[campaign.phase])
    if isinstance(step, (*UNDOABLE, Sell)) and len(campaign.facts) >= MOST_FACTS:
        raise Refused(f"The campaign's history is full, at {MOST_FACTS:,} entries.")
    return rule(campaign, step)


def _in_words(before: Campaign, step: Step, after: Campaign) -> str:
    """For a step that can be undone."""
    match step:
        case Buy():
            return f"Buy {after.machines[-1].name}"
        case Refit(machine) | Scrap(machine):
            return f"{type(step).__name__} {before.machine(machine).name}"
        case Hire():
            return f"Hire {after.pilots[-1].name}"
        case Dismiss(pilot):
            return f"Dismiss {before.pilot(pilot).name}"
        case ReplaceLimb(pilot):
            return f"Cybernetics for {before.pilot(pilot).name}"
        case Repair(machine) | RepairAll(machine) if machine is not None:
            return f"Work on {before.machine(machine).name}"
        case RepairAll():
            return "Repair everything"
    return "Take the sponsor's loan"


def quote(campaign: Campaign, step: PlayerStep) -> Option:
    """What a step would cost, or why it cannot be taken, found by trying it."""
    try:
        after = _carried_out(campaign, step)
    except Refused as refusal:
        return Option(step, refusal.cost if isinstance(refusal, TooDear) else 0, str(refusal))
    spent = (-each.amount for each in after.ledger[len(campaign.ledger) :] if each.amount < 0)
    return Option(step, sum(spent))


def settlement(campaign: Campaign) -> tuple[tuple[Fact, ...], tuple[Entry, ...]]:
    """What closing the round would add: by `Settle` in the aftermath, and otherwise by `Rest`."""
    after = _carried_out(campaign, Settle() if campaign.phase == "aftermath" else Rest())
    return after.facts[len(campaign.facts) :], after.ledger[len(campaign.ledger) :]


def options(campaign: Campaign) -> list[Option]:
    """Each step that is worth showing now, whether or not it can be taken.

    `Buy`, `Refit` and `Rename` are open-ended, so they are left out. Jobs have the usual force.
    """
    return [quote(campaign, step) for step in _candidates(campaign)]


def next_steps(campaign: Campaign) -> list[PlayerStep]:
    """Never empty until the campaign is over."""
    return [option.step for option in options(campaign) if not option.why_not]


def _candidates(campaign: Campaign) -> Iterator[PlayerStep]:
    if campaign.phase == "aftermath":
        yield Settle()
        yield from (PickSalvage(lot.place, not lot.picked) for lot in aftermath.lots(campaign))
    if campaign.phase == "preparing":
        force = usual_force(campaign)
        yield from (StartJob(job.id, force) for job in campaign.offers)
        yield RepairAll()
        for machine in campaign.machines:
            yield from (each.step for each in repairs.repairs_for(campaign, machine))
            yield from (RepairAll(machine.id), Scrap(machine.id))
        yield from (Sell(part.id) for part in campaign.store)
        yield from (Hire("veteran"), Hire("novice", "pilot"), Hire("novice", "drive"))
        for pilot in campaign.pilots:
            yield from (ReplaceLimb(pilot.id, limb) for limb in crews.limbs_to_replace(pilot))
            yield Dismiss(pilot.id)
        yield from (TakeLoan(), Undo(), Rest())
    if campaign.phase in ("preparing", "fighting"):
        yield GiveUp()
