import ast
from pathlib import Path

from hfv.catalogue.rule_index import rule_index
from hfv.catalogue.rulebook import stock_rulebook


def marked_ids():
    """Every id given to a `rule` mark anywhere in the tests."""
    return {
        argument.value
        for path in Path(__file__).parent.rglob("test_*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "pytest.mark.rule"
        for argument in node.args
    }


def test_every_id_in_the_index_has_a_test():
    assert sorted(set(rule_index(stock_rulebook())) - marked_ids()) == []


def test_every_rule_mark_names_an_id_in_the_index():
    assert sorted(marked_ids() - set(rule_index(stock_rulebook()))) == []
