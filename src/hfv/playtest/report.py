"""The report: one HTML page that needs no other file and no network."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from hfv.playtest import tables
from hfv.playtest.charts import pictures
from hfv.playtest.summary import Summary

MOST_CHARTED = 6  # variants whose details have charts too; each chart takes a moment to draw

_TEMPLATES = Environment(
    loader=PackageLoader("hfv.playtest"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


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
        comparison_charts=pictures(summary, None),
        variants=[
            (one, tables.details(one), pictures(summary, number) if charted else {})
            for number, one in enumerate(variants)
            if one.battles
        ],
    )
