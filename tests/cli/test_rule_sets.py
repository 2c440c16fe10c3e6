"""Commands that are given a rule set."""

import pytest
from cli.test_commands import SAMPLES, hfv

__all__ = ["hfv"]
RULES = "--house-rules", SAMPLES / "house-rules-1-workshop.toml"


@pytest.mark.parametrize(
    "command",
    ["odds fall --speed 30", "roll fall --speed 30 --dice 1", "design check picket", "rules kick"],
)
def test_a_command_shows_the_name_of_its_rule_set(hfv, command):
    assert hfv(*command.split(), *RULES).startswith("Rule set: Heads and flames\n")
    assert hfv(*command.split(), *RULES, "--json")["rule_set"] == "Heads and flames"
    assert "rule_set" not in hfv(*command.split(), "--json")


def test_the_name_stays_out_of_csv_and_a_file_stands_in_for_none(hfv, tmp_path):
    assert "Heads" not in hfv("odds", "fall", "--speed", "0..20:10", "--csv", *RULES)
    (tmp_path / "mine.toml").write_text("[numbers]\nfalls-on = 3")
    assert hfv("design", "list", "--house-rules", "mine").startswith("Rule set: mine\n")


def test_rules_lists_what_changed_and_marks_the_rules_that_differ(hfv):
    listed = hfv("rules", *RULES)
    assert "Hip: maximum speed lost: 10 mph (usually 5 mph)" in listed
    marked = {line.split()[0] for line in listed.splitlines() if line.endswith("* changed")}
    assert {"fall-check", "crit-hip", "hit-location"} <= marked
    assert "kick" not in marked
    assert "5 or more" in hfv("rules", "fall-check", *RULES, "--json")["rules"][0]["text"]


def test_rules_lists_the_numbers_in_force(hfv):
    assert "falls-on = 5  * changed, from 4" in hfv("rules", "--numbers", *RULES)
    first = hfv("rules", "--numbers", "--json")["numbers"][0]
    assert (first["key"], first["value"], first["source"]) == ("falls-on", 4, "article")


def test_rules_prints_a_supplement(hfv, tmp_path):
    made = hfv("rules", *RULES, "--supplement", "out.pdf", "--example", "picket", "--json")
    assert made["pages"] >= 1
    assert (tmp_path / "out.pdf").read_bytes().startswith(b"%PDF")
    assert "add --supplement" in hfv("rules", *RULES, "--example", "picket", status=2)
