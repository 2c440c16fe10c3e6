"""The lab's findings, in the form that a supplement prints."""

from hfv.catalogue.die_text import capital, listed
from hfv.playtest import rule_trial_words, tables
from hfv.playtest.answers import answers
from hfv.playtest.intervals import Estimate
from hfv.playtest.rule_trial import STOCK, Shift, TrialSummary
from hfv.playtest.summary import Summary
from hfv.printing.lab_result import LabBar, LabChart, LabResult

# The format's limits.
LABEL, SENTENCE, FINDINGS, CHARTS = 200, 1000, 20, 6


def _cut(text: str, most: int = LABEL) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def _bar(label: str, rate: Estimate) -> LabBar:
    return LabBar(_cut(label), rate.value, rate.low, rate.high)


def playtest_result(summary: Summary) -> LabResult:
    """Of one that fought at least one battle."""
    if len(summary.variants) > 1:
        labelled = list(zip(tables.short_labels(summary)[1], summary.variants, strict=True))
        charts = [
            LabChart(
                _cut(f"Battles won by {team.name}"),
                "share",
                tuple(_bar(label, one.teams[at].win_rate) for label, one in labelled),
            )
            for at, team in enumerate(summary.teams[: 1 if len(summary.teams) == 2 else CHARTS])
        ]
    else:
        bars = [_bar(team.name, team.win_rate) for team in summary.teams]
        charts = [LabChart("Battles won", "share", (*bars, _bar("Drawn", summary.draw_rate)))]
    findings = answers(summary) or [f"{tables.line_up(summary)}."]
    return LabResult(
        title=_cut(f"A playtest of {summary.scenario}"),
        rule_set=summary.rule_set,
        battles=max(1, sum(one.battles for one in summary.variants or [summary])),
        seed=str(summary.seed),
        findings=tuple(_cut(each, SENTENCE) for each in findings[:FINDINGS]),
        charts=tuple(charts),
    )


def trial_result(summary: TrialSummary) -> LabResult:
    """Of one that fought at least one battle under both rule sets."""

    def bar(shift: Shift) -> LabBar:
        """Its interval is the change's, so that it takes in the other mark if that may be luck."""
        ends = (shift.change.low, shift.change.high)
        low, high = (None if end is None else min(1, max(0, shift.before + end)) for end in ends)
        return LabBar(_cut(f"{shift.scenario}: {shift.side}"), shift.after, low, high, shift.before)

    against = "Stock rules" if summary.against == STOCK else summary.against
    wins = LabChart("Battles won", "share", tuple(map(bar, summary.wins)), against)
    findings = [rule_trial_words.answer(summary), *rule_trial_words.untried(summary)]
    if summary.left_out:
        names = listed([*summary.left_out])
        findings.append(f"Left out, since the rules do not allow their units: {names}.")
    return LabResult(
        title=_cut(f"{capital(summary.rule_set)} against {summary.against}"),
        rule_set="" if summary.rule_set == STOCK else summary.rule_set,
        battles=2 * summary.scenarios * summary.battles,
        seed=str(summary.seed),
        findings=tuple(_cut(each, SENTENCE) for each in findings),
        charts=(wins,) if summary.wins else (),
    )
