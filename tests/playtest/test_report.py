import csv
import io
import re
from base64 import b64decode
from xml.etree import ElementTree

from lab_tools import QUICK, fought, variants

from hfv.battle.scenario import parse_scenario
from hfv.catalogue.rulebook import stock_rulebook
from hfv.playtest.report import html_report
from hfv.playtest.rows import RowWriter
from hfv.playtest.run import Playtest
from hfv.playtest.summary import summarise
from hfv.playtest.tables import details

AWKWARD = "=<b>$x^$"


def awkward_scenario():
    def side(name, x, heading):
        return {"name": name, "units": [{"design": "picket", "at": [x, 60], "heading": heading}]}

    data = {"name": "<script>", "sides": [side(AWKWARD, 40, 90), side("乙", 100, 270)]}
    return parse_scenario(data, stock_rulebook(), "test")


def words_of_charts(report):
    charts = re.findall(r'src="data:image/svg\+xml;base64,([^"]+)"', report)
    return [" ".join(ElementTree.fromstring(b64decode(chart)).itertext()) for chart in charts]


def test_the_report_is_one_page_with_charts_in_which_names_stay_text():
    summary, _ = fought(variants(awkward_scenario()), 4)
    report = html_report(summary, "hfv playtest odd.toml")
    charts = words_of_charts(report)
    assert len(charts) >= 3
    assert AWKWARD in charts[0]
    assert not re.search(r'<script|<b>|<link|href=|src="(?!data:)', report)
    assert "hfv playtest odd.toml" in report


def test_the_report_of_a_sweep_charts_it_and_says_where_it_breaks_even():
    summary, _ = fought(variants(QUICK, "Walker.skill=1..6", "kick-damage=3,4"), 1)
    report = html_report(summary, "")
    assert len(words_of_charts(report)) == 1
    assert report.count('class="answer"') == 6


def test_the_commonest_criticals_come_first_whatever_kind_of_unit_took_them():
    summary, _ = fought(variants("roadblock"), 6)
    [rows] = [table.rows for table in details(summary) if table.id == "criticals"]
    assert {name.split()[0] for name, *_ in rows} >= {"HFV", "Car"}
    times = [int(row[1]) for row in rows]
    assert times == sorted(times, reverse=True)


def test_a_playtest_stopped_before_any_battle_still_has_a_report():
    summary = summarise(Playtest(variants(QUICK, "Gang.count=1..3"), 50, 1))
    assert "Stopped after 0 of 50 battles of each variant" in html_report(summary, "")


def test_the_csv_has_a_row_a_battle_and_no_name_in_it_is_a_formula():
    chosen = variants(awkward_scenario(), "乙.design=picket,standard-hfv")
    summary, rows = fought(chosen, 3)
    text = io.StringIO()
    RowWriter(text, chosen).write(rows)
    table = list(csv.DictReader(io.StringIO(text.getvalue())))
    assert [row["battle"] for row in table] == ["1", "1", "2", "2", "3", "3"]
    wins = sum(one.wins[AWKWARD] for one in summary.variants)
    assert sum(row["winner"] == f"'{AWKWARD}" for row in table) == wins > 0
