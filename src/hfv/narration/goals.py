"""A side's goal, its progress and its second aims, in words."""

from collections.abc import Sequence

from hfv.model.goals import Goal, SecondAim, Victory
from hfv.model.unit import Unit


def listed(names: Sequence[str]) -> str:
    names = list(dict.fromkeys(names))
    return " and ".join([", ".join(names[:-1]), names[-1]] if len(names) > 1 else names)


def tell_goal(goal: Goal, victory: Victory, units: Sequence[Unit], exit: str | None) -> str:
    last = f"the end of turn {victory.turn_limit}"
    structures = listed([units[id].name for id in goal.structures])
    match goal.to:
        case "escape":
            many = f"Get {goal.escapes} units off" if goal.escapes > 1 else "Leave by"
            return f"{many} the {exit} edge"
        case "carry-off":
            loads = f"{goal.escapes} loads of cargo" if goal.escapes > 1 else "the cargo"
            return f"Carry {loads} off the {exit} edge"
        case "escort":
            share = f"{goal.escapes} of " if goal.escapes < len(goal.convoy) else ""
            return f"Get {share}the convoy off the {exit} edge"
        case "stop":
            return f"Stop them getting away, until {last}"
        case "hold":
            areas = listed([zone.name for zone in victory.zones])
            target = victory.points_to_win
            return f"Hold {areas} for {f'{target} points' if target else 'the most points'}"
        case "destroy":
            return f"Destroy {structures}"
        case "guard":
            some = "some of " if len(goal.structures) > 1 else ""
            return f"Keep {some}{structures} standing until {last}"
        case "survive":
            return f"Survive until {last}"
    holding_out = f", or last until {last}" if victory.winner_at_limit == goal.side else ""
    return f"Put every enemy out of the fight{holding_out}"


def tell_aim(aim: SecondAim, units: Sequence[Unit]) -> str:
    match aim.kind:
        case "no-fall":
            return "No HFV falls"
        case "no-losses":
            return "Lose no unit"
        case "spare":
            return f"Keep {units[aim.target].name} unharmed"
        case "take-out":
            return f"Take out {units[aim.target].name}"
    return f"Win by turn {aim.turn}"
