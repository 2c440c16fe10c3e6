"""The report: one HTML page that needs no other file and no network."""

from base64 import b64encode

from jinja2 import Environment, PackageLoader, StrictUndefined

from hfv.playtest import tables
from hfv.playtest.charts import Chart, comparison_charts, detail_charts
from hfv.playtest.summary import Summary

MOST_CHARTED = 6  # variants whose details have charts too; each chart takes a moment to draw

_TEMPLATES = Environment(
    loader=PackageLoader("hfv.playtest"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def _embedded(charts: list[Chart]) -> dict[str, tuple[str, str]]:
    return {chart.table: (chart.title, b64encode(chart.svg()).decode()) for chart in charts}


def html_report(summary: Summary, command: str) -> str:
    """`command` is the command line that gives these results."""
    comparison = tables.comparison(summary)
    variants = summary.variants or [summary]
    charted = len(variants) <= MOST_CHARTED
    return _TEMPLATES.get_template("report.html").render(
        summary=summary,
        words=tables,
        command=command,
        comparison=comparison,
        comparison_charts=_embedded(comparison_charts(summary) if comparison else []),
        variants=[
            (one, tables.details(one), _embedded(detail_charts(one) if charted else []))
            for one in variants
            if one.battles
        ],
    )
