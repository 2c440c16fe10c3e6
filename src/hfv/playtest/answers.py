"""What a comparison found, in a sentence or two that claim no more than the battles show."""

import re

from hfv.catalogue.die_text import capital, listed
from hfv.playtest.intervals import Estimate
from hfv.playtest.marks import verdict
from hfv.playtest.summary import (
    BreakEven,
    Results,
    Summary,
    break_even_of,
    decided_shares,
    groups_of,
    sweep_of,
    team_with,
)
from hfv.playtest.variants import in_words

MANY = 5  # variants against one baseline, beyond which a fluke is worth a warning


def answers(summary: Summary, only_sweeps: bool = False) -> list[str]:
    """One for each set of variants that differ only in the last thing varied.

    With nothing to compare, a test of steering is answered by the scenario's marks.
    """
    if len(summary.variants) < 2 and summary.steering is not None and not only_sweeps:
        return [verdict(summary.marks)] if summary.marks else []
    groups = [group for group in groups_of(summary.variants) if len(group) > 1]
    return [
        _answer(group, summary)
        for group in groups
        if all(one.battles for one in group) and (sweep_of(group) or not only_sweeps)
    ]


def _answer(group: list[Results], summary: Summary) -> str:
    if not sweep_of(group):
        return _given(group, summary) + _difference(group)
    if all(one.draws == one.battles for one in group):
        return f"{_given(group, summary)}Every battle was a draw, so there is nothing to compare."
    point = break_even_of(group)
    draws = " Draws are left out of that." * any(one.draws for one in group)
    if _is_a_count(group, point):
        given = _given(group, summary, designs=False)  # the sentence names those
        return given + _worth(group, point, summary.scenario) + draws
    even = _evenly_matched(group, point)
    return _given(group, summary) + _difference(group) + (even and even + draws)


def _given(group: list[Results], summary: Summary, designs: bool = True) -> str:
    """What sets this group apart from the others."""
    given = [
        change
        for at, (name, change) in enumerate(
            zip(summary.changes, group[0].wording[:-1], strict=False)
        )
        if any(one.wording[at] != change for one in summary.variants)
        and (designs or not name.endswith(".design"))
    ]
    return f"{in_words(given)}. " if given else ""


def _is_a_count(group: list[Results], point: BreakEven) -> bool:
    """Whether one of two sides is more and more of a single design."""
    side = group[0].wording[-1].side
    alike = all(len(one.forces.get(side, ())) == 1 for one in group)
    return point.of == f"{side}.count" and len(group[0].forces) == 2 and alike


def _several(amount: str, design: str) -> str:
    """Such as "4.4 Renegades (basic)". A name that takes no plural is left alone."""
    if amount == "1":
        return f"one {design}"
    name, bracket, rest = design.partition(" (")
    note = bracket + rest
    if not re.search("[a-zA-Z]{3}$", name) or name.endswith("s"):
        return f"{amount} of {design}"
    if name.endswith("man"):
        return f"{amount} {name.removesuffix('man')}men{note}"
    return f"{amount} {name}{'es' if name.endswith(('x', 'ch', 'sh')) else 's'}{note}"


def _worth(group: list[Results], point: BreakEven, scenario: str) -> str:
    counted = group[0].wording[-1].side
    (yardstick,) = group[0].forces[counted]
    ((side, force),) = (each for each in group[0].forces.items() if each[0] != counted)
    machines = listed([_several(str(number), design) for design, number in force.items()])
    subject = f"{capital(machines)} {'is' if sum(force.values()) == 1 else 'are'}"
    if point.at:
        ours, theirs = (round(point.costs[each], -3) for each in (side, counted))
        return (
            f"{subject} worth about {_several(f'{point.at.value:.1f}', yardstick)} in {scenario}. "
            f"{_allowing_for_luck(point.at)} That many "
            f"cost about ${theirs:,}, against ${ours:,}."
        )
    shares = decided_shares(group, side)
    ahead = any(each.value > 0.5 for _, each in shares)
    step, nearest = shares[-1 if ahead else 0]
    amount = f"{'more' if ahead else 'less'} than {_several(str(step), yardstick)} in {scenario}"
    if (nearest.low or 0) <= 0.5 <= (nearest.high or 1):
        return f"{subject} perhaps worth {amount}, but that could be luck. Fight more battles."
    advice = f" Try {'larger' if ahead else 'smaller'} numbers." if ahead or step > 1 else ""
    return f"{subject} worth {amount}.{advice}"


