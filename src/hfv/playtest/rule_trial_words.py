"""What a trial of two rule sets found: one sentence, and the tables behind it."""

from hfv.catalogue.die_text import capital, listed
from hfv.playtest.cells import Cell, Figure, Table, number, points
from hfv.playtest.rule_trial import Shift, TrialSummary
from hfv.playtest.run import MEASURES

NAMES = {
    "hfv-wins": "Wins of HFVs against sides with none",
    "draws": "Draws",
    "turns": "Turns a battle",
    "falls": "HFV falls a battle",
    "criticals": "Criticals a battle",
}
MOST_NAMED = 2  # scenarios, in the sentence
MOST_UNTRIED = 6
ALLOWING = (
    "Among so many figures, an interval or two will miss 0 by chance. "
    "Only those marked clear stand out when that is allowed for."
)


def headline(summary: TrialSummary, planned: int | None = None) -> str:
    battles = planned or summary.battles
    return (
        f"{capital(summary.rule_set)} against {summary.against}: {battles:,} "
        f"battle{'s' * (battles != 1)} a scenario, seed {summary.seed}"
    )


def _in_100(shift: Shift) -> str:
    """Such as "4 more"."""
    amount = 100 * abs(shift.change.value)
    return f"{amount:.{int(amount < 1)}f} {'more' if shift.change.value > 0 else 'fewer'}"


def _clause(shift: Shift) -> str:
    if shift.id == "hfv-wins":
        return f"HFVs win {_in_100(shift)} battles in 100 against sides with none"
    if shift.id == "draws":
        return f"{_in_100(shift)} battles in 100 are drawn"
    up, ratio = shift.after > shift.before, shift.after / (shift.before or 1)
    if not shift.before:
        return f"there are {shift.id}, where there were none"
    if ratio >= 2:
        by = f"{ratio:.1f} times as"
        ways = {"turns": f"{by} long", "falls": f"{by} often", "criticals": f"{by} many"}
    else:
        by = f"{abs(ratio - 1):.{int(abs(ratio - 1) < 0.01)}%}"
        ways = {
            "turns": f"{by} {'longer' if up else 'shorter'}",
            "falls": f"{by} {'more' if up else 'less'} often",
            "criticals": f"{by} {'more' if up else 'fewer'}",
        }
    form = {
        "turns": "battles are {}",
        "falls": "HFVs fall {}",
        "criticals": "there are {} criticals",
    }
    return form[shift.id].format(ways[shift.id])


def _balance(summary: TrialSummary) -> str:
    clear = sorted((one for one in summary.wins if one.clear), key=lambda s: -abs(s.change.value))
    greatest = list({one.scenario: one for one in reversed(clear)}.values())
    greatest.sort(key=lambda one: -abs(one.change.value))
    if not greatest:
        return "no single scenario's wins change by more than luck could explain"
    named = [
        f"{one.scenario} ({_in_100(one)} in 100 for {one.side})" for one in greatest[:MOST_NAMED]
    ]
    if len(greatest) > MOST_NAMED:
        return f"the wins change in {len(greatest)} scenarios, most in {listed(named)}"
    return f"the wins change in {listed(named)}"


def answer(summary: TrialSummary) -> str:
    if not summary.wins:
        return "No battle was fought under both rule sets, so there is nothing to compare."
    where = f"all {summary.scenarios}" if not summary.left_out else f"{summary.scenarios} of the"
    across, name = f"Across {where} stock scenarios", summary.rule_set
    if summary.identical:
        return (
            f"{across}, {name} changes nothing: every battle had the same winner, length, falls "
            f"and criticals as under {summary.against}. To try a price, or something that no "
            "stock unit uses, rate a design."
        )
    clauses = [_clause(shift) for shift in summary.overall if shift.clear]
    if not clauses and not any(shift.clear for shift in summary.wins):
        return (
            f"{across}, {name} makes no difference from {summary.against} that can be told from "
            "luck: the changes in the tables are noise, or too small for so few battles to show."
        )
    found = "; ".join(filter(None, [listed(clauses) if clauses else "", _balance(summary)]))
    return f"{across}, with {name} in place of {summary.against}, {found}."


def untried(summary: TrialSummary) -> list[str]:
    """A sentence, if there is anything to say."""
    names, more = summary.untried[:MOST_UNTRIED], len(summary.untried) - MOST_UNTRIED
    if not names:
        return []
    return [
        f"Not tried here, since no unit in these scenarios has {'them' if names[1:] else 'it'}: "
        f"{listed(names + [f'{more} more'] * (more > 0))}. To try one, rate a design that has it."
    ]


def warnings(summary: TrialSummary) -> list[str]:
    lines = [f"{name} is left out: {why}" for name, why in summary.left_out.items()]
    lines += untried(summary)
    if summary.interrupted:
        why = f": {summary.fault}" if summary.fault else ""
        lines.append(f"Stopped after {summary.battles:,} of {summary.requested:,} battles{why}.")
    if summary.failed:
        lines.append(f"{summary.failed:,} battles failed, and are in no figure.")
    return lines


def _row(label: str, shift: Shift) -> list[Cell]:
    if shift.id in MEASURES:
        style, change = ".2f", number(shift.change, "+z.2f")
    else:
        style, change = ".1%", points(shift.change)
    both = (format(each, style) for each in (shift.before, shift.after))
    return [label, *both, change, Figure("clear" if shift.clear else "luck?", "")]


def tables(summary: TrialSummary) -> list[Table]:
    if not summary.wins:
        return []
    header = [capital(summary.against), capital(summary.rule_set), "Change", "Verdict"]
    overall = [_row(NAMES[shift.id], shift) for shift in summary.overall]
    wins = [_row(f"{shift.scenario}: {shift.side}", shift) for shift in summary.wins]
    return [
        Table("overall", "All the scenarios together", ["Figure", *header], overall),
        Table("scenario-wins", "Wins in each scenario", ["Side", *header], wins, ALLOWING),
    ]
