"""The report: one HTML page that needs no other file and no network."""

from collections.abc import Mapping

from jinja2 import Environment, PackageLoader, StrictUndefined

from hfv.playtest import tables
from hfv.playtest.answers import answers
from hfv.playtest.cells import as_figure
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


def html_report(summary: Summary, command: str, files: Mapping[str, bytes] | None = None) -> str:
    """`command` is the command line that gives these results, with the `files` that it needs."""
    comparison = tables.comparison(summary)
    variants = summary.variants or [summary]
    charted = len(variants) <= MOST_CHARTED
    return _TEMPLATES.get_template("report.html").render(
        summary=summary,
        words=tables,
        as_figure=as_figure,
        command=command,
        files={name: text.decode(errors="replace") for name, text in (files or {}).items()},
        answers=answers(summary),
        comparison=comparison,
        comparison_charts=pictures(summary, None),
        variants=[
            (one, tables.details(one), pictures(summary, number) if charted else {})
            for number, one in enumerate(variants)
            if one.battles
        ],
    )
