"""Taking back purchases. Names are no purchase, so they stay as they are."""

from msgspec.structs import replace

from hfv.campaign.names import unused_name
from hfv.campaign.state import MOST_UNDOS, Campaign, Checkpoint, Refused
from hfv.campaign.steps import Undo
from hfv.campaign.team import Machine, Pilot


def with_checkpoint(before: Campaign, after: Campaign, step: str) -> Campaign:
    checkpoint = Checkpoint(
        step=step,
        machines=before.machines,
        pilots=before.pilots,
        store=before.store,
        work=before.work,
        confidence=before.confidence,
        former_machines=len(before.former_machines),
        former_pilots=len(before.former_pilots),
        ledger=len(before.ledger),
        facts=len(before.facts),
    )
    return replace(after, checkpoints=(*before.checkpoints, checkpoint)[-MOST_UNDOS:])


def undo(campaign: Campaign, step: Undo) -> Campaign:
    if not campaign.checkpoints:
        raise Refused(
            "There is nothing to undo. A sale, a job or a rest makes all before it final."
        )
    *earlier, then = campaign.checkpoints
    machines = _names_now(then.machines, campaign.machines)
    pilots = _names_now(then.pilots, campaign.pilots)
    return replace(
        campaign,
        machines=tuple(each.named(machines[each.id]) for each in then.machines),
        pilots=tuple(replace(each, name=pilots[each.id]) for each in then.pilots),
        store=then.store,
        work=then.work,
        confidence=then.confidence,
        former_machines=campaign.former_machines[: then.former_machines],
        former_pilots=campaign.former_pilots[: then.former_pilots],
        ledger=campaign.ledger[: then.ledger],
        facts=campaign.facts[: then.facts],
        checkpoints=tuple(earlier),
    )


def _names_now(
    then: tuple[Machine, ...] | tuple[Pilot, ...], now: tuple[Machine, ...] | tuple[Pilot, ...]
) -> dict[int, str]:
    """By id. One who comes back may find that another has taken the name."""
    ids = {each.id for each in then}
    names = {each.id: each.name for each in now if each.id in ids}
    for each in then:
        if each.id not in names:
            names[each.id] = unused_name(each.name, names.values())
    return names