def _allowing_for_luck(at: Estimate) -> str:
    if at.low is not None and at.high is not None:
        return f"Allowing for luck, it is between {at.low:.1f} and {at.high:.1f}."
    if at.low is not None:
        return f"Allowing for luck, it is at least {at.low:.1f}, and may be above all those tried."
    if at.high is not None:
        return f"Allowing for luck, it is at most {at.high:.1f}, and may be below all those tried."
    return "That is only a guess: so few battles rule out none of those tried."


def _evenly_matched(group: list[Results], point: BreakEven) -> str:
    if point.at is None:
        return ""
    two = len(group[0].teams) == 2
    even = "The sides are even" if two else f"Half of the wins go to {group[0].teams[0].name}"
    return f" {even} at about {point.at.value:.1f}. {_allowing_for_luck(point.at)}"


def _difference(group: list[Results]) -> str:
    """In the wins of the side that was changed, or else of the first."""
    baseline, *others = group
    what, side = baseline.wording[-1].what, baseline.wording[-1].side or next(iter(baseline.wins))

    def rate(one: Results) -> float:
        return one.win_rates[side].value

    least, most = min(group, key=rate), max(group, key=rate)
    if rate(least) == rate(most):
        won = f"{rate(most):.0%} of battles with {'both' if len(group) == 2 else 'each'}"
    elif len(group) == 2:
        won = (
            f"{rate(baseline):.0%} of battles with {_value(baseline)}, "
            f"and {rate(others[0]):.0%} with {_value(others[0])}"
        )
    else:
        won = (
            f"most often with {_value(most)} ({rate(most):.0%} of battles), "
            f"and least often with {_value(least)} ({rate(least):.0%})"
        )
    rates = f"{capital(what)}: {team_with(baseline, side).name} won {won}."
    changes = [(one, one.difference.win_rates[side]) for one in others if one.difference]
    if not changes:
        return rates
    if len(others) == 1:
        return f"{rates} {_one_change(changes[0][1])}"
    return f"{rates} {_many_changes(baseline, changes)}"


def _value(one: Results) -> str:
    value = one.wording[-1].value
    return value if value.lstrip("-").isdecimal() else f"“{value}”"


def _direction(change: Estimate) -> int:
    """Or 0, if its interval takes in no change at all."""
    return ((change.low or 0) > 0) - ((change.high or 0) < 0)


def _one_change(change: Estimate) -> str:
    low, high = (100 * (end or 0) for end in (change.low, change.high))
    if not _direction(change):
        return (
            "No difference is proved: allowing for luck, it is anywhere from "
            f"{abs(low):.1f} fewer to {high:.1f} more wins in 100 battles."
        )
    least, most = sorted((abs(low), abs(high)))
    way = "more" if _direction(change) > 0 else "fewer"
    return (
        f"That is unlikely to be luck: it is {least:.1f} to {most:.1f} {way} wins in 100 battles."
    )


def _many_changes(baseline: Results, changes: list[tuple[Results, Estimate]]) -> str:
    def those(direction: int) -> str:
        return listed([_value(one) for one, change in changes if _direction(change) == direction])

    found = [
        f"{way} with {those(sign)}" for sign, way in ((1, "better"), (-1, "worse")) if those(sign)
    ]
    if not found:
        return f"No difference from {_value(baseline)} is proved: it could all be luck."
    text = f"Against {_value(baseline)}, that side did clearly {', and '.join(found)}."
    text += f" With {those(0)}, any difference could be luck." if those(0) else ""
    return text + " Among so many, one may stand out by chance." * (len(changes) > MANY)
