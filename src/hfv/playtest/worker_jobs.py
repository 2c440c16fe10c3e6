"""Slow jobs that the web server sends to another process, where they cannot hold up a battle."""

from hfv.playtest.batches import reopen
from hfv.playtest.summary import Summary
from hfv.playtest.tables import Picture
from hfv.playtest.variants import Variant


def saved_battle(variant: Variant, seed: int) -> bytes:
    return reopen(variant, seed).to_bytes()


def dark_pictures(summary: Summary, variant: int | None) -> dict[str, Picture]:
    from hfv.playtest.charts import pictures

    return pictures(summary, variant, dark=True)


def report(summary: Summary, command: str, files: dict[str, bytes]) -> str:
    from hfv.playtest.report import html_report

    return html_report(summary, command, files)
